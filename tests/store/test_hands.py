import json
import subprocess
import sys
import time
from datetime import date

import pytest

from poker_advisor.game.hand import Hand
from poker_advisor.game.positions import Position
from poker_advisor.opponents.counting import count_hand
from poker_advisor.opponents.stats import Counts
from poker_advisor.sources.histories.reader import read_text
from poker_advisor.store.database import DatabaseError
from poker_advisor.store.hand_rows import hand_row
from poker_advisor.store.hands import HandStore, Selection
from poker_advisor.store.importer import Imported, import_histories
from poker_advisor.store.plays import SEGMENT
from tests.conftest import ROOT
from tests.sources.histories.generated import history
from tests.sources.histories.samples import POKERSTARS, SAMPLES, edited, one_hand


@pytest.fixture
def store(tmp_path):
    with HandStore(tmp_path / "hands.sqlite") as store:
        yield store


def assert_whole(store, count):
    assert list(store.rows("PRAGMA integrity_check")) == [("ok",)]
    by_day = sum(row.counts.hands for row in store.statistics(Selection("Ann"), "day"))
    assert len(store) == store.hud("pokerstars", ["Ann"])["Ann"].hands == by_day == count


def test_a_stored_hand_comes_back_the_same_with_its_text(store):
    records = [one_hand(text) for site, text in SAMPLES.items() if site != "wpn classic"] + list(read_text(history(40)))
    assert store.add(records) == len(records)
    assert sorted(store.records(), key=repr) == sorted(records, key=repr)


def test_a_hand_is_stored_once_even_from_another_players_file(store):
    theirs = edited(POKERSTARS, "Dealt to Hero [Ks Tc]", "Dealt to Ann [Ah Ad]", "19:02:11 ET", "1:02:11 CET")
    assert [store.add([one_hand(text)] * 2) for text in (POKERSTARS, POKERSTARS.replace("\n", "\r\n"), theirs)] == [
        1,
        0,
        0,
    ]
    assert store.hud("pokerstars", ["Ann"])["Ann"].hands == 1


def test_a_stored_text_is_a_duplicate_even_if_it_was_read_differently_then(store, tmp_path):
    store.add_rows([hand_row(record)._replace(digest=0) for record in read_text(history(3))])
    same_id = history(1).replace("Ann", "Zed")
    (tmp_path / "a.txt").write_text(history(5) + same_id, encoding="utf-16", newline="\r\n")
    assert import_histories(store, [tmp_path / "a.txt"]) == Imported(imported=3, duplicates=3)


def test_one_name_at_two_sites_is_two_players(store):
    store.add([one_hand(SAMPLES[site]) for site in ("pokerstars", "winamax")])
    assert [store.hud(site, ["Ann"])["Ann"].hands for site in ("pokerstars", "winamax", "888")] == [1, 1, 0]


def test_different_hands_that_share_an_id_are_both_kept(store):
    assert store.add([one_hand(POKERSTARS), one_hand(POKERSTARS.replace("2d]", "3d]"))]) == 2


def test_totals_and_selections_match_a_plain_count(store):
    records = list(read_text(history(300, first=1300) + history(900, first=2800, names=("Hero", "Ann"))))
    for first in range(0, len(records), 170):
        store.add(records[first : first + 170])
    plays = [
        (record, play) for record in records for play in count_hand(Hand.replay(record.tokens)) if play.name == "Ann"
    ]

    def total(keep):
        return pytest.approx(sum((play.counts for record, play in plays if keep(record, play)), Counts()))

    def stored(**choices):
        (row,) = store.statistics(Selection("Ann", **choices))
        return row.counts

    second = date(2024, 1, 2)
    assert len(store) > SEGMENT
    assert store.hud("pokerstars", ["Ann", "Zed"]) == {"Ann": total(lambda *_: True), "Zed": Counts()}
    assert stored(stakes="0.25/0.50") == stored(stakes="$0.25/$0.50") == total(lambda *_: True)
    assert stored(position=Position.BB) == total(lambda _, play: play.position == "BB")
    assert stored(since=second, until=second) == total(lambda record, _: record.time.date() == second)
    assert list(store.records(player="Bob", since=second)) == records[140:300]
    assert list(store.records(until=date(2024, 1, 1), newest_first=True, limit=1)) == [records[139]]
    assert store.heroes() == [("pokerstars", "Hero", 1200)]
    assert [row.player for row in store.statistics(Selection(), "year", min_hands=301)] == ["Ann", "Hero"]


def test_a_selection_lists_those_with_the_most_hands_in_it_first(store):
    store.add(
        read_text(history(9, names=("Ann", "Bob")) + history(1, 2000, ("Ann", "Cy")) + history(2, 2001, ("Cy", "Di")))
    )
    rows = store.statistics(Selection(since=date(2024, 1, 2)))
    assert [(row.player, row.counts.hands) for row in rows] == [("Cy", 3), ("Di", 2), ("Ann", 1)]


def test_a_name_is_never_sql(store):
    name = "x'); DROP TABLE hands;--"
    store.add([one_hand(POKERSTARS.replace("Ann", name))])
    assert [row.player for row in store.statistics(Selection(name))] == [name] == store.names_like("drop")
    assert store.names_like("%") == []


def test_a_full_disk_loses_nothing_and_a_second_run_completes_the_import(store, tmp_path):
    store.add(read_text(history(50)))
    (tmp_path / "a.txt").write_text(history(200) + history(1, 999, ("Ann", "New")), encoding="utf-8")
    (pages,) = next(store.rows("PRAGMA page_count"))
    list(store.rows(f"PRAGMA max_page_count = {pages + 5}"))
    with pytest.raises(DatabaseError, match="free some space"):
        import_histories(store, [tmp_path / "a.txt"])
    assert_whole(store, 50)
    list(store.rows("PRAGMA max_page_count = 1000000"))
    result = import_histories(store, [tmp_path / "a.txt"])
    assert (result.imported, result.duplicates) == (151, 50)
    assert_whole(store, 201)


def test_a_killed_import_leaves_a_whole_database_and_no_workers(store, tmp_path):
    (tmp_path / "a.txt").write_text(history(7000, names=("Hero", "Ann")), encoding="utf-8")
    command = [sys.executable, ROOT / "poker_live.py", "import", tmp_path / "a.txt", "--db", store.path, "--json"]
    process = subprocess.Popen([*command, "--workers", "2"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    while not len(store) and process.poll() is None:
        time.sleep(0.005)
    process.kill()
    process.communicate(timeout=60)  # The pipes close only once the workers have ended too.
    kept = len(store)
    assert 0 < kept < 7000
    assert_whole(store, kept)
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert result == {"imported": 7000 - kept, "duplicates": kept, "skipped": 0}
    assert_whole(store, 7000)


def test_a_statistic_that_the_database_lacks_is_counted_for_the_stored_hands(store):
    def figures(opened):
        return [*opened.statistics(Selection()), *opened.statistics(Selection(), "position")], opened.heroes()

    store.add(read_text(history(1100)))
    before = figures(store)
    with store.transaction() as connection:
        connection.execute("ALTER TABLE players DROP COLUMN steal")
        connection.execute("UPDATE plays SET word0 = 0")
    with HandStore(store.path) as reopened:
        assert figures(reopened) == before
        assert reopened.hud("pokerstars", ["Hero"])["Hero"].steal > 0
