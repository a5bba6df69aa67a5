"""PokerTH's SQLite log, read from a copy.

The client neither waits for a lock nor recovers from meeting one: a single reader's lock would cost it every later
row. So SQLite never opens the file itself.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import groupby, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from poker_advisor.game.cards import SUITS, Card, make_card
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS
from poker_advisor.game.tokens import Seat, Token
from poker_advisor.sources.base import LogError
from poker_advisor.sources.clients.pokerth_hand import HERO, ActionRow, HandRow, ThHand
from poker_advisor.sources.files import open_shared

SQLITE_HEADER = b"SQLite format 3\0"
MAX_BYTES = 256 << 20  # About 400,000 hands.
MAX_ROWS = 2000  # In one read.

_LOG_VERSION = 1
_CAN_DESERIALIZE = hasattr(sqlite3.Connection, "deserialize")
_NETWORK_ACTIONS = ("has left the game", "has joined the game", "was kicked from the game", "is game admin now")


def copy_bytes(path: Path) -> bytes:
    with open_shared(path) as stream:
        if (size := stream.seek(0, 2)) > MAX_BYTES:
            raise LogError(f"{path} is over {MAX_BYTES >> 20} MB: restart PokerTH, so that it begins a new log")
        stream.seek(0)
        return stream.read(size)


@contextmanager
def opened(data: bytes, path: Path) -> Iterator[sqlite3.Connection]:
    """A copy of the log as a database. Whatever is wrong with it, also within the block, is a LogError."""
    if not data.startswith(SQLITE_HEADER):
        raise LogError(f"{path} is not a PokerTH log: it is {'no SQLite file' if data else 'empty'}")
    with ExitStack() as stack:
        try:
            database = _copy(data, stack)
            database.row_factory = sqlite3.Row
            database.text_factory = lambda raw: raw.decode("utf-8", "replace")
            for (version,) in database.execute("SELECT LogVersion FROM Session"):
                if version != _LOG_VERSION:
                    raise LogError(f"{path} has log version {version}; only version {_LOG_VERSION} is read")
            yield database
        except (sqlite3.Error, IndexError, TypeError) as error:  # The last two: a missing column, a value's type.
            raise LogError(f"{path} is damaged or not a PokerTH log ({error})") from error


def _copy(data: bytes, stack: ExitStack) -> sqlite3.Connection:
    """In memory, or in a private folder where Python was built without `deserialize`."""
    if _CAN_DESERIALIZE:
        (database := stack.enter_context(closing(sqlite3.connect(":memory:")))).deserialize(data)
        return database
    (file := Path(stack.enter_context(TemporaryDirectory()), "copy.pdb")).write_bytes(data)
    return stack.enter_context(closing(sqlite3.connect(file)))


class ThLog:
    """Remembers how far the log has been read, from one copy to the next."""

    def __init__(self) -> None:
        self.behind = False  # More rows are waiting than one read returns.
        self.opponents: frozenset[str] = frozenset()  # Of the latest game.
        self.networked = False  # The latest game has a row that only network games write.
        self._last_action = 0
        self._key = (0, 0)
        self._hand: ThHand | None = None

    def skip_to_last_hand(self, database: sqlite3.Connection) -> None:
        rows = database.execute("SELECT ActionID, UniqueGameID, HandID FROM Action ORDER BY ActionID DESC")
        for _, last_hand in groupby(rows, key=lambda row: tuple(row)[1:]):
            self._last_action = min(row["ActionID"] for row in last_hand) - 1
            break

    def read(self, database: sqlite3.Connection) -> list[Token]:
        rows = database.execute(
            "SELECT * FROM Action WHERE ActionID > ? ORDER BY ActionID LIMIT ?", (self._last_action, MAX_ROWS)
        ).fetchall()
        hands = [(key, list(group)) for key, group in groupby(rows, lambda row: (row["UniqueGameID"], row["HandID"]))]
        # All is fetched before anything changes, so that a torn copy can be read again.
        keys = {self._key, *(key for key, _ in hands)}
        names = {game: _names(database, game) for game, _ in keys}
        hand_rows = {key: _hand_row(database, key, names[key[0]]) for key in keys}
        actions = [(key, [_action_row(row) for row in group]) for key, group in hands]
        tokens: list[Token] = []
        if self._hand and (row := hand_rows[self._key]):
            self._hand.row = row
            tokens += self._hand.advance()
        for key, group in actions:
            if key != self._key:
                tokens += self.finish()
                self.networked &= key[0] == self._key[0]
                self._key, self._hand = key, ThHand(row) if (row := hand_rows[key]) else None
            self.networked |= any(action.action in _NETWORK_ACTIONS for action in group)
            tokens += [token for action in group if self._hand for token in self._hand.take(action)]
        self.opponents = frozenset(name for seat, name in names[self._key[0]].items() if seat != HERO)
        self._last_action = rows[-1]["ActionID"] if rows else self._last_action
        self.behind = len(rows) == MAX_ROWS
        return tokens

    def finish(self) -> list[Token]:
        """End the hand that is running."""
        return list(self._hand.finish()) if self._hand else []


def all_tokens(database: sqlite3.Connection) -> Iterator[Token]:
    """A hand that was left unfinished ends with nothing collected."""
    log = ThLog()
    yield from log.read(database)
    while log.behind:
        yield from log.read(database)
    yield from log.finish()


def read_tokens(path: Path) -> Iterator[Token]:
    with opened(copy_bytes(path), path) as database:
        yield from all_tokens(database)


def session_start(database: sqlite3.Connection) -> str:
    return " ".join(map(str, database.execute("SELECT Date, Time FROM Session").fetchone() or ()))


def _names(database: sqlite3.Connection, game: int) -> dict[int, str]:
    rows = database.execute("SELECT Seat, Player FROM Player WHERE UniqueGameID = ?", (game,))
    return {seat: str(name) for seat, name in rows}


def _action_row(row: sqlite3.Row) -> ActionRow:
    return ActionRow(row["BeRo"], row["Player"], str(row["Action"]), row["Amount"] or 0)


def _hand_row(database: sqlite3.Connection, key: tuple[int, int], names: dict[int, str]) -> HandRow | None:
    row = database.execute("SELECT * FROM Hand WHERE UniqueGameID = ? AND HandID = ?", key).fetchone()
    if row is None:
        return None
    numbers = [seat for seat in range(1, MAX_PLAYERS + 1) if (row[f"Seat_{seat}_Cash"] or 0) > 0]
    if len(numbers) < MIN_PLAYERS:
        return None
    holes = {seat: _cards(row, f"Seat_{seat}_Card_", 2) for seat in numbers}
    return HandRow(
        hand_id=f"{key[0]}-{key[1]}",
        table=f"{session_start(database)} game {key[0]}",
        seats=tuple(Seat(seat, row[f"Seat_{seat}_Cash"], names.get(seat)) for seat in numbers),
        small_blind=row["Sb_Amount"],
        big_blind=row["Bb_Amount"],
        big_blind_seat=row["Bb_Seat"],
        board=_cards(row, "BoardCard_", 5),
        holes={seat: (cards[0], cards[1]) for seat, cards in holes.items() if len(cards) == 2},
    )


def _cards(row: sqlite3.Row, prefix: str, most: int) -> tuple[Card, ...]:
    numbers = takewhile(lambda n: n is not None and 0 <= n < 52, (row[f"{prefix}{n + 1}"] for n in range(most)))
    return tuple(make_card(number % 13, SUITS.index("dhsc"[number // 13])) for number in numbers)
