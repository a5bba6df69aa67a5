"""The thread that looks at the screen. It scans a window only when it is clear that the hand is in it."""

import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from poker_advisor.game.errors import AdvisorError
from poker_advisor.session.messages import Look, Result, Seen
from poker_advisor.session.requests import Calibrate, EnterCards, SaveDebug
from poker_advisor.session.settings import TableSettings
from poker_advisor.session.view import Rect, WindowChoice
from poker_advisor.sources.base import Client, Status
from poker_advisor.vision.scan import Problem, Verdict
from poker_advisor.vision.windows import Window

if TYPE_CHECKING:
    from poker_advisor.vision.scanner import CardScanner

_logger = logging.getLogger(__name__)

_FOLLOW_SECONDS = 1.0
_KEPT_FRAMES = 200


@dataclass(frozen=True, slots=True)
class Screen:
    scanner: Callable[[str], "CardScanner"]  # From a profile's name. Called on the scan thread: it loads OpenCV.
    pictures: Path  # Where debug pictures and saved frames go.


@dataclass(frozen=True, slots=True)
class ScanJob:
    look: Look
    client: Client
    settings: TableSettings
    hidden: tuple[Rect, ...]  # Our own overlays.
    taken: frozenset[int]  # Windows in which other hands are running.
    contested: bool  # Another running hand has no window yet.


class Scanning:
    def __init__(
        self, screen: Screen, deliver: Callable[[str, Result], None], moved: Callable[[dict[int, Rect]], None]
    ) -> None:
        self._screen, self._deliver, self._moved = screen, deliver, moved
        self._scanners: dict[str, CardScanner] = {}
        self._followed: set[tuple[str, str]] = set()
        self._places: dict[int, Rect] = {}
        self._jobs: queue.SimpleQueue[ScanJob | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="scanner", daemon=True)
        self._thread.start()

    def submit(self, job: ScanJob) -> None:
        self._jobs.put(job)

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join(2)

    def _work(self) -> None:
        while True:
            try:
                if (job := self._jobs.get(timeout=_FOLLOW_SECONDS)) is None:
                    return
                self._deliver(job.look.table, self._answer(job))
            except queue.Empty:
                pass
            try:
                self._follow_windows()
            except Exception:
                _logger.exception("listing the windows failed")
                self._followed.clear()

    def _answer(self, job: ScanJob) -> Seen:
        try:
            return self._look(job)
        except Exception as error:
            _logger.exception("the scanner failed")
            cause = str(error) if isinstance(error, (AdvisorError, OSError)) else f"The scanner failed: {error}"
            return Seen(job.look.serial, note=Status(cause, problem=True), asked_for=job.look.task is not None)

    def _look(self, job: ScanJob) -> Seen:
        look, profile = job.look, job.settings.profile
        if profile not in self._scanners:
            self._scanners[profile] = self._screen.scanner(profile)
        scanner, title = self._scanners[profile], job.settings.window or job.client.window_title or ""
        self._followed.add((profile, title))
        windows = scanner.windows(title)
        window, choices = pick_window(windows, job)
        seen = Seen(look.serial, window.id if window else None, choices, delay=scanner.config.scan_delay_ms / 1000)
        if choices:
            return replace(seen, note=Status("Pick this hand's window first.") if look.task else None)
        if isinstance(look.task, SaveDebug):
            saved = scanner.save_debug(window, self._screen.pictures / "debug", hidden=job.hidden)
            return replace(seen, note=Status(f"Saved {saved}"), asked_for=True)
        if window and isinstance(look.task, EnterCards):
            scanner.teach(window, look.task.cards, hidden=job.hidden, templates=job.settings.training)
            return seen
        if window and isinstance(look.task, Calibrate):
            scanner.calibrate(window, look.task.box)
        return self._scan(scanner, window, job, seen)

    def _scan(self, scanner: "CardScanner", window: Window | None, job: ScanJob, seen: Seen) -> Seen:
        look = job.look
        scan = scanner.scan(
            window, board=look.board, previous=look.previous, hidden=job.hidden, button=bool(look.chairs)
        )
        if job.settings.save_frames and scan.cards:
            folder = scanner.save_debug(window, self._screen.pictures / "frames", hidden=job.hidden).parent
            for old in sorted(folder.glob("*.png"), key=lambda path: path.stat().st_mtime)[:-_KEPT_FRAMES]:
                old.unlink()
        chair = scan.button_offset(len(look.chairs)) if look.chairs else None
        return replace(
            seen,
            cards=scan.cards,
            sure=scan.verdict is Verdict.ACCEPT,
            button_offset=None if chair is None else look.chairs[chair],
            note=Status(scan.problem, problem=True) if scan.problem not in (None, Problem.MOVING) else None,
        )

    def _follow_windows(self) -> None:
        if self._jobs.empty():
            windows = (window for profile, title in self._followed for window in self._scanners[profile].windows(title))
            places: dict[int, Rect] = {window.id: window.rect for window in windows if not window.minimised}
            if places != self._places:
                self._places = places
                self._moved(places)


def pick_window(windows: list[Window], job: ScanJob) -> tuple[Window | None, tuple[WindowChoice, ...]]:
    """The hand's window where that is certain; otherwise those that the user must choose from."""
    if job.look.window is not None:
        return next((window for window in windows if window.id == job.look.window), None), ()
    free = [window for window in windows if window.id not in job.taken]
    if len(free) == 1 and not job.contested:
        return free[0], ()
    return None, tuple(WindowChoice(window.id, window.title) for window in sorted(free or windows, key=lambda w: w.id))
