"""The plainest betting that leads to the few figures that a player can type."""

from collections.abc import Iterator
from dataclasses import replace

from poker_advisor.game.amount import Amount, Chips
from poker_advisor.game.cards import Cards, Hole, check_distinct
from poker_advisor.game.errors import SpotError
from poker_advisor.game.figures import number
from poker_advisor.game.hand import Hand, RecordedStart
from poker_advisor.game.inference.reconcile import reconciled
from poker_advisor.game.positions import Position, parse_position, positions
from poker_advisor.game.spot import Doubt, Spot
from poker_advisor.game.tokens import Acted, BoardDealt, Kind, Seat

_OPEN_BB = 2.5
_RAISES_BB = (_OPEN_BB, 9.0, 22.0)  # An open, a 3-bet and a 4-bet.
_RERAISE = 2.4  # The least usual multiple of the raise before.
_DEEP_BB = 10**7  # The story is played with stacks that never bind, and the real ones are put in afterwards.


def sketch_spot(
    hole: Hole | None,
    board: Cards,
    position: Position,
    *,
    players: int = 6,
    opponents: int = 1,
    pot_bb: float | None = None,
    to_call_bb: float | None = None,
    stack_bb: float = 100,
    ante_bb: float = 0,
    big_blind: Chips = 1000,
) -> Spot:
    """`pot_bb` includes the bet that the hero faces, and `stack_bb` is what the hero has behind.

    Before the flop the defaults are an unopened pot. After it the pot must be given, and `opponents` counts.
    """
    check_distinct((*(hole or ()), *board))
    hero = positions(players).index(parse_position(position, players))
    if not all(0 <= (value or 0) <= _DEEP_BB / 100 for value in (pot_bb, to_call_bb, stack_bb)) or not stack_bb:
        raise SpotError("the stack must be above 0, and no amount may be negative or over 100,000 big blinds")
    pot, price = (None if value is None else round(value * big_blind) for value in (pot_bb, to_call_bb))
    if board and not 0 < opponents < players:
        raise SpotError(f"a table of {players} has 1 to {players - 1} opponents, not {opponents}")
    seats = tuple(Seat(seat, _DEEP_BB * big_blind) for seat in range(players))
    hand = Hand(RecordedStart("", seats, positions(players).index(Position.BTN), max(1, big_blind // 2), big_blind))
    hand.post_blinds(round(ante_bb * big_blind))
    sketch(hand, hero, board, opponents, pot, price)
    return reconciled(_with_figures(hand.spot(hero), hole, pot, max(1, round(stack_bb * big_blind))))


def sketch(hand: Hand, hero: int, board: Cards, opponents: int | None, pot: Chips | None, price: Chips | None) -> None:
    """Play on to the hero's turn on this board. The price is met exactly, and the pot as nearly as betting can.

    Figures that cannot be are refused with the reason. `opponents` counts only after the flop.
    """

    def bb(chips: Chips) -> str:
        return f"{number(chips / hand.big_blind)} bb"

    if pot is not None and pot <= (price or 0) - (0 if board else 1):
        raise SpotError(f"the pot of {bb(pot)} must include the bet of {bb(price or 0)} to call")
    if board:
        live = _still_in(hand, hero, opponents)
        if hand.board != board:
            if pot is None:
                raise SpotError("the pot is not known")
            _earlier_streets(hand, hero, board, live, pot - (price or 0))
        for seat in sorted(set(hand.live) - set(live)):
            hand.apply(Acted(hand.hand_id, seat, Kind.FOLD))
    elif not hand.moves:
        _first_orbit(hand, hero, pot, price)
    _face(hand, hero, price or 0)
    if hand.to_act != hero:
        raise SpotError("these figures leave you no decision" + ", with this stack" * (not hand.seats[hero].stack))
    if price is not None and hand.to_call(hero) != min(price, hand.seats[hero].stack):
        raise SpotError(f"a call cannot cost {bb(price)}: the bets so far make it {bb(hand.to_call(hero))}")
    if pot is not None and not board and pot < hand.pot:
        raise SpotError(f"the pot cannot be {bb(pot)}: with {bb(hand.to_call(hero))} to call it is {bb(hand.pot)}")
    if pot is not None and not board and pot > hand.pot and price is None:
        raise SpotError(f"a pot of {bb(pot)} before the flop has a raise in it: say what a call costs")


def _put_in(hand: Hand, seat: int, total: Chips) -> None:
    """Check, call, bet or raise, whichever brings the seat nearest to this street total."""
    if total > hand.level and (limits := hand.raise_limits(seat)):
        hand.apply(Acted(hand.hand_id, seat, hand.kind_of(total), min(total, limits[1])))
    else:
        hand.apply(Acted(hand.hand_id, seat, Kind.CALL if hand.to_call(seat) else Kind.CHECK))


def _first_orbit(hand: Hand, hero: int, pot: Chips | None, price: Chips | None) -> None:
    """Of the plainest entries that come nearest to the pot without passing it."""

    def size(totals: dict[int, Chips]) -> Chips:
        return hand.pot + sum(total - hand.seats[seat].bet for seat, total in totals.items())

    entries = list(_entries(hand, hero, pot, price or 0))
    totals = entries[0] if pot is None else min(entries, key=lambda each: (size(each) > pot, abs(pot - size(each))))
    order = [seat.number for seat in hand.preflop_order()]
    for seat in order if hero in totals else order[: order.index(hero)]:
        if seat == hand.to_act and seat in totals:
            _put_in(hand, seat, totals[seat])
        elif seat == hand.to_act:
            hand.apply(Acted(hand.hand_id, seat, Kind.FOLD))


def _entries(hand: Hand, hero: int, pot: Chips | None, price: Chips) -> Iterator[dict[int, Chips]]:
    """What each player who enters might have put in, the likeliest first."""
    order, blind, mine = [seat.number for seat in hand.preflop_order()], hand.level, hand.seats[hero].bet
    place, level = order.index(hero), mine + price
    if level <= blind:
        for limpers in range(hero == order[-1], place + 1):
            yield dict.fromkeys(order[place - limpers : place], blind)
        return
    later = sorted(order[place + 1 :], key=lambda seat: seat != order[(place + len(order)) // 2])
    for raiser in later:  # The hero opened, and was raised.
        others = hand.pot - mine - hand.seats[raiser].bet
        opened = round(_OPEN_BB * blind) if pot is None else (pot - price - others) // 2
        if 2 * blind <= opened <= (level / 2 if pot is None else price + blind):
            yield {hero: opened, raiser: opened + price}
    for entered in range(1, place + 1):
        for limpers in range(entered):
            for first in ((place - entered + 1) // 2, place - entered):
                seats = order[first : first + entered]
                yield dict.fromkeys(seats[:limpers], blind) | dict.fromkeys(seats[limpers:], level)
    yield from ({hero: blind, raiser: blind + price} for raiser in later)


def _still_in(hand: Hand, hero: int, opponents: int | None) -> list[int]:
    """Those who have come in, the latest first; then the big blind, and the others from the button back."""
    *early, small, big = (seat.number for seat in hand.preflop_order())
    entered = [move[0] for move in reversed(hand.moves)]
    others = [seat for seat in dict.fromkeys((*entered, big, *early[::-1], small)) if seat in hand.live]
    others = [seat for seat in others if seat != hero]
    if (opponents or 0) > len(others):
        raise SpotError(f"there cannot be {opponents} opponents: the hand has {len(others)}")
    return [hero, *others[: opponents or len(set(others) & set(entered)) or 1]]


def _earlier_streets(hand: Hand, hero: int, board: Cards, live: list[int], pot: Chips) -> None:
    """Bet up to `pot` and deal the board. Each street grows the pot alike, and a large pot was re-raised."""
    blind, me = hand.big_blind, hand.seats[hero]
    each = max(blind, (pot - hand.pot + sum(hand.seats[seat].invested - me.ante for seat in live)) // len(live))
    bettor = next(seat.number for seat in hand.preflop_order() if seat.number in live)
    raises = [round(size * blind) for size in _RAISES_BB]
    while hand.board != board and len(hand.live) > 1:
        dealt = max(3, len(hand.board) + 1)
        later, owed = len(board) - dealt, each + me.ante - me.invested
        if hand.board:
            growth = (1 + len(live) * max(0, owed) / hand.pot) ** (1 / (1 + later))
            total = me.bet + (round(hand.pot * (growth - 1) / len(live)) if later else owed)
        else:  # The least raise after which no bet need be larger than the pot.
            sizes = (max(size, hand.level) for size in raises)
            enough = (size for size in sizes if (pot - len(live) * (each - size)) * (1 + len(live)) ** later >= pot)
            total = next(enough, raises[-1])
            total = total if later and total + blind <= each else each
        total = total if total >= max(blind, 2 * hand.level) else 0
        while (seat := hand.to_act) is not None:
            if seat not in live:
                hand.apply(Acted(hand.hand_id, seat, Kind.FOLD))
            elif hand.board:
                _put_in(hand, seat, total if hand.level or seat == bettor else 0)
            else:
                to = next((size for size in raises[:-1] if 2 * hand.level <= size <= total / _RERAISE), total)
                bettor = seat if to > hand.level else bettor
                _put_in(hand, seat, to)
        hand.apply(BoardDealt(hand.hand_id, board[:dealt]))


def _face(hand: Hand, hero: int, price: Chips) -> None:
    """The last opponent before the hero makes the bet that is still missing."""
    able = [seat for seat in hand.live if hand.seats[seat].stack or seat == hero]
    bettor = able[able.index(hero) - 1]
    while (seat := hand.to_act) is not None and (seat != hero or (price and not hand.level)):
        if seat == bettor and price > hand.to_call(hero):
            _put_in(hand, seat, hand.seats[hero].bet + price)
        elif hand.board or not hand.to_call(seat):
            _put_in(hand, seat, 0)
        else:
            hand.apply(Acted(hand.hand_id, seat, Kind.FOLD))


def _with_figures(spot: Spot, hole: Hole | None, pot: Chips | None, stack: Chips) -> Spot:
    start = spot.me.invested + stack
    players = tuple(replace(player, stack=max(0, start - player.invested)) for player in spot.players)
    to_call = min(stack, spot.to_call)
    most = spot.me.bet + stack
    least = None if spot.min_raise_to is None or to_call == stack else min(spot.min_raise_to, most)
    return replace(
        spot,
        players=players,
        hole=hole,
        moves=tuple(replace(move, all_in=bool(move.added) and not players[move.player].stack) for move in spot.moves),
        pot=spot.pot if pot is None else Amount.exactly(pot),
        to_call=to_call,
        min_raise_to=least,
        max_raise_to=None if least is None else most,
        doubts=(Doubt.HISTORY,) if any(move.kind is not Kind.FOLD for move in spot.moves) else (),
    )
