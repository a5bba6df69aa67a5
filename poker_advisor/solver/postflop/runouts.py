"""Which turn and river cards are dealt: one of each set of suit twins, and all of them or a weighted sample."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.game.cards import DECK, Card, Cards, rank_of, suit_of
from poker_advisor.solver.postflop.tree import SolverError

# The 24 ways to rename the suits, the identity first, as maps of cards and of combinations.
CARD_SWAPS = [[card - suit_of(card) + suits[suit_of(card)] for card in DECK] for suits in permutations(range(4))]
_SWAPPED = np.sort(np.array(CARD_SWAPS)[:, COMBO_CARDS], axis=2)
COMBO_SWAPS = _SWAPPED[..., 1] * (_SWAPPED[..., 1] - 1) // 2 + _SWAPPED[..., 0]

GOLDEN = 0.6180339887  # Its multiples, modulo 1, are spread evenly however many are taken.


@dataclass(frozen=True, slots=True)
class Runouts:
    """How many turn cards, and river cards after each, are played out. None is all of them.

    The rest count by their exact showdown value, so 0 means that the hand is checked down from there.
    """

    turns: int | None = None
    rivers: int | None = None

    def __post_init__(self) -> None:
        if min(self.turns or 0, self.rivers or 0) < 0:
            raise SolverError("the number of turn or river cards cannot be negative")


@dataclass(slots=True, eq=False)
class Board:
    cards: Cards
    parent: int = -1
    draws: int = 1  # How many of the parent's draws its card stands for.
    swaps: list[int] = field(default_factory=lambda: [0])  # The renamings of suits that change nothing here.
    children: range = range(0)
    total_draws: int = 0

    @property
    def is_sampled(self) -> bool:
        return len(self.cards) < 5 and self.total_draws < len(DECK) - len(self.cards)


def symmetries(cards: Cards, weights: NDArray[np.float64]) -> list[int]:
    """The renamings of suits that leave the board and both ranges as they are, but for rounding."""
    swaps = [0]
    for number, swap in enumerate(CARD_SWAPS[1:], 1):
        if {swap[card] for card in cards} == set(cards):
            swapped = weights[:, COMBO_SWAPS[number]]
            if np.array_equal(swapped > 0, weights > 0) and np.abs(swapped - weights).max() < 1e-5:
                swaps.append(number)
    return swaps


def deal_boards(cards: Cards, swaps: list[int], runouts: Runouts) -> list[Board]:
    """Every board of the game, street by street, with the children of a board side by side."""
    boards = [Board(cards, swaps=swaps)]
    for index, board in enumerate(boards):  # The list grows as it is read.
        if len(board.cards) == 5:
            break
        drawn = _draw(board.cards, runouts.turns if len(board.cards) == 3 else runouts.rivers, index)
        counts = Counter(min(CARD_SWAPS[swap][card] for swap in board.swaps) for card in drawn)
        board.children, board.total_draws = range(len(boards), len(boards) + len(counts)), len(drawn)
        for card, draws in sorted(counts.items()):
            kept = [swap for swap in board.swaps if CARD_SWAPS[swap][card] == card]
            boards.append(Board((*board.cards, card), index, draws, kept))
    return boards


def removal_factors(boards: list[Board], count: int, hole_cards: NDArray[np.integer]) -> NDArray[np.float64]:
    """For each of the first boards and each hand, what makes up for the next cards that the hand holds itself.

    A card's chance times both hands' factors is its chance given both hands. With every card dealt that is exactly
    1 / (unseen - 4). In a sample it is off only by the product of the shares of the sample that the two hands hold.
    """
    chances = np.zeros((count, len(DECK)))
    for child in boards[1:]:
        board = boards[child.parent]
        twins = {CARD_SWAPS[swap][child.cards[-1]] for swap in board.swaps}
        for twin in twins:
            chances[child.parent, twin] = child.draws / board.total_draws / len(twins)
    unseen = np.array([[len(DECK) - len(board.cards)] for board in boards[:count]])
    left = 1 - chances.take(hole_cards[..., 0], axis=1) - chances.take(hole_cards[..., 1], axis=1)
    scale = (1 - 2 / unseen) / (1 - 4 / unseen) ** 0.5
    factors: NDArray[np.float64] = np.divide(scale, left, out=np.zeros_like(left), where=left > 1e-9)
    return factors


def _draw(cards: Cards, count: int | None, index: int) -> list[Card]:
    """Even steps through the deck ordered by kind of card, so flush cards, pairs and overcards each get their share."""
    deck = [card for card in DECK if card not in cards]
    if count is None or count >= len(deck):
        return deck
    suits, ranks = Counter(map(suit_of, cards)), set(map(rank_of, cards))

    def kind(card: Card) -> tuple[int, bool, int, int]:
        suited = suits[suit_of(card)]
        return suited if suited > 1 else 0, rank_of(card) in ranks, rank_of(card), (card + rank_of(card)) % 4

    deck.sort(key=kind)
    start = (0.5 + index * GOLDEN) % 1  # Each turn meets other rivers.
    return [deck[int((start + step) * len(deck) / count)] for step in range(count)]
