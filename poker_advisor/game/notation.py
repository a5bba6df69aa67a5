"""Spots and advice as the JSON objects of the command line."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from poker_advisor.game.advice import Advice
from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards, cards_text, check_distinct, parse_board, parse_hand
from poker_advisor.game.errors import RuleError, SpotError
from poker_advisor.game.figures import MOST_BB, rounded, typed_number
from poker_advisor.game.format import Field, Format
from poker_advisor.game.hand import Hand
from poker_advisor.game.positions import Position, parse_position, positions
from poker_advisor.game.prizes import MAX_FIELD, Saved, Structure, write_prizes
from poker_advisor.game.rake import cash_game
from poker_advisor.game.schema import SchemaError, convert
from poker_advisor.game.spot import Action, Player, Spot
from poker_advisor.game.tokens import Acted, BoardDealt, HandStarted, Kind, Seat
from poker_advisor.game.typed_actions import TypedAction, Unit, split_actions, typed_action

BIG_BLIND = 1000  # Chips to the big blind of a written spot: fine enough for an ante of 0.125.
MAX_ACTIONS = 500

FOLDED_ROUND = re.compile(
    r"(?:it )?fold(?:s|ed) (?:a?round(?: to .*)?|to .*)|(?:all|everyone|others|rest|blinds) folds?"
)
HERO_WORDS = "hero", "me", "i", "we"
_ROUNDED = BIG_BLIND // 200  # An amount may be written to two decimals.
_AMOUNT_IN_ERROR = re.compile(r"(?<![\w.])\d+\b")


_BigBlinds = Annotated[float, Meta(ge=0, le=MOST_BB, description=f"a number from 0 to {MOST_BB:,}")]
_Cards = Annotated[str | list[str], Meta(description="cards, such as AhKs")]
_UNSAID = -1
_OWN_TERMS = "ante_bb", "bb_ante_bb", "payouts", "bounty", "players_left", "average_stack_bb"
_ACTIONS = 'a list such as ["UTG raise 2.5", "HJ fold"]'


@dataclass(frozen=True, slots=True)
class Terms:
    """What holds for a written spot that does not say otherwise."""

    rake: tuple[float, float] | None = None  # The percentage, and the cap in big blinds.
    ante_bb: float = 0
    payouts: str | Sequence[float | str] = ()  # As written, or a name of `saved`.
    bounty: str | float = ""
    players_left: int | None = None
    average_stack_bb: float | None = None
    bb_ante_bb: float = 0
    saved: Saved = dict

    def format(self, players: Sequence[Player] = ()) -> Format:
        average = self.average_stack_bb and self.average_stack_bb * BIG_BLIND
        if average and not self.players_left:
            raise SpotError("the average stack needs the number of players left")
        left = Field(self.players_left, average or None) if self.players_left else None
        if (game := Structure(self.payouts, self.bounty).looked_up(self.saved).format(players, left)).payouts:
            return game
        return cash_game(self.rake, BIG_BLIND)


NO_TERMS = Terms()


class _WrittenRake(Struct):
    rate: Annotated[float, Meta(ge=0, le=1, description="a number from 0 to 1")]
    cap_bb: _BigBlinds = MOST_BB


class _WrittenSpot(Struct):
    hero_pos: str
    id: Any = ""
    players: int = 6
    hole: _Cards = ""
    board: _Cards = ""
    stack_bb: _BigBlinds = 100
    stacks_bb: Annotated[dict[str, _BigBlinds], Meta(description='stacks by position, such as {"BTN": 40}')] = {}
    ante_bb: _BigBlinds = _UNSAID
    actions: Annotated[str | list[str], Meta(description=_ACTIONS)] = []
    rake: Annotated[_WrittenRake, Meta(description='like {"rate": 0.05, "cap_bb": 3}')] | None = None
    payouts: Annotated[str | list[float | str], Meta(description="a list of prizes, first place first")] | None = None
    bounty: Annotated[str | float, Meta(description='an amount, or text such as "progressive 5, BTN 20"')] | None = None
    players_left: Annotated[int, Meta(ge=2, le=MAX_FIELD, description=f"2 to {MAX_FIELD:,} players")] | None = None
    average_stack_bb: _BigBlinds = _UNSAID
    bb_ante_bb: _BigBlinds = _UNSAID

    def terms(self, usual: Terms) -> Terms:
        if self.rake:
            usual = replace(usual, rake=(100 * self.rake.rate, self.rake.cap_bb))
        if (self.rake and self.rake.rate) or self.payouts in ("", []):  # A rake of its own makes it a cash game.
            usual = Terms(usual.rake, usual.ante_bb, bb_ante_bb=usual.bb_ante_bb, saved=usual.saved)
        own = {key: said for key in _OWN_TERMS if (said := getattr(self, key)) not in (None, _UNSAID)}
        return replace(usual, **own)


def read_spot(row: Mapping[str, Any], terms: Terms = NO_TERMS) -> Spot:
    """Play out a written spot by the rules. `hole` may be missing."""
    try:
        written = convert({**row, "rake": row.get("rake") or None}, _WrittenSpot, lenient=True)
    except SchemaError as error:
        raise SpotError(str(error)) from error
    names = positions(written.players)
    hero = names.index(parse_position(written.hero_pos, len(names)))
    board = parse_board("".join(written.board))
    hole = parse_hand("".join(written.hole), board) if written.hole else None
    check_distinct((*(hole or ()), *board))
    terms, actions = written.terms(terms), written.actions
    if isinstance(actions, str):
        actions = read_story(actions, names[hero], len(names))
    if len(actions) > MAX_ACTIONS:
        raise SpotError(f"a spot may have {MAX_ACTIONS} actions, not {len(actions):,}")
    stacks = {parse_position(name, len(names)): stack for name, stack in written.stacks_bb.items()}
    if len(stacks) < len(written.stacks_bb):
        raise SpotError(f"two of the stacks of {', '.join(written.stacks_bb)[:80]} are for the same seat")
    seats = tuple(Seat(number, _chips(stacks.get(name, written.stack_bb)), name) for number, name in enumerate(names))
    hand = Hand(HandStarted(str(written.id), seats, names.index(Position.BTN), BIG_BLIND // 2, BIG_BLIND))
    hand.post_blinds(_chips(terms.ante_bb), _chips(terms.bb_ante_bb))
    for action in actions:
        _play(hand, action.strip(), hero, board, stacks.keys())
    if hand.needs_board and len(hand.board) < len(board):
        _play(hand, "/", hero, board, ())
    if hand.board != board:
        raise SpotError(f"the board has {len(board)} cards, but the actions end on the {hand.street.label}: '/' deals")
    if hand.to_act != hero:
        whose = "the betting is complete" if hand.to_act is None else f"it is {names[hand.to_act]}'s turn"
        raise SpotError(f"{names[hero]} is not to act after these actions: {whose}")
    spot = hand.spot(hero)
    players_unnamed = tuple(replace(player, name=None) for player in spot.players)
    return replace(spot, players=players_unnamed, hole=hole, format=terms.format(spot.players))


def read_story(text: str, hero_pos: str, players: int) -> list[str]:
    """The `actions` of a spot told as `CO raise 2.5, BB call / BB check`. Seats passed over before the flop fold."""
    story, hero = split_actions(text), parse_position(hero_pos, players)
    waiting, actions = list(positions(players)), []  # Those who can still act, the next one first.
    owing = set(waiting)

    def fold_to(actor: Position | None) -> None:
        while waiting and waiting[0] != actor and waiting[0] in owing and (actor is None or actor in waiting):
            actions.append(f"{waiting.pop(0)} fold")

    for place, told in enumerate(story):
        if told == "/" or not owing.intersection(waiting):
            fold_to(None)
            return actions + story[place:]
        if FOLDED_ROUND.fullmatch(told.lower()):
            continue
        if not (action := _typed(told)).who and players > 2:
            raise SpotError(f"{told[:40]!r} does not say who acts: write the position first, as in 'CO raise 2.5'")
        actor = hero if action.who in HERO_WORDS else parse_position(action.who or waiting[0], players)
        if actor not in waiting:
            raise SpotError(
                f"{told[:40]!r}: {actor} is all-in, has folded or was passed over; tell the actions in order"
            )
        fold_to(actor)
        if actor not in owing:  # The betting is complete, and the '/' was left out.
            fold_to(None)
            return actions + story[place:]
        actions.append(f"{actor} {told[len(action.who) :].lstrip(' :=-')}")
        waiting.remove(actor)
        owing = set(waiting) if action.kind.aggressive else owing - {actor}
        waiting += [] if action.kind is Kind.FOLD or action.all_in else [actor]
    fold_to(hero)
    return actions


def read_stacks(text: str) -> dict[str, float | None]:
    """The `stacks_bb` of a spot, from `BTN 12, BB 30` or `BTN=12bb BB=30bb`."""
    pattern = r"([a-z][a-z -]{0,20}?(?:\+?\d(?=[ :=]+\d))?)[ :=]*(\d+(?:[.,]\d+)?|\.\d+)(?: ?bb(?![ :=]*\d))?[ ,;/]*"
    if len(text) > 400 or re.sub(pattern, "", text.strip(), flags=re.I):
        raise SpotError("give seats and big blinds, such as 'BTN 12, BB 30'")
    stacks = re.findall(pattern, text, re.I)
    if len(dict(stacks)) < len(stacks):
        raise SpotError("a seat has two stacks")
    return {seat: typed_number(stack) for seat, stack in stacks}


def write_spot(spot: Spot) -> dict[str, Any]:
    """The object that `read_spot` reads. Straddles and uneven blinds have no written form.

    Other dead money, such as a site's cash drop, is written as an ante from larger stacks, which is the same game.
    """
    actions: list[str] = []
    for street in range(spot.street + 1):
        actions += ["/"] if street else []
        for move in (move for move in spot.moves if move.street == street):
            size = f" {round(spot.bb(move.to), 3):g}" if move.kind.aggressive else ""
            actions.append(f"{spot.players[move.player].position} {move.kind}{size}")
    stacks, for_all = {str(player.position): player.starting_stack for player in spot.players}, spot.big_blind_ante
    stacks[spot.players[-1].position] += for_all
    dead = spot.pot.likely - sum(player.invested for player in spot.players) - for_all
    share = round(dead / len(stacks)) if spot.pot.is_exact and dead > 0 else 0
    row: dict[str, Any] = {
        "id": spot.hand_id,
        "players": len(spot.players),
        "hero_pos": str(spot.position),
        "hole": cards_text(spot.hole or ()),
        "board": cards_text(spot.board),
        "stacks_bb": {position: round(spot.bb(chips + share), 3) for position, chips in stacks.items()},
        "actions": actions,
    }
    optional = {
        "ante_bb": round(spot.bb(spot.ante + share - round(for_all / len(stacks))), 3),
        "bb_ante_bb": round(spot.bb(for_all), 3),
        "rake": (rake := spot.format.rake) and {"rate": rake.rate, "cap_bb": spot.bb(rake.cap)},
    } | write_prizes(spot)
    return row | {key: value for key, value in optional.items() if value}


def write_action(action: Action, spot: Spot) -> dict[str, Any]:
    return {"action": str(action.kind), "to_bb": action.to and round(spot.bb(action.to), 3)}


def write_advice(advice: Advice, spot: Spot) -> dict[str, Any]:
    def in_prizes(ev_bb: float | None) -> dict[str, Any]:
        if advice.prizes is None or ev_bb is None:
            return {}
        return {
            "ev_money": rounded(ev_bb * advice.prizes.per_bb),
            "ev_pool_pct": round(advice.prizes.pool_pct(ev_bb), 6),
        }

    value = advice.prizes and {
        "pool": rounded(advice.prizes.pool),
        "stack_money": rounded(advice.prizes.stack),
        "currency": spot.format.currency,
        "call_needs": rounded(advice.prizes.price),
        "risk_premium": rounded(advice.prizes.risk_premium),
    }
    return write_action(advice.action, spot) | {
        "mix": [
            write_action(choice.action, spot)
            | {"p": rounded(choice.p), "ev_bb": rounded(choice.ev_bb)}
            | ({} if choice.error_bb is None else {"error_bb": rounded(choice.error_bb)})
            | in_prizes(choice.ev_bb)
            for choice in advice.mix
        ],
        "equilibrium": advice.equilibrium and write_action(advice.equilibrium, spot),
        "equity": rounded(advice.equity),
        "prizes": value,
        "source": advice.source,
        "reasons": list(advice.reasons),
        "verify": [str(doubt) for doubt in advice.doubts],
    }


def _chips(big_blinds: float) -> Chips:
    return round(big_blinds * BIG_BLIND)


def _typed(text: str) -> TypedAction:
    if not (action := typed_action(text)):
        raise SpotError(f"{text[:40]!r} is not an action such as 'UTG fold', 'BTN raise 2.5' or '/'")
    return action


def _play(hand: Hand, text: str, hero: int, board: Cards, known_stacks: Collection[Position]) -> None:
    size = max(3, len(hand.board) + 1)
    if text == "/" and size > len(board):
        raise SpotError(f"the actions go on past the {hand.street.label}, but the board has {len(board)} cards")
    action = None if text == "/" else _typed(text)
    try:
        if action is None or (hand.needs_board and size <= len(board)):
            hand.apply(BoardDealt(hand.hand_id, board[:size]))
        if action:
            hand.apply(_move(hand, action, _actor(hand, action.who, hero), known_stacks))
    except RuleError as error:
        in_bb = _AMOUNT_IN_ERROR.sub(lambda chips: f"{int(chips[0]) / BIG_BLIND:g}", str(error))
        raise SpotError(f"action {text[:40]!r}: {in_bb}") from error


def _actor(hand: Hand, who: str, hero: int) -> int:
    if who in HERO_WORDS:
        return hero
    if not who:
        return hero if hand.to_act is None else hand.to_act  # The rules then say that nobody can act.
    if who in ("villain", "oop", "ip") and hand.board and len(live := hand.live) == 2:
        return live[who == "ip" or (who == "villain" and live[0] == hero)]
    return positions(len(hand.seats)).index(parse_position(who, len(hand.seats)))


def _move(hand: Hand, action: TypedAction, number: int, known_stacks: Collection[Position]) -> Acted:
    seat, kind, owed = hand.seats[number], action.kind, hand.to_call(number)
    least, _ = hand.raise_limits(number) or (hand.level, 0)
    to = action.total(chips=BIG_BLIND, level=hand.level, called_pot=hand.pot + owed, least=least)

    def refuse(cause: str) -> SpotError:
        return SpotError(f"action {action.text[:40]!r}: {cause}")

    def is_one_of(*amounts: Chips) -> bool:
        return to is None or any(abs(to - amount) <= _ROUNDED for amount in amounts)

    bets = sum(move[1] == hand.street and move[2].aggressive for move in hand.moves) + (not hand.board)
    if action.bets_faced not in (None, bets):
        raise refuse("the word does not fit the raises before it")
    if (to or 0) > MOST_BB * BIG_BLIND:
        raise refuse(f"an amount is at most {MOST_BB:,} big blinds")
    if action.all_in and kind in (Kind.CALL, Kind.RAISE):
        if to is not None and not is_one_of(seat.bet + seat.stack, seat.stack, seat.invested + seat.stack):
            if seat.name in known_stacks or to <= seat.bet:
                raise refuse(f"{seat.name}'s stack makes it {(seat.bet + seat.stack) / BIG_BLIND:g}")
            seat.stack = to - seat.bet  # The action is all that tells of this stack.
        raises = kind is Kind.RAISE and hand.raise_limits(number)
        kind, to = (kind, seat.bet + seat.stack) if raises else (Kind.CALL, None)
    if kind is not Kind.RAISE:
        if not is_one_of(*((owed, seat.bet + owed, hand.level) if kind is Kind.CALL else ())):
            raise refuse(f"the bet is {hand.level / BIG_BLIND:g}" if kind is Kind.CALL else f"a {kind} has no size")
        return Acted(hand.hand_id, number, kind)
    if to is None:
        raise refuse("it needs a size, such as the street's total in big blinds, 3x or 50%")
    if re.search(r"\bb\d\d+$", action.text, re.I) and to > 2 * hand.pot:
        raise refuse("write a percentage of the pot with %, or big blinds with bb")
    all_in = seat.bet + seat.stack
    relative = action.size and action.size.unit in (Unit.POT, Unit.TIMES)
    to = all_in if is_one_of(all_in) or (relative and to > all_in) else to
    return Acted(hand.hand_id, number, Kind.RAISE if hand.level else Kind.BET, to)
