"""What a crowd adds before the flop: least squares on what the heads-up weights leave unexplained."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import click
import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.game.spot import Street
from poker_advisor.solver.multiway.solver import Weights
from poker_advisor.solver.preflop.hands import against
from poker_advisor.solver.preflop.realisation import MODEL_FILE, TRAITS, Seat, heads_up_curve
from tools.later_streets.rounds import Next, Table, samples

_RIDGE = 1e-4


class Rows(NamedTuple):
    """One player's hands."""

    terms: Weights  # [hand, term]
    target: Weights
    weight: Weights


def examples(street: Street, count: int, seed: list[int]) -> list[Rows]:
    return [rows for sample in samples(street, count, seed) for rows in _rows(*sample)]


def fit(street: Street, rows: list[Rows]) -> None:
    """The last fifth is first left out, to say how much the weights explain."""
    cut = len(rows) * 4 // 5
    weights = _least_squares(rows[:cut])
    before, after = _error(rows[cut:], 0 * weights), _error(rows[cut:], weights)
    click.echo(f"{street.label}: on unseen hands, the error falls from {before:.4f} to {after:.4f} of the pot")
    stored = json.loads(MODEL_FILE.read_text("utf-8")) | {"crowd": _least_squares(rows).round(4).tolist()}
    MODEL_FILE.write_text(json.dumps(stored) + "\n", "utf-8")


def _rows(table: Table, solved: Next) -> Iterator[Rows]:
    spr, order = table.behind / table.state.pot, table.order
    seats = {player: Seat.of(player, order, spr, table.state) for player in order}
    held = {player: pooled(COMBO_CLASS, own / own.sum()) for player, own in table.ranges.items()}
    edges = {player: against(Range(own).class_weights())[1] - 0.5 for player, own in table.ranges.items()}
    terms = {player: np.kron(seat.crowd_terms()[:, None], TRAITS) for player, seat in seats.items()}
    for player in order:
        others = [other for other in order if other != player]
        curve, slope = heads_up_curve(seats[player])
        known = curve - np.mean([heads_up_curve(seats[o])[0] @ held[o] for o in others])
        known += slope * np.mean([edges[o] for o in others], axis=0)
        own = terms[player] - np.mean([terms[o] @ held[o] for o in others], axis=0)[:, None]
        target = solved.beyond_equity(player) - known[COMBO_CLASS] * 2 / len(order)
        yield Rows(own.T * 2 / len(order), *solved.by_bucket(player, COMBO_CLASS, target))


def _error(rows: list[Rows], weights: Weights) -> float:
    return np.mean([np.average((x @ weights - y) ** 2, weights=w) for x, y, w in rows]) ** 0.5


def _least_squares(rows: list[Rows]) -> Weights:
    square, product = sum(x.T * w @ x for x, _, w in rows), sum(x.T * w @ y for x, y, w in rows)
    return np.linalg.solve(square + _RIDGE * np.trace(square) / len(square) * np.eye(len(square)), product)
