"""Exact all-in results between the 169 starting hands, in the order of `HAND_CLASSES`. Needs no compilation.

Each matrix is [hero's class, opponent's class], taken over the deals of the two that share no card.
"""

from math import comb
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import CARD_COMBOS, COMBO_CLASS

WINS_FILE = Path(__file__).parent / "data" / "preflop_wins.npy"  # Boards won, summed over the deals.
BOARDS_PER_DEAL = comb(48, 5)


def count_deals(possible: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Of two hands among these combinations."""
    sizes = np.bincount(COMBO_CLASS, possible)
    holding = np.array([np.bincount(COMBO_CLASS[combos], possible[combos], len(sizes)) for combos in CARD_COMBOS])
    # Two hands clash once for each card they share, so a hand clashes with itself twice.
    deals = np.outer(sizes, sizes) - holding.T @ holding + np.diag(sizes)
    return np.array(deals, np.float64)


PAIR_COUNTS = count_deals(COMBO_CLASS >= 0)  # 6 for AA against AA, and 36 for AA against KK.
DEALS_WON: NDArray[np.float64] = np.load(WINS_FILE) / BOARDS_PER_DEAL  # How many of them the hero expects to win.
DEALS_TIED: NDArray[np.float64] = PAIR_COUNTS - DEALS_WON - DEALS_WON.T
EQUITY: NDArray[np.float64] = (DEALS_WON + DEALS_TIED / 2) / PAIR_COUNTS


def class_equities(villain: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each class's equity against 169 class weights, with card removal; 0 for all if the weights are all 0."""
    met = PAIR_COUNTS @ villain
    equities: NDArray[np.float64] = (PAIR_COUNTS * EQUITY) @ villain / np.where(met > 0, met, 1)
    return equities
