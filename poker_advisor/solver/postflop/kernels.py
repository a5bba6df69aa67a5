"""One walk of the tree for one player, eight lanes at a time. `records.py` explains the tables.

Each board is entered (the opponent's reach flows down its rows), its next cards are walked, and it is left (endings
are valued, and the player's values flow up).
"""

import numpy as np

from poker_advisor.equity.jit import kernel_with
from poker_advisor.solver.lanes import (
    LANES,
    add_transposed,
    atomic_add,
    atomic_claim,
    atomic_read,
    clear,
    copy_transposed,
    give_way,
    load,
    splat,
    store,
)
from poker_advisor.solver.postflop.decisions import merge_all, regret_scales, split_all
from poker_advisor.solver.postflop.endings import settle
from poker_advisor.solver.postflop.kernel_parts import (
    Lanes,
    Record,
    accumulate,
    as_int,
    evenly,
    hand_starts,
    inline,
    inner,
    row_starts,
)
from poker_advisor.solver.postflop.records import (
    AVERAGE,
    CLAIMS,
    FINISHED,
    PUBLISHED,
    STOP,
    TRAIN,
    Floats,
    Game,
    Table,
)

Pair = tuple[int, int]

_SPINS_TO_YIELD, _SPINS_TO_LEAVE = 1 << 15, 1 << 22  # Some tens of microseconds, and some milliseconds.


@inner
def _enter(game: Game, thread: int, index: int, part: int) -> None:
    """Fill the opponent's reach in a section of a board, and spread it by hand id for the next cards."""
    task = game.task[game.boards[index].street]
    board, other, work, ids = game.boards[index], 1 - task.player, game.work, game.hands.shape[2]
    frame, above = game.frames[thread, board.street, task.player], game.frames[thread, max(board.street - 1, 0), 0]
    section, slots, width = game.sections[part, other], game.slots[other, board.order], board.width[other]
    flows = 2 if task.mode == TRAIN and len(game.brief_regrets) else 1  # The second is the average strategy's.
    for flow in range(flows):
        rows, spread = (frame.usual, above.usual_spread) if flow else (frame.reach, above.spread)
        if index == 0:
            for slot in range(0, width, LANES):
                store(work, rows + slot, splat(1))
            continue
        for row in range(0, section.entries, LANES):
            group = spread + (section.before + row) * ids
            for slot in range(0, width, LANES):
                copy_transposed(work, group, hand_starts(slots, slot), rows + row * width + slot, evenly(width))

    if flows == 2 and index == 0:
        split_all(game, task, as_int(AVERAGE), index, part, frame.usual, index)
    split_all(game, task, task.mode, index, part, frame.reach, frame.usual - frame.reach)
    if index == task.focus:
        for row in range(len(game.muted)):
            if game.muted[row]:
                clear(work, frame.reach + row * width, width)

    for flow in range(flows):
        rows, spread = (frame.usual, frame.usual_spread) if flow else (frame.reach, frame.spread)
        for number in range(section.first_exit, section.end_exit):
            exits, group = (
                row_starts(game.exits[number].row, width),
                spread + (number - section.first_exit) * LANES * ids,
            )
            for slot in range(0, width, LANES):
                copy_transposed(work, rows + slot, exits, group, hand_starts(slots, slot))
    clear(work, frame.pool, (section.end_exit - section.first_exit) * LANES * ids)


@inline
def _multiply(work: Floats, matrix: Floats, source: int, target: int, sizes: Pair, steps: Pair) -> None:
    """Add the matrix times the lanes at `source` to those at `target`. Pairs are (target, source)."""
    numbers, step = matrix.flat, steps[0]
    for hand in range(0, sizes[0], LANES):
        a = b = c = d = e = f = g = h = splat(0)  # So many sums that none waits for itself.
        at, theirs = hand * step, source
        while at < hand * step + sizes[1] * steps[1]:  # Unrolled, as a `for` would be, it runs out of registers.
            reach = load(work, theirs)
            a += reach * splat(numbers[np.uint64(at)])
            b += reach * splat(numbers[np.uint64(at + step)])
            c += reach * splat(numbers[np.uint64(at + 2 * step)])
            d += reach * splat(numbers[np.uint64(at + 3 * step)])
            e += reach * splat(numbers[np.uint64(at + 4 * step)])
            f += reach * splat(numbers[np.uint64(at + 5 * step)])
            g += reach * splat(numbers[np.uint64(at + 6 * step)])
            h += reach * splat(numbers[np.uint64(at + 7 * step)])
            at, theirs = at + steps[1], theirs + LANES
        for lane, total in enumerate((a, b, c, d, e, f, g, h)):
            accumulate(work, target + (hand + lane) * LANES, total)


@inline
def _correct(game: Game, frame: Record, index: int, player: int, shift: int, stake: Lanes) -> None:
    """Add what the sampled cards miss of the exact showdown value, for eight exits."""
    board, work = game.boards[index], game.work
    others, weights = game.slots[1 - player, board.order], game.weights[1 - player, index]
    matrix, reaches, pool = game.matrices[board.matrix], frame.scratch, frame.pool + shift
    rows, columns = matrix.shape
    clear(work, reaches, max(rows, columns) * LANES)
    for slot in range(board.live[1 - player]):
        at = others[np.uint64(slot)].hand * LANES
        reach = load(work, frame.spread + shift + at) * splat(weights[np.uint64(slot)])
        store(work, reaches + at, reach * stake * splat(1 - 2 * player))
    if player == 0:
        _multiply(work, matrix, reaches, pool, (rows, columns), (columns, as_int(1)))
    else:
        _multiply(work, matrix, reaches, pool, (columns, rows), (as_int(1), columns))


@inner
def _collect(game: Game, frame: Record, index: int, player: int) -> None:
    """Turn the values pooled from the next cards into values of the player's rows at the exits."""
    board, work, hands = game.boards[index], game.work, game.hands[player, index]
    section, slots, width = game.sections[board.street, player], game.slots[player, board.order], board.width[player]
    subsets = np.float32(game.task[board.street].subsets)
    for number in range(section.first_exit, section.end_exit):
        shift = (number - section.first_exit) * len(hands) * LANES
        pool = frame.pool + shift
        for hand in range(len(hands)):
            store(work, pool + hand * LANES, load(work, pool + hand * LANES) * splat(hands[hand].factor * subsets))
        if board.matrix >= 0:
            _correct(game, frame, index, player, shift, load(game.exits[number].showdown, 0))
        for hand in range(len(hands)):  # A twin is the lowest id of its kind.
            value = load(work, pool + hand * LANES) * splat(hands[hand].share)
            store(work, pool + hand * LANES, splat(0))
            accumulate(work, pool + hands[hand].twin * LANES, value)
        for hand in range(len(hands)):
            store(work, pool + hand * LANES, load(work, pool + hands[hand].twin * LANES))
        rows = row_starts(game.exits[number].row, width)
        for slot in range(0, width, LANES):
            add_transposed(work, pool, hand_starts(slots, slot), frame.value + slot, rows)


@inner
def _leave(game: Game, thread: int, index: int, part: int, pool: int) -> None:
    """Fill the player's values in a section of a board, and add those of its entries to `pool`."""
    task = game.task[game.boards[index].street]
    board, player, work = game.boards[index], task.player, game.work
    section, frame = game.sections[part, player], game.frames[thread, board.street, player]
    slots, width, values = game.slots[player, board.order], board.width[player], frame.value
    for number in range(section.first_blank, section.end_blank):
        clear(work, values + game.blanks[number] * width, width)
    if section.end_exit > section.first_exit:
        _collect(game, frame, index, player)
    soon = board.offset[player]
    if section.end_choice > section.first_choice:
        soon += game.choices[section.first_choice].stored * width
    for number in range(section.end_batch - section.first_batch):
        reached = settle(game, frame, section.first_batch + number, index, player, soon + number * LANES * width)
        store(work, frame.scales + number * LANES, regret_scales(task, board, reached))
    merge_all(game, task, frame, index, part)

    if index > 0:
        pool += section.before * game.hands.shape[2]
        for row in range(0, section.entries, LANES):
            for slot in range(0, width, LANES):
                add_transposed(work, values + row * width + slot, evenly(width), pool, hand_starts(slots, slot))
            pool += game.hands.shape[2] * LANES


@inline
def _claim(game: Game, thread: int, published: int) -> int:
    """Take a share of this pass, or return -1.

    Threads work towards each other in pairs, so each mostly gets the boards that are still in its own cache.
    """
    shares, threads = len(game.pools), len(game.frames)
    for step in range(shares):
        share = (thread + 1) * shares // threads - 1 - step if thread % 2 else thread * shares // threads + step
        place = CLAIMS + share % shares
        if atomic_read(game.counters, place) == published - 1 and atomic_claim(game.counters, place, published - 1):
            return share % shares
    return -1


@kernel_with(_nrt=False)
def walk(game: Game, passes: Table, thread: int) -> None:
    """Make the passes as thread 0. Any other thread takes shares of them until it is stopped or long idle.

    The root's next cards are dealt into fixed shares, each with its own pool, so the sums are the same to the last
    bit whoever takes them. It is all one function because each level of calls compiles its callees once more.
    """
    boards, counters, work, task = game.boards, game.counters, game.work, game.task[0]
    children, shares, home = boards[0].end_child - 1, len(game.pools), game.frames[0, 0, 0].pool
    root = as_int(0)
    size = (game.sections[0, 0].end_exit - game.sections[0, 0].first_exit) * game.hands.shape[2] * LANES
    exhausted = 0  # The last pass known to have no share left.
    for number in range(len(passes) if thread == 0 else 1):
        if thread == 0:
            for street in range(len(game.task)):
                game.task[street] = passes[number, street]
            _enter(game, thread, root, root)
            atomic_add(counters, PUBLISHED, 1)
        idle = 0
        while True:
            published = atomic_read(counters, PUBLISHED)
            share = _claim(game, thread, published) if published > exhausted else -1
            if share < 0:
                idle, exhausted = idle + 1, published
                if thread == 0 and atomic_read(counters, FINISHED) == published * shares:
                    break
                if thread != 0 and (idle > _SPINS_TO_LEAVE or atomic_read(counters, STOP)):
                    return
                if idle % _SPINS_TO_YIELD == 0:
                    give_way()  # The awaited thread may be queued on this very core.
                continue
            idle, focus = 0, task.focus
            pool = game.pools[share]
            clear(work, pool, size)
            for part in range(1, boards[1].end_section):
                for child in range(1 + share * children // shares, 1 + (share + 1) * children // shares):
                    if focus == 0 or (focus == child and part == task.section) or boards[focus].parent == child:
                        _enter(game, thread, child, part)
                        for piece in range(2, len(game.sections)):
                            for last in range(boards[child].first_child, boards[child].end_child):
                                is_dealt = game.task[1].subsets == 1 or game.task[1].subset == boards[last].subset
                                if is_dealt and (focus in (0, child) or (focus == last and piece == task.section)):
                                    _enter(game, thread, last, piece)
                                    _leave(game, thread, last, piece, game.frames[thread, 1, 0].pool)
                        _leave(game, thread, child, part, pool)
            atomic_add(counters, FINISHED, 1)
        for at in range(0, size, LANES):
            total = splat(0)
            for share in range(shares):
                total += load(work, game.pools[share] + at)
            store(work, home + at, total)
        _leave(game, thread, root, root, home)
