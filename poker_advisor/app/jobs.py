"""A long task, such as an import or a review: how it reports to whoever started it, and how they stop it."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from poker_advisor.game.errors import AdvisorError
from poker_advisor.sources.histories.record import Skipped


class Cancelled(Exception):
    """Raised inside a task whose job was cancelled. What it had stored by then is kept."""


@dataclass(frozen=True, slots=True)
class Job:
    """The callbacks run on the task's thread. Any thread may cancel, and the task ends at its next report."""

    on_progress: Callable[[str, float], None] = lambda stage, share: None
    on_skip: Callable[[Skipped], None] = lambda hand: None  # For each hand of a history that cannot be read.
    _cancelled: threading.Event = field(default_factory=threading.Event)

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, stage: str, share: float) -> None:
        self.check()
        self.on_progress(stage, share)

    def stage(self, name: str, total: float = 1) -> Callable[[float], None]:
        """Begin a stage. Call the result with how much of `total` is done."""
        self.report(name, 0)
        return lambda done: self.report(name, done / (total or 1))


@dataclass(frozen=True, slots=True)
class Activity:
    stage: str | None = None  # None while there is nothing to do.
    share: float = 0
    error: str | None = None  # Why the last task failed.
    seconds_left: float | None = None  # Of the stage, at its pace so far.


class Background:
    """Runs one task at a time on a thread of its own. Any thread may read `activity`."""

    def __init__(self) -> None:
        self.activity = Activity()
        self._job, self._thread = Job(), threading.Thread()
        self._changing = threading.RLock()
        self._began = 0.0, 0.0  # The time and the share at which the stage was first under way.

    def start(self, stage: str, task: Callable[[Job], None]) -> None:
        """In place of the one that is running."""
        with self._changing:
            self.stop()
            self._job, self.activity = Job(self._report), Activity(stage)
            self._thread = threading.Thread(target=self._run, args=(task,), daemon=True)
            self._thread.start()

    def stop(self) -> None:
        with self._changing:
            self._job.cancel()
            if self._thread.is_alive():
                self._thread.join()

    def attempt(self, task: Callable[[Job], None]) -> None:
        """A task that goes on for good calls this for each of its rounds, so that one may fail."""
        try:
            task(self._job)
            self.activity = Activity()
        except Cancelled:
            raise
        except Exception as error:
            if not isinstance(error, AdvisorError | OSError):
                logging.getLogger(__name__).exception("a background task failed")
            self.activity = Activity(error=str(error) or type(error).__name__)

    def _run(self, task: Callable[[Job], None]) -> None:
        try:
            self.attempt(task)
        except Cancelled:
            self.activity = Activity()

    def _report(self, stage: str, share: float) -> None:
        now = time.monotonic()
        if stage != self.activity.stage or not self.activity.share:
            self._began = now, share
        seconds, done = now - self._began[0], share - self._began[1]
        self.activity = Activity(stage, share, None, (1 - share) * seconds / done if done > 0 else None)
