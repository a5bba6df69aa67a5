"""What a sample of next cards gets wrong about each pair of hands at showdown.

Added at the end of a street, it makes the pot that is already in go by exact equity. Only the later betting is then
left to the sample, and a draw is worth its true odds whether or not its cards were picked.
"""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import batch_strengths
from poker_advisor.equity.jit import kernel
from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.equity.versus import completed_boards
from poker_advisor.game.cards import DECK
from poker_advisor.solver.postflop.records import Floats
from poker_advisor.solver.postflop.runouts import Board

Combos = list[NDArray[np.intp]]
Counts = NDArray[np.int16]


def fill_corrections(matrices: Floats, boards: list[Board], combos: Combos, factors: Floats) -> None:
    """Fill one matrix for each sampled board, in order. `factors` is [player, board, hand id]."""
    rows, columns = (len(own) for own in combos)
    masks = [np.bitwise_or.reduce(1 << COMBO_CARDS[own].astype(np.int64), axis=1) for own in combos]
    apart = (masks[0][:, None] & masks[1]) == 0
    places = {index: place for place, index in enumerate(i for i, board in enumerate(boards) if board.is_sampled)}
    strengths, river_of = _river_strengths(boards[0], combos)
    turns = np.zeros((rows, columns), np.float32)  # The flop's estimate, gathered as its turn cards go by.

    def net_wins(rivers: NDArray[np.intp], draws: Counts, total: int) -> Floats:
        """The chance that OOP's hand wins less the chance that it loses, for hands that share no card."""
        wins = np.zeros((rows, columns), np.int16)
        _count_wins(wins, strengths, rivers, draws)
        return wins * np.float32(1 / total)

    for index in reversed(range(factors.shape[1])):
        board = boards[index]
        feeds_flop = index > 0 and 0 in places
        if index not in places and not feeds_flop:
            continue
        on_turn = len(board.cards) == 4
        rivers = river_of[board.cards[3]] if on_turn else np.arange(len(strengths))
        exact = net_wins(rivers[rivers >= 0], np.ones(len(rivers), np.int16), 44 if on_turn else 45 * 44 // 2)
        if feeds_flop:
            turns += exact * np.float32(board.draws / boards[0].total_draws)
        if index not in places:
            continue
        if board.children:
            estimate = turns
            if on_turn:
                dealt = [boards[child] for child in board.children]
                draws = np.array([river.draws for river in dealt], np.int16)
                estimate = net_wins(rivers.take([river.cards[4] for river in dealt]), draws, board.total_draws)
            exact -= estimate * factors[0, index, :rows, None] * factors[1, index, :columns]
        np.multiply(exact, apart, out=matrices[places[index], :rows, :columns])


def _river_strengths(root: Board, combos: Combos) -> tuple[Counts, NDArray[np.intp]]:
    """[river, OOP's hand ids and then IP's], and the river of each two cards after the flop, or -1."""
    rivers = completed_boards(root.cards)
    river_of = np.full((len(DECK), len(DECK)), -1)
    river_of[rivers[:, 3], rivers[:, 4]] = river_of[rivers[:, 4], rivers[:, 3]] = np.arange(len(rivers))
    return batch_strengths(rivers, np.concatenate(combos)).view(np.int16), river_of


@kernel
def _count_wins(wins: Counts, strengths: Counts, rivers: NDArray[np.intp], draws: Counts) -> None:
    for hand in range(len(wins)):
        row = wins[hand]
        for place, river in enumerate(rivers):
            mine, others, weight = strengths[river, hand], strengths[river, len(wins) :], draws[place]
            if mine > 0:
                for other in range(len(row)):
                    won = np.int16(weight if others[other] < mine else 0)
                    lost = np.int16(weight if others[other] > mine else 0)
                    row[other] += np.int16(won - lost if others[other] > 0 else 0)
