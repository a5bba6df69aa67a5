"""One seat's view of a hand: all that a strategy may know about the game."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from poker_advisor.game.amount import Amount, Chips
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.errors import SpotError
from poker_advisor.game.format import CHIPS, Format
from poker_advisor.game.positions import Position, postflop_order
from poker_advisor.game.tokens import Kind


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @staticmethod
    def of(board: Cards) -> "Street":
        return Street(max(0, len(board) - 2))

    @property
    def label(self) -> str:
        return self.name.lower()


class Doubt(StrEnum):
    """Something that the input left open and that had to be estimated."""

    POT = "pot"
    POSITION = "position"
    BIG_BLIND = "big blind"
    STACK = "stack"
    CARDS = "cards"
    HISTORY = "earlier action"


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    to: Chips | None = None  # The street's total of a bet or raise; None for the other kinds.

    @staticmethod
    def of(kind: Kind, total: Chips | None) -> "Action":
        """From a move or a token, which also give the total after a call."""
        return Action(kind, total if kind.aggressive else None)

    @property
    def boldness(self) -> tuple[bool, Chips]:
        """Sorts the actions of one turn from the fold to the largest raise."""
        return self.kind is not Kind.FOLD, self.to or 0


FOLD, CHECK, CALL = Action(Kind.FOLD), Action(Kind.CHECK), Action(Kind.CALL)


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    position: Position
    stack: Chips  # Behind. An estimate where the log gives no stacks.
    bet: Chips  # On this street.
    invested: Chips  # In the whole hand, with the ante and `bet`, without dead blinds.
    folded: bool = False
    name: str | None = None

    @property
    def starting_stack(self) -> Chips:
        return self.stack + self.invested

    @property
    def all_in(self) -> bool:
        return not self.folded and self.stack == 0


@dataclass(frozen=True, slots=True)
class Move:
    """A betting decision already made. Blinds and antes are not moves."""

    player: int  # Index into `Spot.players`.
    street: Street
    kind: Kind
    to: Chips  # The player's total on the street afterwards.
    added: Chips
    to_call: Chips  # The price that the player faced.
    pot_before: Chips
    all_in: bool = False


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a log leaves gaps, the fields hold the likeliest story and `doubts` names what was estimated."""

    hand_id: str
    players: tuple[Player, ...]  # All who were dealt in, in preflop order.
    hero: int  # Index into `players`.
    hole: Hole | None
    board: Cards
    small_blind: Chips
    big_blind: Chips
    moves: tuple[Move, ...]
    pot: Amount  # Every chip put in so far, this street's bets included.
    to_call: Chips  # At most the hero's stack.
    min_raise_to: Chips | None  # Street totals; None when the hero may not bet or raise.
    max_raise_to: Chips | None
    ante: Chips = 0  # Per player; a big blind's ante is shared out.
    format: Format = CHIPS
    doubts: tuple[Doubt, ...] = ()

    @property
    def street(self) -> Street:
        return Street.of(self.board)

    @property
    def me(self) -> Player:
        return self.players[self.hero]

    @property
    def known_hole(self) -> Hole:
        if self.hole is None:
            raise SpotError("there is no advice without the hero's cards")
        return self.hole

    @property
    def position(self) -> Position:
        return self.me.position

    @property
    def opponents(self) -> tuple[int, ...]:
        """Indexes of the others who have not folded, all-ins included."""
        return tuple(index for index, player in enumerate(self.players) if index != self.hero and not player.folded)

    @property
    def rivals(self) -> tuple[int, ...]:
        """The opponents whom a call must beat: those yet to match the bet may fold, and are not in the price."""
        players, level = self.players, self.level
        matched = tuple(index for index in self.opponents if players[index].bet >= level or players[index].all_in)
        return matched or self.opponents

    @property
    def call_ends_betting(self) -> bool:
        """Whether a call buys the showdown, so that all of the hand's equity is collected."""
        all_in = self.to_call >= self.me.stack or all(self.players[index].all_in for index in self.rivals)
        return len(self.board) == 5 or all_in

    @property
    def raises(self) -> tuple[Move, ...]:
        """Every bet and raise of the hand so far."""
        return tuple(move for move in self.moves if move.kind.aggressive)

    @property
    def street_raises(self) -> tuple[Move, ...]:
        return tuple(move for move in self.raises if move.street == self.street)

    @property
    def aggressor(self) -> int | None:
        """Who made the last bet or raise of the street before."""
        return next((move.player for move in reversed(self.raises) if move.street == self.street - 1), None)

    @property
    def level(self) -> Chips:
        """The street's total that the hero would have in after calling or checking."""
        return self.me.bet + self.to_call

    @property
    def in_position(self) -> bool:
        """Whether the hero acts last after the flop among those who still can act."""
        order = postflop_order(len(self.players))
        behind = (self.players[index] for index in order[order.index(self.hero) + 1 :])
        return all(player.folded or player.all_in for player in behind)

    @property
    def effective_stack(self) -> Chips:
        """The most that the hero can still put in and have matched."""
        reach = max((self.players[index].stack + self.players[index].bet for index in self.opponents), default=0)
        return max(0, min(self.me.stack, reach - self.me.bet))

    @property
    def big_blind_ante(self) -> Chips:
        """What the big blind paid for the whole table, which is in nobody's `invested`."""
        dead = self.pot.likely - sum(player.invested for player in self.players)
        return dead if self.pot.is_exact and 0 < round(dead / len(self.players)) <= self.ante else 0

    @property
    def out_of_reach(self) -> Chips:
        """Chips in the pot that the hero's stack does not cover and so cannot win."""
        return sum(max(0, player.invested - self.me.starting_stack) for player in self.players)

    @property
    def winnable_pot(self) -> Chips:
        return self.pot.likely - self.out_of_reach

    @property
    def price(self) -> float:
        """The equity that a call needs, after the rake; 0 when checking is free."""
        return self.to_call / max(1, self.format.after_rake(self.winnable_pot + self.to_call)) if self.to_call else 0.0

    @property
    def passive(self) -> Action:
        return CALL if self.to_call else CHECK

    @property
    def give_up(self) -> Action:
        return FOLD if self.to_call else CHECK

    def street_moves(self, street: Street) -> tuple[Move, ...]:
        return tuple(move for move in self.moves if move.street == street)

    def swapped(self, first: int, second: int) -> "Spot":
        """The same chips and moves, had these two players sat in each other's positions."""
        other = {first: second, second: first}
        players = tuple(
            replace(self.players[other.get(index, index)], position=player.position)
            for index, player in enumerate(self.players)
        )
        moves = tuple(replace(move, player=other.get(move.player, move.player)) for move in self.moves)
        return replace(self, players=players, moves=moves, hero=other.get(self.hero, self.hero))

    def bb(self, chips: float) -> float:
        return chips / self.big_blind

    def raise_to(self, total: float) -> Action:
        """The legal bet or raise nearest to a street total, tidied for typing; a call or check if none is allowed."""
        if self.min_raise_to is None or self.max_raise_to is None:
            return self.passive
        step = max(1, self.big_blind // (10 if total < 10 * self.big_blind else 2))
        to = min(max(round(min(total, self.max_raise_to) / step) * step, self.min_raise_to), self.max_raise_to)
        if total >= self.max_raise_to:
            to = self.max_raise_to
        return Action(Kind.RAISE if self.level else Kind.BET, to)

    def pot_sized(self, fraction: float) -> Action:
        """A bet of this share of the pot, or a raise by this share of the pot after calling."""
        return self.raise_to(self.level + fraction * (self.winnable_pot + self.to_call))

    def allows(self, action: Action) -> bool:
        if not action.kind.aggressive:
            return action in (self.passive, self.give_up)
        if action.to is None or self.min_raise_to is None or self.max_raise_to is None:
            return False
        return self.min_raise_to <= action.to <= self.max_raise_to and (action.kind is Kind.RAISE) == bool(self.level)
