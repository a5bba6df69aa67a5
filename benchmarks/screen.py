"""Counts the turns that `watch --screen` gets right in real PokerTH, and its share of a core. Linux only.

xvfb-run -s "-ac -screen 0 1600x1000x24" sh -c "openbox & python -m benchmarks.screen --size 1024 600"
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.pokerth_client import PokerTH
from tests.screen_game import turns, watching


def _cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text("ascii").rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hands", type=int, default=50)
    parser.add_argument("--size", type=int, nargs=2, default=(1024, 600))
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--deck", choices=("2c", "4c"), default="2c")
    parser.add_argument("--save-frames")
    options = parser.parse_args()
    table = {"deck": options.deck, "size": tuple(options.size), "players": options.players, "GameSpeed": 11}
    saving = ("--save-frames", options.save_frames) if options.save_frames else ()
    counts: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory() as scratch,
        PokerTH(Path(scratch, "client"), os.environ["DISPLAY"], RaiseSmallBlindEveryHands=25, **table) as client,
        watching(Path(scratch, "advisor"), *saving) as (advisor, rows),
    ):
        client.new_game()
        began = None
        for truth, printed in turns(client, rows, Random(1), options.hands):
            began = began or (time.monotonic(), _cpu_seconds(advisor.pid))
            right = printed and all(printed[key] == value for key, value in truth.items())
            outcome = "no advice" if not (printed and printed["advice"]) else "right" if right else "wrong"
            counts[outcome] += 1
            if outcome != "right":
                print(outcome, truth, printed, flush=True)
        share = (_cpu_seconds(advisor.pid) - began[1]) / (time.monotonic() - began[0]) if began else 0
    print(f"{options.hands} hands, {counts.total()} turns: {dict(counts)}; {share:.0%} of a core")


if __name__ == "__main__":
    main()
