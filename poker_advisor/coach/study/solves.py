"""The solves along a line through a set-up. They are kept, so that the next question goes on where the last stopped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from poker_advisor.coach.study.heads_up import HeadsUpStreet
from poker_advisor.coach.study.line import Line, Step, dealt
from poker_advisor.coach.study.locks import Lock, locked_chances
from poker_advisor.coach.study.multiway import MultiwayStreet
from poker_advisor.coach.study.node_view import NodeView, Values
from poker_advisor.coach.study.setup import Setup
from poker_advisor.coach.study.street import Means
from poker_advisor.game.cards import Cards


@dataclass(frozen=True, slots=True)
class Solved:
    view: NodeView  # While an earlier street is being solved, of that street's end.
    progress: float  # 1 when the solve is finished.
    exploitability_pct: float
    sampled: bool
    players: int  # Who began that solve.


@dataclass(slots=True)
class _Locked:
    solve: HeadsUpStreet | MultiwayStreet
    locks: list[Lock] = field(default_factory=list)
    chances: dict[Line, Values] = field(default_factory=dict)

    def run(self, locks: Sequence[Lock], keep_going: Callable[[], bool]) -> None:
        """Each lock is set on the solution of those before it, so the same locks always give the same result."""
        self.solve.run(keep_going)
        while self.solve.finished and len(self.locks) < len(locks):
            lock = locks[len(self.locks)]
            self.chances[lock.at] = locked_chances(self.solve.view(lock.at), lock, self.chances.get(lock.at))
            self.solve.lock(lock.at, self.chances[lock.at])
            self.locks.append(lock)
            self.solve.run(keep_going)


class Solves:
    """Use it from one thread at a time."""

    def __init__(self) -> None:
        self._streets: list[_Locked] = []

    def follow(
        self,
        setup: Setup,
        line: Line,
        means: Means,
        locks: Sequence[Lock] = (),
        keep_going: Callable[[], bool] = lambda: True,
        *,
        stopped: bool = False,
    ) -> Solved:
        """Once `stopped`, the first solve stands as far as it got."""
        setup.check()
        trail, depth = list[Step | Cards](), 0
        while True:
            street, own = self._street(depth, setup, locks, means)
            solve, stands = street.solve, stopped and not depth and street.solve.is_begun
            if not stands:
                street.run(own, keep_going)
            within = solve.covers(line)
            view = solve.view(line[:within])
            if within == len(line) or not (solve.finished or stands):
                view = replace(view, trail=(*trail, *view.trail))
                return Solved(view, solve.progress, solve.exploitability_pct(), solve.sampled, len(setup.names))
            cards, done = dealt(line[within]), line[: within + 1]
            trail += [*view.trail, cards]
            setup, line, depth = solve.after(line[:within], cards), line[len(done) :], depth + 1
            locks = [replace(lock, at=lock.at[len(done) :]) for lock in locks if lock.at[: len(done)] == done]

    def _street(self, depth: int, setup: Setup, locks: Sequence[Lock], means: Means) -> tuple[_Locked, list[Lock]]:
        """With the locks that lie within it."""

        def own(street: _Locked) -> list[Lock]:
            return [lock for lock in locks if street.solve.covers(lock.at) == len(lock.at)]

        if not any(
            kept.solve.setup == setup and own(kept)[: len(kept.locks)] == kept.locks
            for kept in self._streets[depth : depth + 1]
        ):
            del self._streets[depth:]  # First, so that two large trees are never held at once.
            self._streets.append(_Locked((HeadsUpStreet if len(setup.names) == 2 else MultiwayStreet)(setup, means)))
        return self._streets[depth], own(self._streets[depth])
