"""What the hero has and what beats it, in a player's words, from counting every hand that an opponent can hold."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import CATEGORY_TOPS, ROYAL_FLUSH, Category, category, evaluate
from poker_advisor.equity.made_hands import MadeHand, has_nut_flush_draw, made_hand, rank_set, read_board
from poker_advisor.equity.ranges import CARD_COMBOS, COMBO_CARDS
from poker_advisor.equity.tables import STRAIGHTS
from poker_advisor.game.cards import Cards, Hole, check_distinct, combo_index, rank_of, suit_of

_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_KINDS = ("", "a pair", "two pair", "trips", "a straight", "a flush", "a full house", "quads", "a straight flush")
_HIGH, _LOW = (COMBO_CARDS >> 2).T


@dataclass(frozen=True, slots=True)
class Holding:
    have: str  # "top pair, king kicker + nut flush draw"
    loses_to: str  # "two pair, a set (3% of hands)"
    better: int  # Of the hands that one opponent can hold, those that are ahead now.
    tied: int
    total: int


def describe(hole: Hole, board: Cards) -> Holding:
    """Name a hand on a board of 0, 3, 4 or 5 cards."""
    check_distinct((*hole, *board))
    board = tuple(board)
    values = read_board(board).values if board else (_HIGH == _LOW) * 169 + _HIGH * 13 + _LOW
    mine = int(values[combo_index(hole)])
    possible = np.ones(len(values), bool)
    possible[CARD_COMBOS[[*hole, *board]]] = False
    ahead = possible & (values > mine)
    better, tied, total = int(ahead.sum()), int((possible & (values == mine)).sum()), int(possible.sum())
    if better:
        threats = _threats(hole, board, ahead) if board else _preflop_threats(hole)
        share = (
            f"{better:,} of {total:,}" if better < total / 100 or better > total * 0.99 else f"{better / total:.0%} of"
        )
        loses_to = f"{', '.join(threats)} ({share} hands)"
    elif tied == total:
        loses_to = "nothing: every hand ties"
    else:
        loses_to = ("nothing" if len(board) == 5 else "nothing yet") + (f" ({tied} can tie)" if tied else "")
    have = " + ".join([hand_name(hole, board), *_draws(hole, board)]) if board else _starting_hand(hole)
    return Holding(have, loses_to, better, tied, total)


def hand_name(hole: Hole, board: Cards) -> str:
    """The made hand on a board of 3 to 5 cards, which says how much of it is the board's."""
    made, value = made_hand(hole, tuple(board)), evaluate((*hole, *board))
    groups = sorted(Counter(map(rank_of, (*hole, *board))).items(), key=lambda group: group[::-1], reverse=True)
    first, second = groups[0][0], groups[1][0]
    match made:
        case MadeHand.PLAYS_THE_BOARD:
            kind = "a royal flush" if value == ROYAL_FLUSH else _KINDS[category(value)] or f"{_NAMES[first]} high"
            return f"only the board ({kind})"
        case MadeHand.STRAIGHT | MadeHand.FLUSH | MadeHand.STRAIGHT_FLUSH:
            return _five_card_name(hole, board, value)
        case MadeHand.QUADS:
            return f"four {_plural(first)}"
        case MadeHand.FULL_HOUSE:
            second = max(rank for rank, count in groups[1:] if count > 1)
            return f"a full house, {_plural(first)} full of {_plural(second)}"
        case MadeHand.SET:
            return f"a set of {_plural(first)}"
        case MadeHand.TRIPS:
            return f"trip {_plural(first)}{_kicker(hole, first)}"
        case MadeHand.TWO_PAIR:
            return f"two pair, {_plural(first)} and {_plural(second)}"
        case MadeHand.ACE_HIGH | MadeHand.NO_PAIR:
            return _unpaired_name(hole, category(value), first, second)
    own, shared = (first, second) if first in map(rank_of, hole) else (second, first)
    beside = f", with the board's {_plural(shared)}" if category(value) is Category.TWO_PAIR else ""
    return _pair_name(hole, board, made, own) + beside


def _unpaired_name(hole: Hole, on_board: Category, first: int, second: int) -> str:
    if on_board is Category.HIGH_CARD:
        return f"{_NAMES[rank_of(max(hole))]} high"
    if on_board is Category.TWO_PAIR:
        return f"the board's two pair{_kicker(hole, first, second)}"
    shared = {Category.PAIR: "pair of", Category.TRIPS: "three", Category.QUADS: "four"}[on_board]
    return f"the board's {shared} {_plural(first)}{_kicker(hole, first)}"


def _plural(rank: int) -> str:
    return "sixes" if _NAMES[rank] == "six" else _NAMES[rank] + "s"


def _kicker(hole: Hole, *used: int) -> str:
    return f", {_NAMES[max(rank_of(card) for card in hole if rank_of(card) not in used)]} kicker"


def _starting_hand(hole: Hole) -> str:
    high, low = rank_of(max(hole)), rank_of(min(hole))
    if high == low:
        return f"pocket {_plural(high)}"
    return f"{_NAMES[high]}-{_NAMES[low]} {'suited' if suit_of(hole[0]) == suit_of(hole[1]) else 'offsuit'}"


def _pair_name(hole: Hole, board: Cards, made: MadeHand, rank: int) -> str:
    ranks = set(map(rank_of, board))
    above = sum(other > rank for other in ranks)
    if rank not in ranks:
        return f"an overpair of {_plural(rank)}" if made is MadeHand.OVERPAIR else f"pocket {_plural(rank)}"
    if made is MadeHand.TOP_PAIR:
        return f"top pair{_kicker(hole, rank)}"
    place = "bottom" if rank == min(ranks) and len(ranks) > 2 else ("second", "third", "fourth")[above - 1]
    return f"{place} pair ({_plural(rank)})"


def _five_card_name(hole: Hole, board: Cards, value: int) -> str:
    cards, made = (*hole, *board), category(value)
    if value == ROYAL_FLUSH:
        return "a royal flush"
    if made is not Category.STRAIGHT:
        suit = max(range(4), key=[suit_of(card) for card in cards].count)
        cards = tuple(card for card in cards if suit_of(card) == suit)
    if made is Category.FLUSH:
        best = max(card for card in hole if card in cards)
        if all(card in board for card in range(best + 4, 52, 4)):
            return "the top flush"
        return f"a flush with the {_NAMES[rank_of(best)]}"
    top = 3 + max(place for place, ranks in enumerate(STRAIGHTS) if not ranks & ~rank_set(cards))
    return f"{_KINDS[made]} to the {_NAMES[top]}"


def _draws(hole: Hole, board: Cards) -> list[str]:
    reading, index = read_board(board), combo_index(hole)
    draws = []
    if reading.flush_draw[index]:
        draws.append("nut flush draw" if has_nut_flush_draw(hole, board) else "flush draw")
    if ways := reading.straight_ranks[index]:
        draws.append("gutshot" if ways == 1 else "straight draw")
    return draws


def _preflop_threats(hole: Hole) -> list[str]:
    high, low = rank_of(max(hole)), rank_of(min(hole))
    if high == low:
        return ["a higher pair"]
    return ["a better kicker"] * (high - low > 1) + ["a higher card"] * (high < 12) + ["any pair"]


def _threats(hole: Hole, board: Cards, ahead: NDArray[np.bool_]) -> list[str]:
    """The kinds of hand that are ahead, weakest first. A long list is cut, since the rest follows."""
    values = read_board(board).values
    mine = category(int(values[combo_index(hole)]))
    kinds = np.searchsorted(CATEGORY_TOPS, values)
    paired_board = rank_set(board).bit_count() < len(board)
    threats = []
    for kind in map(Category, np.unique(kinds[ahead]).tolist()):
        name = "a set" if kind is Category.TRIPS and not paired_board else _KINDS[kind]
        threats += _better_of_a_kind(hole, board, kind, name, ahead & (kinds == kind)) if kind is mine else [name]
    return threats if len(threats) <= 4 else [*threats[:2], f"{threats[2]} or better"]


def _better_of_a_kind(hole: Hole, board: Cards, kind: Category, name: str, ahead: NDArray[np.bool_]) -> list[str]:
    if kind is Category.HIGH_CARD:
        return ["higher cards"]
    higher = f"a higher {name[2:]}" if name.startswith("a ") else f"higher {name}"
    if kind in (Category.STRAIGHT, Category.FLUSH, Category.FULL_HOUSE, Category.STRAIGHT_FLUSH):
        return [higher]
    on_board = np.bincount([rank_of(card) for card in board], minlength=13)
    ranks = np.arange(13)
    counts = on_board + (_HIGH[:, None] == ranks) + (_LOW[:, None] == ranks)
    size = {Category.TRIPS: 3, Category.QUADS: 4}.get(kind, 2)
    made_of = np.sort((counts >= size) * (ranks + 1))[:, -2 if kind is Category.TWO_PAIR else -1 :]
    same = (made_of[ahead] == made_of[combo_index(hole)]).all(axis=1)
    return ["a better kicker"] * bool(same.any()) + [higher] * (not same.all())
