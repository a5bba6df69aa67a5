"""The tree of a crowded round. Every branch of every player would be thousands of decisions, so it is cut by chance.

The likeliest decisions get all their sizes. In the others a player may only call or fold, and once a bet has its
callers, those who have put nothing in fold unasked. The real line and the hero's decision always count as likely.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import count

from poker_advisor.game.betting import ALL_IN_THRESHOLD, LIMPS_UP_TO
from poker_advisor.game.spot import Street
from poker_advisor.search.effort import BETS, RAISE
from poker_advisor.search.line import Line
from poker_advisor.search.subgame import LIKE, nearest
from poker_advisor.solver.multiway.tree import Branch, Node, Option, State, grow
from poker_advisor.solver.preflop.sizing import COMMITTED, depth_of, raise_size, shove_is_sane

_CROWD_BET = 0.55  # Of the pot: the one size of a player who is not on the real line.
_INTO_A_CROWD = 0.85  # Of the pot: the least raise before the flop against two or more.
_MORE_THAN_ANTES = 3  # Big blinds of dead money, as when a site adds to the pot.
_CRUMBS = 2  # Big blinds. Off the real line such a stack folds: its call would take the room of those who matter.
_COMMITTING_PRICE = 0.3  # Whoever has chosen to put in two big blinds is always asked at this price or better.
_ROAD_NOT_TAKEN = 0.3  # How much a real move's alternatives count, which only show what else its hands could do.
# About how often real players fold, call and raise; see the table in `docs/opponents.md`. They only rank decisions.
_COLD, _INVESTED, _UNOPENED = (0.75, 0.1, 0.16), (0.55, 0.38, 0.08), (0.0, 0.64, 0.36)


def crowded_tree(
    root: State, street: Street, line: Line, hero: int, decisions: int, *, prizes: bool = False
) -> tuple[Node, list[State]]:
    """The tree, and the states that have all their sizes: those of the line, and as many others as `decisions`.

    With `prizes`, what a fold is worth depends on what the others then do to each other.
    """
    full: dict[State, Line] = {}
    waiting: list[tuple[float, int, State]] = []
    order, state = count(), root

    def widen(state: State, branches: Line, chance: float, real: Branch | None = None, *, weighs: bool = False) -> None:
        """Where the hero `weighs` the branches, each needs a sound EV, however seldom it is taken."""
        full[state] = branches
        shares = (
            [prizes or option is not Option.FOLD for option, _ in branches]
            if weighs
            else _chances(state, street, branches)
        )
        for branch, share in zip(branches, shares, strict=True):
            if share and branch != real and not (after := state.after(*branch)).is_over:
                heapq.heappush(waiting, (-chance * share, next(order), after))

    for place, move in enumerate(line):
        only_size = not street and state.actor != hero  # Before the flop, people raise all their hands alike.
        branches = _with(_branches(state, street, on_line=True), move, math.inf if only_size else LIKE)
        last = place == len(line) - 1
        widen(state, branches, 1.0 if last else _ROAD_NOT_TAKEN, move, weighs=last and state.actor == hero)
        state = state.after(*move)
    if not state.is_over:
        widen(state, _branches(state, street, on_line=True), 1.0, weighs=state.actor == hero)
    while waiting and len(full) < len(line) + decisions:
        chance, _, state = heapq.heappop(waiting)
        widen(state, _branches(state, street, on_line=False), -chance)
    return grow(root, lambda state: full.get(state) or _few_branches(state, street)), list(full)


def _branches(state: State, street: Street, *, on_line: bool) -> Line:
    passive, reach = state.passive_branches(), state.reach
    if not on_line and _has_crumbs(state, street):
        return passive[:1]
    if not street and state.opening and depth_of(state) > LIMPS_UP_TO:
        passive = passive[:1]
    if reach <= state.level:
        return passive
    sizes = _sizes_after_the_flop(state, street, on_line) if street else _sizes_before_the_flop(state)
    totals = sorted({min(reach, max(to, state.level + state.step)) for to in sizes})
    return *passive, *(Branch(Option.SHOVE if to == reach else Option.RAISE, to) for to in totals)


def _sizes_before_the_flop(state: State) -> Iterator[float]:
    depth = depth_of(state)
    # With either, the usual sizes would give everyone the odds to call.
    crowded = len(state.entered - {state.actor}) > 1 or state.dead > _MORE_THAN_ANTES
    to = max(raise_size(state, depth), crowded * (state.level + _INTO_A_CROWD * (state.pot + state.to_call)))
    can_raise = to <= COMMITTED * depth and state.raises < 4
    if can_raise:
        yield to
    if not can_raise or shove_is_sane(state, depth):
        yield state.reach if state.reach <= 1.5 * depth else max(to, depth)


def _sizes_after_the_flop(state: State, street: Street, on_line: bool) -> Iterator[float]:
    called = state.pot + state.to_call
    if state.raises > 1:
        yield state.reach
        return
    for share in (RAISE,) if state.raises else BETS[street][:2] if on_line or len(state.live) < 4 else (_CROWD_BET,):
        to = max(3 * state.level, state.level + share * called)
        yield state.reach if state.reach - to <= ALL_IN_THRESHOLD * (called + 2 * (to - state.level)) else to
    if on_line and state.reach - state.level <= 1.6 * called:
        yield state.reach


def _with(branches: Line, real: Branch, tolerance: float) -> Line:
    """The real size takes the place of one that is like it."""
    like = nearest(branches, real, tolerance)
    return tuple(sorted({*(branch for place, branch in enumerate(branches) if place != like), real}))


def _few_branches(state: State, street: Street) -> Line:
    actor, to_call = state.actor, state.to_call
    has_paid = actor in state.entered and state.bets[actor] >= 2
    is_committed = has_paid and to_call <= _COMMITTING_PRICE * (state.pot + to_call)
    if not to_call or is_committed or (actor, Option.RAISE) in state.line:
        return state.passive_branches()
    if _has_crumbs(state, street):
        return ()
    invested = state.bets[actor] > 0 and (actor in state.entered or len(state.waiting) == 1)
    room = 1 if state.raises > 1 else 3 if invested else 2 if street else int(bool(state.entered))
    return state.passive_branches() if state.callers < room else ()


def _has_crumbs(state: State, street: Street) -> bool:
    return not street and not state.bets[state.actor] and state.stacks[state.actor] <= _CRUMBS


def _chances(state: State, street: Street, branches: Line) -> list[float]:
    if len(branches) == 1 and _has_crumbs(state, street):
        return [1.0]
    cold = not street and state.actor not in state.entered and len(state.waiting) > 1
    fold, call, bet = _UNOPENED if not state.to_call else _COLD if cold else _INVESTED
    bets = sum(branch.option >= Option.RAISE for branch in branches)
    return [(fold, call)[option] if option < Option.RAISE else bet / bets for option, _ in branches]
