"""Hand strength, potential and effective hand strength, as the University of Alberta's poker group defined them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.enumerator import Matchups
from poker_advisor.equity.evaluator import combo_strengths
from poker_advisor.equity.ranges import Range, live_weights
from poker_advisor.equity.tables import MET, TIED, WON
from poker_advisor.game.cards import Card, Hole, check_distinct, combo_index

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Strength:
    now: float  # HS: the chance to be best on this board, ties counting half.
    positive_potential: float  # PPot: the chance that a hand now behind is ahead on the river.
    negative_potential: float  # NPot: the chance that a hand now ahead is behind on the river.

    @property
    def effective(self) -> float:
        """EHS. Against one opponent it equals the hand's equity."""
        return self.now * (1 - self.negative_potential) + (1 - self.now) * self.positive_potential


def effective_strength(hole: Hole, board: Sequence[Card], opponents: Sequence[Range]) -> Strength:
    """Strength and potential over every run-out. Several opponents' potential is taken against their mean range."""
    weights, standing = _standings(hole, board, opponents)
    field, hero = weights.mean(axis=0), Range.of(hole).weights
    counts = np.zeros((3, 3))  # [behind, level or ahead now; the same on the river]
    for now in range(3):
        if (part := field * (standing == now)).any():
            matchups = Matchups(np.array([hero, part]), board)
            met, won, tied = matchups.play(0, matchups.count)[0].sum(axis=0)[[MET, WON, TIED]]
            counts[now] = met - won - tied, tied, won
    best = min(1.0, float(prod(weights @ standing / 2)))  # The share of each range that it beats, multiplied.
    return Strength(best, _chance_to_rise(counts), _chance_to_rise(counts[::-1, ::-1]))


def _standings(hole: Hole, board: Sequence[Card], opponents: Sequence[Range]) -> tuple[Floats, NDArray[np.int64]]:
    """Each opponent's chance of each hand, and whether the hero is behind it (0), level (1) or ahead (2)."""
    check_distinct([*hole, *board])
    strengths = combo_strengths(board).astype(np.int64)
    weights = live_weights([Range.of(hole), *(hands.without(hole) for hands in opponents)], board)[1:]
    return weights / weights.sum(axis=1, keepdims=True), np.sign(strengths[combo_index(hole)] - strengths) + 1


def _chance_to_rise(counts: Floats) -> float:
    behind, level, _ = counts
    chances = behind.sum() + level.sum() / 2
    return min(1.0, max(0.0, float((behind[2] + behind[1] / 2 + level[2] / 2) / chances))) if chances else 0.0
