"""What a user can ask of a table. Any thread may pass these to `Session.send`."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from poker_advisor.game.cards import Hole
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.session.view import Corrections, WindowChoice
from poker_advisor.vision.geometry import Rect


class Control(Enum):
    CLEAR = auto()  # Forget this hand's cards and corrections.
    UNDO = auto()  # Take back the last entry of a typed hand.
    KEEP = auto()  # Store the last typed hand now. It can then no longer be taken back.
    LIKELY_HANDS = auto()  # Work out the opponents' for this turn.
    SCAN = auto()
    ACCEPT_SCAN = auto()
    REFUSE_SCAN = auto()
    SAVE_DEBUG = auto()
    START = auto()
    STOP = auto()
    REMOVE = auto()


@dataclass(frozen=True, slots=True)
class EnterCards:
    cards: Hole


@dataclass(frozen=True, slots=True)
class Type:
    """Lines of manual entry. If one is refused, none counts."""

    lines: tuple[str, ...]
    in_chips: bool = False  # Bare numbers count as the blinds do, and not in big blinds.


@dataclass(frozen=True, slots=True)
class Press:
    key: str  # Of manual entry: a character, or a name such as "Return".


@dataclass(frozen=True, slots=True)
class Calibrate:
    box: Rect  # Around both cards, in screen pixels.


@dataclass(frozen=True, slots=True)
class Note:
    player: str
    text: str


@dataclass(frozen=True, slots=True)
class OverlayMoved:
    """Where this table's overlay lies, so that its cards are never scanned."""

    box: Rect


Replacement = Corrections | Mode | TableSettings | WindowChoice  # Each takes the place of the table's own.
Request = Control | Replacement | EnterCards | Type | Press | Calibrate | Note | OverlayMoved
ScannerTask = EnterCards | Calibrate | Literal[Control.SAVE_DEBUG]  # To learn the cards, calibrate or save a picture.
