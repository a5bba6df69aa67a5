"""What the turn and river add to a hand's equity, for a round on the flop or turn that ends with chips behind.

That turns on how good the hand ends up: a winner among the best hands gets paid, a loser among them pays, a medium hand
is pushed off some pots and a hopeless one steals some. People who play by the opponent model pay more and push less.
A small network gives each bucket its weights for a `Later`. `tools/later_streets` fits it to solves of the next street.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board, standings
from poker_advisor.equity.ranges import pooled
from poker_advisor.game.cards import Cards
from poker_advisor.game.spot import Street
from poker_advisor.solver.multiway.leaves import Later, LaterBetting
from poker_advisor.solver.multiway.records import Floats
from poker_advisor.solver.multiway.tree import State

Weights = NDArray[np.float64]


class Network(NamedTuple):
    """Matrices are [output, input]."""

    by_setting: Floats
    by_trait: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    balanced: Floats  # Gives a `Later`'s curve and `by_world`,
    leaning: Floats  # and this what `by_world` gains when the others play by the model.


def network_file(street: Street) -> Path:
    return Path(__file__).parent / "data" / f"after_{street.label}.npz"


@cache
def network(street: Street) -> Network:
    with np.load(network_file(street)) as stored:
        return Network(**stored)


def setting(state: State, player: int, deep: tuple[int, ...], spr: float) -> tuple[float, ...]:
    """How the round ended for a player. Each term is bounded, and the first scales all that the later streets add."""
    bet, bettor = state.level / (state.dead + state.level), state.aggressor
    position = state.position(player, deep)
    against_bettor = np.sign(position - state.position(bettor, deep)) if bettor in deep and bettor is not None else 0
    crowd, betting = (len(deep) == 2, 2 - 6 / len(deep)), (2 * bet, bet > 0, state.raises > 1)
    return spr / (spr + 1.5), 2 * spr / (spr + 6), *crowd, *betting, position, player == bettor, against_bettor


def traits(board: Cards, buckets: NDArray[np.intp], field: Weights, worlds: Floats) -> Weights:
    """[trait, bucket]: its draws, how near it is to the best hand in the `field` of all ranges, and how it ends up."""
    reading = read_board(board)
    standing = standings(reading.strength, field)
    each = reading.flush_draw, reading.straight_ranks.clip(0, 2) / 2, standing**2, standing**8, standing**24
    held = np.maximum(pooled(buckets, field), 1e-30)
    return np.vstack([*(pooled(buckets, field * trait) / held for trait in each), np.sqrt(worlds)])


def later_streets(
    board: Cards, buckets: NDArray[np.intp], field: Weights, worlds: Floats, hero: int | None = None, lean: float = 0.0
) -> LaterBetting | None:
    """None on the river. `lean` is the weight with which the hero's opponents are held to the model."""
    if len(board) == 5:
        return None
    net = network(Street.of(board))
    by_bucket = (net.by_trait @ traits(board, buckets, field, worlds) + net.first_bias[:, None]).astype(np.float32)
    outputs = net.balanced, net.balanced + lean * np.pad(net.leaning, ((1, 0), (0, 0)))

    @cache
    def later(terms: tuple[float, ...], is_hero: bool) -> Later:
        first = np.maximum(by_bucket + (net.by_setting @ np.array(terms, np.float32))[:, None], 0)
        weights = terms[0] * outputs[is_hero] @ np.maximum(net.second @ first + net.second_bias[:, None], 0)
        return Later(weights[0], 0.0, weights[1:])

    def at(state: State, player: int, deep: tuple[int, ...], spr: float) -> Later:
        return later(setting(state, player, deep, spr), bool(lean) and player == hero)

    return LaterBetting(at, 5 - len(board))
