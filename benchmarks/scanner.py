"""Times the scanner beside Tesseract, or counts its hits in labelled pictures or in drawn tables.

python -m benchmarks.scanner [--picture TABLE.png] [--labels FOLDER/labels.jsonl] [--drawn COUNT]
"""

import argparse
import json
import math
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2

from poker_advisor.game.cards import cards_text
from poker_advisor.vision import ocr
from poker_advisor.vision.capture import crop, load_image
from poker_advisor.vision.patches import Pixels
from poker_advisor.vision.reader import Reader
from poker_advisor.vision.scan import Verdict
from poker_advisor.vision.scanner import CardScanner
from poker_advisor.vision.table.amounts import parse_amount
from poker_advisor.vision.table.roles import Role
from poker_advisor.vision.templates import Templates
from tests.vision.pictures import bgr, facing_a_bet, table
from tools.tables.examples import drawn_table
from tools.tables.words import plain

_NEED_NOT_BE_READ = {"dimmed", "win-banner"}


def _median_ms(job: Callable[[], object], runs: int, clock: Callable[[], float] = time.perf_counter) -> float:
    job()
    seconds = []
    for _ in range(runs):
        start = clock()
        job()
        seconds.append(clock() - start)
    return 1000 * statistics.median(seconds)


def speed(scanner: CardScanner, reader: Reader, image: Pixels) -> None:
    pair = reader.table(image).pair
    if pair is None:
        raise SystemExit("The picture shows no hero's cards.")
    empty = image.copy()
    crop(empty, pair.box)[:] = 0
    busy = cv2.resize(bgr(facing_a_bet()), (1350, 960), interpolation=cv2.INTER_CUBIC)
    jobs = {
        "both cards at a known place": (lambda: reader.near(image, pair), 40),
        "whole window, cards and button": (lambda: scanner.read_image(image), 10),
        "whole window with no cards": (lambda: scanner.read_image(empty), 5),
        "whole table, with amounts": (lambda: scanner.read_table(busy), 10),
    }
    peer = None
    if tesseract := ocr.engines().get("Tesseract"):
        peer = _median_ms(lambda: tesseract(crop(image, pair.box)), 5)
        print(f"{'Tesseract, one call on both cards':34} {peer:7.1f} ms")
    for name, (job, runs) in jobs.items():
        took, cpu = _median_ms(job, runs), _median_ms(job, runs, time.process_time)
        print(
            f"{name:34} {took:7.1f} ms, {cpu:6.1f} ms of CPU" + (f"  {took / peer:.2f} of Tesseract's" if peer else "")
        )


def accuracy(scanner: CardScanner, labels: Path) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in map(json.loads, labels.read_text("utf-8").splitlines()):
        if row["kind"] == "single":
            continue
        scan = scanner.read_image(load_image(labels.parent / row["file"]), region=row["kind"] == "hole")
        right, accepted = (scan.cards and cards_text(scan.cards)) == row["cards"], scan.verdict is Verdict.ACCEPT
        lit, button = bool(row["cards"]) and not _NEED_NOT_BE_READ & set(row["tags"]), row.get("button")
        found = bool(button and scan.button and math.dist(button, scan.button) < 15)
        facts = {"pictures": True, "hands": lit, "right": lit and right, "accepted": lit and accepted}
        facts |= {"accepted wrongly": accepted and not right, "buttons": bool(button), "found": found}
        for client in (row["theme"].split("-")[0], "all"):
            counts[client].update({name: int(fact) for name, fact in facts.items()})
    for client, count in sorted(counts.items()):
        print(f"{client:12}", ", ".join(f"{number} {name}" for name, number in count.items()))


def drawn_accuracy(scanner: CardScanner, tables: int) -> None:
    """Training starts at a seed of a million, so no network has seen these."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for scene, image in map(drawn_table, range(tables)):
        read, holders = scanner.read_table(image), sum(text.holds_cards for text in scene.texts)
        answers = {Role.POT: [read.pot], Role.STACK: [seat.stack for seat in read.seats], Role.BET: read.bets}
        for role, values in answers.items():
            printed = (parse_amount(plain(text.text)) for text in scene.texts if text.role is role)
            truth = Counter(amount.value if amount else 0 for amount in printed)
            given = Counter(value for value in values if value is not None)
            counts[role.name].update(drawn=truth.total(), right=(given & truth).total(), wrong=(given - truth).total())
        if holders > 1:
            counts["IN HAND"].update(drawn=1, right=read.in_hand == holders, wrong=read.in_hand not in (holders, None))
    for name, count in counts.items():
        print(f"{name:8}", ", ".join(f"{number:d} {what}" for what, number in count.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, help="a table to time, scaled to 1920x1080 (default: a drawn one)")
    parser.add_argument("--labels", type=Path)
    parser.add_argument("--drawn", type=int, metavar="COUNT", help="needs the fonts of tools/cards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scanner = CardScanner(Path(scratch, "none.json"), Path(scratch))
        if options.labels:
            accuracy(scanner, options.labels)
            return
        if options.drawn:
            drawn_accuracy(scanner, options.drawn)
            return
        if options.picture:
            image = cv2.resize(load_image(options.picture), (1920, 1080), interpolation=cv2.INTER_CUBIC)
        else:
            image = bgr(table("Ah7s", board="KdTs2c", size=(1920, 1080), button=(0.35, 0.55)))
        speed(scanner, Reader(Templates(Path(scratch))), image)


if __name__ == "__main__":
    main()
