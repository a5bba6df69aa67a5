"""Runs the kernels on one game: training, evaluation, locks and the threads that help."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.cards import COMBOS
from poker_advisor.solver.lanes import LANES, WIDE
from poker_advisor.solver.postflop.kernels import walk
from poker_advisor.solver.postflop.layout import Layout
from poker_advisor.solver.postflop.plan import padded
from poker_advisor.solver.postflop.records import CERTAIN, PASS, STOP, Floats, Game, Table
from poker_advisor.solver.postflop.saved import SavedLock
from poker_advisor.solver.postflop.schedule import passes_from
from poker_advisor.solver.postflop.tree import Node, SolverError

Weights = NDArray[np.float64]
Forced = NDArray[np.floating]  # [action, hand id]: the chances that a lock forces. What is left of 1 stays free.

_NO_PASSES = np.zeros((0, 0), PASS)
_REGRET_OF_A_STACK = 1e7  # Regrets are squared, so they must keep to the middle of float32's range.


def _rows(array: Table, start: int, count: int, width: int, lanes: int) -> Weights:
    """[action, slot], from groups of so many slots. Wide groups are interleaved."""
    groups = array[start : start + count * width].reshape(width // lanes, count, LANES, lanes // LANES)
    return groups.transpose(1, 0, 3, 2).reshape(count, width).astype(np.float64)


class Engine:
    """Arrays over hands are in the order of the 1,326 combinations, with suits as the stored board has them."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._game = layout.allocate()
        self._locks_changed = False
        self.iterations = 0
        self.measured = 0, 0.0  # The iterations at the last measure of exploitability, and its result.
        self._locks: dict[tuple[int, Node], Forced] = {}
        self._walked: dict[tuple[int, ...], Floats] = {}
        self._kept: tuple[float, Table, Table] | None = None
        self._helping = False

    @property
    def game(self) -> Game:
        if self._locks_changed:
            self._locks_changed = False
            self._write_locks()
        return self._game

    @property
    def lock_bytes(self) -> int:
        """About what they take here and in the kernels' table, which also holds the free part."""
        return 3 * sum(forced.nbytes for forced in self._locks.values())

    @property
    def learnt(self) -> dict[str, Table]:
        """All that training changes."""
        return {name: getattr(self._game, name) for name in ("regrets", "sums", "brief_regrets", "means")}

    def keep_the_better(self, gap: float, *, last: bool) -> None:
        """Of the average strategies, which have this exploitability, and those that were kept before."""
        self._require_one_thread()
        if self._kept and self._kept[0] < gap:
            gap, self._game.sums[:], self._game.means[:] = self._kept
            self.measured = self.iterations, gap
            self._walked.clear()
        self._kept = None if last else (gap, self._game.sums.copy(), self._game.means.copy())

    @contextmanager
    def replaced(self, iterations: int, measured: tuple[int, float]) -> Iterator[dict[str, Table]]:
        """Have `learnt` overwritten. If that fails half way, the solve is back at its start."""
        self._require_one_thread()
        self._walked.clear()
        self.iterations, self.measured, self._kept = 0, (0, 0.0), None
        try:
            yield self.learnt
        except BaseException:
            for array in self.learnt.values():
                array.fill(0)
            raise
        self.iterations, self.measured = iterations, measured

    def train(self, iterations: int) -> None:
        self._walked.clear()
        spec, streets = self.layout.plan.tree.spec, len(self._game.task)
        end = self.iterations + iterations
        with self.helpers():
            while self.iterations < end:
                passes = passes_from(self.iterations, streets, has_subsets=self.layout.has_subsets)
                passes = passes[: end - self.iterations].copy()
                passes["unit"] *= _REGRET_OF_A_STACK * spec.pot / (spec.pot + spec.stack)
                walk(self.game, passes.reshape(-1, streets), 0)
                self.iterations += len(passes)

    @contextmanager
    def helpers(self) -> Iterator[None]:
        """Keep the other threads at hand. They wait by spinning, since a pass is often shorter than waking up."""
        if self._helping or self.layout.threads == 1:
            yield
            return
        game, done = self.game, threading.Event()
        walk(game, _NO_PASSES, 0)  # Compile here, where an error can be seen.

        def assist(thread: int) -> None:
            walk(game, _NO_PASSES, thread)
            while not done.wait(0.001):
                walk(game, _NO_PASSES, thread)

        threads = [threading.Thread(target=assist, args=(n,), daemon=True) for n in range(1, self.layout.threads)]
        game.counters[STOP], self._helping = 0, True
        try:
            for thread in threads:
                thread.start()
            yield
        finally:
            done.set()
            game.counters[STOP], self._helping = 1, False
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()

    def values(
        self, player: int, mode: int, board: int, node: Node, row: int, muted: NDArray[np.bool_] | None = None
    ) -> Weights:
        """A row of the node's section: each hand's value in starting pots, times the opponent's reach that it meets."""
        return self._by_combo(
            player, board, self._walk(player, mode, board, self.layout.section(board, node), muted)[row]
        )

    def mean_value(self, player: int, mode: int) -> float:
        """Of the whole game, in starting pots above half of one."""
        values = self._walk(player, mode, 0, 0, None)[0]
        return float(values @ self._game.weights[player, 0, : len(values)].astype(np.float64)) / self.layout.deals

    def _walk(self, player: int, mode: int, board: int, section: int, muted: NDArray[np.bool_] | None) -> Floats:
        key = player, mode, board, section
        if muted is None and key in self._walked:
            return self._walked[key]
        game = self.game if muted is None else self.game._replace(muted=muted)
        passes = np.array([[(*key, 0, 1, *[0] * 7)] * len(game.task)], PASS)
        if board == 0 and muted is None and self.layout.threads > 1:
            with self.helpers():
                walk(game, passes, 0)
        else:
            self._require_one_thread()
            walk(game, passes, 0)
        start, width = game.frames["value"].item(0, self.layout.levels[board], player), self._width(player, board)
        count = game.sections["rows"].item(section, player)
        rows = game.work[start : start + count * width].reshape(count, width).copy()
        if muted is None:
            if len(self._walked) >= 16:
                del self._walked[next(reversed(self._walked))]
            self._walked[key] = rows
        return rows

    def weights(self, player: int, board: int) -> Weights:
        """The weights that the kernels give to the player's hands, with the chance of the board's cards."""
        return self._by_combo(player, board, self._game.weights[player, board])

    def strategy(self, board: int, node: Node, *, locked: bool) -> Weights:
        """The average strategy as [action, combination]."""
        player, count, width = node.player, len(node.moves), self._width(node.player, board)
        game = self.game
        record, choice = game.boards[board], game.choices[self.layout.plan.number[node]]
        if record["means"][player] < 0:
            sums = _rows(game.sums, record["offset"][player] + choice["stored"] * width, count, width, LANES)
        else:
            means = _rows(game.means, record["means"][player] + choice["means"] * width, count - 1, width, WIDE)
            sums = np.vstack([means, np.maximum(CERTAIN - means.sum(axis=0), 0)])
        chances = self._by_combo(player, board, sums + 1e-35)
        chances /= np.maximum(chances.sum(axis=0), 1e-300)
        if locked and (board, node) in self._locks:
            forced = self._forced(board, node)
            chances = np.where(chances.any(axis=0), forced + chances * (1 - forced.sum(axis=0)), 0.0)
        return chances

    def set_lock(self, board: int, node: Node, forced: Forced | None) -> None:
        """The old average is dropped."""
        self._require_one_thread()
        if forced is None:
            self._locks.pop((board, node), None)
        else:
            self._locks[board, node] = forced
        self.iterations, self.measured = 0, (0, 0.0)  # A first iteration starts from the last strategy, at no weight.
        self._locks_changed, self._kept = True, None
        self._walked.clear()

    def saved_locks(self) -> list[SavedLock]:
        numbers = {node: place for place, node in enumerate(self.layout.plan.first_row)}
        locks = (SavedLock(board, numbers[node], self._forced(board, node).tolist()) for board, node in self._locks)
        return sorted(locks, key=lambda lock: (lock.board, lock.decision))

    def restore_locks(self, locks: list[SavedLock]) -> None:
        nodes, first_street = list(self.layout.plan.first_row), self.layout.plan.tree.root.street
        for lock in locks:
            node = nodes[lock.decision]
            if len(lock.forced) != len(node.moves) or self.layout.levels[lock.board] != node.street - first_street:
                raise SolverError("a lock does not fit its decision")
            self.set_lock(lock.board, node, np.array(lock.forced)[:, self.layout.combos[node.player]])

    def _forced(self, board: int, node: Node) -> Weights:
        forced = np.zeros((len(node.moves), len(COMBOS)))
        forced[:, self.layout.combos[node.player]] = self._locks[board, node]
        return forced

    def _write_locks(self) -> None:
        choices = len(self.game.choices)
        starts = {index: place * choices for place, index in enumerate({index for index, _ in self._locks})}
        locks, blocks, end = np.full(len(starts) * choices, -1, np.int64), [np.zeros(0, np.float32)], 0
        self.game.boards["locks"] = -1
        alike = defaultdict(list)  # Written together, since a search locks thousands.
        for index, node in self._locks:
            alike[index, node.player, len(node.moves)].append(node)
        for (index, player, count), nodes in alike.items():
            hands = self._hand_ids(player, index)
            block = np.zeros((len(nodes), count + 1, self._width(player, index)), np.float32)
            block[:, 1:, : len(hands)] = np.array([self._locks[index, node] for node in nodes]).take(hands, axis=2)
            block[:, 0] = np.maximum(1 - block.sum(axis=1), 0)
            blocks.append(block.reshape(len(nodes), count + 1, -1, self._lanes(index)).swapaxes(1, 2).ravel())
            self.game.boards["locks"][index] = starts[index]
            places = [starts[index] + self.layout.plan.number[node] for node in nodes]
            locks[places], end = range(end, end + block.size, block[0].size), end + block.size
        self._game = self.game._replace(locks=locks, locked=np.concatenate(blocks))

    def _require_one_thread(self) -> None:
        if self._helping:
            raise SolverError("this cannot be done while the solver runs on several threads")

    def _width(self, player: int, board: int) -> int:
        return padded(self.layout.live[board][player], self._lanes(board))

    def _lanes(self, board: int) -> int:
        return WIDE if board and self.layout.compact else LANES

    def _hand_ids(self, player: int, board: int) -> NDArray[np.uint16]:
        return self._game.slots[player, self.layout.orders[board], : self.layout.live[board][player]]["hand"]

    def _by_combo(self, player: int, board: int, by_slot: NDArray[np.floating]) -> Weights:
        combos = self.layout.combos[player][self._hand_ids(player, board)]
        spread = np.zeros((*by_slot.shape[:-1], len(COMBOS)))
        spread[..., combos] = by_slot[..., : len(combos)]
        return spread
