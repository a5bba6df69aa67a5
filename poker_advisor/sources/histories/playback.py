"""A hand history played back as a live table: what one player saw, in the order and at a pace that they saw it."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from poker_advisor.game.hand import Hand
from poker_advisor.game.tokens import Acted, ActionRequested, BoardDealt, HandEnded, HoleDealt, Token
from poker_advisor.sources.base import Client, Status
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.sources.histories.record import HandRecord, HistoryError, Skipped

# How many times the pace each token stays on the table.
_PAUSES = {ActionRequested: 5, HandEnded: 3, BoardDealt: 1, Acted: 1}


def hero_view(record: HandRecord, hero: str | None = None) -> list[Token]:
    """The hand's tokens with no other player's hidden cards, and a request before each of the hero's turns.

    `hero` is a name, and the file's owner by default. Empty if that player was not dealt in.
    """
    wanted = hero or record.hero
    if (seat := next((number for number, name in record.names.items() if name == wanted), None)) is None:
        return []
    start = replace(record.start, hero=seat)
    hand = Hand(start)
    view: list[Token] = [start]
    hole = Hand.replay(record.tokens).seats[seat].hole  # Perhaps known only from the showdown.
    for token in record.tokens[1:]:
        if hole and isinstance(token, HoleDealt | Acted | BoardDealt):
            view.append(HoleDealt(record.hand_id, seat, hole))
            hole = None
        if isinstance(token, Acted) and token.seat == seat == hand.to_act:
            view.append(hand.request(seat))
        hand.apply(token)
        if not isinstance(token, HoleDealt):
            view.append(token)
    return view


class HistorySource:
    """A `Source`. `pace` is the seconds between actions; at 0, each read gives the tokens up to the next request."""

    def __init__(
        self, path: Path, hero: str | None = None, *, pace: float = 0.8, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.client = Client(f"Hand history {path.name}")
        self.status = Status(f"Playing back {path.name}")
        self.record: HandRecord | None = None  # The hand on the table.
        self.finished = False
        self._pace, self._clock = pace, clock
        self._hands = _views(path, hero)
        self._hands = chain([next(self._hands)], self._hands)
        self._tokens: deque[Token] = deque()
        self._due = 0.0
        self._left: float | None = None  # Of the wait for the next token, while paused.
        self._count = 0

    def start(self, wake: Callable[[], None]) -> None:
        self._due = self._clock()
        wake()

    def read(self) -> list[Token]:
        tokens: list[Token] = []
        waiting = self._left is not None or self._clock() < self._due
        if self.finished or waiting or not (self._tokens or self._deal()):
            return tokens
        while self._tokens:
            tokens.append(token := self._tokens.popleft())
            pause = _PAUSES.get(type(token), 0) * self._pace
            if pause or isinstance(token, ActionRequested):
                self._due = self._clock() + pause
                break
        return tokens

    def pause_playback(self, paused: bool) -> None:
        """A session calls this before each read, with whether the table is stopped."""
        if paused and self._left is None:
            self._left = self._due - self._clock()
        elif not paused and self._left is not None:
            self._due, self._left = self._clock() + self._left, None

    def stop(self) -> None:
        self.finished = True

    def _deal(self) -> bool:
        if (hand := next(self._hands, None)) is None:
            self.finished, self.status = True, Status(f"The history has ended, after {self._count:,} of its hands")
            return False
        self.record, self._count = hand[0], self._count + 1
        self._tokens.extend(hand[1])
        self.status = Status(f"Playing back hand #{self.record.hand_id}")
        return True


def _views(path: Path, hero: str | None) -> Iterator[tuple[HandRecord, list[Token]]]:
    """Raises `HistoryError` at its end if there was no hand to give."""
    problem: str | None = f"{path} holds no hands"
    for hand in read_histories([path]):
        if isinstance(hand, Skipped):
            problem = str(hand) if problem and problem.endswith("holds no hands") else problem
        elif view := hero_view(hand, hero):
            problem = None
            yield hand, view
        elif problem:
            who = f"no hand of {hero}" if hero else "no player's own hands"
            problem = f"{path} holds {who}: name one of its players, such as {', '.join(hand.names.values())}"
    if problem:
        raise HistoryError(problem)
