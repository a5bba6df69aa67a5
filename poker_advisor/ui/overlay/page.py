"""What a page of the overlay is, and what it may ask of the window that shows it."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from poker_advisor.app.preferences import Preferences
from poker_advisor.session.requests import Request
from poker_advisor.session.view import TableView
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.desktop import FloatingWindow
from poker_advisor.ui.hotkeys.binding import Hotkeys
from poker_advisor.ui.mailbox import Mailbox
from poker_advisor.vision.geometry import Rect

WIDTH, HEIGHT, COMPACT_HEIGHT = 380, 300, 110
HEADER, FOOTER, MARGIN = 26, 22, 12
BODY = Box(MARGIN, HEADER + 6, WIDTH - 2 * MARGIN, HEIGHT - HEADER - FOOTER - 12)


@dataclass(slots=True)
class Shared:
    """What all overlays share."""

    mailbox: Mailbox
    hotkeys: Hotkeys
    preferences: Preferences
    set_preferences: Callable[[Preferences], None]
    send: Callable[[str, Request], None]
    dismiss: Callable[[str], None]
    taken: Callable[[object], list[Rect]]  # Where our windows lie, but for that one.
    open_start: Callable[[], None] | None = None
    problem: str | None = None  # A failure of the windows themselves, for the status line.


class Host(Protocol):
    shared: Shared
    view: TableView
    window: FloatingWindow
    canvas: Canvas
    has_keyboard: bool

    @property
    def compact(self) -> bool: ...

    def send(self, request: Request) -> None: ...

    def open(self, page: "Page | None") -> None:
        """Show a page, or with None the advice again."""

    def paint(self) -> None: ...

    def calibrate(self) -> None: ...


class Page:
    """Something that the user opened in place of the advice."""

    title = ""
    lasts = False  # It stays open whatever happens at the table.
    fits_compact = False  # Otherwise a compact overlay is at full size while the page is open.

    def __init__(self, host: Host) -> None:
        self.host = host

    def opened(self) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def outlives(self, old: TableView, new: TableView) -> bool:
        """Whether to stay open. Most pages make way for the advice at a new turn."""
        return self.lasts or new.decision == old.decision

    def key(self, event: "tk.Event[tk.Misc]") -> None:
        pass

    def close(self) -> None:
        pass


def same_hand(old: TableView, new: TableView) -> bool:
    """What was half entered for one hand must never be applied to the next."""
    return old.hand_id in (None, new.hand_id)
