"""Which hands a review takes, and whose."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache, partial
from heapq import nlargest
from itertools import islice
from pathlib import Path
from typing import TypeVar

from poker_advisor.app.folders import data_folder
from poker_advisor.app.hands import NoHands, hands_path, has_hands, open_hands, sites_of, typed_stakes
from poker_advisor.app.jobs import Job
from poker_advisor.app.settings import SettingsFile
from poker_advisor.app.structures import named_prizes
from poker_advisor.coach.review.hands import PlayedHand, from_journal, from_record
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.format import Format
from poker_advisor.game.prizes import with_prizes
from poker_advisor.game.rake import GivenRake, with_rake
from poker_advisor.sources.histories.rake import RakeModel
from poker_advisor.sources.histories.reader import Piece, finish, split_histories
from poker_advisor.sources.histories.record import HandRecord, HistoryError, Skipped
from poker_advisor.sources.histories.splitter import HandText
from poker_advisor.sources.tournaments.prizes import PrizeBook
from poker_advisor.sources.tournaments.summaries import read_summary
from poker_advisor.sources.tournaments.tournament import Tournament
from poker_advisor.store import journal
from poker_advisor.store.hands import latest_hands
from poker_advisor.store.tournaments import stored_evidence

MAX_HANDS = 50_000  # All are held in memory, and the report lists them all.

_Hand = TypeVar("_Hand", HandRecord, PlayedHand)


@dataclass(frozen=True, slots=True)
class HandSelection:
    """With no `paths` it is the imported hands, or the journal if there are none."""

    paths: Sequence[Path] = ()
    hero: str | None = None  # If not the owner of each history.
    journal: bool = False
    database: Path | None = None  # If not the usual one.
    site: str | None = None
    stakes: str | None = None
    since: date | None = None
    until: date | None = None
    last: int | None = None
    rake: GivenRake | None = None  # If not that of the settings, or else of each game.
    payouts: str | None = None  # As written, for every tournament's hands, in the place of their own.
    bounty: str | None = None
    players_left: int | None = None

    def takes_game(self, hand: HandRecord | PlayedHand) -> bool:
        stakes = typed_stakes(self.stakes) if self.stakes else hand.stakes
        same_stakes = stakes in (hand.stakes, re.sub(r"[^\d./]", "", hand.stakes))
        return same_stakes and (self.site or hand.site).lower() == hand.site.lower()


class Games:
    """Knows each game's rake and prizes, from the settings or else from the stored hands and summaries."""

    def __init__(self, database: Path) -> None:
        self.rakes, self._set_rake = RakeModel(stored=partial(latest_hands, database)), cache(SettingsFile().rake)
        self.prizes = PrizeBook(partial(stored_evidence, database))

    def played(
        self, record: HandRecord, hero: str | None = None, rake: GivenRake | None = None, prizes: Format | None = None
    ) -> PlayedHand:
        game = (
            self.rakes.format(record) if record.tournament is None else with_prizes(self.prizes.format(record), prizes)
        )
        return from_record(record, hero or record.hero or "", game, rake or self._set_rake(record.site))


def select_hands(selection: HandSelection, job: Job) -> list[PlayedHand]:
    """In the order of play."""
    paths, hero, database = selection.paths, selection.hero, selection.database or hands_path()
    prizes = named_prizes(selection.payouts, selection.bounty, selection.players_left)
    if selection.journal or not (paths or hero or selection.database or has_hands(database, job)):
        return _within(_journal_hands(selection.rake, prizes), selection)
    games, where = Games(database), ", ".join(map(str, paths))
    records = own_records(_readable(paths, hero, games, job), hero, where) if paths else _stored(selection, job)
    hands = []
    for record in _within(records, selection):
        job.check()
        hands.append(games.played(record, hero, selection.rake, prizes))
    return hands


def own_records(records: Iterable[HandRecord], hero: str | None, where: str) -> Iterator[HandRecord]:
    """The hands of the named player, or else of each file's owner. A hand that was saved twice counts once."""
    seen: set[int] = set()
    others: Counter[str] = Counter()
    for record in records:
        if (name := hero or record.hero) not in record.names.values():
            others.update(() if seen else record.names.values())
        elif (key := hash((record.site, record.hand_id, name, record.start.seats, record.net))) not in seen:
            seen.add(key)
            yield record
    if not seen and not others:
        raise NoHands(f"{where}: there is no hand to review")
    if not seen:
        alike = sorted(others, key=lambda name: (name.casefold() != (hero or "").casefold(), -others[name]))
        problem = f"no hand of {hero[:40]!r}" if hero else "no hand says whose history it is"
        raise NoHands(f"{where}: {problem}. Name the player with --hero, such as {', '.join(alike[:5])}")


def _within(hands: Iterable[_Hand], selection: HandSelection) -> list[_Hand]:
    """In the order of play. Hands without a date come first, and are left out when dates are asked for."""
    since, until, last = selection.since, selection.until, selection.last
    hands = filter(selection.takes_game, hands)
    if since or until:
        hands = (hand for hand in hands if hand.time and (since or date.min) <= hand.time.date() <= (until or date.max))

    def when(numbered: tuple[int, _Hand]) -> tuple[datetime, int]:
        return (numbered[1].time or datetime.min).replace(tzinfo=None), numbered[0]

    chosen = nlargest(last, enumerate(hands), when) if last else list(islice(enumerate(hands), MAX_HANDS + 1))
    if len(chosen) > MAX_HANDS:
        raise AdvisorError(f"a review takes up to {MAX_HANDS:,} hands: choose some with --last, --since or --until")
    if not chosen:
        game = "no hand fits that site and those stakes; `poker-live stats --by stakes` lists them"
        raise NoHands(game if selection.site or selection.stakes else "no hand was played between those dates")
    return [hand for _, hand in sorted(chosen, key=when)]


def _readable(paths: Sequence[Path], hero: str | None, games: Games, job: Job) -> Iterator[HandRecord]:
    """The rake and the prizes are learnt from all of them, whichever are then selected.

    The hero's hands that another saved come last, so that their own copy, with their cards, is the one that counts.
    """
    observed = []
    for hand in map(_hand_or_summary, split_histories(paths)):
        job.check()
        if isinstance(hand, Skipped):
            job.on_skip(hand)
        elif isinstance(hand, Tournament):
            games.prizes.add(hand)
        else:
            games.rakes.add(hand)
            games.prizes.add(hand)
            if hand.hero != hero and hero in hand.names.values():
                observed.append(hand)
            else:
                yield hand
    yield from observed


def _hand_or_summary(piece: Piece) -> HandRecord | Tournament | Skipped:
    if not (isinstance(piece, HandText) and piece.is_summary):
        return finish(piece)
    try:
        return read_summary(piece.text)
    except HistoryError as error:
        return Skipped(piece.file, piece.line, str(error))


def _stored(selection: HandSelection, job: Job) -> list[HandRecord]:
    with open_hands(selection.database or hands_path(), job) as store:
        if selection.hero:
            sites_of(store, selection.hero)
        records = store.records(player=selection.hero, since=selection.since, until=selection.until, newest_first=True)
        own = own_records(records, selection.hero, str(store.path))
        return list(islice(filter(selection.takes_game, own), selection.last or MAX_HANDS + 1))[::-1]


def _journal_hands(rake: GivenRake | None, prizes: Format) -> list[PlayedHand]:
    with journal.Journal(data_folder() / journal.FILE_NAME) as turns:
        turns.take_waiting()
        entries = (
            replace(each, spot=with_rake(each.spot, with_prizes(each.spot.format, prizes), rake))
            for each in turns.entries()
        )
        if hands := list(from_journal(entries)):
            return hands
    raise NoHands("there are no hands to review yet: give a hand history, import some, or play with the overlay")
