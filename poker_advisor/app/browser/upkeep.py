"""Brings the library's ledger and tournaments up to date with the database, whoever has written to that."""

from contextlib import nullcontext

from poker_advisor.app.browser.library import Library
from poker_advisor.app.jobs import Job
from poker_advisor.app.tournaments import earliest_first
from poker_advisor.coach.review.runner import engine_version
from poker_advisor.sources.tournaments.tournament import Tournament
from poker_advisor.store.importer import MAX_WORKERS
from poker_advisor.store.ledger import LedgerStore
from poker_advisor.store.ledger_rows import stored_part
from poker_advisor.store.tournaments import Tournaments
from poker_advisor.workers import cores, worker_pool

_PART = 2000  # Hands.


class Upkeep:
    def __init__(self, library: Library, store: LedgerStore) -> None:
        """`store` is a connection of this thread's own."""
        self._library, self._store = library, store
        self._writes: int | None = None
        self._tournaments: dict[tuple[str, str], tuple[int, Tournament | None]] = {}

    def catch_up(self, job: Job, *, changed: bool = False) -> None:
        """Say that it `changed` after writing through the same connection."""
        if (writes := self._store.writes_by_others) != self._writes or changed:
            self._writes = None
            self._extend_ledger(job)
            self._read_tournaments(job)
            self._writes = writes
            self._library.revision += changed

    def _extend_ledger(self, job: Job) -> None:
        library, store = self._library, self._store
        if store.last_in_ledger != library.ledger.last:  # A stored hand has been replaced.
            with library.lock:
                library.ledger, library.revision = store.ledger(engine_version()), library.revision + 1
        ledger, workers = library.ledger, min(cores(), MAX_WORKERS)
        if not (waiting := store.count_after(ledger.last)):
            return
        report, first = job.stage("Sorting hands", waiting), len(ledger.hands)
        hint = "the hands are safe, and are sorted again shortly"
        with worker_pool(workers, hint, finish_tasks=True) if waiting > _PART else nullcontext() as pool:
            while rows := store.after(ledger.last, 4 * workers * _PART):
                batches = [rows[start : start + _PART] for start in range(0, len(rows), _PART)]
                for batch, part in zip(batches, (pool.map if pool else map)(stored_part, batches), strict=True):
                    if not store.add_part(part, batch, ledger.last):
                        return
                    with library.lock:
                        ledger.add(part)
                        library.revision += 1
                    report(min(waiting, len(ledger.hands) - first))

    def _read_tournaments(self, job: Job) -> None:
        stored, known = Tournaments(self._store), self._tournaments
        sizes = stored.sizes()
        stale = [key for key in sizes.keys() | known.keys() if key not in known or known[key][0] != sizes[key]]
        for done, key in enumerate(stale):
            job.report("Reading tournaments", done / len(stale))
            known[key] = sizes[key], stored.find(*key)
        if stale:
            self._library.tournaments = earliest_first(each for _, each in known.values() if each)
            self._library.revision += 1
