"""One turn of the hero: the spot, what was played, the advice, and what the difference cost."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from poker_advisor.game.advice import Advice
from poker_advisor.game.spot import Action, Spot

_CLOSE_BB, _CLOSE_SHARE_OF_POT = 0.05, 0.03  # Smaller losses are not worth a player's study.
MISTAKE_BB, _BLUNDER_BB = 1.0, 5.0


class Severity(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def wrong(self) -> bool:
        return self is not Severity.RIGHT and self is not Severity.CLOSE


def severity(loss_bb: float, spot: Spot, error_bb: float = 0.0) -> Severity:
    """Only the part of a loss that is beyond the error of its EVs counts against the player."""
    if not loss_bb:
        return Severity.RIGHT
    if loss_bb < max(error_bb, _CLOSE_BB, _CLOSE_SHARE_OF_POT * spot.bb(spot.winnable_pot)):
        return Severity.CLOSE
    if (sure := loss_bb - error_bb) < MISTAKE_BB:
        return Severity.INACCURACY
    return Severity.MISTAKE if sure < _BLUNDER_BB else Severity.BLUNDER


@dataclass(frozen=True, slots=True)
class Decision:
    """`strategy.grading.grade` fills in the advice and the loss."""

    spot: Spot  # With its estimates and doubts as they stood at the time.
    played: Action | None = None  # None until it is played, and where the input does not say.
    advice: Advice | None = None  # None without cards, and while coach mode holds it back.
    loss_bb: float | None = None
    why_not: str | None = None  # Why grading gave no loss.
    time: datetime | None = None
    table: str = ""  # Of a live session.
    # A review adds these.
    id: str = ""  # Twelve hex digits, the same at every review of the hand.
    hero: str = ""
    grid: str | None = None  # The play of the hero's whole range, as `coach.review.grids` writes it.

    @property
    def severity(self) -> Severity | None:
        if self.loss_bb is None:
            return None
        error = self.advice.error_against(self.played) if self.advice and self.played else 0.0
        return severity(self.loss_bb, self.spot, error)

    @property
    def wrong(self) -> bool:
        return bool((level := self.severity) and level.wrong)

    def seconds_after(self, earlier: "Decision") -> float:
        assert self.time and earlier.time
        return self.time.timestamp() - earlier.time.timestamp()
