"""A tree, its stakes and its showdowns as the kernel's tables."""

import math
from collections.abc import Mapping
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from poker_advisor.solver.lanes import LANES, aligned
from poker_advisor.solver.multiway import records
from poker_advisor.solver.multiway.leaves import Ending, Leaf, Stakes, mask_of, value_endings
from poker_advisor.solver.multiway.outlook import Exit
from poker_advisor.solver.multiway.records import EQUITY, MEETS, Floats, Game
from poker_advisor.solver.multiway.tree import Node
from poker_advisor.solver.multiway.worlds import Showdowns

Rows = tuple[int, ...]  # By side.


class Layout:
    """A *side* is a place among the players who are in at the root, which is all that the kernel knows of them."""

    def __init__(self, root: Node, stakes: Stakes) -> None:
        self.stakes, self.players = stakes, sorted(root.state.live)
        self.side = {player: side for side, player in enumerate(self.players)}
        sizes = [1] * len(self.players)
        for node in root.decisions():
            sizes[self.side[node.state.actor]] += len(node.branches)
        self.row_spans = list(pairwise(accumulate(sizes, initial=0)))
        self.rows: dict[Node, Rows] = {}  # The last row of each side on the way to a node.
        self.first_row: dict[Node, int] = {}
        self.choices: list[list[Node]] = [[] for _ in self.players]
        self.endings: list[Node] = []
        self.folds: list[tuple[int, Node]] = []
        self._next = [start + 1 for start, _ in self.row_spans]
        self._place(root, tuple(start for start, _ in self.row_spans))

    def _place(self, node: Node, rows: Rows) -> None:
        self.rows[node] = rows
        if not node.branches:
            self.endings.append(node)
            return
        side = self.side[node.state.actor]
        first = self.first_row[node] = self._next[side]
        self._next[side] += len(node.branches)
        self.choices[side].append(node)
        for row, child in enumerate(node.children, first):
            self._place(child, (*rows[:side], row, *rows[side + 1 :]))
            left = node.state.live - child.state.live  # With those whom the tree gave no choice.
            self.folds += [(player, child) for player in left]

    def allocate(self, ranges: Mapping[int, NDArray[np.float64]], showdowns: Showdowns) -> tuple[Game, list[Exit]]:
        """The tables, and the exit of each row of their curves."""
        buckets, rows = len(showdowns.meets), self.row_spans[-1][1]
        width = max(4, -(-buckets // LANES)) * LANES  # The kernel sums four groups of lanes at a time.
        blocks = np.array([showdowns.meets, showdowns.equity, *showdowns.beats])
        matrix, projection = blocks.transpose(2, 0, 1), np.zeros((buckets, 0), np.float32)
        if showdowns.basis is not None and len(self.players) > 2:  # A game of two is quick without it.
            projection, basis = map(np.ascontiguousarray, showdowns.basis)
            matrix = np.concatenate([matrix, np.tensordot(basis.T, matrix, 1)])
        reach, regrets, sums, forced, values = _lined((5, rows, width))
        for player, (start, _) in zip(self.players, self.row_spans, strict=True):
            reach[start, :buckets] = ranges[player] / ranges[player].sum()
        leaves = _Leaves(self, len(blocks))
        choices = [
            (self.rows[node][side], self.first_row[node], len(node.branches), 1.0)
            for side, own in enumerate(self.choices)
            for node in own
        ]
        choice_spans = pairwise(accumulate(map(len, self.choices), initial=0))
        leaf_spans = pairwise(accumulate(map(len, leaves.by_side), initial=0))
        spans = [(*a, *b, *c) for a, b, c in zip(choice_spans, leaf_spans, self.row_spans, strict=True)]
        game = Game(
            players=np.array(spans, records.PLAYER),
            choices=np.array(choices, records.CHOICE),
            leaves=np.array([leaf for own in leaves.by_side for leaf in own], records.LEAF),
            terms=np.array(leaves.terms, records.TERM),
            endings=np.array(leaves.rows, np.int64),
            curve_of=np.array(leaves.curve_of, np.int64),
            curves=_lined((len(leaves.exits), width)),
            by_world=_lined((len(leaves.exits), (len(showdowns.worlds) + 1) * leaves.by_world, width)),
            blocks=np.array(leaves.blocks, np.int64),
            matrix=_padded(matrix, width),
            projection=_padded(projection, projection.shape[1]),
            worlds=_padded(showdowns.worlds, width),
            reach=reach,
            regrets=regrets,
            sums=sums,
            forced=forced,
            values=values,
            features=_lined((rows, len(blocks), width)),
            is_reached=np.zeros(rows, np.bool_),
            scratch=_lined((3, width)),
            held=np.zeros(width + len(self.players), np.int64),
        )
        return game, leaves.exits


class _Leaves:
    """The tables of the endings. In chips a fold is settled where it is made; with prizes it depends on the rest."""

    def __init__(self, layout: Layout, all_blocks: int) -> None:
        self._layout, self._all_blocks = layout, all_blocks
        self.by_side: list[list[tuple[float, ...]]] = [[] for _ in layout.players]
        self.terms: list[tuple[int, float]] = []
        self.rows: list[Rows] = []
        self.curve_of: list[list[int]] = []
        self.by_world = bool(layout.stakes.later and layout.stakes.later.by_world)
        self.exits: list[Exit] = []
        self.blocks = [MEETS + 1] * layout.row_spans[-1][1]
        self._masks: dict[int, int] = {}
        states = {(node.state.bets, node.state.live): node.state for node in layout.endings}
        valued = dict(zip(states, value_endings(list(states.values()), layout.stakes), strict=True))
        for node in layout.endings:
            self._add(node, valued[node.state.bets, node.state.live])
        for player, node in layout.folds if layout.stakes.payoff.is_linear else ():
            self._add(node, Ending({player: Leaf(-node.state.bets[player])}, (), 0.0))

    def _add(self, node: Node, ending: Ending) -> None:
        layout, rows = self._layout, self._layout.rows[node]
        curve_of = [0] * len(rows)
        for player in ending.deep:
            side, rivals = layout.side[player], [rows[layout.side[other]] for other in ending.deep if other != player]
            curve_of[side], root = len(self.exits), layout.row_spans[side][0]
            self.exits.append(Exit(node.state, player, ending.deep, ending.spr, rows[side], rivals, root))
        live = node.state.live
        needs_worlds = len(live) > 2 or (ending.deep and self.by_world)
        for player in live if not node.branches and len(live) > 1 else ():
            row = rows[layout.side[player]]
            self.blocks[row] = max(self.blocks[row], self._all_blocks if needs_worlds else EQUITY + 1)
        for player, leaf in ending.leaves.items():
            if player in layout.side:
                first = len(self.terms)
                self.terms += [(self._sides(mask), chips) for mask, chips in (*leaf.pots, *leaf.rivals)]
                deep = self._sides(mask_of(ending.deep, player)) if player in ending.deep else 0
                stake = sum(chips for _, chips in leaf.pots)
                spans = first, first + len(leaf.pots), len(self.terms)
                self.by_side[layout.side[player]].append((len(self.rows), *spans, deep, leaf.base, stake))
        self.rows.append(rows)
        self.curve_of.append(curve_of)

    def _sides(self, mask: int) -> int:
        if mask not in self._masks:
            self._masks[mask] = mask_of([side for player, side in self._layout.side.items() if mask >> player & 1])
        return self._masks[mask]


def _lined(shape: tuple[int, ...]) -> Floats:
    return aligned(np.float32, math.prod(shape))[0].reshape(shape)


def _padded(array: NDArray[np.floating], width: int) -> Floats:
    padded = _lined((*array.shape[:-1], width))
    padded[..., : array.shape[-1]] = array
    return padded
