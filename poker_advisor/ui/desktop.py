"""What differs between window systems: pixel density, monitors, and windows that float without taking the focus."""

import ctypes
import re
import sys
import tkinter as tk
from contextlib import closing, suppress
from typing import Any

import mss
from mss.exception import ScreenShotError

from poker_advisor.vision.geometry import Rect

_STANDARD_DPI = 96
_TITLE_BAR = 32

if sys.platform == "win32":
    from ctypes import wintypes

    _PER_MONITOR_AWARE = 2
    _GWL_EXSTYLE = -20
    _WS_EX_NOACTIVATE = 0x08000000

    # Our own handle, since argument types set on ctypes.windll would be shared with every other library.
    _user32 = ctypes.WinDLL("user32")
    _user32.GetDpiForWindow.argtypes = [wintypes.HWND]
    _user32.GetForegroundWindow.restype = wintypes.HWND
    _user32.SetForegroundWindow.argtypes = [wintypes.HWND]
    _user32.GetWindowLongW.argtypes = [wintypes.HWND, ctypes.c_int]
    _user32.SetWindowLongW.argtypes = [wintypes.HWND, ctypes.c_int, wintypes.LONG]
elif sys.platform == "linux":
    from Xlib import X, Xatom, display, error


def use_real_pixels() -> None:
    """Make Tk and screen captures count the same pixels. Windows heeds only a process's first such request."""
    if sys.platform == "win32":
        ctypes.WinDLL("shcore").SetProcessDpiAwareness(_PER_MONITOR_AWARE)


def x_connection(ours: tk.Misc) -> Any:
    """A python-xlib connection to Tk's display. None off X11, or where the server's credentials defeat the library."""
    if sys.platform == "linux":
        with suppress(error.DisplayError):
            return display.Display(ours.winfo_screen())
    return None


def match_font_resolution(root: tk.Tk) -> None:
    """X11 desktops state their scale as Xft.dpi, which Tk's fonts obey while its lengths do not."""
    if sys.platform == "linux" and (server := x_connection(root)):
        with closing(server):
            resources = server.screen(0).root.get_full_property(Xatom.RESOURCE_MANAGER, Xatom.STRING)
        if resources and (stated := re.search(rb"^Xft\.dpi:\s*([1-9]\d+)", resources.value, re.MULTILINE)):
            root.tk.call("tk", "scaling", int(stated[1]) / 72)


def zoom_of(window: tk.Misc) -> float:
    """Real pixels to one pixel of our layouts, on the monitor that holds the window."""
    dpi = window.winfo_fpixels("1i")
    if sys.platform == "win32":
        dpi = _user32.GetDpiForWindow(window.winfo_id()) or dpi
    return max(1.0, round(4 * dpi / _STANDARD_DPI) / 4)


def monitors(window: tk.Misc) -> list[Rect]:
    try:
        with mss.MSS() as screen:
            found = [Rect(each["left"], each["top"], each["width"], each["height"]) for each in screen.monitors[1:]]
    except ScreenShotError:
        found = []
    return found or [Rect(0, 0, window.winfo_screenwidth(), window.winfo_screenheight())]


def box_of(window: tk.Toplevel) -> Rect:
    """With room for a title bar. Before the window is shown, it is where it has asked to be."""
    x, y = map(int, re.findall(r"\+(-?\d+)", window.geometry())[:2] or (0, 0))
    width, height = window.winfo_reqwidth(), window.winfo_reqheight()
    if window.winfo_viewable():
        width, height = window.winfo_width(), window.winfo_height()
    return Rect(x, y, width, height + round(_TITLE_BAR * zoom_of(window)))


class FloatingWindow(tk.Toplevel):
    """Above other windows, and given the keyboard by nothing but `take_keyboard`. Hidden until `appear`."""

    def __init__(self, master: tk.Misc, title: str) -> None:
        super().__init__(master)
        self.withdraw()
        self.title(title)
        self.resizable(False, False)
        if sys.platform == "win32":
            self.overrideredirect(True)
        elif sys.platform != "darwin":  # On macOS a window without a title bar can never be typed in.
            # Tk gives an overrideredirect window no keys on X11. A dock is as bare, and "active" tells the
            # window manager to leave the focus to us.
            self.attributes("-type", "dock")
            self.focusmodel("active")
        self.attributes("-topmost", True)
        self._previous_focus: int | None = None  # The system's handle of the window that had the keyboard before.

    def take_keyboard(self, widget: tk.Misc) -> None:
        self.update_idletasks()  # Until a new widget is mapped, Tk gives its keys to the old one.
        if str(self.tk.call("focus")).startswith(f"{self}."):
            widget.focus_set()  # Forcing it would bring a late FocusIn, which selects what has been typed since.
        else:
            self._previous_focus = _focused_window(self)
            widget.focus_force()

    def return_keyboard(self) -> None:
        if self._previous_focus and str(self.tk.call("focus")).startswith(f"{self}."):
            _focus_window(self, self._previous_focus)
        self._previous_focus = None

    def set_opacity(self, opacity: float) -> None:
        if opacity != self.attributes("-alpha"):
            self.attributes("-alpha", opacity)
            self._refuse_focus()  # On Windows, Tk has just put back its own style.

    def appear(self) -> None:
        self.update_idletasks()  # Creates the frame that carries the style.
        self._refuse_focus()
        self.deiconify()

    def _refuse_focus(self) -> None:
        if sys.platform == "win32":
            frame = int(self.wm_frame(), 16)
            style = _user32.GetWindowLongW(frame, _GWL_EXSTYLE)
            _user32.SetWindowLongW(frame, _GWL_EXSTYLE, style | _WS_EX_NOACTIVATE)


def _focused_window(ours: tk.Misc) -> int | None:
    handle: int | None = None
    if sys.platform == "win32":
        handle = int(_user32.GetForegroundWindow() or 0)
    elif sys.platform == "linux" and (server := x_connection(ours)):
        with closing(server):
            handle = getattr(server.get_input_focus().focus, "id", None)  # A plain number means no window.
    return handle


def _focus_window(ours: tk.Misc, handle: int) -> None:
    if sys.platform == "win32":
        _user32.SetForegroundWindow(handle)
    elif sys.platform == "linux" and (server := x_connection(ours)):
        with closing(server):
            window = server.create_resource_object("window", handle)
            window.set_input_focus(X.RevertToParent, X.CurrentTime, onerror=error.CatchError())  # It may be gone.
            server.sync()
