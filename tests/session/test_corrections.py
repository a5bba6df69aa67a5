from poker_advisor.game.cards import parse_board, parse_hole
from poker_advisor.session.requests import EnterCards
from poker_advisor.session.view import Corrections
from tests.session.rig import Rig, deal, to_flop

CARDS, FLOP = EnterCards(parse_hole("AhKs")), parse_board("Ad7c2h")


def test_a_typed_price_beats_the_log_for_that_turn_only():
    rig = Rig()
    rig.apply(*deal("1"))
    rig.ask(CARDS)
    rig.ask(Corrections(to_call_bb=4))
    assert rig.view.spot.to_call == 40
    rig.apply(*to_flop("1"))
    assert rig.view.spot.to_call == 10


def test_a_corrected_board_keeps_the_betting_of_the_log():
    rig = Rig()
    rig.apply(*deal("1"), *to_flop("1", "Qd7c2h"))
    logged = rig.view.spot
    rig.ask(Corrections(board=FLOP))
    assert (rig.view.spot.board, rig.view.spot.moves) == (FLOP, logged.moves)


def test_an_impossible_figure_is_named_and_withdraws_the_advice():
    rig = Rig()
    rig.apply(*deal("1"), *to_flop("1"))
    rig.ask(CARDS)
    rig.ask(Corrections(pot_bb=2, to_call_bb=5))
    assert "must include the bet" in rig.view.needs
    assert rig.view.advice is None
