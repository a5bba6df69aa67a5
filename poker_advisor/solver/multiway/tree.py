"""One round of betting as a tree. Players are in preflop order, and amounts in any one unit."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from poker_advisor.game.positions import postflop_order


class Option(IntEnum):
    """What a player can do. A check is a call of nothing, and a bet is a raise from nothing."""

    FOLD = 0
    CALL = 1
    RAISE = 2
    SHOVE = 3


class Branch(NamedTuple):
    option: Option
    to: float = 0.0


class State(NamedTuple):
    """A tuple, because a tree makes one for every move and tuples are quickest to copy."""

    stacks: tuple[float, ...]  # As the round began, with the blinds.
    bets: tuple[float, ...]
    dead: float  # The pot as the round began: the antes, or the earlier rounds.
    live: frozenset[int]
    waiting: tuple[int, ...]  # Who has yet to answer the last raise, in turn.
    level: float = 0.0  # The total to match. A short big blind does not lower it.
    entered: frozenset[int] = frozenset()  # Who has put in chips by choice.
    raises: int = 0
    aggressor: int | None = None
    callers: int = 0  # Since the last raise.
    step: float = 1.0  # The last full raise, which is the least that the next may add.
    line: tuple[tuple[int, Option], ...] = ()  # The moves, without the folds of players who never came in.

    @staticmethod
    def posted(stacks: tuple[float, ...], blinds: tuple[float, ...], dead: float) -> "State":
        """Before the flop, in big blinds. Whoever posted the most acts last."""
        seats = len(stacks)
        last = max(range(seats), key=lambda seat: (max(blinds[seat], 1), seat))
        order = ((last + 1 + step) % seats for step in range(seats))
        waiting = tuple(player for player in order if stacks[player] > blinds[player])
        return State(stacks, blinds, dead, frozenset(range(seats)), waiting, level := max(1.0, *blinds), step=level)

    @property
    def actor(self) -> int:
        return self.waiting[0]

    @property
    def pot(self) -> float:
        return self.dead + sum(self.bets)

    @property
    def to_call(self) -> float:
        actor = self.waiting[0]
        return min(self.level, self.stacks[actor]) - self.bets[actor]

    @property
    def reach(self) -> float:
        """The highest total that the actor can bet and have matched."""
        actor = self.actor
        return min(self.stacks[actor], max(self.stacks[player] for player in self.live if player != actor))

    @property
    def is_over(self) -> bool:
        return not self.waiting or len(self.live) < 2 or (not self.to_call and self.reach <= self.level)

    @property
    def in_position(self) -> bool:
        """Whether the actor plays the flop after the last raiser; or else after the limpers, or the big blind."""
        order = postflop_order(len(self.stacks))
        limpers = (self.entered & self.live) or {len(self.stacks) - 1}
        rivals = limpers if self.aggressor is None else {self.aggressor}
        return all(order.index(self.actor) >= order.index(rival) for rival in rivals)

    @property
    def opening(self) -> bool:
        """Whether the actor would be first in from outside the blinds."""
        return not self.entered and not self.bets[self.actor]

    def position(self, player: int, among: Collection[int]) -> float:
        """After the flop, from -1 (first to act) to 1 (last)."""
        order = [each for each in postflop_order(len(self.bets)) if each in among]
        return 2 * order.index(player) / max(1, len(order) - 1) - 1

    def after(self, option: Option, to: float = 0.0) -> "State":
        stacks, bets, dead, live, waiting, level, entered, raises, aggressor, callers, step, line = self
        actor, waiting, folds = waiting[0], waiting[1:], option is Option.FOLD
        if not folds or actor in entered:
            line += ((actor, option),)
        if folds:
            live -= {actor}
        elif to > level:
            others = *range(actor + 1, len(stacks)), *range(actor)
            waiting = tuple([player for player in others if player in live and bets[player] < stacks[player]])
            level, raises, aggressor, callers, step = to, raises + 1, actor, 0, max(step, to - level)
        else:
            callers += 1
        if not folds:
            bets, entered = (*bets[:actor], to, *bets[actor + 1 :]), entered | {actor}
        return State(stacks, bets, dead, live, waiting, level, entered, raises, aggressor, callers, step, line)

    def passive_branches(self) -> tuple[Branch, ...]:
        call = Branch(Option.CALL, min(self.level, self.stacks[self.actor]))
        return (Branch(Option.FOLD), call) if self.to_call else (call,)


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    state: State
    branches: tuple[Branch, ...] = ()  # Empty where the betting is over.
    children: tuple["Node", ...] = ()

    def decisions(self) -> Iterator["Node"]:
        """Each before its children."""
        waiting = [self]
        while waiting:
            if (node := waiting.pop()).branches:
                yield node
                waiting += node.children


def grow(state: State, rules: Callable[[State], tuple[Branch, ...]]) -> Node:
    """A player whom the rules give no branches folds."""
    while not state.is_over:
        if branches := rules(state):
            return Node(state, branches, tuple([grow(state.after(*branch), rules) for branch in branches]))
        state = state.after(Option.FOLD)
    return Node(state)
