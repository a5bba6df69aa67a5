"""A call or a fold against its price. Raw equity alone often points the other way, so this says what it is worth."""

from collections.abc import Iterator, Sequence

from poker_advisor.game.advice import Advice
from poker_advisor.game.figures import listed
from poker_advisor.game.positions import postflop_order
from poker_advisor.game.situations import in_the_pot
from poker_advisor.game.spot import CALL, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.reasons.prizes import call

_EVEN = 0.015  # A call that is worth this near to its price is a toss-up.
_FAR = 0.25  # Equity that explains less than this share of what a call loses would make a clear fold look close.
_STRONG = 0.75  # Equity, with which a player expects to raise.


def price_reasons(
    spot: Spot, advice: Advice, equity: float, whom: str, drags: Sequence[str], lift: str
) -> Iterator[str]:
    """`drags` are what else keeps the hand from its equity, and `lift` what could make it worth more."""
    calls, price = advice.action.kind is not Kind.FOLD, advice.price(spot)
    pot = spot.winnable_pot + spot.to_call
    cause = " with these prizes" if advice.prizes else " after the rake"
    needs = f"the call needs {price:.0%}" + cause * (abs(price - spot.to_call / pot) >= 0.005)
    ev = next((choice.ev_bb for choice in advice.mix if choice.action == CALL), None)
    swing_bb = call(spot).swing_bb if advice.prizes else spot.bb(spot.format.after_rake(pot))
    worth = equity if ev is None else max(0.0, price + ev / swing_bb)
    looks_close = not calls and not spot.call_ends_betting and price - equity < _FAR * (price - worth)
    if (round(equity, 2) - round(price, 2)) * (1 if calls else -1) > 0 and not looks_close:
        yield f"You have {equity:.0%} against {whom}, and {needs}."
        if calls and equity >= _STRONG and spot.min_raise_to is not None:
            yield "A call keeps their bluffs and worse hands in."
    elif abs(worth - price) < _EVEN or calls != (worth > price):
        yield "It is a toss-up: a call is worth about what it costs."
        if not calls and (causes := _drags(spot, drags)):
            yield f"What holds the hand back: {causes}."
    elif calls:
        short = any(spot.players[rival].bet < spot.me.bet + spot.to_call for rival in spot.rivals)
        lift = "a short all-in cannot win the side pot" if short and spot.call_ends_betting else lift
        yield f"The call is worth {worth:.0%} of the pot and needs {price:.0%}: {lift}."
    else:
        yield f"The call is worth only {worth:.0%} of the pot and needs {price:.0%}: {_drags(spot, drags)}."
        yield f"Your {equity:.0%} against {whom} would need a free showdown."


def rivals_alone(spot: Spot, rivals: Sequence[int], against_all: float) -> str:
    """Whom a price is set against while others may yet fold. The equity that is shown beside it counts them all."""
    return f"{listed([spot.players[player].position for player in rivals])} alone ({against_all:.0%} if all stay in)"


def _drags(spot: Spot, others: Sequence[str]) -> str:
    able = [player for player in spot.opponents if not spot.players[player].all_in]
    answered = [player for player in able if player in spot.rivals and (spot.board or player in in_the_pot(spot))]
    behind, causes = len(able) - len(answered), []
    if behind:
        causes.append(f"{behind} more player{'s' * (behind > 1)} can still call or raise")
    causes += others
    if not spot.call_ends_betting:
        place = postflop_order(len(spot.players)).index
        first = any(place(spot.hero) < place(player) for player in answered or able)
        causes.append("you must play the rest out of position" if first else "more bets are to come")
    return ", and ".join(causes[:2]) or "their range is stronger than it looks against your cards"
