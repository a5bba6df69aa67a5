"""A session wired to the settings, the journal, the scanner, the opponent model and the clients' logs."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poker_advisor.app.folders import data_folder
from poker_advisor.app.scanner import open_scanner
from poker_advisor.app.settings import EVERY_TABLE, SettingsFile, table_changes
from poker_advisor.app.structures import saved_structures
from poker_advisor.atomic import make_private
from poker_advisor.json_file import SettingsError
from poker_advisor.session.games import StoredRakes
from poker_advisor.session.opponents import OpponentTracker
from poker_advisor.session.pauses import short_pauses
from poker_advisor.session.requests import Control, Request
from poker_advisor.session.scan_worker import ScanSetup
from poker_advisor.session.services import Output, Services
from poker_advisor.session.session import Session
from poker_advisor.session.settings import TableSettings
from poker_advisor.sources.base import LogSource, Source, Status
from poker_advisor.sources.discovery import find_sources, open_source
from poker_advisor.sources.manual import NoLog
from poker_advisor.store import hands, journal
from poker_advisor.store.journal_writer import JournalWriter

if TYPE_CHECKING:  # These bring NumPy, which the first window should not wait for.
    from poker_advisor.opponents.network import Model
    from poker_advisor.practice.sit_and_go import SitAndGo
    from poker_advisor.practice.table import PracticeTable

_logger = logging.getLogger(__name__)

_IN_USE_SECONDS = 600
_POLL_SECONDS = 3
_NO_CLIENT = Status("No client's log found. Start your client, use --log, or type the hand in.", problem=True)

# The bots that a practice table may seat.
CASTS: dict[str, tuple[str, ...]] = {
    "A mix of styles": (),
    "Typical players": ("population",),
    "Strong players": ("expert", "rules", "tag"),
}


class LiveTables:
    def __init__(self, flags: Mapping[str, Any], warn: Callable[[str], None]) -> None:
        """`flags` replace table settings for this run. One that is None is not given."""
        self._flags = table_changes({key: value for key, value in flags.items() if value is not None})
        self._warn = warn
        self.settings = SettingsFile()
        for warning in self.settings.warnings:
            warn(warning)
        self.settings_for(EVERY_TABLE).prizes(saved_structures)
        self.done = threading.Event()
        self._logs: set[Path] = set()  # Those followed so far.
        self._placeholder: str | None = None  # The table that stands in until a client is found.
        self._polling = threading.Thread(target=self._poll_clients, name="finding clients", daemon=True)

    @contextmanager
    def running(self, outputs: Sequence[Output], *, by_user: bool = True) -> Iterator[None]:
        """Hands that the user does not play leave no trace, and do not depend on what is stored."""
        _log_to_file()
        services = Services(
            screen=ScanSetup(open_scanner, data_folder()),
            journal=JournalWriter(data_folder() / journal.FILE_NAME) if by_user else None,
            opponents=OpponentTracker(data_folder() / hands.FILE_NAME, self._model) if by_user else None,
            rake_of=StoredRakes(data_folder() / hands.FILE_NAME).rake if by_user else None,
            structures=saved_structures,
            settings_for=self.settings_for,
            remember=self.settings.remember_table,
        )
        self.session = Session(outputs, services)
        try:
            with short_pauses():
                yield
        finally:
            self.done.set()
            self.session.stop()
            try:
                self.settings.save_the_rest()
            except (SettingsError, OSError) as error:
                self._warn(f"Your changes to the settings were not saved: {error}")
            if services.journal:
                services.journal.close()

    def send(self, table: str, request: Request) -> None:
        self.session.send(table, request)

    def add(self, source: Source, name: str | None = None) -> str:
        """Returns the name of the input's first table."""
        if path := getattr(source, "path", None):
            self._logs.add(path.resolve())
        name = name or source.client.name
        return self.session.add(source, self.settings_for(name), name)

    def add_log(self, path: Path) -> None:
        self.add(open_source(path))

    def add_manual(self) -> None:
        self.add(NoLog())

    def add_history(self, path: Path) -> None:
        from poker_advisor.sources.histories.playback import HistorySource  # Brings every site's reader.

        self.add(HistorySource(path, self.settings_for("History").hero or None), "History")

    def follow_clients(self, *, at_least_one_table: bool) -> None:
        """From now on, follow each client as soon as its log is written to."""
        found = find_sources()
        self._follow([source for source in found if _in_use(source)] or found[: int(at_least_one_table)])
        if at_least_one_table and not (found or self._placeholder):
            self._placeholder = self.add(NoLog(_NO_CLIENT))
        if not self._polling.is_alive():
            self._polling.start()

    def settings_for(self, name: str, first: TableSettings | None = None) -> TableSettings:
        """A flag beats what is stored. An input's later tables take its present value from the first."""
        flags = {key: getattr(first, key) for key in self._flags} if first else self._flags
        return replace(self.settings.table(name, first), **flags)

    def _poll_clients(self) -> None:
        while not self.done.wait(_POLL_SECONDS):
            try:
                self._follow([source for source in find_sources() if _in_use(source)])
            except Exception:
                _logger.exception("looking for clients failed")

    def _follow(self, sources: list[LogSource]) -> None:
        for source in sources:
            folder = source.path.resolve()
            if not any(log.is_relative_to(folder) or folder.is_relative_to(log) for log in self._logs.copy()):
                self.add(source)
                if self._placeholder:
                    self.send(self._placeholder, Control.REMOVE)
                    self._placeholder = None

    def _model(self) -> "Model":
        from poker_advisor.app.models import current_model

        return current_model(self._warn)


def practice_table(
    seats: int = 6,
    seed: int | None = None,
    hands: int | None = None,
    bots: Sequence[str] = (),
    sit_and_go: "SitAndGo | None" = None,
) -> "PracticeTable":
    from poker_advisor.practice.table import PracticeTable

    return PracticeTable(seats, secrets.randbelow(10**6) if seed is None else seed, hands, bots, sit_and_go)


def found_clients(*, in_use: bool = False) -> list[str]:
    return list(dict.fromkeys(source.client.name for source in find_sources() if _in_use(source) or not in_use))


def _in_use(source: LogSource) -> bool:
    return (age := source.age()) is not None and age < _IN_USE_SECONDS


class _PrivateLog(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        stream = super()._open()
        make_private(Path(self.baseFilename))
        return stream


def _log_to_file() -> None:
    logger = logging.getLogger("poker_advisor")
    if not logger.handlers:
        handler = _PrivateLog(data_folder() / "advisor.log", "a", 1 << 20, 3, "utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
