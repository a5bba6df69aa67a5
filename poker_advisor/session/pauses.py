"""Keeps short the times for which the interpreter stops a thread, such as a window's."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_SECONDS = 2e-4  # A turn crosses three threads, and by default each would wait 5 ms for a busy one.
_MOST_BLOCKS = 3_000_000  # Of Python's memory. A session with a full cache of solves has about a third of this.


@contextmanager
def short_pauses(most_blocks: int = _MOST_BLOCKS) -> Iterator[None]:
    """For the whole process. A collection of garbage stops every thread, and one of everything lasts 0.3 s.

    So full collections are frequent, and what survives one is frozen: no later one looks at it. It is still freed with
    its last reference, unless it is part of a cycle. Should cycles pile up to `most_blocks`, everything is collected.
    """
    limit, is_thawed = most_blocks, False

    def around_collection(phase: str, collection: dict[str, int]) -> None:
        nonlocal limit, is_thawed
        if collection["generation"] < 2:
            return
        if phase == "start":
            if is_thawed := sys.getallocatedblocks() > limit:
                gc.unfreeze()
        else:
            gc.freeze()
            if is_thawed:
                limit = max(most_blocks, 2 * sys.getallocatedblocks())

    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*thresholds[:2], 1)
    gc.callbacks.append(around_collection)
    gc.freeze()  # Or the first collection would look at all that has been loaded so far.
    try:
        yield
    finally:
        gc.callbacks.remove(around_collection)
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)
