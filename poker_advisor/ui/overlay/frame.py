"""The overlay as a window: it follows its table, moves when dragged and takes the keyboard when clicked into."""

import tkinter as tk
from dataclasses import replace

from poker_advisor.app.preferences import Point
from poker_advisor.session.requests import OverlayMoved
from poker_advisor.session.view import TableView
from poker_advisor.ui import desktop
from poker_advisor.ui.canvas import Canvas
from poker_advisor.ui.overlay import placement
from poker_advisor.ui.overlay.page import HEIGHT, WIDTH, Shared
from poker_advisor.vision.geometry import Rect

_DRAG_THRESHOLD = 4


class OverlayFrame:
    def __init__(self, root: tk.Tk, shared: Shared, view: TableView) -> None:
        self.shared = shared
        self.view = view
        self.window = desktop.FloatingWindow(root, "Advisor overlay")  # No word that a table is looked for by.
        self.window.protocol("WM_DELETE_WINDOW", lambda: shared.dismiss(view.table))
        self.canvas = Canvas(self.window, WIDTH, HEIGHT)
        self.canvas.pack()
        self.box = Rect(0, 0, 0, 0)
        self.followed: Rect | None = None
        self._looks = 1.0, 1.0  # The text size and the opacity.
        self._dragged = False
        self._height = HEIGHT
        self._place: Point | None = None  # Where it belongs; it may be pushed from there to stay on the screen.
        self._offset = shared.preferences.offsets.get(view.client.name)
        self._grip: Point | None = None
        self._dragging = False
        self.canvas.bind("<ButtonPress-1>", self._on_press, add=True)
        self.canvas.bind("<B1-Motion>", self._on_drag, add=True)
        self.canvas.bind("<ButtonRelease-1>", self._on_release, add=True)

    def paint(self) -> None:
        raise NotImplementedError

    def follow(self, window: Rect | None) -> None:
        if self._dragging or (self._place and window in (None, self.followed)):
            return
        self.followed = window
        self._find_place()

    def _find_place(self) -> None:
        window, monitors, others = self.followed, desktop.monitors(self.window), self.shared.taken(self)
        if window and self._offset:
            self._place = placement.at_offset(window, self._offset)
        elif window:
            self._place = placement.beside(window, self._size, monitors, others)
        else:
            usual = self.shared.preferences.places.get(self.view.client.name)
            usual = placement.on_screen(usual or placement.first_place(self._size, monitors), self._size, monitors)
            self._place = placement.clear_of(usual, self._size, monitors, others)
        self._settle()

    def set_height(self, height: int) -> None:
        """Also takes up the user's text size and opacity. A window that has grown may need another place."""
        looks = self.shared.preferences.text_size, self.shared.preferences.opacity
        if (height, looks) != (self._height, self._looks):
            self._height, self._looks = height, looks
            self.canvas.zoom = self._zoom
            self.window.set_opacity(looks[1])
            self._settle()
            if self._place and not self._dragged and placement.covers(self.box, self.shared.taken(self)):
                self._find_place()

    @property
    def _zoom(self) -> float:
        return desktop.zoom_of(self.window) * self._looks[0]

    @property
    def _size(self) -> placement.Size:
        return self.canvas.pixels(WIDTH), self.canvas.pixels(self._height)

    def _settle(self) -> None:
        if self._place is None:
            return
        self.canvas.resize(WIDTH, self._height)
        x, y = placement.on_screen(self._place, self._size, desktop.monitors(self.window))
        self.window.geometry("{}x{}+{}+{}".format(*self._size, x, y))
        if (box := Rect(x, y, *self._size)) != self.box:
            self.box = box
            self.shared.send(self.view.table, OverlayMoved(box))
            self.window.after_idle(self._match_monitor)

    def _match_monitor(self) -> None:
        if self.window.winfo_exists() and (zoom := self._zoom) != self.canvas.zoom:
            self.canvas.zoom = zoom
            self._settle()
            self.paint()

    def _on_press(self, event: "tk.Event[tk.Canvas]") -> None:
        area = self.canvas.area_at(event.x, event.y)
        self._grip = None if area and area.click else (event.x, event.y)

    def _on_drag(self, event: "tk.Event[tk.Canvas]") -> None:
        if self._grip is None:
            return
        self._dragging |= max(abs(event.x - self._grip[0]), abs(event.y - self._grip[1])) >= _DRAG_THRESHOLD
        if self._dragging:
            self._place = (event.x_root - self._grip[0], event.y_root - self._grip[1])
            self.window.geometry("+{}+{}".format(*self._place))

    def _on_release(self, event: "tk.Event[tk.Canvas]") -> None:
        if self._dragging:
            self._dragging, self._dragged = False, True
            self._settle()
            self._remember()
        elif self._grip:
            self.window.take_keyboard(self.canvas)
        self._grip = None

    def _remember(self) -> None:
        preferences, name = self.shared.preferences, self.view.client.name
        self._place = place = self.box[:2]
        preferences = replace(preferences, places=preferences.places | {name: place})
        if self.followed:
            self._offset = placement.offset_from(self.followed, place)
            preferences = replace(preferences, offsets=preferences.offsets | {name: self._offset})
        self.shared.set_preferences(preferences)
