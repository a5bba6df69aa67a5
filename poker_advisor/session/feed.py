"""One input and its tables: decides which table each token belongs to."""

from collections import deque
from collections.abc import Callable

from poker_advisor.game.amount import Chips
from poker_advisor.game.tokens import Acted, HandStarted, Token
from poker_advisor.session.games import TableGame
from poker_advisor.session.live_hand import LiveHand
from poker_advisor.session.table import Table
from poker_advisor.session.view import State
from poker_advisor.sources.base import Status

MAX_TABLES = 32
_REMEMBERED_HANDS = 1000
_RECENT_BLINDS = 8
_IDLE_SECONDS = 300


class Feed:
    """A log that holds several tables does not name them, so a new hand takes the table that has been free longest."""

    def __init__(self, first: Table, another: Callable[[Table], Table]) -> None:
        self.tables = [first]
        self.status = Status("")
        self.game: TableGame | None = None  # Of its next hand, if the input says.
        self._another = another
        self._big_blinds: deque[Chips] = deque(maxlen=_RECENT_BLINDS)
        self._gone: deque[str] = deque(maxlen=_REMEMBERED_HANDS)

    def table_for(self, token: Token, now: float) -> Table | None:
        """None for a straggler of a hand that has lost its table."""
        many = self.tables[0].client.many_tables
        restarts = isinstance(token, HandStarted) and not many  # A client that starts again reuses its hand ids.
        for table in self.tables:
            hand = table.hand
            if hand.observed and hand.observed.hand_id == token.hand_id:
                if not (restarts and any(isinstance(earlier, Acted) for earlier in hand.tokens)):
                    return table
                break
        if token.hand_id in self._gone and not restarts:
            return None
        table = self._free_table(now) if many else self.tables[0]
        self.forget(table.hand)
        table.begin(token.hand_id, now)
        table.hand.game = self.game
        if table.hand.observed:
            table.hand.observed.hint(big_blind=table.settings.big_blind or self._big_blinds)
        return table

    def forget(self, hand: LiveHand) -> None:
        if hand.observed:
            self._gone.append(hand.observed.hand_id)
            if big_blind := hand.observed.proven_big_blind:
                self._big_blinds.append(big_blind)

    def idle_tables(self, now: float) -> list[Table]:
        return [table for table in self.tables[1:] if now - table.hand.last_token_at > _IDLE_SECONDS]

    def _free_table(self, now: float) -> Table:
        def claim(table: Table) -> tuple[bool, bool, float]:
            observed = table.hand.observed
            return (
                table.state is not State.RUNNING,
                observed is not None and not observed.ended,
                table.hand.last_token_at,
            )

        if free := [table for table in self.tables if table.hand.finished(now)]:
            return min(free, key=claim)
        if len(self.tables) >= MAX_TABLES:
            return min(self.tables, key=lambda table: (table.hand.live, table.hand.last_token_at))
        self.tables.append(self._another(self.tables[0]))
        return self.tables[-1]
