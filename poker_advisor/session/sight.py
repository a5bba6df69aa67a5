"""One table's dealings with the scanner: what it is asked, and what its answers change in the hand."""

from poker_advisor.game.cards import Hole
from poker_advisor.session.messages import Effect, Look, Seen
from poker_advisor.session.play import Play
from poker_advisor.session.requests import Calibrate, EnterCards, SaveDebug
from poker_advisor.sources.base import Client, Status


class Sight:
    def __init__(self, table: str, effects: list[Effect]) -> None:
        self.window: int | None = None  # Of this hand, or else of the last.
        self.note: Status | None = None
        self.delay = 0.5  # From the deal to the first look.
        self._table = table
        self._effects = effects
        self._previous_cards: Hole | None = None

    def leave(self, play: Play) -> None:
        """The hand is over, but its cards may stay on the screen for a while."""
        self._previous_cards = play.hole.cards or play.hole.on_screen or self._previous_cards
        self.note = None

    def look(self, play: Play, client: Client, task: EnterCards | Calibrate | SaveDebug | None = None) -> None:
        if client.window_title is None:
            self.note = Status("This table has no window to scan.")
        else:
            play.hole.looking = True
            chairs = play.chairs_if_position_is_open()
            look = Look(self._table, play.serial, play.window, play.board, self._previous_cards, chairs, task)
            self._effects.append(look)

    def take(self, seen: Seen, play: Play, now: float) -> None:
        if play.window is None:
            play.window, play.choices = seen.window, seen.choices
        self.window = play.window or self.window
        self.delay = self.delay if seen.delay is None else seen.delay
        play.hole.scanned(seen.cards, sure=seen.sure, now=now)
        play.hole.check_against(play.board, now)
        if seen.button_offset is not None and play.observed:
            play.observed.hint(button_offset=seen.button_offset)
        if seen.note or seen.cards:
            self.note = seen.note if seen.asked_for or not play.hole.cards else None
