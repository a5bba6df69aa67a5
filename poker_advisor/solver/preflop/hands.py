"""Facts about the 169 starting hands, as vectors in the order of `HAND_CLASSES`."""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.preflop import EQUITY, PAIR_COUNTS
from poker_advisor.equity.ranges import CLASS_SIZES
from poker_advisor.game.cards import HAND_CLASSES, RANKS

Vector = NDArray[np.float64]

HANDS = len(HAND_CLASSES)
HIGH = np.array([RANKS.index(name[0]) for name in HAND_CLASSES])
LOW = np.array([RANKS.index(name[1]) for name in HAND_CLASSES])
PAIRED = HIGH == LOW
SUITED = np.array([name.endswith("s") for name in HAND_CLASSES])
DEALT = CLASS_SIZES / CLASS_SIZES.sum()

# [hand, other]: the chance that the two share no card, and that chance times the hand's equity.
MEETS = PAIR_COUNTS / np.outer(CLASS_SIZES, CLASS_SIZES)
BEATS = MEETS * EQUITY
_MEETS_AND_BEATS = (np.hstack([MEETS.T, BEATS.T]) * DEALT[:, None]).astype(np.float32)


def against(weights: Vector) -> tuple[Vector, Vector]:
    """For each hand: how likely it leaves the other player to hold the range, and its equity against that range."""
    both = (weights.astype(np.float32) @ _MEETS_AND_BEATS).astype(np.float64)
    met = both[..., :HANDS] + 1e-30
    return met, both[..., HANDS:] / met


def _percentiles() -> Vector:
    """The share of hands that are better. Each is judged against a range about three times as wide as its own rank."""
    rank = np.full(HANDS, 1 / 3)
    order: list[int] = []
    strength = against(np.ones(HANDS))[1]
    for _ in range(2):
        order = list(np.argsort(-strength, kind="stable"))
        rank[order] = np.cumsum(DEALT[order]) - DEALT[order] / 2
        strength = against(1 / (1 + np.exp((rank - 0.3) * 12)))[1]
    return rank


PERCENTILE = _percentiles()


def _traits() -> Vector:
    runs = [{rank % 13 for rank in range(top - 4, top + 1)} for top in range(3, 13)]
    straights = np.array([sum({high, low} <= run for run in runs) for high, low in zip(HIGH, LOW, strict=True)])
    single = ~PAIRED
    return np.array(
        [
            np.ones(HANDS),
            PAIRED,
            PAIRED * (HIGH / 6 - 1),
            PAIRED * (HIGH / 6 - 1) ** 2,
            SUITED,
            SUITED * (1 - HIGH / 12),
            single * straights / 4,
            single * (straights > 0),
            single * (HIGH / 6 - 1.3),
            single * (LOW / 6 - 0.6),
            single * (HIGH == 12),
            single * (LOW >= 8),
            single * (HIGH - LOW == 1),
            (HIGH == 12) * SUITED,
            (HIGH == 12) * (LOW < 4),
            (HIGH == 12) * (LOW == 11),
            *(np.exp(-PERCENTILE / width) for width in (0.006, 0.025, 0.1)),
        ],
        np.float64,
    )


TRAITS = _traits()  # [trait, hand]
