from dataclasses import replace
from itertools import islice

import pytest

from poker_advisor.coach.review import grader
from poker_advisor.coach.review.hands import from_record
from poker_advisor.coach.review.summary import summarise
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.decision import Decision, Severity
from poker_advisor.game.notation import read_spot
from poker_advisor.game.spot import FOLD, Street
from poker_advisor.game.tokens import HoleDealt, Shown
from poker_advisor.search.context import Context
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.strategy.best import BestStrategy
from tests.coach.review.games import NAMES, calls_with_air, folds_the_nuts, played_by, told
from tests.strategy.best.spots import spot_of

SIX = {"names": NAMES, "button": 4}  # The hero is first to act.


@pytest.fixture(scope="module")
def sound(grade):
    return grade(played_by("tag", 30))


@pytest.fixture(scope="module")
def loose(grade):
    return [summarise(grade(played_by(style, 18))) for style in ("station", "maniac")]


def test_planted_blunders_head_the_list(grade, sound):
    hands = grade([folds_the_nuts(901), calls_with_air(902)])
    first, second, *_ = summarise(sound + hands).mistakes
    assert [(each.spot.hand_id, each.played.kind) for each in (first, second)] == [
        ("902", "call"),
        ("901", "fold"),
    ]
    assert first.severity is second.severity is Severity.BLUNDER
    assert 80 < first.loss_bb <= 97.5  # Five high beats only the rarest bluffs.
    assert second.loss_bb >= 43  # A royal flush wins at least the pot.


def test_a_mistake_is_judged_by_the_greatest_effort():
    story = "BTN raise 2.5, BB call / BB check, BTN check / BB check, BTN check / BB bet 2"
    spot = spot_of("BTN", "9h8h", "KsTd8c2d3h", story, players=2)
    [graded] = grader.grade_hand([Decision(spot, FOLD)], 1)
    assert graded.severity is Severity.MISTAKE
    assert graded.advice.mix == BestStrategy(3).weigh(spot, Context(exploit=False), FOLD).mix


def test_hidden_cards_and_later_cards_change_no_grade(grade):
    story = "raise 2.5, call, check, bet 2, raise 8, call, bet 89.5, call"

    def grades(board, villain):
        record = told(1, story, "9c9d", board, villain)
        dealt = [HoleDealt("1", 2, token.cards) for token in record.tokens if isinstance(token, Shown)][:1]
        tokens = (*record.tokens[:4], *dealt, *record.tokens[4:])  # As in a history that shows everyone's cards.
        return grade([replace(record, tokens=tokens)])[0].decisions

    usual = grades("Kh7s2d4c3h", "KsKd")
    assert len(usual) == 4 and all(each.loss_bb is not None for each in usual)
    assert grades("Kh7s2d4c3h", "6h5d") == grades("Kh7s2d4c9h", "QsJs") == usual
    other_turn = grades("Kh7s2d9s3h", "KsKd")
    assert other_turn[:3] == usual[:3] and other_turn[3] != usual[3]


def test_a_station_and_a_maniac_lose_far_more_than_a_sound_player(sound, loose):
    assert min(each.loss_per_100 for each in loose) > 3 * summarise(sound).loss_per_100


def test_pluribus_loses_far_less_than_a_station_and_a_maniac(grade, loose, shared_data):
    records = islice(read_histories([shared_data / "pluribus" / "hands.txt.gz"]), 60)
    assert min(each.loss_per_100 for each in loose) > 3 * summarise(grade(records, "Pluribus")).loss_per_100


def test_an_apparent_blunder_is_graded_two_efforts_higher(grade):
    *right, wrong = grade([folds_the_nuts(1)])[0].decisions
    for effort, decision in ((0, right[1]), (2, wrong)):
        spot, played = decision.spot, decision.played
        assert decision.advice == BestStrategy(effort).weigh(spot, Context(exploit=False), played)


def test_a_plain_fold_is_solved_at_a_higher_effort_when_that_is_asked_for():
    spot = read_spot({"hero_pos": "CO", "hole": "7c2d", "actions": "UTG call"})
    for asked, used in ((1, 0), (2, 2)):
        (graded,) = grader.grade_hand([Decision(spot, FOLD)], asked)
        assert graded.advice == BestStrategy(used).weigh(spot, Context(exploit=False), FOLD)


def test_limps_and_odd_sizes_before_the_flop_are_valued(grade):
    folds = ", fold" * 5
    stories = [f"call{', fold' * 4}, raise 5, fold", f"raise 6{folds}", f"raise 15{folds}", f"raise 100{folds}"]
    hands = grade(told(number, story, "7c2d", **SIX) for number, story in enumerate(stories))
    losses = [hand.decisions[0].loss_bb for hand in hands]
    assert 0.1 < losses[0] <= 1 and 0.1 < losses[1] < losses[2] <= losses[3]


def test_the_grid_holds_the_play_of_every_hand(grade):
    (decision,) = grade([told(1, "fold" + ", fold" * 4, "AcAd", **SIX)])[0].decisions
    actions, digits, _ = decision.grid.split("|")
    names = actions.split(",")
    cells = {name: digits[place * (len(names) + 1) :][: len(names) + 1] for place, name in enumerate(HAND_CLASSES)}
    assert names[0] == "fold"
    assert (cells["AA"][:2], cells["72o"][:2]) == ("k0", "kk")  # Wholly in the range; never and always folded.


def test_the_grid_has_the_verdicts_actions_and_the_range_of_whoever_has_acted(grade):
    decision = grade([folds_the_nuts(1)])[0].decisions[-1]
    actions, *_, theirs = decision.grid.split("|")
    assert [name.split()[0] for name in actions.split(",")] == [each.action.kind for each in decision.advice.mix]
    assert theirs.startswith("BB:") and len(theirs) == 3 + len(HAND_CLASSES) and len(set(theirs[3:])) > 5


def test_a_hand_without_cards_says_why_and_counts_in_no_rate(grade):
    hands = grade([folds_the_nuts(1)], "Mara")
    summary = summarise(hands)
    assert summary.ungraded == {"the player's cards are not on record": 6}
    assert summary.loss_per_100 is None and summary.winnings.net_bb == 11.5


def test_a_failure_of_the_engine_costs_one_decision(grade, monkeypatch):
    def write_grid(spot, *_):
        return 1 / (spot.street is not Street.FLOP) and "fold||all:1"

    monkeypatch.setattr(grader, "write_grid", write_grid)
    decisions = grade([folds_the_nuts(1)])[0].decisions
    assert [each.loss_bb is None for each in decisions] == [False, True, False, False]
    assert "ZeroDivisionError" in decisions[1].why_not


def test_the_parts_add_up_and_a_habit_is_named(grade, sound):
    story = "fold, fold, fold, fold, fold"
    hands = grade(told(900 + number, story, "AcAd", **SIX) for number in range(12))
    summary = summarise(sound + hands)
    assert summary.loss_per_100 == pytest.approx(
        sum(each.loss_bb for hand in sound + hands for each in hand.decisions) / 42 * 100
    )
    for parts in summary.parts.values():
        assert sum(part.loss_per_100 for part in parts) == pytest.approx(summary.loss_per_100)
        assert sum(part.mistakes for part in parts) == len(summary.mistakes)
    leak = summary.leaks[0]
    assert leak.title == "UTG first in: you fold too often" and leak.habit.mistakes >= 12


def test_an_all_in_counts_at_its_equity():
    result = from_record(told(1, "raise 100, call", "AcAd", "Kh7s2d4c3h", "KsKd"), "Hero").result
    assert result.net_bb == -100
    assert result.adjusted_bb == pytest.approx(200 * 0.82 - 100, abs=3)


def test_a_decision_keeps_the_id_that_release_0_1_0_gave_it():
    ids = [each.id for each in from_record(folds_the_nuts(1), "Hero").decisions]
    assert ids == ["9be5ff6866b4", "d93997044d22", "d9fedf0f9d9b", "6a141d6db59c"]
