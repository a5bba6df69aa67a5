import json
import math
import threading

import numpy as np
import pytest

from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import COMBOS, combo_index, parse_board, parse_hole
from poker_advisor.game.format import Format, Rake
from poker_advisor.solver.icm import prize_equities
from poker_advisor.solver.postflop import layout
from poker_advisor.solver.postflop.question import read_problem
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.solver import Solver, TooLarge
from poker_advisor.solver.postflop.tree import CHECK, IP, OOP, Move, Sizes, SolverError, TreeSpec
from tests.solver.postflop.oracle import Oracle
from tests.solver.postflop.spots import IP_RANGE, OOP_RANGE, hand, make, nuts_or_air, spec

MANY = Sizes((0.3, 0.6, 1.0, 1.5), (2.5,), all_in=True)


def test_nuts_or_air_gives_the_analytic_frequencies():
    solver = nuts_or_air()
    assert solver.run(0.005)
    bets = solver.root.strategy()[1]
    assert bets[hand("KhKd")] == pytest.approx(1, abs=0.002)
    assert bets[Range.parse("65s").weights > 0].sum() == pytest.approx(1.5, abs=0.01)  # One bluff to two value bets.
    assert solver.root.play(Move("bet", 100)).frequencies() == pytest.approx([0.5, 0.5], abs=0.005)
    assert solver.ev(OOP) == pytest.approx(3 / 7 * 150, abs=0.01)


@pytest.mark.parametrize(
    ("board", "tree", "runouts"),
    [
        ("Kh9h4c2sAd", spec(sizes=MANY), Runouts()),
        ("9h9d9cAsAd", spec(sizes=MANY, format=Format(rake=Rake(0.05, 12))), Runouts()),
        ("Kh9h4h2h", spec(sizes=Sizes((0.6,), (3,))), Runouts()),
        ("Kh9d4c2s", spec(stack=100, format=Format(rake=Rake(0.1, math.inf))), Runouts()),
        ("Kh9h4c2c", spec(format=Format(rake=Rake(0.1, 20))), Runouts(rivers=0)),
        ("Kh9h4c", spec(), Runouts(rivers=0)),
        ("Kh9h4c", spec(sizes=MANY), Runouts(turns=0)),
    ],
)
def test_values_and_best_responses_match_a_brute_force_count(board, tree, runouts):
    solver = make(board, tree, runouts=runouts)
    solver.step(7)  # Far from balance, where errors cannot hide.
    gain = 0
    for player in (OOP, IP):
        oracle = Oracle(solver, player)
        plain, best = oracle.ev(solver.root), oracle.ev(solver.root, best=True)
        assert (solver.ev(player), solver.best_response_ev(player)) == pytest.approx((plain, best), abs=1e-3)
        gain += best - plain
    assert solver.exploitability() == pytest.approx(gain / 2, abs=1e-3)


def test_a_whole_flop_matches_a_brute_force_count():
    solver = make("8h8d3s", spec(stack=100, streets=["river"]), "AA,QJs", "KK,JTs")
    solver.step(3)
    assert solver.ev(IP) == pytest.approx(Oracle(solver, IP).ev(solver.root), abs=1e-3)


@pytest.mark.parametrize("runouts", [Runouts(1, 1), Runouts(5, 3), Runouts(None, 2), Runouts(7, None)])
@pytest.mark.parametrize("board", ["Kh9h4c", "Kh9d4c"])
def test_any_sample_of_cards_gives_exact_all_in_equity(board, runouts):
    exact, sampled = (make(board, spec(stack=0), runouts=cards) for cards in (Runouts(), runouts))
    for player in (OOP, IP):
        np.testing.assert_allclose(sampled.root.evs(player), exact.root.evs(player), atol=1e-3)


def test_a_sample_of_rivers_is_zero_sum_and_close_to_the_whole_game():
    ranges = "22+,A2s+,KTs+,QTs+,JTs,AJo+", "55+,A8s+,KJs+,T9s,98s,87s,KQo"
    whole, sampled = (make("Kh9h4c2s", None, *ranges, runouts=Runouts(rivers=count)) for count in (None, 12))
    assert whole.run(0.2)
    assert sampled.run(0.2)
    assert sampled.ev(OOP) + sampled.ev(IP) == pytest.approx(100, abs=1e-3)
    assert sampled.ev(OOP) == pytest.approx(whole.ev(OOP), abs=1)
    assert sampled.memory_mb < whole.memory_mb / 2


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(
    ("board", "runouts"), [("Kh9d4c2s", Runouts()), ("Kh9h4c", Runouts(20, 3)), ("Kh9h4c", Runouts(3))]
)
def test_one_thread_and_two_agree_to_the_last_bit(board, runouts, compact):
    one, two = (make(board, threads=threads, runouts=runouts, compact=compact) for threads in (1, 2))
    before = threading.active_count()
    for solver in (one, two):
        solver.run(0, max_iterations=60)
    assert threading.active_count() == before
    np.testing.assert_array_equal(one.root.move_evs(), two.root.move_evs())


@pytest.mark.parametrize("compact", [False, True])
def test_subsets_of_rivers_give_a_deep_flop_a_head_start_and_it_still_converges(compact):
    tree, ranges = spec(stack=1500, sizes=Sizes((0.75,), (3,))), ("JJ+,AKs,A5s,76s", "TT-88,AQs,KQs,JTs")
    subsets, plain = (make("Kh9h4c", tree, *ranges, runouts=Runouts(3), compact=compact) for _ in range(2))
    plain._layout.has_subsets = False
    for solver in (subsets, plain):
        solver.step(24)
    assert subsets.exploitability() < 0.7 * plain.exploitability()
    assert subsets.run(0.2, max_iterations=200)  # As without them.


@pytest.mark.parametrize("locked", [False, True])
def test_compact_storage_solves_as_far_in_under_half_the_memory(locked):
    tree = spec(stack=900, sizes=Sizes((0.5, 1), (3,)))
    plain, compact = (
        make("Kh9h4c2s", tree, "12%", "9%", runouts=Runouts(rivers=8), compact=flag) for flag in (False, True)
    )
    for solver in (plain, compact):
        if locked:
            dealt = solver.root.follow([CHECK, CHECK])
            dealt.deal(dealt.cards[0]).lock([0.1, 0.2, 0.7], weight=0.6)
        assert solver.run(0.02, max_iterations=1000)
    assert compact.iterations < 1.5 * plain.iterations
    assert compact.ev() == pytest.approx(plain.ev(), abs=0.04)
    stored = [sum(array.nbytes for array in solver._engine.learnt.values()) for solver in (plain, compact)]
    assert stored[1] < stored[0] / 2


def test_the_size_of_a_section_changes_no_value(monkeypatch):
    whole = make("Kh9h4c2s", spec(sizes=MANY))
    monkeypatch.setattr(layout, "_SECTION_BYTES", 1)
    cut = make("Kh9h4c2s", spec(sizes=MANY), threads=2)
    assert len(cut._layout.plan.sections) > len(whole._layout.plan.sections) + 1
    for solver in (whole, cut):
        solver.step(3)
    np.testing.assert_allclose(whole.root.move_evs(), cut.root.move_evs(), atol=1e-3)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(("pot", "stack"), [(10**12, 10**12), (1, 10**6), (10**9, 1)])
def test_extreme_stacks_keep_every_number_finite(pot, stack, compact):
    solver = make(
        "Kh9h4c2s", spec(pot, stack, sizes=Sizes((1,), all_in=True)), runouts=Runouts(rivers=4), compact=compact
    )
    solver.step(10)
    before = solver.exploitability()
    solver.step(200)
    assert solver.exploitability() <= before / 5 + 1e-3


def test_suit_isomorphism_saves_memory_and_changes_no_value():
    merged, plain = (make("Kh9h4h2h", isomorphism=flag) for flag in (True, False))
    for solver in (merged, plain):
        assert solver.run(0.02)
    assert merged.ev() == pytest.approx(plain.ev(), abs=0.04)
    assert merged.memory_mb < 0.7 * plain.memory_mb


def test_renaming_the_suits_changes_no_value():
    rename = str.maketrans("cdhs", "hsdc")
    texts = "Kh9h4c2s", "AhKd,QhJh,9c9d:0.5,7s6s,AcAs", "KsKc,AhQh,JdTd:0.4,As9s"
    solvers = [make(board, None, oop, ip) for board, oop, ip in (texts, [text.translate(rename) for text in texts])]
    for solver in solvers:
        assert solver.run(0.02)
    assert solvers[0].ev() == pytest.approx(solvers[1].ev(), abs=0.04)


def test_a_stopped_run_resumes_as_if_it_had_not_stopped():
    whole, sliced = make("Kh9h4c2s"), make("Kh9h4c2s")
    whole.step(200)
    assert not sliced.run(None, keep_going=lambda: sliced.iterations == 0)
    assert 0 < sliced.iterations < 200
    sliced.root.play(CHECK).evs(IP)
    sliced.run(0, max_iterations=200)
    np.testing.assert_array_equal(whole.root.strategy(), sliced.root.strategy())


def test_an_error_in_the_callback_leaves_no_thread_behind():
    before = threading.active_count()
    with pytest.raises(ZeroDivisionError):
        make("Kh9h4c2s", threads=2).run(keep_going=lambda: 1 / 0)
    assert threading.active_count() == before


def test_a_hand_of_tiny_weight_gets_a_sound_answer_and_sways_nothing():
    weights = Range.parse(OOP_RANGE).weights.copy()
    weights[hand("KsKd")] = 1e-60
    solver, without = make("Kh9h4c2s3d", oop=Range(weights)), make("Kh9h4c2s3d")
    assert solver.run(0.02)
    assert without.run(0.02)
    assert solver.ev() == pytest.approx(without.ev(), abs=0.04)
    assert solver.root.play(CHECK).play(Move("bet", 100)).strategy()[0, hand("KsKd")] < 0.001


def test_random_weights_on_all_hands_converge():
    generator = np.random.default_rng(1)
    oop, ip = (Range(generator.random(len(COMBOS)) ** 8) for _ in range(2))
    solver = make("Kh9h4c2s3h", spec(sizes=MANY), oop, ip)
    assert solver.run(0.05)
    assert np.isnan(solver.root.evs(OOP)[combo_index((solver.root.board[0], 51))])


@pytest.mark.parametrize("compact", [False, True])
def test_the_memory_estimate_is_what_gets_allocated(compact):
    solver = make("Kh9h4c", runouts=Runouts(6, 4), threads=2, compact=compact)
    estimate = solver.memory_mb
    assert estimate == pytest.approx(sum(array.nbytes for array in solver._engine.game) / 2**20, rel=0.01)


def test_a_tree_that_barely_fits_takes_fewer_threads():
    limit = make("Kh9d4c2s", spec(), threads=2).memory_mb
    assert make("Kh9d4c2s", spec(), threads=8).memory_mb > limit
    assert make("Kh9d4c2s", spec(), threads=8, memory_limit_mb=limit).memory_mb == limit


def test_a_tree_that_will_not_fit_is_refused_with_advice():
    with pytest.raises(TooLarge, match="fewer bet sizes"):
        make("Kh9d4c", spec(stack=5000, sizes=Sizes((0.5, 1), (3,))), "random", "random", memory_limit_mb=1000)


@pytest.mark.parametrize(
    ("board", "oop", "ip", "message"),
    [("", "AA", "KK", "3, 4 or 5"), ("AhAdAs", "AA", IP_RANGE, "OOP's range"), ("AhAd2c", "AA", "AKs", "together")],
)
def test_impossible_deals_are_refused(board, oop, ip, message):
    with pytest.raises(SolverError, match=message):
        make(board, None, oop, ip)


def test_reference_rivers_and_small_turns_have_the_known_value(shared_data):
    lines = (shared_data / "solver/postflop.jsonl").read_text(encoding="utf-8").splitlines()
    for case in (case for case in map(json.loads, lines) if case["peer_memory_mb"] < 10):
        problem = read_problem(case)
        solver = Solver(problem.board, *problem.ranges, problem.spec)
        assert solver.run(0.1)
        low, high = case["oop_ev_bounds"]
        assert case["pot"] - solver.best_response_ev(IP) <= high, case["id"]
        assert solver.best_response_ev(OOP) >= low, case["id"]


@pytest.mark.parametrize(("ip_hand", "left"), [("2c2d", 0), ("AcAd", 900), ("KdQc", 450)])
def test_with_prizes_a_call_is_worth_the_stacks_that_it_leaves(ip_hand, left):
    """OOP moves in with top pair. A split pot is worth more than the mean of winning and busting."""
    prizes, others = (50, 30, 20), (100, 700)
    table = TreeSpec(100, 400, {"river": Sizes(all_in=True)}, format=Format(payouts=prizes), stacks=(400, 400, *others))
    solver = Solver(parse_board("Ks9d7h4c3s"), Range.parse("KhQd"), Range.parse(ip_hand), table)
    solver.root.lock([0, 1])
    solver.step(5)
    called, folded, now = (prize_equities([900 - ip, ip, *others], prizes)[1] for ip in (left, 400, 450))
    ev = solver.root.play(Move("bet", 400)).move_evs()[1, combo_index(parse_hole(ip_hand))]
    assert ev == pytest.approx((called - folded) / now * 450, abs=0.1)


@pytest.mark.parametrize("compact", [False, True])
def test_a_steady_run_leaves_a_burst_out_of_the_average(compact, monkeypatch):
    monkeypatch.setattr("poker_advisor.solver.postflop.solver._SLICE", 1)  # It then asks after each iteration.

    def gap_after_a_burst(train):
        solver = make("Kh9h4c2s", spec(sizes=MANY), compact=compact)

        def burst():
            if solver.iterations > 52:  # Each hand now prefers the action that it had given up.
                solver._engine.learnt["regrets"] *= -1
            return True

        train(solver, burst)
        assert solver.iterations == 64
        return solver.best_response_ev(OOP) + solver.best_response_ev(IP) - solver.spec.pot

    calm = make("Kh9h4c2s", spec(sizes=MANY), compact=compact)
    calm.step(52)
    before = calm.best_response_ev(OOP) + calm.best_response_ev(IP) - calm.spec.pot
    assert gap_after_a_burst(lambda solver, burst: solver.run(None, max_iterations=64, keep_going=burst)) > 3 * before
    assert gap_after_a_burst(lambda solver, burst: solver.run_steadily(64, burst)) == pytest.approx(before, rel=1e-4)

    def with_a_pause(solver, burst):
        solver.run_steadily(64, lambda: solver.iterations < 58 and burst())
        assert solver.iterations < 64
        solver.run_steadily(64, burst)

    assert gap_after_a_burst(with_a_pause) == pytest.approx(before, rel=1e-4)


def test_a_steady_run_without_a_burst_is_a_plain_one():
    steady, plain = (make("Kh9h4c2s", spec(sizes=MANY)) for _ in range(2))
    steady.run_steadily(64)
    plain.step(64)
    assert np.array_equal(steady.root.strategy(), plain.root.strategy())
