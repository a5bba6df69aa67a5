from dataclasses import replace

import numpy as np
import pytest

from poker_advisor.coach.study.advisor_view import walk_view
from poker_advisor.coach.study.flops import sample_flops
from poker_advisor.coach.study.line import line_of, read_line
from poker_advisor.coach.study.locks import Lock
from poker_advisor.coach.study.setup import Setup, setup_of
from poker_advisor.coach.study.solves import Solves
from poker_advisor.coach.study.spot_text import first_spot
from poker_advisor.coach.study.street import Means
from poker_advisor.coach.study.walk import Walk
from poker_advisor.equity.made_hands import draw_groups, made_groups
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import combo_index, parse_board, parse_cards, parse_hole, rank_of, suit_of
from poker_advisor.game.errors import AdvisorError, SpotError
from poker_advisor.game.format import Format, Rake
from poker_advisor.game.hand import Hand
from poker_advisor.game.notation import read_spot
from poker_advisor.game.tokens import Acted, HandStarted, Kind, Post, Posted, Seat
from poker_advisor.solver.postflop.cache import SolveCache
from poker_advisor.solver.postflop.solver import TooLarge
from poker_advisor.solver.postflop.tree import SolverError
from poker_advisor.strategy.best import BestStrategy
from tests.spots import CHECKED_TO_RIVER, random_spots, told

STRATEGY = BestStrategy(0)


def setup_with(board, first, last, **more):
    ranges = Range.parse(first), Range.parse(last)
    return Setup(("BB", "BTN"), ranges, 1000, (1000, 1000), parse_board(board), **more)


def nuts_or_air(**more):
    return setup_with("2c2d7h8sJc", "AA,33", "KK", bets=((), (), (1.0,)), **more)


def viewer(setup, **means):
    solves = Solves()
    return lambda line="", *locks: solves.follow(setup, read_line(line), Means(**means), locks).view


def held(scene, side, hands):
    return scene.summary(side, np.flatnonzero(Range.parse(hands).weights))


def test_nuts_or_air_against_a_bluff_catcher_has_the_textbook_solution():
    scene = (view := viewer(nuts_or_air()))()
    assert scene.summary(0).equity == pytest.approx(0.5)
    assert held(scene, 0, "AA").mix[1] > 0.97
    assert held(scene, 0, "33").mix[1] == pytest.approx(0.5, abs=0.04)  # One bluff to two value bets.
    assert scene.summary(0).ev_bb == pytest.approx(7.5, abs=0.1)
    scene = view("r10")
    assert (scene.pot_bb, scene.trail[0].all_in) == (20, True)
    assert scene.summary(1).equity == pytest.approx(1 / 3, abs=0.02)
    assert scene.summary(1).mix == pytest.approx((0.5, 0.5), abs=0.04)
    assert view("r10-f").remark == "BB wins the pot."


def test_a_lock_is_exploited_and_taking_it_off_brings_the_solution_back():
    view, folds_more = viewer(nuts_or_air()), Lock(("r10",), "", (70, 30))
    assert view("r10", folds_more).summary(1).mix == pytest.approx((0.7, 0.3), abs=0.01)
    assert held(view("", folds_more), 0, "33").mix[1] > 0.95
    assert held(view(), 0, "33").mix[1] == pytest.approx(0.5, abs=0.04)


def test_a_range_that_is_made_to_fold_gives_up_its_worst_hands_and_a_class_leaves_the_others_free():
    view = viewer(setup_with("2c2d7h8sJc", "AA,33", "JJ,KK,54s", bets=((), (), (1.0,))))
    scene = view("r10", Lock(("r10",), "", (60, 40)))
    assert scene.summary(1).mix[0] == pytest.approx(0.6, abs=0.01)
    assert (held(scene, 1, "JJ").mix[0], held(scene, 1, "54s").mix[0]) == pytest.approx((0, 1), abs=0.01)
    scene = view("r10", Lock(("r10",), "Full house", (100, 0)))
    assert held(scene, 1, "JJ").mix[0] == pytest.approx(1) and held(scene, 1, "KK").mix[0] < 0.9
    with pytest.raises(SolverError, match="take it off"):
        view("", Lock(("r10",), "", (1, 1, 1)))


def test_rake_and_prizes_change_the_solution():
    def bluffs(**more):
        return held(viewer(nuts_or_air(**more))(), 0, "33").mix[1]

    assert bluffs(format=Format(rake=Rake(0.2, 10_000))) == pytest.approx(10 / 14, abs=0.04)  # A call wins 14 for 10.
    assert bluffs(format=Format(payouts=(50, 50)), others=(100,)) > 0.95  # On the bubble a call is far dearer.


@pytest.mark.parametrize("quick", [True, False])
def test_any_turn_and_river_can_be_dealt_and_taken_back_with_the_ranges_carried_along(quick):
    view = viewer(setup_with("Ks8h5h", "88:0.5,A8s:0.5,76s:0.5", "AKs,JJ,QhJh", quick=quick))
    before = view("x-x")
    assert before.deals == 1
    for turn in ("8c", "2d"):
        for side, earlier in zip(view(f"x-x-{turn}").sides, before.sides, strict=True):
            assert side.weights == pytest.approx(Range(earlier.weights).without(parse_cards(turn)).weights, abs=1e-4)
    scene = view("x-x-2d-x-x-Ah")
    assert scene.board == parse_board("Ks8h5h2dAh") and len(scene.trail) == 6
    for line, cause in (("x-x-Ks", "used twice"), ("x-2d", "no such cards"), ("r1.23", "no move r1.23")):
        with pytest.raises(AdvisorError, match=cause):
            view(line)


def test_three_ranges_are_solved_and_go_on_heads_up_once_one_folds():
    ranges = tuple(map(Range.parse, ("KK,43s", "22:0.5,QQ", "AK,JJ")))
    setup = Setup(("SB", "BB", "BTN"), ranges, 1000, (3000, 2000, 3000), parse_board("Ks8h5h9d"), ((), (1.0,), (1.0,)))
    scene = (view := viewer(setup))("r10")
    assert scene.sides[scene.choices.side].name == "BB" and held(scene, 1, "22").mix[0] > 0.95
    before, river = view("r10-f-c"), view("r10-f-c-2c")
    assert ([(side.name, side.stack_bb) for side in river.sides], river.pot_bb) == ([("SB", 20), ("BTN", 20)], 30)
    assert river.summary(1).combos == pytest.approx(before.summary(1).combos, abs=0.01) and river.summary(1).equity
    assert view("r10-f-f").remark == "SB wins the pot."


def test_a_stopped_solve_stands_can_go_on_and_is_kept_on_disk(tmp_path):
    setup, solves, means = setup_with("Ks8h5h2d", "80%", "80%"), Solves(), Means(threads=2, cache=SolveCache(tmp_path))
    begun = solves.follow(setup, (), means, keep_going=lambda: False)
    assert 0 < begun.progress < 1 and begun.exploitability_pct > 0.5
    assert solves.follow(setup, (), means, stopped=True).exploitability_pct == begun.exploitability_pct
    done = solves.follow(setup, (), means)
    assert done.progress == 1 and done.exploitability_pct <= 0.5
    again = Solves().follow(setup, (), means, keep_going=lambda: False)
    assert (again.progress, again.exploitability_pct) == (1, done.exploitability_pct)


def test_what_cannot_be_solved_is_refused_with_the_remedy():
    wide = replace(setup_with("Ks8h5h", "random", "random", quick=False), stacks=(20_000, 20_000))
    with pytest.raises(TooLarge, match=r"limit is 100 MB.*Quick flop.*fewer bet sizes"):
        viewer(wide, memory_mb=100)()
    with pytest.raises(SolverError, match="BTN has no hand"):
        viewer(setup_with("Ks8h5h", "AA", "KsQs"))()
    with pytest.raises(SolverError, match="pick a board"):
        viewer(replace(wide, board=wide.board[:2]))()


def test_sampled_flops_have_the_textures_of_all_flops():
    flops = sample_flops(200)
    suits, ranks = ([len({of(card) for card in flop}) for flop in flops] for of in (suit_of, rank_of))
    assert len(set(flops)) == 200 and all(len(set(flop)) == 3 for flop in flops)
    assert [suits.count(count) / 200 for count in (1, 2, 3)] == pytest.approx([0.052, 0.551, 0.398], abs=0.01)
    assert ranks.count(3) / 200 == pytest.approx(0.828, abs=0.01)


@pytest.mark.parametrize(
    ("board", "hole", "made", "draw"),
    [
        ("Ks8h5h", "8s8d", "Set", None),
        ("Ks8h5h", "AsAd", "Overpair", None),
        ("Ks8h5h", "Kh2h", "Top pair", "Flush draw"),
        ("Ks8h5h", "9s9d", "Middle pair", None),
        ("Ks8h5h", "As5s", "Weak pair", None),
        ("Ks8h5h", "7h6h", "No pair", "Combo draw"),
        ("Ks8h5h", "9c7c", "No pair", "Gutshot"),
        ("Ks8h5h", "8c5c", "Two pair", None),
        ("KsKd5h", "AcQc", "Ace high", None),
        ("KsKd5h", "Ac5c", "Middle pair", None),
        ("KsKd5h", "Kc2c", "Trips", None),
        ("5s6d7h8c9c", "AcAd", "Plays the board", None),
        ("5s6d7h8c9c", "Tc2d", "Straight", None),
    ],
)
def test_a_hand_is_classed_by_what_its_own_cards_add(board, hole, made, draw):
    board, combo = parse_board(board), combo_index(parse_hole(hole))
    assert [name for name, combos in made_groups(board).items() if combo in combos] == [made]
    assert [name for name, combos in draw_groups(board).items() if combo in combos] == [draw] * bool(draw)


def walked(line, **table):
    return Walk(read_spot({"players": 4, "hero_pos": "CO"} | table), read_line(line))


def test_a_hand_is_walked_from_the_deal_to_a_multiway_flop():
    assert walk_view(walked("f-r2.5-f-f"), STRATEGY).remark == "BTN wins the pot."
    assert walk_view(walked("f-r2.5-c-c"), STRATEGY).deals == 3
    scene = walk_view(walked("f-r2.5-c-c-Ks8h5h-x"), STRATEGY)
    assert ([side.name for side in scene.sides], scene.choices.side, scene.pot_bb) == (["SB", "BB", "BTN"], 1, 7.5)
    assert held(scene, 2, "AA").combos > 5 and not held(scene, 2, "KsQs")
    assert walk_view(walked("f-r100-f-c"), STRATEGY).remark.startswith("All-in")
    for line, cause in (("r1.5", "CO can make it 2 to 100 bb"), ("x", "cannot check"), ("f-Ks8h5h", "BTN's turn")):
        with pytest.raises(SpotError, match=cause):
            walked(line)
    with pytest.raises(SpotError, match="'r1e9' is not a step"):
        walked("r1e9")


def test_the_preflop_betting_gives_the_solver_ranges_that_fit_any_flop():
    setup = setup_of(walked("f-r2.5-f-c-AsKd5h").spot(), None, STRATEGY)
    assert (setup.names, setup.pot, setup.stacks) == (("BB", "BTN"), 550, (9750, 9750))
    assert [hands.weight(parse_hole("AsAh")) > 0.5 for hands in setup.ranges] == [False, True]


def test_a_straddle_and_a_dead_blind_are_carried_over_and_an_impossible_story_is_refused():
    hand = Hand(HandStarted("", tuple(Seat(number, 1000) for number in range(1, 6)), 5, 5, 10))
    for post in ((1, Post.SMALL_BLIND, 5), (2, Post.BIG_BLIND, 10), (3, Post.STRADDLE, 20), (4, Post.DEAD, 5)):
        hand.apply(Posted("", *post))
    hand.apply(Acted("", 4, Kind.RAISE, 60))
    scene = walk_view(Walk(spot := hand.spot(5), line_of(spot)), STRATEGY)
    assert (scene.sides[scene.choices.side].name, scene.pot_bb, scene.trail[0].to_bb) == ("BTN", 10, 6)
    with pytest.raises(SpotError, match="too unusual"):
        Walk(replace(spot, moves=(replace(spot.moves[0], player=2),)), line_of(spot))


def test_wild_hands_are_walked_back_to_the_very_same_spot():
    for spot in random_spots(300, seed=5):
        again = Walk(spot, line_of(spot)).spot()
        players = tuple(
            replace(new, seat=old.seat, name=old.name) for new, old in zip(again.players, spot.players, strict=True)
        )
        assert replace(again, players=players, hole=spot.hole, hand_id=spot.hand_id) == spot


def test_a_real_hand_opens_in_the_solver_at_its_decision_with_the_real_sizes_in_the_tree():
    spot = told("7d2c", "BTN", f"{CHECKED_TO_RIVER} BB bet 1.3", "KhQhJh7c2d")
    view = viewer(setup := setup_of(spot, spot.raise_to(7100), STRATEGY))
    assert setup.tree_line == ("r1.3",) and 7.1 in [step.to_bb for step in view("r1.3").choices.steps]
    assert held(view("r1.3"), 1, "7d2c").ev_bb > 0  # It is not in a button's range, but is still answered.
    assert [step.kind for step in view().choices.steps][:2] == [Kind.CHECK, Kind.BET]


def test_wild_hands_open_in_the_solver_with_the_hero_to_act_and_the_same_pot():
    opened = {2: 0, 3: 0}
    for spot in random_spots(60, seed=5):
        players = min(3, len(spot.opponents) + 1)
        if not spot.board or opened[players] == 6 or spot.out_of_reach or not spot.effective_stack:
            continue
        opened[players] += 1
        setup = replace(setup_of(spot, None, STRATEGY), bets=((),) * 3)
        scene = Solves().follow(setup, setup.tree_line, Means(), keep_going=lambda: False).view
        assert scene.sides[scene.choices.side].name.startswith(spot.position)
        assert scene.pot_bb == pytest.approx(spot.bb(spot.pot.likely))
        assert (scene.choices.steps[0].kind is Kind.FOLD) == bool(spot.to_call)
    assert min(opened.values()) >= 5


def test_a_spot_is_read_however_its_json_is_laid_out():
    spot = '{"hero_pos": "UTG",\r\n "hole": "AhKs"}'
    for text in (spot, f"```json\n{spot}\n```", f"\ufeff\n{spot}\n{spot}", f'{{"type": "question", "spot": {spot}}}'):
        assert first_spot(text).hole == parse_hole("AhKs")
    for text, cause in (
        ("", "not a spot's JSON"),
        ("[1]", "one JSON object"),
        ("{}", "hero_pos"),
        ("[" * 10**5, "JSON"),
    ):
        with pytest.raises(SpotError, match=cause):
            first_spot(text)
