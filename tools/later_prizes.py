"""Fit what prizes do to the streets to come: `python -m tools.later_prizes`.

Each sample is a seeded pot of two at a tournament's table, solved once for chips and once for the prizes. The target
is how much more or less of the pot each hand is worth with them.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import click
import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.equity.versus import combo_equities
from poker_advisor.game.betting import ALL_IN_THRESHOLD
from poker_advisor.game.cards import DECK, Cards, cards_text
from poker_advisor.game.format import CHIPS
from poker_advisor.game.notation import read_spot
from poker_advisor.game.positions import positions
from poker_advisor.game.spot import Spot
from poker_advisor.search.buckets import bucket_hands
from poker_advisor.search.context import Context
from poker_advisor.solver.multiway.later_prizes import WEIGHTS_FILE, LaterPrizes, terms
from poker_advisor.solver.payoff import Floats, Payoff
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.solver import Solver
from poker_advisor.solver.postflop.tree import STREETS, Sizes, TreeSpec
from poker_advisor.solver.preflop.showdowns import preflop_showdowns
from poker_advisor.strategy.best import BestStrategy

_GAMES = (
    {"players": 4, "payouts": "50,30,20"},
    {"players": 3, "payouts": "50,30,20"},
    {"players": 3, "payouts": "65,35"},
    {"players": 6, "payouts": "50,30,20"},
    {"players": 5, "payouts": "4 seats"},
    {"players": 6, "payouts": "3 seats"},
    {"players": 7, "payouts": "30,20,14,10,8,6,5"},
    {"players": 6, "payouts": "100,70,50,38,29,22,7-15: 12", "players_left": 17},
    {"players": 5, "payouts": "50,30,20", "bounty": 12},
    {"players": 6, "payouts": "100,70,50,38,29,22,7-15: 12", "players_left": 60, "bounty": "progressive 12"},
)
_POTS = (("call", "check"), *[("raise 2", "call")] * 3, ("raise 3", "call"), ("raise 6", "call"))
_STACKS_BB = (8, 10, 12, 15, 20, 25, 30, 40, 60, 90)
_SHARE_PER_EQUITY = 5  # Scales the instrument, so that the ridge weighs as little on the slopes as on the rest.
_BUCKETS, _ITERATIONS, _RIDGE = 48, 50, 1e-4


class Sample(NamedTuple):
    """One player's hands in one pot."""

    table: tuple[float, float, float]  # The arguments of `terms`.
    shares: Floats  # Of the pot, for chips.
    changes: Floats  # To those, with the prizes.
    before: Floats  # The equity before the last cards were dealt.
    weights: Floats


def seeded_spot(rng: Random, streets: int) -> Spot:
    """The big blind is first to act, and the earlier streets were checked."""
    game, (opens, answers) = rng.choice(_GAMES), rng.choice(_POTS)
    seats = positions(game["players"])
    rival, board = rng.choice(seats[:-2]), rng.sample(DECK, 6 - streets)
    story = f"{rival} {opens}, BB {answers} /" + f" BB check, {rival} check /" * (3 - streets)
    stacks = {seat: rng.choice((3, 5, *_STACKS_BB) if seat not in (rival, "BB") else _STACKS_BB) for seat in seats}
    return read_spot(game | {"hero_pos": "BB", "board": cards_text(board), "stacks_bb": stacks, "actions": story})


def rows(spot: Spot, streets: int) -> Iterator[Sample]:
    pair = spot.hero, spot.opponents[0]
    seats = [*pair, *(index for index in range(len(spot.players)) if index not in pair)]
    held = BestStrategy(0).ranges(replace(spot, format=CHIPS), Context(exploit=False))
    buckets = [bucket_hands(spot.board, held[own].weights, held[other], _BUCKETS) for own, other in (pair, pair[::-1])]
    sizes = dict.fromkeys(STREETS, Sizes((0.7,), (3.0,), max_raises=0))
    sizes[STREETS[-streets]] = Sizes((0.33, 0.75), (3.0,), spot.effective_stack <= 2 * spot.pot.likely, 1)
    chips = TreeSpec(spot.pot.likely, spot.effective_stack, sizes, all_in_threshold=ALL_IN_THRESHOLD)
    players = [spot.players[index] for index in seats]
    prizes = replace(
        chips,
        format=spot.format,
        stacks=tuple(player.stack for player in players),
        started=tuple(player.starting_stack for player in players),
    )
    solvers = [
        Solver(
            spot.board,
            *(Range(each.weights) for each in buckets),
            spec,
            runouts=Runouts(6, 3) if streets == 3 else Runouts(),
            isomorphism=False,
        )
        for spec in (chips, prizes)
    ]
    for solver in solvers:
        solver.run(None, max_iterations=_ITERATIONS)
    premiums = LaterPrizes(Payoff.of(spot), streets).premiums
    for side, (player, rival) in enumerate((pair, pair[::-1])):
        weights, own = held[player].weights, buckets[side].representative[held[player].weights > 0]
        swings = chips.pot, prizes.results([0])[0, side, 0]
        plain, paid = (solver.root.evs(side)[own] / swing for solver, swing in zip(solvers, swings, strict=True))
        before = _equities_before(spot.board, held[rival])[weights > 0]
        table = premiums[player, rival], premiums[rival, player], chips.stack / chips.pot
        yield Sample(table, plain, paid - plain, before, weights[weights > 0] / weights.sum())


def _equities_before(board: Cards, theirs: Range) -> Floats:
    if len(board) > 3:
        return combo_equities(board[:-1], theirs, runouts=98)
    return preflop_showdowns().equities([pooled(COMBO_CLASS, theirs.weights)])[COMBO_CLASS]


def fitted(samples: Sequence[Sample]) -> Floats:
    """A leaf knows only a hand's mean share over the cards to come, so its equity before them is the instrument."""
    square, product = 0.0, 0.0
    for table, shares, changes, before, weights in samples:
        own, known = terms(*table), np.array([weights, weights * (before - weights @ before) * _SHARE_PER_EQUITY])
        square += np.kron(known @ np.array([np.ones_like(shares), shares - 0.5]).T, np.outer(own, own))
        product += np.kron(known @ changes, own)
    return np.linalg.solve(square + _RIDGE * np.trace(square) / len(square) * np.eye(len(square)), product)


def errors(samples: Sequence[Sample], found: Floats) -> Floats:
    """Of each range's mean, without the model and with it."""
    means = [
        (each.weights @ each.changes, found @ np.kron([1, each.weights @ each.shares - 0.5], terms(*each.table)))
        for each in samples
    ]
    return np.sqrt(np.mean([(real**2, (real - fit) ** 2) for real, fit in means], axis=0))


@click.command()
@click.option("--samples", "count", default=200, show_default=True, help="For each street.")
@click.option("--seed", default=1, show_default=True)
def main(count: int, seed: int) -> None:
    rng, found = Random(seed), {}
    for streets in (1, 2, 3):
        samples = [row for _ in range(count) for row in rows(seeded_spot(rng, streets), streets)]
        cut = 2 * (count * 4 // 5)
        before, after = errors(samples[cut:], fitted(samples[:cut]))
        click.echo(
            f"{streets} to come: on unseen pots, a range's error falls from {before:.3f} to {after:.3f} of the pot"
        )
        found[str(streets)] = fitted(samples).round(4).tolist()
    WEIGHTS_FILE.write_text(json.dumps(found) + "\n", "utf-8")


if __name__ == "__main__":
    main()
