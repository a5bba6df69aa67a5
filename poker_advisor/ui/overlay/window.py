"""One table's overlay: which page it shows, and what the keys do in it."""

import tkinter as tk
from collections.abc import Callable

from poker_advisor.app.preferences import Command
from poker_advisor.session.requests import Calibrate, Control, Press, Request
from poker_advisor.session.typed.keys import BACK, DOWN, ENTER, ESCAPE, UP
from poker_advisor.session.view import TableView
from poker_advisor.ui import desktop, theme
from poker_advisor.ui.canvas import Box
from poker_advisor.ui.overlay.calibration import Calibration
from poker_advisor.ui.overlay.chrome import draw_footer, draw_header, toggle_compact
from poker_advisor.ui.overlay.entry import KeysPage, draw_entry, entry_height
from poker_advisor.ui.overlay.frame import OverlayFrame
from poker_advisor.ui.overlay.likely import LikelyPage
from poker_advisor.ui.overlay.main_page import draw_main_page
from poker_advisor.ui.overlay.page import COMPACT_HEIGHT, HEIGHT, WIDTH, Host, Page, Shared
from poker_advisor.ui.overlay.picker import HolePicker, starts_a_card
from poker_advisor.ui.overlay.placement import monitor_of
from poker_advisor.ui.overlay.prompts import Prompt, prompt_of
from poker_advisor.ui.overlay.seats import draw_hud, hud_height
from poker_advisor.ui.overlay.table_form import TableForm
from poker_advisor.vision.geometry import Rect
from poker_advisor.vision.windows import ScreenError

_KEY_NAMES = {name: name for name in (ENTER, BACK, ESCAPE, UP, DOWN)} | {"KP_Enter": ENTER}
_PAGES: dict[str, Callable[[Host], Page]] = {"e": TableForm, "?": KeysPage}
_VANISH_MS = 200  # Time for the client to repaint what the overlay covered.


class Overlay(OverlayFrame):
    def __init__(self, root: tk.Tk, shared: Shared, view: TableView) -> None:
        super().__init__(root, shared, view)
        self._seats = 0  # The most that the HUD has had, so that it does not shrink when a player leaves.
        self.page: Page | None = None
        self._prompt: Prompt | None = None
        self.has_keyboard = False
        self._page_at_press: Page | None = None
        self.window.bind("<Key>", self._on_key)
        self.window.bind("<ButtonPress-1>", self._before_click)
        self.window.bind("<ButtonRelease-1>", self._after_click)
        self.window.bind("<FocusIn>", lambda event: self._on_focus(True))
        self.window.bind("<FocusOut>", lambda event: self._on_focus(False))

    @property
    def compact(self) -> bool:
        return self.shared.preferences.compact and (self.page is None or self.page.fits_compact)

    def show(self, view: TableView) -> None:
        old, self.view = self.view, view
        if self.page and not self.page.outlives(old, view):
            self._close_page()
        kind = prompt_of(view)
        if kind is None or not isinstance(self._prompt, kind):
            self._prompt = kind(self) if kind else None
        self.paint()

    def send(self, request: Request) -> None:
        self.shared.send(self.view.table, request)

    def run(self, command: Command) -> None:
        if command is Command.TYPE:
            self.window.take_keyboard((self.page and self.window.focus_lastfor()) or self.canvas)
            return
        self.open(None)
        if command is Command.COMPACT:
            toggle_compact(self.shared)
        else:
            self.send(Control.SCAN if command is Command.SCAN else Control.CLEAR)

    def open(self, page: Page | None) -> None:
        self._close_page()
        self.page = page
        self.paint()
        if page:
            page.opened()

    def set_up(self) -> None:
        if self.window.winfo_exists():
            self.open(TableForm(self))

    def paint(self) -> None:
        if not self.window.winfo_exists():
            return
        canvas, height = self.canvas, COMPACT_HEIGHT if self.compact else HEIGHT
        entry, self._seats = self.view.entry, max(self._seats, len(self.view.hud))
        below = hud_height(self._seats) * (self.shared.preferences.hud and not self.shared.preferences.compact)
        below = entry_height(self.view) if entry else below
        self.set_height(height + below)
        with canvas.painting():
            draw_header(self, self.page)
            draw_footer(self, height)
            if page := self.page or (None if self.compact else self._prompt):
                page.draw(canvas)
            else:
                draw_main_page(self, self._prompt)
            if entry:
                draw_entry(self, entry, height)
            elif below:
                draw_hud(self, height)
            whole = Box(0, 0, WIDTH - 1 / canvas.zoom, height + below - 1 / canvas.zoom)
            canvas.fill(whole, "", theme.ACCENT if self.has_keyboard else theme.LINE)

    def calibrate(self) -> None:
        self.open(None)
        self.window.withdraw()
        self.window.after(_VANISH_MS, self._start_calibration)

    def _start_calibration(self) -> None:
        monitor = monitor_of(self.followed or self.box, desktop.monitors(self.window))
        try:
            Calibration(self.canvas.root, monitor, self._end_calibration)
        except ScreenError:
            self.shared.problem = "The screen cannot be captured. On Wayland, log in to an X11 session"
            self._end_calibration(None)

    def _end_calibration(self, box: Rect | None) -> None:
        if box:
            self.send(Calibrate(box))
        if self.window.winfo_exists():
            self.paint()
            self.window.appear()

    def _close_page(self) -> None:
        if self.page:
            self.page.close()
        self.page = None

    def _before_click(self, event: "tk.Event[tk.Misc]") -> None:
        self._page_at_press = self.page

    def _after_click(self, event: "tk.Event[tk.Misc]") -> None:
        """Only a click gives the keyboard back. After typing, one key too many would act in the client."""
        if self._page_at_press and not (self.page or self.view.entry):
            self.window.return_keyboard()

    def _on_focus(self, has_keyboard: bool) -> None:
        self.has_keyboard = has_keyboard
        self.paint()

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        if event.keysym in self.shared.hotkeys.keys.values():
            self.shared.hotkeys.press(event.keysym, self.run)
        elif self.page and event.keysym == "Escape":
            self.open(None)
        elif isinstance(self.page, LikelyPage | KeysPage) and event.char:
            self.open(None)
            if event.char not in "iI?":
                self._on_key(event)
        elif self.page:
            self.page.key(event)
        elif event.keysym in ("Return", "KP_Enter", "Escape") and self.view.proposal and not self._prompt:
            self.send(Control.REFUSE_SCAN if event.keysym == "Escape" else Control.ACCEPT_SCAN)
        elif event.char in ("i", "I"):
            self.open(LikelyPage(self))
        elif self.view.entry:
            self._enter(event)
        elif starts_a_card(event.char):
            picker = HolePicker(self)
            self.open(picker)
            picker.key(event)

    def _enter(self, event: "tk.Event[tk.Misc]") -> None:
        """The table reads the keys, since what one means depends on entries that may not be drawn yet."""
        key = _KEY_NAMES.get(event.keysym, event.char)
        if key.lower() in _PAGES:
            self.open(_PAGES[key.lower()](self))
        elif key == "\x1a":  # Ctrl+Z
            self.send(Control.UNDO)
        elif key and key.isprintable():
            self.send(Press(key))
