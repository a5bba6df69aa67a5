import numpy as np
import pytest

from poker_advisor.search.blur import blurred

MIX = np.array([[1.0, 1, 0, 0], [0, 0, 1, 1]])
EVS = np.array([[5.0, 3.01, 2.99, 1], [1, 3, 3, 5]])  # Only the middle two hands have a close decision.


def test_a_close_decision_is_read_both_ways_and_a_clear_one_is_not():
    read = blurred(MIX, EVS, np.ones(4), 0.3)
    assert read[1, 1] > 0.25 < read[0, 2]
    assert read[1, 0] < 1e-3 > read[0, 3]


def test_the_whole_range_makes_each_move_as_often_as_before():
    held = np.array([0.2, 1, 0.3, 0.5])
    read = blurred(MIX, EVS, held, 0.3)
    assert read.sum(axis=0) == pytest.approx(1)
    assert read @ held == pytest.approx(MIX @ held, rel=0.01)


def test_a_move_that_nobody_makes_and_a_hand_without_evs_do_no_harm():
    read = blurred(np.array([[1.0, 1], [0, 0]]), np.array([[1, np.nan], [-900, np.nan]]), np.ones(2), 0.3)
    assert read == pytest.approx(np.array([[1, 1], [0, 0]]), abs=1e-6)
