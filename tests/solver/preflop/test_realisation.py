from itertools import islice

import numpy as np
import pytest

from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.game.cards import DECK, HAND_CLASSES
from poker_advisor.solver.preflop.hands import DEALT
from poker_advisor.solver.preflop.realisation import bonuses, depths, weights_for_two
from tools.preflop.flops import solve_flop
from tools.preflop.pots import pots, shaken

CAPPED = "22-99,A2s-A9s,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo-AJo,KJo+"
ACES = HAND_CLASSES.index("AA")


def beyond_equity(held, spr):
    """[player, hand], and each range's mean. The first is out of position."""
    shares = held * DEALT / (held @ DEALT)[:, None]
    weights = weights_for_two(shares, shares[::-1], depths(np.full(2, spr)), np.array([-1, 1]))
    found = bonuses(weights, shares, shares[::-1])
    found -= (found * shares).sum(axis=1)[::-1, None]
    return found, (found * shares).sum(axis=1)


def ranges(*texts):
    return np.array([Range.parse(text).class_weights() for text in texts])


def test_all_in_hands_realise_just_their_equity_and_position_is_worth_something():
    assert not beyond_equity(ranges("20%", "20%"), 0)[0].any()
    first, last = beyond_equity(ranges("20%", "20%"), 12)[1]
    assert last - first > 0.03 and first == pytest.approx(-last)


def test_aces_win_more_where_nobody_expects_them():
    hidden, known = (beyond_equity(ranges(own, "8%"), 5)[0][0, ACES] for own in (CAPPED, "QQ+,AK"))
    assert hidden > known + 0.1


def test_the_same_hands_are_pushed_around_once_their_range_has_no_strong_ones():
    medium = ranges(CAPPED)[0] * DEALT
    capped, whole = (beyond_equity(ranges(own, "8%"), 5)[0][0] @ medium for own in (CAPPED, CAPPED + ",TT+,AQ+"))
    assert capped / medium.sum() < whole / medium.sum() - 0.005


def test_the_network_foretells_what_ranges_win_on_new_flops():
    rng = np.random.default_rng(2026)
    pairs = list(islice((pot for pot in pots(rng) if len(pot.ranges) == 2), 0, 240, 4))
    solved, foretold = [], []
    for held, spr in zip(*shaken(pairs, 60, rng), strict=True):
        flop = tuple(rng.choice(DECK, 3, replace=False).tolist())
        left = pooled(COMBO_CLASS, Range(held[0][COMBO_CLASS]).without(flop).weights)  # The hands that hit are fewer.
        solved.append(np.average(solve_flop(flop, held, spr, rng).beyond[0], weights=left))
        foretold.append(beyond_equity(held, spr)[1][0])
    assert np.mean(np.square(np.subtract(solved, foretold))) < 0.5 * np.mean(np.square(solved))
    assert np.mean(solved) == pytest.approx(np.mean(foretold), abs=0.015)
