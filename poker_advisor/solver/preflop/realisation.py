"""What a hand that sees a flop is worth: its equity, and how much more or less than that it realises.

A hand's share of the pot is its equity, plus a bonus for how well it plays from its seat, less the mean bonus of the
opponents' ranges, plus a slope on its edge in equity. What one player gains the others lose, so the solver cannot find
ranges that make more than one pot. `tools/preflop/fit.py` fits the weights to the heads-up solver, and
`tools/later_streets` what a crowd adds.
"""

import json
import math
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poker_advisor.solver.multiway.leaves import Later, LaterBetting
from poker_advisor.solver.multiway.tree import State
from poker_advisor.solver.preflop.hands import HANDS, HIGH, LOW, PAIRED, PERCENTILE, SUITED, Vector

MODEL_FILE = Path(__file__).parent / "data" / "realisation.json"


def _traits() -> Vector:
    runs = [{rank % 13 for rank in range(top - 4, top + 1)} for top in range(3, 13)]
    straights = np.array([sum({high, low} <= run for run in runs) for high, low in zip(HIGH, LOW, strict=True)])
    single = ~PAIRED
    return np.array(
        [
            np.ones(HANDS),
            PAIRED,
            PAIRED * (HIGH / 6 - 1),
            PAIRED * (HIGH / 6 - 1) ** 2,
            SUITED,
            SUITED * (1 - HIGH / 12),
            single * straights / 4,
            single * (straights > 0),
            single * (HIGH / 6 - 1.3),
            single * (LOW / 6 - 0.6),
            single * (HIGH == 12),
            single * (LOW >= 8),
            single * (HIGH - LOW == 1),
            (HIGH == 12) * SUITED,
            (HIGH == 12) * (LOW < 4),
            (HIGH == 12) * (LOW == 11),
            *(np.exp(-PERCENTILE / width) for width in (0.006, 0.025, 0.1)),
        ],
        np.float64,
    )


TRAITS = _traits()  # [trait, hand]
TRAP_TRAITS = np.eye(HANDS)[np.argsort(PERCENTILE)[:3]]  # Aces, kings and queens.


def earliness(state: State) -> float:
    """How tight the ranges are likely to be, by the seat that came in first: 0 for the cutoff, about -1 heads-up."""
    players = len(state.bets)
    if not state.raises or not state.entered:
        return 0.0
    return math.log2(players - min(state.entered) if players > 2 else 1.3) / 1.5 - 4 / 3


class Seat(NamedTuple):
    """How a player comes to the flop."""

    spr: float
    position: float  # From -1 (first to act) to 1 (last).
    raised_last: bool
    raises: int
    early: float = 0.0  # See `earliness`.
    flatted: bool = False  # Called a single raise from outside the big blind, which takes a narrow range.
    players: int = 2

    @staticmethod
    def of(player: int, live: Collection[int], spr: float, state: State) -> "Seat":
        position, raised_last = state.position(player, live), state.aggressor == player
        flatted = state.raises == 1 and not raised_last and player != len(state.bets) - 1
        return Seat(spr, position, raised_last, state.raises, earliness(state), flatted, len(live))

    def terms(self) -> Vector:
        spr, position, raised_last, raises, early, flatted, _ = self
        initiative = 0 if not raises else 1 if raised_last else -1
        shallow, deep, reraised = spr / (spr + 1.5), spr / (spr + 10), raises > 1
        plain = 1, position, initiative
        by_pot = not raises, position * initiative, *(reraised * term for term in plain), (raises > 2) * initiative
        by_seat = [early * term * pot for pot in (1, reraised) for term in plain]
        shallow_terms = *plain, *by_pot, raises > 2, *by_seat, flatted, early * (raises > 2), early**2
        return np.array([*(shallow * term for term in shallow_terms), *(deep * term for term in plain)])

    def trap_terms(self) -> Vector:
        """Those of the best hands when they only call a re-raise, and are paid by a range that fears nothing."""
        shallow, deep, war = self.spr / (self.spr + 1.5), self.spr / (self.spr + 10), self.raises > 2
        traps = self.raises > 1 and not self.raised_last
        return np.array([traps * term for term in (shallow, deep, war * shallow, war * deep)])

    def crowd_terms(self) -> Vector:
        """Those that a third player and more add."""
        crowd = (self.players - 2) / 2
        shallow, deep = crowd * self.spr / (self.spr + 1.5), crowd * self.spr / (self.spr + 10)
        plain, reraised = (1, self.position, self.raised_last), self.raises > 1
        by_pot = *(reraised * term for term in plain), not self.raises, self.flatted
        return np.array([*(shallow * term for term in (*plain, *by_pot)), deep])

    def shared_terms(self) -> Vector:
        """Those that are the same for every player in the pot."""
        shallow, deep = self.spr / (self.spr + 1.5), self.spr / (self.spr + 10)
        return np.array([shallow, deep, shallow * (not self.raises), shallow * (self.raises > 1)])


@cache
def _model() -> tuple[Vector, Vector, Vector, Vector]:
    stored = json.loads(MODEL_FILE.read_text("utf-8"))
    bonus, crowd = (np.reshape(stored[name], (-1, len(TRAITS))) @ TRAITS for name in ("bonus", "crowd"))
    return bonus, np.array(stored["traps"]) @ TRAP_TRAITS, np.array(stored["slope"]), crowd


def heads_up_curve(seat: Seat) -> tuple[Vector, float]:
    """Each hand's bonus in pots, and the slope."""
    bonus, traps, slope, _ = _model()
    return seat.terms() @ bonus + seat.trap_terms() @ traps, float(seat.shared_terms() @ slope)


@lru_cache(maxsize=4096)
def _later(seat: Seat) -> Later:
    curve, slope = heads_up_curve(seat)
    return Later((curve + seat.crowd_terms() @ _model()[-1]).astype(np.float32), slope)


def later_betting() -> LaterBetting:
    def at(state: State, player: int, deep: tuple[int, ...], spr: float) -> Later:
        return _later(Seat.of(player, deep, float(f"{spr:.2g}"), state))

    return LaterBetting(at)
