"""A hand as the user types it. Every entry gives a new value, so undoing one is going back to the last."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import DECK, Cards, Hole, check_distinct
from poker_advisor.game.errors import AdvisorError, IllegalAction, OutOfOrder, RuleError, SpotError
from poker_advisor.game.figures import capitalised
from poker_advisor.game.hand import Hand, RecordedStart
from poker_advisor.game.inference.sketch import sketch
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Acted, BoardDealt, Kind, Post, Posted, Seat, Token
from poker_advisor.session.typed.seating import HERO, Seating

_DEEP = 10**15  # A stack that never binds, while the real one is worked out.
_CARDS = (0, 3, 4, 5)  # On the board, by street.


class Step(NamedTuple):
    street: Street
    seat: int
    kind: Kind
    to: Chips | None = None  # Of a bet or raise.
    sketched: bool = False  # Made up to fit typed figures.


class Figures(NamedTuple):
    """Typed in place of the betting that leads to the hero's turn."""

    pot: Chips | None = None
    price: Chips | None = None
    opponents: int | None = None


NO_FIGURES = Figures()


@dataclass(frozen=True)
class TypedHand:
    """An entry that cannot be raises an `AdvisorError` with the reason. Figures wait for the rest: see `problem`."""

    sitting: str
    table: Seating
    number: int = 1
    hole: Hole | None = None
    board: Cards = ()  # As far as it is known, which may be more or less than the betting has reached.
    posts: tuple[tuple[int, Chips], ...] = ()  # Seats that posted another amount than their place asks for.
    steps: tuple[Step, ...] = ()
    street: Street = Street.PREFLOP  # That the betting has reached.
    closed_from: int | None = None  # The steps from here on follow only from a new card.
    behind: tuple[tuple[int, Chips], ...] = ()  # Stacks as typed since the last action: they hold at this very turn.
    figures: Figures = NO_FIGURES
    extra: Chips = 0  # Of a typed pot, beyond what the betting explains.
    winners: tuple[tuple[int, ...], ...] = ()  # The best hands first.

    @cached_property
    def problem(self) -> str | None:
        """What must be entered or mended before there can be a turn."""
        if self.table.big_blind_seat is None:
            return "Enter your position"
        try:
            street = self.settled.street
        except AdvisorError as error:
            return capitalised(error)
        if Street.of(self.board) > street and len(self.hand.live) > 1:
            return f"Enter the betting before the {Street(street + 1).label}, or the pot"
        return f"Enter the {Street(Street.of(self.board) + 1).label}" if Street.of(self.board) < street else None

    @cached_property
    def settled(self) -> "TypedHand":
        """With the figures turned into betting, and the typed stacks into those at the deal."""
        if self.figures != NO_FIGURES:
            try:
                return self._sketched()._checked().settled
            except RuleError as error:
                raise SpotError("these figures do not fit the stacks") from error
        table, seats = self.table, self.replay()[0].seats if self.behind else {}
        for seat, chips in self.behind:
            paid = seats[seat].invested + seats[seat].dead if seat in seats else 0
            table = table.with_chair(seat, stack=chips + paid, exact=True)
        return replace(self, table=table, behind=()) if self.behind else self

    @cached_property
    def possible(self) -> "TypedHand":
        """`settled`, without figures that cannot be so far."""
        try:
            return self.settled
        except AdvisorError:
            return replace(self, figures=NO_FIGURES).settled

    @cached_property
    def hand(self) -> Hand:
        return self.possible.replay()[0]

    @cached_property
    def ahead(self) -> "TypedHand":
        """At the hero's turn, if the checks and folds that are implied lead to one on this street."""
        skipped = self.possible._passed_over()
        return skipped if skipped.hand.to_act == HERO and not self.problem else self.possible

    def replay(self) -> tuple[Hand, list[Token]]:
        """The state and its tokens, which ask the hero at each turn that really came and end before unknown cards."""
        table, order, hand_id = self.table, self.table.order, f"{self.sitting}-{self.number}"
        stacks = {seat: _DEEP if seat in dict(self.behind) else table.stack(seat) for seat in sorted(order)}
        blinds = {order[-2]: table.small_blind, order[-1]: table.big_blind} | dict(self.posts)
        button = order[-2] if len(order) == 2 or not blinds[order[-2]] else order[-3]

        def start() -> RecordedStart:
            seats = tuple(Seat(seat, stack, table.chair(seat).name) for seat, stack in stacks.items())
            game = table.small_blind, table.big_blind, HERO
            return RecordedStart(hand_id, seats, button, *game, format=table.format, added=self.extra)

        hand, tokens = Hand(start()), list[Token]()
        board = (*self.board, *(card for card in DECK if card not in self.board))

        def play(token: Token) -> None:
            hand.apply(token)
            if len(hand.board) <= len(self.board):
                tokens.append(token)

        def deal(street: Street) -> None:
            while hand.street < street:
                play(BoardDealt(hand_id, board[: _CARDS[hand.street + 1]]))

        for seat, post, chips in _posts(table, blinds):
            if paid := min(chips, hand.seats[seat].stack):
                play(Posted(hand_id, seat, post, paid))
        for step in self.steps:
            deal(step.street)
            player = hand.seats[step.seat]
            total = step.to or hand.level * (step.kind is Kind.CALL and step.seat != HERO)
            if (lacks := total - player.bet - player.stack) > 0 and not table.chair(step.seat).exact:
                player.stack += lacks + stacks[step.seat]
                stacks[step.seat] += lacks + stacks[step.seat]
            if step.seat == HERO == hand.to_act and not step.sketched:
                play(hand.request(HERO))
            called = player.bet + hand.to_call(step.seat) if step.kind is Kind.CALL else None
            play(Acted(hand_id, step.seat, step.kind, step.to or called))
        deal(self.street)
        return hand, [start(), *tokens]

    def with_table(self, table: Seating) -> "TypedHand":
        """Other seats or positions begin the betting afresh."""
        if table.positions == self.table.positions and table.order == self.table.order:
            return self._checked(table=table)
        behind = tuple((seat, chips) for seat, chips in self.behind if seat in table.order)
        return TypedHand(self.sitting, table, self.number, self.hole, self.board, behind=behind, figures=self.figures)

    def with_stack(self, seat: int, behind: Chips) -> "TypedHand":
        if self.table.chair(seat).out:
            raise SpotError(f"seat {seat} is not dealt in")
        if not behind and (seat == HERO or not self.hand.seats[seat].invested):
            raise SpotError("the stack must be above 0")
        return self._checked(behind=tuple((dict(self.behind) | {seat: behind}).items()))

    def with_post(self, seat: int, chips: Chips | None = None) -> "TypedHand":
        """With no amount, a newcomer posts a big blind, and the small blind is missing."""
        if self.steps or seat not in self.table.order or (seat == self.table.order[-1] and chips == 0):
            raise OutOfOrder("a post comes before the betting, from a player who is dealt in")
        usual = 0 if seat == self.table.order[-2] else self.table.big_blind
        return self._checked(posts=tuple((dict(self.posts) | {seat: usual if chips is None else chips}).items()))

    def with_hole(self, hole: Hole) -> "TypedHand":
        check_distinct((*hole, *self.board))
        return replace(self, hole=hole)

    def with_board(self, cards: Cards) -> "TypedHand":
        """One or two cards are added, and three or more are the whole board. New cards end the betting before them."""
        board = self.board + cards if len(cards) in (1, 2) else cards
        if len(board) not in _CARDS:
            raise SpotError(f"a board has 3, 4 or 5 cards, and this would make {len(board)}")
        check_distinct((*(self.hole or ()), *board))
        street = Street.of(board)
        if len(board) < len(self.board):
            steps = tuple(step for step in self.steps if step.street <= street)
            return replace(self, board=board, steps=steps, street=min(street, self.street), winners=())
        if len(board) == len(self.board) or self.problem or not (self.hole or self.steps):
            return replace(self, board=board)._dealt()
        typed = replace(self.settled, board=board, closed_from=len(self.settled.steps))
        try:
            while typed.street < street:
                typed = typed.closed()
        except OutOfOrder:  # The pot or the betting may follow.
            return replace(self.settled if self.figures != NO_FIGURES else self, board=board)
        return typed

    def with_action(self, seat: int, kind: Kind, to: Chips | None = None) -> "TypedHand":
        """Those who are passed over check or fold. A call may be a check, and a raise a bet."""
        typed = self.at_turn_of(seat)
        hand, who, text = typed._roomy(), self.table.who(seat), self.table.text
        owed, most = hand.to_call(seat), hand.seats[seat].bet + hand.seats[seat].stack
        least = (hand.raise_limits(seat) or (None,))[0]
        if kind is Kind.CHECK and owed:
            raise IllegalAction(f"{who} cannot check: there is {text(owed)} to call")
        if to is None or not kind.aggressive or to == most <= hand.level:
            kind, to = kind if kind is Kind.FOLD else Kind.CALL if owed else Kind.CHECK, None
        elif to > most and typed.table.chair(seat).exact:
            raise IllegalAction(f"{who} cannot put in {text(to)} with {text(most)}: enter the stack first")
        elif least is None:
            raise IllegalAction(f"{who} can only call or fold")
        elif to < least:
            raise IllegalAction(f"{who} cannot make it {text(to)}: short of an all-in, the least is {text(least)}")
        else:
            kind = hand.kind_of(to)
        return replace(typed._then(seat, kind, to), closed_from=None)._dealt()

    def with_all_in(self, seat: int, total: Chips | None = None) -> "TypedHand":
        """A `total` for the street also says what the stack was."""
        typed = self.at_turn_of(seat)
        player = typed.hand.seats[seat]
        if total is not None and total <= player.bet:
            raise IllegalAction(f"an all-in is the street's total, so more than {self.table.text(player.bet)}")
        typed = typed.with_stack(seat, player.stack if total is None else total - player.bet).settled
        limits = typed._roomy().raise_limits(seat)
        return typed.with_action(seat, Kind.RAISE, limits[1]) if limits else typed.with_action(seat, Kind.CALL)

    def at_turn_of(self, seat: int) -> "TypedHand":
        if self.table.big_blind_seat is None:
            raise SpotError("enter your position first")
        typed, who = self.settled, self.table.who(seat)
        if (player := typed.hand.seats.get(seat)) is None or player.folded or not player.stack:
            why = "not dealt in" if player is None else "folded" if player.folded else "all-in"
            raise OutOfOrder(f"{who} cannot act: {why}")
        while (turn := typed.hand.to_act) != seat:
            if turn is None:
                why = "enter the next cards first" if typed.hand.needs_board else "the hand would be over"
                raise OutOfOrder(f"{who} cannot act now: {why}")
            if turn == HERO and typed.hand.to_call(HERO):
                raise OutOfOrder(f"{who} cannot act before you do")
            typed = typed._give_up(turn)._dealt()
        return typed

    def skipped(self) -> "TypedHand":
        """Up to the hero's turn or the end of the street, with a check or fold from everyone on the way."""
        return replace(self.settled._passed_over(), closed_from=None)._dealt()

    def closed(self) -> "TypedHand":
        """On the next street. The hero has stayed in, and so has an opponent who is the only one that can have."""
        typed = self.settled
        while (seat := (hand := typed.hand).to_act) is not None:
            others = [hand.seats[number] for number in hand.live if number != HERO]
            entered = [other for other in others if other.number in {step.seat for step in typed.steps}]
            unopposed = not any(other.bet >= hand.level or not other.stack for other in others)
            if seat == HERO and hand.to_call(HERO) and not (hand.board or hand.level > hand.big_blind):
                raise OutOfOrder("enter what you did before the flop")
            stays = seat == HERO or (unopposed and (entered or others) == [hand.seats[seat]])
            if unopposed and not stays and len(entered or others) > 1:
                raise OutOfOrder("enter who called")
            typed = typed._then(seat, Kind.CALL) if stays and hand.to_call(seat) else typed._give_up(seat)
        if not typed.hand.needs_board:
            raise OutOfOrder("no more cards come in this hand")
        return replace(typed, street=Street(typed.street + 1))

    def cleared(self) -> "TypedHand":
        """The same deal, with nothing entered."""
        return TypedHand(self.sitting, self.table, self.number, behind=() if self.steps else self.behind)

    def _roomy(self) -> Hand:
        """The state of play, where no opponent's estimated stack stands in the way of a bet."""
        hand = self.replay()[0]
        for seat, player in hand.seats.items():
            player.stack += _DEEP * (seat != HERO and player.stack > 0 and not self.table.chair(seat).exact)
        return hand

    def _then(self, seat: int, kind: Kind, to: Chips | None = None) -> "TypedHand":
        return replace(self, steps=(*self.steps, Step(self.street, seat, kind, to)))

    def _give_up(self, seat: int) -> "TypedHand":
        return self._then(seat, Kind.FOLD if self.hand.to_call(seat) else Kind.CHECK)

    def _passed_over(self) -> "TypedHand":
        seat = self.hand.to_act
        return self if seat is None or seat == HERO else self._give_up(seat)._passed_over()

    def _dealt(self) -> "TypedHand":
        """With the known cards that the betting waits for."""
        typed = self.possible
        due = typed.table.big_blind_seat and Street.of(typed.board) > typed.street and typed.hand.needs_board
        return replace(typed, street=Street(typed.street + 1))._dealt() if due else self

    def _checked(self, **changes: Any) -> "TypedHand":
        typed = replace(self, **changes)
        try:
            replace(typed, figures=NO_FIGURES).settled.replay()
        except RuleError as error:
            raise IllegalAction("that does not fit the betting so far: undo some of it first") from error
        return typed

    def _sketched(self) -> "TypedHand":
        (pot, price, opponents), typed = self.figures, replace(self, figures=NO_FIGURES, closed_from=None)
        if self.closed_from is not None and pot and pot - (price or 0) > typed.hand.pot:  # More than is implied.
            street = min((step.street for step in self.steps[self.closed_from :]), default=self.street)
            typed = replace(typed, steps=self.steps[: self.closed_from], street=street)
        hand = typed._roomy()
        if hand.street > Street.of(self.board) or HERO not in hand.live or len(hand.live) < 2:
            raise SpotError("these figures belong to no turn of yours")
        made_up = pot is not None or len(hand.live) > 2
        sketch(hand, HERO, self.board, opponents, pot, price)
        moves = hand.moves[len(typed.steps) :]
        steps = (Step(on, seat, kind, to if kind.aggressive else None, made_up) for seat, on, kind, to, *_ in moves)
        extra = typed.extra + (0 if pot is None else pot - hand.pot)
        return replace(typed, steps=(*typed.steps, *steps), street=hand.street, extra=extra)


def _posts(table: Seating, blinds: dict[int, Chips]) -> Iterator[tuple[int, Post, Chips]]:
    """Two big blinds or more are a straddle. Of less, all but a whole big blind is dead money."""
    *_, small, big = order = table.order
    yield from ((seat, Post.ANTE, table.ante) for seat in order)
    for seat, chips in blinds.items():
        if seat == big or (seat == small and chips < table.big_blind):
            yield seat, Post.BIG_BLIND if seat == big else Post.SMALL_BLIND, chips
        elif chips >= 2 * table.big_blind:
            yield seat, Post.STRADDLE, chips
        else:
            yield from ((seat, Post.LIVE, chips - chips % table.big_blind), (seat, Post.DEAD, chips % table.big_blind))
    yield big, Post.DEAD, table.bb_ante
