"""`poker-live prizes`: list prize structures, save one under a name, or say what stacks are worth in one."""

import click
from rich.table import Table

from poker_advisor.app.structures import save_structure, saved_structures, stack_values
from poker_advisor.cli.options import Number, bounty_option, json_option, payouts_option, players_left_option
from poker_advisor.cli.output import console, emit, printable, table_of
from poker_advisor.game.figures import number
from poker_advisor.game.format import Field
from poker_advisor.game.payouts import STANDARD
from poker_advisor.game.prizes import Structure, amount_text, prize_figures

_CHIPS = Number(0, 1e12)


@click.command()
@click.argument("stacks", metavar="[STACK]...", nargs=-1, type=_CHIPS)
@payouts_option
@bounty_option
@players_left_option
@click.option("--average-stack", type=_CHIPS, metavar="CHIPS", help="Of all who are left.  [default: this table's]")
@click.option("--save", metavar="NAME", help="Keep the prizes and the bounty, for --payouts NAME in any command.")
@click.option("--delete", metavar="NAME", help="Forget a saved structure.")
@json_option
def command(
    stacks: tuple[float, ...],
    payouts: str | None,
    bounty: str | None,
    players_left: int | None,
    average_stack: float | None,
    save: str | None,
    delete: str | None,
    as_json: bool,
) -> None:
    """List the prize structures, save one under a name, or show what each STACK is worth in one.

    \b
    Examples:
      poker-live prizes --payouts '$500, $300, $200, 4-6: $100' --save "Friday game"
      poker-live prizes 5000 3000 2000 --payouts "Friday game"
    """
    given = Structure(payouts or "", bounty or "").looked_up(saved_structures)
    if average_stack and not players_left:
        raise click.UsageError("--average-stack needs --players-left")
    if delete is not None:
        save_structure(delete, None)
    if save is not None:
        save_structure(save, given)
    if stacks:
        _show_values(stacks, given, Field(players_left, average_stack) if players_left else None, as_json)
    elif (payouts or bounty) and save is None:
        _list({"": given}, as_json)
    else:
        _list({name: Structure(prizes) for name, prizes in STANDARD.items()} | saved_structures(), as_json)


def _list(structures: dict[str, Structure], as_json: bool) -> None:
    table = Table.grid(padding=(0, 2))
    for name, structure in structures.items():
        game = structure.format()
        if as_json:
            row = {"name": name, "payouts": game.payouts, "currency": game.currency, "bounty": structure.bounty or None}
            emit(row | {"saved": bool(name) and name not in STANDARD})
        table.add_row(printable(name), prize_figures(game))
    if not as_json:
        console().print(table)


def _show_values(stacks: tuple[float, ...], given: Structure, left: Field | None, as_json: bool) -> None:
    game = given.format(left=left)
    values, pool = stack_values(stacks, game)
    table = table_of("Stack", "Worth", "Of the pool", words=0, ruled=False)
    for stack, value in zip(stacks, values, strict=True):
        if as_json:
            emit({"stack": stack, "money": round(value, 6), "pool_pct": round(100 * value / pool, 6)})
        table.add_row(number(stack), amount_text(value, game.currency), f"{100 * value / pool:#.4g}%")
    if not as_json:
        console().print(table)
