"""Opponents with the habits of familiar kinds of player. A bot is a strategy, so it sees only its own spot."""

import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import read_board
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.betting import pot_share, sized
from poker_advisor.game.cards import COMBOS, combo_index
from poker_advisor.game.spot import Action, Spot, Street
from poker_advisor.game.tokens import Kind
from poker_advisor.opponents.nodes import SIZES, next_node
from poker_advisor.opponents.profile import stranger
from poker_advisor.search.context import Context
from poker_advisor.strategy.abilities import RangePolicy
from poker_advisor.strategy.base import Strategy
from poker_advisor.strategy.baselines.rules.charts import opening_share, place_of
from poker_advisor.strategy.registry import UnknownStrategy, get_strategy, strategy_names


@dataclass(frozen=True, slots=True)
class Style:
    """A caricature, not a fit to data. Strengths are the share of all hands that a hand beats."""

    title: str
    plays: float  # Hands that enter the pot, as a multiple of a sound opening range.
    raises: float  # Those of them that enter with a raise, as the same multiple.
    narrows: float  # The part of its hands that goes on against each raise before the flop.
    bets_from: float  # The strength that bets for value.
    calls_from: float  # The strength that calls a first bet of half the pot.
    bluffs: float  # How often a weak hand bets.
    size: float  # Of the pot.

    def advise(self, spot: Spot, context: Context) -> Advice:
        if spot.board:
            attack, attacks, stays = self._after_flop(
                spot, read_board(spot.board).power.item(combo_index(spot.known_hole))
            )
        else:
            attack, attacks, stays = self._before_flop(spot, place_of(spot.known_hole))
        otherwise = spot.passive if stays or spot.price < 0.08 else spot.give_up
        if attack == otherwise:
            return Advice((Choice(attack, 1.0),), self.title)
        mix = Choice(attack, attacks), Choice(otherwise, 1 - attacks)
        return Advice(tuple(choice for choice in mix if choice.p), self.title)

    def _before_flop(self, spot: Spot, place: float) -> tuple[Action, float, bool]:
        """The raise, how often it is made, and whether the hand goes on otherwise."""
        raised = len(spot.raises)
        limpers = sum(move.kind is Kind.CALL for move in spot.moves)
        pressure = max(raised, spot.bb(spot.to_call) ** 0.35 - 0.5 if raised else 0)
        share = (opening_share(spot, spot.hero) * 0.75 + 0.06) * self.narrows**pressure
        raising = share * self.raises * (0.35 if raised else 1)
        attack = sized(spot, spot.level * (2 + 1.2 * self.size + limpers))
        plays = share * self.plays * (1.6 if spot.me.bet and raised else 1)
        return attack, 0.9 * (place <= max(0.01, raising)), place <= max(0.02, plays)

    def _after_flop(self, spot: Spot, power: float) -> tuple[Action, float, bool]:
        bets = len(spot.street_raises)
        # Each bet, each street and each further opponent shrinks the share of hands that is good enough.
        caution = 0.9 ** (spot.street - Street.FLOP) * 0.8 ** (len(spot.opponents) - 1)
        weaker = 1 - power
        value = weaker <= (1 - self.bets_from) * caution * 0.3**bets
        stays = weaker <= (1 - self.calls_from) * caution * 0.6 ** (bets - 1) * (1.75 - 3 * spot.price)
        bluffs = self.bluffs * caution * 0.35**bets * (power < 0.5 or self.bluffs > 0.5)
        return pot_share(spot, self.size), 0.85 if value else bluffs, stays or value


STYLES = {
    "tag": Style("tight-aggressive", 1.0, 1.0, 0.5, bets_from=0.76, calls_from=0.58, bluffs=0.3, size=0.6),
    "lag": Style("loose-aggressive", 1.6, 1.5, 0.58, bets_from=0.68, calls_from=0.48, bluffs=0.48, size=0.75),
    "station": Style("calling station", 2.8, 0.2, 0.75, bets_from=0.9, calls_from=0.15, bluffs=0.03, size=0.5),
    "maniac": Style("maniac", 3.0, 2.8, 0.75, bets_from=0.5, calls_from=0.3, bluffs=0.8, size=1.1),
    "nit": Style("nit", 0.5, 0.35, 0.42, bets_from=0.88, calls_from=0.8, bluffs=0.03, size=0.6),
}


class Population:
    """Plays as the shipped model says that real low-stakes players do."""

    name, title = "population", "typical player"

    def advise(self, spot: Spot, context: Context) -> Advice:
        return for_hand(self.range_policy(spot, context), spot, self.title)

    def range_policy(self, spot: Spot, context: Context) -> RangePolicy:
        node, everything = next_node(spot, spot.hero), spot.raise_to(spot.me.bet + spot.effective_stack)
        actions = spot.give_up, spot.passive, *map(spot.pot_sized, SIZES), everything
        policy: dict[Action, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(COMBOS)))
        for action, chances, is_open in zip(actions, stranger().policy(node), node.open_outcomes, strict=True):
            if is_open:
                policy[action] += chances
        return dict(policy)


def get_bot(name: str) -> Strategy:
    """The population, a style or any strategy, by name."""
    if name == Population.name:
        return Population()
    if name in STYLES:
        return STYLES[name]
    if name not in strategy_names():
        raise UnknownStrategy(
            f"{name[:40]!r} is not a strategy or a bot: use {', '.join((*strategy_names(), Population.name, *STYLES))}"
        )
    return get_strategy(name)


def for_hand(policy: RangePolicy, spot: Spot, source: str) -> Advice:
    combo = combo_index(spot.known_hole)
    return Advice(tuple(Choice(action, chances.item(combo)) for action, chances in policy.items()), source)


def sample(advice: Advice, rng: random.Random) -> Action:
    """Draw an action from the mix with one random number. The more it risks, the higher the number it needs."""
    mix = sorted(advice.mix, key=lambda choice: choice.action.boldness)
    return rng.choices(mix, [choice.p for choice in mix])[0].action
