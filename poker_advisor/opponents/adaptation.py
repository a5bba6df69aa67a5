"""Learning a player's style from their actions, one hand at a time.

The belief about the style is a Gaussian that starts as the population's. Each hand takes one Newton step on the
likelihood of the player's line, summed over the cards that they may have held. The steps shrink as evidence builds up.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from poker_advisor.opponents.features import Floats, holdings
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.network import STYLES, Model, slope_of
from poker_advisor.opponents.nodes import OUTCOMES, SITUATIONS, Node

Doubles = NDArray[np.float64]

MEMORY_HANDS = 1000  # Older hands fade, since players change.

_WILD = 0.1  # The share of players who are taken to be so before any hand. A few dozen hands outweigh it.
_PRIOR = np.eye(STYLES)
_SAME = np.eye(len(OUTCOMES), dtype=np.float32)
_TINY = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Belief:
    style: Doubles = field(default_factory=lambda: np.zeros(STYLES))
    precision: Doubles = field(default_factory=_PRIOR.view)
    seen: tuple[int, ...] = (0,) * len(SITUATIONS)  # Decisions, by situation.

    def settled(self, model: Model) -> tuple[Doubles, float]:
        """The best guess at the style, and the log of the Bayes factor for a style of their own over the population's.

        The belief is that for a wild player, who may be like anything. Most players keep closer to the population, so
        the same evidence is also read under that prior, and the two readings count by how well they explain it.
        """
        information, pull = self.precision - _PRIOR, self.precision @ self.style
        styles, logs = np.zeros((2, STYLES)), np.log([1 - _WILD, _WILD])
        for kind, spreads in enumerate(np.array([model.usual_spreads, np.ones(STYLES)])):
            precision = spreads[:, None] * information * spreads + _PRIOR
            styles[kind] = spreads * np.linalg.solve(precision, spreads * pull)
            logs[kind] += (pull @ styles[kind] - np.linalg.slogdet(precision)[1]) / 2
        total = float(np.logaddexp.reduce(logs))
        return np.exp(logs - total) @ styles, total

    def after(self, model: Model, line: Line) -> "Belief":
        guess, kept = self.settled(model)[0], 1 - 1 / MEMORY_HANDS
        gradient, information = evidence(model, guess, line)
        precision = _PRIOR + kept * (self.precision - _PRIOR) + information
        # No hand moves a usual player's style by more than one standard deviation. The others count in full: were each
        # damped by its surprise, the rare moves that set a player apart would count the least.
        usual = precision - _PRIOR + np.diag(1 / (model.usual_spreads**2 + _TINY))
        gradient /= np.sqrt(np.maximum(1, gradient @ np.linalg.solve(usual, gradient)))
        pull = kept * self.precision @ self.style + information @ guess + gradient
        seen = list(self.seen)
        for decision in line.decisions:
            seen[decision.node.situation] += 1
        return Belief(np.linalg.solve(precision, pull).astype(np.float64), precision, tuple(seen))


def evidence(model: Model, style: Doubles, line: Line) -> tuple[Doubles, Doubles]:
    """The gradient of the line's log likelihood by the style, and the Fisher information of its actions."""
    habits = model.habits_for(style)
    possible, information, passes = line.possible_holes(), np.zeros((STYLES, STYLES)), []
    weights = possible.astype(np.float64) if line.hole else np.ones(len(possible))  # Shown cards tell more.
    for _, node, outcome in line.decisions:
        policy, hands = model.chances(node, habits), holdings(node.board)
        weights *= hands.possible / weights.max()
        joint = policy * _by_row(hands.row_of, weights)
        slopes = by_style(model, node, joint[:, None] * (_SAME[:, :, None] - policy))
        information += slopes.T @ (slopes / (joint.sum(axis=1, keepdims=True) + _TINY))
        weights *= (policy[outcome] + _TINY)[hands.row_of]
        passes.append((node, hands.row_of, _SAME[outcome, :, None] - policy))
    weights *= possible
    gradient = np.zeros(STYLES)
    for node, row_of, errors in passes:
        gradient += by_style(model, node, errors * _by_row(row_of, weights))
    return gradient, information


def by_style(model: Model, node: Node, by_logit: Floats) -> Floats:
    """Turns slopes by the node's logits, as [..., logit, row], into slopes by the style."""
    level, tilt = model.directions[:, node.situation], model.directions[:, slope_of(node)]
    slopes: Floats = by_logit.sum(axis=-1) @ level.T + by_logit @ holdings(node.board).strength @ tilt.T
    return slopes


def _by_row(row_of: NDArray[np.intp], weights: Doubles) -> Floats:
    shares: Floats = np.bincount(row_of, weights / weights.sum()).astype(np.float32)
    return shares
