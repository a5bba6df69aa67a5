"""Cards, corrections and scanner controls, and who has the keyboard meanwhile."""

from dataclasses import replace

from poker_advisor.game.cards import parse_cards
from poker_advisor.game.positions import Position
from poker_advisor.session.requests import Calibrate, Control, EnterCards
from poker_advisor.session.settings import TableSettings
from poker_advisor.session.view import Corrections
from poker_advisor.vision.geometry import Rect
from tests.ui.views import IDLE, turn


def entered(text):
    return EnterCards(parse_cards(text))


def test_the_table_keeps_the_focus_while_overlays_appear_change_move_and_are_pressed(user, table):
    overlay = user.show(replace(IDLE, window=table.box))
    user.show(turn(window=Rect(150, 250, 600, 400), proposal=parse_cards("AhKs")))
    user.show(replace(IDLE, table="Two", notice=True))
    user.click(overlay.canvas, "Yes", "shrink", "grow", "sliders", "Auto-scan", "Training", "Save debug", "back")
    left, top = overlay.box[:2]
    user.drag((left + 150, top + 12), (left + 190, top + 60))
    user.xdotool("key", "a", "h", "Return")
    assert table.received() == ["a", "h", "Return"]
    assert user.requests(Control.ACCEPT_SCAN, Control.REFUSE_SCAN, TableSettings, Control.SAVE_DEBUG, EnterCards) == [
        Control.ACCEPT_SCAN,
        replace(IDLE.settings, scan=False),
        replace(IDLE.settings, training=False),
        Control.SAVE_DEBUG,
    ]


def test_after_a_click_into_the_overlay_cards_are_typed_and_scans_answered(user, table):
    overlay = user.show(replace(IDLE, proposal=parse_cards("2c2d")))
    assert "Yes (Enter)" not in user.texts(overlay.canvas)
    user.click_into(overlay)
    assert "Yes (Enter)" in user.texts(overlay.canvas)
    user.xdotool("key", "Return", "Escape")
    user.xdotool("type", "ahks 10D 9c")
    assert user.requests(Control.ACCEPT_SCAN, Control.REFUSE_SCAN) == [Control.ACCEPT_SCAN, Control.REFUSE_SCAN]
    assert user.requests(EnterCards) == [entered("AhKs"), entered("Td9c")]
    user.xdotool("mousemove", 300, 400, "click", 1)
    user.until(lambda: not overlay.has_keyboard)
    assert table.received() == ["click"]


def test_cards_picked_by_clicks_leave_the_focus_with_the_table(user, table):
    overlay = user.show(IDLE)
    user.click(overlay.canvas, "cards", "Q", "club", "7", "diamond")
    assert user.requests(EnterCards) == [entered("Qc7d")]
    assert table.received() == []


def test_a_card_that_is_on_the_board_or_already_entered_is_refused(user):
    overlay = user.show(turn())
    user.click_into(overlay)
    user.xdotool("type", "jd")
    assert "Jd is already in this hand" in user.texts(overlay.canvas)
    user.xdotool("type", "asas2c")
    assert user.requests(EnterCards) == [entered("As2c")]


def test_half_a_hand_survives_updates_but_not_the_next_hand(user):
    overlay = user.show(turn())
    user.click_into(overlay)
    user.xdotool("type", "as")
    user.show(turn(decision=2))
    user.xdotool("type", "ksqs")
    user.show(turn(hand_id="2"))
    user.xdotool("type", "5c4c")
    assert user.requests(EnterCards) == [entered("AsKs"), entered("5c4c")]


def test_the_turn_card_is_added_to_the_board_with_other_corrections_kept(user):
    overlay = user.show(turn(corrections=Corrections(stack_bb=40)))
    user.click(overlay.canvas, "board", "2", "spade")
    assert user.requests(Corrections) == [Corrections(board=parse_cards("Jd8h3h2s"), stack_bb=40)]


def test_a_whole_spot_can_be_entered_and_a_bad_amount_is_explained(user):
    overlay = user.show(IDLE)
    user.click(overlay.canvas, "pencil", "9", "CO")
    user.click_on(overlay.page.entries["Board"])
    user.xdotool("type", "ad 7c 2h\t3\t4,5\t80 bb")
    user.xdotool("key", "Return")
    assert "The pot includes the bet, so it must be more than 4.5" in user.texts(overlay.canvas)
    user.click_on(overlay.page.entries["Pot"])
    user.xdotool("type", "30")  # In place of the 3, which the click has selected.
    user.xdotool("key", "Return")
    wanted = Corrections(parse_cards("Ad7c2h"), Position.CO, players=9, pot_bb=30, to_call_bb=4.5, stack_bb=80)
    assert user.requests(Corrections) == [wanted]
    user.xdotool("type", "ahks")
    assert user.requests(EnterCards) == [entered("AhKs")]


def test_calibration_gives_the_dragged_box_and_the_drag_never_reaches_the_table(user, table):
    overlay = user.show(replace(IDLE, window=table.box))

    def calibrate():
        user.click(overlay.canvas, "sliders", "Calibrate")
        user.until(lambda: "calibration" in str(user.app.root.focus_get()))

    calibrate()
    user.xdotool("key", "Escape")
    user.until(overlay.window.winfo_viewable)
    calibrate()
    user.drag((460, 560), (350, 480))
    user.until(overlay.window.winfo_viewable)
    assert user.requests(Calibrate) == [Calibrate((350, 480, 110, 80))]
    assert table.received() == []
