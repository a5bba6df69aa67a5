"""Imports histories: this process cuts the files and writes the database, and workers parse and count."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from poker_advisor.game.hand import Hand
from poker_advisor.sources.histories.reader import Piece, split_histories
from poker_advisor.sources.histories.record import HandRecord, HistoryError, Skipped
from poker_advisor.sources.histories.splitter import HandText
from poker_advisor.store.hand_rows import HandRow, hand_row
from poker_advisor.store.hands import HandStore
from poker_advisor.store.tournaments import Tournaments, summary_row
from poker_advisor.workers import cores, fewer_collections, worker_pool

_BATCH = 500  # Hands in one task.
_BATCHES_A_WRITE = 10  # A transaction rewrites most pages of the players' totals, however few its hands.
_BATCH_TEXT = 2_000_000  # Characters, so that memory stays bounded when hands are long.
_ALONE = 3  # Batches that take less time than starting workers does.
_MOST_SITES = 30  # To look for a hand at, since its site is known only once it is parsed.
MAX_WORKERS = 6  # More would only wait for the one writer, at 60 MB each.


@dataclass(slots=True)
class Imported:
    imported: int = 0
    duplicates: int = 0
    skipped: int = 0
    summaries: int = 0  # Of tournaments: the new ones.
    stored_summaries: int = 0


def import_histories(
    store: HandStore,
    paths: Iterable[Path],
    *,
    workers: int | None = None,
    on_skip: Callable[[Skipped], None] = lambda skipped: None,
    on_progress: Callable[[int], None] = lambda bytes_read: None,
) -> Imported:
    """Each write is stored whole or not at all, so an import that was stopped is completed by running it again."""
    result = Imported()
    pieces = _without_summaries(Tournaments(store), split_histories(paths, on_progress), result)
    batches = _batches(_not_stored(store, pieces, result))
    rows: list[HandRow] = []
    prepared = _prepared(batches, workers or min(cores(), MAX_WORKERS))
    with closing(prepared), fewer_collections():
        for count, batch in enumerate(prepared, 1):
            for row in batch:
                if isinstance(row, Skipped):
                    on_skip(row)
                    result.skipped += 1
                else:
                    rows.append(row)
            if not count % _BATCHES_A_WRITE:
                _write(store, rows, result)
    _write(store, rows, result)
    return result


def _write(store: HandStore, rows: list[HandRow], result: Imported) -> None:
    new = store.add_rows(rows)
    result.imported += new
    result.duplicates += len(rows) - new
    rows.clear()


def _without_summaries(tournaments: Tournaments, pieces: Iterator[Piece], result: Imported) -> Iterator[Piece]:
    """Stores the summaries as they come."""
    for batch in _batches(pieces):
        rows = []
        for piece in batch:
            if not (isinstance(piece, HandText) and piece.is_summary):
                yield piece
                continue
            try:
                rows.append(summary_row(piece.text, piece.file, piece.line))
            except HistoryError as error:
                yield Skipped(piece.file, piece.line, str(error))
        if rows:
            result.summaries += (new := tournaments.add(rows))
            result.stored_summaries += len(rows) - new


def _not_stored(store: HandStore, pieces: Iterator[Piece], result: Imported) -> Iterator[Piece]:
    """A hand whose very text is stored needs no parsing, so importing a folder again costs little but its new hands."""
    sites = store.sites(_MOST_SITES)
    for batch in _batches(pieces):
        stored = store.texts(sites, {piece.hand_id for piece in batch if isinstance(piece, HandText)})
        for piece in batch:
            if stored and isinstance(piece, HandText) and piece.text.rstrip() in stored:
                result.duplicates += 1
            else:
                yield piece


def _batches(pieces: Iterator[Piece]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += 0 if isinstance(piece, Skipped) else len(piece.text)
        if len(batch) == _BATCH or size > _BATCH_TEXT:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _prepared(batches: Iterator[list[Piece]], workers: int) -> Generator[list[HandRow | Skipped], None, None]:
    first = list(islice(batches, _ALONE + 1))
    if workers == 1 or len(first) <= _ALONE:
        yield from map(_prepare, chain(first, batches))
        return
    with worker_pool(workers, "what was stored is safe, and a new import adds the rest", finish_tasks=True) as pool:
        running: deque[Future[list[HandRow | Skipped]]] = deque()
        for batch in chain(first, batches):
            running.append(pool.submit(_prepare, batch))
            if len(running) > 2 * (workers + _BATCHES_A_WRITE):  # Keeps them busy while a write waits for the disk.
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@fewer_collections()
def _prepare(batch: list[Piece]) -> list[HandRow | Skipped]:
    """All are parsed before any is counted, which the processor's caches reward with a tenth of the time."""
    return list(map(_row, [piece.play() if isinstance(piece, HandText) else piece for piece in batch]))


def _row(played: tuple[HandRecord, Hand] | HandRecord | Skipped) -> HandRow | Skipped:
    if isinstance(played, tuple):
        return hand_row(*played)
    return played if isinstance(played, Skipped) else hand_row(played)
