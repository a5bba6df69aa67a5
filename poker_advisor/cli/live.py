"""What `watch`, `practice` and `tables` share: their options, and showing live tables in windows or the terminal."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from poker_advisor.app.live import LiveTables
from poker_advisor.cli.options import json_option, prize_options, rake_option, together
from poker_advisor.cli.output import warn
from poker_advisor.cli.terminal import Printer
from poker_advisor.session.services import Output
from poker_advisor.session.settings import Mode
from poker_advisor.ui.display import DisplayError, require_tk

if TYPE_CHECKING:
    from poker_advisor.ui.live_windows import LiveWindows


live_options = together(  # The command passes them on to `LiveCommand`.
    click.option("--ui", type=click.Choice(["tk", "text", "json"]), help="A window, the terminal or JSON Lines."),
    click.option("--mode", type=click.Choice([*map(str, Mode)]), help="coach waits for the hand's end."),
    click.option("--strategy", help="best (the default), rules, expert or ehs."),
    click.option("--budget", "budget_seconds", type=float, help="Seconds to think about each decision."),
    rake_option,
    prize_options,
    json_option,
)


class LiveCommand:
    def __init__(self, ui: str | None = None, as_json: bool = False, **flags: Any) -> None:
        """Opens windows unless the options ask for the terminal. `flags` are table settings."""
        self.tables = LiveTables(flags, warn)
        self.as_json = as_json or ui == "json"
        self.windows: LiveWindows | None = None
        try:
            if ui == "tk" or not (ui or as_json):
                self.windows = self._open_windows()
        except DisplayError as error:
            if ui:
                raise DisplayError(f"{error}. Use --ui text.") from error
            warn(f"No window, since {error}. Going on in the terminal.")

    @contextmanager
    def running(self, *outputs: Output, by_user: bool = True) -> Iterator[None]:
        printer = Printer(self.quit, as_json=self.as_json, notice=not self.windows)
        faces = [printer] if not self.windows else [printer, self.windows] if self.as_json else [self.windows]
        with self.tables.running([*faces, *outputs], by_user=by_user):
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # Like Ctrl-C, it also ends a prompt.
            yield

    def wait(self) -> None:
        """Until the last window closes, or Ctrl-C."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.quit())
        if self.windows:
            self.windows.run()
        else:
            while not self.tables.done.wait(0.5):  # Windows cannot interrupt a wait that has no limit.
                pass

    def quit(self) -> None:
        self.tables.done.set()
        if self.windows:
            self.windows.quit()

    def _open_windows(self) -> "LiveWindows":
        require_tk()
        from poker_advisor.ui.live_windows import LiveWindows

        settings = self.tables.settings
        windows = LiveWindows(self.tables.send, settings.overlay, settings.remember_overlay)
        windows.offer_start(self.tables)
        if settings.warnings:
            windows.warn(settings.warnings[0])
        return windows
