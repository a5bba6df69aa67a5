"""How buckets of hands fare against each other at showdown, in a form that extends to any number of opponents.

Beating one opponent and beating the next go together, because both depend on how good the hand ends up. So a hand's
run-outs are sorted into *worlds* by its final standing. Within a world the opponents are nearly independent, and the
chance of beating all is the product of the chances of beating each. Card removal is exact between a player and each
opponent; the opponents are taken not to block each other.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.solver.multiway.records import Floats


class Showdowns(NamedTuple):
    """Matrices are [own bucket, opponent's bucket], and count only the deals in which the two share no card."""

    meets: Floats  # The chance of sharing no card.
    beats: Floats  # [world]: the chance of winning in that world, a tie counting as its share.
    worlds: Floats  # [world, own bucket]: the chance of each.
    # [2, bucket, vector]: how a wide range maps onto a few vectors whose mixture acts as it does, and those vectors.
    basis: Floats | None = None

    @property
    def equity(self) -> Floats:
        equity: Floats = np.einsum("wb,wbo->bo", self.worlds, self.beats)
        return equity

    def equities(self, ranges: Sequence[NDArray[np.float64]]) -> NDArray[np.float64]:
        """Each bucket's share of a pot against all these ranges, which are weights by bucket."""
        beaten = np.prod([self.beats @ held / np.maximum(self.meets @ held, 1e-30) for held in ranges], axis=0)
        shares: NDArray[np.float64] = (self.worlds * beaten).sum(axis=0).clip(0, 1)
        return shares
