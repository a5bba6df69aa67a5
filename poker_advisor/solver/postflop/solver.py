"""Solve one heads-up spot in slices.

solver = Solver(board, oop_range, ip_range, TreeSpec(100, 400, {"river": Sizes((0.5, 1.0), (3.0,))}))
solver.run(target_pct=0.5, keep_going=lambda: not cancelled)
solver.root.play(CHECK).strategy()
"""

import hashlib
import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import Card, Cards, parse_board
from poker_advisor.solver.postflop.engine import Engine, Forced
from poker_advisor.solver.postflop.layout import Layout
from poker_advisor.solver.postflop.position import Position
from poker_advisor.solver.postflop.records import AVERAGE, BEST
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.saved import (
    VERSION,
    Header,
    Rules,
    SavedLock,
    SolveFile,
    UnreadableSolve,
    open_solve,
    plain,
    write_solve,
)
from poker_advisor.solver.postflop.tree import IP, OOP, Node, TooLarge, TreeSpec

__all__ = ["MB", "Solver", "TooLarge", "warm_up"]

MB = 1 << 20
EVERY_CARD = Runouts()

_SLICE = 2_500_000  # Stored numbers for each thread to train between two looks at `keep_going`: about 5 ms.
_FIRST_CHECK = 20
_FIRST_LOOK, _LOOK_EVERY = 40, 12  # Iterations, for `run_steadily`. A look costs one and a half.
_PACE = 0.45  # Exploitability falls about as the iterations to the power -2, at best as -1 / this.


class Solver:
    """Making one lays the game out but allocates nothing large, so `memory_mb` can be read first.

    Only hands with some weight get a strategy, however small the weight. Use a solver from one thread at a time.
    `compact` keeps the later streets in 16 bits. By default that is done where the tree would take over 50 MB.
    """

    def __init__(
        self,
        board: Sequence[Card],
        oop: Range,
        ip: Range,
        spec: TreeSpec,
        *,
        runouts: Runouts = EVERY_CARD,
        threads: int = 1,
        isomorphism: bool = True,
        compact: bool | None = None,
        memory_limit_mb: float = math.inf,
    ) -> None:
        self.spec, self.ranges, self.runouts, self._isomorphism = spec, (oop, ip), runouts, isomorphism
        self.notes: dict[str, Any] = {}  # Plain data of the caller's, which is saved with the solve.
        self._layout = Layout(board, (oop, ip), spec, runouts, threads, isomorphism, compact)
        while self._layout.threads > 1 and self.memory_mb > memory_limit_mb:  # Each thread has its own work space.
            self._layout.share_among(self._layout.threads - 1)
        self._allocated: Engine | None = None
        if self.memory_mb > memory_limit_mb:
            raise TooLarge(self._too_large(f"{memory_limit_mb:,.0f} MB are allowed"))

    @staticmethod
    def load(path: str | PathLike[str], *, threads: int = 1, memory_limit_mb: float = math.inf) -> "Solver":
        """A saved solve, with its locks and notes. It goes on exactly as if it had never stopped."""
        with open_solve(Path(path)) as file:
            rules = file.header.rules
            solver = Solver(
                rules.board,
                *rules.ranges,
                rules.spec,
                runouts=rules.runouts,
                threads=threads,
                isomorphism=rules.isomorphism,
                compact=rules.compact,
                memory_limit_mb=memory_limit_mb,
            )
            solver._engine.restore_locks(file.header.locks)
            solver._fill(file)
            solver.notes = file.header.notes
        return solver

    def save(self, path: str | PathLike[str]) -> None:
        """The file is about as large as `memory_mb`. An old one stays until the new one is whole."""
        engine = self._engine
        header = Header(self._rules(), engine.saved_locks(), engine.iterations, engine.measured, self.notes)
        write_solve(Path(path), header, engine.learnt)

    def restore(self, path: str | PathLike[str]) -> None:
        """Take over the progress of a saved solve of this very game. Positions stay valid."""
        with open_solve(Path(path)) as file:
            if _fingerprint(file.header.rules, file.header.locks) != self.fingerprint():
                raise UnreadableSolve(f"{path} holds another game")
            self._fill(file)

    def fingerprint(self) -> str:
        """The same for two solvers exactly when their games and locks are."""
        return _fingerprint(self._rules(), self._allocated.saved_locks() if self._allocated else [])

    @property
    def board(self) -> Cards:
        return self._layout.boards[0].cards

    @property
    def memory_mb(self) -> float:
        return self._layout.memory_bytes / MB

    @property
    def locks_mb(self) -> float:
        """What the locks take besides."""
        return self._engine.lock_bytes / MB

    @property
    def betting_nodes(self) -> int:
        return self._layout.plan.tree.betting_nodes

    @property
    def iterations(self) -> int:
        """Since the start, or since a lock last changed."""
        return self._allocated.iterations if self._allocated else 0

    @property
    def root(self) -> Position:
        return Position(self._engine, self._layout.plan.tree.root)

    @property
    def current(self) -> Position:
        """Where the spec's `line` leads."""
        return self.root.follow(self._layout.plan.tree.line)

    @property
    def tree(self) -> Node:
        """The betting alone, which is the same on every board."""
        return self._layout.plan.tree.root

    def lock_on_every_board(
        self, cards: int, player: int, forced_on: Callable[[Cards, NDArray[np.intp]], Iterable[tuple[Node, Forced]]]
    ) -> None:
        """`forced_on` gets each board of so many cards and the player's combinations, and gives its locks."""
        for index, board in enumerate(self._layout.boards):
            if len(board.cards) == cards:
                for node, forced in forced_on(board.cards, self._layout.combos[player]):
                    self._engine.set_lock(index, node, forced)

    def step(self, iterations: int = 1) -> None:
        self._engine.train(max(iterations, 0))

    def run(
        self,
        target_pct: float | None = 0.5,
        *,
        max_iterations: int = 10_000,
        keep_going: Callable[[], bool] = lambda: True,
        report: Callable[[float], None] = lambda exploitability: None,
    ) -> bool:
        """Train until the exploitability is at most `target_pct` of the pot, and say whether it is.

        It stops early when `iterations` reaches `max_iterations` or `keep_going` says no, which is asked every
        few milliseconds, or after each iteration if those take longer. Call again to go on. `report` hears each
        exploitability that is measured; with no target, none is.
        """
        engine, stride = self._engine, max(1, _SLICE * self._layout.threads // (self._layout.stored + 2_000))
        with engine.helpers():
            while True:
                check = max_iterations if target_pct is None else min(self._next_check(target_pct), max_iterations)
                if self.iterations >= check and target_pct is not None:
                    report(gap := self.exploitability())
                    if gap <= target_pct:
                        return True
                    check = min(self._next_check(target_pct), max_iterations)
                if self.iterations >= max_iterations or not keep_going():
                    return False
                engine.train(min(stride, check - self.iterations))

    def run_steadily(self, iterations: int, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Train until there have been so many iterations, and leave bursts out of the average.

        Once regrets are small, one player may overreact on a rare line, and the other then takes it with every hand.
        A few such iterations can make a settled strategy ten times as exploitable. `run` with a target outlasts that.
        """
        looks = range(_FIRST_LOOK, iterations - _LOOK_EVERY + 1, _LOOK_EVERY) if len(self.board) < 5 else ()
        for stop in [each for each in (*looks, iterations) if each > self.iterations]:
            self.run(None, max_iterations=stop, keep_going=keep_going)
            if self.iterations < stop or not looks:
                return
            self._engine.keep_the_better(self.exploitability(), last=stop == iterations)

    def iterations_for(self, target_pct: float) -> int:
        """A hopeful guess at the iterations that the target takes in all, from the last exploitability measured."""
        iterations, gap = self._engine.measured
        return math.ceil(iterations * math.pow(gap / max(target_pct, 1e-9), _PACE))

    def ev(self, player: int = OOP) -> float:
        """The chips that the player expects to collect, less those put in from the root on."""
        return self._value(player, AVERAGE)

    def best_response_ev(self, player: int) -> float:
        """`ev` if the player replied perfectly to the other's strategy, within the player's own locks."""
        return self._value(player, BEST)

    def exploitability(self) -> float:
        """What a perfect reply gains, averaged over the players, as a percentage of the pot."""
        together = self.spec.pot if self.spec.is_zero_sum else self.ev(OOP) + self.ev(IP)
        gap = max(0.0, 50 * (self.best_response_ev(OOP) + self.best_response_ev(IP) - together) / self.spec.pot)
        self._engine.measured = self.iterations, gap
        return gap

    def game_values(self) -> tuple[float, float]:
        """The best estimate of each player's EV in perfect play.

        Without rake the true value lies between the two best responses, so their middle is within the exploitability
        of it. On random rivers it was also nearer than `ev`, which leans to the player trained second.
        """
        if not self.spec.is_zero_sum:
            return self.ev(OOP), self.ev(IP)
        oop = (self.best_response_ev(OOP) + self.spec.pot - self.best_response_ev(IP)) / 2
        return oop, self.spec.pot - oop

    @property
    def _engine(self) -> Engine:
        if self._allocated is None:
            try:
                self._allocated = Engine(self._layout)
            except MemoryError as error:
                raise TooLarge(self._too_large("the system refused them")) from error
        return self._allocated

    def _rules(self) -> Rules:
        oop, ip = (hands.weights.tolist() for hands in self.ranges)
        return Rules(self.board, (oop, ip), self.spec, self.runouts, self._isomorphism, self._layout.compact)

    def _fill(self, file: SolveFile) -> None:
        with self._engine.replaced(file.header.iterations, file.header.measured) as arrays:
            file.fill(arrays)

    def _next_check(self, target_pct: float) -> int:
        """Measuring costs most of an iteration, so it waits until the target may be met."""
        iterations, gap = self._engine.measured
        if iterations < _FIRST_CHECK:
            return _FIRST_CHECK
        if gap <= target_pct:
            return iterations
        return max(min(self.iterations_for(target_pct), 3 * iterations), iterations + 2 + iterations // 30)

    def _value(self, player: int, mode: int) -> float:
        return (self._engine.mean_value(player, mode) + 0.5) * self.spec.pot

    def _too_large(self, limit: str) -> str:
        return (
            f"the tree needs {self.memory_mb:,.0f} MB, but {limit}: "
            "use fewer bet sizes, cap the raises, narrow the ranges, or sample the turn and river cards"
        )


def _fingerprint(rules: Rules, locks: list[SavedLock]) -> str:
    read = msgspec.msgpack.decode(plain(rules), type=Rules)  # A size of 3 and one of 3.0 are the same.
    return hashlib.sha256(plain((VERSION, read, locks))).hexdigest()[:32]


@cache
def warm_up() -> None:
    """Compile the kernels, or load them from the cache, so that the first real solve is not held up."""
    hands = Range.parse("AA,KK")
    Solver(parse_board("2c7d9hJs"), hands, hands, TreeSpec(1, 1, {}), runouts=Runouts(rivers=0)).step()
