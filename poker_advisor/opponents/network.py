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
        slopes = habits[slope_of(node), :, None] * holdings(node.board).strength
        return self._forward(_from_cards(self, node.board), slopes, *self._from_betting(node, habits))

    def chances_by_board(self, nodes: Sequence[Node], habits: Floats) -> Callable[[Cards, NDArray[np.intp]], Floats]:
        """For decisions of one street that are met on many boards: [node, outcome, combination] for a board's hands."""
        first, second, base = map(np.array, zip(*(self._from_betting(node, habits) for node in nodes), strict=True))

        def on(board: Cards, combos: NDArray[np.intp]) -> Floats:
            hands = holdings(board)
            rows, row_of = np.unique(hands.row_of[combos], return_inverse=True)
            slopes = habits[slope_of(nodes[0]), :, None] * hands.strength[rows]
            cards = hands.features[rows] @ self.first[:HAND_FEATURES]
            return self._forward(cards, slopes, first[:, None], second[:, None], base).take(row_of, axis=2)

        return on

    def _from_betting(self, node: Node, habits: Floats) -> tuple[Floats, Floats, Floats]:
        """What is the same for every hand: a floor for each hidden layer, and a part of the logits.

        As max(x + b, 0) is max(x, -b) + b, a layer's bias can be its floor and be added past the next layer.
        """
        first = np.array(node_features(node), np.float32) @ self.first[HAND_FEATURES:] + self.first_bias
        second = first @ self.second + self.second_bias
        logits = second @ self.output + habits[node.situation] + [0 if can else CLOSED for can in node.open_outcomes]
        return -first, -second, logits.astype(np.float32)

    def _forward(
        self, cards: Floats, slopes: Floats, first_floor: Floats, second_floor: Floats, base: Floats
    ) -> Floats:
        """[..., outcome, row]. The last three are from `_from_betting`, for one node or stacked for several."""
        second = np.maximum(cards, first_floor) @ self.second
        logits = self.output.T @ np.maximum(second, second_floor, out=second).mT
        logits += base[..., None]
        logits += slopes
        return softmax(logits, axis=-2)


def slope_of(node: Node) -> int:
    """The row of habits that goes with the hand's strength."""
    return len(SITUATIONS) + bool(node.board)


def softmax(logits: Floats, axis: int = 0) -> Floats:
    weights: Floats = logits - np.maximum.reduce(logits, axis, keepdims=True)
    np.exp(weights, out=weights)
    weights /= np.add.reduce(weights, axis, keepdims=True)
    return weights


@lru_cache(maxsize=16)
def _from_cards(model: Model, board: Cards) -> Floats:
    return holdings(board).features @ model.first[:HAND_FEATURES]
