"""Grades the hands that have no stored grades, on every core, and stores each batch as it comes."""

import hashlib
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from poker_advisor.coach.review.hands import PlayedHand
from poker_advisor.game.decision import Decision
from poker_advisor.store.reviews import ReviewStore
from poker_advisor.strategy.grading import grade
from poker_advisor.workers import cores, fewer_collections, worker_pool

_GRADER = ("coach/review/grader.py", "coach/review/grids.py")
_ENGINE = ("game", "equity", "solver", "opponents", "search", "strategy", *_GRADER)
_PREFLOP_WORK = 0.03  # Of a later street's.
_BATCH_WORK = 2.0  # Streets in one task, so that a kill loses a second or two.
_ALONE = 4  # Batches that take less time than starting workers does.

Batch = list[list[Decision]]  # By hand.


@cache
def engine_version() -> str:
    """A digest of the code and tables that make a grade, so that an upgrade can never show an old engine's grades."""
    root, digest = Path(__file__).parents[2], hashlib.blake2b(digest_size=8)
    for part in (root / name for name in _ENGINE):
        for path in sorted([*part.rglob("*.py"), *part.rglob("data/*")]) if part.is_dir() else [part]:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def review(
    hands: Sequence[PlayedHand],
    store: ReviewStore,
    effort: int,
    *,
    workers: int | None = None,
    on_progress: Callable[[float], None] = lambda share: None,
) -> list[PlayedHand]:
    """The same hands with every decision graded. A review that was stopped goes on where it was."""
    engine = engine_version()
    graded = store.graded([each for hand in hands for each in hand.decisions], engine, effort)
    gradable = (
        [each for each in hand.decisions if each.spot.hole and each.played and not each.why_not] for hand in hands
    )
    waiting = [decisions for decisions in gradable if any(each.id not in graded for each in decisions)]
    total, done = sum(map(_work, waiting)), 0.0
    with closing(_graded(list(_batches(waiting)), effort, workers or cores())) as batches:
        for batch in batches:
            fresh = {each.id: each for decisions in batch for each in decisions}
            store.add((each for each in fresh.values() if each.advice), engine, effort)  # The rest are asked again.
            graded |= fresh
            done += sum(map(_work, batch))
            on_progress(done / total)

    def verdict(each: Decision) -> Decision:
        return each if each.why_not else graded.get(each.id) or grade(each, None)

    return [replace(hand, decisions=tuple(map(verdict, hand.decisions))) for hand in hands]


def _work(hand: Sequence[Decision]) -> float:
    return _PREFLOP_WORK + len({each.spot.street for each in hand if each.spot.board})


def _batches(hands: Batch) -> Iterator[Batch]:
    batch: Batch = []
    for hand in hands:
        batch.append(hand)
        if sum(map(_work, batch)) >= _BATCH_WORK:
            yield batch
            batch = []
    if batch:
        yield batch


def _grade(batch: Batch, effort: int) -> Batch:
    from poker_advisor.coach.review.grader import grade_hand  # A second run needs neither Numba nor the tables.

    with fewer_collections():
        return [grade_hand(decisions, effort) for decisions in batch]


def _graded(batches: list[Batch], effort: int, workers: int) -> Generator[Batch, None, None]:
    if workers == 1 or len(batches) <= _ALONE:
        yield from (_grade(batch, effort) for batch in batches)
        return
    queue, running = iter(batches), set[Future[Batch]]()
    with worker_pool(min(workers, len(batches)), "the grades so far are kept, and a new review goes on") as pool:
        while running := running | {pool.submit(_grade, b, effort) for b in islice(queue, 2 * workers - len(running))}:
            finished, running = wait(running, 0.2, FIRST_COMPLETED)  # Windows takes no Ctrl+C in an endless wait.
            yield from (future.result() for future in finished)
