"""The real hands that the shipped model is fitted to, and the sessions that are left out to judge it."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from poker_advisor.game.hand import Hand
from poker_advisor.opponents.lines import Line, lines_of
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.sources.histories.record import HandRecord

FOLD_COUNT = 5


class Population(NamedTuple):
    """Lines in the order of their hands."""

    taught: list[Line]
    left_out: list[Line]


def records_in(folder: Path) -> Iterator[HandRecord]:
    return (each for each in read_histories(sorted(folder.glob("*.phhs.gz"))) if isinstance(each, HandRecord))


def fold_of(record: HandRecord) -> int:
    """All the hands of one session are in the same fold."""
    return zlib.crc32(f"{record.site} {record.table}".encode()) % FOLD_COUNT


def named_lines(record: HandRecord) -> list[Line]:
    """A name begins with its site."""
    return [line._replace(name=f"{record.site} {line.name}") for line in lines_of(Hand.replay(record.tokens))]


def population_of(records: Iterable[HandRecord]) -> Population:
    """The first fold is left out."""
    found = Population([], [])
    for record in records:
        (found.taught if fold_of(record) else found.left_out).extend(named_lines(record))
    return found
