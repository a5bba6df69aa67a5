"""The way through a hand: every move narrows its player's range by the strategy that was in force when it was made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import Range
from poker_advisor.game.betting import rounds
from poker_advisor.game.cards import COMBOS
from poker_advisor.game.format import Format
from poker_advisor.game.spot import Action, Spot
from poker_advisor.opponents.nodes import CALLS, Node, node_at
from poker_advisor.opponents.profile import Profile, stranger
from poker_advisor.search.blur import blurred
from poker_advisor.search.context import Context
from poker_advisor.search.leaning import TREMBLE, model_node, modelled_once_made, starts_at_equilibrium
from poker_advisor.search.line import History, action_of, branch_of, history_of
from poker_advisor.search.subgame import NodeStrategy, Subgame, nearest
from poker_advisor.search.suits import canonical
from poker_advisor.search.tables import TableEntry, from_tables
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.solver.multiway.tree import Branch, Option, State
from poker_advisor.solver.payoff import Payoff

if TYPE_CHECKING:  # The solvers bring Numba, which quick advice must not wait for.
    from poker_advisor.search.resolver import Resolver

Weights = NDArray[np.float64]
Ranges = dict[int, Weights]  # By player index.

TABLES, SOLVER, MULTIWAY_SOLVER, PREFLOP_SOLVER = "preflop tables", "solver", "multiway solver", "preflop solver"
_LEAST_WEIGHT = 1e-6  # Of the likeliest hand's. No hand is ever ruled out.
_FOR_PAST = 0.5  # The most of the time that goes to earlier streets.
_TABLES_ERROR = 0.03  # Of the pot, as for the largest preflop solve: both end in one model of the later streets.
_UNSEEN_ENTRY = Node((), 4.0, 2.5, 100, raises=1)  # How a player came in whose preflop moves the log missed.


@dataclass(frozen=True, slots=True)
class Result:
    """The hero's decision for every hand. Arrays are [action, combination], in the real suits."""

    actions: tuple[Action, ...]  # Legal and distinct, the most passive first.
    mix: Weights
    evs_bb: Weights  # NaN where a hand meets none of the opponents'.
    error_bb: float  # From buckets, sampled cards and the depth limit.
    ranges: Ranges  # Of all who are still in.
    folds: dict[Action, Ranges]  # For each bet, how often each opponent's hands give it up.
    source: str
    final: bool = True


class Search:
    """One spot. Without a `resolver` it answers from the tables alone, and reads other moves by the models."""

    def __init__(
        self, spot: Spot, context: Context, resolver: "Callable[[], Resolver] | None", timer: TimeManager
    ) -> None:
        board, self._real = canonical(spot.board)
        self.spot, self._resolver, self._timer = replace(spot, board=board, hole=None), resolver, timer
        self._leans, self.profiles = leans(spot, context), profiles_of(spot, context)
        self._payoff = payoff_of(spot)
        if not self._leans:  # The equilibrium is the same at all stakes, in its trembles too.
            self.spot = replace(self.spot, format=replace(spot.format, type=None, stakes=None))

    def decide(self, also: Action | None = None) -> Result | None:
        """`also` is an action to weigh beside the usual ones. None if time ran out before there was an answer."""
        history, ranges = self._to_this_street(hero_to_act=True)
        now, spot = history.states[-1], self.spot
        extra = branch_of(now, also, spot.big_blind) if also else None
        entry = from_tables(history, len(history.line), self._payoff)
        in_tables = self._in_tables(history) > len(history.line)
        if entry and in_tables and (extra is None or nearest(entry.strategy.branches, extra, 0.3) is not None):
            return self._from_tables(history, ranges, entry)
        root, ranges_there = self._root(history, ranges, deciding=True)
        if self._resolver:
            game, line = self._subgame(history, root, ranges_there), history.line[root:]
            if solved := self._resolver().decide(game, line, extra, self._timer):
                source = SOLVER if game.is_heads_up else MULTIWAY_SOLVER if spot.board else PREFLOP_SOLVER
                ranges = self._narrowed(history, root, ranges_there, solved.likelihoods)
                parts = solved.strategy, solved.evs, solved.error, ranges, solved.folds
                return self._result(history, *parts, source, also)
        return replace(self._from_tables(history, ranges, entry), final=False) if entry else None

    def ranges(self) -> Ranges:
        """What each player who is still in holds now, whoever is to act. Solving for it is also thinking ahead."""
        history, ranges = self._to_this_street(hero_to_act=False)
        return self._in_real_suits(self._through(history, ranges, self._timer, ahead=True))

    def _to_this_street(self, *, hero_to_act: bool) -> tuple[History, Ranges]:
        *past, street = rounds(self.spot)
        ranges = dict.fromkeys(range(len(self.spot.players)), np.ones(len(COMBOS)))
        timer = self._timer.for_the_past(_FOR_PAST)
        for earlier, later in pairwise((*past, street)):
            ranges = self._through(history_of(self.spot, earlier), ranges, timer)
            possible, moved = read_board(later.board).values > 0, {move.player for move in earlier.moves}
            for player in later.players if not earlier.board else ():
                if player not in moved and later.stacks[player]:
                    ranges[player] = self.profiles[player].likelihood(_UNSEEN_ENTRY, CALLS)
            ranges = {player: _floored(ranges[player] * possible) for player in later.players}
        return history_of(self.spot, street, hero_to_act=hero_to_act), ranges

    def _through(self, history: History, ranges: Ranges, timer: TimeManager, *, ahead: bool = False) -> Ranges:
        """After all of a round's moves."""
        root, ranges = self._root(history, ranges, deciding=False, timer=timer)
        likelihoods, waits = None, ahead and not history.states[-1].is_over and bool(history.street.board)
        if self._resolver and (root < len(history.line) or waits):
            game = self._subgame(history, root, ranges)
            likelihoods = self._resolver().likelihoods(game, history.line[root:], timer, ahead=ahead)
        return self._narrowed(history, root, ranges, likelihoods)

    def _root(
        self, history: History, ranges: Ranges, *, deciding: bool, timer: TimeManager | None = None
    ) -> tuple[int, Ranges]:
        """Where the last solve of a round begins, and the ranges there.

        Before the flop that is where the tables end, or the raise that they cannot answer. After it, it is the
        street's start, or where two are left.
        """
        states, moves, first = history.states, len(history.line), history.regular_from
        if not history.street.board:
            entered = next((place for place, move in enumerate(history.line) if move.option is not Option.FOLD), moves)
            first = max(first, entered, min(self._in_tables(history), moves))
            if states[first].raises and (deciding or first < moves) and self._fits(history, first) is False:
                raised = max(place for place in range(first) if states[place].raises < states[first].raises)
                if all(move.option is Option.FOLD for move in history.line[raised + 1 : first]):
                    first = max(history.regular_from, raised)
            return first, self._narrowed(history, 0, ranges, None, first)
        ranges = self._narrowed(history, 0, ranges, None, first)
        pairs = (place for place in range(first, moves + 1) if len(states[place].live) == 2)
        two_left = next((place for place in pairs if not states[place].is_over), first)
        if two_left > first:
            game, line = self._subgame(history, first, ranges), history.line[first:two_left]
            timer = timer or self._timer.for_the_past(_FOR_PAST)
            likelihoods = self._resolver().likelihoods(game, line, timer) if self._resolver else None
            ranges = self._narrowed(history, first, ranges, likelihoods, two_left)
        return two_left, ranges

    def _in_tables(self, history: History) -> int:
        """How many decisions from the start the tables answer, counting the one after the last move."""
        return next((place for place in range(len(history.states)) if not self._fits(history, place)), 10**6)

    def _fits(self, history: History, place: int) -> bool | None:
        """Whether the tables answer this decision; None if only a lean stands in the way."""
        state = history.states[place]
        if not (entry := from_tables(history, place, self._payoff)) or not entry.fits:
            return False
        if self._leans and state.actor == self.spot.hero:
            known = any(self.profiles[player].is_known for player in state.live - {state.actor})
            node = model_node(history.street, state)
            if known or (stranger().weight(node) and not starts_at_equilibrium(history.street, state)):
                return None
        return True

    def _narrowed(
        self, history: History, start: int, ranges: Ranges, solved: list[Weights] | None, end: int | None = None
    ) -> Ranges:
        """Bayes' rule for the moves from `start` to `end`, by their solved likelihoods if there are any."""
        end = len(history.line) if end is None else end
        ranges, live = dict(ranges), history.states[end].live
        for place in range(start, end):
            if (player := history.states[place].actor) in live:
                likelihood = solved[place - start] if solved else self._unsolved(history, place, ranges[player])
                ranges[player] = _floored(ranges[player] * (likelihood + 1e-12))
        return {player: ranges[player] for player in live}

    def _unsolved(self, history: History, place: int, held: Weights) -> Weights:
        """The likelihood of a move from the range `held`: by the tables and the model, or by the model alone."""
        state, move = history.states[place], history.line[place]
        node, profile = model_node(history.street, state), self.profiles[state.actor]
        kind = history.street.moves[place].kind
        outcome = node.outcome(kind, move.to - state.bets[state.actor])
        entry = from_tables(history, place, self._payoff)
        if entry is None or (row := nearest(entry.strategy.branches, move, tolerance=0.6)) is None:
            return profile.likelihood(node, outcome)
        weight = max(TREMBLE, profile.weight(node) if self._leans and state.actor != self.spot.hero else 0.0)
        if move.option is Option.RAISE:
            by_model = modelled_once_made(profile, node, state, entry.strategy.branches, move, held)[row]
        else:
            by_model = profile.likelihood(node, outcome)
        chosen = entry.strategy.chosen
        if state.actor != self.spot.hero:
            chosen = blurred(chosen, entry.evs, held, _TABLES_ERROR * (state.pot + state.to_call), preflop=True)
        likelihood: Weights = (1 - weight) * chosen[row] + weight * by_model
        return likelihood

    def _subgame(self, history: History, root: int, ranges: Ranges) -> Subgame:
        spot, street = self.spot, history.street
        held = tuple(Range(ranges[player]) if player in ranges else None for player in range(len(spot.players)))
        before = tuple(
            spot.bb(max(0, p.starting_stack - left)) for p, left in zip(spot.players, street.stacks, strict=True)
        )
        state = history.states[root]
        before = _consistent(before, state)
        return Subgame(
            replace(street, moves=()), state, held, self._payoff, before, spot.hero, self.profiles, self._leans
        )

    def _from_tables(self, history: History, ranges: Ranges, entry: TableEntry) -> Result:
        ranges = self._narrowed(history, 0, ranges, None)
        return self._result(history, entry.strategy, entry.evs, _TABLES_ERROR, ranges, {}, TABLES, None)

    def _result(
        self,
        history: History,
        strategy: NodeStrategy,
        evs: Weights,
        error: float,
        ranges: Ranges,
        folds: dict[Branch, Ranges],
        source: str,
        also: Action | None,
    ) -> Result:
        """The tree's amounts may be a little off the real ones, so its raises and EVs are scaled to the real pot."""
        spot, real, solved = self.spot, history.states[-1], strategy.state
        pot = spot.bb(spot.winnable_pot + spot.to_call)
        stretch = real.level / solved.level if solved.level else 1.0
        evs = evs - evs[0] * (strategy.branches[0].option is Option.FOLD)  # Rounding leaves a fold a hair off 0.
        evs = evs * (real.pot + real.to_call) / (solved.pot + solved.to_call)
        played = also and also.to and nearest(strategy.branches, branch_of(real, also, spot.big_blind))
        rows: dict[Action, tuple[Weights, Weights]] = {}
        given_up: dict[Action, Ranges] = {}
        for place, branch in enumerate(strategy.branches):
            action = also if also and place == played else action_of(spot, branch, stretch)
            mix, ev = rows.get(action, (0.0, evs[place]))
            rows[action] = mix + strategy.chosen[place], evs[place] if branch.option is Option.CALL else ev
            if branch in folds:
                given_up[action] = self._in_real_suits(folds[branch])
        mix, evs = (np.array(part)[:, self._real] for part in zip(*rows.values(), strict=True))
        return Result(tuple(rows), mix, evs, error * pot, self._in_real_suits(ranges), given_up, source)

    def _in_real_suits(self, ranges: Ranges) -> Ranges:
        return {player: ranges[player][self._real] for player in sorted(ranges)}


def leans(spot: Spot, context: Context) -> bool:
    """Whether any opponent is held to a model. If none is, the solves are the equilibrium's own."""
    profiles, first = profiles_of(spot, context), rounds(spot)[0]
    blinds, chips = spot.small_blind + spot.big_blind, spot.big_blind
    node = node_at(first, spot.hero, range(len(spot.players)), first.pot + blinds, 0, chips, 0)  # The same all hand.
    return context.exploit and any(profiles[each].is_known or profiles[each].weight(node) for each in spot.opponents)


def payoff_of(spot: Spot) -> Payoff:
    """In big blinds. Stacks that do not matter are left out, so that more solves can be found again."""
    payoff = Payoff.of(spot)
    return Payoff(Format(rake=payoff.format.rake)) if payoff.is_linear else payoff


def profiles_of(spot: Spot, context: Context) -> tuple[Profile, ...]:
    """By player index. The equilibrium knows nobody, and its trembles are the shipped population's."""
    known = context.profiles if context.exploit else {}
    usual = stranger(next((profile.model for profile in known.values()), None))
    seated = (known.get(player.seat) if player is not spot.me else None for player in spot.players)
    return tuple(profile if profile and profile.is_known else usual for profile in seated)


def _consistent(before: tuple[float, ...], state: State) -> tuple[float, ...]:
    """Those who still have chips have matched each other, and all of it is in the pot, whatever was estimated."""
    level = max((before[player] for player in state.live if state.stacks[player]), default=0.0)
    paid = [level if player in state.live and state.stacks[player] else chips for player, chips in enumerate(before)]
    scale = min(1.0, state.dead / max(sum(paid), 1e-9))
    return tuple(chips * scale for chips in paid)


def _floored(weights: Weights) -> Weights:
    return np.where(weights > 0, np.maximum(weights / weights.max(), _LEAST_WEIGHT), 0.0)
