"""What each player gets where the betting of a round ends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from poker_advisor.game.pots import Pot
from poker_advisor.solver.multiway.later_prizes import LaterPrizes
from poker_advisor.solver.multiway.outlook import Later
from poker_advisor.solver.multiway.tree import State
from poker_advisor.solver.payoff import Payoff, contested, expected_rake

Term = tuple[int, float]  # A mask of players, and chips.


@dataclass(frozen=True, slots=True)
class Stakes:
    """What the round is played for."""

    payoff: Payoff
    before: tuple[float, ...] = ()  # Each player's part of the root's `dead`, which decides who can win it.
    later: Later | None = None
    saw_flop: bool = False  # Before the flop, a pot that nobody contests is not raked.


class Leaf(NamedTuple):
    """One player's result, in chips' worth. The fields are those of `records.LEAF`."""

    base: float
    pots: tuple[Term, ...] = ()  # The last side pot first.
    rivals: tuple[Term, ...] = ()


class Ending(NamedTuple):
    leaves: dict[int, Leaf]  # Without prizes, only of those who are still in.
    deep: tuple[int, ...]  # Who has chips behind for the later betting.
    spr: float


class _Pots(NamedTuple):
    pots: list[Pot[float]]  # After the rake.
    behind: list[float]  # Each player's stack before any pot is paid.
    deep: tuple[int, ...]
    spr: float


def value_endings(states: Sequence[State], stakes: Stakes) -> list[Ending]:
    """Values count from each player's stack as the round began."""
    tables = [_pots(state, stakes) for state in states]
    if stakes.payoff.is_linear:
        leaves = [_in_chips(state, table) for state, table in zip(states, tables, strict=True)]
    else:
        leaves = _in_prizes(states[0].stacks, tables, stakes.payoff)
        if stakes.later:
            later = LaterPrizes(stakes.payoff, stakes.later.streets)
            leaves = [_with_later(each, table, later) for each, table in zip(leaves, tables, strict=True)]
    return [Ending(each, table.deep, table.spr) for each, table in zip(leaves, tables, strict=True)]


def mask_of(players: Sequence[int], without: int = -1) -> int:
    return sum(1 << player for player in players if player != without)


def _pots(state: State, stakes: Stakes) -> _Pots:
    before, live = stakes.before or (0.0,) * len(state.bets), sorted(state.live)
    invested = [earlier + bet for earlier, bet in zip(before, state.bets, strict=True)]
    pots, matched = contested(invested, live, state.dead - sum(before))
    behind = [stack + earlier - paid for stack, earlier, paid in zip(state.stacks, before, matched, strict=True)]
    total, deep = sum(pot.chips for pot in pots), tuple(player for player in live if behind[player] > 1e-9)
    deep = deep if len(deep) > 1 and stakes.later else ()
    spr = sorted(behind[player] for player in deep)[-2] / total if deep else 0.0
    if stakes.payoff.format.rake and (stakes.saw_flop or len(live) > 1):
        kept = 1 - expected_rake(stakes.payoff.format.rake, total, spr) / total
        pots = [Pot(pot.chips * kept, pot.seats) for pot in pots]
    return _Pots(pots, behind, deep, spr)


def _in_chips(state: State, table: _Pots) -> dict[int, Leaf]:
    leaves = {}
    for player in state.live:
        own = [(mask_of(pot.seats, player), pot.chips) for pot in reversed(table.pots) if player in pot.seats]
        sure = sum(chips for mask, chips in own if not mask)
        leaves[player] = Leaf(table.behind[player] - state.stacks[player] + sure, tuple(t for t in own if t[0]))
    return leaves


def _in_prizes(stacks: tuple[float, ...], tables: Sequence[_Pots], payoff: Payoff) -> list[dict[int, Leaf]]:
    """Winning a pot means winning every later side pot that one is in, so a result is a ladder of those steps."""
    finals: dict[tuple[tuple[float, ...], tuple[int, ...]], int] = {}

    def final(table: _Pots, ranking: Sequence[int]) -> int:
        paid, takers = table.behind.copy(), [0] * len(stacks)
        for pot in table.pots:
            paid[winner := min(pot.seats, key=ranking.index)] += pot.chips
            for player in pot.seats if payoff.format.bounties else ():  # A bounty goes with the player's last pot.
                takers[player] = 0 if table.behind[player] > 1e-9 else winner
        return finals.setdefault((tuple(paid), tuple(takers)), len(finals))

    plans = [list(_outcomes(table, len(stacks), final)) for table in tables]
    worth = (payoff.worth(*zip(*finals, strict=True)) - stacks).T.tolist()
    return [{player: _ladder(worth[player], *plan) for player, plan in enumerate(each)} for each in plans]


def _with_later(leaves: dict[int, Leaf], table: _Pots, later: LaterPrizes) -> dict[int, Leaf]:
    if not table.deep:
        return leaves
    shifts, slopes = later.effect(table.deep, table.spr)
    swings = [sum(chips for _, chips in leaf.pots) for leaf in leaves.values()]
    moved = zip(leaves.items(), (swings @ shifts).tolist(), slopes.tolist(), strict=True)
    return {
        player: Leaf(base + shift, tuple((mask, chips * (1 + slope)) for mask, chips in pots), rivals)
        for (player, (base, pots, rivals)), shift, slope in moved
    }


_Steps = list[tuple[int, int]]  # A mask, and a row of final stacks.


def _outcomes(
    table: _Pots, players: int, final: Callable[[_Pots, Sequence[int]], int]
) -> Iterator[tuple[_Steps, _Steps]]:
    """For each player: the stacks if each rival wins, and those if the player wins the pots from each one on."""
    live = list(table.pots[0].seats)
    watched = [(1 << winner, final(table, [winner, *live])) for winner in live]
    for player in range(players):
        rivals = [rival for rival in live if rival != player]
        if player not in live or not rivals:
            yield watched, []
            continue
        steps = []
        for pot in reversed(table.pots):
            if player in pot.seats and len(pot.seats) > 1:
                shorter = [rival for rival in rivals if rival not in pot.seats]
                steps.append((mask_of(pot.seats, player), final(table, [*shorter, player, *rivals])))
        yield [(1 << rival, final(table, [rival, *rivals, player])) for rival in rivals], steps


def _ladder(worth: list[float], beaten: _Steps, steps: _Steps) -> Leaf:
    base = sum(worth[row] for _, row in beaten) / len(beaten)
    rungs = pairwise([base, *(worth[row] for _, row in steps)])
    pots = tuple((mask, upper - lower) for (mask, _), (lower, upper) in zip(steps, rungs, strict=True))
    return Leaf(base, pots, tuple((mask, worth[row] - base) for mask, row in beaten) if len(beaten) > 1 else ())
