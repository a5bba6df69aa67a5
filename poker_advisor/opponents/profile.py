"""What is known of one opponent: how they act with each hand, and so what they hold."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import Cards
from poker_advisor.game.spot import Spot
from poker_advisor.opponents.adaptation import Belief, Doubles
from poker_advisor.opponents.features import Floats, holdings
from poker_advisor.opponents.hud import FEWEST_HANDS
from poker_advisor.opponents.model_file import default_model
from poker_advisor.opponents.network import Model
from poker_advisor.opponents.nodes import Node, like, observations
from poker_advisor.opponents.stats import STATISTICS, Counts
from poker_advisor.opponents.support import POOL_ERROR, for_chance, weight_at, weights_of
from poker_advisor.opponents.tendencies import Tendency

_WHIM = 0.01  # The part of any action that is taken to be made regardless of the cards.
_HALF_TRUSTED = 100  # Decisions seen.
_HALF_TRUSTED_AT_NODE = 4  # Real players differ by about 1 in log-odds, which is the error after this many decisions.
_NOTABLE = 2.0  # Standard errors.


class Profile:
    """It never changes, so threads may share it. `Profile()` is a stranger, who plays as the population does."""

    def __init__(self, model: Model | None = None, belief: Belief | None = None, counts: Counts | None = None) -> None:
        self.model, self.belief, self.counts = model or default_model(), belief or Belief(), counts or Counts()
        style, distinctness = self.belief.settled(self.model)
        self.habits = self.model.habits_for(style)
        self._is_distinct = distinctness > 3  # The sample shows a player unlike the population, at odds of 20 to 1.

    def policy(self, node: Node) -> Floats:
        """The chances as [outcome, combination]. Every column sums to 1, also where the board blocks the hand."""
        return _chances(self, node).take(holdings(node.board).row_of, axis=1, mode="wrap")  # Which checks no bounds.

    def frequencies(self, node: Node, held: Range) -> Doubles:
        """The chance of each outcome from a player with this range."""
        weights = held.weights * holdings(node.board).possible
        shares: Doubles = self.policy(node) @ weights / weights.sum()
        return shares

    def likelihood(self, node: Node, outcome: int) -> Doubles:
        """Factors for a Bayesian update of a range. None is 0, however surprising the action."""
        factors: Doubles = self.policy(node)[outcome].astype(np.float64)
        return factors + (_WHIM * float(factors.mean()) + 1e-12)

    def narrowed(self, held: Range, node: Node, outcome: int) -> Range:
        """The range after an action, with a top weight of 1. It loses outright only the hands that the board blocks."""
        return _without_blocked(held.weights * self.likelihood(node, outcome), node.board)

    def range_of(self, spot: Spot, player: int) -> Range:
        """What the player holds after all their moves. The hero's cards are not removed."""
        weights = Range.full().weights
        for decision in observations(spot):
            if decision.player == player:
                weights = weights * self.likelihood(decision.node, decision.outcome)
                weights /= weights.max()
        return _without_blocked(weights, spot.board)

    @property
    def trust(self) -> float:
        """From 0 for a stranger towards 1, by all the decisions seen. It is for reports: solves go by `weight`."""
        seen = sum(self.belief.seen)
        return seen / (seen + _HALF_TRUSTED)

    @cached_property
    def is_known(self) -> bool:
        """Whether the player's own policy takes the population's place: their play or their HUD sets them apart."""
        return self._is_distinct or (self.counts.hands >= FEWEST_HANDS and bool(self.facts()))

    def weight(self, node: Node, chance: float = 0.5) -> float:
        """The part of the player's play at this decision that a solve takes from the model.

        It rests on the population's decisions of this kind, or on the player's own where those say more. Fewer of
        them show a move that has a small `chance`.
        """
        return max(self.own_weight(node), for_chance(weight_at(_weights(self.model), node), chance))

    def own_weight(self, node: Node) -> float:
        return self.known_weight(node) if self._is_distinct else 0.0

    def known_weight(self, node: Node) -> float:
        """What a known player's own decisions support, also where only their HUD sets them apart."""
        return (1 - POOL_ERROR) * self.trust_at(node) if self.is_known else 0.0

    def trust_at(self, node: Node) -> float:
        """As `trust`, by the decisions seen in situations like this one, on any street after the flop."""
        seen = sum(self.belief.seen[situation] for situation in like(node.situation))
        return seen / (seen + _HALF_TRUSTED_AT_NODE)

    @property
    def tendencies(self) -> dict[str, Tendency]:
        return {name: Tendency(name, *rate, STATISTICS[name].usual) for name, rate in self.counts.rates.items()}

    def facts(self, among: Iterable[str] | None = None) -> list[Tendency]:
        """The tendencies that differ from the usual by more than chance, the plainest first."""
        known = self.tendencies
        notable = [known[name] for name in among or known if abs(known[name].surprise) >= _NOTABLE]
        return sorted(notable, key=lambda tendency: -abs(tendency.surprise))


def stranger(model: Model | None = None) -> Profile:
    """The same object each time, so that what was solved against it can be found again."""
    return _stranger(model or default_model())


_stranger = lru_cache(maxsize=4)(Profile)


@lru_cache(maxsize=512)
def _chances(profile: Profile, node: Node) -> Floats:
    """A street is solved several times over, and asks about the same nodes each time."""
    return profile.model.chances(node, profile.habits)


@lru_cache(maxsize=4)
def _weights(model: Model) -> Floats:
    return weights_of(model.support)


def _without_blocked(weights: Doubles, board: Cards) -> Range:
    possible = holdings(board).possible
    left = weights * possible
    return Range(left / left.max() if left.any() else possible)
