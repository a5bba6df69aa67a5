"""Every window of a live session. Tk owns the calling thread; other threads use `show`, `post` and `quit`."""

import threading
import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from poker_advisor.app.live import LiveTables, found_clients, practice_table
from poker_advisor.app.preferences import Command, Point, Preferences
from poker_advisor.game.errors import AdvisorError
from poker_advisor.session.requests import Control, Request
from poker_advisor.session.services import Output
from poker_advisor.session.view import State, TableView
from poker_advisor.ui import desktop
from poker_advisor.ui.hotkeys.binding import Hotkeys
from poker_advisor.ui.hotkeys.keys import waiting_table
from poker_advisor.ui.mailbox import Mailbox
from poker_advisor.ui.manager.window import Manager
from poker_advisor.ui.overlay import placement
from poker_advisor.ui.overlay.main_page import warm_up
from poker_advisor.ui.overlay.page import WIDTH, Shared
from poker_advisor.ui.overlay.window import Overlay
from poker_advisor.ui.root import Root
from poker_advisor.ui.start import Choices, StartWindow
from poker_advisor.vision.geometry import Rect

if TYPE_CHECKING:
    from poker_advisor.practice.table import PracticeTable
    from poker_advisor.ui.practice.window import PracticeWindow

_WARM_UP_MS = 50


class LiveWindows(Output):
    """Raises `DisplayError` when there is no screen. `on_drawn` is told of each view once it is on the screen."""

    def __init__(
        self,
        send: Callable[[str, Request], None],
        preferences: Preferences,
        save_preferences: Callable[[Preferences], None],
        on_drawn: Callable[[TableView], None] | None = None,
    ) -> None:
        self.root = Root()
        self.root.on_failure = self.report
        self.overlays: dict[str, Overlay] = {}
        self.practice_windows: dict[str, PracticeWindow] = {}
        self.manager: Manager | None = None
        self.start: StartWindow | None = None
        self._save_preferences = save_preferences
        self._on_drawn = on_drawn
        self._views: dict[str, TableView] = {}  # The table that has been at its turn longest comes first.
        self._fresh: dict[str, TableView] = {}
        self._fresh_lock = threading.Lock()
        self._dismissed: set[str] = set()
        self._own_windows: dict[str, Rect] = {}
        mailbox = Mailbox(self.root)
        hotkeys = Hotkeys(self.root, mailbox, self._run_command)
        self._shared = Shared(mailbox, hotkeys, preferences, self._set_preferences, send, self._dismiss, self.taken)

    def show(self, view: TableView) -> None:
        """Views that arrive faster than they can be drawn are skipped, all but each table's newest."""
        with self._fresh_lock:
            is_first = not self._fresh
            self._fresh[view.table] = view
        if is_first:
            self.post(self._draw_fresh)

    def post(self, job: Callable[[], object]) -> None:
        """Run something on Tk's thread."""
        self._shared.mailbox.post(job)

    def open_practice(self, table: "PracticeTable", name: str) -> None:
        """`name` is the table's in the session, whose overlay then stays beside this window."""
        from poker_advisor.ui.practice.window import PracticeWindow  # Its bots are slow to import.

        window = PracticeWindow(self.root, self._shared.mailbox, table, name, partial(self._own_window_moved, name))
        window.protocol("WM_DELETE_WINDOW", partial(self._remove, name))
        self.practice_windows[name] = window
        self._own_window_moved(name, Rect(*self._put(window, beside=WIDTH + 8), *window.box[2:]))

    def open_manager(self, tables: LiveTables) -> None:
        if self.manager is None:
            self.manager = Manager(self.root, self._shared.send, tables, partial(self._add_practice, tables))
            self.manager.protocol("WM_DELETE_WINDOW", self.quit)
            self._put(self.manager, centred=False)
            for view in self._views.values():
                self.manager.show(view)

    def offer_start(self, tables: LiveTables) -> None:
        """Let the overlays' options lead to the start window."""
        self._shared.open_start = partial(self.open_start, tables)

    def open_start(self, tables: LiveTables) -> None:
        def instead(action: Callable[..., object]) -> Callable[..., None]:
            def choose(*arguments: object) -> None:
                self._close_start()
                action(*arguments)

            return choose

        def manage() -> None:
            self.open_manager(tables)
            tables.follow_clients(at_least_one_table=False)

        follow = partial(tables.follow_clients, at_least_one_table=True)
        practise = partial(self._add_practice, tables)
        choices = Choices(instead(practise), instead(follow), instead(tables.add_manual), instead(manage))
        self._close_start()
        self.start = StartWindow(self.root, choices, found_clients())
        self.start.protocol("WM_DELETE_WINDOW", instead(self._quit_if_empty))
        self._put(self.start)

    def taken(self, asker: object) -> list[Rect]:
        """Where our other windows lie, and the tables that other overlays follow."""
        overlays = [overlay for overlay in self.overlays.values() if overlay is not asker]
        boxes = [box for overlay in overlays for box in (overlay.box, overlay.followed) if box]
        return [*boxes, *(desktop.box_of(window) for window in self._windows() if window is not asker)]

    def _windows(self) -> list[tk.Toplevel]:
        return [window for window in (self.start, self.manager, *self.practice_windows.values()) if window]

    def _put(self, window: tk.Toplevel, beside: int = 0, *, centred: bool = True) -> Point:
        """Where it covers none of our windows, with room `beside` it if there is enough."""
        window.withdraw()
        window.update_idletasks()
        monitors, (width, height) = desktop.monitors(window), desktop.box_of(window)[2:]
        left, top, across, down = monitors[0]
        wide = width + round(beside * desktop.zoom_of(window))
        usual = left + centred * max(0, across - wide) // 2, top + centred * max(0, down - height) // 3
        place = placement.clear_of(usual, (width, height), monitors, self.taken(window))
        window.geometry("+{}+{}".format(*place))
        window.deiconify()
        return place

    def _add_practice(self, tables: LiveTables, seats: int, bots: Sequence[str] = ()) -> None:
        self.open_practice(table := practice_table(seats, bots=bots), tables.add(table))

    def _close_start(self) -> None:
        if self.start:
            self.start.destroy()
        self.start = None

    def _quit_if_empty(self) -> None:
        if not (self.overlays or self._windows()):
            self.quit()

    def quit(self) -> None:
        self.post(self._end)

    def run(self) -> None:
        """Returns when `quit` is called or the user closes the last window."""
        try:
            self.root.mainloop()
        finally:
            self.close()

    def close(self) -> None:
        self._shared.hotkeys.close()
        self._shared.mailbox.close()
        self.root.close()

    def _end(self) -> None:
        if self.manager:
            self.manager.destroy()  # Its file dialog runs a loop of its own, which would not notice the end.
            self.manager = None
        self.root.quit()

    def _draw_fresh(self) -> None:
        """One table at a time, so that keys and clicks are handled between them."""
        with self._fresh_lock:
            view = self._fresh.pop(next(iter(self._fresh)))
            if self._fresh:
                self.root.after(0, self._draw_fresh)
        self._draw(view)
        if self._on_drawn:
            self.root.update_idletasks()
            self.root.winfo_pointerxy()  # A round trip: the window system has handled the drawing when it returns.
            self._on_drawn(view)

    def _draw(self, view: TableView) -> None:
        name, old = view.table, self._views.get(view.table)
        if old and old.decision != view.decision:
            del self._views[name]
        self._views[name] = view
        if view.removed or (old and old.state is not State.RUNNING and view.state is State.RUNNING):
            self._dismissed.discard(name)
        if view.removed:
            del self._views[name]
            self._close_table(name)
        elif name not in self._dismissed:
            self._show_overlay(view)
        self._bind_keys()
        if self.manager:
            self.manager.show(view)
        if name in self.practice_windows:
            self.practice_windows[name].show(view)

    def _show_overlay(self, view: TableView) -> None:
        new = view.table not in self.overlays
        if new:
            self.overlays[view.table] = Overlay(self.root, self._shared, view)
        overlay = self.overlays[view.table]
        if new or replace(view, tokens=overlay.view.tokens) != overlay.view:  # Only the manager shows tokens.
            overlay.show(view)
        overlay.follow(view.window or self._own_windows.get(view.table))
        if new:
            overlay.window.appear()
            self.root.after(_WARM_UP_MS, warm_up, overlay)
            if view.entry and not (view.entry.typed.table.counted or view.status.problem):
                self.root.after(_WARM_UP_MS, overlay.set_up)

    def _close_overlay(self, table: str) -> None:
        if overlay := self.overlays.pop(table, None):
            overlay.window.destroy()

    def _close_table(self, table: str) -> None:
        self._close_overlay(table)
        self._own_windows.pop(table, None)
        if window := self.practice_windows.pop(table, None):
            window.destroy()

    def _own_window_moved(self, table: str, box: Rect) -> None:
        self._own_windows[table] = box
        if overlay := self.overlays.get(table):
            overlay.follow(box)

    def _dismiss(self, table: str) -> None:
        """With the manager open the table is only stopped, so that it can be started again."""
        if self.manager:
            self._close_overlay(table)
            self._release(table, Control.STOP)
        else:
            self._remove(table)

    def _remove(self, table: str) -> None:
        self._close_table(table)
        self._release(table, Control.REMOVE)

    def _release(self, table: str, request: Request) -> None:
        self._dismissed.add(table)
        self._shared.send(table, request)
        self._bind_keys()
        self._quit_if_empty()

    def _bind_keys(self) -> None:
        bet_keys = frozenset(key for view in self._views.values() for key in view.client.bet_keys)
        wanted = dict(self._shared.preferences.hotkeys) if self.overlays else {}
        if not any(overlay.view.entry for overlay in self.overlays.values()):
            wanted.pop(Command.TYPE, None)
        if self._shared.hotkeys.bind(wanted, bet_keys):
            self._paint_all()

    def _run_command(self, command: Command) -> None:
        views = [view for name, view in self._views.items() if name in self.overlays]
        if view := waiting_table([view for view in views if view.entry or command is not Command.TYPE]):
            self.overlays[view.table].run(command)

    def _set_preferences(self, preferences: Preferences) -> None:
        self._shared.preferences, self._shared.problem = preferences, None
        try:
            self._save_preferences(preferences)
        except (AdvisorError, OSError) as error:
            self._shared.problem = f"Not saved yet: {error}"
        self._bind_keys()
        self._paint_all()

    def report(self, failure: str) -> None:
        """Show a failure of the windows themselves in every status line."""
        self.warn(f"Something went wrong: {failure}")

    def warn(self, problem: str) -> None:
        """Show it in every status line, until a preference is next saved."""
        if self._shared.problem != problem:
            self._shared.problem = problem
            self.post(self._paint_all)

    def _paint_all(self) -> None:
        for overlay in self.overlays.values():
            overlay.paint()
