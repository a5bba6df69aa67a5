"""The scanner on real windows of a private X server."""

import json
import subprocess

import pytest
from PIL import Image

from poker_advisor.game.cards import parse_cards, parse_hole
from poker_advisor.game.errors import AdvisorError
from poker_advisor.vision.capture import grab
from poker_advisor.vision.scan import Problem, Verdict
from poker_advisor.vision.scanner import CardScanner
from tests.pokerth_client import wait_for
from tests.vision.pictures import table

HAND = parse_hole("Ah7s")
OVER_THE_CARDS = (380, 420, 150, 100)
SIDE_SEATS = [("QsJd", 0.15, 0.45), ("5h5c", 0.85, 0.45)]


@pytest.fixture
def shown(open_window):
    return open_window("Test table", table("Ah7s"))


@pytest.fixture
def window(shown, scanner):
    return wait_for(lambda: scanner.windows("test table"), "the table")[0]


def outcome(scan):
    return scan.cards, scan.verdict


def restarted(tmp_path, **options):
    return CardScanner(tmp_path / "scanner_config.json", tmp_path / "templates", **options)


def test_the_cards_are_followed_through_new_hands_moves_and_resizes(scanner, shown, window):
    assert outcome(scanner.scan(window)) == (HAND, Verdict.ACCEPT)
    shown.move(400, 200)
    shown.show(table("2c2d"))
    assert outcome(scanner.scan(window)) == (parse_hole("2c2d"), Verdict.ACCEPT)
    shown.show(table("KdTs", size=(1100, 780)))
    assert outcome(scanner.scan(window)) == (parse_hole("KdTs"), Verdict.ACCEPT)


def test_a_card_that_is_on_the_board_is_dropped(scanner, window):
    assert outcome(scanner.scan(window, board=parse_cards("7s8s9s"))) == (None, Verdict.DROP)


def test_the_last_hands_cards_are_asked_about(scanner, window):
    assert outcome(scanner.scan(window, previous=parse_hole("7sAh"))) == (HAND, Verdict.ASK)


def test_cards_that_are_still_sliding_are_not_used(tmp_path, shown, window):
    shown.show(table("Ah7s", shift=-3))
    scanner = restarted(tmp_path, sleep=lambda _: shown.show(table("Ah7s")))
    assert scanner.scan(window).problem is Problem.MOVING
    assert outcome(scanner.scan(window)) == (HAND, Verdict.ACCEPT)


def test_a_neighbours_showdown_is_not_accepted_once_the_heros_place_is_known(scanner, shown, window):
    scanner.scan(window)
    shown.show(table(others=[("QsJd", 0.36, 0.62)]))
    assert scanner.scan(window).verdict is not Verdict.ACCEPT


def test_our_own_overlay_is_never_read(scanner, window):
    assert scanner.scan(window, hidden=[OVER_THE_CARDS]).problem is Problem.COVERED


def test_a_table_stacked_on_top_is_not_read_as_this_one(scanner, window, open_window):
    open_window("Another table", table("KdTs"))
    wait_for(lambda: scanner.windows("test table")[0].covered, "the second table")
    assert scanner.scan(window).problem is Problem.COVERED


def test_a_window_over_another_part_of_the_table_does_no_harm(scanner, window, open_window):
    open_window("Notes", Image.new("RGB", (200, 150), "white"))
    wait_for(lambda: scanner.windows("test table")[0].covered, "the notes")
    assert outcome(scanner.scan(window)) == (HAND, Verdict.ACCEPT)


def test_each_fault_of_the_screen_has_its_own_message(scanner, shown, window, monkeypatch):
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    shown.show(table())
    assert scanner.scan(window).problem is Problem.NO_CARDS
    shown.show(Image.new("RGB", (800, 570)))
    assert scanner.scan(window).problem is Problem.BLACK
    subprocess.run(["xdotool", "windowminimize", "--sync", str(window.id)], check=True)
    assert scanner.scan(window).problem is Problem.MINIMISED
    shown.close()
    assert scanner.scan(window).problem is Problem.MISSING
    monkeypatch.delenv("DISPLAY")
    assert scanner.scan(window).problem is Problem.NO_SCREEN
    assert scanner.windows("test table") == []


def test_a_table_that_is_dragged_just_before_its_picture_is_taken_is_not_asked_about(
    scanner, shown, window, monkeypatch
):
    monkeypatch.setattr("poker_advisor.vision.scanner.grab", lambda *area: shown.move(-200, 100) or grab(*area))
    assert scanner.scan(window).problem is Problem.MOVING
    assert outcome(scanner.scan(window)) == (HAND, Verdict.ACCEPT)


def test_a_table_partly_off_the_screen_is_read(scanner, shown, window):
    shown.move(-200, 100)
    assert outcome(scanner.scan(window)) == (HAND, Verdict.ACCEPT)


def test_a_calibration_wins_at_any_size_until_it_is_cleared(scanner, tmp_path, shown, window):
    scanner.calibrate(window, (50 + 60, 60 + 250, 120, 85))
    shown.show(table("Ah7s", others=SIDE_SEATS, size=(1200, 855)))
    scanner = restarted(tmp_path)
    assert outcome(scanner.scan(window)) == (parse_hole("QsJd"), Verdict.ACCEPT)
    scanner.calibrate(window, None)
    assert scanner.scan(window).cards == HAND


def test_a_box_outside_the_window_is_refused(scanner, window):
    with pytest.raises(AdvisorError, match="inside the table"):
        scanner.calibrate(window, (1500, 900, 100, 60))


def test_a_title_in_the_settings_finds_the_window(tmp_path, window):
    (tmp_path / "scanner_config.json").write_text(json.dumps({"window_title_match": "Test t"}), "utf-8")
    assert [found.id for found in restarted(tmp_path).windows("PokerStars")] == [window.id]


def test_typed_cards_show_the_scanner_which_seat_is_the_heros(scanner, shown, window):
    shown.show(table(others=SIDE_SEATS))
    assert scanner.scan(window).cards is None
    assert scanner.teach(window, parse_hole("5c5h"), templates=False)
    shown.show(table(others=[SIDE_SEATS[0], ("9d8d", 0.85, 0.45)]))
    assert outcome(scanner.scan(window)) == (parse_hole("9d8d"), Verdict.ACCEPT)


def test_one_mistyped_correction_changes_no_reading_even_when_repeated(scanner, window):
    for _ in range(4):
        assert scanner.teach(window, parse_hole("Ah8c"))
    assert outcome(scanner.scan(window)) == (HAND, Verdict.ACCEPT)


def test_the_same_correction_in_several_hands_overrules_the_network(scanner, tmp_path, shown, window):
    for other in ("Kd", "2c", "Js", "9h"):
        shown.show(table(other + "7s"))
        scanner.teach(window, parse_hole("8s" + other))  # In the other order.
    (tmp_path / "templates" / "v1" / "Ah-Ah-damaged.png").write_bytes(b"not a picture")
    shown.show(table("Ah7s"))
    assert outcome(restarted(tmp_path).scan(window)) == (parse_hole("Ah8s"), Verdict.ACCEPT)
    shown.show(table("Ah2s"))
    assert outcome(scanner.scan(window)) == (parse_hole("Ah2s"), Verdict.ACCEPT)


def test_cards_that_are_not_on_the_screen_teach_nothing(scanner, tmp_path, window):
    assert not scanner.teach(window, parse_hole("QdJd"))
    assert not (tmp_path / "templates").exists()


def test_the_debug_picture_is_the_window_with_marks_drawn_in(scanner, tmp_path, window):
    first, second = (scanner.save_debug(window, tmp_path / "für später") for _ in range(2))
    assert first != second
    with Image.open(first) as marked, Image.open(first.with_stem(first.stem + "-plain")) as plain:
        assert plain.tobytes() == table("Ah7s").tobytes()
        assert marked.crop((0, 0, *plain.size)).tobytes() != plain.tobytes()
