"""Second readings of a hand that the rules engine refused, each for a thing that real sites leave out or misstate.

A repaired hand must pass the engine and balance like any other, and its record says what was worked out.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from sys import maxsize

from poker_advisor.game.amount import Chips
from poker_advisor.game.figures import USUAL_STACK_BB
from poker_advisor.sources.histories.parsed import ParsedHand, Verb


def repairs(parsed: ParsedHand) -> Iterator[ParsedHand]:
    """Each repair on top of those before it, and then each other place for the button."""
    parsed = deepcopy(parsed)
    if parsed.active() - parsed.seats.keys():
        return
    if (raised := _dead_blind_in_raise(parsed)).notes != parsed.notes:
        yield raised
    if parsed.raises_may_be_totals:
        yield _raises_as_totals(parsed)
    for repair in (blind_level, _unmatched_ante, _stacks, _silent_folds, _live_small_posts):
        before = len(parsed.notes)
        repair(parsed)
        if len(parsed.notes) > before:
            yield parsed
    parsed.notes.append("the button is placed by the blinds")
    for button in _buttons(parsed):
        parsed.button = button
        yield parsed


def blind_level(parsed: ParsedHand) -> None:
    """A tournament's header may give the level before or after the one that was played."""
    name, _, chips = next((action for action in parsed.posts if action[1] is Verb.BIG_BLIND), ("", None, 0))
    in_full = name in parsed.seats and name not in parsed.all_in and parsed.posted(name) < (parsed.seats[name][1] or 0)
    if chips and chips != parsed.big_blind and in_full:
        parsed.small_blind, parsed.big_blind = chips // 2, chips
        parsed.notes.append("the blinds are those posted, not those of the header")


def _paid(parsed: ParsedHand) -> dict[str, Chips]:
    paid = dict.fromkeys(parsed.seats, 0)
    bets = dict(paid)
    for name, verb, chips in parsed.posts:
        paid[name] += chips
        if verb is Verb.STRADDLE:
            bets[name] += chips
        elif verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.ENTRY, Verb.LIVE):
            bets[name] = min(chips, parsed.big_blind or chips)
    for actions in parsed.streets:
        for name, verb, chips in actions:
            if verb is Verb.CHECK_OR_CALL:
                added = min(max(bets.values()) - bets[name], (parsed.seats[name][1] or maxsize) - paid[name])
            else:
                added = chips - bets[name] if verb in (Verb.RAISE_TO, Verb.CALL_TO) else chips
            paid[name] += added
            bets[name] += added
        bets = dict.fromkeys(bets, 0)
    return paid


def _stacks(parsed: ParsedHand) -> None:
    """A newcomer is listed with no chips, and a cap or a lost connection ends the betting before the stack does."""
    folded, on_river = parsed.folded(), {name for name, _, _ in parsed.streets[-1]}
    for name, paid in _paid(parsed).items():
        number, stack = parsed.seats[name]
        at_showdown = len(parsed.board) == 5 and name not in folded and (name in parsed.shown or name in parsed.won)
        stopped = paid and (name in parsed.all_in or (at_showdown and name not in on_river))
        if not stack and (paid or name in folded):
            parsed.seats[name] = number, paid if stopped else paid + USUAL_STACK_BB * (parsed.big_blind or 0)
            parsed.notes.append(f"the stack of {name} is not given")
        elif stopped and paid < (stack or 0):
            parsed.seats[name] = number, paid
            parsed.notes.append(f"{name} could bet no more, whatever the listed stack")


def _silent_folds(parsed: ParsedHand) -> None:
    """A player who pays and then leaves the table may get no line for the fold."""
    accounted = parsed.folded().union(parsed.won, parsed.shown, parsed.all_in)
    last_street = max((street for street, actions in enumerate(parsed.streets) if actions), default=0)
    paid = _paid(parsed)
    for name, chips in paid.items():
        turns = [
            (s, place + 1)
            for s, actions in enumerate(parsed.streets)
            for place, d in enumerate(actions)
            if d[0] == name
        ]
        street, place = turns[-1] if turns else (0, 0)
        dropped_out = not turns or street < last_street or chips < max(paid.values())
        if chips and name not in accounted and chips != parsed.seats[name][1] and dropped_out:
            parsed.streets[street].insert(place, (name, Verb.FOLD, 0))
            parsed.notes.append(f"{name} left without a written fold")


def _live_small_posts(parsed: ParsedHand) -> None:
    """A missed small blind is dead at most sites, but some let it count towards the call."""
    payers = [name for name, verb, _ in parsed.posts if verb is not Verb.ANTE]
    for place, (name, verb, chips) in enumerate(parsed.posts):
        small = verb in (Verb.ENTRY, Verb.SMALL_BLIND, Verb.DEAD) and chips < (parsed.big_blind or 0)
        if small and payers.count(name) == 1 and payers[0] != name:
            parsed.posts[place] = name, Verb.LIVE, chips
            parsed.notes.append(f"the missed blind of {name} counts towards a call")


def _dead_blind_in_raise(parsed: ParsedHand) -> ParsedHand:
    """Winamax has counted a player's dead small blind in the total of their raise."""
    posts = (action for action in parsed.posts if action[1] is Verb.ENTRY and parsed.site == "winamax")
    dead = {name: chips for name, _, chips in posts if chips == parsed.small_blind}
    preflop, notes = list(parsed.streets[0]), list(parsed.notes)
    for place, (name, verb, chips) in enumerate(preflop):
        if verb is Verb.RAISE_TO and name in dead:
            preflop[place] = name, verb, chips - dead[name]
            notes.append(f"the raise of {name} is written with a dead blind in it")
    return replace(parsed, streets=[preflop, *parsed.streets[1:]], notes=notes)


def _raises_as_totals(parsed: ParsedHand) -> ParsedHand:
    verbs = {Verb.PUT: Verb.RAISE_TO, Verb.CALL: Verb.CHECK_OR_CALL}
    streets = [[(name, verbs.get(verb, verb), chips) for name, verb, chips in actions] for actions in parsed.streets]
    return replace(parsed, streets=streets, notes=[*parsed.notes, "raises are written as the street's total"])


def _unmatched_ante(parsed: ParsedHand) -> None:
    """Where the antes put all the others all-in, the largest stack gets its excess back, often without a line."""
    antes = sorted((action for action in parsed.posts if action[1] is Verb.ANTE), key=lambda action: action[2])
    if len(antes) < 2:
        return
    *_, (_, _, second), (name, verb, most) = antes
    if most > second and all(chips <= second for other, chips in _paid(parsed).items() if other != name):
        parsed.posts[parsed.posts.index((name, verb, most))] = name, verb, second
        parsed.returned = max(0, parsed.returned - (most - second))
        parsed.notes.append(f"the part of the ante of {name} that nobody matched is returned")


def _buttons(parsed: ParsedHand) -> list[int]:
    ring = sorted(parsed.seats[name][0] for name in parsed.active())
    blinds = [parsed.seats[name][0] for name, verb, _ in parsed.posts if verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND)][:2]
    if len(ring) == 2:
        return blinds
    return [ring[ring.index(blind) - 1] for blind in blinds]
