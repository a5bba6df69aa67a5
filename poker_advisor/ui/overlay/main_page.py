"""The overlay's main page: what to do now, and why."""

import string
from functools import partial

from poker_advisor.app.modes import visible_advice
from poker_advisor.app.recap import recap_rows, recap_summary
from poker_advisor.app.table_text import equilibrium_text, equity_text, headline_of, mix_lines, ranked, spot_line
from poker_advisor.game.action_text import short_action
from poker_advisor.game.advice import Advice
from poker_advisor.game.rake import rake_text
from poker_advisor.game.spot import Spot
from poker_advisor.session.requests import Control
from poker_advisor.session.view import Corrections, Phase
from poker_advisor.strategy.grading import is_close
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.cards import draw_cards
from poker_advisor.ui.overlay.chrome import moved_keys
from poker_advisor.ui.overlay.corrections import CorrectionsForm
from poker_advisor.ui.overlay.details import RECAP_ROW, RecapPage, draw_recap
from poker_advisor.ui.overlay.page import BODY, HEADER, Host, Page
from poker_advisor.ui.overlay.picker import BoardPicker, HolePicker
from poker_advisor.ui.overlay.prompts import Prompt
from poker_advisor.ui.overlay.seats import style_of, summary
from poker_advisor.ui.overlay.table_form import TableForm

_CARDS = Box(BODY.x, HEADER + 2, 83, 54)
_HEADLINE = Box(_CARDS.right + 12, _CARDS.y, BODY.right - _CARDS.right - 12, _CARDS.height)
_BOARD = Box(BODY.x, _CARDS.bottom + 7, 153, 20)
_LINE = theme.BODY.leading
_SMALL_LINE = theme.SMALL.leading
_LEAST_SHARE = 0.01
_LEANS = "The advice leans on how people play. This is what the equilibrium does, which no opponent can exploit."
_HELP = "Click the cards or the board to enter them yourself. Drag this window by any empty part to move it."


def draw_main_page(host: Host, prompt: Prompt | None) -> None:
    """`prompt` is one that a compact overlay has no room for."""
    canvas, view = host.canvas, host.view
    draw_cards(canvas, _CARDS, view.proposal or view.hole or (), 2)
    canvas.area(_CARDS, "cards", lambda: host.open(HolePicker(host)), "Your cards. Click to enter them, or type ahks")
    if prompt:
        canvas.text(_HEADLINE.x, _HEADLINE.y + 15, prompt.title, theme.TITLE, theme.WARNING)
        canvas.text(_HEADLINE.x, _HEADLINE.y + 42, prompt.summary, colour=theme.SOFT, width=_HEADLINE.width)
        canvas.button(Box(_HEADLINE.right - 76, _HEADLINE.y + 3, 76, 25), "Answer", partial(host.open, prompt), True)
    elif view.proposal:
        _draw_proposal(host)
    else:
        _draw_headline(host)
    if not host.compact:
        _draw_board(host)
        _draw_rest(host, Box(BODY.x, _BOARD.bottom + 7, BODY.width, BODY.bottom - _BOARD.bottom - 3))


def warm_up(host: Host) -> None:
    """Load the fonts and cards, for which the first advice would otherwise wait. Nothing of this reaches the screen."""
    canvas = host.canvas
    if not canvas.winfo_exists():
        return
    for style in (theme.HUGE, theme.LEAD, theme.STRONG, theme.BODY, theme.SMALL, theme.TAG):
        canvas.measure(string.printable.strip(), style)
    for card in range(4):
        draw_cards(canvas, _CARDS, [card], 2)
        draw_cards(canvas, _BOARD, [card], 5, gap=2)
    host.paint()


def _draw_proposal(host: Host) -> None:
    host.canvas.text(_HEADLINE.x, _HEADLINE.y + 10, "Are these your cards?", theme.TITLE, theme.WARNING)
    yes, no = _HEADLINE._replace(y=_HEADLINE.bottom - 27, height=27).columns(2)
    # The keys are named only while they would come here: Enter is a bet in some clients.
    labels = ("Yes (Enter)", "No (Esc)") if host.has_keyboard else ("Yes", "No")
    host.canvas.button(yes, labels[0], partial(host.send, Control.ACCEPT_SCAN), chosen=True)
    host.canvas.button(no, labels[1], partial(host.send, Control.REFUSE_SCAN))


def _draw_headline(host: Host) -> None:
    canvas, view, box = host.canvas, host.view, _HEADLINE
    headline, advice = headline_of(view), visible_advice(view)
    if not (advice and view.spot):
        between = host.compact and view.phase is not Phase.TURN
        recap = recap_summary(view) if between and recap_rows(view) else ""
        detail, colour = headline.detail or recap, theme.TONE_COLOURS[headline.tone]
        canvas.text(box.x, box.y + (11 if detail else 27), headline.title, theme.TITLE, colour)
        canvas.paragraph(Box(box.x, box.y + 24, box.width, 2 * _LINE), detail)
        if view.needs:
            canvas.area(box, "needs", lambda: host.open(_mending(host)), detail)
        return
    sizes = [theme.HUGE, theme.TextStyle(23, bold=True)] * advice.final + [theme.TITLE]
    style = next((size for size in sizes if canvas.measure(headline.title, size) <= box.width), sizes[-1])
    canvas.text(box.x, box.y + 16, headline.title, style, theme.TONE_COLOURS[headline.tone], width=box.width)
    if not advice.final:
        tag = canvas.tag(box.x, box.y + 43, "FIRST GUESS", theme.WARNING)
        canvas.text(tag.right + 6, box.y + 43, "Wait: still thinking…", colour=theme.WARNING)
        return
    right = box.right
    if other := equilibrium_text(view.spot, advice):
        room = box.width - canvas.measure(headline.detail, theme.LEAD) - 18
        other = other if canvas.measure(other, theme.TAG) <= room else other.replace("Equilibrium", "Eq.")
        tag = canvas.tag(right - canvas.measure(other, theme.TAG) - 12, box.y + 43, other, theme.SOFT)
        canvas.area(tag, tip=_LEANS)
        right = tag.x - 6
    elif is_close(view.spot, advice):
        tag = canvas.tag(right - canvas.measure("CLOSE", theme.TAG) - 12, box.y + 43, "CLOSE", theme.ACCENT)
        canvas.area(tag, tip="Another action is nearly as good:\n" + "\n".join(mix_lines(view.spot, advice)))
        right = tag.x - 6
    canvas.text(box.x, box.y + 43, headline.detail, theme.LEAD, theme.SOFT, width=right - box.x)
    if host.compact:
        _draw_mix(canvas, Box(box.x, box.bottom - 1, box.width, 4), view.spot, advice)


def _mending(host: Host) -> Page:
    view = host.view
    if view.entry and view.entry.typed.problem:
        return TableForm(host)
    return CorrectionsForm(host) if view.hole else HolePicker(host)


def _draw_board(host: Host) -> None:
    canvas, view = host.canvas, host.view
    draw_cards(canvas, _BOARD, view.board, 5, gap=2)
    canvas.area(_BOARD, "board", lambda: host.open(BoardPicker(host)), "The board. Click to enter or correct it")
    box = Box(_BOARD.right + 8, _BOARD.y, BODY.right - _BOARD.right - 8, _BOARD.height)
    corrected = view.corrections != Corrections()
    if view.spot:
        text = spot_line(view.spot)
        style = theme.BODY if canvas.measure(text, theme.BODY) <= box.width else theme.TextStyle(10)
        canvas.text(box.right, box.centre[1], text, style, theme.ACCENT if corrected else theme.SOFT, "e", box.width)
        tip = f"{text}\nRake: {rake_text(view.spot)}" + "\nIncludes your corrections." * corrected
        canvas.area(box, "situation", None if view.entry else lambda: host.open(CorrectionsForm(host)), tip)


def _draw_rest(host: Host, box: Box) -> None:
    """Each part takes what it needs from the top. The last line is about the hotkeys or the opponent."""
    canvas, view, advice = host.canvas, host.view, visible_advice(host.view)
    facts = [(label, text) for label, text in (("You have", view.holding), ("You lose to", view.beaten_by)) if text]
    last, colour = _last_line(host)
    reserved = _SMALL_LINE * (len(facts) + bool(last))
    y = box.y
    if advice and view.spot:
        _draw_mix(canvas, box._replace(height=24), view.spot, advice)
        y += 27 + _draw_equity(canvas, box._replace(y=y + 27), view.spot, advice)
        y += _draw_reasons(canvas, Box(box.x, y, box.width, box.bottom - y - reserved - 4), advice) + 4
    elif view.status.problem and canvas.measure(view.status.text, theme.SMALL) > box.width:
        room = Box(box.x, y + 4, box.width, box.height - reserved - 8)
        y += canvas.paragraph(room, view.status.text, colour=theme.WARNING) + 10
    elif recap_rows(view) and view.phase is not Phase.TURN:
        room = Box(box.x, y + 2, box.width, box.height - reserved - 8)
        used = draw_recap(canvas, room, view, host.send)
        if used < (len(recap_rows(view)) + 1) * RECAP_ROW:
            canvas.area(room._replace(height=RECAP_ROW), "recap", lambda: host.open(RecapPage(host)), "Show them all")
        y += used + 6
    elif not (view.hole or view.entry or view.reading):
        canvas.paragraph(Box(box.x, y + 4, box.width, 2 * _SMALL_LINE), _HELP, theme.SMALL, theme.MUTED)
    for label, text in facts:
        canvas.text(box.x, y + _SMALL_LINE / 2, label, theme.SMALL, theme.MUTED)
        reserved -= _SMALL_LINE
        height = max(_SMALL_LINE, min(2 * _SMALL_LINE, box.bottom - y - reserved))
        y += canvas.paragraph(Box(box.x + 68, y, box.width - 68, height), text, theme.SMALL)
    canvas.text(box.x, box.bottom - _SMALL_LINE / 2, last, theme.SMALL, colour, width=box.width)


def _last_line(host: Host) -> tuple[str, str]:
    view = host.view
    if not view.spot:
        return moved_keys(host), theme.WARNING
    bettors = [move.player for move in view.spot.raises if move.player in view.spot.opponents]
    rivals = [view.spot.players[index].seat for index in bettors[-1:] or view.spot.opponents]
    if len(rivals) == 1 and (seat := next((seat for seat in view.hud if seat.seat == rivals[0]), None)):
        colour = theme.STYLE_COLOURS.get(style_of(view, seat) or "", theme.MUTED)
        return " · ".join(filter(None, (summary(view, seat), seat.note))), colour
    return "", theme.MUTED


def _draw_equity(canvas: Canvas, box: Box, spot: Spot, advice: Advice) -> float:
    said = advice.reasons and f"have {advice.equity or 0:.0%} " in advice.reasons[0]
    text = equity_text(spot, advice) if advice.final and not said else ""
    width = canvas.text(box.x, box.y + 8, text, colour=theme.SOFT)
    tip = "Equity is your share of the pot at a showdown, against the hands that your opponents are likely to hold."
    canvas.area(box._replace(width=width, height=16), tip=tip)
    return 20 if text else 3


def _draw_mix(canvas: Canvas, box: Box, spot: Spot, advice: Advice) -> None:
    """A bar with a part for each action, as long as its share. A first guess has no colours."""
    left = box.x
    for place, choice in enumerate(choice for choice in ranked(advice) if choice.p >= _LEAST_SHARE):
        part = Box(left, box.y, choice.p * box.width - 1, box.height)
        fill = (
            theme.ACTION_FILLS[choice.action.kind] if box.height > _LINE else theme.ACTION_COLOURS[choice.action.kind]
        )
        canvas.fill(part, theme.blend(fill, theme.BACKGROUND, 0.3 * bool(place)) if advice.final else theme.PANEL)
        name, share = short_action(spot, choice.action), f"{choice.p:.0%}"
        labels = (f"{name} · {share}", name) if box.height > _LINE and advice.final else ()
        style = theme.SMALL if place else theme.STRONG
        for label in [label for label in labels if canvas.measure(label, style) <= part.width - 4][:1]:
            canvas.text(*part.centre, label, style, theme.WHITE, "center")
        left = part.right + 1
    canvas.area(box, tip="\n".join([*mix_lines(spot, advice), f"Rake: {rake_text(spot)}", f"From: {advice.source}"]))


def _draw_reasons(canvas: Canvas, box: Box, advice: Advice) -> float:
    """The first reason always, and the second if all of it fits."""
    used, shown = 0.0, 0
    for place, reason in enumerate(advice.reasons[:2]):
        room = Box(box.x, box.y + used, box.width, box.height - used)
        if place == 0 or len(canvas.wrap(reason, theme.BODY, box.width, 9)) * _LINE <= room.height:
            used += canvas.paragraph(
                room, reason, colour=theme.MUTED if not advice.final else theme.SOFT if place else theme.TEXT
            )
            shown += 1
    if shown < len(advice.reasons):
        canvas.area(box._replace(height=used), tip="\n".join(advice.reasons))
    return used
