import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock
from zipfile import BadZipFile

import numpy as np
import pytest

from poker_advisor.game.cards import RANKS
from poker_advisor.vision import ocr
from poker_advisor.vision.easy_ocr import EasyOcr, EasyOcrError
from poker_advisor.vision.recogniser import Index
from tests.conftest import need
from tests.pokerth_client import wait_for
from tests.vision.pictures import bgr, card

FOUR, TEN = RANKS.index("4"), RANKS.index("T")


@pytest.fixture
def torn():
    """A corner that the network takes for a ten or a four."""
    ranks = np.zeros(13, np.float32)
    ranks[[TEN, FOUR]] = 0.55, 0.45
    return Index(24, 23, 30, 1.0, ranks, np.array([1, 0, 0, 0], np.float32))


@pytest.mark.parametrize("deck", ["2c", "solid"])
def test_tesseract_tips_the_balance_but_does_not_make_it_sure(torn, deck, monkeypatch):
    need("tesseract")
    monkeypatch.setattr(ocr, "_TIMEOUT_SECONDS", 60)  # The machine may be busy.
    weighed = ocr.weigh(bgr(card("4c", 30, deck)), torn)
    assert weighed.ranks.argmax() == FOUR
    assert weighed.confidence < 0.9


def test_a_broken_engine_passes_the_question_to_the_next(torn, monkeypatch):
    def broken(_):
        raise FileNotFoundError("no model")

    monkeypatch.setattr(ocr, "engines", lambda _: {"first": broken, "second": lambda _: "10\n"})
    assert ocr.read_rank(bgr(card("Tc", 30)), torn) == TEN


def test_with_no_engine_the_reading_stands(torn, no_ocr):
    assert ocr.weigh(bgr(card("4c", 30)), torn) is torn


def test_a_scan_does_not_wait_for_easyocr_to_load(tmp_path, monkeypatch):
    loaded, engine = threading.Event(), SimpleNamespace(recognize=lambda glyph, **_: ["K"])
    monkeypatch.setattr(EasyOcr, "_load", lambda *_, **__: loaded.wait(60) and engine)
    easyocr, glyph = EasyOcr(tmp_path), np.zeros((68, 68), np.uint8)
    assert easyocr.read(glyph, "K") == ""
    loaded.set()
    assert wait_for(lambda: easyocr.read(glyph, "K"), "EasyOCR") == "K"


def test_easyocr_without_its_model_says_how_to_mend_it_and_is_not_asked(tmp_path):
    easyocr = EasyOcr(tmp_path, wait=True)
    assert "EasyOCR" not in ocr.engines(easyocr)
    with pytest.raises(EasyOcrError, match="--install-easyocr"):
        easyocr.check()


@pytest.mark.parametrize("error", [BadZipFile, NameError])  # EasyOCR's, for a login page and for a wrong checksum.
def test_a_bad_download_is_one_clear_error(tmp_path, monkeypatch, error):
    monkeypatch.setitem(sys.modules, "easyocr", Mock(__spec__=Mock(), Reader=Mock(side_effect=error)))
    monkeypatch.setitem(sys.modules, "torch", Mock())
    with pytest.raises(EasyOcrError, match="download is not EasyOCR's model"):
        EasyOcr(tmp_path).install()


def test_installing_again_fetches_a_damaged_model_and_keeps_a_whole_one(tmp_path, monkeypatch):
    def reader(*_, download_enabled, **__):
        if download_enabled and not model.exists():
            model.write_text("whole")
        if model.read_text() == "damaged":
            raise NameError if download_enabled else FileNotFoundError

    monkeypatch.setitem(sys.modules, "easyocr", Mock(__spec__=Mock(), Reader=reader))
    monkeypatch.setitem(sys.modules, "torch", Mock())
    model = tmp_path / "english_g2.pth"
    for before, after in ("damaged", "whole"), ("mine", "mine"):
        model.write_text(before)
        EasyOcr(tmp_path).install()
        assert model.read_text() == after
