"""The kernels of a section's decisions, with hands as lanes: reach flows down them, and values flow up."""

from typing import Any

import numpy as np

from poker_advisor.solver.lanes import (
    LANES,
    WIDE,
    if_above,
    lane_count,
    lane_sum,
    larger,
    load,
    load_bfloat,
    load_like,
    load_whole,
    prefetch,
    rough_inverse,
    splat,
    splat_like,
    square_root,
    store,
    store_bfloat,
    store_whole,
    wide_splat,
)
from poker_advisor.solver.postflop.kernel_parts import (
    TINY,
    Lanes,
    Record,
    accumulate,
    as_int,
    inline,
    inner,
)
from poker_advisor.solver.postflop.records import (
    BEST,
    CERTAIN,
    TRAIN,
    Game,
)

_AHEAD = 512  # Numbers to fetch ahead of a stream.
# How far the value passed up moves towards that of the strategy just learnt. Plain CFR is 0; 0.25 to 0.6 all need
# about 15% fewer iterations, and 1 needs more.
_FORESIGHT = 0.4
# What a negative regret keeps from one iteration to the next, above the last street that is played and on it.
_LOSS, _LAST_LOSS = 0.6, 0.1
_LEAST_REGRET = 1e-9  # In a value, a regret counts as at least this, so that its weights always have a sum.
_LIGHTEST = 1e-28  # A range's weight on a board counts as at least this.

# Where a decision's regrets and means start, where its parent's row and its first row are in `work`, and their width.
Place = tuple[int, int, int, int, int]
Rates = Any  # A tuple of numbers.


@inline
def _regret(game: Game, zero: Lanes, at: int) -> Lanes:
    """Here and below, a wide `zero` stands for a compact board."""
    return load_bfloat(zero, game.brief_regrets, at) if lane_count(zero) == WIDE else load_like(zero, game.regrets, at)


@inline
def _squared(regret: Lanes, least: Lanes) -> Lanes:
    positive = larger(regret, least)
    return positive * positive


@inline
def _weight(game: Game, zero: Lanes, mode: int, at: int, means: int, action: int, count: int) -> Lanes:
    """What an action's chance is in proportion to: now if in training, and else on average.

    A lower regret counts as `zero`, which may be a little more than 0.
    """
    lanes = lane_count(zero)
    if mode == TRAIN:
        return _squared(_regret(game, zero, at + action * lanes), zero)
    if lanes == LANES:
        return load_like(zero, game.sums, at + action * lanes)
    if action < count - 1:
        return load_whole(zero, game.means, means + action * lanes)
    rest = splat_like(zero, CERTAIN)
    for other in range(action):
        rest -= load_whole(zero, game.means, means + other * lanes)
    return larger(rest, zero)


@inline
def _locked(game: Game, chance: Lanes, own: int, action: int) -> Lanes:
    forced = load_like(chance, game.locked, own + (action + 1) * lane_count(chance))
    return chance * load_like(chance, game.locked, own) + forced


@inline
def _split(game: Game, zero: Lanes, mode: int, rates: Rates, place: Place, count: int, lock: int) -> None:
    """Share the opponent's reach among the actions of one decision, and add it to their average strategy.

    A compact board has no sums to tell how often a hand has come here, so the average strategy's reach flows down too.
    Its rows lie `usual` further on.
    """
    (at, means, parent, first, width), (usual, goes_on) = place, rates[4:]
    floor, memory = splat_like(zero, rates[0]), splat_like(zero, rates[1])
    step, dither = splat_like(zero, rates[2]), splat_like(zero, rates[3])
    work, sums, lanes = game.work, game.sums, lane_count(zero)
    one, certain = splat_like(zero, 1), splat_like(zero, CERTAIN)
    for slot in range(0, width, lanes):
        # Most decisions have only two actions, whose weights a store would make the compiler work out again.
        head = _weight(game, zero, mode, at, means, as_int(0), count)
        second = _weight(game, zero, mode, at, means, as_int(1), count) if count > 1 else zero
        total = head + second
        for action in range(2, count):
            total += _weight(game, zero, mode, at, means, action, count)
        for action in range(0, count, 2):
            if lanes == WIDE:
                prefetch(game.means, means + action * lanes + _AHEAD)
            else:
                prefetch(sums, at + action * lanes + _AHEAD)
            if mode == TRAIN and lanes == WIDE:
                prefetch(game.brief_regrets, at + action * lanes + 2 * _AHEAD)
            elif mode == TRAIN:
                prefetch(game.regrets, at + action * lanes + _AHEAD)
        even = if_above(total, splat_like(zero, TINY), zero, one)
        inverse = one / (total + even * splat_like(zero, count))
        reach, own = load_like(zero, work, parent + slot), lock + slot * (count + 1)
        before, rate, rest = zero, zero, one
        if mode == TRAIN and lanes == WIDE:
            before = load_like(zero, work, usual + parent + slot)
            added = reach * step + floor * step
            rate = added / (added + (before + floor) * (one - step))
        for action in range(count):
            weight = _weight(game, zero, mode, at, means, action, count) if action > 1 else second if action else head
            chance, row = (weight + even) * inverse, first + action * width + slot
            if mode == TRAIN and count == 2:  # The same in fewer steps.
                chance = if_above(total, splat_like(zero, TINY), head / total, splat_like(zero, 0.5))
                chance = one - chance if action else chance
            if mode == TRAIN and lanes == WIDE:
                share = larger(rest, zero)
                if action < count - 1:
                    mean = load_whole(zero, game.means, means + action * lanes)
                    store_whole(game.means, means + action * lanes, mean + (chance * certain - mean) * rate, dither)
                    share = mean * splat_like(zero, 1 / CERTAIN)
                    rest -= share
                if goes_on:
                    store(work, usual + row, before * (_locked(game, share, own, action) if lock >= 0 else share))
            elif mode == TRAIN:
                summed = load_like(zero, sums, at + action * lanes)
                store(sums, at + action * lanes, summed * memory + (reach + floor) * chance)
            store(work, row, reach * (_locked(game, chance, own, action) if lock >= 0 else chance))
        at, means = at + count * lanes, means + (count - 1) * lanes


@inline
def _value(game: Game, zero: Lanes, mode: int, place: Place, slot: int, count: int) -> Lanes:
    """Of a decision, for one group of hands."""
    at, means, row, width = place[0] + slot * count, place[1] + slot * (count - 1), place[3] + slot, place[4]
    value = load_like(zero, game.work, row)
    if mode == BEST or count == 1:
        for action in range(1, count):
            value = larger(value, load_like(zero, game.work, row + action * width))
        return value
    least = splat_like(zero, _LEAST_REGRET if mode == TRAIN else 0)
    total = _weight(game, least, mode, at, means, as_int(0), count)
    weight = _weight(game, least, mode, at, means, as_int(1), count)
    second = load_like(zero, game.work, row + width)
    total, weighted, plain = total + weight, total * value + weight * second, value + second
    for action in range(2, count):
        weight = _weight(game, least, mode, at, means, action, count)
        value = load_like(zero, game.work, row + action * width)
        total, weighted, plain = total + weight, weighted + weight * value, plain + value
    if mode == TRAIN:
        return weighted / total
    return if_above(total, splat_like(zero, TINY), weighted / total, plain * splat_like(zero, 1 / count))


@inline
def _learn(game: Game, at: int, better: Lanes, rates: Rates, sums: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    """Update an action's regret. Add its new weight to the first sum, and that times `better` to the second."""
    zero, regret = splat_like(better, -0.0), _regret(game, better, at)
    kept = regret * splat_like(zero, rates[1]) + larger(regret, zero) * splat_like(zero, rates[0] - rates[1])
    regret = kept + better * splat_like(zero, rates[2])
    if lane_count(zero) == WIDE:
        store_bfloat(game.brief_regrets, at, regret, splat_like(zero, rates[3]))
    else:
        store(game.regrets, at, regret)
    return sums[0] + _squared(regret, zero), sums[1] + _squared(regret, zero) * better


@inline
def _merge(game: Game, zero: Lanes, mode: int, rates: Rates, place: Place, count: int, lock: int) -> None:
    """Pass the value of one of the player's decisions up, and learn from it.

    In one loop the steps would wait for each other so long that the processor could not overlap the groups.
    """
    (at, _, parent, first, width), work, lanes, spare = place, game.work, lane_count(zero), rates[4]
    for slot in range(0, width, lanes):
        store(work, spare + slot, _value(game, zero, mode, place, slot, count))
    for slot in range(0, width, lanes):
        row, own, value = first + slot, at + slot * count, load_like(zero, work, spare + slot)
        if mode == TRAIN and count > 1:  # The compiler would not unroll a loop over all the actions.
            sums = splat_like(zero, TINY), splat_like(zero, -0.0)
            sums = _learn(game, own, load_like(zero, work, row) - value, rates, sums)
            sums = _learn(game, own + lanes, load_like(zero, work, row + width) - value, rates, sums)
            for action in range(2, count):
                better = load_like(zero, work, row + action * width) - value
                sums = _learn(game, own + action * lanes, better, rates, sums)
            value += sums[1] * splat_like(zero, _FORESIGHT) * rough_inverse(sums[0])
        if lock >= 0:
            own = lock + slot * (count + 1)
            value *= load_like(zero, game.locked, own)
            for action in range(count):
                forced = load_like(zero, game.locked, own + (action + 1) * lanes)
                value += forced * load_like(zero, work, row + action * width)
        accumulate(work, parent + slot, value)


@inline
def _place(board: Record, player: int, choice: Record, rows: int) -> Place:
    width = board.width[player]
    at, means = board.offset[player] + choice.stored * width, board.means[player] + choice.means * width
    return at, means, rows + choice.parent * width, rows + choice.first * width, width


@inline
def _apply(game: Game, zero: Lanes, mode: int, down: Rates, up: Rates, place: Place, count: int, lock: int) -> None:
    """Numba compiles nothing for the one of the two that is None."""
    if down is not None:
        _split(game, zero, mode, down, place, count, lock)
    if up is not None:
        _merge(game, zero, mode, up, place, count, lock)


@inline
def _decide(game: Game, board: Record, number: int, mode: int, down: Rates, up: Rates, place: Place) -> None:
    """Split the reach of one decision, or merge its values. Constants give the common cases loops of their own.

    The wide zero is negative because `larger` would take two instructions with a plain one.
    """
    count, lock = game.choices[number].count, game.locks[board.locks + number] if board.locks >= 0 else -1
    common, train, free = count if lock < 0 and mode == TRAIN else 0, as_int(TRAIN), as_int(-1)
    if board.means[0] >= 0:
        if common == 2:
            _apply(game, wide_splat(-0.0), train, down, up, place, as_int(2), free)
        elif common == 3:
            _apply(game, wide_splat(-0.0), train, down, up, place, as_int(3), free)
        else:
            _apply(game, wide_splat(-0.0), mode, down, up, place, count, lock)
    elif common == 2:
        _apply(game, splat(0), train, down, up, place, as_int(2), free)
    elif common == 3:
        _apply(game, splat(0), train, down, up, place, as_int(3), free)
    elif common == 4:
        _apply(game, splat(0), train, down, up, place, as_int(4), free)
    else:
        _apply(game, splat(0), mode, down, up, place, count, lock)


@inner
def split_all(game: Game, task: Record, mode: int, index: int, part: int, rows: int, usual: int) -> None:
    board, other = game.boards[index], 1 - task.player
    for number in range(game.sections[part, other].first_choice, game.sections[part, other].end_choice):
        choice = game.choices[number]
        rates = task.floor, task.memory, task.step, task.dither, usual, choice.goes_on
        _decide(game, board, number, mode, rates, None, _place(board, other, choice, rows))


@inline
def regret_scales(task: Record, board: Record, reached: Lanes) -> Lanes:
    """What new regrets are multiplied by where the opponent has this much reach.

    Dividing by the root of that reach lets a line that has grown rare keep learning, down to `rare` of the range.
    """
    whole = splat(max(board.weight[1 - task.player], _LIGHTEST))
    return splat(task.unit) / (whole * square_root(reached / whole + splat(task.rare)))


@inline
def merge_all(game: Game, task: Record, frame: Record, index: int, part: int) -> None:
    board, player, work = game.boards[index], task.player, game.work
    section, their_width = game.sections[part, player], board.width[1 - player]
    weights = game.weights[1 - player, index]
    loss = _LOSS if board.end_child > board.first_child else _LAST_LOSS
    for number in range(section.end_choice - 1, section.first_choice - 1, -1):
        choice = game.choices[number]
        scale = frame.scales + choice.lane
        if choice.lane < 0:  # No sweep has summed the opponent's reach.
            even = odd = splat(0)  # Two sums, so that neither waits for itself.
            for slot in range(0, their_width, LANES):
                reach = load(work, frame.reach + choice.theirs * their_width + slot)
                even, odd = odd, even + reach * load(weights, slot)
            scale = frame.scratch
            store(work, scale, regret_scales(task, board, lane_sum(even + odd)))
        rates = task.gain, loss, work[np.uint64(scale)], task.dither, frame.scratch
        _decide(game, board, number, task.mode, None, rates, _place(board, player, choice, frame.value))
