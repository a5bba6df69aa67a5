"""A typed table as it lasts from hand to hand: its seats, stacks, blinds and format."""

from dataclasses import dataclass, field, replace
from typing import Any

from poker_advisor.game.amount import Chips
from poker_advisor.game.errors import SpotError
from poker_advisor.game.figures import USUAL_PLAYERS, USUAL_STACK_BB, money, number
from poker_advisor.game.format import Bounties, Field, Format
from poker_advisor.game.positions import MIN_PLAYERS, Position, clockwise, parse_position, positions
from poker_advisor.game.prizes import Saved, Structure
from poker_advisor.game.rake import GivenRake, cash_game
from poker_advisor.sources.manual import MANUAL

HERO = 1  # The other seats follow clockwise.
SCALE = MANUAL.scale


@dataclass(frozen=True, slots=True)
class Chair:
    name: str | None = None
    stack: Chips | None = None  # Before the blinds. With None it is the hero's, or for the hero the usual.
    exact: bool = False  # Otherwise the stack is an estimate, which a larger bet overrules.
    out: bool = False
    bounty: float | None = None  # Where it is not the usual one.


@dataclass(frozen=True, slots=True)
class Seating:
    chairs: tuple[Chair, ...] = (Chair(),) * USUAL_PLAYERS
    counted: bool = False  # The user has said how many chairs there are.
    big_blind_seat: int | None = None  # It moves on by one player a hand, whoever comes or goes.
    small_blind: Chips = SCALE // 2
    big_blind: Chips = SCALE
    ante: Chips = 0
    bb_ante: Chips = 0  # The big blind pays it for the whole table.
    top_up: Chips = 0  # The hero starts no hand with less.
    rake: GivenRake | None = None
    prizes: Structure = field(default_factory=Structure)
    left: int | None = None  # In the whole tournament.
    average: Chips | None = None
    saved: Saved = field(default=dict, compare=False)

    @property
    def order(self) -> list[int]:
        """The seats that are dealt in, in the order of acting before the flop."""
        seats = [seat for seat, chair in enumerate(self.chairs, HERO) if not chair.out]
        big_blind = clockwise(seats, self.big_blind_seat or HERO)[0]
        return clockwise(seats, big_blind + 1)

    @property
    def positions(self) -> dict[int, Position]:
        order = self.order
        return dict(zip(order, positions(len(order)), strict=True)) if self.big_blind_seat else {}

    @property
    def format(self) -> Format:
        if self.prizes.payouts:
            game = self.prizes.format()
            heads = game.bounties or (Bounties(0) if any(chair.bounty for chair in self.chairs) else None)
            own = tuple(
                (seat, chair.bounty) for seat, chair in enumerate(self.chairs, HERO) if chair.bounty is not None
            )
            left = Field(self.left, self.average) if self.left else None
            return replace(game, left=left, bounties=heads and replace(heads, by_seat=own))
        return cash_game(self.rake, self.big_blind)

    def chair(self, seat: int) -> Chair:
        if not 0 <= seat - HERO < len(self.chairs):
            raise SpotError(f"there is no seat {seat}: the table has {len(self.chairs)}")
        return self.chairs[seat - HERO]

    def stack(self, seat: int) -> Chips:
        return self.chair(seat).stack or self.chair(HERO).stack or USUAL_STACK_BB * self.big_blind

    def seat_at(self, position: str) -> int:
        if not self.positions:
            raise SpotError("enter your position first")
        wanted = parse_position(position, len(self.order))
        return next(seat for seat, name in self.positions.items() if name is wanted)

    def who(self, seat: int) -> str:
        return "you" if seat == HERO else self.positions.get(seat, f"seat {seat}")

    def text(self, chips: float) -> str:
        """`3 bb`, or `150 (3 bb)` where the table counts in something else."""
        big_blinds = f"{number(chips / self.big_blind)} bb"
        return big_blinds if self.big_blind == SCALE else f"{money(chips, SCALE)} ({big_blinds})"

    def with_chair(self, seat: int, **changes: Any) -> "Seating":
        chairs = list(self.chairs)
        chairs[seat - HERO] = replace(self.chair(seat), **changes)
        if chairs[0].out or sum(not chair.out for chair in chairs) < MIN_PLAYERS:
            raise SpotError("a hand needs you and at least one opponent")
        return replace(self, chairs=tuple(chairs))

    def with_players(self, players: int) -> "Seating":
        """The hero keeps a position that the new table has too."""
        names, position = positions(players), self.positions.get(HERO)
        chairs = tuple(replace(chair, out=False) for chair in (*self.chairs, *[Chair()] * players)[:players])
        table = replace(self, chairs=chairs, counted=True, big_blind_seat=None)
        return table.with_position(HERO, position) if position and position in names else table

    def with_position(self, seat: int, position: str) -> "Seating":
        order = self.order
        if seat not in order:
            raise SpotError(f"seat {seat} is not dealt in")
        before_big_blind = len(order) - 1 - positions(len(order)).index(parse_position(position, len(order)))
        return replace(self, big_blind_seat=order[(order.index(seat) + before_big_blind) % len(order)])
