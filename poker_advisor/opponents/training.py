"""Fitting the network to lines, with Adam in NumPy.

What is made likely is a player's whole line. Where their cards were not seen, its likelihood is summed over the hands
that they may have held, so folds teach as much as they can, and showdowns do not make everyone seem strong.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from poker_advisor.opponents import support
from poker_advisor.opponents.adaptation import Belief
from poker_advisor.opponents.examples import GUESSES, Examples, Indexes, Report, examples
from poker_advisor.opponents.features import GAME_FEATURES, HAND_FEATURES, STAKES_FEATURES, Floats
from poker_advisor.opponents.lines import Line
from poker_advisor.opponents.network import CLOSED, HABITS, SHAPES, Model, softmax
from poker_advisor.opponents.nodes import FIRST_AFTER_THE_FLOP, FOLDS

Weights = dict[str, Floats]

FITTED = ("first", "first_bias", "second", "second_bias", "output", "habits")
BATCH = 256  # Lines.

_NO_GAME, _NO_STAKES = 0.4, 0.6  # How often a line is shown without these, which teaches the network to do without.
# The odds with which a line is drawn. One that is drawn less often counts for that much more, so they change only the
# gradient's noise, which is greatest in the few lines that go far.
_LONE_FOLD, _ONE_DECISION, _LONGER, _FLOP_WITH_CARDS = 0.06, 0.4, 1.0, 2.0
_POOLED_LINES = 4000


class Course(NamedTuple):
    steps: int
    rate: float
    decay: float  # How hard the weights are pulled towards `anchor`, or else 0.
    anchor: Model | None = None
    teachers: tuple[Model, ...] = ()  # If any, their mean prediction is learnt in place of what happened.


class Batch(NamedTuple):
    """As `Examples`, with the runs spelt out."""

    line_weights: Floats  # [line]
    log_weights: Floats  # [line, guess]
    betting: Floats  # [decision, feature]
    habit_rows: Indexes
    open_outcomes: Floats  # 0 or `CLOSED`.
    outcomes: Indexes
    cards: Floats  # [row, feature]
    decision_of: Indexes  # [row]
    guess_of: Indexes  # [row]: into the flattened `log_weights`.


def fit(start: Model, rows: Examples, course: Course, rng: np.random.Generator, report: Report) -> Model:
    weights: Weights = {name: getattr(start, name).copy() for name in FITTED}
    teachers = [{name: getattr(teacher, name) for name in FITTED} for teacher in course.teachers]
    moments = {name: (np.zeros_like(array), np.zeros_like(array)) for name, array in weights.items()}
    batches = Batches(rows)
    for step in range(1, course.steps + 1):
        rate = course.rate * min(step / 50, 1.01 - step / course.steps) * (1 - 0.995**step) ** 0.5
        batch = batches.drawn(rng)
        slopes = _towards(teachers, weights, batch) if teachers else gradients(weights, batch)[1]
        for name, slope in slopes.items():
            mean, square = moments[name]
            mean += 0.1 * (slope + 1e-12 - mean)  # A dead unit's moments would fade into numbers that are slow.
            square += 0.005 * (slope * slope + 1e-20 - square)
            away = weights[name] - (getattr(course.anchor, name) if course.anchor else 0)
            weights[name] -= rate * (mean / (np.sqrt(square) + 1e-7) + course.decay * away)
        report(step / course.steps)
    return replace(start, **weights)


class Batches:
    def __init__(self, rows: Examples) -> None:
        self._rows = rows
        self._first_decision = _starts(rows.lengths)
        self._first_row = _starts(rows.lengths * rows.widths)
        last, is_shown = self._first_decision + rows.lengths - 1, rows.widths == 1
        saw_flop, lone_fold = rows.habit_rows[last, 0] >= FIRST_AFTER_THE_FLOP, rows.outcomes[last] == FOLDS
        kinds = [saw_flop & is_shown, rows.lengths > 1, lone_fold & ~is_shown]
        self._odds = np.select(kinds, [_FLOP_WITH_CARDS, _LONGER, _LONE_FOLD], _ONE_DECISION)
        self._running = self._odds.cumsum()

    def drawn(self, rng: np.random.Generator) -> Batch:
        lines = self._running.searchsorted(rng.random(BATCH) * self._running[-1])
        return self.of(lines, rng.random(BATCH), 1 / self._odds[lines])

    def of(self, lines: Indexes, known: np.ndarray, line_weights: np.ndarray) -> Batch:
        """`known` is from 0 to 1 for each line, and decides how much of its game it is shown with."""
        rows = self._rows
        lengths, widths = rows.lengths[lines], rows.widths[lines]
        decisions, spans = _runs(self._first_decision[lines], lengths), widths.repeat(lengths)
        betting = rows.betting[decisions].astype(np.float32)
        betting[known.repeat(lengths) < _NO_GAME, -GAME_FEATURES:] = 0
        betting[known.repeat(lengths) < _NO_STAKES, -STAKES_FEATURES:] = 0
        return Batch(
            (line_weights / len(lines)).astype(np.float32),
            rows.log_weights[lines],
            betting,
            rows.habit_rows[decisions],
            np.where(rows.open_outcomes[decisions], 0, CLOSED).astype(np.float32),
            rows.outcomes[decisions],
            rows.cards[_runs(self._first_row[lines], lengths * widths)].astype(np.float32),
            np.arange(len(decisions)).repeat(spans),
            _runs(GUESSES * np.arange(len(lines)).repeat(lengths), spans),
        )


def gradients(weights: Weights, batch: Batch) -> tuple[float, Weights]:
    """The lines' mean loss, and its gradient by each array of weights."""
    first, second, errors = _forward(weights, batch)
    taken = batch.outcomes[batch.decision_of], np.arange(len(first))
    sums = np.bincount(batch.guess_of, np.log(errors[taken] + 1e-30), batch.log_weights.size).reshape(-1, GUESSES)
    logs = sums + batch.log_weights
    most = logs.max(axis=1, keepdims=True)
    shares = np.exp(logs - most)
    totals = shares.sum(axis=1, keepdims=True)
    loss = -batch.line_weights @ (most + np.log(totals)).ravel()
    errors[taken] -= 1
    errors *= (shares / totals * batch.line_weights[:, None]).ravel()[batch.guess_of].astype(errors.dtype)
    return float(loss), _backward(weights, batch, first, second, errors)


def _towards(teachers: Sequence[Weights], weights: Weights, batch: Batch) -> Weights:
    """The gradient of the cross-entropy with their mean. Every row counts alike, so rare lines get their due."""
    first, second, chances = _forward(weights, batch)
    taught = np.mean([_forward(teacher, batch)[-1] for teacher in teachers], axis=0)
    return _backward(weights, batch, first, second, (chances - taught) / len(first))


def _forward(weights: Weights, batch: Batch) -> tuple[Floats, Floats, Floats]:
    """The two hidden layers, and the chances as [outcome, row]."""
    decision, (situations, slopes) = batch.decision_of, batch.habit_rows.T
    first = batch.cards[:, :-1] @ weights["first"][:HAND_FEATURES]
    first += (batch.betting @ weights["first"][HAND_FEATURES:] + weights["first_bias"])[decision]
    second = np.maximum(first, 0, out=first) @ weights["second"]
    second += weights["second_bias"]
    logits = weights["output"].T @ np.maximum(second, 0, out=second).T
    logits += (weights["habits"][situations] + batch.open_outcomes)[decision].T
    logits += weights["habits"][slopes[decision]].T * batch.cards[:, -1]
    return first, second, softmax(logits)


def _backward(weights: Weights, batch: Batch, first: Floats, second: Floats, errors: Floats) -> Weights:
    """`errors` is the gradient by the logits."""
    decision, cards, strength = batch.decision_of, batch.cards[:, :-1], batch.cards[:, -1]
    situations, slopes = batch.habit_rows.T
    errors[np.abs(errors) < 1e-15] = 0
    by_second = errors.T @ weights["output"].T
    by_second *= second > 0
    by_first = by_second @ weights["second"].T
    by_first *= first > 0
    by_habit = np.eye(HABITS, dtype=errors.dtype)[situations[decision]]
    by_habit[np.arange(len(decision)), slopes[decision]] = strength
    ones = np.ones(len(decision), errors.dtype)
    return {
        "first": np.vstack([cards.T @ by_first, batch.betting[decision].T @ by_first]),
        "first_bias": ones @ by_first,
        "second": first.T @ by_second,
        "second_bias": ones @ by_second,
        "output": (errors @ second).T,
        "habits": (errors @ by_habit).T,
    }


def refit(start: Model, lines: Sequence[Line], rng: np.random.Generator, report: Report) -> Model:
    """Move a model towards a pool of players: first as if they were one player, and then in all its weights."""
    pool = Belief()
    for number in rng.permutation(len(lines))[:_POOLED_LINES]:
        pool = pool.after(start, lines[number])
    nodes = (decision.node for line in lines for decision in line.decisions)
    moved = replace(
        start, habits=start.habits_for(pool.settled(start)[0]), support=start.support + support.counted(nodes)
    )
    rows = examples(lines, moved, rng, lambda done: report(0.7 * done))
    course = Course(steps=60 + 3 * len(lines) // BATCH, rate=5e-4, decay=2.0, anchor=moved)
    return fit(moved, rows, course, rng, lambda done: report(0.7 + 0.3 * done))


def untrained(rng: np.random.Generator) -> Model:
    scales = {"first": 0.12, "second": 0.14, "output": 0.05}
    return Model(**{name: rng.normal(0, scales.get(name, 0), size).astype(np.float32) for name, size in SHAPES.items()})


def _starts(lengths: Indexes) -> Indexes:
    starts: Indexes = lengths.cumsum() - lengths
    return starts


def _runs(starts: Indexes, lengths: Indexes) -> Indexes:
    """The ranges with these starts and lengths, one after another."""
    runs: Indexes = np.arange(lengths.sum()) + (starts - _starts(lengths)).repeat(lengths)
    return runs
