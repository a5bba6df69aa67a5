"""The kernel of folds and showdowns, with betting lines as lanes.

On one board they all share an order of strength, so one sweep through the opponent's hands serves eight of them. It
leaves running sums of reach, in all and by card, and a hand's value is a few of those. Which ones is known beforehand,
so neither step branches on the cards.
"""

from typing import Any

import numpy as np

from poker_advisor.equity.jit import kernel
from poker_advisor.equity.ranges import COMBO_CARDS
from poker_advisor.game.cards import DECK
from poker_advisor.solver.lanes import (
    LANES,
    add_transposed,
    copy_transposed,
    load,
    load_columns,
    prefetch,
    splat,
    store,
)
from poker_advisor.solver.postflop.kernel_parts import Lanes, Record, evenly, inline, row_starts
from poker_advisor.solver.postflop.records import NO_STRENGTH, Floats, Game, Table

# A sweep leaves a step for each slot, after `BLANK` steps of zeros: the sums so far of all reach, and of the reach that
# holds the slot's higher and its lower card.
_TOTAL, _HIGH, _LOW, STEP = range(0, 4 * LANES, LANES)
BLANK = 2
_SCALE = 2  # A slot keeps such places divided by this, which an x86 address undoes at no cost.
_WEAKER, _NOT_STRONGER, _ALL = 0, 3, 6  # Within a slot's `sums`.
_CARDS = len(DECK)
_LINE = 16  # Floats in a cache line.


@kernel
def fill_slots(slots: Table, order: Table, strengths: Table, combos: Table, no_hand: int) -> None:
    """`order` has the hand ids by strength. It and `strengths` are [board, player], and `combos` [player]."""
    latest, steps = np.empty(_CARDS, np.int64), np.empty(len(COMBO_CARDS), np.int64)
    for board, side in np.ndindex(len(order), 2):
        mine, theirs, steps[:] = slots[side, board], slots[1 - side, board], 0
        their_order, their_strengths = order[board, 1 - side], strengths[board, 1 - side]
        for kind in (_WEAKER, _NOT_STRONGER, _ALL):
            latest[:], counted = 0, 0
            for slot in range(len(mine)):
                own, hand = mine[slot], order[board, side, slot]
                if strengths[board, side, hand] == NO_STRENGTH:
                    own.hand = no_hand
                    continue
                bound = NO_STRENGTH if kind == _ALL else strengths[board, side, hand] + (kind == _NOT_STRONGER)
                while their_strengths[their_order[counted]] < bound:
                    combo, step = combos[1 - side, their_order[counted]], (BLANK + counted) * STEP
                    high, low = COMBO_CARDS[combo, 0], COMBO_CARDS[combo, 1]
                    theirs[counted].last_high, theirs[counted].last_low = latest[high], latest[low]
                    latest[high], latest[low] = (step + _HIGH) // _SCALE, (step + _LOW) // _SCALE
                    steps[combo], counted = (step - STEP) // _SCALE, counted + 1
                combo, sums, own.hand = combos[side, hand], own.sums, hand
                sums[kind], sums[kind + 1] = latest[COMBO_CARDS[combo, 0]], latest[COMBO_CARDS[combo, 1]]
                sums[kind + 2] = steps[combo] if kind == _ALL else (BLANK + counted - 1) * STEP // _SCALE


@inline
def _at(work: Floats, sweep: int, place: Any) -> Lanes:
    return load(work, sweep + np.int64(place) * _SCALE)


@inline
def _unblocked(work: Floats, sweep: int, sums: Table, kind: int, total: Lanes) -> Lanes:
    return total - _at(work, sweep, sums[kind]) - _at(work, sweep, sums[kind + 1])


@inline
def settle(game: Game, frame: Record, number: int, index: int, side: int, soon: int) -> Lanes:
    """Value eight endings, and return the reach of each.

    That leaves memory idle, so it fetches the regrets from `soon` on, which the decisions are about to need.
    """
    work, batch, board = game.work, game.batches[number], game.boards[index]
    slots, others = game.slots[side, board.order], game.slots[1 - side, board.order]
    sweep, mine, reaches, values = frame.sweep, frame.scratch, frame.reach, frame.value
    width, their_width, is_compact = board.width[side], board.width[1 - side], board.means[0] >= 0
    weights = game.weights[1 - side, index]
    rows, total = row_starts(batch.source, their_width), splat(0)
    for group in range(0, their_width, LANES):
        for lane, reach in enumerate(load_columns(work, reaches + group, rows, load(weights, group))):
            other, step = others[np.uint64(group + lane)], sweep + (BLANK + group + lane) * STEP
            total += reach
            high, low = _at(work, sweep, other.last_high) + reach, _at(work, sweep, other.last_low) + reach
            store(work, step + _TOTAL, total)
            store(work, step + _HIGH, high)
            store(work, step + _LOW, low)

    wins, ties, flat, fold = load(batch.wins, 0), load(batch.ties, 0), load(batch.flat, 0), load(batch.fold, 0)
    rows, fold_rows = row_starts(batch.target, width), row_starts(batch.fold_target, width)
    has_showdown, only_showdowns, has_fold = batch.has_showdown, batch.only_showdowns, batch.has_fold
    for group in range(0, width, LANES):
        for line in range(0, LANES * LANES, 2 * _LINE):
            if is_compact:
                prefetch(game.brief_regrets, soon + group * LANES + line)
            else:
                prefetch(game.regrets, soon + group * LANES + line)
                prefetch(game.regrets, soon + group * LANES + line + _LINE)
        for lane in range(LANES):
            sums = slots[np.uint64(group + lane)].sums
            # The opponent's hand of the same two cards is taken away twice.
            same = _at(work, sweep + STEP, sums[_ALL + 2]) - _at(work, sweep, sums[_ALL + 2])
            met = _unblocked(work, sweep, sums, _ALL, total + same)
            value = flat * met
            if has_showdown:
                value += wins * _unblocked(work, sweep, sums, _WEAKER, _at(work, sweep, sums[_WEAKER + 2]))
                value += ties * _unblocked(
                    work, sweep, sums, _NOT_STRONGER, same + _at(work, sweep, sums[_NOT_STRONGER + 2])
                )
            store(work, mine + lane * LANES, value)
            if has_fold:
                store(work, mine + (LANES + lane) * LANES, fold * met)
        if only_showdowns:
            copy_transposed(work, mine, evenly(LANES), values + group, rows)
        else:
            add_transposed(work, mine, evenly(LANES), values + group, rows)
        if has_fold:
            copy_transposed(work, mine + LANES * LANES, evenly(LANES), values + group, fold_rows)
    return total
