"""Fit the shipped opponent model: `python -m tools.opponents.fit FOLDER`.

The folder holds the real hands that docs/opponents.md credits, as `.phhs.gz` files. Only the fitted weights are kept.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from poker_advisor.cli.output import progress
from poker_advisor.game.format import GameType
from poker_advisor.opponents import support
from poker_advisor.opponents.examples import Examples, examples
from poker_advisor.opponents.features import Floats
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.model_file import DEFAULT_FILE, model_bytes
from poker_advisor.opponents.network import Model
from poker_advisor.opponents.training import Course, fit, untrained
from tools.opponents.population import population_of, records_in
from tools.opponents.styles import with_styles

OPEN_CARDS, ROUGH, FULL = Course(2500, 6e-3, 0.05), Course(3000, 4e-3, 0.05), Course(11_000, 4e-3, 0.12)
TEACHERS, TAUGHT = 5, Course(16_000, 4e-3, 0.01)
OPEN_SITE = "bovada"  # Its records show every card.


def guesser(lines: Sequence[Line], rng: np.random.Generator) -> Model:
    """A first model to guess unseen cards with: from the hands that show every card, and then some of the others."""
    model = untrained(rng)
    shown = [line for line in lines if line.name.startswith(OPEN_SITE)]
    model = trained(model, prepared(shown, model, rng), OPEN_CARDS, rng)
    some = [line for number, line in enumerate(lines) if number // 100 % 5 == 0]
    return trained(model, prepared(some, model, rng), ROUGH, rng)


def distilled(rows: Examples, rng: np.random.Generator) -> Model:
    """In rare spots one fit's predictions hang on its seed. The mean of several does not, and one network learns it."""
    teachers = tuple(trained(untrained(rng), rows, FULL, rng) for _ in range(TEACHERS))
    return trained(teachers[0], rows, TAUGHT._replace(teachers=teachers), rng)


def prepared(lines: Sequence[Line], model: Model, rng: np.random.Generator) -> Examples:
    with progress("Guessing cards", 1) as advance:
        return examples(lines, model, rng, advance)


def trained(model: Model, rows: Examples, course: Course, rng: np.random.Generator) -> Model:
    with progress("Fitting", 1) as advance:
        return fit(model, rows, course, rng, advance)


def support_of(lines: Sequence[Line]) -> Floats:
    """The few two-handed cash hands are of people who wait for a table to fill. They say little of heads-up players."""
    nodes = (decision.node for line in lines for decision in line.decisions)
    return support.counted(node for node in nodes if node.players > 2 or node.game_type is GameType.TOURNAMENT)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", default=DEFAULT_FILE, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seed", default=0)
@click.option("--leave-out", is_flag=True, help="Leave out the sessions on which `measure` judges a fit.")
def main(folder: Path, out: Path, seed: int, leave_out: bool) -> None:
    taught, left_out = population_of(records_in(folder))
    lines, rng = taught if leave_out else taught + left_out, np.random.default_rng(seed)
    model = distilled(prepared(lines, guesser(lines, rng), rng), rng)
    out.write_bytes(model_bytes(with_styles(replace(model, support=support_of(lines)), lines)))
    print(f"Fitted to {sum(len(line.decisions) for line in lines):,} decisions.")


if __name__ == "__main__":
    main()
