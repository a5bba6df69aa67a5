"""The real client, with no calibration and no OCR engine. Its log says which cards the hero showed."""

import itertools
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from poker_advisor.game.cards import RANKS, parse_hole
from poker_advisor.vision.scan import Verdict
from tests.conftest import need
from tests.pokerth_client import CALL, DECKS, PROGRAM, PokerTH, wait_for
from tests.vision.pictures import bgr

# The blinds are all in, so a hero who calls always shows. The table then stays as it is.
ONE_SHOWDOWN = {"StartCash": 1000, "FirstSmallBlind": 1000, "PauseBetweenHands": 1, "ShowFadeOutCardsAnimation": 0}


@contextmanager
def hero_to_decide(folder, display, **options):
    """In a blind the hero goes straight to the showdown, where other seats show too and the scanner asks."""
    for attempt in itertools.count():
        with PokerTH(folder / str(attempt), display, players=6, **options, **ONE_SHOWDOWN) as client:
            client.new_game()
            if 1 not in wait_for(lambda: client.query("SELECT Sb_Seat, Bb_Seat FROM Hand"), "the deal")[0]:
                yield client
                return


@pytest.mark.parametrize("size", [(1024, 600), (1500, 900)], ids=str)
@pytest.mark.parametrize("deck", ["2c", "4c"])
def test_scanned_cards_are_those_shown_at_the_showdown(scanner, display, tmp_path, deck, size):
    with hero_to_decide(tmp_path, display, deck=deck, size=size) as client:
        window = wait_for(lambda: scanner.windows("PokerTH"), "the table")[0]
        scan = wait_for(lambda: (scan := scanner.scan(window)).verdict is Verdict.ACCEPT and scan, "a sure scan")
        shown = wait_for(lambda: client.shown_cards().get("1-1") or client.press(CALL), "the showdown")
    assert (scan.cards, scan.size) == (shown, size)


@pytest.mark.parametrize("deck", ["2c", "4c"])
def test_overlapping_cards_of_the_clients_decks_are_accepted(scanner, deck):
    """Between or beside these corners lie marks that look like a third card."""
    need(PROGRAM)
    for hand in "4d3c", "4d8d", "4hAc", "2hAd", "2cAh", "7sJs", "TdAd", "As7c", "As7d", "AsTc", "6s5h", "5cJd":
        picture = Image.new("RGB", (1500, 900), "#176000")
        for place, (rank, suit) in enumerate((hand[:2], hand[2:])):
            face = Image.open(Path(DECKS[deck]).with_name(f"{13 * 'dhsc'.index(suit) + RANKS.index(rank)}.png"))
            picture.paste(face, (740 + 24 * place, 593), face.convert("RGBA"))
        scan = scanner.read_image(bgr(picture))
        assert (scan.verdict, scan.cards) == (Verdict.ACCEPT, parse_hole(hand))
