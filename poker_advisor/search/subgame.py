"""All that a solve depends on, and what it answers at one decision."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range
from poker_advisor.game.betting import Round
from poker_advisor.opponents.profile import Profile
from poker_advisor.search.line import Line
from poker_advisor.solver.multiway.tree import Branch, Option, State
from poker_advisor.solver.payoff import Payoff

Weights = NDArray[np.float64]

_SAME_SIZE = 0.06  # A size this close to one in the tree is that one: the price differs by under a point.
# A real size this close to one of the tree's takes its place: side by side, the two would split their hands at random.
# The hero's must be closer, so that a better size stays in view.
LIKE, LIKE_FOR_OPPONENTS = 0.3, 0.75


@dataclass(frozen=True, slots=True)
class Subgame:
    """The rest of one round of betting. Amounts are in big blinds, and tuples go by player index."""

    street: Round  # Without its moves.
    root: State
    ranges: tuple[Range | None, ...]  # None for a player who has folded.
    payoff: Payoff
    before: tuple[float, ...]  # What each put in before this round.
    hero: int
    profiles: tuple[Profile, ...]
    leans: bool  # Whether the opponents are held to their profiles.

    def weights(self, player: int) -> Weights:
        held = self.ranges[player]
        assert held is not None
        return held.weights

    @property
    def is_heads_up(self) -> bool:
        """Whether the heads-up solver takes it: after the flop, with two left who began the round with chips."""
        root = self.root
        return bool(self.street.board) and len(root.live) == 2 and all(root.stacks[player] for player in root.live)


@dataclass(frozen=True, slots=True)
class NodeStrategy:
    """Arrays are [branch, combination]."""

    state: State  # As the tree has it, which may differ a little from the real one.
    branches: Line
    chosen: Weights  # How the player chooses,
    played: Weights  # and how they play, with the part that is held to a model.

    def index(self, real: Branch) -> int:
        found = nearest(self.branches, real)
        assert found is not None
        return found


def nearest(branches: Line, real: Branch, tolerance: float = _SAME_SIZE) -> int | None:
    """Where a real move is among the branches. The advice is rounded for typing, so that much is always allowed."""
    alike = [place for place, branch in enumerate(branches) if branch.option is real.option]
    place = min(alike, key=lambda place: abs(branches[place].to - real.to), default=None)
    if place is None or real.option is not Option.RAISE:
        return place
    slack = max(tolerance * min(branches[place].to, real.to), 0.051 if real.to < 10 else 0.251)
    return place if abs(branches[place].to - real.to) <= slack else None
