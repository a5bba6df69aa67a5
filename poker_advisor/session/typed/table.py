"""A table whose hands are typed. After each entry the hand is told afresh, and the hero's turns are kept in step."""

import itertools
import secrets
from collections.abc import Iterable
from dataclasses import replace

from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import capitalised
from poker_advisor.game.inference.observed import ObservedHand
from poker_advisor.game.spot import Doubt, Spot
from poker_advisor.game.tokens import Acted, ActionRequested, Token
from poker_advisor.session import requests as ask
from poker_advisor.session.hole import Origin
from poker_advisor.session.live_hand import LiveHand
from poker_advisor.session.messages import Learn
from poker_advisor.session.requests import Control
from poker_advisor.session.settings import Mode
from poker_advisor.session.table import Table
from poker_advisor.session.typed.ending import Ending, ending
from poker_advisor.session.typed.hand import TypedHand
from poker_advisor.session.typed.keys import BACK, ENTER, Draft, ends_amount, press
from poker_advisor.session.typed.lines import with_line
from poker_advisor.session.typed.seating import HERO, Seating
from poker_advisor.session.view import Corrections, Entry, TableView
from poker_advisor.sources.base import Status


class TypedTable(Table):
    """A hand is journalled and stored at the first entry of the next, since until then it can be taken back."""

    def __post_init__(self, now: float) -> None:
        super().__post_init__(now)
        settings, saved = self.settings, self._saved
        table = Seating(rake=settings.rake, prizes=settings.structure(saved), left=settings.players_left, saved=saved)
        self.typed = TypedHand(secrets.token_hex(4), table)
        self._draft = Draft()
        self._refusal = ""
        self._earlier: list[TypedHand] = []
        self._left: tuple[LiveHand, Ending] | None = None
        self.turns.held.add(self.hand.serial)
        self._tell(now)

    @property
    def scans(self) -> bool:
        return self.settings.scan and bool(self.scan_state.window or self.settings.window)

    def request(self, request: ask.Request, now: float) -> None:
        if request in (Control.STOP, Control.REMOVE):
            self._stop()
        elif request is Control.KEEP:
            self._put_away()
        if isinstance(request, ask.Press) and ends_amount(self._draft, request.key):
            self.request(ask.Press(ENTER), now)
            if self._refusal:
                return
        try:
            entries = self._entries(request)
        except AdvisorError as error:
            self._refusal, self._draft = capitalised(error), Draft()
            return
        if entries is None:
            super().request(request, now)
            return
        self._refusal = ""
        for typed in entries:
            self._take(typed, now)
        if request is Control.CLEAR:
            self.hand.hole.clear()
            self.follow(now)

    def view(self, status: Status) -> TableView:
        view = super().view(status)
        entry = Entry(self.typed, self._draft, self._refusal)
        return replace(view, entry=entry, needs=self.typed.problem or view.needs)

    def _entries(self, request: ask.Request) -> list[TypedHand] | None:
        """The hand after each entry of the request; None if it is none of a typed table's own."""
        typed = self.typed
        match request:
            case Control.UNDO | ask.Press() if request in (Control.UNDO, ask.Press(BACK)) and self._draft == Draft():
                return self._earlier[-1:]
            case ask.Press(key):
                turn = self.turns.current
                advised = turn.advice.action if turn and turn.advice and self.mode is Mode.ADVICE else None
                cards = self.hand.hole.cards is not None
                typed, self._draft = press(typed, self._draft, key, has_cards=cards, advised=advised)
                return [typed]
            case ask.Type(lines, in_chips):
                return [typed := with_line(typed, line, in_chips=in_chips) for line in lines]
            case ask.EnterCards(cards):
                return [typed.with_hole(cards)]
            case Corrections():
                return [typed.with_board(request.board or ())]
            case Control.CLEAR:
                self._draft = Draft()
                return [typed.cleared()]
        return None

    def _take(self, typed: TypedHand, now: float) -> None:
        before = self.typed
        if self._earlier and typed is self._earlier[-1]:
            self._earlier.pop()
        elif typed != before:
            if self._left:
                self._put_away()
            self._earlier.append(before)
        else:
            return
        if typed.number > before.number:
            self._leave(now)
        elif typed.number < before.number and self._left:
            self.turns.rewind(self.hand.serial, 0, keep_open=False)
            self.hand, self._left = self._left[0], None
        self.typed = typed
        if typed.hole and typed.hole != self.hand.hole.cards:
            self.hand.hole.offer(typed.hole, Origin.USER)
            self._teach()
        elif before.hole and not typed.hole and typed.number == before.number:
            self.hand.hole.clear()
        self._tell(now)

    def _leave(self, now: float) -> None:
        left = ending(self.typed) if self.typed.table.big_blind_seat else Ending(self.typed, {})
        self.typed = left.typed
        self._tell(now, leaving=True)
        self._left = self.hand, left
        self.begin("", now)
        self.hand.window = self.scan_state.window
        self.turns.held.add(self.hand.serial)

    def _stop(self) -> None:
        self._put_away()
        self.turns.held.clear()
        if self.hand.over or self.typed.winners or len(self.typed.hand.live) < 2:
            self._left = self.hand, ending(self.typed)
            self._put_away()

    def _put_away(self) -> None:
        if self._left:
            (hand, left), self._left, self._earlier = self._left, None, []
            self.turns.held.discard(hand.serial)
            if left.tokens and hand.hole.cards:
                hand.tokens = list(left.tokens)
                self._effects.append(Learn(self.name, self.client, hand.tokens_with_cards(), left.notes))

    def _tell(self, now: float, *, leaving: bool = False) -> None:
        typed, hand, tokens = self.typed, self.hand, list[Token]()
        if typed.table.big_blind_seat:
            state, tokens = typed.ahead.replay()
            tokens += [state.request(HERO)] if state.to_act == HERO and not (typed.problem or leaving) else []
        old, new = _played(hand.tokens), _played(tokens)
        kept = next((place for place, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), None)
        kept = min(len(old), len(new)) if kept is None else kept
        hand.over &= kept == len(old) == len(new) and HERO not in typed.hand.live
        if not hand.over:
            asked = sum(isinstance(token, ActionRequested) for token in tokens)
            self.turns.rewind(hand.serial, kept, keep_open=asked > kept)
        hand.observed = observed = ObservedHand(f"{typed.sitting}-{typed.number}")
        hand.tokens, hand.joined = [], False
        self._stream.clear()
        for token in tokens:
            hand.apply(token, now)
            self._narrate(token)
            if observed.turns > kept:
                self.follow(now)
        self.follow(now)

    def _open_turn(self, key: tuple[int, int], now: float) -> None:
        """A turn that is revised is announced again, since nothing else says that it has come."""
        turn = self.turns.current
        before = turn and turn.spot
        if self.hand.hole.cards is None:
            self.turns.rewind(key[0], key[1] - 1, keep_open=False)
            self._needs = "Type your cards"
        else:
            super()._open_turn(key, now)
            if turn and turn.spot != before:
                turn.announced, self._turn_began = False, now

    def _logged_spot(self) -> Spot | None:
        spot = self.hand.observed.spot() if self.hand.observed else None
        sketched = any(step.sketched for step in self.typed.possible.steps)
        return spot and replace(spot, doubts=(Doubt.HISTORY,) if sketched else ())


def _played(tokens: Iterable[Token]) -> list[Acted]:
    """What the hero did at each turn that they were asked at."""
    pairs = itertools.pairwise(tokens)
    return [token for asked, token in pairs if isinstance(asked, ActionRequested) and isinstance(token, Acted)]
