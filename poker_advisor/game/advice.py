"""What a strategy answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from poker_advisor.game.spot import Action, Doubt, Spot
from poker_advisor.game.tokens import Kind

_SIMILAR_SIZE = 1.6  # Beyond this ratio, the EV of one size says too little about the other.


@dataclass(frozen=True, slots=True)
class Choice:
    action: Action
    p: float  # How often to take it. An action that was weighed and rejected has 0.
    ev_bb: float | None = None  # Chips expected from here on, so folding is worth 0.
    error_bb: float | None = None  # How far the EV may be off, as a standard error.


@dataclass(frozen=True, slots=True)
class PrizeValue:
    """What the hero's chips stand for in a tournament. Money is in the unit of the payouts."""

    per_bb: float  # Of one big blind of EV.
    stack: float  # What the hero could expect to be paid as the hand began.
    pool: float
    risk_premium: float  # The equity that an all-in needs beyond its price in chips. A bounty can make it negative.
    price: float | None = None  # The equity that a call needs.

    def pool_pct(self, big_blinds: float) -> float:
        return 100 * big_blinds * self.per_bb / self.pool


@dataclass(frozen=True, slots=True)
class Advice:
    mix: tuple[Choice, ...]  # Legal actions; the probabilities sum to 1.
    source: str  # What produced it, such as "rules" or "solver".
    reasons: tuple[str, ...] = ()  # Short sentences in a player's words, the weightiest first.
    equity: float | None = None
    doubts: tuple[Doubt, ...] = ()  # Only those that could change the action.
    final: bool = True  # False when the strategy would do better with more time.
    advised: Action | None = None  # Where it is not the mix's likeliest action.
    equilibrium: Action | None = None  # The action against perfect play, where the advice leans to another kind.
    prizes: PrizeValue | None = None

    @property
    def action(self) -> Action:
        return self.advised or likeliest(self.mix)

    def nearest(self, other: Action) -> Choice | None:
        """The weighed action of that kind and the closest size, unless none is similar. An unknown size is the best."""
        alike = [choice for choice in self.mix if size_ratio(choice.action, other) <= _SIMILAR_SIZE]
        return min(alike, key=lambda choice: (size_ratio(choice.action, other), -(choice.ev_bb or 0)), default=None)

    def error_against(self, other: Action) -> float:
        """Of the gap between the advised action's EV and that of the one nearest to the other."""
        nearest, advised = self.nearest(other), self.action
        return max((c.error_bb or 0.0 for c in self.mix if c is nearest or c.action == advised), default=0.0)

    def price(self, spot: Spot) -> float:
        """The equity that a call needs, with the prizes where this advice has weighed them."""
        return spot.price if self.prizes is None or self.prizes.price is None else self.prizes.price

    def share(self, kind: Kind) -> float:
        return sum(choice.p for choice in self.mix if choice.action.kind is kind)


def likeliest(mix: Sequence[Choice]) -> Action:
    """The likeliest size of the likeliest kind: two bet sizes at 30% each beat a check at 40%."""

    def share(choice: Choice) -> tuple[float, float]:
        return sum(other.p for other in mix if other.action.kind is choice.action.kind), choice.p

    return max(mix, key=share).action


def size_ratio(first: Action, second: Action) -> float:
    """The larger over the smaller; infinite between two kinds of action."""
    if first.kind is not second.kind:
        return math.inf
    return max(first.to / second.to, second.to / first.to) if first.to and second.to else 1.0
