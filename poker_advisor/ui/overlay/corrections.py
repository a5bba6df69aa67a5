"""The form that corrects what the log says."""

from dataclasses import replace
from functools import partial

from poker_advisor.game.cards import cards_text, check_distinct, parse_board
from poker_advisor.game.figures import MOST_BB, USUAL_PLAYERS, FieldError, number, read_number
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, Position, positions
from poker_advisor.session.requests import Control, Request
from poker_advisor.session.view import Corrections, TableView
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.overlay.form import Form
from poker_advisor.ui.overlay.page import BODY, Host, same_hand

_LABELS = 66  # The width of the column of labels.
_AMOUNTS = {
    "Pot": "In big blinds: everything in the middle, with the bet that you face",
    "To call": "In big blinds: what a call would cost you; 0 when you can check",
    "Stack": "In big blinds: what you have left",
}


class CorrectionsForm(Form):
    title = "Correct this hand"

    def __init__(self, host: Host) -> None:
        self._draft = draft = host.view.corrections
        amounts = (draft.pot_bb, draft.to_call_bb, draft.stack_bb)
        texts = {name: "" if bb is None else number(bb) for name, bb in zip(_AMOUNTS, amounts, strict=True)}
        super().__init__(host, {"Board": cards_text(draft.board or (), " "), **texts})

    def outlives(self, old: TableView, new: TableView) -> bool:
        return same_hand(old, new)

    def draw(self, canvas: Canvas) -> None:
        rows = [Box(BODY.x + _LABELS, BODY.y + 30 * row, BODY.width - _LABELS, 24) for row in range(4)]
        for label, row in zip(("Players", "Opponents", "Position", "Board"), rows, strict=True):
            canvas.text(BODY.x, row.centre[1], label, theme.SMALL, theme.MUTED, width=_LABELS - 2)
        self._draw_choices(canvas, rows)
        self.put(canvas, "Board", rows[3])
        for (name, tip), column in zip(_AMOUNTS.items(), BODY._replace(y=BODY.y + 124).columns(3, 8), strict=True):
            self.put_labelled(canvas, name, f"{name}, in bb", tip, column)
        note = self.problem or "The pot includes the bet that you face. Whatever you leave empty comes from the log."
        colour = theme.WARNING if self.problem else theme.MUTED
        canvas.paragraph(BODY._replace(y=BODY.y + 173, height=30), note, theme.SMALL, colour)
        clear, undo, apply = BODY._replace(y=BODY.bottom - 28, height=26).columns(3, 8)
        canvas.button(
            clear, "Clear the hand", partial(self._send, Control.CLEAR), tip="Forget the cards and corrections"
        )
        corrected = self.host.view.corrections != Corrections()
        canvas.button(undo, "Reset", partial(self._send, Corrections()) if corrected else None)
        canvas.button(apply, "Apply", self.apply, chosen=True)

    @property
    def _players(self) -> int:
        spot = self.host.view.spot
        return self._draft.players or (len(spot.players) if spot else USUAL_PLAYERS)

    def _draw_choices(self, canvas: Canvas, rows: list[Box]) -> None:
        draft = self._draft
        for players, cell in zip(range(MIN_PLAYERS, MAX_PLAYERS + 1), rows[0].columns(9, 3), strict=True):
            choose = partial(self._choose_players, players)
            canvas.button(cell, str(players), choose, players == draft.players, "Players dealt in")
        for opponents, cell in enumerate(rows[1].columns(9, 3), start=1):
            chosen = opponents == draft.opponents
            change = partial(self._change, replace(draft, opponents=None if chosen else opponents))
            possible = opponents < self._players
            canvas.button(cell, str(opponents), change if possible else None, chosen, "Opponents still in the hand")
        seats = positions(self._players)
        gap, style = (3, theme.SMALL) if len(seats) < 9 else (2, theme.TextStyle(10))
        for position, cell in zip(seats, rows[2].columns(len(seats), gap), strict=True):
            chosen = position == draft.position
            change = partial(self._change, replace(draft, position=None if chosen else position))
            canvas.button(cell, _short(position), change, chosen, style=style)

    def _choose_players(self, players: int) -> None:
        self._draft = replace(self._draft, players=None if players == self._draft.players else players)
        position = self._draft.position if self._draft.position in positions(self._players) else None
        opponents = self._draft.opponents and min(self._draft.opponents, self._players - 1)
        self._change(replace(self._draft, position=position, opponents=opponents))

    def _change(self, draft: Corrections) -> None:
        self._draft = draft
        self.host.paint()

    def submit(self) -> None:
        texts = self.texts
        board = parse_board(texts["Board"]) if texts["Board"] else None
        check_distinct((*(board or ()), *(self.host.view.hole or ())))
        pot, to_call, stack = (read_number(texts[name], name, 0, MOST_BB) if texts[name] else None for name in _AMOUNTS)
        if pot == 0 or stack == 0:
            raise FieldError(f"The {'pot' if pot == 0 else 'stack'} must be more than 0")
        if pot and to_call and pot <= to_call:
            raise FieldError(f"The pot includes the bet, so it must be more than {number(to_call)}")
        self.host.send(replace(self._draft, board=board, pot_bb=pot, to_call_bb=to_call, stack_bb=stack))

    def _send(self, request: Request) -> None:
        self.host.send(request)
        self.host.open(None)


def _short(position: Position) -> str:
    """`+1` for the seat after UTG, which fits ten in a row."""
    return f"+{position[-1]}" if position[-1].isdigit() else position.value
