"""Each common spot as the solution, the user's pool and the user play it.

The solution's figure is the mean, over the user's graded turns, of how it plays its whole range there.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from poker_advisor.app.browser.filters import Scope, Text, in_spot, known, pool_of, within
from poker_advisor.app.browser.hand_list import HandRow, Listing, hand_list, with_stored_grades
from poker_advisor.app.browser.library import Library
from poker_advisor.coach.review.grids import responses
from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.common_spots import KEYS, NUMBERS, TITLES, Response, below, verbs
from poker_advisor.store.ledger import Indexes, Ledger
from poker_advisor.store.ledger_rows import SPOT_COUNTERS, UNKNOWN, Rows

EXAMPLES = 6  # Graded turns. A range's play differs far less from one to the next than a hand's does.
_RARE = 0.0006  # Of a street's turns. A rarer spot is not listed.
_LATEST = 8


class Spots(Scope, kw_only=True):
    street: Literal["preflop", "flop", "turn", "river"] = "preflop"
    spot: Text | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    """Lists are by response."""

    spot: str
    title: str
    group: str
    verbs: list[str]
    own: list[int]
    pool: list[int]
    solution: list[float] | None
    graded: int


@dataclass(frozen=True, slots=True)
class Comparisons:
    rows: list[Comparison]
    ungraded_examples: int


@dataclass(frozen=True, slots=True)
class OneSpot:
    row: Comparison
    ungraded_examples: int
    own_cards: list[list[int]]  # By starting hand and response.
    solved_cards: list[list[float]] | None
    latest: list[HandRow]


class _Counts:
    def __init__(self, ledger: Ledger, scope: Scope) -> None:
        turns, shape = ledger.turns, (len(KEYS), len(Response))
        self.chosen = within(ledger, scope)[turns["hand"]]
        spots, graded = turns["spot"].astype(np.intp), self.chosen & (turns["grade"] != UNKNOWN)
        self.own = np.bincount((len(Response) * spots + turns["response"])[self.chosen], None, SPOT_COUNTERS)
        self.own, self.pool = self.own.reshape(shape), pool_of(ledger, scope)[:SPOT_COUNTERS].reshape(shape)
        mixes, spots = turns["range_mix"][graded], spots[graded]
        self.mixes = np.array([np.bincount(spots, mixes[:, each], len(KEYS)) for each in Response]).T
        self.graded = np.bincount(spots, minlength=len(KEYS))

    def listed(self, wanted: Spots) -> list[str]:
        if wanted.spot:
            known(TITLES, wanted.spot, "spot")
            return [wanted.spot]
        sizes = {KEYS[number]: self.own[number].sum() + self.pool[number].sum() for number in below(wanted.street)}
        return [key for key, size in sizes.items() if size > _RARE * sum(sizes.values())]

    def row(self, key: str, numbers: list[int]) -> Comparison:
        own, pool, mix = (each[numbers].sum(axis=0) for each in (self.own, self.pool, self.mixes))
        solution, group = (mix / mix.sum()).tolist() if mix.any() else None, TITLES[".".join(key.split(".")[:2])]
        graded = int(self.graded[numbers].sum())
        return Comparison(key, TITLES[key], group, verbs(key), own.tolist(), pool.tolist(), solution, graded)


def compare(library: Library, wanted: Spots) -> Comparisons:
    counts = _Counts(library.ledger, wanted)
    rows = [counts.row(key, [NUMBERS[key]]) for key in counts.listed(wanted)]
    return Comparisons(rows, len(_examples(library.ledger, counts, wanted)))


def one_spot(library: Library, wanted: Spots) -> OneSpot:
    ledger, counts = library.ledger, _Counts(library.ledger, wanted)
    known(TITLES, key := wanted.spot or "", "spot")
    turns = ledger.turns[counts.chosen & in_spot(ledger.turns, key)]
    cards = np.zeros((len(HAND_CLASSES) + 1, len(Response)), int)
    np.add.at(cards, (np.append(COMBO_CLASS, UNKNOWN)[ledger.hands["hole"][turns["hand"]]], turns["response"]), 1)
    latest = hand_list(library, Listing(**wanted.scope(), spot=key), _LATEST).rows
    solved = _solved_cards(library, turns[turns["grade"] != UNKNOWN][-3 * EXAMPLES :])
    row, examples = counts.row(key, below(key)), _examples(ledger, counts, wanted)
    return OneSpot(row, len(examples), cards[:-1].tolist(), solved, latest)


def examples(library: Library, wanted: Spots) -> Indexes:
    """The hands to grade, so that each of the listed spots has enough graded turns."""
    return _examples(library.ledger, _Counts(library.ledger, wanted), wanted)


def _examples(ledger: Ledger, counts: _Counts, wanted: Spots) -> Indexes:
    gradable = np.isnan(ledger.hands["loss_bb"]) & (ledger.hands["hole"] != UNKNOWN)
    waiting = counts.chosen & gradable[ledger.turns["hand"]]
    hands, spots, found = ledger.turns["hand"][waiting], ledger.turns["spot"][waiting], [np.zeros(0, np.intp)]
    for key in counts.listed(wanted):
        numbers = below(key) if wanted.spot else [NUMBERS[key]]
        if (lacking := EXAMPLES - counts.graded[numbers].sum()) > 0:
            found.append(hands[np.isin(spots, numbers, kind="sort")][-lacking:])
    return np.unique(np.concatenate(found))


def _solved_cards(library: Library, turns: Rows) -> list[list[float]] | None:
    grids = []
    for number, move in zip(library.ledger.hands["id"][turns["hand"]].tolist(), turns["move"], strict=True):
        if found := library.store.hand(number):
            decisions = with_stored_grades(library, found[1], None).decisions
            grids += [responses(each.grid) for each in decisions if each.grid and len(each.spot.moves) == move]
    return np.mean(grids, axis=0).round(3).tolist() if grids else None
