"""Quick equities for advice and bots: every hand against a weighted range."""

from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.preflop import class_equities
from poker_advisor.equity.ranges import COMBO_CLASS, Range, check_board
from poker_advisor.equity.sweep import sweep
from poker_advisor.game.cards import DECK, Card

_ROUNDING = 1e-12  # Of the range's weight: what is left of it when a hand blocks it all.


def combo_equities(board: Sequence[Card], villain: Range, *, runouts: int | None = None) -> NDArray[np.float64]:
    """Every combination's equity against the range; 0 where the board blocks it or it meets no opposing hand.

    It is exact, unless `runouts` asks for a sample of a flop's 1,176. Before the flop the range is taken by class.
    """
    check_board(board)
    if not len(board):
        return class_equities(villain.class_weights())[COMBO_CLASS]
    equities: NDArray[np.float64] = equity_moments(board, villain, 1, runouts=runouts)[0]
    return equities


def equity_moments(
    board: Sequence[Card], villain: Range, count: int, *, runouts: int | None = None
) -> NDArray[np.float64]:
    """[moment, combination]: the means over the run-outs of a hand's final equity to the powers 1, 4, 16 and so on."""
    boards = completed_boards(board, runouts)
    met, won = np.split(sweep(boards, villain.weights, count), [1])
    meets = met > _ROUNDING * len(boards) * villain.without(board).combos
    moments: NDArray[np.float64] = np.divide(won, met, out=np.zeros(won.shape), where=meets).clip(0, 1)
    return moments


def completed_boards(board: Sequence[Card], count: int | None = None) -> NDArray[np.int64]:
    """Every river board, one a row; or from a flop, an even sample of `count`."""
    rest = _runouts(board, count)
    return np.column_stack([np.tile(board, (len(rest), 1)), rest])


def _runouts(board: Sequence[Card], count: int | None) -> NDArray[np.int64]:
    deck = np.delete(DECK, board)
    if len(board) == 5:
        return np.empty((1, 0), np.int64)
    if len(board) == 4:
        return deck[:, None]
    # Pair each card with the one so many places on: every card comes equally often, and no pair twice.
    if count is None or count > comb(len(deck), 2):
        count = comb(len(deck), 2)
    else:
        deck = np.random.default_rng(0).permutation(deck)
    gap, place = np.divmod(np.arange(max(1, count)), len(deck))
    return np.column_stack([deck[2 * place % len(deck)], deck[(2 * place + gap + 1) % len(deck)]])
