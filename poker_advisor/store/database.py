"""A SQLite file with a version, that survives a crash and a second copy of the app, and is never opened by mistake."""

import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from poker_advisor.atomic import make_private
from poker_advisor.game.errors import AdvisorError
from poker_advisor.sources.files import stat_or_none

_WAIT_SECONDS = 30  # For another program's write. One of ours takes well under a second.
_LOG_BYTES = 32 << 20  # Between checkpoints, each of which waits for the disk twice.
_CHECKED_BYTES = 64 << 20  # A file up to this size is checked whole when opened; a larger one as it is read.


class DatabaseError(AdvisorError):
    """A database that cannot be used now. What it already holds is unharmed."""


@dataclass(frozen=True, slots=True)
class Schema:
    """One kind of file. `migrations[n]` holds the statements that take it from version n to n + 1: only ever append."""

    name: str  # As in "not a database of NAME". It also marks the file, so it never changes.
    migrations: Sequence[Sequence[str]]
    page_bytes: int = 4096  # Of a new file.

    @property
    def mark(self) -> int:
        return zlib.crc32(self.name.encode()) >> 1


class Database:
    """Opens the file, creating or migrating it. Any thread may use it, but only one at a time."""

    def __init__(self, path: Path, schema: Schema) -> None:
        self.path, self._schema, self._log = path, schema, Path(f"{path.resolve()}-wal")
        with self._explained():
            if path.exists():
                self._inspect()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
            try:
                make_private(path)
                for file in (self._log, Path(f"{path.resolve()}-shm")):
                    with suppress(OSError):  # They keep the mode that the file once had, which may be read-only.
                        shutil.copymode(path, file)
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def drop_caches(self) -> None:
        self._connection.execute("PRAGMA shrink_memory")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Write all of it or none of it."""
        with self._explained():
            self._checkpoint()
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def rows(self, query: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        """The rows of a query, as tuples, fetched as they are wanted."""
        with self._explained():
            cursor = self._connection.execute(query, parameters)
            while batch := cursor.fetchmany(256):
                yield from batch

    def number(self, query: str, parameters: Sequence[object] = ()) -> int:
        """Of a query that gives one whole number, such as a count."""
        return int(next(self.rows(query, parameters))[0])

    def _checkpoint(self) -> None:
        """Move a long log into the file, while nobody can write.

        Up to 3.51.2, SQLite can lose writes when one connection starts the log afresh as another begins a checkpoint
        (the WAL-reset bug). So there are no automatic checkpoints, and the one at closing has the file to itself.
        """
        if (stat := stat_or_none(self._log)) and stat.st_size > _LOG_BYTES:
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                with closing(sqlite3.connect(self.path, _WAIT_SECONDS)) as other:
                    other.execute("PRAGMA wal_checkpoint(PASSIVE)")
            finally:
                self._connection.execute("COMMIT")

    def _inspect(self) -> None:
        """Read-only, so that a file we refuse is not even checkpointed."""
        if self.path.is_dir():
            raise DatabaseError(f"{self.path} is a folder, not a database")
        uri = "file:" + quote(
            bytes(self.path.resolve())
        )  # `as_uri` would give a network share a host, which SQLite refuses.
        try:
            with closing(sqlite3.connect(f"{uri}?mode=ro", _WAIT_SECONDS, uri=True)) as connection:
                self._version(connection)
                small = self.path.stat().st_size <= _CHECKED_BYTES
                if small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":  # Killed while it was being created.
                raise

    def _version(self, connection: sqlite3.Connection) -> int:
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        mark, version, tables = connection.execute(query).fetchone()
        known = len(self._schema.migrations)
        if mark != self._schema.mark and (mark or version or tables):
            raise DatabaseError(f"{self.path} is not a database of {self._schema.name}; it was left as it is")
        if version > known:
            raise DatabaseError(
                f"{self.path} was written by a newer version of this program (format {version}, and this one reads up"
                f" to {known}); it was left as it is. Upgrade the program to use it."
            )
        return int(version)

    def _prepare(self) -> None:
        self._connection.execute(f"PRAGMA page_size = {self._schema.page_bytes}")
        self._use_log()
        self._connection.execute("PRAGMA cache_size = -32000")  # Kilobytes, and only as they are needed.
        self._connection.execute("PRAGMA wal_autocheckpoint = 0")
        self._connection.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")
        self._connection.execute("PRAGMA synchronous = NORMAL")  # With the log, a power cut loses only the last writes.
        if self._version(self._connection) == len(self._schema.migrations):
            return
        with self.transaction() as connection:
            for statements in self._schema.migrations[self._version(connection) :]:  # Another copy may have been first.
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {self._schema.mark}")
            connection.execute(f"PRAGMA user_version = {len(self._schema.migrations)}")

    def _use_log(self) -> None:
        """SQLite does not wait for the lock that this change needs, and two copies may start at once."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise DatabaseError(f"{self.path} {_cause(error)}") from error


def _cause(error: sqlite3.DatabaseError) -> str:
    match getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]:
        case "NOTADB" | "CORRUPT":
            return "is damaged or is not a database; it was left as it is. Restore a backup, or move it away."
        case "FULL" | "IOERR":
            return f"cannot be written ({error}). What it held is safe: free some space and run the command again."
        case "BUSY" | "LOCKED":
            return "is locked by another program: close that program and try again."
        case "READONLY":
            return "is read-only, or its folder is: allow writing there, or use a copy."
        case "CANTOPEN":
            return "cannot be opened: check that you may read and write it and its folder."
        case _:
            return f"cannot be used: {error}"
