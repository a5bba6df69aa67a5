"""A subgame of two after the flop, played out to the river by the heads-up solver."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range
from poker_advisor.game.betting import ALL_IN_THRESHOLD
from poker_advisor.game.cards import Cards
from poker_advisor.game.spot import Street
from poker_advisor.search.buckets import Buckets, bucket_hands, unbucketed
from poker_advisor.search.effort import BETS, EVERY_HAND, RAISE, Effort
from poker_advisor.search.later_locks import hold_later_streets
from poker_advisor.search.leaning import lean_in
from poker_advisor.search.moves import CHIPS, as_branch
from poker_advisor.search.solution import Shape, Solution
from poker_advisor.search.subgame import LIKE, LIKE_FOR_OPPONENTS, Subgame
from poker_advisor.solver.multiway.tree import Node, Option, State
from poker_advisor.solver.postflop import tree
from poker_advisor.solver.postflop.position import Position
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.solver import Solver
from poker_advisor.solver.postflop.tree import CALL, CHECK, FOLD, STREETS, Move, NodeKind, Sizes, TreeSpec, build_tree

Weights = NDArray[np.float64]

_SHOVES_UP_TO = (1.6, 2.0, 3.5)  # By street, the stack in pots up to which all-in is always a choice.


class HeadsUpSolution(Solution):
    def __init__(self, subgame: Subgame, shape: Shape, effort: Effort) -> None:
        super().__init__(subgame, shape, effort)
        self._players = [player for player in subgame.street.players if player in subgame.root.live]
        self._moves: dict[Node, tuple[Move, ...]] = {}
        self._spec = self._tree_spec()
        name = STREETS[subgame.street.street - Street.FLOP]
        one_street = replace(self._spec, sizes={"river": self._spec.sizes[name]}, ip_sizes={})
        made = self._spec.line[: self._spec.forced]
        self.root = self._mirror(_follow(build_tree(one_street, len(STREETS) - 1).root, made), subgame.root, made)

    def exploitability(self) -> float:
        return self._solver.exploitability()

    def root_values(self, player: int) -> Weights:
        evs = self._position(self.root).evs(self._players.index(player))
        return evs[self._buckets[player].representative] / CHIPS

    def _tree_spec(self) -> TreeSpec:
        game, root = self.subgame, self.subgame.root
        street, others = game.street.street, [player for player in range(len(root.bets)) if player not in root.live]
        pot = round(CHIPS * (root.dead + sum(root.bets[player] for player in others)))
        stack = round(CHIPS * min(root.stacks[player] for player in self._players))
        made = self._made_before_the_root(stack)
        line = (*made, *self._as_moves(stack))
        bets = tuple(max(size, CHIPS / pot) for size in BETS[street])
        raises = max(self.size.raises, sum(bool(move.to) for move in line))
        now = Sizes(bets, (), stack <= _SHOVES_UP_TO[street - Street.FLOP] * pot, raises, (RAISE,))
        sizes = dict.fromkeys(STREETS, Sizes(self.size.later_bets, (), False, self.size.later_raises, (RAISE,)))
        sizes[STREETS[street - Street.FLOP]] = now
        behind = [root.stacks[player] for player in self._players] + [root.stacks[p] - root.bets[p] for p in others]
        stacks = () if game.payoff.is_linear else tuple(CHIPS * chips for chips in behind)
        seats = (*self._players, *others) if stacks else ()
        scaled = game.payoff.format.scaled(CHIPS).reseated(seats)
        started = tuple(CHIPS * game.payoff.started[seat] for seat in seats)
        first, last = (1 + (LIKE if player == game.hero else LIKE_FOR_OPPONENTS) for player in self._players)
        return TreeSpec(
            pot, stack, sizes, {}, ALL_IN_THRESHOLD, scaled, line, len(made), stacks, started, (first, last)
        )

    def _made_before_the_root(self, stack: int) -> tuple[Move, ...]:
        """The shortest line that gives the two their bets, when a third player has just folded."""
        root = self.subgame.root
        totals = sorted(min(stack, round(CHIPS * root.bets[player])) for player in self._players)
        bets = [Move("raise" if place else "bet", to) for place, to in enumerate(filter(None, totals))]
        return (*[CHECK] * ((len(bets) + self._players.index(root.actor)) % 2), *bets)

    def _as_moves(self, stack: int) -> Iterable[Move]:
        state = self.subgame.root
        for branch in self.shape.line:
            if branch.option >= Option.RAISE:
                to = stack if branch.option is Option.SHOVE else min(stack - 1, round(CHIPS * branch.to))
                yield Move("raise" if state.level else "bet", to)
            else:
                yield FOLD if branch.option is Option.FOLD else CALL if state.to_call else CHECK
            state = state.after(*branch)

    def _mirror(self, node: tree.Node, state: State, moves: tuple[Move, ...]) -> Node:
        mirrored = Node(state)
        if node.kind is NodeKind.CHOICE:
            branches = tuple(as_branch(move, state) for move in node.moves)
            steps = zip(node.moves, branches, node.children, strict=True)
            children = (self._mirror(child, state.after(*branch), (*moves, move)) for move, branch, child in steps)
            mirrored = Node(state, branches, tuple(children))
        self._moves[mirrored] = moves
        return mirrored

    def _start(self, threads: int) -> None:
        game, board = self.subgame, self.subgame.street.board
        oop, ip = (Range(game.weights(player)) for player in self._players)
        buckets = [_bucketed(board, *pair, self.size.buckets) for pair in ((oop, ip), (ip, oop))]
        self._buckets = dict(zip(self._players, buckets, strict=True))
        first, last = (Range(each.weights) for each in buckets)
        runouts = Runouts(self.size.turns, self.size.rivers)
        self._solver = Solver(board, first, last, self._spec, runouts=runouts, threads=threads, isomorphism=False)
        if len(board) < 5 and lean_in(game).weight:
            ends = ((node.state, moves) for node, moves in self._moves.items() if not node.branches)
            hold_later_streets(self._solver, game, [(_follow(self._solver.tree, moves), end) for end, moves in ends])
        self.memory_mb = self._solver.memory_mb + self._solver.locks_mb

    def _modelled_nodes(self) -> Iterable[Node]:
        return self.root.decisions()

    def _lock(self, node: Node, chances: Weights, weight: float) -> None:
        actor = node.state.actor
        representative, held = self._buckets[actor].representative, self.subgame.weights(actor)
        self._position(node).lock([np.bincount(representative, row * held, len(held)) for row in chances], weight)

    def _run(self, keep_going: Callable[[], bool]) -> None:
        self._solver.run_steadily(self.size.iterations, keep_going)
        self.iterations = self._solver.iterations

    def _strategy(self, node: Node, *, locked: bool) -> Weights:
        return self._position(node).strategy(locked=locked)[:, self._buckets[node.state.actor].representative]

    def _evs(self, node: Node) -> Weights:
        return self._position(node).move_evs()[:, self._buckets[node.state.actor].representative] / CHIPS

    def _position(self, node: Node) -> Position:
        return self._solver.root.follow(self._moves[node])


@lru_cache(maxsize=8)
def _bucketed(board: Cards, held: Range, against: Range, count: int) -> Buckets:
    """Kept, since a street is solved again from the same ranges for each size that its tree lacks."""
    return unbucketed(held.weights) if count == EVERY_HAND else bucket_hands(board, held.weights, against, count)


def _follow(node: tree.Node, moves: Iterable[Move]) -> tree.Node:
    for move in moves:
        node = node.children[node.moves.index(move)]
    return node
