"""How many cores there are, and pools of processes that use them and never outlive their parent."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress

from poker_advisor import use_one_blas_thread
from poker_advisor.game.errors import AdvisorError

_MOST_WORKERS = 61  # Windows can wait for no more processes than that.
_MOST_THREADS = 8  # A live solve has too few cards to share among more.
_GC_THRESHOLD = 200_000


def cores() -> int:
    """Those that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_cores(busy: int | None = None) -> int:
    """For a solve that someone waits for. Its threads wait for each other, so one on a busy core would slow it.

    Windows has no load average, so there one core is left for the client and the window.
    """
    if busy is None:
        busy = int(os.getloadavg()[0]) if hasattr(os, "getloadavg") else 1
    return max(1, min(cores() - busy, _MOST_THREADS))


@contextmanager
def fewer_collections() -> Iterator[None]:
    """For a batch of work that makes many objects and few cycles, where the usual threshold of 700 only wastes time."""
    usual = gc.get_threshold()
    gc.set_threshold(_GC_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def worker_pool(workers: int, if_stopped: str, *, finish_tasks: bool = False) -> Iterator[Executor]:
    """`if_stopped` tells the user what is left when a worker gets killed.

    An error or Ctrl+C ends the workers in mid-task, unless `finish_tasks`. Ask for that where tasks are short and
    results are large, because a pool waits forever for the rest of a result that was half sent.
    """
    use_one_blas_thread()
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(workers, _MOST_WORKERS), context, _hold_on, (lifeline.recv, finish_tasks))
    with lifeline, held:
        try:
            yield pool
        except BaseException as error:
            if not finish_tasks:
                held.close()
            if isinstance(error, BrokenProcessPool):
                raise AdvisorError(f"a worker was stopped; {if_stopped}") from error
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _hold_on(listen: Callable[[], object], finish_tasks: bool) -> None:
    """A worker ends when its parent lets go of the pipe, whether by choice or by being killed."""

    def end_with_it() -> None:
        with suppress(EOFError, OSError):
            listen()
        os._exit(1)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # Either way, Ctrl+C prints no traceback.
        signal.signal(signal.SIGINT, signal.SIG_IGN if finish_tasks else signal.SIG_DFL)
    threading.Thread(target=end_with_it, daemon=True).start()
