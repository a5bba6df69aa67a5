"""Tournament results in money: which tournaments, what they add up to, and the chips won at each depth."""

import statistics
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from poker_advisor.app.hands import NoHands, import_hands, open_database
from poker_advisor.app.jobs import Job
from poker_advisor.game.figures import CURRENCY_SIGNS, margin_95
from poker_advisor.sources.tournaments.tournament import Cents, Kind, Tournament
from poker_advisor.store.hands import FILE_NAME
from poker_advisor.store.tournaments import Tournaments

DEPTHS_BB = (10, 15, 25, 40, 60)  # Where one band of stacks ends and the next begins.

Grouping = Literal["buy-in", "kind", "site", "day", "month", "year"]


def _day(tournament: Tournament, letters: int) -> str | None:
    return tournament.started.isoformat()[:letters] if tournament.started else None


_GROUPS: dict[Grouping | None, Callable[[Tournament], str | int | None]] = {
    None: lambda each: None,
    "buy-in": lambda each: each.buy_in,
    "kind": lambda each: each.kind,
    "site": lambda each: each.site,
    "day": lambda each: _day(each, 10),
    "month": lambda each: _day(each, 7),
    "year": lambda each: _day(each, 4),
}


@dataclass(frozen=True, slots=True)
class TournamentSelection:
    """Dates are inclusive, and leave out the tournaments that have none."""

    site: str | None = None
    kind: Kind | None = None
    since: date | None = None
    until: date | None = None

    def takes(self, tournament: Tournament) -> bool:
        started = tournament.started
        on_time = started and (self.since or date.min) <= started.date() <= (self.until or date.max)
        fits = (self.site or tournament.site).lower() == tournament.site and self.kind in (None, tournament.kind)
        return fits and bool(on_time or not (self.since or self.until))


@dataclass(frozen=True, slots=True)
class Totals:
    """Of one group's tournaments in one currency, whose cost and winnings are both known."""

    group: str | None
    currency: str | None  # None for free entries that won nothing, where no money is named.
    tournaments: int
    cost: Cents
    won: Cents
    roi_ci95: float | None  # Half the interval's width, as a share of the cost.
    in_the_money: float  # The share with a prize. Bounties alone are none, where the site tells them apart.
    podium: tuple[int, int, int]  # First, second and third places.
    field_beaten: float | None  # The mean share of the other entrants who finished lower.

    @property
    def profit(self) -> Cents:
        return self.won - self.cost

    @property
    def roi(self) -> float | None:
        return self.profit / self.cost if self.cost else None


@dataclass(frozen=True, slots=True)
class Depth:
    """The owner's tournament hands in one band of effective stacks."""

    stack_bb: str
    hands: int
    ev_bb_per_100: float  # With all-ins at their equity.
    ci95: float | None


@contextmanager
def open_tournaments(paths: Sequence[Path], database: Path, job: Job) -> Iterator[Tournaments]:
    """Those in the files, of which nothing is kept, or without files those in the database."""
    with TemporaryDirectory() as scratch:
        if paths:
            import_hands(paths, database := Path(scratch, FILE_NAME), job)
        with open_database(database, job) as store:
            yield Tournaments(store)


def select(stored: Tournaments, selection: TournamentSelection, job: Job) -> list[Tournament]:
    """At least one, the earliest first."""
    keys, chosen = stored.sizes(), []
    advance = job.stage("Reading tournaments", len(keys))
    for done, key in enumerate(keys):
        if (tournament := stored.find(*key)) and selection.takes(tournament):
            chosen.append(tournament)
        advance(done)
    if not chosen:
        raise NoHands("no tournament fits these options" if keys else "there are no tournament summaries or hands")
    return earliest_first(chosen)


def earliest_first(tournaments: Iterable[Tournament]) -> list[Tournament]:
    return sorted(tournaments, key=lambda each: (each.started or datetime.min, each.site, each.id))


def totals(tournaments: Iterable[Tournament], by: Grouping | None = None) -> list[Totals]:
    """Currencies are never added together. A tournament whose profit is not known is in no total."""
    groups: dict[tuple[str | None, str | int | None], list[Tournament]] = defaultdict(list)
    for each in tournaments:
        if each.profit is not None:
            groups[each.currency, _GROUPS[by](each)].append(each)
    in_order = sorted(groups, key=lambda key: (key[0] is None, key[0], key[1] is None, key[1]))
    return [
        _totals(money_text(group, currency) if isinstance(group, int) else group, currency, groups[currency, group])
        for currency, group in in_order
    ]


def _totals(group: str | None, currency: str | None, tournaments: Sequence[Tournament]) -> Totals:
    count, places = len(tournaments), Counter(each.place for each in tournaments)
    cost, won = sum(each.cost or 0 for each in tournaments), sum(each.won or 0 for each in tournaments)
    interval = None
    if cost:  # Of a ratio of two sums, so that a larger buy-in weighs more.
        gaps = [(each.won or 0) - (each.cost or 0) * won / cost for each in tournaments]
        interval = _margin(gaps, count / cost) or None
    beaten = [
        (each.entrants - each.place) / (each.entrants - 1)
        for each in tournaments
        if each.place and each.entrants and each.entrants >= max(2, each.place)
    ]
    paid = sum(bool(each.prize) for each in tournaments) / count
    podium = places[1], places[2], places[3]
    return Totals(
        group, currency, count, cost, won, interval, paid, podium, statistics.fmean(beaten) if beaten else None
    )


def by_depth(stored: Tournaments, tournaments: Iterable[Tournament]) -> list[Depth]:
    """Chip EV in these tournaments, from the shortest stacks up."""
    keys = {(each.site, each.id) for each in tournaments}
    bands: dict[int, list[float]] = defaultdict(list)
    for hand in stored.hand_results():
        if hand[:2] in keys:
            bands[bisect_right(DEPTHS_BB, hand.depth_bb)].append(hand.adjusted_bb)
    names = [f"under {DEPTHS_BB[0]}", *map("{} to {}".format, DEPTHS_BB, DEPTHS_BB[1:]), f"{DEPTHS_BB[-1]} and up"]
    return [
        Depth(names[band], len(won), 100 * statistics.fmean(won), _margin(won, 100))
        for band, won in sorted(bands.items())
    ]


def _margin(values: Sequence[float], factor: float) -> float | None:
    return margin_95(factor * sum(values), factor**2 * sum(value**2 for value in values), len(values))


def decimal_text(cents: Cents | None) -> str | None:
    return None if cents is None else f"{'-' * (cents < 0)}{abs(cents) // 100}.{abs(cents) % 100:02}"


def money_text(cents: Cents, currency: str | None, *, signed: bool = False) -> str:
    """`-$1,204.50`, or `300.00 FPP`."""
    sign, figures = "-" if cents < 0 else "+" * (signed and cents > 0), f"{abs(cents) / 100:,.2f}"
    if currency in CURRENCY_SIGNS:
        return f"{sign}{CURRENCY_SIGNS[currency]}{figures}"
    return f"{sign}{figures} {currency or ''}".rstrip()
