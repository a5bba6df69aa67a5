"""The evaluator's lookup tables, built with NumPy at import.

Flushes aside, a hand's value depends on its ranks alone. The board's ranks pick a row of `Tables.plain` and the hole
cards' ranks a column, so one short row serves every player at a showdown. A flush is looked up by its suit's ranks.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.cards import COMBOS, DECK, rank_of, suit_of

_RANK_BITS = 1 << np.arange(13)
STRAIGHTS = (0b1_0000_0000_1111, *(0b11111 << low for low in range(9)))  # As sets of ranks, the wheel first.

# The row at which the boards of 0, 1, ... 5 cards begin, and the number of rows.
FIRST_ROWS = (0, 1, 14, 105, 560, 2380, 8568)

# What the kernels total for a player: the weight of showdowns met, won alone and tied, and of the pots collected.
MET, WON, TIED, SHARE = range(4)


class Tables(NamedTuple):
    """Everything a kernel needs to value a hand, from 1 (7-5-4-3-2) to 7,462 (a royal flush)."""

    step: NDArray[np.uint16]  # [row, rank]: the row of a board with one more card. The empty board is row 0.
    plain: NDArray[np.uint16]  # [row, column]: the value without flushes.
    flush: NDArray[np.uint16]  # [one bit for each rank held in a suit]: the value, or 0 below five cards.
    column: NDArray[np.uint8]  # [combination]: the column of its two ranks.
    bits: NDArray[np.uint64]  # [combination]: its cards, as `card_bit` sets them.


def card_bit(card: int) -> int:
    """A card in a set of cards: each suit has 16 bits, one for each rank."""
    return 1 << int(16 * suit_of(card) + rank_of(card))


def _rank_steps() -> tuple[list[NDArray[np.int64]], NDArray[np.int64]]:
    """For 0 to 6 cards, where one more rank leads among the rank multisets; and the five-card multisets' counts."""
    one = 1 << 3 * np.arange(13, dtype=np.int64)  # A multiset is a number with three bits of count for each rank.
    levels, steps = [np.zeros(1, np.int64)], []
    for _ in range(7):
        # Sorted and distinct by construction: add each rank to the multisets that hold nothing higher.
        last = levels[-1]
        levels.append(np.concatenate([last[: np.searchsorted(last, 8 * unit)] + unit for unit in one]))
        steps.append(np.searchsorted(levels[-1], one[:, None] + last).T)
    return steps, levels[5][:, None] // one & 7


def _five_card_values(counts: NDArray[np.int64]) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """The value of each five-rank multiset in mixed suits, and of each set of five ranks in one suit."""
    held = (counts > 0) @ _RANK_BITS
    twice, thrice, four_times = ((counts == times) @ _RANK_BITS for times in (2, 3, 4))
    distinct = np.bitwise_count(held)
    run = np.zeros(1 << 13, np.int64)
    run[list(STRAIGHTS)] = np.arange(1, 11)
    straight = run[held] > 0
    category = np.select(
        [four_times > 0, distinct == 2, straight, thrice > 0, distinct == 3, distinct == 4], [7, 6, 4, 3, 2, 1]
    )
    leading = np.select([four_times > 0, thrice > 0], [four_times, thrice], twice)
    tiebreak = np.where(straight, run[held], leading << 13 | held)
    mixed = category << 26 | tiebreak
    suited = (np.where(straight, 8, 5) << 26 | tiebreak)[distinct == 5]
    order = np.sort(np.concatenate([mixed[distinct > 1], suited]))
    flush = np.zeros(1 << 13, np.uint16)
    flush[held[distinct == 5]] = np.searchsorted(order, suited) + 1
    return np.where(distinct > 1, np.searchsorted(order, mixed) + 1, 0).astype(np.uint16), flush


def _best_with_one_more(values: NDArray[np.uint16], step: NDArray[np.int64]) -> NDArray[np.uint16]:
    best = np.zeros(step.max() + 1, np.uint16)
    for target in step.T:
        best[target] = np.maximum(best[target], values)
    return best


def _build() -> Tables:
    steps, counts = _rank_steps()
    five, flush = _five_card_values(counts)
    for rank in range(13):  # A larger set of suited ranks is worth its best subset.
        halves = flush.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])
    six = _best_with_one_more(five, steps[5])
    seven = _best_with_one_more(six, steps[6])

    pairs = list(combinations_with_replacement(range(13), 2))
    low, high = np.array(pairs).T
    plain = [np.zeros((FIRST_ROWS[3], len(pairs)), np.uint16)]
    for size, values in enumerate((five, six, seven), 3):
        plain.append(values[steps[size + 1]][steps[size]][:, low, high])
    column_of = {pair: column for column, pair in enumerate(pairs)}
    return Tables(
        step=np.concatenate([steps[size] + FIRST_ROWS[size + 1] for size in range(5)]).astype(np.uint16, order="C"),
        plain=np.ascontiguousarray(np.concatenate(plain)),
        flush=flush,
        column=np.array([column_of[rank_of(b), rank_of(a)] for a, b in COMBOS], np.uint8),
        bits=np.array([card_bit(a) | card_bit(b) for a, b in COMBOS], np.uint64),
    )


TABLES = _build()
STEPS = TABLES.step.astype(np.intp).ravel()  # [13 * row + rank], for NumPy to index with.
CARD_BITS = np.array([card_bit(card) for card in DECK], np.uint64)
