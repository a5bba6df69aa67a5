"""Every table, with no threads and no clock: events go in, and effects and views come out."""

import itertools
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from poker_advisor.game.prizes import Saved
from poker_advisor.game.tokens import Token
from poker_advisor.session.feed import Feed
from poker_advisor.session.games import RakeLookup
from poker_advisor.session.messages import Effect, Result
from poker_advisor.session.requests import Control, Request
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.session.table import Table
from poker_advisor.session.typed.table import TypedTable
from poker_advisor.session.view import TableView
from poker_advisor.sources.base import Client, Status
from poker_advisor.sources.histories.rake import RakeModel
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.sources.manual import MANUAL

_logger = logging.getLogger(__name__)

# The settings of a new table, from its name and those of the input's first table.
SettingsFor = Callable[[str, TableSettings], TableSettings]


class Core:
    def __init__(
        self, settings_for: SettingsFor = lambda _, first: first, rake_of: RakeLookup | None = None, saved: Saved = dict
    ) -> None:
        """Without `rake_of`, a game has the usual rake for its site."""
        self.tables: dict[str, Table] = {}
        self._feeds: dict[str, Feed] = {}
        self._settings_for, self._rake_of = settings_for, rake_of or RakeModel().rake
        self._saved = saved
        self._effects: list[Effect] = []
        self._changed: set[str] = set()
        self._removed: list[TableView] = []

    def add(self, name: str, client: Client, settings: TableSettings, now: float) -> Feed:
        """Open the first table of a new input."""

        def another(first: Table) -> Table:
            numbered = (f"{name} #{number}" for number in itertools.count(2))
            fresh = next(candidate for candidate in numbered if candidate not in self.tables)
            self._feeds[fresh] = feed
            settings = replace(self._settings_for(fresh, first.settings), mode=first.settings.mode)
            return self._open(fresh, first.client, settings, first.hand.last_token_at)

        feed = self._feeds[name] = Feed(self._open(name, client, settings, now), another)
        return feed

    def apply(self, feed: Feed, tokens: Iterable[Token], now: float, *, past: bool = False) -> None:
        """With `past`, only a turn that is still open after the last token counts."""
        for token in tokens:
            if table := feed.table_for(token, now):
                with self._guarded(table):
                    table.apply(token, now)
                    table.use_last_history(alone=len(feed.tables) == 1)
                    if not past:
                        table.follow(now)
        for table in feed.tables if past else ():
            with self._guarded(table):
                table.follow(now)

    def report(self, feed: Feed, client: Client, status: Status) -> None:
        """Take what an input says of itself."""
        if status != feed.status or any(table.client != client for table in feed.tables):
            feed.status = status
            for table in feed.tables:
                table.client = client
                self.touch(table.name)

    def request(self, name: str, request: Request, now: float) -> None:
        if name not in self.tables:
            return
        feed = self._feeds[name]
        for table in feed.tables if isinstance(request, Mode) else [self.tables[name]]:
            with self._guarded(table):
                table.request(request, now)
        if request is Control.REMOVE:
            self._remove(self.tables[name], now)

    def result(self, name: str, result: Result, now: float) -> None:
        if table := self.tables.get(name):
            with self._guarded(table):
                table.result(result, now)
                self._use_last_history(table, now)

    def history(self, record: HandRecord, now: float) -> None:
        """Take a hand that a client has just written to its history folder."""
        for table in self.tables.values():
            with self._guarded(table):
                table.take_history(record)
                self._use_last_history(table, now)

    def wind_down(self, now: float) -> None:
        """Stop every table, and give up its open turn so that it is journalled."""
        for table in self.tables.values():
            with self._guarded(table):
                table.request(Control.STOP, now)
                table.turns.close(None)

    def touch(self, name: str) -> None:
        self._changed.add(name)

    def effects(self, now: float) -> list[Effect]:
        """What the events since the last call, and the passing of time, ask for."""
        for feed in dict.fromkeys(self._feeds.values()):
            for table in feed.idle_tables(now):
                self._remove(table, now)
        for table in self.tables.values():
            due = table.next_scan()
            timed = (due is not None and due <= now) or table.ponders(now)
            if table.name in self._changed or not table.turns.settled or timed:
                with self._guarded(table, changes=False):
                    table.settle(now)
        effects = self._effects.copy()
        self._effects.clear()
        return effects

    def views(self, now: float | None = None) -> list[TableView]:
        """Of the tables that may have changed. Given the time, those about to get advice wait for a later call."""
        changed = [table for name, table in self.tables.items() if name in self._changed]
        held = {table.name for table in changed if now is not None and table.awaits_advice(now)}
        views = [table.view(self._feeds[table.name].status) for table in changed if table.name not in held]
        views, self._removed = self._removed + views, []
        self._changed = held
        return views

    def window_claims(self, table: Table, now: float) -> tuple[frozenset[int], bool]:
        """The windows that other running hands hold, and whether another hand is also without one."""
        others = [
            other.hand
            for other in self.tables.values()
            if other is not table and other.client.name == table.client.name and other.hand.holds_window(now)
        ]
        held = frozenset(hand.window for hand in others if hand.window is not None)
        return held, any(hand.window is None for hand in others)

    def _use_last_history(self, table: Table, now: float) -> None:
        table.use_last_history(alone=len(self._feeds[table.name].tables) == 1)
        table.follow(now)

    def _open(self, name: str, client: Client, settings: TableSettings, now: float) -> Table:
        kind = TypedTable if client == MANUAL else Table
        table = self.tables[name] = kind(name, client, settings, self._effects, self._rake_of, self._saved, now)
        self.touch(name)
        return table

    def _remove(self, table: Table, now: float) -> None:
        feed = self._feeds.pop(table.name)
        feed.forget(table.hand)
        feed.tables.remove(table)
        table.turns.close(None)
        table.settle(now)
        self._removed.append(replace(self.tables.pop(table.name).view(feed.status), removed=True))

    @contextmanager
    def _guarded(self, table: Table, *, changes: bool = True) -> Iterator[None]:
        """A fault at one table must not stop the others."""
        if changes:
            self.touch(table.name)
        try:
            yield
        except Exception as error:
            _logger.exception("table %s failed", table.name)
            table.fail(f"This hand was given up after an error ({type(error).__name__}: {error}).")
            self.touch(table.name)
