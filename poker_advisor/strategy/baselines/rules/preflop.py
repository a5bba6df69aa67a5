"""Before the flop: charts for small bets, and equity against the raiser's range for large ones."""

import numpy as np

from poker_advisor.equity.preflop import EQUITY, class_equities
from poker_advisor.game.betting import sized
from poker_advisor.game.cards import HAND_CLASSES, RANKS
from poker_advisor.game.spot import CALL, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.strategy.baselines.rules.charts import PLACE, PUSH_FOLD_BB, opening_share, pushing_share
from poker_advisor.strategy.baselines.rules.ranges import ALL_IN_PLACE, preflop_weights, raising_shares
from poker_advisor.strategy.baselines.verdict import Verdict

FOUR_BET_VALUE = frozenset({"AA", "KK", "AKs"})
WHEEL_ACES = frozenset({"A5s", "A4s", "A3s", "A2s"})
THREE_BET_BLUFFS = WHEEL_ACES | {"76s", "65s"}
SET_ODDS = 15  # A small pair flops a set one time in 8.5, and is not always paid.
RESHOVE_BB = 25

_AGAINST_ANY = class_equities(np.ones(len(HAND_CLASSES)))


class Preflop:
    """All that does not depend on the hero's cards. Hands are indexes into `HAND_CLASSES`."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.raises = raising_shares(spot)
        self.rivals = spot.rivals
        self.depth_bb = spot.bb(spot.effective_stack + spot.me.bet)
        self.callers = sum(move.kind is Kind.CALL and move.to >= spot.level for move in spot.moves)
        self.behind = len(spot.opponents) - len(self.rivals)
        each = np.array([class_equities(preflop_weights(spot, rival)) for rival in self.rivals])
        self.equities = 1 / (1 + (1 / each - 1).sum(axis=0))  # The odds against winning add up over opponents.

    def line(self, hand: int) -> Verdict:
        spot = self.spot
        if spot.to_call and (spot.call_ends_betting or (self.raises and spot.to_call >= 0.35 * spot.effective_stack)):
            return self._for_stacks(hand)
        if not self.raises:
            line = self._unraised(hand)
        else:
            line = self._against_one_raise(hand) if len(self.raises) == 1 else self._against_reraise(hand)
        if line.action.kind is Kind.FOLD and self.raises and EQUITY[hand].min() >= spot.price:
            return Verdict(CALL, f"The price of {spot.price:.0%} is right against any hand.")
        return line

    def _unraised(self, hand: int) -> Verdict:
        spot, name = self.spot, HAND_CLASSES[hand]
        if self.depth_bb <= PUSH_FOLD_BB:
            share = pushing_share(spot, spot.hero, self.depth_bb) * 0.6**self.callers
            if ALL_IN_PLACE[hand] <= share:
                return Verdict(sized(spot, np.inf), f"With {self.depth_bb:.0f} bb, move in with the best {share:.0%}.")
            if spot.price > 0.15 or not spot.to_call:
                return Verdict(
                    spot.give_up, f"{name} is outside the {share:.0%} that moves in with {self.depth_bb:.0f} bb."
                )
        share = opening_share(spot, spot.hero)
        if spot.to_call and not self.callers:
            if PLACE[hand] > share:
                return Verdict(spot.give_up, f"{name} is outside the {share:.0%} that opens from {spot.position}.")
            size = 2.1 if self.depth_bb <= 30 else 2.5 if spot.hero != len(spot.players) - 2 or spot.in_position else 3
            return Verdict(
                sized(spot, size * spot.level), f"{name} is in the {share:.0%} that opens from {spot.position}."
            )
        if PLACE[hand] <= max(0.06, share * (0.6 if spot.in_position else 0.4) * 0.85 ** (self.callers - 1)):
            size = 3 + self.callers + (not spot.in_position)
            return Verdict(
                sized(spot, size * spot.level), f"{name} is ahead of a limper's range: raise to thin the field."
            )
        if not spot.to_call:
            return Verdict(spot.passive, "The flop is free.")
        if PLACE[hand] <= (0.6 if spot.me.bet else 0.32) and (spot.me.bet or name[-1] != "o" or PLACE[hand] < share):
            return Verdict(CALL, f"{name} plays well enough for a cheap flop.")
        return Verdict(spot.give_up, f"{name} is too weak to join the limpers.")

    def _against_one_raise(self, hand: int) -> Verdict:
        spot, name, place = self.spot, HAND_CLASSES[hand], PLACE[hand]
        (move, width), small = self.raises[0], spot.bb(spot.level) <= 4.5
        raiser = f"{spot.players[move.player].position}'s {width:.0%} of hands"
        reraise = sized(spot, spot.level * ((3 if spot.in_position else 4) + self.callers))
        if self.depth_bb <= RESHOVE_BB and ALL_IN_PLACE[hand] <= max(0.04, 0.35 * width):
            return Verdict(sized(spot, np.inf), f"With {self.depth_bb:.0f} bb, {name} moves in against {raiser}.")
        if place <= max(0.03, 0.18 * width):
            return Verdict(reraise, f"{'Squeeze' if self.callers else '3-bet'} for value: {name} is ahead of {raiser}.")
        if name in THREE_BET_BLUFFS and width >= 0.25 and small and not self.callers and self.depth_bb >= 50:
            return Verdict(reraise, f"3-bet as a bluff: {raiser} often folds, and {name} plays well when called.")
        if spot.hero == len(spot.players) - 1 or spot.me.bet >= spot.big_blind or not small:
            return self._by_price(hand, raiser)
        if place <= width * (0.35 if spot.me.bet else 0.5) or self._mines_a_set(hand):
            return Verdict(CALL, f"{name} plays well against {raiser}, but not well enough to 3-bet.")
        return Verdict(spot.give_up, f"{name} is too weak against {raiser} with players still to act.")

    def _against_reraise(self, hand: int) -> Verdict:
        spot, name, equity = self.spot, HAND_CLASSES[hand], self.equities[hand]
        (move, width), bets = self.raises[-1], len(self.raises) + 2
        raiser = f"{spot.players[move.player].position}'s {bets - 1}-bet"
        opened = self.raises[0][0].player == spot.hero
        came_in = {each.player for each in spot.moves if each.added} & {*spot.opponents}
        times = (2.2 if spot.in_position else 2.5) + (len(came_in) - 1) / 4 + self.callers / 4
        reraise = sized(spot, np.inf if bets > 4 else spot.level * times)
        if (
            name in ("AA", "KK")
            or (bets == 4 and name in FOUR_BET_VALUE)
            or equity >= (0.6 if self.depth_bb > 40 else 0.48)
        ):
            return Verdict(reraise, f"{bets}-bet for value: {name} has {equity:.0%} against {raiser}.")
        cheap = spot.level <= 0.13 * spot.big_blind * self.depth_bb
        if bets == 4 and name in WHEEL_ACES and opened and cheap and len(self.rivals) == 1 and width >= 0.05:
            return Verdict(reraise, "4-bet as a bluff: your ace makes AA and AK less likely.")
        return self._by_price(hand, raiser)

    def _by_price(self, hand: int, raiser: str) -> Verdict:
        """Call if the part of the equity that survives the later betting covers the price."""
        spot, name, equity = self.spot, HAND_CLASSES[hand], self.equities[hand]
        gap = RANKS.index(name[0]) - RANKS.index(name[1])
        kept = (0.88 if spot.in_position else 0.76) + 0.1 * (name[-1] != "o") + 0.04 * (gap <= 2) - 0.04 * self.behind
        kept += 0.2 * (PLACE[hand] < 0.05) - 0.08 * (len(self.raises) > 1)
        kept += (1 - kept) * min(1.0, 3 * spot.to_call / max(1, spot.effective_stack)) ** 2
        if equity * kept >= spot.price:
            return Verdict(CALL, f"{name} has {equity:.0%} against {raiser}, and the call needs {spot.price:.0%}.")
        if self._mines_a_set(hand):
            return Verdict(CALL, "The stacks are deep enough to call for a set.")
        why = "too little" if equity < spot.price else "but will too often be bet off it"
        return Verdict(
            spot.give_up, f"{name} has {equity:.0%} against {raiser}, {why} for a price of {spot.price:.0%}."
        )

    def _mines_a_set(self, hand: int) -> bool:
        deepest = max((self.spot.players[rival].stack for rival in self.rivals), default=0)
        return len(HAND_CLASSES[hand]) == 2 and min(deepest, self.spot.me.stack) >= SET_ODDS * self.spot.to_call

    def _for_stacks(self, hand: int) -> Verdict:
        spot, name = self.spot, HAND_CLASSES[hand]
        equity = min(self.equities[hand], _AGAINST_ANY[hand])
        needed = spot.price * (1 + 0.03 * self.behind)
        if not spot.call_ends_betting:  # The rest will go in later, and must be paid for too.
            rest = min(spot.me.stack - spot.to_call, max(spot.players[rival].stack for rival in self.rivals))
            pot = spot.winnable_pot + spot.to_call
            needed = max(needed, (spot.to_call + 0.6 * rest) / (pot + 1.2 * rest))
        figures = f"{name} has {equity:.0%} against the likely range, and playing for stacks needs {needed:.0%}."
        if equity < needed and name != "AA" and EQUITY[hand].min() < spot.price:
            return Verdict(spot.give_up, figures)
        isolates = equity >= 0.5 or (spot.to_call >= 0.35 * spot.effective_stack and equity >= needed + 0.05)
        return Verdict(
            sized(spot, np.inf if spot.to_call >= 0.1 * spot.effective_stack else 3 * spot.level) if isolates else CALL,
            figures,
        )
