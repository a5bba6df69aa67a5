"""Files, encodings, archives, limits and damage."""

import gzip
import json
import os
import random
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest

from poker_advisor.game.hand import Hand
from poker_advisor.sources.histories import files, splitter
from poker_advisor.sources.histories.phh_writer import write_phh
from poker_advisor.sources.histories.reader import read_histories, read_text
from poker_advisor.sources.histories.record import HandRecord, Skipped
from poker_advisor.store.hand_rows import hand_row
from tests.sources.histories import samples
from tests.sources.histories.generated import history
from tests.sources.histories.samples import NETS, SAMPLES, damaged, edited, nets, one_hand, reason

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be without a bom": lambda text: text.encode("utf-16-be"),
    "code page": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: text.replace("\n", " \n\n").encode(),
    "title": lambda text: f"My hands, March\n\n{text}".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "nul first": lambda text: f"\0{text}\0".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def read_bytes(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    return list(read_histories([tmp_path / "a.txt"]))


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, how):
    for text in SAMPLES.values():
        text = text.replace("Ann", "Renée")
        assert [hand.tokens for hand in read_bytes(tmp_path, SAVED[how](text))] == [one_hand(text).tokens]


@pytest.mark.parametrize("signs", [{" ": "\xa0"}, {" Hold": "\xa0Hold"}, {" - ": " – ", "'": "’"}])
def test_a_hand_pasted_from_a_page_is_read(signs):
    for text in (samples.PARTYPOKER, samples.WINAMAX, samples.POKERSTARS):
        assert nets(one_hand(edited(text, *(sign for pair in signs.items() for sign in pair)))) == NETS


def test_a_cyrillic_code_page_is_told_from_a_western_one(tmp_path):
    (hand,) = read_bytes(tmp_path, samples.POKERSTARS.replace("Ann", "Иван").encode("cp1251"))
    assert "Иван" in nets(hand)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("site", SAMPLES)
def test_block_boundaries_change_nothing(tmp_path, monkeypatch, encoding, site):
    hands = [SAMPLES[site].replace("Ann", "Zoë").replace("1001", str(number)) for number in range(1, 5)]
    text = "".join(f"[{number}]\n{hand}" if site == "phh" else hand for number, hand in enumerate(hands))
    data = text.replace("\n", "\r\n").encode(encoding)
    whole = read_bytes(tmp_path, data)
    monkeypatch.setattr(files, "_BLOCK", 37)
    assert read_bytes(tmp_path, data) == whole
    assert [hand.hand_id for hand in whole] == list("1234")


def test_a_bad_hand_is_skipped_with_its_line_and_the_rest_go_on():
    cut = samples.POKERSTARS[: samples.POKERSTARS.index("Bob: checks") + 7]
    first, second, third, fourth = read_text(samples.WINAMAX + cut + samples.GGPOKER + samples.POKER888, "mixed.txt")
    assert str(second) == "mixed.txt, line 28: the hand is cut off before its summary"
    assert [(hand.site, hand.line) for hand in (first, third, fourth)] == [("winamax", 1), ("ggpoker", 42), ("888", 75)]
    assert third.text == samples.GGPOKER.rstrip()


def test_folders_and_zips_are_searched(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "a.txt").write_text(samples.WPN, encoding="utf-8")
    (tmp_path / "table.png").write_bytes(b"\x89PNG")
    with zipfile.ZipFile(tmp_path / "b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x/c.xml", samples.IPOKER)
        archive.writestr("__MACOSX/x/._c.xml", b"\0\5")
        archive.writestr("empty.txt", "")
    found = [(hand.file[len(str(tmp_path)) + 1 :], type(hand)) for hand in read_histories([tmp_path])]
    assert [kind for _, kind in found] == [HandRecord, Skipped, HandRecord]
    assert found[0][0] == "b.zip/x/c.xml"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b"Shopping list", "of a known site"),
        (random.Random(1).randbytes(5000), "of a known site"),
        (b"PK\x03\x04 broken", "cannot be read"),
        (gzip.compress(b"x" * 999)[:-9], "cannot be read"),
        (b"SQLite format 3\0" + bytes(999), "not a PokerTH log"),
        (b"x" * 6_000_000, "no hand begins within"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_history_is_skipped_with_its_reason(tmp_path, data, why):
    (skipped,) = read_bytes(tmp_path, data)
    assert why in skipped.reason


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a right")
def test_links_are_followed_once_and_what_cannot_be_read_is_named(tmp_path, monkeypatch):
    for name in ("top/closed", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "elsewhere" / "a.txt").write_text(samples.WPN, encoding="utf-8")
    for link, target in {
        "top/one": "elsewhere",
        "top/two": "elsewhere",
        "elsewhere/loop": "top",
        "top/gone": "x",
    }.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    (tmp_path / "top" / "closed").chmod(0)
    scandir = os.scandir  # No mode keeps root out.
    monkeypatch.setattr(os, "scandir", lambda path: scandir(path / "x" if path.name == "closed" else path))
    found = [(Path(hand.file).name, type(hand)) for hand in read_histories([tmp_path / "top"])]
    (tmp_path / "top" / "closed").chmod(0o700)
    assert found == [("gone", Skipped), ("closed", Skipped), ("a.txt", HandRecord)]


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", bytes(70 << 20))
    assert "100 times its size" in next(read_histories([tmp_path])).reason


def test_a_gzip_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED", 300_000)
    assert "unpacks to more than" in read_bytes(tmp_path, gzip.compress(history(700).encode()))[-1].reason


def test_long_lines_and_hands_are_refused_and_the_next_hand_is_read(tmp_path):
    long_line = edited(samples.POKERSTARS, "Bob: checks", "x" * 5000)
    long_hand = edited(samples.POKERSTARS, "Bob: checks", "chat\n" * splitter.MAX_HAND)
    first, second, third = read_bytes(tmp_path, (long_line + long_hand + samples.POKERSTARS).encode())
    assert ("line is longer" in first.reason, "hand is longer" in second.reason, nets(third)) == (True, True, NETS)
    assert third.line == (long_line + long_hand).count("\n") + 1


def test_deep_xml_is_refused_and_entities_are_never_expanded():
    assert "nests more than" in reason(edited(samples.IPOKER, "<players>", "<a>" * 9000 + "</a>" * 9000 + "<players>"))
    text = edited(samples.IPOKER, "<session ", '<!DOCTYPE s [<!ENTITY e "boom">]>\n<session ', "Ann", "&e;")
    assert "&e;" in nets(one_hand(text))


def test_xml_without_its_closing_tags_is_read():
    assert nets(one_hand(samples.IPOKER.partition("</game>")[0])) == NETS


@pytest.mark.parametrize("site", SAMPLES)
def test_fuzzed_text_gives_a_balanced_hand_or_a_reason(site):
    rng, kinds = random.Random(site), set()
    for _ in range(600):
        for hand in read_text(damaged(rng, SAMPLES[site])):
            kinds.add(type(hand))
            if isinstance(hand, HandRecord):
                assert sum(Hand.replay(hand.tokens).net().values()) + hand.rake == 0
                assert hand_row(hand).plays and write_phh(hand)
    assert kinds == {HandRecord, Skipped}


def test_all_pluribus_hands_give_the_published_nets(shared_data):
    with gzip.open(shared_data / "pluribus" / "expected_net.jsonl.gz") as rows:
        expected = {row["hand_id"]: row["net"] for row in map(json.loads, rows)}
    for hand in read_histories([shared_data / "pluribus" / "hands.txt.gz"]):
        assert decimals(nets(hand)) == decimals(expected.pop(hand.hand_id))
    assert not expected


@pytest.mark.parametrize("name", ["histories", "oddities"])
def test_real_hands_give_the_expected_nets(shared_data, name):
    folder = shared_data / name
    found = {(hand.file, hand.hand_id): hand for hand in read_histories([folder / "corpus"])}
    for row in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        hand = found[str(folder / row["file"]), row["hand_id"]]
        assert decimals(nets(hand)) == decimals(row["net"])
        assert name == "histories" or nets(one_hand(write_phh(hand))) == nets(hand)  # `test_phh` has the others.


def test_pokerth_logs_are_histories_too(shared_data):
    hands = list(read_histories([shared_data / "pokerth"]))
    records = [hand for hand in hands if isinstance(hand, HandRecord)]
    assert len(records) > 150
    assert all("ended in the middle" in hand.reason for hand in hands if isinstance(hand, Skipped))
    assert all(nets(one_hand(hand.text)) == nets(hand) and hand.site == "pokerth" for hand in records)


def decimals(amounts):
    return {name: Decimal(amount) for name, amount in amounts.items()}
