"""Why, before the flop: the price, domination, position, the players still to act, blockers, rake and prizes."""

import math
from collections.abc import Iterator

import numpy as np

from poker_advisor.equity.preflop import EQUITY
from poker_advisor.equity.ranges import COMBO_CLASS, pooled
from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import HAND_CLASSES, combo_index
from poker_advisor.game.situations import action_name, in_the_pot, is_shove
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.search.search import Result
from poker_advisor.solver.preflop.hands import DEALT, HIGH, LOW, MEETS, PAIRED, PERCENTILE, SUITED, Vector
from poker_advisor.solver.preflop.showdowns import preflop_showdowns
from poker_advisor.strategy.reasons.price import price_reasons, rivals_alone
from poker_advisor.strategy.reasons.prizes import premium_at_risk, pressure

_DOMINATED = 0.36  # Equity. A higher pair, or the same card with a better kicker, leaves less.
_BEHIND = 0.45  # Equity.
_SELDOM = 0.1  # A raise that takes the pot less often than this is not made for that.


def explain(spot: Spot, advice: Advice, result: Result) -> tuple[tuple[str, ...], float | None]:
    """The reasons, and the equity against the players who have come in; None while nobody has."""
    assert spot.hole is not None
    hand, rivals = int(COMBO_CLASS[combo_index(spot.hole)]), in_the_pot(spot)
    held = [pooled(COMBO_CLASS, result.ranges[player]) for player in rivals]
    equity = float(preflop_showdowns().equities(held)[hand]) if held else None
    main = (
        _first_in(spot, advice, result, hand) if equity is None else _against(spot, advice, result, hand, held, equity)
    )
    return (*main, *pressure(spot, advice), _frequency(spot, advice, result), *_setting(spot, advice)), equity


def _first_in(spot: Spot, advice: Advice, result: Result, hand: int) -> Iterator[str]:
    name, kind, behind = HAND_CLASSES[hand], advice.action.kind, len(spot.opponents)
    players = f"{behind} player{'s' * (behind > 1)} still to act"
    beaten = _chance_dominated(hand, [DEALT] * behind)
    strong = PERCENTILE[hand] < 0.1 or beaten < 0.1
    if kind is Kind.FOLD:
        yield f"With {players}, {name} is dominated {beaten:.0%} of the time, and the blinds do not pay for that."
    elif not kind.aggressive and strong:
        yield f"{name} can stand a raise: a limp keeps worse hands in, and protects your weaker limps."
    elif not kind.aggressive:
        yield f"{name} wants a cheap flop: it is too good to fold for the price, and too weak to face a re-raise."
    elif strong and not is_shove(spot, advice.action):
        yield f"{name} is among the best {max(1, math.ceil(100 * PERCENTILE[hand]))}% of hands: raise for value."
    else:
        yield f"With {players}, a raise often wins the blinds, and {_when_called(spot, advice.action, result, hand)}."


def _against(spot: Spot, advice: Advice, result: Result, hand: int, held: list[Vector], equity: float) -> Iterator[str]:
    name, kind, rivals = HAND_CLASSES[hand], advice.action.kind, in_the_pot(spot)
    whom = f"the {len(rivals)} players in the pot" if rivals[1:] else f"{spot.players[rivals[0]].position}'s range"
    beaten = _chance_dominated(hand, held)
    if kind is Kind.CHECK:
        yield f"The flop is free, and with {equity:.0%} against {whom} a raise would gain too little."
    elif not kind.aggressive:
        drags = [f"{name} is dominated {beaten:.0%} of the time"] * (beaten >= 0.25 and not spot.call_ends_betting)
        lift = f"{name} {_merit(hand) or 'plays well'}, and the stacks behind pay when it hits"
        matched = [player for player in rivals if player in spot.rivals] or rivals
        if matched != rivals:
            whom = rivals_alone(spot, matched, equity)
            equity = float(preflop_showdowns().equities([held[rivals.index(player)] for player in matched])[hand])
        yield from price_reasons(
            spot, advice, equity, whom, drags, "others may fold" if spot.call_ends_betting else lift
        )
        tempting = max(advice.mix, key=lambda choice: (choice.action.kind is not Kind.FOLD, choice.ev_bb or 0)).action
        if kind is Kind.FOLD and (answer := _answer(spot, tempting, result, hand)) and answer[1] < _BEHIND:
            yield "A raise is no better: all fold {:.0%} of the time, and you have {:.0%} when called.".format(*answer)
    elif (equity - premium_at_risk(spot, advice)) * (1 + len(rivals)) >= 1.05:
        yield f"Raise for value: {name} has {equity:.0%} against {whom}, more than its even share."
    else:
        answer = _answer(spot, advice.action, result, hand)
        blocks = {12: "your ace blocks their best hands", 11: "your king blocks their best hands"}.get(HIGH[hand])
        besides = blocks or _when_called(spot, advice.action, result, hand)
        if any(spot.players[player].all_in for player in spot.opponents) or (answer and answer[0] < _SELDOM):
            aim = "keeps the others out, and" if spot.opponents[1:] else "seldom gets a fold, but"
            yield f"A raise {aim} {name} has {equity:.0%} against {whom}."
        elif answer:
            yield f"A raise wins the pot at once {answer[0]:.0%} of the time, and {besides}."
        elif is_shove(spot, advice.action):
            yield f"{name} has {equity:.0%} against {whom}, and an all-in gets to see all five cards."
        else:
            yield f"A raise can win the pot at once, and {besides}."


def _answer(spot: Spot, action: Action, result: Result, hand: int) -> tuple[float, float] | None:
    """How often all fold to a raise, and the hand's equity against one who does not. None where the solve lacks it."""
    folds = result.folds.get(action, {})
    if len(folds) < len(spot.opponents):
        return None
    going = [result.ranges[player] * (1 + 1e-12 - each) / result.ranges[player].sum() for player, each in folds.items()]
    equity = preflop_showdowns().equities([pooled(COMBO_CLASS, np.sum(going, axis=0))])[hand]
    return float(np.prod([max(0.0, 1 - each.sum()) for each in going])), float(equity)


def _when_called(spot: Spot, action: Action, result: Result, hand: int) -> str:
    """After an all-in, only equity counts."""
    if is_shove(spot, action):
        plays = f"has {answer[1]:.0%}" if (answer := _answer(spot, action, result, hand)) else None
    else:
        plays = _merit(hand) or ("has position" if spot.in_position else None)
    return f"{HAND_CLASSES[hand]} {plays or 'has enough equity'} when called"


def _chance_dominated(hand: int, ranges: list[Vector]) -> float:
    shares_a_rank = np.isin(HIGH, (HIGH[hand], LOW[hand])) | np.isin(LOW, (HIGH[hand], LOW[hand]))
    dominates = (EQUITY[hand] < _DOMINATED) & (shares_a_rank | (PAIRED & (LOW[hand] < HIGH)))
    return 1 - float(np.prod([1 - held @ (MEETS[hand] * dominates) / (held @ MEETS[hand]) for held in ranges]))


def _merit(hand: int) -> str | None:
    if PAIRED[hand]:
        return "can flop a set"
    if SUITED[hand]:
        return "makes flushes and straights" if HIGH[hand] - LOW[hand] < 4 else "can make a flush"
    return "makes strong top pairs" if LOW[hand] >= 8 else None


def _frequency(spot: Spot, advice: Advice, result: Result) -> str:
    held, action = result.ranges[spot.hero], advice.action
    shares = dict(zip(result.actions, result.mix @ held / held.sum(), strict=True))
    shoves = is_shove(spot, action)
    alike = (other for other in shares if other.kind is action.kind and is_shove(spot, other) >= shoves)
    share = sum(shares[other] for other in alike)
    whose = "its range" if any(move.player == spot.hero for move in spot.moves) else "hands"
    percent = f"{share:.0%}" if share >= 0.01 else "under 1%"
    return f"{spot.position} {action_name(spot, action)}s {percent} of {whose} here."


def _setting(spot: Spot, advice: Advice) -> Iterator[str]:
    depth = spot.bb(spot.effective_stack + spot.me.bet)
    if depth <= 30 and spot.to_call < spot.effective_stack:
        yield f"The effective stack is only {depth:.3g} bb."
    if spot.ante and advice.action.kind is not Kind.FOLD:
        yield f"Antes add {spot.bb(spot.ante * len(spot.players)):.2g} bb to the pot, so more hands are worth playing."
