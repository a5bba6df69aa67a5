"""The `rules` strategy for scripts: cards as `('A', 'h')`, amounts in big blinds, and plain dictionaries back."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from poker_advisor.game.cards import parse_board, parse_hole
from poker_advisor.game.errors import CardError, SpotError
from poker_advisor.game.inference.sketch import sketch_spot
from poker_advisor.game.notation import read_spot
from poker_advisor.game.positions import Position, parse_position, positions
from poker_advisor.game.spot import Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.baselines.rules.formulas import check_raise_share, texture
from poker_advisor.strategy.baselines.rules.strategy import decide
from poker_advisor.strategy.reasons.holding import describe

CardPairs = Iterable[tuple[str, str]] | str

OPEN_BB, THREE_BET_BB = 2.5, 8.5


def preflop_analyze(
    hole: CardPairs,
    hero_pos: str,
    facing_raise: bool = False,
    raiser_pos: str | None = None,
    facing_3bet: bool = False,
    three_bettor_pos: str | None = None,
) -> dict[str, Any]:
    """Open, answer a raise to 2.5 bb, or answer a 3-bet to 8.5 bb, with 100 bb stacks.

    `action` is FOLD, CHECK, CALL, RAISE, 3-BET or 4-BET. The table has six seats unless a position needs more.
    """
    other_pos = three_bettor_pos if facing_3bet else raiser_pos if facing_raise else None
    names = _table(hero_pos, other_pos)
    hero = names.index(parse_position(hero_pos, len(names)))
    usual = (hero + 1) % len(names) if facing_3bet or not hero else min(hero - 1, len(names) - 3)
    other = usual if other_pos is None else names.index(parse_position(other_pos, len(names)))
    if other == hero:
        raise SpotError(f"the hero and the opponent cannot both be {names[hero]}")
    me, them = names[hero], names[other]
    if facing_3bet:  # A 3-bet from an earlier seat can only be a limp and a re-raise.
        story = f"{them} call, " * (other < hero) + f"{me} raise {OPEN_BB}, {them} raise {THREE_BET_BB}"
    elif facing_raise:
        story = f"{me} call, " * (hero < other) + f"{them} raise {OPEN_BB}"
    else:
        story = "SB call" if me is Position.BB else ""
    spot = read_spot({"players": len(names), "hero_pos": me, "hole": _text(hole), "actions": story})
    return _answer(spot, "4-BET" if facing_3bet else "3-BET" if facing_raise else "RAISE")


def postflop_analyze(
    hole: CardPairs,
    board: CardPairs,
    facing_bet: bool = False,
    hero_pos: str | None = None,
    villain_pos: str | None = None,
    stack_bb: float | None = None,
    pot_bb: float | None = None,
    num_opponents: int = 1,
    call_bb: float | None = None,
) -> dict[str, Any]:
    """`action` is FOLD, CHECK, CALL, BET or RAISE, and `assumed` lists the figures that were not given.

    `pot_bb` includes the bet that the hero faces, `call_bb` is its price, and `stack_bb` is what the hero has behind.
    """
    if not (cards := parse_board(_text(board))):
        raise CardError("postflop_analyze needs a board of 3 to 5 cards")
    names = _table(hero_pos, villain_pos, players=num_opponents + 1)
    hero = parse_position(hero_pos or "BTN", len(names))
    before = OPEN_BB * (num_opponents + 1) + 0.5
    call = call_bb if call_bb is not None else (before / 2 if pot_bb is None else pot_bb / 3) * facing_bet
    pot, stack = before + call if pot_bb is None else pot_bb, 100 if stack_bb is None else stack_bb
    figures: dict[str, Any] = {"pot_bb": pot, "to_call_bb": call, "stack_bb": stack}
    spot = sketch_spot(parse_hole(_text(hole)), cards, hero, players=len(names), opponents=num_opponents, **figures)
    if villain_pos is not None:
        spot = _with_villain(spot, names.index(parse_position(villain_pos, len(names))))
    given = {"hero_pos": (hero_pos, str(hero)), "stack_bb": (stack_bb, stack), "pot_bb": (pot_bb, pot)}
    given |= {"call_bb": (call_bb, call)} if facing_bet else {}
    return _answer(spot, "RAISE") | {"assumed": {name: used for name, (value, used) in given.items() if value is None}}


def board_info(board: CardPairs) -> dict[str, bool]:
    """Whether the board is `dry`, `wet`, `paired`, `connected`, `monotone` and `two_tone`."""
    if not (cards := parse_board(_text(board))):
        raise CardError("board_info needs a board of 3 to 5 cards")
    return asdict(texture(cards))


def check_raise_frequency(board_info: Mapping[str, bool], hand_strength: str, ip: bool, spr_name: str) -> float:
    """From 0 to 1, for a `monster`, `strong`, `draw`, `medium`, `weak` or `air` hand."""
    return check_raise_share(board_info["wet"], board_info["paired"], hand_strength, ip, spr_name)


def _text(cards: CardPairs) -> str:
    return cards if isinstance(cards, str) else " ".join("".join(map(str, card)) for card in cards)


def _table(*seats: str | None, players: int = 6) -> tuple[Position, ...]:
    needs = {"LJ": 7, "UTG1": 8, "UTG2": 9, "UTG3": 10}
    return positions(max(6, players, *(needs.get((seat or "").upper().replace("+", ""), 0) for seat in seats)))


def _with_villain(spot: Spot, villain: int) -> Spot:
    """Move the opponent who has bet the most to this seat."""
    if villain == spot.hero:
        raise SpotError(f"the hero and the opponent cannot both be {spot.position}")
    if villain in spot.opponents:
        return spot
    return spot.swapped(max(spot.opponents, key=lambda index: spot.players[index].bet), villain)


def _answer(spot: Spot, raise_word: str) -> dict[str, Any]:
    (action, reason), equity = decide(spot)
    holding, to_bb = describe(spot.known_hole, spot.board), None if action.to is None else spot.bb(action.to)
    sizing = "" if to_bb is None else f"{to_bb:g} bb"
    if action.kind is Kind.BET and action.to:
        sizing += f" ({action.to / spot.pot.likely:.0%} of the pot)"
    return {
        "action": raise_word if action.kind is Kind.RAISE else action.kind.upper(),
        "reason": reason,
        "sizing": sizing,
        "to_bb": to_bb,
        "equity": equity,
        "have": holding.have,
        "loses_to": holding.loses_to,
    }
