"""The names of the seats, and the order in which they act."""

import re
from collections.abc import Iterable
from enum import StrEnum

from poker_advisor.game.errors import SpotError

MIN_PLAYERS, MAX_PLAYERS = 2, 10


class Position(StrEnum):
    UTG = "UTG"
    UTG1 = "UTG1"
    UTG2 = "UTG2"
    UTG3 = "UTG3"
    LJ = "LJ"
    HJ = "HJ"
    CO = "CO"
    BTN = "BTN"
    SB = "SB"
    BB = "BB"


def _names(players: int) -> tuple[Position, ...]:
    every = tuple(Position)
    if players == 2:
        return Position.BTN, Position.BB
    if players <= 6:
        return (Position.UTG, *every[5:])[-players:]
    return every[: players - 6] + every[4:]


_BY_SIZE = {players: _names(players) for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
_OTHER_NAMES = {
    other: name
    for name, others in {
        "UTG": "EP UNDERTHEGUN",
        "LJ": "LOJACK LOWJACK",
        "HJ": "MP HIJACK HIGHJACK",
        "CO": "CUTOFF",
        "BTN": "BU BN BUT BUTTON OTB DEALER D",
        "SB": "SMALLBLIND",
        "BB": "BIGBLIND",
    }.items()
    for other in others.split()
}
_SAME_SEAT = {(2, "SB"): "BTN", (6, "LJ"): "UTG", (6, "UTG1"): "HJ", (7, "UTG1"): "LJ", (8, "UTG2"): "LJ"}


def positions(players: int) -> tuple[Position, ...]:
    """The seats of a table of this size, in preflop order."""
    if players not in _BY_SIZE:
        raise SpotError(f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    return _BY_SIZE[players]


def postflop_order(players: int) -> tuple[int, ...]:
    """Indexes into `positions(players)`, in the order of acting after the flop."""
    return (1, 0) if players == 2 else (players - 2, players - 1, *range(players - 2))


def clockwise(seats: Iterable[int], first: int) -> list[int]:
    """The seats' numbers from `first` on, or from the next one if that chair is empty."""
    return sorted(seats, key=lambda seat: (seat < first, seat))


def parse_position(text: str, players: int) -> Position:
    """Read a position that exists at this table, by any of its usual names."""
    names, name = positions(players), re.sub(r"^THE |[-+_ ]", "", " ".join(text.upper().split()))
    name = _OTHER_NAMES.get(name, name)
    if name not in names:
        name = _SAME_SEAT.get((players, name), name)
    if name not in names:
        raise SpotError(f"{text[:20]!r} is not a position of {players} players: use {' '.join(names)}")
    return Position(name)
