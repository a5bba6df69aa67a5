"""The keys of manual entry in a window: one for each action, and cards and sizes as they are typed."""

from dataclasses import dataclass, replace
from enum import StrEnum

from poker_advisor.game.cards import RANKS, SUITS, parse_cards, parse_hole
from poker_advisor.game.errors import OutOfOrder, SpotError
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import Action, Street
from poker_advisor.game.tokens import Kind
from poker_advisor.game.typed_actions import typed_action
from poker_advisor.session.typed.amounts import in_big_blinds, read_chips, with_move
from poker_advisor.session.typed.ending import contenders, next_hand, with_loss, with_split, with_winners
from poker_advisor.session.typed.hand import TypedHand
from poker_advisor.session.typed.seating import HERO

ENTER, BACK, ESCAPE, UP, DOWN = "Return", "BackSpace", "Escape", "Up", "Down"
SEAT = "Seat "  # With a number, it picks that seat even while a digit would be a rank or an amount.

_UNITS = {"b": "bb", "x": "x", "%": "%"}


class Field(StrEnum):
    """What is being typed."""

    HOLE = "your cards"
    BOARD = "board"
    RAISE = "raise"
    ALL_IN = "all-in"
    STACK = "stack"
    POST = "post"


_FIELDS = {"r": Field.RAISE, "b": Field.RAISE, "a": Field.ALL_IN, "s": Field.STACK, "p": Field.POST, "h": Field.HOLE}


@dataclass(frozen=True, slots=True)
class Draft:
    """An entry that is not complete."""

    seat: int | None = None  # Picked in place of the one whose turn it is.
    field: Field | None = None
    text: str = ""


def wanted_cards(typed: TypedHand, draft: Draft, *, has_cards: bool) -> Field | None:
    """The cards that a rank's key would begin."""
    if draft.field or draft.seat or typed.table.big_blind_seat is None:
        return draft.field if draft.field in (Field.HOLE, Field.BOARD) else None
    if not has_cards and (not typed.steps or typed.hand.to_act == HERO):
        return Field.HOLE
    return Field.BOARD if typed.hand.needs_board and not typed.winners else None


def cursor(typed: TypedHand, draft: Draft) -> int:
    """The seat that an action's key is for."""
    return draft.seat or (typed.table.big_blind_seat and typed.hand.to_act) or HERO


def ends_amount(draft: Draft, key: str) -> bool:
    """Whether the key is the next entry's, so that it also stands for the Enter after this one's amount."""
    own = (*"0123456789.,", *(_UNITS if draft.text else ()))
    return draft.field not in (None, Field.HOLE, Field.BOARD) and len(key) == 1 and key.lower() not in own


def press(
    typed: TypedHand, draft: Draft, key: str, *, has_cards: bool, advised: Action | None
) -> tuple[TypedHand, Draft]:
    """`key` is a character or one of the names above. Taking back a whole entry is left to the caller."""
    key = key if len(key) > 1 else key.lower()
    if key == ESCAPE or (key == BACK and not draft.text):
        return typed, Draft()
    if key.startswith(SEAT):
        return typed, Draft(int(key.removeprefix(SEAT)))
    if key == BACK:
        return typed, replace(draft, text=draft.text[:-1])
    cards = wanted_cards(typed, draft, has_cards=has_cards)
    if cards and (draft.text or key in (*RANKS.lower(), "1")):
        return _card_key(typed, replace(draft, field=cards), key)
    if draft.field and not cards:
        if key in tuple("0123456789.,"):
            return typed, replace(draft, text=(draft.text + key)[:15])
        if key in (UP, DOWN):
            return typed, draft
        return _with_amount(typed, draft, draft.text and draft.text + _UNITS.get(key, " chips")), Draft()
    seat, seats = cursor(typed, draft), len(typed.table.chairs)
    if key in (*"0123456789", UP, DOWN):
        seat = (seat - (2 if key == UP else 0)) % seats + 1 if key in (UP, DOWN) else int(key) or 10
        typed.table.chair(seat)
        return typed, Draft(seat)
    if key == "p" and not typed.table.chair(seat).out:
        typed.with_post(seat)  # Refused now, rather than after the amount.
    elif _FIELDS.get(key) in (Field.RAISE, Field.ALL_IN):
        typed.at_turn_of(seat)
    if key in _FIELDS:
        return typed, Draft(None if key == "h" else (draft.seat or HERO) if key == "s" else seat, _FIELDS[key])
    return _with_key(typed, draft, key, advised), Draft()


def _with_key(typed: TypedHand, draft: Draft, key: str, advised: Action | None) -> TypedHand:
    seat, table = cursor(typed, draft), typed.table
    match key:
        case "f" | "c" | "x":
            return typed.with_action(seat, {"f": Kind.FOLD, "c": Kind.CALL, "x": Kind.CHECK}[key])
        case " ":
            return typed.skipped()
        case "Return" if advised and not draft.seat:
            return typed.with_action(HERO, advised.kind, advised.to)
        case "w":
            return with_winners(typed, (draft.seat or HERO,))
        case "l":
            return with_loss(typed, "pick the seat, then W")
        case "=":
            return with_split(typed)
        case "d":
            return typed.with_table(table.with_position(draft.seat or HERO, Position.BTN))
        case "o" if draft.seat:
            return typed.with_table(table.with_chair(seat, out=not table.chair(seat).out))
        case "n" if table.big_blind_seat and HERO in contenders(typed):
            raise OutOfOrder("say who won first: W for you, L for them, = for a split")
        case "n":
            return next_hand(typed)
    return typed


def _card_key(typed: TypedHand, draft: Draft, key: str) -> tuple[TypedHand, Draft]:
    """A rank that follows a rank replaces it, and other keys are passed over, such as the 0 of a 10."""
    whole, half = draft.text[: len(draft.text) // 2 * 2], len(draft.text) % 2
    if key in (*RANKS.lower(), "1"):
        return typed, replace(draft, text=whole + ("T" if key == "1" else key.upper()))
    if not half or key not in tuple(SUITS):
        return typed, draft
    cards = parse_cards(text := draft.text + key)
    if draft.field is Field.HOLE and len(cards) == 2:
        return typed.with_hole(parse_hole(text)), Draft()
    if draft.field is Field.BOARD and (typed.street > Street.PREFLOP or len(cards) == 3):
        return typed.with_board(cards), Draft()
    return typed, replace(draft, text=text)


def _with_amount(typed: TypedHand, draft: Draft, text: str) -> TypedHand:
    seat = cursor(typed, draft)
    if draft.field is Field.RAISE:
        if not (action := typed_action(f"raise {in_big_blinds(text, typed.table)}")):
            raise SpotError(f"{draft.text} is not a size")
        return with_move(typed, seat, action)
    chips = read_chips(text, typed.table, in_chips=True) if text or draft.field is Field.STACK else None
    if draft.field is Field.STACK:
        return typed.with_stack(seat, chips or 0)
    return typed.with_all_in(seat, chips) if draft.field is Field.ALL_IN else typed.with_post(seat, chips)
