"""What a tournament's hand was played for: the prizes, the bounties and the players left, as far as they show."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate
from statistics import fmean

from poker_advisor.game.format import Bounties, Field, Format, GameType, PrizeHint, PrizeSource
from poker_advisor.game.payouts import MAX_PRIZES, SIT_AND_GO_STACK, SIT_AND_GOS, WINNER_TAKES_ALL, usual_payouts
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.sources.tournaments.from_hands import RESULT_WORDS, bounties, from_hands, places
from poker_advisor.sources.tournaments.summaries import combined
from poker_advisor.sources.tournaments.tournament import PLAY_MONEY, BountyKind, Cents, Kind, Tournament, merged

Evidence = tuple[list[Tournament], list[HandRecord]]  # Summaries; and the first hand, and those with a result.

_CENTS = 100
_STARTING_STACKS = (300, 500, 1000, 1500, 2000, 3000)  # Of sit-and-gos.
_FIRST_TABLE = re.compile(r"(?:^|[ #])0*[01]$|^(?:Turbo|Speed|Table) +#?\d{7}$")  # partypoker numbers a lone table so.
_WPN_SIT_AND_GO = re.compile(r"\$[\d.]+ (?:Regular|(?:Hyper )?Turbo) \d-Max, Table 1")
_ONE_TABLE = (Kind.SPIN, Kind.DOUBLE_OR_NOTHING, Kind.SIT_AND_GO)
_AGREES = 0.02  # A prize that was paid may be this far from the standard one, for rounding.
_NEAR_THE_BUBBLE = 1.2  # An unpaid finish within this ratio of a paid one shows how many are paid.
_POWERS = range(20, 200)  # In hundredths: the powers of the place by which a tournament's top prizes may fall.


class PrizeBook:
    """Gives each hand its tournament's prizes. `stored` gives what a database has of a site's tournament."""

    def __init__(self, stored: Callable[[str, str], Evidence] = lambda site, number: ([], [])) -> None:
        self._stored = stored
        self._added: dict[tuple[str, str], Evidence] = defaultdict(lambda: ([], []))
        self._courses: dict[tuple[str, str], _Course] = {}

    def add(self, item: HandRecord | Tournament) -> None:
        """Learn from one more hand or summary."""
        if isinstance(item, Tournament):
            self._added[key := (item.site, item.id)][0].append(item)
            self._courses.pop(key, None)
        elif item.tournament:
            hands = self._added[key := (item.site, item.tournament)][1]
            if not hands or _when(item) < _when(hands[0]):
                hands.insert(0, item)
            elif any(words in item.text for words in RESULT_WORDS):
                hands.append(item)
            self._courses.pop(key, None)

    def forget(self) -> None:
        """Ask the database again."""
        self._courses.clear()

    def format(self, record: HandRecord) -> Format:
        if record.site == "pokerth":
            return WINNER_TAKES_ALL
        if record.site == "practice":
            payouts = usual_payouts(round(_chips(record) / SIT_AND_GO_STACK))
            return Format(GameType.TOURNAMENT, payouts=payouts, prize_source=PrizeSource.STANDARD)
        if not record.tournament:
            return _Course.of([], [record]).format(record)
        if (key := (record.site, record.tournament)) not in self._courses:
            (summaries, hands), stored = self._added[key], self._stored(*key)
            self._courses[key] = _Course.of(summaries + stored[0], sorted(hands + stored[1] or [record], key=_when))
        return self._courses[key].format(record)


@dataclass(frozen=True, slots=True)
class _Course:
    """Of one tournament."""

    tournament: Tournament
    chips: float | None  # In play, in all.
    finishes: list[tuple[tuple[datetime, str], list[int]]]  # When players went out, and in which places.
    payouts: tuple[float, ...]
    source: PrizeSource

    @staticmethod
    def of(summaries: Sequence[Tournament], hands: Sequence[HandRecord]) -> "_Course":
        first, texts = hands[0], {hand.hand_id: hand.text for hand in hands}.values()
        known = merged([*([combined(summaries)] if summaries else []), from_hands(first, texts)])
        finishes = [(hand, out) for hand in hands if (out := places(hand))]
        if first.site == "pokerstars" and not known.table_size and _chips(first) == 9 * 1500:  # Old hands do not say.
            known = replace(known, table_size=9)
        if known.kind is Kind.SPIN:
            known = replace(known, table_size=known.table_size or 3, entrants=known.entrants or known.table_size or 3)
        if not known.entrants and all(_is_sit_and_go(hand, known) for hand in hands):
            known = replace(known, entrants=known.table_size)
        stacks = {seat.stack for seat in first.start.seats}
        chips = next((_chips(hand) for hand, out in finishes if max(out) <= len(hand.start.seats)), None)
        if known.entrants and known.entrants <= max(len(first.start.seats), known.table_size or 0):
            chips = _chips(first)
        elif known.entrants and len(stacks) == 1:
            chips = chips or known.entrants * _chips(first) / len(first.start.seats)
        elif chips and len(stacks) == 1 and not any("re-buys" in text for text in texts):
            entries, rest = divmod(chips * len(first.start.seats), _chips(first))
            known = known if rest else replace(known, prize_pool=_pool(replace(known, entrants=int(entries))))
        lowest = max(known.prizes, default=0)
        unpaid = min((place for _, out in finishes for place in out if place > lowest), default=0)
        if first.site == "pokerstars" and any(lowest in each.prizes for each in summaries):  # They list every finish.
            unpaid = lowest + 1
        paid = unpaid - 1 if lowest and unpaid <= _NEAR_THE_BUBBLE * lowest + 1 else 0
        return _Course(known, chips, [(_when(hand), out) for hand, out in finishes], *_payouts(known, paid))

    def format(self, record: HandRecord) -> Format:
        known, payouts = self.tournament, self.payouts
        heads, left = self._bounties(record), self._left(record)
        has_bounties = known.kind is Kind.BOUNTY or known.bounty_kind or known.bounty
        if left is None or (has_bounties and (heads is None or not _pool(known))):
            payouts = ()
        seats = known.kind in (Kind.SATELLITE, Kind.DOUBLE_OR_NOTHING)
        seats |= record.site == "pokerstars" and known.table_size == 10  # Many of these pay half the table.
        hint = None if payouts else PrizeHint.SEATS if seats else PrizeHint.BOUNTIES if has_bounties else None
        currency = known.prize_currency or known.currency
        return Format(
            GameType.TOURNAMENT,
            payouts=payouts,
            left=left if left and left.players > len(record.start.seats) else None,
            bounties=heads,
            hint=hint,
            currency=currency if currency != PLAY_MONEY and (heads or _pool(known)) else None,
            prize_source=self.source,
        )

    def _bounties(self, record: HandRecord) -> Bounties | None:
        known, heads = self.tournament, {seat: head / _CENTS for seat, head in bounties(record).items()}
        progressive = known.bounty_kind is BountyKind.PROGRESSIVE or len(set(heads.values())) > 1
        if heads:
            return Bounties(fmean(heads.values()), tuple(heads.items()) if progressive else (), progressive)
        is_plain = not progressive and known.bounty_kind is not BountyKind.MYSTERY
        return Bounties(known.bounty / _CENTS) if known.bounty and is_plain else None

    def _left(self, record: HandRecord) -> Field | None:
        """Between the finishes before and after the hand, as many as the chips make at this table's average."""
        seated, now = len(record.start.seats), _when(record)
        if self.chips and _chips(record) >= self.chips:
            return Field(seated)
        here = max(seated, self.tournament.table_size or 0) + 1 if self.chips else seated
        least = max([here, *(max(out) for when, out in self.finishes if when >= now)])
        most = min((min(out) - 1 for when, out in self.finishes if when < now), default=self.tournament.entrants)
        if not self.chips:
            return Field(least) if least == most or places(record) else None
        players = max(least, min(round(seated * self.chips / _chips(record)), most or 10**9))
        if out := places(record):
            players = least = most = max(out)
        return Field(players, self.chips * record.scale / players, estimated=least != most)


def _payouts(known: Tournament, paid: int) -> tuple[tuple[float, ...], PrizeSource]:
    """In money where the pool is known, and else in percent. `paid` is how many places are, if that shows."""
    entrants, pool = known.entrants or 0, _pool(known)
    if known.payouts:
        return tuple(prize / _CENTS for prize in known.payouts), PrizeSource.SUMMARY
    if known.kind is Kind.SATELLITE:
        return ((known.ticket_value or _CENTS) / _CENTS,) * (known.tickets or 0), PrizeSource.SUMMARY
    shares = SIT_AND_GOS.get(entrants, ())
    if known.kind is Kind.DOUBLE_OR_NOTHING:
        shares = (200 / max(1, entrants),) * (entrants // 2)
    elif known.kind is Kind.SPIN:
        shares = SIT_AND_GOS[3]
    payouts = tuple(share * pool / 100 / _CENTS for share in shares) if pool else shares
    if any(
        place > len(payouts) or (pool and abs(_CENTS * payouts[place - 1] - prize) > _AGREES * prize)
        for place, prize in known.prizes.items()
    ):
        payouts = _filled_in(known.prizes, paid, pool) if pool and 0 < paid <= MAX_PRIZES else ()
    return payouts, PrizeSource.STANDARD


def _filled_in(prizes: Mapping[int, Cents], paid: int, pool: Cents) -> tuple[float, ...]:
    """The prizes still to be played for rise as a power of the place, so steeply that the pool is used up."""
    best = min(prizes)
    upwards = (prizes.get(place, 0) for place in range(paid, best - 1, -1))
    lower = list(accumulate(upwards, max, initial=min(prizes.values())))[:0:-1]

    def whole(power: int) -> list[int]:
        return [round(lower[0] * (best / place) ** (power / 100)) for place in range(1, best)] + lower

    found = bisect_left(_POWERS, pool, key=lambda power: sum(whole(power)))
    if not 0 < found < len(_POWERS):
        return ()
    _, *rest = whole(_POWERS[found])
    return tuple(prize / _CENTS for prize in (max(pool - sum(rest), *rest), *rest))


def _is_sit_and_go(record: HandRecord, known: Tournament) -> bool:
    """Whether the table looks like the only one: it is the first, and has just the chips that a full one starts with.

    A large tournament's first table begins so too, so something else must speak for it: the site's word, or a seat
    that was not filled again. At PokerStars nearly all such tables are sit-and-gos, but those for ten pay in many ways.
    """
    size = known.table_size or 0
    if not size or _chips(record) / size not in _STARTING_STACKS or not _FIRST_TABLE.search(record.table or ""):
        return False
    if record.site == "pokerstars":
        return size < 10 and _chips(record) / size <= 1500
    named = known.kind in _ONE_TABLE or bool(_WPN_SIT_AND_GO.fullmatch(record.table or ""))
    return named or (known.kind is None and len(record.start.seats) < size - 1)


def _pool(known: Tournament) -> int | None:
    """Without the bounties. A spin's is drawn."""
    if known.prize_pool or known.kind is Kind.SPIN or not (known.entrants and known.buy_in and known.fee is not None):
        return known.prize_pool
    return known.entrants * (known.buy_in - known.fee - (known.bounty or 0))


def _chips(record: HandRecord) -> float:
    return sum(seat.stack or 0 for seat in record.start.seats) / record.scale


def _when(record: HandRecord) -> tuple[datetime, str]:
    return (record.time or datetime.min).replace(tzinfo=None), record.hand_id.zfill(24)
