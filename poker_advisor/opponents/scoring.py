"""How well actions are predicted by one who cannot see the cards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import Range
from poker_advisor.opponents.adaptation import Doubles
from poker_advisor.opponents.features import holdings
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.network import Model
from poker_advisor.opponents.nodes import CALLS, FIRST_SIZE, FOLDS, OUTCOMES, Node
from poker_advisor.opponents.profile import Profile

KINDS = ("fold", "check or call", "bet or raise")
CALIBRATION_BINS = 5

Predictor = Callable[[Line], list[Doubles]]  # For each decision the outcomes' chances, knowing only earlier ones.


class Bin(NamedTuple):
    predicted: float
    happened: float
    predictions: int


class Score(NamedTuple):
    """Losses are nats a decision. All but `sized_log_loss` are over the three `KINDS`."""

    decisions: int
    log_loss: float
    sized_log_loss: float
    accuracy: float
    confusion: list[list[int]]  # [what happened][the likeliest]
    calibration: list[Bin]

    @property
    def calibration_error(self) -> float:
        """The mean gap between a stated chance and how often the thing happened."""
        gaps = sum(abs(part.predicted - part.happened) * part.predictions for part in self.calibration)
        return gaps / (len(KINDS) * self.decisions)


def frequency_table(lines: Iterable[Line]) -> Predictor:
    """The baseline: how often each outcome followed, by street and by the action faced."""
    counts: dict[object, Doubles] = defaultdict(lambda: np.full(len(OUTCOMES), 0.5))

    def row(node: Node) -> Doubles:
        return counts[len(node.board), min(node.raises, 3), node.to_call_bb > 0]

    for line in lines:
        for _, node, outcome in line.decisions:
            row(node)[outcome] += 1
    return lambda line: [_shares(row(node) * node.open_outcomes) for _, node, _ in line.decisions]


def as_strangers(model: Model) -> Predictor:
    stranger = Profile(model)
    return lambda line: predictions(stranger, line)


def adapting(model: Model) -> Predictor:
    """Each line is predicted from the player's earlier lines, and only then learned from."""
    profiles: dict[str, Profile] = {}

    def predict(line: Line) -> list[Doubles]:
        profile = profiles.get(line.name) or Profile(model)
        profiles[line.name] = Profile(model, profile.belief.after(model, line))
        return predictions(profile, line)

    return predict


def predictions(profile: Profile, line: Line) -> list[Doubles]:
    weights, predicted = Range.full().weights, []
    for _, node, outcome in line.decisions:
        policy = profile.policy(node)
        weights = _shares(weights * holdings(node.board).possible)
        predicted.append(policy @ weights)
        weights *= policy[outcome] + 1e-9
    return predicted


def score(predict: Predictor, lines: Sequence[Line]) -> Score:
    sized = np.array([chances for line in lines for chances in predict(line)])
    outcomes = np.array([decision.outcome for line in lines for decision in line.decisions])
    chances, kinds = by_kind(sized), np.minimum(outcomes, FIRST_SIZE)
    confusion = np.zeros((len(KINDS), len(KINDS)), np.int64)
    np.add.at(confusion, (kinds, chances.argmax(axis=1)), 1)
    happened = np.eye(len(KINDS))[kinds]
    bins = np.minimum(chances * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.intp)
    parts = (bins == number for number in np.unique(bins))
    return Score(
        decisions=len(kinds),
        log_loss=_log_loss(chances, kinds),
        sized_log_loss=_log_loss(sized, outcomes),
        accuracy=float(confusion.trace() / len(kinds)),
        confusion=confusion.tolist(),
        calibration=[Bin(float(chances[part].mean()), float(happened[part].mean()), int(part.sum())) for part in parts],
    )


def by_kind(sized: Doubles) -> Doubles:
    """From [decision, outcome] to [decision, kind]."""
    chances: Doubles = np.add.reduceat(sized, (FOLDS, CALLS, FIRST_SIZE), axis=1)
    return chances


def _log_loss(chances: Doubles, happened: NDArray[np.intp]) -> float:
    return float(-np.log(chances[np.arange(len(happened)), happened] + 1e-12).mean())


def _shares(weights: Doubles) -> Doubles:
    shares: Doubles = weights / weights.sum()
    return shares
