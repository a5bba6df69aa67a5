"""The betting tree as rows: for each section, the tables that every board of its street shares.

Making these is much of the time of a small solve, so endings are plain lists.
"""

from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from poker_advisor.solver.lanes import LANES
from poker_advisor.solver.postflop.records import BATCH, CHOICE, EXIT, SECTION, Table
from poker_advisor.solver.postflop.tree import IP, OOP, STREETS, Node, NodeKind, Tree

Rows = tuple[int, int]
_Ending = list[float]  # One lane of a `records.BATCH`.

_SOURCE, _TARGET, _FOLD_TARGET, _FLAT, _TIES, _WINS, _FOLD, _FIELDS = range(8)
_IS_DEAL, _IS_FOLD = NodeKind.DEAL, NodeKind.FOLD


def padded(size: int, lanes: int = LANES) -> int:
    return -(-size // lanes) * lanes


@dataclass(slots=True)
class _Section:
    rows: list[int]
    checked_down: bool  # Whether the rake or the prizes of a pot must be settled at its exits.
    choices: tuple[list[Node], list[Node]] = field(default_factory=lambda: ([], []))
    endings: tuple[dict[int, _Ending], dict[int, _Ending]] = field(default_factory=lambda: ({}, {}))
    exits: list[Node] = field(default_factory=list)


class Plan:
    """`depth` streets of a tree. Where it stops before the river, the hand is checked down.

    A section of the river ends with the first eight entries that bring it to `section_rows`.
    """

    def __init__(self, tree: Tree, depth: int, section_rows: int) -> None:
        self.tree = tree
        self.rows: dict[Node, Rows] = {}  # The last row of each player on the way to a node.
        self.first_row: dict[Node, int] = {}
        self.later_sections: dict[Node, int] = {}  # Of the nodes that are not in their street's first.
        self.number: dict[Node, int] = {}  # A decision's place in `choices`.
        self.stored: list[list[list[int]]] = []  # [street, player]: the rows of regrets, and of means.
        self.ends: list[int] = []  # Of each street's sections.
        self.most_rows: list[list[int]] = []  # [street, player]: in any of its sections. One more is spare.
        self.exit_lanes: list[int] = []  # [street]
        self.most_endings = 0
        self._sections: list[tuple[int, ...]] = []
        self._choices: list[tuple[int, ...]] = []
        self._endings: list[_Ending] = []
        self._exits: list[tuple[object, ...]] = []
        self._blanks: list[int] = []
        # By matched amount and player: what winning, tying and losing are worth, in starting pots above half of one.
        results = tree.spec.results(tree.matched) / tree.spec.pot - 0.5
        self._results: dict[int, list[list[float]]] = dict(zip(tree.matched, results.tolist(), strict=True))
        entries = [tree.root]
        for level in range(depth):
            entries = self._add_street(
                _grouped(entries, section_rows), level == depth - 1 and not tree.spec.is_zero_sum
            )
        self.sections = np.array(self._sections, SECTION).reshape(-1, 2)
        self.choices = np.array(self._choices, CHOICE)
        self.batches = _batches(self._endings)
        self.exits = np.array(self._exits, EXIT)
        self.blanks = np.array(self._blanks, np.int64)

    def _add_street(self, groups: list[list[Node]], checked_down: bool) -> list[Node]:
        """Return the entries of the next."""
        stored, most_rows, before = [[0, 0], [0, 0]], [0, 0], 0
        for group in groups:
            count, placed = padded(len(group)) if self.ends else 1, len(self.rows)
            section = _Section([count, count], checked_down)
            for row, node in enumerate(group):
                self._place(section, node, (row, row))
            if before:
                nodes = islice(reversed(self.rows), len(self.rows) - placed)
                self.later_sections |= dict.fromkeys(nodes, len(self._sections) // 2)
            for player, rows in enumerate(section.rows):
                self._sections.append((*self._record(section, player, stored[player]), count, rows, before))
            most_rows, before = list(map(max, most_rows, section.rows)), before + count
        self.stored.append(stored)
        self.ends.append(len(self._sections) // 2)
        self.most_rows.append(most_rows)
        self.exit_lanes.append(padded(len(section.exits)))
        return [node.children[0] for node in section.exits]

    def _place(self, section: _Section, node: Node, rows: Rows) -> None:
        self.rows[node] = rows
        if node.moves:
            player, (oop, ip) = node.player, rows
            first = self.first_row[node] = section.rows[player]
            section.rows[player] += len(node.moves)
            section.choices[player].append(node)
            for row, child in enumerate(node.children, first):
                self._place(section, child, (oop, row) if player else (row, ip))
            return
        kind = node.kind
        if kind is _IS_DEAL:
            section.exits.append(node)
            if not section.checked_down:
                return
        for player, (wins, ties, loses) in enumerate(self._results[min(node.spent)]):
            source = rows[1 - player]
            ending = section.endings[player].setdefault(source, [source, 0, 0, 0, 0, 0, 0])
            if kind is _IS_DEAL:
                ending[_TARGET], ending[_FLAT] = rows[player], (wins + loses) / 2
            elif kind is not _IS_FOLD:
                ending[_TARGET], ending[_FLAT:_FOLD] = rows[player], (loses, ties - loses, wins - ties)
            elif node.player == player:
                ending[_FOLD_TARGET], ending[_FOLD] = rows[player], loses
            else:
                ending[_TARGET], ending[_FLAT] = rows[player], wins

    def _record(self, section: _Section, player: int, stored: list[int]) -> tuple[int, ...]:
        """Append one player's tables, and return where each starts and ends. `stored` counts on through the street."""
        starts = self._lengths()
        # Like endings share a batch, so that most batches can skip the showdown or the fold.
        endings = sorted(
            section.endings[player].values(), key=lambda e: 2 * (not (e[_WINS] or e[_TIES])) + (not e[_FOLD])
        )
        lanes = {ending[_SOURCE]: lane for lane, ending in enumerate(endings)}
        endings += [[0] * _FIELDS for _ in range(-len(endings) % LANES)]
        self._blanks += _blank_rows(endings, section.rows[player])
        self._endings += endings
        self.most_endings = max(self.most_endings, len(endings))

        onward, (regrets, means) = {self.rows[node][player] for node in section.choices[player] + section.exits}, stored
        for node in section.choices[player]:
            self.number[node] = len(self._choices)
            rows, first, count = self.rows[node], self.first_row[node], len(node.moves)
            theirs, goes_on = rows[1 - player], not onward.isdisjoint(range(first, first + count))
            self._choices.append((rows[player], first, count, theirs, lanes.get(theirs, -1), regrets, means, goes_on))
            regrets, means = regrets + count, means + count - 1
        stored[:] = regrets, means

        ways = [(self.rows[node][player], *self._results[node.spent[0]][player]) for node in section.exits]
        ways += [(0, 0.0, 0.0, 0.0)] * (-len(ways) % LANES)
        for start in range(0, len(ways), LANES):
            group = ways[start : start + LANES]
            self._exits.append(([way[0] for way in group], [(wins - loses) / 2 for _, wins, _, loses in group]))
        return tuple(chain(*zip(starts, self._lengths(), strict=True)))

    def _lengths(self) -> tuple[int, ...]:
        return len(self._choices), len(self._endings) // LANES, len(self._exits), len(self._blanks)


def _blank_rows(endings: list[_Ending], rows: int) -> list[int]:
    """Those that no batch sets. The endings without a fold are given the spare row to set."""
    written = set()
    for lane, ending in enumerate(endings):
        if ending[_FOLD]:
            written.add(ending[_FOLD_TARGET])
        else:
            ending[_FOLD_TARGET] = rows
        last = endings[lane | (LANES - 1)]  # Showdowns come first.
        if last[_WINS] or last[_TIES]:
            written.add(ending[_TARGET])
    return [row for row in range(rows) if row not in written]


def _batches(endings: list[_Ending]) -> Table:
    fields = np.array(endings, np.float32).reshape(-1, LANES, _FIELDS).transpose(2, 0, 1)
    shown, batches = np.logical_or(fields[_WINS], fields[_TIES]), np.empty(fields.shape[1], BATCH)
    flags = shown[:, 0], shown[:, -1], fields[_FOLD].any(axis=1)
    for name, column in zip(BATCH.names or (), (*fields, *flags), strict=True):
        batches[name] = column
    return batches


def _grouped(entries: list[Node], section_rows: int) -> list[list[Node]]:
    if len(entries) <= LANES or entries[0].street < len(STREETS) - 1:
        return [entries]
    groups: list[list[Node]] = [[]]
    rows, sizes = 0, dict[int, int]()  # Entries with the same pot have the same tree.
    for start in range(0, len(entries), LANES):
        if rows >= section_rows:
            groups, rows = [*groups, []], 0
        for entry in entries[start : start + LANES]:
            groups[-1].append(entry)
            if (pot := entry.spent[OOP] + entry.spent[IP]) not in sizes:
                sizes[pot] = 1 + _moves_below(entry) // 2
            rows += sizes[pot]
    return groups


def _moves_below(node: Node) -> int:
    return len(node.moves) + sum(map(_moves_below, node.children))
