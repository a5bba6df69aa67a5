"""Holds a heads-up opponent to the model on the streets to come.

Were only the present street held, the opponent's folds would be on offer now and never again, and so would their calls.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.betting import Round
from poker_advisor.game.cards import Cards
from poker_advisor.opponents.features import Floats
from poker_advisor.opponents.nodes import OUTCOMES
from poker_advisor.opponents.profile import Profile
from poker_advisor.search.leaning import model_node, translation, weight_ahead
from poker_advisor.search.line import Line
from poker_advisor.solver.multiway.tree import State
from poker_advisor.solver.postflop import tree


class TreeDecision(NamedTuple):
    """One of the heads-up tree, which is met on every board of its street."""

    node: tree.Node
    street: Round
    state: State
    branches: Line


class LaterLocks:
    """Those of one street."""

    def __init__(self, profile: Profile, decisions: Sequence[TreeDecision]) -> None:
        self._nodes = [each.node for each in decisions]
        asked = [model_node(each.street, each.state) for each in decisions]
        self._chances = profile.model.chances_by_board(asked, profile.habits)
        most = max(len(each.branches) for each in decisions)
        self._shares = np.zeros((len(decisions), most, len(OUTCOMES)), np.float32)
        for shares, node, (_, _, state, branches) in zip(self._shares, asked, decisions, strict=True):
            shares[: len(branches)] = weight_ahead(profile, node, state) * translation(node, state, branches)

    def on(self, board: Cards, combos: NDArray[np.intp]) -> Iterator[tuple[tree.Node, Floats]]:
        for node, forced in zip(self._nodes, self._shares @ self._chances(board, combos), strict=True):
            yield node, forced[: len(node.moves)]
