"""What outputs are shown of a table. A view is a complete snapshot, so only the newest matters."""

from dataclasses import dataclass
from enum import StrEnum

from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.decision import Decision
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import Spot
from poker_advisor.opponents.stats import Counts
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.session.typed.hand import TypedHand
from poker_advisor.session.typed.keys import Draft
from poker_advisor.sources.base import Client, Status
from poker_advisor.vision.geometry import Rect


class State(StrEnum):
    CREATED = "created"  # Of an `Agent` that has not been started. A table runs from its beginning.
    RUNNING = "running"
    STOPPED = "stopped"
    ERROR = "error"


class Phase(StrEnum):
    IDLE = "idle"  # No hand yet, or the hero's hand is over.
    WAITING = "waiting"  # The hero is in a hand and another player is to act.
    TURN = "turn"


@dataclass(frozen=True, slots=True)
class Corrections:
    """What the user typed for this hand. It beats the log; None leaves a field to the log."""

    board: Cards | None = None
    position: Position | None = None
    players: int | None = None
    opponents: int | None = None
    pot_bb: float | None = None  # With the bet that the hero faces.
    to_call_bb: float | None = None
    stack_bb: float | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """The state of manual entry."""

    typed: TypedHand
    draft: Draft
    refusal: str = ""  # Why the last entry was not taken.


@dataclass(frozen=True, slots=True)
class SeatStats:
    """One opponent in the HUD."""

    seat: int
    position: Position
    name: str
    folded: bool = False
    counts: Counts | None = None  # None until they have been looked up.
    note: str = ""


@dataclass(frozen=True, slots=True)
class HandGroup:
    """One kind of hand in an opponent's range. Both shares are of the whole range."""

    name: str
    share: float
    ahead: float  # Of the hero's hand, on this board.
    examples: tuple[str, ...]  # The commonest, such as "AJs".


@dataclass(frozen=True, slots=True)
class LikelyHands:
    player: int  # An index into the spot's players.
    grid: tuple[float, ...] = ()  # By `HAND_CLASSES`, with 1 for the likeliest. Empty if the hero blocks them all.
    groups: tuple[HandGroup, ...] = ()  # After the flop, the strongest first.
    outs: Cards = ()


@dataclass(frozen=True, slots=True)
class WindowChoice:
    id: int
    title: str


@dataclass(frozen=True, slots=True)
class TableView:
    table: str  # Its name, unique among the tables.
    client: Client
    settings: TableSettings
    state: State = State.RUNNING
    status: Status = Status("")
    mode: Mode = Mode.ADVICE
    notice: bool = False  # Show the sites' rule and have the user pick a mode.
    phase: Phase = Phase.IDLE
    hand_id: str | None = None
    ended: bool = False  # That hand is over for everyone.
    decision: int = 0  # Counts the hero's turns at this table.
    hole: Hole | None = None
    proposal: Hole | None = None  # A scan that needs a yes or a no.
    board: Cards = ()
    spot: Spot | None = None  # Set at the hero's turn, once enough is known.
    needs: str | None = None  # What the user must enter before there can be advice.
    advice: Advice | None = None  # Never set in coach mode. While `advice.final` is false, better may follow.
    holding: str | None = None  # "You have": the name of the hero's hand.
    beaten_by: str | None = None  # "You lose to".
    likely: tuple[LikelyHands, ...] = ()  # At this turn, once they have been asked for. Never in coach mode.
    hud: tuple[SeatStats, ...] = ()  # The opponents who have a name, clockwise from the hero.
    recap: tuple[Decision, ...] = ()  # Of the last finished hand; stays until the hero's next turn.
    corrections: Corrections = Corrections()
    entry: Entry | None = None  # Set at a table whose hands are typed.
    reading: bool = False  # The cards are not known, but a scan is about to give them.
    scale: int = 1  # Chips to one unit that the client shows.
    window: Rect | None = None  # The client's window, for the overlay to follow.
    window_choices: tuple[WindowChoice, ...] = ()  # Not empty while the user must say which window this hand is in.
    tokens: tuple[str, ...] = ()  # The latest tokens, in words.
    removed: bool = False
    missed: tuple[Decision, ...] = ()  # Of hands before `recap`'s, where the next turn came before it could be read.
