"""`poker-live model`: train, compare and try opponent models."""

from pathlib import Path
from typing import Any

import click

from poker_advisor.app.advice import told_spot
from poker_advisor.app.models import (
    FEWEST_HANDS,
    MOST_HANDS,
    compare_models,
    current_model,
    stored_profile,
    train_model,
)
from poker_advisor.cli.import_ import database_option
from poker_advisor.cli.model_report import show_prediction, show_scores
from poker_advisor.cli.options import json_option
from poker_advisor.cli.output import printable, terminal_job, warn
from poker_advisor.game.notation import read_spot
from poker_advisor.opponents.model_file import read_model
from poker_advisor.opponents.profile import Profile

_MODEL_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_hands_option = click.option(
    "--hands",
    default=20_000,
    type=click.IntRange(FEWEST_HANDS, MOST_HANDS),
    show_default=True,
    metavar="N",
    help="How many of the latest hands to use.",
)


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Train, compare and try the models that predict what opponents do.

    \b
    Examples:
      poker-live model train
      poker-live model compare
      poker-live model try --position BB --actions "BTN raise 2.5" --player Villain7
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


@command.command()
@database_option
@_hands_option
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write it here, and do not put it to use.")
@click.option(
    "--seed", default=0, type=click.IntRange(0), show_default=True, help="The same seed gives the same model."
)
@json_option
def train(database: Path, hands: int, out: Path | None, seed: int, as_json: bool) -> None:
    """Fit the shipped model to the opponents in your database.

    A fifth of the players are left out. The new model is put to use only if it predicts them better than the shipped.

    \b
    Example:
      poker-live model train --hands 50000
    """
    with terminal_job() as job:
        scores, path = train_model(database, hands, job, out=out, seed=seed)
    show_scores(scores, as_json, details=(), extras={"trained": {"file": path and str(path)}})
    if as_json:
        return
    if path:
        print(printable(f"Wrote {path}." + ("" if out else " It is used from the next start; delete it to go back.")))
    else:
        print("It is no better than the shipped model, so nothing was written. More hands may help.")


@command.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=_MODEL_FILE)
@database_option
@_hands_option
@json_option
def compare(files: tuple[Path, ...], database: Path, hands: int, as_json: bool) -> None:
    """Score models on the players that training leaves out.

    The rows are a frequency table, the shipped model, yours and each FILE, with and without adapting to each player.

    \b
    Example:
      poker-live model compare old.npz
    """
    own = current_model(warn)
    with terminal_job() as job:
        scores = compare_models(own, files, database, hands, job)
    show_scores(scores, as_json, details=scores)


@command.command("try")
@click.option("--position", "--pos", default="BTN", show_default=True, metavar="SEAT", help="Who is to act.")
@click.option("--actions", default="", metavar="TEXT", help="The story so far: 'CO raise 2.5, BB call / BB check'.")
@click.option("--board", metavar="CARDS", help="The flop, turn and river so far, such as Ad7c2h.")
@click.option("--hole", metavar="CARDS", help="Their cards.  [default: the range that their actions imply]")
@click.option("--players", default=6, show_default=True, help="Players dealt in, 2 to 10.")
@click.option("--stack", default=100.0, show_default=True, metavar="BB", help="Everyone's stack at first.")
@click.option("--player", metavar="NAME", help="Adapt to this player's hands in the database.")
@click.option("--model", "file", type=_MODEL_FILE, help="A model file, if not the one in use.")
@database_option
@json_option
def try_(player: str | None, file: Path | None, database: Path, as_json: bool, **story: Any) -> None:
    """Show what a player is likely to do in a spot, and what they hold when they do it.

    \b
    Example:
      poker-live model try --pos BB --board Kd8c3h --actions "BTN raise 2.5, BB call / BB check, BTN bet 2"
    """
    spot = read_spot(told_spot(story))
    model = read_model(file) if file else current_model(warn)
    show_prediction(Profile(model) if player is None else stored_profile(model, database, player), spot, as_json)
