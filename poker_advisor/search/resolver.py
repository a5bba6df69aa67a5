"""Nested re-solving within one round: a real move that the last tree lacks or hardly plays gets a new solve.

Each new solve starts from the same root, so the opponents keep every other way to play their hands. The hero's earlier
decisions are locked to what was advised, so the hero's range is the real one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from poker_advisor.search.cache import SolutionCache
from poker_advisor.search.effort import Effort
from poker_advisor.search.heads_up import HeadsUpSolution
from poker_advisor.search.line import Line
from poker_advisor.search.multiway import MultiwaySolution
from poker_advisor.search.solution import Shape, Solution
from poker_advisor.search.subgame import LIKE_FOR_OPPONENTS, NodeStrategy, Subgame, nearest
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.solver.multiway.tree import Branch, Node, Option

Weights = NDArray[np.float64]

_RARE = 0.03  # Of a range. A move that fewer hands make is solved again as one that was seen.


@dataclass(frozen=True, slots=True)
class Solved:
    likelihoods: list[Weights]  # Of each move of the line.
    strategy: NodeStrategy
    evs: Weights
    error: float  # As a share of the pot.
    folds: dict[Branch, dict[int, Weights]]  # After each bet, how often each opponent folds if those before have.


def solution_of(game: Subgame, shape: Shape, effort: Effort) -> Solution:
    return (HeadsUpSolution if game.is_heads_up else MultiwaySolution)(game, shape, effort)


class _OutOfTime(Exception):
    pass


class Resolver:
    def __init__(self) -> None:
        self.cache = SolutionCache()

    def decide(self, game: Subgame, line: Line, extra: Branch | None, timer: TimeManager) -> Solved | None:
        """The hero's decision at the end of the line, with `extra` among its branches."""
        with self._walk(game, line, timer) as walk:
            solution = walk.at_turn(len(line), extra, last=True)
            node = solution.path(line)[-1]
            folds = {bet: _folds(solution, child) for bet, child in zip(node.branches, node.children, strict=True)}
            folds = {branch: each for branch, each in folds.items() if branch.option >= Option.RAISE}
            strategy = solution.strategy(node)
            return Solved(walk.likelihoods(solution), strategy, solution.evs(node), solution.size.error, folds)
        return None

    def likelihoods(
        self, game: Subgame, line: Line, timer: TimeManager, *, ahead: bool = False
    ) -> list[Weights] | None:
        """How often each hand makes each move of the line. Thinking `ahead` uses all the time that there is.

        The opponents' are blurred, unless this very solve will also answer the next decision.
        """
        with self._walk(game, line, timer) as walk:
            return walk.likelihoods(walk.holding(line, last=ahead), blur=walk.end.is_over or not ahead)
        return None

    @contextmanager
    def _walk(self, game: Subgame, line: Line, timer: TimeManager) -> Iterator["_Walk"]:
        walk = _Walk(self.cache, game, line, timer)
        try:
            yield walk
        except _OutOfTime:
            pass
        finally:
            for solution in sorted(walk.solutions.values(), key=lambda solution: solution is walk.answer):
                if solution.iterations:
                    self.cache.put(solution)


class _Walk:
    """The solves along one line."""

    def __init__(self, cache: SolutionCache, game: Subgame, line: Line, timer: TimeManager) -> None:
        self._cache, self._game, self._line, self._timer = cache, game, line, timer
        self.solutions: dict[Shape, Solution] = {}
        self.answer: Solution | None = None  # The cache keeps it longest.
        self._advised: dict[int, NodeStrategy] = {}
        self._actors, self.end = [], game.root
        for move in line:
            self._actors.append(self.end.actor)
            self.end = self.end.after(*move)

    def likelihoods(self, solution: Solution, *, blur: bool = False) -> list[Weights]:
        """The hero's are never blurred: play that counts on hands which the hero does not hold can be exploited."""
        found, held = [], {player: self._game.weights(player) for player in self._game.root.live}
        for place, (node, move) in enumerate(zip(solution.path(self._line), self._line, strict=False)):
            if (actor := self._actors[place]) == self._game.hero:
                advised = self._advice(place)
                found.append(advised.played[advised.index(move)])
            else:
                found.append(solution.likelihood(node, move, held[actor] if blur else None))
                held[actor] = held[actor] * (found[-1] + 1e-12)
        return found

    def at_turn(self, place: int, move: Branch | None, *, last: bool = False) -> Solution:
        """The solution of the hero's decision at this place, with `move` among its branches."""
        line = self._line[:place]
        if move and not self._holds(self._solution(self._shape(line)), (*line, move)):
            return self._solved(self._shape((*line, move)), last)
        return self._checked(line, last)

    def holding(self, line: Line, *, last: bool) -> Solution:
        """A solution whose tree has the whole line: that of the hero's last decision, if it does."""
        turns = [place for place, actor in enumerate(self._actors) if actor == self._game.hero]
        if turns and not self._game.is_heads_up:
            latest = self.at_turn(turns[-1], line[turns[-1]])
            if self._holds(latest, line):
                return latest
        return self._checked(line, last)

    def _advice(self, place: int) -> NodeStrategy:
        if place not in self._advised:
            solution = self.at_turn(place, self._line[place])
            self._advised[place] = solution.strategy(solution.path(self._line[:place])[-1])
        return self._advised[place]

    def _checked(self, line: Line, last: bool) -> Solution:
        """Heads-up, solved again if an opponent's move turns out to be rare."""
        shape = self._shape(line)
        solution = self._solved(shape, last and not self._game.is_heads_up)
        if rare := self._rare(solution, line) - shape.seen:
            shape = Shape(solution.spelt(line)[: max(len(shape.line), max(rare) + 1)], shape.seen | rare)
        return self._solved(shape, last)

    def _rare(self, solution: Solution, line: Line) -> frozenset[int]:
        if not self._game.is_heads_up:
            return frozenset()
        rare, held = set(), self._game.weights(sum(self._game.root.live) - self._game.hero)
        for place, (node, move) in enumerate(zip(solution.path(line), line, strict=False)):
            if self._actors[place] != self._game.hero:
                strategy = solution.strategy(node)
                after = held * strategy.played[strategy.index(move)]
                if move.option >= Option.RAISE and (after.sum() < _RARE * held.sum() or solution.unheld(node)):
                    rare.add(place)
                held = after
        return frozenset(rare)

    def _shape(self, line: Line) -> Shape:
        """A crowded tree is grown around the whole line. A heads-up one needs it only up to the last odd size."""
        theirs = {place for place, actor in enumerate(self._actors[: len(line)]) if actor != self._game.hero}
        if not self._game.is_heads_up:
            return Shape(line, frozenset(p for p in theirs if line[p].option is not Option.FOLD and line[p].to))
        shape = Shape()
        while (held := len(self._solution(shape).path(line)) - 1) < len(line):
            assert held >= len(shape.line)
            solution = self._solution(shape)
            node = solution.path(line)[-1]
            odd = held in theirs and (
                nearest(node.branches, line[held], LIKE_FOR_OPPONENTS) is None or solution.unheld(node)
            )
            shape = Shape(solution.spelt(line)[: held + 1], shape.seen | {held} if odd else shape.seen)
        return shape

    def _holds(self, solution: Solution, line: Line) -> bool:
        return len(solution.path(line)) > len(line)

    def _solution(self, shape: Shape) -> Solution:
        if shape not in self.solutions:
            self.solutions[shape] = self._cache.take(self._game, shape) or solution_of(
                self._game, shape, self._timer.efforts[0]
            )
        return self.solutions[shape]

    def _solved(self, shape: Shape, last: bool) -> Solution:
        """A small game comes first. It shows how fast the machine is just now, and stands if a larger one runs late."""
        solution = self._solution(shape)
        if last or not solution.is_settled:
            self._improve(solution, self._timer)
        if not solution.is_usable:
            raise _OutOfTime
        if last and solution.finished and (effort := self._timer.next_effort(solution)):
            self._improve(larger := solution_of(self._game, shape, effort), self._timer)
            solution = larger if larger.is_settled else solution
        if last:
            self.solutions[shape] = self.answer = solution
        return solution

    def _improve(self, solution: Solution, timer: TimeManager) -> None:
        turns = [place for place in range(len(solution.shape.line) - 1) if self._actors[place] == self._game.hero]
        advised = {} if solution.iterations else {place: self._advice(place) for place in turns}
        if solution.iterations or timer.can_start(solution.size):
            before = timer.left()
            solution.improve(timer, advised)
            if timer.budget and (after := timer.left()) > 0:  # A budget that is cut short says nothing of the time.
                solution.seconds += before - after


def _folds(solution: Solution, node: Node) -> dict[int, Weights]:
    folds = {}
    while node.branches and (place := nearest(node.branches, Branch(Option.FOLD))) is not None:
        folds[node.state.actor], node = solution.strategy(node).played[place], node.children[place]
    return folds
