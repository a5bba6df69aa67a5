from dataclasses import replace

from poker_advisor.game.advice import Choice
from poker_advisor.game.cards import parse_hole
from poker_advisor.game.spot import CALL, FOLD, Action
from poker_advisor.game.tokens import Acted, HandEnded, HoleDealt, Kind
from poker_advisor.session.messages import AdviceRequest, Announce, CancelAdvice, Depth, Failed, Record, Remember
from poker_advisor.session.requests import Control
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import Phase, State
from tests.session.rig import QUICK, SITE, SOLVED, Rig, deal, to_flop


def dealt(hand):
    *before, request = deal(hand)
    return [*before, HoleDealt(hand, 0, parse_hole("AhKs")), request]


def test_quick_advice_shows_at_once_and_the_solved_one_replaces_it():
    rig = Rig()
    rig.apply(*dealt("1"))
    rig.advise(QUICK)
    assert (rig.view.advice, rig.all(Announce)) == (QUICK, [])
    rig.advise(SOLVED)
    assert rig.view.advice == SOLVED
    assert [job.depth for job in rig.all(AdviceRequest)] == [Depth.QUICK, Depth.DEEP]
    assert [effect.decision.advice for effect in rig.all(Announce)] == [SOLVED]


def test_a_solver_that_is_long_overdue_does_not_hold_up_the_announcement():
    rig = Rig()
    rig.apply(*dealt("1"))
    rig.advise(QUICK)
    rig.wait(10)
    rig.advise(SOLVED)
    assert ([effect.decision.advice for effect in rig.all(Announce)], rig.view.advice) == ([QUICK], SOLVED)


def test_thinking_ahead_begins_once_the_log_pauses():
    rig = Rig()
    rig.apply(*dealt("1"), *to_flop("1")[:3])
    assert Depth.AHEAD not in [job.depth for job in rig.all(AdviceRequest)]
    rig.wait(0.1)
    rig.wait(0.1)
    assert [job.depth for job in rig.all(AdviceRequest)].count(Depth.AHEAD) == 1


def test_a_turn_is_drawn_without_advice_only_if_that_is_slow_to_come():
    rig = Rig()
    rig.core.apply(rig.feed, dealt("1"), 0.0)
    assert rig.core.views(0.01) == []
    assert [view.phase for view in rig.core.views(0.1)] == [Phase.TURN]


def test_advice_for_a_turn_that_has_passed_is_never_shown():
    rig = Rig()
    rig.apply(*dealt("1"))
    rig.advise(QUICK)
    late = rig.all(AdviceRequest)[-1]
    rig.apply(*to_flop("1"))
    rig.advise(SOLVED, late)
    assert (rig.view.phase, rig.view.advice) == (Phase.TURN, None)
    assert CancelAdvice("T") in rig.effects[rig.effects.index(late) :]


def test_turns_that_arrive_together_are_each_journalled_with_what_was_played():
    rig = Rig(budget_seconds=0)
    rig.apply(*dealt("1"), *to_flop("1"), Acted("1", 0, Kind.FOLD), HandEnded("1"))
    for job in rig.all(AdviceRequest):
        rig.advise(SOLVED, job)
    assert [(len(e.decision.spot.board), e.decision.played) for e in rig.all(Record)] == [(0, CALL), (3, FOLD)]
    assert len(rig.all(Announce)) == 2


def test_starting_in_mid_hand_repeats_no_earlier_turn():
    rig = Rig()
    rig.apply(*dealt("1"), *to_flop("1"), past=True)
    assert [len(job.spot.board) for job in rig.all(AdviceRequest)] == [3]


def test_coach_mode_holds_the_advice_back_until_the_recap_gives_its_cost():
    rig = Rig(SITE)
    rig.apply(*dealt("1"))
    rig.advise(SOLVED)
    assert (rig.view.mode, rig.view.notice, rig.view.advice, rig.view.recap) == (Mode.COACH, True, None, ())
    assert [effect.decision.advice for effect in rig.all(Announce)] == [None]
    rig.apply(Acted("1", 0, Kind.FOLD))
    assert [(recap.played, recap.advice, recap.loss_bb) for recap in rig.view.recap] == [(FOLD, SOLVED, 2.5)]


def test_a_turn_played_before_the_solver_answered_is_solved_for_the_recap():
    rig = Rig()
    rig.apply(*dealt("1"))
    rig.advise(QUICK)
    rig.apply(Acted("1", 0, Kind.FOLD), HandEnded("1"))
    assert rig.all(AdviceRequest)[-1].depth is Depth.RECAP
    rig.advise(SOLVED)
    assert rig.view.recap[0].loss_bb == 2.5


def test_choosing_a_mode_ends_the_notice_and_stores_only_that():
    rig = Rig(SITE, scan=False)
    rig.ask(Mode.ADVICE)
    assert not rig.view.notice
    assert rig.all(Remember) == [Remember("T", {"mode": Mode.ADVICE})]


def test_a_failed_solve_shows_and_leaves_the_quick_advice_standing():
    rig = Rig()
    rig.apply(*dealt("1"))
    rig.advise(QUICK)
    rig.deliver(Failed("out of memory", rig.all(AdviceRequest)[-1].revision))
    assert (rig.view.advice.source, rig.view.advice.final, rig.view.status.text) == ("quick", True, "out of memory")


def test_without_recovery_an_error_halts_the_table_until_it_is_started():
    rig = Rig(recover=False)
    rig.apply(*dealt("1"))
    rig.deliver(Failed("broken", rig.all(AdviceRequest)[-1].revision))
    rig.apply(*dealt("2"))
    assert (rig.view.state, rig.view.spot) == (State.ERROR, None)
    rig.ask(Control.START)
    assert rig.view.spot.hand_id == "2"


def test_a_stopped_table_gives_no_advice():
    rig = Rig()
    rig.ask(Control.STOP)
    rig.apply(*dealt("1"))
    assert (rig.view.state, rig.all(AdviceRequest)) == (State.STOPPED, [])


def test_a_client_that_restarts_may_reuse_a_hand_id():
    rig = Rig()
    rig.apply(*dealt("1"), *to_flop("1"))
    rig.apply(*dealt("1"))
    assert (rig.view.board, rig.view.decision) == ((), 3)


def test_stopping_and_starting_during_a_turn_journals_it_once():
    rig = Rig()
    rig.apply(*dealt("1"))
    rig.advise(SOLVED)
    rig.ask(Control.STOP)
    assert (rig.view.advice, rig.view.spot) == (None, None)
    rig.ask(Control.START)
    rig.advise(SOLVED)
    rig.apply(Acted("1", 0, Kind.FOLD))
    assert ([effect.decision.played for effect in rig.all(Record)], len(rig.all(Announce))) == ([FOLD], 1)


def test_with_no_time_to_think_the_recap_of_a_fast_turn_is_final():
    rig = Rig(budget_seconds=0)
    rig.apply(*dealt("1"), Acted("1", 0, Kind.FOLD))
    rig.advise(QUICK)
    assert rig.view.recap[0].advice.final


def test_in_fast_fold_play_a_recap_is_kept_until_there_has_been_time_to_read_it():
    rig = Rig(SITE)
    for hand in "123":
        rig.apply(*dealt(hand))
        rig.advise(SOLVED)
        rig.wait(10)  # Time at a turn does not count: the recap is covered.
        rig.apply(Acted(hand, 0, Kind.FOLD))
        rig.wait(1)
    assert [(recap.spot.hand_id, recap.loss_bb) for recap in rig.view.missed] == [("1", 2.5), ("2", 2.5)]
    assert [recap.spot.hand_id for recap in rig.view.recap] == ["3"]
    rig.wait(5)
    rig.apply(*dealt("4"))
    assert (rig.view.missed, rig.view.recap) == ((), ())


def test_a_recap_that_is_solved_only_hands_later_still_gets_its_cost():
    rig = Rig(SITE)
    rig.apply(*dealt("1"))
    rig.advise(QUICK)
    rig.apply(Acted("1", 0, Kind.FOLD))
    slow = rig.all(AdviceRequest)[-1]
    rig.wait(10)
    rig.apply(*dealt("2"), Acted("2", 0, Kind.FOLD))
    rig.advise(SOLVED, slow)
    assert [recap.loss_bb for recap in rig.view.missed] == [2.5]


def test_a_size_that_the_advice_did_not_weigh_is_valued_once_for_the_recap():
    rig, shove = Rig(), Action(Kind.RAISE, 1000)
    rig.apply(*dealt("1"))
    rig.advise(SOLVED)
    rig.apply(Acted("1", 0, Kind.RAISE, 1000), Acted("1", 1, Kind.FOLD), HandEnded("1"))
    assert (rig.all(AdviceRequest)[-1].played, rig.view.recap[0].advice.final) == (shove, False)
    rig.advise(replace(SOLVED, mix=(*SOLVED.mix, Choice(shove, 0.0, -1.5))))
    assert [(recap.advice, recap.loss_bb) for recap in rig.view.recap] == [(SOLVED, 4.0)]
    assert len(rig.all(AdviceRequest)) == 2
