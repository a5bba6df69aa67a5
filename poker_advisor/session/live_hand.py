"""One hand at one table: what the log, the screen and the user have said of it."""

import itertools
import logging
from dataclasses import dataclass, field

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards
from poker_advisor.game.inference.observed import ObservedHand
from poker_advisor.game.positions import MAX_PLAYERS, clockwise
from poker_advisor.game.spot import Doubt
from poker_advisor.game.tokens import Acted, HoleDealt, Posted, Seat, Shown, Token
from poker_advisor.session.corrections import corrected_board
from poker_advisor.session.games import TableGame, game_of
from poker_advisor.session.hole import HoleCards, Origin
from poker_advisor.session.view import Corrections, WindowChoice
from poker_advisor.sources.histories.record import HandRecord

_logger = logging.getLogger(__name__)

_SILENT_SECONDS = 90  # Longer than any time bank: the log has lost this hand.
_MAX_TOKENS = 2000
_serials = itertools.count(1)


@dataclass(slots=True, eq=False)
class LiveHand:
    observed: ObservedHand | None  # None before the table's first hand.
    hole: HoleCards
    last_token_at: float
    serial: int = field(default_factory=lambda: next(_serials))
    corrections: Corrections = field(default_factory=Corrections)
    tokens: list[Token] = field(default_factory=list)
    window: int | None = None
    choices: tuple[WindowChoice, ...] = ()
    for_next: tuple[Chips, tuple[Seat, ...]] | None = None  # The big blind and seats, by this hand's history.
    history_used: bool = False  # The last hand's history has been applied to this one.
    game: TableGame | None = None  # From this hand's own window or history.
    last_game: TableGame | None = None  # That of the hand before it at the same table.
    joined: bool = False  # The hero was dealt in.
    over: bool = False  # For the hero, who may have folded while the others play on.
    goes_on: bool = False  # Others acted after the hero's fold, so this is no fast-fold table.

    def apply(self, token: Token, now: float) -> list[str]:
        """Returns what had to be corrected in the token."""
        assert self.observed is not None
        known = len(self.observed.corrections)
        self.goes_on |= self.over and isinstance(token, Acted) and token.seat != self.observed.hero_seat
        self.observed.apply(token)
        self.last_token_at = now
        self.joined |= self.observed.hero_in_hand
        if len(self.tokens) < _MAX_TOKENS:
            self.tokens.append(token)
        if self.observed.hole:
            self.hole.offer(self.observed.hole, Origin.LOG)
        self.hole.check_against(self.board, now)
        for correction in (corrections := self.observed.corrections[known:]):
            _logger.info("hand %s: %s", token.hand_id, correction)
        return corrections

    def take_history(self, record: HandRecord) -> None:
        """It gives the names, stacks and blinds that the log lacks. Both go clockwise and both know the hero."""
        assert self.observed is not None
        spot, hero, seats = self.observed.spot(), record.start.hero, list[Seat]()
        fast_fold = "Zoom" in record.text.partition("Seat")[0]  # The next hand has other players.
        if spot and hero is not None and not fast_fold and len(spot.players) == len(record.start.seats):
            in_log = clockwise((player.seat for player in spot.players), spot.me.seat)
            in_history = {seat.number: seat for seat in record.start.seats}
            for number, own in zip(in_log, clockwise(in_history, hero), strict=True):
                seat = in_history[own]
                stack = (seat.stack or 0) + dict(record.net).get(seat.number, 0)
                seats.append(Seat(number, stack or None, seat.name))  # Who lost all may buy in again.
        self.game, self.for_next = game_of(record), (record.big_blind, tuple(seats))

    def tokens_with_cards(self) -> tuple[Token, ...]:
        """With the hero's cards dealt, where only the screen, the user or a showdown gave them."""
        assert self.observed is not None
        hero, cards, tokens = self.observed.hero_seat, self.observed.hole or self.hole.cards, self.tokens
        others = (token.cards for token in tokens if isinstance(token, Shown) and token.seat != hero)
        misread = set(cards or ()) & {*self.observed.board, *itertools.chain(*others)}
        if hero is None or not cards or misread or any(isinstance(token, HoleDealt) for token in tokens):
            return tuple(tokens)
        deal = 1 + sum(isinstance(token, Posted) for token in tokens)
        return *tokens[:deal], HoleDealt(self.observed.hand_id, hero, cards), *tokens[deal:]

    @property
    def board(self) -> Cards:
        return corrected_board(self.observed.board if self.observed else (), self.corrections.board)

    @property
    def known_game(self) -> TableGame | None:
        return self.game or self.last_game

    @property
    def live(self) -> bool:
        """Whether the log has the hero in a running hand."""
        return self.observed is not None and self.joined and not self.over

    def chairs_if_position_is_open(self) -> tuple[int | None, ...]:
        """For each chair clockwise from the hero's, its place among those dealt in; None for any other chair.

        Empty unless the button's angle would tell the position. Where the input does not count the chairs, that needs
        seats with no gap between.
        """
        if self.observed is None or (spot := self.observed.spot()) is None or Doubt.POSITION not in spot.doubts:
            return ()
        seats = sorted(player.seat for player in spot.players)
        count = self.observed.chairs
        ring = range(count) if count else range(seats[0], seats[0] + len(seats))
        if len(ring) > MAX_PLAYERS or not all(seat in ring for seat in seats):
            return ()
        dealt_in = clockwise(seats, spot.me.seat)
        return tuple(dealt_in.index(chair) if chair in seats else None for chair in clockwise(ring, spot.me.seat))

    def finished(self, now: float) -> bool:
        """Whether a new hand may take this one's table without a decision being lost."""
        if self.observed is None or self.observed.ended or now - self.last_token_at > _SILENT_SECONDS:
            return True
        return self.over and not self.goes_on

    def holds_window(self, now: float) -> bool:
        """Whether the hand is surely still on the screen. A log may not say when a showdown is over."""
        if self.observed is None or self.finished(now):
            return False
        return len(self.observed.board) < 5 or self.observed.hero_to_act
