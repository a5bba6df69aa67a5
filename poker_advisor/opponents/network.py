"""The network that predicts a player's next action from the betting and their cards.

Two hidden layers are shared by all players. Habits are added to their logits: a row for each situation, and a slope
with the hand's strength before the flop and after it. A player's habits are the population's, plus a weighted sum of
fixed directions. Those weights are the player's style: 0 for a stranger, and up to about 1 in size.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.cards import Cards
from poker_advisor.opponents import support
from poker_advisor.opponents.features import HAND_FEATURES, NODE_FEATURES, Floats, holdings, node_features
from poker_advisor.opponents.nodes import OUTCOMES, SITUATIONS, Node

FIRST_WIDTH, SECOND_WIDTH = 96, 48
HABITS, STYLES = len(SITUATIONS) + 2, 58

SHAPES = {
    "first": (HAND_FEATURES + NODE_FEATURES, FIRST_WIDTH),
    "first_bias": (FIRST_WIDTH,),
    "second": (FIRST_WIDTH, SECOND_WIDTH),
    "second_bias": (SECOND_WIDTH,),
    "output": (SECOND_WIDTH, len(OUTCOMES)),
    "habits": (HABITS, len(OUTCOMES)),
    "directions": (STYLES, HABITS, len(OUTCOMES)),
    "usual_spreads": (STYLES,),
    "support": support.SHAPE,
}
CLOSED = -1e4  # Added to the logit of an outcome that cannot happen.


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats
    habits: Floats
    directions: Floats
    usual_spreads: Floats  # Of most players along each direction. That of the wild ones is 1.
    support: Floats  # The decisions that it was fitted to, counted by kind.

    def habits_for(self, style: NDArray[np.float64]) -> Floats:
        shift = style.astype(np.float32) @ self.directions.reshape(STYLES, -1)
        return self.habits + shift.reshape(self.habits.shape)

    def chances(self, node: Node, habits: Floats) -> Floats:
        """The probabilities as [outcome, row of `holdings(node.board)`]."""
        betting = np.array(node_features(node), np.float32) @ self.first[HAND_FEATURES:] + self.first_bias
        first = np.maximum(_from_cards(self, node.board), -betting)  # The betting's part is added past the next layer.
        second = first @ self.second
        bias = betting @ self.second + self.second_bias
        logits = self.output.T @ np.maximum(second, -bias, out=second).T
        constant = bias @ self.output + habits[node.situation] + [0 if can else CLOSED for can in node.open_outcomes]
        logits += constant.astype(np.float32)[:, None]
        logits += habits[slope_of(node), :, None] * holdings(node.board).strength
        return softmax(logits)

    def chances_by_board(self, nodes: Sequence[Node], habits: Floats) -> Callable[[Cards, NDArray[np.intp]], Floats]:
        """For decisions of one street that are met on many boards: [node, outcome, combination] for a board's hands."""
        betting = np.array([node_features(node) for node in nodes], np.float32) @ self.first[HAND_FEATURES:]
        betting += self.first_bias
        constants = habits[[node.situation for node in nodes]]
        constants += np.where([node.open_outcomes for node in nodes], 0, CLOSED)

        def on(board: Cards, combos: NDArray[np.intp]) -> Floats:
            hands = holdings(board)
            rows, row_of = np.unique(hands.row_of[combos], return_inverse=True)
            first = self.first[:HAND_FEATURES].T @ hands.features[rows].T + betting[:, :, None]
            second = self.second.T @ np.maximum(first, 0, out=first) + self.second_bias[:, None]
            logits = self.output.T @ np.maximum(second, 0, out=second) + constants[:, :, None]
            logits += habits[slope_of(nodes[0]), :, None] * hands.strength[rows]
            return softmax(logits.swapaxes(0, 1)).swapaxes(0, 1).take(row_of, axis=2)

        return on


def slope_of(node: Node) -> int:
    """The row of habits that goes with the hand's strength."""
    return len(SITUATIONS) + bool(node.board)


def softmax(logits: Floats) -> Floats:
    """Over the first axis."""
    weights: Floats = np.exp(logits - logits.max(axis=0))
    weights /= weights.sum(axis=0)
    return weights


@lru_cache(maxsize=16)
def _from_cards(model: Model, board: Cards) -> Floats:
    return holdings(board).features @ model.first[:HAND_FEATURES]
