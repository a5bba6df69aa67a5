"""A node of a hand as the advisor solves it: any street, line and number of players, by the method of the grades."""

import numpy as np

from poker_advisor.coach.study.line import step_of, trail_of
from poker_advisor.coach.study.node_view import Choices, NodeView, Side, Values, facing
from poker_advisor.coach.study.walk import Walk
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import COMBOS
from poker_advisor.game.errors import SpotError
from poker_advisor.game.positions import postflop_order
from poker_advisor.game.spot import Spot
from poker_advisor.search.context import Context
from poker_advisor.search.search import Result
from poker_advisor.strategy.best import BestStrategy

EQUILIBRIUM = Context(exploit=False)


def walk_view(walk: Walk, strategy: BestStrategy) -> NodeView:
    spot = walk.spot()
    if walk.hand.to_act is not None:
        return decision_view(spot, strategy.solve(spot, EQUILIBRIUM))
    pot, trail = spot.bb(spot.pot.likely), trail_of(spot)
    if not spot.opponents:
        return NodeView(spot.board, pot, (), trail, remark=f"{spot.position} wins the pot.")
    ranges = {player: held.weights for player, held in strategy.ranges(spot, EQUILIBRIUM).items()}
    remark = "" if walk.deals else "Showdown." if len(spot.board) == 5 else "All-in: there is no more betting."
    return NodeView(spot.board, pot, tuple(_sides(spot, ranges).values()), trail, deals=walk.deals, remark=remark)


def decision_view(spot: Spot, result: Result | None) -> NodeView:
    if result is None:
        raise SpotError(f"{spot.position} has nothing to decide")
    sides = _sides(spot, result.ranges, (result.mix * result.evs_bb).sum(axis=0))
    choices = _choices(spot, result, list(sides).index(spot.hero))
    return NodeView(spot.board, spot.bb(spot.pot.likely), tuple(sides.values()), trail_of(spot), choices)


def _sides(spot: Spot, ranges: dict[int, Values], own_ev: Values | None = None) -> dict[int, Side]:
    """In the order of acting. Only two players after the flop get equities."""
    order = postflop_order(len(spot.players)) if spot.board else range(len(spot.players))
    held = {player: Range(ranges[player]).without(spot.board).weights for player in order if player in ranges}
    sides = {}
    for player, weights in held.items():
        name, stack = spot.players[player].position, spot.bb(spot.players[player].stack)
        ev = own_ev if player == spot.hero else None
        if spot.board and len(held) == 2:
            sides[player] = facing(name, stack, spot.board, weights, held[sum(held) - player], ev)
        else:
            sides[player] = Side(name, stack, weights, weights, ev_bb=ev)
    return sides


def _choices(spot: Spot, result: Result, side: int) -> Choices:
    """A call that the solution never makes is offered too, so that any pot can be set up."""
    rows = dict(zip(result.actions, zip(result.mix, result.evs_bb, strict=True), strict=True))
    rows.setdefault(spot.passive, (np.zeros(len(COMBOS)), np.full(len(COMBOS), np.nan)))
    actions = sorted(rows, key=lambda action: action.boldness)
    mix, evs = (np.array([rows[action][part] for action in actions]) for part in (0, 1))
    return Choices(side, tuple(step_of(spot, action) for action in actions), mix, evs)
