"""Every table with its state, and the buttons that start, stop, set up and add tables."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk

from poker_advisor.app.live import LiveTables
from poker_advisor.app.table_text import headline_of
from poker_advisor.game.cards import cards_text
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS
from poker_advisor.session.requests import Control, Request
from poker_advisor.session.view import Phase, State, TableView
from poker_advisor.ui import desktop, theme
from poker_advisor.ui.canvas import drawable
from poker_advisor.ui.manager.detail import Detail
from poker_advisor.ui.manager.settings import SettingsForm

_COLUMNS = {"Table": 170, "State": 76, "Your cards": 84, "Board": 130, "Advice": 170, "Status": 262}
_STATES = {State.CREATED: "Not started", State.RUNNING: "On", State.STOPPED: "Stopped", State.ERROR: "Failed"}
_ROW_COLOURS = {"turn": theme.ACCENT, "problem": theme.WARNING, "still": theme.MUTED, "plain": theme.TEXT}


class Manager(tk.Toplevel):
    def __init__(
        self, root: tk.Tk, send: Callable[[str, Request], None], tables: LiveTables, add_practice: Callable[[int], None]
    ) -> None:
        """`add_practice` takes the number of seats."""
        self._gap = gap = round(4 * desktop.zoom_of(root))
        super().__init__(root, background=theme.BACKGROUND, padx=4 * gap, pady=4 * gap)
        self.title("Tables - Advisor")
        self._send = send
        self._views: dict[str, TableView] = {}  # By row.
        self._rows: dict[str, str] = {}  # By table.
        self.buttons: dict[str, ttk.Button] = {}
        self._build_toolbar(tables, add_practice)
        self.message = ttk.Label(self, style="Problem.TLabel", wraplength=220 * gap)
        self.message.pack(fill="x")
        self.detail = Detail(self, send)
        self.detail.pack(side="bottom", fill="x", pady=(4 * gap, 0))
        self.list = self._build_list()
        self._show_selected()
        self.update_idletasks()
        self.minsize(self.winfo_reqwidth(), self.winfo_reqheight())

    def show(self, view: TableView) -> None:
        if view.table not in self._rows:
            self._rows[view.table] = self.list.insert("", "end")
        row = self._rows[view.table]
        self._views[row] = view
        self.list.item(row, values=[drawable(cell) for cell in _cells(view)], tags=[_row_tag(view)])
        if view.removed:
            self.list.delete(self._rows.pop(view.table))
            del self._views[row]
        if self._views and not self.list.selection():
            self.list.selection_set(next(iter(self._views)))
        if view.removed or self._selected is view:
            self._show_selected()

    @property
    def _selected(self) -> TableView | None:
        return next((self._views[row] for row in self.list.selection()), None)

    def _build_toolbar(self, tables: LiveTables, add_practice: Callable[[int], None]) -> None:
        bar, gap = ttk.Frame(self), self._gap
        bar.pack(fill="x")
        actions: dict[str, Callable[[], None]] = {
            "Start": partial(self._request, Control.START),
            "Stop": partial(self._request, Control.STOP),
            "Remove": partial(self._request, Control.REMOVE),
            "Settings…": self._open_settings,
        }
        for label, action in actions.items():
            self.buttons[label] = ttk.Button(bar, text=label, command=action)
            self.buttons[label].pack(side="left", padx=(0, gap))
        seats = ttk.Spinbox(bar, from_=MIN_PLAYERS, to=MAX_PLAYERS, width=3, state="readonly")
        seats.set(6)
        ttk.Label(bar, text="seats", style="Muted.TLabel").pack(side="right")
        seats.pack(side="right", padx=gap, fill="y")
        additions: dict[str, Callable[[], None]] = {
            "Practise": lambda: self._add(partial(add_practice, int(seats.get()))),
            "Enter hands": lambda: self._add(tables.add_manual),
            "Replay a history…": partial(self._add_file, tables.add_history, "Choose a hand history"),
            "Follow a log…": partial(self._add_file, tables.add_log, "Choose a client's log"),
        }
        for label, action in additions.items():
            self.buttons[label] = ttk.Button(bar, text=label, command=action)
            self.buttons[label].pack(side="right", padx=(gap, 0))

    def _build_list(self) -> ttk.Treeview:
        tree = ttk.Treeview(self, columns=list(_COLUMNS), show="headings", selectmode="browse", height=6)
        for name, width in _COLUMNS.items():
            tree.heading(name, text=name, anchor="w")
            tree.column(name, width=width * self._gap // 4, stretch=name in ("Table", "Status"))
        for tag, colour in _ROW_COLOURS.items():
            tree.tag_configure(tag, foreground=colour)
        scrollbar = ttk.Scrollbar(self, command=tree.yview)
        tree.configure(yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        tree.bind("<<TreeviewSelect>>", lambda event: self._show_selected())
        tree.bind("<Double-1>", lambda event: self._open_settings())
        return tree

    def _show_selected(self) -> None:
        view = self._selected
        self.detail.show(view)
        running = view is not None and view.state is State.RUNNING
        for label, usable in (
            ("Start", view and not running),
            ("Stop", running),
            ("Remove", view),
            ("Settings…", view),
        ):
            self.buttons[label].configure(state="normal" if usable else "disabled")

    def _request(self, request: Request) -> None:
        if view := self._selected:
            self._send(view.table, request)

    def _open_settings(self) -> None:
        if view := self._selected:
            table = view.table
            SettingsForm(self, drawable(table), view.settings, lambda new: self._send(table, new))

    def _add_file(self, add: Callable[[Path], object], title: str) -> None:
        try:
            chosen = filedialog.askopenfilename(parent=self, title=title)
        except tk.TclError:
            if self.winfo_exists():
                raise
            return  # The app ended while the dialog was open.
        if chosen:
            self._add(partial(add, Path(chosen)))

    def _add(self, add: Callable[[], object]) -> None:
        self.message.configure(text="")
        try:
            add()
        except (AdvisorError, OSError) as error:
            self.message.configure(text=drawable(str(error)))


def _cells(view: TableView) -> list[str]:
    cards = cards_text(view.hole or (), " "), cards_text(view.board, " ")
    advice = headline_of(view).title if view.state is State.RUNNING else ""
    return [view.table, _STATES[view.state], *cards, advice, view.status.text]


def _row_tag(view: TableView) -> str:
    if view.status.problem or view.state is State.ERROR:
        return "problem"
    if view.state is not State.RUNNING:
        return "still"
    return "turn" if view.phase is Phase.TURN else "plain"
