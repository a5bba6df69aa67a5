"""`poker-live tournaments`: results in money."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import click
from rich.text import Text

from poker_advisor.app import tournaments as results
from poker_advisor.app.hands import NoHands
from poker_advisor.app.tournaments import Depth, Totals, decimal_text, money_text
from poker_advisor.cli.import_ import database_option
from poker_advisor.cli.options import json_option, site_and_day_options
from poker_advisor.cli.output import console, emit, terminal_job, tight_table
from poker_advisor.game.figures import counted, rounded
from poker_advisor.sources.tournaments.tournament import Kind, Tournament

_SHOWN = 10  # Of the latest tournaments, unless --last says otherwise.
_MONEY = ("buy_in", "fee", "bounty", "prize_pool", "ticket_value", "cost", "prize", "bounties_won", "won", "profit")


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@database_option
@site_and_day_options
@click.option("--kind", type=click.Choice(list(map(str, Kind)), case_sensitive=False), help="Only this kind.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest N.")
@click.option(
    "--by",
    type=click.Choice([*get_args(results.Grouping), "currency", "stack"], case_sensitive=False),
    help="Totals for each of these, or chip EV by stack depth.",
)
@json_option
def command(paths: tuple[Path, ...], database: Path, last: int | None, by: Any, as_json: bool, **chosen: Any) -> None:
    """Show tournament results in money: profit, ROI, finishes and chip EV.

    PATH is a file, a folder or a zip with tournament summaries and hands. Without one, the imported ones are shown.
    Currencies are never added together.

    \b
    Examples:
      poker-live tournaments TournSummary HandHistory
      poker-live tournaments --kind spin --by buy-in
    """
    with terminal_job(as_json=as_json) as job, results.open_tournaments(paths, database, job) as stored:
        played = results.select(stored, results.TournamentSelection(**chosen), job)[-(last or 0) :]
        depths = results.by_depth(stored, played) if by == "stack" or not (by or as_json) else []
    if by == "stack" and not depths:
        raise NoHands("none of these tournaments has hands: give or import their histories too")
    totals = results.totals(played, None if by in ("currency", "stack") else by)
    if as_json:
        rows = map(_depth_json, depths) if depths else (_totals_json(each, by) for each in totals)
        for row in rows if by else map(_tournament_json, played):
            emit(row)
        return
    if not by:
        _show("Latest tournaments", map(_tournament_cells, played[-(last or _SHOWN) :]), words=4)
    if by != "stack":
        _show("Results", (_totals_cells(each, by) for each in totals), words=1)
        if unknown := sum(each.profit is None for each in played):
            print(f"Left out: {counted(unknown, 'tournament')} whose cost or winnings are not known in one currency.\n")
    _show("Chip EV by effective stack, with all-ins at their equity", map(_depth_cells, depths), words=1)


def _tournament_json(tournament: Tournament) -> dict[str, object]:
    row: dict[str, object] = {"site": tournament.site, "tournament_id": tournament.id} | asdict(tournament)
    del row["id"]
    row |= {name: decimal_text(getattr(tournament, name)) for name in _MONEY}
    prizes = {str(place): decimal_text(prize) for place, prize in tournament.prizes.items()}
    return row | {"started": tournament.started and tournament.started.isoformat(), "prizes": prizes}


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)


def _totals_json(totals: Totals, by: str) -> dict[str, object]:
    row: dict[str, object] = {by.replace("-", "_"): totals.group, "currency": totals.currency}
    row["tournaments"] = totals.tournaments
    row |= {name: decimal_text(getattr(totals, name)) for name in ("cost", "won", "profit")}
    row |= {name: _percent(getattr(totals, name)) for name in ("roi", "roi_ci95", "in_the_money", "field_beaten")}
    return row | {"podium": totals.podium}


def _depth_json(depth: Depth) -> dict[str, object]:
    return asdict(depth) | {"ev_bb_per_100": rounded(depth.ev_bb_per_100, 2), "ci95": rounded(depth.ci95, 2)}


def _tournament_cells(each: Tournament) -> dict[str, str]:
    return {
        "Day": f"{each.started:%Y-%m-%d}" if each.started else "?",
        "Site": each.site,
        "Tournament": each.name or f"#{each.id}",
        "Kind": each.kind or "?",
        "Place": f"{each.place or '?'}/{each.entrants or '?'}",
        "Cost": "?" if each.cost is None else money_text(each.cost, each.currency),
        "Won": "?" if each.won is None else money_text(each.won, each.prize_currency or each.currency),
    }


def _totals_cells(totals: Totals, by: str | None) -> dict[str, str]:
    group = (totals.group or "unknown") if by not in (None, "currency") else totals.currency or "free"
    margin = "" if totals.roi_ci95 is None else f" ± {100 * totals.roi_ci95:,.0f}"
    return {
        (by or "currency").capitalize(): group,
        "Played": f"{totals.tournaments:,}",
        "Cost": money_text(totals.cost, totals.currency),
        "Profit": money_text(totals.profit, totals.currency, signed=True),
        "ROI": "–" if totals.roi is None else f"{totals.roi:+,.0%}{margin}",
        "In the\nmoney": f"{totals.in_the_money:.0%}",
        "Top\nthree": "/".join(map(str, totals.podium)),
        "Field\nbeaten": "–" if totals.field_beaten is None else f"{totals.field_beaten:.0%}",
    }


def _depth_cells(depth: Depth) -> dict[str, str]:
    margin = "–" if depth.ci95 is None else f"{depth.ci95:,.1f}"
    return {
        "Stack, bb": depth.stack_bb,
        "Hands": f"{depth.hands:,}",
        "bb/100": f"{depth.ev_bb_per_100:+,.1f}",
        "±": margin,
    }


def _show(title: str, cells: Iterable[dict[str, str]], words: int) -> None:
    if rows := list(cells):
        console().print(Text(title, "bold"), tight_table(rows, words, {"Tournament": "ellipsis"}), "", sep="\n")
