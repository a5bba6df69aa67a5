import queue
import random
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from poker_advisor.session.services import Output, Services
from poker_advisor.session.session import Session
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.sources.discovery import open_source
from poker_advisor.store.journal import Journal
from poker_advisor.store.journal_writer import JournalWriter
from tests.session.traffic import facts, mixed_lines

LINES = list(mixed_lines(random.Random(2), 1, 4))
TURNS = [facts(line.turn) for line in LINES if line.turn]


class Copy(Output):
    def __init__(self):
        self._decisions = queue.SimpleQueue()

    def decided(self, decision):
        self._decisions.put(decision)

    def advised(self, count):
        return [facts(self._decisions.get(timeout=20).spot) for _ in range(count)]


@contextmanager
def following(folder):
    (log := folder / "PokerStars.log.0").touch()
    with closing(JournalWriter(folder / "journal")) as journal:
        copy = Copy()
        copy.session = Session([copy], Services(journal=journal))
        try:
            copy.session.add(open_source(log), TableSettings(Mode.ADVICE, "rules", budget_seconds=0, scan=False))
            for _ in range(2):
                copy.session.catch_up()
            yield copy
        finally:
            copy.session.stop()


def write(folder, lines):
    with (folder / "PokerStars.log.0").open("a", encoding="utf-8") as log:
        log.write("".join(f"{line.text}\n" for line in lines))


def journalled(folder):
    with Journal(folder / "journal") as journal:
        return [(facts(entry.spot), entry.played is not None) for entry in journal.entries()]


def test_a_restart_in_mid_turn_journals_it_once(tmp_path):
    cut = 1 + next(number for number, line in enumerate(LINES) if line.turn)
    with following(tmp_path) as copy:
        write(tmp_path, LINES[:cut])
        assert copy.advised(1) == TURNS[:1]
    with following(tmp_path) as copy:
        assert copy.advised(1) == TURNS[:1]
        write(tmp_path, LINES[cut:])
        copy.advised(len(TURNS) - 1)
    assert journalled(tmp_path) == [(turn, True) for turn in TURNS]


def test_two_copies_on_one_log_journal_each_turn_once(tmp_path):
    with following(tmp_path) as first, following(tmp_path) as second:
        write(tmp_path, LINES)
        assert first.advised(len(TURNS)) == second.advised(len(TURNS)) == TURNS
    assert journalled(tmp_path) == [(turn, True) for turn in TURNS]


@contextmanager
def locked(folder, mode="NORMAL"):
    """As a database browser does with an edit that is not yet saved. An exclusive lock keeps readers out too."""
    Journal(folder / "journal").close()
    with closing(sqlite3.connect(folder / "journal", isolation_level=None)) as other:
        other.execute(f"PRAGMA locking_mode = {mode}")
        other.execute("BEGIN EXCLUSIVE")
        yield other


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("mode", ["NORMAL", "EXCLUSIVE"])
def test_a_locked_journal_holds_up_no_advice_and_gets_every_turn_once_it_is_free(tmp_path, mode):
    with locked(tmp_path, mode) as other, following(tmp_path) as copy:
        write(tmp_path, LINES)
        assert copy.advised(len(TURNS)) == TURNS
        until(lambda: "locked" in copy.session.views()["PokerStars"].status.text)
        other.close()
        until(lambda: "locked" not in copy.session.views()["PokerStars"].status.text)
    assert journalled(tmp_path) == [(turn, True) for turn in TURNS]


def test_the_turns_of_a_run_that_ends_under_the_lock_are_moved_in_by_the_next(tmp_path):
    with locked(tmp_path), following(tmp_path) as copy:
        write(tmp_path, LINES)
        copy.advised(len(TURNS))
    assert journalled(tmp_path) == []
    JournalWriter(tmp_path / "journal").close()
    assert journalled(tmp_path) == [(turn, True) for turn in TURNS]
