import pytest

from poker_advisor.equity.calculator import calculate
from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import Range
from poker_advisor.equity.strength import effective_strength
from poker_advisor.game.cards import combo_index, parse_board, parse_cards, parse_hole

HOLE, FLOP = parse_hole("AcQh"), parse_board("3d4sJh")


def test_strength_counts_628_worse_and_9_tied_of_1081():
    assert effective_strength(HOLE, FLOP, [Range.full()]).now == pytest.approx((628 + 9 / 2) / 1081)


def test_strength_against_five_opponents():
    assert effective_strength(HOLE, FLOP, [Range.full()] * 5).now == pytest.approx(0.069, abs=5e-4)


def test_potential_matches_the_published_example():
    found = effective_strength(parse_hole("AdQc"), parse_board("3h4cJh"), [Range.full()])
    assert (found.positive_potential, found.negative_potential) == pytest.approx((0.208, 0.274), abs=5e-4)


@pytest.mark.parametrize("board", ["3d4sJh", "3d4sJhQs", "3d4sJhQs3c"])
def test_effective_strength_against_one_range_is_the_equity(board):
    villain, cards = Range.parse("TT+,AQ:0.5,KTs+,65s:0.2"), parse_board(board)
    equity = calculate([Range.of(HOLE), villain], cards).equity[0]
    assert effective_strength(HOLE, cards, [villain]).effective == pytest.approx(equity)


def test_a_royal_flush_has_nothing_to_gain_or_lose():
    found = effective_strength(parse_hole("AsKs"), parse_board("QsJsTs"), [Range.full()] * 2)
    assert (found.now, found.positive_potential, found.negative_potential) == pytest.approx((1, 0, 0))


def outs(hole, board):
    return read_board(parse_board(board)).outs[combo_index(parse_hole(hole))]


def test_an_open_ended_straight_flush_draw_has_15_outs():
    assert outs("6c7c", "5cAs8c") == 15


@pytest.mark.parametrize(
    ("hole", "board", "expected"),
    [("9c8d", "Qh2sTd", "JcJdJhJs"), ("2c2d", "9h8sTd7c", ""), ("6c7c", "5cAs8cKdKh", "")],
)
def test_outs_need_a_hole_card_and_a_card_to_come(hole, board, expected):
    assert outs(hole, board) == len(parse_cards(expected))
