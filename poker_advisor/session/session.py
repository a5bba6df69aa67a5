"""The thread that owns every table: it reads the inputs, performs effects and tells the outputs."""

import itertools
import logging
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from poker_advisor.search.context import Context
from poker_advisor.session import messages as m
from poker_advisor.session.core import Core
from poker_advisor.session.engine import Engine
from poker_advisor.session.feed import Feed
from poker_advisor.session.games import game_of
from poker_advisor.session.requests import Note, Request
from poker_advisor.session.scan_worker import ScanJob, ScanWorker
from poker_advisor.session.services import Output, Services
from poker_advisor.session.settings import TableSettings
from poker_advisor.session.table import Table
from poker_advisor.session.view import SeatStats, State, TableView
from poker_advisor.sources.base import Source, Status
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.vision.geometry import Rect

_logger = logging.getLogger(__name__)

_WARMING = Status("Compiling the kernels. Only the first start takes long.")
_LAST_ANSWERS_SECONDS = 2.0
_REST_AFTER_SECONDS = 1.5
_RESTING_SLOWDOWN = 5 if sys.platform == "linux" else 1  # Elsewhere a write may send no notice, so the timer matters.


@dataclass(slots=True)
class _Input:
    source: Source
    feed: Feed
    catching_up: bool  # A log's first tokens are the past of the hands that were already running.


class Session:
    """`add`, `send`, `views` and `stop` may be called from any thread."""

    def __init__(self, outputs: Sequence[Output], services: Services | None = None) -> None:
        self._outputs = outputs
        self._services = services or Services()
        self._core = Core(self._services.settings_for, self._services.rake_of, self._services.structures)
        self._inbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._inputs: list[_Input] = []
        self._names: set[str] = set()
        self._log_tables: set[str] = set()  # A removed table stays, for its last turn.
        self._views: dict[str, TableView] = {}
        self._windows: dict[int, Rect] = {}
        self._waiting: list[threading.Event] = []
        self._active_at = time.monotonic()
        self._stop_by: float | None = None
        self._journal_status: Status | None = None
        self._engine = Engine(self._deliver, partial(self._inbox.put, self._touch_all), self._services.strategies)
        screen = self._services.screen
        self._scan_worker = ScanWorker(screen, self._deliver, self._windows_moved) if screen else None
        if self._services.opponents:
            self._services.opponents.start(
                self._history_came, partial(self._inbox.put, self._touch_all), self._fail_all
            )
        self._thread = threading.Thread(target=self._run, name="session", daemon=True)
        self._thread.start()

    def add(self, source: Source, settings: TableSettings, name: str | None = None) -> str:
        """Follow an input from now on, and return the name of its first table."""
        stem = name or source.client.name
        names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
        name = next(candidate for candidate in names if candidate not in self._names)
        self._names.add(name)
        settings = settings if name == stem else self._services.settings_for(name, settings)
        source.start(partial(self._inbox.put, None))
        self._inbox.put(partial(self._open, source, settings, name))
        self._engine.warm_up(settings)
        if self._scan_worker and settings.scan and source.client.window_title is not None:
            self._scan_worker.follow(source.client, settings)
        return name

    def send(self, table: str, request: Request) -> None:
        if not isinstance(request, Note):
            self._inbox.put(lambda: self._core.request(table, request, time.monotonic()))
        elif self._services.opponents and (view := self._views.get(table)):
            self._services.opponents.note(view.client, request.player, request.text)

    def catch_up(self) -> None:
        """Wait until `views` shows the effect of everything sent so far."""
        published = threading.Event()
        self._inbox.put(partial(self._waiting.append, published))
        published.wait(_LAST_ANSWERS_SECONDS)

    def views(self) -> dict[str, TableView]:
        return self._views.copy()

    def stop(self) -> None:
        """Read what is left, hand the journal its last turns and end every thread."""
        self._inbox.put(self._wind_down)
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _run(self) -> None:
        while not self._finished():
            with self._guarded("the session"):
                self._take_messages()
                for entry in self._inputs.copy():
                    self._read(entry)
                self._watch_journal()
                for effect in self._core.effects(time.monotonic()):
                    with self._guarded(type(effect).__name__, getattr(effect, "table", None)):
                        self._perform(effect)
                for view in self._core.views(None if self._waiting else time.monotonic()):
                    with self._guarded("an output"):
                        self._publish(view)
            while self._waiting:
                self._waiting.pop().set()
        for part in (
            *(entry.source for entry in self._inputs),
            self._engine,
            self._scan_worker,
            self._services.opponents,
        ):
            with self._guarded("stopping"):
                if part:
                    part.stop()

    def _finished(self) -> bool:
        if self._stop_by is None:
            return False
        return time.monotonic() > self._stop_by or all(table.turns.settled for table in self._core.tables.values())

    def _wind_down(self) -> None:
        for entry in self._inputs.copy():
            with self._guarded("the last read"):
                self._read(entry)
        self._stop_by = time.monotonic() + _LAST_ANSWERS_SECONDS
        self._core.wind_down(time.monotonic())

    def _take_messages(self) -> None:
        refresh_ms = min((table.settings.refresh_ms for table in self._core.tables.values()), default=1000)
        resting = time.monotonic() - self._active_at > _REST_AFTER_SECONDS
        try:
            message = self._inbox.get(timeout=refresh_ms / 1000 * (_RESTING_SLOWDOWN if resting else 1))
            self._active_at = time.monotonic()
            for _ in range(self._inbox.qsize()):
                if message:
                    message()
                message = self._inbox.get_nowait()
        except queue.Empty:
            return
        if message:
            message()

    def _open(self, source: Source, settings: TableSettings, name: str) -> None:
        feed = self._core.add(name, source.client, settings, time.monotonic())
        self._log_tables.discard(name)
        self._inputs.append(_Input(source, feed, catching_up=hasattr(source, "age")))

    def _read(self, entry: _Input) -> None:
        source, feed = entry.source, entry.feed
        if not feed.tables:
            self._inputs.remove(entry)
            source.stop()
            return
        try:
            if pause := getattr(source, "pause_playback", None):
                pause(all(table.state is State.STOPPED for table in feed.tables))
            tokens, status = source.read(), source.status
        except Exception as error:
            tokens, status = [], Status(f"Reading failed and is being tried again: {error}", problem=True)
            if status != feed.status:
                _logger.exception("reading %s failed", feed.tables[0].name)
        if self._services.opponents and (folder := getattr(source, "history_folder", None)):
            self._services.opponents.follow(folder)
        if isinstance(record := getattr(source, "record", None), HandRecord):  # A history that is played back.
            feed.game = game_of(record)
        self._core.report(feed, source.client, status)
        self._core.apply(feed, tokens, time.monotonic(), past=entry.catching_up)
        entry.catching_up = False
        if hasattr(source, "age"):
            self._log_tables.update(table.name for table in feed.tables)
        if tokens:
            self._inbox.put(None)  # A read is capped, so there may be more.

    def _watch_journal(self) -> None:
        if self._services.journal and (status := self._services.journal.status) != self._journal_status:
            self._journal_status = status
            self._touch_all()

    def _perform(self, effect: m.Effect) -> None:
        services, table = self._services, self._core.tables.get(effect.table)
        if isinstance(effect, m.Announce):
            for output in self._outputs:
                with self._guarded("an output", effect.table):
                    output.decided(effect.decision)
        elif isinstance(effect, m.CancelAdvice):
            self._engine.cancel(effect.table)
        elif isinstance(effect, m.Record) and services.journal:
            decision = replace(effect.decision, time=datetime.now(UTC))
            services.journal.add(decision, from_log=effect.table in self._log_tables)
        elif isinstance(effect, m.Remember) and services.remember:
            with self._guarded("saving the settings", effect.table):
                services.remember(effect.table, effect.changes)
        elif isinstance(effect, m.Learn) and services.opponents:
            services.opponents.learn(effect.client, effect.tokens, effect.notes)
        elif table is None:
            return
        elif isinstance(effect, m.AdviceRequest):
            self._engine.advise(effect, table.settings, self._context(table, effect))
        elif isinstance(effect, m.Describe):
            self._engine.describe(effect)
        elif isinstance(effect, m.ScanRequest) and self._scan_worker:
            hidden = tuple(other.overlay for other in self._core.tables.values() if other.overlay)
            taken, contested = self._core.window_claims(table, time.monotonic())
            self._scan_worker.submit(ScanJob(effect, table.client, table.settings, hidden, taken, contested))

    def _context(self, table: Table, ask: m.AdviceRequest) -> Context:
        context = Context(exploit=table.settings.exploit, compare=ask.depth is m.Depth.DEEP)
        if self._services.opponents:
            with self._guarded("the opponents' profiles", table.name):
                context = replace(context, profiles=self._services.opponents.profiles(table.client, ask.spot))
        return context

    def _publish(self, view: TableView) -> None:
        if table := self._core.tables.get(view.table):
            view = replace(view, window=self._windows.get(table.scan_state.window or 0), hud=self._hud(table))
            note = self._journal_status or (_WARMING if self._engine.warming else None)
            if note and not view.status.problem:
                view = replace(view, status=note)
        if view.removed:
            self._views.pop(view.table, None)
            self._names.discard(view.table)
        elif view == self._views.get(view.table):
            return
        else:
            self._views[view.table] = view
        for output in self._outputs:
            output.show(view)

    def _hud(self, table: Table) -> tuple[SeatStats, ...]:
        """A log that names nobody has a spot only by a search, so its HUD stands still while the hero is out."""
        hand, last = table.hand, self._views.get(table.name)
        if table.client.many_tables and not (hand.live and hand.history_used):
            return last.hud if last and not hand.live else ()
        if self._services.opponents and hand.observed and (spot := hand.observed.spot()):
            with self._guarded("the HUD"):
                return self._services.opponents.hud(table.client, spot)
        return ()

    def _deliver(self, table: str, result: m.Result) -> None:
        self._inbox.put(lambda: self._core.result(table, result, time.monotonic()))

    def _history_came(self, record: HandRecord) -> None:
        self._inbox.put(lambda: self._core.history(record, time.monotonic()))

    def _fail_all(self, message: str) -> None:
        for table in self.views():
            self._deliver(table, m.Failed(message))

    def _windows_moved(self, windows: dict[int, Rect]) -> None:
        self._windows = windows
        self._inbox.put(self._touch_all)

    def _touch_all(self) -> None:
        for name in self._core.tables:
            self._core.touch(name)

    @contextmanager
    def _guarded(self, what: str, table: str | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            _logger.exception("%s failed", what)
            if table:
                self._core.result(table, m.Failed(f"Error in {what.lower()}: {error}"), time.monotonic())
