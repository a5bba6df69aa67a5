import json

import numpy as np
import pytest
from click.testing import CliRunner

from poker_advisor.api import Format, Move, MultiwayRound, Rake, Range, Sizes, TreeSpec, equity, parse_cards
from poker_advisor.cli.solve import command
from poker_advisor.game.cards import combo_index, parse_hole
from tests.solver.multiway.oracle import Oracle

RIVER = "Ks8d3c5h2h"
APART = "KdKc,KhQh,7c6c,7d6d", "8h8c,AhJh,AdJd,9c9d", "3d3h,As4s,TcTd,QsQd"  # No two share a card.
TREE = {"board": RIVER, "ranges": list(APART), "pot": 100, "stack": 400, "bets": {"river": [0.5]}}


def make(texts, spec, board=RIVER, **options):
    return MultiwayRound(parse_cards(board), [Range.parse(text) for text in texts], spec, **options)


def ask(question, *options):
    return json.loads(CliRunner().invoke(command, ["-", "--json", *options], input=json.dumps(question)).stdout)


def test_an_independent_best_response_agrees_with_unequal_stacks():
    game = make(APART, TreeSpec(100, 400, {"river": Sizes((0.5, 1), (3,))}, stacks=(400, 60, 250)))
    assert game.run(0.2)
    positions, waiting = {}, [game.root]
    for position in waiting:
        positions[position._node] = position
        waiting += map(position.play, position.moves)
    seats = 1, 2, 0  # The oracle counts from the button.
    hands = [np.flatnonzero(Range.parse(APART[seats.index(seat)]).weights) for seat in range(3)]
    oracle = Oracle(parse_cards(RIVER), hands, lambda node: positions[node].strategy())
    evs, best = ([oracle.ev(game.root._node, seat, best=best) for seat in seats] for best in (False, True))
    assert game.evs() == pytest.approx(evs, abs=0.01)
    assert game.gains() == pytest.approx(np.subtract(best, evs), abs=0.01)
    assert max(np.subtract(best, evs)) <= 0.2


def test_a_player_who_is_all_in_wins_only_the_main_pot_and_the_rake_comes_off_both():
    spec = TreeSpec(100, 0, {}, format=Format(rake=Rake(0.1, 5)), stacks=(0, 50, 50))
    game = make(["KdKc", "8h8c", "3d3h"], spec, invested=(10, 40, 40))
    assert game.evs() == pytest.approx([0.95 * 40, 0.95 * 60, 0], abs=1e-3)


def test_an_all_in_turn_goes_by_equity():
    game = make(APART, TreeSpec(100, 0, {}), "Ks8d3c5h")
    assert game.evs() == pytest.approx(100 * np.array(equity(*APART, board="Ks8d3c5h").equity), abs=1)


def test_a_call_is_worth_the_pot_that_it_wins_and_a_fold_nothing():
    line = Move("check"), Move("bet", 37), Move("fold")
    here = make(["KdKc", "8h8c", "3d3h"], TreeSpec(100, 400, {}, line=line)).current
    assert (here.player, here.pot, here.moves) == (0, 137, (Move("fold"), Move("call")))
    assert here.move_evs()[:, combo_index(parse_hole("KdKc"))] == pytest.approx([0, 137], abs=1e-3)


def test_wide_ranges_on_a_flop_reach_the_target_in_buckets():
    row = ask(
        TREE | {"board": "Ks8d3c", "ranges": ["30%", "20%", "25%", "15%"], "bets": {"flop": [0.5]}, "buckets": 40}
    )
    assert max(row["gains_pct_pot"]) == row["exploitability_pct_pot"] <= 0.5
    assert np.argmax(row["evs"]) == 3  # The best range acts last,
    assert np.argmin(row["evs"]) == 0  # and the widest first.
    assert sum(row["evs"]) == pytest.approx(100, abs=5)  # The later streets make no money of their own.


def test_the_command_follows_a_typed_line_in_the_questions_units():
    row = ask(TREE | {"pot": 6.5, "stacks": [40, 12.5, 40], "line": "x, P2 bet 2.2"}, "--at", "raise 3x", "--hands")
    assert (row["player"], row["moves"]) == ("P1", ["fold", "call", "raise 19.8"])
    assert row["hands"]["KdKc"]["ev"][0] == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("stacks", ["400 90.5 400", "400, 90.5, 400", "400bb/90.5bb/400bb"])
def test_people_get_each_players_ev(stacks):
    ranges = [word for text in APART for word in ("--range", text)]
    text = CliRunner().invoke(command, ["--board", RIVER, *ranges, "--stacks", stacks]).output
    assert "stacks 400, 90.5, 400" in text
    assert ", P3 " in text


def test_two_ranges_are_solved_heads_up():
    assert "oop_ev" in ask(TREE | {"ranges": APART[:2]})


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"ranges": ["AA"] * 3}, "dealt together"),
        ({"ranges": ["AA", "KsKh", "QQ"]}, "P2's range"),
        ({"ranges": ["AA", "KZ", "QQ"]}, "range 2"),
        ({"oop_range": "AA"}, "either"),
        ({"stacks": [1, 2]}, "3 stacks"),
        ({"invested": [10, 40, 40]}, "no chips behind"),
        ({"invested": [50, 50, 50]}, "at most the pot"),
        ({"line": "P2 check"}, "P1's turn"),
        ({"line": "x, x, x, x"}, "is over"),
        ({"sample": {"turns": 3}}, "two players only"),
        ({"ranges": ["30%"] * 9}, "cap the raises"),
    ],
)
def test_a_bad_tree_is_named(change, word):
    assert word in ask(TREE | change)["error"]


@pytest.mark.parametrize("board", ["Qd8c4s", "Kh7h2c", "Qd8c4s2h"])
def test_with_equal_ranges_each_seat_is_worth_more_than_the_one_before(board):
    """Most endings of such a round leave two, so this fails where the later streets favour whoever bet first."""
    sizes = dict.fromkeys(("flop", "turn"), Sizes((0.33, 0.75), (3.5,), max_raises=1))
    game = make(["20%"] * 3, TreeSpec(100, 1200, sizes), board, buckets=48)
    game.run(0.2, max_iterations=200)
    first, second, last = game.evs()
    assert first < second < last
    assert game.root.frequencies()[0] > 0.6  # The first mostly checks.
