"""Every hand against a range on many boards, in time linear in the hands.

Hands are ranked without a sort: their values are marked in a bitmap, and a hand's level is the count of marks up to
its own. Running sums of the opponent's weight by level and card then give what it beats, less what it blocks.
"""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import ROYAL_FLUSH, batch_strengths
from poker_advisor.equity.jit import inner_kernel, kernel
from poker_advisor.equity.ranges import COMBO_CARDS

Floats = NDArray[np.float64]

_CARDS = COMBO_CARDS.astype(np.uint8)
_ALL = 52  # Beside the weight of the hands that hold each card stands the weight of all hands.
_WIDTH = 56
_LEVELS = 1 + 91 + 13 * 13 + 78  # At most: blocked, and by ranks with none, one or both in the board's suit.
_WORDS = ROYAL_FLUSH // 32 + 1


@inner_kernel
def _count_bits(word: int) -> int:
    word -= word >> 1 & 0x55555555
    word = (word & 0x33333333) + (word >> 2 & 0x33333333)
    return (word + (word >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@inner_kernel
def _rank(values: NDArray[np.uint16], marks: NDArray[np.int64], level_of: NDArray[np.uint16]) -> int:
    """Set `level_of` for the values that occur, 0 for the value 0, and return the highest level."""
    for word in range(_WORDS):
        marks[word] = word == 0
    for value in values:
        marks[value >> 5] |= 1 << (value & 31)
    level = -1
    for word in range(_WORDS):
        left = marks[word]
        while left:
            level += 1
            level_of[32 * word + _count_bits((left & -left) - 1)] = level
            left &= left - 1
    return level


@kernel
def _sweep(
    strengths: NDArray[np.uint16],
    weights: Floats,
    marks: NDArray[np.int64],
    level_of: NDArray[np.uint16],
    up_to: Floats,
    totals: Floats,
) -> None:
    for board in range(len(strengths)):
        values = strengths[board]
        top = np.uint16(_rank(values, marks, level_of))
        for level in range(top + 1):
            for card in range(_WIDTH):
                up_to[level, card] = 0.0
        for hand in range(len(_CARDS)):
            if weights[hand] and values[hand]:
                own = level_of[values[hand]]
                up_to[own, _CARDS[hand, 0]] += weights[hand]
                up_to[own, _CARDS[hand, 1]] += weights[hand]
                up_to[own, _ALL] += weights[hand]
        for level in range(top):
            for card in range(_WIDTH):
                up_to[level + 1, card] += up_to[level, card]
        for hand in range(len(_CARDS)):
            if values[hand]:
                own, high, low = level_of[values[hand]], _CARDS[hand, 0], _CARDS[hand, 1]
                under = np.uint16(own - 1)
                beaten = up_to[under, _ALL] - up_to[under, high] - up_to[under, low]
                # The hand itself is taken away twice, once for each of its cards.
                matched = up_to[own, _ALL] - up_to[own, high] - up_to[own, low] + weights[hand]
                met = up_to[top, _ALL] - up_to[top, high] - up_to[top, low] + weights[hand]
                totals[0, hand] += met
                totals[1, hand] += (beaten + matched) / 2
                if len(totals) > 2 and met > 0:
                    share = min(1.0, max(0.0, (beaten + matched) / 2 / met))
                    for row in range(2, len(totals)):
                        share *= share * share * share
                        totals[row, hand] += share * met


def sweep(boards: NDArray[np.int64], weights: Floats, moments: int) -> Floats:
    """Rows of sums over the boards: the weight that each combination meets, then that times powers of its share."""
    totals = np.zeros((1 + moments, len(weights)))
    scratch = np.empty(_WORDS, np.int64), np.empty(ROYAL_FLUSH + 1, np.uint16), np.empty((_LEVELS, _WIDTH))
    _sweep(batch_strengths(boards), weights, *scratch, totals)
    return totals
