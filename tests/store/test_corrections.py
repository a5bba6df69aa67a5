"""Which copy of a hand is kept, what shares a figure, and how stored hands are corrected."""

import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from poker_advisor.game.format import GameType
from poker_advisor.sources.histories.phh_writer import write_phh
from poker_advisor.sources.histories.reader import read_text
from poker_advisor.store import hands
from poker_advisor.store.database import Database
from poker_advisor.store.hand_rows import ANONYMOUS, hand_row
from poker_advisor.store.hands import SCHEMA, HandStore, Selection
from tests.sources.histories.generated import history
from tests.sources.histories.samples import IGNITION, POKERSTARS, edited, one_hand, stars

OBSERVED = edited(POKERSTARS, "Dealt to Hero [Ks Tc]\n", "")
WALK = "B: posts small blind 5; C: posts big blind 10; A: folds; B: folds; C collected 10 from pot"
ALL_IN = (
    "B: posts small blind 5; C: posts big blind 10; A: calls 10; B: folds; C: checks; *** FLOP *** [6h 3s 9c]; "
    "C: bets 990; A: calls 990; *** TURN *** [6h 3s 9c] [Qd]; *** RIVER *** [6h 3s 9c Qd] [4s]; "
    "A: shows [Kd Kc]; C: shows [Qs Qc]"
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hands.sqlite"


def figures(store):
    rows = [*store.statistics(Selection()), *store.statistics(Selection(), "position")]
    return [(row[:-1], [round(count, 6) for count in row.counts]) for row in rows], store.heroes(), len(store)


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("texts", [(OBSERVED, POKERSTARS), (POKERSTARS, OBSERVED)])
def test_the_copy_with_its_owners_cards_wins_in_either_order(path, texts, together):
    with HandStore(path) as store, HandStore(path.with_name("plain")) as plain:
        records = list(map(one_hand, texts))
        assert (store.add(records) if together else sum(store.add([record]) for record in records)) == 1
        plain.add([one_hand(POKERSTARS)])
        assert (list(store.records()), figures(store)) == ([one_hand(POKERSTARS)], figures(plain))


def test_another_players_fuller_copy_does_not_take_a_hand_from_its_owner(path):
    theirs = edited(POKERSTARS, "Hero [Ks Tc]", "Ann [Ah Ad]", "Hero collected", "Hero: shows [Ks Tc]\nHero collected")
    with HandStore(path) as store:
        store.add(map(one_hand, (POKERSTARS, theirs)))
        assert [record.hero for record in store.records()] == ["Hero"]


def test_cash_tournaments_and_play_money_never_share_a_figure(path):
    headers = "($5/$10)", "Tournament #9 (5/10)", "(5/10) (Play Money)", "(5/10)"
    with HandStore(path) as store:
        for number, header in enumerate(headers):
            store.add([one_hand(stars(WALK, "10 | Rake 0", header=header).replace("#7", f"#{number}"))])
        for by in (None, "day"):
            rows = store.statistics(Selection("C"), by)
            assert {row.format: row.counts.hands for row in rows} == dict.fromkeys((*GameType, None), 1)
        assert store.hud("pokerstars", ["C"])["C"].hands == 4


def test_anonymous_seats_count_as_one_pool(path):
    with HandStore(path) as store:
        store.add([one_hand(IGNITION)])
        assert [(row.player, row.counts.hands) for row in store.statistics(Selection())] == [
            (ANONYMOUS, 2),
            ("Hero", 1),
        ]
        assert list(store.records()) == [one_hand(IGNITION)]


@pytest.mark.parametrize(
    ("site", "ending", "paid"),
    [
        ("Poker", "C: Pays Cashout Risk (1800); C collected 1965 from pot", 165),
        ("PokerStars", "C cashed out the hand for 160", 160),  # The pot goes to nobody.
    ],
)
def test_only_the_player_who_cashes_out_counts_as_paid(site, ending, paid):
    row = hand_row(one_hand(stars(f"{ALL_IN}; {ending}", "2005 | Rake 40", site=site)))
    adjusted = {name: result for name, *_, result in row.plays}
    kings = 907 / 990 * 1965 - 1000  # The queens win on 83 of 990 run-outs.
    assert adjusted == pytest.approx({"A": kings / 10, "B": -0.5, "C": (paid - 1000) / 10})


def first_version(path, records):
    """With every hand under a digest of its own, as an older reader might have stored them."""
    with Database(path, replace(SCHEMA, migrations=SCHEMA.migrations[:1])) as old, old.transaction() as connection:
        for number, row in enumerate(map(hand_row, records)):
            values = row.site, row.hand_id, number, row.played_at, row.hero, row.stakes, row.events, row.text
            connection.execute("INSERT INTO hands VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 'a.txt', 5)", values)


def test_an_old_database_is_corrected_in_place_and_keeps_what_it_no_longer_counts(path):
    good, skipped = one_hand(POKERSTARS), []
    misread = replace(one_hand(history(1)), text=history(1, first=1).rstrip())
    limit = replace(good, text=edited(POKERSTARS, "No Limit", "Limit"))
    first_version(path, [one_hand(OBSERVED), good, one_hand(write_phh(good)), misread, limit])
    with HandStore(path, on_skip=skipped.append) as store, HandStore(path.with_name("new")) as new:
        new.add([good, one_hand(misread.text)])
        assert figures(store) == figures(new)
        assert list(store.records()) == [replace(record, file="a.txt", line=5) for record in new.records()]
        assert list(store.rows("SELECT text FROM set_aside")) == [(limit.text,)]
    assert [(each.file, each.line, "not No-Limit" in each.reason) for each in skipped] == [("a.txt", 5, True)]
    HandStore(path, on_progress=pytest.fail).close()


def test_a_later_reader_tries_the_hands_that_were_set_aside(path, monkeypatch):
    first_version(path, [replace(one_hand(POKERSTARS), text=edited(POKERSTARS, "No Limit", "Limit"))])
    HandStore(path).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE set_aside SET text = ?", (POKERSTARS,))
    monkeypatch.setattr(hands, "READING", hands.READING + 1)
    with HandStore(path) as store:
        assert store.heroes() == [("pokerstars", "Hero", 1)]


def test_a_correction_that_was_stopped_is_finished_by_several_copies_at_once(path, monkeypatch):
    monkeypatch.setattr(hands, "_READ_AGAIN_AT_ONCE", 20)
    first_version(path, records := list(read_text(history(150))))
    with pytest.raises(ZeroDivisionError):
        HandStore(path, on_progress=lambda share: 1 / (share < 0.3))
    threads = [threading.Thread(target=lambda: HandStore(path).close()) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with HandStore(path, on_progress=pytest.fail) as store, HandStore(path.with_name("new")) as new:
        new.add(records)
        assert figures(store) == figures(new)
