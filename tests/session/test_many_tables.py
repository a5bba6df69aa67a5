import random
from dataclasses import replace

from poker_advisor.game.cards import parse_hole
from poker_advisor.game.tokens import Acted, HandEnded, Kind
from poker_advisor.session.messages import AdviceRequest, ScanRequest
from poker_advisor.session.requests import Control, EnterCards
from poker_advisor.session.scan_worker import ScanJob, pick_window
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import State
from poker_advisor.sources.clients.pokerstars_log import StarsLog
from poker_advisor.vision.geometry import Rect
from poker_advisor.vision.windows import Window
from tests.session.rig import SITE, SOLVED, Rig, deal, to_flop
from tests.sources.stars_log import hand_lines, random_hand

WINDOWS = [Window(number, f"Table {number}", Rect(0, 0, 800, 600)) for number in (7, 8)]


def picked(rig, name, windows=WINDOWS):
    table, look = rig.core.tables[name], [look for look in rig.all(ScanRequest) if look.table == name][-1]
    window, choices = pick_window(
        windows, ScanJob(look, SITE, table.settings, (), *rig.core.window_claims(table, rig.now))
    )
    return window and window.id, [choice.id for choice in choices]


def test_hands_that_overlap_get_tables_of_their_own_and_a_finished_table_is_reused():
    rig = Rig(SITE)
    rig.apply(*deal("1"), *deal("2"), *to_flop("1"), Acted("2", 0, Kind.FOLD), HandEnded("2"), *deal("3"))
    assert {name: (view.hand_id, len(view.board)) for name, view in rig.views.items()} == {
        "T": ("1", 3),
        "T #2": ("3", 0),
    }


def test_a_straggler_of_a_replaced_hand_opens_no_table():
    rig = Rig(SITE)
    rig.apply(*deal("1"), Acted("1", 0, Kind.FOLD), *deal("2"), HandEnded("1"))
    assert [view.hand_id for view in rig.views.values()] == ["2"]


def test_a_hand_that_could_be_in_two_windows_asks_and_scans_neither():
    rig = Rig(SITE)
    rig.apply(*deal("1"))
    assert picked(rig, "T") == (None, [7, 8])


def test_the_only_window_that_no_other_hand_holds_is_taken_unasked():
    rig = Rig(SITE)
    rig.apply(*deal("1"))
    rig.scan("AhKs", window=8)
    rig.apply(*deal("2"))
    assert picked(rig, "T #2") == (7, [])


def test_one_window_is_not_given_to_either_of_two_hands():
    rig = Rig(SITE)
    rig.apply(*deal("1"), *deal("2"))
    assert picked(rig, "T #2", WINDOWS[:1]) == (None, [7])


def test_the_mode_is_chosen_once_for_all_of_a_clients_tables():
    rig = Rig(SITE)
    rig.apply(*deal("1"), *deal("2"))
    rig.ask(Mode.ADVICE, "T #2")
    assert [view.mode for view in rig.views.values()] == [Mode.ADVICE, Mode.ADVICE]


def test_an_error_at_one_table_spares_the_others_and_ends_with_its_hand():
    rig = Rig(SITE)
    rig.apply(*deal("1"), *deal("2"), Acted("1", 0, Kind.RAISE, "not chips"), *to_flop("2"))
    assert [view.state for view in rig.views.values()] == [State.ERROR, State.RUNNING]
    assert rig.view.status.problem
    rig.apply(HandEnded("1"), *deal("3"))
    assert (rig.view.state, rig.view.spot.hand_id) == (State.RUNNING, "3")


def test_removed_and_deserted_tables_go_away():
    rig = Rig(SITE)
    rig.apply(*deal("1"), *deal("2"), *deal("3"))
    rig.ask(Control.REMOVE, "T #3")
    assert list(rig.core.tables) == ["T", "T #2"]
    rig.wait(400)
    assert [view.removed for view in rig.views.values()] == [False, True, True]


def test_the_hand_after_a_showdown_stays_at_its_table_though_the_log_marks_no_end():
    rig, log, rng = Rig(SITE), StarsLog(), random.Random(4)
    for hand_id in range(1, 30):
        rig.apply(*(token for line in hand_lines(random_hand(rng, hand_id)) for token in log.take(line, rig.now)))
        rig.wait(3)
    assert list(rig.views) == ["T"]


def test_another_table_of_the_same_log_keeps_to_coach_mode_whatever_was_stored_for_it():
    rig = Rig(SITE, lambda _, first: replace(first, mode=Mode.ADVICE), mode=Mode.COACH)
    rig.apply(*deal("1"), *deal("2"))
    assert rig.views["T #2"].mode is Mode.COACH


def test_a_new_hand_goes_to_a_running_table_rather_than_a_stopped_one():
    rig = Rig(SITE)
    rig.apply(*deal("1"), *deal("2"), HandEnded("2"))
    rig.ask(Control.STOP, "T #2")
    rig.wait(1)
    rig.apply(HandEnded("1"), *deal("3"))
    assert rig.view.hand_id == "3"


def test_a_late_answer_for_a_removed_table_is_not_shown_at_the_next_of_its_name():
    rig = Rig(SITE, mode=Mode.ADVICE)
    rig.apply(*deal("1"), *deal("2"))
    rig.ask(EnterCards(parse_hole("AhKs")), "T #2")
    late = rig.all(AdviceRequest)[-1]
    rig.ask(Control.REMOVE, "T #2")
    rig.apply(*deal("3"))
    rig.ask(EnterCards(parse_hole("7c2d")), "T #2")
    rig.advise(SOLVED, late)
    assert (rig.views["T #2"].hand_id, rig.views["T #2"].advice) == ("3", None)
