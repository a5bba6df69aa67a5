"""A place in a solved game, reached by moves and cards."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from poker_advisor.game.cards import COMBOS, DECK, Card, Cards, card_text
from poker_advisor.solver.postflop.engine import Engine, Weights
from poker_advisor.solver.postflop.layout import met_weights
from poker_advisor.solver.postflop.records import AVERAGE, BEST
from poker_advisor.solver.postflop.runouts import CARD_SWAPS, COMBO_SWAPS
from poker_advisor.solver.postflop.tree import Facing, Move, Node, NodeKind, SolverError


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """It always shows the solver's latest average strategy.

    Arrays run over the 1,326 combinations in their real suits. An EV is the chips that a hand expects to collect, less
    those it puts in from here on, so folding is worth 0. It is NaN for a hand that is not in the range or meets no
    hand of the opponent's here.
    """

    _engine: Engine = field(repr=False)
    _node: Node = field(repr=False)
    _board: int = 0  # The stored board, which `_swap` turns the real one into.
    _swap: int = 0
    parent: "Position | None" = field(default=None, repr=False)
    last: Move | Card | None = None  # What led here from `parent`.

    @property
    def kind(self) -> NodeKind:
        return self._node.kind

    @property
    def player(self) -> int:
        """Who is to choose, or who folded: 0 for OOP, 1 for IP."""
        return self._node.player

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._node.moves

    @property
    def spent(self) -> tuple[int, int]:
        """What each player has put in since the root."""
        return self._node.spent

    @property
    def pot(self) -> int:
        return self._engine.layout.plan.tree.spec.pot + sum(self.spent)

    @property
    def facing(self) -> Facing:
        self._need_choice()
        level = self.last.to if isinstance(self.last, Move) else 0
        before = max(self.spent) - level
        return self._engine.layout.plan.tree.spec.facing(self.player, before, min(self.spent) - before, level)

    @property
    def board(self) -> Cards:
        if self.parent is None:
            return self._engine.layout.boards[0].cards
        return (*self.parent.board, self.last) if isinstance(self.last, int) else self.parent.board

    @property
    def cards(self) -> Cards:
        """The cards that can be dealt here: fewer than all when the run-outs are sampled."""
        return tuple(card for card in DECK if self._after(card)) if self.kind is NodeKind.DEAL else ()

    def play(self, move: Move) -> "Position":
        if move not in self.moves:
            raise SolverError(f"cannot {move} here: the tree has {', '.join(map(str, self.moves)) or 'no move'}")
        return Position(self._engine, self._node.children[self.moves.index(move)], self._board, self._swap, self, move)

    def deal(self, card: Card) -> "Position":
        if self.kind is not NodeKind.DEAL or not (found := self._after(card)):
            raise SolverError(f"{card_text(card)} is not among the cards dealt here")
        return Position(self._engine, self._node.children[0], *found, self, int(card))

    def follow(self, steps: Iterable[Move | Card]) -> "Position":
        position = self
        for step in steps:
            position = position.play(step) if isinstance(step, Move) else position.deal(step)
        return position

    def strategy(self, *, locked: bool = True) -> Weights:
        """The chance of each move as [move, combination]; all 0 for a hand that is not in the range.

        Without `locked` it is how the player chooses when no lock forces them.
        """
        self._need_choice()
        return self._real(self._engine.strategy(self._board, self._node, locked=locked))

    def reach(self, player: int) -> Weights:
        """The player's range here: its first weights, the greatest being 1, times the chances of the moves made."""
        present = self._real(self._engine.weights(player, self._board)) > 0
        reach: Weights = self._engine.layout.weights[player] * self._chance(player) * present
        return reach

    def shares(self, player: int) -> Weights:
        """How likely each hand is here, given the cards that the opponent's range holds."""
        weights = self.reach(player) * met_weights(self.reach(1 - player))
        return weights / weights.sum() if weights.any() else weights

    def frequencies(self) -> Weights:
        """How often the whole range makes each move."""
        return self.strategy() @ self.shares(self.player)

    def move_evs(self, *, best_response: bool = False) -> Weights:
        """The EV of each move as [move, combination], playing on by the solution or else perfectly against it."""
        self._need_choice()
        first, mode = self._engine.layout.plan.first_row[self._node], BEST if best_response else AVERAGE
        places = range(first, first + len(self.moves))
        rows = [self._engine.values(self.player, mode, self._board, self._node, row) for row in places]
        return self._in_chips(self.player, np.array(rows))

    def evs(self, player: int, *, best_response: bool = False) -> Weights:
        """The EV of each of either player's hands."""
        plan, mode = self._engine.layout.plan, BEST if best_response else AVERAGE
        rows, muted = plan.rows[self._node], None
        if self.parent and isinstance(self.last, Move) and self.parent.player != player:
            # The player's row also gathers the opponent's other moves, so those are silenced.
            muted = np.ones(
                plan.sections[self._engine.layout.section(self._board, self._node), 1 - player]["rows"], np.bool_
            )
            waiting = [self._node]
            for node in waiting:
                muted[plan.rows[node][1 - player]] = False
                waiting += node.children if node.kind is NodeKind.CHOICE else ()
        return self._in_chips(player, self._engine.values(player, mode, self._board, self._node, rows[player], muted))

    def lock(self, strategy: ArrayLike, weight: ArrayLike = 1.0) -> None:
        """Make the player follow `strategy` with chance `weight`, and choose freely otherwise. Then solve again.

        `strategy` is [move, combination], or one chance for each move; a hand whose chances are all 0 stays free.
        `weight` is one number or one for each combination. After a deal, a lock also holds for the card's suit twins.
        """
        self._need_choice()
        chances, weights = np.asarray(strategy, np.float64), np.asarray(weight, np.float64)
        shape = len(self.moves), len(COMBOS)
        if chances.shape not in (shape, shape[:1]) or weights.shape not in ((), shape[1:]):
            raise SolverError(f"a lock here needs chances for {shape[0]} moves, for all hands or for each of 1,326")
        if not (0 <= chances.min() <= chances.max() < np.inf and 0 <= weights.min() <= weights.max() <= 1):
            raise SolverError("a lock's chances cannot be negative, and its weight must be from 0 to 1")
        chances = chances.reshape(shape[0], -1)
        forced = np.zeros(shape)
        forced[:, COMBO_SWAPS[self._swap] if self._swap else slice(None)] = chances * (
            weights / np.maximum(chances.sum(axis=0), 1e-300)
        )
        forced *= self._engine.weights(self.player, self._board) > 0
        board = self._engine.layout.boards[self._board]
        twins = board.swaps[1:] if board.children else ()
        if any(np.abs(forced[:, COMBO_SWAPS[swap]] - forced).max() > 1e-3 for swap in twins):
            raise SolverError("this lock tells apart suits that the solver treats alike: solve without isomorphism")
        self._engine.set_lock(self._board, self._node, forced[:, self._engine.layout.combos[self.player]])

    def unlock(self) -> None:
        self._engine.set_lock(self._board, self._node, None)

    def _need_choice(self) -> None:
        if self.kind is not NodeKind.CHOICE:
            raise SolverError(f"nobody chooses at a {self.kind.value}")

    def _after(self, card: Card) -> tuple[int, int] | None:
        """The stored board that stands for this card, and the renaming of suits that leads to it."""
        boards, before = self._engine.layout.boards, CARD_SWAPS[self._swap]
        here = boards[self._board]
        swap = min((CARD_SWAPS[number] for number in here.swaps), key=lambda swap: swap[before[card]])
        for child in here.children:
            if boards[child].cards[-1] == swap[before[card]]:
                return child, CARD_SWAPS.index([swap[other] for other in before])
        return None

    def _real(self, stored: Weights) -> Weights:
        return stored[..., COMBO_SWAPS[self._swap]] if self._swap else stored

    def _chance(self, player: int) -> Weights:
        """The chance that each hand makes the player's moves on the way here."""
        if self.parent is None:
            return np.ones(len(COMBOS))
        chance = self.parent._chance(player)
        if isinstance(self.last, Move) and self.parent.player == player:
            chance *= self.parent.strategy()[self.parent.moves.index(self.last)]
        return chance

    def _in_chips(self, player: int, stored: Weights) -> Weights:
        theirs = self._real(self._engine.weights(1 - player, self._board)) * self._chance(1 - player)
        met = met_weights(theirs)
        # Below a millionth of the reach, float32's rounding in the card-removal sums outweighs the value.
        known = (met > 1e-6 * theirs.sum()) & (self._real(self._engine.weights(player, self._board)) > 0)
        pots = np.divide(self._real(stored), met, out=np.full(stored.shape, np.nan), where=known)
        spec = self._engine.layout.plan.tree.spec
        evs: Weights = (pots + 0.5) * spec.pot - spec.results([self.spent[player]])[0, player, 2]
        return evs
