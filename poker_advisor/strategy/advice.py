"""A solved decision as advice for the hero's hand."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from poker_advisor.game.advice import Advice, Choice, likeliest
from poker_advisor.game.cards import combo_index
from poker_advisor.game.spot import FOLD, Action, Spot
from poker_advisor.search.context import Context
from poker_advisor.search.search import Result
from poker_advisor.strategy.reasons import postflop, preflop
from poker_advisor.strategy.reasons.leaning import leaning_reasons
from poker_advisor.strategy.reasons.prizes import prize_reasons, prize_value

# Of the pot. A solve that stops early still plays some actions that are worse by more, and those are not advised.
_AS_GOOD = 0.02


def bare_advice(spot: Spot, result: Result) -> Advice:
    """The mix and the EVs are the solve's own. An EV's error adds what the mix still gives up to the game's error."""
    assert spot.hole is not None
    hand = combo_index(spot.hole)
    shares, evs = result.mix[:, hand], result.evs_bb[:, hand]
    if np.isnan(evs).any():
        return Advice(tuple(map(Choice, result.actions, shares.tolist())), result.source, final=result.final)
    unsettled = evs.max() - evs @ shares
    errors = [
        0.0 if action == FOLD else math.hypot(result.error_bb * _error_growth(spot, action), unsettled)
        for action in result.actions
    ]
    mix = tuple(map(Choice, result.actions, shares.tolist(), evs.tolist(), errors))
    advised = likeliest(_as_good_as_any(spot, mix))
    return Advice(mix, result.source, final=result.final, advised=None if advised == likeliest(mix) else advised)


def beside_equilibrium(spot: Spot, leaning: Advice, balanced: Advice) -> Advice:
    """The equilibrium's action is named only where it is really another: of two near ties, chance picks one."""
    agrees = any(choice.action.kind is leaning.action.kind for choice in _as_good_as_any(spot, balanced.mix))
    return replace(leaning, equilibrium=None if agrees else balanced.action)


def _as_good_as_any(spot: Spot, mix: Sequence[Choice]) -> list[Choice]:
    least = max(choice.ev_bb or 0.0 for choice in mix) - _AS_GOOD * spot.bb(spot.winnable_pot)
    return [choice for choice in mix if (choice.ev_bb or 0.0) >= least]


def _error_growth(spot: Spot, action: Action) -> float:
    """After the flop a large bet's EV hangs on the few best hands of the ranges. We measured up to two pots."""
    pots = (action.to - spot.level) / (spot.winnable_pot + spot.to_call) if action.to and spot.board else 0.0
    return math.hypot(1, min(pots, 2))


def explained(spot: Spot, advice: Advice, result: Result, context: Context) -> Advice:
    advice = replace(advice, prizes=prize_value(spot))
    (first, *rest), equity = (postflop if spot.board else preflop).explain(spot, advice, result)
    reasons = first, *prize_reasons(spot, advice.prizes), *leaning_reasons(spot, advice, context), *rest
    return replace(advice, reasons=reasons, equity=equity)
