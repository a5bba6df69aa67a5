"""The value of a poker hand: 1 to 7,462, higher is better, and equal values tie. Needs no compilation."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.equity.tables import CARD_BITS, STEPS, TABLES
from poker_advisor.game.cards import DECK, Card, check_distinct, combo_index
from poker_advisor.game.errors import CardError

ROYAL_FLUSH = 7462


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


# The highest value in each category. `np.searchsorted(CATEGORY_TOPS, values)` is `category` for an array.
CATEGORY_TOPS = tuple(accumulate((1277, 2860, 858, 858, 10, 1277, 156, 156, 10)))

_CHUNK = 96  # Boards valued at a time, so that the work stays in the processor's cache.
_SUIT_RANKS = np.array([TABLES.bits >> np.uint64(16 * suit) for suit in range(4)]).astype(np.uint16)
_UNBLOCKED = (np.not_equal.outer(DECK, COMBO_CARDS).all(axis=2) * 0xFFFF).astype(np.uint16)  # [card, combination]


def category(value: int) -> Category:
    return Category(bisect_left(CATEGORY_TOPS, value))


def evaluate(cards: Sequence[Card]) -> int:
    """The value of the best five among 5 to 7 cards."""
    if not 5 <= len(cards) <= 7:
        raise CardError(f"a hand is valued from 5 to 7 cards, not {len(cards)}")
    check_distinct(cards)
    row, suits = 0, [0, 0, 0, 0]
    for card in cards[2:]:
        row = TABLES.step.item(row, card >> 2)
    for card in map(int, cards):
        suits[card & 3] |= 1 << (card >> 2)
    column = TABLES.column.item(combo_index((int(cards[0]), int(cards[1]))))
    return max(TABLES.plain.item(row, column), TABLES.flush.item(max(suits, key=int.bit_count)))


def combo_strengths(board: Sequence[Card]) -> NDArray[np.uint16]:
    """The value of each of the 1,326 combinations with a board of 3 to 5 cards; 0 where the board blocks it."""
    check_distinct(board)
    strengths: NDArray[np.uint16] = batch_strengths([board])[0]
    return strengths


def batch_strengths(boards: ArrayLike, combos: NDArray[np.intp] | None = None) -> NDArray[np.uint16]:
    """`combo_strengths` for each row of an array of boards of one size, as [board, combination].

    With `combos`, only those combinations are valued, in that order.
    """
    cards = np.asarray(boards, np.intp)
    if cards.ndim != 2 or not 3 <= cards.shape[1] <= 5:
        raise CardError(f"hands are valued on a board of 3 to 5 cards, not {cards.shape[-1]}")
    tables: list[NDArray[np.integer]] = [TABLES.column, _SUIT_RANKS, np.asarray(_UNBLOCKED)]
    column, suit_ranks, unblocked = tables if combos is None else [table.take(combos, axis=-1) for table in tables]
    strengths = np.empty((len(cards), len(column)), np.uint16)
    step = _CHUNK * len(COMBO_CARDS) // max(1, len(column))
    for start in range(0, len(cards), step):
        strengths[start : start + step] = _strengths(cards[start : start + step], column, suit_ranks, unblocked)
    return strengths


def _strengths(
    cards: NDArray[np.intp],
    column: NDArray[np.integer],
    suit_ranks: NDArray[np.integer],
    unblocked: NDArray[np.integer],
) -> NDArray[np.uint16]:
    rows = STEPS.take(cards[:, 0] >> 2)
    for ranks in cards.T[1:] >> 2:
        rows = STEPS.take(13 * rows + ranks)
    strengths: NDArray[np.uint16] = TABLES.plain.take(rows, axis=0).take(column, axis=1)

    held = CARD_BITS.take(cards.T).sum(axis=0).view(np.uint16).reshape(-1, 4)  # [board, suit]: its ranks.
    which, suit = np.nonzero(np.bitwise_count(held) >= 3)  # At most one suit a board.
    if len(which):
        flushes = TABLES.flush.take(held[which, suit, None] | suit_ranks[suit])
        strengths[which] = np.maximum(strengths[which], flushes)
    strengths &= np.bitwise_and.reduce(unblocked.take(cards.T, axis=0))
    return strengths
