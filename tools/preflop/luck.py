"""How well a deal suits each hand. Fitted beside a model, less its mean, it takes out noise and adds no bias."""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import batch_strengths
from poker_advisor.equity.made_hands import shares_below
from poker_advisor.equity.ranges import COMBO_CLASS, pooled
from poker_advisor.solver.preflop.hands import Vector

_NOW, _IN_THE_END = (6, 30), (3, 12, 60)  # Powers of a hand's standing among all hands.


def fortunes(boards: NDArray[np.int64]) -> Vector:
    """[term, starting hand]: on the flops of these boards, and on all their cards."""
    return np.vstack([_mean_powers(np.unique(boards[:, :3], axis=0), _NOW), _mean_powers(boards, _IN_THE_END)])


def _mean_powers(boards: NDArray[np.int64], powers: tuple[int, ...]) -> Vector:
    strengths = batch_strengths(boards)
    places = np.array([shares_below(each, each > 0) for each in strengths])
    sums = np.array([pooled(COMBO_CLASS, (places**power).sum(axis=0)) for power in powers])
    return sums / np.maximum(pooled(COMBO_CLASS, (places > 0).sum(axis=0)), 1)
