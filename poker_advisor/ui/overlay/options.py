"""The table's mode, the scanner's switches, the hotkeys and the overlay's looks."""

from dataclasses import replace
from functools import partial
from typing import Any

from poker_advisor.app.modes import MODES
from poker_advisor.app.preferences import FUNCTION_KEYS, Command
from poker_advisor.session.requests import Control
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas, Click
from poker_advisor.ui.overlay.page import BODY, Host, Page
from poker_advisor.ui.overlay.seats import PlayerPage

_SIZES = (0.85, 1.0, 1.25, 1.5, 2.0)
_OPACITIES = (1.0, 0.9, 0.75, 0.6)


class Options(Page):
    title = "Options"
    lasts = True

    def draw(self, canvas: Canvas) -> None:
        for (mode, tip), cell in zip(MODES.items(), _section(canvas, 0, "MODE").columns(2), strict=True):
            choose = partial(self.host.send, mode)
            canvas.button(cell, mode.capitalize(), choose, mode is self.host.view.mode, tip)
        self._draw_scanner(canvas, _section(canvas, 47, "SCANNER"))
        hotkeys = self.host.shared.hotkeys
        row = _section(canvas, 121, "HOTKEYS")
        for command, cell in zip(self._commands, row.columns(len(self._commands)), strict=True):
            label = f"{command.capitalize()}: {hotkeys.keys.get(command, 'off')}"
            canvas.button(cell, label, partial(self.host.open, KeyChoice(self.host, command)), tip="Change this key")
        colour = theme.WARNING if hotkeys.problem else theme.MUTED
        canvas.paragraph(row._replace(y=row.bottom + 5, height=30), self._about_keys(), theme.SMALL, colour)
        looks, start = BODY._replace(y=BODY.bottom - 28, height=26).columns(2)
        canvas.button(looks, "Text size, opacity and HUD", partial(self.host.open, Looks(self.host)))
        canvas.button(start, "Start window", self.host.shared.open_start, tip="Open another table, or the application")

    @property
    def _commands(self) -> list[Command]:
        return [command for command in Command if command is not Command.TYPE or self.host.view.entry]

    def _draw_scanner(self, canvas: Canvas, row: Box) -> None:
        host, settings = self.host, self.host.view.settings
        if host.view.client.window_title is None:
            canvas.text(row.x, row.centre[1], "This table has no window to scan.", colour=theme.MUTED)
            return
        scan, training = row._replace(height=22).columns(2)
        toggle = partial(host.send, replace(settings, scan=not settings.scan))
        canvas.switch(scan, "Auto-scan", settings.scan, toggle, "Read your cards at the start of each hand")
        toggle = partial(host.send, replace(settings, training=not settings.training))
        canvas.switch(training, "Training", settings.training, toggle, "Learn this deck from the cards that you enter")
        now, calibrate, debug = row._replace(y=row.y + 26).columns(3)
        canvas.button(now, "Scan now", self._scan)
        canvas.button(calibrate, "Calibrate", host.calibrate, tip="Drag a box around your two cards")
        save = partial(host.send, Control.SAVE_DEBUG)
        canvas.button(debug, "Save debug", save, tip="Save a picture of the table with what the scanner saw in it")

    def _scan(self) -> None:
        self.host.send(Control.SCAN)
        self.host.open(None)

    def _about_keys(self) -> str:
        shared = self.host.shared
        if shared.hotkeys.problem:
            return shared.hotkeys.problem + "."
        if not shared.hotkeys.are_global:
            return "On this system the keys work only after you click into the overlay."
        wanted = shared.preferences.hotkeys
        if moved := [wanted[command] for command in self._commands if wanted[command] in shared.hotkeys.bet_keys]:
            return f"{', '.join(filter(None, moved))} would act in your poker client, so other keys stand in."
        return "They work while the table has the focus, and the table never gets them."


class Looks(Page):
    title = "Text size, opacity and HUD"
    lasts = True

    def draw(self, canvas: Canvas) -> None:
        shared = self.host.shared
        now = shared.preferences

        def change(**changes: Any) -> Click:
            return partial(shared.set_preferences, replace(now, **changes))

        for size, cell in zip(_SIZES, _section(canvas, 0, "TEXT SIZE").columns(len(_SIZES)), strict=True):
            canvas.button(cell, f"{size:.0%}", change(text_size=size), size == now.text_size)
        for share, cell in zip(_OPACITIES, _section(canvas, 52, "OPACITY").columns(len(_OPACITIES)), strict=True):
            canvas.button(cell, f"{share:.0%}" if share < 1 else "Solid", change(opacity=share), share == now.opacity)
        shown, choose = _section(canvas, 104, "HUD").columns(2)
        canvas.switch(shown, "A row for each seat", now.hud, change(hud=not now.hud))
        canvas.button(choose, "Choose its statistics", lambda: self.host.open(PlayerPage(self.host, None)))
        cells = [cell for row in range(3) for cell in BODY._replace(y=shown.y + 40 + 20 * row).columns(3)]
        for (style, colour), cell in zip(theme.STYLE_COLOURS.items(), cells, strict=False):
            canvas.text(cell.x, cell.y + 6, style, theme.BODY, colour)


class KeyChoice(Page):
    def __init__(self, host: Host, command: Command) -> None:
        super().__init__(host)
        self.title = f"Hotkey for {command}"
        self._command = command

    def draw(self, canvas: Canvas) -> None:
        hotkeys = self.host.shared.hotkeys
        cells = [cell for row in range(3) for cell in BODY._replace(y=BODY.y + 44 * row, height=38).columns(4)]
        for key, cell in zip(FUNCTION_KEYS, cells, strict=True):
            if key in hotkeys.bet_keys:
                canvas.button(cell, key, None, tip="Your poker client acts on this key")
            else:
                canvas.button(cell, key, partial(self._choose, key), key == hotkeys.keys.get(self._command))
        off = BODY._replace(y=BODY.y + 132, height=32)
        canvas.button(off, "No key", partial(self._choose, None), self._command not in hotkeys.keys)
        note = "Keys that your poker client acts on cannot be chosen. Picking another command's key swaps the two."
        canvas.paragraph(BODY._replace(y=off.bottom + 10, height=45), note, theme.SMALL, theme.MUTED)

    def _choose(self, key: str | None) -> None:
        shared = self.host.shared
        wanted = dict(shared.preferences.hotkeys)
        for command in Command:
            if key and key in (shared.hotkeys.keys.get(command), wanted[command]):
                wanted[command] = shared.hotkeys.keys.get(self._command)
        shared.set_preferences(replace(shared.preferences, hotkeys=wanted | {self._command: key}))
        self.host.open(Options(self.host))


def _section(canvas: Canvas, top: float, name: str) -> Box:
    """Draw a heading, and return the row under it."""
    canvas.text(BODY.x, BODY.y + top + 6, name, theme.TAG, theme.MUTED)
    return BODY._replace(y=BODY.y + top + 16, height=25)
