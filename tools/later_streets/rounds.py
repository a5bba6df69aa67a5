"""Seeded hands played up to the end of a round, each with a solve of the next.

Some hands are played by the solution and the others by the opponent model, since advice meets the ranges of both.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, islice, repeat

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.game.betting import Round, rounds
from poker_advisor.game.format import GameType
from poker_advisor.game.notation import read_spot, read_story
from poker_advisor.game.positions import postflop_order
from poker_advisor.game.spot import Street
from poker_advisor.opponents.nodes import ALL_IN, CALLS, FIRST_SIZE, FOLDS
from poker_advisor.opponents.profile import Profile, stranger
from poker_advisor.search.effort import EFFORTS
from poker_advisor.search.leaning import lean_in, model_node
from poker_advisor.search.line import history_of, next_round
from poker_advisor.search.multiway import bucketed_showdowns, field_of
from poker_advisor.search.resolver import solution_of
from poker_advisor.search.solution import Shape, Solution
from poker_advisor.search.subgame import Subgame
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.solver.multiway.solver import Weights
from poker_advisor.solver.multiway.tree import Branch, Option, State
from poker_advisor.solver.payoff import Payoff
from poker_advisor.strategy.grid import preflop_ranges

LINES = (
    "CO raise 2.5, BTN call, BB call", "UTG raise 3, CO call, BB call", "HJ raise 3, BTN call, SB call",
    "UTG raise 3, HJ call, BTN call, BB call", "UTG raise 3, HJ call, CO call, BTN call, BB call",
    "CO call, SB call, BB check", "UTG call, BTN call, BB check", "HJ call, BTN call, SB call, BB check",
    "UTG call, HJ call, CO call, SB call, BB check", "UTG call, HJ call, CO call, BTN call, SB call, BB check",
    "UTG call, HJ call, BTN raise 5, UTG call, HJ call", "HJ raise 2.5, CO call, SB raise 12, HJ call, CO call",
)  # fmt: skip
DEPTHS = (20, 40, 100, 100, 200)
_EFFORT = EFFORTS[1]
# In half of the rounds the first player bets little, as people do. Only then does a whole table call.
_SMALL_LEADS = 0.08, 0.35
_BY_PEOPLE = 0.6  # Of the hands.
_SIZES = (0.08, 0.41, 0.62, 0.87, 1.3, 2.0)  # Of the pot: the bounds of the model's sizes.
_LEAST_LEAN = 0.5  # Dividing by less would magnify the noise of the two solves.
_PLAYS = 3  # Of each solve.
_KEPT = {2: 0.7, 3: 0.4}  # The share of the plays that leave so many players, which most do.
_OUT_OF_RANGE = 0.03  # The weight in the fit of all hands alike, beside the range's. A solve may put any hand there.


@dataclass(frozen=True)
class Table:
    """The end of a round."""

    street: Round
    state: State
    ranges: dict[int, Weights]
    by_people: bool
    round: "Next | None" = None  # After the flop. Its standings are among the ranges that began it, as in any solve.

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(player for player in postflop_order(len(self.state.bets)) if player in self.state.live)

    @property
    def behind(self) -> float:
        return min(self.state.stacks[player] - self.state.bets[player] for player in self.state.live)


class Next:
    """The next round."""

    def __init__(self, table: Table, rng: np.random.Generator, small_lead: bool = False) -> None:
        unseen = rng.permutation([card for card in range(52) if card not in table.street.board]).tolist()
        self.table, board = table, (*table.street.board, *unseen[: 1 if table.street.board else 3])
        possible = read_board(board).values > 0
        self.ranges = {player: (table.ranges[player] + 1e-5) * possible for player in table.order}
        field = field_of(own for _, own in sorted(self.ranges.items()))
        size = _EFFORT.size(Street.of(board), heads_up=False)
        self.buckets, self.showdowns = bucketed_showdowns(board, field, size.buckets, size.runouts)
        self.board, self.field = board, field.weights
        self.held = {player: pooled(self.buckets, own) for player, own in self.ranges.items()}
        self.street, self.start = next_round(table.street, table.state, board)
        lead = Branch(Option.RAISE, min(rng.uniform(*_SMALL_LEADS) * self.start.pot, table.behind / 2))
        self.line = (lead, *[Branch(Option.CALL, lead.to)] * (len(table.order) - 2)) * small_lead

    def beyond_equity(self, player: int) -> Weights:
        """By combination, in pots."""
        equity = self.showdowns.equities([held for other, held in self.held.items() if other != player])
        beyond: Weights = self._balanced.root_values(player) / self.start.pot - equity[self.buckets]
        return beyond

    def gain_by_leaning(self, hero: int, others: Profile) -> Weights:
        """By combination, in pots: how much more the hero wins for each unit of the others' weight."""
        leaning = self._solved(hero, Shape(), others)
        gain = leaning.root_values(hero) - self._balanced.root_values(hero)
        return gain / self.start.pot / max(lean_in(leaning.subgame).weight, _LEAST_LEAN)

    @cached_property
    def _balanced(self) -> Solution:
        return self._solved(self.start.actor, Shape())

    @cached_property
    def _playing_on(self) -> Solution:
        return self._solved(self.table.order[-1], Shape(self.line, frozenset({0}))) if self.line else self._balanced

    def _solved(self, hero: int, shape: Shape, held_to: Profile | None = None) -> Solution:
        """As advice solves it, in a soft game if the others are held to a model."""
        leans, others = held_to is not None, held_to or stranger()
        seats, street = range(len(self.start.bets)), replace(self.street, game_type=GameType.CASH if leans else None)
        ranges = tuple(Range(self.ranges[player]) if player in self.ranges else None for player in seats)
        profiles = tuple(stranger() if player == hero else others for player in seats)
        game = Subgame(street, self.start, ranges, Payoff(), (), hero, profiles, leans)
        solution = solution_of(game, shape, _EFFORT)
        solution.improve(TimeManager(None), {})
        return solution

    def by_bucket(self, player: int, buckets: NDArray[np.integer], values: Weights) -> tuple[Weights, Weights]:
        """The mean of the values in each of the last round's buckets, and how much that counts in a fit."""
        own = self.table.ranges[player]
        weights = (own / own.sum() + _OUT_OF_RANGE / len(own)) * (self.ranges[player] > 0)
        totals = pooled(buckets, weights)
        return pooled(buckets, weights * np.nan_to_num(values)) / np.maximum(totals, 1e-30), totals / totals.sum()

    def played(self, rng: np.random.Generator) -> Table:
        ranges = dict(self.ranges)
        state = (self._by_people if self.table.by_people else self._by_the_solution)(ranges, rng)
        ranges = {player: ranges[player] / ranges[player].max() for player in state.live}
        return Table(self.street, state, ranges, self.table.by_people, self)

    def _by_the_solution(self, ranges: dict[int, Weights], rng: np.random.Generator) -> State:
        node, forced = self._playing_on.root, list(self.line) * (rng.random() < 0.5)
        while node.branches:
            actor, strategy = node.state.actor, self._playing_on.strategy(node).played
            can_fold = node.branches[0].option is Option.FOLD
            branch = node.branches.index(forced.pop(0)) if forced else drawn(strategy @ ranges[actor], can_fold, rng)
            ranges[actor], node = ranges[actor] * strategy[branch], node.children[branch]
        return node.state

    def _by_people(self, ranges: dict[int, Weights], rng: np.random.Generator) -> State:
        state = self.start
        while not state.is_over:
            node = model_node(self.street, state)
            outcome = drawn(stranger().policy(node) @ ranges[state.actor], True, rng)
            ranges[state.actor] = ranges[state.actor] * stranger().likelihood(node, outcome)
            branch = Branch(Option.FOLD) if outcome == FOLDS else state.passive_branches()[-1]
            if outcome > CALLS:
                size = np.inf if outcome == ALL_IN else rng.uniform(*_SIZES[outcome - FIRST_SIZE :][:2])
                to = state.level + max(state.step, size * (state.pot + state.to_call))
                branch = Branch(Option.RAISE, to) if to < state.reach else Branch(Option.SHOVE, state.reach)
            state = state.after(*branch)
        return state


def drawn(shares: Weights, can_fold: bool, rng: np.random.Generator) -> int:
    """Rare moves are drawn more often than they happen, and folds less, so that more samples stay crowded."""
    often = shares**0.6
    often[0] *= 0.1 if can_fold else 1
    return int(rng.choice(len(often), p=often / often.sum()))


@cache
def starts(by_people: bool) -> list[Table]:
    tables = []
    for line in LINES:
        for depth in DEPTHS:
            first = next(seat for seat in ("SB", "BB", "UTG", "HJ") if f"{seat} c" in line or f"{seat} r" in line)
            actions = read_story(f"{line} /", first, 6)
            spot = read_spot({"hero_pos": first, "board": "2c7d9h", "stack_bb": depth, "actions": actions})
            state = history_of(spot, rounds(spot)[0]).states[-1]
            ranges = (
                {each: stranger().range_of(spot, each) for each in state.live} if by_people else preflop_ranges(spot)
            )
            weights = {player: held.class_weights()[COMBO_CLASS] for player, held in ranges.items()}
            weights = {player: own / own.max() for player, own in weights.items()}
            tables.append(Table(rounds(spot)[0], state, weights, by_people))
    return tables


def samples(street: Street, count: int, seed: list[int]) -> Iterator[tuple[Table, Next]]:
    """Ends of this street's round, which three or more began, each with a solve of the next."""
    rng, tables = np.random.default_rng([*seed, street]), (starts(by_people=False), starts(by_people=True))

    def ends(table: Table) -> Iterator[Table]:
        if len(table.state.live) < (3 if table.street.street < street else 2) or table.behind <= 0:
            return
        if table.street.street < street:
            solved = Next(table, rng, small_lead=rng.random() < 0.5)
            for _ in range(_PLAYS):
                yield from ends(solved.played(rng))
        elif rng.random() < _KEPT.get(len(table.state.live), 1):
            yield table

    begun = (tables[rng.random() < _BY_PEOPLE][rng.integers(len(tables[0]))] for _ in repeat(None))
    endless = chain.from_iterable(map(ends, begun))
    return ((table, Next(table, rng)) for table in islice(endless, count))
