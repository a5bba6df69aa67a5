"""A page with text fields."""

import tkinter as tk
from collections.abc import Mapping
from tkinter import ttk

from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import capitalised
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.overlay.page import Host, Page


class Form(Page):
    """Tab goes from field to field, and Enter applies them."""

    def __init__(self, host: Host, texts: Mapping[str, str]) -> None:
        super().__init__(host)
        self.problem = ""
        self.entries = {name: ttk.Entry(host.canvas) for name in texts}
        for name, entry in self.entries.items():
            entry.insert(0, texts[name])
            entry.bind("<ButtonPress-1>", lambda event: host.window.take_keyboard(event.widget))

    @property
    def texts(self) -> dict[str, str]:
        return {name: entry.get().strip() for name, entry in self.entries.items()}

    def submit(self) -> None:
        """Raise an `AdvisorError` to keep the form open with its message."""
        raise NotImplementedError

    def apply(self) -> None:
        try:
            self.submit()
        except AdvisorError as error:
            self.problem = capitalised(error)
            self.host.paint()
        else:
            self.host.open(None)

    def key(self, event: "tk.Event[tk.Misc]") -> None:
        if event.keysym in ("Return", "KP_Enter"):
            self.apply()

    def close(self) -> None:
        if self.host.has_keyboard:
            self.host.canvas.focus_set()
        for entry in self.entries.values():
            entry.destroy()

    def put(self, canvas: Canvas, name: str, box: Box) -> None:
        x, y, width, height = map(canvas.pixels, box)
        self.entries[name].configure(font=canvas.root.font(theme.BODY, canvas.zoom))
        self.entries[name].place(x=x, y=y, width=width, height=height)

    def put_labelled(self, canvas: Canvas, name: str, label: str, tip: str, box: Box) -> None:
        canvas.text(box.x, box.y + 6, label, theme.SMALL, theme.MUTED, width=box.width)
        canvas.area(box._replace(height=14), tip=tip)
        self.put(canvas, name, box._replace(y=box.y + 14, height=23))
