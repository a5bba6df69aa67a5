"""Decisions sorted into the spots that come up again and again, so that their play can be counted and compared.

A spot's key is a path, such as `preflop.open.BB.BTN` or `flop.bet.caller.oop.3bet`. A beginning of a key, of two parts
or more, names all the spots below it.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product

from poker_advisor.game.positions import Position, positions, postflop_order
from poker_advisor.game.spot import Spot, Street
from poker_advisor.game.tokens import Kind

_FOLD, _CHECK, _CALL, _BET, _RAISE = Kind


class Response(IntEnum):
    FOLD = 0
    CALL = 1  # Or check.
    RAISE = 2  # Or bet.


RESPONSES = {_FOLD: Response.FOLD} | dict.fromkeys((_CHECK, _CALL), Response.CALL)
RESPONSES |= dict.fromkeys((_BET, _RAISE), Response.RAISE)

# Each has its words, with a place for the raiser if that matters, and the verbs of the three responses.
_PREFLOP = {
    "unopened": ("first in", "fold limp raise"),
    "limped": ("after limpers", "fold limp raise"),
    "option": ("with a free check", "fold check raise"),
    "open": ("vs {} open", "fold call 3-bet"),
    "called": ("vs an open and a call", "fold call squeeze"),
    "isolated": ("vs a raise after limping", "fold call raise"),
    "3bet": ("vs {} 3-bet", "fold call 4-bet"),
    "4bet": ("vs a 4-bet", "fold call 5-bet"),
    "reraised": ("vs two or more raises", "fold call raise"),
    "shove": ("vs an all-in", "fold call raise"),
}
_POSTFLOP = {
    "nobet": (" with no bet yet", "fold check bet"),
    "bet": (" vs a bet", "fold call raise"),
    "raise": (" vs a raise", "fold call raise"),
}
_ROLES = {"raiser": ", as the raiser", "caller": ", as a caller", "limped": ", in a limped pot"}
_PLACES = {"ip": ", in position", "oop": ", out of position", "multiway": ", multiway"}
_POTS = {"single": ", single-raised pot", "3bet": ", 3-bet pot"}


def _titles() -> Iterator[tuple[str, str]]:
    for facing, (words, _) in _PREFLOP.items():
        anyone = words.format("an" if facing == "open" else "a")
        yield f"preflop.{facing}", f"Preflop {anyone}"
        for seat in Position:
            yield f"preflop.{facing}.{seat}", f"{seat} {anyone}"
            for raiser in Position if "{}" in words else ():
                yield f"preflop.{facing}.{seat}.{raiser}", f"{seat} {words.format(raiser)}"
    levels = [{name: words for name, (words, _) in _POSTFLOP.items()}, _ROLES, _PLACES, _POTS]
    for street, depth in product(("flop", "turn", "river"), range(len(levels))):
        for parts in product(*(level.items() for level in levels[: depth + 1])):
            names, words = zip(*parts, strict=True)  # type: ignore[assignment]
            yield ".".join((street, *names)), street.capitalize() + "".join(words)


TITLES = dict(_titles())
KEYS = tuple(TITLES)
NUMBERS = {key: number for number, key in enumerate(KEYS)}


def verbs(key: str) -> list[str]:
    """By `Response`."""
    facing = key.split(".")[1]
    return (_PREFLOP if key.startswith("preflop") else _POSTFLOP)[facing][1].split()


@lru_cache(maxsize=1000)
def below(key: str) -> list[int]:
    """The numbers of this spot and of all that it covers."""
    return [number for number, other in enumerate(KEYS) if f"{other}.".startswith(f"{key}.")]


def common_spot(spot: Spot) -> str:
    moves = [(move.player, move.street, move.kind, move.all_in) for move in spot.moves]
    return [*common_spots([*moves, (spot.hero, spot.street, _CHECK, False)], len(spot.players))][-1]


def common_spots(moves: Iterable[tuple[int, Street, Kind, bool]], players: int) -> Iterator[str]:
    """The key of each move, which is its player in preflop order, its street and kind, and whether it is all-in."""
    seats, live = positions(players), list(postflop_order(players))
    raisers: list[int] = []
    limpers: set[int] = set()
    now, bets, called, shoved = Street.PREFLOP, 0, False, False
    for player, street, kind, all_in in moves:
        raises = kind is _RAISE or kind is _BET
        if street is not now:
            now, bets = street, 0
        if street:
            role = "limped" if not raisers else "raiser" if player == raisers[-1] else "caller"
            place = "multiway" if len(live) > 2 else "ip" if player == live[-1] else "oop"
            pot = "" if not raisers else ".single" if len(raisers) == 1 else ".3bet"
            yield f"{street.label}.{('nobet', 'bet', 'raise')[min(bets, 2)]}.{role}.{place}{pot}"
        else:
            if not raisers:
                facing = "option" if player == players - 1 else "limped" if called else "unopened"
            elif shoved:
                facing = "shove"
            elif len(raisers) == 1:
                facing = "isolated" if player in limpers else "called" if called else "open"
            else:
                facing = f"{len(raisers) + 1}bet" if len(raisers) < 4 and player == raisers[-2] else "reraised"
            yield f"preflop.{facing}.{seats[player]}" + (f".{seats[raisers[-1]]}" if facing in ("open", "3bet") else "")
            if raises:
                raisers.append(player)
                called, shoved = False, all_in
            elif kind is _CALL:
                called = True
                limpers.update(() if raisers else (player,))
        bets += raises
        if kind is _FOLD and player in live:
            live.remove(player)
