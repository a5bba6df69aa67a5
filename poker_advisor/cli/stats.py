"""`poker-live stats`: players' statistics from the database."""

import csv
import io
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import click
from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from poker_advisor.app.hands import open_hands, statistics
from poker_advisor.cli.import_ import database_option
from poker_advisor.cli.options import json_option, site_and_day_options
from poker_advisor.cli.output import console, emit, printable, terminal_job, tight_table
from poker_advisor.game.figures import counted, rounded
from poker_advisor.game.format import GAMES, GameType
from poker_advisor.game.positions import MAX_PLAYERS, Position, parse_position
from poker_advisor.opponents.hud import style
from poker_advisor.opponents.stats import FEW_CHANCES, STATISTICS, Counts, Rate
from poker_advisor.store.hands import Grouping, PlayerStats, Selection
from poker_advisor.text import spreadsheet_text

_SHOWN = 30  # Rows of the table for people, unless --limit says otherwise.
_COUNT = click.IntRange(1)
_ADJUSTED = "All-in\nadj."
_DROPPED = ("Fold\nc-bet", "Fold\n3-bet", "W$SD", _ADJUSTED, "Steal", "WTSD", "C-bet", "Aggr")  # From a narrow table.
_SHORT = {GameType.TOURNAMENT: "tourn.", None: "?"}  # A format, in a column.


@click.command()
@click.argument("player", required=False)
@database_option
@site_and_day_options
@click.option("--format", type=click.Choice(list(map(str, GameType)), case_sensitive=False), help="Only these games.")
@click.option(
    "--position", type=click.Choice([*map(str, Position), "MP"], case_sensitive=False), help="Only this seat."
)
@click.option("--stakes", help="Only these blinds, such as 0.05/0.10, or `tournament`.")
@click.option("--by", type=click.Choice(get_args(Grouping)), help="A row for each of these.")
@click.option("--min-hands", type=_COUNT, metavar="N", default=1, help="Leave out rows with fewer hands.")
@click.option("--limit", type=_COUNT, metavar="N", help=f"The most rows.  [default: {_SHOWN} in a table]")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")
@json_option
def command(
    database: Path, by: Grouping | None, min_hands: int, limit: int | None, as_csv: bool, as_json: bool, **chosen: Any
) -> None:
    """Show players' statistics from the database.

    Without PLAYER it lists those with the most hands. Shares are percentages of the chances that the player had.
    Cash games, tournaments and play money each have their own row.

    \b
    Examples:
      poker-live stats
      poker-live stats Hero --by position --since 2025-01-01
    """
    if as_csv and as_json:
        raise click.UsageError("choose one of --csv and --json")
    limit = limit and min(limit, sys.maxsize)
    player = chosen["player"] = chosen["player"] and chosen["player"].encode(errors="replace").decode()  # Stray bytes.
    chosen["position"] = chosen["position"] and parse_position(chosen["position"], MAX_PLAYERS)
    selection = Selection(**chosen)
    with terminal_job() as job:
        store = open_hands(database, job)
    with store:
        rows = statistics(store, selection, by, min(min_hands, sys.maxsize))
        if as_json:
            for row in islice(rows, limit):
                emit(_fields(row, by))
        elif as_csv:
            _write_csv(_fields(row, by) for row in islice(rows, limit))
        elif player is not None and by is None:
            for row in islice(rows, limit):
                console().print(_card(row))
        else:
            shown = islice(rows, limit or (_SHOWN if player is None else None))
            _show_table(list(shown), by, player)
            if next(rows, None):
                print("There are more rows: name a player, or use --limit or --csv.")


def _fields(row: PlayerStats, by: Grouping | None) -> dict[str, object]:
    counts = row.counts
    fields: dict[str, object] = {"player": row.player, "site": row.site, "format": row.format}
    if by:
        fields[by] = row.group
    fields["hands"] = counts.hands
    for name, rate in counts.rates.items():
        fields[name] = None if rate.share is None else round(100 * rate.share, 1)
        fields[f"{name}_chances"] = rate.chances
    for name in ("aggression_factor", "bb_per_100", "adjusted_bb_per_100"):
        fields[name] = rounded(getattr(counts, name), 2)
    return fields | {"style": style(counts) if by != "position" else None}


def _write_csv(rows: Iterable[dict[str, object]]) -> None:
    """In UTF-8 on every system, so that no name is lost."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    writer = csv.writer(sys.stdout)
    for number, row in enumerate(rows):
        if not number:
            writer.writerow(row)
        writer.writerow(
            spreadsheet_text(printable(value)) if isinstance(value, str) else value for value in row.values()
        )


def _percent(rate: Rate) -> str:
    return "–" if rate.share is None else f"{100 * rate.share:.0f}"


def _cells(row: PlayerStats, by: Grouping | None, player: str | None) -> dict[str, str]:
    """By heading."""
    cells = {"Player": row.player} if player is None else {}
    cells |= {"Site": row.site, "Game": _SHORT.get(row.format, str(row.format))}
    cells |= {by.capitalize(): row.group or "unknown"} if by else {}
    cells["Hands"] = f"{row.counts.hands:,}"
    for name, rate in row.counts.rates.items():
        if heading := STATISTICS[name].heading:
            cells[heading] = "~" * (0 < rate.chances < FEW_CHANCES) + _percent(rate)
    return cells | {"bb/100": f"{row.counts.bb_per_100:+.1f}", _ADJUSTED: f"{row.counts.adjusted_bb_per_100:+.1f}"}


def _show_table(shown: list[PlayerStats], by: Grouping | None, player: str | None) -> None:
    """With as many columns as the terminal has room for."""
    screen, title, rows = console(), player, [_cells(row, by, player) for row in shown]
    if len({row.format for row in shown}) == 1:  # It need not take a column.
        title = f"{player}, {GAMES[shown[0].format]}" if player else GAMES[shown[0].format].capitalize()
        rows = [{key: cell for key, cell in row.items() if key != "Game"} for row in rows]
    widths = {key: max(map(cell_len, (*key.split("\n"), *(row[key] for row in rows)))) + 1 for key in rows[0]}
    for heading in _DROPPED:
        if sum(widths.values()) > screen.width:
            del widths[heading]
    words = list(widths).index("Hands")
    table = tight_table(
        [{heading: row[heading] for heading in widths} for row in rows],
        words,
        dict.fromkeys(list(widths)[:words], "fold"),
    )
    table.title = title and Text(printable(title))
    screen.print(table, "")
    if any(row[heading].startswith("~") for row in rows for heading in list(widths)[words:]):
        print(f"~ marks a share of fewer than {FEW_CHANCES} chances.")
    if len(widths) < len(rows[0]):
        print("There are more columns: widen the terminal, or use --csv.")


def _card(row: PlayerStats) -> Table:
    counts: Counts = row.counts
    title = f"{row.player} on {row.site}, {GAMES[row.format]}: {style(counts) or 'too few hands for a style'}"
    table = Table("", "", "Sample", title=Text(printable(title)), title_justify="left", box=box.SIMPLE_HEAD)
    table.columns[1].justify = table.columns[2].justify = "right"
    for name, rate in counts.rates.items():
        table.add_row(
            STATISTICS[name].label, _percent(rate) + "%" * bool(rate.chances), f"{rate.times:,} of {rate.chances:,}"
        )
    hands = counted(counts.hands, "hand")
    table.add_row("Wins, in bb/100", f"{counts.bb_per_100:+.1f}", hands)
    table.add_row("The same with all-ins at their equity", f"{counts.adjusted_bb_per_100:+.1f}", hands)
    return table
