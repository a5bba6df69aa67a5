"""Works out the `Showdowns` of a board."""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import batch_strengths, combo_strengths
from poker_advisor.equity.jit import kernel_with
from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.game.cards import DECK, Cards
from poker_advisor.solver.lanes import LANES, load, splat, store
from poker_advisor.solver.multiway.worlds import Showdowns

Floats = NDArray[np.float32]
Weights = NDArray[np.float64]

# The standings between the worlds, by the board's cards. On real flops and turns against two to six opponents, these
# leave an equity 0.9 points off in the root mean square, with no bias. More worlds were no better.
_BANDS = {0: (0.5, 0.75, 0.9, 0.97), 3: (0.45, 0.7, 0.85, 0.95), 4: (0.45, 0.7, 0.85, 0.95), 5: ()}
_EVERY_CARD = len(DECK)
_ROUNDING = 1e-5  # What is left in the sums of two buckets that never meet.


def showdowns_on(board: Cards, boards: NDArray[np.int64], buckets: NDArray[np.intp], field: Weights) -> Showdowns:
    """`boards` complete the board. `field` weighs the hands within a bucket, and is what a standing is taken among."""
    count = int(buckets.max()) + 1
    shares = field / np.maximum(np.bincount(buckets, field, count)[buckets], 1e-300)
    now = combo_strengths(board) if board else np.ones(len(buckets), np.uint16)
    meets = _met(_wins(now[None], buckets, shares, field)[0])
    strengths = batch_strengths(boards)
    wins, worlds = _wins(strengths, buckets, shares, field, _BANDS[len(board)])
    met = _met(wins)
    meets *= (meets > _ROUNDING) & (met > _ROUNDING * len(boards))
    scale = meets / np.maximum(met, _ROUNDING)
    if len(board) == 5:
        # A share of the pot is the integral of the product of (win + x * tie) over x from 0 to 1. These three points
        # give it exactly for six players.
        points, weights = np.polynomial.legendre.leggauss(3)
        worlds = np.repeat(weights[:, None] / 2, count, axis=1)
        beats = np.vstack([_wins(strengths, buckets, shares, field, tie=(x + 1) / 2)[0] for x in points]) * scale
    else:
        worlds = worlds / np.maximum(worlds.sum(axis=0), 1e-30)
        beats = wins * scale / np.maximum(worlds, 1e-9)[:, :, None]
    return Showdowns(*(each.astype(np.float32) for each in (meets, beats, worlds)))


def _met(wins: Floats) -> Floats:
    """Where a tie counts half, what one bucket does not win of a meeting the other does."""
    won: Floats = wins.sum(axis=0)
    return won + won.T


def _wins(
    strengths: NDArray[np.uint16],
    buckets: NDArray[np.intp],
    shares: Weights,
    field: Weights,
    bands: tuple[float, ...] = (),
    tie: float = 0.5,
) -> tuple[Floats, Floats]:
    """[world, own bucket, opponent's bucket] and [world, own bucket], summed over the boards."""
    held, count = np.flatnonzero(field), int(buckets.max()) + 1
    strengths = strengths.take(held, axis=1)
    wins = np.zeros((len(bands) + 1, count, -(-count // LANES) * LANES), np.float32)
    worlds = np.zeros(wins.shape[:2], np.float32)
    hands = np.column_stack([buckets[held], COMBO_CARDS[held]]).astype(np.intp)
    weights = np.column_stack([shares[held], field[held]]).astype(np.float32)
    _sweep(strengths, strengths.argsort(axis=1, kind="stable"), hands, weights, np.array(bands), tie, wins, worlds)
    return np.maximum(wins[..., :count], 0), worlds


@kernel_with(fastmath=True)
def _sweep(
    strengths: NDArray[np.uint16],
    orders: NDArray[np.intp],
    hands: NDArray[np.intp],
    weights: Floats,
    bands: Weights,
    tie: float,
    wins: Floats,
    worlds: Floats,
) -> None:
    """From the weakest hand to the strongest on each board, with running sums by bucket: of all, and of each card."""
    _, count, width = wins.shape
    beaten = np.zeros((_EVERY_CARD + 1, width), np.float32)

    def count_in(hand: int, part: float) -> None:
        for card in (hands[hand, 1], hands[hand, 2], _EVERY_CARD):
            beaten[card, hands[hand, 0]] += np.float32(part) * weights[hand, 0]

    for board in range(len(strengths)):
        strength, order = strengths[board], orders[board]
        beaten[:], start, whole, below = 0, 0, 0.0, 0.0
        for hand in order:
            if strength[hand]:
                whole += weights[hand, 1]
            else:
                start += 1
        while start < len(order):
            end, tied = start, 0.0
            while end < len(order) and strength[order[end]] == strength[order[start]]:
                count_in(order[end], tie)
                tied, end = tied + weights[order[end], 1], end + 1
            world = np.searchsorted(bands, (below + tied / 2) / whole)
            for place in range(start, end):
                hand = order[place]
                bucket, share = hands[hand, 0], weights[hand, 0]
                row, high, low = (world * count + bucket) * width, hands[hand, 1] * width, hands[hand, 2] * width
                for slot in range(0, width, LANES):
                    met = (
                        load(beaten, _EVERY_CARD * width + slot) - load(beaten, high + slot) - load(beaten, low + slot)
                    )
                    store(wins, row + slot, load(wins, row + slot) + splat(share) * met)
                wins[world, bucket, bucket] += tie * share * share  # The hand itself was taken away twice.
                worlds[world, bucket] += share
            for place in range(start, end):
                count_in(order[place], 1 - tie)
            start, below = end, below + tied
