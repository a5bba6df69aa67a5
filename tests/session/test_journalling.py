import queue
import random
from contextlib import contextmanager

from poker_advisor.session.services import Output, Services
from poker_advisor.session.session import Session
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.sources.discovery import open_source
from poker_advisor.store.journal import Journal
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
    with Journal(folder / "journal") as journal:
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
