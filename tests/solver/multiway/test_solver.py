import numpy as np
import pytest

from poker_advisor.equity.calculator import calculate
from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.equity.versus import completed_boards
from poker_advisor.game.cards import combo_index, parse_board, parse_hole
from poker_advisor.game.format import Format, Rake
from poker_advisor.game.spot import Street
from poker_advisor.search.multiway import bucketed_showdowns
from poker_advisor.search.trees import crowded_tree
from poker_advisor.solver.multiway.later_streets import later_streets
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.showdowns import showdowns_on
from poker_advisor.solver.multiway.solver import MultiwaySolver
from poker_advisor.solver.multiway.tree import Branch, Option, State, grow
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.preflop.showdowns import preflop_showdowns
from tests.solver.multiway.oracle import Oracle

RIVER = parse_board("Ks8d3c5h2h")
APART = "KdKc,KhQh,7c6c,7d6d", "8h8c,AhJh,AdJd,9c9d", "3d3h,As4s,TcTd,QsQd"  # No two share a card.


def start(stacks, pot=10.0):
    players = range(min(3, len(stacks)))
    return State(stacks, (0.0,) * len(stacks), pot, frozenset(players), tuple(players))


def solved(texts, root, board=RIVER, payoff=Payoff(), iterations=400, later=False):  # noqa: B008
    """Every hand is a bucket of its own."""
    ranges = [Range.parse(text).without(board).weights for text in texts]
    field = np.sum(ranges, axis=0)
    buckets = np.flatnonzero(field).searchsorted(np.arange(len(field))) * (field > 0)
    showdowns = showdowns_on(board, completed_boards(board), buckets, field)
    streets = later_streets(board, buckets, field, showdowns.worlds) if later else None
    stakes = Stakes(payoff, later=streets, saw_flop=True)
    solver = MultiwaySolver(root, {n: pooled(buckets, own) for n, own in enumerate(ranges)}, showdowns, stakes)
    solver.run(iterations)
    hands = [np.flatnonzero(own) for own in ranges]
    if len(board) < 5:
        return solver, None
    worth = lambda stacks: payoff.worth(stacks.reshape(-1, stacks.shape[-1])).reshape(stacks.shape)  # noqa: E731
    return solver, Oracle(board, hands, lambda node: solver.strategy(node)[:, buckets], worth)


def river_tree(stacks):
    return crowded_tree(start(stacks), Street.RIVER, (), 0, 200)[0]


def test_nuts_or_air_against_two_bluff_catchers_is_the_analytic_game():
    def one_bet(state):
        bet = [Branch(Option.RAISE, 10.0)] * (state.actor == 0 and not state.level)
        return (*state.passive_branches(), *bet)

    solver, _ = solved(("KdKc,7c6c,7d6d", "9c9d", "ThTd"), grow(start((10.0,) * 3), one_bet), iterations=2000)
    # The nuts and half as many bluffs bet the pot and win it, so the bettor's share is 1.5 hands of 3.
    assert solver.evs()[0] == pytest.approx(5, abs=0.02)


@pytest.mark.parametrize("stacks", [(100.0, 100.0, 100.0), (6.0, 40.0, 25.0)])
def test_an_independent_best_response_agrees_and_gains_next_to_nothing(stacks):
    solver, oracle = solved(APART, root := river_tree(stacks))
    for player in range(3):
        assert oracle.ev(root, player) == pytest.approx(solver.evs()[player], abs=1e-3)
        gain = oracle.ev(root, player, best=True) - oracle.ev(root, player)
        assert gain == pytest.approx(solver.gains()[player], abs=1e-3)
        assert gain < 0.02


def test_a_rough_solution_is_measured_as_the_best_response_measures_it():
    solver, oracle = solved(APART, root := river_tree((100.0,) * 3), iterations=5)
    gains = [oracle.ev(root, player, best=True) - oracle.ev(root, player) for player in range(3)]
    assert max(gains) > 0.3
    assert gains == pytest.approx(list(solver.gains().values()), abs=1e-3)


def test_with_ranges_that_block_each_other_the_real_game_is_still_nearly_solved():
    texts = "K2s+,Q9s+,88,76s,A4s,T9s", "KTs+,99-55,A8s-A5s,JTs,64s,J9s", "AKs,QQ-TT,33,A5s,98s,Q8s+,J8s+,87s"
    _, oracle = solved(texts, root := river_tree((60.0,) * 3), iterations=300)
    assert max(oracle.ev(root, player, best=True) - oracle.ev(root, player) for player in range(3)) < 0.05


def test_prizes_are_valued_as_the_stacks_that_each_showdown_leaves():
    stacks = 30.0, 12.0, 20.0, 3.0
    payoff = Payoff(Format(payouts=(50, 30, 20)), (35.0, 15.0, 22.0, 3.0))
    solver, oracle = solved(APART, root := river_tree(stacks), payoff=payoff)
    for player in range(3):
        assert oracle.ev(root, player) == pytest.approx(solver.evs()[player], abs=0.1)
        assert oracle.ev(root, player, best=True) - oracle.ev(root, player) < 0.1


def test_the_rake_is_all_that_the_table_loses():
    check_down = grow(start((50.0,) * 3), State.passive_branches)
    solver, _ = solved(APART, check_down, payoff=Payoff(Format(rake=Rake(0.05, 3))), iterations=1)
    assert sum(solver.evs().values()) == pytest.approx(9.5, abs=1e-3)


def test_a_board_that_plays_is_split_three_ways():
    solver, _ = solved(
        ("2c2d,3c3d", "4h4d,5h6d", "7h8d"),
        grow(start((50.0,) * 3, 9.0), State.passive_branches),
        parse_board("AcKsQcJsTs"),
    )
    assert list(solver.evs().values()) == pytest.approx([3, 3, 3], abs=0.01)


def test_three_way_equities_on_a_flop_are_near_the_exact_ones():
    texts, flop = ("AhQh,7h6h,JcJd", "KcQc,KdTd,9s9c", "8c8d,AsJs,Tc9d"), parse_board("Ks8h3h")
    solver, _ = solved(texts, grow(start((50.0,) * 3, 1.0), State.passive_branches), flop, iterations=1)
    exact = calculate([Range.parse(text) for text in texts], flop, ()).equity
    assert list(solver.evs().values()) == pytest.approx(exact, abs=0.03)


def test_the_later_streets_pay_the_nuts_and_cost_a_second_best_hand():
    texts, flop = ("KdKc,3c3s,7h6h", "KhQc,8c7c,AsJs", "9s9c,KhTd,5d4d"), parse_board("Ks8h3d")
    check_down = grow(start((100.0,) * 3), State.passive_branches)
    plain, deep = (solved(texts, check_down, flop, iterations=1, later=later)[0] for later in (False, True))
    nuts = plain.root_values(0).argmax()
    assert deep.root_values(0)[nuts] > plain.root_values(0)[nuts] + 0.5
    assert all(deep.evs()[player] >= 0 for player in (1, 2)) and deep.evs()[1] < plain.evs()[1]


def test_the_later_streets_know_what_else_a_range_holds():
    flop, rival, weak = parse_board("Ks8h3d"), "K9s+,KTo+,QQ-99,A8s,98s,AJ+", "QJs,JTs,76s,65s,A5s,A4s"
    ranges = [Range.parse(text).without(flop).weights for text in (weak, f"{weak},KK,88,33,AK", rival)]
    field = np.sum(ranges, axis=0)
    buckets, showdowns = bucketed_showdowns(flop, Range(field), 64, 98)
    stakes = Stakes(Payoff(), later=later_streets(flop, buckets, field, showdowns.worlds))

    def worth_of_a_bluff(own):
        held = {player: pooled(buckets, weights) for player, weights in enumerate((own, ranges[2]))}
        solver = MultiwaySolver(grow(start((100.0,) * 2), State.passive_branches), held, showdowns, stakes)
        solver.run(1)
        return solver.root_values(0)[buckets[combo_index(parse_hole("QhJh"))]]

    assert worth_of_a_bluff(ranges[1]) > worth_of_a_bluff(ranges[0]) + 0.3


@pytest.mark.parametrize("cards", ["AhKd", "2c2d", "8h7h"])
def test_three_way_equities_before_the_flop_are_near_the_exact_ones(cards):
    ranges = Range.parse("20%"), Range.parse("8%")
    held = [pooled(COMBO_CLASS, own.weights) for own in ranges]
    found = preflop_showdowns().equities(held)[COMBO_CLASS[combo_index(parse_hole(cards))]]
    assert found == pytest.approx(calculate([Range.of(parse_hole(cards)), *ranges], (), ()).equity[0], abs=0.03)
