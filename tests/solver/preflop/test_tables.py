import numpy as np
import pytest

from poker_advisor.solver.multiway.tree import Option
from poker_advisor.solver.preflop import tables
from poker_advisor.solver.preflop.games import SolvedGame
from poker_advisor.solver.preflop.hands import DEALT
from tools.preflop.full_game import full_solver, kept


@pytest.fixture(scope="module")
def three_handed():
    solver = full_solver(SolvedGame(3, 45, 2.5))
    solver.run(500)
    return solver


def test_the_solver_nears_equilibrium(three_handed):
    assert max(three_handed.gains().values()) < 0.003


def test_the_shipped_ring_ends_in_the_three_handed_game_of_the_present_model(three_handed):
    solved = {tables.key_of(state): (mix, value) for state, mix, value in kept(three_handed)}
    for key in "2", "2r1", "2r0", "1r0":
        shipped, (mix, value) = tables.look_up(key, 45, 2.5, False, 0, (0, 0)), solved[key]
        assert shipped.mix[2:].sum(axis=0) @ DEALT == pytest.approx(mix[2:].sum(axis=0) @ DEALT, abs=0.03)
        best = np.nanmax(value, axis=0) - value[Option.FOLD]
        assert np.abs(np.nanmax(shipped.evs(shipped.price), axis=0) * shipped.pot - best) @ DEALT < 0.05


def test_packing_is_repeatable_and_keeps_mixes_and_evs(three_handed, tmp_path, monkeypatch):
    files = tmp_path / "one.npz", tmp_path / "two.npz"
    for file in files:
        tables.save({SolvedGame(10, 45, 2.5): tables.pack(kept(three_handed))}, file)
    assert files[0].read_bytes() == files[1].read_bytes()
    monkeypatch.setattr(tables, "TABLES_FILE", files[0])
    for cached in "_archive", "_table":
        monkeypatch.setattr(tables, cached, getattr(tables, cached).__wrapped__)
    entry = tables.look_up.__wrapped__("2r0", 45, 2.5, False, 0, (0, 0))
    mix, value = next(each[1:] for each in kept(three_handed) if tables.key_of(each[0]) == "2r0")
    assert entry.mix == pytest.approx(mix, abs=0.07)
    assert np.array_equal(entry.mix[Option.FOLD] >= 0.5, mix[Option.FOLD] >= 0.5)
    assert entry.call * entry.pot == pytest.approx(value[Option.CALL] + 1, rel=0.06, abs=0.06)


@pytest.mark.parametrize("open_to", [2.2, 2.75])
def test_an_open_between_the_shipped_ones_is_answered_as_a_solve_of_it_answers(open_to):
    solver = full_solver(SolvedGame(3, 100, open_to))
    solver.run(400)
    solved = {tables.key_of(state): (mix, value) for state, mix, value in kept(solver)}
    for key in "2r1", "2r0", "1r0":
        (mix, value), blended = solved[key], tables.look_up(key, 100, open_to, False, 0, (0, 0))
        assert blended.mix @ DEALT == pytest.approx(mix @ DEALT, abs=0.03)
        assert np.nansum((mix - blended.mix) * value, axis=0) @ DEALT < 0.005


def test_the_tables_are_under_five_megabytes():
    assert tables.TABLES_FILE.stat().st_size < 5_000_000


def test_what_one_range_gains_beyond_its_equity_the_others_lose(three_handed):
    evs = three_handed.evs()
    assert evs[0] > 0.1
    assert sum(evs.values()) == pytest.approx(0, abs=0.02)  # No hand falls below 0, which adds a little.
