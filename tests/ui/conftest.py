"""The real windows on a real X server, driven by xdotool as a user would."""

import gc
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from poker_advisor.app.preferences import Preferences
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.tokens import Kind
from poker_advisor.vision.geometry import Rect


def raise_pairs(spot):
    return {hand: {Kind.RAISE: float(len(hand) == 2), Kind.FOLD: float(len(hand) != 2)} for hand in HAND_CLASSES}


class User:
    def __init__(self):
        self.sent, self.saved, self.drawn, self.failures = [], [], [], []
        self.app = None

    def start(self, preferences=None):
        from poker_advisor.ui.live_windows import LiveWindows

        self.stop()
        send = lambda table, request: self.sent.append((table, request))  # noqa: E731
        self.app = LiveWindows(send, preferences or Preferences(), self.saved.append, self.drawn.append)
        self.app.root.on_failure = self.failures.append

    def stop(self):
        if self.app:
            self.app.close()
        self.app = None
        gc.collect()  # Tk's objects must be freed on Tk's thread.

    def until(self, condition):
        deadline = time.monotonic() + 30
        while True:
            self.app.root.update()
            if result := condition():
                return result
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)

    def settle(self):
        """Handle all that the X server has sent so far, and what that leads to."""
        for _ in range(3):
            self.app.root.winfo_pointerxy()
            self.app.root.update()

    def xdotool(self, *arguments):
        process = subprocess.Popen(["xdotool", *map(str, arguments)], stdout=subprocess.PIPE, text=True)
        self.until(lambda: process.poll() is not None)
        self.settle()
        assert process.returncode == 0
        return process.communicate()[0].strip()

    def type(self, text):
        """As fast as X takes it. A line's end is the Return key."""
        for place, line in enumerate(text.split("\n")):
            self.xdotool(*["key", "Return"] * bool(place), "type", "--delay", 0, line)

    def show(self, view):
        self.drawn.clear()
        self.app.show(view)
        self.until(lambda: view in self.drawn)
        if overlay := self.app.overlays.get(view.table):
            self.until(lambda: overlay.window.winfo_viewable() and self.box(overlay.window) == overlay.box)
        return overlay

    def box(self, window):
        return Rect(window.winfo_rootx(), window.winfo_rooty(), window.winfo_width(), window.winfo_height())

    def point_at(self, widget, x=None, y=None):
        """Again if the widget has moved meanwhile: the window manager may be late with a new size or place."""
        box = None
        while box != (box := self.box(widget)):
            left, top, width, height = box
            self.xdotool("mousemove", round(left + (x or width / 2)), round(top + (y or height / 2)), "sleep", 0.05)

    def click_on(self, widget, x=None, y=None):
        """The window manager holds a click until it has given the window the focus, and may be slow about it."""
        self.point_at(widget, x, y)
        released, tags = [], widget.bindtags()
        widget.bind_class("Watched", "<ButtonRelease-1>", released.append)
        widget.bindtags(("Watched", *(tag for tag in tags if tag != "Watched")))
        self.xdotool("click", "--delay", 0, 1)
        self.until(lambda: released or not widget.winfo_exists() or not widget.winfo_viewable())

    def click(self, canvas, *names):
        for name in names:
            area = self.until(lambda name=name: next((area for area in canvas.areas if area.name == name), None))
            self.click_on(canvas, *(canvas.pixels(length) for length in area.box.centre))

    def click_into(self, overlay):
        self.click_on(overlay.canvas, 150, 12)
        self.until(lambda: overlay.has_keyboard)

    def drag(self, start, end):
        self.xdotool("mousemove", *start, "mousedown", 1)
        self.xdotool("mousemove", *end)
        self.xdotool("mouseup", 1)

    def texts(self, canvas):
        return [canvas.itemcget(item, "text") for item in canvas.find_all() if canvas.type(item) == "text"]

    def requests(self, *kinds):
        return [request for _, request in self.sent if request in kinds or type(request) in kinds]


class Table:
    """The stand-in client, which starts with the focus."""

    box = Rect(100, 200, 600, 400)

    def __init__(self, user):
        self._user, self._heard = user, b""
        script = Path(__file__).with_name("client.py")
        self.process = subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, bufsize=0)
        self.process.stdout.readline()
        os.set_blocking(self.process.stdout.fileno(), False)
        user.xdotool("search", "--name", "Stand-in table", "windowactivate", "--sync")

    def received(self):
        """All that reached it since the last call. A last key proves that it has the focus and has caught up."""
        self._user.xdotool("key", "z")
        self._user.until(self._read_to_z)
        heard, self._heard = self._heard, b""
        return heard.decode().split()[:-1]

    def _read_to_z(self):
        self._heard += self.process.stdout.read(4096) or b""
        return self._heard.endswith(b"z\n")


@pytest.fixture
def user(display, monkeypatch):
    monkeypatch.setattr("poker_advisor.ui.overlay.details.preflop_frequencies", raise_pairs)
    user = User()
    user.start()
    user.xdotool("mousemove", 0, 0)
    yield user
    user.stop()
    assert user.failures == []


@pytest.fixture
def table(user):
    table = Table(user)
    yield table
    table.process.terminate()
    table.process.wait()
    table.process.stdout.close()
