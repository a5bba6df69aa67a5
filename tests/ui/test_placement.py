import json
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict, replace

import mss

from poker_advisor.app.preferences import Command, Preferences, read_preferences
from poker_advisor.session.requests import OverlayMoved
from poker_advisor.ui import theme
from poker_advisor.ui.overlay.placement import beside, on_screen
from poker_advisor.vision.geometry import Rect
from tests.conftest import ROOT
from tests.ui.views import IDLE, turn

SIZE = (380, 300)
MONITORS = [Rect(0, 0, 1920, 1080), Rect(-1280, 400, 1280, 720)]


def test_a_place_on_any_monitor_is_kept_and_one_between_them_is_pulled_in():
    assert on_screen((-1000, 500), SIZE, MONITORS) == (-1000, 500)
    assert on_screen((-1000, 100), SIZE, MONITORS) == (-1000, 400)
    assert on_screen((-1000, 500), SIZE, MONITORS[:1]) == (0, 500)


def test_the_overlay_goes_right_of_the_table_then_left_then_anywhere_free_and_last_into_its_corner():
    assert beside(Rect(500, 100, 800, 600), SIZE, MONITORS) == (1308, 100)
    assert beside(Rect(1000, 100, 800, 600), SIZE, MONITORS) == (612, 100)
    assert beside(Rect(0, 0, 960, 540), SIZE, MONITORS[:1], others=[Rect(960, 0, 960, 540)]) == (968, 548)
    assert beside(Rect(0, 0, 960, 1080), SIZE, MONITORS[:1], others=[Rect(960, 0, 960, 1080)]) == (572, 8)


def test_preferences_survive_json_and_spoilt_ones_fall_back():
    chosen = Preferences(
        True, {Command.SCAN: "F7", Command.CLEAR: None, Command.COMPACT: "F4", Command.TYPE: "F6"}, {"A": (-5, 7)}
    )
    assert read_preferences(json.loads(json.dumps(asdict(chosen)))) == (chosen, [])
    spoilt = {"compact": "no", "hotkeys": {"scan": "Enter"}, "places": {"A": [1], "B": "12"}, "offsets": 3}
    assert read_preferences(spoilt)[0] == read_preferences(None)[0] == Preferences()


def test_a_dragged_overlay_follows_its_table_and_starts_there_next_time(user):
    overlay = user.show(replace(IDLE, window=Rect(100, 200, 600, 400)))
    assert overlay.box == (708, 200, *SIZE)
    user.drag((708 + 150, 212), (708 + 170, 312))
    user.show(replace(IDLE, window=Rect(300, 100, 600, 400)))
    assert user.requests(OverlayMoved)[-1] == OverlayMoved((928, 200, *SIZE))
    user.start(user.saved[-1])
    assert user.show(replace(IDLE, window=Rect(0, 0, 600, 400))).box == (628, 100, *SIZE)
    assert user.show(replace(IDLE, table="No window")).box == (728, 408, *SIZE)


def test_a_place_on_a_monitor_that_is_gone_comes_back_and_overlays_do_not_hide_each_other(user):
    user.start(Preferences(places={IDLE.client.name: (5000, -900)}))
    assert user.show(IDLE).box == (1920 - 380, 0, *SIZE)
    assert user.show(replace(IDLE, table="Two")).box == (1920 - 768, 0, *SIZE)


def test_it_stays_above_a_table_that_is_clicked(user, table):
    user.start(Preferences(places={IDLE.client.name: (200, 300)}))
    user.show(IDLE)
    user.xdotool("mousemove", 150, 280, "click", 1)
    assert table.received() == ["click"]
    with mss.MSS() as screen:
        assert "#" + screen.grab((400, 480, 401, 481)).rgb.hex() == theme.BACKGROUND


def test_a_desktop_at_twice_the_density_gets_twice_the_pixels_and_the_same_text(user, display):
    from Xlib import Xatom
    from Xlib.display import Display

    script = (
        "from poker_advisor.ui.live_windows import LiveWindows\n"
        "from poker_advisor.app.preferences import Preferences\n"
        "from tests.ui.views import turn\n"
        "app = LiveWindows(lambda *sent: None, Preferences(), print)\n"
        "app.show(turn()); app.root.update(); app.root.update()\n"
        "from poker_advisor.ui.theme import HUGE; overlay = app.overlays['One']\n"
        "print(*overlay.box[2:], overlay.canvas.measure('RAISE to 9 bb', HUGE))"
    )
    with closing(Display(display)) as server:  # Xft reads the setting once in a process, hence a new one.
        server.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t192\n")
        server.sync()
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False, cwd=ROOT)
        server.screen().root.delete_property(Xatom.RESOURCE_MANAGER)
        server.sync()
    width, height, text = map(float, done.stdout.split())
    assert (width, height) == (760, 600)
    assert abs(text - user.show(turn()).canvas.measure("RAISE to 9 bb", theme.HUGE)) < 8
