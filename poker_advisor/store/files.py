"""Which history files have been read into a database of hands, and what had to be skipped in them."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from poker_advisor import __version__
from poker_advisor.store.database import Database

_TABLES = (
    "files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID",
    "skipped (file TEXT, reason TEXT, line INTEGER, times INTEGER, PRIMARY KEY (file, reason)) WITHOUT ROWID",
)


class Skips(NamedTuple):
    """Those of one file for one reason."""

    file: str
    reason: str
    line: int | None  # Of the first.
    times: int


def stamp(status: os.stat_result) -> str:
    """A newer release may read what an older one skipped."""
    return f"{__version__} {status.st_size} {status.st_mtime_ns}"


class FileLog:
    def __init__(self, hands: Database) -> None:
        self._database = hands
        for table in _TABLES:
            list(hands.rows(f"CREATE TABLE IF NOT EXISTS {table}"))

    def stamps(self) -> dict[str, str]:
        return {os.fsdecode(path): stamp for path, stamp in self._database.rows("SELECT * FROM files")}

    def record(self, stamps: Mapping[str, str], files: Iterable[str], skips: Iterable[Skips]) -> None:
        """What was skipped before in these files, or in their members, is replaced."""
        with self._database.transaction() as connection:
            rows = ((os.fsencode(path), stamp) for path, stamp in stamps.items())
            connection.executemany("INSERT OR REPLACE INTO files VALUES (?, ?)", rows)
            inside = ((file, f"{file}/", f"{file}0") for file in files)  # 0 follows the slash.
            connection.executemany("DELETE FROM skipped WHERE file = ? OR file BETWEEN ? AND ?", inside)
            connection.executemany("INSERT OR REPLACE INTO skipped VALUES (?, ?, ?, ?)", skips)

    def skipped(self, limit: int) -> tuple[int, list[Skips]]:
        """How many in all, and the commonest."""
        total = self._database.number("SELECT coalesce(sum(times), 0) FROM skipped")
        rows = self._database.rows("SELECT * FROM skipped ORDER BY times DESC, file LIMIT ?", (limit,))
        return total, [Skips(*row) for row in rows]
