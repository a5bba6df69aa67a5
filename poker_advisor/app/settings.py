"""The settings file: each table's choices and the overlay's."""

import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from poker_advisor.app.folders import config_folder
from poker_advisor.app.preferences import Preferences, read_preferences
from poker_advisor.app.structures import named_prizes
from poker_advisor.game.errors import SpotError
from poker_advisor.game.rake import GivenRake
from poker_advisor.game.schema import convert
from poker_advisor.json_file import PATIENT_SECONDS, JsonFile, locked
from poker_advisor.session.settings import TableSettings
from poker_advisor.strategy.registry import no_such_strategy, strategy_names

EVERY_TABLE = "default"
_MAX_WARNINGS = 20
_BRIEF_SECONDS = 0.25  # To wait for the lock: enough for another copy's write.

_Edit = Callable[[dict[str, Any]], None]


@dataclass(frozen=True, slots=True)
class _Stored:
    version: Any = 1  # `JsonFile` checks it.
    tables: dict[str, TableSettings] = field(default_factory=dict)
    overlay: dict[str, Any] = field(default_factory=dict)


def table_changes(values: Mapping[str, object]) -> dict[str, Any]:
    """Some of a table's settings, checked and in their own types."""
    settings = convert(dict(values), TableSettings)
    if "strategy" in values and settings.strategy not in strategy_names():
        raise no_such_strategy(settings.strategy)
    return {key: getattr(settings, key) for key in values}


class SettingsFile:
    """Every change rereads the file under a lock, so that two copies of the app keep each other's changes.

    A change that cannot be saved raises an error, and is saved with the next one.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or config_folder() / "settings.json"
        self._changing = threading.Lock()
        self._unsaved: list[_Edit] = []
        with locked(self.path) if sys.platform == "win32" else nullcontext():  # There, no open file can be replaced.
            self._file = file = self._read()
        self.overlay, errors = read_preferences(file.data.get("overlay", {}))  # As it was at the start.
        self.warnings = [  # A mistake under "overlay" does not stop the file from being used.
            f"{self.path.name}, line {file.line_of('overlay', *error.keys)}: {error}; it is ignored"
            for error in errors[:_MAX_WARNINGS]
        ]

    def table(self, name: str, base: TableSettings | None = None) -> TableSettings:
        """The named table's settings, over `base` or else over those for every table."""
        tables = self._file.data.get("tables", {})
        values = ({} if base else tables.get(EVERY_TABLE, {})) | tables.get(name, {})
        return replace(base or TableSettings(), **table_changes(values))

    def rake(self, site: str) -> GivenRake | None:
        """That of the table which is named as the site, in either case, or else that for every table."""
        names = (name for name in self._file.data.get("tables", {}) if name.lower() == site)
        return self.table(next(names, EVERY_TABLE)).rake

    def remember_table(self, name: str, changes: Mapping[str, object]) -> None:
        table_changes(changes)
        self._change(lambda data: data.setdefault("tables", {}).setdefault(name, {}).update(changes))

    def remember_overlay(self, preferences: Preferences) -> None:
        self._change(lambda data: data.update(overlay=asdict(preferences)))

    def save_the_rest(self) -> None:
        """A last, patient try for the changes that could not be saved when they were made."""
        with self._changing:
            if self._unsaved:
                self._save(PATIENT_SECONDS)

    def _change(self, edit: _Edit) -> None:
        """The tables and the windows wait for this, so a lock that has already held up a change holds up no other."""
        with self._changing:
            seconds = 0 if self._unsaved else _BRIEF_SECONDS
            self._unsaved.append(edit)
            self._save(seconds)

    def _save(self, seconds: float) -> None:
        with locked(self.path, seconds):
            file = self._read()
            for edit in self._unsaved:
                edit(file.data)
            file.save()
        self._file, self._unsaved = file, []

    def _read(self) -> JsonFile:
        file = JsonFile(self.path)
        for name, table in file.convert(file.data, _Stored).tables.items():
            if table.strategy != TableSettings().strategy and table.strategy not in strategy_names():
                raise file.fault(str(no_such_strategy(table.strategy)), "tables", name, "strategy")
            try:
                named_prizes(table.payouts)
            except SpotError as error:
                raise file.fault(str(error), "tables", name, "payouts") from error
        return file
