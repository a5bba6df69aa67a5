"""Options that several commands take."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from poker_advisor.app.structures import named_prizes, saved_structures
from poker_advisor.game.figures import MOST_BB, typed_number
from poker_advisor.game.notation import Terms, read_stacks
from poker_advisor.game.prizes import MAX_FIELD
from poker_advisor.workers import cores

_MAX_BUDGET = 3600
_LEAST_RAKE = 0.5  # Percent. Below it, a bare number is likelier a fraction.

Command = TypeVar("Command", bound=Callable[..., Any])


class Number(click.ParamType[float]):
    """As people type one: `2.5`, `2,5`, `1,250`, or with its unit. With `percent`, that is what `1%` stands for."""

    name = "number"

    def __init__(self, least: float, most: float, unit: str = "", *, percent: float = 0, example: str = "") -> None:
        self.least, self.most, self.unit, self.percent, self.example = least, most, unit, percent, example

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text, factor = str(value).strip().lower().removesuffix(self.unit), 1.0
        if self.percent and text.endswith("%"):
            text, factor = text[:-1], self.percent
        number = typed_number(text)
        with suppress(ValueError):
            number = float(text)
        if number is None or not self.least <= number * factor <= self.most:
            wanted = f"a number from {self.least:,.0f} to {self.most:,.0f}{self.unit and f' ({self.unit})'}"
            self.fail(f"give {wanted}, not {str(value)[:20]!r}{self.example and f', such as: {self.example}'}")
        return number * factor


BIG_BLINDS = Number(0, MOST_BB, "bb")


def _table_size(text: str) -> int:
    """`6`, `6max`, `9-handed` or `HU`."""
    if not (found := re.fullmatch(r"(\d{1,9})[ -]?(?:max|handed)?|hu|heads[ -]?up", text.strip().lower())):
        raise ValueError(f"give a number from 2 to 10, not {text[:20]!r}")
    return int(found[1] or 2)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines for scripts.")
history_paths = click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one, in this order."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def _day_option(name: str, text: str) -> Callable[[Command], Command]:
    day = click.DateTime(["%Y-%m-%d"])
    return click.option(name, type=day, metavar="YYYY-MM-DD", callback=lambda _, __, at: at and at.date(), help=text)


site_and_day_options = together(
    click.option("--site", help="Only this site, as `hands` names it."),
    _day_option("--since", "From this day."),
    _day_option("--until", "Up to and including this day."),
)


def budget_option(default: float) -> Callable[[Command], Command]:
    seconds = Number(0, _MAX_BUDGET, "s")
    return click.option(
        "--budget", type=seconds, default=default, show_default=True, help="Seconds to think a decision."
    )


class _RakePercent(Number):
    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        percent = super().convert(value, param, ctx)
        if 0 < percent < _LEAST_RAKE and "%" not in str(value):
            self.fail(f"give a percentage, such as 5, not the fraction {value}; or write {value}% if that is meant")
        return percent


rake_option = click.option(
    "--rake",
    type=(_RakePercent(0, 100, "%", example="--rake 5 3"), Number(0, 1000, "bb", example="--rake 5 3")),
    metavar="PERCENT CAP_BB",
    help="The rake to assume, such as 5 3, or 0 0 for none.",
)
threads_option = click.option(
    "--threads", type=click.IntRange(1, 256), default=cores, metavar="N", help="[default: all cores]"
)
players_option = click.option(
    "--players", type=_table_size, metavar="N", help="Players dealt in, 2 to 10.  [default: 6]"
)
stacks_option = click.option("--stacks", type=read_stacks, metavar="TEXT", help="Stacks that differ: 'BTN 12, BB 30'.")


def _payouts(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    named_prizes(text)
    return text


payouts_option = click.option(
    "--payouts",
    "--prizes",
    callback=_payouts,
    metavar="PRIZES",
    help="A tournament's prizes, first place first, such as 50,30,20; or a name that `prizes` lists.",
)
bounty_option = click.option(
    "--bounty", metavar="TEXT", help="On each head, in the money of the prizes: 5, or 'progressive 5, BTN 20'."
)
players_left_option = click.option(
    "--players-left", "--left", type=click.IntRange(2, MAX_FIELD), metavar="N", help="In the whole tournament."
)
_TERMS = {
    "rake": rake_option,
    "ante_bb": click.option("--ante", "ante_bb", type=BIG_BLINDS, metavar="BB", help="Each player's ante."),
    "bb_ante_bb": click.option(
        "--bb-ante", "bb_ante_bb", type=BIG_BLINDS, metavar="BB", help="What the big blind antes for the table."
    ),
    "payouts": payouts_option,
    "bounty": bounty_option,
    "players_left": players_left_option,
    "average_stack_bb": click.option(
        "--average-stack",
        "average_stack_bb",
        type=BIG_BLINDS,
        metavar="BB",
        help="Of all who are left.  [default: this table's]",
    ),
}


level_hands_option = click.option(
    "--level-hands",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Of a sit-and-go: hands until the blinds rise.  [default: 6]",
)


prize_options = together(payouts_option, bounty_option, players_left_option)
terms_options = together(*_TERMS.values())


def terms_and_details(options: dict[str, Any]) -> tuple[Terms, dict[str, Any]]:
    """Of the options that were given, those of `terms_options` and the others."""
    details = {name: value for name, value in options.items() if value is not None}
    return Terms(
        **{name: details.pop(name) for name in _TERMS if name in details}, saved=cache(saved_structures)
    ), details
