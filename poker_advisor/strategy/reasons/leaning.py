"""What advice that leans is leaning on."""

from collections.abc import Iterator

from poker_advisor.game.advice import Advice
from poker_advisor.game.betting import rounds
from poker_advisor.game.spot import CALL, FOLD, Spot, Street
from poker_advisor.search.context import Context
from poker_advisor.search.leaning import plays_loose

_AFTER_THE_FLOP = "fold_to_flop_bet", "fold_to_turn_bet", "aggression", "wtsd"  # What a call before it counts on.


def leaning_reasons(spot: Spot, advice: Advice, context: Context) -> Iterator[str]:
    """The equilibrium's action if it differs, and the plainest statistic of up to two known opponents."""
    if advice.equilibrium:
        yield f"This leans on how people play: against perfect play you would {advice.equilibrium.kind}."
    seated = ((player, context.profiles.get(spot.players[player].seat)) for player in spot.opponents)
    known = [(player, profile) for player, profile in seated if context.exploit and profile and profile.is_known]
    flop_to_play = not (spot.board or spot.call_ends_betting)
    if advice.equilibrium == FOLD and flop_to_play and not known and plays_loose(rounds(spot)[0]):
        yield "At low stakes people give up too many pots, so more hands are worth playing."
    for player, profile in sorted(known, key=lambda each: -each[1].counts.hands)[:2]:
        later = profile.facts(_AFTER_THE_FLOP) if flop_to_play and advice.action == CALL else []
        facts = later or profile.facts(_bearing(spot, player)) or profile.facts()
        habit = facts[0] if facts else f"has played unlike most in {profile.counts.hands:,} hands"
        yield f"The advice allows for {spot.players[player].position}, who {habit}."


def _bearing(spot: Spot, player: int) -> tuple[str, ...]:
    if spot.board and spot.to_call:
        return ("aggression", "cbet") if spot.street is Street.FLOP else ("aggression",)
    if spot.board:
        return ("fold_to_cbet", "wtsd") if spot.street is Street.FLOP else ("wtsd",)
    raisers = [move.player for move in spot.raises]
    if player not in raisers:
        return ("vpip",)
    return ("pfr", "fold_to_three_bet") if player == raisers[0] else ("three_bet",)
