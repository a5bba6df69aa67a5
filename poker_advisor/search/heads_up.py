"""A subgame of two after the flop, played out to the river by the heads-up solver."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range
from poker_advisor.game.betting import ALL_IN_THRESHOLD, Round
from poker_advisor.game.cards import DECK
from poker_advisor.game.spot import Street
from poker_advisor.search.buckets import Buckets, bucket_hands, unbucketed
from poker_advisor.search.effort import BETS, EVERY_HAND, RAISE, Effort
from poker_advisor.search.later_locks import LaterLocks, TreeDecision
from poker_advisor.search.leaning import lean_in
from poker_advisor.search.line import next_round
from poker_advisor.search.solution import Shape, Solution
from poker_advisor.search.subgame import LIKE, LIKE_FOR_OPPONENTS, Subgame
from poker_advisor.solver.multiway.tree import Branch, Node, Option, State
from poker_advisor.solver.postflop import tree
from poker_advisor.solver.postflop.position import Position
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.solver import Solver
from poker_advisor.solver.postflop.tree import CALL, CHECK, FOLD, STREETS, Move, NodeKind, Sizes, TreeSpec, build_tree

Weights = NDArray[np.float64]

_SHOVES_UP_TO = (1.6, 2.0, 3.5)  # By street, the stack in pots up to which all-in is always a choice.
_CHIPS = 1000  # To the big blind.


class HeadsUpSolution(Solution):
    def __init__(self, subgame: Subgame, shape: Shape, effort: Effort) -> None:
        super().__init__(subgame, shape, effort)
        self._players = [player for player in subgame.street.players if player in subgame.root.live]
        self._moves: dict[Node, tuple[Move, ...]] = {}
        self._spec = self._tree_spec()
        name = STREETS[subgame.street.street - Street.FLOP]
        one_street = replace(self._spec, sizes={"river": self._spec.sizes[name]}, ip_sizes={})
        node = self._at_the_root(build_tree(one_street, len(STREETS) - 1).root)
        self.root = self._mirror(node, subgame.root, self._spec.line[: self._spec.forced])

    def exploitability(self) -> float:
        return self._solver.exploitability()

    def _tree_spec(self) -> TreeSpec:
        game, root = self.subgame, self.subgame.root
        street, others = game.street.street, [player for player in range(len(root.bets)) if player not in root.live]
        pot = round(_CHIPS * (root.dead + sum(root.bets[player] for player in others)))
        stack = round(_CHIPS * min(root.stacks[player] for player in self._players))
        made = self._made_before_the_root(stack)
        line = (*made, *self._as_moves(stack))
        bets = tuple(max(size, _CHIPS / pot) for size in BETS[street])
        raises = max(self.size.raises, sum(bool(move.to) for move in line))
        now = Sizes(bets, (), stack <= _SHOVES_UP_TO[street - Street.FLOP] * pot, raises, (RAISE,))
        sizes = dict.fromkeys(STREETS, Sizes(self.size.later_bets, (), False, self.size.later_raises, (RAISE,)))
        sizes[STREETS[street - Street.FLOP]] = now
        behind = [root.stacks[player] for player in self._players] + [root.stacks[p] - root.bets[p] for p in others]
        stacks = () if game.payoff.is_linear else tuple(_CHIPS * chips for chips in behind)
        seats = (*self._players, *others) if stacks else ()
        scaled = game.payoff.format.scaled(_CHIPS).reseated(seats)
        started = tuple(_CHIPS * game.payoff.started[seat] for seat in seats)
        first, last = (1 + (LIKE if player == game.hero else LIKE_FOR_OPPONENTS) for player in self._players)
        return TreeSpec(
            pot, stack, sizes, {}, ALL_IN_THRESHOLD, scaled, line, len(made), stacks, started, (first, last)
        )

    def _made_before_the_root(self, stack: int) -> tuple[Move, ...]:
        """The shortest line that gives the two their bets, when a third player has just folded."""
        root = self.subgame.root
        totals = sorted(min(stack, round(_CHIPS * root.bets[player])) for player in self._players)
        bets = [Move("raise" if place else "bet", to) for place, to in enumerate(filter(None, totals))]
        return (*[CHECK] * ((len(bets) + self._players.index(root.actor)) % 2), *bets)

    def _at_the_root(self, node: tree.Node) -> tree.Node:
        for move in self._spec.line[: self._spec.forced]:
            node = node.children[node.moves.index(move)]
        return node

    def _as_moves(self, stack: int) -> Iterable[Move]:
        state = self.subgame.root
        for branch in self.shape.line:
            if branch.option >= Option.RAISE:
                to = stack if branch.option is Option.SHOVE else min(stack - 1, round(_CHIPS * branch.to))
                yield Move("raise" if state.level else "bet", to)
            else:
                yield FOLD if branch.option is Option.FOLD else CALL if state.to_call else CHECK
            state = state.after(*branch)

    def _mirror(self, node: tree.Node, state: State, moves: tuple[Move, ...]) -> Node:
        if node.kind is not NodeKind.CHOICE:
            return Node(state)
        branches = tuple(_as_branch(move, state) for move in node.moves)
        steps = zip(node.moves, branches, node.children, strict=True)
        children = tuple(self._mirror(child, state.after(*branch), (*moves, move)) for move, branch, child in steps)
        self._moves[mirrored := Node(state, branches, children)] = moves
        return mirrored

    def _start(self, threads: int) -> None:
        self._buckets = {player: self._bucketed(player) for player in self._players}
        first, last = (Range(self._buckets[player].weights) for player in self._players)
        runouts = Runouts(self.size.turns, self.size.rivers)
        self._solver = Solver(
            self.subgame.street.board, first, last, self._spec, runouts=runouts, threads=threads, isomorphism=False
        )
        if lean_in(self.subgame).holds_answers:
            self._hold_later_streets()
        self.memory_mb = self._solver.memory_mb + self._solver.locks_mb

    def _hold_later_streets(self) -> None:
        game, opponent = self.subgame, sum(self._players) - self.subgame.hero
        by_street = defaultdict(list)
        for each in self._decisions(self._at_the_root(self._solver.tree), game.street, game.root):
            if each.state.actor == opponent and each.street is not game.street:
                by_street[len(each.street.board)].append(each)
        for cards, decisions in by_street.items():
            locks = LaterLocks(game.profiles[opponent], decisions)
            self._solver.lock_on_every_board(cards, self._players.index(opponent), locks.on)

    def _decisions(self, node: tree.Node, street: Round, state: State) -> Iterator[TreeDecision]:
        if node.kind is NodeKind.DEAL:  # The betting is the same after any card.
            yield from self._decisions(node.children[0], *next_round(street, state, (*street.board, DECK[0])))
        elif node.kind is NodeKind.CHOICE:
            branches = tuple(_as_branch(move, state) for move in node.moves)
            yield TreeDecision(node, street, state, branches)
            for branch, child in zip(branches, node.children, strict=True):
                yield from self._decisions(child, street, state.after(*branch))

    def _bucketed(self, player: int) -> Buckets:
        game, count = self.subgame, self.size.buckets
        if count == EVERY_HAND:
            return unbucketed(game.weights(player))
        theirs = Range(game.weights(sum(self._players) - player))
        return bucket_hands(game.street.board, game.weights(player), theirs, count)

    def _modelled_nodes(self) -> Iterable[Node]:
        return self.root.decisions()

    def _lock(self, node: Node, chances: Weights, weight: float) -> None:
        actor = node.state.actor
        representative, held = self._buckets[actor].representative, self.subgame.weights(actor)
        self._position(node).lock([np.bincount(representative, row * held, len(held)) for row in chances], weight)

    def _run(self, keep_going: Callable[[], bool]) -> None:
        self._solver.run(None, max_iterations=self.size.iterations, keep_going=keep_going)
        self.iterations = self._solver.iterations

    def _strategy(self, node: Node, *, locked: bool) -> Weights:
        return self._position(node).strategy(locked=locked)[:, self._buckets[node.state.actor].representative]

    def _evs(self, node: Node) -> Weights:
        return self._position(node).move_evs()[:, self._buckets[node.state.actor].representative] / _CHIPS

    def _position(self, node: Node) -> Position:
        return self._solver.root.follow(self._moves[node])


def _as_branch(move: Move, state: State) -> Branch:
    if move.to:
        shoves = move.to >= _CHIPS * state.reach - 0.51  # The stack was rounded to a chip.
        return Branch(Option.SHOVE, state.reach) if shoves else Branch(Option.RAISE, move.to / _CHIPS)
    return Branch(Option.FOLD) if move == FOLD else state.passive_branches()[-1]
