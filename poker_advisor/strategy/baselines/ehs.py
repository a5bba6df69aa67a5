"""The `ehs` strategy: act on effective hand strength against weighted ranges, after the Alberta poker group."""

import math
from dataclasses import replace

import numpy as np

from poker_advisor.equity.made_hands import read_board
from poker_advisor.equity.ranges import CARD_COMBOS
from poker_advisor.equity.showdown import showdown
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.betting import pot_share
from poker_advisor.game.cards import Hole, combo_index
from poker_advisor.game.spot import Spot
from poker_advisor.search.context import Context
from poker_advisor.strategy.baselines.rules.ranges import range_of
from poker_advisor.strategy.baselines.rules.strategy import decide, has_a_price
from poker_advisor.strategy.doubts import doubts_that_matter

BETS_FROM, RAISES_FROM = 0.6, 0.82
BLUR = 0.1  # Over this span of strength a hand goes from never betting to always betting.
SEMI_BLUFF_POTENTIAL = 0.3


class EhsStrategy:
    def advise(self, spot: Spot, context: Context) -> Advice:
        advice = _decide(spot)
        doubts = doubts_that_matter(spot, advice.action.kind, lambda other: _decide(other).action.kind)
        return replace(advice, doubts=doubts)


def strength_and_potential(hole: Hole, spot: Spot) -> tuple[float, float, float]:
    """HS, PPot and NPot over the run-outs that `rules` uses, so that a bot never waits for a kernel to compile."""
    ranges = np.array([range_of(spot, rival) for rival in spot.rivals])
    ranges[:, CARD_COMBOS[list(hole)]] = 0
    ranges /= ranges.sum(axis=1, keepdims=True)
    values = read_board(spot.board).values
    ahead = (np.sign(values.item(combo_index(hole)) - values.astype(np.int64)) + 1) / 2
    field, outcomes = ranges.mean(axis=0), showdown(hole, spot.board)

    def moves(weights: np.ndarray, standing: np.ndarray) -> float:
        """How far the river takes the hero from `standing` against these hands, as a share of the way to go."""
        return (outcomes.equity([weights]) * weights.sum() - weights @ standing) if weights.any() else 0.0

    level = field * (ahead == 0.5)
    drift = moves(level, ahead)
    rises = moves(field * (ahead == 0), ahead) + max(0.0, drift)
    falls = -moves(field * (ahead == 1), ahead) - min(0.0, drift)
    now = float(field @ ahead)
    return float(math.prod(ranges @ ahead)), float(rises / max(1e-9, 1 - now)), float(falls / max(1e-9, now))


def _decide(spot: Spot) -> Advice:
    if not spot.board or not spot.opponents:
        line, equity = decide(spot)  # Hand strength needs a board, so the charts play until the flop.
        return Advice((Choice(line.action, 1.0),), "ehs", (line.reason,), equity if has_a_price(spot) else None)
    now, positive, negative = strength_and_potential(spot.known_hole, spot)
    positive /= len(spot.rivals) ** 0.5  # An out must beat every rival.
    effective = min(1.0, max(0.0, now * (1 - negative) + (1 - now) * positive))
    attack = pot_share(spot, 0.75)
    attacks = min(1.0, max(0.0, 0.5 + (effective - (RAISES_FROM if spot.to_call else BETS_FROM)) / BLUR))
    if not spot.to_call and positive >= SEMI_BLUFF_POTENTIAL:
        attacks = max(attacks, 0.6)
    attacks *= attack.kind.aggressive
    # While there are bets to come, a call buys only part of the way to the showdown.
    stays = effective * (1 if spot.call_ends_betting else 0.85) >= spot.price
    mix = Choice(attack, attacks), Choice(spot.passive if stays else spot.give_up, 1 - attacks)
    against = f"a call needs {spot.price:.0%}" if spot.to_call else f"a bet needs {BETS_FROM:.0%}"
    reasons = (
        f"Effective hand strength is {effective:.0%}, and {against}.",
        f"Best now: {now:.0%}; chance to get ahead: {positive:.0%}; to fall behind: {negative:.0%}.",
    )
    return Advice(tuple(choice for choice in mix if choice.p), "ehs", reasons, effective)
