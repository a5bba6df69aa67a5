"""Prizes and bounties, on cases that can be worked by hand."""

import numpy as np
import pytest

from poker_advisor.game.format import Bounties, Field, Format
from poker_advisor.solver.multiway.leaves import Stakes, value_endings
from poker_advisor.solver.multiway.tree import State
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.preflop.realisation import Realisation


def table(*stacks, payouts=(90,), **more):
    return Payoff(Format(payouts=payouts, **more), stacks)


def test_a_plain_bounty_is_paid_at_once_and_the_rest_go_by_chips():
    payoff = table(10, 10, 10, bounties=Bounties(6))
    assert payoff.prizes([10, 10, 10]) == pytest.approx([36, 36, 36])
    # The winner has 2/3 of the 90 and of the 12 still on heads, and 6 in hand.
    assert payoff.prizes([20, 0, 10]) == pytest.approx([60 + 8 + 6, 0, 30 + 4])


def test_a_progressive_bounty_pays_half_and_leaves_half_to_be_won():
    payoff = table(10, 10, 10, bounties=Bounties(6, ((1, 24),), progressive=True))
    assert payoff.prizes([20, 0, 10]) == pytest.approx([60 + 16 + 12, 0, 30 + 8])


def test_bounties_and_chips_at_other_tables_count():
    payoff = table(10, 30, bounties=Bounties(5), left=Field(10, 10))
    assert payoff.elsewhere == (8, 7.5)
    assert payoff.prizes([0, 40]) == pytest.approx([0, 0.4 * 90 + 0.4 * 45 + 5])


def test_a_bounty_goes_to_the_winner_of_the_last_pot_that_its_owner_was_in():
    """All are all-in. The short stack wins the main pot, and the big one takes the side pot and the middle stack."""
    stacks = (10.0, 12.0, 30.0)
    payoff = table(*stacks, payouts=(52,), bounties=Bounties(0, ((1, 26),)))
    state = State(stacks, (10.0, 12.0, 12.0), 0.0, frozenset({0, 1, 2}), (), level=12)
    leaves = value_endings([state], Stakes(payoff))[0].leaves
    # A chip is worth 1 of the prize and 1/2 of the bounty.
    assert 30 + leaves[2].base + leaves[2].pots[0][1] == pytest.approx((22 + 26) / 1.5)


def test_a_satellite_bubble_risks_three_to_win_one():
    """Each holds 3/4 of a seat. Winning the all-in makes it 1, and losing 0."""
    worth = table(10, 10, 10, 10, payouts=(1, 1, 1)).worth([[20, 0, 10, 10]])
    assert worth[0] == pytest.approx([40 / 3, 0, 40 / 3, 40 / 3])


@pytest.mark.parametrize(
    ("payoff", "is_linear"),
    [
        (table(5, 9, 7), True),
        (table(5, 9, payouts=(65, 35), bounties=Bounties(5)), True),
        (table(5, 9, 7, payouts=(80, 10, 10)), True),
        (table(5, 9, 7, payouts=(80, 10, 10), left=Field(4)), False),
        (table(5, 9, payouts=(65, 35), left=Field(3)), False),
        (table(5, 9, 7, bounties=Bounties(5)), False),
    ],
)
def test_chips_are_the_measure_only_where_prizes_are_a_straight_line_in_them(payoff, is_linear):
    start = np.array(payoff.started, float)
    swing = np.array([-5, 5, 0][: len(start)])
    now, half, whole = (payoff.prizes(start + share * swing) for share in (0, 0.5, 1))
    assert payoff.is_linear == is_linear == np.allclose(now + whole, 2 * half)


def test_before_later_betting_the_covered_player_loses_and_the_others_gain():
    """The chip leader has raised to 2 and the big blind has called, on a bubble."""
    stacks = (5.0, 50.0, 10.0, 15.0)
    payoff = table(*stacks, payouts=(50, 30, 20))
    state = State(stacks, (0, 2, 0.5, 2), 0.0, frozenset({1, 3}), (), level=2)

    def values(later):
        leaves = value_endings([state], Stakes(payoff, later=later))[0].leaves.values()
        return np.array([leaf.base + sum(chips for _, chips in leaf.pots) / 2 for leaf in leaves])

    change = values(Realisation()) - values(None)
    assert change[3] < -0.5 and change[1] > 0 and change[0] > 0 and change[2] > 0
    assert change @ payoff.chip_values() == pytest.approx(0, abs=0.05 * payoff.chip_values()[3])
