"""What the user won and lost, which needs no solving."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_advisor.app.browser.filters import Filter, count, select
from poker_advisor.app.browser.library import Library
from poker_advisor.app.tournaments import DEPTHS_BB
from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.figures import margin_95
from poker_advisor.store.ledger_rows import POSITIONS, UNKNOWN, moment

_POINTS = 600  # Of a chart.
_BREAK_SECONDS = 30 * 60  # A longer pause ends a session.
_SESSIONS = 300  # The latest, which are listed.

_DEPTHS = list(map("{}-{}".format, (0, *DEPTHS_BB), (*DEPTHS_BB, "")))

_Column = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Total:
    name: str
    hands: int
    net: float  # In the game's money, after rake.
    net_bb: float
    adjusted_bb: float
    margin: float | None  # Of the win rate in bb/100: half its 95% interval.
    rake: float
    rake_bb: float


@dataclass(frozen=True, slots=True)
class Session:
    start: datetime | None
    end: datetime | None
    total: Total


@dataclass(frozen=True, slots=True)
class Curve:
    """Running totals at some of the hands. Each has the winnings, then all-in adjusted, at showdown and without one."""

    hands: list[int]
    times: list[datetime | None]
    money: list[_Column]
    bb: list[_Column]


@dataclass(frozen=True, slots=True)
class Results:
    total: Total
    curve: Curve
    hours: float
    session_count: int
    sessions: list[Session]  # The latest first.
    stakes: list[Total]
    stacks: list[Total]  # Effective.
    positions: list[Total]
    cards: list[Total]


def results(library: Library, chosen: Filter) -> Results | None:
    """None without a hand."""
    if not len(indexes := select(library, chosen)):
        return None
    ledger = library.ledger
    net, blind, luck, rake, times, games, positions, holes, stacks = (
        ledger.hands[column][indexes]
        for column in ("net", "big_blind", "luck_bb", "rake", "time", "game", "position", "hole", "stack_bb")
    )
    net_bb, shown = net / blind, count(ledger.hands, "showdowns")[indexes] > 0
    columns = net, net_bb, net_bb - luck, net_bb**2, rake, rake / blind

    def totals(groups: _Column, names: list[str]) -> list[Total]:
        """Group -1 is left out."""
        groups = groups.astype(np.intp) + 1
        sums = np.array([np.bincount(groups, weights, len(names) + 1)[1:] for weights in (None, *columns)])
        return [_total(name, *row) for name, row in zip(names, sums.T.tolist(), strict=True) if row[0]]

    stakes = list(dict.fromkeys(game.stakes for game in ledger.games))
    by_stakes = totals(np.array([stakes.index(game.stakes) for game in ledger.games])[games], stakes)
    dated = int(np.searchsorted(times, UNKNOWN, side="right"))
    starts = np.flatnonzero(np.diff(times, prepend=-_BREAK_SECONDS - 2) > _BREAK_SECONDS)
    starts = starts[starts >= dated]
    ends = np.append(starts[1:], len(times))[: len(starts)] - 1
    latest = np.searchsorted(starts[-_SESSIONS:], np.arange(len(times)), side="right") - 1
    spans = zip(starts[-_SESSIONS:], ends[-_SESSIONS:], totals(latest, [""] * min(len(starts), _SESSIONS)), strict=True)
    return Results(
        _total("", len(net), *(float(column.sum(dtype=float)) for column in columns)),
        _curve(times, blind, net, net - luck * blind, net * shown, net * ~shown),
        float((times[ends] - times[starts]).sum() / 3600),
        len(starts),
        [Session(moment(times[start]), moment(times[end]), total) for start, end, total in spans][::-1],
        sorted(by_stakes, key=lambda total: -total.hands),
        totals(np.searchsorted(DEPTHS_BB, stacks, side="right"), _DEPTHS),
        totals(positions, list(map(str, POSITIONS))),
        totals(np.append(COMBO_CLASS, UNKNOWN)[holes], list(HAND_CLASSES)),
    )


def _total(name: str, hands: float, net: float, bb: float, adjusted: float, squares: float, *rake: float) -> Total:
    margin = margin_95(100 * bb, 100**2 * squares, hands)
    return Total(name, int(hands), round(net, 2), bb, adjusted, margin, round(rake[0], 2), rake[1])


def _curve(times: _Column, blind: _Column, *lines: _Column) -> Curve:
    ends = np.unique(np.linspace(0, len(times), _POINTS).round().astype(int))

    def running(line: _Column) -> _Column:
        return np.append(0, np.add.reduceat(line, ends[:-1]).cumsum()).round(2)

    when = [moment(time) for time in times[np.maximum(ends - 1, 0)]]
    return Curve(ends.tolist(), when, [running(line) for line in lines], [running(line / blind) for line in lines])
