"""What a crowd adds before the flop: least squares on what the network for two leaves unexplained."""

from functools import cache
from itertools import islice
from typing import NamedTuple

import click
import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.equity.versus import completed_boards
from poker_advisor.game.cards import DECK
from poker_advisor.game.spot import Street
from poker_advisor.solver.multiway.solver import Weights
from poker_advisor.solver.preflop.hands import DEALT, HANDS, TRAITS
from poker_advisor.solver.preflop.realisation import (
    CROWD_FILE,
    HAND_TERMS,
    bonuses,
    crowd_terms,
    depths,
    hand_terms,
    weights_for_two,
)
from tools.later_streets.rounds import Next, Table
from tools.preflop.luck import fortunes
from tools.preflop.pots import pots

_SHAPE = 3, len(TRAITS) + HAND_TERMS + 1  # Of `added_weights`.
_RIDGE = 1e-4
_BOARDS = 49  # For the luck of a flop.
_FLOPS = 30_000  # For the usual luck.


class Crowd(NamedTuple):
    """One solved flop. The players are in the order of acting."""

    spr: float
    shares: Weights  # [player, hand], as are the next two.
    targets: Weights
    weights: Weights
    luck: Weights  # [term, hand]


def examples(street: Street, count: int, seed: list[int]) -> list[Crowd]:
    rng, found = np.random.default_rng(seed), []
    for pot in islice((pot for pot in pots(rng) if len(pot.ranges) > 2), count):
        ranges = {player: own[COMBO_CLASS] for player, own in pot.ranges.items()}
        solved = Next(Table(pot.street, pot.state, ranges, by_people=False), rng)
        results = (solved.by_bucket(player, COMBO_CLASS, solved.beyond_equity(player)) for player in ranges)
        shares = np.array([own * DEALT / (own @ DEALT) for own in pot.ranges.values()])
        luck = fortunes(completed_boards(solved.board, _BOARDS))
        found.append(Crowd(pot.spr, shares, *map(np.array, zip(*results, strict=True)), luck))
    return found


def fit(street: Street, crowds: list[Crowd]) -> None:
    """The last fifth is first left out, to say how much the weights explain."""
    rows, cut = [_rows(crowd) for crowd in crowds], len(crowds) * 4 // 5
    weights, size = least_squares(rows[:cut]), _SHAPE[0] * _SHAPE[1]
    before, after = (error(rows[cut:], np.append(weights[:size] * used, weights[size:])) for used in (0, 1))
    click.echo(f"{street.label}: on unseen hands, the error falls from {before:.4f} to {after:.4f} of the pot")
    np.save(CROWD_FILE, least_squares(rows)[:size].reshape(_SHAPE).astype(np.float32))


Rows = tuple[Weights, Weights, Weights]  # The terms, target and weight of each hand of each player.


def _rows(crowd: Crowd) -> Rows:
    """The model's terms, as the kernel applies them, and then those of the luck."""
    players, shares = len(crowd.shares), crowd.shares
    rivals, (setting, traits) = _rivals(players), described(shares, crowd.spr)

    def applied(terms: Weights) -> Weights:
        return (terms - (rivals @ np.einsum("pht,ph->pt", terms, shares))[:, None]) * 2 / players

    model = np.einsum("pc,pht->phct", crowd_terms(*setting), traits)
    own = np.tile((crowd.luck - _usual_luck()).T, (players, 1, 1))
    luck = [scale * each for each in (own, applied(own)) for scale in setting[1][0, [0, 2]]]
    terms = np.concatenate([applied(model.reshape(players, HANDS, -1)), *luck], axis=-1)
    targets = crowd.targets - applied(traits[..., -1:])[..., 0]
    return terms.reshape(players * HANDS, -1).astype(np.float32), targets.ravel(), crowd.weights.ravel()


def described(shares: Weights, spr: float) -> tuple[tuple[Weights, Weights, Weights], Weights]:
    """Each player's crowd, depth and position, and as [player, hand, term] what `added_weights` multiply."""
    players = len(shares)
    depth, position = depths(np.full(players, spr)), np.linspace(-1, 1, players)
    ranges = shares, _rivals(players) @ shares
    of_two = bonuses(weights_for_two(*ranges, depth, position), *ranges)
    traits = np.dstack([np.tile(TRAITS.T, (players, 1, 1)), *hand_terms(*ranges), of_two])
    return (np.full(players, players), depth, position), traits


def _rivals(players: int) -> Weights:
    return (1 - np.eye(players)) / (players - 1)


@cache
def _usual_luck() -> Weights:
    boards = np.random.default_rng(0).permuted(np.tile(DECK, (_FLOPS, 1)), axis=1)[:, :5]
    return fortunes(boards)


def error(rows: list[Rows], weights: Weights) -> float:
    return np.mean([np.average((x @ weights - y) ** 2, weights=w) for x, y, w in rows]) ** 0.5


def least_squares(rows: list[Rows]) -> Weights:
    square, product = sum(x.T * w @ x for x, _, w in rows), sum(x.T * w @ y for x, y, w in rows)
    return np.linalg.solve(square + _RIDGE * np.trace(square) / len(square) * np.eye(len(square)), product)
