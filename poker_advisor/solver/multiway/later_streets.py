"""What the turn and river add to a hand's equity, for a round on the flop or turn that ends with chips behind.

That turns on how good the hand ends up: a winner among the best hands gets paid, a loser among them pays, a medium hand
is pushed off some pots and a hopeless one steals some. `tools/later_streets.py` fits the weights to solves of the next
street.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board, standings
from poker_advisor.equity.ranges import pooled
from poker_advisor.game.cards import Cards
from poker_advisor.game.spot import Street
from poker_advisor.solver.multiway.leaves import Later, LaterBetting
from poker_advisor.solver.multiway.tree import State

Weights = NDArray[np.float64]

WEIGHTS_FILE = Path(__file__).parent / "data" / "later_streets.json"


@cache
def weights() -> dict[str, list[float]]:
    """By the round that ends. Before the flop they are `realisation`'s.

    After it there is a row for each term of `setting`: the weights of `traits`, and then `Later.by_world`.
    """
    stored: dict[str, list[float]] = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return stored


def setting(state: State, player: int, deep: tuple[int, ...], spr: float) -> tuple[float, ...]:
    """The terms for two players, for more, and for how many more. A large bet takes better hands to pay off."""
    players, shallow, position = len(deep), spr / (spr + 1.5), state.position(player, deep)
    bet, has_bet = state.level / (state.dead + state.level), player == state.aggressor
    terms = shallow, spr / (spr + 6), shallow * bet, shallow * position, shallow * has_bet
    crowds = (1, 0, 0) if players == 2 else (0, 1, 1 - 3 / players)
    return tuple(crowd * term for crowd in crowds for term in terms)


def traits(board: Cards, buckets: NDArray[np.intp], field: Weights) -> Weights:
    """[trait, bucket]: its draws, and how near it is to the best hand that the `field` of all ranges has now."""
    reading = read_board(board)
    standing = standings(reading.strength, field)
    each = reading.flush_draw, reading.straight_ranks.clip(0, 2) / 2, standing**2, standing**8, standing**24
    held = np.maximum(pooled(buckets, field), 1e-30)
    return np.array([pooled(buckets, field * trait) / held for trait in each])


def later_streets(board: Cards, buckets: NDArray[np.intp], field: Weights) -> LaterBetting | None:
    """None on the river."""
    if len(board) == 5:
        return None
    fitted, by_bucket = np.array(weights()[Street.of(board).label]), traits(board, buckets, field)

    @cache
    def later(terms: tuple[float, ...]) -> Later:
        of_traits, by_world = np.split(terms @ fitted.reshape(len(terms), -1), [len(by_bucket)])
        return Later((of_traits @ by_bucket).astype(np.float32), 0.0, by_world.tolist())

    return LaterBetting(lambda *ending: later(setting(*ending)), 5 - len(board))
