"""What the overlay shows."""

import itertools
import threading
from dataclasses import replace

import mss
import pytest

from poker_advisor.app.preferences import Preferences
from poker_advisor.equity.ranges import Range
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.decision import Decision
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import CALL, FOLD, Doubt
from poker_advisor.opponents.stats import Counts
from poker_advisor.session.likely_hands import read_range
from poker_advisor.session.requests import Control, Note
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import SeatStats, WindowChoice
from poker_advisor.sources.base import Status
from poker_advisor.ui import theme
from tests.ui.views import ADVICE, CLIENT, FLOP, IDLE, PREFLOP, turn

LONG = "Wide words without end, \N{PILE OF POO} and more of them. " * 60
RECAP = (Decision(FLOP, CALL, ADVICE, 1.15),)
CROWDED = turn(
    replace(FLOP, big_blind=1, to_call=987_654_321),
    Advice((Choice(CALL, 0.6, 1234.5), Choice(FOLD, 0.4, 0)), "solver", (LONG, LONG), 0.3, tuple(Doubt)),
    table=LONG,
    holding=LONG,
    beaten_by=LONG,
    hud=(SeatStats(2, Position.CO, LONG, note=LONG),) * 9,
)


def test_a_turn_shows_action_size_price_mix_and_reasons(user):
    overlay = user.show(turn(holding="top pair", beaten_by="a set"))
    wanted = {"RAISE to 9 bb", "Type 9,000", "BTN · pot 9.5 bb · call 3 bb", "Equity 71% · a call needs 24%"}
    wanted |= {"Raise 9 · 80%", "Call · 20%", "Worse hands call.", "top pair", "a set", "Following"}
    assert wanted <= set(user.texts(overlay.canvas))
    assert any("Raise to 9 bb: 80%, EV +8.25 bb" in area.tip for area in overlay.canvas.areas)
    assert not {"VERIFY", "CLOSE"} & set(user.texts(overlay.canvas))


@pytest.mark.parametrize("compact", [False, True])
def test_a_first_guess_cannot_be_taken_for_the_advice(user, compact):
    user.start(Preferences(compact=compact))
    canvas = user.show(turn(advice=replace(ADVICE, final=False))).canvas
    assert {"RAISE to 9 bb?", "FIRST GUESS"} <= set(user.texts(canvas))
    colours = {canvas.itemcget(item, "fill") for item in canvas.find_all() if canvas.type(item) != "image"}
    assert not colours & {theme.ACTION_COLOURS[ADVICE.action.kind], theme.ACTION_FILLS[ADVICE.action.kind]}


@pytest.mark.parametrize("compact", [False, True])
def test_advice_that_leans_has_the_equilibriums_action_beside_it(user, compact):
    user.start(Preferences(compact=compact))
    canvas = user.show(turn(advice=replace(ADVICE, equilibrium=CALL))).canvas
    assert {"RAISE to 9 bb", "Type 9,000", "Equilibrium: call"} <= set(user.texts(canvas))


def test_likely_hands_and_outs_show_on_request_and_make_way_for_the_next_turn(user):
    overlay = user.show(turn())
    user.click(overlay.canvas, "bars")
    assert ("One", Control.LIKELY_HANDS) in user.sent
    user.show(turn(likely=(read_range(2, Range.parse("KK, T9o"), FLOP.hole, FLOP.board),)))
    wanted = {"33% of them beat you now", "Overpair", "KK", "Draw", "67%", "T9o"}
    assert wanted | {"14 outs against those: 30% on the next card, 51% by the river"} <= set(user.texts(overlay.canvas))
    user.show(turn(PREFLOP, decision=2))
    assert overlay.page is None
    user.show(turn(mode=Mode.COACH))
    assert "bars" not in [area.name for area in overlay.canvas.areas]


def test_the_hud_shows_the_chosen_statistics_with_their_samples_and_takes_a_note(user):
    lou = Counts(
        hands=412, preflop_chances=400, vpip=136, pfr=108, three_bet=1, three_bet_chances=3, squeeze_chances=10
    )
    view = turn(hud=(SeatStats(2, Position.CO, "Lou", counts=lou), SeatStats(4, Position.SB, "New", folded=True)))
    overlay = user.show(view)
    canvas = overlay.canvas
    assert {"Lou · loose-aggressive · 412 hands", "412", "34", "27", "1/3", "New"} <= set(user.texts(canvas))
    (name,) = (
        item for item in canvas.find_all() if canvas.type(item) == "text" and canvas.itemcget(item, "text") == "Lou"
    )
    assert canvas.itemcget(name, "fill") == theme.STYLE_COLOURS["loose-aggressive"]
    user.click(canvas, "player 2", "pfr", "squeeze")
    assert "34% of 400" in user.texts(canvas)
    assert user.saved[-1].statistics == ("vpip", "three_bet", "fold_to_cbet", "aggression", "squeeze")
    user.click_on(overlay.page.entries["note"])
    user.type("Overbets\n")
    assert user.requests(Note) == [Note("Lou", "Overbets")]


def test_text_size_and_opacity_apply_at_once(user):
    overlay = user.show(turn())
    user.click(overlay.canvas, "sliders", "Text size, opacity and HUD", "75%", "150%")
    user.until(lambda: user.box(overlay.window)[2:] == (570, 450))
    assert (overlay.window.attributes("-alpha"), user.saved[-1].text_size) == (0.75, 1.5)


def test_the_recap_opens_its_hand_in_the_application_once_that_is_over(user, monkeypatch):
    opened = []
    monkeypatch.setattr("poker_advisor.ui.overlay.details.open_page", opened.append)
    recap = (replace(RECAP[0], spot=replace(FLOP, hand_id="1-7")),)
    view = replace(IDLE, client=replace(CLIENT, stores_hands=True), hand_id="1-7", recap=recap)
    for each in (view, replace(view, ended=True)):
        user.click(user.show(each).canvas, "hand 1-7")
    assert (opened, user.requests(Control.KEEP)) == (["/hand?site=stand-in&id=1-7"], [Control.KEEP])


@pytest.mark.parametrize("compact", [False, True])
def test_long_texts_neither_overlap_nor_change_the_size(user, compact):
    user.start(Preferences(compact=compact))
    waiting = replace(CROWDED, advice=None, spot=None, phase=IDLE.phase)
    choices = tuple(WindowChoice(number, LONG) for number in range(12))
    for view in (
        CROWDED,
        replace(waiting, recap=RECAP * 12, mode=Mode.COACH),
        replace(waiting, needs=LONG, status=Status(LONG, problem=True)),
        replace(waiting, notice=True),
        replace(waiting, hole=None, window_choices=choices),
    ):
        overlay = user.show(view)
        canvas = overlay.canvas
        assert user.box(overlay.window)[2:] == (380, 110 if compact else 508)
        texts = [item for item in canvas.find_all() if canvas.type(item) == "text" and canvas.itemcget(item, "text")]
        boxes = [canvas.bbox(item) for item in texts]
        assert all(left >= 0 and right <= 380 and bottom <= overlay.box[3] for left, _, right, bottom in boxes)
        for one, other in itertools.combinations(boxes, 2):
            across, down = (min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
            assert across <= 2 or down <= 4, (one, other)  # Tk's boxes have a margin.


def test_equity_a_doubt_and_a_close_call_are_shown_even_when_compact(user):
    user.start(Preferences(compact=True))
    assert {"VERIFY", "CLOSE", "Equity 30%"} <= set(user.texts(user.show(CROWDED).canvas))


def test_coach_mode_shows_the_price_but_no_advice_and_no_grid_until_the_recap(user):
    overlay = user.show(turn(PREFLOP, mode=Mode.COACH, holding="ace-jack suited"))
    shown = " ".join(user.texts(overlay.canvas))
    assert "Calling needs 38% equity" in shown and "ace-jack suited" in shown
    assert not any(word in shown.lower() for word in ("raise", "worse", "71%"))
    assert not any(area.name == "grid" or "Raise" in area.tip for area in overlay.canvas.areas)
    user.show(replace(IDLE, mode=Mode.COACH, recap=RECAP))
    assert {"Call 3 bb", "Raise to 9 bb", "1.15 bb"} <= set(user.texts(overlay.canvas))


def test_the_grid_marks_the_heros_hand_and_closes_when_the_spot_has_passed(user):
    overlay = user.show(turn(PREFLOP))
    canvas = overlay.canvas
    user.click(canvas, "grid")
    cell = user.until(lambda: next((area for area in canvas.areas if area.name == "AJs"), None))
    assert cell.tip == "AJs: fold 100%"
    frames = [item for item in canvas.find_all() if canvas.type(item) == "rectangle"]
    (mark,) = (item for item in frames if canvas.itemcget(item, "outline") == theme.WHITE)
    assert canvas.coords(mark)[:2] == [cell.box.x, cell.box.y]
    user.show(turn())
    assert "RAISE to 9 bb" in user.texts(canvas)


def test_the_notice_comes_before_any_advice_with_coach_preselected(user):
    overlay = user.show(turn(notice=True))
    shown = " ".join(user.texts(overlay.canvas))
    assert "forbid real-time advice" in shown and "RAISE" not in shown
    user.click(overlay.canvas, "Continue in coach mode", "Advice", "Continue in advice mode")
    assert user.requests(Mode) == [Mode.COACH, Mode.ADVICE]


def test_any_of_many_windows_can_be_named_from_a_compact_overlay(user):
    user.start(Preferences(compact=True))
    view = replace(IDLE, window_choices=tuple(WindowChoice(number, f"Table {number}") for number in range(8)))
    overlay = user.show(view)
    user.click(overlay.canvas, "Answer")
    user.until(lambda: overlay.canvas.winfo_height() == 300)
    user.click(overlay.canvas, "Other windows", "window 6")
    assert user.requests(WindowChoice) == [view.window_choices[6]]
    assert user.show(IDLE).box[3] == 110


def test_a_tooltip_appears_above_the_overlay_with_the_whole_text(user, table):
    reasons = ("First.", "Second.", "Only in the tooltip.")
    overlay = user.show(turn(advice=replace(ADVICE, reasons=reasons), window=table.box))
    area = next(area for area in overlay.canvas.areas if reasons[2] in area.tip)
    user.point_at(overlay.canvas, 30, area.box.centre[1])
    (tip,) = overlay.canvas.winfo_children()
    user.until(tip.winfo_viewable)
    assert tip.msg_var.get() == "\n".join(reasons)
    with mss.MSS() as screen:
        corner = (tip.winfo_rootx() + 3, tip.winfo_rooty() + 3)
        user.until(lambda: "#" + screen.grab((*corner, corner[0] + 1, corner[1] + 1)).rgb.hex() == theme.CONTROL)
    assert table.received() == []


def test_refined_advice_replaces_the_quick_one_with_no_blank_frame(user):
    quick = turn(advice=Advice((Choice(CALL, 1),), "rules", ("A fair price.",), 0.7, final=False))
    overlay = user.show(quick)
    left, top = overlay.box[:2]
    seen, done = set(), threading.Event()

    def film():
        with mss.MSS() as screen:
            while not done.is_set():
                seen.add(screen.grab((left + 10, top + 26, left + 98, top + 84)).rgb)  # The hero's cards.

    user.settle()
    camera = threading.Thread(target=film)
    camera.start()
    for _ in range(20):
        user.show(turn())
        user.show(quick)
    done.set()
    camera.join()
    assert len(seen) == 1


def test_views_from_another_thread_end_on_the_newest(user):
    views = [replace(IDLE, status=Status(f"line {number}")) for number in range(5000)]
    sender = threading.Thread(target=lambda: [user.app.show(view) for view in views])
    sender.start()
    sender.join()  # Tk is not running meanwhile, so this shows that `show` never waits for it.
    user.until(lambda: user.drawn)
    assert user.drawn == [views[-1]]
    assert "line 4999" in user.texts(user.app.overlays["One"].canvas)


def test_a_view_that_cannot_be_drawn_takes_the_old_advice_away_and_says_so(user):
    overlay = user.show(turn())
    user.app.root.on_failure = user.app.report
    user.app.show(turn(replace(FLOP, big_blind=0)))
    user.until(lambda: any(text.startswith("Something went wrong") for text in user.texts(overlay.canvas)))
    assert "RAISE to 9 bb" not in user.texts(overlay.canvas)


def test_a_mistake_of_an_earlier_hand_is_shown_between_turns_however_many_sound_plays_follow(user):
    sound = Decision(FLOP, ADVICE.action, ADVICE, 0.0)
    view = replace(IDLE, missed=(*RECAP, *[sound] * 20), recap=(sound,))
    assert {"LAST HANDS", "AJs flop", "1.15 bb"} <= set(user.texts(user.show(view).canvas))
    assert "LAST HANDS" not in user.texts(user.show(turn(missed=view.missed)).canvas)
