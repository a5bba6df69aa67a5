"""Ranges as the pages edit them, and their equities."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.filters import RangeText, Text
from poker_advisor.app.equity import equity_report
from poker_advisor.equity.ranges import COMBO_CLASS, MAX_PLAYERS, Range
from poker_advisor.game.cards import COMBOS, HAND_CLASSES

_ERROR = 0.0005  # Figures are shown to a tenth of a percent.


class Stroke(Struct):
    text: RangeText = ""
    cells: list[Annotated[int, Meta(ge=0, lt=len(HAND_CLASSES), description="a cell of the grid")]] = []
    weight: Annotated[float, Meta(ge=0, le=1, description="0 to 1")] = 1


class Matchup(Struct):
    ranges: Annotated[list[RangeText], Meta(max_length=MAX_PLAYERS, description=f"up to {MAX_PLAYERS} ranges")]
    board: Text = ""
    dead: Text = ""


def paint(application: Application, stroke: Stroke) -> dict[str, Any]:
    """The range with these cells at this weight. Without cells it keeps its text."""
    weights = Range.parse(stroke.text).weights if stroke.text.strip() else np.zeros(len(COMBOS))
    hands = Range(np.where(np.isin(COMBO_CLASS, stroke.cells), stroke.weight, weights))
    text = "" if hands.is_empty else str(hands) if stroke.cells else stroke.text
    return {"text": text, "weights": hands.class_weights(), "combos": hands.combos}


def equity(application: Application, matchup: Matchup) -> dict[str, Any]:
    return application.engine.run(_equity, matchup)


def _equity(matchup: Matchup) -> dict[str, Any]:
    report = equity_report(matchup.ranges, matchup.board, matchup.dead, error=_ERROR)
    result, players = report.result, range(len(report.ranges))
    figures = {"equity": result.equity, "win": result.win, "tie": result.tie, "exact": result.exact}
    return figures | {"by_class": [result.class_equities(player) for player in players]}
