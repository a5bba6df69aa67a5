"""A subgame in a solver: its first round as a tree, and the locks that hold players to models and past advice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board, standings
from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.search.blur import blurred
from poker_advisor.search.effort import EFFORTS, Effort, Size
from poker_advisor.search.leaning import (
    TREMBLE,
    model_node,
    modelled,
    modelled_once_made,
    weight_ahead,
    weight_once_seen,
    with_move_seen,
)
from poker_advisor.search.line import Line
from poker_advisor.search.subgame import NodeStrategy, Subgame, nearest
from poker_advisor.search.suits import symmetric
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.solver.multiway.tree import Branch, Node
from poker_advisor.solver.preflop.hands import PERCENTILE

Weights = NDArray[np.float64]

_LARGEST_POTS = 10  # Any larger bet is read as one of this size.
_USABLE = 8  # Iterations. With fewer, the rules of thumb are better.


@dataclass(frozen=True, slots=True)
class Shape:
    """How the real betting changes a subgame's usual tree."""

    line: Line = ()  # Its moves are in the tree, at their real sizes.
    seen: frozenset[int] = frozenset()  # The places in it of the opponents' surprising moves.


class Solution(ABC):
    """Making one builds only the tree. Arrays are [branch, combination]."""

    root: Node

    def __init__(self, subgame: Subgame, shape: Shape, effort: Effort) -> None:
        self.subgame, self.shape, self.effort = subgame, shape, effort
        self.size: Size = effort.size(subgame.street.street, heads_up=subgame.is_heads_up)
        self.seconds = 0.0  # Spent on it so far, where a clock was running.
        self.iterations, self.memory_mb = 0, 0.0
        self._strategies: dict[Node, NodeStrategy] = {}
        self._known_evs: dict[Node, Weights] = {}
        self._locked: dict[Node, float] = {}  # The weight of each model.

    @property
    def finished(self) -> bool:
        return self.iterations >= self.size.iterations

    @property
    def is_usable(self) -> bool:
        return self.iterations >= _USABLE

    @property
    def is_settled(self) -> bool:
        """Whether it is at least as good as the least effort would be."""
        least = EFFORTS[0].size(self.subgame.street.street, heads_up=self.subgame.is_heads_up)
        return self.finished or self.iterations >= least.iterations

    def path(self, line: Line) -> list[Node]:
        """The root, and the node after each move for as long as the tree holds the line."""
        nodes, state = [self.root], self.subgame.root
        for move in line:
            here = nodes[-1]
            if not here.branches or here.state.actor != state.actor or (place := nearest(here.branches, move)) is None:
                break
            nodes.append(here.children[place])
            state = state.after(*move)
        return nodes

    def spelt(self, line: Line) -> Line:
        """The line with the tree's own sizes, for as long as the tree holds it."""
        nodes = self.path(line)
        held = (node.branches[node.children.index(child)] for node, child in pairwise(nodes))
        return *held, *line[len(nodes) - 1 :]

    def improve(self, timer: TimeManager, advised: Mapping[int, NodeStrategy]) -> None:
        """`advised` is how the hero was told to play, by place in the line. The solve may not revise that."""
        if not self.memory_mb:
            self._start(timer.threads)
            self._set_locks(advised)
        if not self.finished:
            self._run(timer.keep_going())
            self._strategies.clear()
            self._known_evs.clear()

    def strategy(self, node: Node) -> NodeStrategy:
        if node not in self._strategies:
            mixes = (self._symmetric(self._strategy(node, locked=locked)) for locked in (False, True))
            self._strategies[node] = NodeStrategy(node.state, node.branches, *mixes)
        return self._strategies[node]

    def unheld(self, node: Node) -> float:
        """The part of an opponent's play here that the solve left free, but that goes by the model once it is made."""
        game, line = self.subgame, self.shape.line
        if not game.leans or node in self.path(line)[: len(line)]:
            return 0.0
        profile, asked = game.profiles[node.state.actor], model_node(game.street, node.state)
        ahead = weight_ahead(profile, game.street, asked, node.state)
        return (profile.weight(asked) - ahead) / (1 - ahead)

    def likelihood(self, node: Node, move: Branch, held: Weights | None) -> Weights:
        """Of a move that an opponent really made. Given the range that was `held` there, the free play is blurred."""
        state, strategy = node.state, self.strategy(node)
        played = strategy.played
        if held is not None:
            error, preflop = self.size.error * (state.pot + state.to_call), not self.subgame.street.board
            read = blurred(strategy.chosen, self.evs(node), held, error, preflop=preflop)
            played = np.maximum(0, played + (1 - self._locked.get(node, 0.0)) * (read - strategy.chosen))
        if share := self.unheld(node):
            played = (1 - share) * played + share * self._modelled(node, move)
        likelihood: Weights = played[strategy.index(move)]
        return likelihood

    def evs(self, node: Node) -> Weights:
        """In big blinds from here on, so folding is worth 0. NaN where a hand meets none of the opponents'."""
        if node not in self._known_evs:
            self._known_evs[node] = self._symmetric(self._evs(node))
        return self._known_evs[node]

    def _symmetric(self, by_combo: Weights) -> Weights:
        """Before the flop the solver's own hands ignore suits."""
        board = self.subgame.street.board
        return symmetric(board, by_combo) if board else by_combo

    def _set_locks(self, advised: Mapping[int, NodeStrategy]) -> None:
        game, line = self.subgame, self.shape.line
        places = {node: place for place, node in enumerate(self.path(line)[: len(line)])}
        for node in self._modelled_nodes():
            actor, place = node.state.actor, places.get(node, -1)
            if place in advised and place < len(line) - 1:
                self._lock(node, _onto(advised[place], node.branches), 1.0)
                continue
            profile, asked = game.profiles[actor], model_node(game.street, node.state)
            chances = self._modelled(node, line[place] if node in places else None)
            leant = profile.weight(asked) if node in places else weight_ahead(profile, game.street, asked, node.state)
            weight = max(TREMBLE, leant if game.leans and actor != game.hero else 0.0)
            if place in self.shape.seen:
                state, seen = node.state, line[place]
                size = min(max(0.0, seen.to - state.level) / (state.pot + state.to_call), _LARGEST_POTS)
                branch, standing = nearest(node.branches, seen) or 0, self._standing(actor)
                chance = np.average(chances[branch], weights=game.weights(actor))
                weight = max(weight, weight_once_seen(profile, asked, chance) * game.leans)
                chances, weight = with_move_seen(chances, weight, branch, size, standing)
            self._lock(node, chances, weight)
            self._locked[node] = weight

    def _modelled(self, node: Node, made: Branch | None) -> Weights:
        game, state = self.subgame, node.state
        asked = game.profiles[state.actor], model_node(game.street, state), state, node.branches
        return modelled_once_made(*asked, made, game.weights(state.actor)) if made else modelled(*asked)

    def _standing(self, player: int) -> Weights:
        board = self.subgame.street.board
        power = read_board(board).power if board else 1 - PERCENTILE[COMBO_CLASS]
        return standings(power, self.subgame.weights(player)).clip(0.01)

    @abstractmethod
    def exploitability(self) -> float:
        """In % of the pot: what a perfect reply gains within this game. With a crowd, the most that any player does."""

    @abstractmethod
    def root_values(self, player: int) -> Weights:
        """What each of the player's combinations expects before the first move, in big blinds."""

    @abstractmethod
    def _start(self, threads: int) -> None:
        """Make the solver, and set `memory_mb`."""

    @abstractmethod
    def _modelled_nodes(self) -> Iterable[Node]: ...

    @abstractmethod
    def _lock(self, node: Node, chances: Weights, weight: float) -> None: ...

    @abstractmethod
    def _run(self, keep_going: Callable[[], bool]) -> None: ...

    @abstractmethod
    def _strategy(self, node: Node, *, locked: bool) -> Weights: ...

    @abstractmethod
    def _evs(self, node: Node) -> Weights: ...


def _onto(advised: NodeStrategy, branches: Line) -> Weights:
    """An earlier tree's play on this one's branches. A size that this one lacks goes to the nearest bet."""
    chances = np.zeros((len(branches), advised.played.shape[1]))
    for branch, row in zip(advised.branches, advised.played, strict=True):
        gaps = [(min(own.option, 2) != min(branch.option, 2), abs(own.to - branch.to)) for own in branches]
        chances[gaps.index(min(gaps))] += row
    return chances
