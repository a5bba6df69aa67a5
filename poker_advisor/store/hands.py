"""The database of played hands, and of the statistics of everyone in them."""

import logging
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from poker_advisor.game.format import GameType
from poker_advisor.game.positions import Position
from poker_advisor.opponents.stats import Counts
from poker_advisor.sources.histories.record import READING, HandRecord, Skipped, Stakes
from poker_advisor.store import plays
from poker_advisor.store.database import Database, DatabaseError, Schema
from poker_advisor.store.hand_rows import HAND_COLUMNS, HandRow, hand_record, hand_row
from poker_advisor.store.plays import COUNTS, EVERY_SEGMENT

FILE_NAME = "hands.sqlite"

_VERSION_1 = (
    """CREATE TABLE hands (id INTEGER PRIMARY KEY, site TEXT NOT NULL, hand_id TEXT NOT NULL, digest INTEGER NOT NULL,
    played_at TEXT, hero TEXT, stakes TEXT NOT NULL, events TEXT NOT NULL, text TEXT NOT NULL, file TEXT, line INTEGER,
    UNIQUE (site, hand_id, digest))""",
    "CREATE INDEX hands_by_time ON hands (played_at)",
)
_BIG_BLIND = "substr(stakes, instr(stakes, '/') + 1)"
_VERSION_2 = (f"CREATE INDEX hands_by_stakes ON hands (site, {_BIG_BLIND}, played_at) WHERE stakes != 'tournament'",)
_VERSION_3 = (
    "ALTER TABLE hands ADD fullness INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE hands ADD tournament TEXT",
    "ALTER TABLE hands ADD depth_bb REAL",
    "ALTER TABLE hands ADD adjusted_bb REAL",
    """CREATE INDEX hands_by_tournament ON hands (site, tournament, played_at, hero, depth_bb, adjusted_bb)
    WHERE tournament IS NOT NULL""",
    # Which version of the readers the hands have, but for those up to the id `stale`, which wait to be read again.
    "CREATE TABLE reading AS SELECT 1 AS version, 0 AS stale",
    "CREATE TABLE set_aside AS SELECT * FROM hands WHERE 0",  # Hands that a newer reader refused.
    """CREATE TABLE summaries (site TEXT NOT NULL, tournament TEXT NOT NULL, digest INTEGER NOT NULL,
    text TEXT NOT NULL, file TEXT, line INTEGER, UNIQUE (site, tournament, digest))""",
)
# A hand takes about 2 kB, so small pages waste much.
SCHEMA = Schema("poker hands", [_VERSION_1, _VERSION_2, _VERSION_3], page_bytes=16384)

_SUMS = ", ".join(f"sum({count})" for count in plays.PLAY_COUNTS.values())
_RECORD = "site, hand_id, played_at, events, text, file, line"
_COLUMNS = ", ".join(HAND_COLUMNS)
_ADD_HAND = f"INSERT OR IGNORE INTO hands ({_COLUMNS}) VALUES ({', '.join('?' * len(HAND_COLUMNS))})"
# One player's own copy never gives way to another's.
_LESSER_COPY = """SELECT id FROM hands WHERE site = ? AND hand_id = ? AND digest = ? AND fullness < ?
    AND (hero IS NULL OR hero = ?)"""
_MOST_CACHED = 300_000  # Players' ids, at about 200 bytes each.
_READ_AGAIN_AT_ONCE = 2000

_logger = logging.getLogger(__name__)

# With or without the currency's sign.
_SAME_STAKES = "? IN (stakes, CASE WHEN stakes NOT GLOB '[0-9t]*' THEN replace(stakes, substr(stakes, 1, 1), '') END)"

Grouping = Literal["position", "stakes", "day", "month", "year"]
_GROUPS: dict[Grouping | None, str] = {
    None: "NULL",
    "position": "position",
    "stakes": "stakes",
    "day": "day",
    "month": "substr(day, 1, 7)",
    "year": "substr(day, 1, 4)",
}


@dataclass(frozen=True, slots=True)
class Selection:
    """Which plays count. Dates are inclusive, on the clock of each file."""

    player: str | None = None
    site: str | None = None
    position: Position | None = None
    stakes: str | None = None
    since: date | None = None
    until: date | None = None
    format: GameType | None = None


class PlayerStats(NamedTuple):
    site: str
    player: str
    format: GameType | None  # None where the hands do not say.
    group: str | None
    counts: Counts


class HandStore(Database):
    """Opening it first corrects the hands that an older reader stored, which `on_progress` and `on_skip` follow."""

    def __init__(
        self,
        path: Path,
        on_progress: Callable[[float], None] = lambda share: None,
        on_skip: Callable[[Skipped], None] = lambda skipped: _logger.warning("set aside %s", skipped),
    ) -> None:
        super().__init__(path, SCHEMA)
        self._ids: plays.PlayerIds = {}
        try:
            self._read_again(on_progress, on_skip)
        except BaseException:
            self.close()
            raise

    def __len__(self) -> int:
        return self.number("SELECT count(*) FROM hands")

    def drop_caches(self) -> None:
        super().drop_caches()
        self._ids = {}

    def add(self, records: Iterable[HandRecord]) -> int:
        """Store the hands that are new, and return their number. A fuller copy of a stored hand takes its place."""
        return self.add_rows([hand_row(record) for record in records])

    def add_rows(self, rows: Sequence[HandRow]) -> int:
        with self._writing() as (connection, ids):
            return _add(connection, rows, ids)

    @contextmanager
    def _writing(self) -> Iterator[tuple[sqlite3.Connection, plays.PlayerIds]]:
        ids = self._ids if sum(map(len, self._ids.values())) < _MOST_CACHED else {}
        self._ids = {}  # If the write fails, the ids that it gave out are void.
        with self.transaction() as connection:
            yield connection, ids
        self._ids = ids

    def sites(self, limit: int = -1) -> list[str]:
        """Those of the stored hands: all of them, unless limited."""
        return [site for (site,) in self.rows("SELECT DISTINCT site FROM hands LIMIT ?", (limit,))]

    def texts(self, sites: Collection[str], hand_ids: Collection[str]) -> set[str]:
        """The texts stored under these ids. Where a great many hands share an id, only some of them."""
        among = f"site IN ({', '.join('?' * len(sites))}) AND hand_id IN ({', '.join('?' * len(hand_ids))})"
        query = f"SELECT text FROM hands WHERE {among} LIMIT {2 * len(hand_ids)}"
        return {text for (text,) in self.rows(query, [*sites, *hand_ids])}

    def hud(self, site: str, names: Iterable[str]) -> dict[str, Counts]:
        """Everyone's counts in all types of game. A player who was never seen has `Counts()`."""
        query = f"SELECT {COUNTS} FROM players WHERE name = ? AND site = ?"
        return {name: sum(map(Counts._make, self.rows(query, (name, site))), Counts()) for name in names}

    def heroes(self) -> list[tuple[str, str, int]]:
        """The (site, name, hands) of each owner of the stored histories, the most active first."""
        query = "SELECT site, name, sum(own_hands) FROM players WHERE own_hands GROUP BY site, name ORDER BY 3 DESC"
        return list(self.rows(query))

    def names_like(self, text: str) -> list[str]:
        """A few names that hold this text in either case, the most often seen first."""
        query = """SELECT DISTINCT name FROM players WHERE hands AND instr(lower(name), lower(?))
            ORDER BY hands DESC LIMIT 5"""
        return [name for (name,) in self.rows(query, (text,))]

    def records(
        self,
        *,
        player: str | None = None,
        site: str | None = None,
        since: date | None = None,
        until: date | None = None,
        newest_first: bool = False,
        limit: int | None = None,
    ) -> Iterator[HandRecord]:
        """Stored hands in the order of play. `player` was dealt in."""
        theirs = "player IN (SELECT id FROM players WHERE name = ?)"
        sat_in = f"id IN (SELECT hand FROM plays WHERE {EVERY_SEGMENT} AND {theirs})"
        first, last = since and str(since), until and f"{until} 24"
        # The plus keeps SQLite on the index of times.
        where, values = _where({sat_in: player, "+site = ?": site, "played_at >= ?": first, "played_at <= ?": last})
        return self._records(where, values, newest_first, limit)

    def latest(self, stakes: Stakes, limit: int = 2000) -> Iterator[HandRecord]:
        """The newest hands of one cash game, to learn its rake from."""
        where = f"WHERE site = ? AND {_BIG_BLIND} = ? AND stakes != 'tournament'"
        records = self._records(where, [stakes.site, stakes.big_blind_text], True, limit)
        return (record for record in records if record.currency == stakes.currency)

    def first_of_tournament(self, site: str, tournament: str) -> HandRecord:
        """Its earliest hand that has an owner, or else its earliest. It must have hands."""
        first = "SELECT id FROM hands WHERE site = ? AND tournament = ? ORDER BY hero IS NULL, played_at, id LIMIT 1"
        return next(self._records(f"WHERE id = ({first})", [site, tournament], False, 1))

    def of_tournament(self, site: str, tournament: str, words: Sequence[str]) -> Iterator[HandRecord]:
        """Its hands whose text has any of the words, in order."""
        holds = " OR ".join(["instr(text, ?)"] * len(words))
        return self._records(
            f"WHERE site = ? AND tournament = ? AND ({holds})", [site, tournament, *words], False, None
        )

    def _records(self, where: str, values: list[object], newest_first: bool, limit: int | None) -> Iterator[HandRecord]:
        order = "played_at DESC, id DESC" if newest_first else "played_at, id"
        query = f"SELECT {_RECORD} FROM hands {where} ORDER BY {order} LIMIT ?"
        return map(self._record, self.rows(query, [*values, -1 if limit is None else limit]))

    def statistics(self, selection: Selection, by: Grouping | None = None, min_hands: int = 1) -> Iterator[PlayerStats]:
        """A row for each player and format, or also for each group. Those with the most hands come first."""
        who: dict[str, object] = {"name = ?": selection.player, "site = ?": selection.site}
        who |= {"format = ?": selection.format, "players.hands >= ?": min_hands}
        tests = ("position = ?", _SAME_STAKES, "day >= ?", "day <= ?")
        choices = selection.position, selection.stakes, selection.since, selection.until
        which = {test: str(choice) for test, choice in zip(tests, choices, strict=True) if choice is not None}
        where, values = _where(who | which)
        if by is None and not which:
            query = f"SELECT site, name, format, NULL, {COUNTS} FROM players {where} ORDER BY hands DESC, 2, 1, 3"
        else:
            tables = "plays CROSS JOIN players" if selection.player is None else "players CROSS JOIN plays"
            query = f"""SELECT site, name, format, {_GROUPS[by]} AS part, {_SUMS} FROM {tables} {where}
                AND player = players.id AND {EVERY_SEGMENT} GROUP BY player, part HAVING count(*) >= ?
                ORDER BY sum(count(*)) OVER (PARTITION BY player) DESC, name, site, format, part"""
            values.append(min_hands)
        return (
            PlayerStats(site, name, GameType(game_type) if game_type else None, part, Counts(*counts))
            for site, name, game_type, part, *counts in self.rows(query, values)
        )

    def _read_again(self, on_progress: Callable[[float], None], on_skip: Callable[[Skipped], None]) -> None:
        """Each stale hand is taken out and stored afresh, some at a time, so that a kill or a second copy is safe."""
        if self._is_outdated():
            with self.transaction() as connection:
                if self._is_outdated():  # Another copy may have been first.
                    plays.start_afresh(connection)
                    connection.execute(f"INSERT OR IGNORE INTO hands ({_COLUMNS}) SELECT {_COLUMNS} FROM set_aside")
                    connection.execute("DELETE FROM set_aside")
                    newest = "SELECT coalesce(max(id), 0) FROM hands"
                    connection.execute(f"UPDATE reading SET version = {READING}, stale = ({newest})")
        is_stale = "id <= (SELECT stale FROM reading)"
        total, done = self.number(f"SELECT count(*) FROM hands WHERE {is_stale}"), 0
        query = f"SELECT id, {_RECORD} FROM hands WHERE {is_stale} ORDER BY id LIMIT {_READ_AGAIN_AT_ONCE}"
        while readings := {number: _read_afresh(self._record(row)) for number, *row in self.rows(query)}:
            with self._writing() as (connection, ids):
                waiting = connection.execute(f"SELECT id FROM hands WHERE {is_stale} AND id <= ?", (max(readings),))
                readings = {number: readings[number] for (number,) in waiting.fetchall()}
                refused = {number: hand for number, hand in readings.items() if isinstance(hand, Skipped)}
                connection.executemany("INSERT INTO set_aside SELECT * FROM hands WHERE id = ?", zip(refused))
                connection.executemany("DELETE FROM hands WHERE id = ?", zip(readings))
                plays.remove(connection, readings)
                connection.execute(
                    f"UPDATE reading SET stale = 0 WHERE NOT EXISTS (SELECT 1 FROM hands WHERE {is_stale})"
                )
                _add(connection, [row for row in readings.values() if not isinstance(row, Skipped)], ids)
            for skipped in refused.values():
                on_skip(skipped)
            on_progress(min(1, (done := done + len(readings)) / total))

    def _is_outdated(self) -> bool:
        counted = tuple(name for (name,) in self.rows("SELECT name FROM pragma_table_info('players')"))
        return counted != plays.PLAYER_COLUMNS or self.number("SELECT version FROM reading") < READING

    def _record(self, row: Sequence[Any]) -> HandRecord:
        try:
            return hand_record(*row)
        except (ValueError, TypeError) as error:
            raise DatabaseError(f"{self.path} is damaged: hand {row[1]} cannot be read") from error


def latest_hands(database: Path, stakes: Stakes) -> list[HandRecord]:
    """For a rake: none from a database that is missing or cannot be read, so that the usual rake stands in."""
    with suppress(DatabaseError):
        if database.exists():
            with HandStore(database) as store:
                return list(store.latest(stakes))
    return []


def _where(tests: dict[str, object]) -> tuple[str, list[object]]:
    given = {test: value for test, value in tests.items() if value is not None}
    return "WHERE " + (" AND ".join(given) or "1"), list(given.values())


def _add(connection: sqlite3.Connection, rows: Sequence[HandRow], ids: plays.PlayerIds) -> int:
    """Returns how many hands are new."""
    added: dict[int, HandRow] = {}
    replaced, new = [], 0
    for row in rows:
        if (cursor := connection.execute(_ADD_HAND, row[:-2])).rowcount:
            new += 1
        elif lesser := connection.execute(_LESSER_COPY, (*row[:4], row.hero)).fetchone():
            connection.execute("DELETE FROM hands WHERE id = ?", lesser)
            replaced.append(lesser[0])
            added.pop(lesser[0], None)
            cursor = connection.execute(_ADD_HAND, row[:-2])
        else:
            continue
        added[cursor.lastrowid or 0] = row
    plays.remove(connection, replaced)
    plays.add(connection, added, ids)
    return new


def _read_afresh(stored: HandRecord) -> HandRow | Skipped:
    from poker_advisor.sources.histories.reader import read_text  # Every site's patterns, which a look-up never needs.

    if stored.site == "pokerth" or not stored.text:  # Its text was written from the hand, and says no more.
        return hand_row(stored)
    hand = next(read_text(stored.text))
    if isinstance(hand, Skipped):
        return Skipped(stored.file, stored.line, f"{hand.reason}; it no longer counts", stored.hand_id)
    return hand_row(replace(hand, file=stored.file, line=stored.line))
