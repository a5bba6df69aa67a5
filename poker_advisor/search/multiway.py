"""A subgame before the flop, or of three or more after it: one round on buckets, and then a model of the rest."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.equity.versus import completed_boards
from poker_advisor.game.cards import Cards
from poker_advisor.search.buckets import bucket_hands
from poker_advisor.search.effort import Effort
from poker_advisor.search.flop_lean import lean_on_the_flop
from poker_advisor.search.leaning import lean_in
from poker_advisor.search.solution import Shape, Solution
from poker_advisor.search.subgame import Subgame
from poker_advisor.search.trees import crowded_tree
from poker_advisor.solver.multiway.later_streets import later_streets
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.outlook import Later
from poker_advisor.solver.multiway.showdowns import showdowns_on
from poker_advisor.solver.multiway.solver import MultiwaySolver
from poker_advisor.solver.multiway.tree import Node, Option
from poker_advisor.solver.multiway.worlds import Showdowns
from poker_advisor.solver.preflop.realisation import Realisation
from poker_advisor.solver.preflop.showdowns import preflop_showdowns

Weights = NDArray[np.float64]


class MultiwaySolution(Solution):
    def __init__(self, subgame: Subgame, shape: Shape, effort: Effort) -> None:
        super().__init__(subgame, shape, effort)
        street = subgame.street.street
        self.root, self._full = crowded_tree(
            subgame.root, street, shape.line, subgame.hero, self.size.decisions, prizes=not subgame.payoff.is_linear
        )

    def exploitability(self) -> float:
        return 100 * max(self._solver.gains().values()) / self.root.state.pot

    def root_values(self, player: int) -> Weights:
        return self._solver.root_values(player)[self._buckets]

    def _start(self, threads: int) -> None:
        game, board = self.subgame, self.subgame.street.board
        ranges = {player: game.weights(player) for player in sorted(self.root.state.live)}
        later: Later | None
        if board:
            field = field_of(ranges.values())
            self._buckets, showdowns = bucketed_showdowns(board, field, self.size.buckets, self.size.runouts)
            later = later_streets(board, self._buckets, field.weights, showdowns.worlds, lean_in(game))
        else:
            self._buckets, showdowns = COMBO_CLASS.astype(np.intp), preflop_showdowns()
            later = Realisation(lean_on_the_flop(game))
        self._held = {player: pooled(self._buckets, own) for player, own in ranges.items()}
        stakes = Stakes(game.payoff, game.before, later, saw_flop=bool(board))
        self._solver = MultiwaySolver(self.root, self._held, showdowns, stakes)
        self.memory_mb = self._solver.memory_mb

    def _modelled_nodes(self) -> Iterable[Node]:
        """Asking a model takes as long as several iterations, so the equilibrium trembles only along the line."""
        if not self.subgame.leans:
            return [node for node in self.path(self.shape.line) if node.branches]
        full = set(self._full)
        return [node for node in self.root.decisions() if node.state in full]

    def _lock(self, node: Node, chances: Weights, weight: float) -> None:
        held = self.subgame.weights(node.state.actor) + 1e-30
        totals = np.array([pooled(self._buckets, row * held) for row in chances]) + 1e-40
        self._solver.lock(node, totals / totals.sum(axis=0), weight)

    def _run(self, keep_going: Callable[[], bool]) -> None:
        self._solver.run(self.size.iterations, keep_going)
        self.iterations = self._solver.iterations

    def _strategy(self, node: Node, *, locked: bool) -> Weights:
        return self._solver.strategy(node, locked=locked)[:, self._buckets]

    def _evs(self, node: Node) -> Weights:
        values, state = self._solver.values(node), node.state
        folds = node.branches[0].option is Option.FOLD
        evs: Weights = (values - (values[0] if folds else self._solver.given_up(state)))[:, self._buckets]
        return evs


def field_of(ranges: Iterable[Weights]) -> Range:
    """The mean of the players' ranges."""
    return Range(np.mean([own / own.sum() for own in ranges], axis=0) * 100)


@lru_cache(maxsize=8)
def bucketed_showdowns(
    board: Cards, field: Range, count: int, runouts: int | None
) -> tuple[NDArray[np.intp], Showdowns]:
    """Each combination's bucket, and how they fare. All players share them."""
    representative = bucket_hands(board, field.weights, field, count, crowded=True).representative
    buckets = np.unique(representative[field.weights > 0]).searchsorted(representative) * (field.weights > 0)
    return buckets, showdowns_on(board, completed_boards(board, runouts), buckets, field.weights)
