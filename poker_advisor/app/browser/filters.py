"""Which of the ledger's hands a page is about."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from itertools import compress
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from poker_advisor.app.browser.library import Library
from poker_advisor.coach.leaks import GRADES
from poker_advisor.equity.made_hands import Draw, MadeHand
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import RANKS, SUITS
from poker_advisor.game.common_spots import KEYS, below
from poker_advisor.game.decision import Severity
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.positions import Position
from poker_advisor.opponents.counting import PACKING
from poker_advisor.opponents.stats import FIELDS
from poker_advisor.store.ledger import Indexes, Ledger
from poker_advisor.store.ledger_rows import POSITIONS, SPOT_COUNTERS, UNKNOWN, Game, Rows, seconds
from poker_advisor.store.tournaments import Tournaments

Mask = NDArray[np.bool_]
Text = Annotated[str, Meta(max_length=200, description="text of up to 200 characters")]
RangeText = Annotated[str, Meta(max_length=30_000, description="a range of up to 30,000 characters")]
ResponseNumber = Annotated[int, Meta(ge=0, le=2, description="0, 1 or 2")]
_Day = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d(T[\d:]{5,8})?$", description="a day such as 2025-01-31")]
_Line = Annotated[str, Meta(pattern="^[fxcbr]{1,3}$", description="up to three of the letters f, x, c, b and r")]
_BigBlinds = Annotated[float, Meta(ge=0, description="a number of big blinds")]

MADE = {kind.label: kind for kind in MadeHand}
DRAWS = {kind.label: kind for kind in Draw if kind is not Draw.NONE}
POTS = ("unraised", "single-raised", "3-bet", "4-bet or more")

_Flops = NDArray[np.int8]  # [card, hand], the lowest card first.


def _suits(flops: _Flops) -> NDArray[np.int_]:
    a, b, c = flops & 3
    return np.asarray(1 + (b != a).astype(int) + ((c != a) & (c != b)))


def _paired(flops: _Flops) -> Mask:
    low, middle, high = flops >> 2
    return np.asarray((low == middle) | (middle == high))


TEXTURES: dict[str, Callable[[_Flops], Mask]] = {
    "rainbow": lambda flops: _suits(flops) == 3,
    "two-tone": lambda flops: _suits(flops) == 2,
    "monotone": lambda flops: _suits(flops) == 1,
    "paired": _paired,
    "connected": lambda flops: ~_paired(flops) & ((flops[2] >> 2) - (flops[0] >> 2) <= 4),
    "ace-high": lambda flops: flops[2] >> 2 == 12,
    "ten- to king-high": lambda flops: (flops[2] >> 2 >= 8) & (flops[2] >> 2 < 12),
    "nine-high or lower": lambda flops: flops[2] >> 2 < 8,
}


class Scope(Struct, kw_only=True):
    """Choices that say nothing of what happened in a hand. Without `game`, it is the one with the most hands."""

    game: Text | None = None  # A `Game.money`.
    site: Text | None = None
    hero: Text | None = None
    stakes: Text | None = None
    table: Text | None = None
    since: _Day | None = None
    until: _Day | None = None

    def scope(self) -> dict[str, Any]:
        """These fields alone, to begin another question with."""
        return {field: getattr(self, field) for field in Scope.__struct_fields__}


class Filter(Scope, kw_only=True):
    position: Position | None = None
    cards: RangeText | None = None
    pot: Text | None = None
    flop_players: Literal["heads-up", "multiway"] | None = None
    preflop: _Line | None = None
    flop: _Line | None = None
    turn: _Line | None = None
    river: _Line | None = None
    board: Text | None = None
    texture: Text | None = None
    made: Text | None = None
    draw: Text | None = None
    reached: Literal["flop", "turn", "river", "showdown", "all-in"] | None = None
    result: Literal["won", "lost"] | None = None
    min_pot: _BigBlinds | None = None
    max_pot: _BigBlinds | None = None
    min_stack: _BigBlinds | None = None
    max_stack: _BigBlinds | None = None
    opponent: Text | None = None
    tournament: Text | None = None  # Its id at the site.
    tag: Text | None = None
    note: Text | None = None
    grade: Severity | None = None  # This or worse; `right` is that alone.
    spot: Text | None = None  # A common spot. `response` and `grade` then concern the turn in it.
    response: ResponseNumber | None = None
    statistic: Text | None = None  # The hands that gave a chance for it,
    taken: bool | None = None  # or only those in which it was or was not taken.
    player: Text | None = None  # Whose hands and statistic, if not the user's.


def moneys(ledger: Ledger) -> list[str]:
    """Those with the most of the user's own hands first."""
    sizes: dict[str, tuple[int, int]] = {}
    for game, hands in zip(ledger.games, ledger.hands_by_game.tolist(), strict=True):
        own, every = sizes.get(game.money, (0, 0))
        sizes[game.money] = own + hands * (game.hero is not None), every + hands
    return sorted(sizes, key=sizes.__getitem__, reverse=True)


def money_of(ledger: Ledger, scope: Scope) -> str:
    return scope.game or next(iter(moneys(ledger)), "")


def games_of(ledger: Ledger, scope: Scope, *, own: bool) -> Mask:
    wanted = {"money": money_of(ledger, scope)} | {
        key: getattr(scope, key) for key in ("site", "hero", "stakes", "table")
    }

    def fits(game: Game) -> bool:
        return all(value in (None, getattr(game, key)) for key, value in wanted.items())

    return np.array([fits(game) and not (own and game.hero is None) for game in ledger.games], bool)


def within(ledger: Ledger, scope: Scope, *, own: bool = True) -> Mask:
    """Unless `own`, also the hands that were only observed."""
    mask: Mask = games_of(ledger, scope, own=own).take(ledger.hands["game"])
    times = ledger.hands["time"]
    if scope.since:
        mask &= times >= _seconds(scope.since, time.min)
    if scope.until:
        mask &= (times <= _seconds(scope.until, time.max)) & (times != UNKNOWN)
    return mask


def pool_of(ledger: Ledger, scope: Scope) -> NDArray[np.int64]:
    """The opponents' counters in these games, over all dates."""
    total = np.zeros(SPOT_COUNTERS + len(PACKING), np.int64)
    for counters in compress(ledger.pool, games_of(ledger, scope, own=False)):
        total += counters
    return total


def _seconds(text: str, clock: time) -> int:
    try:
        return seconds(
            datetime.fromisoformat(text) if "T" in text else datetime.combine(date.fromisoformat(text), clock)
        )
    except ValueError as error:
        raise AdvisorError(f"{text} is not a day of the calendar") from error


def select(library: Library, chosen: Filter, *, own: bool = True) -> Indexes:
    """In the order of play."""
    ledger = library.ledger
    mask = within(ledger, chosen, own=own and chosen.player is None)
    for test in (*_by_column(ledger.hands, chosen), *_by_others(library, chosen)):
        mask &= test
    return ledger.in_order[mask[ledger.in_order]]


def count(rows: Rows, field: str) -> NDArray[np.int64]:
    """One of the `Counts`, for each hand or play."""
    word, shift, mask = PACKING[field]
    return np.asarray(rows["words"][:, word] >> shift & mask)


def known(table: dict[str, Any], name: str, what: str) -> Any:
    if name not in table:
        raise AdvisorError(f"{name[:40]!r} is not a known {what}")
    return table[name]


def in_spot(turns: Rows, key: str) -> Mask:
    """A street's name counts as a spot too."""
    if not (numbers := below(key)):
        raise AdvisorError(f"{key[:40]!r} is not a known spot")
    return np.asarray(np.isin(np.arange(len(KEYS)), numbers)[turns["spot"]])


def _by_column(hands: Rows, chosen: Filter) -> Iterator[Mask]:
    if chosen.position:
        yield hands["position"] == POSITIONS.index(chosen.position)
    if chosen.cards:
        yield np.append(Range.parse(chosen.cards).weights > 0, False)[hands["hole"]]
    if chosen.pot:
        yield np.minimum(hands["raises"], 3) == known({name: n for n, name in enumerate(POTS)}, chosen.pot, "pot")
    if chosen.flop_players:
        yield hands["at_flop"] == 2 if chosen.flop_players == "heads-up" else hands["at_flop"] > 2
    for street, line in enumerate((chosen.preflop, chosen.flop, chosen.turn, chosen.river)):
        if line:
            yield hands["line"][:, street].astype(f"S{len(line)}") == line.encode()
    if chosen.board:
        yield from _by_board(hands["board"], chosen.board)
    if chosen.texture:
        flops = np.sort(hands["board"][:, :3]).T
        yield known(TEXTURES, chosen.texture, "kind of flop")(flops) & (flops[0] != UNKNOWN)
    if chosen.made:
        yield hands["made"] == known(MADE, chosen.made, "made hand")
    if chosen.draw:
        yield hands["draw"] == known(DRAWS, chosen.draw, "draw")
    if chosen.reached in ("flop", "turn", "river"):
        yield hands["street"] > ("flop", "turn", "river").index(chosen.reached)
    elif chosen.reached:
        yield hands["all_in"] if chosen.reached == "all-in" else count(hands, "showdowns") > 0
    if chosen.result:
        yield hands["net"] > 0 if chosen.result == "won" else hands["net"] < 0
    for column, least, most in ("pot", chosen.min_pot, chosen.max_pot), ("stack", chosen.min_stack, chosen.max_stack):
        if least is not None or most is not None:
            yield (hands[f"{column}_bb"] >= (least or 0)) & (hands[f"{column}_bb"] < (np.inf if most is None else most))
    if chosen.statistic and not chosen.player:
        yield _by_statistic(hands, chosen)
    if chosen.grade and not chosen.spot:
        yield _by_grade(hands, chosen.grade)


def _by_board(boards: NDArray[np.int8], text: str) -> Iterator[Mask]:
    """`Ah K 7`: the ace of hearts, any king and any seven."""
    plain = re.sub(r"[\s,]", "", text.upper().replace("10", "T")).translate(str.maketrans("♣♦♥♠", "CDHS"))
    if not re.fullmatch(f"([{RANKS}][CDHS]?){{1,5}}", plain):
        raise AdvisorError(f"{text[:40]!r} is not a board: write up to five cards or ranks, such as Ah K 7")
    cards = re.findall("(.)([CDHS]?)", plain)
    for rank, suit in cards:
        yield (boards >> 2 == RANKS.index(rank)).sum(axis=1, dtype=np.int8) >= plain.count(rank)
        if suit:
            yield np.asarray((boards == 4 * RANKS.index(rank) + SUITS.index(suit.lower())).any(axis=1))


def _by_statistic(rows: Rows, chosen: Filter) -> Mask:
    times, *chances = known(FIELDS, chosen.statistic or "", "statistic")
    had = np.logical_or.reduce([count(rows, field) > 0 for field in chances])
    return np.asarray(had if chosen.taken is None else had & ((count(rows, times) > 0) == chosen.taken))


def _by_grade(rows: Rows, grade: Severity) -> Mask:
    return np.asarray(rows["grade"] == 0 if grade is Severity.RIGHT else rows["grade"] >= GRADES.index(grade))


def chosen_turns(turns: Rows, chosen: Filter) -> Rows:
    """Those in the filter's spot, with its response and grade."""
    mask = in_spot(turns, chosen.spot or "")
    if chosen.response is not None:
        mask &= turns["response"] == chosen.response
    if chosen.grade:
        mask &= _by_grade(turns, chosen.grade)
    return turns[mask]


def _by_others(library: Library, chosen: Filter) -> Iterator[Mask]:
    """By the turns, the plays and the notes."""
    store, ledger = library.store, library.ledger
    if chosen.spot:
        yield _among(ledger, chosen_turns(ledger.turns, chosen)["hand"])
    if chosen.opponent:
        yield _among(ledger, ledger.indexes(store.plays(chosen.opponent, chosen.site)["id"]))
    if chosen.tournament:
        yield _among(
            ledger, ledger.indexes(np.array(Tournaments(store).hand_ids(chosen.site or "", chosen.tournament), int))
        )
    if chosen.player:
        plays = store.plays(chosen.player, chosen.site)
        yield _among(ledger, ledger.indexes((plays[_by_statistic(plays, chosen)] if chosen.statistic else plays)["id"]))
    if chosen.tag or chosen.note:
        words, notes = (chosen.note or "").casefold(), library.notes.hands()
        keys = (key for key, (note, tags) in notes.items() if words in note.casefold() and chosen.tag in (None, *tags))
        yield _among(ledger, ledger.indexes(np.array([store.number_of(*key) or 0 for key in keys], int)))


def _among(ledger: Ledger, indexes: NDArray[Any]) -> Mask:
    mask = np.zeros(len(ledger.hands) + 1, bool)  # With a place for -1.
    mask[indexes] = True
    return mask[:-1]
