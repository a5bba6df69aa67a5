"""What a flop gains when the opponents play it by the model: least squares on flops that are solved both ways."""

from itertools import islice

import click
import numpy as np

from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.game.spot import Street
from poker_advisor.opponents.adaptation import Belief
from poker_advisor.opponents.network import STYLES
from poker_advisor.opponents.nodes import SITUATIONS
from poker_advisor.opponents.profile import Profile, stranger
from poker_advisor.search.flop_lean import departures
from poker_advisor.solver.multiway.solver import Weights
from poker_advisor.solver.preflop.hands import DEALT, HANDS, TRAITS
from poker_advisor.solver.preflop.realisation import HAND_TERMS, LEANING_FILE, leaning_terms
from tools.later_streets.preflop import Rows, described, error, least_squares
from tools.later_streets.rounds import Next, Table
from tools.preflop.pots import Pot, pots

_STRANGERS = 0.35  # Of the flops. The others have a known player's style, from the usual to the wildest.
_SEEN = 200  # Decisions in each situation.
_REWEIGHTINGS, _STEADY = 3, 0.3  # The latter is in pots: flops that are missed by less count about alike.


def examples(street: Street, count: int, seed: list[int]) -> list[Rows]:
    """At a table of two, deep strangers are not held to the model."""
    rng = np.random.default_rng(seed)
    return [_rows(pot, rng) for pot in islice((pot for pot in pots(rng) if len(pot.state.bets) > 2), count)]


def fit(street: Street, rows: list[Rows]) -> None:
    """The last fifth is first left out, to say how much the weights explain."""
    cut = len(rows) * 4 // 5
    weights = _fitted(rows[:cut])
    for name, unseen in zip(("strangers", "known players"), _by_kind(rows[cut:]), strict=True):
        before, after = (error(unseen, weights * used) for used in (0, 1))
        click.echo(f"{street.label}, {name}: on unseen hands, the error falls from {before:.3f} to {after:.3f} pots")
    np.save(LEANING_FILE, _fitted(rows).reshape(-1, len(TRAITS) + HAND_TERMS + 1).astype(np.float32))


def _fitted(rows: list[Rows]) -> Weights:
    """The gains from wild players vary far more. So strangers are fitted apart, and flops count by their variance."""
    strangers, known = _by_kind(rows)
    usual = least_squares(strangers)
    rest = [(x * (usual == 0), y - x @ usual, w) for x, y, w in known]
    added = least_squares(rest)
    for _ in range(_REWEIGHTINGS):
        added = least_squares([(x, y, w / (_STEADY**2 + error([(x, y, w)], added) ** 2)) for x, y, w in rest])
    return usual + added


def _by_kind(rows: list[Rows]) -> tuple[list[Rows], list[Rows]]:
    """A stranger has only the first departure's terms."""
    usual = rows[0][0].shape[1] // len(departures(stranger()))
    return [row for row in rows if not row[0][:, usual:].any()], [row for row in rows if row[0][:, usual:].any()]


def _rows(pot: Pot, rng: np.random.Generator) -> Rows:
    """Those of one player, as the kernel applies them."""
    ranges = {player: own[COMBO_CLASS] for player, own in pot.ranges.items()}
    solved, seat = Next(Table(pot.street, pot.state, ranges, by_people=False), rng), rng.integers(len(ranges))
    hero, others = [*ranges][seat], stranger() if rng.random() < _STRANGERS else _known_player(rng)
    setting, traits = described(np.array([own * DEALT / (own @ DEALT) for own in pot.ranges.values()]), pot.spr)
    by_setting = leaning_terms(*setting, np.tile(departures(others), (len(ranges), 1)))[seat]
    terms = (np.einsum("c,ht->hct", by_setting, traits[seat]) * 2 / len(ranges)).reshape(HANDS, -1).astype(np.float32)
    return terms, *solved.by_bucket(hero, COMBO_CLASS, solved.gain_by_leaning(hero, others))


def _known_player(rng: np.random.Generator) -> Profile:
    usual = stranger().model.usual_spreads
    style = rng.normal(size=STYLES) * (usual + rng.random() * (1 - usual))
    return Profile(belief=Belief(style, _SEEN * np.eye(STYLES), (_SEEN,) * len(SITUATIONS)))
