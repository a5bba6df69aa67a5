"""All that the browser application has open."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

from poker_advisor.app.folders import data_folder
from poker_advisor.app.hands import hands_path
from poker_advisor.app.jobs import Job
from poker_advisor.app.review import open_reviews
from poker_advisor.coach.review.runner import engine_version
from poker_advisor.sources.tournaments.tournament import Tournament
from poker_advisor.store.ledger import Ledger, LedgerStore
from poker_advisor.store.notes import FILE_NAME, NoteStore
from poker_advisor.store.reviews import ReviewStore


@dataclass(slots=True)
class Library:
    """Hold the lock to use any of it."""

    store: LedgerStore
    ledger: Ledger
    notes: NoteStore
    reviews: ReviewStore
    lock: threading.Lock
    tournaments: Sequence[Tournament] = ()  # The earliest first.
    revision: int = 0  # Grows when the hands, grades or tournaments change.


@contextmanager
def open_library(job: Job) -> Iterator[Library]:
    with ExitStack() as stack:
        store = stack.enter_context(LedgerStore(hands_path(), partial(job.report, "Reading the stored hands again")))
        others = stack.enter_context(NoteStore(data_folder() / FILE_NAME)), stack.enter_context(open_reviews())
        yield Library(store, store.ledger(engine_version()), *others, threading.Lock())
