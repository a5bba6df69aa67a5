"""A question, and what is made of an answer to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.cards import Hole
from poker_advisor.game.decision import Decision
from poker_advisor.game.errors import IllegalAction
from poker_advisor.game.spot import FOLD, Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.grading import grade, loss_bb


class Deck(StrEnum):
    MIX = "mix"
    MISTAKES = "mistakes"
    PREFLOP = "preflop"
    RAKED = "raked"
    SHORT_STACKS = "short-stacks"
    BUBBLES = "bubbles"
    FINAL_TABLES = "final-tables"
    PUSH_FOLD = "push-fold"
    POT_ODDS = "pot-odds"
    SPOTS = "spots"
    HANDS = "hands"


DEALT_DECKS = [deck for deck in Deck if deck not in (Deck.SPOTS, Deck.HANDS)]  # Those that a trainer deals by itself.


class Mark(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Question:
    deck: Deck
    topic: str  # Progress is kept by it, as in "BB facing an open".
    spot: Spot
    advice: Advice
    shown: Hole | None = None  # The one opponent's cards, where the question turns them up.
    grid: Mapping[str, Mapping[Kind, float]] | None = None  # How each starting hand that gets here plays.
    mistake: Decision | None = None  # As it was played, in its own suits.
    ranges: str | None = None  # As `coach.review.grids` writes them.

    @property
    def choices(self) -> list[Choice]:
        """The answers on offer, the most passive first."""
        choices = [choice for choice in self.advice.mix if loss_bb(self.advice, choice.action) is not None]
        if self.spot.to_call and all(choice.action != FOLD for choice in choices):
            choices.append(Choice(FOLD, 0.0, 0.0))
        return sorted(choices, key=lambda choice: choice.action.boldness)


@dataclass(frozen=True, slots=True)
class Verdict:
    answer: Decision
    mark: Mark
    again_in: timedelta | None = None  # When a mistake comes back.


def judge(question: Question, action: Action) -> Verdict:
    if all(choice.action != action for choice in question.choices):
        raise IllegalAction(f"{action.kind} is not one of the answers on offer")
    answer = grade(Decision(question.spot, action), question.advice)
    exact = question.shown is not None  # With the cards face up there is no error of the engine's to allow for.
    return Verdict(answer, Mark.RIGHT if not answer.loss_bb else Mark.WRONG if exact or answer.wrong else Mark.CLOSE)
