"""A finished hand, cut into what each player did and what became known of their cards."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import combo_strengths
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import Cards, Hole, combo_index
from poker_advisor.game.hand import Hand
from poker_advisor.opponents.features import holdings
from poker_advisor.opponents.nodes import Observation, observations


class Line(NamedTuple):
    """One player's decisions in one hand."""

    name: str
    decisions: tuple[Observation, ...]
    board: Cards  # At the end of the hand.
    hole: Hole | None = None
    lost_to: Hole | None = None  # The best hand shown, if the player mucked against it.

    def possible_holes(self) -> NDArray[np.bool_]:
        """Winners show and losers muck, so without `lost_to` every player would seem to hold strong hands."""
        if self.hole is not None:
            return Range.of(self.hole).weights > 0
        if self.lost_to is None:
            return holdings(self.decisions[-1].node.board).possible
        values = combo_strengths(self.board)
        beaten: NDArray[np.bool_] = (values > 0) & (values <= values[combo_index(self.lost_to)])
        return beaten


def lines_of(hand: Hand) -> list[Line]:
    """The lines of the named players other than the hero.

    Cards count at a showdown, and where the record has everyone's. One who shows without need picks the hands to show.
    """
    spot = hand.spot(hand.live[0])
    all_known = all(seat.hole for seat in hand.seats.values())
    made = [decision for decision in observations(spot) if decision.node.open_outcomes[decision.outcome]]
    showdown = hand.live if len(hand.live) > 1 else ()
    best, lines = _best_shown(hand), []
    paid = dict(hand.end.collected or ()) if hand.end else {}
    for index, player in enumerate(spot.players):
        own = tuple(decision for decision in made if decision.player == index)
        if own and player.name and player.seat != hand.start.hero:
            hole = hand.seats[player.seat].hole if all_known or player.seat in showdown else None
            mucked = hole is None and player.seat in showdown and not paid.get(player.seat)
            lines.append(Line(player.name, own, hand.board, hole, best if mucked else None))
    return lines


def _best_shown(hand: Hand) -> Hole | None:
    shown = [hole for seat in hand.live if (hole := hand.seats[seat].hole)]
    if len(hand.board) < 5 or len(shown) in (0, len(hand.live)):
        return None
    values = combo_strengths(hand.board)
    return max(shown, key=lambda hole: values.item(combo_index(hole)))
