"""A thread that runs strategies: the most urgent job first, and among equals the earliest deadline."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from poker_advisor.game.advice import Advice
from poker_advisor.game.errors import AdvisorError
from poker_advisor.search.context import Budget, Context
from poker_advisor.session.messages import (
    AdviceRequest,
    Advised,
    Depth,
    Failed,
    RangesRead,
    Result,
)
from poker_advisor.strategy.base import Strategy, ThinksAhead
from poker_advisor.workers import free_cores

_logger = logging.getLogger(__name__)

_MIN_BUDGET_SHARE = 0.25  # Of its budget, which a turn gets even when it has queued past its deadline.
_HEAD_START_SECONDS = 0.04  # For quick advice to be found and drawn: a solve's set-up would take turns with it.
_MAX_RECAPS = 50


@dataclass(slots=True, eq=False)
class AdviceJob:
    ask: AdviceRequest
    strategy: Callable[[], Strategy]  # Called on the worker's thread, since the first call imports the engine.
    context: Context
    seconds: float
    asked_at: float = field(default_factory=time.monotonic)
    cancelled: bool = False


class AdviceWorker:
    def __init__(self, name: str, deliver: Callable[[str, Result], None]) -> None:
        self._deliver = deliver
        self._jobs: list[AdviceJob] = []
        self._tasks: list[Callable[[], None]] = []
        self._running: AdviceJob | None = None
        self._changed = threading.Condition()
        self._stopped = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: AdviceJob) -> None:
        with self._changed:
            if job.ask.depth is Depth.AHEAD:
                self._jobs = [j for j in self._jobs if (j.ask.table, j.ask.depth) != (job.ask.table, Depth.AHEAD)]
            recaps = [queued for queued in self._jobs if queued.ask.depth is Depth.RECAP]
            if len(recaps) >= _MAX_RECAPS:
                self._jobs.remove(recaps[0])
            if job.ask.depth is not Depth.RECAP:
                self.interrupt()
            self._jobs.append(job)
            self._changed.notify()

    def interrupt(self) -> None:
        """Stop work that no clock is running for. A recap's is taken up again later."""
        with self._changed:
            if self._running and self._running.ask.depth > Depth.DEEP:
                self._running.cancelled = True

    def do(self, task: Callable[[], None]) -> None:
        with self._changed:
            self._tasks.append(task)
            self._changed.notify()

    def cancel(self, table: str) -> None:
        """Drop the work on this table's turn."""
        with self._changed:
            for job in (*self._jobs, self._running):
                if job and job.ask.table == table and job.ask.depth is Depth.DEEP:
                    job.cancelled = True

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            if self._running:
                self._running.cancelled = True
            self._changed.notify()
        self._thread.join(0.5)  # It may be compiling a kernel, which cannot be interrupted.

    def _work(self) -> None:
        while True:
            with self._changed:
                self._running = None
                self._changed.wait_for(lambda: self._jobs or self._tasks or self._stopped)
                if self._stopped:
                    return
                task = self._tasks.pop(0) if self._tasks else None
                job = None if task else min(self._jobs, key=lambda job: (job.ask.depth, job.asked_at + job.seconds))
                if job:
                    self._jobs.remove(job)
                    self._running = job
            try:
                if task:
                    task()
                elif job and not job.cancelled:
                    self._advise(job)
            except Exception as error:
                _logger.exception("the strategy failed on %s", job.ask.spot if job else "a task")
                if job and job.ask.depth is not Depth.AHEAD:
                    cause = str(error) if isinstance(error, AdvisorError) else f"{type(error).__name__}: {error}"
                    self._deliver(job.ask.table, Failed(f"The strategy failed: {cause}", job.ask.revision))

    def _advise(self, job: AdviceJob) -> None:
        strategy, ask = job.strategy(), job.ask
        if ask.depth is not Depth.QUICK:
            time.sleep(max(0.0, job.asked_at + _HEAD_START_SECONDS - time.monotonic()))
        context = replace(job.context, budget=self._budget(job), threads=free_cores() if ask.depth is Depth.DEEP else 1)
        if ask.depth is Depth.AHEAD:
            if isinstance(strategy, ThinksAhead):
                strategy.prepare(ask.spot, context)
            return
        if ask.depth is Depth.LIKELY_HANDS:
            from poker_advisor.session.likely_hands import likely_hands  # Brings NumPy.

            self._deliver(ask.table, RangesRead(ask.spot, likely_hands(strategy, ask.spot, context)))
            return
        advice: object
        if ask.played:
            from poker_advisor.strategy.abilities import weighed  # Brings NumPy.

            advice = weighed(strategy, ask.spot, context, ask.played)
        else:
            advice = strategy.advise(ask.spot, context)
        if not isinstance(advice, Advice):
            raise TypeError(f"advise must return Advice, not {type(advice).__name__}")
        if not job.cancelled:
            self._deliver(ask.table, Advised(ask.revision, advice))
        elif ask.depth is Depth.RECAP:
            self.submit(replace(job, cancelled=False, asked_at=time.monotonic()))

    def _budget(self, job: AdviceJob) -> Budget:
        if job.ask.depth is Depth.QUICK:
            return Budget()
        now, seconds = time.monotonic(), job.seconds
        if job.ask.depth is Depth.DEEP:
            others = sum(other.ask.depth is Depth.DEEP and not other.cancelled for other in tuple(self._jobs))
            seconds = max((job.asked_at + seconds - now) / (1 + others), seconds * _MIN_BUDGET_SHARE / (1 + others))
        return Budget(seconds, lambda: 0.0 if job.cancelled else max(0.0, now + seconds - time.monotonic()))
