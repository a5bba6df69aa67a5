"""A hand as the ledger keeps it: a record of fixed size with all that filters and results ask for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_advisor.equity.made_hands import draws, made_hand
from poker_advisor.game.cards import combo_index
from poker_advisor.game.common_spots import NUMBERS, RESPONSES, Response, common_spots
from poker_advisor.game.format import GameType
from poker_advisor.game.hand import Hand
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Kind
from poker_advisor.opponents.counting import WORDS, Tally, tally_hand, unpacked
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.store.hand_rows import hand_record

Rows = NDArray[np.void]

UNKNOWN = -1  # In any column of whole numbers.
POSITIONS = tuple(Position)
HAND = np.dtype(
    [
        ("id", "u4"),  # In the database.
        ("game", "u4"),  # Index into the games.
        ("time", "i8"),  # Seconds since 1970, on the clock of the file.
        ("board", "i1", 5),
        ("pot_bb", "f4"),
        ("raises", "u1"),  # Before the flop.
        ("at_flop", "u1"),  # Players.
        ("big_blind", "f8"),  # In the game's money, as are `net` and `rake`.
        # The rest is the hero's.
        ("position", "i1"),
        ("hole", "i2"),  # The combination.
        ("stack_bb", "f4"),  # Effective.
        ("net", "f8"),
        ("luck_bb", "f4"),  # What an all-in won beyond its equity.
        ("rake", "f4"),  # The pot's, in proportion to what was won of it.
        ("street", "i1"),  # The last that was seen.
        ("all_in", "?"),
        ("made", "i1"),  # On that street.
        ("draw", "i1"),  # On the flop.
        ("line", "S3", 4),  # By street, the first actions as `LETTERS`.
        ("words", "i8", WORDS),  # The packed counts.
        # Grading fills these in.
        ("grade", "i1"),  # The worst of its turns'.
        ("loss_bb", "f4"),
        ("sampled", "?"),  # Graded as one of a run of hands, and not picked for what happened in it.
    ]
)
TURN = np.dtype(
    [
        ("hand", "u4"),  # Index into the hands.
        ("move", "u2"),  # Index into the hand's moves.
        ("spot", "u2"),  # Index into the common spots.
        ("response", "u1"),
        # Grading fills these in.
        ("grade", "i1"),  # Index into `Severity`.
        ("fault", "i1"),  # Index into `Fault`.
        ("loss_bb", "f4"),
        ("hand_mix", "u1", 3),  # By response, the solution's percentage with these cards,
        ("range_mix", "u1", 3),  # and with its whole range.
    ]
)
# What the opponents did. The counters are one for each response in each common spot, and then the packed counts.
POOL = np.dtype([("game", "u4"), ("counter", "u2"), ("times", "u4")])
SPOT_COUNTERS = len(NUMBERS) * len(Response)
LETTERS = {Kind.FOLD: "f", Kind.CHECK: "x", Kind.CALL: "c", Kind.BET: "b", Kind.RAISE: "r"}
UNGRADED = UNKNOWN, UNKNOWN, np.nan, 0, 0

_EPOCH, _SECOND = datetime(1970, 1, 1), timedelta(seconds=1)
_NOBODY = UNKNOWN, UNKNOWN, np.nan, 0, 0, 0, UNKNOWN, False, UNKNOWN, UNKNOWN, "", 0


class Game(NamedTuple):
    """What a great many hands have in common."""

    site: str
    hero: str | None
    format: str  # Empty where the hands do not say.
    currency: str | None
    stakes: str
    table: str  # How many were dealt in: "2", "3-6" or "7-10".

    @property
    def money(self) -> str:
        """`cash-USD`, `tournament`, `play` or else `chips`. Hands that differ in it never share a figure."""
        return f"cash-{self.currency}" if self.currency and self.format == GameType.CASH else self.format or "chips"


class Part(NamedTuple):
    """Some hands in a row. It numbers its own games and hands from 0."""

    games: list[Game]
    hands: Rows
    turns: Rows
    pool: Rows


def seconds(time: datetime) -> int:
    return (time.replace(tzinfo=None) - _EPOCH) // _SECOND


def moment(time: int) -> datetime | None:
    return None if time == UNKNOWN else _EPOCH + int(time) * _SECOND


def stored_part(rows: Sequence[Sequence[Any]]) -> Part:
    """Of rows as `LedgerStore.after` gives them."""
    part = part_of(hand_record(site, hand_id, at, events, "", "", 1) for _, _, site, hand_id, at, events in rows)
    part.hands["id"] = [row[0] for row in rows]
    return part


def part_of(records: Iterable[HandRecord], player: str | None = None) -> Part:
    """As this player saw the hands, or else each one's owner."""
    games: dict[Game, int] = {}
    hands, turns, pool, plays = [], [], Counter[tuple[int, int]](), Counter[tuple[int, tuple[int, ...]]]()
    for number, record in enumerate(records):
        hand, name = Hand.replay(record.tokens), player or record.hero
        hero = next((seat for seat, other in record.names.items() if other == name), None)
        game = games.setdefault(game_of(record, name), len(games))
        places = {seat.number: place for place, seat in enumerate(hand.preflop_order())}
        keys = common_spots(((places[move[0]], move[1], move[2], move[7]) for move in hand.moves), len(places))
        for index, (move, key) in enumerate(zip(hand.moves, keys, strict=True)):
            if move[0] == hero:
                turns.append((number, index, NUMBERS[key], RESPONSES[move[2]], *UNGRADED))
            else:
                pool[game, NUMBERS[key] * len(Response) + RESPONSES[move[2]]] += 1
        tallies = tally_hand(hand, record.net, record.rake)
        plays.update((game, words) for seat, _, words, _, _ in tallies if seat != hero)
        own = _NOBODY if hero is None else _own(record, hand, tallies[places[hero]])
        hands.append((0, game, *_public(record, hand), *own, UNKNOWN, np.nan, False))
    for (game, words), times in plays.items():
        pool.update({(game, SPOT_COUNTERS + field): n * times for field, n in enumerate(unpacked(words)) if n})
    counted = [(*key, times) for key, times in pool.items()]
    return Part(list(games), np.array(hands, HAND), np.array(turns, TURN), np.array(counted, POOL))


def game_of(record: HandRecord, hero: str | None) -> Game:
    players = len(record.start.seats)
    table = "2" if players == 2 else "3-6" if players <= 6 else "7-10"
    return Game(record.site, hero, str(record.start.format.type or ""), record.currency, record.stakes, table)


def _public(record: HandRecord, hand: Hand) -> tuple[Any, ...]:
    preflop = [kind for _, street, kind, *_ in hand.moves if not street]
    at_flop = len(hand.seats) - preflop.count(Kind.FOLD) if hand.board else 0
    time, board = seconds(record.time) if record.time else UNKNOWN, (*hand.board, *[UNKNOWN] * 5)[:5]
    pot_bb, raises = record.total_pot / hand.big_blind, min(9, preflop.count(Kind.RAISE))
    return time, board, pot_bb, raises, at_flop, hand.big_blind / record.scale


def _own(record: HandRecord, hand: Hand, tally: Tally) -> tuple[Any, ...]:
    hero, position, words, net_bb, adjusted_bb = tally
    seat, line, street = hand.seats[hero], [""] * len(Street), hand.street
    for number, on, kind, *_ in hand.moves:
        if number == hero:
            line[on] += LETTERS[kind]
            street = on if kind is Kind.FOLD else street
    made = draw = UNKNOWN
    if seat.hole and street:
        made, draw = made_hand(seat.hole, hand.board[: street + 2]), draws(hand.board[:3])[combo_index(seat.hole)]
    won = dict(hand.end.collected or ()) if hand.end else {}
    rake = record.rake * won.get(hero, 0) / (sum(won.values()) or 1) / record.scale
    result = dict(record.net)[hero] / record.scale, net_bb - adjusted_bb, rake
    all_in = not seat.folded and any(move[7] for move in hand.moves) and len(hand.live) > 1
    hole = combo_index(seat.hole) if seat.hole else UNKNOWN
    return POSITIONS.index(position), hole, record.depth_bb(hero), *result, street, all_in, made, draw, line, words
