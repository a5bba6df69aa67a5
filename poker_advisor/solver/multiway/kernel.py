"""Discounted CFR in sequence form, the players taking turns. `records.py` explains the tables."""

from typing import Any

import numpy as np

from poker_advisor.equity.jit import kernel_with
from poker_advisor.solver.lanes import LANES, clear, if_above, lane_sum, larger, load, splat, store
from poker_advisor.solver.multiway.records import (
    BEST,
    EQUITY,
    FIRST_WORLD,
    TRAIN,
    Floats,
    Game,
)

_entry = kernel_with(_nrt=False, fastmath=True)
_inner = kernel_with(_nrt=False, fastmath=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)

_inline = kernel_with(_nrt=False, fastmath=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)

_TINY = 1e-30
_UNREACHED = 1e-12  # Less reach would underflow in a product over several players.
_NEGLIGIBLE = 1e-3  # Of a range's likeliest bucket: lighter ones are left out of its features.


@_inline
def _combine(matrix: Floats, starts: Any, weights: Floats, count: int, total: Floats, size: int) -> None:
    """The weighted sum of `count` stretches of a matrix. Four sums run side by side, so that none waits for itself."""
    for stretch in range(0, size, 4 * LANES):
        slot = min(stretch, size - 4 * LANES)
        a = b = c = d = splat(0)
        for place in range(count):
            weight, at = splat(weights[place]), starts[place] + slot
            a, b = a + weight * load(matrix, at), b + weight * load(matrix, at + LANES)
            c, d = c + weight * load(matrix, at + 2 * LANES), d + weight * load(matrix, at + 3 * LANES)
        for lane, value in enumerate((a, b, c, d)):
            store(total, slot + lane * LANES, value)


@_inline
def _describe(game: Game, row: int, roughly: bool) -> None:
    """Fill a row's features from its reach. Training does so `roughly`, and the values that are read exactly."""
    rank, negligible = game.projection.shape[1] * roughly, _NEGLIGIBLE * roughly
    reach, matrix, features, held = game.reach[row], game.matrix, game.features[row], game.held
    weights, width, stride = game.scratch[2], len(reach), matrix.shape[1] * matrix.shape[2]
    tops, count, size = splat(0), 0, game.blocks[row] * width
    for slot in range(0, width, LANES):
        tops = larger(tops, load(reach, slot))
    store(weights, 0, tops)
    least = np.float32(_UNREACHED)
    for lane in range(LANES):
        least = max(least, np.float32(negligible) * weights[lane])
    for bucket in range(width):  # With no branch to guess wrong.
        held[count], weights[count] = bucket * stride, reach[bucket]
        count += reach[bucket] > least
    game.is_reached[row] = count > 0
    if not count:
        clear(features, 0, width)
        return
    if 0 < rank < count:  # A wide range is quicker to write in the basis that follows the buckets' own rows.
        buckets = len(game.projection)
        for bucket in range(buckets):
            held[bucket] = bucket * rank
        _combine(game.projection, held, reach, buckets, weights, rank)
        for at in range(rank):
            held[at] = (buckets + at) * stride
        count = rank
    _combine(matrix, held, weights, count, features, size)
    for slot in range(0, width, LANES):
        inverse = splat(1) / larger(load(features, slot), splat(_TINY))
        for at in range(width + slot, size, width):
            store(features, at, load(features, at) * inverse)


@_inner
def _play(game: Game, player: int, mode: int, memory: float, floor: float) -> None:
    """Spread the player's range over their rows, by the present strategy in training and else by the average.

    With a `floor` the strategy also joins the average, at that weight even where the hand has stopped coming.
    """
    own, width = game.players[player], game.reach.shape[1]
    source, reach, zero = game.regrets if mode == TRAIN else game.sums, game.reach, splat(0)
    for choice in game.choices[own.first_choice : own.end_choice]:
        start, end = choice.first * width, (choice.first + choice.count) * width
        for slot in range(0, width, LANES):
            total = zero
            for at in range(start + slot, end, width):
                total += larger(load(source, at), zero)
            even = if_above(total, splat(_TINY), zero, splat(1))
            inverse, here = splat(1) / (total + even * splat(choice.count)), load(reach, choice.parent * width + slot)
            for at in range(start + slot, end, width):
                chance = (larger(load(source, at), zero) + even) * inverse
                if floor:
                    weight = here + splat(floor) * load(reach, own.first_row * width + slot) + splat(_UNREACHED)
                    store(game.sums, at, load(game.sums, at) * splat(memory) + weight * chance)
                store(reach, at, here * (chance * splat(choice.free) + load(game.forced, at)))
    for row in range(own.first_row, own.end_row):
        _describe(game, row, mode == TRAIN)


@_inline
def _members(game: Game, rows: Any, mask: int) -> int:
    """Put where the features of these players begin in `held`, and count them."""
    count = 0
    for other in range(len(rows)):
        if mask >> other & 1:
            game.held[count], count = rows[other] * game.features.shape[1] * game.features.shape[2], count + 1
    return count


@_inline
def _chance_to_beat(game: Game, rows: Any, mask: int, chances: Floats) -> None:
    width, features, starts, count = len(chances), game.features, game.held, _members(game, rows, mask)
    for slot in range(0, width, LANES):
        chance = load(features, starts[0] + EQUITY * width + slot)
        if count > 1:
            chance = splat(0)
            for world in range(len(game.worlds)):
                at = (FIRST_WORLD + world) * width + slot
                product = load(game.worlds, world * width + slot) * load(features, starts[0] + at)
                for other in range(1, count):
                    product *= load(features, starts[other] + at)
                chance += product
        store(chances, slot, chance)


@_inline
def _mean(game: Game, row: int, values: Floats, which: int) -> float:
    """Of one row of `values`, over a row's range."""
    width, total, weighted = game.reach.shape[1], splat(_TINY), splat(0)
    for slot in range(0, width, LANES):
        reach = load(game.reach, row * width + slot)
        total, weighted = total + reach, weighted + reach * load(values, which * width + slot)
    store(game.scratch[2], 0, lane_sum(weighted) / lane_sum(total))
    return float(game.scratch[2, 0])


@_inner
def _if_beaten(game: Game, leaf: Any, rows: Any) -> float:
    """What it adds that one rival wins and not another. Prizes make that matter."""
    rivals, chips, total = 0, 0.0, _TINY
    for term in game.terms[leaf.rivals : leaf.end]:
        rivals |= term.mask
    for term in game.terms[leaf.rivals : leaf.end]:
        rival = 0
        while term.mask >> rival > 1:
            rival += 1
        _chance_to_beat(game, rows, rivals & ~term.mask, game.scratch[1])
        chance = _mean(game, rows[rival], game.scratch, 1)
        chips, total = chips + chance * term.chips, total + chance
    return chips / total


@_inline
def _add_later_betting(game: Game, leaf: Any, rows: Any, player: int, won: Floats, chances: Floats) -> None:
    """Nobody ends below 0, since anyone may give up. What the all-in players win is not played for."""
    width, curve_of, theirs = len(won), game.curve_of[leaf.ending], 0.0
    by_world, worlds = game.by_world[curve_of[player]], max(0, game.by_world.shape[1] - 1)
    for other in range(len(rows)):
        if leaf.deep >> other & 1:
            theirs += _mean(game, rows[other], game.curves, curve_of[other])
    has_all_ins = leaf.deep != game.terms[leaf.rivals - 1].mask
    if has_all_ins:
        chances = game.scratch[2]
        _chance_to_beat(game, rows, leaf.deep, chances)
    count = _members(game, rows, leaf.deep)
    mean = splat(theirs / count)
    for slot in range(0, width, LANES):
        gain = load(game.curves, curve_of[player] * width + slot) - mean
        for world in range(worlds):
            wins = load(by_world, world * width + slot)
            for other in range(count):
                wins *= load(game.features, game.held[other] + (FIRST_WORLD + world) * width + slot)
            gain += load(game.worlds, world * width + slot) * wins
        if worlds:
            gain += load(by_world, worlds * width + slot) * load(chances, slot) * load(chances, slot)
        stake = load(won, slot) / larger(load(chances, slot), splat(_TINY)) if has_all_ins else splat(leaf.stake)
        store(won, slot, larger(load(won, slot) + stake * splat(2 / (count + 1)) * gain, splat(0)))


@_inline
def _settle(game: Game, player: int, leaf: Any) -> None:
    """Add an ending's value, times the reach of all the others, to the player's last row."""
    rows, won, chances, width = game.endings[leaf.ending], game.scratch[0], game.scratch[1], game.reach.shape[1]
    everyone_else = (1 << len(rows)) - 1 & ~(1 << player)
    for other in range(len(rows)):
        if other != player and not game.is_reached[rows[other]]:
            return
    beaten = splat(_if_beaten(game, leaf, rows) if leaf.end > leaf.rivals else 0.0)
    clear(game.scratch, 0, 2 * width)
    for term in range(leaf.first, leaf.rivals):  # The main pot comes last.
        _chance_to_beat(game, rows, game.terms[term].mask, chances)
        chips = splat(game.terms[term].chips)
        for slot in range(0, width, LANES):
            store(won, slot, load(won, slot) + chips * load(chances, slot))
    if leaf.deep:
        _add_later_betting(game, leaf, rows, player, won, chances)
    count, base, start = _members(game, rows, everyone_else), splat(leaf.base), rows[player] * width
    for slot in range(0, width, LANES):
        value = base + load(won, slot) + beaten * (splat(1) - load(chances, slot))
        for other in range(count):
            value *= load(game.features, game.held[other] + slot)
        store(game.values, start + slot, load(game.values, start + slot) + value)


@_inner
def _value(game: Game, player: int, mode: int, gain: float, loss: float) -> None:
    """Fill the values of the player's rows, and in training learn from them."""
    own, values, width, zero = game.players[player], game.values, game.reach.shape[1], splat(0)
    source = game.regrets if mode == TRAIN else game.sums
    clear(values, own.first_row * width, (own.end_row - own.first_row) * width)
    for leaf in game.leaves[own.first_leaf : own.end_leaf]:
        _settle(game, player, leaf)
    for number in range(own.end_choice - 1, own.first_choice - 1, -1):
        choice = game.choices[number]
        start, end = choice.first * width, (choice.first + choice.count) * width
        for slot in range(0, width, LANES):
            total = weighted = plain = forced = zero
            best = load(values, start + slot)
            for at in range(start + slot, end, width):
                weight, value = larger(load(source, at), zero), load(values, at)
                total, weighted, plain = total + weight, weighted + weight * value, plain + value
                best, forced = larger(best, value), forced + load(game.forced, at) * value
            mean = if_above(total, splat(_TINY), weighted / total, plain * splat(1 / choice.count))
            if mode == TRAIN:
                for at in range(start + slot, end, width):
                    regret = load(source, at)
                    regret *= if_above(regret, zero, splat(gain), splat(loss))
                    store(source, at, regret + load(values, at) - mean)
            at = choice.parent * width + slot
            store(values, at, load(values, at) + (best if mode == BEST else mean) * splat(choice.free) + forced)


@_entry
def run(game: Game, mode: int, done: int, count: int, is_spread: bool) -> None:
    """Train for `count` iterations after `done`; in any other mode, value every row against the average strategies.

    Training leaves the ranges spread over the rows as the next training needs them.
    """
    for player in range(0 if is_spread else len(game.players)):
        _play(game, player, mode, 1.0, 0.0)
    for age in range(done + 1, done + count + 1):
        gain, memory, floor = age**1.5 / (age**1.5 + 1), (age / (age + 1)) ** 4, 1 / (age + 10) ** 2
        for player in range(len(game.players)):
            _value(game, player, mode, gain, 0.5)
            if mode == TRAIN:
                _play(game, player, mode, memory, floor)
