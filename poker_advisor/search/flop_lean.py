"""What a solve before the flop counts on from each opponent's play after it.

Without that a fold would be worth too much beside a flop. One who gives up pays weak hands the most, and one who calls
pays strong hands.
"""

from functools import lru_cache

import numpy as np

from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import parse_board
from poker_advisor.opponents.features import Floats
from poker_advisor.opponents.nodes import FIRST_SIZE, FOLDS, Lead, Node
from poker_advisor.opponents.profile import Profile, stranger
from poker_advisor.search.leaning import COUNTED, model_node, weight_of_answers
from poker_advisor.search.subgame import Subgame
from poker_advisor.solver.preflop.realisation import FlopLean

# Plain decisions of a raised pot, at which a player is compared with the population.
_FLOP, _TURN, _HELD = parse_board("Qd8c3c"), parse_board("Qd8c3c6h"), "30%"
_FACING = tuple(
    Node(board, 1.5 * pot, pot / 2, 95, behind=0, raises=1, bettor_seat=3, lead=lead)
    for board, pot in ((_FLOP, 6), (_TURN, 10))
    for lead in (Lead.BETTOR, Lead.NOBODY)
)
_UNBET = tuple(
    Node(board, pot, 0, 95, behind=0, led=lead is Lead.OWN, seat=2, lead=lead)
    for board, pot in ((_FLOP, 6), (_TURN, 10))
    for lead in (Lead.OWN, Lead.AHEAD)
)


def lean_on_the_flop(game: Subgame) -> FlopLean | None:
    """None at a table of two, where a player soon adapts, and if nobody will be held after the flop."""
    if not game.leans or len(game.street.stacks) < 3:
        return None
    first = model_node(game.street, game.root)
    answer = _FACING[0]._replace(players=first.players, depth_bb=first.depth_bb, prizes=first.prizes)
    by_player = {
        player: COUNTED * weight_of_answers(profile, game.street, answer) * departures(profile)
        for player, profile in enumerate(game.profiles)
    }
    return FlopLean(game.hero, by_player) if np.any([*by_player.values()]) else None


@lru_cache(maxsize=64)
def departures(profile: Profile) -> Floats:
    """1, and then how much more often the player folds than the population, how much less, and the same for betting."""
    folds, bets = _rates(profile) - _rates(stranger())
    return np.array([1, folds, -folds, bets, -bets], np.float32).clip(0)


@lru_cache(maxsize=64)
def _rates(profile: Profile) -> Floats:
    held = Range.parse(_HELD)
    folds = [profile.frequencies(node, held)[FOLDS] for node in _FACING]
    bets = [profile.frequencies(node, held)[FIRST_SIZE:].sum() for node in _UNBET]
    rates: Floats = np.mean([folds, bets], axis=1, dtype=np.float32)
    return rates
