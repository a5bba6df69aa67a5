"""Starting hands in the order in which a sound player adds them, and how many to play from each seat."""

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.ranges import CLASS_SIZES
from poker_advisor.game.cards import CLASS_INDEX, Hole, hand_class
from poker_advisor.game.spot import Spot

_ORDER = """
    AA KK QQ AKs JJ AKo AQs TT AJs KQs 99 AQo ATs KJs 88 KTs QJs AJo JTs QTs KQo 77 A5s A9s T9s A4s
    66 A8s ATo A7s A3s K9s KJo 98s 55 A6s A2s Q9s J9s QJo KTo 87s 44 K8s T8s 76s A9o QTo JTo 33 22 K7s
    97s 65s Q8s J8s K6s K5s A8o 54s 86s A5o K9o T9o K4s Q7s T7s 75s A7o Q9o J9o K3s Q6s J7s 96s A4o K2s Q5s 64s
    A6o 98o Q4s A3o J6s T6s 85s 53s K8o T8o Q3s J5s A2o Q2s J4s 74s Q8o J8o 87o K7o 43s 95s J3s T5s 63s K6o 97o
    J2s T4s 76o 84s K5o T3s 52s Q7o T7o J7o 65o T2s K4o 73s 42s 94s 86o Q6o 93s 54o K3o Q5o 62s 32s 92s K2o 75o
    83s 96o 82s Q4o J6o T6o 72s 64o Q3o J5o 85o Q2o 53o J4o 95o T5o J3o 74o 43o T4o J2o 84o 63o T3o 94o T2o 52o
    93o 73o 42o 92o 83o 62o 82o 32o 72o
"""

# The share of hands that opens the pot, by the number of players still to act: 1 is the small blind, 2 the button.
_OPENS = (0.35, 0.35, 0.45, 0.27, 0.19, 0.15, 0.13, 0.12, 0.11, 0.10)
HEADS_UP_OPEN = 0.82
ANTE_WIDENING = 1.2
PUSH_FOLD_BB = 12


def places(order: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each of the 169 classes, the share of hands up to its middle in an order of classes."""
    place = np.empty(len(order))
    place[order] = (CLASS_SIZES[order].cumsum() - CLASS_SIZES[order] / 2) / CLASS_SIZES.sum()
    return place


PLACE = places(np.array([CLASS_INDEX[name] for name in _ORDER.split()]))


def place_of(hole: Hole) -> float:
    """0.15 means that 15% of starting hands are better."""
    return PLACE.item(CLASS_INDEX[hand_class(hole)])


def opening_share(spot: Spot, player: int) -> float:
    if len(spot.players) == 2:
        return HEADS_UP_OPEN if player == 0 else _OPENS[0]
    return _OPENS[len(spot.players) - 1 - player] * (ANTE_WIDENING if spot.ante else 1)


def pushing_share(spot: Spot, player: int, stack_bb: float) -> float:
    """The share of hands that moves in first: about 58% from the small blind and 32% from the button at 10 bb."""
    behind = max(1, len(spot.players) - 1 - player)
    blinds_left = stack_bb * 1.5 / (1.5 + spot.bb(spot.ante) * len(spot.players))
    return float(min(1.0, 0.58 * behind**-0.8 * (10 / max(blinds_left, 1)) ** 0.5))
