"""A set-up of two players, solved to the river or, for a quick flop, on a sample of the cards to come."""

from collections.abc import Callable

from poker_advisor.coach.study.line import Line
from poker_advisor.coach.study.node_view import NodeView, Values, facing
from poker_advisor.coach.study.setup import CHIPS_PER_BB, Setup
from poker_advisor.coach.study.street import Means, Reached, StreetSolve
from poker_advisor.solver.postflop.position import Position
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.solver import Solver, TooLarge, warm_up
from poker_advisor.solver.postflop.tree import Move, NodeKind

_SAMPLE = Runouts(turns=16, rivers=3)  # Turn cards matter more to a flop's play than rivers do.
_USUAL_ITERATIONS = 80
_RARE = 0.001  # Of the deals.


class HeadsUpStreet(StreetSolve[Position]):
    """Making one refuses a tree that is too large before any of it is allocated."""

    def __init__(self, setup: Setup, means: Means) -> None:
        self.sampled = setup.quick and len(setup.board) == 3
        super().__init__(setup, means, one_street=self.sampled)
        self._gap: float | None = None
        runouts = _SAMPLE if self.sampled else Runouts()
        self._solver = Solver(
            setup.board, setup.ranges[0], setup.ranges[1], setup.spec, runouts=runouts, threads=means.threads
        )
        if self._solver.memory_mb > means.memory_mb:
            quick = "switch on Quick flop, " * (len(setup.board) == 3 and not self.sampled)
            raise TooLarge(
                f"this tree needs {self._solver.memory_mb:,.0f} MB, and the limit is {means.memory_mb:,.0f} MB."
                f" To shrink it, {quick}use fewer bet sizes or raises, or narrow the ranges. Or allow more memory."
            )
        warm_up()

    @property
    def is_begun(self) -> bool:
        return self._solver.iterations > 0

    @property
    def progress(self) -> float:
        """A guess at the share that is done."""
        expected = max(self._solver.iterations_for(self._means.target_pct), _USUAL_ITERATIONS)
        return 1.0 if self.finished else min(self._solver.iterations / expected, 0.99)

    def run(self, keep_going: Callable[[], bool]) -> None:
        """Goes on from where it was stopped, or from where the cache has it."""
        if self.finished:
            return
        solver, cache = self._solver, self._means.cache
        if cache and not solver.iterations:
            cache.recall(solver)
        before = solver.iterations
        solver.step(not before)
        self.finished, self._gap = solver.run(self._means.target_pct, keep_going=keep_going), None
        if cache and self.finished and solver.iterations > before:
            cache.keep(solver)

    def exploitability_pct(self) -> float:
        if self._gap is None:  # Measuring costs about an iteration.
            self._gap = self._solver.exploitability()
        return self._gap

    def lock(self, line: Line, chances: Values) -> None:
        self._follow(line).position.lock(chances)
        self.finished, self._gap = False, None

    def view(self, line: Line) -> NodeView:
        node, setup = self._follow(line), self.setup
        position, board = node.position, node.board
        held = [self._held(position, side) for side in (0, 1)]
        sides = tuple(
            facing(name, (setup.stacks[side] - position.spent[side]) / CHIPS_PER_BB, board, own, other, evs)
            for side, (name, own, other) in enumerate(zip(setup.names, held, held[::-1], strict=True))
            for evs in [position.evs(side) / CHIPS_PER_BB]
        )
        pot, remark = position.pot / CHIPS_PER_BB, self._remark(node, held)
        return NodeView(board, pot, sides, node.trail, self._choices(node), int(node.deals), remark)

    @property
    def _root(self) -> Position:
        return self._solver.root

    def _is_all_in(self, position: Position, move: Move) -> bool:
        return position.play(move).spent[position.player] == self._solver.spec.stack

    def _remark(self, node: Reached[Position], sides_held: list[Values]) -> str:
        if (position := node.position).kind is NodeKind.FOLD:
            return f"{self.setup.names[1 - position.player]} wins the pot."
        if position.kind is NodeKind.SHOWDOWN:
            return "Showdown."
        if position.kind is NodeKind.DEAL and not node.deals:
            return "All-in: there is no more betting."
        pairs = zip(sides_held, self.setup.ranges, strict=True)
        if min(held.sum() / hands.without(position.board).combos for held, hands in pairs) < _RARE:
            return "The solution hardly ever gets here, so trust this strategy less."
        return ""
