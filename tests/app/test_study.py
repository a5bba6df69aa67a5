from dataclasses import replace

import pytest

from poker_advisor.app.browser.own_spots import OwnSpot
from poker_advisor.app.browser.study import Studied, spot_choices
from poker_advisor.coach.study.line import read_line
from poker_advisor.coach.study.setup import ALL_IN
from poker_advisor.coach.study.walk import Walk
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.notation import read_spot, write_spot
from poker_advisor.game.schema import convert

SHOVED = {"players": 3, "hero_pos": "BB", "stack_bb": 12, "stacks_bb": {"BTN": 8.25}, "actions": "BTN all-in"}
OWN = {"names": ["BB", "BTN"], "ranges": ["AA", "KK"], "stacks": ["10", "20"], "pot": "5,5", "board": "2c7d9h"}


@pytest.mark.parametrize(
    "terms",
    [
        {"ante_bb": 0.125, "rake": {"rate": 0.045, "cap_bb": 2.5}},
        {"bb_ante_bb": 1, "payouts": [1500, 300, 200.5], "bounty": "progressive 20, BTN 150", "players_left": 4},
        {"payouts": [500, 300, 200], "players_left": 30, "average_stack_bb": 25},
    ],
)
def test_a_spots_address_gives_the_same_spot_back(terms):
    spot = read_spot(SHOVED | terms)
    studied = convert(spot_choices(spot), Studied, lenient=True)
    assert write_spot(replace(Walk(studied.spot(), read_line(studied.line)).spot(), hand_id="")) == write_spot(spot)


def own(**changes):
    return convert(OWN | changes, OwnSpot, lenient=True).setup()


def test_the_solvers_fields_are_read_as_people_type_them():
    setup = own(flop="33%, 75 / All in", turn="", river="150;50", rake="5", cap="3 bb")
    assert setup.bets == ((0.33, 0.75, ALL_IN), (), (0.5, 1.5))
    assert (setup.pot, setup.spec.stack, setup.format.rake.cap) == (550, 1000, 300)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"flop": "0.5"}, "bet size must be a number from 1"),
        ({"stacks": ["10", ""]}, "A stack must be"),
        ({"ranges": ["AA", "KZ"]}, "the range of BTN"),
        ({"names": ["BB"]}, "2 to 10 players"),
        ({"made": "Ks"}, "one street"),
    ],
)
def test_a_wrong_field_is_named(changes, cause):
    with pytest.raises(AdvisorError, match=cause):
        own(**changes)
