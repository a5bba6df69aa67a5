"""A range in fewer hands: those that are alike are solved as one.

Equity alone does not make two hands alike. An underpair and a middle pair may have the same, but only one of them often
ends up among the best hands, which win the large pots. So hands are clustered by how their equity is spread as well.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import CATEGORY_TOPS
from poker_advisor.equity.made_hands import read_board, standings
from poker_advisor.equity.ranges import Range
from poker_advisor.equity.versus import equity_moments
from poker_advisor.game.cards import Cards

Weights = NDArray[np.float64]
Groups = NDArray[np.intp]

_OUT_OF_RANGE = 0.1  # The weight of all hands alike, beside the range's: the hero may hold one that it hardly has.
_REFINEMENTS = 3
_SAME_PLACE = 0.001  # Of equity: hands this near to a bucket's middle serve equally well.
_TIE_BREAK = 0.01  # Small beside any real difference in equity.


@dataclass(frozen=True, slots=True)
class Buckets:
    representative: NDArray[np.intp]  # For each of the 1,326 hands, the one that is solved in its place.
    weights: Weights  # A whole group's weight, on its representative.


def unbucketed(weights: Weights) -> Buckets:
    return Buckets(np.arange(len(weights)), weights)


def bucket_hands(board: Cards, weights: Weights, against: Range, count: int, *, crowded: bool = False) -> Buckets:
    """At most `count` buckets, by k-means. Each is represented by the hand nearest its middle."""
    hands = np.flatnonzero(weights)
    points = _features(board, against, 49 * max(2, count // 20), crowded)[:, hands]
    held = weights[hands] / weights.sum() + _OUT_OF_RANGE / len(hands)
    groups = _split(points, held, count)
    if groups.max() + 1 < count:  # As when the board plays. So few representatives would block each other.
        points = np.vstack([points, _TIE_BREAK * hands / len(weights)])
        groups = _split(points, held, count)
    for _ in range(_REFINEMENTS):
        middles = _means(points, held, groups)
        nearest = ((middles**2).sum(axis=0) - 2 * points.T @ middles).argmin(axis=1)
        groups = np.unique(nearest, return_inverse=True)[1]
    distances = ((points - _means(points, held, groups)[:, groups]) ** 2).sum(axis=0)
    # Of equals, such as all that cannot lose, the likeliest stands for them: a rare one would block the wrong hands.
    order = np.lexsort((-held, distances // _SAME_PLACE**2, groups))
    representative = np.arange(len(weights))
    representative[hands] = hands[order[np.diff(groups[order], prepend=-1) > 0]][groups]
    return Buckets(representative, np.bincount(representative, weights, len(weights)).astype(float))


def _features(board: Cards, against: Range, runouts: int, crowded: bool) -> Weights:
    """[feature, combination]. Those after the moments, and their scales, best kept the EVs of far finer solves."""
    reading = read_board(board)
    now = standings(reading.strength, against.without(board).weights)
    made = [0.5 * now**8, 0.03 * reading.outs]
    if crowded:  # A crowd's hands go on against the best of several, where a pair and a draw are less alike.
        made += 0.5 * now, 0.1 * np.searchsorted(CATEGORY_TOPS, reading.values)
    return np.vstack([equity_moments(board, against, 4, runouts=runouts), *made])


def _split(points: Weights, held: Weights, count: int) -> Groups:
    """Again and again, cut the widest third of the groups in two across their widest feature."""
    groups, made = np.zeros(len(held), np.intp), 1
    while made < count:
        offsets = points - _means(points, held, groups)[:, groups]
        spreads = np.array([np.bincount(groups, held * row**2) for row in offsets])
        widths = spreads.sum(axis=0)
        widest = np.argsort(-widths, kind="stable")[: min(count - made, max(1, made // 3))]
        if not len(widest := widest[widths[widest] > 1e-12]):
            break
        upper = np.arange(made)
        upper[widest] = made + np.arange(len(widest))
        is_above = offsets[spreads.argmax(axis=0)[groups], np.arange(len(held))] > 0
        groups, made = np.where(is_above, upper[groups], groups), made + len(widest)
    return groups


def _means(points: Weights, held: Weights, groups: Groups) -> Weights:
    return np.array([np.bincount(groups, held * row) for row in points]) / np.bincount(groups, held)
