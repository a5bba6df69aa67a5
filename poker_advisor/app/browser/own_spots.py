"""The Solver page: a spot with the user's own ranges, sizes and locks, solved a slice at a time.

The page asks again until the solve is finished, so leaving it stops the work.
"""

import re
import time
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.filters import RangeText, Text
from poker_advisor.app.browser.study import (
    LineText,
    Place,
    Stakes,
    Studied,
    place_of,
    stakes_choices,
    strategy_at,
    view_data,
)
from poker_advisor.app.equity import named_range
from poker_advisor.app.solving import solve_cache
from poker_advisor.coach.study.line import PASSIVE, dealt, line_text, read_line
from poker_advisor.coach.study.setup import ALL_IN, CHIPS_PER_BB, PASSIVE_MOVES, Setup, move_codes, setup_of
from poker_advisor.coach.study.walk import Walk
from poker_advisor.game.cards import cards_text, parse_board
from poker_advisor.game.errors import SpotError
from poker_advisor.game.figures import read_number
from poker_advisor.game.notation import BIG_BLIND
from poker_advisor.game.positions import MAX_PLAYERS
from poker_advisor.solver.postflop.tree import STREETS, Move
from poker_advisor.workers import free_cores

if TYPE_CHECKING:  # It brings Numba, which only the engine's process loads.
    from poker_advisor.coach.study.solves import Solved, Solves

_SLICE_SECONDS = 1.0
_MOST_SIZES = 8
_MOST_BB = 10_000


class WrittenLock(Struct):
    at: LineText
    mix: Annotated[list[Annotated[float, Meta(ge=0, le=100)]], Meta(max_length=20, description="a share for each move")]
    hands: Text = ""


class OwnSpot(Stakes, kw_only=True):
    """Lists go by player, the first to act first."""

    names: list[Text]
    ranges: list[RangeText]
    stacks: list[Text]
    pot: Annotated[float, Meta(ge=0.01, le=_MOST_BB, description="0.01 to 10,000 big blinds")]
    board: Text = ""
    others: Text = ""
    flop: Text = ""  # Bets in percent of the pot, or `all-in`.
    turn: Text = ""
    river: Text = ""
    times: Annotated[float, Meta(ge=2, le=100, description="2 to 100")] = 3
    raises: Annotated[int, Meta(ge=0, le=10, description="0 to 10")] = 1
    full: bool = False  # Every turn and river at once.
    memory: Annotated[int, Meta(ge=1, description="a number of megabytes")] = 2000
    made: LineText = ""  # Moves of a real hand, whose sizes join the tree.
    narrowed: Annotated[int, Meta(ge=0, description="a number of moves")] = 0  # The ranges are those after so many.
    line: LineText = ""
    locks: Annotated[
        tuple[WrittenLock, ...], Meta(max_length=50, description="up to 50 locks, each with its line and mix")
    ] = ()
    stopped: bool = False

    def setup(self) -> Setup:
        if not 2 <= len(self.names) == len(self.ranges) == len(self.stacks) <= MAX_PLAYERS:
            raise SpotError(f"the solver takes 2 to {MAX_PLAYERS} players, each with a name, a range and a stack")
        made = tuple(_move(code) for code in read_line(self.made))
        line, played = (made[: self.narrowed], made[self.narrowed :]) if self.narrowed else (made, ())
        return Setup(
            tuple(self.names),
            tuple(
                named_range(f"the range of {name}", text) for name, text in zip(self.names, self.ranges, strict=True)
            ),
            round(self.pot * CHIPS_PER_BB),
            tuple(map(_stack, self.stacks)),
            parse_board(self.board),
            tuple(_bets(getattr(self, street)) for street in STREETS),
            self.times,
            self.raises,
            not self.full,
            self.terms().format().scaled(CHIPS_PER_BB / BIG_BLIND),
            tuple(map(_stack, _items(self.others))),
            line,
            played[0] if played else None,
            bool(self.narrowed),
        )


def own_spot(application: Application, studied: Studied) -> dict[str, object]:
    """The choices of the Solver page for a decision of the Study page."""
    return application.engine.run(_choices, place_of(application, studied))


def solve(application: Application, spot: OwnSpot) -> dict[str, Any]:
    return application.solver.run(_solve_some, spot)


def solved(solves: "Solves", spot: OwnSpot, seconds: float, target_pct: float | None = None) -> "Solved":
    """A rough solve, with a target of its own, is not kept on disk."""
    from poker_advisor.coach.study.locks import Lock
    from poker_advisor.coach.study.street import Means

    means, deadline = Means(spot.memory, free_cores(busy=1)), time.monotonic() + seconds
    means = replace(means, target_pct=target_pct) if target_pct else replace(means, cache=solve_cache())
    locks = [Lock(read_line(lock.at), lock.hands, tuple(lock.mix)) for lock in spot.locks]
    setup, line = spot.setup(), read_line(spot.line)
    return solves.follow(setup, line, means, locks, lambda: time.monotonic() < deadline, stopped=spot.stopped)


def _solve_some(spot: OwnSpot) -> dict[str, Any]:
    found = solved(_solves(), spot, _SLICE_SECONDS)
    accuracy = {"progress": found.progress, "exploitability_pct": found.exploitability_pct, "sampled": found.sampled}
    return view_data(found.view) | accuracy | {"players": found.players}


@cache
def _solves() -> "Solves":
    from poker_advisor.coach.study.solves import Solves

    return Solves()


def _choices(place: Place) -> dict[str, object]:
    real = place.decision
    spot = real[0].spot if real else Walk(place.table, place.line).spot()
    if not spot.board:
        raise SpotError("the solver begins at the flop: play the hand on to there first")
    setup = setup_of(spot, real[0].played if real else None, strategy_at(place.effort))
    made, game = (*setup.line, *filter(None, [setup.played])), spot.format
    stakes = stakes_choices(
        replace(spot, format=replace(game, bounties=game.bounties and replace(game.bounties, by_seat=())))
    )
    sizes = (", ".join("all-in" if size == ALL_IN else f"{100 * size:g}" for size in bets) for bets in setup.bets)
    return (
        stakes
        | dict(zip(STREETS, sizes, strict=True))
        | {
            "names": setup.names,
            "ranges": list(map(str, setup.ranges)),
            "stacks": [f"{stack / CHIPS_PER_BB:g}" for stack in setup.stacks],
            "others": ", ".join(
                f"{stack / CHIPS_PER_BB:g}" for stack in setup.others if stack and setup.format.payouts
            ),
            "pot": setup.pot / CHIPS_PER_BB,
            "board": cards_text(setup.board),
            "made": "-".join(move_codes(made)),
            "narrowed": len(setup.line) * setup.narrowed or None,
            "line": line_text(setup.tree_line),
            "hole": setup.hole and cards_text(setup.hole),
            "note": setup.note,
        }
    )


def _move(code: str) -> Move:
    if dealt(code):
        raise SpotError(f"the moves made lie on one street, so {code} is not one of them")
    return PASSIVE_MOVES[PASSIVE[code]] if code in PASSIVE else Move("bet", round(float(code[1:]) * CHIPS_PER_BB))


def _stack(text: str) -> int:
    return round(read_number(text, "A stack", 0.01, _MOST_BB) * CHIPS_PER_BB)


def _items(text: str) -> list[str]:
    return re.sub(r"bb|%|[,;/]", " ", text.lower().replace("all in", "all-in")).split()


def _bets(text: str) -> tuple[float, ...]:
    sizes = {ALL_IN if each[0] == "a" else read_number(each, "A bet size", 1, 10_000) / 100 for each in _items(text)}
    if len(sizes) > _MOST_SIZES:
        raise SpotError(f"a street may have {_MOST_SIZES} bet sizes, not {len(sizes)}")
    return tuple(sorted(sizes))
