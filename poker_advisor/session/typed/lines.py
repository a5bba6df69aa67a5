"""The lines of manual entry, as the terminal and the table's form give them."""

import re
from dataclasses import replace
from typing import Any

from poker_advisor.game.cards import parse_cards, parse_hole
from poker_advisor.game.errors import AdvisorError, SpotError
from poker_advisor.game.figures import FieldError, read_number, read_whole_number
from poker_advisor.game.notation import FOLDED_ROUND, HERO_WORDS
from poker_advisor.game.payouts import read_prize
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS
from poker_advisor.game.prizes import BOUNTY_KINDS, MAX_FIELD, Structure
from poker_advisor.game.typed_actions import split_actions, typed_action
from poker_advisor.session.typed.amounts import in_big_blinds, read_chips, with_move
from poker_advisor.session.typed.ending import next_hand, with_loss, with_split, with_winners
from poker_advisor.session.typed.hand import TypedHand
from poker_advisor.session.typed.seating import HERO, Seating

_LONGEST_LINE, _LONGEST_NAME = 2000, 40
_LIKE_CARDS = re.compile(r"\W*(?:10|[2-9tjqka]){1,5}(?:[cdhs♣♦♥♠♧♢♡♤]|o\b)(?!h[oe])", re.IGNORECASE)


def with_line(typed: TypedHand, line: str, *, in_chips: bool = False) -> TypedHand:
    """Bare numbers are big blinds. With `in_chips` those outside an action count as the blinds are written."""
    if len(line) > _LONGEST_LINE:
        raise SpotError(f"a line has at most {_LONGEST_LINE:,} characters")
    word, _, rest = " ".join(line.split()).partition(" ")
    word, table, words = word.lower().rstrip(":"), typed.table, rest.replace(",", " ").split()

    def chips(text: str) -> int:
        return read_chips(text, table, in_chips=in_chips)

    if _LIKE_CARDS.match(line):
        return typed.with_hole(parse_hole(line))
    if changed := _with_setting(table, word, rest, in_chips):
        return (replace(typed, behind=()) if word == "stacks" else typed).with_table(changed)
    match word:
        case "board" | "flop" | "turn" | "river" if word == "board" or _LIKE_CARDS.match(rest):
            return typed.with_board(parse_cards(rest))
        case "stack":
            who, amount = rest.split(" ", 1) if re.match(r"[a-zA-Z]\S* |\d+ [\d$€£]", rest) else ("me", rest)
            return typed.with_stack(_seat(table, who), chips(amount))
        case "post" if words:
            return typed.with_post(_seat(table, words[0]), chips(rest.split(" ", 1)[1]) if words[1:] else None)
        case "pot":
            return replace(typed, figures=typed.figures._replace(pot=chips(rest)))
        case "call" if re.fullmatch(r"[-$€£\d.][^,/;]*(,\d+)?", rest):
            return replace(typed, figures=typed.figures._replace(price=chips(rest)))
        case "opponents":
            count = read_whole_number(rest, word, 1, MAX_PLAYERS - 1)
            return replace(typed, figures=typed.figures._replace(opponents=count))
        case "won":
            return with_winners(typed, tuple(_seat(table, who) for who in words or ["me"]))
        case "lost":
            return with_loss(typed, "type a line such as 'won CO'")
        case "split":
            return with_split(typed)
        case "next":
            return next_hand(typed)
    actions = split_actions(in_big_blinds(line, table))
    for action in actions:
        typed = _with_action(typed, action, alone=len(actions) == 1)
    return typed


def _with_prizes(table: Seating, prizes: Structure) -> Seating:
    prizes.format()
    return replace(table, prizes=prizes)


def _with_setting(table: Seating, word: str, rest: str, in_chips: bool) -> Seating | None:
    who, _, name = rest.partition(" ")
    match word:
        case "players":
            return table.with_players(read_whole_number(rest, word, MIN_PLAYERS, MAX_PLAYERS))
        case "pos" | "position":
            return table.with_position(HERO, rest)
        case "blinds":
            blinds = [read_chips(text, table, in_chips=True) for text in re.split(r" ?[/-] ?|,? ", rest)]
            if len(blinds) != 2 or not 0 < blinds[0] <= blinds[1]:
                raise FieldError("the blinds are the small and the big one, such as 50/100")
            return replace(table, small_blind=blinds[0], big_blind=blinds[1])
        case "ante" | "bb-ante" | "top-up":
            chips: Any = read_chips(rest or "0", table, in_chips=in_chips)
            return replace(table, **{word.replace("-", "_"): chips})
        case "rake" if not rest:
            return replace(table, rake=None)
        case "rake":
            if len(parts := re.sub(r"%|bb|up to|cap|, ", " ", rest.lower()).split()) != 2:
                raise FieldError("the rake is a percentage and a cap in big blinds, such as 5 3")
            rake = read_number(parts[0], "the rake", 0, 100), read_number(parts[1], "its cap", 0, 1000)
            return replace(table, rake=rake)
        case "payouts" | "prizes":
            prizes = Structure(rest).looked_up(table.saved)
            return _with_prizes(table, replace(prizes, bounty=prizes.bounty or table.prizes.bounty) if rest else prizes)
        case "bounty" if name and who.lower() not in BOUNTY_KINDS and who[0].isalpha():
            return table.with_chair(_seat(table, who), bounty=read_prize(name))
        case "bounty":
            return _with_prizes(table, replace(table.prizes, bounty=rest))
        case "left":
            return replace(table, left=read_whole_number(rest, "the players left", 2, MAX_FIELD) if rest else None)
        case "average":
            return replace(table, average=read_chips(rest, table, in_chips=in_chips) if rest else None)
        case "stacks":
            amounts = re.split(r"[,;]? (?=[\d$€£?])", rest) if rest else ["?"]
            for seat, text in _by_seat(table, amounts * len(table.chairs) if len(amounts) == 1 else amounts, HERO):
                stack = None if text == "?" else read_chips(text, table, in_chips=in_chips)
                if stack == 0:
                    raise FieldError("a stack must be above 0")
                table = table.with_chair(seat, stack=stack, exact=stack is not None)
            return table
        case "names":
            names = [*rest.split(","), *[""] * (len(table.chairs) - 2 - rest.count(","))]
            for seat, text in _by_seat(table, names, HERO + 1):
                table = table.with_chair(seat, name=text.strip()[:_LONGEST_NAME] or None)
            return _named_once(table)
        case "name":
            return _named_once(table.with_chair(_seat(table, who), name=name[:_LONGEST_NAME] or None))
        case "out" | "in":
            return table.with_chair(_seat(table, rest), out=word == "out")
    return None


def _by_seat(table: Seating, texts: list[str], first: int) -> list[tuple[int, str]]:
    if len(texts) > (room := len(table.chairs) - first + 1):
        raise FieldError(f"that is {len(texts)} seats, and there is room for {room}")
    return list(enumerate(texts, first))


def _named_once(table: Seating) -> Seating:
    names = [chair.name or ("You" if seat == HERO else f"Seat {seat}") for seat, chair in enumerate(table.chairs, HERO)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise FieldError(f"two players cannot both be called {twice}")
    return table


def _seat(table: Seating, who: str) -> int:
    """A position, `me`, or a seat's number."""
    if who.isdecimal():
        return read_whole_number(who, "the seat", HERO, len(table.chairs))
    return HERO if who.lower() in (*HERO_WORDS, "you") else table.seat_at(who)


def _with_action(typed: TypedHand, told: str, *, alone: bool) -> TypedHand:
    """With no position it is the next player's, or on a line of its own the hero's, whose turn is being advised."""
    if told == "/":
        return typed.closed() if any(step.street == typed.street for step in typed.settled.steps) else typed
    if FOLDED_ROUND.fullmatch(told):
        return typed
    if not (action := typed_action(told)):
        raise AdvisorError(f"{told[:40]!r} is not cards, an action such as 'CO raise 3', or a word of `help`")
    live, next_up = typed.hand.live, (typed.ahead if alone else typed).hand.to_act or HERO
    if action.who in ("villain", "oop", "ip") and len(live) == 2:
        seat = live[action.who == "ip" or (action.who == "villain" and live[0] == HERO)]
    else:
        seat = _seat(typed.table, action.who) if action.who else next_up
    return with_move(typed, seat, action)
