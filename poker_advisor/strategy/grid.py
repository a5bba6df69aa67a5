"""The equilibrium of a spot before the flop, for all 169 hands."""

from dataclasses import dataclass

import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS, Range
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.errors import SpotError
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.search.context import Context
from poker_advisor.search.search import Result
from poker_advisor.solver.preflop.hands import DEALT, Vector
from poker_advisor.strategy.best import BestStrategy

GRID_EFFORT = 2
_ONE_OF_EACH = np.unique(COMBO_CLASS, return_index=True)[1]


@dataclass(frozen=True, slots=True)
class Grid:
    """Hands are in the order of `HAND_CLASSES`."""

    result: Result
    hero: int

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.result.actions

    @property
    def source(self) -> str:
        return self.result.source

    @property
    def mix(self) -> Vector:
        """[action, hand]"""
        return self.result.mix[:, _ONE_OF_EACH]

    @property
    def ev_bb(self) -> Vector:
        return self.result.evs_bb[:, _ONE_OF_EACH]

    @property
    def reach(self) -> Vector:
        """How often the hero gets here with each hand, the likeliest being 1."""
        held = self.result.ranges[self.hero][_ONE_OF_EACH]
        reach: Vector = held / held.max()
        return reach

    @property
    def totals(self) -> Vector:
        """How often each action is taken, over the combinations that reach the spot."""
        weights = self.reach * DEALT
        totals: Vector = self.mix @ weights / weights.sum()
        return totals

    def by_kind(self) -> dict[str, dict[Kind, float]]:
        """Each hand's share of each kind of action, such as `{"AKs": {Kind.RAISE: 1.0, Kind.FOLD: 0.0}}`."""
        shares: dict[Kind, Vector] = {}
        for action, row in zip(self.actions, self.mix, strict=True):
            shares[action.kind] = shares.get(action.kind, 0) + row
        return {
            name: {kind: float(row[hand]) for kind, row in shares.items()} for hand, name in enumerate(HAND_CLASSES)
        }


def preflop_grid(spot: Spot, effort: int = GRID_EFFORT) -> Grid:
    if spot.board:
        raise SpotError("the preflop grid is for a spot before the flop: leave out the board")
    if (result := BestStrategy(effort).solve(spot, Context(exploit=False))) is None:
        raise SpotError(f"{spot.position} has nothing to decide")
    return Grid(result, spot.hero)


def preflop_ranges(spot: Spot) -> dict[int, Range]:
    """What each player who is still in holds after the moves before the flop, in the equilibrium."""
    return BestStrategy(GRID_EFFORT).ranges(spot, Context(exploit=False))


def push_fold_grid(spot: Spot) -> Grid:
    """The equilibrium of the game in which everyone moves all-in or folds, however deep the stacks."""
    from poker_advisor.search.push_fold import push_fold_result  # Brings Numba.

    return Grid(push_fold_result(spot), spot.hero)
