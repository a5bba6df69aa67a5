"""A tournament as far as it is known, and how its parts from several texts are put together."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from enum import StrEnum

from poker_advisor.sources.histories import values

Cents = int
PLAY_MONEY = "play"  # In the place of a currency.

_ONE_TABLE = 10
_AMOUNT = re.compile(r"\d(?:[\d.,'’\xa0\u202f]*\d)?(?: \d{3})*(?:[.,]\d\d?)?")
_POINTS = re.compile(r"FPP|\bSC\b|StarsCoin")
_FREE = re.compile(r"(?:free(?:roll)?|gratuit|бесплатно)\b", re.IGNORECASE)


class Kind(StrEnum):
    """Of those that fit a tournament, the first."""

    SPIN = "spin"
    DOUBLE_OR_NOTHING = "double-or-nothing"
    SATELLITE = "satellite"
    BOUNTY = "bounty"
    SIT_AND_GO = "sit-and-go"
    MULTI_TABLE = "multi-table"


class BountyKind(StrEnum):
    PLAIN = "plain"
    PROGRESSIVE = "progressive"
    MYSTERY = "mystery"


_KIND_WORDS = {
    Kind.SPIN: r"\bspin|expresso|twister|\bblast\b|sng jackpot|sit & go hero",
    Kind.DOUBLE_OR_NOTHING: r"double[ -](?:or|ou|o)[ -]n|quitte ou double",
    Kind.SATELLITE: r"satellite|qualifi|feeder|\bsat\b",
    Kind.BOUNTY: r"bounty|knockout|\b[ps]?ko\b|mystery",
    Kind.SIT_AND_GO: r"\bsng\b|\bstt\b|sit ?(?:&|n|and) ?go",
    Kind.MULTI_TABLE: r"\bmtt\b",
}
_BOUNTY_WORDS = {BountyKind.MYSTERY: "mystery", BountyKind.PROGRESSIVE: r"progressive|\bpko\b|bounty hunter"}


@dataclass(frozen=True, slots=True)
class Tournament:
    """None is unknown. Money is in hundredths of `currency`; the fields from `player` on are that player's."""

    site: str
    id: str
    name: str | None = None
    game: str | None = None
    started: datetime | None = None
    kind: Kind | None = None
    bounty_kind: BountyKind | None = None
    table_size: int | None = None
    entrants: int | None = None
    currency: str | None = None  # Such as "USD", a site's points, or `PLAY_MONEY`.
    buy_in: Cents | None = None  # All that one entry costs.
    fee: Cents | None = None  # The part of it that the site keeps.
    bounty: Cents | None = None  # The part of it that is put on the player's head.
    prize_currency: str | None = None  # Of all that is paid out, where that is not `currency`.
    prize_pool: Cents | None = None
    prizes: Mapping[int, Cents] = field(default_factory=dict)  # By place, for the paid places that are known.
    tickets: int | None = None  # That a satellite gives.
    ticket_value: Cents | None = None
    player: str | None = None
    entries: int | None = None
    cost: Cents | None = None  # Every entry, rebuy and add-on.
    place: int | None = None  # Of the last entry.
    prize: Cents | None = None  # A ticket counts at its value.
    bounties_won: Cents | None = None  # 0 where the site counts them in the prize.
    hands: int = 0  # That are stored.

    @property
    def won(self) -> Cents | None:
        return None if self.prize is None or self.bounties_won is None else self.prize + self.bounties_won

    @property
    def profit(self) -> Cents | None:
        """None too where the cost and the winnings are in different money."""
        if self.cost is None or self.won is None or (self.prize_currency and self.won):
            return None
        return self.won - self.cost

    @property
    def payouts(self) -> tuple[Cents, ...]:
        """Every prize, first place first. Empty unless the known ones make up the prize pool, but for rounding."""
        listed = tuple(self.prizes.get(place, 0) for place in range(1, len(self.prizes) + 1))
        return listed if self.prize_pool and all(listed) and abs(sum(listed) - self.prize_pool) <= len(listed) else ()


def merged(parts: Iterable[Tournament]) -> Tournament:
    """Each fact from the first part that knows it, and the kind from all of them."""
    first, *others = parts = list(parts)
    known = {
        each.name: next((value for part in others if (value := getattr(part, each.name)) is not None), None)
        for each in fields(first)
        if getattr(first, each.name) is None
    }
    prizes = {place: prize for part in reversed(parts) for place, prize in part.prizes.items()}
    whole = replace(first, prizes=dict(sorted(prizes.items())), **known)  # type: ignore[arg-type]
    kinds = {part.kind for part in parts} | _kinds_by_figures(whole)
    return replace(whole, kind=next((kind for kind in Kind if kind in kinds), None))


def _kinds_by_figures(whole: Tournament) -> set[Kind]:
    entrants, prizes, pool, buy_in = whole.entrants, whole.payouts, whole.prize_pool, whole.buy_in
    tests = {
        # Its pool is drawn: a whole number of buy-ins, with no fee taken off.
        Kind.SPIN: entrants == 3 and pool and buy_in and whole.fee and not pool % buy_in,
        Kind.DOUBLE_OR_NOTHING: len(prizes) > 1 and len(set(prizes)) == 1 and entrants == 2 * len(prizes),
        Kind.SATELLITE: whole.tickets,
        Kind.BOUNTY: whole.bounty or whole.bounty_kind,
        Kind.SIT_AND_GO: entrants and entrants <= _ONE_TABLE,
        Kind.MULTI_TABLE: entrants,
    }
    return {kind for kind, fits in tests.items() if fits}


def described(tournament: Tournament, words: str) -> Tournament:
    """With the kinds that a name or a site's own terms give away."""
    kind = next((kind for kind, said in _KIND_WORDS.items() if re.search(said, words, re.IGNORECASE)), None)
    bounty = next((kind for kind, said in _BOUNTY_WORDS.items() if re.search(said, words, re.IGNORECASE)), None)
    return replace(tournament, kind=kind, bounty_kind=bounty)


def with_buy_in(tournament: Tournament, text: str, *, fee_second: bool = False) -> Tournament:
    """From `$5 + $0.50`, `$4/$5/$1` or `Freeroll`. Of three parts the second is the bounty, unless `fee_second`."""
    if _FREE.match(text.strip()):
        return replace(tournament, buy_in=0, fee=0)
    if not (parts := amounts(text)):
        return tournament  # Such as a ticket.
    fee = None if len(parts) == 1 else parts[1 if fee_second else -1]
    bounty = parts[2 if fee_second else 1] if len(parts) == 3 else None
    return replace(tournament, currency=currency(text), buy_in=sum(parts), fee=fee, bounty=bounty)


def paid_in(tournament: Tournament, prizes: str) -> Tournament:
    """Note the money that a text's prizes are in. An entry that was free counts in that money too."""
    money = currency(prizes) if amounts(prizes) else None
    if money == PLAY_MONEY and tournament.currency:  # The sign is only left out.
        return tournament
    if money and not tournament.buy_in:
        return replace(tournament, currency=money)
    return replace(tournament, prize_currency=money) if money not in (None, tournament.currency) else tournament


def amounts(text: str) -> list[Cents]:
    return [values.amount(number, 100) for number in _AMOUNT.findall(text[:200])]


def currency(text: str) -> str:
    if points := _POINTS.search(text):
        return "FPP" if points[0] == "FPP" else "SC"
    return values.currency(text[:200]) or PLAY_MONEY
