"""Showing the scanner where the cards are, by dragging a box over a still picture of the screen."""

import tkinter as tk
from collections.abc import Callable

from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.desktop import FloatingWindow
from poker_advisor.vision.geometry import Rect

_SMALLEST_SIDE = 12  # Anything less is a stray click.
_INSTRUCTION = "Drag a box around both of your cards. Esc or a right click cancels."


class Calibration(FloatingWindow):
    """Covers the monitor, so that the drag cannot press anything in the client. `done` gets None if cancelled."""

    def __init__(self, master: tk.Misc, monitor: Rect, done: Callable[[Rect | None], None]) -> None:
        self._still = _capture(master, monitor)
        super().__init__(master, "Advisor calibration")
        self._monitor, self._done = monitor, done
        self._corner = (0, 0)
        left, top, width, height = monitor
        self.geometry(f"{width}x{height}+{left}+{top}")
        self._canvas = canvas = Canvas(self, width, height)
        canvas.pack()
        canvas.picture(0, 0, self._still)
        length = canvas.measure(_INSTRUCTION, theme.LEAD) + 40
        banner = Box((width / canvas.zoom - length) / 2, 24, length, 40)
        canvas.panel(banner, theme.BACKGROUND, 8, theme.ACCENT)
        canvas.text(*banner.centre, _INSTRUCTION, theme.LEAD, anchor="center")
        self._outline = canvas.create_rectangle(-9, -9, -9, -9, outline=theme.WARNING, width=2)
        canvas.configure(cursor="crosshair")
        self.bind("<ButtonPress-1>", self._on_press)
        self.bind("<B1-Motion>", lambda event: canvas.coords(self._outline, *self._corner, event.x, event.y))
        self.bind("<ButtonRelease-1>", self._on_release)
        for cancel in ("<Escape>", "<ButtonRelease-2>", "<ButtonRelease-3>"):
            self.bind(cancel, lambda event: self._finish(None))
        canvas.bind("<Visibility>", lambda event: self.take_keyboard(canvas))
        self.appear()

    def _on_press(self, event: "tk.Event[tk.Misc]") -> None:
        self._corner = (event.x, event.y)

    def _on_release(self, event: "tk.Event[tk.Misc]") -> None:
        (left, right), (top, bottom) = sorted((self._corner[0], event.x)), sorted((self._corner[1], event.y))
        if min(right - left, bottom - top) >= _SMALLEST_SIDE:
            self._finish(Rect(left, top, right - left, bottom - top).moved(self._monitor.x, self._monitor.y))

    def _finish(self, box: Rect | None) -> None:
        self.return_keyboard()
        self.destroy()
        self._done(box)


def _capture(master: tk.Misc, monitor: Rect) -> tk.PhotoImage:
    from poker_advisor.vision.capture import grab  # Brings OpenCV.

    dimmed = grab(monitor, 1)[..., ::-1] // 4 * 3
    return tk.PhotoImage(master=master, data=b"P6 %d %d 255\n" % monitor[2:] + dimmed.tobytes())
