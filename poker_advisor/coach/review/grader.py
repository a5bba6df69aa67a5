"""Grades decisions against the equilibrium. It is given spots alone, so no grade can depend on hidden cards."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from poker_advisor.coach.review.grids import write_grid
from poker_advisor.game.decision import MISTAKE_BB, Decision
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import rounded
from poker_advisor.game.format import Format
from poker_advisor.game.prizes import possible_prizes
from poker_advisor.search.context import Context
from poker_advisor.search.effort import EFFORTS
from poker_advisor.search.search import TABLES, Result
from poker_advisor.strategy.best import BestStrategy
from poker_advisor.strategy.grading import grade, nearest_legal

_OPEN_PRIZES = (
    "the prizes are not known, and could explain it (give them with --payouts)",
    "the players left or the bounties are not known, and could explain it",
)
_CONTEXT = Context(exploit=False)  # What was learnt of an opponent later must not count against an earlier decision.


def grade_hand(decisions: Sequence[Decision], effort: int) -> list[Decision]:
    """Each hand has strategies of its own, so that its grades do not depend on which hands came before."""
    strategies = _strategies(effort)
    return [_guarded(strategies, decision) for decision in decisions]


def solve_behind(decision: Decision, effort: int) -> Result | None:
    """The very solve that gives the decision its grade, for every hand."""
    return _grade(_strategies(effort), decision)[1]


def _strategies(effort: int) -> list[BestStrategy]:
    return [BestStrategy(effort=each) for each in range(len(EFFORTS))[effort : effort + 3]]


def _guarded(strategies: Sequence[BestStrategy], decision: Decision) -> Decision:
    try:
        return _grade(strategies, decision)[0]
    except AdvisorError as error:
        return replace(decision, why_not=f"the engine has no answer: {error}")
    except Exception as error:  # One odd hand must not end a review of thousands.
        logging.getLogger(__name__).exception("hand %r could not be graded", decision.spot.hand_id)
        return replace(decision, why_not=f"the engine failed: {type(error).__name__}: {error}")


def _grade(strategies: Sequence[BestStrategy], decision: Decision) -> tuple[Decision, Result | None]:
    """A rough solve's errors show up as losses, so a loss gets the last effort, or the next if small and postflop."""
    spot = decision.spot
    assert decision.played
    played = nearest_legal(spot, decision.played)
    looks = 0
    while True:
        advice, result = (strategy := strategies[looks]).weigh_with_solve(spot, _CONTEXT, played)
        graded = grade(decision, advice)
        needed = min(1 if spot.board and (graded.loss_bb or 0) < MISTAKE_BB else 2, len(strategies) - 1)
        if advice.source == TABLES or not graded.wrong or looks >= needed:
            break
        looks = needed
    if advice.doubts:
        why_not = f"the answer turns on what the log left open: {', '.join(advice.doubts)}"
        graded = replace(graded, loss_bb=None, why_not=why_not)
    elif graded.wrong and any(_is_sound(strategy, decision, game) for game in possible_prizes(spot)):
        graded = replace(graded, loss_bb=None, why_not=_OPEN_PRIZES[bool(spot.format.payouts)])
    return with_grid(graded, result), result


def with_grid(graded: Decision, result: Result | None) -> Decision:
    """As it is stored and shown."""
    grid = write_grid(graded.spot, result) if result else None
    return replace(graded, loss_bb=rounded(graded.loss_bb, 4), grid=grid)


def _is_sound(strategy: BestStrategy, decision: Decision, game: Format) -> bool:
    assert decision.played
    spot = replace(decision.spot, format=game)
    advice = strategy.weigh(spot, _CONTEXT, nearest_legal(spot, decision.played))
    return not grade(replace(decision, spot=spot), advice).wrong
