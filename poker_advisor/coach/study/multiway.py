"""One round of betting solved for three or more ranges of a set-up."""

from collections.abc import Callable

from poker_advisor.coach.study.line import Line
from poker_advisor.coach.study.node_view import NodeView, Side, Values
from poker_advisor.coach.study.setup import CHIPS_PER_BB, Setup
from poker_advisor.coach.study.street import Means, StreetSolve
from poker_advisor.search.multiway_round import MultiwayPosition, MultiwayRound, warm_up
from poker_advisor.solver.postflop.tree import Move, NodeKind, SolverError

_USUAL_ITERATIONS, _MOST_ITERATIONS = 150, 1000  # With three players, the target may never be met.


class MultiwayStreet(StreetSolve[MultiwayPosition]):
    sampled = False

    def __init__(self, setup: Setup, means: Means) -> None:
        if setup.format.payouts:
            raise SolverError("the solver takes prizes for two players only: Walk a hand takes them for any number")
        super().__init__(setup, means, one_street=True)
        self._round = MultiwayRound(setup.board, setup.ranges, setup.spec, memory_limit_mb=means.memory_mb)
        warm_up()

    @property
    def is_begun(self) -> bool:
        return self._round.iterations > 0

    @property
    def progress(self) -> float:
        return 1.0 if self.finished else self._round.iterations / (self._round.iterations + _USUAL_ITERATIONS / 2)

    def run(self, keep_going: Callable[[], bool]) -> None:
        if not self.finished:
            solver = self._round
            reached = solver.run(
                self._means.target_pct,
                max_iterations=_MOST_ITERATIONS,
                keep_going=lambda: not self.is_begun or keep_going(),
            )
            self.finished = reached or solver.iterations >= _MOST_ITERATIONS

    def exploitability_pct(self) -> float:
        return self._round.exploitability()

    def lock(self, line: Line, chances: Values) -> None:
        raise SolverError("only a street that two players begin can be locked: take the lock off")

    def view(self, line: Line) -> NodeView:
        node, names = self._follow(line), self.setup.names
        position, choices = node.position, self._choices(node)
        evs = {position.player: (choices.strategy * choices.ev_bb).sum(axis=0)} if choices else {}
        sides = tuple(
            Side(names[player], chips / CHIPS_PER_BB, self._held(position, player), shares, None, evs.get(player))
            for player, chips in node.behind.items()
            for shares in [position.shares(player)]
        )
        remark = {
            NodeKind.FOLD: f"{sides[0].name} wins the pot.",
            NodeKind.SHOWDOWN: "Showdown.",
            NodeKind.DEAL: "" if node.deals else "A player is all-in, and the solver goes no further.",
        }.get(position.kind, "")
        pot = position.pot / CHIPS_PER_BB
        return NodeView(self.setup.board, pot, sides, node.trail, choices, int(node.deals), remark)

    @property
    def _root(self) -> MultiwayPosition:
        return self._round.root

    def _is_all_in(self, position: MultiwayPosition, move: Move) -> bool:
        return move.to == self.setup.stacks[position.player]
