"""What a flop gains when the opponents play it by the model: least squares on flops that are solved both ways."""

from itertools import islice

import click
import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.game.spot import Street
from poker_advisor.solver.preflop.hands import DEALT, HANDS, TRAITS
from poker_advisor.solver.preflop.realisation import HAND_TERMS, LEANING_FILE, leaning_terms
from tools.later_streets.preflop import Rows, described, error, least_squares
from tools.later_streets.rounds import Next, Table
from tools.preflop.pots import Pot, pots


def examples(street: Street, count: int, seed: list[int]) -> list[Rows]:
    """At a table of two, deep strangers are not held to the model."""
    rng = np.random.default_rng(seed)
    return [_rows(pot, rng) for pot in islice((pot for pot in pots(rng) if len(pot.state.bets) > 2), count)]


def fit(street: Street, rows: list[Rows]) -> None:
    """The last fifth is first left out, to say how much the weights explain."""
    cut = len(rows) * 4 // 5
    before, after = (error(rows[cut:], least_squares(rows[:cut]) * used) for used in (0, 1))
    click.echo(f"{street.label}, leaning: on unseen hands, the error falls from {before:.4f} to {after:.4f} of the pot")
    np.save(LEANING_FILE, least_squares(rows).reshape(-1, len(TRAITS) + HAND_TERMS + 1).astype(np.float32))


def _rows(pot: Pot, rng: np.random.Generator) -> Rows:
    """Those of one player, as the kernel applies them."""
    ranges = {player: own[COMBO_CLASS] for player, own in pot.ranges.items()}
    solved, seat = Next(Table(pot.street, pot.state, ranges, by_people=False), rng), rng.integers(len(ranges))
    hero = [*ranges][seat]
    setting, traits = described(np.array([own * DEALT / (own @ DEALT) for own in pot.ranges.values()]), pot.spr)
    terms = np.einsum("c,ht->hct", leaning_terms(*setting)[seat], traits[seat]) * 2 / len(ranges)
    return terms.reshape(HANDS, -1), *solved.by_bucket(hero, COMBO_CLASS, solved.gain_by_leaning(hero))
