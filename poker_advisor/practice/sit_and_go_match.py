"""A match of sit-and-gos: each is played once with the player under test in every seat."""

import math
import random
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

import numpy as np

from poker_advisor.game.advice import Advice
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.payouts import SIT_AND_GO_STACK
from poker_advisor.game.pots import award
from poker_advisor.game.spot import Spot
from poker_advisor.game.tokens import Seat
from poker_advisor.practice.arena import MatchResult
from poker_advisor.practice.bots import sample
from poker_advisor.practice.dealer import Dealer, shuffled
from poker_advisor.practice.lbr import LBR
from poker_advisor.practice.luck import Luck
from poker_advisor.practice.match import Match, seated
from poker_advisor.practice.sit_and_go import SitAndGo, stacks_of
from poker_advisor.search.context import Budget, Context
from poker_advisor.solver.icm import prize_equities


def run_sit_and_gos(
    match: Match,
    game: SitAndGo,
    games: int,
    executor: Executor | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> MatchResult:
    """Play at least `games`. The games of one seed share their cards, so the seed is the independent sample.

    The buy-ins make up the prizes.
    """
    if match.player == LBR or match.exploit or match.rake:
        raise AdvisorError(f"a sit-and-go is played without {LBR}, --exploit and --rake")
    seeds, profits = math.ceil(games / match.seats), []
    for won in (executor.map if executor else map)(partial(in_every_seat, match, game), range(seeds)):
        profits.append(100 * (won / sum(game.prizes.payouts) - 1))
        progress(len(profits) * match.seats)
    return MatchResult.of(profits, match.seats)


def in_every_seat(match: Match, game: SitAndGo, number: int) -> float:
    """The sum of the player's prizes. One who plays just as the others do wins the pool exactly."""
    bots = seated(match.opponent, 1, match.effort), seated(match.player, 0, match.effort)
    answers: dict[tuple[bool, Spot], Advice] = {}  # The same spots come again as the player moves round.

    def advise(spot: Spot, is_player: bool) -> Advice:
        if (is_player, spot) not in answers:
            context = Context(Budget.starting_now(match.budget, time.monotonic))
            answers[is_player, spot] = bots[is_player].advise(spot, context)
        return answers[is_player, spot]

    return sum(_prize(match, game, number, hero, advise) for hero in range(match.seats))


def _prize(match: Match, game: SitAndGo, number: int, hero: int, advise: Callable[[Spot, bool], Advice]) -> float:
    """Less the luck of the boards that were dealt with nobody left to bet."""
    stacks, button, luck = dict.fromkeys(range(match.seats), SIT_AND_GO_STACK), None, 0.0
    seed = abs(match.seed) * 10**9 + number
    for played in range(10**6):
        seats = [Seat(seat, chips) for seat, chips in stacks.items()]
        dealer = game.deal(f"{seed}-{played}", seats, played, button, shuffled(seed, played))
        hand, draws, dealt = dealer.hand, [random.Random(f"play {seed} {played} {seat}") for seat in stacks], None
        while not dealer.over:
            if (seat := hand.to_act) is not None:
                dealer.act(sample(advise(dealer.spot(), seat == hero), draws[seat]))
                continue
            if dealt is None and hand.needs_board and not hand.can_bet:
                dealt = len(hand.board)
            dealer.advance()
        if dealt is not None:
            luck += _luck(dealer, game, dealt, np.random.default_rng([seed, played]))[hero]
        before, after = stacks_of(dealer)
        if finish := game.finish(hero, before, after):
            return finish[1] - luck
        stacks, button = stacks | after, hand.start.button
    raise AssertionError("the blinds end every game")


def _luck(dealer: Dealer, game: SitAndGo, dealt: int, rng: np.random.Generator) -> dict[int, float]:
    """What the real board gave each seat in prizes by the ICM, above the mean of all boards. It averages zero."""
    (before, after), hand = stacks_of(dealer), dealer.hand
    seats, live, paid = list(before), hand.live, dict((hand.end and hand.end.collected) or ())
    values = Luck([dealer.holes[seat] for seat in seats], dealer.board, rng).values(dealt)
    own = np.array([values[seats.index(seat)] for seat in live])
    orders, counts = np.unique((own[:, None] > own).sum(axis=1), axis=1, return_counts=True)
    awards = (award(hand.pots(), dict(zip(live, order, strict=True))) for order in orders.T.tolist())
    finals = [[after[seat] - paid.get(seat, 0) + won.get(seat, 0) for seat in seats] for won in (paid, *awards)]
    real, *others = prize_equities(finals, game.prizes.payouts, started=list(before.values()))
    return dict(zip(seats, (real - np.average(others, 0, counts)).tolist(), strict=True))
