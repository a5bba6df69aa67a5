"""The user's graded play: where the EV goes, the leaks, and whether a drilled leak has shrunk at the tables."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from numpy.typing import NDArray

from poker_advisor.app.browser.filters import ResponseNumber, Scope, Text, in_spot, known, money_of, within
from poker_advisor.app.browser.hand_list import HandRow, Listing, hand_list
from poker_advisor.app.browser.library import Library
from poker_advisor.coach.leaks import Habit, Habits, Overview, change, overview
from poker_advisor.game.common_spots import TITLES, verbs
from poker_advisor.game.decision import Severity
from poker_advisor.store.ledger_rows import UNKNOWN, Rows, moment
from poker_advisor.store.notes import Shelf

_COSTLIEST = 6


class Focus(Scope, kw_only=True):
    spot: Text
    response: ResponseNumber
    wanted: bool = True


@dataclass(frozen=True, slots=True)
class Drilled:
    spot: str
    response: int
    title: str
    verb: str
    after: datetime | None  # The last hand before the first drill.
    before: Habit
    since: Habit
    ungraded: int  # Hands played since.
    change: str


@dataclass(frozen=True, slots=True)
class Leaks:
    hands: int
    graded: int
    overview: Overview
    drilled: list[Drilled]
    costliest: list[HandRow]


def leaks(library: Library, scope: Scope) -> Leaks:
    """Of the hands that were graded in a run. Those that were picked out would make any play look bad."""
    ledger = library.ledger
    played = within(ledger, scope)
    sample = played & ledger.hands["sampled"]
    turns = ledger.turns[sample[ledger.turns["hand"]] & (ledger.turns["grade"] != UNKNOWN)]
    losses = ledger.hands["loss_bb"][sample].astype(float)
    listing = Listing(**scope.scope(), grade=Severity.INACCURACY, sort="loss")
    return Leaks(
        int(played.sum()),
        len(losses),
        overview(turns, ledger.hands["position"][turns["hand"]], losses),
        _drilled(library, scope, turns, ledger.hands["time"][played & ~sample]),
        hand_list(library, listing, _COSTLIEST).rows,
    )


def focus(library: Library, leak: Focus) -> None:
    """From the first drill of a leak on, the hands played count as played since."""
    known(TITLES, leak.spot, "spot")
    ledger, name = library.ledger, f"{money_of(library.ledger, leak)} {leak.spot} {leak.response}"
    if not leak.wanted:
        library.notes.save(Shelf.LEAKS, name, None)
    elif name not in library.notes.saved(Shelf.LEAKS):
        latest = ledger.hands["time"][within(ledger, Scope(game=leak.game))].max(initial=UNKNOWN)
        library.notes.save(Shelf.LEAKS, name, str(latest))


def _drilled(library: Library, scope: Scope, turns: Rows, ungraded: NDArray[Any]) -> list[Drilled]:
    found = []
    for name, after in library.notes.saved(Shelf.LEAKS).items():
        money, spot, response = name.rsplit(" ", 2)
        if money == money_of(library.ledger, scope) and spot in TITLES:
            there = turns[in_spot(turns, spot)]
            later = library.ledger.hands["time"][there["hand"]] > int(after)
            before, since = (Habits(there[part]).of(spot, int(response)) for part in (~later, later))
            words = TITLES[spot], verbs(spot)[int(response)], moment(int(after))
            waiting = int((ungraded > int(after)).sum())
            found.append(Drilled(spot, int(response), *words, before, since, waiting, change(before, since)))
    return found
