"""Solves the flop of a pot of two, to learn what each starting hand wins there beyond its equity."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.game.betting import ALL_IN_THRESHOLD
from poker_advisor.game.cards import Cards
from poker_advisor.search.buckets import bucket_hands
from poker_advisor.solver.postflop.runouts import Runouts, deal_boards
from poker_advisor.solver.postflop.solver import Solver
from poker_advisor.solver.postflop.tree import Sizes, TreeSpec
from tools.preflop.luck import fortunes

Floats = NDArray[np.float32]

# With one size a street, the best hands won about 9% of the pot less than in far finer solves. With these, as much.
_BETS = {"flop": (0.3, 0.8), "turn": (0.5, 1.2), "river": (0.45, 1.3)}
_SIZES = {street: Sizes(bets, max_raises=1, pot_raises=(0.7,)) for street, bets in _BETS.items()}
_TURNS = 12, 22  # The number varies, since a fixed one would always favour the same ranks.
_RIVERS, _BUCKETS, _ITERATIONS, _POT = 2, 56, 50, 1000
FAINT = 1e-4  # The weight of a hand that a range lacks. It still has to be priced.


class Solved(NamedTuple):
    """The first player is out of position."""

    flop: NDArray[np.int64]
    spr: Floats
    held: Floats  # [player, starting hand], as are the next two.
    beyond: Floats  # In pots.
    equity: Floats
    fortunes: Floats  # [term, starting hand]


def solve_flop(flop: Cards, held: Floats, spr: float, rng: np.random.Generator) -> Solved:
    ranges = [Range(each[COMBO_CLASS] + FAINT).without(flop) for each in held]
    buckets = [bucket_hands(flop, own.weights, other, _BUCKETS) for own, other in (ranges, ranges[::-1])]
    runouts, possible = Runouts(int(rng.integers(*_TURNS)), _RIVERS), ranges[0].weights > 0

    def shares(stack: int, runouts: Runouts, iterations: int) -> NDArray[np.float64]:
        spec = TreeSpec(_POT, stack, _SIZES, all_in_threshold=ALL_IN_THRESHOLD)
        solver = Solver(flop, *(Range(each.weights) for each in buckets), spec, runouts=runouts, isomorphism=False)
        solver.run(None, max_iterations=iterations)
        evs = (np.nan_to_num(solver.root.evs(player))[each.representative] for player, each in enumerate(buckets))
        sums = np.array([pooled(COMBO_CLASS, each * possible) for each in evs])
        return sums / np.maximum(pooled(COMBO_CLASS, possible), 1) / _POT

    equity = shares(0, Runouts(0, 0), 1)
    beyond = shares(round(_POT * spr), runouts, _ITERATIONS) - equity
    boards = np.array([board.cards for board in deal_boards(flop, [0], runouts) if len(board.cards) == 5])
    return Solved(np.array(flop), *(np.float32(each) for each in (spr, held, beyond, equity, fortunes(boards))))
