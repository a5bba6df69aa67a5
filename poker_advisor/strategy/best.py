"""The default strategy: the solution of the game that is really being played, leaning as far as the data supports."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from poker_advisor.equity.ranges import Range
from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import parse_board, parse_hole
from poker_advisor.game.errors import SpotError
from poker_advisor.game.inference.sketch import sketch_spot
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import Action, Doubt, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.search.context import Context
from poker_advisor.search.effort import EFFORTS, effort_numbered
from poker_advisor.search.search import Result, Search, leans
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.solver.preflop.tables import load_all
from poker_advisor.strategy.abilities import RangePolicy
from poker_advisor.strategy.advice import bare_advice, beside_equilibrium, explained
from poker_advisor.strategy.baselines.rules.strategy import RulesStrategy, decide
from poker_advisor.strategy.doubts import doubts_that_matter

if TYPE_CHECKING:
    from poker_advisor.search.resolver import Resolver

_FOR_A_DOUBT, _MOST_FOR_DOUBTS = 0.12, 0.25  # Seconds, and a share of the budget.
_FOR_THE_EQUILIBRIUM = 0.2  # Of a budget, from one second on.
_MISTAKE = 0.05  # Of the pot: a doubt matters if it could make the advice lose this much more.


class BestStrategy:
    def __init__(self, effort: int | None = None) -> None:
        """With an `effort`, from 0 to 3, the work is fixed and repeatable, and budgets are ignored."""
        self._effort = None if effort is None else effort_numbered(effort)
        self._rules = RulesStrategy()

    def warm_up(self) -> None:
        """Solve one small spot of each kind, which compiles every kernel and loads every table."""
        load_all()
        for opponents in (1, 2):
            hole, board = parse_hole("AhQs"), parse_board("2c7d9hJs")
            spot = sketch_spot(hole, board, Position.BTN, opponents=opponents, pot_bb=8)
            BestStrategy(0).advise(replace(spot, doubts=()), Context())

    def advise(self, spot: Spot, context: Context) -> Advice:
        return self.weigh(spot, context, None)

    def weigh(self, spot: Spot, context: Context, played: Action | None) -> Advice:
        """As `advise`, and the advice also lists what was played, with its EV."""
        return self.weigh_with_solve(spot, context, played)[0]

    def weigh_with_solve(self, spot: Spot, context: Context, played: Action | None) -> tuple[Advice, Result | None]:
        if spot.hole is None:
            raise SpotError("there is no advice without the hero's cards")
        timer, seconds = self._timer(context), context.budget.seconds
        for_doubts = min(_FOR_A_DOUBT * (len(spot.doubts) + (not spot.pot.is_exact)), _MOST_FOR_DOUBTS * seconds)
        compares = context.compare and leans(spot, context) and (seconds >= 1 or timer.budget is None)
        first = timer.keeping(for_doubts + _FOR_THE_EQUILIBRIUM * seconds * compares)
        if (result := self._solve(spot, context, first, played)) is None:
            return replace(self._rules.advise(spot, context), final=not _has_a_choice(spot)), None
        advice = bare_advice(spot, result)
        if compares and (other := self._solve(spot, replace(context, exploit=False), timer.keeping(for_doubts))):
            advice = beside_equilibrium(spot, advice, bare_advice(spot, other))
        doubts = self._doubts(spot, context, advice, timer)
        return replace(explained(spot, advice, result, context), doubts=doubts), result

    def solve(self, spot: Spot, context: Context, also: Action | None = None) -> Result | None:
        """The decision for every hand. None without a choice, or without the time to better the rules of thumb."""
        return self._solve(spot, context, self._timer(context), also)

    def prepare(self, spot: Spot, context: Context) -> None:
        if spot.opponents and not spot.me.folded and self._timer(context).left() > 0:
            self.ranges(spot, context)

    def range_policy(self, spot: Spot, context: Context) -> RangePolicy:
        result = self.solve(spot, context)
        return dict(zip(result.actions, result.mix, strict=True)) if result else self._rules.range_policy(spot, context)

    def ranges(self, spot: Spot, context: Context) -> dict[int, Range]:
        """What each player who is still in holds, by index, as the others see it: the hero's cards are not removed."""
        ranges = self._search(spot, context, self._timer(context)).ranges()
        return {player: Range(weights) for player, weights in ranges.items()}

    def _solve(self, spot: Spot, context: Context, timer: TimeManager, also: Action | None = None) -> Result | None:
        if not _has_a_choice(spot) or (spot.board and timer.left() <= 0):
            return None
        return self._search(spot, context, timer).decide(also if also and spot.allows(also) else None)

    def _search(self, spot: Spot, context: Context, timer: TimeManager) -> Search:
        return Search(spot, context, (lambda: self._resolver) if timer.left() > 0 else None, timer)

    def _timer(self, context: Context) -> TimeManager:
        budget, efforts = (None, (self._effort,)) if self._effort else (context.budget, EFFORTS)
        return TimeManager(budget, efforts, threads=context.threads)

    @cached_property
    def _resolver(self) -> "Resolver":
        from poker_advisor.search.resolver import Resolver  # Brings Numba, which quick advice must not wait for.

        return Resolver()

    @cached_property
    def _rough(self) -> "BestStrategy":
        return BestStrategy()

    def _doubts(self, spot: Spot, context: Context, advice: Advice, timer: TimeManager) -> tuple[Doubt, ...]:
        """Solve the spot and each other way that it might be, all at the least effort, so that they compare."""
        if not spot.doubts and spot.pot.is_exact:
            return ()
        chosen, least = advice.action.kind, replace(timer, efforts=EFFORTS[:1])

        def loss(other: Spot) -> float | None:
            if (result := self._rough._solve(other, context, least)) is None:
                return None
            evs = [(choice.action.kind, choice.ev_bb or 0.0) for choice in bare_advice(other, result).mix]
            best = max(ev for _, ev in evs)
            return (best - max((ev for kind, ev in evs if kind is chosen), default=best)) / other.bb(other.pot.likely)

        usual, by_rules = loss(spot), decide(spot)[0].action.kind

        def action_if(other: Spot) -> Kind:
            if usual is None or (lost := loss(other)) is None:
                flips = decide(other)[0].action.kind is not by_rules
            else:
                flips = lost > usual + _MISTAKE
            return next(kind for kind in Kind if kind is not chosen) if flips else chosen

        return doubts_that_matter(spot, chosen, action_if)


def _has_a_choice(spot: Spot) -> bool:
    return bool(spot.opponents and spot.me.stack and (spot.to_call or spot.effective_stack))
