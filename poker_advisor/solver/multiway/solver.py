"""Solve one round of betting for any number of players. Arrays run over buckets."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from poker_advisor.solver.multiway.kernel import run
from poker_advisor.solver.multiway.layout import Layout
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.records import AVERAGE, BEST, MEETS, TRAIN, Floats
from poker_advisor.solver.multiway.tree import Node, State
from poker_advisor.solver.multiway.worlds import Showdowns

Weights = NDArray[np.float64]

_SLICE = 1_500_000  # Features to work out between two looks at `keep_going`: about 10 ms.
# Iterations between two looks at the later streets, and the weight that the ranges of earlier looks then keep. Looks at
# the average play lag ever further behind, and left three to ten times as much to gain.
_LOOK_EVERY, _KEPT = 4, 0.55


class MultiwaySolver:
    """With three or more players CFR need not reach an equilibrium, so `gains` measures how near it is."""

    def __init__(self, root: Node, ranges: Mapping[int, Weights], showdowns: Showdowns, stakes: Stakes) -> None:
        """`ranges` holds the weight of each bucket, for every player who is in at the root."""
        self.root, self.iterations = root, 0
        self._layout, self._buckets = Layout(root, stakes), len(showdowns.meets)
        self._game, exits = self._layout.allocate(ranges, showdowns)
        self._choice = {node: place for place, node in enumerate(n for own in self._layout.choices for n in own)}
        self._values: dict[int, tuple[Floats, Floats]] = {}
        self._outlook = stakes.later.outlook(exits) if stakes.later and exits else None
        self._recent, self._is_spread = self._game.reach.copy(), False

    @property
    def memory_mb(self) -> float:
        return sum(array.nbytes for array in self._game) / 2**20

    def lock(self, node: Node, chances: Weights, weight: float = 1.0) -> None:
        """Make the player follow `chances`, as [branch, bucket], with this weight, and choose freely otherwise."""
        self._game.forced[self._rows(node), : self._buckets] = weight * chances
        self._game.choices[self._choice[node]]["free"] = 1 - weight
        self._is_spread = False
        self._values.clear()

    def run(self, iterations: int, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Train until there have been this many iterations in all, or `keep_going` says no."""
        stride = max(2, _SLICE // self._game.features.size)
        while self.iterations < iterations and keep_going():
            count = min(stride, iterations - self.iterations)
            if self._outlook:
                since = self.iterations % _LOOK_EVERY
                count = min(count, _LOOK_EVERY - since)
                if not (since and self._is_spread):
                    self._outlook.update(self._recent, self._game.curves, self._game.by_world)
            self._run(TRAIN, self.iterations, count)
            self.iterations += count
            if self._outlook and not self.iterations % _LOOK_EVERY:
                self._recent *= _KEPT
                self._recent += (1 - _KEPT) * self._game.reach
            self._values.clear()

    def strategy(self, node: Node, *, locked: bool = True) -> Weights:
        """[branch, bucket]. Without `locked` it is the free part of the play alone."""
        sums = self._game.sums[self._rows(node), : self._buckets].astype(np.float64) + 1e-35
        chances: Weights = sums / sums.sum(axis=0)
        if locked:
            chances *= self._game.choices[self._choice[node]]["free"]
            chances += self._game.forced[self._rows(node), : self._buckets]
        return chances

    def values(self, node: Node, *, best_response: bool = False) -> Weights:
        """[branch, bucket]: what the actor ends with, less the stack with which the round began, in chips' worth.

        NaN where the bucket meets no hands of the others here.
        """
        values, meets = self._valued(BEST if best_response else AVERAGE)
        side, rows = self._layout.side[node.state.actor], self._layout.rows[node]
        met = meets[[*rows[:side], *rows[side + 1 :]]].astype(np.float64).prod(axis=0)
        own: Weights = values[self._rows(node)] / np.where(met > 1e-25, met, np.nan)
        return own

    def root_values(self, player: int) -> Weights:
        """As `values`, for each of any player's buckets before the first move."""
        (values, meets), roots = self._valued(AVERAGE), list(self._layout.rows[self.root])
        own = values[roots.pop(self._layout.side[player])]
        found: Weights = own / np.maximum(meets[roots].astype(np.float64).prod(axis=0), 1e-25)
        return found

    def given_up(self, state: State) -> float:
        """The value to the actor of losing what they have in to the rival to whom that is worst."""
        takers = np.eye(len(state.stacks))[list(state.live - {state.actor})]
        finals = np.subtract(state.stacks, state.bets) + state.pot * takers
        return float(self._layout.stakes.payoff.worth(finals)[:, state.actor].min()) - state.stacks[state.actor]

    def evs(self, *, best_response: bool = False) -> dict[int, float]:
        """Each player's mean value at the root."""
        values, meets = self._valued(BEST if best_response else AVERAGE)
        roots, found = self._layout.rows[self.root], {}
        for player, row in zip(self._layout.players, roots, strict=True):
            held = self._game.reach[row, : self._buckets].astype(np.float64)
            found[player] = float(held @ values[row] / (held @ meets[[r for r in roots if r != row]].prod(axis=0)))
        return found

    def gains(self) -> dict[int, float]:
        """What each player would win by a perfect reply to the others, within their own locks."""
        best = self.evs(best_response=True)
        return {player: max(0.0, best[player] - ev) for player, ev in self.evs().items()}

    def _run(self, mode: int, done: int, count: int) -> None:
        run(self._game, mode, done, count, self._is_spread and mode == TRAIN)
        self._is_spread = mode == TRAIN

    def _rows(self, node: Node) -> slice:
        first = self._layout.first_row[node]
        return slice(first, first + len(node.branches))

    def _valued(self, mode: int) -> tuple[Floats, Floats]:
        if mode not in self._values:
            game, buckets = self._game, self._buckets
            if self._outlook and not self._values:  # The values are those of the ranges that the answer has.
                self._run(AVERAGE, 0, 0)
                self._outlook.update(game.reach, game.curves, game.by_world)
            self._run(mode, 0, 1)
            self._values[mode] = game.values[:, :buckets].copy(), game.features[:, MEETS, :buckets].copy()
        return self._values[mode]
