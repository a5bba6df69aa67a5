"""The ledger: every stored hand as a row of an array, so that any filter over a million of them takes milliseconds.

It follows from the hands and their grades. It is kept in their database, in parts, only to spare making it again.
"""

import json
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.common_spots import KEYS
from poker_advisor.opponents.counting import PACKING, WORDS
from poker_advisor.opponents.stats import Counts
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.store.hand_rows import ANONYMOUS
from poker_advisor.store.hands import HandStore
from poker_advisor.store.ledger_rows import HAND, POOL, SPOT_COUNTERS, TURN, UNKNOWN, Game, Part, Rows
from poker_advisor.store.notes import HandKey
from poker_advisor.store.plays import COUNTS, EVERY_SEGMENT

Indexes = NDArray[np.intp]  # Into the ledger's hands.

PLAY = np.dtype([("id", "i8"), ("words", "i8", WORDS), ("net_bb", "f8"), ("adjusted_bb", "f8")])
GRADED = np.dtype([("hand", "u4"), ("sampled", "?")])

_VERSION = zlib.crc32(repr((1, HAND, TURN, POOL, KEYS, PACKING)).encode())  # Raise the 1 when a column changes meaning.
_LAST = "SELECT coalesce(max(last), 0) FROM ledger"
# `last` is the highest id of a row's hands. Whoever deletes a hand thereby cuts the ledger off before it.
_TABLES = (
    "CREATE TABLE IF NOT EXISTS ledger (last INTEGER PRIMARY KEY, version, games, hands, turns, pool)",
    "CREATE TABLE IF NOT EXISTS ledger_grades (last, version, engine, hands, turns)",
    "CREATE INDEX IF NOT EXISTS ledger_grades_by_last ON ledger_grades (last)",
    f"""CREATE TRIGGER IF NOT EXISTS ledger_cut AFTER DELETE ON hands BEGIN
    DELETE FROM ledger WHERE last >= old.id; DELETE FROM ledger_grades WHERE last > ({_LAST}); END""",
)


class Ledger:
    def __init__(self, hands: int = 0) -> None:
        """With room for so many hands, which takes no memory until it is used."""
        self.games: dict[Game, int] = {}
        self.hands: Rows = np.zeros(2 * hands, HAND)[:0]
        self.turns: Rows = np.zeros(4 * hands, TURN)[:0]  # The hero's, by hand and move.
        self.pool: list[NDArray[np.uint32]] = []  # By game, each counter.

    @cached_property
    def in_order(self) -> Indexes:
        """Of play."""
        return np.argsort(self.hands["time"], kind="stable")

    @cached_property
    def hands_by_game(self) -> Indexes:
        return np.bincount(self.hands["game"], minlength=len(self.games))

    @property
    def last(self) -> int:
        """The id of its last hand."""
        return int(self.hands["id"][-1]) if len(self.hands) else 0

    def indexes(self, ids: NDArray[Any]) -> Indexes:
        """-1 for an id that is not in it: the database may be a few hands ahead."""
        places = np.full(self.last + 2, -1)
        places[self.hands["id"]] = np.arange(len(self.hands))
        return places.take(ids, mode="clip")

    def turns_of(self, index: int) -> Rows:
        owners = self.turns["hand"]  # NumPy's own search would first copy this column.
        return self.turns[bisect_left(owners, index) : bisect_right(owners, index)]

    def add(self, part: Part) -> None:
        games = np.array([self.games.setdefault(game, len(self.games)) for game in part.games])
        self.pool += (np.zeros(SPOT_COUNTERS + len(PACKING), np.uint32) for _ in range(len(self.pool), len(self.games)))
        for local, game in enumerate(games):
            rows = part.pool[part.pool["game"] == local]
            self.pool[game][rows["counter"]] += rows["times"]
        hands, turns = len(self.hands), len(self.turns)
        self.hands, self.turns = _extended(self.hands, part.hands), _extended(self.turns, part.turns)
        self.hands["game"][hands:] = games[part.hands["game"]]
        self.turns["hand"][turns:] += hands
        for name in ("in_order", "hands_by_game"):
            vars(self).pop(name, None)

    def grade(self, hands: Rows, turns: Rows) -> None:
        """The `GRADED` hands, and those of their turns that have a grade. A later grade replaces an earlier one."""
        known, given = ((each["hand"].astype(np.int64) << 16) + each["move"] for each in (self.turns, turns))
        self.turns[np.searchsorted(known, given)] = turns
        self.hands["grade"][hands["hand"]], self.hands["loss_bb"][hands["hand"]] = UNKNOWN, 0
        self.hands["sampled"][hands["hand"][hands["sampled"]]] = True
        touched = np.zeros(len(self.hands), bool)
        touched[hands["hand"]] = True
        turns = self.turns[touched[self.turns["hand"]]]
        np.maximum.at(self.hands["grade"], turns["hand"], turns["grade"])
        np.add.at(self.hands["loss_bb"], turns["hand"], np.nan_to_num(turns["loss_bb"]))


def _extended(rows: Rows, more: Rows) -> Rows:
    room, size = rows.base, len(rows) + len(more)
    assert room is not None
    if len(room) < size:
        room = np.zeros(2 * size, rows.dtype)
        room[: len(rows)] = rows
    room[len(rows) : size] = more
    return room[:size]


class LedgerStore(HandStore):
    def ledger(self, engine: str) -> Ledger:
        """As far as it has been made, with this engine's grades."""
        with self.transaction() as connection:
            for statement in _TABLES:
                connection.execute(statement)
            connection.execute("DELETE FROM ledger WHERE version != ?", (_VERSION,))
            connection.execute("DELETE FROM ledger_grades WHERE version != ? OR engine != ?", (_VERSION, engine))
            ledger = Ledger(len(self))
            for games, *blobs in connection.execute("SELECT games, hands, turns, pool FROM ledger ORDER BY last"):
                arrays = map(np.frombuffer, blobs, (HAND, TURN, POOL))
                ledger.add(Part([Game(*game) for game in json.loads(games)], *arrays))
            grades = connection.execute("SELECT hands, turns FROM ledger_grades ORDER BY rowid").fetchall()
        if grades:
            hands, turns = map(b"".join, zip(*grades, strict=True))
            ledger.grade(np.frombuffer(hands, GRADED), np.frombuffer(turns, TURN))
        return ledger

    @property
    def last_in_ledger(self) -> int:
        return self.number(_LAST)

    @property
    def writes_by_others(self) -> int:
        """It changes whenever another connection has written."""
        return self.number("PRAGMA data_version")

    def count_after(self, last: int) -> int:
        return self.number("SELECT count(*) FROM hands WHERE id > ?", (last,))

    def after(self, last: int, limit: int) -> list[Any]:
        """What `stored_part` takes, for the hands that follow this id."""
        query = "SELECT id, fullness, site, hand_id, played_at, events FROM hands WHERE id > ? ORDER BY id LIMIT ?"
        return list(self.rows(query, (last, limit)))

    def add_part(self, part: Part, rows: Sequence[Any], last: int) -> bool:
        """False if the ledger no longer ends at `last`, or the rows that the part was made of have changed."""
        row = _VERSION, json.dumps(part.games), part.hands.tobytes(), part.turns.tobytes(), part.pool.tobytes()
        with self.transaction() as connection:
            now = connection.execute("SELECT id, fullness FROM hands WHERE id > ? AND id <= ?", (last, rows[-1][0]))
            if fits := now.fetchall() == [each[:2] for each in rows] and self.last_in_ledger == last:
                connection.execute("INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?)", (rows[-1][0], *row))
        return fits

    def add_grades(self, engine: str, last: int, hands: Rows, turns: Rows) -> None:
        """`last` is the highest id among the hands."""
        with self.transaction() as connection:
            if last <= self.last_in_ledger:
                row = last, _VERSION, engine, hands.tobytes(), turns.tobytes()
                connection.execute("INSERT INTO ledger_grades VALUES (?, ?, ?, ?, ?)", row)

    def hand(self, number: int) -> tuple[HandKey, HandRecord] | None:
        """By its id in the database. None if a fuller copy has just taken its place."""
        query = "SELECT digest, site, hand_id, played_at, events, text, file, line FROM hands WHERE id = ?"
        return next((((*row[:2], digest), self._record(row)) for digest, *row in self.rows(query, (number,))), None)

    def number_of(self, site: str, hand_id: str, digest: int | None = None) -> int | None:
        """The id in the database of the newest such hand."""
        query = "SELECT max(id) FROM hands WHERE site = ? AND hand_id = ? AND digest = coalesce(?, digest)"
        number: int | None = next(self.rows(query, (site, hand_id, digest)))[0]
        return number

    def plays(self, name: str, site: str | None) -> Rows:
        """A `PLAY` for each hand that the player was dealt."""
        words = ", ".join(f"word{word}" for word in range(WORDS))
        query = f"""SELECT hand, {words}, net_bb, adjusted_bb FROM plays WHERE {EVERY_SEGMENT}
            AND player IN (SELECT id FROM players WHERE name = ? AND site = coalesce(?, site))"""
        flat = np.dtype([(str(column), "i8" if column <= WORDS else "f8") for column in range(WORDS + 3)])
        return np.fromiter(self.rows(query, (name, site)), flat).view(PLAY)

    def opponents(
        self, sites: Sequence[str], game_format: str, like: str, least: int, order: Sequence[str], page: slice
    ) -> tuple[int, list[tuple[str, str, Counts]]]:
        """How many there are, and the site, name and counts of some. They are in the `order` of a ratio of counts.

        That is a sign, the field above the line and those below it.
        """
        sign, above, *below = order
        assert sign in "+-" and {above, *below} <= set(Counts._fields)
        where = f"""WHERE site IN (SELECT value FROM json_each(?)) AND format = ? AND instr(lower(name), lower(?))
            AND hands >= ? AND NOT own_hands AND name != '{ANONYMOUS}'"""
        ratio, values = (
            f"{sign}1.0 * {above} / ({' + '.join(below) or 1})",
            (json.dumps(sites), game_format, like, least),
        )
        ids = f"SELECT id FROM players {where} ORDER BY {ratio} NULLS LAST, hands DESC, id LIMIT ?, ?"
        shown = list(self.rows(ids, (*values, page.start, page.stop - page.start)))
        rows = (
            row for each in shown for row in self.rows(f"SELECT site, name, {COUNTS} FROM players WHERE id = ?", each)
        )
        total = self.number(f"SELECT count(*) FROM players {where}", values)
        return total, [(site, name, Counts(*counts)) for site, name, *counts in rows]
