"""The statistics of the user, of their pool and of each opponent."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from poker_advisor.app.browser.filters import Filter, Scope, Text, games_of, known, pool_of, select, within
from poker_advisor.app.browser.hand_list import PAGE, HandRow, Listing, Page, hand_list
from poker_advisor.app.browser.library import Library
from poker_advisor.coach.exploits import Exploit, exploits
from poker_advisor.coach.leaks import interval
from poker_advisor.game.errors import AdvisorError
from poker_advisor.opponents.counting import PACKING
from poker_advisor.opponents.hud import style
from poker_advisor.opponents.stats import FEW_CHANCES, FIELDS, GROUPS, STATISTICS, Counts, Rate
from poker_advisor.store.ledger import Ledger
from poker_advisor.store.ledger_rows import SPOT_COUNTERS, Rows

_ORDERS = FIELDS | {"hands": ["hands"], "bb_per_100": ["net_bb", "hands"]}
_SHOWDOWNS = 10
_SEATS = {"2": 2, "3-6": 6, "7-10": 9}


class Roster(Scope, kw_only=True):
    name: Text = ""  # A part of it.
    min_hands: Annotated[int, Meta(ge=1, le=10**9, description="a whole number from 1")] = 1
    sort: Text = "hands"
    ascending: bool = False
    page: Page = 1


class Someone(Scope, kw_only=True):
    name: Text


@dataclass(frozen=True, slots=True)
class Share:
    name: str
    label: str
    meaning: str
    times: int
    chances: int
    interval: tuple[float, float]
    pool: float | None  # None with few chances: the pages show it without its sample.


@dataclass(frozen=True, slots=True)
class Statistics:
    hands: int
    bb_per_100: float | None
    adjusted_bb_per_100: float | None
    style: str | None
    groups: dict[str, list[Share]]


@dataclass(frozen=True, slots=True)
class Opponent:
    statistics: Statistics
    exploits: list[Exploit]
    showdowns: list[HandRow]  # The latest.
    note: str
    moneys: list[str]  # Of all their hands, whatever the scope.


@dataclass(frozen=True, slots=True)
class RosterRow:
    site: str
    name: str
    hands: int
    bb_per_100: float | None
    style: str | None
    note: str
    rates: dict[str, Rate]


def own_statistics(library: Library, chosen: Filter) -> Statistics:
    hands, indexes = library.ledger.hands, select(library, chosen)
    net_bb = (hands["net"] / hands["big_blind"])[indexes].sum()
    counts = _counts(hands["words"][indexes], net_bb, net_bb - hands["luck_bb"][indexes].sum(dtype=float))
    return _statistics(library.ledger, chosen, counts)


def opponent(library: Library, who: Someone) -> Opponent:
    ledger, plays = library.ledger, library.store.plays(who.name, who.site)
    if not len(plays):
        raise AdvisorError(f"No stored hand has a player named {who.name!r}. Look for them under Opponents.")
    indexes, games = ledger.indexes(plays["id"]), list(ledger.games)
    moneys = sorted({games[game].money for game in np.unique(ledger.hands["game"][indexes[indexes >= 0]])})
    plays = plays[np.append(within(ledger, who, own=False), False)[indexes]]
    counts = _counts(plays["words"], plays["net_bb"].sum(), plays["adjusted_bb"].sum())
    showdowns = hand_list(library, Listing(**who.scope(), player=who.name, statistic="wsd"), _SHOWDOWNS).rows
    note = library.notes.players(who.site or "", [who.name]).get(who.name, "")
    return Opponent(_statistics(ledger, who, counts), exploits(counts, _pool(ledger, who)), showdowns, note, moneys)


def roster(library: Library, wanted: Roster) -> tuple[int, list[RosterRow]]:
    """How many opponents there are, and a page of them. Their figures are over all their hands of the format."""
    ledger = library.ledger
    if not (
        games := [game for game, fits in zip(ledger.games, games_of(ledger, wanted, own=False), strict=True) if fits]
    ):
        return 0, []
    order = ["+" if wanted.ascending else "-", *known(_ORDERS, wanted.sort, "order")]
    sites, page = list({game.site for game in games}), slice(PAGE * (wanted.page - 1), PAGE * wanted.page)
    total, found = library.store.opponents(sites, games[0].format, wanted.name, wanted.min_hands, order, page)
    rows, seats = [], _usual_seats(ledger, wanted)
    for site, name, counts in found:
        rates = {key: rate for key, rate in counts.rates.items() if STATISTICS[key].heading}
        note = library.notes.players(site, [name]).get(name, "")
        rows.append(RosterRow(site, name, counts.hands, counts.bb_per_100, style(counts, seats), note, rates))
    return total, rows


def _counts(words: Rows, net_bb: float, adjusted_bb: float) -> Counts:
    columns = np.ascontiguousarray(words.T)
    whole = (int((columns[word] >> shift & mask).sum()) for word, shift, mask in PACKING.values())
    return Counts(*whole, float(net_bb), float(adjusted_bb))


def _pool(ledger: Ledger, scope: Scope) -> Counts:
    return Counts(*pool_of(ledger, scope)[SPOT_COUNTERS:].tolist())


def _usual_seats(ledger: Ledger, scope: Scope) -> int:
    hands = ledger.hands_by_game * games_of(ledger, scope, own=False)
    return _SEATS[list(ledger.games)[hands.argmax()].table] if hands.any() else 6


def _statistics(ledger: Ledger, scope: Scope, counts: Counts) -> Statistics:
    own = counts.rates
    pool = {name: rate.share for name, rate in _pool(ledger, scope).rates.items() if rate.chances >= FEW_CHANCES}
    groups = {
        title: [
            Share(name, each.label, each.meaning, *own[name], interval(*own[name]), pool.get(name))
            for name, each in group.items()
        ]
        for title, group in GROUPS.items()
    }
    kind = style(counts, _usual_seats(ledger, scope))
    return Statistics(counts.hands, counts.bb_per_100, counts.adjusted_bb_per_100, kind, groups)
