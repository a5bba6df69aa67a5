from poker_advisor.game.cards import parse_hole
from poker_advisor.game.spot import Doubt
from poker_advisor.game.tokens import Acted, HandEnded, Kind
from poker_advisor.session.messages import Announce, ScanRequest
from poker_advisor.session.requests import Control, EnterCards
from tests.session.rig import SOLVED, Rig, deal, to_flop

ACE_KING, QUEENS = parse_hole("AhKs"), parse_hole("QdQc")


def at_the_first_turn(**settings):
    rig = Rig(**settings)
    rig.apply(*deal("1"))
    return rig


def test_the_screen_is_read_half_a_second_after_the_deal_and_twice_more():
    rig, times = Rig(), []
    rig.apply(*deal("1")[:-1])
    for tick in range(1, 40):
        rig.wait(0.125)
        if len(rig.all(ScanRequest)) > len(times):
            times.append(tick * 0.125)
            rig.scan("AhKs")
    assert times == [0.5, 1.125, 2.125]


def test_a_sure_scan_is_used_and_an_unsure_one_asks():
    rig = at_the_first_turn()
    rig.scan("AhKs", sure=False)
    assert (rig.view.hole, rig.view.proposal) == (None, ACE_KING)
    rig.ask(Control.ACCEPT_SCAN)
    assert (rig.view.spot.hole, rig.view.proposal) == (ACE_KING, None)


def test_a_refused_read_is_not_proposed_again_until_the_user_scans():
    rig = at_the_first_turn()
    rig.scan("AhKs", sure=False)
    rig.ask(Control.REFUSE_SCAN)
    rig.scan("AhKs")
    assert (rig.view.hole, rig.view.proposal) == (None, None)
    rig.ask(Control.SCAN)
    rig.scan("AhKs")
    assert rig.view.hole == ACE_KING


def test_typed_cards_are_never_overwritten_and_teach_the_scanner():
    rig = at_the_first_turn()
    rig.ask(EnterCards(QUEENS))
    assert rig.all(ScanRequest)[-1].task == EnterCards(QUEENS)
    rig.scan("AhKs")
    rig.apply(*to_flop("1"))
    assert rig.view.spot.hole == QUEENS


def test_a_scan_of_the_last_hand_is_dropped_and_its_cards_are_named_to_the_scanner():
    rig = at_the_first_turn()
    old = rig.all(ScanRequest)[-1]
    rig.scan("AhKs")
    rig.apply(Acted("1", 0, Kind.FOLD), HandEnded("1"), *deal("2"))
    rig.scan("AhKs", request=old)
    assert (rig.view.hole, rig.all(ScanRequest)[-1].previous) == (None, ACE_KING)


def test_a_scanned_card_that_comes_on_the_board_is_dropped():
    rig = at_the_first_turn()
    rig.scan("AhKs")
    rig.apply(*to_flop("1", "Ah7c2h"))
    assert rig.view.hole is None


def test_the_cards_are_asked_for_only_once_the_scans_after_the_deal_have_failed():
    rig = at_the_first_turn()
    for _ in range(3):
        assert (rig.view.reading, rig.view.needs) == (True, None)
        rig.scan(None)
        rig.wait(1)
    assert (rig.view.reading, rig.view.needs) == (False, "Enter your cards")


def test_a_typed_card_that_comes_on_the_board_is_named_and_gets_no_advice():
    rig = at_the_first_turn()
    rig.ask(EnterCards(ACE_KING))
    rig.apply(*to_flop("1", "Ah7c2h"))
    assert (rig.view.needs, rig.view.spot.hole) == ("Ah is used twice", None)


def test_a_later_read_that_disagrees_asks_to_verify_the_cards():
    rig = at_the_first_turn()
    rig.scan("AhKs")
    rig.advise(SOLVED)
    rig.scan("AhKc", sure=False)
    assert (rig.view.hole, rig.view.advice.doubts) == (ACE_KING, (Doubt.CARDS,))


def test_clearing_forgets_the_cards_but_not_the_hand():
    rig = at_the_first_turn()
    rig.scan("AhKs")
    rig.ask(Control.CLEAR)
    assert (rig.view.hole, rig.view.spot.to_call) == (None, 5)


def test_a_turn_without_cards_is_announced_at_once_when_nothing_scans():
    rig = at_the_first_turn(scan=False)
    assert (rig.all(ScanRequest), [effect.decision.advice for effect in rig.all(Announce)]) == ([], [None])
