"""Reads the followed folders and the dropped files into the library, for as long as the application runs."""

import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from itertools import islice
from operator import add
from pathlib import Path
from typing import BinaryIO

from poker_advisor.app.browser.library import Library
from poker_advisor.app.browser.memory import trim_heap
from poker_advisor.app.browser.upkeep import Upkeep
from poker_advisor.app.folders import data_folder
from poker_advisor.app.jobs import Background, Job
from poker_advisor.atomic import replacing
from poker_advisor.game.errors import AdvisorError
from poker_advisor.sources.files import stat_or_none
from poker_advisor.sources.histories.files import history_files
from poker_advisor.sources.histories.folders import history_folders
from poker_advisor.sources.histories.record import Skipped
from poker_advisor.store.files import FileLog, Skips, stamp
from poker_advisor.store.importer import Imported, import_histories
from poker_advisor.store.ledger import LedgerStore
from poker_advisor.store.notes import Shelf

MAX_UPLOAD_MB = 500
_RETRY_SECONDS = 60
_REST_SECONDS, _REST_TIMES = 2, 50  # Between two looks at the folders: at least this, and so many times as long as one.
_QUIET_SECONDS = 1  # A file that was written more recently may end in half a hand.
_LISTED = 200


@dataclass(frozen=True, slots=True)
class Folder:
    path: str
    client: str | None
    followed: bool
    exists: bool


@dataclass(frozen=True, slots=True)
class Sources:
    folders: list[Folder]
    read: Imported  # Since the application started.
    skipped: int
    skips: list[dict[str, object]]
    most_mb: int = MAX_UPLOAD_MB


class Intake(Background):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library, self._wake, self._read = library, threading.Event(), Imported()
        self._dropped, self._log = data_folder() / "dropped", FileLog(library.store)

    def begin(self) -> None:
        self.start("Looking for hands", self._keep_up)

    def stop(self) -> None:
        self._job.cancel()
        self._wake.set()
        super().stop()

    def sources(self) -> Sources:
        found = {str(folder): client for folder, client in history_folders().items()}
        with self._library.lock:
            followed, (skipped, skips) = self._library.notes.saved(Shelf.FOLDERS), self._log.skipped(_LISTED)
        folders = [Folder(path, found.get(path), path in followed, Path(path).is_dir()) for path in found | followed]
        return Sources(folders, self._read, skipped, [each._asdict() for each in skips])

    def follow(self, typed: str, *, wanted: bool) -> None:
        if wanted:
            folder = _typed_path(typed)
            if not folder.is_absolute() or not folder.is_dir():
                raise AdvisorError(f"There is no folder {typed[:200]!r} on this computer. Give its whole path.")
            if Path.home().is_relative_to(folder := folder.resolve()):
                raise AdvisorError(f"{folder} holds far more than histories. Pick the folder that they are in.")
            typed = str(folder)
        with self._library.lock:
            self._library.notes.save(Shelf.FOLDERS, typed, "" if wanted else None)
        self._wake.set()

    @contextmanager
    def dropping(self, name: str) -> Iterator[BinaryIO]:
        """A file that is read once it is whole, and then deleted."""
        plain = re.sub(r"[^\w. ()-]", "_", name)[-60:].strip(". ") or "file"
        with replacing(self._dropped / f"{secrets.token_hex(4)} {plain}") as file:
            yield file
        self._wake.set()

    def _keep_up(self, job: Job) -> None:
        for draft in self._dropped.glob(".*"):  # Of an upload that a crash cut short.
            draft.unlink()
        with LedgerStore(self._library.store.path) as store:
            log, upkeep = FileLog(store), Upkeep(self._library, store)
            stamps, rest = log.stamps(), 0.0

            def look(job: Job) -> None:
                nonlocal rest
                upkeep.catch_up(job)
                with self._library.lock:
                    folders = list(map(Path, self._library.notes.saved(Shelf.FOLDERS)))
                began, changed = time.monotonic(), _changed(folders, stamps)
                rest = _REST_TIMES * (time.monotonic() - began)
                if self._import(store, log, changed, job):
                    stamps.update(changed)
                    upkeep.catch_up(job, changed=True)

            while True:
                self._wake.clear()
                job.check()
                self.attempt(look)
                self._release_memory(store)
                self._wake.wait(_RETRY_SECONDS if self.activity.error else max(_REST_SECONDS, rest))

    def _release_memory(self, store: LedgerStore) -> None:
        """What an import or a page has left behind. The system's own cache of the files makes up for ours."""
        library = self._library
        with library.lock:
            for database in (store, library.store, library.reviews):
                database.drop_caches()
        trim_heap()

    def _import(self, store: LedgerStore, log: FileLog, changed: dict[str, str], job: Job) -> bool:
        """False if there is no file to read."""
        dropped, skips = sorted(self._dropped.glob("[!.]*")), dict[tuple[str, str], Skips]()
        if not (files := [*map(Path, changed), *dropped]):
            return False

        def note(skip: Skipped) -> None:
            key = self._label(skip.file), skip.reason
            known = skips.get(key, Skips(*key, skip.line, 0))
            skips[key] = known._replace(times=known.times + 1)

        report = job.stage("Reading hands", sum(status.st_size for path in files if (status := stat_or_none(path))))
        read = import_histories(store, files, on_skip=note, on_progress=report)
        log.record(changed, map(self._label, map(str, files)), skips.values())
        self._read = Imported(*map(add, astuple(self._read), astuple(read)))
        for path in dropped:
            path.unlink()
        return True

    def _label(self, file: str) -> str:
        own = re.sub(rf"^{re.escape(str(self._dropped))}.\w+ ", "", file)
        return own.encode(errors="replace").decode()


def _changed(folders: list[Path], stamps: dict[str, str]) -> dict[str, str]:
    found = ((str(path), stat_or_none(path)) for path in history_files(filter(Path.is_dir, folders)))
    quiet = ((path, stamp(at)) for path, at in found if at and abs(time.time() - at.st_mtime) > _QUIET_SECONDS)
    return {path: new for path, new in quiet if stamps.get(path) != new}


def folders_like(typed: str) -> list[str]:
    """Those whose path begins so, to complete it."""
    path = _typed_path(typed or "~/")
    parent, start = (path, "") if typed.endswith(("/", "\\")) or not typed else (path.parent, path.name.lower())
    with suppress(OSError, ValueError):
        inside = (each for each in islice(parent.iterdir(), 5000) if each.name.lower().startswith(start))
        return sorted(str(each) for each in inside if each.is_dir() and str(each).isprintable())[:50]
    return []


def _typed_path(typed: str) -> Path:
    """Windows copies a path with quotes around it."""
    return Path(re.sub(r"^~(?=$|[/\\])", lambda _: str(Path.home()), typed.strip().strip('"')))
