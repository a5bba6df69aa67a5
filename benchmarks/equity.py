"""Time the equity calculator against its peers, on one thread: `python benchmarks/equity.py`.

eval7 joins in when it is installed (`pip install eval7`). A native peer joins in with `--native PROGRAM`, where the
program reads lines of `SAMPLES BOARD RANGE RANGE...` (0 samples for exact, `-` for no board) and answers each with
`CPU_SECONDS SHOWDOWNS EQUITY EQUITY...`. Nobody's time includes start-up or reading the ranges.
"""

import argparse
import importlib
import importlib.util
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import combinations, count
from statistics import geometric_mean, median
from typing import Any

import numpy as np

from poker_advisor.equity.calculator import Method, calculate
from poker_advisor.equity.ranges import Range
from poker_advisor.equity.strength import effective_strength
from poker_advisor.equity.versus import combo_equities
from poker_advisor.game.cards import COMBOS, card_text, parse_board, parse_hole

Case = tuple[str, ...]  # A board, then the ranges.
Run = Callable[[], tuple[float, Sequence[float]]]  # Returns CPU seconds and equities.
Measure = Callable[[Run], float]

OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,ATo+,KTo+,QJo"
TIGHT = "TT+,AQs+,AKo"
NAMES = {OPEN: "open", TIGHT: "tight"}

EXACT: list[Case] = [
    ("", "AhKs", "QdQc"),
    ("", "AhKs", TIGHT),
    ("", "AhKh", "QsQd", "7c6c"),
    ("", "AK", "QQ+", "JJ,TT"),
    ("", "AhKh", "QsQd", "7c6c", "AdJs", "5d5h", "Tc9d"),
    ("Qh7h2c", "AhKh", "7s7d"),
    ("Ts7d2s", "9s8s", "random"),
    ("Kh8d3c", OPEN, OPEN),
    ("Qd6h5h", "AhQh", TIGHT, OPEN),
    ("Ks8h7s2d", OPEN, "random"),
    ("Js6h5s4d", TIGHT, TIGHT, OPEN),
    ("Kd9c6s6h2s", "AcKc", "random"),
    ("Kd9c6s6h2s", "random", "random"),
    ("Kd9c6s6h2s", TIGHT, OPEN, OPEN),
]
ONE_HAND: list[Case] = [("", "AhKs", "random"), ("", "AhKs", OPEN), ("Ts7d2s", "9s8s", OPEN)]
SAMPLED: list[Case] = [
    *ONE_HAND,
    ("", OPEN, "random"),
    ("", TIGHT, OPEN, "random"),
    ("", "AhAs", *["random"] * 5),
    ("", *[OPEN] * 6),
    ("Kh8d3c", OPEN, OPEN, "random"),
    ("Ks8h7s2d", OPEN, OPEN, OPEN, "random"),
    ("Kd9c6s6h2s", OPEN, OPEN, "random", "random"),
]
ERROR = 0.0005
RUNS = 40


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def ours(case: Case, method: Method) -> Run:
    board, ranges, seeds = parse_board(case[0]), [Range.parse(text) for text in case[1:]], count()
    return partial(timed, lambda: calculate(ranges, board, method=method, error=ERROR, seed=next(seeds)).equity)


def native(peer: "subprocess.Popen[str] | None", case: Case, samples: int) -> Run | None:
    def run() -> tuple[float, list[float]]:
        assert peer and peer.stdin and peer.stdout
        print(samples, case[0] or "-", *case[1:], file=peer.stdin, flush=True)
        seconds, _, *equities = map(float, peer.stdout.readline().split())
        return seconds, equities

    return run if peer else None


def with_eval7(case: Case, samples: int) -> Run | None:
    """eval7 plays two ranges at most. It samples one hand against a range, and is exact only on a full board."""
    if len(case) > 3 or not importlib.util.find_spec("eval7"):
        return None
    eval7 = importlib.import_module("eval7")
    cards = [eval7.Card(card_text(card)) for card in range(52)]
    known = parse_board(case[0])
    board = [cards[card] for card in known]
    heroes, villains = (
        [(cards[COMBOS[n][0]], cards[COMBOS[n][1]]) for n in np.flatnonzero(Range.parse(text).without(known).weights)]
        for text in case[1:]
    )
    villain = [(hand, 1.0) for hand in villains]
    if samples:
        sample = partial(eval7.py_hand_vs_range_monte_carlo, heroes[0], villain, board, samples)
        return partial(timed, lambda: [sample()]) if len(heroes) == 1 else None

    def play_out() -> list[float]:
        for hero in heroes:
            deck = [card for card in cards if card not in (*board, *hero)]
            for rest in combinations(deck, 5 - len(board)):
                with suppress(ZeroDivisionError):  # The run-out blocks the whole range.
                    eval7.py_hand_vs_range_exact(hero, villain, [*board, *rest])
        return []

    return partial(timed, play_out) if len(board) >= 4 or (board and len(heroes) == 1) else None


def exact_seconds(run: Run) -> float:
    times = [run()[0]]
    while len(times) < 50 and sum(times) < 0.3:
        times.append(run()[0])
    return median(times)


def sampled_seconds(run: Run) -> float:
    """The time to reach `ERROR`, judged by how the first player's equity really scatters over the runs."""
    times, equities = zip(*((seconds, found[0]) for seconds, found in (run() for _ in range(RUNS))), strict=True)
    return float(median(times) * np.var(equities, ddof=1) / ERROR**2)


def compare(
    title: str, rows: Iterator[tuple[Case, Run, list[Run | None]]], measure: Measure, measure_peer: Measure
) -> None:
    print(f"\n{title:<58}{'ms':>9}{'/ native':>10}{'/ eval7':>10}")
    ratios: list[list[float | None]] = []
    for case, run, peers in rows:
        equities = run()[1]
        if peers[0] and not np.allclose(peers[0]()[1], equities, atol=1e-9 if case in EXACT else 10 * ERROR, rtol=0):
            raise SystemExit(f"the native peer disagrees on {case}")
        seconds = measure(run)
        ratios.append([seconds / measure_peer(peer) if peer else None for peer in peers])
        label = " ".join(NAMES.get(text, text) for text in case[1:]) + (case[0] and f" on {case[0]}")
        print(f"{label:<58}{seconds * 1000:9.3f}{cells(ratios[-1])}", flush=True)
    columns = ([ratio for ratio in column if ratio] for column in zip(*ratios, strict=True))
    print(f"{'geometric mean':<67}{cells([geometric_mean(column) if column else None for column in columns])}")


def cells(ratios: Sequence[float | None]) -> str:
    return "".join(f"{ratio:10.4f}" if ratio else f"{'-':>10}" for ratio in ratios)


def time_live_calls() -> None:
    hole, flop, villain = parse_hole("9s8s"), parse_board("Ts7d2s"), Range.parse(OPEN)
    calls: dict[str, Callable[[], object]] = {
        "effective_strength, flop": partial(effective_strength, hole, flop, [villain]),
        "combo_equities, turn": partial(combo_equities, parse_board("Ts7d2sKc"), villain),
        "combo_equities, flop": partial(combo_equities, flop, villain),
    }
    print(f"\n{'Calls made for advice':<58}{'ms':>9}")
    for label, call in calls.items():
        call()
        print(f"{label:<58}{exact_seconds(partial(timed, call)) * 1000:9.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", metavar="PROGRAM")
    program = parser.parse_args().native
    with ExitStack() as stack:
        peer = None
        if program:
            pipe = subprocess.PIPE
            peer = stack.enter_context(subprocess.Popen([program], stdin=pipe, stdout=pipe, encoding="ascii"))
        exact = ((case, ours(case, Method.EXACT), [native(peer, case, 0), with_eval7(case, 0)]) for case in EXACT)
        compare("Exact", exact, exact_seconds, exact_seconds)
        sampled = (
            (case, ours(case, Method.SAMPLE), [native(peer, case, 500_000), with_eval7(case, 100_000)])
            for case in SAMPLED
        )
        compare(f"Sampled to a standard error of {ERROR:.2%}", sampled, sampled_seconds, sampled_seconds)
        # Where eval7 can sample, the calculator left to itself is exact.
        chosen = ((case, ours(case, Method.AUTO), [None, with_eval7(case, 100_000)]) for case in ONE_HAND)
        compare("Our default, exact, against sampling to that error", chosen, exact_seconds, sampled_seconds)
    time_live_calls()


if __name__ == "__main__":
    main()
