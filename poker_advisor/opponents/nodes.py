"""A decision as the whole table sees it, and the eight outcomes that a model tells apart."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.betting import Round, rounds
from poker_advisor.game.cards import Cards
from poker_advisor.game.format import GameType
from poker_advisor.game.spot import Move, Spot
from poker_advisor.game.tokens import Kind

OUTCOMES = ("fold", "check or call", "1/3 pot", "1/2 pot", "3/4 pot", "pot", "overbet", "all-in")
FOLDS, CALLS, FIRST_SIZE, ALL_IN = 0, 1, 2, 7
SIZES = (0.33, 0.5, 0.75, 1.0, 1.75)  # What outcomes 2 to 6 add, as a share of the pot after calling.
_BEFORE_THE_FLOP = (
    "first in, early",
    "first in, late",
    "after limpers",
    "facing a raise",
    "big blind, facing a raise",
    "limper, facing a raise",
    "facing a 3-bet",
    "facing a 3-bet cold",
    "facing a 4-bet",
)
_AFTER_THE_FLOP = ("may c-bet", "may bet", "facing a c-bet", "facing a bet", "facing a raise")
SITUATIONS = (
    *(f"preflop, {name}" for name in _BEFORE_THE_FLOP),
    *(f"{street}, {name}" for street in ("flop", "turn", "river") for name in _AFTER_THE_FLOP),
)
FIRST_AFTER_THE_FLOP = len(_BEFORE_THE_FLOP)
BIG_BLIND_SEAT, CUTOFF_SEAT = 0, 3

_LEAST_SIZES = (0.0, 0.41, 0.62, 0.87, 1.3)
_AS_GOOD_AS_ALL_IN = 0.9  # Of the effective stack.


class Lead(IntEnum):
    """Who made the last bet or raise of the street before, as the player to act sees it."""

    NOBODY = 0  # Or they have folded.
    OWN = 1
    BEHIND = 2
    AHEAD = 3
    BETTOR = 4  # They have also made the last one of this street.


class Node(NamedTuple):
    """The defaults describe the caller of a single raise, first to act after the flop."""

    board: Cards
    pot_bb: float  # With this street's bets.
    to_call_bb: float
    stack_bb: float  # The most that the player can still put in and have matched.
    opponents: int = 1  # Still in the hand.
    behind: int = 1  # Those of them who sit later in this street's order.
    raises: int = 0  # Bets and raises on this street so far.
    callers: int = 0  # Of the last of them, or limpers.
    bet_bb: float = 0  # What the player already has in on this street.
    acted: bool = False  # On this street.
    led: bool = False  # Made the last bet or raise of the earlier streets.
    preflop_raises: int = 1
    own_bets: int = 0  # Bets and raises on earlier streets after the flop.
    other_bets: int = 0
    players: int = 6  # Dealt in.
    seat: int = BIG_BLIND_SEAT  # How many sit later in the order before the flop.
    bettor_seat: int | None = None  # Of the last other player to bet or raise, on any street.
    lead: Lead = Lead.NOBODY
    last_bets: int = 1  # Bets and raises on the street before.
    depth_bb: float = 100  # About the effective stack as the hand began,
    own_depth_bb: float = 100  # and the player's own, which tells who keeps it topped up.
    game_type: GameType | None = None
    stakes: float | None = None  # As in `Format`.
    prizes: int = 0  # How many places are known to be paid.

    @property
    def situation(self) -> int:
        """An index into `SITUATIONS`."""
        if self.board:
            unbet, bet = 0 if self.lead is Lead.OWN else 1, 2 if self.lead is Lead.BETTOR else 3
            first = FIRST_AFTER_THE_FLOP + len(_AFTER_THE_FLOP) * (len(self.board) - 3)
            return first + (unbet if not self.to_call_bb else 4 if self.raises > 1 else bet)
        if not self.raises:
            return 2 if self.callers or not self.to_call_bb else int(self.seat <= CUTOFF_SEAT)
        if self.raises == 1:
            return 5 if self.acted else 4 if self.seat == BIG_BLIND_SEAT else 3
        return 8 if self.raises > 2 else 6 if self.acted else 7

    @property
    def open_outcomes(self) -> tuple[bool, ...]:
        """Which outcomes can happen. Nobody folds for free, and a size that takes the stack counts as all-in."""
        room = self._size_of(_AS_GOOD_AS_ALL_IN * self.stack_bb)
        return self.to_call_bb > 0, True, *[least < room for least in _LEAST_SIZES], self.stack_bb > self.to_call_bb

    def outcome(self, kind: Kind, added_bb: float = 0) -> int:
        """The outcome that an action counts as. `added_bb` is all that it puts in, the call included."""
        if kind is Kind.FOLD:
            return FOLDS
        if not kind.aggressive or self.stack_bb <= self.to_call_bb:
            return CALLS
        if added_bb >= _AS_GOOD_AS_ALL_IN * self.stack_bb:
            return ALL_IN
        return FIRST_SIZE + max(0, bisect_right(_LEAST_SIZES, self._size_of(added_bb)) - 1)

    def _size_of(self, added_bb: float) -> float:
        return (added_bb - self.to_call_bb) / max(self.pot_bb + self.to_call_bb, 1)


def like(situation: int) -> range:
    """The situation, and after the flop its twins on the other streets."""
    if situation < FIRST_AFTER_THE_FLOP:
        return range(situation, situation + 1)
    step = len(_AFTER_THE_FLOP)
    return range(FIRST_AFTER_THE_FLOP + (situation - FIRST_AFTER_THE_FLOP) % step, len(SITUATIONS), step)


class Observation(NamedTuple):
    """A move as a model learns from it."""

    player: int  # Index into `Spot.players`.
    node: Node
    outcome: int


def node_at(
    street: Round,
    player: int,
    live: Sequence[int],
    pot: float,
    bet: float,
    level: float,
    raises: int,
    bettor: int | None = None,
) -> Node:
    """A real or imagined turn in this round. The player has `bet` in, and must match the `level` of `bettor`."""
    most = max((street.stacks[other] for other in live if other != player), default=0)
    stack = max(0, min(street.stacks[player], max(most, level)) - bet)
    price = min(level - bet, stack)
    after_flop = [who == player for earlier, who in street.bettors if earlier]
    rival = next((who for _, who in reversed(street.bettors) if who != player), None) if bettor is None else bettor
    last, before = len(street.stacks) - 1, len(street.board) - 3  # The number of the street before, from the flop on.
    paid = street.pot / len(street.players)
    return Node(
        street.board,
        pot_bb=max(pot - (level - bet - price), price) / street.big_blind,
        to_call_bb=price / street.big_blind,
        stack_bb=stack / street.big_blind,
        opponents=len(live) - 1,
        behind=len(live) - 1 - live.index(player),
        raises=raises,
        bet_bb=bet / street.big_blind,
        acted=bet > 0 or (raises > 0 and player == live[0]),
        led=bool(street.bettors) and street.bettors[-1][1] == player,
        preflop_raises=len(street.bettors) - len(after_flop) if street.board else raises,
        own_bets=sum(after_flop),
        other_bets=len(after_flop) - sum(after_flop),
        players=len(street.stacks),
        seat=last - player,
        bettor_seat=None if rival is None else last - rival,
        lead=_lead(street.aggressor, player, bettor, live),
        last_bets=sum(earlier == before for earlier, _ in street.bettors),
        depth_bb=(stack + bet + paid) / street.big_blind,
        own_depth_bb=(street.stacks[player] + paid) / street.big_blind,
        game_type=street.game_type,
        stakes=street.stakes,
        prizes=street.prizes,
    )


def _lead(aggressor: int | None, player: int, bettor: int | None, live: Sequence[int]) -> Lead:
    if aggressor is None or aggressor not in live:
        return Lead.NOBODY
    if aggressor in (player, bettor):
        return Lead.OWN if aggressor == player else Lead.BETTOR
    return Lead.BEHIND if live.index(aggressor) > live.index(player) else Lead.AHEAD


def observations(spot: Spot) -> list[Observation]:
    """One for each of the spot's moves, in their order."""
    return [each for street in rounds(spot) for each in observations_in(street)]


def observations_in(street: Round) -> list[Observation]:
    seen = []
    for count, move in enumerate(street.moves):
        bet = move.to - move.added
        node = _after(street, street.moves[:count], move.player, move.pot_before, bet, move.to_call)
        seen.append(Observation(move.player, node, node.outcome(move.kind, move.added / street.big_blind)))
    return seen


def next_node(spot: Spot, player: int) -> Node:
    """What this player would face if the turn were theirs now."""
    street, seat = rounds(spot)[-1], spot.players[player]
    level = max(other.bet for other in spot.players)
    to_call = spot.to_call if player == spot.hero else min(level - seat.bet, seat.stack)
    return _after(street, street.moves, player, spot.pot.likely, seat.bet, to_call)


def _after(street: Round, moves: Sequence[Move], player: int, pot: Chips, bet: Chips, to_call: Chips) -> Node:
    folded = {move.player for move in moves if move.kind is Kind.FOLD} - {player}
    live = [each for each in street.players if each not in folded]
    raises = callers = 0
    for move in moves:
        raises, callers = (
            raises + move.kind.aggressive,
            0 if move.kind.aggressive else callers + (move.kind is Kind.CALL),
        )
    bettor = next((move.player for move in reversed(moves) if move.kind.aggressive), None)
    node = node_at(street, player, live, pot, bet, max([bet + to_call, *(move.to for move in moves)]), raises, bettor)
    return node._replace(callers=callers, acted=any(move.player == player for move in moves))
