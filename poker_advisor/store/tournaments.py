"""The tournaments in a database of hands: each from its stored summaries, and then from its hands."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from poker_advisor.sources.histories.record import HistoryError
from poker_advisor.sources.tournaments.from_hands import RESULT_WORDS, from_hands
from poker_advisor.sources.tournaments.prizes import Evidence
from poker_advisor.sources.tournaments.summaries import combined, read_summary, shortened
from poker_advisor.sources.tournaments.tournament import Tournament, merged
from poker_advisor.store.database import DatabaseError
from poker_advisor.store.hands import HandStore

# PokerTH and the practice table number their games afresh at each start, and pay no money.
_NUMBERED = "tournament IS NOT NULL AND tournament != '' AND site NOT IN ('pokerth', 'practice')"
_ONE = "site = ? AND tournament = ?"


class SummaryRow(NamedTuple):
    site: str
    tournament: str
    digest: int
    text: str
    file: str
    line: int


class HandResult(NamedTuple):
    """Of a tournament hand's owner."""

    site: str
    tournament: str
    depth_bb: float  # The effective stack.
    adjusted_bb: float  # What they won, with an all-in at its equity.


def summary_row(text: str, file: str, line: int) -> SummaryRow:
    """Raises `HistoryError` for a summary that cannot be read."""
    summary = read_summary(text := shortened(text))
    words = " ".join(text.split()).encode(errors="replace")
    digest = int.from_bytes(hashlib.blake2b(words, digest_size=8).digest(), signed=True)
    return SummaryRow(summary.site, summary.id, digest, text, file.encode(errors="replace").decode(), line)


class Tournaments:
    def __init__(self, store: HandStore) -> None:
        self._store = store

    def add(self, rows: Sequence[SummaryRow]) -> int:
        """Store the summaries that are new, and return their number."""
        with self._store.transaction() as connection:
            return connection.executemany("INSERT OR IGNORE INTO summaries VALUES (?, ?, ?, ?, ?, ?)", rows).rowcount

    def find(self, site: str, tournament_id: str) -> Tournament | None:
        """Under a hand's `site` and `tournament`. None where nothing is stored of it."""
        summaries, hands = self._summaries(site, tournament_id), self._count(site, tournament_id)
        parts = [combined(summaries)] if summaries else []
        if hands:
            texts = (record.text for record in self._store.of_tournament(site, tournament_id, RESULT_WORDS))
            parts.append(from_hands(self._store.first_of_tournament(site, tournament_id), texts))
        return replace(merged(parts), hands=hands) if parts else None

    def evidence(self, site: str, tournament_id: str) -> Evidence:
        """All that tells of its prizes and of how far it had come."""
        first = [self._store.first_of_tournament(site, tournament_id)] if self._count(site, tournament_id) else []
        return self._summaries(site, tournament_id), [
            *first,
            *self._store.of_tournament(site, tournament_id, RESULT_WORDS),
        ]

    def _summaries(self, *key: str) -> list[Tournament]:
        rows = self._store.rows(f"SELECT text FROM summaries WHERE {_ONE} ORDER BY rowid", key)
        return list(_readable(text for (text,) in rows))

    def _count(self, *key: str) -> int:
        return self._store.number(f"SELECT count(*) FROM hands WHERE {_ONE} AND {_NUMBERED}", key)

    def sizes(self) -> Counter[tuple[str, str]]:
        """For each tournament with a summary or an owner's hand, a figure that changes when more is stored of it."""
        own = f"SELECT site, tournament, id FROM hands WHERE {_NUMBERED} AND hero IS NOT NULL"
        sizes = Counter[tuple[str, str]]()
        for rows in (own, "SELECT site, tournament, rowid AS id FROM summaries"):
            for site, tournament, ids in self._store.rows(
                f"SELECT site, tournament, sum(id) FROM ({rows}) GROUP BY 1, 2"
            ):
                sizes[site, tournament] += ids
        return sizes

    def hand_ids(self, site: str, tournament_id: str) -> list[int]:
        return [number for (number,) in self._store.rows(f"SELECT id FROM hands WHERE {_ONE}", (site, tournament_id))]

    def hand_results(self) -> Iterator[HandResult]:
        query = f"SELECT site, tournament, depth_bb, adjusted_bb FROM hands WHERE {_NUMBERED} AND hero IS NOT NULL"
        return map(HandResult._make, self._store.rows(query))


def stored_evidence(database: Path, site: str, tournament_id: str) -> Evidence:
    """Nothing from a database that is missing or cannot be read."""
    with suppress(DatabaseError):
        if database.exists():
            with HandStore(database) as store:
                return Tournaments(store).evidence(site, tournament_id)
    return [], []


def _readable(texts: Iterable[str]) -> Iterator[Tournament]:
    """Summaries are read afresh at each look-up, so they follow the readers as those improve."""
    for text in texts:
        with suppress(HistoryError):
            yield read_summary(text)
