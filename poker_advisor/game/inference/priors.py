"""Rough rates of ordinary play. They only rank the stories that a log allows, and never rule one out."""

from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.figures import USUAL_STACK_BB
from poker_advisor.game.inference.blinds import closeness
from poker_advisor.game.inference.story import Story
from poker_advisor.game.spot import Move, Street
from poker_advisor.game.tokens import Kind


class Rates(NamedTuple):
    fold: float
    passive: float
    aggressive: float


def rates(story: Story, player: int) -> Rates:
    if story.level == story.bets[player]:
        bet = _bet_rate(story, player)
        return Rates(0.005, 0.995 - bet, bet)
    if story.street is not Street.PREFLOP:
        return Rates(0.45, 0.45, 0.1)
    if story.level > story.seating.big_blind:
        return Rates(0.35, 0.55, 0.1) if story.last_move(player) else Rates(0.68, 0.24, 0.08)
    limped = any(move.kind is Kind.CALL for move in story.moves)
    return Rates(0.55, 0.3, 0.15) if limped else Rates(0.65, 0.13, 0.22)


def _bet_rate(story: Story, player: int) -> float:
    """The last street's aggressor tends to bet again, and the others to check to them."""
    if story.street is Street.PREFLOP:
        return 0.2
    raisers = [move.player for move in story.moves if move.street == story.street - 1 and move.kind.aggressive]
    if not raisers:
        return 0.33
    return 0.5 if raisers[-1] == player else 0.2 if raisers[-1] in story.waiting else 0.4


def usual_size(story: Story) -> Chips:
    """The street's total of an ordinary bet or raise."""
    if not story.level:
        return max(story.step, story.chips * 3 // 5)
    callers = sum(bet == story.level for bet in story.bets) - 1
    return max(story.level + story.step, story.level * (11 + 2 * callers) // 4)


def size_chance(story: Story, to: Chips) -> float:
    if to < story.level + story.step:
        return 0.01  # Only an all-in may be so small.
    return 0.02 + closeness(to / usual_size(story), 0.6 if not story.level else 0.35)


def all_in_chance(story: Story, move: Move) -> float:
    """That a move took a player's last chip."""
    return min(0.5, 0.5 * move.added / (USUAL_STACK_BB * story.seating.big_blind))
