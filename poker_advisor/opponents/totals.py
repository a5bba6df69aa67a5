"""Learning a player's style from the totals of their HUD, for the hands that are too many to go through one by one.

Each statistic is tied to a typical story. The style moves until the player, with the range that their earlier moves
leave them, departs from the population in that story as far as their rate departs from the usual one.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from poker_advisor.game.notation import read_spot
from poker_advisor.opponents.adaptation import Belief, Doubles, by_style
from poker_advisor.opponents.features import holdings
from poker_advisor.opponents.network import STYLES, Model
from poker_advisor.opponents.nodes import CALLS, FIRST_SIZE, FOLDS, OUTCOMES, Node, next_node, observations
from poker_advisor.opponents.stats import STATISTICS, Rate

_Taken = tuple[int, ...]  # The outcomes that count.
_Story = list[tuple[Node, _Taken]]  # One player's decisions. The statistic is about the last.

_FOLD, _CALL, _RAISE = (FOLDS,), (CALLS,), tuple(range(FIRST_SIZE, len(OUTCOMES)))
_FLOP = "CO raise 3, BB call / BB check"
_TURN = f"{_FLOP}, CO bet 3.5, BB call / BB check"
_RIVER = f"{_TURN}, CO bet 8, BB call / BB check"
_STORIES = {
    "rfi": ("HJ", "", _RAISE),
    "limp": ("HJ", "", _CALL),
    "steal": ("BTN", "", _RAISE),
    "isolate": ("BTN", "HJ call", _RAISE),
    "limp_fold": ("HJ", "HJ call, BTN raise 4.5", _FOLD),
    "cold_call": ("BTN", "HJ raise 3", _CALL),
    "three_bet": ("BTN", "HJ raise 3", _RAISE),
    "bb_fold_to_steal": ("BB", "BTN raise 2.5", _FOLD),
    "resteal": ("BB", "BTN raise 2.5", _RAISE),
    "fold_to_three_bet": ("CO", "CO raise 3, SB raise 10", _FOLD),
    "four_bet": ("CO", "CO raise 3, SB raise 10", _RAISE),
    "fold_to_four_bet": ("SB", "CO raise 3, SB raise 10, CO raise 24", _FOLD),
    "cbet": ("CO", _FLOP, _RAISE),
    "fold_to_cbet": ("BB", f"{_FLOP}, CO bet 3.5", _FOLD),
    "raise_cbet": ("BB", f"{_FLOP}, CO bet 3.5", _RAISE),
    "cbet_fold": ("CO", f"{_FLOP}, CO bet 3.5, BB raise 11", _FOLD),
    "donk": ("BB", "CO raise 3, BB call /", _RAISE),
    "turn_cbet": ("CO", _TURN, _RAISE),
    "fold_to_turn_cbet": ("BB", f"{_TURN}, CO bet 8", _FOLD),
    "turn_probe": ("BB", f"{_FLOP}, CO check /", _RAISE),
    "fold_to_turn_bet": ("CO", f"{_FLOP}, CO check / BB bet 4", _FOLD),
    "river_cbet": ("CO", _RIVER, _RAISE),
    "fold_to_river_cbet": ("BB", f"{_RIVER}, CO bet 19", _FOLD),
    "river_probe": ("BB", f"{_TURN}, CO check /", _RAISE),
    "fold_to_river_bet": ("CO", f"{_TURN}, CO check / BB bet 9", _FOLD),
}
_BOARDS = ("Kd8c3hJs5d", "Ts9s4d2cQh", "Ah7d7s9d3c")  # Dry, wet and paired.
_FEWEST_FOR_RING = 5  # Players. At a shorter table the rates before the flop mean something else.
_STEPS, _LONGEST_STEP = 6, 1.0  # The latter in log-odds of any rate.


def with_totals(belief: Belief, model: Model, rates: Mapping[str, Rate], players: int = 6) -> Belief:
    """The belief after these rates, by Fisher scoring. They must be of hands that it has not seen."""
    names = [name for name in _STORIES if rates[name].chances > 0]
    names = [name for name in names if players >= _FEWEST_FOR_RING or _stories(name)[0][-1][0].board]
    if not names:
        return belief
    times, chances = np.array([rates[name] for name in names], np.float64).T
    usual = _log_odds(np.array([STATISTICS[name].usual for name in names]))
    offsets, style = usual - _predicted(model, np.zeros(STYLES), names)[0], belief.style
    for _ in range(_STEPS):
        log_odds, slopes = _predicted(model, style, names)
        shares = 1 / (1 + np.exp(-log_odds - offsets))
        precision = belief.precision + (slopes.T * chances * shares * (1 - shares)) @ slopes
        pull = slopes.T @ (times.clip(0, chances) - chances * shares) - belief.precision @ (style - belief.style)
        step = np.linalg.solve(precision, pull)
        style = style + step / max(1, np.abs(slopes @ step).max() / _LONGEST_STEP)
    seen = list(belief.seen)
    for situation, count in {_stories(name)[0][-1][0].situation: rates[name].chances for name in names}.items():
        seen[situation] += count
    return replace(belief, style=style, precision=precision, seen=tuple(seen))


@cache
def _stories(name: str) -> list[_Story]:
    position, text, taken = _STORIES[name]
    found, cards = [], text.count("/") + 2 if "/" in text else 0
    for board in _BOARDS if cards else _BOARDS[:1]:
        spot = read_spot({"players": 6, "hero_pos": position, "board": board[: 2 * cards], "actions": text})
        own = (each for each in observations(spot) if each.player == spot.hero)
        earlier = [(node, _RAISE if outcome in _RAISE else (outcome,)) for _, node, outcome in own]
        found.append([*earlier, (next_node(spot, spot.hero), taken)])
    return found


def _predicted(model: Model, style: Doubles, names: list[str]) -> tuple[Doubles, Doubles]:
    """The log-odds of each statistic in its stories, and their slopes by the style."""
    habits = model.habits_for(style)
    means = np.array([np.mean([_chance(model, habits, story) for story in _stories(name)], axis=0) for name in names])
    shares = means[:, 0].clip(1e-4, 1 - 1e-4)
    return _log_odds(shares), means[:, 1:] / (shares * (1 - shares))[:, None]


def _chance(model: Model, habits: np.ndarray, story: _Story) -> Doubles:
    """The chance of the last decision given the others, followed by its slopes."""
    before = after = holdings(story[-1][0].board).possible.astype(np.float64)
    passes = []
    for node, taken in story:
        policy, row_of = model.chances(node, habits), holdings(node.board).row_of
        made = policy * np.isin(np.arange(len(OUTCOMES)), taken)[:, None]
        share = made.sum(axis=0) + 1e-9
        before, after = after, after * share[row_of]
        passes.append((node, row_of, made / share - policy))
    chance, slopes = after.sum() / before.sum(), np.zeros(STYLES)
    for number, (node, row_of, errors) in enumerate(passes, 1):
        weights = (after - chance * before * (number < len(passes))) / before.sum()
        slopes += by_style(model, node, errors * np.bincount(row_of, weights).astype(np.float32))
    return np.array([chance, *slopes])


def _log_odds(shares: Doubles) -> Doubles:
    return np.log(shares / (1 - shares))
