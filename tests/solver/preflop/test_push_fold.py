import numpy as np
import pytest

from poker_advisor.equity.calculator import calculate
from poker_advisor.equity.preflop import EQUITY, PAIR_COUNTS
from poker_advisor.equity.ranges import COMBO_CLASS, Range
from poker_advisor.game.cards import HAND_CLASSES, parse_hole
from poker_advisor.game.format import Format
from poker_advisor.search.push_fold import solve_push_fold
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.tree import State
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.preflop.hands import DEALT
from poker_advisor.solver.preflop.tables import key_of


class Game:
    """The solution's decisions by their names in the tables."""

    def __init__(self, solver):
        self.solver, self.nodes = (
            solver,
            {key_of(node.state).replace("c", "s"): node for node in solver.root.decisions()},
        )

    def __getitem__(self, key):
        return self.solver.strategy(self.nodes[key])[-1]


def solve(*stacks, payouts=(), dead=0.0):
    blinds = [min(blind, stack) for blind, stack in zip([0] * (len(stacks) - 2) + [0.5, 1], stacks, strict=True)]
    started = tuple(stack + dead / len(stacks) for stack in stacks)
    return Game(
        solve_push_fold(State.posted(stacks, tuple(blinds), dead), Stakes(Payoff(Format(payouts=payouts), started)))
    )


def share(all_in):
    return all_in @ DEALT


def heads_up_gains(stack, shove, call):
    """What the two best responses gain, straight from the equity matrix."""
    deals, showdown = PAIR_COUNTS / PAIR_COUNTS.sum(), stack * (2 * EQUITY - 1)
    shoving = (deals * (call * showdown + 1 - call + 0.5)).sum(axis=1)  # Over folding.
    calling = (deals * shove[:, None] * (1 - showdown)).sum(axis=0)
    return np.maximum(shoving, 0).sum() - shove @ shoving, np.maximum(calling, 0).sum() - call @ calling


@pytest.mark.parametrize("stack", [1.5, 3, 7.3, 12, 20, 50])
def test_heads_up_is_exploitable_by_far_under_a_hundredth_of_a_blind(stack):
    solved = solve(stack, stack)
    assert sum(heads_up_gains(stack, solved["1"], solved["1s0"])) < 0.0005


def test_the_solvers_own_measure_agrees_with_the_direct_one_on_a_rough_solution(monkeypatch):
    monkeypatch.setattr("poker_advisor.search.push_fold._NODE_VISITS", 8)
    solved = Game(solve_push_fold.__wrapped__(State.posted((10, 10), (0.5, 1), 0), Stakes(Payoff())))
    direct = heads_up_gains(10, solved["1"], solved["1s0"])
    assert sum(direct) > 0.005
    assert list(solved.solver.gains().values()) == pytest.approx(direct, rel=0.15)


def test_only_the_shorter_stack_matters_heads_up():
    assert share(solve(80, 9)["1"]) == pytest.approx(share(solve(9, 9)["1"]), abs=0.003)


def test_a_full_table_of_uneven_stacks_is_close_to_equilibrium():
    solved = solve(4, 12, 7, 15, 9, 3, 11, 8, 10, payouts=(50, 30, 20), dead=1.0)
    assert max(solved.solver.gains().values()) < 0.003


def test_shoves_widen_towards_the_button_and_with_antes():
    plain, antes = solve(*[10] * 5), solve(*[10] * 5, dead=0.6)
    widths = [share(plain[seat]) for seat in "4321"]
    assert widths == sorted(widths)
    assert all(share(antes[seat]) > share(plain[seat]) + 0.02 for seat in "4321")


def test_a_bubble_tightens_calls_and_lets_the_big_stack_shove_more():
    chips, bubble = solve(3, 10, 25, 10), solve(3, 10, 25, 10, payouts=(50, 30, 20))
    assert share(bubble["1s0"]) < share(chips["1s0"]) / 2
    assert share(bubble["1"]) > share(chips["1"]) + 0.2


def test_winner_takes_all_plays_like_chips():
    assert share(solve(8, 5, 12, payouts=(100,))["2"]) == pytest.approx(share(solve(8, 5, 12)["2"]), abs=0.005)


@pytest.mark.parametrize("cards", ["AhKd", "9c9d", "8h7h"])
def test_a_call_of_two_all_ins_is_worth_its_sampled_main_and_side_pots(cards):
    solved, hole = solve(4, 10, 10), parse_hole(cards)
    short, deep = (Range(solved[key][COMBO_CLASS]) for key in ("2", "2s1"))
    main, side = (calculate([Range.of(hole), *ranges]).equity[0] for ranges in ([short, deep], [deep]))
    hand = HAND_CLASSES.index({"AhKd": "AKo", "9c9d": "99", "8h7h": "87s"}[cards])
    assert solved.solver.values(solved.nodes["2s1s0"])[-1, hand] == pytest.approx(12 * main + 12 * side - 10, abs=0.35)
