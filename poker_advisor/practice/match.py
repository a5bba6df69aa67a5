"""The hands of a match: each deal is played once with the player under test in every seat."""

import random
import time
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeGuard

import numpy as np

from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import COMBOS, Cards
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.rake import GivenRake, cash_game
from poker_advisor.game.spot import Spot
from poker_advisor.game.tokens import HandStarted, Seat
from poker_advisor.opponents.scout import Scout
from poker_advisor.practice.bots import Population, for_hand, get_bot, sample
from poker_advisor.practice.dealer import Dealer, shuffled
from poker_advisor.practice.lbr import LBR, LocalBestResponse
from poker_advisor.practice.luck import Luck
from poker_advisor.practice.range_score import RangeScore
from poker_advisor.search.context import Budget, Context
from poker_advisor.search.effort import effort_numbered
from poker_advisor.strategy.abilities import PlaysRanges, RangePolicy, warm_up
from poker_advisor.strategy.base import Strategy
from poker_advisor.strategy.best import BestStrategy

BIG_BLIND = 100
MAX_SEATS = 9
MAX_STACK_BB = 10_000
HERO_NAME = "A"
FOR_CHIPS = "chips"


@dataclass(frozen=True, slots=True)
class Match:
    """`player` against a table of `opponent`."""

    player: str
    opponent: str
    seats: int = 2
    seed: int = 0
    budget: float = 0.0  # Seconds a decision.
    stack_bb: float = 100
    exploit: bool = False  # The player learns about the others, whose names stay the same from hand to hand.
    effort: int | None = None  # For `best`: fixed work in place of the budget, so that the seed fixes the result.
    rake: GivenRake | None = None

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= MAX_SEATS:
            raise AdvisorError(f"a match has 2 to {MAX_SEATS} seats, not {self.seats}")
        if not 1 <= self.stack_bb <= MAX_STACK_BB:
            raise AdvisorError(f"the stacks must be 1 to {MAX_STACK_BB:,} big blinds, not {self.stack_bb:g}")
        if self.opponent == LBR or (self.player == LBR and self.seats > 2):
            raise AdvisorError(f"the local best response plays heads-up and is named first: arena {LBR} rules")
        if self.player == LBR and cash_game(self.rake, BIG_BLIND).rake:
            raise AdvisorError("the local best response measures leaks without a rake")
        if self.effort is not None:
            effort_numbered(self.effort)
        for name in {self.player, self.opponent} - {LBR, FOR_CHIPS}:
            get_bot(name)


@dataclass(frozen=True, slots=True)
class ArenaHand:
    deal: int
    seat: int
    won_bb: float  # With the board's luck taken out.
    scored_bb: float  # The same on average, and with more of the luck taken out where the opponents' play is known.
    dealer: Dealer


def play_deals(match: Match, deals: range) -> list[ArenaHand]:
    """Play these deals in this process, with a new scout. It has the shipped model, as on every machine."""
    scout = Scout(ignored={HERO_NAME}) if match.exploit else None
    return [played for deal in deals for played in _Deal(match, deal, scout).in_every_seat()]


class _ForChips(BestStrategy):
    """`best`, told nothing of the prizes."""

    def advise(self, spot: Spot, context: Context) -> Advice:
        return super().advise(replace(spot, format=replace(spot.format, type=None, payouts=())), context)


@cache
def seated(name: str, side: int, effort: int | None) -> Strategy:
    """One instance for each side in a process, compiled before any clock starts."""
    bot = BestStrategy(effort) if name == "best" else _ForChips(effort) if name == FOR_CHIPS else get_bot(name)
    warm_up(bot)
    return bot


class _Deal:
    def __init__(self, match: Match, number: int, scout: Scout | None) -> None:
        self.match, self.number, self.scout = match, number, scout
        self.seed = abs(match.seed), number
        self.deck: Cards = shuffled(match.seed, number)
        self.opponent = seated(match.opponent, 1, match.effort)
        probe = LocalBestResponse(self.opponent, self._context) if match.player == LBR else None
        self.player = probe or seated(match.player, 0, match.effort)
        # Those who act by their whole range's policy, over which the score is averaged.
        self.by_range: list[Strategy] = []
        if isinstance(self.opponent, PlaysRanges) and (probe or match.opponent == Population.name):
            is_exact = match.player == Population.name or (match.player == "best" and match.effort is not None)
            self.by_range = [self.opponent, self.player] if is_exact else [self.opponent]
        # The opponents meet the same spots again as the player moves round.
        self.answers: dict[object, tuple[Advice, RangePolicy | None]] = {}
        self.luck: Luck | None = None

    def in_every_seat(self) -> list[ArenaHand]:
        hands = [self._play(seat) for seat in range(self.match.seats)]
        if self.scout:  # Only now, so that nothing learnt from these cards is used on them.
            for played in hands:
                self.scout.watch(played.dealer.tokens)
        return hands

    def _play(self, hero: int) -> ArenaHand:
        count, stack = self.match.seats, round(self.match.stack_bb * BIG_BLIND)
        seats = tuple(Seat(n, stack, HERO_NAME if n == hero else f"B{(n - hero) % count}") for n in range(count))
        hand_id = f"{self.match.seed}-{self.number}-{hero}"
        start = HandStarted(hand_id, seats, 0, BIG_BLIND // 2, BIG_BLIND, format=cash_game(self.match.rake, BIG_BLIND))
        dealer, luck = Dealer(start, self.deck), 0.0
        # A seat draws the same numbers whoever sits in it, so equal strategies cancel exactly.
        draws = [random.Random(f"play {self.match.seed} {self.number} {seat}") for seat in range(count)]
        hand = dealer.hand
        hidden = [seat for seat in range(count) if self._acts_by_range(self.player if seat == hero else self.opponent)]
        score = RangeScore(dealer, hero, hidden, self.seed) if self.by_range else None
        while not dealer.over:
            if (seat := hand.to_act) is None:
                if hand.needs_board and hero in hand.live:
                    luck += self._luck(dealer).of_next_cards(hero, hand.pots(), len(hand.board))
                dealer.advance()
            elif hand.seats[hero].folded and not self.scout:
                break
            else:
                advice, policy = self._answer(dealer.spot(), seat == hero)
                action = sample(advice, draws[seat])
                if score:
                    score.count(policy or {each.action: np.full(len(COMBOS), each.p) for each in advice.mix}, action)
                dealer.act(action)
        won = (hand.net()[hero] if dealer.over else -hand.seats[hero].invested) - luck
        return ArenaHand(self.number, hero, won / BIG_BLIND, (score.chips if score else won) / BIG_BLIND, dealer)

    def _luck(self, dealer: Dealer) -> Luck:
        if self.luck is None:
            self.luck = Luck(list(dealer.holes.values()), dealer.board, np.random.default_rng(self.seed))
        return self.luck

    def _context(self) -> Context:
        return Context(Budget.starting_now(self.match.budget, time.monotonic))

    def _answer(self, spot: Spot, is_player: bool) -> tuple[Advice, RangePolicy | None]:
        if is_player:
            profiles = self.scout.profiles(spot) if self.scout else {}
            return self._asked(self.player, spot, replace(self._context(), profiles=profiles))
        key = spot.hero, spot.board, spot.moves
        if key not in self.answers:
            self.answers[key] = self._asked(self.opponent, spot, self._context())
        return self.answers[key]

    def _asked(self, strategy: Strategy, spot: Spot, context: Context) -> tuple[Advice, RangePolicy | None]:
        if self._acts_by_range(strategy):
            policy = strategy.range_policy(replace(spot, hole=None), context)
            return for_hand(policy, spot, ""), policy
        return strategy.advise(spot, context), None

    def _acts_by_range(self, strategy: Strategy) -> TypeGuard[PlaysRanges]:
        return any(strategy is each for each in self.by_range)
