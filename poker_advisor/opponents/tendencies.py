"""A player's statistics, shrunk towards the population's and put into words."""

from math import sqrt
from typing import NamedTuple

from poker_advisor.game.figures import counted
from poker_advisor.opponents.stats import STATISTICS

PRIOR_CHANCES = 15  # Players differ by about 12 points, as do the results of this many chances.


class Tendency(NamedTuple):
    name: str  # As in `Counts.rates`.
    times: int
    chances: int
    usual: float

    @property
    def share(self) -> float:
        """The best guess at the true rate, which is the usual one until there are chances."""
        return (self.times + PRIOR_CHANCES * self.usual) / (self.chances + PRIOR_CHANCES)

    @property
    def surprise(self) -> float:
        """Standard errors above the usual rate, or below it if negative."""
        return (self.share - self.usual) * sqrt((self.chances + PRIOR_CHANCES) / (self.usual * (1 - self.usual)))

    def __str__(self) -> str:
        """What was seen, not shrunk: `folds to 72% of c-bets in 85 chances`."""
        seen = f"{self.times / self.chances:.0%}" if self.chances else "an unknown share"
        return f"{STATISTICS[self.name].phrase.format(seen)} in {counted(self.chances, 'chance')}"
