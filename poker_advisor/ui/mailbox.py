"""Handing work to Tk's thread, which is woken at once and otherwise sleeps, and handing slow work away from it."""

import os
import sys
import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar

_T = TypeVar("_T")
_HEARTBEAT_MS = 250  # Python sees Ctrl+C only when Tk has an event.


class Mailbox:
    def __init__(self, root: tk.Tk) -> None:
        self._root = root
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        self._workers = ThreadPoolExecutor(thread_name_prefix="window worker")
        if sys.platform == "win32":
            self._posted = threading.Event()
            root.bind("<<Mail>>", lambda event: self._drain())
            root.after_idle(threading.Thread(target=self._relay, name="window waker", daemon=True).start)
        else:
            self._reader, self._writer = os.pipe()
            os.set_blocking(self._writer, False)
            root.tk.createfilehandler(self._reader, tk.READABLE, self._on_readable)
        root.after(_HEARTBEAT_MS, self._beat)

    def post(self, job: Callable[[], object]) -> None:
        """Never blocks. Once the mailbox is closed, jobs are dropped."""
        with self._lock:
            if self._closed:
                return
            self._jobs.put(job)
            if sys.platform == "win32":
                self._posted.set()
            else:
                with suppress(BlockingIOError):  # A full pipe wakes Tk just as well.
                    os.write(self._writer, b".")

    def work(self, job: Callable[[], _T], done: Callable[[Future[_T]], None]) -> None:
        """Run `job` on another thread, and then `done` on Tk's."""
        self._workers.submit(job).add_done_callback(lambda outcome: self.post(lambda: done(outcome)))

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if sys.platform == "win32":
            self._posted.set()
        else:
            self._root.tk.deletefilehandler(self._reader)
            os.close(self._reader)
            os.close(self._writer)

    def _beat(self) -> None:
        self._root.after(_HEARTBEAT_MS, self._beat)
        self._drain()

    def _drain(self) -> None:
        for _ in range(self._jobs.qsize()):  # Not those posted meanwhile: the user's clicks need a turn too.
            try:
                self._jobs.get()()
            except Exception as error:  # noqa: BLE001 (logged and shown; the other jobs must still run)
                self._root.report_callback_exception(type(error), error, error.__traceback__)

    if sys.platform == "win32":

        def _relay(self) -> None:
            """Tk cannot watch a pipe here. A call into Tk waits for its thread, so this one waits for the poster."""
            while self._posted.wait() and not self._closed:
                self._posted.clear()
                with suppress(RuntimeError, tk.TclError):  # No main loop just now: the heartbeat delivers.
                    self._root.event_generate("<<Mail>>", when="tail")

    else:

        def _on_readable(self, descriptor: int, mask: int) -> None:
            os.read(descriptor, 4096)
            self._drain()
