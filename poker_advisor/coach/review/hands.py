"""A hand as one player lived it: what happened, and what they knew at each of their turns."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.decision import Decision
from poker_advisor.game.format import CHIPS, Format, GameType
from poker_advisor.game.hand import Hand
from poker_advisor.game.rake import GivenRake, with_rake
from poker_advisor.game.spot import Action, Player, Spot, Street
from poker_advisor.game.tokens import Acted, BoardDealt, HandEnded, Kind, Post, Posted, Shown
from poker_advisor.opponents.counting import count_hand
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.store.spot_rows import pack_spot

JOURNAL_SITE, JOURNAL_HERO = "journal", "You"
_TWO_BOARDS = "the hand was played on two boards at once"
_OPEN_HANDS = 64  # More than can be running at once.
_LONGEST_WAIT_SECONDS = 300  # Between two turns of a hand: longer than any time bank.


class ReplayStep(NamedTuple):
    verb: str  # A `Kind`, a `Post`, or one of: add, deal, again, show, return, win, unknown.
    player: int | None = None  # Index into the hand's players.
    chips: Chips = 0  # What left the stack, or came back to it.
    cards: Cards = ()


class HandResult(NamedTuple):
    net_bb: float
    adjusted_bb: float  # An all-in with cards to come counts at its equity.
    money: float
    currency: str | None


@dataclass(frozen=True, slots=True)
class PlayedHand:
    site: str
    hand_id: str
    time: datetime | None
    stakes: str
    big_blind: Chips
    players: tuple[Player, ...]  # In preflop order, each with a name.
    hero: int
    hole: Hole | None
    steps: tuple[ReplayStep, ...]
    decisions: tuple[Decision, ...]
    decision_steps: tuple[int, ...]  # The index of the step that answers each.
    result: HandResult | None  # The journal does not keep how a hand ended.
    text: str = ""
    format: GameType | None = None

    @property
    def me(self) -> Player:
        return self.players[self.hero]

    @property
    def loss_bb(self) -> float | None:
        """0 when the hero had nothing to decide, and None when nothing could be graded."""
        losses = [each.loss_bb for each in self.decisions if each.loss_bb is not None]
        return sum(losses) if losses or not self.decisions else None

    @property
    def board(self) -> Cards:
        return next((step.cards for step in reversed(self.steps) if step.verb == "deal"), ())


def from_record(record: HandRecord, hero: str, game: Format | None = None, rake: GivenRake | None = None) -> PlayedHand:
    """`hero` was dealt in. `game` has the rake of all such hands: this one's own would tell how it ended."""
    final, names = Hand.replay(record.tokens), record.names
    place = {seat.number: index for index, seat in enumerate(final.preflop_order())}
    seat = next(number for number, name in names.items() if name == hero)
    hole = _high_first(final.seats[seat].hole)
    hand, steps, decisions = Hand(record.start), list[ReplayStep](), dict[int, Decision]()
    steps += [ReplayStep("add", chips=record.start.added)] * bool(record.start.added)
    players = tuple(replace(player, name=names[player.seat]) for player in final.spot(seat).players)
    for token in record.tokens[1:]:
        if isinstance(token, Acted) and token.kind and token.seat == seat == hand.to_act:
            played = Action.of(token.kind, token.to)
            spot = with_rake(replace(hand.spot(seat), hole=hole), game or record.start.format, rake)
            decision = _decision(record.site, hero, record.time, spot, played)
            decisions[len(steps)] = replace(decision, why_not=_TWO_BOARDS) if record.start.double_board else decision
        pot = hand.pot
        hand.apply(token)
        if isinstance(token, Acted | Posted):
            verb = token.kind if isinstance(token, Acted) else token.post
            steps.append(ReplayStep(str(verb), place[token.seat], hand.pot - pot))
        elif isinstance(token, BoardDealt):
            steps.append(ReplayStep("deal", cards=token.board))
        elif isinstance(token, Shown):
            steps.append(ReplayStep("show", place[token.seat], cards=token.cards))
        elif isinstance(token, HandEnded):
            steps += [ReplayStep("again", cards=board) for board in record.other_boards]
            payments = [("return", hand.uncalled()), *(("win", won) for won in token.collected or ())]
            steps += [ReplayStep(verb, place[number], chips) for verb, (number, chips) in payments if chips > 0]
    counts = count_hand(final, record.net, record.rake)[place[seat]].counts
    result = HandResult(counts.net_bb, counts.adjusted_bb, dict(record.net)[seat] / record.scale, record.currency)
    story = tuple(steps), tuple(decisions.values()), tuple(decisions)
    about = record.site, record.hand_id, record.time, record.stakes, record.big_blind
    return PlayedHand(*about, players, place[seat], hole, *story, result, record.text, record.start.format.type)


def from_journal(entries: Iterable[Decision]) -> Iterator[PlayedHand]:
    """The hands in the order in which they began. The turns of several tables may be interleaved.

    A hand may go on under another table's name, after a restart or when two copies followed one log.
    """
    hands: list[list[Decision]] = []
    running: dict[str, list[Decision]] = {}
    for entry in entries:
        hand = running.get(entry.table)
        if hand is None or not _follows(entry.spot, hand[-1].spot):
            hand = next((other for other in reversed(hands[-_OPEN_HANDS:]) if _resumes(entry, other[-1])), None)
        if hand is None:
            hands.append(hand := [])
        running[entry.table] = hand
        hand.append(entry)
    return map(_journal_hand, hands)


def _resumes(entry: Decision, earlier: Decision) -> bool:
    if not entry.spot.hand_id or not _follows(entry.spot, earlier.spot):
        return False
    soon = entry.seconds_after(earlier) < _LONGEST_WAIT_SECONDS
    return soon and entry.spot.hole == earlier.spot.hole and entry.spot.position is earlier.spot.position


def _follows(spot: Spot, earlier: Spot) -> bool:
    """Some clients number their hands afresh at each start, so the id alone does not tell."""
    same_cards = spot.hole is None or earlier.hole is None or set(spot.hole) == set(earlier.hole)
    same_table = spot.hand_id == earlier.hand_id and len(spot.players) == len(earlier.players)
    further = (spot.street, len(spot.moves)) > (earlier.street, len(earlier.moves))
    return same_table and same_cards and further


def _journal_hand(entries: Sequence[Decision]) -> PlayedHand:
    first, last = entries[0].spot, entries[-1].spot
    hole = _high_first(next((entry.spot.hole for entry in entries if entry.spot.hole), None))  # Perhaps entered late.
    steps, decisions, street = list(_posts(first)), dict[int, Decision](), Street.PREFLOP
    time = entries[0].time and entries[0].time.astimezone()  # The journal keeps UTC, and a player thinks in local days.

    def deal_until(wanted: Street) -> None:
        nonlocal street
        steps.extend(ReplayStep("deal", cards=last.board[: later + 2]) for later in range(street + 1, wanted + 1))
        street = max(street, wanted)

    for entry in entries:
        spot, played = replace(entry.spot, hole=hole), entry.played
        own = [index + 1 for index, move in enumerate(spot.moves) if move.player == spot.hero]
        for move in spot.moves[own[-1] if own and decisions else 0 :]:
            deal_until(move.street)
            steps.append(ReplayStep(str(move.kind), move.player, move.added))
        deal_until(spot.street)
        decisions[len(steps)] = _decision(JOURNAL_SITE, JOURNAL_HERO, time, spot, played)
        to = None if played is None else spot.level if played.kind is Kind.CALL else played.to
        steps.append(ReplayStep(str(played.kind) if played else "unknown", first.hero, to - spot.me.bet if to else 0))
    players = tuple(
        replace(each, name=JOURNAL_HERO if each is first.me else each.name or f"Seat {each.seat}")
        for each in first.players
    )
    about = JOURNAL_SITE, first.hand_id, time, f"{first.small_blind}/{first.big_blind}", first.big_blind
    story = tuple(steps), tuple(decisions.values()), tuple(decisions)
    return PlayedHand(*about, players, first.hero, hole, *story, None, format=last.format.type)


def shown_hand(spot: Spot, decisions: Sequence[Decision] = ()) -> PlayedHand:
    """A hand of no site, up to this spot. `decisions` were made on the way."""
    steps, places = list(_posts(spot)), list[int]()
    if (dead := spot.pot.likely - sum(player.invested for player in spot.players)) > 0:
        steps.append(ReplayStep("add", chips=dead))
    for street in map(Street, range(spot.street + 1)):
        steps += [ReplayStep("deal", cards=spot.board[: street + 2])] * bool(street)
        for move in spot.street_moves(street):
            places.append(len(steps))
            steps.append(ReplayStep(str(move.kind), move.player, move.added))
    players = tuple(replace(player, name=None) for player in spot.players)
    story = tuple(steps), tuple(decisions), tuple(places[len(each.spot.moves)] for each in decisions)
    return PlayedHand("", "", None, "", spot.big_blind, players, spot.hero, _high_first(spot.hole), *story, None)


def _posts(spot: Spot) -> Iterator[ReplayStep]:
    """What each player has in that none of their moves put there."""
    posted = [player.invested for player in spot.players]
    for move in spot.moves:
        posted[move.player] -= move.added
    antes = [min(spot.ante, min(posted))] * len(posted)
    yield from (ReplayStep(str(Post.ANTE), index, ante) for index, ante in enumerate(antes) if ante > 0)
    blinds = {len(posted) - 2: Post.SMALL_BLIND, len(posted) - 1: Post.BIG_BLIND}
    for index, (chips, ante) in enumerate(zip(posted, antes, strict=True)):
        if chips > ante:
            yield ReplayStep(str(blinds.get(index, Post.LIVE)), index, chips - ante)


def _high_first(hole: Hole | None) -> Hole | None:
    return hole and (max(hole), min(hole))


def _decision(site: str, hero: str, time: datetime | None, spot: Spot, played: Action | None) -> Decision:
    """The id is made only of what the player knew. Grades and drill progress are kept under it, so it never changes."""
    known = [site, spot.hand_id, pack_spot(replace(spot, format=CHIPS)), played and [played.kind, played.to]]
    key = hashlib.blake2b(json.dumps(known).encode(), digest_size=6).hexdigest()
    return Decision(spot, played, time=time, id=key, hero=hero)
