"""A tree to solve, read from JSON. docs/solver.md lists the keys."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Protocol, Self, TypeVar, cast

import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range, RangeError
from poker_advisor.game.cards import COMBOS, Card, Cards, parse_board, parse_cards, plain_text
from poker_advisor.game.errors import CardError
from poker_advisor.game.format import CHIPS, Field, Format, Rake
from poker_advisor.game.positions import MAX_PLAYERS
from poker_advisor.game.prizes import MAX_FIELD, Saved, Structure, check_field
from poker_advisor.game.schema import convert
from poker_advisor.game.tokens import Kind
from poker_advisor.game.typed_actions import Size, TypedAction, Unit, split_actions, typed_action, typed_size
from poker_advisor.solver.multiway.sized_tree import branch_of, facing, first_state
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.tree import STREETS, Facing, Move, Sizes, SolverError, TreeSpec, Verb

_FINEST = 10_000
_FEWEST_CHIPS = 200  # In a pot with decimals, so that a size is within a quarter of a percent of it.
_ALL_IN = re.compile(r"a|ai|all[ -]?in|shove|jam")
_MOST_POTS, _MOST_TIMES = 10, 20  # A bare size from here on is likelier a percentage or an amount.

Step = TypedAction | Card

_Number = Annotated[float, Meta(ge=0, lt=1e15, description="a number from 0")]
_Count = Annotated[int, Meta(ge=0, description="a whole number from 0")]
_Size = _Number | str
_Sizes = Annotated[
    _Size | Annotated[list[_Size], Meta(max_length=50)], Meta(description='up to 50 sizes, such as [0.5, "75%"]')
]


class Place(Protocol):
    """A position of either solver."""

    @property
    def moves(self) -> tuple[Move, ...]: ...
    @property
    def facing(self) -> Facing: ...
    def play(self, move: Move) -> Self: ...
    def deal(self, card: Card) -> Self: ...


_Place = TypeVar("_Place", bound=Place)


@dataclass(frozen=True, slots=True)
class Lock:
    steps: tuple[Step, ...]
    ranges: Mapping[TypedAction, Range]  # The hands that make each move. A hand in none of them stays free.
    weight: float


@dataclass(frozen=True, slots=True)
class Problem:
    board: Cards
    ranges: tuple[Range, ...]  # In the order of acting.
    spec: TreeSpec
    runouts: Runouts
    locks: tuple[Lock, ...]
    chips: int = 1  # The tree's whole chips to an amount of 1, where the question has decimals.
    # With three or more players:
    invested: tuple[int, ...] = ()
    buckets: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return _names(len(self.ranges))

    def amount(self, chips: int) -> str:
        return f"{chips / self.chips:.4f}".rstrip("0").rstrip(".")

    def words(self, move: Move) -> str:
        return f"{move.verb} {self.amount(move.to)}" if move.to else move.verb

    def follow(self, position: _Place, steps: Sequence[Step]) -> _Place:
        for step in steps:
            position = position.deal(step) if isinstance(step, int) else position.play(self._chosen(position, step))
        return position

    def chances(self, position: Place, lock: Lock) -> NDArray[np.float64]:
        ranges = {self._chosen(position, action, "lock"): hands.weights for action, hands in lock.ranges.items()}
        return np.array([ranges.get(move, np.zeros(len(COMBOS))) for move in position.moves])

    def _chosen(self, position: Place, action: TypedAction, doing: str = "play") -> Move:
        """The tree's move. Where it has one size, that need not be named."""
        sized = [move for move in position.moves if move.to]
        if action.kind is Kind.RAISE and not action.size and not action.all_in and len(sized) == 1:
            return sized[0]
        meant = _move(action, position.facing, self.names, self.chips) if position.moves else None
        if not meant or meant not in position.moves:
            offered = ", ".join(map(self.words, position.moves)) or "no move"
            raise SolverError(f"cannot {doing} {action.text!r} here: the tree has {offered}")
        return meant


class _WrittenRake(Struct):
    rate: _Number = 0
    cap: _Number = math.inf


class _WrittenSample(Struct):
    turns: _Count | None = None
    rivers: _Count | None = None


class _WrittenLock(Struct):
    strategy: dict[str, str]
    at: str = ""
    weight: _Number = 1


class _WrittenTree(Struct):
    board: Annotated[str | list[str], Meta(description="cards, such as Ks8d3c")]
    bets: dict[str, _Sizes]
    pot: _Number
    oop_range: str | None = None
    ip_range: str | None = None
    ranges: Annotated[list[str], Meta(max_length=MAX_PLAYERS, description=f"2 to {MAX_PLAYERS} ranges")] = []
    stack: _Number | None = None
    invested: list[_Number] = []
    buckets: Annotated[int, Meta(ge=2, description="a whole number from 2")] | None = None
    ip_bets: dict[str, _Sizes] = {}
    raise_to: _Sizes = 3
    max_raises: _Count | None = None
    all_in: bool = False
    all_in_threshold: _Number = 0
    line: str = ""
    rake: _WrittenRake = field(default_factory=_WrittenRake)
    sample: _WrittenSample = field(default_factory=_WrittenSample)
    locks: list[_WrittenLock] = []
    payouts: Annotated[str | list[float | str], Meta(description="a list of prizes, first place first")] = ""
    bounty: str | float = ""
    stacks: Annotated[
        list[_Number], Meta(max_length=MAX_PLAYERS, description="up to ten stacks, in the order of the ranges")
    ] = []
    players_left: Annotated[int, Meta(ge=2, le=MAX_FIELD, description=f"2 to {MAX_FIELD:,} players")] | None = None
    average_stack: _Number | None = None

    def format(self, chips: int, saved: Saved) -> Format:
        if self.average_stack and not self.players_left:
            raise SolverError("the average stack needs the number of players left")
        left = Field(self.players_left, self.average_stack) if self.players_left else None
        named = self.payouts or self.bounty or left
        game = Structure(self.payouts, self.bounty).looked_up(saved).format(left=left) if named else CHIPS
        if not game.payouts:
            return Format(rake=Rake(self.rake.rate, self.rake.cap * chips) if self.rake.rate else None)
        if len(self.stacks) < 2 or self.stack not in (None, min(self.stacks[:2])) or not all(self.stacks[2:]):
            hint = "what OOP and IP have behind, the lesser being the stack, and then each other player's chips"
            raise SolverError(f"prizes need the stacks of the whole table: {hint}")
        check_field(left, [self.stacks[0] + self.pot, *self.stacks[1:]])
        return game.scaled(chips)

    def parsed_ranges(self) -> tuple[Range, ...]:
        named = {"oop_range": self.oop_range, "ip_range": self.ip_range}
        if self.ranges:
            if len(self.ranges) < 2 or any(named.values()):
                raise SolverError("give either oop_range and ip_range, or two or more ranges")
            named = {f"range {place}": text for place, text in enumerate(self.ranges, 1)}
        return tuple(_range(key, text) for key, text in named.items())

    def behind(self) -> list[float]:
        players = len(self.ranges) or 2
        if self.stacks and len(self.stacks) != players and (players > 2 or not self.payouts):
            raise SolverError(f"{players} ranges need {players} stacks, not {len(self.stacks)}")
        if self.stacks:
            return self.stacks[:players]
        if self.stack is None:
            raise SolverError("stack is missing")
        return [self.stack] * players

    def sizes(self, bets: Mapping[str, _Sizes]) -> dict[str, Sizes]:
        raises, raise_in = _sizes(self.raise_to, raising=True)
        return {
            street.lower(): Sizes(shares, raises, self.all_in or raise_in or bet_in, self.max_raises)
            for street, (shares, bet_in) in zip(bets, map(_sizes, bets.values()), strict=True)
        }


def read_problem(question: Mapping[str, Any], saved: Saved = dict) -> Problem:
    tree = convert(dict(question), _WrittenTree, lenient=True)
    board, line = parse_board("".join(tree.board)), [_action(text) for text in split_actions(tree.line)]
    ranges, behind = tree.parsed_ranges(), tree.behind()
    if len(ranges) > 2 and (tree.locks or tree.ip_bets or tree.payouts or tree.sample != _WrittenSample()):
        raise SolverError("locks, ip_bets, payouts and sample are for two players only")
    crowded, sizes = len(ranges) > 2, (size.value for a in line if (size := a.size) and size.unit is Unit.AMOUNT)
    chips = _chips(tree.pot, *behind, *tree.invested, *sizes)
    stacks = tuple(round(stack * chips) for stack in behind)
    spec = TreeSpec(
        pot=round(tree.pot * chips),
        stack=sorted(stacks)[-2],
        sizes=tree.sizes(tree.bets),
        ip_sizes=tree.sizes(tree.ip_bets) if tree.ip_bets else {},
        all_in_threshold=tree.all_in_threshold,
        format=tree.format(chips, saved),
        stacks=stacks if crowded else tuple(each * chips for each in tree.stacks) if tree.payouts else (),
    )
    if line:
        spec = replace(spec, line=tuple((_crowded_line if crowded else _heads_up_line)(spec, line, chips)))
    streets = STREETS[len(board) - 3 :][: 1 if crowded else None]
    if board and (missing := [name for name in streets if name not in spec.sizes]):
        raise SolverError(f"bets has no sizes for the {missing[0]}: write [] if nobody may bet there")
    runouts, locks = Runouts(tree.sample.turns, tree.sample.rivers), tuple(map(_lock, tree.locks))
    invested = tuple(round(amount * chips) for amount in tree.invested)
    return Problem(board, ranges, spec, runouts, locks, chips, invested, tree.buckets)


def _heads_up_line(spec: TreeSpec, line: Sequence[TypedAction], chips: int) -> Iterator[Move]:
    mine = theirs = 0
    for place, action in enumerate(line):
        yield (move := _move(action, spec.facing(place % 2, 0, mine, theirs), _names(2), chips))
        mine, theirs = theirs, move.to


def _crowded_line(spec: TreeSpec, line: Sequence[TypedAction], chips: int) -> Iterator[Move]:
    state = first_state(spec, len(spec.stacks))
    for action in line:
        if state.is_over:
            raise SolverError(f"the betting on this street is over before {action.text!r}")
        yield (move := _move(action, facing(state), _names(len(spec.stacks)), chips))
        state = state.after(*branch_of(move, state))


def _names(players: int) -> tuple[str, ...]:
    return ("OOP", "IP") if players == 2 else tuple(f"P{number + 1}" for number in range(players))


def read_steps(text: str) -> tuple[Step, ...]:
    """Moves and cards, as in `check, bet 66, call, 7h` or `x, b 50%, c / 7h`."""
    steps: list[Step] = []
    for step in split_actions(text):
        try:
            steps += parse_cards(step)
        except CardError:
            steps.append(_action(step))
    return tuple(steps)


def _chips(pot: float, *others: float) -> int:
    """Whole amounts are chips as they are."""

    def fits(chips: int) -> bool:
        whole = all(math.isclose(amount * chips, round(amount * chips)) for amount in (pot, *others))
        return whole and (chips == 1 or pot * chips >= _FEWEST_CHIPS)

    return next(filter(fits, (1, 100, 1000)), _FINEST)


def _action(text: str) -> TypedAction:
    if not (action := typed_action(text)) or not re.fullmatch(r"|oop|ip|p\d+", action.who):
        raise SolverError(f"{text[:40]!r} is not a move: write fold, check, call, or a size as in bet 50 or bet 50%")
    return action


def _move(action: TypedAction, facing: Facing, names: Sequence[str], chips: int) -> Move:
    player, level, called_pot, least, left = facing
    if action.who and action.who.upper() != names[player]:
        raise SolverError(f"{action.text!r}: it is {names[player]}'s turn")
    if action.kind is not Kind.RAISE:
        return Move(cast("Verb", str(action.kind)))
    if not action.size and not action.all_in:
        raise SolverError(f"{action.text!r} needs a size, as in bet 50 or bet 50%")
    to = action.total(chips=chips, level=level, called_pot=called_pot, least=least)
    to = left if to is None else to
    return Move("raise" if level else "bet", to if action.size and action.size.unit is Unit.AMOUNT else min(to, left))


def _sizes(written: _Sizes, *, raising: bool = False) -> tuple[tuple[float, ...], bool]:
    """Shares of the pot or multiples of the bet, and whether all-in is among them."""
    items: list[float | str] = []
    for item in written if isinstance(written, list) else [written]:
        if isinstance(item, str) and re.search(r"(?<![\d.])[1-9]\d*,\d", item):
            raise SolverError(f"{item[:40]!r} may be one size or two: put a decimal point, or a space after the comma")
        between = r";|(?<!\b0),|,(?!\d)|(?<=[\d%x]) (?=[\d.])"
        items += [part for part in re.split(between, plain_text(item)) if part] if isinstance(item, str) else [item]
    sized = [item for item in items if not (isinstance(item, str) and _ALL_IN.fullmatch(item.strip()))]
    return tuple(_size(item, raising) for item in sized), len(sized) < len(items)


def _size(item: float | str, raising: bool) -> float:
    size = typed_size(item) if isinstance(item, str) else Size(item, Unit.AMOUNT)
    if size and size.unit in ((Unit.TIMES,) if raising else (Unit.TIMES, Unit.POT)):
        return size.value
    bare = size and size.unit is Unit.AMOUNT and "bb" not in str(item)
    if size and bare and size.value < (_MOST_TIMES if raising else _MOST_POTS):
        return size.value
    shown = f"{item:g}" if isinstance(item, float) else str(item).strip()[:20]
    if raising:
        raise SolverError(f"a raise is to a multiple of the bet, such as 3 or 2.5x, not {shown}")
    hint = f": write {shown}% for a percentage, or {shown}x for so many pots" if bare else ""
    raise SolverError(f"a bet size is a fraction of the pot, such as 0.5 or 50%, not {shown}{hint}")


def _range(key: str, text: str | None) -> Range:
    if text is None:
        raise SolverError(f"{key} is missing")
    try:
        return Range.parse(text)
    except RangeError as error:
        raise SolverError(f"{key}: {error}") from error


def _lock(lock: _WrittenLock) -> Lock:
    ranges = {_action(move): _range(move, text) for move, text in lock.strategy.items()}
    return Lock(read_steps(lock.at), ranges, lock.weight)
