import json
from decimal import Decimal

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from poker_advisor.game.cards import parse_board
from poker_advisor.vision.table.amounts import Unit
from tests.vision.pictures import bgr, facing_a_bet, whole_table


@pytest.mark.parametrize("width", [700, 900, 1900])
def test_a_table_is_read_at_any_size(scanner, width):
    table = scanner.read_table(bgr(facing_a_bet().resize((width, width * 32 // 45), Image.Resampling.LANCZOS)))
    assert (table.board, table.pot, table.big_blind) == (parse_board("Ad7c2h"), Decimal("9.5"), 1)
    assert [str(seat.stack) for seat in table.seats] == ["97.50", "100", "1204.10", "63.25", "80.50", "41"]
    assert [seat.bet for seat in table.seats] == [0, 0, 0, 0, 4, 0]
    assert (table.in_hand, table.button, table.unit) == (2, 4, Unit.MONEY)


def test_big_blinds_short_forms_and_an_all_in_are_read(scanner):
    stacks = ["99 BB", "1.2k BB", "All In", "37.5 BB", "100 BB", "99.5 BB"]
    seats = list(zip(stacks, ["1 BB", "", "12 BB", "", "", "0.5 BB"], [1, 0, 1, 0, 0, 1], strict=True))
    table = scanner.read_table(bgr(whole_table("9c9d", "", "13.5 BB", seats, 4)))
    assert [(seat.stack, seat.bet) for seat in table.seats] == [
        (99, 1),
        (1200, 0),
        (0, 12),
        (37.5, 0),
        (100, 0),
        (99.5, 0.5),
    ]
    assert (table.board, table.in_hand, table.unit) == ((), 3, Unit.BIG_BLINDS)


def test_short_bets_printed_on_their_chips_are_read(scanner):
    seats = [(stack, "", True) for stack in ("198", "120", "183", "226", "234", "97")]
    picture = whole_table("9c9d", "", "12", seats, 5)
    draw = ImageDraw.Draw(picture)
    for bet, place in ("1", (245, 350)), ("2", (250, 210)), ("9", (650, 210)):
        draw.circle(place, 17, "#f0e060")
        draw.text(place, bet, "black", ImageFont.load_default(18), "mm")
    assert [seat.bet for seat in scanner.read_table(bgr(picture)).seats] == [0, 1, 2, 0, 9, 0]


def test_a_board_with_a_card_hidden_is_unknown_and_not_shorter(scanner):
    picture = facing_a_bet(board="Ad7c2h9s")
    ImageDraw.Draw(picture).rectangle((398, 238, 448, 310), "#404040")
    assert scanner.read_table(bgr(picture)).board is None


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (300, 400)])
def test_noise_is_no_table(scanner, shape):
    table = scanner.read_table(np.random.default_rng(1).integers(20, 256, (*shape, 3), np.uint8))
    assert (table.board, table.pot, table.seats, table.in_hand) == (None, None, (), None)


def test_the_command_writes_amounts_as_text(poker_live, tmp_path):
    facing_a_bet().save(file := tmp_path / "table.png")
    row = json.loads(poker_live("scan", "--table", file, "--json").stdout)
    assert [row[key] for key in ("cards", "board", "pot", "bets", "in_hand")] == ["AhKs", "Ad7c2h", "9.50", ["4"], 2]


def test_a_picture_becomes_a_spot_that_options_correct(poker_live, tmp_path):
    facing_a_bet().save(file := tmp_path / "table.PNG")
    row = json.loads(poker_live("advise", file, "--strategy", "rules", "--json").stdout)
    figures = {"players": 6, "position": "BB", "opponents": 1, "pot": 9.5, "to_call": 4, "stack": 84.5}
    assert row["read"] == {"hole": "AhKs", "board": "Ad7c2h"} | figures
    assert row["action"] in ("call", "raise")
    corrected = poker_live("advise", file, "--strategy", "rules", "--hole", "5s3s", "--pot", 10).stdout
    assert "AhKs, corrected to 5s3s" in corrected and "5s3s on Ad7c2h, BB, pot 10 bb" in corrected


def test_what_a_picture_does_not_say_is_asked_for(poker_live, tmp_path):
    facing_a_bet(title="", button=None).save(file := tmp_path / "table.png")
    Image.new("RGB", (400, 300), "teal").save(blank := tmp_path / "blank.png")
    done = poker_live("advise", file)
    assert (done.returncode, done.stderr.split("Add ")[-1].strip()) == (2, "--big-blind, --position")
    assert "no poker table" in poker_live("advise", blank).stderr
