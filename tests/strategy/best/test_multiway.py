from dataclasses import replace

import numpy as np
import pytest

from poker_advisor.equity.calculator import calculate
from poker_advisor.equity.ranges import Range
from poker_advisor.game.betting import rounds
from poker_advisor.game.cards import combo_index, parse_hole
from poker_advisor.game.spot import CALL, FOLD
from poker_advisor.game.tokens import Kind
from poker_advisor.search.context import Context
from poker_advisor.search.search import profiles_of
from poker_advisor.strategy.baselines.simulation.playout import Playout
from poker_advisor.strategy.best import BestStrategy
from poker_advisor.strategy.registry import get_strategy
from tests.strategy.best.spots import THREE_WAY, choice_of, spot_of

ALL_IN = THREE_WAY + "BB bet 10, CO raise 50"
STACKS = {"BB": 12.5, "CO": 52.5, "BTN": 100}


def test_side_pots_go_to_those_who_paid_for_them():
    spot = spot_of(
        "BTN",
        "QhQd",
        "Ks8c3d2h7h",
        THREE_WAY + "BB check, CO check, BTN check / " * 2 + "BB bet 10, CO raise 50",
        stacks_bb=STACKS,
    )
    holes = {spot.hero: "QhQd", 2: "JcJd", 5: "KhTh"}
    ranges = {player: Range.of(parse_hole(hole)).weights for player, hole in holes.items()}
    playout = Playout(spot, rounds(spot)[-1], ranges, profiles_of(spot, Context()), (FOLD, CALL), 20, 0)
    assert spot.bb(playout.results.mean(axis=1)).tolist() == [0, 80 - 50]  # The side pot only, less the call.


def test_calling_all_in_is_worth_the_equity_in_each_pot():
    best, spot = BestStrategy(effort=1), spot_of("BTN", "AhQh", "Kh8h3d", ALL_IN, stacks_bb=STACKS)
    call, ranges = choice_of(best.advise(spot, Context()), Kind.CALL), best.ranges(spot, Context())
    main, side = (
        calculate([Range.of(spot.hole), *map(ranges.get, each)], spot.board).equity[0] for each in ((2, 5), (2,))
    )
    assert 0 < call.error_bb < 6
    assert call.ev_bb == pytest.approx(main * 38 + side * 80 - 50, abs=3)


def test_strong_hands_put_chips_in_and_air_gives_up(best):
    def advise(hole, story):
        return best.advise(spot_of("BTN", hole, "Kh8c3d", THREE_WAY + story), Context())

    assert advise("8h8d", "BB check, CO check").action.kind is Kind.BET
    assert advise("8h8d", "BB bet 6, CO call").action != FOLD
    air = advise("6s5s", "BB bet 6, CO raise 20")
    assert air.action == FOLD and air.source == "multiway solver"
    assert all(choice.ev_bb < 0 for choice in air.mix if choice.action != FOLD)


def test_the_range_policy_folds_the_weak_and_keeps_the_strong(best):
    spot = spot_of("BTN", "8h8d", "Kh8c3d", THREE_WAY + "BB bet 6, CO call")
    policy = best.range_policy(replace(spot, hole=None), Context())
    weak, strong = (combo_index(parse_hole(hole)) for hole in ("6s5s", "8h8d"))
    assert (policy[FOLD][weak], policy[FOLD][strong]) == pytest.approx((1, 0), abs=0.01)
    assert np.allclose(sum(policy.values())[best.ranges(spot, Context())[spot.hero].weights > 0], 1)


def test_the_heads_up_solver_takes_over_when_a_fold_leaves_two(best):
    spot = spot_of("BTN", "KdQd", "Kh8c3d", THREE_WAY + "BB bet 6, CO fold")
    advice = best.advise(spot, Context())
    assert (advice.source, advice.action.kind is Kind.FOLD) == ("solver", False)


def test_a_check_in_a_crowd_is_never_worth_less_than_a_fold(best):
    story = "UTG raise 2.5, HJ call, CO call, BTN call, SB raise 9.5, UTG call, HJ call, CO call, BTN call /"
    result = best.solve(spot_of("SB", "AhAs", "9c8c7d", story), Context())
    assert np.nanmin(result.evs_bb[0]) > -0.02 * 48.5


def test_a_full_table_of_limpers_is_answered(best):
    seats = "UTG", "UTG1", "UTG2", "UTG3", "LJ", "HJ", "CO", "BTN", "SB"
    story = ", ".join(f"{seat} call" for seat in seats) + ", BB check / SB bet 5, BB call"
    assert best.advise(spot_of("UTG", "8h8d", "Kh8c3d", story, players=10), Context()).action != FOLD


def test_the_simulation_is_a_strategy_of_its_own():
    def advise(hole):
        return get_strategy("simulation").advise(
            spot_of("BTN", hole, "Kh8c3d", THREE_WAY + "BB bet 6, CO raise 20"), Context()
        )

    assert advise("6s5s").action == FOLD
    assert choice_of(advise("8h8d"), Kind.CALL).ev_bb > 10


def advice_for(position, hole, board, story, stacks, **more):
    spot = spot_of(position, hole, board, story, len(stacks), stacks_bb=stacks, **more)
    return BestStrategy(1).advise(spot, Context(exploit=False))


def test_a_caller_is_not_folded_unasked_for_a_few_chips_more():
    stacks = {"UTG": 4.7, "HJ": 28.1, "CO": 14.75, "BTN": 5.1, "SB": 2.4, "BB": 4.7}
    assert choice_of(advice_for("HJ", "JcTd", "", "UTG all-in", stacks, ante_bb=0.2), Kind.CALL).ev_bb > -1.5


def test_a_crumb_of_a_stack_behind_does_not_make_limping_pay():
    stacks = {"UTG": 17.2, "UTG1": 35.6, "LJ": 0.3, "HJ": 15.9, "CO": 31.3, "BTN": 23.8, "SB": 12.8, "BB": 30}
    assert advice_for("UTG", "Qs8h", "", "", stacks, ante_bb=0.094).action.kind is Kind.FOLD


def test_a_dry_side_pot_leaves_a_hand_its_share_of_the_main_one():
    stacks = {"HJ": 2.225, "CO": 4.225, "BTN": 10.35, "SB": 16.04, "BB": 1.625}
    story = "BTN call, SB call, BB check / SB check, BB all-in, BTN call"
    assert choice_of(advice_for("SB", "9d7d", "TcQd9c", story, stacks, ante_bb=0.2), Kind.CALL).ev_bb > 0
