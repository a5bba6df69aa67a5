"""A live table in the terminal: its decisions on standard output, and its questions on standard error."""

import threading
from collections import Counter
from collections.abc import Callable
from typing import Any

from poker_advisor.app.modes import SITES_RULE
from poker_advisor.cli.decisions import decision_row, decision_text
from poker_advisor.cli.output import emit, printable, warn
from poker_advisor.cli.system import pipe_was_closed
from poker_advisor.game.action_text import action_text
from poker_advisor.game.cards import cards_text
from poker_advisor.game.decision import Decision
from poker_advisor.game.rake import rake_figures, rake_text
from poker_advisor.session.services import Output
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import TableView

NOTICE = f"{SITES_RULE} Coach mode is on: advice shows only after each hand. Choose with --mode coach or --mode advice."

PRINTING = threading.Lock()  # Whoever holds it is heard before the table's thread says what follows from their move.


class Printer(Output):
    def __init__(self, on_closed: Callable[[], None], *, as_json: bool, notice: bool = True) -> None:
        """`on_closed` is called when nobody reads the output any more. `notice` states the sites' rule, once."""
        self._on_closed, self._as_json, self._notice = on_closed, as_json, notice
        self._last: dict[str, TableView] = {}
        self._turns: Counter[str] = Counter()
        self._printed: dict[str, Decision] = {}
        self._recapped: dict[str, list[Decision]] = {}

    def decided(self, decision: Decision) -> None:
        self._turns[decision.table] += 1
        self._print_decision(decision)

    def show(self, view: TableView) -> None:
        last = self._last.get(view.table) or TableView(view.table, view.client, view.settings)
        self._last[view.table] = view
        if view.notice and self._notice:
            self._notice = False
            warn(NOTICE)
        news = view.status.problem or last.status.problem or not view.decision
        if view.status != last.status and view.status.text and news:
            warn(f"{view.table}: {view.status.text}")
        if not (self._as_json or view.entry):
            self._show_revision(view)
        if view.removed:
            del self._turns[view.table]
        if not self._as_json:
            self._show_questions(view, last)
            self._show_recaps(view)

    def _show_recaps(self, view: TableView) -> None:
        """Each decision once, when its advice is final. One that comes during a later hand names its own."""
        printed = [recap for recap in self._recapped.get(view.table, ()) if recap in (*view.missed, *view.recap)]
        whole = all(recap.advice and recap.advice.final for recap in view.recap)
        for recap in (*view.missed, *(view.recap if whole else ())):
            if recap.advice and recap.advice.final and recap not in printed:
                printed.append(recap)
                if view.mode is Mode.COACH or recap.loss_bb:
                    self._print(recap_text(recap, late=recap in view.missed))
        self._recapped[view.table] = printed

    def _show_revision(self, view: TableView) -> None:
        """Print a turn again when cards or corrections came after it was printed."""
        if view.spot and view.advice and view.advice.final and self._turns[view.table] == view.decision:
            printed = self._printed[view.table]
            if printed.spot != view.spot or printed.advice is None:
                self._print_decision(Decision(view.spot, advice=view.advice, table=view.table))

    def _show_questions(self, view: TableView, last: TableView) -> None:
        if view.proposal and view.proposal != last.proposal:
            warn(f"{view.table}: are your cards {cards_text(view.proposal)}? Type y or n.")
        if view.window_choices and view.window_choices != last.window_choices:
            warn(f"{view.table}: several windows could hold hand {view.hand_id}. Type your cards.")
        if view.needs and view.needs != last.needs and not (view.entry and view.entry.typed.problem):
            warn(f"{view.table}: {view.needs}")

    def _print_decision(self, decision: Decision) -> None:
        last, self._printed[decision.table] = self._printed.get(decision.table), decision
        if not self._as_json and rake_figures(decision.spot) != (rake_figures(last.spot) if last else ""):
            self._print(printable(f"{decision.table}, rake: {rake_text(decision.spot)}"))
        if self._as_json:
            self._print(decision_row(decision.spot, decision.advice) | {"table": decision.table})
        else:
            typed = (view := self._last.get(decision.table)) is not None and view.entry is not None
            self._print(decision_text(decision.spot, decision.advice, in_bb=typed))

    def _print(self, result: str | dict[str, Any]) -> None:
        try:
            with PRINTING:
                if isinstance(result, str):
                    print(result, flush=True)
                else:
                    emit(result)
        except OSError as error:
            if not pipe_was_closed(error):
                raise
            self._on_closed()


def recap_text(recap: Decision, *, late: bool = False) -> str:
    spot = recap.spot
    advised = action_text(spot, recap.advice.action) if recap.advice else "unknown"
    played = f"you played {action_text(spot, recap.played)}, " if recap.played else ""
    cost = f" (cost {recap.loss_bb:.1f} bb)" if recap.loss_bb else ""
    hand = f" of hand {spot.hand_id}" if late else ""
    return printable(f"  Recap{hand}, {spot.street.label}: {played}the advice was {advised}{cost}")
