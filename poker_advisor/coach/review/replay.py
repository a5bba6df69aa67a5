"""A hand and its decisions as the plain data that the replayer draws."""

from typing import Any

from poker_advisor.coach.review.hands import PlayedHand
from poker_advisor.game.action_text import action_text, bb_figure, past_action, same_size
from poker_advisor.game.cards import cards_text
from poker_advisor.game.common_spots import common_spot
from poker_advisor.game.decision import Decision
from poker_advisor.game.figures import number, rounded
from poker_advisor.game.prizes import prize_ev_text, prizes_text
from poker_advisor.game.rake import rake_text
from poker_advisor.game.situations import Situation, situation
from poker_advisor.game.spot import Action, Spot
from poker_advisor.strategy.grading import better_size


def replay(hand: PlayedHand) -> dict[str, Any]:
    return {
        "site": hand.site,
        "id": hand.hand_id,
        "stakes": hand.stakes,
        "time": hand.time and f"{hand.time:%Y-%m-%dT%H:%M}",
        "big_blind": hand.big_blind,
        "players": [[player.name, player.position, player.starting_stack] for player in hand.players],
        "hero": hand.hero,
        "hole": cards_text(hand.hole or ()),
        "steps": [[*step[:3], cards_text(step.cards)] for step in hand.steps],
        "turns": [turn(each) | {"step": step} for each, step in zip(hand.decisions, hand.decision_steps, strict=True)],
        "result": hand.result and hand.result._asdict(),
        "text": hand.text,
    }


def action_words(spot: Spot, action: Action | None) -> str:
    return action_text(spot, action, bb_figure) if action else "unknown"


def _on_the_size(decision: Decision) -> list[str]:
    if not (better := better_size(decision)):
        return []
    return [f"The size alone cost {number(better[1])} bb: {action_text(decision.spot, better[0])} is the best one."]


def turn(decision: Decision) -> dict[str, Any]:
    spot, played, advice = decision.spot, decision.played, decision.advice
    unopened = situation(spot) is Situation.UNOPENED  # Then the blinds are no bet to weigh one's equity against.
    row: dict[str, Any] = {
        "id": decision.id,
        "situation": situation(spot).value,
        "spot": common_spot(spot),
        "pot": spot.pot.likely,
        "price": None if unopened else round(advice.price(spot) if advice else spot.price, 3),
        "estimated": spot.doubts,
        "played": action_words(spot, played),
        "past": past_action(spot, played) if played else "acted",
        "loss": decision.loss_bb,
        "severity": decision.severity,
        "why_not": decision.why_not,
    }
    if advice is None or played is None:
        return row
    nearest = advice.nearest(played)
    exact = nearest is not None and same_size(spot, played.to or 0, nearest.action.to or 0)
    options = [
        {
            "name": action_words(spot, each.action),
            "share": round(each.p, 2),
            "ev": rounded(each.ev_bb, 2),
            "mark": None if each is not nearest else "yours" if exact else "nearest",
        }
        for each in sorted(advice.mix, key=lambda each: each.action.boldness)
    ]
    return row | {
        "advised": action_words(spot, advice.action),
        "options": options,
        "equity": rounded(advice.equity, 2),
        "rake": rake_text(spot),
        "prizes": prizes_text(spot),
        "in_prizes": prize_ev_text(spot, advice, -(decision.loss_bb or 0)).strip(" (-)"),
        "reasons": [*_on_the_size(decision), *advice.reasons],
        "source": advice.source,
        "grid": decision.grid,
    }
