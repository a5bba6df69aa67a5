"""`poker-live study`: open a spot on the application's Study page, or print its solution."""

from typing import IO

import click

from poker_advisor.app.address import page_of
from poker_advisor.app.review import open_reviews
from poker_advisor.cli.app import run_application
from poker_advisor.cli.options import json_option
from poker_advisor.cli.output import emit
from poker_advisor.coach.study.spot_text import MAX_BYTES, first_spot
from poker_advisor.game.errors import AdvisorError, SpotError
from poker_advisor.game.spot import Spot
from poker_advisor.text import decode


@click.command()
@click.argument("source", type=click.File("rb"), required=False, metavar="[FILE|-]")
@click.option("--mistake", metavar="ID", help="Open this decision of a review. The report gives the id.")
@click.option("--memory", type=click.IntRange(1), metavar="MB", help="Refuse a larger tree.  [default: 2000]")
@json_option
def command(source: IO[bytes] | None, mistake: str | None, memory: int | None, as_json: bool) -> None:
    """Walk through any hand in the browser, or edit the ranges and solve a spot of your own.

    FILE holds a spot's JSON, as `advise` reads it. --json opens no page, and prints the spot's solution.

    \b
    Examples:
      poker-live study
      poker-live study --mistake 3f9c2a71b0de
      poker-live study spot.json
    """
    if source and mistake:
        raise click.UsageError("give a file or --mistake, not both")
    spot = _read(source) if source else None
    with open_reviews() as store:
        decision = store.decision(mistake) if mistake else None
    if as_json:
        from poker_advisor.cli.study_json import study_row  # Brings Numba.

        emit(study_row(decision.spot, decision.played, memory) if decision else study_row(spot, None, memory))
        return

    from poker_advisor.app.browser.study import spot_choices  # Brings NumPy.

    choices = {"mistake": decision.id} if decision else spot_choices(spot) if spot else {}
    run_application(page_of("study", **choices, memory=memory))


def _read(source: IO[bytes]) -> Spot:
    try:
        return first_spot(decode(source.read(MAX_BYTES)))
    except AdvisorError as error:
        raise SpotError(f"{getattr(source, 'name', 'standard input')}: {error}") from error
