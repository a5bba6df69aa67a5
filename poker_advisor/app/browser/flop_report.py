"""One decision on many flops. The page asks for them one by one, so it fills as they come and can stop at any time."""

import math
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from msgspec import Meta, Struct, structs

from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.filters import TEXTURES, Text
from poker_advisor.app.browser.own_spots import OwnSpot, solved
from poker_advisor.app.browser.study import Place, Studied, place_of
from poker_advisor.coach.study.flops import MOST_FLOPS, sample_flops
from poker_advisor.coach.study.line import dealt, read_line
from poker_advisor.game.cards import cards_text
from poker_advisor.game.errors import SpotError

if TYPE_CHECKING:  # It brings Numba, which only the engine's process loads.
    from poker_advisor.coach.study.node_view import NodeView

_TARGET_PCT = 1.5  # A range's frequencies and EV settle long before each hand's do.


class Flops(Struct):
    count: Annotated[int, Meta(ge=1, le=MOST_FLOPS, description=f"1 to {MOST_FLOPS}")] = 25


class OnFlop(Struct):
    """Of a hand on the Study page, or else of a spot on the Solver page."""

    flop: Text
    studied: Studied | None = None
    own: OwnSpot | None = None


def flops(application: Application, wanted: Flops) -> list[dict[str, Any]]:
    sample = sample_flops(wanted.count)
    fits = {name: test(np.sort(np.array(sample, np.int8)).T) for name, test in TEXTURES.items()}
    return [
        {"flop": cards_text(flop), "textures": [name for name in fits if fits[name][place]]}
        for place, flop in enumerate(sample)
    ]


def on_flop(application: Application, asked: OnFlop) -> dict[str, Any]:
    if asked.own:
        if any(map(dealt, read_line(asked.own.line))):
            raise SpotError("a report is of a decision on the flop")
        return application.solver.run(_own_row, structs.replace(asked.own, board=asked.flop, full=False))
    place = place_of(application, asked.studied or Studied())
    if sum(bool(dealt(code)) for code in place.line) != 1:
        raise SpotError("a report is of a decision on the flop")
    line = read_line("-".join(asked.flop if dealt(code) else code for code in place.line))
    return application.solver.run(_studied_row, replace(place, line=line, real=()))


def _studied_row(place: Place) -> dict[str, Any]:
    return _row(place.view())


def _own_row(spot: OwnSpot) -> dict[str, Any]:
    from poker_advisor.coach.study.solves import Solves

    return _row(solved(Solves(), spot, math.inf, _TARGET_PCT).view)


def _row(view: "NodeView") -> dict[str, Any]:
    if not view.choices or not (summary := view.summary(view.choices.side)):
        raise SpotError("nobody has a decision at this point of the line")
    steps = list(map(asdict, view.choices.steps))
    return {"steps": steps, "pot_bb": view.pot_bb, "mix": summary.mix, "equity": summary.equity, "ev_bb": summary.ev_bb}
