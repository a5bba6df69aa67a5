"""The heads-up solver's moves, which are in whole chips, as the search's branches, which are in big blinds."""

from poker_advisor.solver.multiway.tree import Branch, Option, State
from poker_advisor.solver.postflop.tree import FOLD, Move

CHIPS = 1000  # To the big blind.


def as_branch(move: Move, state: State) -> Branch:
    if move.to:
        shoves = move.to >= CHIPS * state.reach - 0.51  # The stack was rounded to a chip.
        return Branch(Option.SHOVE, state.reach) if shoves else Branch(Option.RAISE, move.to / CHIPS)
    return Branch(Option.FOLD) if move == FOLD else state.passive_branches()[-1]
