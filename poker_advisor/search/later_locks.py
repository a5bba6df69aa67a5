"""Holds a heads-up opponent to the model on the streets to come.

Were only the present street held, the opponent's folds would be on offer now and never again, and so would their calls.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.betting import Round
from poker_advisor.game.cards import DECK, Cards
from poker_advisor.opponents.features import Floats
from poker_advisor.opponents.nodes import OUTCOMES
from poker_advisor.opponents.profile import Profile
from poker_advisor.search.leaning import model_node, translation, weight_ahead
from poker_advisor.search.line import Line, next_round
from poker_advisor.search.moves import as_branch
from poker_advisor.search.subgame import Subgame
from poker_advisor.solver.multiway.tree import State
from poker_advisor.solver.postflop import tree
from poker_advisor.solver.postflop.solver import Solver


class _Decision(NamedTuple):
    """One of the heads-up tree, which is met on every board of its street."""

    node: tree.Node
    street: Round
    state: State
    branches: Line


def hold_later_streets(solver: Solver, game: Subgame, ends: Iterable[tuple[tree.Node, State]]) -> None:
    """`ends` are the places in the solver's tree where the present street's betting is over."""
    (opponent,) = game.root.live - {game.hero}
    by_street = defaultdict(list)
    for node, state in ends:
        for each in _decisions(node, game.street, state):
            if each.state.actor == opponent:
                by_street[len(each.street.board)].append(each)
    for cards, decisions in by_street.items():
        solver.lock_on_every_board(cards, decisions[0].node.player, _Locks(game.profiles[opponent], decisions).on)


def _decisions(node: tree.Node, street: Round, state: State) -> Iterator[_Decision]:
    if node.kind is tree.NodeKind.DEAL:  # The betting is the same after any card.
        yield from _decisions(node.children[0], *next_round(street, state, (*street.board, DECK[0])))
    elif node.kind is tree.NodeKind.CHOICE:
        branches = tuple(as_branch(move, state) for move in node.moves)
        yield _Decision(node, street, state, branches)
        for branch, child in zip(branches, node.children, strict=True):
            yield from _decisions(child, street, state.after(*branch))


class _Locks:
    """Those of one street."""

    def __init__(self, profile: Profile, decisions: Sequence[_Decision]) -> None:
        self._nodes = [each.node for each in decisions]
        asked = [model_node(each.street, each.state) for each in decisions]
        self._chances = profile.model.chances_by_board(asked, profile.habits)
        most = max(len(each.branches) for each in decisions)
        self._shares = np.zeros((len(decisions), most, len(OUTCOMES)), np.float32)
        for shares, node, (_, street, state, branches) in zip(self._shares, asked, decisions, strict=True):
            shares[: len(branches)] = weight_ahead(profile, street, node, state) * translation(node, state, branches)

    def on(self, board: Cards, combos: NDArray[np.intp]) -> Iterator[tuple[tree.Node, Floats]]:
        for node, forced in zip(self._nodes, self._shares @ self._chances(board, combos), strict=True):
            yield node, forced[: len(node.moves)]
