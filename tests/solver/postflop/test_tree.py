import json

import pytest

from poker_advisor.solver.postflop.question import read_problem
from poker_advisor.solver.postflop.tree import (
    CALL,
    CHECK,
    FOLD,
    Move,
    NodeKind,
    Sizes,
    SolverError,
    TreeSpec,
    build_tree,
)


def river(sizes, pot=100, stack=1000, **options):
    return build_tree(TreeSpec(pot, stack, {"river": sizes}, **options), 2)


def after(node, *moves):
    for move in moves:
        node = node.children[node.moves.index(move)]
    return node


def sizes_at(node):
    return [move.to for move in node.moves if move.to]


def test_halves_round_up_and_a_bet_is_at_least_one_chip():
    assert sizes_at(river(Sizes((0.001, 0.25, 0.45)), pot=10).root) == [1, 3, 5]


def test_sizes_above_the_stack_become_one_all_in():
    root = river(Sizes((0.5, 2, 3), (3,), all_in=True), stack=120).root
    assert sizes_at(root) == [50, 120]
    assert after(root, Move("bet", 120)).moves == (FOLD, CALL)


def test_a_small_raise_is_lifted_to_the_minimum():
    root = river(Sizes((0.5,), (1.2,))).root
    assert sizes_at(after(root, Move("bet", 50))) == [100]
    assert sizes_at(after(root, Move("bet", 50), Move("raise", 100))) == [150]


def test_the_cap_counts_raises_but_not_the_first_bet():
    root = river(Sizes((0.5,), (3,), all_in=True, max_raises=1)).root
    assert after(root, Move("bet", 50), Move("raise", 150)).moves == (FOLD, CALL)


def test_a_size_that_leaves_little_behind_becomes_all_in():
    assert sizes_at(river(Sizes((0.5, 1)), stack=130, all_in_threshold=0.1).root) == [50, 130]


def test_each_player_can_have_their_own_sizes():
    root = river(Sizes(), ip_sizes={"river": Sizes((0.75,))}).root
    assert root.moves == (CHECK,)
    assert sizes_at(after(root, CHECK)) == [75]


def test_later_bets_are_fractions_of_the_grown_pot():
    root = build_tree(TreeSpec(100, 1000, {"turn": Sizes((0.5,)), "river": Sizes((0.5,))}), 1).root
    assert sizes_at(after(root, Move("bet", 50), CALL).children[0]) == [100]


def test_a_called_all_in_is_dealt_out_with_no_more_decisions():
    node = after(build_tree(TreeSpec(100, 50, {"flop": Sizes((1,))}), 0).root, Move("bet", 50), CALL)
    assert [node.kind, node.children[0].kind, node.children[0].children[0].kind] == [NodeKind.DEAL] * 2 + [
        NodeKind.SHOWDOWN
    ]


def test_real_sizes_join_the_tree_on_their_line_only_and_beyond_the_cap():
    line = CHECK, Move("bet", 37), Move("raise", 5000)
    tree = river(Sizes((0.5,), (3,), max_raises=0), line=line)
    assert sizes_at(tree.root) == [50]
    assert sizes_at(after(tree.root, CHECK)) == [37, 50]
    assert tree.line[-1] == Move("raise", 1000)
    assert after(tree.root, *tree.line).moves == (FOLD, CALL)


@pytest.mark.parametrize(
    ("real", "sizes"), [(60, [30, 60, 140]), (36, [36, 75, 140]), (10, [10, 30, 75, 140]), (120, [30, 75, 120, 140])]
)
def test_a_real_size_replaces_the_nearest_like_one_but_never_the_all_in(real, sizes):
    root = river(Sizes((0.3, 0.75), all_in=True), stack=140, line=(CHECK, Move("bet", real)), like=(1, 1.5)).root
    assert (sizes_at(root), sizes_at(after(root, CHECK))) == ([30, 75, 140], sizes)


def test_a_raise_can_be_a_share_of_the_pot_after_a_call():
    assert sizes_at(after(river(Sizes((0.5,), (3,), pot_raises=(1,))).root, Move("bet", 50))) == [150, 250]


def test_a_forced_line_drops_the_moves_not_made():
    tree = river(Sizes((0.5,), (3,)), line=(CHECK, Move("bet", 37)), forced=2)
    assert (tree.root.moves, after(tree.root, CHECK).moves) == ((CHECK,), (Move("bet", 37),))
    assert after(tree.root, *tree.line).moves == (FOLD, CALL, Move("raise", 111))


@pytest.mark.parametrize("line", [(CALL,), (Move("bet", 50), CHECK), (CHECK,) * 3, (Move("bet", 9), Move("raise", 9))])
def test_an_impossible_line_is_refused(line):
    with pytest.raises(SolverError):
        river(Sizes(), line=line)


def test_an_endless_raising_war_is_refused():
    with pytest.raises(SolverError, match="cap the raises"):
        river(Sizes((0.01,), (1,)), stack=10**9)


def test_reference_trees_have_the_same_number_of_decisions(shared_data):
    for line in (shared_data / "solver/postflop.jsonl").read_text(encoding="utf-8").splitlines():
        problem = read_problem(case := json.loads(line))
        assert build_tree(problem.spec, len(problem.board) - 3).betting_nodes == case["betting_nodes"], case["id"]
