"""The kind of a mistake, in a player's words."""

from enum import Enum

from poker_advisor.game.decision import Decision
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.grading import better_size


class Fault(Enum):
    """The words that end a sentence about it, and what to do instead."""

    OVERFOLD = "fold too much", "These hands win often enough to pay their way. Keep them in."
    OVERCALL = "call too much", "These hands do not win often enough for the price. Let them go."
    FLAT = "call with hands that should raise", "A raise earns more with these hands than a call does."
    CHECK = "check hands that should bet", "A bet earns more, from worse hands that call or better ones that fold."
    BET = "bet hands that should check", "Too few worse hands call and too few better ones fold. Check these."
    SPEW = "raise hands that should fold", "They get too few folds and are behind when called. Let them go."
    OVERPLAY = "raise too thin", "A raise drives out what you beat and keeps what beats you. Keep the pot small."
    TOO_BIG = "size too big", "Most of the loss is in the size: a smaller one earns more."
    TOO_SMALL = "size too small", "Most of the loss is in the size: a bigger one earns more."

    def __init__(self, phrase: str, remedy: str) -> None:
        self.phrase, self.remedy = phrase, remedy


def fault(mistake: Decision) -> Fault:
    """It is the size where another one would have saved most of the loss."""
    assert mistake.advice and mistake.played and mistake.loss_bb
    advised, played = mistake.advice.action.kind, mistake.played
    if (better := better_size(mistake)) and (advised is played.kind or better[1] > mistake.loss_bb / 2):
        return Fault.TOO_BIG if (played.to or 0) > (better[0].to or 0) else Fault.TOO_SMALL
    match played.kind:
        case Kind.FOLD:
            return Fault.OVERFOLD
        case Kind.CHECK:
            return Fault.CHECK
        case Kind.CALL:
            return Fault.OVERCALL if advised is Kind.FOLD else Fault.FLAT
        case Kind.BET:
            return Fault.BET
        case Kind.RAISE:
            return Fault.SPEW if advised is Kind.FOLD else Fault.OVERPLAY
