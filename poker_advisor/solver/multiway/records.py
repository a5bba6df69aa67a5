"""The flat tables that the kernel reads.

A *row* is one of a player's sequences: their range at the root, or one action at one of their decisions. It holds a
number for each bucket. A row's *features* are what its range means to each bucket of an opponent, in blocks.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Table = NDArray[Any]

TRAIN, AVERAGE, BEST = range(3)
# The blocks, of which a pot of two may need only two. All but the first are conditional on meeting.
MEETS, EQUITY, FIRST_WORLD = range(3)


def _record(**kinds: str) -> np.dtype[Any]:
    return np.dtype([(name, kind) for kind, names in kinds.items() for name in names.split()], align=True)


# A decision: the row that leads to it, the rows of its actions, and the part of the play that no lock forces.
CHOICE = _record(i8="parent first count", f4="free")
# What one player gets at one ending: `base`, and the terms from `first` to `end`. Up to `rivals` a term is won by
# beating the players of its mask; the rest apply when the one player of the mask wins instead. With chips behind, the
# players of `deep` also trade a part of `stake`, by their curves, in the later betting.
LEAF = _record(i8="ending first rivals end deep", f4="base stake")
TERM = _record(i8="mask", f4="chips")
# Spans of the choices, the leaves and the rows of one player. The first row is the root's.
PLAYER = _record(i8="first_choice end_choice first_leaf end_leaf first_row end_row")


class Game(NamedTuple):
    players: Table
    choices: Table
    leaves: Table
    terms: Table
    endings: NDArray[np.int64]  # [ending, player]: the player's last row.
    curve_of: NDArray[np.int64]  # [ending, player]: a row of `curves`.
    curves: Floats
    # [row of `curves`, weight, bucket]: times the chance of winning in each world, and that of winning at all, squared.
    by_world: Floats
    blocks: NDArray[np.int64]  # [row]: how many blocks of its features are needed.
    matrix: Floats  # [opponent's bucket or vector of the basis, block, own bucket]
    projection: Floats  # [opponent's bucket, vector of the basis]
    worlds: Floats
    reach: Floats  # [row, bucket], as are the next four.
    regrets: Floats
    sums: Floats  # The strategies played so far.
    forced: Floats  # The chance that a lock gives to the action.
    values: Floats
    features: Floats  # [row, block, bucket]
    is_reached: NDArray[np.bool_]  # [row]
    scratch: Floats  # [3, bucket]
    held: NDArray[np.int64]
