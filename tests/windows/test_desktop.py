import ctypes
import json
import subprocess
import sys
import threading
from ctypes import wintypes
from pathlib import Path

import pytest

from poker_advisor.app.live import LiveTables
from poker_advisor.app.preferences import Preferences
from poker_advisor.session.requests import Control
from poker_advisor.ui.hotkeys.windows import WindowsGrabs
from poker_advisor.ui.overlay.page import WIDTH
from poker_advisor.vision.capture import grab
from poker_advisor.vision.windows import find_window, list_windows
from tests.pokerth_client import wait_for
from tests.ui.conftest import User
from tests.ui.views import IDLE, turn
from tests.vision import pictures

TITLE = "Стол Ærø - No Limit Hold'em"
PICTURE = pictures.table("Ah7c")
VK_F2, WM_HOTKEY, SW_MINIMIZE, LEFT_DOWN, LEFT_UP = 0x71, 0x312, 6, 2, 4
GWL_EXSTYLE, WS_EX_NOACTIVATE = -20, 0x08000000
UNDER_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")

user32 = ctypes.WinDLL("user32")


@pytest.fixture
def open_table(folder):
    processes = []
    PICTURE.save(folder / "table.png")

    def open_table(title=TITLE, x=100, y=100):
        command = [sys.executable, Path(__file__).with_name("table.py"), title, folder / "table.png", str(x), str(y)]
        processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        return find_window(int(processes[-1].stdout.readline()))

    yield open_table
    for process in processes:
        process.communicate()


@pytest.fixture
def user():
    user = User()
    user.start()
    yield user
    user.stop()
    assert user.failures == []


def focused():
    title = ctypes.create_unicode_buffer(100)
    user32.InternalGetWindowText(user32.GetForegroundWindow(), title, len(title))
    return title.value


def click(user, x, y):
    user32.SetCursorPos(round(x), round(y))
    for event in (LEFT_DOWN, LEFT_UP):
        user.settle()
        user32.mouse_event(event, 0, 0, 0, 0)


def test_a_table_is_found_by_its_title_and_captured_pixel_for_pixel(open_table):
    table = open_table()
    assert [(window.id, window.title) for window in list_windows("стол ærø")] == [(table.id, TITLE)]
    assert (table.rect.width, table.rect.height) == PICTURE.size
    wait_for(lambda: (grab(table.rect) == pictures.bgr(PICTURE)).all(), "the same pixels")


def test_a_covered_table_and_a_minimised_one_are_known_as_such(open_table):
    table, other = open_table(), open_table("Lobby", 500, 300)
    assert find_window(table.id).covers == (other.rect.overlap(table.rect),)
    user32.ShowWindow(wintypes.HWND(table.id), SW_MINIMIZE)
    wait_for(lambda: find_window(table.id).minimised, "the table to be minimised")


def test_scan_reads_the_cards_of_an_open_window_and_saves_its_picture(open_table, poker_live, folder):
    open_table()
    row = json.loads(poker_live("scan", "--window", "Стол", "--json", "--debug", folder / "seen").stdout)
    assert (row["window"], row["cards"]) == (TITLE, "Ah7c")
    assert list((folder / "seen").glob("*.png"))


def test_the_overlay_has_the_size_of_its_monitors_scale_in_real_pixels(user):
    overlay, awareness, rect = user.show(turn()), ctypes.c_int(), wintypes.RECT()
    ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(awareness))
    frame = wintypes.HWND(int(overlay.window.wm_frame(), 16))
    user32.GetWindowRect(frame, ctypes.byref(rect))
    assert awareness.value == 2  # Per monitor.
    assert rect.right - rect.left == pytest.approx(WIDTH * user32.GetDpiForWindow(frame) / 96, abs=1)


def test_the_table_keeps_the_focus_when_the_overlay_opens_and_when_its_button_is_clicked(user, open_table):
    table = open_table()
    user.until(lambda: focused() == TITLE)
    overlay = user.show(turn(hole=None, advice=None, window=table.rect))
    assert focused() == TITLE
    assert overlay.box[0] >= table.rect.right
    x, y = next(area for area in overlay.canvas.areas if area.name == "shrink").box.centre
    click(user, overlay.box[0] + overlay.canvas.pixels(x), overlay.box[1] + overlay.canvas.pixels(y))
    user.until(lambda: user.saved and user.saved[-1].compact)
    assert user32.GetWindowLongW(int(overlay.window.wm_frame(), 16), GWL_EXSTYLE) & WS_EX_NOACTIVATE
    assert focused() == TITLE or UNDER_WINE  # Wine 8 gives a clicked window the focus in spite of that style.


def test_the_overlay_refuses_the_focus_at_any_opacity(user):
    overlay = user.show(turn())
    for opacity in (0.75, 1):
        overlay.shared.set_preferences(Preferences(opacity=opacity))
        user.settle()
        assert overlay.window.attributes("-alpha") == pytest.approx(opacity, abs=0.01)
        assert user32.GetWindowLongW(int(overlay.window.wm_frame(), 16), GWL_EXSTYLE) & WS_EX_NOACTIVATE


def test_hotkeys_are_held_while_an_overlay_is_open_and_let_go_after(user):
    rival = WindowsGrabs(print)
    user.show(IDLE)
    assert rival.hold(["F2", "F3", "F4", "F5"]) == {"F2", "F3", "F4"}
    user.stop()
    assert rival.hold(["F2", "F3", "F4"]) == set()
    rival.close()


def test_the_message_of_a_hotkey_reaches_the_table(user):
    """The message is posted, because a real press of a registered key crashes Wine 8."""
    user.show(IDLE)
    (listener,) = (thread for thread in threading.enumerate() if thread.name == "hotkeys")
    user32.PostThreadMessageW(listener.native_id, WM_HOTKEY, VK_F2, VK_F2 << 16)
    assert user.until(lambda: user.requests(Control.SCAN)) == [Control.SCAN]


def test_the_start_window_leads_to_manual_entry_which_takes_a_hand(user):
    def press(*keys):
        for key in keys:
            user.until(user.app.root.focus_get).event_generate(f"<Key-{key}>")

    tables = LiveTables({"strategy": "rules"}, print)
    user.app._shared.send = tables.send
    with tables.running([user.app], by_user=False):
        user.app.open_start(tables)
        user.settle()
        user.app.start.focus_force()
        press("3")
        overlay = user.until(lambda: user.app.overlays.get("Manual entry"))
        user.until(lambda: overlay.page and overlay.has_keyboard)
        press("1", "slash", "2", "Return", *"ahadr6", "Return")
        user.until(lambda: "BTN · pot 4.5 bb · call 3 bb" in user.texts(overlay.canvas))


def test_practice_plays_by_itself_in_its_windows(folder):
    command = [sys.executable, "-m", "poker_live", "practice", "--autoplay", "--ui", "tk", "--json", "--seats", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            rows = [json.loads(process.stdout.readline()) for _ in range(3)]
            titles = [window.title for window in list_windows("practice")]
        finally:
            process.terminate()
    assert all(row["advice"]["action"] for row in rows)
    assert titles
