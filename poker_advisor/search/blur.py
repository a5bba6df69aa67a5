"""How an opponent's solved strategy is read when it hands their range on to the next solve.

A small solve sends each hand one way for the sake of differences that lie within its own error. Ranges read off it are
far too sure: on the next card they may lack the best hands altogether, and the next solve would punish that with bets
that no real opponent allows. So a move is also credited to the hands that lose little by it.
"""

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float64]

# The least shares that predict strong players' cards as well as any: `benchmarks/advice.py blur`.
BLUR, PREFLOP_BLUR = 0.6, 0.15  # Solves before the flop are finer, and mix more.
_SCALINGS = 12


def blurred(mix: Weights, evs: Weights, held: Weights, error: float, *, preflop: bool = False) -> Weights:
    """Arrays are [branch, combination]. The range `held` takes each branch as often as it does by the `mix`.

    The blur is a logit response: an action is e times less likely for each `error` that it loses.
    """
    share, evs = PREFLOP_BLUR if preflop else BLUR, np.nan_to_num(evs)
    logit, shares = np.exp(np.maximum((evs - evs.max(axis=0)) / error, -40)), mix @ held + 1e-9 * held.sum()
    scales = shares
    for _ in range(_SCALINGS):
        scales = shares / (logit @ (held / (scales @ logit)))
    read: Weights = (1 - share) * mix + share * scales[:, None] * logit / (scales @ logit)
    return read
