import pytest

from poker_advisor.coach.review.faults import Fault, fault
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.decision import Decision, Severity, severity
from poker_advisor.game.notation import read_spot
from poker_advisor.game.spot import CALL, FOLD, Action
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.grading import better_size, grade, is_close, loss_bb
from tests.ui.views import FLOP, RAISE


def raise_to(chips):
    return Action(Kind.RAISE, chips)


def advice(*choices):
    return Advice(tuple(Choice(*choice) for choice in choices), "test")


MIXED = advice((FOLD, 0.0, 0.0), (CALL, 0.1, 2.9), (raise_to(100), 0.9, 3.0), (raise_to(300), 0.0, 1.0))


@pytest.mark.parametrize(
    ("played", "loss"),
    [(CALL, 0), (raise_to(100), 0), (raise_to(140), 0), (FOLD, 3), (raise_to(280), 2), (raise_to(900), None)],
)
def test_any_action_in_the_mix_is_right_and_a_far_size_has_no_value(played, loss):
    assert loss_bb(MIXED, played) == loss


def test_a_size_beside_the_advised_one_is_right_although_it_was_weighed_apart():
    assert loss_bb(advice((raise_to(100), 1.0, 3.0), (raise_to(110), 0.0, 2.9)), raise_to(110)) == 0


def test_a_size_that_the_log_hides_is_taken_at_its_best():
    assert loss_bb(advice((CALL, 1.0, 3.0), (raise_to(100), 0.0, 1.0), (raise_to(300), 0.0, 2.0)), raise_to(None)) == 1


@pytest.mark.parametrize(
    ("small", "kind", "saved"), [(2.5, Fault.TOO_BIG, 3.5), (0.0, Fault.OVERPLAY, 1.0), (-2.0, Fault.OVERPLAY, None)]
)
def test_a_mistaken_raise_is_put_down_to_its_size_where_another_would_have_saved_most(small, kind, saved):
    spot = read_spot({"players": 2, "hero_pos": "BB", "hole": "As9s", "actions": ["BTN raise 2"]})
    usual, huge = (spot.raise_to(size * spot.big_blind) for size in (7, 30))
    graded = grade(Decision(spot, huge), advice((CALL, 1.0, 3.0), (usual, 0.0, small), (huge, 0.0, -1.0)))
    assert (graded.loss_bb, fault(graded), better_size(graded)) == (4, kind, saved and (usual, saved))


def test_advice_without_evs_gives_no_loss():
    assert loss_bb(advice((CALL, 1.0)), FOLD) is None


def test_a_loss_that_is_small_beside_the_pot_is_only_close():
    small = read_spot({"players": 2, "hero_pos": "BTN"})
    large = read_spot({"players": 2, "hero_pos": "BB", "actions": ["BTN raise 99"]})
    assert [severity(loss, small) for loss in (0, 0.04, 0.5, 2, 5)] == list(Severity)
    assert severity(2, large) is Severity.CLOSE


@pytest.mark.parametrize(
    ("error", "level"), [(0.1, Severity.MISTAKE), (1.5, Severity.INACCURACY), (2.5, Severity.CLOSE)]
)
def test_only_the_loss_beyond_the_error_of_the_evs_is_graded(error, level):
    facing = read_spot({"players": 2, "hero_pos": "BB", "hole": "AhKs", "actions": ["BTN raise 3"]})
    told = Advice((Choice(FOLD, 0.0, 0.0, 0.0), Choice(CALL, 1.0, 2.0, error)), "solver")
    assert grade(Decision(facing, FOLD), told).severity is level


@pytest.mark.parametrize(
    ("mix", "close"),
    [
        ((Choice(CALL, 0.6), Choice(FOLD, 0.4)), True),
        ((Choice(CALL, 1, 0.28), Choice(FOLD, 0, 0)), True),  # Within 3% of the pot of 9.5.
        ((Choice(CALL, 1, 0.5, error_bb=0.6), Choice(FOLD, 0, 0)), True),
        ((Choice(CALL, 1, 0.29), Choice(FOLD, 0, 0)), False),
        ((Choice(RAISE, 0.5, 3), Choice(FLOP.pot_sized(1), 0.5, 3)), False),  # Two sizes of one action.
    ],
)
def test_a_decision_is_close_when_another_kind_of_action_would_be_no_mistake(mix, close):
    assert is_close(FLOP, Advice(mix, "solver")) is close


def test_a_raise_that_nobody_can_answer_is_graded_as_the_call_that_it_is():
    stacks = {"BTN": 5, "SB": 30, "BB": 2}
    spot = read_spot({"players": 3, "hero_pos": "SB", "hole": "AsAd", "stacks_bb": stacks, "actions": "BTN all-in"})
    shove = Decision(spot, raise_to(30 * spot.big_blind))
    assert grade(shove, advice((FOLD, 0.0, 0.0), (CALL, 1.0, 5.0))).loss_bb == 0
    assert grade(shove, advice((FOLD, 1.0, 0.0), (CALL, 0.0, -2.0))).loss_bb == 2


def test_a_large_raises_error_excuses_only_that_raise():
    weighed = advice((FOLD, 0, 0, 0), (CALL, 1, 3, 1), (raise_to(100), 0, 0, 1.2), (raise_to(300), 0, 0, 4))
    spot = read_spot({"hero_pos": "HJ", "hole": "AhKd", "actions": ["UTG raise 3"]})
    wrong = [Decision(spot, played, weighed, 3.0).wrong for played in (FOLD, raise_to(100), raise_to(300))]
    assert wrong == [True, True, False]


def test_a_size_takes_its_error_from_the_size_that_gave_its_ev():
    weighed = advice((CALL, 1, 3, 0.1), (raise_to(100), 0, 2, 0.2), (raise_to(200), 0, 1, 4))
    assert (loss_bb(weighed, raise_to(145)), weighed.error_against(raise_to(145))) == (2, 4)
