"""A whole match: shared out among processes, and summed up with its 95% interval."""

import heapq
import math
import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from poker_advisor.game.action_text import betting_text
from poker_advisor.game.cards import cards_text
from poker_advisor.practice.match import ArenaHand, Match, play_deals

SITTING_HANDS = 1000  # A scout learns for this many hands, and then starts afresh.
COSTLY_DEALS = 20


@dataclass(frozen=True, slots=True)
class MatchResult:
    rate: float  # Big blinds per 100 hands; or for sit-and-gos, the profit in percent of the buy-in.
    ci95: float | None  # Half the width of the interval; None after a single deal.
    played: int  # Hands or sit-and-gos.
    costliest: Sequence[tuple[float, str]] = ()  # The deals that lost most in all: big blinds, and the worst hand.

    @staticmethod
    def of(rates: Sequence[float], seats: int, costliest: Sequence[tuple[float, str]] = ()) -> "MatchResult":
        """From independent samples, each played once in every seat."""
        count = len(rates)
        ci95 = _t_quantile(count - 1) * statistics.stdev(rates) / math.sqrt(count) if count > 1 else None
        return MatchResult(statistics.fmean(rates), ci95, count * seats, costliest)


def run_match(
    match: Match, hands: int, executor: Executor | None = None, progress: Callable[[int], None] = lambda done: None
) -> MatchResult:
    """Play at least `hands` hands, in whole deals. Without a time budget, the seed alone fixes the result."""
    deals = math.ceil(hands / match.seats)
    size = math.ceil(SITTING_HANDS / match.seats) if match.exploit else max(1, min(100, deals // 100))
    batches = [range(first, min(deals, first + size)) for first in range(0, deals, size)]
    totals: list[float] = []
    costliest: list[tuple[float, str]] = []
    for batch, worst in (executor.map if executor else map)(partial(_play_batch, match), batches):
        totals += batch
        costliest = heapq.nsmallest(COSTLY_DEALS, costliest + worst)
        progress(len(totals) * match.seats)
    return MatchResult.of([100 * total / match.seats for total in totals], match.seats, costliest)


def _t_quantile(freedom: int) -> float:
    """Student's 97.5% point, from its series in 1/freedom; the first two are from the table."""
    return {1: 12.706, 2: 4.303}.get(freedom) or 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def _play_batch(match: Match, deals: range) -> tuple[list[float], list[tuple[float, str]]]:
    """Each deal's total. The hands of a deal share their cards, so the deal is the independent sample."""
    played = play_deals(match, deals)
    by_deal = [played[first : first + match.seats] for first in range(0, len(played), match.seats)]
    won = [math.fsum(hand.won_bb for hand in hands) for hands in by_deal]
    worst = heapq.nsmallest(COSTLY_DEALS, range(len(won)), key=won.__getitem__)
    stories = [(won[i], _story(min(by_deal[i], key=lambda hand: hand.won_bb))) for i in worst if won[i] < -0.05]
    return [math.fsum(hand.scored_bb for hand in hands) for hands in by_deal], stories


def _story(played: ArenaHand) -> str:
    spot = played.dealer.hand.spot(played.seat)
    acted = {move.player for move in spot.moves if move.added or move.street}
    others = [
        player
        for index, player in enumerate(spot.players)
        if index != spot.hero and (index in acted or not player.folded)
    ]
    holes = [f"{player.position} {cards_text(played.dealer.holes[player.seat])}" for player in (spot.me, *others)]
    board = f" on {cards_text(spot.board)}" if spot.board else ""
    return f"deal {played.deal}, {holes[0]} against {' and '.join(holes[1:])}{board}: {betting_text(spot, folds=True)}"
