"""A local best response (Lisý and Bowling, 2017): a heads-up probe whose winnings are a floor on a strategy's leaks.

It knows how its opponent plays every hand but never which one is held. It keeps the range by Bayes' rule, and takes
the action that is best if the hand were then checked down.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.preflop import EQUITY
from poker_advisor.equity.ranges import CARD_COMBOS, COMBO_CLASS
from poker_advisor.equity.showdown import showdown
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.cards import COMBOS, combo_index
from poker_advisor.game.errors import SpotError
from poker_advisor.game.hand import Hand
from poker_advisor.game.spot import FOLD, Action, Spot, Street
from poker_advisor.game.tokens import Acted, BoardDealt, HandStarted, Seat
from poker_advisor.search.context import Context
from poker_advisor.strategy.abilities import PlaysRanges, RangePolicy
from poker_advisor.strategy.base import Strategy
from poker_advisor.strategy.baselines.rules.charts import PLACE

Weights = NDArray[np.float64]

LBR = "lbr"
SIZES = (0.5, 1.0, np.inf)  # Of the pot.
# A greedy bet on an early street gives up the larger leaks of later ones, so until this street the probe only calls.
PROBES_FROM = Street.TURN
GROUPS = 24  # A strategy with no `range_policy` is asked about one hand from each of this many bands of strength.
UNEXPECTED = 0.0005  # The weight left to a hand that should not have taken the action seen.


class LocalBestResponse:
    """Make one for each deal: it remembers what the target answered."""

    def __init__(self, target: Strategy, context: Callable[[], Context]) -> None:
        """`context` gives the target the same time to think about a question as about a real decision."""
        self._target, self._context = target, context
        self._policies: dict[Spot, RangePolicy] = {}

    def advise(self, spot: Spot, context: Context) -> Advice:
        if spot.hole is None or len(spot.players) != 2:
            raise SpotError("the local best response needs its cards and a single opponent")
        if spot.street < PROBES_FROM and spot.to_call <= min(spot.pot.likely / 2, spot.effective_stack / 8):
            return Advice((Choice(spot.passive, 1.0),), LBR)
        weights, bets = self._range(spot), map(spot.pot_sized, SIZES if spot.street >= PROBES_FROM else ())
        actions = dict.fromkeys((spot.give_up, spot.passive, *bets))
        values = {action: self._value(spot, action, weights) for action in actions}
        best = max(values, key=values.__getitem__)
        return Advice(tuple(Choice(action, float(action == best), spot.bb(ev)) for action, ev in values.items()), LBR)

    def _value(self, spot: Spot, action: Action, weights: Weights) -> float:
        """From here on, if the hand is checked down after the action and its answer."""
        if action.to is not None:
            return self._value_of_betting(spot, action, weights)
        return 0.0 if action == FOLD else _equity(spot, weights) * (spot.winnable_pot + spot.to_call) - spot.to_call

    def _range(self, spot: Spot) -> Weights:
        weights = np.ones(len(COMBOS))
        for hand, move in zip(_replay(spot), spot.moves, strict=False):
            if move.player != spot.hero:
                policy = self._policy(hand, weights)
                same_kind = [action for action in policy if action.kind is move.kind]
                if same_kind:
                    nearest = min(same_kind, key=lambda action: abs((action.to or 0) - move.to))
                    weights = weights * (policy[nearest] + UNEXPECTED)
        weights[CARD_COMBOS[[*spot.known_hole, *spot.board]]] = 0
        weights /= weights.sum()
        return weights

    def _value_of_betting(self, spot: Spot, action: Action, weights: Weights) -> float:
        *_, hand = _replay(spot)
        hand.apply(Acted(hand.hand_id, spot.me.seat, action.kind, action.to))
        villain = spot.players[1 - spot.hero]
        calling = weights * (1 - self._policy(hand, weights).get(FOLD, 0.0))
        called, matched = float(calling.sum()), hand.to_call(villain.seat)
        risked = villain.bet + matched - spot.me.bet
        shown_down = _equity(spot, calling) * (spot.pot.likely + risked + matched) - risked if called > 1e-9 else 0
        return (1 - called) * spot.pot.likely + called * shown_down

    def _policy(self, hand: Hand, weights: Weights) -> RangePolicy:
        assert hand.to_act is not None
        spot = hand.spot(hand.to_act)
        if spot not in self._policies:
            if isinstance(self._target, PlaysRanges):
                self._policies[spot] = self._target.range_policy(spot, self._context())
            else:
                self._policies[spot] = self._sampled_policy(spot, weights)
        return self._policies[spot]

    def _sampled_policy(self, spot: Spot, weights: Weights) -> RangePolicy:
        """Cut the range into bands of equal weight, and let the middle hand of each speak for it."""
        power = read_board(spot.board).power if spot.board else -PLACE[COMBO_CLASS]
        hands = np.argsort(power, kind="stable")
        hands = hands[~np.isin(hands, CARD_COMBOS[list(spot.board)])]
        reach = (weights[hands] + 1e-9).cumsum()
        bands = np.minimum(GROUPS - 1, (reach / reach[-1] * GROUPS).astype(int))
        policy: dict[Action, Weights] = defaultdict(lambda: np.zeros(len(COMBOS)))
        for band in np.unique(bands):
            middle = hands[np.searchsorted(reach, (band + 0.5) / GROUPS * reach[-1])]
            for choice in self._target.advise(replace(spot, hole=COMBOS[middle]), self._context()).mix:
                policy[choice.action][hands[bands == band]] += choice.p
        return dict(policy)


def _equity(spot: Spot, weights: Weights) -> float:
    if spot.board:
        return showdown(spot.known_hole, spot.board).equity([weights])
    return float(EQUITY[COMBO_CLASS[combo_index(spot.known_hole)], COMBO_CLASS] @ weights / weights.sum())


def _replay(spot: Spot) -> Iterator[Hand]:
    """One hand without hole cards, as it stands before each move and then now."""
    seats = tuple(Seat(player.seat, player.starting_stack, player.name) for player in spot.players)
    hand = Hand(HandStarted(spot.hand_id, seats, seats[0].number, spot.small_blind, spot.big_blind))
    hand.post_blinds()
    for move in (*spot.moves, None):
        if (street := move.street if move else spot.street) > hand.street:
            hand.apply(BoardDealt(spot.hand_id, spot.board[: street + 2]))
        yield hand
        if move:
            hand.apply(Acted(spot.hand_id, spot.players[move.player].seat, move.kind, move.to))
