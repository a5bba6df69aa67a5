"""Answers from the shipped preflop tables, translated to the real stacks, sizes, antes and rake."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.game.format import Rake
from poker_advisor.search.line import History
from poker_advisor.search.subgame import NodeStrategy
from poker_advisor.solver.multiway.tree import Branch, Option, State
from poker_advisor.solver.payoff import Payoff, expected_rake
from poker_advisor.solver.preflop.games import ANTE, DEPTHS, HIGH_CAP, LOW_CAP, RAKE_RATE, RAKED_DEPTHS
from poker_advisor.solver.preflop.hands import Vector
from poker_advisor.solver.preflop.sizing import depth_of, raise_size
from poker_advisor.solver.preflop.tables import key_of, look_up

_MOST_STRETCH = 3.0  # A pot more than this many times the solved one is another game.
_NEAR = 1.3  # Within this ratio of the solved pot, and of each other, sizes and short stacks count as the solved ones.
_SAME_PRICE = 0.01  # As after the flop, a raise whose price is within a point of the solved one is that raise.
_DEEP = 30  # Big blinds. From here on, how much a player who is yet to act has hardly matters.
_USUAL_POTS = (5.5, 22.0)  # In big blinds, after an open and after a 3-bet.


class TableEntry(NamedTuple):
    strategy: NodeStrategy
    evs: Vector  # [branch, combination], in big blinds.
    fits: bool  # Whether the solved game is the real one. If not, this is only the quick answer.


def from_tables(history: History, place: int, payoff: Payoff) -> TableEntry | None:
    """The decision before this move of the line, or None where no table has it."""
    states, line = history.states, history.line[: place + 1]
    if history.street.board or states[place].is_over or history.regular_from:
        return None
    first = next((nth for nth, move in enumerate(line) if move.option is not Option.FOLD), place)
    has_raised = first < len(line) and line[first].option is Option.RAISE
    open_to = line[first].to if has_raised else raise_size(states[first], depth_of(states[first]))
    return _translated(states[0], states[place], round(open_to, 2), payoff)


@lru_cache(maxsize=64)
def _translated(start: State, state: State, open_to: float, payoff: Payoff) -> TableEntry | None:
    if start.level != 1 or state.reach <= state.level or start.bets[-1] != 1:
        return None
    depth, pot, key = depth_of(state), state.pot + state.to_call, key_of(state)
    kind = open_to, len(state.stacks) == 2, _antes(start), _raked(payoff.format.rake, depth)
    if depth < DEPTHS[0] / _NEAR or (entry := look_up(key, _rounded(depth), *kind)) is None:
        return None
    if not state.to_call and np.isnan(entry.call[0]):  # A newcomer who has posted may check.
        return None
    if (stretch := pot / entry.pot) >= _MOST_STRETCH:
        return None
    if state.raises and stretch > 1.1:  # Bigger raises leave fewer pots behind, as shorter stacks do.
        entry = look_up(key, _rounded(depth / stretch), *kind) or entry
    price = state.to_call / pot
    ev, has_price = entry.evs(price), np.isnan(entry.call[0]) or abs(price - entry.price) <= _SAME_PRICE
    mix = entry.mix if has_price and state.to_call else _calling(entry.mix, (ev[Option.CALL] > 0) | (not price))
    to = min(raise_size(state, depth), state.reach)
    branches = Branch(Option.FOLD), state.passive_branches()[-1], Branch(Option.RAISE, to), Branch(Option.SHOVE, depth)
    offered = [option for option in Option if np.isfinite(ev[option, 0]) and (option or state.to_call)]
    chosen = (mix[offered] / mix[offered].sum(axis=0))[:, COMBO_CLASS]
    strategy = NodeStrategy(state, tuple(branches[option] for option in offered), chosen, chosen)
    has_sizes = has_price and 1 / _NEAR < stretch < _NEAR
    fits = payoff.is_linear and has_sizes and _has_solved_stacks(state, depth, payoff.format.rake)
    return TableEntry(strategy, ev[offered][:, COMBO_CLASS] * pot, fits)


def _calling(mix: Vector, calls: NDArray[np.bool_]) -> Vector:
    """For a price that was not solved: of the hands that do not raise, these call and the others fold."""
    passive = mix[: Option.RAISE].sum(axis=0)
    return np.vstack([passive * ~calls, passive * calls, mix[Option.RAISE :]])


def _has_solved_stacks(state: State, depth: float, rake: Rake | None) -> bool:
    stacks = [min(state.stacks[player], depth) for player in state.live]
    return depth >= (RAKED_DEPTHS if rake else DEPTHS)[0] and min(stacks) >= min(_DEEP, depth / _NEAR)


def _rounded(depth: float) -> float:
    return float(f"{min(max(depth, DEPTHS[0]), DEPTHS[-1]):.2g}")


def _antes(start: State) -> float:
    """The dead money, as a share of the solved antes."""
    return round(min(1.3, max(0.0, start.pot - 1.5) / ANTE), 2)


def _raked(rake: Rake | None, depth: float) -> tuple[float, float]:
    """The weights of the tables with the low and the high cap: those that match the rake of a small and a big pot."""

    def taken(rake: Rake | None) -> list[float]:
        return [expected_rake(rake, pot, depth / pot) for pot in _USUAL_POTS]

    small, big = taken(rake)
    (least, low), (_, high) = taken(Rake(RAKE_RATE, LOW_CAP)), taken(Rake(RAKE_RATE, HIGH_CAP))
    raked = min(1.5, small / least)
    capped_high = min(raked, max(0.0, (big - raked * low) / (high - low)))
    return round(raked - capped_high, 2), round(capped_high, 2)
