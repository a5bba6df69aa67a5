"""The application in Chromium, used as a player would."""

from selenium.webdriver import Keys

from tests.coach.review.games import save, told
from tests.web.browser import resize
from tests.web.player import HERO, STRONG, VILLAIN, assert_no_script_failed, hands, opened
from tests.web.running import running


def test_from_an_empty_home_to_a_leak_its_hands_a_study_a_drill_and_back_to_the_tables(browser, home, tmp_path):
    with running(home) as app:
        page = opened(browser, app)
        assert page.address == "/import" and page.text("h1") == "Welcome" and page.find("a", "Open the trainer")
        (tmp_path / "notes.txt").write_text("no hands here", "utf-8")
        browser.find_element("css selector", "input[type=file]").send_keys(str(tmp_path / "notes.txt"))
        assert "of a known site" in page.text("tbody tr", "notes.txt")
        page.type("folder", str(save(tmp_path / "a.phhs", hands()).parent), Keys.ENTER)
        page.click("See your results")
        assert "−118.0 bb" in page.text(".tile", "Winnings") and page.text(".tile", "Hands").startswith("Hands 15")
        page.click("Leaks")
        page.click("Grade 15 hands")
        assert "You fold 87% of the time in 15 chances" in page.text(".leak", "BTN first in: you fold too often")
        page.click("See the 12 mistakes")
        assert len(page.texts("tbody tr")) == 12 and page.texts("tbody td")[0] == "Ad Ac"
        page.click("", ".opener")
        assert "You folded. Better: raise" in page.text(".verdict")
        verdict = page.text(".verdict")
        page.click("Study this spot")
        assert page.text("h1") == "Study" and page.text(".verdict") == verdict and page.text(".grid .marked") == "AA"
        page.click("Leaks")
        page.click("Drill it")
        page.press("1")
        assert page.text(".verdict").startswith("Wrong") and "With AdAc" in page.text(".aside")
        page.press(" ")
        assert page.text("h2", "My spots: BTN first in") and not page.texts(".options")
        page.click("Back to your leaks")
        page.text("h2", "Too early to tell")
        later = [told(100 + n, "raise 2.5, fold", hole, names=(HERO, VILLAIN)) for n, hole in enumerate(STRONG)]
        save(tmp_path / "b.phhs", later)
        page.click("Grade the other 12")
        page.text("h2", "It has shrunk")
        assert_no_script_failed(browser)


def test_filters_live_in_the_address_so_back_and_reload_keep_them(page):
    page.open("/hands")
    page.press("f")
    page.type("cards", "QQ+", Keys.ENTER)
    page.choose("position", "BTN")
    assert page.address == "/hands?cards=QQ%2B&position=BTN" and len(page.texts("tbody tr")) == 3
    page.browser.refresh()
    page.click("Hole cards: QQ+")
    page.click("Won", "th button")
    assert page.texts("tbody td:last-child")[-3:] == ["−50", "−1,150", "−10,000"]
    page.browser.back()
    page.browser.back()
    page.text("h2", "3 hands")
    page.click("Saved")
    page.click("Save this one")
    page.press(VILLAIN, Keys.ENTER)
    page.open("/")
    assert page.address == "/hands?cards=QQ%2B&position=BTN"
    page.open("/hands?cards=AKx")
    assert "akx" in page.text(".empty")
    page.click("Saved")
    page.click(VILLAIN)
    page.text("h2", "3 hands")


def test_the_replayer_works_by_keyboard_and_grades_a_hand(page):
    page.open("/hands?sort=pot")
    page.find(".opener").send_keys(Keys.ENTER)
    page.text("h1", "Hand 21")
    page.press("g")
    page.until(lambda: page.texts(".options"))
    assert page.text(".middle") == "Pot 102.5 bb Kh Qd 9s 8h 2d" and len(page.texts(".felt .back")) == 2
    assert page.text(".verdict").startswith("Blunder") and page.text(".grid .marked") == "54s"
    page.press(Keys.END)
    assert "Result: −100.0 bb" in page.text(".verdict") and "Ks Kd" in page.text(".felt")
    page.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT)
    page.browser.refresh()
    assert page.text(".middle") == "Pot 5 bb" and page.text(".step[aria-current=step]") == "BB calls 1.5"
    page.press("n")
    page.text("h1", "Hand 20")


def test_names_and_notes_stay_text_and_nothing_comes_from_the_network(page, app):
    page.open("/hand?site=test&id=21")
    assert page.texts(".plate .name") == [HERO, VILLAIN]
    page.type("note", HERO, Keys.TAB, "<b>, thin", Keys.TAB)
    page.click(VILLAIN)
    page.type("note", VILLAIN, Keys.TAB)
    assert page.text("h1") == VILLAIN and "Ks Kd" in page.text("tbody tr")
    app.wait(lambda: app.call("roster")[1][0]["note"])
    page.click("Opponents")
    assert page.texts("tbody td")[0] == f"{VILLAIN} {VILLAIN}"
    page.open("/hands?tag=thin")
    assert page.texts("tbody .tags .badge") == ["<b>", "thin"] and not page.texts("main img, main script")
    sources = page.browser.execute_script("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert all(source.startswith(app.origin) for source in sources)


def test_a_statistic_opens_its_hands_and_a_term_explains_itself(page):
    page.open("/statistics")
    page.find(".term", "Win rate").send_keys("")
    assert "per 100 hands" in page.text(".tip")
    assert page.text(".statistic", "Raises first in").endswith("13.3% – 15")
    page.click("Raises first in")
    page.text("h2", "2 hands")


def test_a_deck_that_picks_its_own_table_size_offers_no_choice_of_it(page):
    page.open("/trainer?deck=final-tables&pos=UTG1&seed=1")
    page.text("h2", "Final tables: UTG1")
    assert len(page.texts("main select")) == 1


PAGES = (
    "results hands statistics opponents tournaments leaks spots spots?spot=preflop.unopened.BTN import nowhere"
    " hand?site=test&id=21"
)


def test_every_page_fits_a_phone(page):
    resize(page.browser, 340, 700, "light")
    for address in PAGES.split():
        page.open(f"/{address}")
        assert (address, page.overflow, page.texts(".empty h2")[:1] != ["This cannot be shown"]) == (address, 0, True)
