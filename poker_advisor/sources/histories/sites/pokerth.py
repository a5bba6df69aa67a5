"""PokerTH's logs. They are rows, not text, so each hand's text is written as PHH."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from poker_advisor.game.errors import AdvisorError
from poker_advisor.sources.clients.pokerth_log import MAX_BYTES, all_tokens, opened, session_start
from poker_advisor.sources.histories import files, values
from poker_advisor.sources.histories.builder import record_of_tokens
from poker_advisor.sources.histories.record import HandRecord, Skipped


def read(name: str, blocks: Iterator[bytes]) -> Iterator[HandRecord | Skipped]:
    """Hands have no time of their own, so all get that of the client's start, which also tells two logs apart."""
    with opened(files.whole(blocks, MAX_BYTES, "a PokerTH log"), Path(Path(name).name)) as database:
        began = values.first_time(session_start(database))
        for number, (hand_id, hand) in enumerate(groupby(all_tokens(database), lambda token: token.hand_id), 1):
            try:
                record = record_of_tokens("pokerth", list(hand), began)
            except AdvisorError as error:
                yield Skipped(name, None, f"hand {hand_id}: {error}", hand_id)
            else:
                yield replace(record, file=name, line=number)
