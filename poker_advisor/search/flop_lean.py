"""What a solve before the flop counts on from each opponent's play after it.

Without that a fold would be worth too much beside a flop. One who gives up pays weak hands the most, and one who calls
pays strong hands.
"""

from functools import lru_cache
from statistics import fmean

import numpy as np

from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import parse_board
from poker_advisor.opponents.features import Floats
from poker_advisor.opponents.nodes import CUTOFF_SEAT, FIRST_SIZE, FOLDS, Lead, Node
from poker_advisor.opponents.profile import Profile, stranger
from poker_advisor.search.leaning import COUNTED, model_node, weight_of_answers
from poker_advisor.search.subgame import Subgame
from poker_advisor.solver.preflop.realisation import FlopLean

# Plain decisions of a raised pot, at which a player is compared with the population.
_HELD, _POTS = "30%", ((parse_board("Qd8c3c"), 6), (parse_board("Qd8c3c6h"), 10))
_FACING = tuple(
    Node(board, 1.5 * pot, pot / 2, 95, raises=1, acted=True, bettor_seat=CUTOFF_SEAT, lead=lead)
    for board, pot in _POTS
    for lead in (Lead.BETTOR, Lead.NOBODY)
)
_UNBET = tuple(
    Node(board, pot, 0, 95, behind=0, led=lead is Lead.OWN, seat=CUTOFF_SEAT, lead=lead)
    for board, pot in _POTS
    for lead in (Lead.OWN, Lead.AHEAD)
)


def lean_on_the_flop(game: Subgame) -> FlopLean | None:
    """None at a table of two, where a player soon adapts, and if no opponent will be held after the flop."""
    if not game.leans or len(game.street.stacks) < 3:
        return None
    first = model_node(game.street, game.root)
    nodes = [
        each._replace(players=first.players, depth_bb=first.depth_bb, prizes=first.prizes) for each in _FACING + _UNBET
    ]
    by_player = {}
    for player in game.root.live - {game.hero}:
        profile = game.profiles[player]
        weight = fmean(weight_of_answers(profile, game.street, node) for node in nodes)
        by_player[player] = COUNTED * weight * departures(profile)
    return FlopLean(game.hero, by_player) if np.any([*by_player.values()]) else None


def departures(profile: Profile) -> Floats:
    """1; how much more often than the population the player folds, raises and bets; and the squares of those."""
    more = _rates(profile) - _rates(stranger())
    return np.array([1, *more, *more**2], np.float32)


@lru_cache(maxsize=64)
def _rates(profile: Profile) -> Floats:
    held = Range.parse(_HELD)
    facing, unbet = (np.mean([profile.frequencies(node, held) for node in each], axis=0) for each in (_FACING, _UNBET))
    return np.array([facing[FOLDS], facing[FIRST_SIZE:].sum(), unbet[FIRST_SIZE:].sum()], np.float32)
