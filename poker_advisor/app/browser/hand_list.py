"""Hands as rows of a list, as a file, and one at a time."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from operator import itemgetter
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from poker_advisor.app.browser.filters import Filter, Text, chosen_turns, select
from poker_advisor.app.browser.library import Library
from poker_advisor.coach.leaks import GRADES
from poker_advisor.coach.review.hands import PlayedHand, from_record
from poker_advisor.coach.review.runner import engine_version
from poker_advisor.equity.made_hands import MadeHand
from poker_advisor.game.cards import COMBOS, cards_text
from poker_advisor.game.decision import Severity
from poker_advisor.game.errors import AdvisorError
from poker_advisor.sources.histories.phh_writer import write_phh
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.store.ledger import Indexes
from poker_advisor.store.ledger_rows import POSITIONS, UNKNOWN, Rows, part_of
from poker_advisor.store.notes import HandKey, HandNote
from poker_advisor.text import spreadsheet_text

PAGE = 50
Page = Annotated[int, Meta(ge=1, le=10**7, description="a page's number")]
Digest = Annotated[str, Meta(pattern=r"^-?\d{1,19}$", description="a number")]
Note = Annotated[str, Meta(max_length=20_000, description="text of up to 20,000 characters")]

_SORTED_BY = {"pot": "pot_bb", "net": "net", "loss": "loss_bb"}
_CSV = "site id time stakes player position hole board pot_bb net net_bb adjusted_bb loss_bb grade tags note".split()  # noqa: SIM905


class Listing(Filter, kw_only=True):
    sort: Literal["time", "pot", "net", "loss"] = "time"
    ascending: bool = False
    page: Page = 1


class HandName(Struct, kw_only=True):
    site: Text
    id: Text
    key: Digest | None = None
    player: Text | None = None  # Whose view, if not the owner's.


@dataclass(frozen=True, slots=True)
class HandRow:
    site: str
    id: str
    key: str
    time: datetime | None
    stakes: str
    board: str
    pot_bb: float
    note: str
    tags: list[str]
    player: str | None = None
    position: str | None = None
    hole: str = ""
    made: str | None = None
    line: tuple[str, ...] = ()
    net: float | None = None
    net_bb: float | None = None
    adjusted_bb: float | None = None
    loss_bb: float | None = None
    grade: Severity | None = None


@dataclass(frozen=True, slots=True)
class HandList:
    count: int
    net: float | None  # None unless they are the user's own.
    net_bb: float | None
    ungraded: int
    rows: list[HandRow]
    tags: list[str]  # All that are in use.


def listed(library: Library, listing: Listing) -> Indexes:
    """Where the game has none of the user's own hands, those that were observed."""
    own = bool(len(select(library, Filter(game=listing.game))))
    indexes = select(library, listing, own=own)
    if listing.sort == "time":
        return indexes if listing.ascending else indexes[::-1]
    column = library.ledger.hands[_SORTED_BY[listing.sort]]
    if listing.sort == "loss" and listing.spot:
        turns = chosen_turns(library.ledger.turns, listing)
        column = np.bincount(turns["hand"], turns["loss_bb"])
    values = column[indexes[::-1]]
    return indexes[::-1][np.argsort(values if listing.ascending else -values, kind="stable")]


def hand_list(library: Library, listing: Listing, size: int = PAGE) -> HandList:
    hands, indexes, notes = library.ledger.hands, listed(library, listing), library.notes.hands()
    shown = indexes[size * (listing.page - 1) : size * listing.page]
    page = hands[shown]
    if listing.spot:  # In a list of one spot, such as a leak's, a hand's grade and loss are those of the turns in it.
        for hand, index in zip(page, shown, strict=True):
            turns = chosen_turns(library.ledger.turns_of(index), listing)
            hand["grade"], hand["loss_bb"] = turns["grade"].max(), turns["loss_bb"].sum()
    rows = [row for row, _ in _rows(library, page, listing.player, notes)]
    tags = sorted({tag for note in notes.values() for tag in note.tags})
    if listing.player or not len(indexes) or hands["position"][indexes[0]] == UNKNOWN:
        return HandList(len(indexes), None, None, 0, rows, tags)
    net, ungraded = hands["net"][indexes], int(np.isnan(hands["loss_bb"][indexes]).sum())
    return HandList(len(indexes), round(net.sum(), 2), (net / hands["big_blind"][indexes]).sum(), ungraded, rows, tags)


def neighbours(library: Library, listing: Listing, number: int) -> list[HandRow | None]:
    """The rows before and after the hand with this id in the database."""
    hands, indexes = library.ledger.hands, listed(library, listing)
    found = np.flatnonzero(hands["id"][indexes] == number)
    beside = (indexes[max(0, found[0] + step) : found[0] + step + 1] if len(found) else found for step in (-1, 1))
    return [next((row for row, _ in _rows(library, hands[each], listing.player, {})), None) for each in beside]


def _rows(
    library: Library, hands: Rows, player: str | None, notes: dict[HandKey, HandNote]
) -> Iterator[tuple[HandRow, HandRecord]]:
    for hand in hands:
        if found := library.store.hand(int(hand["id"])):
            key, record = found
            hand = part_of([record], player).hands[0] if player and player != record.hero else hand
            note, tags = notes.get(key, HandNote())
            public = record.time, record.stakes, cards_text(record.board), round(float(hand["pot_bb"]), 2)
            row = HandRow(key[0], key[1], str(key[2]), *public, note, list(tags))
            yield row if hand["position"] == UNKNOWN else _own_row(row, hand, player or record.hero), record


def _own_row(row: HandRow, hand: np.void, player: str | None) -> HandRow:
    net_bb, graded = float(hand["net"] / hand["big_blind"]), hand["grade"] != UNKNOWN
    return replace(
        row,
        player=player,
        position=POSITIONS[hand["position"]],
        hole="" if hand["hole"] == UNKNOWN else cards_text(COMBOS[hand["hole"]]),
        made=None if hand["made"] == UNKNOWN else MadeHand(hand["made"]).label,
        line=tuple(letters.decode() for letters in hand["line"]),
        net=float(hand["net"]),
        net_bb=round(net_bb, 3),
        adjusted_bb=round(net_bb - float(hand["luck_bb"]), 3),
        loss_bb=round(float(hand["loss_bb"]), 3) if graded else None,
        grade=GRADES[hand["grade"]] if graded else None,
    )


def export(library: Library, listing: Listing, form: Literal["txt", "phhs", "csv"]) -> Iterator[str]:
    """It takes the lock for a page at a time. A fault in the filter is raised at once."""
    with library.lock:
        hands, indexes, notes = library.ledger.hands, listed(library, listing), library.notes.hands()

    def pages() -> Iterator[str]:
        yield f"\ufeff{','.join(_CSV)}\r\n" * (form == "csv")  # The mark tells a spreadsheet that it is UTF-8.
        for start in range(0, len(indexes), PAGE):
            with library.lock:
                rows = list(_rows(library, hands[indexes[start : start + PAGE]], listing.player, notes))
            text = io.StringIO()
            for number, (row, record) in enumerate(rows, start + 1):
                if form == "csv":
                    cells = (", ".join(row.tags) if name == "tags" else getattr(row, name) for name in _CSV)
                    csv.writer(text).writerow(spreadsheet_text(c) if isinstance(c, str) else c for c in cells)
                else:
                    text.write(f"[{number}]\n{write_phh(record)}\n" if form == "phhs" else f"{record.text}\n\n\n")
            yield text.getvalue()

    return pages()


def find_hand(library: Library, name: HandName) -> tuple[int, HandKey, HandRecord]:
    """With its id in the database. The digest only chooses among hands that share an id."""
    store, digest = library.store, int(name.key) if name.key and abs(int(name.key)) < 2**63 else None
    number = store.number_of(name.site, name.id, digest) or store.number_of(name.site, name.id)
    if not number or not (found := store.hand(number)):
        raise AdvisorError(f"No hand {name.id} of {name.site} is stored. It appears once its history is imported.")
    return number, *found


def viewer(record: HandRecord, player: str | None) -> str:
    """Whose seat a hand is seen from: that player's, else the owner's, else the winner's."""
    names = record.names
    return (
        player if player and player in names.values() else record.hero or names[max(record.net, key=itemgetter(1))[0]]
    )


def with_stored_grades(library: Library, record: HandRecord, player: str | None) -> PlayedHand:
    hand = from_record(record, viewer(record, player))
    return replace(hand, decisions=library.reviews.deepest(hand.decisions, engine_version()))
