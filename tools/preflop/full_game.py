"""The game that the tables solve: equal stacks, one raise size or all-in, and up to three players who come in."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from poker_advisor.game.format import Format, Rake
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.solver import MultiwaySolver
from poker_advisor.solver.multiway.tree import Branch, Option, State, grow
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.preflop.games import ANTE, RAKE_RATE, SolvedGame
from poker_advisor.solver.preflop.hands import DEALT, HANDS, Vector
from poker_advisor.solver.preflop.realisation import Realisation
from poker_advisor.solver.preflop.showdowns import preflop_showdowns
from poker_advisor.solver.preflop.sizing import COMMITTED, raise_size, shove_is_sane
from tools.preflop.habits import habit

MOST_ENTERED = 3
_TREMBLE = 0.004  # How often a player follows habit, which keeps the answers sensible where the solution never goes.
_RARITY = (1, 1, 1, 0.1)  # Of a tremble, by option.


def full_solver(game: SolvedGame, scale: Callable[[State], float] = lambda _: 1.0) -> MultiwaySolver:
    """`scale` multiplies the size of a raise."""
    blinds = (*[0.0] * (game.players - 2), 0.5, 1.0)
    start = State.posted((float(game.depth),) * game.players, blinds, ANTE * game.antes)
    root = grow(start, partial(_branches, game, scale))
    payoff = Payoff(Format(rake=Rake(RAKE_RATE, game.rake_cap) if game.rake_cap else None))
    ranges = dict.fromkeys(range(game.players), DEALT)
    solver = MultiwaySolver(root, ranges, preflop_showdowns(), Stakes(payoff, later=Realisation()))
    for node in root.decisions():
        usual = np.array([habit(each.option, node.state.raises) * _RARITY[each.option] for each in node.branches])
        solver.lock(node, usual / usual.sum(axis=0), _TREMBLE)
    return solver


def _branches(game: SolvedGame, scale: Callable[[State], float], state: State) -> tuple[Branch, ...]:
    """Only the small blind limps. Other limped pots are solved when they are met."""
    actor, depth, passive = state.actor, state.stacks[0], state.passive_branches()
    entered = len(state.entered | {actor})
    if entered > MOST_ENTERED:
        return passive if actor == game.players - 1 and state.raises < 2 and state.level < depth else ()
    if state.level >= depth:
        return passive
    to = scale(state) * (raise_size(state, depth) if state.entered else game.open_to)
    can_raise = to <= COMMITTED * depth and state.raises < (3 if entered > 2 else 4)
    can_shove = not can_raise or shove_is_sane(state, depth)
    passive = passive[:1] if state.opening else passive
    return (*passive, *[Branch(Option.RAISE, to)] * can_raise, *[Branch(Option.SHOVE, depth)] * can_shove)


def kept(solver: MultiwaySolver) -> Iterator[tuple[State, Vector, Vector]]:
    """What a table stores: decisions with their mix and values by option, NaN for a missing one."""
    for node in solver.root.decisions():
        if _is_kept(state := node.state):
            options = [branch.option for branch in node.branches]
            mix, value = np.zeros((len(Option), HANDS)), np.full((len(Option), HANDS), np.nan)
            mix[options], value[options] = solver.strategy(node, locked=False), solver.values(node)
            if np.isfinite(value[options]).all():
                yield state, mix, value


def _is_kept(state: State) -> bool:
    """All-ins, and the later raises of a pot of three, depend too much on the real stacks and sizes."""
    entered = len(state.entered | {state.actor})
    return state.level < state.stacks[0] and (entered < MOST_ENTERED or state.raises < 2) and entered <= MOST_ENTERED
