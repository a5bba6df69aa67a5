"""A JSON file that the user may have edited, so that each fault is named with its line."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from poker_advisor.atomic import write_atomically
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.schema import SchemaError, convert
from poker_advisor.text import decode

_T = TypeVar("_T")
_VERSION = 1
PATIENT_SECONDS = 5  # To wait for a lock.


class SettingsError(AdvisorError, ValueError):
    """A file that cannot be used as it is. It is left untouched."""


class JsonFile:
    """One JSON object. A missing or empty file is an empty one, and one without a `version` is of this version."""

    def __init__(self, path: Path, *, most_mb: int = 1) -> None:
        self.path, self._text = path, _read(path, most_mb)
        try:
            self.data: dict[str, Any] = json.loads(self._text or "{}")
        except json.JSONDecodeError as error:
            raise SettingsError(f"{path}, line {error.lineno}: not JSON ({error.msg})") from error
        except (ValueError, RecursionError) as error:
            raise SettingsError(f"{path}: not JSON ({error})") from error
        if not isinstance(self.data, dict):
            raise SettingsError(f"{path}: the file must hold one JSON object")
        if (found := self.data.get("version", _VERSION)) != _VERSION:
            remedy = "upgrade it" if isinstance(found, int) else "write it as a plain number"
            raise self.fault(f"this release reads version {_VERSION}, not {found!r:.40}: {remedy}", "version")

    def convert(self, data: object, kind: type[_T], *, lenient: bool = False) -> _T:
        """`data` is the file's, or made from it."""
        try:
            return convert(data, kind, lenient=lenient)
        except SchemaError as error:
            raise self.fault(str(error), *error.keys) from error

    def fault(self, message: str, *keys: str) -> SettingsError:
        return SettingsError(f"{self.path}, line {self.line_of(*keys)}: {message}")

    def line_of(self, *keys: str) -> int:
        place = 0
        for key in keys:
            if found := re.compile(re.escape(json.dumps(key, ensure_ascii=False)) + r"\s*:").search(self._text, place):
                place = found.start()
        return self._text.count("\n", 0, place) + 1

    def save(self) -> None:
        text = json.dumps({"version": _VERSION} | self.data, indent=2, ensure_ascii=False)
        write_atomically(self.path, f"{text}\n".encode(errors="backslashreplace"))


@contextmanager
def locked(path: Path, seconds: float = PATIENT_SECONDS) -> Iterator[None]:
    """Keeps other copies of the app from changing the file meanwhile."""
    from filelock import FileLock, Timeout  # Slow to import, and most commands only read.

    try:
        with FileLock(path.with_suffix(".lock")).acquire(seconds):
            yield
    except Timeout as error:
        raise SettingsError(f"{path.name} is locked by another program") from error


def _read(path: Path, most_mb: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read((most_mb << 20) + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from error
    if len(raw) > most_mb << 20:
        raise SettingsError(f"{path}: the file may hold at most {most_mb} MB")
    return decode(raw).rstrip()
