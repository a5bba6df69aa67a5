"""Where everything of one game lies in memory. The sizes are known before anything large is allocated."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import batch_strengths
from poker_advisor.equity.ranges import CARD_COMBOS, COMBO_CARDS, Range
from poker_advisor.game.cards import COMBOS, DECK, Card, check_distinct, rank_of, suit_of
from poker_advisor.solver.lanes import LANES, WIDE, aligned
from poker_advisor.solver.postflop import records
from poker_advisor.solver.postflop.corrections import fill_corrections
from poker_advisor.solver.postflop.endings import BLANK, STEP, fill_slots
from poker_advisor.solver.postflop.plan import Plan, padded
from poker_advisor.solver.postflop.records import Floats, Game, Table
from poker_advisor.solver.postflop.runouts import COMBO_SWAPS, Runouts, deal_boards, removal_factors, symmetries
from poker_advisor.solver.postflop.tree import IP, OOP, Node, SolverError, TreeSpec, build_tree

MAX_SHARES = 16  # Of the root's next cards; more threads than this would idle.
COMPACT_FROM_MB = 50

_SECTION_BYTES = 100_000  # Of one player's rows. Twice that, with the regrets passing through, fits a core's own cache.
_HIGH, _LOW = COMBO_CARDS.max(axis=1), COMBO_CARDS.min(axis=1)
_HOLDS = (np.arange(len(DECK))[:, None] == _HIGH) | (np.arange(len(DECK))[:, None] == _LOW)
# Hand ids follow this order, in which neighbours share no card: a sweep then never waits for its own last sum.
_SCATTERED = np.lexsort((_LOW * 5 % 53, _HIGH - _LOW))
_NO_SHORTS = np.zeros(0, np.uint16)
_FAINT = 1e-20  # The least weight, as a share of the greatest, that float32 can carry through the tree.


def met_weights(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each of the 1,326 combinations, the sum of the weights of those that share no card with it."""
    cards = np.bincount(_HIGH, weights, len(DECK)) + np.bincount(_LOW, weights, len(DECK))
    total = weights.sum()
    met: NDArray[np.float64] = total - cards.take(_HIGH) - cards.take(_LOW) + weights
    return np.where(met > 1e-12 * total, met, 0.0)


class Layout:
    def __init__(
        self,
        cards: Sequence[Card],
        ranges: tuple[Range, Range],
        spec: TreeSpec,
        runouts: Runouts,
        threads: int,
        isomorphism: bool,
        compact: bool | None,
    ) -> None:
        if len(cards) not in (3, 4, 5):
            raise SolverError(f"a solve starts from a board of 3, 4 or 5 cards, not {len(cards)}")
        check_distinct(cards)
        cards = tuple(map(int, cards))
        self.weights = _scaled_weights(cards, ranges)
        self.deals = float(self.weights[OOP] @ met_weights(self.weights[IP]))
        if not self.deals:
            raise SolverError("the two ranges cannot be dealt together: every pair of hands shares a card")
        self.combos = [_SCATTERED[weights[_SCATTERED] > 0] for weights in self.weights]
        self.ids = padded(max(map(len, self.combos)) + 1)  # The last id stands for an empty slot.

        swaps = symmetries(cards, self.weights) if isomorphism and len(cards) < 5 else [0]
        self.boards = deal_boards(cards, swaps, runouts)
        depth = len(self.boards[-1].cards) - len(cards) + 1
        self.plan = Plan(build_tree(spec, len(cards) - 3), depth, 1 + _SECTION_BYTES // (4 * self.ids))
        self.levels = [len(board.cards) - len(cards) for board in self.boards]
        self.inner = sum(len(board.cards) < 5 for board in self.boards)
        self._card_sets: dict[frozenset[Card], int] = {}
        self.orders = [
            self._card_sets.setdefault(frozenset(board.cards), len(self._card_sets)) for board in self.boards
        ]
        self.has_subsets = depth == 3 and not self.boards[1].is_sampled
        self.shares = min(len(self.boards[0].children), MAX_SHARES)

        self.live = self._live_counts()
        rows = [self.plan.stored[level] for level in self.levels]
        self.stored = sum(
            own[OOP][0] * padded(oop) + own[IP][0] * padded(ip) for own, (oop, ip) in zip(rows, self.live, strict=True)
        )
        self.compact = depth > 1 and (8 * self.stored > COMPACT_FROM_MB << 20 if compact is None else compact)
        self.table, self._sizes = self._board_table()
        self._widths = [padded(live, WIDE if self.compact else LANES) for live in self.live[0]]  # The greatest.
        self.slot_count = max(self._widths)
        self.share_among(threads)
        sampled = sum(board.is_sampled for board in self.boards[: self.inner])
        self._matrix_shape = (sampled, *map(padded, self.live[0]))

    def share_among(self, threads: int) -> None:
        self.threads = max(1, min(threads, self.shares))
        self._frames, self._pools, self._work_size = self._place_work()

    @property
    def memory_bytes(self) -> int:
        """All that the kernels use: regrets, strategies, tables and each thread's work space."""
        floats = 2 * self._sizes[0] + self._work_size + math.prod(self._matrix_shape)
        slots = 2 * self.slot_count * (len(self._card_sets) * records.SLOT.itemsize + 4 * len(self.boards))
        hands = 2 * self.inner * self.ids * records.HAND.itemsize
        tables = self._frames, self.table, self.plan.choices, self.plan.batches, self.plan.exits, self.plan.blanks
        return 4 * floats + 2 * sum(self._sizes[1:]) + slots + hands + sum(table.nbytes for table in tables)

    def section(self, board: int, node: Node) -> int:
        return self.plan.later_sections.get(node) or self.levels[board]

    def allocate(self) -> Game:
        hands, weights = self._hand_table()
        matrices = np.zeros(self._matrix_shape, np.float32)
        if len(matrices):
            fill_corrections(matrices, self.boards, self.combos, hands["factor"])
        slots = self._slot_table()
        starts = np.arange(0, weights.size, self.ids).reshape(2, -1, 1)
        weights = weights.take(starts + slots["hand"].take(self.orders, axis=1))
        self.table["weight"] = weights.sum(axis=2).T
        if self.has_subsets:
            self.table["subset"][self.inner :] = np.concatenate([self._subsets(turn) for turn in range(1, self.inner)])
        regrets, sums, work = aligned(np.float32, self._sizes[0], self._sizes[0], self._work_size)
        brief_regrets, means = aligned(np.uint16, *self._sizes[1:]) if self.compact else (_NO_SHORTS, _NO_SHORTS)
        return Game(
            sections=self.plan.sections,
            choices=self.plan.choices,
            batches=self.plan.batches,
            exits=self.plan.exits,
            blanks=self.plan.blanks,
            boards=self.table,
            slots=slots,
            weights=weights,
            hands=hands,
            frames=self._frames,
            pools=self._pools,
            matrices=matrices,
            regrets=regrets,
            sums=sums,
            brief_regrets=brief_regrets,
            means=means,
            locks=np.zeros(0, np.int64),
            locked=np.zeros(0, np.float32),
            muted=np.zeros(0, np.bool_),
            work=work,
            task=np.zeros(len(self.plan.ends), records.PASS),
            counters=np.zeros(records.CLAIMS + self.shares, np.int64),
        )

    def _live_counts(self) -> list[list[int]]:
        """[board, player]: how many hands the board leaves."""
        if len(self.boards) == 1:
            return [[len(combos) for combos in self.combos]]
        newest = np.array([board.cards[-2:] for board in self.boards])  # All that can be new on a board.
        counts = [(~_HOLDS[:, combos][newest].any(axis=1)).sum(axis=1) for combos in self.combos]
        return list(np.transpose(counts).tolist())

    def _board_table(self) -> tuple[Table, list[int]]:
        """Also how many regrets, brief regrets and means there are. The root is never compact."""
        table, sizes, matrices = [], [0, 0, 0], 0
        for board, level, live, order in zip(self.boards, self.levels, self.live, self.orders, strict=True):
            brief = int(self.compact and level > 0)
            widths, offsets, means = [padded(count, WIDE if brief else LANES) for count in live], [], []
            for width, rows in zip(widths, self.plan.stored[level], strict=True):
                offsets.append(sizes[brief])
                means.append(sizes[2] if brief else -1)
                sizes[brief] += width * rows[0]
                sizes[2] += width * rows[1] * brief
            matrix, matrices = (matrices, matrices + 1) if board.is_sampled else (-1, matrices)
            family = board.parent, board.children.start, board.children.stop
            places = matrix, -1, order, 0
            table.append((level, self.plan.ends[level], *family, *places, live, widths, offsets, means, (0, 0)))
        return np.array(table, records.BOARD), sizes

    def _subsets(self, turn: int) -> list[int]:
        """Deal a turn's rivers into subsets of equal chance, each with its share of flush cards and of ranks."""
        suits, rivers = Counter(map(suit_of, self.boards[turn].cards)), self.boards[turn].children

        def kind(river: int) -> tuple[int, ...]:
            card = self.boards[river].cards[-1]
            return -self.boards[river].draws, max(suits[suit_of(card)], 1), rank_of(card), (card + rank_of(card)) % 4

        draws, subsets = [0] * records.SUBSETS, {}
        for river in sorted(rivers, key=kind):
            subsets[river] = lightest = draws.index(min(draws))
            draws[lightest] += self.boards[river].draws
        return [
            (subsets[river] + turn) % records.SUBSETS for river in rivers
        ]  # A pass meets other rivers on each turn.

    def _place_work(self) -> tuple[Table, NDArray[np.int64], int]:
        plan, width, end = self.plan, self.slot_count, 0

        def take(*sizes: int) -> list[int]:
            nonlocal end
            *starts, end = accumulate((padded(size, WIDE) for size in sizes) if self.compact else sizes, initial=end)
            return starts

        frames: list[tuple[int, ...]] = []
        scratch = max(self.ids * LANES if self.inner else 0, width, 2 * LANES * LANES)
        for thread in range(self.threads):
            sweep = take(plan.most_endings, (BLANK + width) * STEP, scratch)
            for level, (counts, lanes) in enumerate(zip(plan.most_rows, plan.exit_lanes, strict=True)):
                if thread and not level:
                    frames += frames[:2]
                    continue
                # The walking player's values and the other's reach are needed together, so they share it both ways.
                rows, exits = [(counts[player] + 1) * self._widths[player] for player in (OOP, IP)], lanes * self.ids
                oop, ip, *rest = take(*rows, exits, exits, self.compact * max(rows), self.compact * exits)
                frames += (ip, oop, *rest, *sweep), (oop, ip, *rest, *sweep)
        pools = np.array(take(*[plan.exit_lanes[0] * self.ids] * self.shares), np.int64)
        return np.array(frames, records.FRAME).reshape(self.threads, -1, 2), pools, end

    def _hand_table(self) -> tuple[Table, Floats]:
        """Also the hands' weights on each board, as [player, board, hand id], with the chance of its cards."""
        hands = np.zeros((2, self.inner, self.ids), records.HAND)
        hands["twin"] = np.arange(self.ids)
        weights = np.zeros((2, len(self.boards), self.ids), np.float32)
        for player, combos in enumerate(self.combos):
            own, chances = hands[player, :, : len(combos)], weights[player, :, : len(combos)]
            chances[0] = self.weights[player, combos]
            if not self.inner:
                continue
            own["factor"], own["share"] = removal_factors(self.boards, self.inner, COMBO_CARDS[combos]), 1
            for index, board in enumerate(self.boards[: self.inner]):
                shares = [[self.boards[child].draws / board.total_draws] for child in board.children]
                if shares:
                    chances[board.children.start : board.children.stop] = chances[index] * own["factor"][index] * shares
                if len(board.swaps) > 1:
                    ids = np.zeros(len(COMBOS), np.intp)
                    ids[combos] = np.arange(len(combos))
                    twins = ids[COMBO_SWAPS[board.swaps][:, combos]].min(axis=0)
                    own["twin"][index], own["share"][index] = twins, 1 / np.bincount(twins)[twins]
        return hands, weights

    def _slot_table(self) -> Table:
        count = len(self._card_sets)
        strengths = np.zeros((count, len(COMBOS) + 1), np.uint16)  # 0 where the board blocks the hand, or for none.
        if self.inner:
            newest = np.array([board.cards[-2:] for board in self.boards[: self.inner]])
            strengths[: self.inner, :-1] = ~_HOLDS[newest].any(axis=1)
        if self.inner < count:
            strengths[self.inner :, :-1] = batch_strengths([list(cards) for cards in self._card_sets][self.inner :])
        combos = np.full((2, max(self.ids, self.slot_count)), len(COMBOS))
        for row, own in zip(combos, self.combos, strict=True):
            row[: len(own)] = own
        keys = strengths.take(combos, axis=1) - np.uint16(1)  # Blocked hands come last.
        slots = np.zeros((2, count, self.slot_count), records.SLOT)
        fill_slots(slots, keys.argsort(kind="stable"), keys, combos, self.ids - 1)
        return slots


def _scaled_weights(cards: Sequence[Card], ranges: tuple[Range, Range]) -> NDArray[np.float64]:
    weights = np.array([own.weights for own in ranges])
    weights[:, CARD_COMBOS.take(cards, axis=0)] = 0
    tops = weights.max(axis=1, keepdims=True)
    for name, (top,) in zip(("OOP", "IP"), tops.tolist(), strict=True):
        if not top:
            raise SolverError(f"{name}'s range has no hand that can be held with this board")
    np.maximum(weights / tops, _FAINT, out=weights, where=weights > 0)
    return weights
