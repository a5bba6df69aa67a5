"""What a hand that sees a flop is worth beyond its equity.

A small network reads the player's range, the rivals' and the stack, and gives each starting hand a bonus in pots. The
kernel adds it and takes off the mean bonus of the rivals' ranges, so what one player gains the others lose. A hand wins
less the more its range is known to hold it, and a range without strong hands is pushed around.

`tools/preflop/fit.py` fits the network to solved flops of two players. `tools/later_streets` fits what a crowd adds,
and what the hero gains from opponents who play by the model.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poker_advisor.equity.preflop import EQUITY
from poker_advisor.solver.multiway.outlook import Exit, Outlook
from poker_advisor.solver.multiway.records import Floats
from poker_advisor.solver.preflop.hands import DEALT, HANDS, TRAITS

NETWORK_FILE = Path(__file__).parent / "data" / "realisation.npz"
CROWD_FILE = NETWORK_FILE.with_name("crowd.npy")
LEANING_FILE = NETWORK_FILE.with_name("leaning.npy")
_EDGES = (EQUITY.T - 0.5).astype(np.float32)  # [the rival's hand, own hand]
HAND_TERMS = 3

_TRAITS, _SPREAD = TRAITS.astype(np.float32), (DEALT**-0.5 / 4).astype(np.float32)


class Network(NamedTuple):
    """Matrices are [input, output]."""

    by_range: Floats  # From a range's shares and then their roots.
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    by_position: Floats  # Gives the weights of `shapes` and of `hand_terms`, and then what position adds to each.
    shapes: Floats  # [shape, hand]


class FlopLean(NamedTuple):
    hero: int
    by_player: Mapping[int, Floats]  # How each departs from the population, times the weight with which that counts.

    def at(self, exits: Sequence[Exit]) -> Floats:
        """[exit, departure]: at the hero's, the mean of those who play on."""
        found = np.zeros((len(exits), len(next(iter(self.by_player.values())))), np.float32)
        for row, each in zip(found, exits, strict=True):
            if each.player == self.hero:
                row += sum(self.by_player[other] for other in each.deep if other != self.hero) / len(each.rivals)
        return found


@cache
def network() -> Network:
    with np.load(NETWORK_FILE) as stored:
        return Network(**stored)


@cache
def added_weights(path: Path) -> Floats:
    """By term of a crowd or of leaning: the weights of `TRAITS`, of `hand_terms`, and of the bonus for two."""
    weights: Floats = np.load(path)
    return weights


def depths(spr: Floats) -> Floats:
    """[pot, term], each from 0 to 1. The first scales every bonus."""
    return spr[:, None] / (spr[:, None] + np.array([1.5, 0.4, 5, 20], np.float32))


def hand_terms(own: Floats, theirs: Floats) -> tuple[Floats, Floats, Floats]:
    """Each is [pot, hand]: from its edge in equity, and from how much of its range it is."""
    edges: Floats = theirs @ _EDGES
    return edges, edges * edges * np.float32(3), np.sqrt(own) * _SPREAD


def weights_for_two(own: Floats, theirs: Floats, depth: Floats, position: Floats) -> Floats:
    """By pot. The ranges are shares that sum to 1, and a position is from -1 (first to act) to 1 (last)."""
    net = network()
    ranges = (each @ net.by_range[:HANDS] + np.sqrt(each) @ net.by_range[HANDS:] for each in (own, theirs))
    first = np.maximum(np.hstack([*ranges, depth]) @ net.first + net.first_bias, 0)
    plain, moved = np.split(np.maximum(first @ net.second + net.second_bias, 0) @ net.by_position, 2, axis=1)
    weights: Floats = (plain + position[:, None] * moved) * depth[:, :1]
    return weights


def bonuses(weights: Floats, own: Floats, theirs: Floats) -> Floats:
    """[pot, hand]"""
    found: Floats = weights[:, :-HAND_TERMS] @ network().shapes
    for weight, term in zip(weights.T[-HAND_TERMS:], hand_terms(own, theirs), strict=True):
        found += weight[:, None] * term
    return found


def crowd_terms(players: Floats, depth: Floats, position: Floats) -> Floats:
    """[pot, term]: those that a third player and more add."""
    terms: Floats = np.column_stack([depth[:, 0], depth[:, 0] * position, depth[:, 3]])
    terms *= 1 - 2 / players[:, None]
    return terms


def leaning_terms(players: Floats, depth: Floats, position: Floats, departures: Floats) -> Floats:
    """[pot, term]: those of the hero's gain from opponents who play by the model."""
    setting = np.column_stack([depth[:, 0], depth[:, 0] * position, depth[:, 2], depth[:, 0] * (1 - 2 / players)])
    return (departures[:, :, None] * setting[:, None]).reshape(len(players), -1)


class Realisation:
    """The `Later` of a solve before the flop."""

    streets, by_world = 3, False

    def __init__(self, lean: FlopLean | None = None) -> None:
        self._lean = lean

    def outlook(self, exits: Sequence[Exit]) -> Outlook:
        return _Outlook(exits, self._lean)


class _Outlook(Outlook):
    unreached = 1e-7

    def __init__(self, exits: Sequence[Exit], lean: FlopLean | None) -> None:
        super().__init__(exits)
        seats = [(each.spr, each.state.position(each.player, each.deep), len(each.deep)) for each in exits]
        spr, self._positions, players = np.array(seats, np.float32).T
        self._depths = depths(spr)
        added = crowd_terms(players, self._depths, self._positions) @ added_weights(CROWD_FILE)
        if lean:
            added += leaning_terms(players, self._depths, self._positions, lean.at(exits)) @ added_weights(LEANING_FILE)
        by_trait, self._by_term, self._shrunk = np.split(added, [len(TRAITS), -1], axis=1)
        self._by_hand = by_trait @ _TRAITS

    def _summed(self, reach: Floats) -> Floats:
        return reach[:, :HANDS]

    def _fill(self, own: Floats, theirs: Floats, curves: Floats, by_world: Floats) -> None:
        weights = (1 + self._shrunk) * weights_for_two(own, theirs, self._depths, self._positions)
        weights[:, -HAND_TERMS:] += self._by_term
        curves[:, :HANDS] = bonuses(weights, own, theirs) + self._by_hand
