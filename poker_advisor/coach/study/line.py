"""The way to a node as short codes, which an address can hold: `f-r2.5-c-Ks8h5h-x` is fold, raise, call, a flop, check.

An amount is the street's total in big blinds.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from poker_advisor.game.cards import Cards, cards_text, parse_cards
from poker_advisor.game.errors import SpotError
from poker_advisor.game.notation import MAX_ACTIONS
from poker_advisor.game.spot import Action, Spot, Street
from poker_advisor.game.tokens import Kind

Line = tuple[str, ...]

PASSIVE = {"f": Kind.FOLD, "x": Kind.CHECK, "c": Kind.CALL}

_LETTERS = {kind: letter for letter, kind in PASSIVE.items()}
_CODE = re.compile(r"[fxc]|r\d{1,6}(\.\d{1,15})?|([2-9TJQKA][cdhs]){1,3}")


@dataclass(frozen=True, slots=True)
class Step:
    """A move that is open to a player, or that was made."""

    player: str
    kind: Kind
    to_bb: float | None = None
    all_in: bool = False

    @property
    def code(self) -> str:
        return _LETTERS.get(self.kind) or f"r{self.to_bb:.10g}"


def read_line(text: str) -> Line:
    line = tuple(filter(None, text.split("-")))
    if len(line) > MAX_ACTIONS:
        raise SpotError(f"a line may have {MAX_ACTIONS} steps, not {len(line):,}")
    if odd := next((code for code in line if not _CODE.fullmatch(code)), None):
        raise SpotError(f"{odd[:40]!r} is not a step of a line, such as f, x, c, r2.5 or Ks8h5h")
    return line


def line_text(line: Line) -> str:
    """Never empty, so that an address can tell the start of a hand from no line at all."""
    return "-".join(line) or "-"


def dealt(code: str) -> Cards:
    """Empty for a move."""
    return () if code in PASSIVE or code.startswith("r") else parse_cards(code)


def codes(trail: Iterable[Step | Cards]) -> Line:
    return tuple(each.code if isinstance(each, Step) else cards_text(each) for each in trail)


def step_of(spot: Spot, action: Action) -> Step:
    """The hero's."""
    return _step(spot, spot.hero, action, action.to == spot.me.stack + spot.me.bet)


def trail_of(spot: Spot) -> tuple[Step | Cards, ...]:
    trail: list[Step | Cards] = []
    for street in map(Street, range(spot.street + 1)):
        trail += [spot.board[street + 1 if street > Street.FLOP else 0 : street + 2]] if street else []
        for move in spot.street_moves(street):
            trail.append(_step(spot, move.player, Action.of(move.kind, move.to), move.all_in))
    return tuple(trail)


def line_of(spot: Spot) -> Line:
    return codes(trail_of(spot))


def _step(spot: Spot, player: int, action: Action, all_in: bool) -> Step:
    """The amount has just enough decimals to give the same chips back."""
    to_bb = action.to and round(spot.bb(action.to), len(str(spot.big_blind)))
    return Step(spot.players[player].position, action.kind, to_bb, all_in)
