"""The calibration of docs/opponents.md, by cross-validation: `python -m tools.opponents.calibration FOLDER`.

Each fold of sessions is predicted by a fit to the others, so every decision counts and none was seen. One fold alone
has too few rivers: chance moves their frequencies by several points. A single fit stands in for the mean of five.
"""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from poker_advisor.opponents.adaptation import Doubles
from poker_advisor.opponents.examples import Examples
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.model_file import default_model
from poker_advisor.opponents.nodes import FIRST_SIZE, SITUATIONS
from poker_advisor.opponents.profile import stranger
from poker_advisor.opponents.scoring import KINDS, as_strangers, by_kind
from poker_advisor.opponents.training import untrained
from tools.opponents.fit import FULL, prepared, trained
from tools.opponents.population import FOLD_COUNT, fold_of, named_lines, records_in

_COMMON = 500  # Decisions, which fix a frequency to about 2 points.


def chosen(rows: Examples, lines: NDArray[np.bool_]) -> Examples:
    decisions, guesses = lines.repeat(rows.lengths), lines.repeat(rows.lengths * rows.widths)
    return Examples(*(part[lines] for part in rows[:3]), *(part[decisions] for part in rows[3:-1]), rows.cards[guesses])


def unseen_chances(lines: Sequence[Line], folds: Sequence[int], rng: np.random.Generator) -> Doubles:
    """[decision, kind]. The shipped model only proposes the unseen cards, and their weights take its opinion out."""
    rows = prepared(lines, default_model(), rng)
    taught = (chosen(rows, np.not_equal(folds, fold)) for fold in range(FOLD_COUNT))
    predictors = [as_strangers(trained(untrained(rng), each, FULL, rng)) for each in taught]
    sized = [chances for line, fold in zip(lines, folds, strict=True) for chances in predictors[fold](line)]
    return by_kind(np.array(sized))


def show_calibration(lines: Sequence[Line], chances: Doubles) -> None:
    decisions = [decision for line in lines for decision in line.decisions]
    happened = np.eye(len(KINDS))[[min(each.outcome, FIRST_SIZE) for each in decisions]]
    errors, situations = chances - happened, np.array([each.node.situation for each in decisions])
    weights = np.array([stranger().weight(each.node) for each in decisions])
    print("Decisions; % fold, call, raise; a stranger's weight; the largest miss in points")
    for number, situation in enumerate(SITUATIONS):
        part = situations == number
        shares = " | ".join(f"{100 * share:.0f}" for share in happened[part].mean(axis=0))
        miss = 100 * np.abs(errors[part].mean(axis=0)).max()
        print(f"| {situation.capitalize()} | {part.sum():,} | {shares} | {np.median(weights[part]):.2f} | {miss:.1f} |")
    pools = np.array([f"{line.name.split()[0]} {node.stakes}" for line in lines for _, node, _ in line.decisions])
    parts = ((pools == pool) & (situations == number) for pool in set(pools) for number in range(len(SITUATIONS)))
    gaps = [np.abs(errors[part].mean(axis=0)).sum() / 2 for part in parts if part.sum() >= _COMMON]
    print(f"In one site's common situation at one stake, it misplaces {np.mean(gaps):.1%} of the play.")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    found = ((line, fold_of(record)) for record in records_in(folder) for line in named_lines(record))
    lines, folds = zip(*found, strict=True)
    show_calibration(lines, unseen_chances(lines, folds, np.random.default_rng(0)))


if __name__ == "__main__":
    main()
