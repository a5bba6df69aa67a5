"""Checks of the set-up, each of which says how to mend what it finds."""

import os
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from poker_advisor.app.folders import config_folder, data_folder
from poker_advisor.app.scanner import open_easyocr, open_scanner, scanner_profiles, templates_folder
from poker_advisor.app.settings import SettingsFile
from poker_advisor.app.structures import saved_structures, structures_path
from poker_advisor.equity.kernel_files import FOLDER_VARIABLE, stored_kernels
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import counted

if TYPE_CHECKING:
    from poker_advisor.store.database import Database

_Store = TypeVar("_Store", bound="Database")
_HANDS = 2000  # So many are read back. A million would take minutes.


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"  # Something optional is missing or ignored.
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding:
    level: Level
    detail: str


def findings(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except (AdvisorError, OSError) as error:
        yield Finding(Level.FAULT, str(error))
    except ImportError as error:
        yield Finding(Level.FAULT, f"{error}. Install again: delete .venv and run 'python run.py'.")


def _folders() -> Iterator[Finding]:
    for folder in dict.fromkeys((config_folder(), data_folder())):
        try:
            tempfile.TemporaryFile(dir=folder).close()
            yield Finding(Level.OK, f"{folder} ({shutil.disk_usage(folder).free / 2**30:.0f} GB free)")
        except OSError as error:
            yield Finding(Level.FAULT, f"{folder}: {error.strerror}. Set POKER_ADVISOR_HOME to a folder of yours.")


def _settings() -> Iterator[Finding]:
    settings = SettingsFile()
    yield Finding(Level.OK, str(settings.path) if settings.path.exists() else "the defaults")
    yield from (Finding(Level.NOTE, warning) for warning in settings.warnings)
    if saved := saved_structures():
        yield Finding(Level.OK, f"{structures_path()}: {counted(len(saved), 'prize structure')}")


def _databases() -> Iterator[Finding]:
    from poker_advisor.store import drills, hands, journal, notes, reviews

    turns = data_folder() / journal.FILE_NAME
    yield from _database(data_folder() / hands.FILE_NAME, hands.HandStore, lambda store: store.records(limit=_HANDS))
    yield from _database(turns, journal.Journal, journal.Journal.entries)
    yield from _database(journal.waiting_path(turns), lambda _: journal.WaitingTurns(turns), lambda _: ())
    yield from _database(data_folder() / reviews.FILE_NAME, reviews.ReviewStore, reviews.ReviewStore.mistakes)
    yield from _database(data_folder() / drills.FILE_NAME, drills.DrillStore, drills.DrillStore.cards)
    yield from _database(data_folder() / notes.FILE_NAME, notes.NoteStore, notes.NoteStore.hands)


def _database(
    path: Path, opened: Callable[[Path], "_Store"], contents: Callable[["_Store"], Iterable[object]]
) -> Iterator[Finding]:
    """Every page is checked, and the rows are read as the commands would read them."""
    if not path.exists():
        return
    damaged = Finding(Level.FAULT, f"{path} is damaged. Restore a backup, or move it away to start afresh.")
    try:
        with opened(path) as store:
            whole = list(store.rows("PRAGMA quick_check(1)")) == [("ok",)]
            deque(contents(store), maxlen=0)
    except (AdvisorError, OSError) as error:
        yield Finding(Level.FAULT, str(error))
    except (ValueError, TypeError, LookupError):
        yield damaged
    else:
        locked = Finding(Level.FAULT, f"{path} is read-only, so nothing can be added. Give yourself write access.")
        yield damaged if not whole else Finding(Level.OK, str(path)) if os.access(path, os.W_OK) else locked


def _model() -> Iterator[Finding]:
    from poker_advisor.app.models import current_model
    from poker_advisor.opponents.model_file import default_model

    faults: list[str] = []
    own = current_model(faults.append) is not default_model()
    yield Finding(Level.FAULT, faults[0]) if faults else Finding(Level.OK, "yours" if own else "the shipped one")


def _kernels() -> Iterator[Finding]:
    """Deletes the damaged ones, and compiles all that the default strategy and `equity` need."""
    from poker_advisor.equity.calculator import Method, calculate
    from poker_advisor.equity.ranges import Range
    from poker_advisor.game.cards import parse_board
    from poker_advisor.strategy.abilities import warm_up
    from poker_advisor.strategy.registry import get_strategy

    for path in (path for path, whole in stored_kernels().items() if not whole):
        with suppress(OSError):  # In a read-only install it is passed over.
            path.unlink()
        yield Finding(Level.NOTE, f"{path} was damaged, and is compiled anew")
    warm_up(get_strategy())
    for method in (Method.EXACT, Method.SAMPLE):
        calculate([Range.parse("AA"), Range.parse("KK")], parse_board("2c7d9h"), method=method, error=0.5)
    if kept := len(stored_kernels()):
        yield Finding(Level.OK, f"{kept} are compiled for this processor")
    else:
        yield Finding(Level.FAULT, f"they cannot be kept, so every start compiles them. Set {FOLDER_VARIABLE}.")


def _screen() -> Iterator[Finding]:
    from poker_advisor.vision.capture import grab
    from poker_advisor.vision.geometry import Rect
    from poker_advisor.vision.scan import Problem
    from poker_advisor.vision.windows import capture_is_blocked

    grab(Rect(0, 0, 16, 16))
    yield Finding(Level.FAULT, Problem.BLACK) if capture_is_blocked() else Finding(Level.OK, "it can be captured")


def _scanner() -> Iterator[Finding]:
    calibrated = open_scanner().config.calibration is not None
    yield Finding(Level.OK, "uses your calibration" if calibrated else "finds the cards by itself")
    for profile in scanner_profiles():
        yield from findings(partial(_scanner_files, profile))


def _ocr() -> Iterator[Finding]:
    from poker_advisor.vision.easy_ocr import INSTALL

    easyocr, tesseract = open_easyocr(), shutil.which("tesseract")
    yield (
        Finding(Level.OK, f"Tesseract is {tesseract}") if tesseract else Finding(Level.NOTE, "no Tesseract (optional)")
    )
    if easyocr.has_package and easyocr.has_model:
        easyocr.check()
        yield Finding(Level.OK, "EasyOCR works")
    else:
        lacking = "EasyOCR has no model, so it is not asked" if easyocr.has_package else "no EasyOCR (optional)"
        yield Finding(Level.NOTE, f"{lacking}; to add it: {INSTALL}")


def _scanner_files(profile: str) -> Iterator[Finding]:
    from poker_advisor.vision.capture import ImageError, load_image

    open_scanner(profile)
    for path in templates_folder(profile).rglob("*.png"):
        try:
            load_image(path)
        except ImageError:
            yield Finding(Level.NOTE, f"{path} is damaged and is ignored; it may be deleted")


def _clients() -> Iterator[Finding]:
    from poker_advisor.sources.discovery import find_sources

    sources = find_sources()
    if not sources:
        yield Finding(Level.NOTE, "no log found: start PokerStars or PokerTH once, or use 'watch --log PATH'")
    for source in sources:
        source.start(lambda: None)
        status = source.status
        source.stop()
        yield Finding(Level.FAULT if status.problem else Level.OK, f"{status.text} ({source.path})")


def _engine() -> Iterator[Finding]:
    import numba

    from poker_advisor.game.notation import read_spot
    from poker_advisor.search.context import Context
    from poker_advisor.strategy.registry import get_strategy

    advice = get_strategy().advise(read_spot({"hero_pos": "UTG", "hole": "AhAs"}), Context())
    if advice.action.kind.aggressive:
        yield Finding(Level.OK, f"Python {sys.version.split()[0]}, Numba {numba.__version__}; the tables load")
    else:
        yield Finding(Level.FAULT, "the preflop tables are damaged: install the program again")


CHECKS = {
    "folders": _folders,
    "settings": _settings,
    "databases": _databases,
    "model": _model,
    "screen": _screen,
    "scanner": _scanner,
    "ocr": _ocr,
    "clients": _clients,
    "kernels": _kernels,
    "engine": _engine,
}
