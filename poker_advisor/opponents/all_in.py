"""What each player could expect from a pot once the betting was over, with cards still to come."""

from functools import cache

import numpy as np

from poker_advisor.equity.boards import Boards, completed, mean_winnings, runouts
from poker_advisor.game.amount import Chips
from poker_advisor.game.hand import Hand

_PREFLOP_BOARDS = 8_000  # About 5,000 are left after the hole cards: a standard error of 0.7% of the pot.


def expected_winnings(hand: Hand, rake: Chips) -> dict[int, float]:
    """Each live seat's mean winnings after rake. Empty unless all their cards are known."""
    street, live = hand.moves[-1][1] if hand.moves else 0, hand.live
    holes = [hole for number in live if (hole := hand.seats[number].hole)]
    if len(holes) < len(live):
        return {}
    boards = runouts(hand.board[: street + 2], holes) if street else _sample().without(holes)
    expected = mean_winnings(pots := hand.pots(), dict(zip(live, boards.values(holes), strict=True)))
    paid_share = 1 - rake / sum(pot.chips for pot in pots)
    return {seat: chips * paid_share for seat, chips in expected.items()}


@cache
def _sample() -> Boards:
    return completed((), np.random.default_rng(0).random((_PREFLOP_BOARDS, 52)).argsort(axis=1)[:, :5].T)
