"""Spots and played hands for the tests of the opponent models."""

import random
from functools import cache

from poker_advisor.game.hand import Hand
from poker_advisor.game.notation import read_spot, read_story
from poker_advisor.opponents.lines import lines_of
from poker_advisor.practice.bots import STYLES, get_bot
from tools.opponents.tables import play


def told(position, story, board="", players=6, **more):
    actions = read_story(story, position, players)
    return read_spot({"players": players, "hero_pos": position, "board": board, "actions": actions, **more})


@cache
def mixed_table():
    """200 finished hands among the five styles, each named for its style."""
    return tuple(play(STYLES, 200, random.Random(31)))


@cache
def mixed_lines():
    return tuple(line for dealer in mixed_table() for line in lines_of(Hand.replay(dealer.tokens)))


@cache
def usual_lines():
    """Of 500 hands among six who play as the population does."""
    dealers = play(dict.fromkeys("abcdef", get_bot("population")), 500, random.Random(0), (60, 200))
    return tuple(line for dealer in dealers for line in lines_of(Hand.replay(dealer.tokens)))
