import json
import math
import os
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from poker_advisor.cli.solve import command
from poker_advisor.game.format import Format, Rake
from poker_advisor.solver.postflop.cache import SolveCache
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.saved import UnreadableSolve
from poker_advisor.solver.postflop.solver import Solver, TooLarge
from poker_advisor.solver.postflop.tree import CHECK, Sizes, SolverError
from tests.solver.postflop.spots import card, make, spec

SPOT = "--board KsQd7h4c --oop KK,65s,A5s --ip JJ,AQs --pot 6.5 --stack 20 --json --hands"


def solve(words, *more):
    return json.loads(CliRunner().invoke(command, [*words.split(), *map(str, more)], catch_exceptions=False).stdout)


@pytest.fixture
def saved(tmp_path):
    solver = make("Kh9h4c2s3d")
    solver.step(5)
    solver.save(path := tmp_path / "river.solve")
    return path


@pytest.mark.parametrize(
    ("board", "tree", "runouts"),
    [
        ("Kh9h4c", spec(line=(CHECK,)), Runouts(5, 2)),
        ("Kh9h4c", spec(), Runouts(2)),
        ("Kh9h4c2s", spec(format=Format(rake=Rake(0.05, math.inf))), Runouts()),
        ("Kh9h4c2s3d", spec(format=Format(payouts=(50, 30)), stacks=(300, 300, 100)), Runouts()),
    ],
)
@pytest.mark.parametrize("compact", [False, True])
def test_a_reopened_solve_goes_on_as_if_it_had_not_stopped(tmp_path, board, tree, runouts, compact):
    first = make(board, tree, runouts=runouts, compact=compact)
    first.root.play(CHECK).lock([0.3, 0.7], weight=0.5)
    first.step(9)
    first.notes["name"] = "Zoë's flop"
    first.save(tmp_path / "a.solve")
    second = Solver.load(str(tmp_path / "a.solve"), threads=2)
    assert (second.iterations, second.spec, second.notes) == (9, tree, first.notes)
    for solver in (first, second):
        solver.step(9)
    np.testing.assert_array_equal(first.root.move_evs(), second.root.move_evs())


def test_a_lock_after_a_deal_is_kept(tmp_path):
    solver, steps = make("Kh9h4c2s"), [CHECK, CHECK, card("7d")]
    solver.root.follow(steps).lock([0, 1])
    solver.save(tmp_path / "a.solve")
    assert Solver.load(tmp_path / "a.solve").root.follow(steps).frequencies() == pytest.approx([0, 1])


def test_damage_anywhere_is_refused_or_harmless(saved):
    whole, right, generator = saved.read_bytes(), Solver.load(saved).ev(), random.Random(1)
    refused = 0
    for place in range(0, len(whole), 13):
        flipped = whole[:place] + bytes([whole[place] ^ 1 << generator.randrange(8)]) + whole[place + 1 :]
        for content in (whole[:place], flipped):
            saved.write_bytes(content)
            try:
                assert Solver.load(saved).ev() == right
            except UnreadableSolve:
                refused += 1
    assert refused > 1.7 * len(whole) / 13


def test_a_newer_file_another_file_and_too_large_a_one_are_named(saved):
    with pytest.raises(TooLarge):
        Solver.load(saved, memory_limit_mb=0)
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("poker-advisor-solve", "3")
    with pytest.raises(UnreadableSolve, match=r"version 3.*upgrade"):
        Solver.load(saved)
    saved.write_text("{}")
    with pytest.raises(UnreadableSolve, match="not a saved solve"):
        Solver.load(saved)


def test_the_command_reopens_a_solve_and_takes_it_further(tmp_path):
    path = tmp_path / "turn.solve"
    first, again = solve(SPOT, "--save", path), solve("--json --hands --load", path)
    assert first | {"cpu_seconds": 0} == again | {"cpu_seconds": 0}
    further = solve("--json --target 0.05 --load", path, "--save", path)
    assert further["exploitability_pct_pot"] <= 0.05
    assert solve("--json --load", path)["iterations"] == further["iterations"] > first["iterations"]


def test_the_command_replaces_no_other_file(tmp_path, saved):
    (other := tmp_path / "trees.jsonl").write_text("mine")
    with pytest.raises(SolverError, match="not replaced"):
        solve(SPOT, "--save", other)
    assert other.read_text() == "mine"
    with pytest.raises(SolverError, match="its own tree"):
        solve("--pot 5 --load", saved)
    with pytest.raises(SolverError, match="open it with --load"):
        solve("", saved)


def turn(board="Kh9d4c2s", size=1):
    return make(board, spec(sizes=Sizes((size,), (3,)), stack=2000), "30%", "30%")


def test_the_cache_knows_a_game_by_its_rules_and_locks(tmp_path):
    cache, first, locked = SolveCache(tmp_path), turn(), turn()
    first.step(3)
    cache.keep(first)
    locked.root.lock([1, 0])
    assert [cache.recall(other) for other in (turn("Kh9d4c3s"), turn(size=0.9), locked)] == [False] * 3
    assert cache.recall(second := turn(size=1.0))
    assert (second.iterations, second.ev()) == (3, first.ev())


def test_a_damaged_entry_leaves_a_fresh_solver(tmp_path):
    cache, first, second = SolveCache(tmp_path), turn(), turn()
    fresh = first.ev()
    first.step(3)
    cache.keep(first)
    (path,) = tmp_path.iterdir()
    content = bytearray(path.read_bytes())
    content[-5000] ^= 1
    path.write_bytes(content)
    assert not cache.recall(second)
    assert (second.iterations, second.ev()) == (0, fresh)


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    a, b, c = (turn(board) for board in ("Kh9d4c2s", "Kh9d4c3s", "Kh9d3c2s"))
    cache = SolveCache(tmp_path, limit_mb=2.5 * a.memory_mb)
    cache.keep(a)
    cache.keep(b)
    for age, solver in enumerate((a, b)):
        os.utime(tmp_path / f"{solver.fingerprint()}.solve", (age, age))
    cache.recall(a)
    cache.keep(c)
    assert [cache.recall(solver) for solver in (a, b, c)] == [True, False, True]


@pytest.mark.parametrize(
    ("name", "ev"), [("version_1/plain", 14.4091), ("version_1/compact", 14.3595), ("version_2/compact", 14.3595)]
)
def test_a_file_of_each_version_still_opens(name, ev):
    """A change to where the solver keeps its numbers needs a new version, and a way to read these."""
    solver = Solver.load(Path(__file__).parent / f"{name}.solve")
    assert solver.ev() == pytest.approx(ev, abs=1e-3)
    assert solver.exploitability() <= 0.5
    solver.step(5)
    assert solver.exploitability() <= 0.6
