"""What each opponent is likely to hold, by kind of hand, and the hero's outs against it."""

import numpy as np

from poker_advisor.equity.evaluator import combo_strengths
from poker_advisor.equity.made_hands import Draw, MadeHand, Weights, draws, made_hands
from poker_advisor.equity.ranges import COMBO_CLASS, Range
from poker_advisor.game.cards import DECK, HAND_CLASSES, Cards, Hole, combo_index
from poker_advisor.game.spot import Spot
from poker_advisor.search.context import Context
from poker_advisor.session.view import HandGroup, LikelyHands
from poker_advisor.strategy.base import Strategy
from poker_advisor.strategy.best import BestStrategy

_EXAMPLES = 4


def likely_hands(strategy: Strategy, spot: Spot, context: Context) -> tuple[LikelyHands, ...]:
    """The last to bet comes first. A strategy that keeps no ranges gets those that need no solve."""
    if isinstance(strategy, BestStrategy):
        ranges = strategy.ranges(spot, context)
    else:
        ranges = BestStrategy().ranges(spot, Context(profiles=context.profiles, exploit=context.exploit))
    last_bet = {move.player: place for place, move in enumerate(spot.raises)}
    players = sorted(spot.opponents, key=lambda player: -last_bet.get(player, -1))
    return tuple(read_range(player, ranges[player], spot.known_hole, spot.board) for player in players)


def read_range(player: int, held: Range, hole: Hole, board: Cards) -> LikelyHands:
    held = held.without((*hole, *board))
    if held.is_empty:
        return LikelyHands(player)
    by_class = held.class_weights()
    grid = tuple((by_class / by_class.max()).tolist())
    if not board:
        return LikelyHands(player, grid)
    weights, values = held.weights / held.weights.sum(), combo_strengths(board)
    ahead, made = weights * (values > values[combo_index(hole)]), made_hands(board)
    drawing = (made >= MadeHand.ACE_HIGH) & (draws(board) != Draw.NONE)
    kinds = {kind.label: (made == kind) & ~drawing for kind in MadeHand if kind <= MadeHand.WEAK_PAIR}
    kinds |= {"draw": drawing, "no pair": (made >= MadeHand.ACE_HIGH) & ~drawing}
    groups = tuple(
        HandGroup(name, float(weights[among].sum()), float(ahead[among].sum()), _commonest(weights * among))
        for name, among in kinds.items()
        if weights[among].any()
    )
    return LikelyHands(player, grid, groups, _outs(Range(ahead), hole, board))


def _commonest(weights: Weights) -> tuple[str, ...]:
    by_class = np.bincount(COMBO_CLASS, weights)
    return tuple(HAND_CLASSES[place] for place in np.argsort(-by_class, kind="stable")[:_EXAMPLES] if by_class[place])


def _outs(ahead: Range, hole: Hole, board: Cards) -> Cards:
    """The next cards with which the hero beats most of the hands that are ahead now."""

    def is_out(card: int) -> bool:
        weights, values = ahead.without([card]).weights, combo_strengths((*board, card))
        return bool(weights[values < values[combo_index(hole)]].sum() > weights.sum() / 2)

    unseen = [card for card in reversed(DECK) if card not in (*hole, *board)]
    return tuple(filter(is_out, unseen)) if len(board) < 5 else ()
