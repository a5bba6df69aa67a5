"""`preflop`: the strategy of a spot for all 169 hands."""

from typing import Any

import click
import numpy as np
from rich.text import Text

from poker_advisor.app.advice import told_spot
from poker_advisor.cli.inputs import Question, answer_each
from poker_advisor.cli.options import (
    BIG_BLINDS,
    json_option,
    players_option,
    stacks_option,
    terms_and_details,
    terms_options,
)
from poker_advisor.cli.output import console, emit, printable
from poker_advisor.game.action_text import bb_text, betting_text
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.notation import read_spot
from poker_advisor.game.prizes import prize_figures
from poker_advisor.game.situations import action_name
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.grid import Grid, preflop_grid, push_fold_grid
from poker_advisor.strategy.reasons.prizes import prize_reasons, prize_value

_CELL = 5  # Characters to a hand. Each is coloured for a fifth of the hand's play.
_UNREACHED = 0.05  # A hand that gets here less often than this, beside the likeliest, is left blank.
_WORDS = {Kind.RAISE: "raise", Kind.BET: "raise", Kind.CALL: "call", Kind.CHECK: "call", Kind.FOLD: "fold"}
_STYLES = {
    "A": "bright_white on dark_magenta",
    "R": "bright_white on red3",
    "C": "black on green3",
    ".": "grey70 on grey19",
}


@click.command()
@click.argument("source", metavar="[FILE | -]", required=False)
@click.option("--position", "--pos", metavar="SEAT", help="Your seat: UTG, HJ, CO, BTN, SB, BB...  [default: BTN]")
@players_option
@click.option("--stack", type=BIG_BLINDS, metavar="BB", help="Everyone's stack.  [default: 100]")
@stacks_option
@click.option("--actions", metavar="TEXT", help="What has happened: 'CO raise 2.5, BTN call'. Folds may go.")
@terms_options
@click.option("--push-fold", is_flag=True, help="Solve the game in which everyone moves all-in or folds.")
@json_option
def command(source: str | None, push_fold: bool, as_json: bool, **details: Any) -> None:
    """Show the preflop strategy for one spot, or for each spot of a JSON Lines file (- is standard input).

    \b
    Examples:
      poker-live preflop --position CO --players 9 --ante 0.125 --stack 40
      poker-live preflop --position BB --actions "BTN raise 2.5"
      poker-live preflop --pos BB --players 4 --stack 10 --payouts 50,30,20 --actions "BTN all-in"
      poker-live preflop spots.jsonl --push-fold --json
    """

    def answer(question: Question) -> None:
        spot = read_spot(question, terms)
        grid = push_fold_grid(spot) if push_fold else preflop_grid(spot)
        if as_json:
            emit({"id": question.get("id")} | _row(spot, grid))
        else:
            _show(spot, grid)

    terms, given = terms_and_details(details)
    if source is None:
        answer(told_spot(given))
    elif given:
        raise AdvisorError(f"--{next(iter(given))} describes one spot and cannot be used with a file of spots")
    else:
        answer_each(source, answer, as_json=as_json)


def _row(spot: Spot, grid: Grid) -> dict[str, Any]:
    words = ("raise", "call", "fold")
    sums = np.array([[_WORDS[action.kind] == word for action in grid.actions] for word in words])

    prizes = prize_value(spot)

    def by_hand(values: list[float], digits: int = 4) -> dict[str, float]:
        return {name: round(value, digits) for name, value in zip(HAND_CLASSES, values, strict=True)}

    return {
        "strategy": {
            name: dict(zip(words, shares, strict=True))
            for name, shares in zip(HAND_CLASSES, (sums @ grid.mix).T.round(4).tolist(), strict=True)
        },
        "total_pct": dict(zip(words, (100 * sums @ grid.totals).round(2).tolist(), strict=True)),
        "actions": [
            {
                "action": str(action.kind),
                "to_bb": action.to and spot.bb(action.to),
                "p": by_hand(p),
                "ev_bb": by_hand(ev),
            }
            | ({"ev_pool_pct": by_hand(list(map(prizes.pool_pct, ev)), 6)} if prizes else {})
            for action, p, ev in zip(grid.actions, grid.mix.tolist(), grid.ev_bb.tolist(), strict=True)
        ],
        "reach": by_hand((grid.reach / grid.reach.max()).tolist()),
        "source": grid.source,
    }


def _show(spot: Spot, grid: Grid) -> None:
    screen = console()
    coloured = screen.color_system is not None and not screen.no_color
    marks = [_mark(spot, action) for action in grid.actions]
    screen.print(Text(_title(spot), "bold"), soft_wrap=True)
    for row in range(13):
        cells = [_cell(grid, hand, marks, coloured) for hand in range(13 * row, 13 * row + 13)]
        screen.print(Text(" ").join(cells), soft_wrap=True)
    for action, mark, total in reversed(list(zip(grid.actions, marks, grid.totals, strict=True))):
        size = f" to {bb_text(spot, action.to)}" if action.to else ""
        key = Text("   ", _STYLES[mark]) if coloured else Text(mark)
        screen.print(key + Text(f" {total:6.1%}  {action_name(spot, action)}{size}"))
    if prizes := prize_value(spot):
        screen.print(" ".join([f"Prizes: {prize_figures(spot.format)}.", *prize_reasons(spot, prizes)]), soft_wrap=True)
    mixed = "" if coloured else " A small letter is a hand's likeliest play where it mixes."
    screen.print(Text(f"From the {grid.source}.{mixed}\n", "dim"), soft_wrap=True)


def _title(spot: Spot) -> str:
    story = betting_text(spot)
    name = f"{printable(spot.hand_id)}: " if spot.hand_id else ""
    table = f"{spot.position} of {len(spot.players)}, {bb_text(spot, spot.me.starting_stack)}"
    return f"{name}{table}, {'after ' + story if story else 'first in'}"


def _mark(spot: Spot, action: Action) -> str:
    if action.kind.aggressive:
        return "A" if action.to == spot.max_raise_to else "R"
    return "." if action.kind is Kind.FOLD else "C"


def _cell(grid: Grid, hand: int, marks: list[str], coloured: bool) -> Text:
    name, mix = HAND_CLASSES[hand], grid.mix[:, hand]
    if grid.reach[hand] < _UNREACHED * grid.reach.max():
        return Text(f" {name}".ljust(_CELL), "grey30") if coloured else Text(" " * _CELL)
    if not coloured:
        mark = marks[mix.argmax()]
        return Text(f"{name:<4}{mark if mix.max() > 0.9 else mark.lower().replace('.', 'f')}")
    cell = Text(f" {name}".ljust(_CELL))
    for place, action in enumerate(np.searchsorted(np.cumsum(mix), 1 - (np.arange(_CELL) + 0.5) / _CELL)):
        cell.stylize(_STYLES[marks[action]], place, place + 1)
    return cell
