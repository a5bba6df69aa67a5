from dataclasses import replace

import numpy as np
import pytest

from poker_advisor.equity.calculator import calculate
from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import Range
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.amount import Amount
from poker_advisor.game.cards import COMBOS, combo_index, parse_hole
from poker_advisor.game.spot import CALL, CHECK, FOLD, Action, Doubt
from poker_advisor.game.tokens import Kind
from poker_advisor.search.context import Context
from poker_advisor.search.search import Result
from poker_advisor.strategy.best import BestStrategy
from poker_advisor.strategy.reasons.postflop import explain
from tests.strategy.best.spots import CHECKED_DOWN, OPENED, choice_of, spot_of

RIVER = "Ks8s3s2d7h"
AS_SOLVED = Context(exploit=False)


@pytest.mark.parametrize(
    ("hole", "story", "kind"),
    [
        ("AsJs", "BB check", Kind.BET),
        ("AsJs", "BB bet 4", Kind.RAISE),
        ("AsJs", "BB bet 97.5", Kind.CALL),
        ("5h4h", "BB bet 97.5", Kind.FOLD),
        ("KhQd", "BB bet 1", Kind.RAISE),
    ],
)
def test_plain_river_decisions(best, hole, story, kind):
    assert best.advise(spot_of("BTN", hole, RIVER, CHECKED_DOWN + story), Context()).action.kind is kind


def test_a_river_call_is_worth_its_equity_against_the_tracked_range():
    best, spot = BestStrategy(effort=1), spot_of("BTN", "8h9h", RIVER, CHECKED_DOWN + "BB bet 1.93")
    advice, held = best.advise(spot, AS_SOLVED), best.ranges(spot, AS_SOLVED)[spot.opponents[0]]
    equity = calculate([Range.of(spot.hole), held], spot.board).equity[0]
    assert advice.equity == pytest.approx(equity)
    assert choice_of(advice, Kind.CALL).ev_bb == pytest.approx(equity * (5.5 + 2 * 1.93) - 1.93, abs=0.4)
    assert choice_of(advice, Kind.FOLD).ev_bb == 0
    assert f"{equity:.0%}" in advice.reasons[0] and f"{1.93 / (5.5 + 2 * 1.93):.0%}" in advice.reasons[0]


def test_a_bet_beyond_the_heros_stack_counts_only_as_far_as_it_is_matched(best):
    spot = spot_of("BTN", "AsJs", RIVER, CHECKED_DOWN + "BB bet 90", stacks_bb={"BTN": 12.5})
    assert choice_of(best.advise(spot, Context()), Kind.CALL).ev_bb == pytest.approx(5.5 + 10, abs=0.01)


def test_the_rake_comes_off_the_ev(best):
    spot = spot_of("BTN", "AsJs", RIVER, CHECKED_DOWN + "BB bet 97.5", rake={"rate": 0.05, "cap_bb": 3})
    assert choice_of(best.advise(spot, Context()), Kind.CALL).ev_bb == pytest.approx(5.5 + 97.5 - 3, abs=0.01)


def test_bigger_bets_are_folded_to_more(best):
    def folded(size):
        spot = spot_of("BTN", "8h9h", RIVER, CHECKED_DOWN + f"BB bet {size}")
        return np.average(
            best.range_policy(spot, AS_SOLVED)[FOLD], weights=best.ranges(spot, AS_SOLVED)[spot.hero].weights
        )

    assert folded(1) < folded(4) < folded(20) < folded(97.5)
    assert folded(4) == pytest.approx(4 / 9.5, abs=0.15)  # Where a bluff breaks even.


@pytest.mark.parametrize("board", [RIVER, "3s3cAd7h3d", "Ts9h3sAh6h"])
def test_a_wild_shove_is_called_often_enough_to_make_bluffing_it_pointless(best, board):
    spot = spot_of("BTN", "8h8d", board, CHECKED_DOWN + "BB bet 97.5")
    held = best.ranges(spot, AS_SOLVED)[spot.hero].weights
    calls = np.average(best.range_policy(spot, AS_SOLVED)[CALL], weights=held)
    assert calls == pytest.approx(5.5 / 103, abs=0.025)


def test_the_policy_for_the_range_is_the_advice_for_each_hand(best):
    spot = spot_of("BB", "QsJs", "Ts9d2c", OPENED + "BB check, BTN bet 2")
    policy = best.range_policy(replace(spot, hole=None), Context())
    for hole in map(parse_hole, ("QsJs", "7h3d", "TdTh")):
        mix = best.advise(replace(spot, hole=hole), Context()).mix
        assert {choice.action: choice.p for choice in mix} == {a: p[combo_index(hole)] for a, p in policy.items()}


def test_a_played_size_is_weighed_too(best):
    spot = spot_of("BB", "7h3d", "AsKd9c", OPENED)
    played = Action(Kind.BET, 40 * spot.big_blind)
    advice = best.weigh(spot, Context(), played)
    weighed = next(choice for choice in advice.mix if choice.action == played)
    assert weighed.p < 0.001 and weighed.ev_bb < choice_of(advice, Kind.CHECK).ev_bb - 1


def test_a_fixed_effort_gives_the_same_advice_whatever_came_before(best):
    flop, turn = OPENED + "BB check, BTN bet 3", OPENED + "BB check, BTN bet 3, BB call / BB check, BTN bet 17"
    best.advise(spot_of("BB", "QsJs", "Ts9d2c", flop), Context())
    spot = spot_of("BB", "QsJs", "Ts9d2c4h", turn)
    assert best.advise(spot, Context()) == BestStrategy(effort=0).advise(spot, Context())


def test_ranges_narrow_but_keep_every_possible_hand(best):
    story = "UTG raise 2.5, BB call / BB bet 30, UTG call / BB bet 1, UTG raise 2, BB call / BB bet 65"
    spot = spot_of("UTG", "7c2h", RIVER, story)
    reading, ranges = read_board(spot.board), best.ranges(spot, Context())
    assert ranges.keys() == {spot.hero, *spot.opponents}
    assert all(np.array_equal(held.weights > 0, reading.values > 0) for held in ranges.values())
    quiet = best.ranges(spot_of("UTG", "7c2h", RIVER, CHECKED_DOWN.replace("BTN", "UTG") + "BB check"), Context())
    loud, soft = (np.average(reading.strength, weights=each[spot.opponents[0]].weights) for each in (ranges, quiet))
    assert loud > soft + 0.1


def test_reasons_name_value_and_bluffs_from_the_spot(best):
    value = best.advise(spot_of("BTN", "4c4d", "KsJd4s", OPENED + "BB check"), Context()).reasons
    assert "for value" in value[0] and "top pair" in value[1]
    assert any(reason.startswith("Your range is ahead") for reason in value)
    spot = spot_of("BTN", "AsTd", RIVER, CHECKED_DOWN + "BB check")
    bluffs = sum(p for action, p in best.range_policy(spot, Context()).items() if action.to)
    held = best.ranges(spot, Context())[spot.hero].weights > 0.01
    bluff = COMBOS[np.argmax(bluffs * held * (read_board(spot.board).strength < 0.2))]
    assert best.advise(replace(spot, hole=bluff), Context()).reasons[0].startswith("Bluff: they fold")


@pytest.mark.parametrize(("hole", "blocks"), [("AsTd", True), ("AhTd", False)])
def test_a_blocker_is_named(hole, blocks):
    spot = spot_of("BTN", hole, RIVER, CHECKED_DOWN + "BB bet 4")
    held = Range.parse("AsQs, AsJs, KQ, KJ:0.1, 65s").without(spot.board).weights * 1.0
    held[[combo_index(parse_hole(flush)) for flush in ("AsQs", "AsJs")]] = 3
    result = Result((CALL,), None, None, 0, {spot.opponents[0]: held}, {}, "solver")
    reasons, _ = explain(spot, Advice((Choice(CALL, 1.0),), "solver"), result)
    assert any(reason.startswith("Your cards block") for reason in reasons) == blocks


def test_a_stranger_at_a_deep_table_of_two_gets_the_equilibrium(best):
    spot = spot_of("BTN", "8h9h", RIVER, CHECKED_DOWN + "BB bet 4", players=2)
    assert best.advise(spot, Context()) == best.advise(spot, Context(exploit=False))


def test_an_unsure_pot_is_flagged_only_if_it_could_change_the_action(best):
    def doubts(hole):
        spot = spot_of("BTN", hole, "KhJh8c7s", OPENED + "BB check, BTN check / BB bet 97.5")
        return best.advise(replace(spot, doubts=(Doubt.STACK, Doubt.HISTORY)), Context()).doubts

    assert doubts("Tc9c") == doubts("3c2d") == ()
    draw = spot_of("BTN", "5d4d", "KhJh3c2s", OPENED + "BB check, BTN check / BB bet 20", stack_bb=25)
    unsure = best.advise(replace(draw, pot=Amount(draw.pot.likely, draw.pot.likely, 6 * draw.pot.likely)), Context())
    assert (unsure.action, unsure.doubts) == (FOLD, (Doubt.POT,))
    assert best.advise(replace(draw, pot=Amount.exactly(6 * draw.pot.likely)), Context()).action != FOLD


@pytest.mark.parametrize("board", ["Ks8s3s2d7h", "9c9d4h4s", "Jh7h2h"])
def test_the_suits_names_change_nothing(best, board):
    story = OPENED + "BB check, BTN bet 2.7, BB call / " * (len(board) // 2 - 3) + "BB check, BTN bet 3.1"
    mixes = []
    for suits in "cdhs", "hscd", "sdch":
        renamed = str.maketrans("cdhs", suits)
        flop = board[4:6] + board[:4] if suits[0] == "h" else board[:6]
        spot = spot_of("BB", "AcQs".translate(renamed), (flop + board[6:]).translate(renamed), story)
        mixes.append(best.advise(spot, Context()).mix)
    assert mixes[0] == mixes[1] == mixes[2]


def test_the_heros_range_is_the_one_that_was_advised_whatever_size_follows(best):
    first = spot_of("BB", "QsJs", "Ts9d2c4h", OPENED + "BB check, BTN check /")
    checks = best.ranges(first, AS_SOLVED)[first.hero].weights * best.range_policy(first, AS_SOLVED)[CHECK]
    for size in 1, 30:
        later = spot_of("BB", "QsJs", "Ts9d2c4h", OPENED + f"BB check, BTN check / BB check, BTN bet {size}")
        held = best.solve(later, AS_SOLVED).ranges[first.hero]
        assert held == pytest.approx(checks / checks.max(), abs=0.025)  # The tremble.


def test_a_bubble_folds_what_chips_would_call_after_the_flop(best):
    table = {"players": 4, "stack_bb": 20, "stacks_bb": {"SB": 60, "CO": 1}}
    spots = (
        spot_of("BB", "Ah5h", "Kh9h6c", "SB raise 2, BB call / SB all-in", **table, payouts=p) for p in ([], [1] * 3)
    )
    chips, bubble = (best.advise(spot, AS_SOLVED) for spot in spots)
    assert choice_of(bubble, Kind.CALL).ev_bb < choice_of(chips, Kind.CALL).ev_bb - 5
    assert bubble.action == FOLD


@pytest.mark.parametrize(("board", "story"), [(RIVER[:6], "BB check"), (RIVER[:8], "BB check, BTN check / BB bet 3")])
def test_the_answer_does_not_depend_on_the_threads(board, story):
    spot, advice = spot_of("BTN", "KhQd", board, OPENED + story), []
    for threads in (1, 3):
        best = BestStrategy(effort=0)
        advice.append(best.advise(spot, Context(threads=threads)))
        assert best._resolver.cache.latest._solver._layout.threads == threads
    assert advice[0] == advice[1]
