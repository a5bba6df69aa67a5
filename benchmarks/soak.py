"""Twelve tables through the real tail, with rotation and faults: is any turn lost, repeated or at the wrong table?

python -m benchmarks.soak [HANDS [STRATEGY]]
"""

import gc
import logging
import os
import queue
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from poker_advisor.session.pauses import short_pauses
from poker_advisor.session.services import Output, Services
from poker_advisor.session.session import Session
from poker_advisor.session.settings import Mode, TableSettings
from poker_advisor.sources.discovery import open_source
from poker_advisor.store.journal import Journal
from poker_advisor.store.journal_writer import JournalWriter
from poker_advisor.strategy.registry import get_strategy
from tests.session.traffic import facts, mixed_lines

TABLES = 12
IN_FLIGHT = 8  # Turns written before their answers are awaited.


class Faulty(Output):
    """A strategy and an output, both of which fail now and then."""

    def __init__(self, strategy, faults):
        self.strategy, self.decisions, self.faults, self.rng = (
            get_strategy(strategy),
            queue.SimpleQueue(),
            faults,
            random.Random(2),
        )

    def advise(self, spot, context):
        self.sometimes_fail("strategy errors")
        return self.strategy.advise(spot, context)

    def decided(self, decision):
        self.decisions.put(decision)
        self.sometimes_fail("output errors")

    def sometimes_fail(self, name):
        if self.rng.random() < 0.002:
            self.faults[name] += 1
            raise RuntimeError("injected")


class Writer:
    def __init__(self, path, faults):
        self.path, self.faults, self.rng, self.file = path, faults, random.Random(3), path.open("ab", 0)

    def write(self, text):
        data, chance = f"{text}\r\n".encode(), self.rng.random()
        if chance < 0.001:
            self.faults["torn writes"] += 1
            data, chance = "Чат: късмет\r\n".encode() + data, self.rng.randrange(1, len(data))
            self.file.write(data[:chance])
            time.sleep(0.005)
            data = data[chance:]
        elif chance < 0.00105:
            self.faults["overlong lines"] += 1
            self.file.write(b"x" * 100_000 + b"\r\n")
        elif chance < 0.0011 and self.file.tell() > 200_000:
            self.faults["renames"] += 1
            self.file.close()
            self.path.replace(self.path.with_suffix(".1"))
            self.file = self.path.open("ab", 0)
        self.file.write(data)


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def soak(folder, hands=20_000, strategy="rules"):
    faults, counts, waiting, homes = Counter(), Counter(), Counter(), {}
    faulty, writer, journal = (
        Faulty(strategy, faults),
        Writer(folder / "PokerStars.log.0", faults),
        JournalWriter(folder / "journal"),
    )
    session = Session([faulty], Services({"faulty": faulty}, journal=journal))
    session.add(open_source(writer.path), TableSettings(Mode.ADVICE, "faulty", budget_seconds=0, scan=False))
    session.catch_up()

    def collect(at_most):
        while waiting.total() > at_most:
            try:
                decision = faulty.decisions.get(timeout=120)
            except queue.Empty:
                counts["lost"] += waiting.total()
                waiting.clear()
                return
            key, hand = facts(decision.spot), decision.spot.hand_id
            counts["repeated or invented"] += key not in waiting
            counts["at the wrong table"] += homes.setdefault(hand, decision.table) != decision.table
            waiting[key] -= 1
            if waiting[key] <= 0:
                del waiting[key]
            if len(homes) > 1000:
                del homes[next(iter(homes))]

    warm = None
    for line in mixed_lines(random.Random(1), TABLES, hands):
        writer.write(line.text)
        if line.turn:
            counts["turns"] += 1
            waiting[facts(line.turn)] += 1
            collect(IN_FLIGHT)
            warm = warm or (resident_mb() if int(line.turn.hand_id) > 1000 + hands // 10 else None)
    collect(0)
    end, tables = resident_mb(), len(session.views())
    gc.unfreeze()
    dead = gc.collect()
    session.stop()
    journal.close()
    counts["repeated or invented"] += faulty.decisions.qsize()
    print(f"{hands:,} hands on {tables} tables, with {dict(faults)}")
    print({name: counts[name] for name in ("turns", "lost", "repeated or invented", "at the wrong table")})
    with Journal(folder / "journal") as written:
        print(f"{sum(1 for _ in written.entries()):,} journal entries")
    print(f"memory {warm:.0f} MB after a tenth, {end:.0f} MB at the end ({end / warm - 1:+.1%})")
    print(f"{dead:,} objects in dead cycles")


if __name__ == "__main__":
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch, short_pauses():
        soak(Path(scratch), *map(int, sys.argv[1:2]), *sys.argv[2:])
