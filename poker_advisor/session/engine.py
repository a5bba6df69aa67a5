"""The strategies behind the tables, on two threads: quick answers never queue behind a solve."""

import threading
from collections.abc import Callable, Mapping
from functools import partial

from poker_advisor.game.cards import parse_board, parse_hole
from poker_advisor.game.inference.sketch import sketch_spot
from poker_advisor.game.positions import Position
from poker_advisor.search.context import Context
from poker_advisor.session.advice_worker import AdviceJob, AdviceWorker
from poker_advisor.session.messages import AdviceRequest, Depth, Describe, Described, Result
from poker_advisor.session.settings import TableSettings
from poker_advisor.strategy.base import Strategy
from poker_advisor.strategy.registry import get_strategy


class Engine:
    def __init__(
        self, deliver: Callable[[str, Result], None], changed: Callable[[], None], own: Mapping[str, Strategy]
    ) -> None:
        """`own` holds strategies that are not registered, by name. `changed` is called when `warming` is."""
        self._deliver, self._changed = deliver, changed
        self._strategies = dict(own)
        self._loading = threading.Lock()
        self._warmed: dict[tuple[str, bool], bool] = {}
        self._quick = AdviceWorker("quick advice", deliver)
        self._deep = AdviceWorker("solver", deliver)

    @property
    def warming(self) -> bool:
        return not all(self._warmed.copy().values())

    def warm_up(self, settings: TableSettings) -> None:
        """Load a strategy and compile its kernels: those of quick advice first, the others if it gets a budget."""
        key = name, solves = settings.strategy, settings.budget_seconds > 0
        if key in self._warmed:
            return
        self._warmed[key] = False

        def quick() -> None:
            try:
                for board in ("", "Kd7c2h"):
                    pot_bb = 6 if board else None
                    spot = sketch_spot(parse_hole("AhQs"), parse_board(board), Position.BTN, pot_bb=pot_bb)
                    self._strategy(name).advise(spot, Context())
            finally:
                self._deep.do(deep)

        def deep() -> None:
            from poker_advisor.strategy.abilities import warm_up  # Brings NumPy.

            try:
                if solves:
                    warm_up(self._strategy(name))
            finally:
                self._warmed[key] = True
                self._changed()

        self._quick.do(quick)

    def advise(self, ask: AdviceRequest, settings: TableSettings, context: Context) -> None:
        self.warm_up(settings)
        job = AdviceJob(ask, partial(self._strategy, settings.strategy), context, settings.budget_seconds)
        if ask.depth is Depth.QUICK:
            self._deep.interrupt()
            self._quick.submit(job)
        else:
            self._deep.submit(job)

    def describe(self, ask: Describe) -> None:
        def task() -> None:
            from poker_advisor.strategy.reasons.holding import describe  # Brings NumPy.

            holding = describe(ask.hole, ask.board)
            self._deliver(ask.table, Described(ask, holding.have, holding.loses_to))

        self._quick.do(task)

    def cancel(self, table: str) -> None:
        self._deep.cancel(table)

    def stop(self) -> None:
        self._deep.stop()
        self._quick.stop()

    def _strategy(self, name: str) -> Strategy:
        with self._loading:
            if name not in self._strategies:
                self._strategies[name] = get_strategy(name)
            return self._strategies[name]
