"""A process in which the application solves, so that its pages never wait and its memory comes back."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from poker_advisor.app.jobs import Cancelled
from poker_advisor.game.errors import AdvisorError
from poker_advisor.workers import worker_pool

_IDLE_SECONDS = 600

_T = TypeVar("_T")


class Engine:
    """It starts with the first call and ends when it has long had none. Calls take turns."""

    def __init__(self) -> None:
        self._stack, self._changing = ExitStack(), threading.Lock()
        self._pool: Executor | None = None
        self._timer = threading.Timer(_IDLE_SECONDS, self.stop)

    def run(self, function: Callable[..., _T], *arguments: Any) -> _T:
        with self._changing:
            self._timer.cancel()
            self._timer = threading.Timer(_IDLE_SECONDS, self.stop)
            self._timer.daemon = True
            self._timer.start()
            pool = self._pool = self._pool or self._stack.enter_context(worker_pool(1, ""))
        try:
            return pool.submit(function, *arguments).result()
        except BrokenProcessPool as error:
            self.stop()
            raise AdvisorError("The solver was stopped, perhaps for lack of memory. Try again.") from error

    def stop(self) -> None:
        with self._changing, suppress(Cancelled), self._stack:
            self._timer.cancel()
            self._pool = None
            raise Cancelled  # Ends the process in mid-task.
