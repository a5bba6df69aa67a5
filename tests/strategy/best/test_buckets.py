import numpy as np
import pytest

from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import Range
from poker_advisor.equity.versus import combo_equities
from poker_advisor.game.cards import combo_index, parse_board, parse_hole
from poker_advisor.search.buckets import bucket_hands


@pytest.mark.parametrize("cards", ["Th9h2c", "AsAd7c7h", "Ks8s3s2d7h"])
def test_groups_keep_the_weight_the_draws_and_nearly_the_equity(cards):
    board, against = parse_board(cards), Range.parse("25%")
    weights = Range.parse("40%").without(board).weights * np.linspace(0.2, 1, 1326)
    equities, held = combo_equities(board, against), weights > 0
    buckets, reading = bucket_hands(board, weights, against, 60), read_board(board)
    assert np.count_nonzero(buckets.weights) <= 60
    assert np.allclose(np.bincount(buckets.representative, weights, 1326), buckets.weights)
    assert np.average(reading.flush_draw[buckets.representative] == reading.flush_draw, weights=weights) > 0.98
    assert np.average(abs(equities[buckets.representative] - equities)[held], weights=weights[held]) < 0.015


def test_hands_of_one_equity_are_apart_if_only_one_can_become_a_monster():
    board, against = parse_board("Kh9d4c"), Range.parse("30%")
    pair, underpair = (combo_index(parse_hole(hole)) for hole in ("5s4s", "7s7h"))
    equities = combo_equities(board, against)
    assert equities[pair] == pytest.approx(equities[underpair], abs=0.04)
    buckets = bucket_hands(board, Range.full().without(board).weights, against, 100)
    assert buckets.representative[pair] != buckets.representative[underpair]


def test_a_range_of_fewer_hands_than_buckets_is_kept_whole():
    board = parse_board("Kh9d4c2s")
    weights = Range.parse("AsAh,QsJs,7c7d").weights
    assert np.array_equal(bucket_hands(board, weights, Range.parse("30%"), 48).weights, weights)


@pytest.mark.parametrize("cards", ["AsKsQsJsTs", "7c7d7h7sKd"])
def test_hands_that_are_all_alike_still_get_many_representatives(cards):
    board = parse_board(cards)
    buckets = bucket_hands(board, Range.full().without(board).weights, Range.full(), 50)
    assert np.count_nonzero(buckets.weights) > 40


def test_hands_that_cannot_lose_are_not_played_by_one_that_the_range_hardly_holds():
    board, against = parse_board("3s3cAd7h3d"), Range.parse("A9-A4,KQ,QJ,JT,T9,98,65").weights + 1e-6
    possible, (aces, quads) = read_board(board).values > 0, map(combo_index, map(parse_hole, ("AsAh", "Kh3h")))
    weights = (Range.parse("K3s,Q3s,43s,A9-A4,KQ-K8,QJ-Q8,JT-J8,T9-T6,98-95").weights + 1e-6) * possible
    buckets = bucket_hands(board, weights, Range(against * possible), 40)
    assert buckets.representative[aces] == buckets.representative[quads]
    assert weights[buckets.representative[quads]] > 0.5
