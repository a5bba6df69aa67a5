"""The `simulation` strategy: each action is played out over the same deals, and the best mean result wins."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.betting import pot_share, rounds, sized
from poker_advisor.game.spot import Action, Spot
from poker_advisor.search.context import Budget, Context
from poker_advisor.search.search import Search, profiles_of
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.strategy.baselines.simulation.playout import Playout
from poker_advisor.strategy.best import BestStrategy

SOURCE = "simulation"
_BATCH, _MOST_BATCHES = 1000, 20  # Deals between two looks at the clock. The first batch is played whatever the budget.
_BETS = (0.35, 0.7)  # Of the pot.
_CLEAR = 5  # Standard errors by which the best action leads when more deals would change nothing.


class SimulationStrategy:
    def advise(self, spot: Spot, context: Context) -> Advice:
        """Before the flop it gives the quick advice of `best`."""
        if not (spot.board and spot.opponents and spot.effective_stack + spot.to_call):
            return BestStrategy().advise(spot, Context())
        actions = _actions(spot)
        results = _played_out(spot, context, actions) / spot.big_blind
        evs, errors = results.mean(axis=1), results.std(axis=1) / np.sqrt(results.shape[1])
        shares = (np.arange(len(actions)) == evs.argmax()).astype(float)
        reason = f"Played out over {results.shape[1]:,} deals against the opponents' models, this wins the most."
        mix = tuple(map(Choice, actions, shares.tolist(), evs.tolist(), errors.tolist()))
        return Advice(mix, SOURCE, (reason,), final=context.budget.seconds > 0)


def _actions(spot: Spot) -> list[Action]:
    attacks = [pot_share(spot, size) for size in _BETS]
    if spot.to_call:
        attacks = [sized(spot, max(3 * spot.level, spot.level + (spot.winnable_pot + spot.to_call) / 2))]
    return list(dict.fromkeys((spot.give_up, spot.passive, *attacks)))


def _played_out(spot: Spot, context: Context, actions: Sequence[Action]) -> NDArray[np.float64]:
    """[action, deal]"""
    ranges = Search(spot, context, None, TimeManager(Budget())).ranges()
    street, profiles, keep_going = (
        rounds(spot)[-1],
        profiles_of(spot, context),
        TimeManager(context.budget).keep_going(),
    )
    results = np.zeros((len(actions), 0))
    for seed in range(_MOST_BATCHES):
        results = np.hstack([results, Playout(spot, street, ranges, profiles, actions, _BATCH, seed).results])
        behind = results[results.mean(axis=1).argmax()] - results
        if (behind.mean(axis=1) >= _CLEAR * behind.std(axis=1) / np.sqrt(behind.shape[1])).all() or not keep_going():
            break
    return results
