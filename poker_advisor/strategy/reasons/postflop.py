"""Why, after the flop. Every figure is worked out from the spot and the tracked ranges."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import GUTSHOT_OUTS, OPEN_ENDER_OUTS, MadeHand, made_hands, read_board, standings
from poker_advisor.equity.ranges import CARD_COMBOS
from poker_advisor.equity.showdown import showdown
from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import Hole, combo_index
from poker_advisor.game.spot import CHECK, Spot, Street
from poker_advisor.game.tokens import Kind
from poker_advisor.search.search import Result
from poker_advisor.strategy.reasons.price import price_reasons, rivals_alone
from poker_advisor.strategy.reasons.prizes import premium_at_risk, pressure

Weights = NDArray[np.float64]

_NUTS = 0.92  # The hands above this standing among both ranges are the strongest.


def explain(spot: Spot, advice: Advice, result: Result) -> tuple[tuple[str, ...], float]:
    """The reasons, and the equity against all who are still in."""
    assert spot.hole is not None
    explainer = _Explainer(spot, spot.hole, advice, result)
    return explainer.reasons(), explainer.equity


class _Explainer:
    def __init__(self, spot: Spot, hole: Hole, advice: Advice, result: Result) -> None:
        self._spot, self._hole, self._advice, self._result = spot, hole, advice, result
        self._reading, self._showdown = read_board(spot.board), showdown(hole, spot.board)
        self._outs = self._reading.outs.item(combo_index(hole))
        self._held = {player: _without(result.ranges[player], hole) for player in spot.opponents}
        self.equity = self._showdown.equity(list(self._held.values()))

    def reasons(self) -> tuple[str, ...]:
        kind = self._advice.action.kind
        main = self._attack() if kind.aggressive else self._answer() if self._spot.to_call else self._check()
        return *main, *pressure(self._spot, self._advice), *self._blockers(), *self._advantage()

    def _attack(self) -> Iterator[str]:
        spot, action = self._spot, self._advice.action
        folding = self._result.folds.get(action, {})
        going = {player: held * (1 + 1e-12 - folding.get(player, 0.0)) for player, held in self._held.items()}
        folds = float(np.prod([1 - min(1.0, going[player].sum() / self._held[player].sum()) for player in going]))
        callers = np.sum(list(going.values()), axis=0)
        called, they = self._showdown.equity([callers]), "they" if len(going) == 1 else "all"
        risk = min((action.to or 0) - spot.me.bet, spot.effective_stack)
        outcome = f"{they} fold {folds:.0%} of the time, and you have {called:.0%} when called"
        if called >= 0.5 + premium_at_risk(spot, self._advice):
            yield f"{action.kind.title()} for value: you have {called:.0%} against the hands that go on."
            if worse := self._worse_hands(callers):
                yield f"Worse hands that go on: {worse}."
        elif self._outs >= GUTSHOT_OUTS:
            yield f"Semi-bluff: {outcome}."
        elif called >= 0.3:
            yield f"{'Deny their outs' if spot.street < Street.RIVER else f'A thin {action.kind}'}: {outcome}."
        elif not self._advice.prizes and folds >= (needs := risk / (risk + spot.format.after_rake(spot.winnable_pot))):
            yield f"Bluff: {they} fold {folds:.0%} of the time, and it needs only {needs:.0%} to pay."
        else:
            yield f"Bluff: {outcome}."

    def _answer(self) -> Iterator[str]:
        spot = self._spot
        equity = self._showdown.equity([self._held[player] for player in spot.rivals])
        drags = ["your outs may still lose"] * (self._outs >= GUTSHOT_OUTS and len(spot.opponents) > 1)
        lift = "you win more later when you improve" if not spot.call_ends_betting else "others may call behind you"
        alone = spot.rivals != spot.opponents
        whom = rivals_alone(spot, spot.rivals, self.equity) if alone else "the hands that play this way"
        yield from price_reasons(spot, self._advice, equity, whom, drags, lift)

    def _check(self) -> Iterator[str]:
        spot, equity = self._spot, self.equity
        acted = {move.player for move in spot.street_moves(spot.street)}
        waiting = [player for player in spot.opponents if player not in acted and not spot.players[player].all_in]
        reading, hand = self._reading, combo_index(self._hole)
        outs = self._outs if reading.flush_draw[hand] else GUTSHOT_OUTS * reading.straight_ranks[hand]  # No backdoors.
        each = equity ** (1 / len(spot.opponents))
        if spot.aggressor in waiting:
            held = self._result.ranges[spot.hero]
            checks = self._result.mix[self._result.actions.index(CHECK)] @ held / held.sum()
            yield f"Check to the last street's aggressor, as {checks:.0%} of your range does; you have {equity:.0%}."
        elif each >= 0.8 and (waiting or spot.street < Street.RIVER):
            yield f"With {equity:.0%}, check to let them bet: it also protects your weaker checks."
        elif outs >= OPEN_ENDER_OUTS and each < 0.6:
            yield f"Try to see the next card for free: you have {outs} outs and {equity:.0%}."
        elif each >= 0.35 and equity >= 0.2:
            aim = "go to the showdown" if spot.street is Street.RIVER else "keep the pot small"
            yield f"With {equity:.0%}, {aim}: a bet gains too little from worse hands."
        else:
            yield f"With {equity:.0%} you cannot bet for value, and a bluff gains no more than a check."

    def _blockers(self) -> Iterator[str]:
        """Only where they bear on the action: a bluff, or a call or fold with a bluff-catcher."""
        spot = self._spot
        bluffs = self._advice.action.kind.aggressive and self.equity < 0.5
        if len(spot.opponents) > 1 or not (
            bluffs or (spot.to_call and spot.street > Street.FLOP and self.equity < 0.6)
        ):
            return
        theirs, held = self._result.ranges[spot.opponents[0]], self._held[spot.opponents[0]]
        strongest = standings(self._reading.strength, theirs) >= 0.75
        blocked = 1 - held[strongest].sum() / max(theirs[strongest].sum(), 1e-12)
        if strongest.any() and blocked >= 0.18 and self._advice.action.kind is not Kind.FOLD:
            yield f"Your cards block {blocked:.0%} of their strongest hands."

    def _advantage(self) -> Iterator[str]:
        spot = self._spot
        if len(spot.opponents) > 1 or spot.to_call:
            return
        mine, theirs = (self._result.ranges[player] for player in (spot.hero, spot.opponents[0]))
        mine, theirs = mine / mine.sum(), theirs / theirs.sum()
        ahead = float(standings(self._reading.strength, theirs) @ mine)
        if abs(ahead - 0.5) >= 0.05:
            yield f"{'Your' if ahead > 0.5 else 'Their'} range is ahead here {max(ahead, 1 - ahead):.0%} of the time."
        strongest = standings(self._reading.strength, mine + theirs) >= _NUTS
        ours, others = float(mine @ strongest), float(theirs @ strongest)
        if abs(ours - others) >= 0.05:
            more, most, least = "You have" if ours > others else "They have", max(ours, others), min(ours, others)
            yield f"{more} more of the strongest hands: {most:.0%} of the range to {least:.0%}."

    def _worse_hands(self, callers: Weights) -> str:
        values, made = self._reading.values, made_hands(self._spot.board)
        names = [*(kind.label for kind in MadeHand), "draws"]
        kinds = np.where(
            (made > MadeHand.WEAK_PAIR) & (self._reading.outs >= GUTSHOT_OUTS), len(MadeHand), made.clip(0)
        )
        worse = callers * (values < values[combo_index(self._hole)])
        shares = np.bincount(kinds, worse) / callers.sum()
        common = [kind for kind in np.argsort(-shares)[:3].tolist() if shares[kind] >= 0.08]
        return ", ".join(f"{names[kind]} ({shares[kind]:.0%})" for kind in common)


def _without(weights: Weights, hole: Hole) -> Weights:
    weights = weights.copy()
    weights[CARD_COMBOS[list(hole)]] = 0
    return weights
