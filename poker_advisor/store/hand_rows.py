"""A hand as the database keeps it. Making these rows is the costly part of an import, so workers do it."""

import hashlib
import json
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.json import encode

from poker_advisor.game.format import Format, GameType
from poker_advisor.game.hand import Hand, RecordedStart
from poker_advisor.game.positions import Position
from poker_advisor.game.tokens import Acted, BoardDealt, HandEnded, HoleDealt, Kind, Post, Posted, Seat, Shown, Token
from poker_advisor.opponents.counting import tally_hand
from poker_advisor.sources.histories.record import HandRecord, in_dollars

ANONYMOUS = "(anonymous)"  # The player whom all of a site's anonymous seats count for.

_KINDS = {kind.value: kind for kind in Kind}
_PRIVATE = ("hole", "shown")
_POSITIONS = {position: position.value for position in Position}  # SQLite binds a plain string faster.
_FORMATS = {None: ""} | {game_type: game_type.value for game_type in GameType}


class HandRow(NamedTuple):
    """The columns of `hands`, and then what the statistics need."""

    site: str
    hand_id: str
    digest: int
    fullness: int
    played_at: str | None
    hero: str | None
    stakes: str
    tournament: str | None
    depth_bb: float | None  # The owner's effective stack, in a tournament.
    adjusted_bb: float | None  # And their result.
    events: str
    text: str
    file: str
    line: int
    format: str  # Empty where it is not known.
    plays: list[tuple[str, str, tuple[int, ...], float, float]]  # The name, position, packed counts and two results.


HAND_COLUMNS = HandRow._fields[:-2]


def hand_row(record: HandRecord, hand: Hand | None = None) -> HandRow:
    """`hand` is the record's final state, if the caller has it."""
    start, names, hand = record.start, record.names, hand or Hand.replay(record.tokens)
    seats = [(seat.number, seat.stack, seat.name) for seat in start.seats]
    table = seats, start.button, start.small_blind, start.big_blind, start.table, start.added
    money = record.net, record.total_pot, record.rake, record.scale, record.currency, record.tournament
    about = start.hero, money, record.notes, start.format.type, start.anonymous, start.double_board, record.other_boards
    hero = None if start.hero is None else names[start.hero]
    if start.anonymous:
        names = {seat: name if seat == start.hero else ANONYMOUS for seat, name in names.items()}
    plays = [
        (names[seat], _POSITIONS[position], whole, won, adjusted)
        for seat, position, whole, won, adjusted in tally_hand(hand, record.net, record.rake)
    ]
    depth = result = None
    if record.tournament is not None and start.hero is not None:
        depth = record.depth_bb(start.hero)
        result = next(adjusted for name, *_, adjusted in plays if name == hero)
    return HandRow(
        record.site,
        record.hand_id,
        digest(record, hand),
        fullness(record, hand),
        record.time.isoformat(" ") if record.time else None,
        hero,
        record.stakes,
        record.tournament,
        depth,
        result,
        encode((table, _events(record.tokens), about)).decode(),
        record.text,
        record.file.encode(errors="replace").decode(),  # A path may hold bytes that are not text.
        record.line,
        _FORMATS[start.format.type],
        plays,
    )


def digest(record: HandRecord, hand: Hand) -> int:
    """Of what every copy of a hand agrees on, whoever saved it and in whichever format: its table, seats and play."""
    start, cents = record.start, 100 // record.scale
    seats = [(seat.name, (seat.stack or 0) * cents) for seat in start.seats]
    play = [(move[0], move[2], move[3] * cents) for move in hand.moves]
    known = encode((start.table, seats, play, hand.board))
    return int.from_bytes(hashlib.blake2b(known, digest_size=8).digest(), signed=True)


def fullness(record: HandRecord, hand: Hand) -> int:
    """Of two copies of a hand, the one with its owner's cards is the better, and then the one that knows more."""
    known = len([seat for seat in hand.seats.values() if seat.hole]) + len(record.other_boards)
    return 100 * (record.start.hero is not None) + known + len(hand.end.collected or () if hand.end else ())


def hand_record(
    site: str, hand_id: str, played_at: str | None, events: str, text: str, file: str, line: int
) -> HandRecord:
    (seats, button, small, big, table, added), rows, (hero, money, notes, *newer) = json.loads(events)
    net, pot, rake, scale, currency, tournament = money
    # Version 1 did not keep the type, so its play money is of an unknown type. Version 2 kept none of the rest.
    older: tuple[Any, ...] = "tournament" if tournament is not None else currency and "cash", False, False, ()
    game_type, anonymous, double, boards = tuple(newer) + older[len(newer) :]
    stakes = in_dollars(currency, big / scale) if tournament is None else None
    players, game = tuple(Seat(*seat) for seat in seats), Format(game_type and GameType(game_type), stakes=stakes)
    start = RecordedStart(hand_id, players, button, small, big, hero, table, False, game, added, anonymous, double)
    tokens = (start, *(_token(hand_id, *row) for row in rows))
    time = datetime.fromisoformat(played_at) if played_at else None
    money = tuple(map(tuple, net)), pot, rake, scale, currency, tournament
    return HandRecord(site, tokens, *money, time, tuple(notes), text, file, line, tuple(map(tuple, boards)))


def _events(tokens: tuple[Token, ...]) -> list[tuple[object, ...]]:
    events: list[tuple[object, ...]] = []
    for token in tokens:
        if isinstance(token, Acted):
            events.append((token.kind, token.seat, token.to))
        elif isinstance(token, Posted):
            events.append((token.post, token.seat, token.amount))
        elif isinstance(token, BoardDealt):
            events.append(("board", None, token.board))
        elif isinstance(token, (HoleDealt, Shown)):
            events.append(("shown" if isinstance(token, Shown) else "hole", token.seat, token.cards))
        elif isinstance(token, HandEnded):
            events.append(("end", token.rake, sorted(token.collected or ())))
    return events


def _token(hand_id: str, what: str, number: int, detail: Any) -> Token:
    if what in _KINDS:
        return Acted(hand_id, number, _KINDS[what], detail)
    if what == "board":
        return BoardDealt(hand_id, tuple(detail))
    if what in _PRIVATE:
        return (HoleDealt if what == "hole" else Shown)(hand_id, number, tuple(detail))
    if what == "end":
        return HandEnded(hand_id, tuple(map(tuple, detail)), number)
    return Posted(hand_id, number, Post(what), detail)
