"""A canvas that is painted afresh for each state. Tk shows only the finished picture, so nothing flickers.

Lengths are pixels of a 96 dpi screen, and `zoom` turns them into real ones.
"""

import re
import tkinter as tk
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from poker_advisor.ui import desktop, shapes, theme
from poker_advisor.ui.root import Root
from poker_advisor.ui.theme import TextStyle
from poker_advisor.ui.tooltip import Tip

Anchor = Literal["w", "center", "e"]
Click = Callable[[], object]

_LONGEST_TEXT = 1000  # Far more than any box shows; bounds the cost of measuring.
_UNDRAWABLE = re.compile("[^\x00-\ud7ff\ue000-\uffff]")  # A colour emoji kills Tk where libXft is before 2.3.5.
_MINUS = re.compile(r"(?<!\S)-(?=\d)")


def drawable(text: str) -> str:
    return _MINUS.sub("−", _UNDRAWABLE.sub("\ufffd", text[:_LONGEST_TEXT]))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def columns(self, number: int, gap: float = 6) -> list["Box"]:
        width = (self.width - gap * (number - 1)) / number
        return [Box(self.x + place * (width + gap), self.y, width, self.height) for place in range(number)]


@dataclass(frozen=True, slots=True)
class Area:
    """A part of the picture that answers the pointer."""

    box: Box
    name: str = ""
    click: Click | None = None
    tip: str = ""
    light: Callable[[bool], object] | None = None  # Told when the pointer comes and goes.


class Canvas(tk.Canvas):
    def __init__(self, master: tk.Misc, width: float, height: float) -> None:
        super().__init__(master, background=theme.BACKGROUND, highlightthickness=0, borderwidth=0)
        self.root = Root.of(master)
        self.zoom = desktop.zoom_of(master)
        self.areas: list[Area] = []
        self._batch: list[tuple[object, ...]] | None = None
        self._pointer: tuple[int, int] | None = None
        self._hovered: Area | None = None
        self._pressed: Area | None = None
        self._tip = Tip(self, self.root.font(theme.BODY, self.zoom), self.pixels(320))
        self.resize(width, height)
        self.bind("<Motion>", self._on_motion, add=True)
        self.bind("<Leave>", self._on_leave, add=True)
        self.bind("<ButtonPress-1>", self._on_press, add=True)
        self.bind("<ButtonRelease-1>", self._on_release, add=True)

    def pixels(self, length: float) -> int:
        return round(length * self.zoom)

    def resize(self, width: float, height: float) -> None:
        self.configure(width=self.pixels(width), height=self.pixels(height))

    @contextmanager
    def painting(self) -> Iterator[None]:
        """Replace the picture with what the block draws.

        Tk gets it all in one call, since every call must win the interpreter's lock back from any busy thread.
        """
        self.areas, self._hovered, self._batch = [], None, [("delete", "all")]
        try:
            yield
            if self._pointer:
                self._hover(self.area_at(*self._pointer))
                self._tip.reword(self._hovered.tip if self._hovered else "")
        finally:  # Even after a failure, since the old picture may hold advice that is no longer true.
            batch, self._batch = tuple(self._batch), None
            self.tk.call("apply", ("canvas batch", "foreach command $batch {$canvas {*}$command}"), self, batch)

    def fill(self, box: Box, colour: str = "", outline: str = "", rim: float = 1) -> None:
        corners = map(self.pixels, (box.x, box.y, box.right, box.bottom))
        width = self.pixels(rim) if outline else 0
        self._do("create", "rectangle", *corners, "-fill", colour, "-outline", outline, "-width", width)

    def picture(self, x: float, y: float, picture: tk.PhotoImage, anchor: str = "nw", tag: str = "") -> None:
        self._do("create", "image", self.pixels(x), self.pixels(y), "-image", picture, "-anchor", anchor, "-tags", tag)

    def panel(self, box: Box, colour: str, radius: float = 5, outline: str | None = None, rim: float = 1) -> None:
        """A rectangle with round corners. Each size is kept as a picture, so use `fill` for lengths that vary."""
        self.picture(box.x, box.y, self._rounded(box, colour, radius, outline, rim))

    def icon(self, x: float, y: float, name: str, size: float, colour: str) -> None:
        """A suit or an icon, centred on the point."""
        self.picture(x, y, self.root.picture(shapes.icon, name, self.pixels(size), colour), "center")

    def measure(self, text: str, style: TextStyle) -> float:
        return sum(self.root.widths(drawable(text), self.root.font(style, self.zoom))) / self.zoom

    def text(
        self,
        x: float,
        y: float,
        text: str,
        style: TextStyle = theme.BODY,
        colour: str = theme.TEXT,
        anchor: Anchor = "w",
        width: float | None = None,
    ) -> float:
        """One line, centred on `y`; returns its width. Beyond `width` it is cut, and a tooltip has the whole."""
        shown = whole = drawable(text).replace("\n", " ")
        if width is not None and self.measure(whole, style) > width:
            shown = whole[: self._fitting(whole, style, width - self.measure("…", style))].rstrip() + "…"
            left = x - {"w": 0, "center": width / 2, "e": width}[anchor]
            self.area(Box(left, y - style.leading / 2, width, style.leading), tip=whole)
        face = self.root.font(style, self.zoom)
        place = (self.pixels(x), self.pixels(y))
        self._do("create", "text", *place, "-text", shown, "-font", face, "-fill", colour, "-anchor", anchor)
        return self.measure(shown, style)

    def wrap(self, text: str, style: TextStyle, width: float, most: int) -> list[str]:
        """Break between words. The last of `most` lines takes all that is left."""
        lines: list[str] = []
        rest = " ".join(drawable(text).split())
        while len(lines) < most - 1 and self.measure(rest, style) > width:
            fits = max(1, self._fitting(rest, style, width))
            end = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        return [*lines, rest] if rest and most > 0 else lines

    def paragraph(self, box: Box, text: str, style: TextStyle = theme.BODY, colour: str = theme.SOFT) -> float:
        """As many lines as the box holds; returns the height used."""
        lines = self.wrap(text, style, box.width, int(box.height // style.leading))
        for number, line in enumerate(lines):
            self.text(box.x, box.y + (number + 0.5) * style.leading, line, style, colour, width=box.width)
        if lines and self.measure(lines[-1], style) > box.width:
            self.area(box._replace(height=len(lines) * style.leading), tip=text)
        return len(lines) * style.leading

    def tag(self, x: float, y: float, text: str, colour: str) -> Box:
        """A word on a tinted label that starts at `x`."""
        box = Box(x, y - 8, self.measure(text, theme.TAG) + 12, 16)
        self.panel(box, theme.blend(theme.BACKGROUND, colour, 0.2), radius=4)
        self.text(*box.centre, text, theme.TAG, colour, "center")
        return box

    def area(self, box: Box, name: str = "", click: Click | None = None, tip: str = "") -> None:
        self.areas.append(Area(box, name, click, drawable(tip)))

    def button_base(self, box: Box, name: str, click: Click | None, colour: str = theme.CONTROL, tip: str = "") -> None:
        """The background of a button, lit under the pointer. With no `click` it is disabled."""
        tag = f"pad{len(self.areas)}"
        self.picture(box.x, box.y, self._rounded(box, colour if click else theme.PANEL), tag=tag)

        def light(lit: bool) -> None:
            self._do("itemconfigure", tag, "-image", self._rounded(box, theme.blend(colour, theme.WHITE, 0.1 * lit)))

        self.areas.append(Area(box, name, click, drawable(tip), light if click else None))

    def button(
        self,
        box: Box,
        label: str,
        click: Click | None,
        chosen: bool = False,
        tip: str = "",
        style: TextStyle = theme.BODY,
    ) -> None:
        self.button_base(box, label, click, theme.ACCENT if chosen else theme.CONTROL, tip)
        ink = theme.FAINT if click is None else theme.BACKGROUND if chosen else theme.TEXT
        self.text(*box.centre, label, style._replace(bold=style.bold or chosen), ink, "center", box.width - 2)

    def switch(self, box: Box, label: str, on: bool, click: Click, tip: str = "") -> None:
        middle = box.centre[1]
        self.panel(Box(box.x, middle - 8, 28, 16), theme.ACCENT if on else theme.LINE, radius=8)
        self.panel(Box(box.x + (14 if on else 2), middle - 6, 12, 12), theme.BACKGROUND if on else theme.MUTED, 6)
        self.text(box.x + 36, middle, label, width=box.width - 36)
        self.area(box, label, click, tip)

    def area_at(self, x: int, y: int) -> Area | None:
        """The topmost area at a point in real pixels; one that takes clicks beats one that only has a tip."""
        under = [area for area in reversed(self.areas) if area.box.holds(x / self.zoom, y / self.zoom)]
        return max(under, key=lambda area: area.click is not None, default=None)

    def _do(self, *command: object) -> None:
        if self._batch is None:
            self.tk.call(self, *command)
        else:
            self._batch.append(command)

    def _rounded(
        self, box: Box, colour: str, radius: float = 5, outline: str | None = None, rim: float = 1
    ) -> tk.PhotoImage:
        width, height, corner = (self.pixels(length) for length in (box.width, box.height, radius))
        return self.root.picture(shapes.rounded_box, width, height, corner, colour, outline, self.pixels(rim))

    def _fitting(self, text: str, style: TextStyle, width: float) -> int:
        """How many leading characters fit."""
        ends = accumulate(self.root.widths(text, self.root.font(style, self.zoom)))
        return bisect_right(list(ends), width * self.zoom)

    def _hover(self, area: Area | None) -> None:
        for changed, lit in ((self._hovered, False), (area, True)):
            if changed and changed.light:
                changed.light(lit)
        self._hovered = area
        if self.areas:
            self._do("configure", "-cursor", "hand2" if area and area.click else "")

    def _on_motion(self, event: "tk.Event[tk.Canvas]") -> None:
        self._pointer = (event.x, event.y)
        if (area := self.area_at(event.x, event.y)) is not self._hovered:
            self._hover(area)
            self._tip.point_at(area.tip if area else "", event)

    def _on_leave(self, event: "tk.Event[tk.Canvas]") -> None:
        self._pointer = None
        self._hover(None)

    def _on_press(self, event: "tk.Event[tk.Canvas]") -> None:
        self._pressed = self.area_at(event.x, event.y)

    def _on_release(self, event: "tk.Event[tk.Canvas]") -> None:
        # By name, since the picture may have been painted again while the button was down.
        pressed, area = self._pressed, self.area_at(event.x, event.y)
        if pressed and area and area.click and area.name == pressed.name:
            area.click()
