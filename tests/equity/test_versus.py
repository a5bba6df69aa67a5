import numpy as np
import pytest

from poker_advisor.equity.calculator import calculate
from poker_advisor.equity.ranges import Range
from poker_advisor.equity.versus import combo_equities
from poker_advisor.game.cards import COMBOS, combo_index, parse_board, parse_hole

VILLAIN = Range.parse("22+,A2s+:0.5,KTs+,T9s-54s:0.25,AJo+")


@pytest.mark.parametrize("board", ["", "Ts7s2s", "Ts7d2sKs", "9s8s2s4sJs", "Ts7d2sKs7h"])
def test_combo_equities_are_exact(board):
    cards = parse_board(board)
    equities = combo_equities(cards, VILLAIN)
    for combo in range(0, len(COMBOS), 23):
        blocked = set(COMBOS[combo]) & set(cards)
        expected = 0 if blocked else calculate([Range.of(COMBOS[combo]), VILLAIN], cards).equity[0]
        assert equities[combo] == pytest.approx(expected, abs=1e-9)


def test_sampled_runouts_come_close_to_all_of_them():
    flop = parse_board("Ts7d2s")
    gaps = np.abs(combo_equities(flop, VILLAIN, runouts=98) - combo_equities(flop, VILLAIN))
    assert 0 < gaps.mean() < 0.02


def test_a_hand_that_blocks_the_whole_range_gets_zero():
    equities = combo_equities(parse_board("Ts7d2s3c"), Range.parse("AhKh:0.1,AhQd:0.7,AhJd:0.3"))
    assert equities[combo_index(parse_hole("AhAd"))] == 0
    assert equities[combo_index(parse_hole("AcAd"))] == pytest.approx(1)
