"""What each of the 1,326 hands makes on a board: its class, strength and draws. NumPy only, about 0.2 ms a board."""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import CATEGORY_TOPS, Category, category, combo_strengths, evaluate
from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.equity.tables import STRAIGHTS
from poker_advisor.game.cards import Cards, Hole, combo_index, rank_of, suit_of

Weights = NDArray[np.float64]

FLUSH_DRAW_OUTS, OPEN_ENDER_OUTS, GUTSHOT_OUTS, BACKDOOR_FLUSH_OUTS = 9, 8, 4, 1


_HIGH, _LOW = (COMBO_CARDS >> 2).T
_RANK_BITS = np.bitwise_or.reduce(1 << (COMBO_CARDS >> 2), axis=1)
_SUIT_COUNTS = np.equal(COMBO_CARDS & 3, np.arange(4)[:, None, None]).sum(axis=2)


def _completing_ranks() -> NDArray[np.int64]:
    """For each set of ranks, the set of ranks of which any one would make a straight."""
    missing = np.array(STRAIGHTS)[:, None] & ~np.arange(1 << 13)
    completing: NDArray[np.int64] = np.bitwise_or.reduce(missing * (np.bitwise_count(missing) == 1))
    return completing


_COMPLETING = _completing_ranks()


class MadeHand(IntEnum):
    """The strongest first. What lies on the board alone does not count as the hand's."""

    STRAIGHT_FLUSH = 0
    QUADS = auto()
    FULL_HOUSE = auto()
    FLUSH = auto()
    STRAIGHT = auto()
    SET = auto()
    TRIPS = auto()
    TWO_PAIR = auto()
    OVERPAIR = auto()
    TOP_PAIR = auto()
    MIDDLE_PAIR = auto()
    WEAK_PAIR = auto()
    ACE_HIGH = auto()
    NO_PAIR = auto()
    PLAYS_THE_BOARD = auto()

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Draw(IntEnum):
    """A hand's best draw, whatever it has made."""

    COMBO_DRAW = 0
    FLUSH_DRAW = auto()
    OPEN_ENDER = auto()
    GUTSHOT = auto()
    NONE = auto()

    @property
    def label(self) -> str:
        return self.name.lower().replace("_e", "-e").replace("_", " ")


@dataclass(frozen=True, slots=True)
class BoardReading:
    """Arrays by combination. A draw counts only if it needs a hole card, and there are none on the river."""

    values: NDArray[np.uint16]  # 0 where the board blocks the hand.
    strength: NDArray[np.float64]  # The share of all hands that it beats now, ties counting half.
    flush_draw: NDArray[np.bool_]
    straight_ranks: NDArray[np.int64]  # 2 for an open-ender or a double gutshot, 1 for a gutshot.
    outs: NDArray[np.int64]
    power: NDArray[np.float64]  # `strength`, raised by the chance of hitting an out.


@lru_cache(maxsize=64)
def read_board(board: Cards) -> BoardReading:
    values = combo_strengths(board)
    strength = shares_below(values, values > 0)

    to_come = 5 - len(board)
    drawing = (values > 0) & (values <= CATEGORY_TOPS[Category.STRAIGHT]) & (to_come > 0)
    on_board = np.bincount([suit_of(card) for card in board], minlength=4)[:, None]
    suited = ((_SUIT_COUNTS + on_board) * (_SUIT_COUNTS > 0)).max(axis=0)
    flush_draw = drawing & (suited == 4)
    ranks = rank_set(board)
    completing = _COMPLETING[_RANK_BITS | ranks] & ~_COMPLETING[ranks]
    straight_ranks = np.bitwise_count(completing).astype(np.int64) * (
        drawing & (values <= CATEGORY_TOPS[Category.TRIPS])
    )
    outs = FLUSH_DRAW_OUTS * flush_draw + straight_ranks * (GUTSHOT_OUTS - flush_draw)
    outs += BACKDOOR_FLUSH_OUTS * (drawing & (suited == 3) & (to_come == 2))
    power = np.maximum(
        strength + (1 - strength) * outs * 0.02 * to_come, np.minimum(0.92, outs * (0.05 + 0.02 * to_come))
    )
    return BoardReading(values, strength, flush_draw, straight_ranks, outs, power)


@lru_cache(maxsize=64)
def made_hands(board: Cards) -> NDArray[np.intp]:
    """Each combination's `MadeHand`; -1 where the board blocks it."""
    values, on_board = read_board(board).values, np.bincount([rank_of(card) for card in board], minlength=13)
    made, ranks, pocket = np.searchsorted(CATEGORY_TOPS, values), np.flatnonzero(on_board)[::-1], _HIGH == _LOW
    # A pair below two that are on the board is counterfeited, and so is a third pair.
    board_pairs = np.flatnonzero(on_board > 1)
    above_high, above_low = ((board_pairs[:, None] > own).sum(axis=0) for own in (_HIGH, _LOW))
    high_pairs = (pocket | (on_board[_HIGH] > 0)) & (above_high < 2)
    low_pairs = ~pocket & (on_board[_LOW] > 0) & (above_low + high_pairs < 2)
    paired, pair = high_pairs | low_pairs, np.where(high_pairs, _HIGH, _LOW)
    tests = {
        MadeHand.PLAYS_THE_BOARD: values == (evaluate(board) if len(board) == 5 else -1),
        MadeHand.STRAIGHT_FLUSH: made == Category.STRAIGHT_FLUSH,
        MadeHand.QUADS: (made == Category.QUADS) & (on_board.max() < 4),
        MadeHand.FULL_HOUSE: made == Category.FULL_HOUSE,
        MadeHand.FLUSH: made == Category.FLUSH,
        MadeHand.STRAIGHT: made == Category.STRAIGHT,
        MadeHand.SET: (made == Category.TRIPS) & pocket,
        MadeHand.TRIPS: (made == Category.TRIPS) & paired,
        MadeHand.TWO_PAIR: high_pairs & low_pairs,
        MadeHand.NO_PAIR: (~paired | (made == Category.QUADS)) & (_HIGH < 12),
        MadeHand.ACE_HIGH: ~paired | (made == Category.QUADS),
        MadeHand.OVERPAIR: pair > ranks[0],
        MadeHand.TOP_PAIR: pair == ranks[0],
        MadeHand.MIDDLE_PAIR: pair >= ranks[:2][-1],
    }
    return np.where(values > 0, np.select(list(tests.values()), list(tests), MadeHand.WEAK_PAIR), -1)


def made_hand(hole: Hole, board: Cards) -> MadeHand:
    return MadeHand(made_hands(board).item(combo_index(hole)))


def draws(board: Cards) -> NDArray[np.intp]:
    """Each combination's `Draw`."""
    reading = read_board(board)
    flush, straight = reading.flush_draw, reading.straight_ranks
    return np.select([flush & (straight > 0), flush, straight > 1, straight > 0], list(Draw)[:-1], Draw.NONE)


def made_groups(board: Cards) -> dict[str, NDArray[np.intp]]:
    """The combinations of each class, by its heading."""
    return {kind.label.capitalize(): np.flatnonzero(made_hands(board) == kind) for kind in MadeHand}


def draw_groups(board: Cards) -> dict[str, NDArray[np.intp]]:
    return {kind.label.capitalize(): np.flatnonzero(draws(board) == kind) for kind in Draw if kind is not Draw.NONE}


def is_monster(hole: Hole, board: Cards) -> bool:
    """Two pair or better, or a kicker to the board's quads, where that still beats most hands."""
    reading, index = read_board(board), combo_index(hole)
    made = made_hand(hole, board) <= MadeHand.TWO_PAIR or category(reading.values.item(index)) is Category.QUADS
    return made and reading.strength.item(index) > 0.8


def has_top_pair(hole: Hole, board: Cards) -> bool:
    """Or better."""
    return made_hand(hole, board) <= MadeHand.TOP_PAIR


def rank_set(cards: Cards) -> int:
    return sum({1 << rank_of(card) for card in cards})


def has_nut_flush_draw(hole: Hole, board: Cards) -> bool:
    if not read_board(board).flush_draw[combo_index(hole)]:
        return False
    suit = max(range(4), key=[suit_of(card) for card in (*hole, *board)].count)
    return max(card for card in range(suit, 52, 4) if card not in board) in hole


def standings(power: Weights, weights: Weights) -> Weights:
    """For each hand, the share of the range that is weaker."""
    return shares_below((power * 255).astype(np.intp), weights)


def shares_below(levels: NDArray[np.integer], weights: Weights | NDArray[np.bool_]) -> Weights:
    """For each hand, the share of the weight that is on lower levels. Its own level counts half."""
    mass = np.bincount(levels, weights)
    shares: Weights = ((mass.cumsum() - mass / 2) / mass.sum())[levels]
    return shares
