"""Grading of the library's hands in the background, in processes that give way to the pages."""

import os
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import cache, partial
from itertools import islice

import numpy as np

from poker_advisor.app.browser.engine import Engine
from poker_advisor.app.browser.filters import Filter, select
from poker_advisor.app.browser.hand_list import HandName, find_hand, viewer
from poker_advisor.app.browser.library import Library
from poker_advisor.app.hands import hands_path
from poker_advisor.app.jobs import Background, Job
from poker_advisor.app.review import DEFAULT_EFFORT, open_reviews
from poker_advisor.app.selection import Games
from poker_advisor.coach.leaks import turn_rows
from poker_advisor.coach.review.runner import engine_version, review
from poker_advisor.store.ledger import GRADED, Indexes, Ledger, LedgerStore
from poker_advisor.store.ledger_rows import Rows
from poker_advisor.store.reviews import ReviewStore
from poker_advisor.workers import cores, worker_pool

_BATCH = 20  # Hands, which take about two seconds.
_NICENESS = 10
_STAGE = "Grading hands"


class Grading(Background):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library

    def begin(self, chosen: Filter) -> None:
        """The newest hands first. Those that have their grades are passed over, so it also resumes."""
        self.begin_with(partial(select, chosen=chosen), sampled=chosen == Filter(**chosen.scope()))

    def begin_with(self, hands: Callable[[Library], Indexes], *, sampled: bool = False) -> None:
        with self._library.lock:
            hands(self._library)  # A fault in the choice is for whoever asks.
        self.start(_STAGE, partial(self._grade, hands, sampled))

    def one_hand(self, engine: Engine, name: HandName) -> None:
        """At once, and for whichever player it is seen from."""
        with self._library.lock:
            (number, _, record), ledger = find_hand(self._library, name), self._library.ledger
            indexes, player = ledger.indexes(np.array([number])), viewer(record, name.player)
        turns = engine.run(grade_stored, indexes.clip(0), [number], player)
        if player == record.hero and indexes[0] >= 0:
            keep_grades(self._library, ledger, indexes, turns)

    def _grade(self, hands: Callable[[Library], Indexes], sampled: bool, job: Job) -> None:
        library, workers, running = self._library, max(1, cores() - 1), dict[Future[Rows], Indexes]()
        with library.lock:
            ledger, indexes = library.ledger, hands(library)[::-1]
            done = ledger.hands["sampled"][indexes] if sampled else ~np.isnan(ledger.hands["loss_bb"][indexes])
        report, count, waiting = job.stage(_STAGE, len(indexes)), int(done.sum()), indexes[~done]
        batches = (waiting[start : start + _BATCH] for start in range(0, len(waiting), _BATCH))
        with worker_pool(workers, "the grades so far are kept, and grading can go on") as pool:
            while library.ledger is ledger:
                for batch in islice(batches, 2 * workers - len(running)):
                    running[pool.submit(_in_worker, batch, ledger.hands["id"][batch])] = batch
                if not running:
                    return
                report(count)
                for future in wait(running, 0.2, FIRST_COMPLETED).done:
                    count += len(batch := running.pop(future))
                    keep_grades(library, ledger, batch, future.result(), sampled=sampled)
        self._grade(hands, sampled, job)


def keep_grades(library: Library, ledger: Ledger, indexes: Indexes, turns: Rows, *, sampled: bool = False) -> None:
    """Unless the library has made its ledger afresh meanwhile."""
    hands = np.array([(index, sampled) for index in indexes], GRADED)
    with library.lock:
        if library.ledger is ledger:
            library.store.add_grades(engine_version(), int(ledger.hands["id"][indexes].max()), hands, turns)
            ledger.grade(hands, turns)
            library.revision += 1


def grade_stored(indexes: Indexes, ids: Indexes, player: str | None = None) -> Rows:
    """For a process that may solve. The grades also go to the store of reviews, or come from it."""
    store, reviews, games = open_in_worker()
    games.prizes.forget()  # A summary may have been imported since.
    found = {index: hand[1] for index, number in zip(indexes, ids, strict=True) if (hand := store.hand(int(number)))}
    hands = review([games.played(record, player) for record in found.values()], reviews, DEFAULT_EFFORT, workers=1)
    return turn_rows(zip(found, (hand.decisions for hand in hands), strict=True))


@cache
def open_in_worker() -> tuple[LedgerStore, ReviewStore, Games]:
    """For as long as the process lives."""
    return LedgerStore(hands_path()), open_reviews(), Games(hands_path())


def _in_worker(indexes: Indexes, ids: Indexes) -> Rows:
    if hasattr(os, "nice"):
        os.nice(max(0, _NICENESS - os.nice(0)))
    return grade_stored(indexes, ids)
