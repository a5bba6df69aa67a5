"""`poker-live review`: grade played hands and write a report."""

import webbrowser
from pathlib import Path
from typing import Any

import click

from poker_advisor.app.review import DEFAULT_EFFORT, report_path, run_review
from poker_advisor.app.selection import MAX_HANDS, HandSelection
from poker_advisor.cli.options import json_option, prize_options, rake_option, site_and_day_options
from poker_advisor.cli.output import emit, printable, terminal_job, warn
from poker_advisor.cli.review_output import decision_json, print_summary
from poker_advisor.web.report import check_report_path, write_report


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--hero", metavar="NAME", help="Whose play to grade.  [default: the owner of each history]")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Where to write the HTML report.")
@click.option("--names", is_flag=True, help="Keep the opponents' names and the histories, with chat, in the report.")
@click.option("--open", "show", is_flag=True, help="Open the report in the browser.")
@click.option("--journal", is_flag=True, help="Review the turns that the overlay has followed.")
@click.option("--db", "database", type=click.Path(dir_okay=False, path_type=Path), help="Another database of hands.")
@site_and_day_options
@click.option("--stakes", help="Only these blinds, such as 0.05/0.10, or `tournament`.")
@click.option("--last", type=click.IntRange(1, MAX_HANDS), metavar="N", help="Only the latest N hands.")
@rake_option
@prize_options
@click.option(
    "--effort",
    type=click.IntRange(0, 3),
    default=DEFAULT_EFFORT,
    show_default=True,
    help="How deeply to solve. Each step takes up to four times as long.",
)
@click.option("--workers", type=click.IntRange(1, 60), help="Processes that solve.  [default: one a core]")
@json_option
def command(
    out: Path | None, show: bool, names: bool, effort: int, workers: int | None, as_json: bool, **chosen: Any
) -> None:
    """Grade played hands and write a report.

    PATH is a hand history, a folder or a zip. Without one, the imported hands are reviewed, or the journal if there
    are none. Each decision is graded by the EV it lost, from what the player could know then. Grades are kept: stop
    with Ctrl+C and the same command goes on where it was. `poker-live drill` brings the mistakes back.

    \b
    Examples:
      poker-live review HandHistory --open
      poker-live review --last 500 --out report.html
      poker-live review hands.txt --hero Alice --json
    """
    selection = HandSelection(**chosen)
    if selection.journal and (selection.paths or selection.hero or selection.site):
        raise click.UsageError("--journal holds your own turns as advised: it takes no PATH, --hero or --site")
    out = out or (report_path() if show or not as_json else None)
    if out:
        check_report_path(out)
    try:
        with terminal_job() as job:
            review = run_review(selection, job, effort=effort, workers=workers)
    except KeyboardInterrupt:
        warn("Stopped. The grades so far are kept, and the same command goes on from there.")
        raise
    if out:
        write_report(out, review.hands, effort, names=names)
    if as_json:
        for hand in review.hands:
            for decision in hand.decisions:
                emit(decision_json(hand, decision))
    else:
        for summary in review.summaries:
            print_summary(summary)
            print(end="\n" * (len(review.summaries) > 1))
        print(printable(f"Report: {out}") + ("" if show else "  (--open shows it)"))
    if out and show and not webbrowser.open(out.resolve().as_uri()):
        warn(f"No browser was found: open {out} yourself.")
