"""The one way in which a solve departs from the equilibrium: a player is held to a model for part of their play.

This is the data-biased response of Johanson and Bowling (2009). The rest of the player's play stays free, and punishes
a reply that leans further than the model's weight supports.
"""

import math
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.betting import Round
from poker_advisor.game.tokens import Kind
from poker_advisor.opponents.nodes import CALLS, FIRST_SIZE, FOLDS, OUTCOMES, Node, node_at
from poker_advisor.opponents.profile import Profile
from poker_advisor.opponents.support import is_soft_game
from poker_advisor.search.line import Line
from poker_advisor.search.subgame import Subgame, nearest
from poker_advisor.solver.multiway.outlook import Lean
from poker_advisor.solver.multiway.tree import Branch, Option, State

Weights = NDArray[np.float64]

# Even in the equilibrium everyone plays by the model this often, so that a move which the solution never makes has
# a range and a sound answer.
TREMBLE = 0.02
# A surprising move that was really made is given this chance with the hands likeliest to make it. At a tremble's weight
# it would be lost in the error of stopping early, and the EVs against it would be noise.
SEEN = 0.25
_SUREST = 0.999  # The free play must stay large enough for single precision.
# Before the flop, the share that is counted of what people give up later. It comes only if they do not notice a wide
# range, and if the advice is followed. Counting a share s forgoes (1 - s)² of the gain if it comes, and loses s² of it
# if it does not, so a half has the least regret.
COUNTED = 0.5
_STEEPNESS = 3.0  # A bet of the pot then comes from about the best quarter of a range.


def model_node(street: Round, state: State) -> Node:
    actor, chips = state.actor, street.big_blind
    live = [player for player in street.players if player in state.live]
    pot, bet, level = (amount * chips for amount in (state.pot, state.bets[actor], state.level))
    callers = state.callers if state.level else 0
    return node_at(street, actor, live, pot, bet, level, state.raises, state.aggressor)._replace(
        callers=callers, acted=actor in state.entered
    )


def modelled(profile: Profile, node: Node, state: State, branches: Line) -> Weights:
    """The model's play as [branch, combination]."""
    chances: Weights = translation(node, state, branches) @ profile.policy(node) + 1e-6
    chances /= chances.sum(axis=0)
    return chances


def translation(node: Node, state: State, branches: Line) -> Weights:
    """[branch, outcome]: each of the model's sizes goes to the nearest bet, or else to the call."""
    options, shares = [branch.option for branch in branches], np.zeros((len(branches), len(OUTCOMES)))
    passive = options.index(Option.CALL) if Option.CALL in options else 0
    shares[0, FOLDS] = shares[passive, CALLS] = 1
    bets = [place for place, option in enumerate(options) if option >= Option.RAISE]
    outcomes = [node.outcome(Kind.BET, branches[bet].to - state.bets[state.actor]) for bet in bets]
    for size in range(FIRST_SIZE, len(OUTCOMES)):
        gaps = [abs(outcome - size) for outcome in outcomes]
        closest = [bet for bet, gap in zip(bets, gaps, strict=True) if gap == min(gaps)] or [passive]
        for branch in closest:
            shares[branch, size] = 1 / len(closest)
    return shares


def modelled_once_made(
    profile: Profile, node: Node, state: State, branches: Line, move: Branch, held: Weights
) -> Weights:
    """As `modelled`, where the range `held` really made this move.

    A branch stands for several of the model's sizes. It keeps their chance, but its hands are those of the real size.
    """
    chances = modelled(profile, node, state, branches)
    if move.option < Option.RAISE or (made := nearest(branches, move, math.inf)) is None:
        return chances
    exact = profile.likelihood(node, node.outcome(Kind.BET, move.to - state.bets[state.actor]))
    return _with_chance(chances, made, np.minimum(1.0, exact * (chances[made] @ held) / (exact @ held)))


def weight_ahead(profile: Profile, street: Round, node: Node, state: State) -> float:
    """The lock's weight at a decision that has not been made yet.

    The answer to a raise on the river is always held: left free, a stranger would answer as if they knew our range, and
    fold hands that people never do.
    """
    if not node.board:
        return max(profile.known_weight(node), _counted_before_the_flop(street, state) * profile.weight(node))
    faces_last_raise = len(node.board) == 5 and node.raises > 1
    is_an_answer = node.to_call_bb and not faces_last_raise
    return weight_of_answers(profile, street, node) if is_an_answer else profile.weight(node)


def plays_loose(street: Round) -> bool:
    """Whether a leaning solve before the flop counts on what strangers give up later. Two alone soon adapt."""
    return is_soft_game(street) and len(street.stacks) > 2


def starts_at_equilibrium(street: Round, state: State) -> bool:
    """Whether strangers are taken to play the tables here: to the first who enters, outside a soft game."""
    return _at_most_one_is_in(state) and not plays_loose(street)


def _at_most_one_is_in(state: State) -> bool:
    return len(state.line) < 2


def _counted_before_the_flop(street: Round, state: State) -> float:
    """Less than all for the answers to an open and to a 3-bet, and nothing for one who had called and then raised.

    The model has those fold so often that almost any hand would raise, which nobody could fail to notice.
    """
    raisers = [player for player, option in state.line if option >= Option.RAISE]
    if state.actor in raisers and (state.actor, Option.CALL) in state.line:
        return 0.0
    return COUNTED * plays_loose(street) if _at_most_one_is_in(state) or state.actor in raisers[:1] else 1.0


def lean_in(game: Subgame) -> Lean:
    """How the opponents are held on the streets to come: as their answers are, by the mean at the first decision.

    Were only their bets held there, waiting for those would look better than any bet of the hero's.
    """
    if not game.leans:
        return Lean()
    first = model_node(game.street, game.root)
    profiles = (game.profiles[each] for each in game.root.live - {game.hero})
    return Lean(game.hero, fmean(weight_of_answers(profile, game.street, first) for profile in profiles))


def weight_of_answers(profile: Profile, street: Round, node: Node) -> float:
    """Of those to bets after the flop. Outside soft games a stranger's stay free.

    Counting on their folds makes half of all hands bet, which strong players would punish.
    """
    return profile.weight(node) if is_soft_game(street) else profile.own_weight(node)


def weight_once_seen(profile: Profile, node: Node, chance: float) -> float:
    """The lock's weight where a move with this chance was really made.

    The model is doubted by a share of each frequency. Were all the free play let into one rare move, it would outnumber
    the model's hands there. So it shrinks until it can be no more than that share of the hands that make the move.
    """
    trusted = max(0.0, profile.weight(node, chance) - TREMBLE)
    return min(_SUREST, trusted / (trusted + (1 - trusted) * chance))


def with_move_seen(
    chances: Weights, weight: float, branch: int, size_in_pots: float, standing: Weights
) -> tuple[Weights, float]:
    """The lock that also gives this branch its `SEEN` chance. `standing` ranks each hand within the player's range.

    The larger the bet, the more it is given to the best hands alone. That is safe, because the free play adds bluffs
    until they break even. Weak hands would not be: there are too few strong ones to punish the calls that they invite.
    The more the model is trusted, the less is given: it knows who makes the move.
    """
    likeliest = chances[branch] * standing ** (_STEEPNESS * size_in_pots)
    seen = SEEN * (1 - weight) / (1 - TREMBLE)
    made = np.maximum(weight * chances[branch], seen * likeliest / likeliest.max())
    weight = max(weight, SEEN)
    return _with_chance(chances, branch, made / weight), weight


def _with_chance(chances: Weights, branch: int, chance: Weights) -> Weights:
    """The other branches make room in proportion."""
    changed: Weights = chances * (1 - chance) / np.maximum(1 - chances[branch], 1e-9)
    changed[branch] = chance
    return changed
