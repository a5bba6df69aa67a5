"""Manual entry under the overlay: what is asked for, the seats with their chips, and the keys."""

from functools import partial

from poker_advisor.app.entry_text import awaited
from poker_advisor.app.preferences import Command
from poker_advisor.game.figures import capitalised, money
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Kind
from poker_advisor.session.requests import Press
from poker_advisor.session.typed.ending import contenders
from poker_advisor.session.typed.hand import TypedHand
from poker_advisor.session.typed.keys import BACK, SEAT, Field, cursor, wanted_cards
from poker_advisor.session.typed.seating import HERO, SCALE
from poker_advisor.session.view import Entry, TableView
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.overlay.page import BODY, WIDTH, Host, Page
from poker_advisor.ui.overlay.seats import HEADINGS, ROW, draw_headings, draw_name, draw_statistics

_PROMPT, _BUTTONS = 40, 34
_STATISTICS = 2  # As many as there is room for.
_BETTING = {"f": "Fold", "c": "Call", "r": "Raise", "a": "All-in", " ": "Skip"}
_SHOWDOWN = {"w": "Won", "l": "Lost", "=": "Split"}
_NAMES = {" ": "Space", BACK: "Back"}
_KEYS = {
    "ahks": "Cards, when asked for. H: yours again",
    "F  C  A": "Fold; check or call; all-in",
    "R 150": "Bet or raise to; then Enter, B, % or X",
    "1 to 0, ↑ ↓": "Pick a seat. Those passed check or fold",
    "Space": "Skip to your turn, or to the next cards",
    "Enter": "You did as advised",
    "W  L  =": "You or the picked seat won; you lost; split",
    "N": "Next hand. Whoever faces a bet has folded",
    "Backspace": "Undo",
    "S  D": "Stack; button: yours or the picked seat's",
    "O  P": "The picked seat is out or in; posts",
    "E  I": "Edit the table; outs and likely hands",
}


class KeysPage(Page):
    title = "Keys"

    def draw(self, canvas: Canvas) -> None:
        for row, (keys, meaning) in enumerate(_KEYS.items()):
            y = BODY.y + 8 + 20 * row
            canvas.text(BODY.x, y, keys, theme.SMALL._replace(bold=True), theme.ACCENT, width=76)
            canvas.text(BODY.x + 78, y, meaning, theme.SMALL, theme.SOFT, width=BODY.width - 72)


def entry_height(view: TableView) -> int:
    assert view.entry
    return _PROMPT + HEADINGS * bool(view.hud) + ROW * len(view.entry.typed.table.chairs) + _BUTTONS


def draw_entry(host: Host, entry: Entry, top: float) -> None:
    canvas, typed = host.canvas, entry.typed
    asked, hint = _prompt(host, entry)
    canvas.text(BODY.x, top + 13, asked, theme.LEAD, theme.TEXT if host.has_keyboard else theme.MUTED, width=BODY.width)
    colour = theme.WARNING if entry.refusal or not host.has_keyboard else theme.MUTED
    canvas.text(BODY.x, top + 30, entry.refusal or hint, theme.SMALL, colour, width=BODY.width)
    top += _PROMPT
    if host.view.hud:
        draw_headings(host, top, host.shared.preferences.statistics[:_STATISTICS])
        top += HEADINGS
    for seat in range(HERO, len(typed.table.chairs) + 1):
        _draw_seat(host, entry, seat, Box(0, top + (seat - HERO) * ROW, WIDTH, ROW))
    keys = _SHOWDOWN if typed.table.big_blind_seat and contenders(typed) else _BETTING
    keys = keys | {BACK: "Undo", "n": "Next"}
    row = BODY._replace(y=top + ROW * len(typed.table.chairs) + 3, width=BODY.width - 23, height=27)
    for (key, label), cell in zip(keys.items(), row.columns(len(keys), 3), strict=True):
        canvas.button_base(cell, label, partial(_press, host, key))
        canvas.text(cell.centre[0], cell.y + 8, _NAMES.get(key, key.upper()), theme.TAG, theme.ACCENT, "center")
        canvas.text(cell.centre[0], cell.y + 20, label, theme.SMALL, theme.TEXT, "center")
    canvas.button(Box(row.right + 3, row.y, 20, row.height), "?", lambda: host.open(KeysPage(host)), tip="All the keys")


def _press(host: Host, key: str) -> None:
    host.window.take_keyboard(host.canvas)
    host.send(Press(key))


def _prompt(host: Host, entry: Entry) -> tuple[str, str]:
    typed, draft = entry.typed, entry.draft
    cards = wanted_cards(typed, draft, has_cards=host.view.hole is not None or HERO not in typed.hand.live)
    who, caret = capitalised(typed.table.who(cursor(typed, draft))), f"{draft.text}_"
    if cards:
        what = "Your cards" if cards is Field.HOLE else Street(typed.hand.street + 1).label.capitalize()
        asked, hint = f"{what}: {caret}", "A rank and a suit for each, such as ah ks"
    elif draft.field is Field.RAISE:
        asked = f"{who}: {'raise to' if typed.hand.level else 'bet'} {caret}"
        hint = "Enter for chips · B big blinds · % of the pot · X times the bet"
    elif draft.field:
        asked = f"{who}: {draft.field} {caret}"
        hint = {
            Field.ALL_IN: "The street's total, or just Enter for the stack below",
            Field.STACK: "What is left behind. Enter for chips · B big blinds",
        }.get(draft.field, "The amount, or just Enter for a big blind or a missing small blind")
    elif draft.seat:
        asked, hint = f"{who}: _", "An action, or S stack · D dealer · O out or in · P post · W won"
    else:
        asked, hint = (
            capitalised(awaited(typed)),
            "A digit picks another seat" * (typed.hand.to_act not in (None, HERO)),
        )
        hint = "E sets the table up" if typed.problem else hint
    key = host.shared.hotkeys.keys.get(Command.TYPE)
    return asked, hint if host.has_keyboard else f"To type, click here{f' or press {key}' * bool(key)}"


def _draw_seat(host: Host, entry: Entry, seat: int, row: Box) -> None:
    canvas, typed, y = host.canvas, entry.typed, row.centre[1]
    chair, position = typed.possible.table.chair(seat), typed.table.positions.get(seat)
    player = typed.hand.seats[seat] if position else None
    if entry.draft.seat == seat or (player and not entry.draft.seat and typed.hand.to_act == seat):
        canvas.fill(row, theme.CONTROL)
    ink = theme.SOFT if player and not player.folded else theme.FAINT
    canvas.text(BODY.x, y, str(seat % 10), theme.TAG, theme.ACCENT)
    canvas.text(BODY.x + 14, y, position or "", theme.TAG, ink)
    stats = next((each for each in host.view.hud if each.seat == seat), None)
    name = row._replace(x=BODY.x + 48, width=58 if host.view.hud else 100)
    if stats:
        draw_name(host, stats, name)
        draw_statistics(host, stats, row, host.shared.preferences.statistics[:_STATISTICS])
    else:
        label = chair.name or ("You" if seat == HERO else "")
        canvas.text(name.x, y, label, theme.STRONG if seat == HERO else theme.BODY, ink, width=name.width)
    right = name.right + (56 if host.view.hud else 80)
    if player:
        canvas.text(right, y, "~" * (not chair.exact) + money(player.stack, SCALE), theme.SMALL, ink, "e", 56)
    did, colour = _last_action(typed, seat) if player else ("out" * chair.out, theme.FAINT)
    canvas.text(right + 8, y, did, theme.SMALL, colour, width=80 if host.view.hud else 120)
    canvas.area(row._replace(width=right), f"seat {seat}", partial(_press, host, f"{SEAT}{seat}"))


def _last_action(typed: TypedHand, seat: int) -> tuple[str, str]:
    """On this street. One that the advice takes for granted is a question."""
    player, real = typed.hand.seats[seat], typed.possible.steps
    if implied := next((step for step in typed.ahead.steps[len(real) :] if step.seat == seat), None):
        return f"{implied.kind}s?", theme.MUTED
    if player.folded:
        return "folded", theme.FAINT
    kind = next((step.kind for step in reversed(real) if (step.seat, step.street) == (seat, typed.hand.street)), None)
    word = "all-in" if not player.stack else kind or "posts" * bool(player.bet)
    bet = f" {money(player.bet, SCALE)}" * bool(player.bet)
    return f"{word}{bet}", theme.ACTION_COLOURS[kind or Kind.RAISE] if kind or not player.stack else theme.MUTED
