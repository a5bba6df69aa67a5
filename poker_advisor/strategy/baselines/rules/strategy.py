"""The strategy itself: one action for a hand, or for every hand of a range."""

from collections import defaultdict

import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS, Range
from poker_advisor.equity.showdown import showdown
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.cards import CLASS_INDEX, COMBOS, HAND_CLASSES, hand_class
from poker_advisor.game.spot import Action, Spot
from poker_advisor.search.context import Context
from poker_advisor.strategy.abilities import RangePolicy
from poker_advisor.strategy.baselines.rules.postflop import Postflop, Strength
from poker_advisor.strategy.baselines.rules.preflop import Preflop
from poker_advisor.strategy.baselines.verdict import Verdict
from poker_advisor.strategy.doubts import doubts_that_matter

RANGE_RUNOUTS = 60


class RulesStrategy:
    def advise(self, spot: Spot, context: Context) -> Advice:
        line, equity = decide(spot)
        doubts = doubts_that_matter(spot, line.action.kind, lambda other: decide(other)[0].action.kind)
        return Advice(
            (Choice(line.action, 1.0),), "rules", (line.reason,), equity if has_a_price(spot) else None, doubts
        )

    def range_policy(self, spot: Spot, context: Context) -> RangePolicy:
        """As `advise` for each hand, but with fewer run-outs on the flop, so a close decision may differ."""
        policy: dict[Action, np.ndarray] = defaultdict(lambda: np.zeros(len(COMBOS)))
        if not spot.board:
            preflop = Preflop(spot)
            for hand in range(len(HAND_CLASSES)):
                policy[preflop.line(hand).action][hand == COMBO_CLASS] = 1
            return dict(policy)
        from poker_advisor.equity.versus import combo_equities  # Numba is needed for nothing else here.

        postflop = Postflop(spot)
        ranges = (Range.full(), *map(Range, postflop.ranges))
        against_any, *each = (combo_equities(spot.board, weights, runouts=RANGE_RUNOUTS) for weights in ranges)
        values = postflop.reading.values
        worst = 0.5 * (values == values.max()) * postflop.river
        figures = np.stack([np.prod(each, axis=0), worst, against_any], axis=1)
        # Hands of one value and draw whose equities are within a point or two are decided once.
        kinds = (values * np.int64(32) + postflop.reading.outs) * 64 + (figures[:, 0] * 63).astype(np.int64)
        _, firsts, kind_of = np.unique(kinds * (values > 0), return_index=True, return_inverse=True)
        for kind, index in enumerate(firsts.tolist()):
            if values[index]:
                policy[postflop.line(Strength(COMBOS[index], *figures[index].tolist())).action][kind_of == kind] = 1
        return dict(policy)


def has_a_price(spot: Spot) -> bool:
    """Whether equity says anything of the decision. It does not while no one has raised before the flop."""
    return bool(spot.board) or spot.level > spot.big_blind or spot.to_call >= spot.me.stack


def decide(spot: Spot) -> tuple[Verdict, float]:
    """The line for the hero's hand, and its equity."""
    if not spot.opponents:
        return Verdict(spot.passive, "Everyone else has folded."), 1.0
    if not spot.board:
        preflop, hand = Preflop(spot), CLASS_INDEX[hand_class(spot.known_hole)]
        return preflop.line(hand), float(preflop.equities[hand])
    postflop, outcomes = Postflop(spot), showdown(spot.known_hole, spot.board)
    equity = outcomes.equity(postflop.ranges)
    return postflop.line(Strength(spot.known_hole, equity, outcomes.worst, outcomes.against_any)), equity
