"""The usual raise sizes, as smooth functions of the stack. `python -m tools.preflop.sizes` tries others beside them."""

from functools import lru_cache

import numpy as np

from poker_advisor.solver.multiway.tree import Option, State

COMMITTED = 0.4  # A raise of more than this share of the stack is as good as all-in.

_DEPTHS = (15, 30, 60, 100)
_OPEN = (2.0, 2.1, 2.3, 2.5)
_BLIND_OPEN = (2.5, 2.8, 3.0, 3.0)
# Big blinds beyond twice the open, by having position. The best size follows the stack far more than it does the open.
_THREE_BET = {True: (0.6, 1.2, 2.4, 3.0), False: (1.0, 2.3, 4.4, 6.7)}
_LARGEST_USUAL = {False: 3.0, True: 4.5}  # First raises, by following a limp.
_FOUR_BET = {True: 2.2, False: 2.5}


def depth_of(state: State) -> float:
    """The stack that the actor's decision is played for: the lesser of the actor's and the deepest rival's."""
    others = state.live - {state.actor}
    rivals = {player for player in others & state.entered if state.bets[player] < state.stacks[player]} or others
    return max(0.01, min(state.stacks[state.actor], max((state.stacks[player] for player in rivals), default=0)))


def raise_size(state: State, depth: float) -> float:
    """The total that the actor raises to, in big blinds."""
    raises, callers, in_position = state.raises, state.callers, state.in_position
    if raises == 0 and callers == 0:
        return state.step * _by_depth(depth, _OPEN if in_position else _BLIND_OPEN)
    if raises == 0:
        limps = callers - (in_position and len(state.stacks) - 2 in state.entered) / 2  # The small blind's counts half.
        return state.step * (_by_depth(depth, _BLIND_OPEN) + limps * min(1.0, depth / 40) + (not in_position) / 2)
    if raises == 1:
        # A larger raise than usual, as over a straddle, is the same game in larger blinds.
        blind = max(1.0, state.level / _LARGEST_USUAL[state.line[0][1] is Option.CALL])
        return state.level * (2 + 0.9 * callers) + blind * _by_depth(depth / blind, _THREE_BET[in_position])
    return state.level * (_FOUR_BET[in_position] + 0.3 * callers)


@lru_cache(maxsize=256)
def _by_depth(depth: float, sizes: tuple[float, ...]) -> float:
    return float(np.interp(depth, _DEPTHS, sizes))


def shove_is_sane(state: State, depth: float) -> bool:
    """With too many pots behind an all-in only drives out worse hands, so it is not offered beside a smaller raise."""
    return depth <= (6 if len(state.entered - {state.actor}) > 1 else 10) * (state.pot + state.to_call)
