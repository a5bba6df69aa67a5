"""The cards of a simulation: hands drawn from the ranges, and run-outs in which every card comes equally often."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.boards import paired_runouts
from poker_advisor.equity.evaluator import ROYAL_FLUSH, batch_strengths
from poker_advisor.equity.made_hands import FLUSH_DRAW_OUTS, read_board, standings
from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.game.cards import DECK, Cards, Hole, combo_index
from poker_advisor.game.spot import Street

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

_MASKS = np.bitwise_or.reduce(1 << COMBO_CARDS.astype(np.int64), axis=1)
_REDRAWS = 8
_POOL = 100  # Hands of the field against which a hand is ranked on each run-out.
_STANDING_PER_OUT = 0.06  # On the turn.


class Deals:
    """Arrays are [seat, deal]: `values` at showdown, and each street's `weakness` against the present ranges."""

    def __init__(
        self, hole: Hole, board: Cards, ranges: Sequence[Floats], hero: int, count: int, rng: np.random.Generator
    ) -> None:
        unseen = rng.permutation([card for card in DECK if card not in hole and card not in board])
        boards = paired_runouts(board, unseen, range(1, 2 + min(9, count // 1000)))
        hands, runout = _draw(hole, boards, ranges, hero, count, rng)
        self.hands, self.count = hands, len(runout)

        shares = np.array([own / own.sum() for own in ranges])
        fields = shares + (shares.sum(axis=0) - shares) / (len(ranges) - 1)  # Half the seat's own, half the others'.
        steps = (np.arange(_POOL) + 0.5) / _POOL
        pools = [field.cumsum().searchsorted(steps * field.sum()) for field in fields]
        reading = read_board(board)
        outs, self.values = reading.outs[hands], reading.values[hands]
        self.draws = np.minimum(1, outs / FLUSH_DRAW_OUTS)
        now = [standings(reading.power, field)[own] for field, own in zip(fields, hands, strict=True)]
        self.weakness = {Street.of(board): 1 - np.array(now)}
        for size in range(len(board) + 1, 6):
            values = batch_strengths(boards[:, :size])
            self.values = values[runout, hands]
            later = [_standing(values[:, pool], own, runout) for pool, own in zip(pools, self.values, strict=True)]
            drawing = np.minimum(0.85, outs * _STANDING_PER_OUT) * (size == 4)
            self.weakness[Street(size - 2)] = 1 - np.maximum(later, drawing)


def _draw(
    hole: Hole, boards: NDArray[np.int64], ranges: Sequence[Floats], hero: int, count: int, rng: np.random.Generator
) -> tuple[Indexes, Indexes]:
    """Each seat's hands, and the run-out of each deal. The few deals whose cards still clash are left out."""
    runout = np.arange(count) % len(boards)
    used = np.bitwise_or.reduce(1 << boards, axis=1)[runout] | _MASKS[combo_index(hole)]
    hands, fits = np.full((len(ranges), count), combo_index(hole)), np.ones(count, np.bool_)
    for seat in (seat for seat in range(len(ranges)) if seat != hero):
        weights, clashing = ranges[seat] * (_MASKS & _MASKS[combo_index(hole)] == 0), np.arange(count)
        for attempt in range(2 * _REDRAWS):
            # Several narrow ranges may all want the same few cards, so the later tries take them less strictly.
            running = (weights if attempt < _REDRAWS else weights**0.2).cumsum()
            hands[seat, clashing] = running.searchsorted(_spread(len(clashing), rng) * running[-1])
            clashing = clashing[_MASKS[hands[seat, clashing]] & used[clashing] != 0]
            if not len(clashing):
                break
        fits[clashing] = False
        used |= _MASKS[hands[seat]]
    return hands[:, fits], runout[fits]


def _spread(count: int, rng: np.random.Generator) -> Floats:
    """Even steps from 0 to 1 in random order: less noise than independent draws."""
    return (rng.permutation(count) + 0.01 + 0.98 * rng.random()) / count


def _standing(pool: NDArray[np.uint16], values: NDArray[np.uint16], runout: Indexes) -> Floats:
    """The share of its run-out's pool that each value beats. Each run-out has its own span of one sorted array."""
    starts = np.arange(len(pool)) * (ROYAL_FLUSH + 1)
    keys = np.sort((pool + starts[:, None]).ravel())
    blocked = keys.searchsorted(starts, "right")[runout]
    asked = values + starts[runout]
    beaten = (keys.searchsorted(asked) + keys.searchsorted(asked, "right")) / 2 - blocked
    standing: Floats = beaten / np.maximum(1, (runout + 1) * pool.shape[1] - blocked)
    return standing
