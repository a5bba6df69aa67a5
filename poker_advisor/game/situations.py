"""The names that players give to spots and to actions."""

from enum import Enum

from poker_advisor.game.positions import Position
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind


class Situation(Enum):
    UNOPENED = "Unopened pot"
    LIMPED = "Limped pot"
    BLIND = "Defending a blind"
    OPEN = "Facing an open"
    OPEN_AND_CALL = "Facing an open and a call"
    THREE_BET = "Facing a 3-bet"
    FOUR_BET = "Facing a 4-bet"
    SHOVE = "Facing a preflop all-in"
    LEAD = "With the betting lead"
    FIRST = "Without the lead"
    CHECKED_TO = "Checked to you"
    BET = "Facing a bet"
    RAISE = "Facing a raise"
    ALL_IN = "Facing a postflop all-in"


def situation(spot: Spot) -> Situation:
    moves, raises = spot.street_moves(spot.street), spot.street_raises
    if raises and spot.to_call and (raises[-1].all_in or spot.to_call >= spot.me.stack):
        return Situation.ALL_IN if spot.board else Situation.SHOVE
    if not spot.board:
        if not raises:
            return Situation.LIMPED if any(move.kind is Kind.CALL for move in moves) else Situation.UNOPENED
        if len(raises) == 1 and any(move.kind is Kind.CALL for move in moves[moves.index(raises[0]) :]):
            return Situation.OPEN_AND_CALL
        if len(raises) == 1:
            return Situation.BLIND if spot.position in (Position.SB, Position.BB) else Situation.OPEN
        return Situation.THREE_BET if len(raises) == 2 else Situation.FOUR_BET
    if spot.to_call:
        return Situation.RAISE if len(raises) > 1 else Situation.BET
    if spot.raises and spot.raises[-1].player == spot.hero:
        return Situation.LEAD
    return Situation.CHECKED_TO if moves and spot.in_position else Situation.FIRST


_RAISES = ("open", "3-bet", "4-bet", "5-bet")


def action_name(spot: Spot, action: Action) -> str:
    """The word that a player would use: limp, open, 3-bet, shove."""
    raises = len(spot.raises)
    if not action.kind.aggressive:
        return "limp" if action.kind is Kind.CALL and spot.level <= spot.big_blind < spot.me.stack else action.kind
    if is_shove(spot, action):
        return "shove"
    unclear = not raises and (spot.level > spot.big_blind or in_the_pot(spot))
    return "raise" if unclear or raises >= len(_RAISES) else _RAISES[raises]


def is_shove(spot: Spot, action: Action) -> bool:
    """Whether a bet or raise is for the whole effective stack, be it the hero's or an opponent's."""
    return (action.to or 0) >= spot.me.bet + spot.effective_stack > 0


def in_the_pot(spot: Spot) -> list[int]:
    """The opponents who have come in before the flop."""
    moved = {move.player for move in spot.moves}
    return [
        index
        for index in spot.opponents
        if index in moved or spot.players[index].all_in or spot.players[index].bet > spot.big_blind
    ]
