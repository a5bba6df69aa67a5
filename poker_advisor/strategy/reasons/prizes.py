"""What a tournament's prizes do to the price of a call or an all-in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from poker_advisor.game.advice import Advice, PrizeValue
from poker_advisor.game.amount import Chips
from poker_advisor.game.figures import counted
from poker_advisor.game.prizes import amount_text, prizes_are_open
from poker_advisor.game.situations import is_shove
from poker_advisor.game.spot import Spot
from poker_advisor.solver.payoff import Payoff, contested

NOTABLE = 0.01  # Of equity. A smaller premium is not worth a sentence.
_AT_STAKE = 0.1  # Of the effective stack. In a smaller pot, prizes of any kind hardly change the play.


class Showdown(NamedTuple):
    """Of putting chips in and dealing the cards out, against folding now."""

    needs: float  # The equity at which the two are equal.
    premium: float  # The part of that which is due to the prizes.
    swing_bb: float  # Between winning and losing, in the unit of EVs.


def prize_value(spot: Spot) -> PrizeValue | None:
    if not spot.format.payouts or not spot.opponents:
        return None
    payoff = Payoff.of(spot)
    stack, per_bb = payoff.prizes(payoff.started)[spot.hero], payoff.chip_values()[spot.hero]
    price = spot.price + call(spot).premium if spot.to_call else None
    return PrizeValue(float(per_bb), float(stack), payoff.pool, _all_in(spot).premium, price)


def call(spot: Spot) -> Showdown:
    return _showdown(spot, spot.level, sorted(spot.rivals, key=lambda player: player != _rival(spot)))


def prize_reasons(spot: Spot, value: PrizeValue | None) -> Iterator[str]:
    game = spot.format
    if value is None:
        if prizes_are_open(spot) and spot.winnable_pot + spot.to_call >= _AT_STAKE * spot.effective_stack:
            yield "The prizes are not known, so this is the play for chips. Near the money, risk your stack less."
        return
    rival, all_in = spot.players[_rival(spot)], _all_in(spot)
    needed, for_chips = round(100 * all_in.needs), round(100 * (all_in.needs - all_in.premium))
    points = counted(abs(needed - for_chips), "point")
    if abs(all_in.premium) >= NOTABLE:
        needs = f"all-in against {rival.position} you need {needed}%, not {for_chips}%"
        yield f"Risk premium of {points}: {needs}." if all_in.premium > 0 else f"The bounty is worth {points}: {needs}."
    if (
        game.bounties
        and (rival.all_in or all_in.premium <= -NOTABLE)
        and spot.me.starting_stack >= rival.starting_stack
        and (paid := game.bounties.paid_for(rival.seat))
    ):
        share = amount_text(paid, game.currency) if game.currency else f"{paid / value.pool:.1%} of the prize pool"
        yield f"You cover {rival.position}, and the knockout pays {share}."


def premium_at_risk(spot: Spot, advice: Advice) -> float:
    """The equity that the advised bet or raise needs beyond an even share to be one for value."""
    return max(0.0, advice.prizes.risk_premium) if advice.prizes and is_shove(spot, advice.action) else 0.0


def pressure(spot: Spot, advice: Advice) -> Iterator[str]:
    """Why a bet or raise gets more folds than it would for chips."""
    if not (advice.prizes and advice.action.kind.aggressive) or any(player.all_in for player in spot.players):
        return
    if (rival := spot.players[_rival(spot)]).starting_stack < spot.me.starting_stack:
        theirs = _showdown(spot, rival.bet + rival.stack, [spot.hero], _rival(spot)).premium
        if theirs - max(0.0, advice.prizes.risk_premium) >= 5 * NOTABLE:
            yield f"You cover {rival.position}, whose risk premium is {100 * theirs:.0f} points: they must fold more."


def _rival(spot: Spot) -> int:
    """Who has put in the most, or else has the most."""
    return max(spot.opponents, key=lambda index: (spot.players[index].invested, spot.players[index].stack))


def _all_in(spot: Spot) -> Showdown:
    rival = spot.players[_rival(spot)]
    return _showdown(spot, min(spot.me.bet + spot.me.stack, rival.bet + rival.stack), [_rival(spot)])


def _showdown(spot: Spot, level: Chips, rivals: Sequence[int], player: int | None = None) -> Showdown:
    """The player and the first rival put in up to this street total, and one of the two wins."""
    player, payoff = spot.hero if player is None else player, Payoff.of(spot)
    dead = max(0, spot.pot.likely - sum(each.invested for each in spot.players))

    def final(ranking: Sequence[int], to: Chips) -> list[float]:
        invested = [float(each.invested) for each in spot.players]
        for index in (player, rivals[0]):
            invested[index] += min(spot.players[index].stack, max(0, to - spot.players[index].bet))
        pots, matched = contested(invested, ranking, dead)
        stacks = [each.starting_stack - paid for each, paid in zip(spot.players, matched, strict=True)]
        for pot in pots:
            stacks[pot.seats[0]] += pot.chips
        return list(map(spot.bb, stacks))

    finals = np.array([final(rivals, 0), final([player, *rivals], level), final([*rivals, player], level)])
    (folds, wins, loses), (plain, won, lost) = payoff.worth(finals)[:, player], finals[:, player]
    if min(wins - loses, won - lost) < 1e-9:
        return Showdown(0.0, 0.0, 1.0)
    needs = min(1.0, max(0.0, (folds - loses) / (wins - loses)))
    return Showdown(float(needs), float(needs - (plain - lost) / (won - lost)), float(wins - loses))
