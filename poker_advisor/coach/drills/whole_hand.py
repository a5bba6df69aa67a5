"""A hand played on from any spot, with each of the user's decisions graded as it is made.

The seed settles the cards and the opponents' choices, so the seed and the user's moves are the whole hand.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from poker_advisor.coach.review.grader import with_grid
from poker_advisor.coach.review.hands import HandResult, PlayedHand, ReplayStep, shown_hand
from poker_advisor.coach.study.line import Line, step_of
from poker_advisor.coach.study.walk import Walk
from poker_advisor.equity.evaluator import evaluate
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import COMBOS, DECK, Card, Hole, cards_text
from poker_advisor.game.decision import Decision
from poker_advisor.game.errors import SpotError
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import FOLD, Action, Spot
from poker_advisor.game.tokens import BoardDealt
from poker_advisor.search.context import Context
from poker_advisor.strategy.best import BestStrategy
from poker_advisor.strategy.grading import grade

_FOLDS_KEPT = 0.15  # Of the hands that fold at once before the flop. A fair deal would be mostly those.
_MOST_DEALS = 50


@dataclass(frozen=True, slots=True)
class Game:
    table: Spot
    start: Line
    seat: Position | None  # None for any that is still in.
    coach: BestStrategy
    context: Context  # In which the coach reads the ranges and grades.
    opponent: Callable[[Spot, Random], Action]


class WholeHand:
    def __init__(self, game: Game, seed: int) -> None:
        """It stops at the user's first decision. A deal in which they have none is thrown in."""
        self._game, self._rng = game, Random(seed)
        self.moves: Line = ()
        self.decisions: list[Decision] = []
        start = Walk(game.table, game.start)
        if start.hand.to_act is None and not start.deals:
            raise SpotError("the hand is over at this point: start from an earlier one")
        spot = start.spot()
        seats = [seat for seat in start.hand.live if spot.players[seat].stack]
        if not (seats := [seat for seat in seats if game.seat in (None, spot.players[seat].position)]):
            raise SpotError(f"{game.seat} has no decision left in this hand: choose another seat")
        self._ranges = game.coach.ranges(spot, game.context)
        for _ in range(_MOST_DEALS):
            self._deal(self._rng.choice(seats))
            if not self.is_over:
                return
        raise SpotError("this seat hardly ever gets a decision from here: choose another")

    @property
    def is_over(self) -> bool:
        return self._walk.hand.to_act != self._seat

    @property
    def spot(self) -> Spot:
        return replace(self._walk.spot(self._seat), hole=self._holes[self._seat])

    def choices(self) -> list[Action]:
        """The most passive first."""
        result = self._game.coach.solve(spot := self.spot, self._game.context)
        actions = {spot.give_up, spot.passive, *(result.actions if result else ())}
        return sorted(actions, key=lambda action: action.boldness)

    def play(self, code: str) -> Decision:
        if self.is_over:
            raise SpotError("the hand is over")
        game, spot, action = self._game, self.spot, self._walk.action(code)
        self._walk.step(code)
        advice, result = game.coach.weigh_with_solve(spot, game.context, action)
        self.decisions.append(with_grid(grade(Decision(spot, action), advice), result))
        self.moves += (code,)
        self._play_on()
        return self.decisions[-1]

    def shown(self) -> PlayedHand:
        """Once it is over, with everyone's cards."""
        spot = self.spot
        shown = shown_hand(spot, self.decisions)
        if not self.is_over:
            return shown
        hand = Walk(self._game.table, self._walk.line).hand  # A copy, to deal out and pay.
        steps = [ReplayStep("show", seat, cards=self._holes[seat]) for seat in hand.live if seat != self._seat]
        net = -spot.bb(spot.me.invested)
        if not spot.me.folded:
            while hand.needs_board:
                dealt = len(hand.board)
                hand.apply(BoardDealt("", hand.board + self._runout[dealt : max(3, dealt + 1)]))
                steps.append(ReplayStep("deal", cards=hand.board))
            strengths = {seat: evaluate((*self._holes[seat], *hand.board)) for seat in hand.live if len(hand.live) > 1}
            hand.apply(end := hand.payout(strengths))
            last, uncalled = hand.uncalled()
            steps += [ReplayStep("return", last, uncalled)] * bool(uncalled)
            steps += [ReplayStep("win", seat, chips) for seat, chips in end.collected or ()]
            net = spot.bb(hand.net()[self._seat])
        return replace(shown, steps=(*shown.steps, *steps), result=HandResult(net, net, 0, None))

    def _deal(self, seat: int) -> None:
        self._walk, self._seat = Walk(self._game.table, self._game.start), seat
        self._holes: dict[int, Hole] = {}
        for player in self._rng.sample(list(self._ranges), len(self._ranges)):
            self._holes[player] = self._hole_from(self._ranges[player])
        self._play_on()
        if not self.is_over and not self._walk.hand.board:
            result = self._game.coach.solve(self.spot, self._game.context)
            if result and result.actions[0] == FOLD:
                del self._holes[seat]
                self._holes[seat] = self._hole_from(self._ranges[seat].scaled(1 - (1 - _FOLDS_KEPT) * result.mix[0]))

    def _play_on(self) -> None:
        """Until the user's turn. Once they have folded, the rest is not played out."""
        walk = self._walk
        while walk.hand.to_act != self._seat and self._seat in walk.hand.live:
            if (seat := walk.hand.to_act) is not None:
                spot = replace(walk.spot(), hole=self._holes[seat])
                walk.step(step_of(spot, self._game.opponent(spot, self._rng)).code)
            elif walk.deals:
                walk.step(cards_text(self._rng.sample(self._unseen(), walk.deals)))
            else:
                break
        self._runout = tuple(self._rng.sample(self._unseen(), 5))  # In case the hand has ended all-in.

    def _unseen(self) -> list[Card]:
        seen = {*self._walk.hand.board, *(card for hole in self._holes.values() for card in hole)}
        return [card for card in DECK if card not in seen]

    def _hole_from(self, hands: Range) -> Hole:
        weights = Range(np.maximum(hands.weights, 1e-12)).without({*DECK} - {*self._unseen()}).weights
        return self._rng.choices(COMBOS, weights.tolist())[0]
