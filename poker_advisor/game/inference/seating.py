"""Where the button is and what was posted, from the order in which the players act."""

from collections import Counter
from dataclasses import dataclass

from poker_advisor.game.amount import Chips
from poker_advisor.game.inference.blinds import Blinds, Clues, Role
from poker_advisor.game.inference.evidence import Event, Evidence
from poker_advisor.game.positions import clockwise, postflop_order
from poker_advisor.game.spot import Doubt
from poker_advisor.game.tokens import Acted, ActionRequested, Kind, Post

Order = tuple[int, ...]  # Seat numbers in preflop order.

_SURE = 0.9
_UNSEEN_ACTION = 0.01  # Staying in without a line in the log: an action ticked in advance.
_EARLY_FOLD = 0.01
_WRONG_BLIND = 1e-4  # A new player may post a big blind from any seat.
_SEEN_BUTTON = 30.0  # Less than one unseen action, so the screen never beats the log.
_IMPOSSIBLE = 1e-12


@dataclass(frozen=True, slots=True)
class Seating:
    """The table as the betting begins. The tuples follow `order`."""

    order: Order
    hero: int
    small_blind: Chips
    big_blind: Chips
    blinds: tuple[Chips, ...]
    antes: tuple[Chips, ...]
    stacks: tuple[Chips | None, ...]  # Only those that the log states.
    dead: Chips = 0
    opener: int = 0  # The first to act.
    proven: bool = True  # The log alone shows the big blind.
    doubts: tuple[Doubt, ...] = ()


def find_seating(evidence: Evidence) -> Seating | None:
    """The likeliest button and blinds; None while nothing at all bears on one of them."""
    seats, hero = evidence.seats, evidence.hero
    if hero is None or len(seats) < 2:
        return None
    clues, streets = Clues.of(evidence), evidence.streets()
    stakes = {role: clues.weigh(role) for role in Role}
    weights: dict[tuple[Order, Blinds], float] = {}
    fits = {order: _order_fit(order, evidence, streets) for order in (seats[n:] + seats[:n] for n in range(len(seats)))}
    if len(set(fits.values())) == 1 and not evidence.events:
        return None
    for order, fit in fits.items():
        weights.update({(order, blinds): fit * weight for blinds, weight in stakes[_role(order, hero)].items()})
    if not weights:
        return None
    order, blinds = max(weights, key=weights.__getitem__)
    sure = _SURE * sum(weights.values())
    doubts = []
    if sum(weight for (other, _), weight in weights.items() if other == order) < sure:
        doubts.append(Doubt.POSITION)
    if sum(weight for (_, other), weight in weights.items() if other[1] == blinds[1]) < sure:
        doubts.append(Doubt.BIG_BLIND)
    return _seat(evidence, order, order.index(hero), blinds, clues.proves(_role(order, hero), blinds), tuple(doubts))


def _role(order: Order, seat: int) -> Role:
    return Role.BIG if seat == order[-1] else Role.SMALL if seat == order[-2] else Role.NONE


def _order_fit(order: Order, evidence: Evidence, streets: list[list[Event]]) -> float:
    after_flop = tuple(order[index] for index in postflop_order(len(order)))
    weight = 1.0
    if (button := evidence.start.button) is not None:
        weight *= 1.0 if after_flop[0] == clockwise(order, button + 1)[0] else _IMPOSSIBLE
    for post in evidence.posts:
        role = {Post.SMALL_BLIND: Role.SMALL, Post.BIG_BLIND: Role.BIG}.get(post.post)
        weight *= _WRONG_BLIND if role and _role(order, post.seat) is not role else 1.0
    if (offset := evidence.hints.button_offset) is not None and evidence.hero is not None:
        weight *= _SEEN_BUTTON if after_flop[-1] == order[(order.index(evidence.hero) + offset) % len(order)] else 1.0
    out = set(evidence.gone)
    for number, street in enumerate(streets):
        waiting = [seat for seat in (after_flop if number else order) if seat not in out]
        unseen = 0.2 if number or evidence.start.joined else _UNSEEN_ACTION  # After the flop a seat may be all in.
        weight *= _first_round_fit(waiting, street, evidence.hero, unseen)
        out.update(event.seat for event in street if isinstance(event, Acted) and event.kind is Kind.FOLD)
    return weight


def _first_round_fit(waiting: list[int], street: list[Event], hero: int | None, unseen: float) -> float:
    """How well this order explains a street's actions up to the hero's first turn."""
    turns: list[tuple[int, bool]] = []
    for event in street:
        if isinstance(event, (Acted, ActionRequested)) and event.seat in waiting:
            turns.append((waiting.index(event.seat), isinstance(event, Acted) and event.kind is Kind.FOLD))
            if event.seat == hero:
                break
    if not turns:
        return 1.0
    weight, limit = 1.0, len(waiting)
    for place, folded in reversed(turns):
        if place < limit:
            limit = place
        else:
            weight *= _EARLY_FOLD if folded else 1e-5
    return weight * unseen ** len(set(range(turns[-1][0])) - {place for place, _ in turns})


def _seat(
    evidence: Evidence, order: Order, hero: int, stakes: Blinds, proven: bool, doubts: tuple[Doubt, ...]
) -> Seating:
    stacks = {seat.number: seat.stack for seat in evidence.start.seats if seat.stack and seat.stack > 0}
    blinds: Counter[int] = Counter()
    antes: Counter[int] = Counter()
    dead = opener = 0
    for post in evidence.posts:
        if post.post is Post.DEAD:
            dead += post.amount
        else:
            (antes if post.post is Post.ANTE else blinds)[post.seat] += post.amount
        if post.post is Post.STRADDLE:
            opener = (order.index(post.seat) + 1) % len(order)
    if all(post.seat == evidence.hero for post in evidence.posts):  # A log that shows only the hero's own chips.
        antes = Counter(dict.fromkeys(order, antes[order[hero]]))
        for seat, blind in zip(order[-2:], stakes, strict=True):
            blinds[seat] = blinds[seat] or min(blind, stacks.get(seat, blind))
    return Seating(
        order,
        hero,
        *stakes,
        blinds=tuple(blinds[seat] for seat in order),
        antes=tuple(antes[seat] for seat in order),
        dead=dead,
        stacks=tuple(stacks.get(seat) for seat in order),
        opener=opener,
        proven=proven,
        doubts=doubts,
    )
