import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker_advisor.game.cards import parse_board, parse_hole
from poker_advisor.game.errors import SpotError
from poker_advisor.game.inference.sketch import sketch_spot
from poker_advisor.game.notation import write_spot
from poker_advisor.game.positions import Position, positions

HOLE = parse_hole("AhKs")
RIVER = parse_board("Ad7c2h9s3d")


def story(*arguments, **figures):
    return [
        action for action in write_spot(sketch_spot(HOLE, *arguments, **figures))["actions"] if "fold" not in action
    ]


def test_no_figures_before_the_flop_mean_an_unopened_pot():
    spot = sketch_spot(HOLE, (), Position.CO)
    assert (spot.pot.likely, spot.to_call, spot.doubts) == (1500, 1000, ())


def test_a_small_price_is_an_open_and_a_large_one_a_three_bet():
    assert story((), Position.BTN, to_call_bb=2.5) == ["HJ raise 2.5"]
    assert story((), Position.CO, to_call_bb=6.5) == ["CO raise 2.5", "SB raise 9"]


def test_the_betting_before_the_flop_adds_up_to_the_typed_pot():
    assert story((), Position.BTN, pot_bb=7.5, to_call_bb=5) == ["HJ call", "CO raise 5"]
    assert story((), Position.BB, pot_bb=7.5, to_call_bb=2) == ["CO raise 3", "BTN call"]
    assert story((), Position.CO, pot_bb=14, to_call_bb=7) == ["CO raise 3", "SB raise 10"]
    with pytest.raises(SpotError, match=r"cannot be 6 bb: with 5 bb to call it is 6\.5 bb"):
        sketch_spot(HOLE, (), Position.BTN, pot_bb=6, to_call_bb=5)


def test_a_bet_on_the_flop_follows_a_raise_and_a_call():
    assert story(RIVER[:3], Position.BB, pot_bb=7.5, to_call_bb=2) == [
        *("BTN raise 2.5", "BB call", "/", "BB check", "BTN bet 2")
    ]


@pytest.mark.parametrize(("cards", "pot", "raises"), [(4, 14, 1), (4, 52, 2), (4, 90, 3), (5, 30, 1), (5, 110, 2)])
def test_a_large_pot_comes_of_re_raises_and_not_of_overbets(cards, pot, raises):
    spot = sketch_spot(HOLE, RIVER[:cards], Position.BTN, pot_bb=pot)
    assert sum(not move.street for move in spot.raises) == raises
    assert all(move.added <= move.pot_before for move in spot.raises if move.street)
    assert spot.bb(sum(player.invested for player in spot.players)) == pytest.approx(pot, abs=0.01)


def test_a_pot_smaller_than_the_bet_is_refused():
    with pytest.raises(SpotError, match="must include the bet"):
        sketch_spot(HOLE, RIVER, Position.BB, pot_bb=5, to_call_bb=8)


@given(st.data(), st.integers(2, 10), st.sampled_from([0, 3, 4, 5]), st.integers(0, 300), st.integers(2, 300))
def test_the_typed_figures_come_back_with_a_legal_raise(data, players, cards, price, stack):
    position = data.draw(st.sampled_from(positions(players)))
    opponents, before = data.draw(st.integers(1, players - 1)), data.draw(st.integers(2, 200))
    figures = {"pot_bb": before + price, "to_call_bb": price, "stack_bb": stack}
    try:
        spot = sketch_spot(HOLE, RIVER[:cards], position, players=players, opponents=opponents, big_blind=20, **figures)
    except SpotError:
        assert not cards and (not price or before <= 2.5), "only the blinds and the least bet can stand in the way"
        return
    assert (spot.position, spot.me.stack, spot.pot.likely) == (position, stack * 20, (before + price) * 20)
    assert spot.to_call == min(price, stack) * 20
    assert spot.allows(spot.pot_sized(0.75))
    assert len(spot.opponents) == opponents if cards else spot.opponents
