"""What the user must answer before the overlay can go on. At full size these take the advice's place."""

from functools import partial

from poker_advisor.app.modes import MODES, SITES_RULE
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import TableView
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.overlay.page import BODY, Host, Page

_RULE = f"{SITES_RULE} Neither mode makes this program allowed: read your site's rules."
_WINDOWS_AT_ONCE = 5


class Prompt(Page):
    summary: str  # Under the title in a compact overlay.


class Notice(Prompt):
    title = "Before you play"
    summary = "Sites forbid real-time advice"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._mode = Mode.COACH

    def outlives(self, old: TableView, new: TableView) -> bool:
        return new.notice

    def draw(self, canvas: Canvas) -> None:
        canvas.text(BODY.x, BODY.y + 8, "This can cost you your account", theme.TITLE, theme.WARNING, width=BODY.width)
        canvas.paragraph(BODY._replace(y=BODY.y + 25, height=102), _RULE, theme.TextStyle(13))
        for (mode, about), box in zip(MODES.items(), BODY._replace(y=BODY.y + 128, height=72).columns(2), strict=True):
            chosen = mode is self._mode
            canvas.panel(box, theme.CONTROL if chosen else theme.PANEL, 6, theme.ACCENT if chosen else theme.LINE)
            canvas.text(box.x + 10, box.y + 15, mode.capitalize(), theme.STRONG, theme.ACCENT if chosen else theme.TEXT)
            canvas.paragraph(Box(box.x + 10, box.y + 26, box.width - 16, 45), about, theme.SMALL)
            canvas.area(box, mode.capitalize(), partial(self._choose, mode))
        proceed = partial(self.host.send, self._mode)
        canvas.button(BODY._replace(y=BODY.bottom - 29, height=28), f"Continue in {self._mode} mode", proceed, True)

    def _choose(self, mode: Mode) -> None:
        self._mode = mode
        self.host.paint()


class WhichWindow(Prompt):
    title = "Which window?"
    summary = "This hand's table is not known"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._first = 0

    def outlives(self, old: TableView, new: TableView) -> bool:
        return bool(new.window_choices)

    def draw(self, canvas: Canvas) -> None:
        view = self.host.view
        canvas.text(BODY.x, BODY.y + 8, "Which window is this hand in?", theme.TITLE, width=BODY.width)
        note = "No cards are scanned until you say. You can still type them."
        canvas.text(BODY.x, BODY.y + 31, note, theme.SMALL, theme.MUTED, width=BODY.width)
        rows = [BODY._replace(y=BODY.y + 48 + 32 * row, height=27) for row in range(_WINDOWS_AT_ONCE + 1)]
        first = self._first if self._first < len(view.window_choices) else 0
        for choice, row in zip(view.window_choices[first:], rows[:-1], strict=False):
            canvas.button_base(row, f"window {choice.id}", partial(self.host.send, choice), tip=choice.title)
            canvas.text(row.x + 10, row.centre[1], choice.title, width=row.width - 20)
        if len(view.window_choices) > _WINDOWS_AT_ONCE:
            canvas.button(rows[-1], "Other windows", partial(self._turn_to, first + _WINDOWS_AT_ONCE))

    def _turn_to(self, first: int) -> None:
        self._first = first
        self.host.paint()


def prompt_of(view: TableView) -> type[Prompt] | None:
    if view.notice:
        return Notice
    return WhichWindow if view.window_choices and view.hole is None else None
