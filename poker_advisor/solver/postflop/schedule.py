"""The passes that train a game: Discounted CFR (Brown and Sandholm, 2019), the players taking turns.

An iteration trains every board once for each player. Tables of passes are [iteration, pass, street].
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_advisor.solver.postflop.records import PASS, SUBSETS, TRAIN, Table
from poker_advisor.solver.postflop.runouts import GOLDEN
from poker_advisor.solver.postflop.tree import IP, OOP, STREETS

_BLOCK = 256  # Iterations, as are the next three.
_OPENING = 64
_SETTLED, _SETTLED_RIVER = 2500, 400


def passes_from(iteration: int, streets: int, *, has_subsets: bool) -> Table:
    """Of some iterations from this one on. The table is shared, so it must not be changed."""
    if has_subsets and iteration <= _OPENING:
        return _opening()[iteration:] if iteration < _OPENING else _handover()
    return _block(iteration // _BLOCK, streets)[iteration % _BLOCK :]


@lru_cache(maxsize=8)
def _block(number: int, streets: int) -> Table:
    return _discounted(np.arange(number * _BLOCK, (number + 1) * _BLOCK).reshape(-1, 1, 1), streets)


@cache
def _opening() -> Table:
    """A pass deals only one subset of the rivers, so the flop and turn learn several times in an iteration.

    They are what a deep tree waits for, and the rivers are what it costs. Later the subsets' noise would be the limit.
    """
    rounds = np.arange(_OPENING * SUBSETS)
    ages = np.stack([rounds, rounds, rounds // SUBSETS], axis=1)[:, None]
    passes = _discounted(ages, len(STREETS))
    passes["floor"] = passes["floor"][..., -1:]
    # The noise cancels only in what is remembered, so averages and the earlier streets' regrets forget more slowly.
    passes["memory"], passes["step"] = (ages / (ages + 1)) ** 3, 4 * (ages + 1) / (ages + 2) ** 2
    earlier, turn = passes[..., :-1], passes[..., -2]
    earlier["gain"] = (ages**1.5 / (ages**1.5 + 0.4))[..., :-1]
    earlier["unit"] /= np.sqrt(SUBSETS)
    # On each river the players then take turns at even intervals. With both on the same subset, nothing is gained.
    turn["subsets"], turn["subset"] = SUBSETS, (rounds[:, None] + (0, SUBSETS // 2)) % SUBSETS
    return passes.reshape(_OPENING, -1, len(STREETS))


def _handover() -> Table:
    """The opening has added to the sums of the flop and turn several times in each iteration."""
    passes = _discounted(np.full((1, 1, 1), _OPENING), len(STREETS))
    passes["memory"][..., :-1] /= SUBSETS
    return passes


def _discounted(ages: NDArray[np.integer], streets: int) -> Table:
    """`ages` counts the times that each board has been trained. The discounts were tuned on small trees.

    `floor` lets a hand's summed strategy keep learning at decisions that the hand itself has stopped reaching, so that
    it has a sound answer there too.
    """
    passes, age = np.zeros((len(ages), 2, streets), PASS), ages.astype(np.float64)
    passes["player"], passes["mode"], passes["subsets"], total = [[OOP], [IP]], TRAIN, 1, age + 1
    # Forgetting sooner is faster, but it makes the play of several streets swing.
    passes["gain"] = age**1.3 / (age**1.3 + 1) if streets == 1 else age**1.5 / (age**1.5 + 2)
    passes["floor"] = 1 / (age + 10) ** 2
    passes["memory"], passes["dither"] = (age / total) ** 4, age * GOLDEN % 1 * 0.99
    remembered = total / 5 + 1 / 2 + 1 / (3 * total) - 1 / (30 * total**3)
    passes["step"] = 1 / remembered
    # As `rare` outgrows any reach, all regrets come to count alike, which CFR's convergence rests on.
    passes["rare"] = rare = np.minimum(1e-4 + (age / (_SETTLED_RIVER if streets == 1 else _SETTLED)) ** 4, 1e4)
    passes["unit"] = np.sqrt(1 + rare)
    return passes
