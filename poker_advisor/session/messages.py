"""What a table asks of the workers (effects), and what they answer (results).

Each names its table, and a hand's serial number or a spot's revision, so that a stale answer can be dropped.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.decision import Decision
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Token
from poker_advisor.session.requests import ScannerTask
from poker_advisor.session.view import LikelyHands, WindowChoice
from poker_advisor.sources.base import Client, Status


class Depth(IntEnum):
    """Why a spot is thought about, the most urgent first."""

    QUICK = 0  # At once, with no budget.
    DEEP = 1  # Within the budget, while the hero's clock runs.
    LIKELY_HANDS = 2  # The opponents', on request.
    AHEAD = 3  # While another player is to act.
    RECAP = 4  # After the hand, for a turn that passed before the deep answer came.


@dataclass(frozen=True, slots=True)
class AdviceRequest:
    table: str
    revision: int
    spot: Spot
    depth: Depth
    played: Action | None = None  # Set when the answer should also value this, which the advice did not.


@dataclass(frozen=True, slots=True)
class CancelAdvice:
    table: str


@dataclass(frozen=True, slots=True)
class Describe:
    table: str
    hole: Hole
    board: Cards


@dataclass(frozen=True, slots=True)
class ScanRequest:
    """Read the hero's cards, or do `task`, in the window of this hand."""

    table: str
    serial: int
    window: int | None  # None until it is known which window the hand is in.
    board: Cards
    previous: Hole | None
    chairs: tuple[int | None, ...] = ()  # Set if the button is wanted: see `LiveHand.chairs_if_position_is_open`.
    task: ScannerTask | None = None


@dataclass(frozen=True, slots=True)
class Announce:
    table: str
    decision: Decision


@dataclass(frozen=True, slots=True)
class Record:
    table: str
    decision: Decision


@dataclass(frozen=True, slots=True)
class Learn:
    table: str
    client: Client
    tokens: tuple[Token, ...]  # A finished hand, as the hero saw it.
    notes: tuple[str, ...] = ()  # What had to be assumed of it.


@dataclass(frozen=True, slots=True)
class Remember:
    table: str
    changes: Mapping[str, object]  # Only what the user changed, so that a flag of this run is not stored.


Effect = AdviceRequest | CancelAdvice | Describe | ScanRequest | Announce | Record | Learn | Remember


@dataclass(frozen=True, slots=True)
class Advised:
    revision: int
    advice: Advice


@dataclass(frozen=True, slots=True)
class Described:
    asked: Describe
    holding: str
    beaten_by: str | None


@dataclass(frozen=True, slots=True)
class RangesRead:
    spot: Spot
    opponents: tuple[LikelyHands, ...]


@dataclass(frozen=True, slots=True)
class Scanned:
    serial: int
    window: int | None = None
    choices: tuple[WindowChoice, ...] = ()  # The hand may be in any of these.
    cards: Hole | None = None
    sure: bool = False
    button_offset: int | None = None  # Dealt-in seats clockwise from the hero.
    note: Status | None = None
    delay: float | None = None  # How long this scanner wants to wait after a hand starts.
    title: str = ""  # Of the window.
    asked_for: bool = False  # The note answers a request, so it shows even when the cards are known.


@dataclass(frozen=True, slots=True)
class Failed:
    message: str
    revision: int | None = None  # Of the spot that was being thought about.


Result = Advised | Described | RangesRead | Scanned | Failed
