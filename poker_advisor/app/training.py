"""The drills and study, on the mistakes that reviews have stored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from poker_advisor.app.folders import data_folder
from poker_advisor.app.review import open_reviews
from poker_advisor.coach.drills.trainer import DrillTable, Progress, Trainer
from poker_advisor.store.drills import FILE_NAME, DrillStore
from poker_advisor.store.reviews import ReviewStore


@contextmanager
def open_trainer(
    table: DrillTable, hero: str | None, seed: int | None, warn: Callable[[str], None]
) -> Iterator[Trainer]:
    """With `hero`, only that player's mistakes are asked."""
    with open_reviews() as reviewed:
        mistakes = reviewed.mistakes(hero=hero)
    if hero is not None and not mistakes:
        warn(f"No review has found a mistake by {hero[:40]!r}.")
    with _open_drills() as store:
        yield Trainer(store, mistakes, table, Random(seed), _now)


def stored_progress(reviewed: ReviewStore, hero: str | None) -> Progress:
    """The mistakes that were never asked may be many thousands, so they are only counted."""
    with _open_drills() as store:
        asked = reviewed.mistakes_among(store.cards(), hero)
        progress = Trainer(store, asked, DrillTable(), Random(), _now).progress()
    return replace(progress, backlog=replace(progress.backlog, new=reviewed.count_mistakes(hero) - len(asked)))


def _open_drills() -> DrillStore:
    return DrillStore(data_folder() / FILE_NAME)


def _now() -> datetime:
    return datetime.now(UTC)
