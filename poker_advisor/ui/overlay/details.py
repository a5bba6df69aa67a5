"""Pages that only show: the preflop grid, every opponent's line and the whole recap."""

import logging
import threading
from functools import partial

from poker_advisor.game.cards import hand_class
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.spot import Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import Recap, TableView
from poker_advisor.ui import theme, wording
from poker_advisor.ui.grid import draw_grid
from poker_advisor.ui.overlay.page import BODY, HEADER, Frequencies, GridLookup, Host, Page
from poker_advisor.ui.surface import Box, Surface

log = logging.getLogger(__name__)

RECAP_ROW = 19
_NEGLIGIBLE_BB = 0.05
_LEGEND = (Kind.RAISE, Kind.CALL, Kind.CHECK, Kind.FOLD)


def grid_spot(view: TableView) -> Spot | None:
    """The spot whose grid may be shown: a grid gives the best action away, so coach mode has none."""
    allowed = view.mode is Mode.ADVICE and not view.notice and not view.board
    return view.spot if allowed else None


class PreflopGrid(Page):
    title = "Preflop range"

    def __init__(self, host: Host, spot: Spot, lookup: GridLookup) -> None:
        super().__init__(host)
        self._spot = spot
        self._frequencies: Frequencies = {}
        self._message = "Looking it up…"
        threading.Thread(target=self._look_up, args=(lookup,), name="grid", daemon=True).start()

    def outlives(self, old: TableView, new: TableView) -> bool:
        return grid_spot(new) == self._spot

    def draw(self, surface: Surface) -> None:
        if not self._frequencies:
            surface.paragraph(BODY, self._message)
            return
        stripes = {
            hand: [(theme.ACTION_FILLS[kind], shares.get(kind, 0)) for kind in _LEGEND]
            for hand, shares in self._frequencies.items()
        }
        hand = hand_class(self._spot.hole) if self._spot.hole else None
        box = Box(BODY.x - 4, HEADER + 2, 13 * 22, 13 * 19)
        draw_grid(surface, box, stripes, hand, self._describe)
        x, width = box.right + 9, BODY.right - box.right - 3
        surface.text(x, box.y + 12, hand or "", theme.TITLE)
        surface.text(x, box.y + 32, self._spot.position, theme.SMALL, theme.MUTED)
        used = [kind for kind in _LEGEND if any(shares.get(kind) for shares in self._frequencies.values())]
        mine = self._frequencies.get(hand or "", {})
        for row, kind in enumerate(used):
            y = box.y + 62 + 42 * row
            surface.panel(Box(x, y - 5, 10, 10), theme.ACTION_FILLS[kind], 2)
            surface.text(x + 15, y, kind.capitalize(), theme.SMALL, theme.SOFT, width=width - 15)
            if mine:
                surface.text(x + 15, y + 17, f"{mine.get(kind, 0):.0%}", theme.LEAD, theme.ACTION_COLOURS[kind])

    def _describe(self, hand: str) -> str:
        shares = self._frequencies.get(hand, {})
        played = [f"{kind} {shares[kind]:.0%}" for kind in _LEGEND if shares.get(kind, 0) >= 0.005]
        return f"{hand}: {', '.join(played) or 'never gets here'}"

    def _look_up(self, lookup: GridLookup) -> None:
        """Off Tk's thread, since the first look-up loads the tables."""
        frequencies, message = None, "There is no grid for this spot."
        try:
            frequencies = lookup(self._spot)
        except AdvisorError as error:
            message = str(error)
        except Exception:
            log.exception("The preflop grid failed")
            message = "The grid could not be made: see the log file."
        self.host.desk.mailbox.post(partial(self._receive, frequencies or {}, message))

    def _receive(self, frequencies: Frequencies, message: str) -> None:
        self._frequencies, self._message = frequencies, message
        self.host.paint()


class Opponents(Page):
    title = "Opponents in the hand"

    def draw(self, surface: Surface) -> None:
        lines = self.host.view.hud or ("Nobody is in a hand with you.",)
        height = min(BODY.height / len(lines), 40)
        for row, line in enumerate(lines):
            surface.paragraph(BODY._replace(y=BODY.y + row * height, height=height), line, theme.SMALL)


class LastHand(Page):
    title = "Recap"

    def draw(self, surface: Surface) -> None:
        draw_recap(surface, BODY, self.host.view)


def recap_rows(view: TableView) -> tuple[Recap, ...]:
    return view.missed + view.recap


def draw_recap(surface: Surface, box: Box, view: TableView) -> float:
    """The decisions that fit, mistakes and the latest first, played beside advised; returns the height used."""
    street, played, advised = box.x, box.x + 82, box.x + 192
    for x, heading in (
        (street, "LAST HANDS" if view.missed else "LAST HAND"),
        (played, "YOU PLAYED"),
        (advised, "ADVISED"),
    ):
        surface.text(x, box.y + 8, heading, theme.TAG, theme.MUTED)
    surface.text(box.right, box.y + 8, "COST", theme.TAG, theme.MUTED, "e")
    recap, room = recap_rows(view), max(1, int(box.height // RECAP_ROW) - 1)
    wanted = sorted(range(len(recap)), key=lambda place: _is_mistake(recap[place]))[-room:]
    shown = [recap[place] for place in sorted(wanted)]
    for row, decision in enumerate(shown, start=1):
        y, spot, advice = box.y + 8 + row * RECAP_ROW, decision.spot, decision.advice
        when = _when(spot, named=bool(view.missed))
        surface.text(street, y, when[0].upper() + when[1:], colour=theme.MUTED, width=80)
        did = wording.action_words(spot, decision.played) if decision.played else "not seen"
        surface.text(played, y, did, colour=theme.TEXT if decision.played else theme.MUTED, width=106)
        if advice:
            best = wording.action_words(spot, advice.action)
            surface.text(advised, y, best, colour=theme.ACTION_COLOURS[advice.action.kind], width=106)
            tip = "\n".join((*advice.reasons[:2], *wording.mix_lines(spot, advice)))
            surface.area(Box(box.x, y - RECAP_ROW / 2, box.width, RECAP_ROW), tip=tip)
        else:
            surface.text(advised, y, "no advice", colour=theme.MUTED)
        cost, colour = _cost(decision)
        surface.text(box.right, y, cost, theme.BODY, colour, "e", 60)
    return (len(shown) + 1) * RECAP_ROW


def recap_summary(view: TableView) -> str:
    """The costliest decision in one line."""
    judged = [decision for decision in recap_rows(view) if decision.advice and decision.played]
    worst = max(judged, key=lambda decision: (_is_mistake(decision), decision.loss_bb or 0), default=None)
    title = "Last hands" if view.missed else "Last hand"
    if worst is None or worst.advice is None:
        return f"{title}: nothing to compare"
    if not _is_mistake(worst):
        return f"{title}: as advised"
    better = wording.action_words(worst.spot, worst.advice.action).lower()
    cost = f"; your play cost {wording.number(worst.loss_bb)} bb" if worst.loss_bb else ""
    return f"{title}, {_when(worst.spot, named=bool(view.missed))}: {better} was advised{cost}"


def _when(spot: Spot, *, named: bool) -> str:
    """Among the decisions of several hands, the cards tell which hand it was."""
    return f"{hand_class(spot.hole)} {spot.street.label}" if named and spot.hole else spot.street.label


def _is_mistake(decision: Recap) -> bool:
    if decision.loss_bb is not None:
        return decision.loss_bb >= _NEGLIGIBLE_BB
    return bool(decision.advice and decision.played and not decision.advice.share(decision.played.kind))


def _cost(decision: Recap) -> tuple[str, str]:
    if not (decision.advice and decision.played):
        return "", theme.MUTED
    if not _is_mistake(decision):
        return "fine", theme.GOOD
    if decision.loss_bb is None:
        return "differs", theme.WARNING
    return f"{wording.number(decision.loss_bb)} bb", theme.BAD if decision.loss_bb >= 1 else theme.WARNING
