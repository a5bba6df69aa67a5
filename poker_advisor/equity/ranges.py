"""Ranges: a weight for each of the 1,326 two-card hands, in the order of `game.cards.COMBOS`."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_advisor.equity.notation import COMBO_CLASS, RangeError, read_weights, write_weights
from poker_advisor.game.cards import COMBOS, DECK, Card, Hole, cards_text, check_distinct, combo_index
from poker_advisor.game.errors import CardError

__all__ = [
    "CARD_COMBOS",
    "CLASS_SIZES",
    "COMBO_CARDS",
    "COMBO_CLASS",
    "MAX_PLAYERS",
    "Range",
    "RangeError",
    "check_board",
    "live_weights",
]

MAX_PLAYERS = 9

COMBO_CARDS = np.array(COMBOS, np.intp)  # [combination]: its higher and lower card.
CARD_COMBOS = np.array([np.flatnonzero(np.any(card == COMBO_CARDS, axis=1)) for card in DECK])  # [card]: its 51 hands.
CLASS_SIZES = np.bincount(COMBO_CLASS)  # [class]: 6, 4 or 12 combinations.


class Range:
    """An immutable set of weighted hands. Only the ratios of the weights matter to equity."""

    __slots__ = ("weights",)

    def __init__(self, weights: ArrayLike) -> None:
        self.weights: NDArray[np.float64] = np.array(weights, np.float64)
        if self.weights.shape != (len(COMBOS),):
            raise RangeError(f"a range has {len(COMBOS):,} weights, not {self.weights.size:,}")
        if not (self.weights.min() >= 0 and self.weights.max() < np.inf):
            raise RangeError("a range's weights must be finite and not negative")
        self.weights.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `TT+, A5s-A2s, AKo:0.5, AhKh`, `15%` or `random`. Where items overlap, the later weight stands."""
        return cls(read_weights(text))

    @classmethod
    def full(cls) -> Self:
        return cls(np.ones(len(COMBOS)))

    @classmethod
    def of(cls, *holes: Hole) -> Self:
        weights = np.zeros(len(COMBOS))
        weights[[combo_index(hole) for hole in holes]] = 1
        return cls(weights)

    def class_weights(self) -> NDArray[np.float64]:
        """The mean weight of each of the 169 classes. A removed combination counts as 0."""
        return np.bincount(COMBO_CLASS, self.weights) / CLASS_SIZES

    def without(self, cards: Iterable[Card]) -> Self:
        """The range less every hand that holds one of the cards."""
        weights = self.weights.copy()
        weights[CARD_COMBOS[list(cards)]] = 0
        return type(self)(weights)

    def scaled(self, factors: ArrayLike) -> Self:
        """Each weight times its factor, as in an update by the likelihood of an action."""
        return type(self)(self.weights * np.asarray(factors))

    def weight(self, hole: Hole) -> float:
        return float(self.weights[combo_index(hole)])

    @property
    def combos(self) -> float:
        """The number of combinations, each counted by its weight."""
        return float(self.weights.sum())

    @property
    def is_empty(self) -> bool:
        return not self.weights.any()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash((self.weights + 0.0).tobytes())  # Adding 0 turns -0.0 into 0.0.

    def __reduce__(self) -> tuple[type[Self], tuple[NDArray[np.float64]]]:
        return type(self), (self.weights,)  # Else an unpickled range could be written to.

    def __str__(self) -> str:
        """The usual notation, with weights to six digits. Weights above 1 are scaled down together."""
        return write_weights(self.weights / max(1.0, self.weights.max()))

    def __repr__(self) -> str:
        return f"Range.parse({str(self)!r})"


def check_board(board: Sequence[Card], dead: Sequence[Card] = ()) -> None:
    if len(board) not in (0, 3, 4, 5):
        raise CardError(f"a board has 3, 4 or 5 cards, not {len(board)}")
    check_distinct([*board, *dead])


def live_weights(ranges: Sequence[Range], board: Sequence[Card], dead: Sequence[Card] = ()) -> NDArray[np.float64]:
    """The players' weights less the cards that are out, each row scaled to a top weight of 1. Refuses a bad table."""
    if not 2 <= len(ranges) <= MAX_PLAYERS:
        raise RangeError(f"equity needs 2 to {MAX_PLAYERS} ranges, not {len(ranges)}")
    check_board(board, dead)
    if 2 * len(ranges) + 5 + len(dead) > len(DECK):
        raise CardError(f"{len(dead)} dead cards leave too few for {len(ranges)} players and a board")
    weights = np.array([hands.weights for hands in ranges])
    blocked = CARD_COMBOS.take((*board, *dead), axis=0)
    for number, (hands, row) in enumerate(zip(ranges, weights, strict=True), 1):
        row[blocked] = 0
        top = row[row.argmax()]
        if not top:
            out = cards_text(card for card in (*board, *dead) if hands.weights[CARD_COMBOS[card]].any())
            cause = f": each of its hands holds a board card or a dead card ({out})" if out else ""
            raise RangeError(f"range {number} is empty{cause}")
        if top != 1:
            row /= top
    return weights


def pooled(buckets: NDArray[np.integer], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """The total weight of each bucket, such as those of `COMBO_CLASS`."""
    return np.asarray(np.bincount(buckets, weights), np.float64)
