"""What reading a history gives: a record for each hand, or the reason why it was skipped."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import CURRENCY_SIGNS
from poker_advisor.game.hand import RecordedStart
from poker_advisor.game.tokens import BoardDealt, HoleDealt, Token

READING = 2  # Raise it when a reader gives a hand differently: every database then reads its hands again.
_LIKE_DOLLARS = ("USD", "EUR", "GBP", "CAD", "USDT")


class HistoryError(AdvisorError, ValueError):
    """A hand or a file that cannot be read as No-Limit Hold'em."""


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    line: int | None  # None when the reason concerns the whole file.
    reason: str
    hand_id: str | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else "")))
        return f"{place}: {self.reason}" if place else self.reason


class Stakes(NamedTuple):
    """A cash game, as far as its rake goes."""

    site: str
    currency: str | None  # None for play money.
    big_blind: float  # In that money, such as 0.10.

    @property
    def dollars(self) -> float | None:
        return in_dollars(self.currency, self.big_blind)

    @property
    def big_blind_text(self) -> str:
        """As it stands after the slash of `HandRecord.stakes`."""
        return CURRENCY_SIGNS.get(self.currency or "", "") + _decimal(round(100 * self.big_blind), 100)


@dataclass(frozen=True, slots=True)
class HandRecord:
    """A finished hand. `Hand.replay(tokens)` accepts it, and every amount is in units of 1 / `scale`.

    The tokens hold the first board of a hand that was run more than once, and the winnings of all its runs. A pot that
    nobody was awarded because its winner cashed out is part of the last token's rake, but not of `rake`.
    """

    site: str
    tokens: tuple[Token, ...]
    net: tuple[tuple[int, Chips], ...]  # (seat, chips won or lost) for everyone dealt in, cash-outs included.
    total_pot: Chips  # Before rake, without an uncalled bet.
    rake: Chips
    scale: int = 1  # 100 where the amounts are cents or hundredths of a chip.
    currency: str | None = None  # Such as "USD"; None for tournament chips and play money.
    tournament: str | None = None  # Its number, or "" where the file gives none. None in a cash game.
    time: datetime | None = None  # On the clock that the file uses.
    notes: tuple[str, ...] = ()  # What the file left open and had to be worked out.
    text: str = ""
    file: str = ""
    line: int = 1
    other_boards: tuple[Cards, ...] = ()  # Each whole, of a hand that was run more than once or had two boards.

    @property
    def start(self) -> RecordedStart:
        assert isinstance(self.tokens[0], RecordedStart)
        return self.tokens[0]

    @property
    def hand_id(self) -> str:
        return self.tokens[0].hand_id

    @property
    def table(self) -> str | None:
        return self.start.table

    @property
    def big_blind(self) -> Chips:
        assert self.start.big_blind
        return self.start.big_blind

    @property
    def names(self) -> dict[int, str]:
        return {seat.number: seat.name or f"Seat {seat.number}" for seat in self.start.seats}

    @property
    def hero(self) -> str | None:
        """The name of the file's owner; None in a hand that was only observed."""
        return None if self.start.hero is None else self.names[self.start.hero]

    @property
    def hero_cards(self) -> Hole | None:
        hero = self.start.hero
        return next((t.cards for t in self.tokens if isinstance(t, HoleDealt) and t.seat == hero), None)

    @property
    def board(self) -> Cards:
        return next((token.board for token in reversed(self.tokens) if isinstance(token, BoardDealt)), ())

    @property
    def stakes(self) -> str:
        """`$0.05/$0.10`, `50/100` for play money, or `tournament`."""
        if self.tournament is not None:
            return "tournament"
        big = self.big_blind
        small = self.start.small_blind or (big * 2 // 5 if big % 2 else big // 2)  # Unposted: 0.10/0.25 or 0.25/0.50.
        return _stakes(small, big, self.scale, self.currency)

    @property
    def site_stakes(self) -> Stakes:
        return Stakes(self.site, self.currency, self.big_blind / self.scale)

    def depth_bb(self, seat: int) -> float:
        """The seat's effective stack as the hand began."""
        stacks = {each.number: each.stack or 0 for each in self.start.seats}
        return min(stacks.pop(seat), max(stacks.values())) / self.big_blind

    def amount(self, chips: Chips) -> str:
        """Chips as a decimal in the table's own money: `1.50`, or `200` when it is whole."""
        return _decimal(chips, self.scale)


def in_dollars(currency: str | None, amount: float) -> float | None:
    """Near enough to tell one level of stakes from the next; None in money of another worth."""
    return amount if currency in _LIKE_DOLLARS else None


@lru_cache(maxsize=256)
def _stakes(small: Chips, big: Chips, scale: int, currency: str | None) -> str:
    sign = CURRENCY_SIGNS.get(currency or "", "")
    return f"{sign}{_decimal(small, scale)}/{sign}{_decimal(big, scale)}"


def _decimal(chips: Chips, scale: int) -> str:
    whole, cents = divmod(abs(chips), scale)
    return "-" * (chips < 0) + (f"{whole}.{cents:02}" if cents else str(whole))
