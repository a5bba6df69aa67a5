"""Pages that only show: the preflop grid and the whole recap."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from poker_advisor.app.address import hand_page, open_page
from poker_advisor.app.advice import Frequencies, preflop_frequencies
from poker_advisor.app.modes import grid_spot
from poker_advisor.app.recap import COST_BASIS, recap_cost, recap_rows, recap_street, recap_title
from poker_advisor.app.table_text import mix_lines
from poker_advisor.game.action_text import action_label
from poker_advisor.game.cards import hand_class
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import capitalised
from poker_advisor.game.spot import Spot
from poker_advisor.session.requests import Control, Request
from poker_advisor.session.view import TableView
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.grid import GRID_KINDS, draw_frequencies
from poker_advisor.ui.overlay.page import BODY, HEADER, Host, Page

RECAP_ROW = 19


class PreflopGrid(Page):
    title = "Preflop range"

    def __init__(self, host: Host, spot: Spot) -> None:
        super().__init__(host)
        self._spot = spot
        self._frequencies: Frequencies = {}
        self._message = "Looking it up…"
        host.shared.mailbox.work(partial(preflop_frequencies, spot), self._receive)  # The first one loads the tables.

    def outlives(self, old: TableView, new: TableView) -> bool:
        return grid_spot(new) == self._spot

    def draw(self, canvas: Canvas) -> None:
        if not self._frequencies:
            canvas.paragraph(BODY, self._message)
            return
        hand = hand_class(self._spot.hole) if self._spot.hole else None
        box = Box(BODY.x - 4, HEADER + 2, 13 * 22, 13 * 19)
        draw_frequencies(canvas, box, self._frequencies, hand)
        x, width = box.right + 9, BODY.right - box.right - 3
        canvas.text(x, box.y + 12, hand or "", theme.TITLE)
        canvas.text(x, box.y + 32, self._spot.position, theme.SMALL, theme.MUTED)
        used = [kind for kind in GRID_KINDS if any(shares.get(kind) for shares in self._frequencies.values())]
        mine = self._frequencies.get(hand or "", {})
        for row, kind in enumerate(used):
            y = box.y + 62 + 42 * row
            canvas.panel(Box(x, y - 5, 10, 10), theme.ACTION_FILLS[kind], 2)
            canvas.text(x + 15, y, kind.capitalize(), theme.SMALL, theme.SOFT, width=width - 15)
            if mine:
                canvas.text(x + 15, y + 17, f"{mine.get(kind, 0):.0%}", theme.LEAD, theme.ACTION_COLOURS[kind])

    def _receive(self, outcome: Future[Frequencies]) -> None:
        try:
            self._frequencies = outcome.result()
        except AdvisorError as error:
            self._message = str(error)
        self.host.paint()


class RecapPage(Page):
    title = "Recap"

    def draw(self, canvas: Canvas) -> None:
        draw_recap(canvas, BODY, self.host.view, self.host.send)


def draw_recap(canvas: Canvas, box: Box, view: TableView, send: Callable[[Request], None]) -> float:
    """The decisions that fit, mistakes and the latest first, played beside advised; returns the height used."""
    street, played, advised = box.x, box.x + 82, box.x + 192
    for x, heading in ((street, recap_title(view).upper()), (played, "YOU PLAYED"), (advised, "ADVISED")):
        canvas.text(x, box.y + 8, heading, theme.TAG, theme.MUTED)
    width = canvas.text(box.right, box.y + 8, "COST", theme.TAG, theme.MUTED, "e")
    canvas.area(Box(box.right - width, box.y, width, RECAP_ROW), tip=COST_BASIS)
    shown = recap_rows(view, most=max(1, int(box.height // RECAP_ROW) - 1))
    for row, decision in enumerate(shown, start=1):
        y, spot, advice = box.y + 8 + row * RECAP_ROW, decision.spot, decision.advice
        canvas.text(street, y, capitalised(recap_street(view, decision)), colour=theme.MUTED, width=80)
        did = action_label(spot, decision.played) if decision.played else "not seen"
        canvas.text(played, y, did, colour=theme.TEXT if decision.played else theme.MUTED, width=106)
        if advice:
            best = action_label(spot, advice.action)
            canvas.text(advised, y, best, colour=theme.ACTION_COLOURS[advice.action.kind], width=106)
        else:
            canvas.text(advised, y, "no advice", colour=theme.MUTED)
        stored = (view.client.stores_hands or view.client.is_site) and (view.ended or spot.hand_id != view.hand_id)
        tip = [*advice.reasons[:2], *mix_lines(spot, advice)] if advice else []
        tip += ["Click to open this hand in the application."] * stored
        click = partial(_open_hand, view, spot.hand_id, send) if stored else None
        canvas.area(Box(box.x, y - RECAP_ROW / 2, box.width, RECAP_ROW), f"hand {spot.hand_id}", click, "\n".join(tip))
        cost, tone = recap_cost(decision)
        canvas.text(box.right, y, cost, theme.BODY, theme.TONE_COLOURS[tone], "e", 60)
    return (len(shown) + 1) * RECAP_ROW


def _open_hand(view: TableView, hand_id: str, send: Callable[[Request], None]) -> None:
    send(Control.KEEP)
    open_page(hand_page(view.client.site, hand_id))
