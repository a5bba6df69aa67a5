"""The exact state of a hand, and the rules that each token must obey."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from poker_advisor.game.amount import Amount, Chips
from poker_advisor.game.cards import Cards, Hole, card_text, cards_text
from poker_advisor.game.errors import IllegalAction, OutOfOrder, RuleError
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, positions
from poker_advisor.game.pots import Pot, award, build_pots
from poker_advisor.game.spot import Move, Player, Spot, Street
from poker_advisor.game.tokens import (
    Acted,
    ActionRequested,
    BoardDealt,
    HandEnded,
    HandStarted,
    HoleDealt,
    Kind,
    Post,
    Posted,
    Shown,
    Token,
)

# Looking a member up on its enum costs as much as the rest of a fold.
_FOLD, _CHECK, _CALL, _RAISE = Kind.FOLD, Kind.CHECK, Kind.CALL, Kind.RAISE
_DEAD, _ANTE, _BIG_BLIND, _STRADDLE = Post.DEAD, Post.ANTE, Post.BIG_BLIND, Post.STRADDLE
_STREETS = tuple(Street)
_INVESTED = attrgetter("invested")

# The seat, street, kind, street total, chips added, chips owed, the pot before it, and whether it was all-in.
Played = tuple[int, Street, Kind, Chips, Chips, Chips, Chips, bool]


@dataclass(frozen=True, slots=True)
class RecordedStart(HandStarted):
    """The start of a hand that a site has already run, so that its house rules stand.

    Sites differ on the least raise, on what reopens the betting, on who follows a straddle, on the price of entry
    behind a short big blind and on folding out of turn. The order of play, the stacks, the cards and the balance of
    the pot are checked as in any hand.
    """

    added: Chips = 0  # What the site put in the pot as a promotion.
    anonymous: bool = False  # The others' names say nothing of who they are in another hand.
    double_board: bool = False  # The players bet on two boards at once, of which the tokens hold the first.


@dataclass(slots=True, eq=False)
class SeatState:
    number: int
    name: str | None
    stack: Chips
    place: int  # Counting from 1 at the button's left.
    bet: Chips = 0
    invested: Chips = 0
    dead: Chips = 0
    ante: Chips = 0  # The part of `invested` that was an ante.
    folded: bool = False
    acted_at: Chips | None = None  # The street's level after this seat's last action on it.
    hole: Hole | None = None


class Hand:
    """No-Limit Hold'em for 2 to 10 seats. A token that is refused leaves the state as it was."""

    def __init__(self, start: HandStarted) -> None:
        self.start = start
        self.hand_id = start.hand_id
        self._ring = _seats_from_button(start)
        self._clockwise = self._ring * 2  # Any seat's followers are a slice of it.
        self.seats = {seat.number: seat for seat in self._ring}
        if not start.big_blind or start.big_blind < 0:
            raise RuleError(f"the big blind must be above 0, not {start.big_blind}")
        self.big_blind: Chips = start.big_blind
        self.board: Cards = ()
        self.street = Street.PREFLOP
        self._recorded = isinstance(start, RecordedStart)
        self._added: Chips = start.added if isinstance(start, RecordedStart) else 0
        self.pot: Chips = self._added
        self.level = self.big_blind  # A short big blind does not lower the price of entry.
        self.end: HandEnded | None = None
        self._step = self.big_blind  # The last full raise.
        self._antes: Chips = 0
        self._returned = 0, 0  # The uncalled bet, once the pot is paid.
        self._live = len(self._ring)
        self._big_blind_seat = self._ring[0 if len(self._ring) == 2 else 1]
        self._last = self._big_blind_seat  # The next to act is the first after this seat who must.
        self._straddled = False
        self.moves: list[Played] = []
        self._seen: set[int] = set()
        self._turn: SeatState | None = self._clockwise[self._last.place]

    @staticmethod
    def replay(tokens: Sequence[Token]) -> "Hand":
        """The state after these tokens, of which the first starts the hand."""
        if not tokens or not isinstance(tokens[0], HandStarted):
            raise OutOfOrder("the hand has not started")
        hand = Hand(tokens[0])
        for token in tokens[1:]:
            hand.apply(token)
        return hand

    def apply(self, token: Token) -> None:
        if token.hand_id != self.hand_id:
            raise OutOfOrder(f"a token of hand {token.hand_id} came during hand {self.hand_id}")
        if self.end is not None and not isinstance(token, Shown):
            raise OutOfOrder("the hand is over")
        if isinstance(token, Acted):
            self._act(token)
        elif isinstance(token, Posted):
            self._post(token)
        elif isinstance(token, BoardDealt):
            self._deal(token.board)
        elif isinstance(token, (HoleDealt, Shown)):
            self._reveal(self._seat(token.seat), token.cards)
        elif isinstance(token, ActionRequested):
            self._on_turn(token.seat)
        elif isinstance(token, HandEnded):
            self._finish(token)
        else:
            raise OutOfOrder("the hand has already started")

    def post_blinds(self, ante: Chips = 0, big_blind_ante: Chips = 0) -> list[Posted]:
        """Post the usual ones, each as far as its stack goes. From a short big blind, the blind comes first."""
        *_, small, big = order = self.preflop_order()
        blinds = (small, Post.SMALL_BLIND, self.start.small_blind or 0), (big, _BIG_BLIND, self.big_blind)
        posted = []
        for seat, post, chips in (*((seat, _ANTE, ante) for seat in order), *blinds, (big, _DEAD, big_blind_ante)):
            if paid := min(chips, seat.stack):
                posted.append(Posted(self.hand_id, seat.number, post, paid))
                self._post(posted[-1])
        return posted

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is; None when the street's betting is complete."""
        return None if self._turn is None else self._turn.number

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded, from the button's left."""
        return tuple([seat.number for seat in self._ring if not seat.folded])

    @property
    def needs_board(self) -> bool:
        return self._live > 1 and len(self.board) < 5 and self._turn is None

    @property
    def can_bet(self) -> bool:
        """Whether two who are still in have chips, so that more betting would follow more cards."""
        return sum(not seat.folded and seat.stack > 0 for seat in self._ring) > 1

    def to_call(self, number: int) -> Chips:
        seat = self._seat(number)
        return min(self.level - seat.bet, seat.stack)

    def raise_limits(self, number: int) -> tuple[Chips, Chips] | None:
        """The least and most street total of a bet or raise; None when the seat may not make one."""
        seat = self._seat(number)
        most = seat.bet + seat.stack
        reopened = seat.acted_at is None or self.level - seat.acted_at >= self._step
        answerable = any(o is not seat and not o.folded and o.bet + o.stack > self.level for o in self._ring)
        return (min(self.level + self._step, most), most) if most > self.level and reopened and answerable else None

    def kind_of(self, to: Chips) -> Kind:
        """Whether putting chips in up to this street total is a call, a bet or a raise."""
        return _CALL if to <= self.level else _RAISE if self.level else Kind.BET

    def request(self, number: int) -> ActionRequested:
        """The prompt that a client would give this seat."""
        return ActionRequested(self.hand_id, number, self.to_call(number), *(self.raise_limits(number) or ()))

    def uncalled(self) -> tuple[int, Chips]:
        """The seat that has put in the most, and the part of it that nobody matched."""
        second, first = sorted(self._ring, key=_INVESTED)[-2:]
        # Sites leave an unmatched ante in the pot, and pay it back as a side pot.
        return first.number, first.invested - max(second.invested, first.ante if self._recorded else 0)

    def pots(self) -> list[Pot[Chips]]:
        """The main pot and side pots, without an uncalled bet."""
        invested = {seat.number: seat.invested for seat in self._ring}
        top, excess = self.uncalled()
        invested[top] -= excess
        return build_pots(invested, self.live, self._added + sum(seat.dead for seat in self._ring))

    def payout(self, strengths: Mapping[int, int]) -> HandEnded:
        """The token that pays each pot to its strongest hands, who share the rake by what they win."""
        won, rake = award(self.pots(), strengths), self.start.format.rake
        pot = sum(won.values())
        if rake and self.board:
            won = {seat: chips - round(rake.of(pot) * chips / pot) for seat, chips in won.items()}
        return HandEnded(self.hand_id, tuple(won.items()), pot - sum(won.values()))

    def net(self) -> dict[int, Chips]:
        """What each seat won or lost."""
        if self.end is None or self.end.collected is None:
            raise OutOfOrder("the pot has not been paid out")
        net = {seat.number: -seat.invested - seat.dead for seat in self._ring}
        for number, chips in (*self.end.collected, self._returned):
            net[number] += chips
        return net

    def preflop_order(self) -> list[SeatState]:
        after = self._big_blind_seat.place
        return self._ring[after:] + self._ring[:after]

    def spot(self, number: int) -> Spot:
        """This seat's view, with no other seat's cards in it."""
        hero, order = self._seat(number), self.preflop_order()
        index = {seat.number: place for place, seat in enumerate(order)}
        least, most = self.raise_limits(number) or (None, None)
        return Spot(
            hand_id=self.hand_id,
            players=tuple(
                Player(seat.number, position, seat.stack, seat.bet, seat.invested, seat.folded, seat.name)
                for seat, position in zip(order, positions(len(order)), strict=True)
            ),
            hero=index[number],
            hole=hero.hole,
            board=self.board,
            small_blind=self.start.small_blind or self.big_blind // 2,
            big_blind=self.big_blind,
            moves=tuple(Move(index[move[0]], *move[1:]) for move in self.moves),
            pot=Amount.exactly(self.pot),
            to_call=self.to_call(number),
            min_raise_to=least,
            max_raise_to=most,
            ante=round(self._antes / len(order)),
            format=self.start.format,
        )

    def _seat(self, number: int) -> SeatState:
        if number not in self.seats:
            raise RuleError(f"seat {number} was not dealt in")
        return self.seats[number]

    def _who(self, seat: SeatState) -> str:
        return seat.name or f"seat {seat.number}"

    def _next(self) -> SeatState | None:
        if self._live < 2:
            return None
        level = self.level
        for seat in self._clockwise[self._last.place :]:
            if seat.folded or not seat.stack or (seat.acted_at is not None and seat.bet >= level):
                continue
            for other in self._ring:  # A lone player with chips who covers every other bet has nothing to decide.
                if not other.folded and other is not seat and (other.stack or other.bet > seat.bet):
                    return seat
        return None

    def _on_turn(self, number: int) -> SeatState:
        seat = self._seat(number)
        if self._turn is None:
            raise OutOfOrder(f"{self._who(seat)} cannot act: the {self.street.label} betting is complete")
        if self._turn is not seat:
            raise OutOfOrder(f"{self._who(seat)} cannot act: it is {self._who(self._turn)}'s turn")
        return seat

    def _off_turn(self, number: int, kind: Kind | None) -> SeatState:
        """The seat, if a site would let it act although the turn is not its own."""
        seat = self._seat(number)
        if self._recorded and not seat.folded and self._live > 1:
            waiting = seat.stack and (seat.acted_at is None or seat.bet < self.level)
            if kind is _FOLD or (waiting and (self._turn is None or (self._straddled and not self.board))):
                return seat
        return self._on_turn(number)

    def _post(self, token: Posted) -> None:
        seat, post, amount = self._seat(token.seat), token.post, token.amount
        if self.moves or self.board:
            raise OutOfOrder(f"the {post} of {self._who(seat)} came after the betting began")
        if not 0 < amount <= seat.stack:
            raise IllegalAction(f"{self._who(seat)} cannot post {amount} from a stack of {seat.stack}")
        seat.stack -= amount
        self.pot += amount
        if post is _DEAD:
            self._antes += amount
            seat.dead += amount
        elif post is _ANTE:
            self._antes += amount
            seat.ante += amount
            seat.invested += amount
        else:
            seat.bet += amount
            seat.invested += amount
            self.level = max(self.level, seat.bet)
            if post is _BIG_BLIND:
                self._big_blind_seat = self._last = seat
            elif post is _STRADDLE:
                self._last, self._step, self._straddled = seat, max(self._step, seat.bet), True
        self._turn = self._next()

    def _act(self, token: Acted) -> None:
        turn, kind = self._turn, token.kind
        seat = turn if turn is not None and turn.number == token.seat else self._off_turn(token.seat, kind)
        if kind is None:
            raise IllegalAction(f"the action of {self._who(seat)} is not known")
        if (owed := self.level - seat.bet) > seat.stack:
            owed = seat.stack
        if kind is _FOLD:
            self.moves.append((seat.number, self.street, kind, seat.bet, 0, owed, self.pot, False))
            seat.folded = True
            self._live -= 1
        else:
            if self._recorded and not self.board and self._matches_short_blind(seat, kind, token.to):
                self.level = token.to or seat.bet
                owed = self.level - seat.bet
            to = self._total(seat, kind, token.to, owed)
            added = to - seat.bet
            self.moves.append((seat.number, self.street, kind, to, added, owed, self.pot, added == seat.stack))
            if to > self.level:
                self._step, self.level = max(self._step, to - self.level), to
            seat.stack -= added
            seat.invested += added
            seat.bet = to
            self.pot += added
        seat.acted_at = self.level
        if seat is turn or kind is not _FOLD:
            self._last = seat
        self._turn = self._next()

    def _matches_short_blind(self, seat: SeatState, kind: Kind, to: Chips | None) -> bool:
        """Whether this check or call meets the highest bet, where that is less than a big blind."""
        total = seat.bet if kind is _CHECK else to if kind is _CALL else None
        if total is None or total >= min(self.level, seat.bet + seat.stack) or (kind is _CALL and total <= seat.bet):
            return False
        return total == max(other.bet for other in self._ring)

    def _total(self, seat: SeatState, kind: Kind, to: Chips | None, owed: Chips) -> Chips:
        """The seat's street total after a check, call, bet or raise, if that is legal."""
        if kind is _CHECK:
            if owed:
                raise IllegalAction(f"{self._who(seat)} cannot check: there is a bet to call")
            return seat.bet
        who = self._who(seat)
        if kind is _CALL:
            if not owed:
                raise IllegalAction(f"{who} cannot call: there is no bet")
            if to not in (None, seat.bet + owed):
                raise IllegalAction(f"{who} cannot call to {to}: a call makes it {seat.bet + owed}")
            return seat.bet + owed
        if (kind is _RAISE) != bool(self.level):
            raise IllegalAction(f"{who} cannot {kind}: there is {'already a' if self.level else 'no'} bet")
        limits = (self.level + 1, seat.bet + seat.stack) if self._recorded else self.raise_limits(seat.number)
        if limits is None or limits[0] > limits[1]:
            raise IllegalAction(f"{who} cannot {kind}: only a call or a fold is open")
        if to is None or not limits[0] <= to <= limits[1]:
            raise IllegalAction(f"{who} cannot {kind} to {to}: the range is {limits[0]} to {limits[1]}")
        return to

    def _deal(self, board: Cards) -> None:
        if self._turn is not None and not self._is_bomb_pot():
            raise OutOfOrder(f"the next cards came while it was {self._who(self._turn)}'s turn")
        known = len(self.board)
        if self._live < 2 or known == 5 or len(board) != (known + 1 if known else 3) or board[:known] != self.board:
            raise OutOfOrder(f"the board {cards_text(board)} cannot follow {cards_text(self.board) or 'this betting'}")
        self._take(board[known:])
        self.board, self.street = board, _STREETS[len(board) - 2]
        self.level, self._step, self._last = 0, self.big_blind, self._ring[-1]
        for seat in self._ring:
            seat.bet, seat.acted_at = 0, None
        self._turn = self._next()

    def _is_bomb_pot(self) -> bool:
        """Everyone paid an ante, and the flop comes with no blinds and no betting."""
        return self._recorded and not self.board and all(seat.ante and not seat.bet for seat in self._ring)

    def _reveal(self, seat: SeatState, cards: Hole) -> None:
        if seat.hole is None:
            self._take(cards)
            seat.hole = cards
        elif set(seat.hole) != set(cards):
            raise RuleError(f"{self._who(seat)} shows {cards_text(cards)} but was dealt {cards_text(seat.hole)}")

    def _take(self, cards: Cards) -> None:
        for card in cards:
            if not 0 <= card < 52:
                raise RuleError(f"{card} is not a card")
            if card in self._seen or cards.count(card) > 1:
                raise RuleError(f"{card_text(card)} is dealt twice")
        self._seen.update(cards)

    def _finish(self, token: HandEnded) -> None:
        if self._turn is not None or self.needs_board:
            raise OutOfOrder(f"the hand ended in the middle of the {self.street.label}")
        if token.collected is not None:
            paid, returned = 0, self.uncalled()
            for number, chips in token.collected:
                if self._seat(number).folded or chips < 0:
                    raise RuleError(f"{self._who(self._seat(number))} cannot collect {chips}")
                paid += chips
            pot = self.pot - returned[1]
            if paid + token.rake != pot or token.rake < 0:
                raise RuleError(f"{paid} collected and {token.rake} of rake do not make the pot of {pot}")
            self._returned = returned
        self.end = token


def _seats_from_button(start: HandStarted) -> list[SeatState]:
    """The seats clockwise, starting at the button's left."""
    if not MIN_PLAYERS <= len(start.seats) <= MAX_PLAYERS:
        raise RuleError(f"a hand has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(start.seats)}")
    seats = {seat.number: seat for seat in start.seats}
    if len(seats) != len(start.seats):
        raise RuleError("two players share a seat")
    if (button := start.button) is None:
        raise RuleError("the button's seat is not known")
    numbers = sorted(seats)
    first = bisect_right(numbers, button)
    ring = []
    for place, number in enumerate(numbers[first:] + numbers[:first], 1):
        seat = seats[number]
        if seat.stack is None or seat.stack <= 0:
            raise RuleError(f"{seat.name or f'seat {seat.number}'} cannot play with a stack of {seat.stack}")
        ring.append(SeatState(number, seat.name, seat.stack, place))
    return ring
