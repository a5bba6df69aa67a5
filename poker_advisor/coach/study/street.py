"""One run of a solver on a set-up, and its nodes by their lines: all that does not depend on which solver it is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from poker_advisor.coach.study.line import Line, Step, dealt
from poker_advisor.coach.study.node_view import Choices, Values
from poker_advisor.coach.study.setup import CHIPS_PER_BB, Setup
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import Cards, check_distinct
from poker_advisor.game.tokens import Kind
from poker_advisor.search.multiway_round import MultiwayPosition
from poker_advisor.solver.postflop.cache import SolveCache
from poker_advisor.solver.postflop.position import Position
from poker_advisor.solver.postflop.tree import FOLD, Move, NodeKind, SolverError

_Position = TypeVar("_Position", Position, MultiwayPosition)
_TRACE = 1e-6  # Of a hand's weight: what stays of it on a line that it never takes, so that it still gets an answer.


@dataclass(frozen=True, slots=True)
class Means:
    memory_mb: float = 2000
    threads: int = 1
    target_pct: float = 0.5
    cache: SolveCache | None = None


@dataclass(frozen=True, slots=True)
class Reached(Generic[_Position]):
    position: _Position
    board: Cards
    behind: dict[int, int]  # Of those who are still in.
    trail: tuple[Step | Cards, ...] = ()

    @property
    def deals(self) -> bool:
        return self.position.kind is NodeKind.DEAL and all(self.behind.values())

    def board_with(self, cards: Cards) -> Cards:
        if not self.deals or len(cards) > 1:
            raise SolverError("no such cards can be dealt at this point of the line")
        check_distinct(board := (*self.board, *cards))
        return board


class StreetSolve(ABC, Generic[_Position]):
    def __init__(self, setup: Setup, means: Means, *, one_street: bool) -> None:
        """With `one_street`, each card that is dealt begins another solve."""
        self.setup, self._means, self._one_street, self.finished = setup, means, one_street, False

    @property
    @abstractmethod
    def _root(self) -> _Position: ...

    @abstractmethod
    def _is_all_in(self, position: _Position, move: Move) -> bool: ...

    def covers(self, line: Line) -> int:
        """How many of the steps lie in this solve."""
        return next((place for place, code in enumerate(line) if self._one_street and dealt(code)), len(line))

    def after(self, line: Line, cards: Cards) -> Setup:
        """The next street's spot, with the ranges that reach it."""
        node, setup = self._follow(line), self.setup
        board = node.board_with(cards)
        held = (self._held(node.position, player) + _TRACE * setup.ranges[player].weights for player in node.behind)
        return replace(
            setup.without_line(),
            names=tuple(setup.names[player] for player in node.behind),
            ranges=tuple(Range(weights).without(board) for weights in held),
            pot=node.position.pot,
            stacks=tuple(node.behind.values()),
            board=board,
        )

    def _follow(self, line: Line) -> Reached[_Position]:
        position, board, trail = self._root, self.setup.board, list[Step | Cards]()
        behind = dict(enumerate(self.setup.stacks))
        for code in line:
            steps = self._steps(position)
            if cards := dealt(code):
                board, position = Reached(position, board, behind).board_with(cards), position.deal(cards[0])
                trail.append(cards)
            elif step := next((step for step in steps if step.code == code), None):
                before, position = position, position.play(steps[step])
                behind[before.player] -= position.pot - before.pot
                if steps[step] == FOLD:
                    del behind[before.player]
                trail.append(step)
            else:
                raise SolverError(f"this tree has no move {code} at step {len(trail) + 1}: go back to its start")
        return Reached(position, board, behind, tuple(trail))

    def _steps(self, position: _Position) -> dict[Step, Move]:
        def step(move: Move) -> Step:
            name, to_bb = self.setup.names[position.player], move.to / CHIPS_PER_BB or None
            return Step(name, Kind(move.verb), to_bb, self._is_all_in(position, move))

        return {step(move): move for move in position.moves}

    def _choices(self, node: Reached[_Position]) -> Choices | None:
        if (position := node.position).kind is not NodeKind.CHOICE:
            return None
        side, steps = list(node.behind).index(position.player), tuple(self._steps(position))
        return Choices(side, steps, position.strategy(), position.move_evs() / CHIPS_PER_BB)

    def _held(self, position: _Position, player: int) -> Values:
        """A solver scales each range to a top weight of 1."""
        held: Values = position.reach(player) * self.setup.ranges[player].without(self.setup.board).weights.max()
        return held
