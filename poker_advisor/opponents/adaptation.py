"""Learning a player's style from their actions, one hand at a time.

The belief about the style is a Gaussian that starts as the population's. Each hand takes one Newton step on the
likelihood of the player's line, summed over the cards that they may have held. The steps shrink as evidence builds up.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from poker_advisor.opponents.features import Floats, holdings
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.network import STYLES, Model, chances
from poker_advisor.opponents.nodes import OUTCOMES, SITUATIONS

Doubles = NDArray[np.float64]

MEMORY_HANDS = 1000  # Older hands fade, since players change.

_PRIOR = np.eye(STYLES)
_SAME = np.eye(len(OUTCOMES), dtype=np.float32)
_TINY = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Belief:
    style: Doubles = field(default_factory=lambda: np.zeros(STYLES))
    precision: Doubles = field(default_factory=_PRIOR.view)
    seen: tuple[int, ...] = (0,) * len(SITUATIONS)  # Decisions, by situation.

    @property
    def distinctness(self) -> float:
        """The log of the Bayes factor for a style of their own over the population's, by Laplace's approximation."""
        return float(self.style @ self.precision @ self.style - np.linalg.slogdet(self.precision)[1]) / 2

    def after(self, model: Model, line: Line) -> "Belief":
        gradient, information = _evidence(model, self.style, line)
        precision = self.precision + (_PRIOR - self.precision) / MEMORY_HANDS + information
        # Without the last term one very surprising hand could throw the style far off.
        curvature = precision + np.outer(gradient, gradient)
        step = np.linalg.solve(curvature, gradient - self.style / MEMORY_HANDS)
        seen = list(self.seen)
        for decision in line.decisions:
            seen[decision.node.situation] += 1
        return Belief(self.style + step, precision, tuple(seen))


def _evidence(model: Model, style: Doubles, line: Line) -> tuple[Doubles, Doubles]:
    """The gradient of the line's log likelihood by the style, and the Fisher information of its actions."""
    output, directions = model.output_for(style), model.directions.reshape(STYLES, -1)
    weights, information, passes = np.ones(len(holdings(()).row_of)), np.zeros((STYLES, STYLES)), []
    for _, node, outcome in line.decisions:
        top, hands = model.top_layer(node), holdings(node.board)
        policy = chances(output, top, node)
        weights *= hands.possible / weights.max()
        joint = policy * _by_row(hands.row_of, weights)
        slopes = (joint[:, None] * (_SAME[:, :, None] - policy)) @ top  # [outcome, logit, feature]
        slopes = slopes.reshape(len(OUTCOMES), -1) @ directions.T
        information += slopes.T @ (slopes / (joint.sum(axis=1, keepdims=True) + _TINY))
        weights *= (policy[outcome] + _TINY)[hands.row_of]
        passes.append((hands.row_of, _SAME[outcome, :, None] - policy, top))
    weights *= line.possible_holes()
    gradient = sum((errors * _by_row(row_of, weights)) @ top for row_of, errors, top in passes)
    return (directions @ np.ravel(gradient)).astype(np.float64), information


def _by_row(row_of: NDArray[np.intp], weights: Doubles) -> Floats:
    shares: Floats = np.bincount(row_of, weights / weights.sum()).astype(np.float32)
    return shares
