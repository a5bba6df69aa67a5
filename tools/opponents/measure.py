"""The figures of docs/opponents.md: `python -m tools.opponents.measure FOLDER MODEL [OTHER]...`.

MODEL is from `fit --leave-out`. The shipped one has seen every session, which would flatter it.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import numpy as np

from poker_advisor.cli.model_report import show_scores
from poker_advisor.game.hand import Hand
from poker_advisor.opponents.adaptation import Doubles
from poker_advisor.opponents.counting import count_hand
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.model_file import read_model
from poker_advisor.opponents.network import Model
from poker_advisor.opponents.nodes import FIRST_SIZE, Node
from poker_advisor.opponents.profile import stranger
from poker_advisor.opponents.scoring import KINDS, Predictor, adapting, as_strangers, frequency_table, score
from poker_advisor.opponents.stats import Counts
from poker_advisor.sources.histories.record import HandRecord
from tools.opponents.population import population_of, records_in


def told_nothing(predict: Predictor) -> Predictor:
    """As for a typed spot, which has neither a format nor stakes."""

    def blind(line: Line) -> list[Doubles]:
        decisions = (each._replace(node=each.node._replace(game_type=None, stakes=None)) for each in line.decisions)
        return predict(line._replace(decisions=tuple(decisions)))

    return blind


def remembered(predictors: dict[str, Predictor], lines: Sequence[Line]) -> dict[str, Predictor]:
    """All are asked about one line before the next, while its boards are still in the cache."""
    known = {id(line): {name: predict(line) for name, predict in predictors.items()} for line in lines}

    def recall(name: str) -> Predictor:
        return lambda line: known[id(line)][name]

    return {name: recall(name) for name in predictors}


def regulars(lines: Iterable[Line]) -> list[Line]:
    """The first 200 lines of a fifth of the players who have 50, on the sites whose names last."""
    by_name = defaultdict(list)
    for line in lines:
        if line.name.startswith(("pokerstars", "winamax")):
            by_name[line.name].append(line)
    return [line for own in [own for own in by_name.values() if len(own) >= 50][::5] for line in own[:200]]


def show_rough_shares(lines: Iterable[Line]) -> None:
    """The three kinds of decision by which `search/trees.py` ranks a tree's branches."""
    counts: dict[str, Doubles] = defaultdict(lambda: np.zeros(len(KINDS)))
    for _, node, outcome in (decision for line in lines for decision in line.decisions):
        cold = not node.board and not node.acted and node.behind
        counts["unopened" if not node.to_call_bb else "cold" if cold else "invested"][min(outcome, FIRST_SIZE)] += 1
    print("\n" + "; ".join(f"{name} {np.round(row / row.sum(), 2)}" for name, row in counts.items()))


def show_usual_rates(records: Iterable[HandRecord]) -> None:
    totals = Counts()
    for record in records:
        if record.tournament is None and len(record.start.seats) == 6:
            seats = count_hand(Hand.replay(record.tokens))
            totals = sum((seat.counts for seat in seats if seat.seat != record.start.hero), totals)
    print("\n" + ", ".join(f"{name} {rate.share:.2f}" for name, rate in totals.rates.items()))


def show_cost() -> None:
    began = time.process_time()
    for number in range(1000):
        stranger().policy(Node((45, 24, 6), 9, 3, 50 + number / 10, raises=1))
    print(f"\nCPU time: {time.process_time() - began:.3f} ms for a policy on a known flop.")


def show_all(taught: Sequence[Line], left_out: Sequence[Line], model: Model, files: Sequence[Path]) -> None:
    judged, known = as_strangers(model), "model"
    every = {"frequency table": frequency_table(taught)} | {str(file): as_strangers(read_model(file)) for file in files}
    every = remembered(every | {known: judged, "game unknown": told_nothing(judged)}, left_out)
    show_scores({name: score(each, left_out) for name, each in every.items()}, as_json=False, details=())
    named, pair = regulars(left_out), {"as strangers": every[known], "adapting": adapting(model)}
    show_scores({name: score(each, named) for name, each in pair.items()}, as_json=False, details=())
    show_rough_shares(taught)
    show_cost()


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("files", metavar="[OTHER]...", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(folder: Path, model: Path, files: tuple[Path, ...]) -> None:
    records = list(records_in(folder))
    show_all(*population_of(records), read_model(model), files)
    show_usual_rates(records)


if __name__ == "__main__":
    main()
