"""The betting tree: who may do what, for how many chips. It knows nothing of cards."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.format import CHIPS, Format
from poker_advisor.solver.payoff import Payoff

OOP, IP = 0, 1
STREETS = ("flop", "turn", "river")
MAX_NODES = 100_000
MAX_CHIPS = 10**12
_MAX_DEPTH = 200

Verb = Literal["fold", "check", "call", "bet", "raise"]


class SolverError(AdvisorError, ValueError):
    """A tree that cannot be built or solved, or a step that leaves it."""


class TooLarge(SolverError):
    """A tree that needs more memory than it may have."""


class Move(NamedTuple):
    """`to` is the player's total on this street after a bet or raise, and 0 for the other verbs."""

    verb: Verb
    to: int = 0

    def __str__(self) -> str:
        return f"{self.verb} {self.to}" if self.to else self.verb


FOLD, CHECK, CALL = Move("fold"), Move("check"), Move("call")


class Facing(NamedTuple):
    """What sizes depend on. Totals count from the start of the street."""

    player: int
    level: int  # The total to match.
    called_pot: int
    least: int  # The total of the smallest full bet or raise,
    left: int  # and of the largest that can be matched.


@dataclass(frozen=True, slots=True)
class Sizes:
    """What a player may bet on one street. The default is to check or call only."""

    bets: tuple[float, ...] = ()  # Fractions of the pot.
    raises: tuple[float, ...] = ()  # Multiples of the amount faced.
    all_in: bool = False
    max_raises: int | None = None  # No raise once the street has seen this many; the first bet is not one.
    pot_raises: tuple[float, ...] = ()  # Further raises: by fractions of the pot after a call.

    def __post_init__(self) -> None:
        for size in (*self.bets, *self.raises, *self.pot_raises):
            if not 0 < size <= 1e6:
                raise SolverError(f"a size must be above 0 and at most a million, not {size}")

    def totals(self, facing: Facing, bets: int, all_in_threshold: float) -> set[int]:
        """Those that the player may bet or raise to. `bets` counts the street's bet and raises so far."""
        _, level, pot, least, left = facing
        if level >= left or (self.max_raises is not None and bets > self.max_raises):
            return set()
        sizes = [size * level for size in self.raises if level]
        sizes += [level + share * pot for share in (self.pot_raises if level else self.bets)]
        wanted = [max(_nearest(size), least) for size in sizes]
        totals = {left if left - to <= all_in_threshold * (pot + 2 * (to - level)) else to for to in wanted}
        return totals | {left} if self.all_in else totals


@dataclass(frozen=True, slots=True)
class TreeSpec:
    """Amounts are whole chips at the start of the first street, and `stack` is the shorter of the two."""

    pot: int
    stack: int
    sizes: Mapping[str, Sizes]  # By street name. A street that is left out is checked through.
    ip_sizes: Mapping[str, Sizes] = field(default_factory=dict)  # Where IP's differ.
    all_in_threshold: float = 0.0  # A size that leaves at most this share of the called pot behind becomes all-in.
    format: Format = CHIPS
    line: tuple[Move, ...] = ()  # Moves already made on the first street. Their sizes join the tree.
    forced: int = 0  # So many of them have no alternative, for ranges that they have already narrowed.
    # Prizes need every stack at the table: what OOP and IP have behind, and then the others' chips.
    stacks: tuple[float, ...] = ()
    started: tuple[float, ...] = ()  # Theirs as the hand began, if OOP and IP did not each put in half of the pot.
    like: tuple[float, float] = (1, 1)  # By player: a size of the line replaces the nearest one within this ratio.

    def __post_init__(self) -> None:
        if not (1 <= self.pot <= MAX_CHIPS and 0 <= self.stack <= MAX_CHIPS):
            raise SolverError(f"the pot must be 1 to {MAX_CHIPS:,} chips and the stack 0 to {MAX_CHIPS:,}")
        if (rake := self.format.rake) and not (0 <= rake.rate <= 1 and rake.cap >= 0):
            raise SolverError("the rake's rate must be from 0 to 1, and its cap not negative")
        if unknown := sorted({*self.sizes, *self.ip_sizes} - {*STREETS}):
            raise SolverError(f"{unknown[0][:40]!r} is not a street: use flop, turn or river")

    @property
    def is_zero_sum(self) -> bool:
        return not self.format.rake and (not self.format.payouts or self.payoff.is_linear)

    @property
    def payoff(self) -> Payoff:
        halves = tuple(stack + self.pot / 2 * (seat < 2) for seat, stack in enumerate(self.stacks))
        return Payoff(self.format, self.started or halves)

    def facing(self, player: int, before: int, mine: int, theirs: int) -> Facing:
        """Heads-up, where each has put in `before` on earlier streets."""
        return Facing(player, theirs, self.pot + 2 * (before + theirs), max(2 * theirs - mine, 1), self.stack - before)

    def results(self, matched: Sequence[int]) -> NDArray[np.float64]:
        """[amount, player, (wins, ties, loses)] once each has put in an amount, in chips' worth above giving up now."""
        if not self.format.payouts:
            won = [(self.format.after_rake(self.pot + 2 * each), each) for each in matched]
            return np.array([[(pot - each, pot / 2 - each, -each)] * 2 for pot, each in won], np.float64)
        spent = np.array([0, *matched], np.float64)[:, None, None]
        pots = np.array([self.format.after_rake(self.pot + 2 * each) for each in (0, *matched)])[:, None, None]
        final = np.zeros((len(spent), 3, max(2, len(self.stacks)))) + (self.stacks or 0)
        final[:, :, :2] += pots * np.array([[1, 0], [0.5, 0.5], [0, 1]]) - spent
        worth = self.payoff.worth(final.reshape(-1, final.shape[2])).reshape(final.shape)
        results = np.stack([worth[:, :, OOP], worth[:, ::-1, IP]], axis=1)
        return results[1:] - results[0, :, 2:]


class NodeKind(Enum):
    CHOICE = "choice"
    DEAL = "deal"
    FOLD = "fold"
    SHOWDOWN = "showdown"


@dataclass(slots=True, eq=False)
class Node:
    """A point in the betting. A deal has one child, whatever the card."""

    kind: NodeKind
    street: int  # An index into STREETS.
    player: int  # Who chooses, or who folded.
    spent: tuple[int, int]  # By each player since the root.
    moves: tuple[Move, ...] = ()
    children: tuple["Node", ...] = ()


@dataclass(frozen=True, slots=True)
class Tree:
    spec: TreeSpec
    root: Node
    line: tuple[Move, ...]  # The spec's line as the tree spells it: sizes above the stack are cut to it.
    betting_nodes: int
    matched: tuple[int, ...]  # Every amount that both players can have put in.


def build_tree(spec: TreeSpec, street: int) -> Tree:
    builder = _Builder(spec)
    root = builder.begin(street, 0, spec.line)
    if len(builder.line) < len(spec.line):
        raise SolverError(f"the betting on this street is over before {spec.line[len(builder.line)]}")
    return Tree(spec, root, tuple(builder.line), builder.count, tuple(builder.matched))


def _nearest(chips: float) -> int:
    return math.floor(chips + 0.5)


def _with(totals: set[int], real: int, all_in: int, like: float) -> set[int]:
    """An all-in neither replaces a size nor gives way to one."""
    ratio, nearest = min(((max(to / real, real / to), to) for to in totals - {all_in}), default=(math.inf, real))
    return {real} | (totals - {nearest} if ratio <= like and real != all_in else totals)


class _Builder:
    def __init__(self, spec: TreeSpec) -> None:
        self.spec = spec
        self.count = 0
        self.line: list[Move] = []
        self.matched = {0}
        shared = [spec.sizes.get(name) or Sizes() for name in STREETS]
        self.sizes = shared, [spec.ip_sizes.get(name, sizes) for name, sizes in zip(STREETS, shared, strict=True)]

    def begin(self, street: int, before: int, line: Sequence[Move] = ()) -> Node:
        # A real bet may leave crumbs. Betting them decides next to nothing, and would be the last thing to converge.
        crumbs = self.spec.all_in_threshold / 3 * (self.spec.pot + 2 * before) if before else 0
        if self.spec.stack - before <= crumbs:
            return self.close(street, before)
        return self.choice(street, before, OOP, 0, 0, 0, line)

    def close(self, street: int, spent: int) -> Node:
        self.matched.add(spent)
        if street == len(STREETS) - 1:
            return Node(NodeKind.SHOWDOWN, street, OOP, (spent, spent))
        return Node(NodeKind.DEAL, street, OOP, (spent, spent), (), (self.begin(street + 1, spent),))

    def choice(
        self, street: int, before: int, player: int, mine: int, theirs: int, bets: int, line: Sequence[Move]
    ) -> Node:
        """`before` is what each put in on earlier streets; `bets` counts this street's bet and raises."""
        self.count += 1
        self.matched.add(before + mine)
        if self.count > MAX_NODES or bets > _MAX_DEPTH:
            raise SolverError(
                f"the tree has over {MAX_NODES:,} decisions or {_MAX_DEPTH} raises in a row: "
                "use fewer or larger sizes, or cap the raises"
            )
        amounts: set[int] = set()
        if before + theirs < self.spec.stack:
            facing = self.spec.facing(player, before, mine, theirs)
            amounts = self.sizes[player][street].totals(facing, bets, self.spec.all_in_threshold)
        verb: Verb = "raise" if theirs else "bet"
        made = self.follow(line[0], verb, theirs, self.spec.stack - before) if line else None
        if made and made.to:
            amounts = _with(amounts, made.to, self.spec.stack - before, self.spec.like[player])
        moves = [FOLD, CALL] if theirs else [CHECK]
        moves += [Move(verb, to) for to in sorted(amounts)] if amounts else ()
        if made and len(self.line) <= self.spec.forced:
            moves = [made]

        spent = (before + mine, before + theirs) if player == OOP else (before + theirs, before + mine)
        children = []
        for move in moves:
            rest = line[1:] if made and move == made else ()
            if move.to or (move == CHECK and player == OOP):
                children.append(self.choice(street, before, 1 - player, theirs, move.to, bets + bool(move.to), rest))
            elif move == FOLD:
                children.append(Node(NodeKind.FOLD, street, player, spent))
            else:
                children.append(self.close(street, before + theirs))
        return Node(NodeKind.CHOICE, street, player, spent, tuple(moves), tuple(children))

    def follow(self, move: Move, verb: Verb, theirs: int, left: int) -> Move:
        """A real move as the tree spells it. A raise by a player who covers the other's all-in is a call."""
        if move.verb in ("bet", "raise") and move.to > theirs:
            made = CALL if theirs == left else Move(verb, min(move.to, left))
        elif Move(move.verb) in ((FOLD, CALL) if theirs else (CHECK,)):
            made = Move(move.verb)
        else:
            raise SolverError(f"cannot {move} when facing {f'a bet of {theirs}' if theirs else 'no bet'}")
        self.line.append(made)
        return made
