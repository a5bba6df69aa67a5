"""The values of a few known hands on many boards. It needs no compilation, so a short-lived process can afford it."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.tables import CARD_BITS, STEPS, TABLES
from poker_advisor.game.cards import DECK, Cards, Hole, combo_index
from poker_advisor.game.pots import Pot

_PLAIN = np.ascontiguousarray(TABLES.plain.T)  # Here one hand meets many boards.
_SUITED = TABLES.bits.view(np.uint16).reshape(-1, 4)  # [combination, suit]: the ranks that it holds.


class Boards(NamedTuple):
    """Complete boards, each as its row in the evaluator's tables and as its set of cards."""

    rows: NDArray[np.intp]
    bits: NDArray[np.uint64]

    def without(self, holes: Iterable[Hole]) -> "Boards":
        free = (self.bits & np.uint64(_bits(card for hole in holes for card in hole)) == 0).nonzero()[0]
        return Boards(self.rows.take(free), self.bits.take(free))

    def values(self, holes: Iterable[Hole]) -> list[NDArray[np.uint16]]:
        """Each hand's value on each board."""
        flushing, suits, suited = self._flushes()
        strengths = []
        for combo in map(combo_index, holes):
            values = _PLAIN[TABLES.column[combo]].take(self.rows)
            values[flushing] = np.maximum(values.take(flushing), TABLES.flush.take(suited | _SUITED[combo].take(suits)))
            strengths.append(values)
        return strengths

    def values_in_turn(self, combos: NDArray[np.intp]) -> NDArray[np.uint16]:
        """The value of the first combination on the first board, and so on."""
        flushing, suits, suited = self._flushes()
        values: NDArray[np.uint16] = TABLES.plain[self.rows, TABLES.column[combos]]
        values[flushing] = np.maximum(values[flushing], TABLES.flush[suited | _SUITED[combos[flushing], suits]])
        return values

    def _flushes(self) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint16]]:
        """The boards that can make one, the only suit in which each can, and that suit's ranks."""
        by_suit = self.bits.view(np.uint16)
        places = (np.bitwise_count(by_suit) >= 3).nonzero()[0]
        return places >> 2, places & 3, by_suit.take(places)


def completed(board: Cards, rest: NDArray[np.intp]) -> Boards:
    """`rest` has a column of cards for each way to complete the board."""
    row = 0
    for card in board:
        row = STEPS.item(13 * row + (card >> 2))
    rows = np.full(rest.shape[1], row)
    for ranks in rest >> 2:
        rows = STEPS.take(13 * rows + ranks)
    return Boards(rows, CARD_BITS.take(rest).sum(axis=0) | np.uint64(_bits(board)))


def runouts(board: Cards, holes: Iterable[Hole]) -> Boards:
    """Every way to complete a flop, turn or river from the cards that nobody holds."""
    deck = np.array(sorted(set(DECK).difference(board, *holes)))
    return completed(board, deck.take(_draws(len(deck), 5 - len(board))))


def paired_runouts(board: Cards, unseen: NDArray[np.intp], gaps: Iterable[int]) -> NDArray[np.intp]:
    """Whole boards, one a row. On a flop each unseen card comes with those that lie `gaps` before it."""
    rest = np.empty((1, 0), np.intp) if len(board) == 5 else unseen[:, None]
    if len(board) == 3:
        rest = np.concatenate([np.stack([unseen, np.roll(unseen, gap)], axis=1) for gap in gaps])
    return np.hstack([np.tile(board, (len(rest), 1)), rest])


def mean_winnings(pots: Iterable[Pot[int]], values: Mapping[int, NDArray[np.uint16]]) -> dict[int, float]:
    """Each seat's chips out of the pots, over the boards on which its hand has these values."""
    won = dict.fromkeys(values, 0.0)
    for pot in pots:
        for seat, share in zip(pot.seats, pot_shares([values[seat] for seat in pot.seats]), strict=True):
            won[seat] += share * pot.chips
    return won


def pot_shares(values: list[NDArray[np.uint16]]) -> list[float]:
    """Each hand's mean share of a pot that these contest."""
    boards = len(values[0])
    if len(values) == 2:  # Most pots, in a fifth of the time.
        lead = int(np.count_nonzero(values[0] > values[1]) - np.count_nonzero(values[0] < values[1])) / boards
        return [(1 + lead) / 2, (1 - lead) / 2]
    wins = (contest := np.array(values)) == contest.max(axis=0)
    shares: list[float] = (wins @ (1 / wins.sum(axis=0, dtype=np.uint8)) / boards).tolist()
    return shares


def _bits(cards: Iterable[int]) -> int:
    return sum(map(CARD_BITS.item, cards))


@cache
def _draws(left: int, needed: int) -> NDArray[np.intp]:
    return np.array(list(combinations(range(left), needed)), np.intp).T.copy()
