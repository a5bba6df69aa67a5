"""The library's tournaments as one page: the totals of one currency, and the list."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import accumulate

from msgspec import Struct

from poker_advisor.app.browser.filters import Text
from poker_advisor.app.browser.hand_list import PAGE, Page
from poker_advisor.app.browser.library import Library
from poker_advisor.app.tournaments import Grouping, Totals, TournamentSelection, totals
from poker_advisor.sources.tournaments.tournament import Cents, Kind, Tournament

_POINTS = 600  # Of the chart.


class TournamentListing(Struct, kw_only=True):
    currency: Text | None = None  # Without it, the commonest that is named.
    site: Text | None = None
    kind: Kind | None = None
    since: date | None = None
    until: date | None = None
    by: Grouping = "buy-in"
    page: Page = 1


@dataclass(frozen=True, slots=True)
class TournamentList:
    currencies: list[str]
    sites: list[str]
    kinds: list[Kind]
    count: int
    total: Totals | None
    groups: list[Totals]
    curve: list[tuple[int, datetime | None, Cents]]  # The profit after so many.
    rows: list[tuple[Tournament, Cents | None, Cents | None]]  # The latest first, with the winnings and the profit.


def tournament_list(library: Library, wanted: TournamentListing) -> TournamentList:
    """Tournaments that name no money count as a currency of their own, `none`."""
    every = library.tournaments
    currencies = [name for name, _ in Counter(each.currency or "none" for each in every).most_common()]
    currencies.sort(key="none".__eq__)
    currency = wanted.currency or next(iter(currencies), None)
    selection = TournamentSelection(wanted.site, wanted.kind, wanted.since, wanted.until)
    chosen = [each for each in every if (each.currency or "none") == currency and selection.takes(each)]
    counted = [each for each in chosen if each.profit is not None]
    profits = list(accumulate(each.profit or 0 for each in counted))
    places = sorted({round(point * (len(counted) - 1) / _POINTS) for point in range(_POINTS + 1) if counted})
    return TournamentList(
        currencies,
        sorted({each.site for each in every}),
        sorted({each.kind for each in every if each.kind}),
        len(chosen),
        next(iter(totals(counted)), None),
        totals(counted, wanted.by),
        [(0, None, 0), *((place + 1, counted[place].started, profits[place]) for place in places)],
        [(each, each.won, each.profit) for each in chosen[::-1][PAGE * (wanted.page - 1) : PAGE * wanted.page]],
    )
