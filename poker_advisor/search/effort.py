"""How large a game is solved, and how far: a ladder of efforts, each up to four times the work of the last."""

from dataclasses import dataclass

from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.spot import Street

EVERY_HAND = 10**9
BETS = {Street.FLOP: (0.33, 0.75), Street.TURN: (0.4, 0.85, 1.5), Street.RIVER: (0.35, 0.75, 1.4)}  # Of the pot.
RAISE = 0.6  # Of the pot after a call: four times a small bet, and three times a large one.


@dataclass(frozen=True, slots=True)
class Size:
    """The game of one street."""

    seconds: float  # About what it takes for wide ranges on one core of a server.
    error: float  # Of the pot: how far an EV is from a larger solve's, with the ranges' error; see `docs/advice.md`.
    buckets: int  # About how many stand for a range.
    iterations: int
    # Heads-up:
    raises: int = 2  # How many raises may follow a bet on this street,
    later_raises: int = 0  # and on those to come.
    later_bets: tuple[float, ...] = (0.85,)  # Of the pot, on the streets to come.
    turns: int | None = None  # How many cards are played out. None is all.
    rivers: int | None = None
    # Before the flop, and with three or more:
    decisions: int = 0  # How many have all their sizes.
    runouts: int | None = None  # Of the flop's 1,176.


@dataclass(frozen=True, slots=True)
class Effort:
    preflop: Size
    heads_up: tuple[Size, ...]  # By street, from the flop on, as is the next.
    crowded: tuple[Size, ...]

    def size(self, street: Street, *, heads_up: bool) -> Size:
        return (self.heads_up if heads_up else self.crowded)[street - Street.FLOP] if street else self.preflop


def _crowded(
    seconds: float, errors: tuple[float, ...], buckets: tuple[int, int], iterations: int, decisions: int
) -> tuple[Size, ...]:
    """From the flop on. The buckets are those of the flop and turn, and of the river."""
    runouts = 49 * min(24, decisions**2 // 200)  # They cost little, and with 196 an equity could be a point off.
    by_street = zip((1.4 * seconds, seconds, seconds), errors, (buckets[0], *buckets), strict=True)
    return tuple(Size(*each, iterations, decisions=decisions, runouts=runouts) for each in by_street)


# The first serves two efforts: even its error is mostly that of the model of the later streets.
_PREFLOP = (
    Size(0.06, 0.05, EVERY_HAND, 50, decisions=20),
    Size(0.16, 0.04, EVERY_HAND, 80, decisions=40),
    Size(0.5, 0.03, EVERY_HAND, 130, decisions=90),
)
_TWO_BETS = 0.5, 1.2

EFFORTS = (
    Effort(
        _PREFLOP[0],
        (
            Size(0.035, 0.1, 48, 28, raises=1, turns=10, rivers=1),
            Size(0.025, 0.09, 72, 32, raises=1, rivers=13),
            Size(0.015, 0.1, 250, 70),
        ),
        _crowded(0.03, (0.08, 0.08, 0.15), (32, 64), 50, 20),
    ),
    Effort(
        _PREFLOP[0],
        (
            Size(0.11, 0.06, 100, 34, turns=12, rivers=2),
            Size(0.1, 0.06, 150, 48, later_raises=1, rivers=24),
            Size(0.04, 0.1, EVERY_HAND, 110),
        ),
        _crowded(0.08, (0.05, 0.065, 0.115), (64, 96), 80, 40),
    ),
    Effort(
        _PREFLOP[1],
        (
            Size(0.45, 0.045, 150, 44, later_raises=1, turns=20, rivers=2),
            Size(0.55, 0.05, 250, 64, later_bets=_TWO_BETS, later_raises=1),
            Size(0.1, 0.06, EVERY_HAND, 300, raises=3),
        ),
        _crowded(0.25, (0.04, 0.065, 0.115), (96, 128), 130, 90),
    ),
    Effort(
        _PREFLOP[2],
        (
            Size(1.2, 0.035, 190, 60, later_raises=1, turns=32, rivers=2),
            Size(1.4, 0.03, 450, 90, later_bets=_TWO_BETS, later_raises=1),
            Size(0.2, 0.06, EVERY_HAND, 600, raises=3),
        ),
        _crowded(0.7, (0.03, 0.05, 0.1), (128, 160), 200, 160),
    ),
)


def effort_numbered(number: int) -> Effort:
    if not 0 <= number < len(EFFORTS):
        raise AdvisorError(f"the effort is 0 to {len(EFFORTS) - 1}, not {number}")
    return EFFORTS[number]
