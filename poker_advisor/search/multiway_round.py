"""One round of betting solved for three or more given ranges. Players are numbered in the order that they act."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range, pooled
from poker_advisor.equity.versus import completed_boards
from poker_advisor.game.cards import COMBOS, Card, Cards, check_distinct, parse_board
from poker_advisor.game.positions import postflop_order
from poker_advisor.search.multiway import bucketed_showdowns, field_of
from poker_advisor.solver.multiway.later_streets import later_streets
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.showdowns import showdowns_on
from poker_advisor.solver.multiway.sized_tree import by_seat, facing, move_of, sized_tree
from poker_advisor.solver.multiway.solver import MultiwaySolver
from poker_advisor.solver.multiway.tree import Node
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.postflop.layout import met_weights
from poker_advisor.solver.postflop.tree import STREETS, Facing, Move, NodeKind, Sizes, SolverError, TooLarge, TreeSpec

Weights = NDArray[np.float64]

BUCKETS = 160

_FIRST_CHECK, _CHECK_AFTER = 16, 1.2  # Measuring costs about two iterations.
_NUMBERS_A_ROW, _MATRICES = 14, 50  # For each bucket and each pair of them, with the work space of their set-up.
_NUMBERS_AN_EXIT = 7  # For each bucket of a player who goes on to the next street.
_MOST_TRIES = 100_000


class MultiwayRound:
    """Making one builds only the tree. `spec.stacks`, if given, is what each player has behind.

    `invested` is each player's part of the pot. It matters only where someone is all-in for less than the others.
    """

    def __init__(
        self,
        board: Sequence[Card],
        ranges: Sequence[Range],
        spec: TreeSpec,
        *,
        invested: Sequence[float] = (),
        buckets: int = BUCKETS,
        memory_limit_mb: float = math.inf,
    ) -> None:
        if len(board) not in (3, 4, 5):
            raise SolverError(f"a solve starts from a board of 3, 4 or 5 cards, not {len(board)}")
        if spec.format.payouts or spec.ip_sizes or spec.forced or buckets < 2:
            raise SolverError("a multiway solve takes no prizes, ip_sizes or forced moves, and at least 2 buckets")
        check_distinct(board)
        self.board: Cards = tuple(map(int, board))
        self.spec, self._seats = spec, postflop_order(len(ranges))
        self._root, self._line = sized_tree(spec, spec.sizes.get(STREETS[len(board) - 3], Sizes()), len(ranges))
        self._before = _checked_shares(invested, spec, [self._root.state.stacks[seat] for seat in self._seats])
        self._weights = _dealt_weights(self.board, ranges)
        self._field = field_of(self._weights)
        self._count = min(buckets, int(np.count_nonzero(self._field.weights)))
        decisions = list(self._root.decisions())
        rows = sum(len(node.branches) for node in decisions)
        self.betting_nodes = len(decisions)
        exits = sum(len(child.state.live) for node in decisions for child in node.children if not child.branches)
        numbers = _NUMBERS_A_ROW * rows + _NUMBERS_AN_EXIT * exits * (len(board) < 5)
        self.memory_mb = 4 * self._count * (numbers + _MATRICES * self._count) / 2**20
        if self.memory_mb > memory_limit_mb:
            raise TooLarge(
                f"the tree needs {self.memory_mb:,.0f} MB, but {memory_limit_mb:,.0f} MB are allowed: "
                "use fewer bet sizes or buckets, or cap the raises"
            )

    @property
    def iterations(self) -> int:
        return self._game[0].iterations

    @property
    def root(self) -> "MultiwayPosition":
        return MultiwayPosition(self, self._root)

    @property
    def current(self) -> "MultiwayPosition":
        """Where the spec's `line` leads."""
        return self.root.follow(self._line)

    def run(
        self, target_pct: float = 0.5, *, max_iterations: int = 10_000, keep_going: Callable[[], bool] = lambda: True
    ) -> bool:
        """Train until no player has more than `target_pct` of the pot to gain, and say whether that is so."""
        solver = self._game[0]
        while not solver.iterations or self.exploitability() > target_pct:
            check = min(max(_FIRST_CHECK, math.ceil(solver.iterations * _CHECK_AFTER)), max_iterations)
            if solver.iterations >= check:
                return False
            solver.run(check, keep_going)
            if solver.iterations < check:
                return False
        return True

    def evs(self) -> list[float]:
        """The chips that each player expects to collect, less those put in from the root on."""
        evs = self._game[0].evs()
        return [evs[seat] for seat in self._seats]

    def gains(self) -> list[float]:
        """The chips that each player would win by a perfect reply to the others, bucket by bucket."""
        gains = self._game[0].gains()
        return [gains[seat] for seat in self._seats]

    def exploitability(self) -> float:
        """The greatest of the gains, as a percentage of the pot."""
        return 100 * max(self.gains()) / self.spec.pot

    @cached_property
    def _game(self) -> tuple[MultiwaySolver, NDArray[np.intp]]:
        board, weights = self.board, self._field.weights
        if self._count < np.count_nonzero(weights):
            buckets, showdowns = bucketed_showdowns(board, self._field, self._count, None)
        else:
            buckets = np.flatnonzero(weights).searchsorted(np.arange(len(weights))) * (weights > 0)
            showdowns = showdowns_on(board, completed_boards(board), buckets, weights)
        later = later_streets(board, buckets, weights, showdowns.worlds)
        held = {seat: pooled(buckets, own) for seat, own in zip(self._seats, self._weights, strict=True)}
        stakes = Stakes(Payoff(self.spec.format), self._before, later, saw_flop=True)
        return MultiwaySolver(self._root, held, showdowns, stakes), buckets


@dataclass(frozen=True, slots=True, eq=False)
class MultiwayPosition:
    """As the heads-up solver's `Position`: arrays run over the 1,326 combinations, and folding is worth 0."""

    _round: MultiwayRound = field(repr=False)
    _node: Node = field(repr=False)
    parent: "MultiwayPosition | None" = field(default=None, repr=False)
    last: Move | None = None

    @property
    def kind(self) -> NodeKind:
        if self._node.branches:
            return NodeKind.CHOICE
        if len(self._node.state.live) == 1:
            return NodeKind.FOLD
        return NodeKind.SHOWDOWN if len(self._round.board) == 5 else NodeKind.DEAL

    @property
    def facing(self) -> Facing:
        if not self._node.branches:
            raise SolverError(f"nobody chooses at a {self.kind.value}")
        return facing(self._node.state)

    @property
    def player(self) -> int:
        """Who is to choose."""
        return self.facing.player

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move_of(branch, self._node.state) for branch in self._node.branches)

    @property
    def pot(self) -> int:
        return round(self._node.state.pot)

    def play(self, move: Move) -> "MultiwayPosition":
        if move not in self.moves:
            raise SolverError(f"cannot {move} here: the tree has {', '.join(map(str, self.moves)) or 'no move'}")
        return MultiwayPosition(self._round, self._node.children[self.moves.index(move)], self, move)

    def deal(self, card: Card) -> "MultiwayPosition":
        raise SolverError("a multiway solve holds one round of betting: solve the next card from its own ranges")

    def follow(self, moves: Iterable[Move]) -> "MultiwayPosition":
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def strategy(self) -> Weights:
        """The chance of each move as [move, combination]; all 0 for a hand that is not in the range."""
        held, (solver, buckets) = self._round._weights[self.player] > 0, self._round._game
        chances: Weights = solver.strategy(self._node)[:, buckets] * held
        return chances

    def reach(self, player: int) -> Weights:
        """The player's range here: its first weights, the greatest being 1, times the chances of the moves made."""
        if self.parent is None or self.last is None:
            return self._round._weights[player].copy()
        reach = self.parent.reach(player)
        if self.parent.player == player:
            reach *= self.parent.strategy()[self.parent.moves.index(self.last)]
        return reach

    def shares(self, player: int) -> Weights:
        """How likely each hand is here, given the cards that the others' ranges hold."""
        others = [met_weights(self.reach(other)) for other in range(len(self._round._seats)) if other != player]
        weights: Weights = self.reach(player) * np.prod(others, axis=0)
        return weights / weights.sum() if weights.any() else weights

    def frequencies(self) -> Weights:
        """How often the whole range makes each move."""
        return self.strategy() @ self.shares(self.player)

    def move_evs(self) -> Weights:
        """As [move, combination]. NaN for a hand that is not in the range, or meets none of the others' here."""
        held, (solver, buckets), state = self._round._weights[self.player] > 0, self._round._game, self._node.state
        return np.where(held, solver.values(self._node)[:, buckets] + state.bets[state.actor], np.nan)


def _checked_shares(invested: Sequence[float], spec: TreeSpec, stacks: Sequence[float]) -> tuple[float, ...]:
    if not invested:
        return ()
    if len(invested) != len(stacks) or min(invested) < 0 or sum(invested) > spec.pot:
        raise SolverError(f"invested needs {len(stacks)} amounts, which together are at most the pot")
    if sorted(invested)[-2] < max(invested) or any(
        s and i < max(invested) for s, i in zip(stacks, invested, strict=True)
    ):
        raise SolverError("only a player with no chips behind can have invested less, and two must have the most")
    return by_seat(invested)


def _dealt_weights(board: Cards, ranges: Sequence[Range]) -> list[Weights]:
    weights = [hands.without(board).weights for hands in ranges]
    for player, own in enumerate(weights, 1):
        if not own.any():
            raise SolverError(f"P{player}'s range has no hand that can be held with this board")
    holes = sorted(([set(COMBOS[combo]) for combo in np.flatnonzero(own)] for own in weights), key=len)

    def dealt(player: int, used: set[Card]) -> Iterable[bool]:
        """Whether each try, in a search for one whole deal, has found it."""
        yield player == len(holes)
        for hole in holes[player] if player < len(holes) else ():
            if used.isdisjoint(hole):
                yield from dealt(player + 1, used | hole)

    if not any(islice(dealt(0, set()), _MOST_TRIES)):
        raise SolverError("the ranges cannot be dealt together: they need the same cards")
    return [own / own.max() for own in weights]


@cache
def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    MultiwayRound(parse_board("2c7d9hJs"), [Range.parse("AA,KK")] * 3, TreeSpec(1, 1, {}), buckets=4).run()
