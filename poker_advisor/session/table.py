"""One table: tokens, requests and workers' results go in; effects and a view come out. No threads and no clock."""

from collections import deque
from dataclasses import InitVar, asdict, dataclass, replace
from functools import lru_cache

from poker_advisor.game.cards import Hole
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.format import Format
from poker_advisor.game.inference.observed import ObservedHand
from poker_advisor.game.prizes import Saved, with_prizes
from poker_advisor.game.rake import with_rake
from poker_advisor.game.spot import Doubt, Spot
from poker_advisor.game.tokens import HandEnded, Token
from poker_advisor.session import requests as ask
from poker_advisor.session.corrections import corrected_spot
from poker_advisor.session.games import RakeLookup, format_of, game_in_title
from poker_advisor.session.hole import HoleCards, Origin
from poker_advisor.session.live_hand import LiveHand
from poker_advisor.session.messages import (
    AdviceRequest,
    Advised,
    Depth,
    Describe,
    Described,
    Effect,
    Failed,
    Learn,
    RangesRead,
    Remember,
    Result,
    Scanned,
)
from poker_advisor.session.requests import Control
from poker_advisor.session.scan_state import ScanState
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.session.token_text import token_text
from poker_advisor.session.turns import Turns
from poker_advisor.session.view import Corrections, Phase, State, TableView, WindowChoice
from poker_advisor.sources.base import Client, Status
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.vision.geometry import Rect

_STREAM_LENGTH = 60
_CENTS = 100
_PAUSE_SECONDS = 0.05
_WAIT_FOR_CARDS_SECONDS = 2.0  # Before a decision is announced without advice.


@dataclass(eq=False)
class Table:
    name: str
    client: Client
    settings: TableSettings
    _effects: list[Effect]
    _rake_of: RakeLookup
    _saved: Saved
    now: InitVar[float]

    def __post_init__(self, now: float) -> None:
        self.state = State.RUNNING
        self.hand = LiveHand(None, HoleCards(None), now)
        self.scan_state = ScanState(self.name, self._effects)
        self.overlay: Rect | None = None
        self.last_hand: LiveHand | None = None
        self.turns = Turns(self.name, self._effects)
        self._prizes_of = lru_cache(1)(lambda settings: settings.prizes(self._saved))
        self._error: Status | None = None
        self._needs: str | None = None
        self._turn_began = now
        self._described: Described | None = None
        self._describing: Describe | None = None
        self._ranges: RangesRead | None = None
        self._pondered: Spot | None = None
        self._pondered_at: float | None = None
        self._stream: deque[str] = deque(maxlen=_STREAM_LENGTH)

    @property
    def mode(self) -> Mode:
        return self.settings.mode or (Mode.COACH if self.client.is_site else Mode.ADVICE)

    @property
    def scans(self) -> bool:
        return self.settings.scan and self.client.window_title is not None

    @property
    def scale(self) -> int:
        game = self.hand.known_game
        return _CENTS if game and game.stakes and game.stakes.currency else self.client.scale

    def begin(self, hand_id: str, now: float) -> None:
        self._end_for_hero()
        last = self.hand
        if last.observed:
            self.last_hand = last
        self.scan_state.leave(last)
        self.hand = LiveHand(ObservedHand(hand_id), HoleCards(now + self.scan_state.delay), now)
        self._needs = None
        if self.settings.recover:
            self._error = None
            self.state = State.RUNNING if self.state is State.ERROR else self.state

    def apply(self, token: Token, now: float) -> None:
        corrections = self.hand.apply(token, now)
        if isinstance(token, HandEnded) and token.collected is not None:
            self._effects.append(Learn(self.name, self.client, self.hand.tokens_with_cards()))
        self._narrate(token)
        self._stream.extend(f"({correction})" for correction in corrections)

    def take_history(self, record: HandRecord) -> None:
        for hand in (self.hand, self.last_hand):
            if hand and hand.observed and hand.observed.hand_id == record.hand_id:
                hand.take_history(record)

    def use_last_history(self, *, alone: bool) -> None:
        """Use the last hand's game and history, once it is sure that this hand is at the same table."""
        hand, last = self.hand, self.last_hand
        if last and hand.observed and (alone or (hand.window is not None and hand.window == last.window)):
            hand.last_game = last.known_game
            if last.for_next and not hand.history_used:
                hand.history_used = True
                hand.observed.hint(big_blind=last.for_next[0], seats=last.for_next[1])

    def fail(self, message: str) -> None:
        """Give up this hand. With `recover` set, the table runs again from the next."""
        self.state, self._error = State.ERROR, Status(message, problem=True)
        self.turns.close(None)

    def request(self, request: ask.Request, now: float) -> None:
        hand = self.hand
        match request:
            case ask.EnterCards(cards):
                hand.hole.offer(cards, Origin.USER)
                self._teach()
            case Corrections():
                hand.corrections = request
            case Control.CLEAR if not hand.over:
                hand.hole.clear()
                hand.corrections = Corrections()
            case Control.ACCEPT_SCAN | Control.REFUSE_SCAN:
                hand.hole.answer(accept=request is Control.ACCEPT_SCAN)
                self._teach()
            case Control.SCAN | ask.Calibrate() | Control.SAVE_DEBUG:
                hand.hole.forget_refusals()
                self.scan_state.request(hand, self.client, None if request is Control.SCAN else request)
            case Control.LIKELY_HANDS if (turn := self.turns.current) and turn.spot.hole:
                self._effects.append(AdviceRequest(self.name, 0, turn.spot, Depth.LIKELY_HANDS))
            case WindowChoice(window):
                hand.window, hand.choices, self.scan_state.window = window, (), window
                self.scan_state.request(hand, self.client)
            case Mode():
                self._configure(replace(self.settings, mode=request))
            case TableSettings():
                self._configure(request)
            case ask.OverlayMoved(box):
                self.overlay = box
            case Control.START:
                self.state, self._error = State.RUNNING, None
            case Control.STOP | Control.REMOVE:
                self.state = State.STOPPED
        self.follow(now)

    def result(self, result: Result, now: float) -> None:
        budget = self.settings.budget_seconds > 0
        match result:
            case Advised(revision, advice):
                self.turns.answered(revision, advice, budget=budget)
            case Described():
                self._described = result
            case RangesRead():
                self._ranges = result
            case Scanned() if result.serial == self.hand.serial:
                self.scan_state.take(result, self.hand, now)
                self._read_title(result.title)
                self.follow(now)
            case Failed(message, revision):
                self._error = Status(message, problem=True)
                if revision is not None:
                    self.turns.answered(revision, None, budget=budget)
                if not self.settings.recover:
                    self.fail(message)

    def follow(self, now: float) -> None:
        """Open, revise or close the hero's turn to match what is now known."""
        hand, observed = self.hand, self.hand.observed
        if observed is None:
            return
        key, my_turn = (hand.serial, observed.turns), observed.hero_to_act and not hand.over
        if self.turns.current and (not my_turn or self.turns.current.key != key):
            self.turns.close(observed.last_hero_action)
            typed = hand.corrections  # The pot and the price that were typed belong to that turn alone.
            hand.corrections = Corrections(typed.board, typed.position, typed.players)
        if observed.ended or (hand.joined and not observed.hero_in_hand):
            self._end_for_hero()
        self._needs = None
        if (game := hand.known_game) and game.stakes:
            self._rake_of(game.stakes, 1, 2)  # So that it is learnt by the hero's turn.
        if my_turn and not hand.over and self.state is State.RUNNING:
            self._open_turn(key, now)

    def settle(self, now: float) -> None:
        """Start the work that can wait until a batch of events is through."""
        hand, hole = self.hand, self.hand.hole
        if self.state is State.RUNNING and not hand.over:
            if (due := self.next_scan()) is not None and due <= now:
                hole.due = None
                self.scan_state.request(hand, self.client)
            if hole.cards and not set(hole.cards) & set(hand.board):
                self._prepare(hole.cards, now)
        self.turns.mark_shown(now)
        waited = now - self._turn_began
        self.turns.publish(
            hide_advice=self.mode is Mode.COACH,
            cards_expected=self.scans and hand.live and waited < _WAIT_FOR_CARDS_SECONDS,
            overdue=waited > _WAIT_FOR_CARDS_SECONDS + self.settings.budget_seconds,
        )

    def ponders(self, now: float) -> bool:
        """Whether to think ahead now. While the log is still talking, the hero's turn may be its next line."""
        hand = self.hand
        paused = hand.last_token_at != self._pondered_at and now - hand.last_token_at >= _PAUSE_SECONDS
        return paused and hand.live and self.turns.current is None and bool(hand.board and self.settings.budget_seconds)

    def awaits_advice(self, now: float) -> bool:
        """Whether quick advice is a moment away, so that drawing the turn without it would only delay it."""
        turn = self.turns.current
        return turn is not None and turn.asked is Depth.QUICK and now - self._turn_began < _PAUSE_SECONDS

    def next_scan(self) -> float | None:
        hole = self.hand.hole
        wanted = self.state is State.RUNNING and self.scans and self.hand.live and not hole.scanning
        return hole.due if wanted and hole.origin <= Origin.SCAN else None

    def view(self, status: Status) -> TableView:
        hand, coach = self.hand, self.mode is Mode.COACH
        turn = self.turns.current if self.state is State.RUNNING else None
        hole, board = (None, ()) if hand.over else (hand.hole.cards, hand.board)
        named = self._described
        named = named if named and (named.asked.hole, named.asked.board) == (hole, board) else None
        advice = turn.advice if turn and not coach and not self._needs else None
        if advice and hand.hole.disputed:
            advice = replace(advice, doubts=(*advice.doubts, Doubt.CARDS))
        reading = self.scans and hand.live and hand.hole.awaited
        status = status if status.problem or reading else self.scan_state.note or status
        ranges = self._ranges if self._ranges and turn and self._ranges.spot == turn.spot and not coach else None
        my_turn = turn is not None or (self._needs is not None and hand.live)
        return TableView(
            table=self.name,
            client=self.client,
            settings=self.settings,
            state=self.state,
            status=self._error or status,
            mode=self.mode,
            notice=self.client.is_site and self.settings.mode is None,
            phase=Phase.TURN if my_turn else Phase.WAITING if hand.live else Phase.IDLE,
            hand_id=hand.observed.hand_id if hand.observed else None,
            ended=bool(hand.observed and hand.observed.ended),
            decision=self.turns.count,
            hole=hole,
            proposal=None if hand.over else hand.hole.proposal,
            board=board,
            spot=turn.spot if turn else None,
            needs=self._needs or ("Enter your cards" if turn and not (hole or reading) else None),
            advice=advice,
            holding=named.holding if named else None,
            beaten_by=named.beaten_by if named and not coach else None,
            likely=ranges.opponents if ranges else (),
            recap=tuple(recap for recap in self.turns.recap() if recap.played or coach),
            missed=tuple(recap for recap in self.turns.missed() if recap.advice and (recap.played or coach)),
            corrections=hand.corrections,
            window_choices=hand.choices if hole is None and not hand.over else (),
            tokens=tuple(self._stream),
            reading=reading,
            scale=self.scale,
        )

    def _narrate(self, token: Token) -> None:
        hand = self.hand
        if hand.observed and (text := token_text(token, hand.tokens[0], hand.observed.hero_seat, self.scale)):
            self._stream.append(text)

    def _open_turn(self, key: tuple[int, int], now: float) -> None:
        hand = self.hand
        logged = self._logged_spot()
        try:
            spot = corrected_spot(logged, hand.corrections, hand.hole.cards, hand.board)
        except AdvisorError as error:
            self._needs = str(error)
            if logged is None:
                return
            spot = replace(logged, hole=None)
        if self.turns.current is None:
            self._turn_began = now
            # The cards are at rest by now, so this scan also checks an earlier one, after the advice has shown.
            hand.hole.due = now + _PAUSE_SECONDS if hand.hole.cards else now
        self.turns.open(key, spot if logged else self._in_game(spot, spot.format), now)

    def _logged_spot(self) -> Spot | None:
        spot = self.hand.observed.spot() if self.hand.observed else None
        return spot and self._in_game(spot, format_of(spot, self.hand.known_game, self._rake_of))

    def _in_game(self, spot: Spot, game: Format) -> Spot:
        """With the rake and the prizes of the settings, where they have any."""
        try:
            game = with_prizes(game, self._prizes_of(self.settings))
        except AdvisorError as error:  # Its name was deleted since the start.
            self._error = Status(str(error), problem=True)
        return with_rake(spot, game, self.settings.rake)

    def _read_title(self, title: str) -> None:
        """It tells the game before any history has, and a change of table that the log hides."""
        game, known = game_in_title(self.client.site, title), self.hand.known_game
        if game and self.client.is_site and (game.stakes or known is None or known.type is not game.type):
            self.hand.game = game

    def _end_for_hero(self) -> None:
        if not self.hand.over:
            self.hand.over = True
            cards = self.hand.hole.cards
            fits = cards and not set(cards) & set(self.hand.board)
            self.turns.end_hand(cards if fits else None, budget=self.settings.budget_seconds > 0)

    def _prepare(self, cards: Hole, now: float) -> None:
        hand = self.hand
        if (describe := Describe(self.name, cards, hand.board)) != self._describing:
            self._describing = describe
            self._effects.append(describe)
        if self.ponders(now) and hand.observed:
            self._pondered_at = hand.last_token_at
            spot = self._logged_spot()
            if spot and spot != self._pondered and spot.board == hand.board:
                self._pondered = spot
                self._effects.append(AdviceRequest(self.name, 0, replace(spot, hole=cards), Depth.AHEAD))

    def _teach(self) -> None:
        hole = self.hand.hole
        if self.scans and self.hand.live and hole.cards and hole.origin is Origin.USER:
            self.scan_state.request(self.hand, self.client, ask.EnterCards(hole.cards))

    def _configure(self, settings: TableSettings) -> None:
        before, self.settings = self.settings, settings
        if changes := dict(asdict(settings).items() - asdict(before).items()):
            self._effects.append(Remember(self.name, changes))
        if (before.strategy, before.exploit) != (settings.strategy, settings.exploit):
            self.turns.ask_again()
