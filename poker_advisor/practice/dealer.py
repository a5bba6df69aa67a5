"""The dealer: shuffles from a seed, runs one hand by the rules and pays the pots."""

import random

from poker_advisor.equity.evaluator import evaluate
from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import DECK, Cards, Hole
from poker_advisor.game.errors import OutOfOrder
from poker_advisor.game.hand import Hand
from poker_advisor.game.spot import CALL, Action, Spot
from poker_advisor.game.tokens import Acted, BoardDealt, HandStarted, HoleDealt, Shown, Token


def shuffled(seed: int, number: int) -> Cards:
    """The deck of a numbered deal. It does not depend on how earlier deals were played."""
    return tuple(random.Random(f"deck {seed} {number}").sample(DECK, len(DECK)))


class Dealer:
    """One hand. The deck's first five cards are the board, and each seat in turn takes the next two."""

    def __init__(self, start: HandStarted, deck: Cards, ante: Chips = 0) -> None:
        self.hand = Hand(start)
        # What the whole table sees, and the cards of `start.hero`.
        self.tokens: list[Token] = [start, *self.hand.post_blinds(ante)]
        self.board = deck[:5]
        self.holes: dict[int, Hole] = {
            seat.number: (deck[5 + 2 * place], deck[6 + 2 * place]) for place, seat in enumerate(start.seats)
        }
        self.shown: set[int] = set()
        for number, hole in self.holes.items():
            (self._announce if number == start.hero else self.hand.apply)(HoleDealt(start.hand_id, number, hole))

    @property
    def over(self) -> bool:
        return self.hand.end is not None

    def spot(self) -> Spot:
        """The view of the seat whose turn it is."""
        return self.hand.spot(self._actor())

    def act(self, action: Action) -> None:
        """Play for the seat whose turn it is. An illegal action raises a `RuleError` and changes nothing."""
        seat = self._actor()
        called = self.hand.seats[seat].bet + self.hand.to_call(seat) if action == CALL else None
        self._announce(Acted(self.hand.hand_id, seat, action.kind, action.to if action.kind.aggressive else called))

    def advance(self) -> None:
        """When nobody is to act: deal the next street, or else show down and pay."""
        hand = self.hand
        if hand.to_act is not None:
            raise OutOfOrder(f"the dealer cannot go on: it is seat {hand.to_act}'s turn")
        if len(hand.live) > 1 and not (hand.needs_board and hand.can_bet):
            for seat in hand.live:
                if seat not in self.shown:
                    self.shown.add(seat)
                    self._announce(Shown(hand.hand_id, seat, self.holes[seat]))
        if hand.needs_board:
            self._announce(BoardDealt(hand.hand_id, self.board[: max(3, len(hand.board) + 1)]))
        else:
            self._announce(hand.payout({seat: evaluate((*self.holes[seat], *self.board)) for seat in self.shown}))

    def _actor(self) -> int:
        if (seat := self.hand.to_act) is None:
            raise OutOfOrder("nobody is to act")
        return seat

    def _announce(self, token: Token) -> None:
        self.hand.apply(token)
        self.tokens.append(token)
