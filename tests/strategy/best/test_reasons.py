"""The action and the ranges are given, so that these hold whatever a solve would advise."""

import re

import numpy as np
import pytest

from poker_advisor.equity.ranges import Range
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.spot import CALL, CHECK, FOLD
from poker_advisor.search.context import Context
from poker_advisor.search.search import Result
from poker_advisor.strategy.advice import explained
from poker_advisor.strategy.reasons.prizes import prize_reasons, prize_value
from tests.strategy.best.spots import CHECKED_DOWN, OPENED, THREE_WAY, spot_of

BUBBLE = {"payouts": [40, 25, 15, 12, 8], "stack_bb": 12}


def told(spot, action, theirs, *, folding=None, others=()):
    """Everyone holds `theirs`, and folds that share of it to a raise."""
    held = Range.parse(theirs).without(spot.board).weights * 1.0
    ranges = dict.fromkeys((spot.hero, *spot.opponents), held)
    folds = {} if folding is None else {action: dict.fromkeys(spot.opponents, np.full(len(held), folding))}
    result = Result((action,), np.ones((1, len(held))), None, 0, ranges, folds, "solver")
    return explained(spot, Advice((Choice(action, 1.0), *others), "solver"), result, Context())


@pytest.mark.parametrize(
    ("spot", "bettor"),
    [
        (spot_of("BTN", "6c6s", "2c3d4h", THREE_WAY + "BB check, CO bet 4"), "CO"),
        (spot_of("CO", "AcAs", "", "UTG call, HJ raise 4"), "HJ"),
    ],
)
def test_a_price_is_set_against_those_who_have_paid_it_and_both_equities_are_named(spot, bettor):
    advice = told(spot, CALL, "22+, AT+, KQ", others=[Choice(spot.pot_sized(1), 0)])
    alone, overall = re.match(rf"You have (\d+)% against {bettor} alone \((\d+)% if all", advice.reasons[0]).groups()
    assert int(alone) > int(overall) == round(100 * advice.equity)


def test_a_clear_fold_is_not_made_to_look_close():
    spot = spot_of("BB", "AcQd", "Ts6d8h", OPENED + "BB check, BTN bet 4")
    close, clear = (told(spot, FOLD, "99, JJ, AK, KJs", others=[Choice(CALL, 0, ev)]) for ev in (-0.3, -2.7))
    assert 0 < spot.price - close.equity < 0.05
    assert close.reasons[0].startswith("You have") and clear.reasons[0].startswith("The call is worth only 10%")


def test_there_are_no_outs_to_deny_on_the_river():
    spot = spot_of("BTN", "8h9h", "Ks8c3s2d7h", CHECKED_DOWN + "BB check")
    assert told(spot, spot.pot_sized(0.3), "KQ, 66", folding=0.2).reasons[0].startswith("A thin bet")


def test_a_backdoor_draw_is_no_out():
    spot = spot_of("BTN", "4c5c", "2cTs3h", OPENED + "BB check")
    assert "you have 8 outs" in told(spot, CHECK, "AT, KT, 99").reasons[0]


def test_a_monster_does_not_check_to_keep_the_pot_small():
    spot = spot_of("BTN", "KcKd", "Ks7h2c", OPENED + "BB check")
    assert "let them bet" in told(spot, CHECK, "AT, QJ, 99").reasons[0]


def test_nobody_checks_to_an_aggressor_who_is_all_in():
    spot = spot_of("SB", "9c8c", "Ks7h2d", "BTN all-in, SB call, BB call / ", stacks_bb={"BTN": 5})
    assert "aggressor" not in told(spot, CHECK, "AT, QJ, 99").reasons[0]


def test_a_raise_keeps_nobody_out_of_a_pot_of_two():
    spot = spot_of("BB", "AsKs", "", "BTN raise 2.5, BB raise 11, BTN raise 26", stack_bb=60)
    assert "seldom gets a fold" in told(spot, spot.raise_to(1e9), "QQ+, AK", folding=0.01).reasons[0]


def test_folds_that_were_not_solved_are_not_promised():
    spot = spot_of("BB", "Ts9s", "", "SB raise 3", stack_bb=8)
    assert "wins the pot" not in told(spot, spot.raise_to(1e9), "22+, A2+, KT+").reasons[0]


@pytest.mark.parametrize(("terms", "for_value"), [({"stack_bb": 12}, True), (BUBBLE, False)])
def test_an_all_in_is_for_value_only_with_the_equity_that_the_prizes_ask(terms, for_value):
    spot = spot_of("BB", "As5s", "", "SB call", **terms)
    assert ("for value" in told(spot, spot.raise_to(1e9), "K2+, Q2+", folding=0.8).reasons[0]) == for_value


def test_a_risk_premium_is_the_gap_between_the_two_figures_beside_it():
    for stack in range(8, 20):
        spot = spot_of("BB", "As5s", "", "SB call", **BUBBLE | {"stack_bb": stack})
        points, needed, for_chips = map(int, re.findall(r"\d+", next(prize_reasons(spot, prize_value(spot)))))
        assert points == needed - for_chips


@pytest.mark.parametrize(("size", "for_value"), [(2, True), (12, False)])
def test_a_good_hand_is_not_said_to_be_ahead_of_those_that_call_its_all_in(size, for_value):
    spot = spot_of("UTG", "6h6d", "", "", stack_bb=12)
    assert ("for value" in told(spot, spot.raise_to(size * spot.big_blind), "22+, A2+").reasons[0]) == for_value
