"""What the kernels share: how they are compiled, and the offsets of eight rows."""

from typing import Any

import numpy as np

from poker_advisor.equity.jit import kernel_with
from poker_advisor.solver.lanes import (
    LANES,
    load_like,
    store,
)
from poker_advisor.solver.postflop.records import (
    Floats,
    Table,
)

# Nothing here allocates, so reference counting is off: threads would fight over the counts.
inner = kernel_with(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
inline = kernel_with(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)
as_int: Any = np.int64  # Each literal argument would compile its callee once more.

TINY = 1e-30  # A total below this is no total: its inverse would overflow.

Eight = tuple[int, int, int, int, int, int, int, int]
Record = Any
Lanes = Any


@inline
def evenly(step: int) -> Eight:
    return 0, step, 2 * step, 3 * step, 4 * step, 5 * step, 6 * step, 7 * step


@inline
def row_starts(row: Table, size: int) -> Eight:
    return (
        row[0] * size, row[1] * size, row[2] * size, row[3] * size,
        row[4] * size, row[5] * size, row[6] * size, row[7] * size,
    )  # fmt: skip


@inline
def hand_starts(slots: Table, at: int) -> Eight:
    own = slots[at:]
    return (
        own[0].hand * LANES, own[1].hand * LANES, own[2].hand * LANES, own[3].hand * LANES,
        own[4].hand * LANES, own[5].hand * LANES, own[6].hand * LANES, own[7].hand * LANES,
    )  # fmt: skip


@inline
def accumulate(work: Floats, at: int, value: Lanes) -> None:
    store(work, at, load_like(value, work, at) + value)
