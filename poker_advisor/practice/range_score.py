"""A hand's result without the luck of the cards or of the folds, where it is known how every hand would have played.

This is AIVAT (Burch and others, 2018), with the worth of checking down for the matched chips as its estimate. A new
card, a check or an unanswered bet leaves that worth the same on average. So only the answers to bets change it, and
each is counted at its mean over all the deals that would have been played alike so far. The mean result stays the same.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.boards import completed
from poker_advisor.equity.ranges import CARD_COMBOS
from poker_advisor.equity.tables import CARD_BITS, TABLES
from poker_advisor.game.cards import COMBOS, DECK, combo_index
from poker_advisor.game.pots import build_pots
from poker_advisor.game.spot import FOLD, Action
from poker_advisor.practice.dealer import Dealer
from poker_advisor.strategy.abilities import RangePolicy

Combos = NDArray[np.intp]

_TRIES = 1500  # Deals drawn for each answer. Their error adds a little noise and no bias.


class RangeScore:
    """For one seat in one hand without antes. `chips` is its result once every action has been counted."""

    def __init__(self, dealer: Dealer, seat: int, hidden: Collection[int], seed: Sequence[int]) -> None:
        """The `hidden` seats must act by the policies that are counted. The others are taken with their real cards."""
        self._dealer, self._seat, self._seed = dealer, seat, seed
        self._ranges = {each: np.ones(len(COMBOS)) for each in hidden}
        self.chips = 0.0
        self._has_begun = False

    def count(self, policy: RangePolicy, action: Action) -> None:
        """Before the seat whose turn it is takes the action."""
        hand, actor = self._dealer.hand, self._dealer.hand.to_act
        assert actor is not None
        is_at_stake = self._seat in hand.live and (actor == self._seat or hand.seats[self._seat].invested)
        if is_at_stake and hand.to_call(actor):
            self.chips += self._gain(actor, policy.get(FOLD, np.zeros(len(COMBOS))))
        if action == FOLD:  # From now on its real cards count, which spares drawing them.
            self._ranges.pop(actor, None)
        elif actor in self._ranges:
            self._ranges[actor] *= policy[action]

    def _gain(self, actor: int, folds: NDArray[np.float64]) -> float:
        hand, (combos, values) = self._dealer.hand, self._deals()
        invested = {number: seat.invested for number, seat in hand.seats.items()}
        before = self._checked_down(invested, hand.live, values) if self._has_begun else 0.0
        folded = self._checked_down(invested, [each for each in hand.live if each != actor], values)
        called = self._checked_down(invested | {actor: invested[actor] + hand.to_call(actor)}, hand.live, values)
        self._has_begun = True
        return float(np.mean(called + folds[combos[actor]] * (folded - called) - before))

    def _checked_down(
        self, invested: Mapping[int, int], live: Collection[int], values: Mapping[int, NDArray[np.uint16]]
    ) -> NDArray[np.float64]:
        """The seat's result in each deal."""
        hand, second = self._dealer.hand, sorted(invested.values())[-2]
        matched = {seat: min(chips, second) for seat, chips in invested.items()}
        total, won = sum(matched.values()), np.zeros(len(values[self._seat]))
        for pot in build_pots(matched, tuple(live), 0):
            if self._seat in pot.seats:
                contest = np.array([values[seat] for seat in pot.seats])
                best = contest.max(axis=0)
                won += pot.chips * (values[self._seat] == best) / (contest == best).sum(axis=0)
        if total and (hand.board or len(live) > 1):
            won *= hand.start.format.after_rake(total) / total
        return won - matched[self._seat]

    def _deals(self) -> tuple[dict[int, Combos], dict[int, NDArray[np.uint16]]]:
        """Each live seat's hand, and its value by the river. The first deal is the real one, so there always is one."""
        dealer, board = self._dealer, self._dealer.hand.board
        rng = np.random.default_rng([*self._seed, len(dealer.hand.moves)])  # Alike for all seats, so theirs add up.
        seen = [*board, *(card for seat, hole in dealer.holes.items() if seat not in self._ranges for card in hole)]
        used, possible = np.full(_TRIES, CARD_BITS[seen].sum(), np.uint64), np.ones(_TRIES, bool)
        combos = {seat: np.full(_TRIES, combo_index(dealer.holes[seat])) for seat in dealer.hand.live}
        for seat, weights in self._ranges.items():
            weights[CARD_COMBOS[seen]] = 0
            combos[seat][1:] = rng.choice(len(COMBOS), _TRIES - 1, p=weights / weights.sum())
            possible &= used & TABLES.bits[combos[seat]] == 0
            used |= TABLES.bits[combos[seat]]
        combos = {seat: drawn[possible] for seat, drawn in combos.items()}
        boards = completed(board, _further_cards(used[possible], 5 - len(board), rng))
        return combos, {seat: boards.values_in_turn(drawn) for seat, drawn in combos.items()}


def _further_cards(used: NDArray[np.uint64], count: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """[card, deal], none of which is among its deal's `used` cards."""
    cards = np.empty((count, len(used)), np.intp)
    for row in cards:
        lacking = np.arange(len(used))
        while len(lacking):
            row[lacking] = rng.integers(len(DECK), size=len(lacking))
            lacking = lacking[used[lacking] & CARD_BITS[row[lacking]] != 0]
        used = used | CARD_BITS[row]
    return cards
