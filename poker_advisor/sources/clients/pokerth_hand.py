"""The rows of one hand in PokerTH's log as tokens. No row says whose turn it is, so a `Hand` follows the betting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.errors import RuleError
from poker_advisor.game.hand import Hand, RecordedStart
from poker_advisor.game.payouts import WINNER_TAKES_ALL
from poker_advisor.game.positions import clockwise, postflop_order
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import (
    Acted,
    BoardDealt,
    HandEnded,
    HandStarted,
    HoleDealt,
    Kind,
    Post,
    Posted,
    Seat,
    Shown,
    Token,
)

HERO = 1

_POSTS = {"posts small blind": Post.SMALL_BLIND, "posts big blind": Post.BIG_BLIND}
_BETTING = ("folds", "checks", "calls", "bets", "is all in with")


@dataclass(frozen=True, slots=True)
class HandRow:
    """The board and the shown cards are filled in as the hand goes on."""

    hand_id: str
    table: str  # The client's start and the game, which tell equal ids apart.
    seats: tuple[Seat, ...]  # Those with chips.
    small_blind: Chips
    big_blind: Chips
    big_blind_seat: int
    board: Cards
    holes: Mapping[int, Hole]


@dataclass(frozen=True, slots=True)
class ActionRow:
    street: int  # 4 is the end of the hand.
    seat: int
    action: str
    amount: Chips


class ThHand:
    def __init__(self, row: HandRow) -> None:
        self.row, self.hand_id = row, row.hand_id
        self.over = False
        self._posts: list[Posted] = []
        self._hand: Hand | None = None  # From the big blind's row on.
        self._won: dict[int, Chips] = {}
        self._shown: set[int] = set()
        self._asked = False

    def take(self, action: ActionRow) -> Iterator[Token]:
        if self.over or all(seat.number != action.seat for seat in self.row.seats):
            return
        try:
            yield from self._take(self._hand, action) if self._hand else self._post(action)
        except RuleError:  # Rows are missing, so the rest of the hand is unknown.
            yield from self.finish()
        yield from self.advance()

    def advance(self) -> Iterator[Token]:
        """Deal the cards that the betting waits for, and ask the hero when it is their turn."""
        if (hand := self._hand) is None or self.over:
            return
        try:
            while hand.needs_board and Street.of(self.row.board) > hand.street:
                yield self._apply(hand, BoardDealt(self.hand_id, self.row.board[: hand.street + 3]))
        except RuleError:
            yield from self.finish()
        if hand.to_act == HERO:
            yield from self._ask(hand)

    def finish(self) -> Iterator[Token]:
        """End the hand: its pot has been paid, or the log has moved on without paying it."""
        if (hand := self._hand) is None or self.over:
            return
        self.over = True
        for seat in hand.preflop_order():
            yield from self._show(seat.number)
        won, (top, uncalled) = dict(self._won), hand.uncalled()
        won[top] = won.get(top, 0) - uncalled  # The log counts an uncalled bet as won.
        paid = sum(self._won.values()) == hand.pot and won[top] >= 0
        yield HandEnded(self.hand_id, tuple((seat, chips) for seat, chips in won.items() if chips) if paid else None)

    def _post(self, action: ActionRow) -> Iterator[Token]:
        row, post = self.row, _POSTS.get(action.action)
        if post and action.amount > 0:
            self._posts.append(Posted(self.hand_id, action.seat, post, action.amount))
        if post is not Post.BIG_BLIND:
            return
        order = clockwise((seat.number for seat in row.seats), row.big_blind_seat + 1)
        button = order[postflop_order(len(order))[-1]]  # Dealer_Seat may be empty, and is wrong heads-up.
        table = self.hand_id, row.seats, button, row.small_blind, row.big_blind, HERO if HERO in order else None
        self._hand = Hand.replay([RecordedStart(*table), *self._posts])
        yield HandStarted(*table, row.table, format=WINNER_TAKES_ALL)
        yield from self._posts
        if HERO in row.holes:
            yield HoleDealt(self.hand_id, HERO, row.holes[HERO])

    def _take(self, hand: Hand, action: ActionRow) -> Iterator[Token]:
        seat = hand.seats[action.seat]
        if action.action in _BETTING and seat.stack and not seat.folded:
            # An all-in's amount is 0 when the bet button was used.
            added = seat.stack if action.action == "is all in with" else min(action.amount, seat.stack)
            to = seat.bet + added if added else None
            kind = Kind.FOLD if action.action == "folds" else hand.kind_of(to) if to else Kind.CHECK
            if (
                hand.to_act is None
                and kind is not Kind.FOLD
                and not any(hand.seats[n].stack for n in hand.live if n != action.seat)
            ):
                # 2.x gives the big blind its option though all the others are all-in. A raise only comes back.
                self._won[action.seat] = self._won.get(action.seat, 0) - added
                return
            if action.seat == HERO == hand.to_act:
                yield from self._ask(hand)
            yield self._apply(hand, Acted(self.hand_id, action.seat, kind, to))
        elif action.action in ("shows", "has"):
            yield from self._show(action.seat)
        elif action.action.startswith("wins") and action.amount:
            self._won[action.seat] = self._won.get(action.seat, 0) + action.amount
            if sum(self._won.values()) >= hand.pot:
                yield from self.finish()

    def _apply(self, hand: Hand, token: Token) -> Token:
        hand.apply(token)
        self._asked = False
        return token

    def _ask(self, hand: Hand) -> Iterator[Token]:
        if not self._asked:
            self._asked = True
            yield hand.request(HERO)

    def _show(self, seat: int) -> Iterator[Token]:
        if seat in self.row.holes and seat not in self._shown:
            self._shown.add(seat)
            yield Shown(self.hand_id, seat, self.row.holes[seat])
