"""What the user types at a live table in the terminal."""

import io
import queue
import sys
import threading
from dataclasses import replace
from typing import Any

from poker_advisor.app.entry_text import assumptions, awaited
from poker_advisor.app.live import LiveTables
from poker_advisor.cli.output import warn
from poker_advisor.cli.system import typed_lines
from poker_advisor.game.cards import parse_board, parse_hole
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import MOST_BB, USUAL_PLAYERS, read_number, read_whole_number
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, parse_position
from poker_advisor.session import requests as ask
from poker_advisor.session.requests import Control
from poker_advisor.session.settings import Mode
from poker_advisor.session.typed.hand import TypedHand
from poker_advisor.session.typed.lines import with_line
from poker_advisor.session.typed.seating import HERO
from poker_advisor.session.view import Phase, TableView

_ALWAYS = "scan (then y or n), advice, coach, clear, help, quit"
LOG_HELP = f"""\
Your cards    ahks
Corrections   board Ad7c2h, pos BTN, players 6, opponents 2, pot 7.5, call 2, stack 40 (in big blinds)
Also          {_ALWAYS}"""
MANUAL_HELP = f"""\
The table     players 6, pos BB, stack 50, stack CO 20, blinds 1/2, ante 0.1, rake 5 3
A tournament  payouts 50,30,20, bb-ante 1, left 45, average 30, bounty progressive 5, bounty CO 12.5
Its seats     name CO Lou, out CO, in 4, post CO (you are seat 1, and the others follow clockwise)
Cards         8s7s, board Ts9d2c, board 9h
Actions       CO raise 3, BB call / BB check, CO bet 50%, or just: call. Who is left out folds or checks.
Or figures    pot 7.5, call 5, opponents 2
The end       won, lost, split or won CO after a showdown; next starts the next hand
Amounts       are in big blinds, or as in: 600 chips, $0.25, 50%, 3x
Also          undo, {_ALWAYS}"""

_WORDS: dict[str, ask.Request] = {
    "clear": Control.CLEAR,
    "undo": Control.UNDO,
    "scan": Control.SCAN,
    "y": Control.ACCEPT_SCAN,
    "n": Control.REFUSE_SCAN,
}
_AMOUNTS = {"pot": ("pot_bb", 0.01), "call": ("to_call_bb", 0), "stack": ("stack_bb", 0.01)}  # With the least.
_COUNTS = {"players": (MIN_PLAYERS, MAX_PLAYERS), "opponents": (1, MAX_PLAYERS - 1)}
_BURST_SECONDS = 0.03


class Keyboard:
    """Lines that come together, as from a pipe, count together, and no turn is left before its advice is final."""

    def __init__(self, live: LiveTables, *, only_input: bool = False) -> None:
        """Listens on threads from now on. If the lines are the `only_input`, their end is the session's."""
        self._live, self._only_input = live, only_input
        self._attended = bool(sys.stdin and sys.stdin.isatty())
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._unsent: list[str] = []
        self._said = ""
        self._typed: tuple[str, TypedHand] | None = None  # The table of those lines, and its hand after them.
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding=None if self._attended else "utf-8-sig", errors="replace", newline=None)
        if self._attended:
            warn("Type help for what you can enter.")
        for work in (self._read, self._work):
            threading.Thread(target=work, name="keyboard", daemon=True).start()

    def _read(self) -> None:
        for line in filter(None, map(str.strip, typed_lines())):
            self._lines.put(line)
        self._lines.put(None)

    def _work(self) -> None:
        while True:
            try:
                if (line := self._lines.get(timeout=_BURST_SECONDS if self._unsent else None)) is None:
                    break
                self._obey(line)
            except queue.Empty:
                self._send()
            except AdvisorError as error:
                warn(f"{line and line[:60]}: {error}")
        self._finish_turn()
        if self._only_input:
            self._live.done.set()

    def _obey(self, line: str) -> None:
        """A mode is for every table, and anything else for the one that is waiting."""
        live, word = self._live, line.lower()
        if word in ("clear", "undo", "scan", "q", "quit", *Mode):
            self._finish_turn()
        live.session.catch_up()
        views = list(live.session.views().values())
        waiting = [view for view in views if view.phase is Phase.TURN] or views
        if word in ("q", "quit"):
            live.done.set()
        elif word in ("help", "?"):
            for text in (MANUAL_HELP if any(view.entry for view in waiting) else LOG_HELP).splitlines():
                warn(text)
        elif word in tuple(Mode):
            for view in views:
                live.send(view.table, Mode(word))
        elif len(waiting) != 1:
            warn("It is not clear which table that is for: type it while just one waits for you, or use the overlay.")
        elif (view := waiting[0]).entry and word not in _WORDS:
            before = self._typed[1] if self._typed else view.entry.typed
            after = with_line(before, line)
            if _leaves_the_turn(before, after):
                self._finish_turn()
            self._unsent.append(line)
            self._typed = view.table, after
        else:
            self._send()
            live.send(view.table, typed_request(line, view))

    def _send(self) -> None:
        if self._typed:
            (table, typed), lines = self._typed, tuple(self._unsent)
            self._typed, self._unsent = None, []
            self._live.send(table, ask.Type(lines))
            turn = not typed.problem and typed.ahead.hand.to_act == HERO
            if (note := assumptions(typed) if turn else awaited(typed)) not in ("", self._said):
                warn(note)
            self._said = note

    def _finish_turn(self) -> None:
        self._send()
        self._live.session.catch_up()
        while not self._attended and any(map(_is_thinking, self._live.session.views().values())):
            if self._live.done.wait(0.01):
                return


def _leaves_the_turn(before: TypedHand, after: TypedHand) -> bool:
    """By the hero's action or the next hand, or by taking back what was typed for it."""
    old, new = ((each.number, each.hole, each.table.positions.get(HERO), *each.figures) for each in (before, after))
    acted = any(step.seat == HERO for step in after.steps[len(before.steps) :])
    return acted or any(value not in (None, now) for value, now in zip(old, new, strict=True))


def _is_thinking(view: TableView) -> bool:
    answered = view.needs or view.status.problem or (view.advice and view.advice.final)
    return view.spot is not None and view.mode is Mode.ADVICE and not answered


def typed_request(line: str, view: TableView) -> ask.Request:
    """A word, or for a hand of a log its cards or a correction."""
    word, _, value = line.strip().lower().partition(" ")
    typed = view.corrections
    if word in _WORDS:
        return _WORDS[word]
    if word == "board":
        return replace(typed, board=parse_board(value))
    if word == "pos":
        players = typed.players or (len(view.spot.players) if view.spot else USUAL_PLAYERS)
        return replace(typed, position=parse_position(value, players))
    if word in _AMOUNTS:
        field, least = _AMOUNTS[word]
        amount: Any = read_number(value, word, least, MOST_BB)
        return replace(typed, **{field: amount})
    if word in _COUNTS:
        count: Any = read_whole_number(value, word, *_COUNTS[word])
        return replace(typed, **{word: count})
    return ask.EnterCards(parse_hole(line.strip()))
