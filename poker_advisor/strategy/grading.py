"""What an action cost, measured against advice."""

from dataclasses import replace

from poker_advisor.game.advice import Advice, size_ratio
from poker_advisor.game.decision import Decision, severity
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind

IN_THE_MIX = 0.05  # An action taken at least this often is right; a smaller share may be a solver's leftover noise.
_OFTEN = 0.3
_SAME_SIZE = 1.25  # Sizes within this ratio are one action: a solver that had both would mix them.


def grade(decision: Decision, advice: Advice | None) -> Decision:
    """The decision with this advice, and with the EV that its action gave up or else the reason why that is unknown."""
    spot, played, loss = decision.spot, decision.played, None
    if spot.hole is None:
        why_not: str | None = "the player's cards are not on record"
    elif played is None:
        why_not = "the log does not say what was played"
    else:
        loss = loss_bb(advice, nearest_legal(spot, played)) if advice else None
        why_not = f"the engine has no value for this {played.kind}" if loss is None else None
    return replace(decision, advice=advice, loss_bb=loss, why_not=why_not)


def is_close(spot: Spot, advice: Advice) -> bool:
    """Whether another kind of action is taken often, or loses too little to be a mistake or to tell from noise."""
    advised = advice.action
    best = next(choice for choice in advice.mix if choice.action == advised)
    for other in (choice for choice in advice.mix if choice.action.kind is not advised.kind):
        if advice.share(other.action.kind) >= _OFTEN:
            return True
        gap = None if best.ev_bb is None or other.ev_bb is None else best.ev_bb - other.ev_bb
        if gap is not None and not severity(gap, spot, advice.error_against(other.action)).wrong:
            return True
    return False


def nearest_legal(spot: Spot, played: Action) -> Action:
    """A site's house rules may allow a smaller raise than ours do, or one that nobody has the chips to answer."""
    if played.to and spot.to_call and spot.effective_stack <= spot.to_call:
        return spot.passive
    if played.to is None or spot.allows(played):
        return played
    legal = spot.raise_to(played.to)
    return legal if legal.kind is played.kind else played


def loss_bb(advice: Advice, played: Action) -> float | None:
    """The EV given up, in big blinds. None when the advice does not say what the action is worth."""
    nearest = advice.nearest(played)
    share = sum(c.p for c in advice.mix if c is nearest or size_ratio(c.action, played) <= _SAME_SIZE)
    if share >= IN_THE_MIX:
        return 0.0
    worth = 0.0 if played.kind is Kind.FOLD else None if nearest is None else nearest.ev_bb
    advised = [other.ev_bb for other in advice.mix if other.p >= IN_THE_MIX and other.ev_bb is not None]
    return None if worth is None or not advised else max(0.0, max(advised) - worth)


def better_size(decision: Decision) -> tuple[Action, float] | None:
    """The best size of a mistaken bet or raise, and how much of the loss it would have saved."""
    advice, played = decision.advice, decision.played
    if not (decision.wrong and advice and played and played.to):
        return None
    own = advice.nearest(nearest_legal(decision.spot, played))
    best = max((each for each in advice.mix if each.action.kind is played.kind), key=lambda each: each.ev_bb or 0)
    saved = min((best.ev_bb or 0) - (own.ev_bb or 0), decision.loss_bb or 0) if own else 0
    return (best.action, saved) if saved > 0 else None
