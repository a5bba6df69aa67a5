"""The thread that reads the screen. It scans a window only when it is clear that the hand is in it."""

import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from poker_advisor.game.errors import AdvisorError
from poker_advisor.session.messages import Result, Scanned, ScanRequest
from poker_advisor.session.requests import Calibrate, Control, EnterCards
from poker_advisor.session.settings import TableSettings
from poker_advisor.session.view import WindowChoice
from poker_advisor.sources.base import Client, Status
from poker_advisor.vision.geometry import Rect
from poker_advisor.vision.scan import Problem, Verdict
from poker_advisor.vision.windows import Window, list_windows

if TYPE_CHECKING:
    from poker_advisor.vision.scanner import CardScanner

_logger = logging.getLogger(__name__)

_FOLLOW_SECONDS = 1.0
_KEPT_FRAMES = 200


@dataclass(frozen=True, slots=True)
class ScanSetup:
    scanner: Callable[[str], "CardScanner"]  # From a profile's name. Called on the scan thread: it loads OpenCV.
    pictures: Path  # Where debug pictures and saved frames go.


@dataclass(frozen=True, slots=True)
class ScanJob:
    request: ScanRequest
    client: Client
    settings: TableSettings
    hidden: tuple[Rect, ...]  # Our own overlays.
    taken: frozenset[int]  # Windows in which other hands are running.
    contested: bool  # Another running hand has no window yet.


class ScanWorker:
    def __init__(
        self, screen: ScanSetup, deliver: Callable[[str, Result], None], moved: Callable[[dict[int, Rect]], None]
    ) -> None:
        self._screen, self._deliver, self._moved = screen, deliver, moved
        self._scanners: dict[str, CardScanner] = {}
        self._followed: set[tuple[str, str | tuple[str, ...]]] = set()
        self._places: dict[int, Rect] = {}
        self._jobs: queue.SimpleQueue[ScanJob | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="scanner", daemon=True)
        self._thread.start()

    def submit(self, job: ScanJob) -> None:
        self._jobs.put(job)

    def follow(self, client: Client, settings: TableSettings) -> None:
        """Watch this client's windows from the next second on, so that OpenCV does not load during a hand."""
        self._followed.add((settings.profile, _title(client, settings)))

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join(2)

    def _work(self) -> None:
        while True:
            try:
                if (job := self._jobs.get(timeout=_FOLLOW_SECONDS)) is None:
                    return
                self._deliver(job.request.table, self._answer(job))
            except queue.Empty:
                pass
            try:
                self._follow_windows()
            except Exception:
                _logger.exception("listing the windows failed")
                self._followed.clear()

    def _answer(self, job: ScanJob) -> Scanned:
        try:
            return self._run(job)
        except Exception as error:
            _logger.exception("the scanner failed")
            cause = str(error) if isinstance(error, (AdvisorError, OSError)) else f"The scanner failed: {error}"
            return Scanned(job.request.serial, note=Status(cause, problem=True), asked_for=job.request.task is not None)

    def _scanner(self, profile: str) -> "CardScanner":
        if profile not in self._scanners:
            self._scanners[profile] = self._screen.scanner(profile)
        return self._scanners[profile]

    def _run(self, job: ScanJob) -> Scanned:
        request, scanner, title = job.request, self._scanner(job.settings.profile), _title(job.client, job.settings)
        self.follow(job.client, job.settings)
        windows = scanner.windows(title) or ([] if title else list_windows(""))
        window, choices = pick_window(windows, job)
        scanned = Scanned(
            request.serial, window.id if window else None, choices, delay=scanner.config.scan_delay_ms / 1000
        )
        scanned = replace(scanned, title=window.title) if window else scanned
        if choices:
            return replace(scanned, note=Status("Pick this hand's window first.") if request.task else None)
        if request.task is Control.SAVE_DEBUG:
            saved = scanner.save_debug(window, self._screen.pictures / "debug", hidden=job.hidden)
            return replace(scanned, note=Status(f"Saved {saved}"), asked_for=True)
        if window and isinstance(request.task, EnterCards):
            scanner.teach(window, request.task.cards, hidden=job.hidden, templates=job.settings.training)
            return scanned
        if window and isinstance(request.task, Calibrate):
            scanner.calibrate(window, request.task.box)
        return self._scan(scanner, window, job, scanned)

    def _scan(self, scanner: "CardScanner", window: Window | None, job: ScanJob, scanned: Scanned) -> Scanned:
        request = job.request
        scan = scanner.scan(
            window, board=request.board, previous=request.previous, hidden=job.hidden, button=bool(request.chairs)
        )
        if job.settings.save_frames and scan.cards:
            folder = scanner.save_debug(window, self._screen.pictures / "frames", hidden=job.hidden).parent
            for old in sorted(folder.glob("*.png"), key=lambda path: path.stat().st_mtime)[:-_KEPT_FRAMES]:
                old.unlink()
        chair = scan.button_offset(len(request.chairs)) if request.chairs else None
        return replace(
            scanned,
            cards=scan.cards,
            sure=scan.verdict is Verdict.ACCEPT,
            button_offset=None if chair is None else request.chairs[chair],
            note=Status(scan.problem, problem=True) if scan.problem not in (None, Problem.MOVING) else None,
        )

    def _follow_windows(self) -> None:
        if self._jobs.empty():
            followed = self._followed.copy()
            windows = (window for profile, title in followed for window in self._scanner(profile).windows(title))
            places = {window.id: window.rect for window in windows if not window.minimised}
            if places != self._places:
                self._places = places
                self._moved(places)


def _title(client: Client, settings: TableSettings) -> str | tuple[str, ...]:
    return settings.window or client.window_title or ""


def pick_window(windows: list[Window], job: ScanJob) -> tuple[Window | None, tuple[WindowChoice, ...]]:
    """The hand's window where that is certain; otherwise those that the user must choose from."""
    if job.request.window is not None:
        return next((window for window in windows if window.id == job.request.window), None), ()
    free = [window for window in windows if window.id not in job.taken]
    if len(free) == 1 and not job.contested:
        return free[0], ()
    return None, tuple(WindowChoice(window.id, window.title) for window in sorted(free or windows, key=lambda w: w.id))
