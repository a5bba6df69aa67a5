"""Runs the real `poker-live`, and writes what each overlay shows to a file: `overlay_probe.py FILE ARGS...`."""

import json
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import Popen


def main():
    from poker_advisor.cli.main import main as poker_live
    from poker_advisor.game.cards import cards_text
    from poker_advisor.ui import live_windows

    class Probed(live_windows.LiveWindows):
        def __init__(self, *arguments):
            super().__init__(*arguments, on_drawn=self.note)
            self.stall, self.beating_until = 0, None

        def beat(self, due):
            """Notes how late Tk's thread is, but rests a second after the last frame, to leave the idle cost alone."""
            now = time.monotonic()
            self.stall = max(self.stall, now - due)
            if now < self.beating_until:
                self.root.after(10, self.beat, now + 0.01)
            else:
                self.beating_until = None

        def note(self, view):
            now, overlay = time.monotonic(), self.overlays.get(view.table)
            if self.beating_until is None:
                self.root.after(0, self.beat, now)
            stall, self.stall, self.beating_until = self.stall, 0, now + 1
            canvas = overlay and overlay.canvas
            items = [item for item in canvas.find_all() if canvas.type(item) == "text"] if canvas else []
            areas = canvas.areas if canvas and view.proposal else ()
            frame = {
                "time": now,
                "stall": stall,
                "table": view.table,
                "hand_id": view.hand_id,
                "decision": view.decision,
                "hole": cards_text(view.hole or ()),
                "board": cards_text(view.board),
                "to_call": view.spot and view.spot.to_call,
                "pot": view.spot and view.spot.pot.likely,
                "stack": view.spot and view.spot.me.stack,
                "hud": {seat.name: seat.counts and seat.counts.hands for seat in view.hud},
                "action": view.advice and view.advice.action.kind,
                "final": bool(view.advice and view.advice.final),
                "yes": next((place_of(canvas, area) for area in areas if area.name == "Yes"), None),
                "status": view.status.text,
                "texts": [canvas.itemcget(item, "text") for item in items],
            }
            print(json.dumps(frame), file=frames, flush=True)

    live_windows.LiveWindows = Probed
    with Path(sys.argv.pop(1)).open("w", encoding="utf-8") as frames:
        poker_live()


def place_of(canvas, area):
    x, y = map(canvas.pixels, area.box.centre)
    return round(canvas.winfo_rootx() + x), round(canvas.winfo_rooty() + y)


class Probe:
    def __init__(self, process, path):
        self.process, self.frames, self._file, self._partial = process, [], path.open(encoding="utf-8"), ""

    def read(self):
        """Every frame drawn so far."""
        assert self.process.poll() is None, "poker-live has exited"
        *lines, self._partial = (self._partial + self._file.read()).split("\n")
        self.frames += map(json.loads, lines)
        return self.frames

    def latest(self):
        return frames[-1] if (frames := self.read()) else {}


@contextmanager
def probed(folder, *arguments, **options):
    path = Path(folder) / "frames.jsonl"
    path.write_text("", encoding="utf-8")
    command = [sys.executable, __file__, str(path), *map(str, arguments)]
    with Popen(command, **options) as process:
        probe = Probe(process, path)
        try:
            yield probe
        finally:
            probe._file.close()
            process.terminate()


if __name__ == "__main__":
    main()
