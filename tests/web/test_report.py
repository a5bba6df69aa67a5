"""The report in headless Chromium, used as a player would."""

import base64
import json
import os
import re
import zlib
from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from poker_advisor.coach.review.hands import from_record
from poker_advisor.coach.review.replay import turn
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.decision import Decision
from poker_advisor.game.notation import read_spot
from poker_advisor.game.spot import FOLD, Action
from poker_advisor.game.tokens import Kind
from poker_advisor.web import report
from tests.coach.review.games import calls_with_air, folds_the_nuts, told
from tests.sources.histories.samples import edited, one_hand
from tests.sources.histories.test_more_sites import TWICE
from tests.sources.summaries import KNOCKOUT_HAND
from tests.web.browser import Page, resize

HERO, VILLAIN = "<script>alert(1)</script>", '"><img src=x onerror=alert(2)>'
CHAT = f'{VILLAIN} said, "</script><!-- <b>nh</b> {{{{ 7 * 7 }}}}"'


@pytest.fixture(scope="module")
def address(grade, tmp_path_factory):
    names = HERO, VILLAIN
    records = [
        told(1, "fold", "7c2d", names=names),
        replace(folds_the_nuts(2, names=names), text=CHAT),
        told(3, "fold", "AcAd", names=names),
        told(4, "fold", "KcKd", names=names),
        calls_with_air(5, names=names, villain="KsKd"),
        told(6, "fold", "AcAd", names=names[::-1]),  # Here the hero has no turn.
        told(7, "raise 3, fold", "AcAd", names=names[::-1]),  # And here no cards.
    ]
    hands = grade(records, HERO)
    path = tmp_path_factory.mktemp("report") / "report.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(report, "CHUNK_HANDS", 3)
        report.write_report(path, hands, 0, names=True)
    return path.as_uri()


@pytest.fixture
def page(browser, address):
    resize(browser, 1200, 900)
    browser.get("about:blank")
    browser.get_log("browser")
    browser.get(address)
    yield Page(browser)
    assert browser.get_log("browser") == []  # No script failed, and the page's policy had nothing to block.


def test_names_and_chat_stay_text(page):
    assert page.text("h1") == f"Review of {HERO}" == page.browser.title
    page.click("Qh Jh 2c Th 3d", "tbody tr")
    page.click("The history")
    assert (page.texts(".plate .name"), page.text("pre")) == ([HERO, VILLAIN], CHAT)
    assert not page.browser.find_elements("css selector", "img, main script, pre *")
    assert page.browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_the_chart_ends_at_the_winnings_and_survives_any_width(page):
    won = f"−{0.5 + 11.5 + 0.5 + 0.5 + 100 - 0.5 + 1} bb"
    assert page.text(".legend b") == won and won in page.text(".tiles")
    assert len(page.find("polyline").get_attribute("points").split()) == 8
    resize(page.browser, 60, 700)
    page.until(lambda: not page.texts("polyline"))


def test_mistakes_are_sorted_filtered_and_searched(page):
    def column(number):
        return page.texts(f"tbody td:nth-child({number})")

    page.click("Played", "th button")
    page.until(lambda: column(5)[-1] == "call 97.5")
    page.click("Lost", "th button")
    page.until(lambda: column(5)[0] == "call 97.5")
    losses = [float(text.split("−")[1]) for text in column(7)]
    assert losses == sorted(losses, reverse=True) and losses[0] > 90 and losses[-1] < 10
    page.click("River", ".share")
    page.until(lambda: column(5) == ["call 97.5", "fold"])
    page.click("All hands")
    page.text("th", "Won")
    for words, found in {"27o btn": ["7c 2d"], "KhAh": ["Ah Kh"], "9s": ["5c 4c"], "kk": ["Kd Kc"]}.items():
        page.find("input").clear()
        page.type("search", words)
        assert column(1) == found
    page.find("input").send_keys(Keys.BACKSPACE * 2)
    page.click("Not graded")
    page.text("tbody td", "the player's cards are not on record")


def test_a_hand_has_an_address_and_the_advice_at_each_decision(page):
    page.click("call 97.5", "tbody tr")
    assert page.text(".verdict").startswith("Blunder") and "You called 97.5 bb. Better: fold." in page.text(".verdict")
    assert page.text(".grid .marked") == "54s" and "poker-live study --mistake" in page.text(".aside")
    page.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT, "d")
    page.browser.refresh()
    assert page.text(".middle") == "Pot 5 bb Kh Qd 9s"
    page.press("n")
    page.text("h1", "Hand 2")
    page.browser.back()
    page.text("h1", "Hand 5")
    page.press(Keys.ESCAPE)
    page.text("h1", "Review")


def test_nothing_is_wider_than_a_phone(page):
    resize(page.browser, 340, 700)
    for tab in ("Not graded", "All hands", "Mistakes"):
        page.click(tab)
        page.find("[aria-current=true]", tab)
        assert page.overflow == 0
    page.click("", "tbody tr")
    assert page.find(".felt") and page.overflow == 0


def test_a_shared_hand_replays_alone_and_names_nobody(page, grade, tmp_path):
    (hand,) = grade([replace(folds_the_nuts(424242, names=("Hero", "Okoye")), text="Okoye: nh")])
    (tmp_path / "hand.html").write_bytes(content := report.shared_hand(hand))
    assert not re.search(rb"Hero|Okoye|424242|2025-", content)
    page.browser.get((tmp_path / "hand.html").as_uri())
    assert page.text(".verdict").startswith("Blunder")


def test_only_the_very_size_that_was_played_is_marked_as_the_users():
    decision = from_record(told(1, "raise 3, fold", "AcAd"), "Hero").decisions[0]
    for size, mark in ((250, "nearest"), (300, "yours")):
        advice = Advice((Choice(FOLD, 0, 0), Choice(Action(Kind.RAISE, size), 1, 5)), "solver")
        assert [each["mark"] for each in turn(replace(decision, advice=advice))["options"]] == [None, mark]


@pytest.fixture(scope="module")
def mixed(grade, tmp_path_factory):
    """A cash hand with a cash drop that is run twice, and two of a tournament."""
    twice = edited(
        TWICE, "PokerStars", "Poker", "(5/10)", "($5/$10)", "B: posts", "Cash Drop to Pot : total 100\nB: posts"
    )
    twice = edited(twice, "A: raises", 'Dealt to A [Ah Ad]\nC said, "secret"\nA: raises', "1003", "1103")
    tournament = [KNOCKOUT_HAND.replace("Hero", "A").replace("Hand #5", f"Hand #{n}") for n in (5, 6)]
    path = tmp_path_factory.mktemp("report") / "mixed.html"
    report.write_report(path, grade(map(one_hand, [twice, *tournament]), "A"), 0)
    return path


def test_each_format_has_its_own_page_and_the_replayer_has_every_board_and_the_cash_drop(page, mixed):
    page.browser.get(mixed.as_uri())
    assert page.text("header .segments") == "Tournaments · 2 Cash games · 1" and page.text(".legend b") == "+24.0 bb"
    page.click("Cash games")
    page.text(".legend b", "+10.3 bb")
    page.click("All hands")
    page.click("Ah Ad", "tbody tr")
    page.find(".felt")
    page.press(Keys.END)
    assert page.text(".middle") == "Pot 210.5 bb 2c 7d 9h Js 3d 2c 7d 9h Ks 4d"


def test_by_default_a_report_holds_no_opponents_name_or_chat(mixed):
    reviews = json.loads(re.search('id="data">(.*?)<', mixed.read_text("utf-8"))[1])["reviews"]
    chunks = [zlib.decompress(base64.b64decode(chunk)).decode() for each in reviews for chunk in each.pop("chunks")]
    assert len(chunks) == 2 and "Seat 2" in chunks[0]
    assert not re.search(r"\bAnn\b|secret", str(reviews) + "".join(chunks))
    assert os.name != "posix" or mixed.stat().st_mode & 0o77 == 0


@pytest.mark.parametrize(("actions", "price"), [("", None), ("CO raise 3", 0.4)])
def test_no_price_is_given_for_a_pot_that_nobody_has_entered(actions, price):
    spot = read_spot({"hero_pos": "BTN", "hole": "Jh6c", "actions": actions})
    assert turn(Decision(spot, FOLD))["price"] == price
