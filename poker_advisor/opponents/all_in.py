"""What each player could expect from a pot once the betting was over, with cards still to come."""

from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.tables import TABLES, card_bit
from poker_advisor.game.cards import DECK, Cards, Hole, combo_index
from poker_advisor.game.hand import Hand

_PREFLOP_BOARDS = 8_000  # About 5,000 are left after the hole cards: a standard error of 0.7% of the pot.
_CARD_BITS = np.array([card_bit(card) for card in DECK], np.uint64)
_PLAIN = np.ascontiguousarray(TABLES.plain.T)  # Here one hand meets many boards.

_Boards = tuple[NDArray[np.uint16], NDArray[np.uint64]]  # Each board's row in the evaluator's tables, and its bits.


def expected_winnings(hand: Hand) -> dict[int, float]:
    """Each live seat's mean winnings after rake. Empty unless all their cards are known."""
    street = hand.moves[-1][1] if hand.moves else 0
    holes = {number: hole for number in hand.live if (hole := hand.seats[number].hole)}
    if len(holes) < len(hand.live) or hand.end is None:
        return {}
    strengths = _strengths(holes, hand.board[: street + 2] if street else ())
    pots = hand.pots()
    paid_share = 1 - hand.end.rake / sum(pot.chips for pot in pots)
    expected = dict.fromkeys(holes, 0.0)
    for pot in pots:
        values = np.array([strengths[number] for number in pot.seats])
        wins = values == values.max(axis=0)
        shares = wins @ (1 / wins.sum(axis=0, dtype=np.uint8)) / wins.shape[1]
        for number, share in zip(pot.seats, shares, strict=True):
            expected[number] += float(share) * pot.chips * paid_share
    return expected


def _strengths(holes: dict[int, Hole], board: Cards) -> dict[int, NDArray[np.uint16]]:
    """Every hand's value on every runout from the flop or turn, or on a fixed sample of boards before the flop."""
    rows, bits = _runouts(board) if board else _sample()
    free = np.flatnonzero(bits & np.uint64(sum(card_bit(card) for hole in holes.values() for card in hole)) == 0)
    rows, by_suit = rows.take(free).astype(np.intp), bits.take(free).view(np.uint16)
    places = np.flatnonzero(np.bitwise_count(by_suit) >= 3)  # A board has at most one suit that can make a flush.
    flushing, suits, suited = places >> 2, places & 3, by_suit.take(places)
    strengths = {}
    for number, hole in holes.items():
        combo = combo_index(hole)
        flush = TABLES.flush.take(suited | TABLES.bits[combo : combo + 1].view(np.uint16).take(suits))
        strengths[number] = values = _PLAIN[TABLES.column[combo]].take(rows)
        values[flushing] = np.maximum(values.take(flushing), flush)
    return strengths


@cache
def _sample() -> _Boards:
    return _look_up((), np.random.default_rng(0).random((_PREFLOP_BOARDS, 52)).argsort(axis=1)[:, :5].T)


@cache
def _draws(left: int, needed: int) -> NDArray[np.intp]:
    return np.array(list(combinations(range(left), needed)), np.intp).T.copy()


def _runouts(board: Cards) -> _Boards:
    deck = np.array([card for card in DECK if card not in board])
    return _look_up(board, deck.take(_draws(len(deck), 5 - len(board))))


def _look_up(board: Cards, rest: NDArray[np.intp]) -> _Boards:
    """`rest` has a column for each way to complete the board."""
    rows: Any = 0
    bits: Any = np.uint64(0)
    for cards in (*board, *rest):
        rows, bits = TABLES.step[rows, cards >> 2], bits | _CARD_BITS[cards]
    return rows, bits
