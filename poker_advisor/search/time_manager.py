"""When to stop, so that the answer is ready by the end of the budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from poker_advisor.search.context import Budget
from poker_advisor.search.effort import EFFORTS, Effort, Size

if TYPE_CHECKING:
    from poker_advisor.search.solution import Solution

_TO_ANSWER = 0.015  # Seconds for reading a solution and wording the advice.
_STEPS_TO_ANSWER = 3.5  # The next step, and reading the EVs, which takes about two.
_LEAST_SHARE = 0.8  # Of the time that a game takes: with less left it is not begun.


@dataclass(frozen=True, slots=True)
class TimeManager:
    budget: Budget | None  # None to ignore the clock.
    efforts: tuple[Effort, ...] = EFFORTS  # Those to choose from, the least first.
    kept: float = 0.0  # Seconds of the budget that are for later work.
    threads: int = 1

    def left(self) -> float:
        return math.inf if self.budget is None else self.budget.left() - self.kept

    def keeping(self, seconds: float) -> "TimeManager":
        return replace(self, kept=self.kept + seconds)

    def for_the_past(self, share: float) -> "TimeManager":
        return self.keeping((1 - share) * max(0.0, self.left())) if self.budget else self

    def can_start(self, size: Size) -> bool:
        return self.left() >= _LEAST_SHARE * size.seconds

    def next_effort(self, done: "Solution") -> Effort | None:
        """The greatest effort above this solution's that the time allows, on a machine as slow as it showed."""
        seconds, game = self.left() / max(1.0, done.seconds / done.size.seconds), done.subgame
        greater = self.efforts[self.efforts.index(done.effort) + 1 :] if done.effort in self.efforts else ()
        sizes = ((each, each.size(game.street.street, heads_up=game.is_heads_up)) for each in greater)
        fitting = (each for each, size in sizes if done.size.seconds < size.seconds <= seconds)
        return next(reversed([*fitting]), None)

    def keep_going(self) -> Callable[[], bool]:
        """A question to ask before each step of some work. It learns how long steps take from the budget's fall."""
        if self.budget is None:
            return lambda: True
        before, to_answer = self.left(), min(_TO_ANSWER, self.budget.seconds / 5)

        def question() -> bool:
            nonlocal before
            now = self.left()
            step, before = before - now, now
            return now > to_answer + _STEPS_TO_ANSWER * step

        return question
