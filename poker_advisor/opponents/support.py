"""How many real decisions stand behind the model at a node, and so how far a solve may lean on it for a stranger.

A solve holds a player to the model for a share `w` of their play and lets the rest be the worst for us. That covers
every player who takes each action at least `w` times as often as the model says. After `n` decisions, a frequency of a
half is known to within `2 / sqrt(n)` of itself, at two standard errors. One pool of players also differs from the next.
"""

from collections.abc import Iterable
from math import log2, sqrt

import numpy as np

from poker_advisor.game.betting import Round
from poker_advisor.game.format import GameType
from poker_advisor.opponents.features import Floats
from poker_advisor.opponents.nodes import Node

# Two-handed or not; street; bets so far; crowded or not; depth; size of the bet faced.
SHAPE = (2, 4, 4, 2, 7, 8)
POOL_ERROR = 0.05  # The model misplaces 2.4% of one site's play (`tools.opponents.calibration`), about this of a half.

_LOW_STAKES_UP_TO = 1.0  # A big blind, in dollars: the largest among the shipped model's cash hands.
_LEAST_DEPTH_BB, _LEAST_SIZE = 3, 0.25  # Each further step is double the last. A size is a share of the pot before it.


def counted(nodes: Iterable[Node]) -> Floats:
    """A decision counts for the depth below its own, so that no table is taken to be known from shallower ones."""
    counts = np.zeros(SHAPE, np.float32)
    for node in nodes:
        kind, depth, size = _place(node)
        counts[*kind, int(depth), round(size)] += 1
    return counts


def weights_of(counts: Floats) -> Floats:
    weights: Floats = np.maximum(0, 1 - np.sqrt(POOL_ERROR**2 + 4 / np.maximum(counts, 1)))
    return weights


def weight_at(weights: Floats, node: Node) -> float:
    """Between the steps of depth and size, so that advice has no cliffs. No record says where prizes were at stake."""
    if node.prizes > 1:
        return 0.0
    kind, depth, size = _place(node)
    row, column = min(int(depth), SHAPE[-2] - 2), min(int(size), SHAPE[-1] - 2)
    shallow, deep = weights[kind][row : row + 2, column : column + 2].tolist()
    low, high = (float(small + (large - small) * (size - column)) for small, large in (shallow, deep))
    return low + (high - low) * (depth - row)


def is_soft_game(street: Round) -> bool:
    """Whether the players are like the model's: it is a cash game not known to be for more, or their play shows it."""
    return street.saw_loose_limp or (street.game_type is GameType.CASH and (street.stakes or 0) <= _LOW_STAKES_UP_TO)


def for_chance(weight: float, chance: float) -> float:
    """The weight for one move. A rare one's frequency is known only to within `2 * sqrt((1 / chance - 1) / n)`."""
    if chance >= 0.5:
        return weight
    sampling = max(0.0, (1 - weight) ** 2 - POOL_ERROR**2) * (1 / chance - 1)
    return max(0.0, 1 - sqrt(POOL_ERROR**2 + sampling))


def _place(node: Node) -> tuple[tuple[int, ...], float, float]:
    crowded = node.opponents > 1 if node.board else node.callers > 0
    kind = int(node.players > 2), max(0, len(node.board) - 2), min(node.raises, 3), int(crowded)
    size = node.to_call_bb / max(node.pot_bb - node.to_call_bb, 1) if node.raises else 0
    return kind, _step(node.depth_bb / _LEAST_DEPTH_BB, SHAPE[-2]), _step(size / _LEAST_SIZE, SHAPE[-1])


def _step(ratio: float, steps: int) -> float:
    return min(log2(max(ratio, 1)), steps - 1)
