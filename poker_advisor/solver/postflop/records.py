"""The flat tables that the kernels read.

A *board* is one run-out so far. A *sequence* is one action at one decision of a player, or an *entry* into a street;
each has a *row* of one number per hand. On a board, hands sit in *slots*, weakest first and without those that the
board blocks. A *hand id* is a place in the player's range, the same on every board. Pairs are indexed [OOP, IP].

A *section* is the part of a street that is walked at a time, and numbers its own rows. A river of many entries has
several, so that each fits the processor's cache. Any other street is one, whose index is the street's.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.solver.lanes import LANES

Floats = NDArray[np.float32]
Table = NDArray[Any]

NO_STRENGTH = 0xFFFF
CERTAIN = 0xFFFE  # Rounding may add one.
TRAIN, AVERAGE, BEST = range(3)
SUBSETS = 4  # Of the rivers after a turn; see `schedule.py`.
# Counters, a cache line apart: passes begun, shares done, a flag for the helpers, then how often each share was taken.
PUBLISHED, FINISHED, STOP, CLAIMS = 0, 16, 32, 48


def _record(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    return np.dtype(list(fields), align=True)


def _ints(names: str) -> list[tuple[str, str]]:
    return [(name, "i8") for name in names.split()]


# One player's share of a section: spans of the next three tables and of `blanks`, how many rows are entries and rows in
# all, and how many entries the street's earlier sections have.
SECTION = _record(
    *_ints("first_choice end_choice first_batch end_batch first_exit end_exit first_blank end_blank"),
    *_ints("entries rows before"),
)

# A decision: the row that leads to it, the rows of its actions and the opponent's last row, with its `lane` among
# the section's batches or -1. On a board its regrets follow `stored` rows of others, and its means follow `means` rows.
# `goes_on` says whether the player can have another decision after it.
CHOICE = _record(*_ints("parent first count theirs lane stored means goes_on"))

# Eight of the opponent's rows that end the hand. A hand's `target` gains `flat` times all the reach that it can meet,
# `ties` times the reach that it at least ties and `wins` times the reach that it beats. `fold_target` is set to `fold`
# times the first. A batch of nothing but showdowns is the first to write its targets, so it sets them too.
BATCH = _record(
    *[(name, "i4", LANES) for name in ("source", "target", "fold_target")],
    *[(name, "f4", LANES) for name in ("flat", "ties", "wins", "fold")],
    ("has_showdown", "?"),
    ("only_showdowns", "?"),
    ("has_fold", "?"),
)

# Eight ways into the next street: the player's rows, and what a showdown there would win.
EXIT = _record(("row", "i4", LANES), ("showdown", "f4", LANES))

# Boards of the same cards share an `order`, which is their place in `slots`.
# `offset` is where the board's regrets start, `matrix` its correction and `locks` its list of locks; -1 for none.
# A *compact* board keeps `brief_regrets` and `means` in place of `regrets` and `sums`; `means` is -1 on any other.
BOARD = _record(
    *_ints("street end_section parent first_child end_child matrix locks order subset"),
    *[(name, "i8", 2) for name in ("live", "width", "offset", "means")],
    ("weight", "f4", 2),  # Of all a player's hands.
)

# All but the hand id are places in a sweep; see `endings.py`. In its own player's, the last sums of its
# two cards. In the opponent's, for the weaker hands, for those not stronger and for all: the sums of its two cards, and
# then the total, or for all hands the total just before the same two cards.
SLOT = _record(("hand", "u2"), ("last_high", "u2"), ("last_low", "u2"), ("sums", "u2", 9))

# How values return from the next card: times `factor`, then averaged over suit twins. `twin` is their lowest hand id.
HAND = _record(("factor", "f4"), ("share", "f4"), ("twin", "u2"))

# One thread's places in `work` for one street. `spread` and `pool` hold reach and values at the exits, by hand id.
# `usual` and `usual_spread` hold the reach of the average strategy, which compact boards need. `scales` holds a number
# for each lane of the batches.
FRAME = _record(*_ints("reach value spread pool usual usual_spread scales sweep scratch"))

# One street's part in a walk of the tree for one player. With a `focus` other than the root, only the boards above and
# below it are walked, and of the focus only one `section`. With several `subsets`, the next cards of one `subset` stand
# for them all. `gain` scales positive regrets before they grow, and `memory` the summed strategy; a mean moves by
# `step`. New regrets are counted in `unit` to the pot.
PASS = _record(
    *_ints("player mode focus section subset subsets"),
    *[(name, "f4") for name in ("floor", "gain", "memory", "step", "dither", "unit", "rare")],
)


class Game(NamedTuple):
    sections: Table  # [section, player], from the root's street on.
    choices: Table
    batches: Table
    exits: Table
    blanks: NDArray[np.int64]  # The rows of values that no batch sets, and that start from zero.
    boards: Table
    slots: Table  # [player, order, slot]
    weights: Floats  # [player, board, slot], with the chance of the board's cards.
    hands: Table  # [player, board that has a next card, hand id]
    frames: Table  # [thread, street, walking player]
    pools: NDArray[np.int64]  # One for each share of the root's next cards, whichever thread takes it.
    matrices: Floats  # [matrix, OOP's hand id, IP's hand id]
    regrets: Floats  # By board, player, decision, group of eight slots, action, slot.
    sums: Floats  # The strategies played so far, laid out like the regrets.
    brief_regrets: NDArray[np.uint16]  # As bfloat16. All of a compact board is in groups of sixteen slots.
    means: NDArray[np.uint16]  # The mean chance of each action but the last, where `CERTAIN` is 1.
    locks: NDArray[np.int64]  # By board and decision, the place in `locked` or -1.
    locked: Floats  # By group of eight slots: the chance left free, then each action's forced chance.
    muted: NDArray[np.bool_]  # The opponent's rows on the focus board that count as never reached.
    work: Floats
    task: Table  # [street]: the pass under way, for the other threads.
    counters: NDArray[np.int64]
