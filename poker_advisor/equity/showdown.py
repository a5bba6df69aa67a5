"""One hand against every other over the cards to come. NumPy only, so that nothing has to be compiled first."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.boards import paired_runouts
from poker_advisor.equity.evaluator import batch_strengths
from poker_advisor.equity.ranges import CARD_COMBOS
from poker_advisor.game.cards import DECK, Cards, Hole, combo_index

# On the flop each unseen card is dealt with those this far from it in the deck: 235 of the 1,081 run-outs, in which
# every card comes equally often and about as many pair or share a suit as in all of them.
_GAPS = (2, 7, 12, 17, 22)

# A share of the pot is the integral over x from 0 to 1 of the product of (win + tie * x): exact at five points.
_POINTS, _POINT_WEIGHTS = (np.array(np.polynomial.legendre.leggauss(5)) + np.array([[1], [0]])) / 2


class Showdown:
    def __init__(self, hole: Hole, board: Cards) -> None:
        unseen = np.array([card for card in DECK if card not in hole and card not in board])
        values = batch_strengths(paired_runouts(board, unseen, _GAPS))
        mine = values[:, combo_index(hole), None].copy()
        values[:, CARD_COMBOS[list(hole)]] = 0
        self._met, self._tied = values > 0, values == mine
        self._beaten = self._met & (values < mine)
        met = self._met.sum(axis=0, dtype=np.uint8)
        won = self._beaten.sum(axis=0, dtype=np.uint8) + self._tied.sum(axis=0, dtype=np.uint8) / 2
        self._totals = won, met.astype(np.float64)
        self.worst = float((won[met > 0] / met[met > 0]).min())  # Equity against the worst possible hand.
        self.against_any = float(won.sum() / met.sum())

    def equity(self, ranges: Sequence[NDArray[np.float64]]) -> float:
        """The hand's share of the pot. Opponents are taken not to block each other."""
        if len(ranges) == 1:
            won, met = self._totals
            return float(won @ ranges[0] / (met @ ranges[0]))
        weights = np.array(ranges, np.float32)
        beaten, tied, met = (np.einsum("rh,oh->ro", each, weights) for each in (self._beaten, self._tied, self._met))
        shares = (beaten[..., None] + tied[..., None] * _POINTS).prod(axis=1) @ _POINT_WEIGHTS
        return min(1.0, float(shares.sum() / met.prod(axis=1).sum()))


@lru_cache(maxsize=8)
def showdown(hole: Hole, board: Cards) -> Showdown:
    return Showdown(hole, board)
