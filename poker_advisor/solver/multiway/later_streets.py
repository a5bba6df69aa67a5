"""What the turn and river add to a hand's equity, for a round on the flop or turn that ends with chips behind.

That turns on how good the hand ends up: a winner among the best hands gets paid, a loser among them pays, a medium hand
is pushed off some pots and a hopeless one steals some. It also turns on the ranges: one without strong hands is pushed
around, and one that has many is believed. People who play by the opponent model pay more and push less.

A small network gives each bucket its weights, which the kernel applies. `tools/later_streets` fits it to solves of the
next street.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board, standings
from poker_advisor.equity.ranges import pooled
from poker_advisor.game.cards import Cards
from poker_advisor.game.spot import Street
from poker_advisor.solver.multiway.outlook import Exit, Lean, Outlook
from poker_advisor.solver.multiway.records import Floats
from poker_advisor.solver.multiway.tree import State

Weights = NDArray[np.float64]

_AT_A_TIME = 64  # Exits, whose hidden layers then fit the processor's cache.


class Network(NamedTuple):
    """Matrices are [output, input]."""

    by_setting: Floats
    by_ranges: Floats
    by_trait: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    balanced: Floats  # Gives a curve and then the weights of `Game.by_world`,
    leaning: Floats  # and this what the latter gain when the others play by the model.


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
    board: Cards, buckets: NDArray[np.intp], field: Weights, worlds: Floats, lean: Lean | None = None
) -> "LaterStreets | None":
    """None on the river."""
    return LaterStreets(board, traits(board, buckets, field, worlds), lean or Lean()) if len(board) < 5 else None


class LaterStreets(NamedTuple):
    board: Cards
    traits: Weights
    lean: Lean

    @property
    def streets(self) -> int:
        return 5 - len(self.board)

    @property
    def by_world(self) -> bool:
        return True

    def outlook(self, exits: Sequence[Exit]) -> Outlook:
        return _Outlook(self, exits)


class _Outlook(Outlook):
    unreached = 1e-3

    def __init__(self, later: LaterStreets, exits: Sequence[Exit]) -> None:
        super().__init__(exits)
        self._net = net = network(Street.of(later.board))
        self._traits = later.traits.T.astype(np.float32)
        self._by_bucket = net.by_trait @ self._traits.T + net.first_bias[:, None]
        settings = np.array([setting(each.state, each.player, each.deep, each.spr) for each in exits], np.float32)
        self._by_setting, self._scales = settings @ net.by_setting.T, settings[:, :1]
        self._leans = later.lean.at(exits)
        self._outputs = np.vstack([net.balanced, net.leaning]) if later.lean.weight else net.balanced

    def _summed(self, reach: Floats) -> Floats:
        return reach[:, : len(self._traits)] @ self._traits

    def _fill(self, own: Floats, theirs: Floats, curves: Floats, by_world: Floats) -> None:
        net, buckets, terms = self._net, len(self._traits), by_world.shape[1]
        by_exit = (self._by_setting + np.hstack([own, theirs]) @ net.by_ranges.T).T
        for start in range(0, len(curves), _AT_A_TIME):
            part = slice(start, start + _AT_A_TIME)
            first = (by_exit[:, part, None] + self._by_bucket[:, None]).reshape(len(by_exit), -1)
            second = net.second @ np.maximum(first, 0, out=first) + net.second_bias[:, None]
            weights = (self._outputs @ np.maximum(second, 0, out=second)).reshape(len(self._outputs), -1, buckets)
            weights *= self._scales[part]
            curve, balanced, leaning = weights[0], weights[1 : 1 + terms], weights[1 + terms :]
            if len(leaning):
                balanced += self._leans[part] * leaning
            curves[part, :buckets], by_world[part, :, :buckets] = curve, balanced.swapaxes(0, 1)
