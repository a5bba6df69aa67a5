"""Fit what later streets are worth where a multiway solve stops: `python -m tools.later_streets turn flop preflop`.

It works back from the river, whose solve needs no model. Each sample plays a seeded hand up to the end of a round,
deals the next card or the flop, and solves again. What a hand then wins beyond its equity is the target. Some hands are
played by the solution and the others by the opponent model, since advice meets the ranges of both.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, repeat
from typing import NamedTuple

import click
import numpy as np

from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import COMBO_CLASS, Range, pooled
from poker_advisor.game.betting import Round, rounds
from poker_advisor.game.cards import Cards
from poker_advisor.game.notation import read_spot, read_story
from poker_advisor.game.positions import postflop_order
from poker_advisor.game.spot import Street
from poker_advisor.opponents.nodes import ALL_IN, CALLS, FIRST_SIZE, FOLDS
from poker_advisor.opponents.profile import stranger
from poker_advisor.search.leaning import model_node
from poker_advisor.search.line import history_of
from poker_advisor.search.multiway import bucketed_showdowns
from poker_advisor.search.trees import crowded_tree
from poker_advisor.solver.multiway import later_streets
from poker_advisor.solver.multiway.leaves import Stakes
from poker_advisor.solver.multiway.solver import MultiwaySolver, Weights
from poker_advisor.solver.multiway.tree import Branch, Option, State
from poker_advisor.solver.payoff import Payoff
from poker_advisor.solver.preflop import realisation
from poker_advisor.solver.preflop.hands import against
from poker_advisor.strategy.grid import preflop_ranges

LINES = (
    "CO raise 2.5, BTN call, BB call", "UTG raise 3, CO call, BB call", "HJ raise 3, BTN call, SB call",
    "UTG raise 3, HJ call, BTN call, BB call", "UTG raise 3, HJ call, CO call, BTN call, BB call",
    "CO call, SB call, BB check", "UTG call, BTN call, BB check", "HJ call, BTN call, SB call, BB check",
    "UTG call, HJ call, CO call, SB call, BB check", "UTG call, HJ call, CO call, BTN call, SB call, BB check",
    "UTG call, HJ call, BTN raise 5, UTG call, HJ call", "HJ raise 2.5, CO call, SB raise 12, HJ call, CO call",
)  # fmt: skip
# Before the flop the kind of pot matters more, since it also sets the weights for two.
MORE_LINES = (
    "UTG raise 2.5, SB call, BB raise 10, UTG call, SB call", "CO raise 2.5, BTN raise 8, BB call, CO call",
    "HJ raise 2.5, CO call, BTN raise 10, HJ call, CO call", "BTN raise 2.5, SB call, BB raise 9, BTN call, SB call",
    "BTN raise 2.5, SB call, BB call", "HJ raise 2.5, SB call, BB call",
)  # fmt: skip
DEPTHS = (20, 40, 100, 100, 200)
_BUCKETS, _RUNOUTS, _DECISIONS, _ITERATIONS = 48, 98, 40, 60
# In half of the rounds the first player bets little, with any hand, as people do. Only then does a whole table call.
_SMALL_LEADS, _LEADS_ANYWAY = (0.08, 0.35), 0.3
_BY_PEOPLE = 0.6  # Of the hands.
_SIZES = (0.08, 0.41, 0.62, 0.87, 1.3, 2.0)  # Of the pot: the bounds of the model's sizes.
_PLAYS = 3  # Of each solve.
_KEPT = {2: 0.25, 3: 0.3}  # The share of the plays that leave so many players, which most do.
_OUT_OF_RANGE = 0.03  # The weight in the fit of all hands alike, beside the range's. A solve may put any hand there.
_STEADY = 0.05  # A target's variance grows about as the hand's equity plus this, and it is weighted by the inverse.
_ZERO_SUM = 0.5  # The weight of a pot's sum. A player's hands together have about 5.
_RIDGE, _REFITS = 1e-4, 8


@dataclass(frozen=True)
class Table:
    """The end of a round."""

    board: Cards
    state: State
    ranges: dict[int, Weights]
    bettors: tuple[tuple[Street, int], ...]  # As in a `Round`.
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
        unseen = rng.permutation([card for card in range(52) if card not in table.board]).tolist()
        self.table, board = table, (*table.board, *unseen[: 1 if table.board else 3])
        possible, seats = read_board(board).values > 0, len(table.state.bets)
        self.ranges = {player: (table.ranges[player] + 1e-5) * possible for player in table.order}
        field = Range(np.mean([own / own.sum() for own in self.ranges.values()], axis=0))
        self.buckets, self.showdowns = bucketed_showdowns(board, field, _BUCKETS * (1 + (len(board) == 5)), _RUNOUTS)
        self.board, self.field = board, field.weights
        self.held = {player: pooled(self.buckets, own) for player, own in self.ranges.items()}
        self.start = State((table.behind,) * seats, (0.0,) * seats, table.state.pot, table.state.live, table.order)
        lead = Branch(Option.RAISE, min(rng.uniform(*_SMALL_LEADS) * self.start.pot, table.behind / 2))
        self.line = (lead, *[Branch(Option.CALL, lead.to)] * (len(table.order) - 2)) * small_lead

    @cached_property
    def solver(self) -> MultiwaySolver:
        root = crowded_tree(self.start, Street.of(self.board), self.line, self.start.actor, _DECISIONS)[0]
        stakes = Stakes(
            Payoff(), later=later_streets.later_streets(self.board, self.buckets, self.field), saw_flop=True
        )
        solver = MultiwaySolver(root, self.held, self.showdowns, stakes)
        if self.line:
            solver.lock(root, np.array([[branch == self.line[0]] for branch in root.branches], float), _LEADS_ANYWAY)
        solver.run(_ITERATIONS)
        return solver

    def beyond_equity(self, player: int) -> Weights:
        """By combination, in pots."""
        equity = self.showdowns.equities([held for other, held in self.held.items() if other != player])
        return (self.solver.root_values(player) / self.solver.root.state.pot - equity)[self.buckets]

    def weighted(self, table: Table, player: int) -> Weights:
        """How much each combination counts in the fit."""
        own = table.ranges[player]
        return (own / own.sum() + _OUT_OF_RANGE / len(own)) * (self.ranges[player] > 0)

    def played(self, rng: np.random.Generator) -> Table:
        ranges = dict(self.ranges)
        state = (self._by_people if self.table.by_people else self._by_the_solution)(ranges, rng)
        bets = ((Street.of(self.board), player) for player, option in state.line if option >= Option.RAISE)
        ranges = {player: ranges[player] / ranges[player].max() for player in state.live}
        return Table(self.board, state, ranges, (*self.table.bettors, *bets), self.table.by_people, self)

    def _by_the_solution(self, ranges: dict[int, Weights], rng: np.random.Generator) -> State:
        node, forced = self.solver.root, list(self.line) * (rng.random() < 0.5)
        while node.branches:
            actor, strategy = node.state.actor, self.solver.strategy(node)[:, self.buckets]
            can_fold = node.branches[0].option is Option.FOLD
            branch = node.branches.index(forced.pop(0)) if forced else drawn(strategy @ ranges[actor], can_fold, rng)
            ranges[actor], node = ranges[actor] * strategy[branch], node.children[branch]
        return node.state

    def _by_people(self, ranges: dict[int, Weights], rng: np.random.Generator) -> State:
        state = self.start
        street = Round(self.board, self.table.order, state.pot, state.stacks, self.table.bettors, 1, ())
        while not state.is_over:
            node = model_node(street, state)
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


def starts(lines: tuple[str, ...], by_people: bool) -> list[Table]:
    tables = []
    for line in lines:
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
            tables.append(Table((), state, weights, rounds(spot)[1].bettors, by_people))
    return tables


def samples(street: Street, count: int, seed: int) -> Iterator[tuple[Table, Next]]:
    """Ends of this street's round, each with a solve of the next."""
    rng, lines = np.random.default_rng([seed, street]), LINES if street else LINES + MORE_LINES
    tables = starts(lines, by_people=False), starts(lines, by_people=True)

    def ends(table: Table) -> Iterator[Table]:
        if len(table.state.live) < 2 or table.behind <= 0:
            return
        if Street.of(table.board) < street:
            solved = Next(table, rng, small_lead=rng.random() < 0.5)
            for _ in range(_PLAYS):
                yield from ends(solved.played(rng))
        elif rng.random() < _KEPT.get(len(table.state.live), 1):
            yield table

    begun = (tables[rng.random() < _BY_PEOPLE][rng.integers(len(tables[0]))] for _ in repeat(None))
    endless = chain.from_iterable(map(ends, begun))
    return ((table, Next(table, rng)) for table in islice(endless, count))


class Rows(NamedTuple):
    """One player's hands."""

    terms: Weights  # [hand, term]
    target: Weights
    weight: Weights
    least: Weights | float = -np.inf  # The solver lets no hand lose more than its equity.


def postflop_rows(table: Table, solved: Next) -> Iterator[Rows]:
    """By bucket. A last row asks that what one player gains the others lose."""
    possible, buckets, showdowns = read_board(table.board).values > 0, table.round.buckets, table.round.showdowns
    ranges = {player: (own + 1e-5) * possible for player, own in table.ranges.items()}
    held = {player: pooled(buckets, own / own.sum()) for player, own in ranges.items()}
    beats = {player: showdowns.beats @ own / np.maximum(showdowns.meets @ own, 1e-30) for player, own in held.items()}
    total, own_traits = 0, later_streets.traits(table.board, buckets, table.round.field)
    for player in held:
        setting = later_streets.setting(table.state, player, table.order, table.behind / table.state.pot)
        wins = showdowns.worlds * np.prod([beats[other] for other in held if other != player], axis=0)
        theirs = own_traits @ np.mean([held[other] for other in held if other != player], axis=0)
        traits = own_traits - theirs[:, None]
        terms = np.kron(setting, np.vstack([traits, wins, showdowns.worlds, wins.sum(axis=0) ** 2]).T) * 2 / len(held)
        weights = solved.weighted(table, player)
        weights, target = (
            pooled(buckets, weights),
            pooled(buckets, weights * np.nan_to_num(solved.beyond_equity(player))),
        )
        equity = wins.sum(axis=0)
        yield Rows(terms, target / np.maximum(weights, 1e-30), weights / weights.sum() / (_STEADY + equity), -equity)
        total += held[player] @ terms
    yield Rows(total[None], np.zeros(1), np.full(1, _ZERO_SUM))


def preflop_rows(table: Table, solved: Next) -> Iterator[Rows]:
    """What the heads-up model leaves unexplained."""
    spr, order = table.behind / table.state.pot, table.order
    seats = {player: realisation.Seat.of(player, order, spr, table.state) for player in order}
    held = {player: pooled(COMBO_CLASS, own / own.sum()) for player, own in table.ranges.items()}
    terms = {player: np.kron(seat.crowd_terms()[:, None], realisation.TRAITS) for player, seat in seats.items()}
    for player in order:
        others = [other for other in order if other != player]
        curve, slope = realisation.heads_up_curve(seats[player])
        known = curve - np.mean([realisation.heads_up_curve(seats[o])[0] @ held[o] for o in others])
        known += slope * np.mean([against(table_weights(table, o))[1] - 0.5 for o in others], axis=0)
        own = terms[player] - np.mean([terms[o] @ held[o] for o in others], axis=0)[:, None]
        weights = solved.weighted(table, player)
        target = solved.beyond_equity(player) - known[COMBO_CLASS] * 2 / len(order)
        weights, target = pooled(COMBO_CLASS, weights), pooled(COMBO_CLASS, weights * np.nan_to_num(target))
        yield Rows(own.T * 2 / len(order), target / np.maximum(weights, 1e-30), weights / weights.sum())


def table_weights(table: Table, player: int) -> Weights:
    return Range(table.ranges[player]).class_weights()


def fitted(rows: list[Rows], name: str) -> list[float]:
    """The last fifth is first left out, to say how much the weights explain."""
    cut = len(rows) * 4 // 5
    unseen, weights = [each for each in rows[cut:] if len(each.target) > 1], least_squares(rows[:cut])
    before, after = error(unseen, 0 * weights), error(unseen, weights)
    click.echo(f"{name}: on unseen hands, the error falls from {before:.4f} to {after:.4f} of the pot")
    return least_squares(rows).round(4).tolist()


def error(rows: list[Rows], weights: Weights) -> float:
    return np.mean([np.average((np.maximum(x @ weights, low) - y) ** 2, weights=w) for x, y, w, low in rows]) ** 0.5


def least_squares(rows: list[Rows]) -> Weights:
    """A hand that the last fit put at its least says nothing about the weights, so the next leaves it out."""
    weights = np.zeros(rows[0].terms.shape[1])
    for _ in range(_REFITS):
        weighted = [(x.T * w * (x @ weights >= least), x, y) for x, y, w, least in rows]
        square, product = sum(xw @ x for xw, x, _ in weighted), sum(xw @ y for xw, _, y in weighted)
        weights = np.linalg.solve(square + _RIDGE * np.trace(square) / len(square) * np.eye(len(square)), product)
    return weights


@click.command()
@click.argument("streets", nargs=-1, required=True, type=click.Choice(["turn", "flop", "preflop"]))
@click.option("--samples", "count", default=1500, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(streets: tuple[str, ...], count: int, seed: int) -> None:
    weights = dict(later_streets.weights())
    for street in (Street[name.upper()] for name in streets):
        rows_of = postflop_rows if street else preflop_rows
        rows = [row for sample in samples(street, count, seed) for row in rows_of(*sample)]
        weights[street.label] = fitted(rows, street.label)
        later_streets.WEIGHTS_FILE.write_text(json.dumps(weights) + "\n", "utf-8")
        later_streets.weights.cache_clear()


if __name__ == "__main__":
    main()
