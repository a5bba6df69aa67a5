"""Seeded ends of the betting before the flop, with the ranges that solves bring there.

A solve asks about every ending, also those that it has stopped playing or has yet to settle. So rare moves are drawn
more often than they happen, and the ranges of two are then shaken.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import COMBO_CLASS, Range
from poker_advisor.game.betting import Round, rounds
from poker_advisor.game.notation import read_spot
from poker_advisor.game.positions import positions, postflop_order
from poker_advisor.opponents.profile import stranger
from poker_advisor.search.effort import EFFORTS
from poker_advisor.search.line import Line, history_of
from poker_advisor.search.multiway import MultiwaySolution
from poker_advisor.search.solution import Shape
from poker_advisor.search.subgame import Subgame
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.solver.multiway.tree import Branch, Node, Option, State
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.preflop.games import HIGH_CAP, OPENS, SolvedGame
from poker_advisor.solver.preflop.hands import DEALT, HANDS, PERCENTILE, TRAITS, Vector
from poker_advisor.solver.preflop.sizing import COMMITTED, raise_size
from tools.preflop.full_game import full_solver

_ONE_OF_EACH = np.unique(COMBO_CLASS, return_index=True)[1]
_FULL_GAMES = 0.1  # Of the solves. The rest are as advice solves a line that it meets.
_WALKS, _FULL_WALKS = 12, 120  # From the root to an ending, in each solve.
_MOVES = 0.55, 0.25, 0.2  # How often a line folds, calls and raises.
_DEEPEST = 100  # Pots behind.


class Pot(NamedTuple):
    street: Round
    state: State
    ranges: dict[int, Vector]  # By starting hand, in the order of acting after the flop.

    @property
    def spr(self) -> float:
        return min(self.state.stacks[player] - self.state.bets[player] for player in self.ranges) / self.state.pot


def pots(rng: np.random.Generator) -> Iterator[Pot]:
    """Without end. Each has two or more players, with chips behind."""
    while True:
        players = int(rng.choice([2, 3, 6, 6, 6, 6, 9]))
        depth = round(np.exp(rng.uniform(np.log(6), np.log(300))) if rng.random() < 0.6 else 100)
        antes, is_raked = (rng.random(2) < 0.3).tolist()
        game = SolvedGame(players, depth, float(rng.choice(OPENS)), antes, HIGH_CAP * is_raked)
        spot = read_spot({"players": players, "hero_pos": positions(players)[0], "stack_bb": depth, "hole": "AsKs"})
        street = rounds(spot)[0]
        start = history_of(spot, street).states[0]._replace(dead=float(game.antes))
        walks = _in_a_full_game(game, rng) if rng.random() < _FULL_GAMES else _around_a_line(street, start, rng)
        found = (Pot(street, *each) for each in walks)
        yield from (pot for pot in found if len(pot.ranges) > 1 and pot.spr > 0.05)


def _in_a_full_game(game: SolvedGame, rng: np.random.Generator) -> list[tuple[State, dict[int, Vector]]]:
    solver = full_solver(game)
    solver.run(rng.choice([20, 100, 100]))
    return [_walk(solver.root, solver.strategy, (), rng) for _ in range(_FULL_WALKS)]


def _around_a_line(street: Round, start: State, rng: np.random.Generator) -> list[tuple[State, dict[int, Vector]]]:
    state, line, seen = start, list[Branch](), set[int]()
    for place in range(rng.integers(len(start.bets) + 2)):
        option, to = Option(rng.choice(3, p=_MOVES)), raise_size(state, start.reach) * rng.uniform(0.9, 1.4)
        raises = option is Option.RAISE and to < COMMITTED * start.reach
        move = Branch(option, to) if raises else state.passive_branches()[-bool(option)]
        if (state := state.after(*move)).is_over:
            break
        line.append(move)
        seen |= {place} if move.to else set()
    everyone, leans = range(len(start.bets)), rng.random() < 0.6
    ranges, profiles = tuple(Range.full() for _ in everyone), tuple(stranger() for _ in everyone)
    game = Subgame(street, start, ranges, Payoff(), (), rng.integers(len(everyone)), profiles, leans)
    solution = MultiwaySolution(game, Shape(tuple(line), frozenset(seen)), EFFORTS[0])
    solution.improve(TimeManager(None), {})

    def strategy(node: Node) -> Vector:
        return solution.strategy(node).played[:, _ONE_OF_EACH]

    return [_walk(solution.root, strategy, tuple(line), rng) for _ in range(_WALKS)]


def _walk(
    node: Node, strategy: Callable[[Node], Vector], line: Line, rng: np.random.Generator
) -> tuple[State, dict[int, Vector]]:
    ranges, moves = dict.fromkeys(node.state.live, np.ones(HANDS)), list(line)
    while node.branches:
        actor, chances = node.state.actor, strategy(node) + 1e-9
        shares = chances @ (ranges[actor] * DEALT)
        often = np.sqrt(shares / shares.sum()) + 0.02
        branch = node.branches.index(moves.pop(0)) if moves else rng.choice(len(often), p=often / often.sum())
        ranges[actor], node = ranges[actor] * chances[branch], node.children[branch]
    order = [player for player in postflop_order(len(node.state.bets)) if player in node.state.live]
    return node.state, {player: ranges[player] / ranges[player].max() for player in order}


def shaken(pairs: list[Pot], count: int, rng: np.random.Generator) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Ranges as [pot, player, hand], and stacks in pots."""

    def sometimes(share: float, most: float) -> Vector:
        return (rng.random((count, 2, 1)) < share) * most * rng.random((count, 2, 1))

    often = np.array([pot.state.pot**0.4 for pot in pairs])  # An error costs more in a large pot.
    drawn = rng.choice(len(pairs), count, p=often / often.sum())
    ranges = np.array([[*pot.ranges.values()] for pot in pairs])
    spr = np.array([pot.spr for pot in pairs])[drawn] * rng.lognormal(0, 0.3, count)
    held, strange = ranges[drawn], ranges[rng.integers(len(pairs), size=(count, 2)), rng.integers(2)]
    held **= 1 - sometimes(0.3, 0.7)
    held += sometimes(0.2, 0.7) * strange * (held @ DEALT / (strange @ DEALT))[..., None]
    held += sometimes(0.25, 1.0) ** 2 * (rng.uniform(0.005, 0.06, (count, 2, 1)) > PERCENTILE)
    held += sometimes(0.2, 1.0) * (rng.random(held.shape) < 0.03)
    noise = rng.normal(size=(count, 2, len(TRAITS))) @ TRAITS + 0.7 * rng.normal(size=held.shape)
    held *= np.exp(sometimes(0.35, 0.9) * noise)
    held = np.where(rng.random((count, 1, 1)) < 0.1, held[:, ::-1], held)
    return (held / held.max(-1, keepdims=True)).astype(np.float32), spr.clip(0, _DEEPEST).astype(np.float32)
