"""The journal: each of the hero's turns, with the advice and what was played."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from poker_advisor.game.advice import Advice
from poker_advisor.game.decision import Decision
from poker_advisor.game.notation import write_advice
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.store.database import Database, Schema
from poker_advisor.store.spot_rows import pack_spot, unpack_advice, unpack_spot

FILE_NAME = "journal.sqlite3"

_COLUMNS = "time, table_name, hand_id, spot, advice, played, played_to"
_FIGURES = ("p", "ev_bb", "error_bb")
_RECENT_TURNS = 500  # How far back a turn is looked for.
_TOGETHER_SECONDS = 60
_SCHEMA = Schema(
    "advice and play",
    [
        [
            """CREATE TABLE turns (
                id INTEGER PRIMARY KEY, time TEXT NOT NULL, table_name TEXT NOT NULL, hand_id TEXT NOT NULL,
                spot TEXT NOT NULL, advice TEXT, played TEXT, played_to INTEGER)"""
        ]
    ],
)
_WAITING_SCHEMA = Schema(
    "turns that wait for the journal",
    [
        [
            """CREATE TABLE turns (
                id INTEGER PRIMARY KEY, from_log INTEGER NOT NULL, time TEXT NOT NULL, table_name TEXT NOT NULL,
                hand_id TEXT NOT NULL, spot TEXT NOT NULL, advice TEXT, played TEXT, played_to INTEGER)"""
        ]
    ],
)


class Journal(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _SCHEMA)
        # It is open for hours and grows at its end: a large cache would be a leak, and a long checkpoint a stall.
        self._connection.execute("PRAGMA cache_size = -500")
        self._connection.execute("PRAGMA wal_autocheckpoint = 200")

    def wait_for_locks(self, seconds: float) -> None:
        self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def add(self, entry: Decision, *, from_log: bool = False) -> None:
        """Another run may have seen a turn `from_log` too. Then what each knows of it goes into one entry."""
        with self.transaction() as connection:
            _put(connection, entry, from_log)

    def take_waiting(self) -> None:
        """Move in the turns that were set aside. A crash between the two commits leaves them in both files."""
        if not waiting_path(self.path).exists():
            return
        with WaitingTurns(self.path) as waiting:
            if not (count := len(waiting)):
                return
            with waiting.transaction() as source, self.transaction() as connection:
                latest = "SELECT time, spot FROM turns ORDER BY id DESC LIMIT ?"
                moved = set(connection.execute(latest, (count + _RECENT_TURNS,)))
                for from_log, *row in waiting.rows(f"SELECT from_log, {_COLUMNS} FROM turns ORDER BY id"):
                    if (row[0], row[3]) not in moved:
                        _put(connection, _entry(row), from_log)
                source.execute("DELETE FROM turns")

    def entries(self) -> Iterator[Decision]:
        """Oldest first, and not graded: a review does that."""
        return map(_entry, self.rows(f"SELECT {_COLUMNS} FROM turns ORDER BY id"))


class WaitingTurns(Database):
    """A file beside the journal at this path, for the turns that came while the journal could not be written."""

    def __init__(self, journal: Path) -> None:
        super().__init__(waiting_path(journal), _WAITING_SCHEMA)

    def __len__(self) -> int:
        return self.number("SELECT count(*) FROM turns")

    def add(self, entry: Decision, *, from_log: bool) -> None:
        with self.transaction() as connection:
            connection.execute("INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", (from_log, *_row(entry)))


def waiting_path(journal: Path) -> Path:
    return journal.with_stem(f"{journal.stem}-waiting")


def _put(connection: sqlite3.Connection, entry: Decision, from_log: bool) -> None:
    number = None
    if from_log and entry.spot.hand_id:
        recent = f"SELECT id, {_COLUMNS} FROM turns WHERE id > (SELECT max(id) FROM turns) - ? AND hand_id = ?"
        for stored, *row in connection.execute(recent, (_RECENT_TURNS, entry.spot.hand_id)).fetchall():
            if _same_turn(earlier := _entry(row), entry):
                fuller = max(earlier, entry, key=lambda each: (each.advice is not None, each.spot.hole is not None))
                number, entry = stored, replace(fuller, time=entry.time, played=earlier.played or entry.played)
                break
    connection.execute("INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (number, *_row(entry)))


def _same_turn(earlier: Decision, later: Decision) -> bool:
    """A client may number its hands afresh at each start, so the same place in a hand of that id is not enough.

    Two copies write a turn at about the same time. A run that ends in mid-turn leaves it without an action.
    """
    cards = [set(entry.spot.hole or ()) for entry in (earlier, later)]
    other_cards = all(cards) and cards[0] != cards[1]
    other_action = earlier.played and later.played and earlier.played != later.played
    if _place(earlier.spot) != _place(later.spot) or other_cards or other_action:
        return False
    together = abs(later.seconds_after(earlier)) <= _TOGETHER_SECONDS
    return together or (earlier.played is None and cards[0] == cards[1])


def _place(spot: Spot) -> tuple[object, ...]:
    """Only what a log states: two runs may estimate the rest differently."""
    own_moves = sum(move.player == spot.hero for move in spot.moves)
    return len(spot.players), spot.me.seat, spot.board, own_moves, spot.to_call


def _row(entry: Decision) -> tuple[object, ...]:
    assert entry.time
    advice = entry.advice and json.dumps(write_advice(entry.advice, entry.spot))
    played = (str(entry.played.kind), entry.played.to) if entry.played else (None, None)
    return entry.time.isoformat(), entry.table, entry.spot.hand_id, json.dumps(pack_spot(entry.spot)), advice, *played


def _entry(row: Sequence[Any]) -> Decision:
    time, table, hand_id, packed, advice, kind, to = row
    spot, played = unpack_spot(hand_id, json.loads(packed)), Action(Kind(kind), to) if kind else None
    advice = advice and _read_advice(json.loads(advice), spot)
    return Decision(spot, played, advice, time=datetime.fromisoformat(time), table=table)


def _read_advice(row: dict[str, Any], spot: Spot) -> Advice:
    """The journal keeps advice as `advise --json` prints it, with sizes in big blinds."""
    mix = [
        [each["action"], each["to_bb"] and round(each["to_bb"] * spot.big_blind), *map(each.get, _FIGURES)]
        for each in row["mix"]
    ]
    return unpack_advice([mix, row["source"], row["reasons"], row["equity"], row["verify"]])
