"""The network's inputs: a row for the betting, and a row for each hand that a player may hold."""

from functools import cache, lru_cache
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.evaluator import CATEGORY_TOPS, Category, batch_strengths, combo_strengths
from poker_advisor.equity.preflop import class_equities
from poker_advisor.equity.ranges import CLASS_SIZES, COMBO_CARDS, COMBO_CLASS, Range
from poker_advisor.game.cards import DECK, Cards
from poker_advisor.game.format import GameType
from poker_advisor.opponents.nodes import Lead, Node

Floats = NDArray[np.float32]

# New features go at the end of their row, so that an older model is a newer one with zeros for them.
HAND_FEATURES, NODE_FEATURES = 34, 59
GAME_FEATURES, STAKES_FEATURES = 4, 2  # The last of a node's. All are 0 where the game is unknown.

_PREFLOP_FEATURES = 9
# The network is told a big blind within these, in dollars. Under 1% of the shipped model's cash hands lie outside them.
_STAKES_FLOOR, _STAKES_CAP = 0.02, 0.5
_HIGH, _LOW = (COMBO_CARDS >> 2).T
_SUIT = COMBO_CARDS[:, 0] & 3
_SUITED = np.equal(_SUIT, COMBO_CARDS[:, 1] & 3)


class Holdings(NamedTuple):
    """Hands that look alike share a row, which leaves 100 to 300 of the 1,326 to compute."""

    features: Floats  # [row, feature]
    row_of: NDArray[np.intp]  # [combination]
    possible: NDArray[np.bool_]  # [combination]: False where the board holds one of its cards.
    strength: Floats  # [row]: from -1 to 1, by the share of all hands that it beats.
    by_strength: NDArray[np.intp]  # The combinations, the weakest first.


def node_features(node: Node) -> list[float]:
    cards, pot, to_call = len(node.board), max(node.pot_bb, 1), node.to_call_bb
    seat, rival, lead = node.seat, node.bettor_seat, node.lead
    stakes = log(min(max(node.stakes, _STAKES_FLOOR), _STAKES_CAP) / 0.1) / 2 if node.stakes else 0
    return [
        *(cards == count for count in (0, 3, 4, 5)),
        log1p(min(pot, 400)) / 2 - 1,
        log1p(min(to_call, 200)) / 2,
        4 * to_call / (pot + to_call),
        log1p(min(node.stack_bb / pot, 100)) / 2 - 1,
        to_call / max(node.stack_bb, to_call, 0.01),
        min(2 * node.bet_bb / pot, 1),
        to_call > 0,
        node.opponents == 1,
        log1p(node.opponents) - 1,
        node.behind == 0,
        node.behind == 1,
        log1p(node.behind),
        node.raises > 0,
        min(node.raises, 4) / 2,
        min(node.callers, 3) / 2,
        node.acted,
        node.led,
        min(node.preflop_raises, 4) - 1,
        min(node.own_bets, 2),
        min(node.other_bets, 2),
        node.players == 2,
        not cards and node.bet_bb > 0,
        seat == 0,
        seat == 1,
        seat == 2,
        seat == 3,
        max(0, seat - 3) / 3,
        rival == 0,
        rival == 1,
        rival == 2,
        max(0, (rival or 0) - 2) / 3,
        rival is not None and _acts_later(rival, seat, node.players),
        lead is Lead.OWN,
        lead is Lead.BEHIND,
        lead is Lead.AHEAD,
        lead is Lead.BETTOR,
        cards > 3 and not node.last_bets,
        cards > 3 and node.last_bets > 1,
        cards > 0 and not node.preflop_raises,
        node.raises > 1,
        node.callers > 0,
        node.players == 3,
        max(0, node.players - 6) / 3,
        log(min(max(node.depth_bb, 2), 250) / 60),
        max(0, 1 - node.depth_bb / 25),
        log(min(max(node.own_depth_bb, 2), 250) / 60),
        max(0, 1 - abs(node.own_depth_bb - 110) / 50),
        node.stack_bb <= to_call,
        log(min(max(to_call / max(pot - to_call, 0.5), 0.05), 20)) if to_call else 0,
        log(min(max(to_call + node.bet_bb, 1), 100)) - 1 if node.raises and not cards else 0,
        min(pot / max(node.stack_bb, 0.01), 2),
        node.game_type is GameType.CASH,
        node.game_type is GameType.TOURNAMENT,
        bool(node.stakes),
        stakes,
    ]


def _acts_later(seat: int, other: int, players: int) -> bool:
    """After the flop, when the blinds go first."""
    return seat > other if players == 2 else (seat - 2) % players < (other - 2) % players


@lru_cache(maxsize=256)
def holdings(board: Cards) -> Holdings:
    return _after_flop(board) if board else _before_flop()


@cache
def _before_flop() -> Holdings:
    first = np.unique(COMBO_CLASS, return_index=True)[1]
    high, low, suits = _HIGH[first], _LOW[first], COMBO_CARDS[first] & 3
    against_any = class_equities(np.ones(len(first)))
    against_good = class_equities(Range.parse("20%").class_weights())
    blend = against_any + against_good
    place = (blend >= blend[:, None]) @ CLASS_SIZES / len(COMBO_CLASS)
    features = np.zeros((len(first), HAND_FEATURES), np.float32)
    features[:, :_PREFLOP_FEATURES] = np.column_stack(
        [
            np.log(place) + 1,
            10 * (against_any - 0.5),
            10 * (against_good - 0.37),
            high / 4 - 2,
            low / 4 - 1,
            high == low,
            suits[:, 0] == suits[:, 1],
            (high > low) * np.maximum(0, 4 - high + low) / 3,
            high == 12,
        ]
    )
    strength, possible = (1 - 2 * place).astype(np.float32), np.ones(len(COMBO_CLASS), np.bool_)
    return Holdings(features, COMBO_CLASS, possible, strength, strength[COMBO_CLASS].argsort(kind="stable"))


def _after_flop(board: Cards) -> Holdings:
    values = combo_strengths(board).astype(np.int64)
    straight_outs, flush_outs = _outs(board, values)
    suits = np.bincount([card & 3 for card in board], minlength=4)
    early = np.bincount([card & 3 for card in board[:4]], minlength=4)
    # A backdoor flush draw on the flop, and one that has missed on the river.
    thin_draw = _SUITED & (early[_SUIT] == {3: 1, 4: -1, 5: 2}[len(board)]) & (suits[_SUIT] < 3)
    key = ((((values * 13 + _HIGH) * 13 + _LOW) * 16 + straight_outs) * 16 + flush_outs) * 2 + thin_draw
    _, first, row_of = np.unique(key * (values > 0), return_index=True, return_inverse=True)
    ranked, made, high, low = np.sort(values[values > 0]), values[first], _HIGH[first], _LOW[first]
    strength = (ranked.searchsorted(made) + ranked.searchsorted(made, "right")) / (2 * len(ranked))
    ranks = [card >> 2 for card in board]
    on_board, top = np.bincount(ranks, minlength=13), max(ranks)
    above = on_board[::-1].cumsum()[::-1] - on_board  # By rank, the board's higher cards.
    paired = np.where((high == low) | (on_board[high] > 0), high, np.where(on_board[low] > 0, low, -1))
    columns = (
        4 * strength - 2,
        np.log(1.003 - strength) + 1,
        straight_outs[first] / 4,
        flush_outs[first] / 6,
        high / 4 - 2,
        low / 4 - 1,
        high == low,
        np.minimum(on_board[high] + on_board[low], 2),
        (high == top) | (low == top) | ((high == low) & (low > top)),
        (high > top) * 0.5 + (low > top) * 0.5,
        on_board.max() > 1,
        suits.max() - 2,
        top / 4 - 2.5,
        np.convolve(on_board > 0, np.ones(5)).max() - 2,  # The most ranks that one straight could use.
        thin_draw[first],
        paired >= 0,
        (paired >= 0) * above[paired] / 2,
        (on_board[high] > 0) & (on_board[low] > 0),  # Two pair or a set, made with both cards.
        made > CATEGORY_TOPS[Category.TRIPS],
        (high == 12) & (paired < 0),
        flush_outs[first] * (high >= 11) / 9,
        (high > low) * np.maximum(0, 4 - high + low) / 3,
        len(board) > 3 and ranks[-1] > max(ranks[:-1]),
        len(board) > 3 and suits[board[-1] & 3] > 2,
        (len(board) > 3) * ((high == ranks[-1]) | (low == ranks[-1])),
    )
    features = np.zeros((len(first), HAND_FEATURES), np.float32)
    for number, column in enumerate(columns, _PREFLOP_FEATURES):
        features[:, number] = column
    by_strength = row_of.astype(np.uint16).argsort(kind="stable")
    return Holdings(features, row_of, values > 0, (2 * strength - 1).astype(np.float32), by_strength)


def _outs(board: Cards, values: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each hand below a straight, the next cards that give it a straight, and those that give it a flush."""
    if len(board) == 5:
        return np.zeros_like(values), np.zeros_like(values)
    after = batch_strengths([(*board, card) for card in DECK if card not in board])
    tops = CATEGORY_TOPS[Category.TRIPS : Category.STRAIGHT_FLUSH]
    trips, straight, flush, _, quads = ((after > top).sum(axis=0, dtype=np.uint8) * (values <= tops[0]) for top in tops)
    return np.minimum(trips - straight, 15).astype(np.int64), (straight - flush + quads).astype(np.int64)
