"""The end of a typed hand: who is paid, what is stored of it, and the table of the next."""

from dataclasses import replace
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.errors import OutOfOrder, SpotError
from poker_advisor.game.hand import Hand
from poker_advisor.game.tokens import HandStarted, Kind, Token
from poker_advisor.session.typed.hand import Step, TypedHand
from poker_advisor.session.typed.seating import HERO

CUT_SHORT = "The hand was entered up to the hero's fold. The folds after that are implied, and no opponent is named."


class Ending(NamedTuple):
    typed: TypedHand  # With the folds that leaving it implies.
    stacks: dict[int, Chips]  # Afterwards, of those for whom that is known.
    tokens: tuple[Token, ...] = ()  # The whole hand, if it can be stored.
    notes: tuple[str, ...] = ()


def contenders(typed: TypedHand) -> list[int]:
    """Once the betting is over, those who may win a pot that has no winner yet."""
    hand = typed.hand
    more_to_bet = hand.to_act is not None or (hand.needs_board and hand.can_bet)
    named = {seat for seats in typed.winners for seat in seats}
    open_pots = (pot.seats for pot in hand.pots() if len(pot.seats) > 1 and not named & set(pot.seats))
    return [] if more_to_bet else list(next(open_pots, ()))


def with_winners(typed: TypedHand, seats: tuple[int, ...]) -> TypedHand:
    """Several split the pot. A side pot that none of them is in is asked for next. Checks are implied."""
    typed = typed.settled
    while len(typed.board) == 5 and (seat := typed.hand.to_act) is not None and not typed.hand.to_call(seat):
        typed = typed.with_action(seat, Kind.CHECK)
    if not (possible := contenders(typed)):
        raise OutOfOrder("no showdown is waiting for its winner")
    if not seats or set(seats) - set(possible):
        raise OutOfOrder(f"this pot goes to {' or '.join(map(typed.table.who, possible))}")
    return replace(typed, winners=(*typed.winners, seats))


def with_loss(typed: TypedHand, how_to_say: str) -> TypedHand:
    if len(others := [seat for seat in typed.hand.live if seat != HERO]) != 1:
        raise SpotError(f"say who won: {how_to_say}")
    return with_winners(typed, tuple(others))


def with_split(typed: TypedHand) -> TypedHand:
    return with_winners(typed, tuple(contenders(typed) or typed.hand.live))


def ending(typed: TypedHand) -> Ending:
    """Whoever faces a bet has folded, the hero too."""
    typed = typed.possible
    cut: Hand | None = None  # As it stood when the hero had folded.
    while len((hand := typed.hand).live) > 1:
        cut = cut or (None if HERO in hand.live else hand)
        if hand.to_act is not None and hand.to_call(hand.to_act):
            seat = hand.to_act
        elif cut and not typed.winners:
            last = {step.seat: place for place, step in enumerate(typed.steps) if step.to}
            seat = min(hand.live, key=lambda seat: (hand.seats[seat].invested, last.get(seat, -1)))
        else:
            break
        typed = replace(typed, steps=(*typed.steps, Step(typed.street, seat, Kind.FOLD)))
    cut = None if typed.winners else cut
    hand, (start, *tokens) = typed.replay()
    stacks = {seat: player.stack for seat, player in (cut or hand).seats.items() if player.folded}
    if len(hand.live) > 1 and (not typed.winners or contenders(typed)):
        return Ending(typed, stacks)
    end = hand.payout({seat: len(typed.winners) - place for place, seats in enumerate(typed.winners) for seat in seats})
    if not cut:
        top, uncalled = hand.uncalled()
        won = dict(end.collected or ())
        stacks = {seat: p.stack + won.get(seat, 0) + uncalled * (seat == top) for seat, p in hand.seats.items()}
    if typed.extra or hand.needs_board or len(hand.board) > len(typed.board) or any(s.sketched for s in typed.steps):
        return Ending(typed, stacks)
    assert isinstance(start, HandStarted)
    seats = (replace(seat, name=seat.name or "You") if seat.number == HERO else seat for seat in start.seats)
    seats = (replace(seat, name=None) if cut and seat.number != HERO else seat for seat in seats)
    return Ending(typed, stacks, (replace(start, seats=tuple(seats)), *tokens, end), (CUT_SHORT,) if cut else ())


def next_hand(typed: TypedHand) -> TypedHand:
    """A stack that the hand leaves open becomes an estimate, and in a tournament an empty one leaves the table."""
    if typed.table.big_blind_seat is None:
        return replace(typed.cleared(), number=typed.number + 1)
    last, stacks, _, _ = ending(typed)
    table, seats = last.table, last.hand.seats
    for seat, player in seats.items():
        chair, stack = table.chair(seat), stacks.get(seat, player.stack if seat == HERO else last.table.stack(seat))
        if seat == HERO and seat in stacks and stack < table.top_up:
            table = table.with_chair(seat, stack=table.top_up, exact=True)
        elif chair.stack or seat == HERO:
            table = table.with_chair(seat, stack=stack or None, exact=chair.exact and bool(stacks.get(seat)))
        if table.prizes.payouts and chair.exact and stacks.get(seat) == 0 and seat != HERO and len(table.order) > 2:
            table = table.with_chair(seat, out=True)
    table = replace(table, big_blind_seat=last.table.order[-1] % len(table.chairs) + 1)
    return TypedHand(typed.sitting, table, typed.number + 1)
