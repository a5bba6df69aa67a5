"""A hand as an input reveals it: with gaps, repeats and mistakes, and perhaps from the middle."""

from collections.abc import Iterable
from dataclasses import replace

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import DECK, Cards, Hole
from poker_advisor.game.errors import RuleError
from poker_advisor.game.hand import Hand
from poker_advisor.game.inference.estimate import estimate_spot
from poker_advisor.game.inference.evidence import Event, Evidence
from poker_advisor.game.inference.seating import find_seating
from poker_advisor.game.positions import MAX_PLAYERS
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import (
    Acted,
    ActionRequested,
    BoardDealt,
    HandEnded,
    HandStarted,
    HoleDealt,
    Kind,
    Posted,
    PriceShown,
    Seat,
    Seated,
    Shown,
    Token,
)

MAX_EVENTS = 500  # A long hand at a full table has about 100.
_MAX_CORRECTIONS = 50


class ObservedHand:
    """Exact while the tokens are complete and legal; otherwise the likeliest story that fits them."""

    def __init__(self, hand_id: str) -> None:
        self.hand_id = hand_id
        self.corrections: list[str] = []
        self.turns = 0  # The hero's betting decisions so far, the one now open included.
        self.board: Cards = ()
        self.chairs: int | None = None  # The table's seats, empty ones too, if the input says.
        self.ended = False
        self.last_hero_action: Action | None = None
        self._evidence = Evidence(HandStarted(hand_id, joined=True))
        self._started = False
        self._exact: Hand | None = None
        self._holes: dict[int, Hole] = {}
        self._folded: set[int] = set()
        self._prompt: ActionRequested | None = None
        self._spot: Spot | None = None

    @property
    def hero_seat(self) -> int | None:
        return self._evidence.hero

    @property
    def hero_to_act(self) -> bool:
        return self._prompt is not None

    @property
    def hero_in_hand(self) -> bool:
        return self.hero_seat is not None and self.hero_seat not in self._folded and not self.ended

    @property
    def hole(self) -> Hole | None:
        return None if self.hero_seat is None else self._holes.get(self.hero_seat)

    @property
    def proven_big_blind(self) -> Chips | None:
        """The big blind where the log alone shows it: a safe hint for the hands that follow."""
        if self._exact:
            return self._exact.big_blind
        seating = find_seating(self._evidence)
        return seating.big_blind if seating and seating.proven else None

    def hint(
        self,
        big_blind: Chips | Iterable[Chips] | None = None,
        button_offset: int | None = None,
        seats: Iterable[Seat] | None = None,
    ) -> None:
        """Add what is known from elsewhere, which never beats the log. None leaves an earlier hint as it is.

        `big_blind` may be several, when it is not known which table this is. `button_offset` counts the dealt-in
        seats clockwise from the hero. `seats` carry names and starting stacks, by the log's own seat numbers.
        """
        hints, self._spot = self._evidence.hints, None
        if big_blind is not None:
            hints.big_blinds = (big_blind,) if isinstance(big_blind, int) else tuple(big_blind)
        if button_offset is not None:
            hints.button_offset = button_offset
        if seats is not None:
            hints.seats = tuple(seats)

    def spot(self) -> Spot | None:
        """The hero's view now; None while too little is known, or when the hero has no seat."""
        if self._spot is None and self.hero_seat is not None:
            if self._exact:
                self._spot = self._exact.spot(self.hero_seat)
            elif seating := find_seating(self._evidence):
                self._spot = estimate_spot(self._evidence, seating, self._prompt, self.hole, self.board)
        return self._spot

    def apply(self, token: Token) -> None:
        """Take any token. A repeat is dropped, and what is impossible is noted in `corrections`."""
        try:
            if token.hand_id != self.hand_id:
                raise RuleError(f"it belongs to hand {token.hand_id}")
            if len(self._evidence.events) + len(self._evidence.posts) >= MAX_EVENTS and type(token) is not HandEnded:
                raise RuleError(f"a hand has at most {MAX_EVENTS} events")
            taken = self._take(token)
        except RuleError as error:
            self._note(f"Ignored {type(token).__name__}: {error}")
            return
        if taken:
            self._spot = None
            self._check(token)

    def _note(self, correction: str) -> None:
        if len(self.corrections) < _MAX_CORRECTIONS:
            self.corrections.append(correction)

    def _check(self, token: Token) -> None:
        """Keep the exact state for as long as the rules accept the tokens."""
        if self._exact is None or isinstance(token, (HandStarted, PriceShown, HandEnded)):
            return
        try:
            self._exact.apply(token)
        except RuleError as error:
            if not isinstance(token, (HoleDealt, Shown)):
                self._exact = None
            self._note(f"Went on although {error}")

    def _take(self, token: Token) -> bool:
        """Add a token to the evidence; False for a repeat."""
        if isinstance(token, (HoleDealt, Shown)):
            return self._reveal(token)
        if self.ended:
            return False
        if isinstance(token, HandStarted):
            return self._start(token)
        if isinstance(token, Seated):
            self._seat(token.seats, token.hero)
            self.chairs = token.chairs or self.chairs
            self._evidence.gone |= set(token.gone) & set(token.seats)
            self._folded |= self._evidence.gone
        elif isinstance(token, Posted):
            return self._post(token)
        elif isinstance(token, BoardDealt):
            return self._deal(token)
        elif isinstance(token, Acted):
            return self._act(token)
        elif isinstance(token, ActionRequested):
            return self._ask(token)
        elif isinstance(token, PriceShown):
            return self._price(token)
        else:
            self.ended, self._prompt = True, None
        return True

    def _start(self, token: HandStarted) -> bool:
        if self._started:
            return False
        evidence, self._started = self._evidence, True
        untouched = not (evidence.events or evidence.posts or evidence.seats)
        small, big = (blind if blind and blind > 0 else None for blind in (token.small_blind, token.big_blind))
        evidence.start = replace(token, small_blind=small, big_blind=big)
        dealt_in = [seat.number for seat in token.seats]
        self._seat(dealt_in, token.hero if token.hero in dealt_in or not dealt_in else None)
        if token.seats and untouched:
            try:
                self._exact = Hand(token)
            except RuleError as error:
                self._note(f"Estimating, since {error}")
        return True

    def _seat(self, seats: Iterable[int], hero: int | None = None) -> None:
        evidence = self._evidence
        numbers = {*evidence.seats, *seats} | (set() if hero is None else {hero})
        if len(numbers) > MAX_PLAYERS:
            raise RuleError(f"a hand has at most {MAX_PLAYERS} players")
        if self._exact and len(numbers) > len(evidence.seats):
            raise RuleError(f"seat {min(numbers - set(evidence.seats))} was not dealt in")
        evidence.seats = tuple(sorted(numbers))
        if evidence.hero is None:
            evidence.hero = hero

    def _reveal(self, token: HoleDealt | Shown) -> bool:
        if len({*token.cards, *self.board} & set(DECK)) != 2 + len(self.board):
            raise RuleError("its cards are not two new cards of the deck")
        if token.seat in self._holes:
            return False
        self._seat([token.seat])
        self._holes[token.seat] = token.cards
        return True

    def _post(self, token: Posted) -> bool:
        if token.amount <= 0:
            raise RuleError(f"nobody can post {token.amount}")
        if token in self._evidence.posts:
            return False
        self._seat([token.seat])
        self._evidence.posts.append(token)
        return True

    def _deal(self, token: BoardDealt) -> bool:
        board = token.board
        if board == self.board[: len(board)]:
            return False
        if len(board) not in (3, 4, 5) or len(set(board) & set(DECK)) != len(board) or len(board) < len(self.board):
            raise RuleError("its cards cannot be this hand's board")
        if board[: len(self.board)] != self.board:
            self._note("The board changed")
        if len(board) > len(self.board):
            self._add(token)
        if self.hero_seat is not None and set(self.hole or ()) & set(board):
            self._note("Dropped the hero's cards, since one of them is on the board")
            del self._holes[self.hero_seat]
        self.board = board
        return True

    def _act(self, token: Acted) -> bool:
        if token.seat in self._folded:
            return False
        self._seat([token.seat])
        evidence, is_hero = self._evidence, token.seat == self.hero_seat
        earlier = self._action_this_round(token.seat)
        if earlier is not None and not self._is_due(token):
            if token.kind is None or token == evidence.events[earlier]:
                return False
            if evidence.events[earlier] == replace(token, kind=None, to=None):
                del evidence.events[earlier]  # The log has now said what that action was.
        elif token.kind is Kind.FOLD and not is_hero:
            evidence.quiet = True
        if token.kind is Kind.FOLD:
            self._folded.add(token.seat)
        if is_hero and token.kind is not None:
            self.last_hero_action = Action.of(token.kind, token.to)
        prompt = self._prompt
        self._add(token)
        if token.kind is Kind.FOLD and not is_hero and len(evidence.seats) - len(self._folded) > 1:
            self._prompt = prompt  # A player may leave while the hero thinks.
        return True

    def _is_due(self, token: Acted) -> bool:
        return self._exact is not None and self._exact.to_act == token.seat

    def _action_this_round(self, seat: int) -> int | None:
        """Where the seat has acted since the last deal or turn of the hero. Nobody acts twice in that time."""
        events = self._evidence.events
        for place in reversed(range(len(events))):
            event = events[place]
            if isinstance(event, Acted) and event.seat == seat:
                return place
            if isinstance(event, (BoardDealt, ActionRequested)):
                break
            if isinstance(event, Acted) and self.hero_seat in (seat, event.seat):
                break
        return None

    def _ask(self, token: ActionRequested) -> bool:
        self._seat([token.seat], token.seat)
        if token.seat != self.hero_seat or token == self._prompt:
            return False
        if token.seat in self._folded or token.to_call < 0:
            raise RuleError(f"the hero cannot be asked for {token.to_call} now")
        events = self._evidence.events
        if events and isinstance(last := events[-1], Acted) and last.seat == token.seat and token in events[-2:-1]:
            return False
        if self._prompt is None:
            self.turns += 1
        else:
            del events[-1 - events[::-1].index(self._prompt)]
        self._prompt = self._with_legal_limits(token)
        events.append(self._prompt)
        return True

    def _with_legal_limits(self, token: ActionRequested) -> ActionRequested:
        least, most = token.min_raise_to, token.max_raise_to
        if least is None or (most is not None and token.to_call < least <= most):
            return token if least else replace(token, max_raise_to=None)
        most = most or least  # A client may give only the least amount for an all-in.
        if most <= token.to_call:
            self._note(f"A raise to at most {most} is no raise against {token.to_call}")
            return replace(token, min_raise_to=None, max_raise_to=None)
        return replace(token, min_raise_to=least if token.to_call < least <= most else most, max_raise_to=most)

    def _price(self, token: PriceShown) -> bool:
        events = self._evidence.events
        if self._prompt or not self.hero_in_hand or token.to_call < 0 or events[-1:] == [token]:
            return False
        events.append(token)
        return True

    def _add(self, event: Event) -> None:
        self._evidence.events.append(event)
        self._prompt = None
