"""How a solve of one round asks a model what the streets to come are worth, for the ranges that reach them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from poker_advisor.solver.multiway.records import Floats
from poker_advisor.solver.multiway.tree import State


class Exit(NamedTuple):
    """One player's way into the later streets."""

    state: State
    player: int
    deep: tuple[int, ...]  # All who have chips behind,
    spr: float  # and their stack in pots.
    row: int
    rivals: list[int]  # The rows of the others among them.
    root: int  # The player's first row.


class Lean(NamedTuple):
    hero: int | None = None
    weight: float = 0.0  # With which the hero's opponents are held to the model.

    def at(self, exits: Sequence[Exit]) -> Floats:
        """[exit, 1]: the weight, at the hero's."""
        return np.array([[self.weight * (each.player == self.hero)] for each in exits], np.float32)


class Outlook(ABC):
    """A model at all the exits of one game."""

    unreached: float  # Of a range. Where much less of it arrives, it is taken to look as it did at the root.

    def __init__(self, exits: Sequence[Exit]) -> None:
        roots = {each.row: each.root for each in exits}  # Many exits share a row.
        self._rows, self._roots = np.array([*roots.items()]).T
        places = {row: place for place, row in enumerate(roots)}
        self._own = np.array([places[each.row] for each in exits])
        self._counts = np.array([[len(each.rivals)] for each in exits], np.float32)
        self._rivals = []  # For the first rival, the second and so on: the exits that have one, and that rival's place.
        for nth in range(max(len(each.rivals) for each in exits)):
            found = [(at, places[each.rivals[nth]]) for at, each in enumerate(exits) if nth < len(each.rivals)]
            self._rivals.append(np.array(found).T)

    def update(self, reach: Floats, curves: Floats, by_world: Floats) -> None:
        """Fill the last two for the ranges in `reach`."""
        ranges = reach[self._rows] + self.unreached * reach[self._roots]
        means = self._summed(ranges) / ranges.sum(axis=1, keepdims=True)
        theirs = means[self._rivals[0][1]]
        for exits, rivals in self._rivals[1:]:
            theirs[exits] += means[rivals]
        self._fill(means[self._own], theirs / self._counts, curves, by_world)

    @abstractmethod
    def _summed(self, reach: Floats) -> Floats:
        """[row, trait]: what the model sees of a hand, summed over each row's range."""

    @abstractmethod
    def _fill(self, own: Floats, theirs: Floats, curves: Floats, by_world: Floats) -> None:
        """From the mean traits by exit: those of the player's own range, and those of the rivals'."""


class Later(Protocol):
    """A model of the streets to come."""

    @property
    def streets(self) -> int: ...

    @property
    def by_world(self) -> bool:
        """Whether it fills `Game.by_world` as well as the curves."""

    def outlook(self, exits: Sequence[Exit]) -> Outlook: ...
