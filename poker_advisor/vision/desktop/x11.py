"""Windows on an X11 desktop, including those of XWayland."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from Xlib import X, display, error

from poker_advisor.vision.desktop.surface import ScreenError, Surface
from poker_advisor.vision.geometry import Rect

_lock = threading.Lock()
_connections: dict[str, Any] = {}  # By display. They stay open, since connecting takes ten times as long as a listing.


def surfaces(wanted: Callable[[int, str], bool]) -> list[Surface]:
    """Every fact is a round trip to the server, so the list ends with the last window whose id and title are wanted."""
    with _lock:
        name = os.environ.get("DISPLAY", "")
        try:
            server = _connections[name] = _connections.get(name) or display.Display(name)
            titled = _titles(server)
            while titled and not wanted(titled[-1][0].id, titled[-1][1]):
                titled.pop()
            found = []
            for window, title in titled:
                with suppress(error.XError):  # It closed while we looked.
                    found.append(_surface(server, window, title))
            return found
        except (error.DisplayError, error.ConnectionClosedError, OSError) as cause:
            _connections.pop(name, None)
            raise ScreenError("there is no X11 display whose windows could be listed") from cause


def _property(server: Any, window: Any, name: str) -> Any:
    found = window.get_full_property(server.get_atom(name), X.AnyPropertyType, sizehint=256)
    return found.value if found else None


def _titles(server: Any) -> list[tuple[Any, str]]:
    root = server.screen().root
    stacking = _property(server, root, "_NET_CLIENT_LIST_STACKING")
    if stacking is None:  # With no window manager, the programs' windows are the root's children.
        stacking = [child.id for child in root.query_tree().children]
    titled = []
    for window in (server.create_resource_object("window", number) for number in reversed(stacking)):
        with suppress(error.XError):
            modern = _property(server, window, "_NET_WM_NAME")
            name, encoding = (modern, "utf-8") if modern else (_property(server, window, "WM_NAME"), "latin-1")
            titled.append((window, bytes(name or b"").decode(encoding, "replace")))
    return titled


def _surface(server: Any, window: Any, title: str) -> Surface:
    size, corner = window.get_geometry(), server.screen().root.translate_coords(window, 0, 0)
    hidden = server.get_atom("_NET_WM_STATE_HIDDEN") in (_property(server, window, "_NET_WM_STATE") or ())
    process = _property(server, window, "_NET_WM_PID")
    return Surface(
        id=window.id,
        title=title,
        rect=Rect(corner.x, corner.y, size.width, size.height),
        shown=window.get_attributes().map_state == X.IsViewable and not hidden,
        process=process[0] if process else None,
    )
