"""Start-up, latency, stalls, memory and idle cost of `poker-live watch`, beside a bare Tk window that echoes the log.

xvfb-run python -m benchmarks.live
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.overlay_probe import probed
from tests.pokerth_client import wait_for
from tests.session.traffic import mixed_lines

# The least that any such program must do: notice the write, and put some text on the screen.
BARE = """if True:
    import os, sys, time, tkinter
    from watchdog.events import FileSystemEventHandler
    from watchdog.observers import Observer
    root = tkinter.Tk(); label = tkinter.Label(root); label.pack(); root.update()
    print(time.monotonic(), flush=True)
    def draw():
        label["text"] = os.path.getsize(sys.argv[1]); root.update_idletasks(); root.winfo_pointerxy()
        print(time.monotonic(), flush=True)
    handler = FileSystemEventHandler()
    handler.on_modified = lambda event: event.is_directory or root.after(0, draw)
    observer = Observer(); observer.schedule(handler, os.path.dirname(sys.argv[1])); observer.start()
    root.mainloop()
"""


def cpu_seconds(pid):
    return sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def is_quiet(pid):
    before = cpu_seconds(pid)
    time.sleep(1)
    return cpu_seconds(pid) - before < 0.1


def bare(folder):
    log, began, delays = folder / "bare.log", time.monotonic(), []
    log.touch()
    with (
        subprocess.Popen([sys.executable, "-c", BARE, log], stdout=subprocess.PIPE) as process,
        log.open("ab", 0) as file,
    ):
        start = float(process.stdout.readline()) - began
        time.sleep(0.5)
        for _ in range(50):
            written = time.monotonic()
            file.write(b"line\n")
            delays.append(float(process.stdout.readline()) - written)
            time.sleep(0.02)
        process.terminate()
    return start, delays


def advisor(folder, *, tables, hands, pause):
    """A player thinks for `pause` seconds, and the lines that follow from an action are written together."""
    log, rng, began, written = folder / f"{tables}" / "PokerStars.log.0", random.Random(1), time.monotonic(), []
    log.parent.mkdir()
    log.touch()
    with probed(folder, "watch", "--log", log, "--mode", "advice") as overlay, log.open("ab", 0) as file:
        start = wait_for(overlay.latest, "the window") and overlay.frames[0]["time"] - began
        wait_for(lambda: "Following" in overlay.latest()["status"], "the kernels", seconds=300)
        for line in list(mixed_lines(rng, tables, hands)):
            time.sleep(pause if "MSG_0020" in line.text or "Action Complete" in line.text else 0)
            now = time.monotonic()
            file.write(f"{line.text}\n".encode())
            written += [(now, line.turn.hand_id)] if line.turn else []
            time.sleep(0.2 if line.turn else 0)
        wait_for(lambda: is_quiet(overlay.process.pid), "the last recaps to be solved", seconds=120)
        busy = cpu_seconds(overlay.process.pid)
        time.sleep(5)
        idle = (cpu_seconds(overlay.process.pid) - busy) / 5
        frames = [frame for frame in overlay.read() if frame["action"]]
        stall = max(frame["stall"] for frame in overlay.frames if frame["time"] > written[0][0])
        peak_mb = int(Path(f"/proc/{overlay.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    shown = ((f["time"] - at for f in frames if f["time"] > at and f["hand_id"] == hand) for at, hand in written)
    return start, [next(delays, float("inf")) for delays in shown], idle, stall, peak_mb


def summary(delays):
    return (
        f"median {statistics.median(delays) * 1000:.1f} ms, p95 {statistics.quantiles(delays, n=20)[-1] * 1000:.1f} ms"
    )


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["POKER_ADVISOR_HOME"] = scratch
        bare_start, bare_delays = bare(Path(scratch))
        print(f"bare Tk:   window in {bare_start:.2f} s; {summary(bare_delays)}")
        for tables, hands in ((1, 24), (12, 24)):
            start, delays, idle, stall, peak_mb = advisor(Path(scratch), tables=tables, hands=hands, pause=0.1)
            ratio = statistics.median(delays) / statistics.median(bare_delays)
            print(
                f"{tables:2} tables: window in {start:.2f} s ({start / bare_start:.1f}x); {len(delays)} turns, "
                f"{summary(delays)} ({ratio:.1f}x); longest stall {1000 * stall:.0f} ms; {peak_mb:.0f} MB; "
                f"idle {idle:.2%} of a core"
            )


if __name__ == "__main__":
    main()
