"""Starting and ending, the practice table and the manager."""

import itertools
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from poker_advisor.app.live import LiveTables
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.tokens import Acted, Kind
from poker_advisor.practice.table import BIG_BLIND, HERO, PracticeTable
from poker_advisor.session.requests import Control
from poker_advisor.session.settings import TableSettings
from poker_advisor.session.view import State
from poker_advisor.ui.display import DisplayError, require_tk
from poker_advisor.ui.overlay.placement import covers
from tests.ui.views import IDLE, turn

START = "from poker_advisor.ui.live_windows import LiveWindows\n"
START += "from poker_advisor.app.preferences import Preferences; import sys\n"


def python(script, **environment):
    command = [sys.executable, "-c", START + script]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=60)


def test_no_tk_is_a_named_error_with_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    with pytest.raises(DisplayError, match=r"no Tk: .*install"):
        require_tk()


def test_no_display_is_a_named_error(display):
    assert (
        "DisplayError: no window can be opened" in python("LiveWindows(print, Preferences(), print)", DISPLAY="").stderr
    )


def test_it_starts_without_the_heavy_libraries_and_quits_when_another_thread_asks(display):
    done = python(
        "import threading; app = LiveWindows(print, Preferences(), print)\n"
        "threading.Timer(0.1, app.quit).start(); app.run()\n"
        "app.quit(); print(sorted({'numba', 'cv2', 'numpy'} & set(sys.modules)))"
    )
    assert (done.stdout, done.stderr, done.returncode) == ("[]\n", "", 0)


def test_it_quits_even_while_a_file_dialog_is_open(display):
    done = python(
        "from poker_advisor.app.live import LiveTables; app = LiveWindows(print, Preferences(), print)\n"
        "app.open_manager(LiveTables({}, print))\n"
        "app.root.after(0, app.manager.buttons['Follow a log\\u2026'].invoke); "
        "app.root.after(1500, app.quit); app.run()"
    )
    assert (done.stdout, done.stderr, done.returncode) == ("", "", 0)


def test_closing_the_last_overlay_ends_the_app(user):
    first, second = user.show(IDLE), user.show(replace(IDLE, table="Two"))
    ended = []
    user.app.root.quit = lambda: ended.append(True)
    user.click(second.canvas, "close")
    assert user.show(turn(table="Two")) is None  # A view that was under way does not bring it back.
    assert not ended
    user.click(first.canvas, "close")
    assert ended
    assert [sent for sent in user.sent if sent[1] == Control.REMOVE] == [
        ("Two", Control.REMOVE),
        ("One", Control.REMOVE),
    ]


def sit_down(user, seats):
    table = PracticeTable(seats, seed=1, bots=("station",))
    user.app.open_practice(table, "One")
    window = user.app.practice_windows["One"]
    user.until(window.winfo_viewable)
    user.xdotool("search", "--name", "One - Advisor", "windowactivate", "--sync")
    return table, window


def next_turn(user, table, window):
    while not any(area.name == "call" for area in window.canvas.areas):
        user.xdotool("key", "space")
    return table.snapshot().spot


def test_the_hero_plays_by_typed_size_key_and_click_with_the_overlay_beside_the_table(user):
    table, window = sit_down(user, 2)
    overlay = user.show(IDLE)
    user.until(lambda: overlay.box[:2] == (window.winfo_rootx() + window.winfo_width() + 8, window.winfo_rooty()))
    next_turn(user, table, window)
    user.xdotool("key", "space", "x")
    assert "Raise to 2.5 bb" in user.texts(window.canvas)
    user.xdotool("type", "1.2")
    user.xdotool("key", "ctrl+slash", "r", "space", "Return")  # Selected, and too small to be played.
    assert "2 to 100 bb" in user.texts(window.canvas) and window._controls.entry.get() == "1.2"
    user.xdotool("key", "Up", "Return")
    spot = next_turn(user, table, window)
    advised = spot.raise_to(spot.min_raise_to + 1.3 * BIG_BLIND)
    user.show(turn(spot, Advice((Choice(advised, 1),), "rules")))
    user.click(window.canvas, "Advised", "raise")
    passive = next_turn(user, table, window).passive
    user.xdotool("key", "c")
    played = [(token.kind, token.to) for token in table.read() if isinstance(token, Acted) and token.seat == HERO]
    assert played[:2] == [(Kind.RAISE, 2.5 * BIG_BLIND), (advised.kind, advised.to)]
    assert [kind for kind, _ in played[2:]] == [passive.kind]


def test_no_two_seats_overlap_at_any_size_of_table(user):
    from poker_advisor.ui.practice.felt import seat_places

    for seats in range(2, 11):
        plates = [plate for plate, _ in seat_places(seats)]
        assert len(plates) == seats
        assert all(abs(a[0] - b[0]) >= 130 or abs(a[1] - b[1]) >= 100 for a, b in itertools.combinations(plates, 2))
    table, window = sit_down(user, 10)
    next_turn(user, table, window)
    assert {seat.name for seat in table.snapshot().seats} <= set(user.texts(window.canvas))


def open_manager(user, tables=None):
    user.app.open_manager(tables or LiveTables({}, print))
    manager = user.app.manager
    manager.geometry("+20+400")
    user.until(lambda: manager.winfo_viewable() and manager.winfo_rooty() >= 400)
    return manager


def test_the_manager_lists_tables_and_stops_starts_and_removes_the_selected_one(user):
    manager = open_manager(user)
    user.show(turn(tokens=("Lou bets 3 bb",)))
    user.show(replace(IDLE, table="{odd} [name] $x \\", state=State.STOPPED))
    rows = [tuple(manager.list.set(row).values()) for row in manager.list.get_children()]
    assert rows[0] == ("One", "On", "Ah Jh", "Jd 8h 3h", "RAISE to 9 bb", "Following")
    assert rows[1][:2] == ("{odd} [name] $x \\", "Stopped")
    assert "Worse hands call." in user.texts(manager.detail.canvas)
    assert manager.detail.stream.get("1.0", "end") == "Lou bets 3 bb\n"
    user.click_on(manager.buttons["Start"])  # Disabled while it runs.
    user.click(user.app.overlays["One"].canvas, "close")
    assert user.show(replace(IDLE, state=State.STOPPED)) is None
    user.click_on(manager.buttons["Start"])
    assert user.show(IDLE)
    user.click_on(manager.buttons["Remove"])
    assert user.requests(Control.START, Control.STOP, Control.REMOVE) == [Control.STOP, Control.START, Control.REMOVE]
    user.show(replace(IDLE, removed=True))
    assert len(manager.list.get_children()) == 1 and "One" not in user.app.overlays


def test_the_start_window_leads_to_each_thing_and_no_window_opens_on_another(user, monkeypatch):
    opened, tables = [], LiveTables({"strategy": "rules"}, print)
    monkeypatch.setattr("poker_advisor.ui.start.open_page", lambda: opened.append("application"))
    monkeypatch.setattr(tables, "follow_clients", lambda at_least_one_table: opened.append(at_least_one_table))
    app = user.app

    def choose(*names):
        app.open_start(tables)
        user.until(app.start.winfo_viewable)
        app.start.attributes("-topmost", True)
        user.click(app.start.canvas, *names)

    with tables.running([app], by_user=False):
        choose("Open the application", "Follow a client")
        choose("Several tables…")
        choose("2 seats", "Typical players", "Practise")
        choose("Enter hands")
        user.until(
            lambda: len(app.overlays) == 2 and all(each.window.winfo_viewable() for each in app.overlays.values())
        )
    assert (opened, app.start) == (["application", True, False], None)
    assert {"You", "Ada", "typical player"} <= set(user.texts(app.practice_windows["Practice"].canvas))
    assert len(app.practice_windows["Practice"]._table.snapshot().seats) == 2
    windows = app.manager, app.practice_windows["Practice"], app.overlays["Practice"].window
    boxes = [user.box(window) for window in windows]
    assert not any(covers(one, [other]) for one, other in itertools.combinations(boxes, 2)), boxes


def test_settings_are_checked_and_then_sent(user):
    manager = open_manager(user)
    user.show(IDLE)
    user.click_on(manager.buttons["Settings…"])
    form = manager.winfo_children()[-1]
    form.fields["hero"].insert(0, "Zoë")
    form.fields["big_blind"].insert(0, "2.5")
    form.fields["rake"].insert(0, "4,5% 3")
    form.switches["recover"].set(False)
    form.submit()
    assert "whole number" in form.problem.cget("text")
    form.fields["big_blind"].delete(1, "end")
    form.submit()
    assert user.requests(TableSettings) == [
        replace(IDLE.settings, hero="Zoë", big_blind=2, rake=(4.5, 3), recover=False)
    ]


def test_the_form_keeps_a_tables_prizes_and_refuses_those_that_cannot_be(user):
    manager, settings = open_manager(user), replace(IDLE.settings, payouts="50,30,20", bounty="5", players_left=40)
    user.show(replace(IDLE, settings=settings))
    manager.buttons["Settings…"].invoke()
    form = manager.winfo_children()[-1]
    form.fields["payouts"].insert(0, "1,")
    form.submit()
    assert "must not rise" in form.problem.cget("text")
    form.fields["payouts"].delete(0, 2)
    form.submit()
    assert user.requests(TableSettings) == [settings]


def test_a_table_that_cannot_be_added_says_why(user):
    class Full(LiveTables):
        def add(self, table):
            raise AdvisorError(f"no room for {len(table.snapshot().seats)} seats")

    manager = open_manager(user, Full({}, print))
    user.click_on(manager.buttons["Practise"])
    assert manager.message.cget("text") == "no room for 6 seats"
