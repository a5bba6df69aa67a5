"""The opponents' likely hands, and the hero's outs against them."""

from dataclasses import replace

import pytest

from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import HAND_CLASSES, parse_board, parse_cards, parse_hole
from poker_advisor.game.notation import read_spot
from poker_advisor.search.context import Context
from poker_advisor.session.likely_hands import likely_hands, read_range
from poker_advisor.session.messages import AdviceRequest, Depth, RangesRead
from poker_advisor.session.requests import Control, EnterCards
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import LikelyHands
from poker_advisor.strategy.registry import get_strategy
from tests.session.rig import Rig, deal, to_flop


def read(held, hole, board):
    return read_range(0, Range.parse(held), parse_hole(hole), parse_board(board))


@pytest.mark.parametrize(
    ("held", "hole", "board", "outs"),
    [
        ("KQo", "7h6h", "Kd9h2h", "AhKhQhJhTh8h5h4h3h"),
        ("99", "7h6h", "Kh9h2c", "AhQhJhTh8h5h4h3h"),  # The two of hearts fills the set up.
        ("KQo, 43o", "AsJs", "Kd9h2c", "AhAdAc"),  # A jack only beats what is beaten already.
        ("KQo", "7h6h", "Kd9h2h3c3s", ""),
        ("43o", "AsAd", "Kd9h2c", ""),
    ],
)
def test_an_out_beats_most_of_what_is_ahead_now(held, hole, board, outs):
    assert set(read(held, hole, board).outs) == set(parse_cards(outs))


def test_groups_leave_out_the_hands_that_the_hero_blocks():
    groups = read("AK, KQ, QJs, 54s", "KsJs", "KdTh2c").groups  # 8, 8, 3 and 4 combinations are left.
    assert [(group.name, group.examples) for group in groups] == [
        ("top pair", ("AKo", "KQo", "AKs", "KQs")),
        ("draw", ("QJs",)),
        ("no pair", ("54s",)),
    ]
    assert [(round(23 * group.share, 6), round(23 * group.ahead, 6)) for group in groups] == [(16, 16), (3, 0), (4, 0)]
    assert read("AsKs", "AsAd", "") == LikelyHands(0)


def test_the_raiser_comes_first_with_stronger_hands_than_the_limper():
    spot = read_spot({"hero_pos": "BTN", "hole": "7c7d", "actions": ["UTG call", "HJ fold", "CO raise 5"]})
    raiser, limper, *_ = likely_hands(get_strategy("rules"), spot, Context())
    assert [spot.players[each.player].position for each in (raiser, limper)] == ["CO", "UTG"]
    aces, rags = HAND_CLASSES.index("AA"), HAND_CLASSES.index("72o")
    assert raiser.grid[aces] > 0.5 > 0.1 > raiser.grid[rags]


def test_they_are_shown_for_their_own_turn_only_and_never_in_coach_mode():
    rig = Rig()
    rig.apply(*deal("1"))
    rig.ask(EnterCards(parse_hole("AhKs")))
    rig.ask(Control.LIKELY_HANDS)
    ask = rig.all(AdviceRequest)[-1]
    assert ask.depth is Depth.LIKELY_HANDS
    answer = RangesRead(ask.spot, (LikelyHands(1),))
    rig.deliver(answer)
    assert rig.view.likely == answer.opponents
    rig.apply(*to_flop("1"))
    assert rig.view.likely == ()
    rig.deliver(replace(answer, spot=rig.view.spot))
    rig.ask(Mode.COACH)
    assert rig.view.likely == ()
