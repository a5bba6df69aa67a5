"""Works out the `Showdowns` of a board."""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import batch_strengths, combo_strengths
from poker_advisor.equity.jit import kernel_with
from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.game.cards import DECK, Cards
from poker_advisor.solver.multiway.worlds import Showdowns

Floats = NDArray[np.float32]
Weights = NDArray[np.float64]

# The standings between the worlds, by the board's cards. On real flops and turns against two to six opponents, these
# leave an equity 0.9 points off in the root mean square, with no bias. More worlds were no better.
_BANDS = {0: (0.5, 0.75, 0.9, 0.97), 3: (0.45, 0.7, 0.85, 0.95), 4: (0.45, 0.7, 0.85, 0.95), 5: ()}
_WEAKER, _NOT_STRONGER, _MET, _KINDS = range(4)
_EVERY_CARD = len(DECK)
_ROUNDING = 1e-5  # What is left in the sums of two buckets that never meet.


def showdowns_on(board: Cards, boards: NDArray[np.int64], buckets: NDArray[np.intp], field: Weights) -> Showdowns:
    """`boards` complete the board. `field` weighs the hands within a bucket, and is what a standing is taken among."""
    count = int(buckets.max()) + 1
    shares = field / np.maximum(np.bincount(buckets, field, count)[buckets], 1e-300)
    now = combo_strengths(board) if board else np.ones(len(buckets), np.uint16)
    meets = _totals(now[None], buckets, shares, field, ())[0][_MET, 0]
    totals, worlds = _totals(batch_strengths(boards), buckets, shares, field, _BANDS[len(board)])
    met = totals[_MET].sum(axis=0)
    meets *= (meets > _ROUNDING) & (met > _ROUNDING * len(boards))
    scale = meets / np.maximum(met, _ROUNDING)
    if len(board) == 5:
        # A share of the pot is the integral of the product of (win + x * tie) over x from 0 to 1. These three points
        # give it exactly for six players.
        points, weights = np.polynomial.legendre.leggauss(3)
        ties, worlds = (points[:, None, None] + 1) / 2, np.repeat(weights[:, None] / 2, count, axis=1)
        beats = ((1 - ties) * totals[_WEAKER] + ties * totals[_NOT_STRONGER]) * scale
    else:
        worlds = worlds / np.maximum(worlds.sum(axis=0), 1e-30)
        beats = (totals[_WEAKER] + totals[_NOT_STRONGER]) / 2 * scale / np.maximum(worlds, 1e-9)[:, :, None]
    return Showdowns(*(each.astype(np.float32) for each in (meets, beats, worlds)))


def _totals(
    strengths: NDArray[np.uint16], buckets: NDArray[np.intp], shares: Weights, field: Weights, bands: tuple[float, ...]
) -> tuple[Floats, Floats]:
    """[kind, world, own bucket, opponent's bucket] and [world, own bucket], summed over the boards."""
    held, count = np.flatnonzero(field), int(buckets.max()) + 1
    strengths = np.ascontiguousarray(strengths[:, held])
    totals, worlds = (
        np.zeros((_KINDS, len(bands) + 1, count, count), np.float32),
        np.zeros((len(bands) + 1, count), "f4"),
    )
    hands = np.column_stack([buckets[held], COMBO_CARDS[held]]).astype(np.intp)
    weights = np.column_stack([shares[held], field[held]]).astype(np.float32)
    _sweep(strengths, strengths.argsort(axis=1, kind="stable"), hands, weights, np.array(bands), totals, worlds)
    return np.maximum(totals, 0), worlds


@kernel_with(fastmath=True)
def _sweep(
    strengths: NDArray[np.uint16],
    orders: NDArray[np.intp],
    hands: NDArray[np.intp],
    weights: Floats,
    bands: Weights,
    totals: Floats,
    worlds: Floats,
) -> None:
    """From the weakest hand to the strongest on each board, with running sums by bucket: of all, and of each card."""
    count, every = totals.shape[2], _EVERY_CARD
    sums = np.zeros((_KINDS, every + 1, count), np.float32)

    def count_in(kind: int, hand: int, weight: float) -> None:
        for card in (hands[hand, 1], hands[hand, 2], every):
            sums[kind, card, hands[hand, 0]] += weight

    for board in range(len(strengths)):
        strength, order = strengths[board], orders[board]
        sums[:], start, whole, below = 0, 0, 0.0, 0.0
        for hand in order:
            if strength[hand]:
                count_in(_MET, hand, weights[hand, 0])
                whole += weights[hand, 1]
            else:
                start += 1
        while start < len(order):
            end, tied = start, 0.0
            while end < len(order) and strength[order[end]] == strength[order[start]]:
                count_in(_NOT_STRONGER, order[end], weights[order[end], 0])
                tied, end = tied + weights[order[end], 1], end + 1
            standing = (below + tied / 2) / whole
            world = np.searchsorted(bands, standing)
            for hand in order[start:end]:
                bucket, share = hands[hand, 0], weights[hand, 0]
                worlds[world, bucket] += share
                for kind in range(_KINDS):
                    row, everything = totals[kind, world, bucket], sums[kind, every]
                    high, low = sums[kind, hands[hand, 1]], sums[kind, hands[hand, 2]]
                    for other in range(count):
                        row[other] += share * (everything[other] - high[other] - low[other])
                    if kind != _WEAKER:  # The hand itself was taken away twice.
                        row[bucket] += share * share
            for hand in order[start:end]:
                count_in(_WEAKER, hand, weights[hand, 0])
            start, below = end, below + tied
