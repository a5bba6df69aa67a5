import numpy as np
import pytest

from poker_advisor.equity.ranges import Range
from poker_advisor.solver.postflop import layout
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.tree import CALL, CHECK, FOLD, IP, OOP, Move, Sizes, SolverError
from tests.solver.postflop.oracle import Oracle
from tests.solver.postflop.spots import card, hand, make, nuts_or_air, spec

BET = Move("bet", 100)


def read_steps(text):
    steps = [step.split() for step in text.split(", ")]
    return [card(word) if len(word) == 2 else Move(word, *map(int, size)) for word, *size in steps]


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "compact, in sections"])
def flop(request):
    """Three suits are alike on this flop, so most run-outs are stored under other suits."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param:
            patch.setattr(layout, "_SECTION_BYTES", 1)
        solver = make("Kh9h4h", spec(sizes=Sizes((0.5,), (3,))), threads=2, compact=request.param)
    assert (len(solver._layout.plan.sections) > 3) == request.param
    solver.step(5)
    return solver


@pytest.mark.parametrize(
    "steps",
    [
        "check, check, As, bet 50, call",
        "bet 50, call, Qs, check, bet 100, raise 250",
        "bet 50, call, Qs, check, check, Jd",
        "check, bet 50, call, 7d, check, check, 7s, check",
        "check, check, 2h, check, check, As, bet 50, fold",
        "check, check, Ad, check, check, Ah, check, bet 50, call",
    ],
)
@pytest.mark.parametrize("player", [OOP, IP])
def test_every_hands_ev_anywhere_matches_a_brute_force_count(flop, steps, player):
    position, oracle = flop.root.follow(read_steps(steps)), Oracle(flop, player)
    for best in (False, True):
        found = position.evs(player, best_response=best)[oracle.mine]
        np.testing.assert_allclose(found, oracle.evs(position, best=best), atol=0.01)


def test_move_evs_are_the_evs_after_each_move_less_its_cost(flop):
    position = flop.root.follow(read_steps("check, check, Qs, check, check, Jd, bet 50"))
    after = [position.play(move) for move in position.moves]
    expected = [each.evs(IP) - (each.spent[IP] - position.spent[IP]) for each in after]
    np.testing.assert_allclose(position.move_evs(), expected, atol=0.01)
    assert np.nanmax(np.abs(position.move_evs()[0])) < 0.01


def test_the_real_cards_leave_the_range(flop):
    position = flop.root.follow(read_steps("check, check, As"))
    assert position.board[-1] == card("As")
    assert position.reach(OOP)[hand("AsAd")] == 0 < position.reach(OOP)[hand("AcAd")]
    assert position.strategy().sum(axis=0)[[hand("AsAd"), hand("AcAd")]] == pytest.approx([0, 1])


def test_steps_outside_the_tree_are_refused():
    root = make("Kh9d4c2s", runouts=Runouts(rivers=4)).root
    deal = root.play(CHECK).play(CHECK)
    assert len(deal.cards) == 4
    missing = next(each for each in range(52) if each not in (*deal.cards, *deal.board))
    for wrong in (lambda: root.play(CALL), lambda: root.deal(0), lambda: deal.deal(missing), deal.strategy):
        with pytest.raises(SolverError):
            wrong()


def test_current_is_the_end_of_the_real_line():
    solver = make("KsQd7h4c2s", spec(line=(Move("bet", 50),), forced=1), "KK,65s", "JJ")
    assert solver.run(0.01)
    assert (solver.current.player, solver.current.pot, solver.current.moves) == (IP, 150, (FOLD, CALL))
    assert solver.current.move_evs()[1, hand("JhJd")] == pytest.approx(4 / 7 * 200 - 50, abs=0.01)


def test_a_player_locked_to_folding_is_bluffed_until_unlocked():
    solver = nuts_or_air()
    solver.run(0.1)
    solver.root.play(BET).lock([1, 0])
    assert solver.run(0.01)
    assert solver.root.strategy()[1, hand("6h5h")] == pytest.approx(1, abs=0.01)
    assert solver.ev(OOP) == pytest.approx(100, abs=0.05)
    solver.root.play(BET).unlock()
    assert solver.run(0.01)
    assert solver.ev(OOP) == pytest.approx(3 / 7 * 150, abs=0.05)


@pytest.mark.parametrize(("weight", "folds"), [(0.3, 0.5), (0.8, 0.8)])
def test_a_blended_lock_leaves_the_rest_free(weight, folds):
    solver = nuts_or_air()
    solver.root.play(BET).lock([1, 0], weight)
    assert solver.run(0.01)
    assert solver.root.play(BET).frequencies()[0] == pytest.approx(folds, abs=0.01)


def test_a_lock_on_a_river_follows_the_real_suits():
    solver = make("Kh9h4h2h")
    position, strategy = solver.root.follow(read_steps("check, check, 7s")), np.zeros((2, 1326))
    strategy[1, hand("AsKs")] = strategy[0, hand("AcKc")] = strategy[0, hand("AdKd")] = 1
    position.lock(strategy)
    solver.step(10)
    assert position.strategy()[1, [hand("AsKs"), hand("AcKc")]] == pytest.approx([1, 0])
    assert solver.ev(IP) == pytest.approx(Oracle(solver, IP).ev(solver.root), abs=1e-3)


def test_locks_on_every_board_are_those_made_one_by_one():
    together, singly = (make("Kh9h4h2h", isomorphism=False) for _ in range(2))
    node = together.tree.children[0].children[0].children[0]

    def chances(board):
        bets = (np.arange(1326) * board[-1] % 5) / 4
        return np.array([1 - bets, bets])

    together.lock_on_every_board(5, OOP, lambda board, combos: [(node, 0.8 * chances(board)[:, combos])])
    for river in (dealing := singly.root.follow([CHECK, CHECK])).cards:
        (position := dealing.deal(river)).lock(chances(position.board), 0.8)
    for solver in together, singly:
        solver.step(10)
    assert together.ev(IP) == pytest.approx(singly.ev(IP), abs=1e-4)
    assert together.ev(IP) == pytest.approx(Oracle(together, IP).ev(together.root), abs=1e-3)


def test_a_lock_that_tells_twin_suits_apart_needs_isomorphism_off():
    strategy = [Range.parse("AcKc").weights, Range.parse("AsKs").weights]
    with pytest.raises(SolverError, match="isomorphism"):
        make("Kh9h4h2h").root.lock(strategy)
    root = make("Kh9h4h2h", isomorphism=False).root
    root.lock(strategy)
    assert root.strategy()[:, hand("AsKs")] == pytest.approx([0, 1])


@pytest.mark.parametrize(("strategy", "weight"), [([1, 0, 0], 1), ([-1, 2], 1), ([np.nan, 1], 1), ([1, 0], 1.5)])
def test_a_malformed_lock_is_refused(strategy, weight):
    with pytest.raises(SolverError):
        nuts_or_air().root.lock(strategy, weight)
