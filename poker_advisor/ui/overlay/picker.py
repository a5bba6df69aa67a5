"""Entering cards: a rank and then a suit, by clicks or by typing."""

import tkinter as tk
from dataclasses import replace
from functools import partial

from poker_advisor.game.cards import RANKS, SUITS, Card, card_text, make_card
from poker_advisor.session.requests import EnterCards
from poker_advisor.session.view import TableView
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.cards import draw_card, draw_slot
from poker_advisor.ui.overlay.page import BODY, HEADER, WIDTH, Host, Page, same_hand
from poker_advisor.ui.shapes import SUIT_SHAPES

_RANK_KEYS = {letter: rank for rank, letter in enumerate(RANKS.lower())} | {"1": RANKS.index("T")}  # The 1 of 10.


def starts_a_card(letter: str) -> bool:
    return letter.lower() in _RANK_KEYS


class Picker(Page):
    places: int
    hint: str

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cards: list[Card] = []
        self._rank: int | None = None
        self._refusal = ""

    def elsewhere(self) -> tuple[Card, ...]:
        """Cards that are in use outside this picker."""
        raise NotImplementedError

    def added(self, by_click: bool) -> None:
        raise NotImplementedError

    def opened(self) -> None:
        self.host.window.take_keyboard(self.host.canvas)

    def outlives(self, old: TableView, new: TableView) -> bool:
        return same_hand(old, new)

    def key(self, event: "tk.Event[tk.Misc]") -> None:
        letter = event.char.lower()
        if event.keysym == "BackSpace":
            self._undo()
        elif letter in _RANK_KEYS:
            self._choose_rank(_RANK_KEYS[letter])
        elif letter and letter in SUITS and self._rank is not None:
            self._choose_card(make_card(self._rank, SUITS.index(letter)), by_click=False)

    def draw(self, canvas: Canvas) -> None:
        if self.host.compact:
            self._draw_slots(canvas, Box(BODY.x, HEADER + 2, 83, 54))
            rest = Box(BODY.x + 95, HEADER + 2, BODY.width - 95, 54)
            (self._draw_ranks if self._rank is None else self._draw_suits)(canvas, rest)
            return
        width = 43 * self.places - 3
        self._draw_slots(canvas, Box((WIDTH - width) / 2, BODY.y, width, 54))
        self._draw_ranks(canvas, BODY._replace(y=BODY.y + 66, height=80))
        self._draw_suits(canvas, BODY._replace(y=BODY.y + 156, height=44))
        note, colour = (self._refusal, theme.WARNING) if self._refusal else (self.hint, theme.MUTED)
        canvas.text(BODY.x, BODY.bottom - 15, note, theme.SMALL, colour, width=BODY.width - 68)
        begun = self.cards or self._rank is not None
        canvas.button(Box(BODY.right - 60, BODY.bottom - 28, 60, 26), "Undo", self._undo if begun else None)

    def _draw_slots(self, canvas: Canvas, box: Box) -> None:
        for place, part in enumerate(box.columns(self.places, 3)):
            if place < len(self.cards):
                draw_card(canvas, part, self.cards[place])
            elif place == len(self.cards):
                draw_slot(canvas, part, "" if self._rank is None else RANKS[self._rank], theme.ACCENT)
            else:
                draw_slot(canvas, part)
        canvas.area(box, "slots", self._undo, "Click to take back the last choice")

    def _draw_ranks(self, canvas: Canvas, box: Box) -> None:
        height = (box.height - 4) / 2
        cells = [cell for y in (box.y, box.bottom - height) for cell in Box(box.x, y, box.width, height).columns(7, 4)]
        for rank, cell in zip(reversed(range(13)), cells, strict=False):
            choose = partial(self._choose_rank, rank)
            canvas.button(cell, RANKS[rank], choose, rank == self._rank, style=theme.TextStyle(15, bold=True))

    def _draw_suits(self, canvas: Canvas, box: Box) -> None:
        for suit, cell in zip(reversed(range(4)), box.columns(4, 4), strict=True):
            card = None if self._rank is None else make_card(self._rank, suit)
            choose = None if card is None or self._used(card) else partial(self._choose_card, card, by_click=True)
            canvas.button_base(cell, SUIT_SHAPES[suit], choose, theme.SUIT_COLOURS[suit])
            canvas.icon(*cell.centre, SUIT_SHAPES[suit], 22, theme.WHITE if choose else theme.FAINT)

    def _used(self, card: Card) -> bool:
        return card in self.cards or card in self.elsewhere()

    def _choose_rank(self, rank: int) -> None:
        self._rank, self._refusal = rank, ""
        self.host.paint()

    def _choose_card(self, card: Card, by_click: bool) -> None:
        if self._used(card):
            self._refusal = f"{card_text(card)} is already in this hand"
        else:
            self._rank, self._refusal = None, ""
            self.cards.append(card)
            self.added(by_click)
        self.host.paint()

    def _undo(self) -> None:
        if self._rank is None and self.cards:
            self.cards.pop()
        self._rank, self._refusal = None, ""
        self.host.paint()


class HolePicker(Picker):
    title = "Your cards"
    fits_compact = True
    places = 2
    hint = "Pick a rank and a suit, or type them: ahks"

    def elsewhere(self) -> tuple[Card, ...]:
        return self.host.view.board

    def added(self, by_click: bool) -> None:
        if len(self.cards) == 2:
            self.host.send(EnterCards((self.cards[0], self.cards[1])))
            self.host.open(None)


class BoardPicker(Picker):
    """Starts from the board so far, so that the turn or the river is two clicks."""

    title = "The board"
    places = 5
    hint = "Pick the cards, or type them and press Enter"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cards = list(host.view.board[:4])

    def elsewhere(self) -> tuple[Card, ...]:
        return self.host.view.hole or ()

    def key(self, event: "tk.Event[tk.Misc]") -> None:
        if event.keysym not in ("Return", "KP_Enter"):
            super().key(event)
        elif len(self.cards) in (0, 3, 4):
            self._finish()

    def added(self, by_click: bool) -> None:
        if len(self.cards) >= (3 if by_click else 5):
            self._finish()

    def _finish(self) -> None:
        self.host.send(replace(self.host.view.corrections, board=tuple(self.cards)))
        self.host.open(None)
