"""The part of a result that the board gave, which is zero on average and so can be taken out of a match."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.boards import Boards, completed, mean_winnings, runouts
from poker_advisor.game.cards import DECK, Cards, Hole
from poker_advisor.game.pots import Pot

PREFLOP_BOARDS = 2000  # Drawn apart from the real board, so their error adds a little noise and no bias.


class Luck:
    """For one deal, whoever plays it. Seats are indexes into `holes`."""

    def __init__(self, holes: Sequence[Hole], board: Cards, rng: np.random.Generator) -> None:
        self._holes, self._board, self._rng = holes, board, rng
        self._values: dict[int, list[NDArray[np.uint16]]] = {}

    def of_next_cards(self, seat: int, pots: Sequence[Pot[int]], dealt: int) -> float:
        """How many chips the street after `dealt` cards adds to the seat's equity in the pots.

        Summed over the streets of an all-in, it turns the result into the equity at the moment of the all-in.
        """
        return self._equity(seat, pots, max(3, dealt + 1)) - self._equity(seat, pots, dealt)

    def values(self, dealt: int) -> list[NDArray[np.uint16]]:
        """Each seat's hand on each way to complete the first `dealt` cards."""
        if dealt not in self._values:
            self._values[dealt] = self._boards(dealt).values(self._holes)
        return self._values[dealt]

    def _equity(self, seat: int, pots: Sequence[Pot[int]], dealt: int) -> float:
        return mean_winnings(pots, dict(enumerate(self.values(dealt))))[seat]

    def _boards(self, dealt: int) -> Boards:
        if dealt:
            return runouts(self._board[:dealt], self._holes)
        unseen = np.array(sorted(set(DECK).difference(*self._holes)))
        each = len(unseen) // 5
        decks = self._rng.permuted(np.tile(unseen, (PREFLOP_BOARDS // each, 1)), axis=1)
        return completed((), decks[:, : 5 * each].reshape(-1, 5).T)
