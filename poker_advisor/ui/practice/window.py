"""The practice table's window: it sets the pace of the bots and takes the hero's actions."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future

from poker_advisor.app.modes import visible_advice
from poker_advisor.game.figures import counted, signed
from poker_advisor.game.spot import Action
from poker_advisor.practice.table import PracticeTable
from poker_advisor.session.view import TableView
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.mailbox import Mailbox
from poker_advisor.ui.practice.controls import Controls
from poker_advisor.ui.practice.felt import TABLE_HEIGHT, WIDTH, draw_table
from poker_advisor.ui.root import Root
from poker_advisor.vision.geometry import Rect

_BAR = Box(0, TABLE_HEIGHT, WIDTH, 106)
_BUTTONS = Box(WIDTH - 536, _BAR.y + 13, 520, 80)

# Long enough to follow what happened, and short where the hero has nothing at stake.
_MOVE_MS, _MOVE_AFTER_FOLDING_MS, _HAND_END_MS, _SHOWDOWN_MS = 550, 130, 1800, 4000


class PracticeWindow(tk.Toplevel):
    def __init__(
        self, root: Root, mailbox: Mailbox, table: PracticeTable, name: str, moved: Callable[[Rect], None]
    ) -> None:
        super().__init__(root, background=theme.BACKGROUND)
        self.title(f"{name} - Advisor")
        self.resizable(False, False)
        self._mailbox, self._table = mailbox, table
        self._stepping = False
        self._now = table.snapshot()
        self._dealing_on = True
        self._timer: str | None = None
        self.canvas = Canvas(self, WIDTH, _BAR.bottom)
        self.canvas.pack()
        self._controls = Controls(self.canvas, self._act, self._paint)
        self.bind("<Key>", self._on_key)
        self._controls.entry.bind("<Key>", self._on_key_in_size)
        self.bind("<Map>", lambda event: moved(self.box))
        self.bind(
            "<Configure>", lambda event: moved(self.box) if event.widget is self and self.winfo_viewable() else None
        )
        self._refresh()

    def show(self, view: TableView) -> None:
        advice = visible_advice(view)
        advised = advice.action if advice and advice.action.to else None
        if advised != self._controls.advised:
            self._controls.advised = advised
            self.after(1, self._paint)  # After the overlay is on the screen.

    def destroy(self) -> None:
        self._cancel_timer()
        super().destroy()

    @property
    def box(self) -> Rect:
        return Rect(self.winfo_rootx(), self.winfo_rooty(), self.canvas.pixels(WIDTH), self.canvas.pixels(_BAR.bottom))

    def _refresh(self) -> None:
        self._now = now = self._table.snapshot()
        self._controls.offer(now.spot)
        if not (focused := str(self.tk.call("focus"))) or f"{focused}.".startswith(f"{self}."):  # Not from the overlay.
            (self._controls.entry if now.spot and now.spot.min_raise_to else self.canvas).focus_set()
        self._paint()
        self._cancel_timer()
        if now.spot:
            self._await_action()
        elif not now.finished and (self._dealing_on or not now.hand_over):
            self._timer = self.after(self._pause_ms(), self._step)

    def _await_action(self) -> None:
        """In autoplay the hero's action does not come through this window."""
        changed = self._table.snapshot() is not self._now
        self._timer = self.after(_MOVE_MS, self._refresh if changed else self._await_action)

    def _pause_ms(self) -> int:
        now = self._now
        if not now.hand_number:
            return 0
        if now.hand_over:
            return _SHOWDOWN_MS if any(seat.hand_name for seat in now.seats) else _HAND_END_MS
        return _MOVE_AFTER_FOLDING_MS if now.seats[0].folded else _MOVE_MS

    def _cancel_timer(self) -> None:
        if self._timer:
            self.after_cancel(self._timer)
        self._timer = None

    def _step(self) -> None:
        self._cancel_timer()
        if not self._stepping:  # On another thread, since a bot's first move may have to compile its kernels.
            self._stepping = True
            self._mailbox.work(self._table.step, self._stepped)

    def _stepped(self, outcome: Future[bool]) -> None:
        self._stepping = False
        outcome.result()
        if self.winfo_exists():
            self._refresh()

    def _act(self, action: Action) -> None:
        if self._table.snapshot() is self._now:
            self._table.act(action)
        self._refresh()

    def _toggle_dealing(self) -> None:
        self._dealing_on = not self._dealing_on
        if self._now.hand_over:
            self._refresh()
        self._paint()

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        if event.keysym == "space" and self._now.spot is None:
            self._step()
        else:
            self._controls.key(event)

    def _on_key_in_size(self, event: "tk.Event[tk.Misc]") -> str | None:
        """Letters and Space are the table's keys. The box must not see them, or they would wipe its selection."""
        if not event.char.isprintable() or event.char in "0123456789.,":
            return None
        self._on_key(event)
        return "break"

    def _paint(self) -> None:
        canvas, now = self.canvas, self._now
        with canvas.painting():
            draw_table(canvas, now)
            canvas.fill(_BAR, theme.PANEL)
            self._draw_score()
            self._controls.draw(_BUTTONS)
            lower = Box(_BUTTONS.right - 168, _BUTTONS.bottom - 44, 168, 44)
            if now.finished:
                canvas.text(lower.right, lower.centre[1], "That was the last hand.", theme.LEAD, theme.SOFT, "e")
            elif now.hand_over and now.hand_number:
                canvas.button(lower, "Next hand", self._step, tip="Key: Space", style=theme.TextStyle(15, bold=True))

    def _draw_score(self) -> None:
        canvas, now, top = self.canvas, self._now, _BUTTONS.y
        colour = theme.GOOD if now.result > 0 else theme.BAD if now.result < 0 else theme.SOFT
        score, hands = f"{signed(now.result / now.big_blind)} bb", f"in {counted(now.hands_played, 'hand')}"
        if now.standing:
            (score, _, prize), colour = now.standing.partition(", "), theme.TEXT
            hands = prize or f"hand {now.hand_number}"
        canvas.text(16, top + 11, score, theme.TITLE, colour)
        canvas.text(16, top + 33, f"{hands} · 1 bb is {now.big_blind} chips", colour=theme.MUTED, width=240)
        tip = "Switch off to stay on each hand's recap until you ask for the next"
        canvas.switch(Box(16, top + 56, 200, 24), "Deal by itself", self._dealing_on, self._toggle_dealing, tip)
