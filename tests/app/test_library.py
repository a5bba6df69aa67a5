"""The ledger's answers, against the commands and against a plain reading of each hand."""

import json
import random
from collections import Counter
from decimal import Decimal

import numpy as np
import pytest

from poker_advisor.app.browser import players, spots
from poker_advisor.app.browser.filters import Filter, in_spot, select
from poker_advisor.app.browser.hand_list import Listing, export, hand_list
from poker_advisor.app.browser.library import open_library
from poker_advisor.app.browser.results import results
from poker_advisor.app.browser.tournament_list import TournamentListing, tournament_list
from poker_advisor.app.browser.upkeep import Upkeep
from poker_advisor.app.hands import hands_path
from poker_advisor.app.jobs import Job
from poker_advisor.coach.leaks import GRADES
from poker_advisor.coach.review.hands import from_record
from poker_advisor.equity.made_hands import made_hand
from poker_advisor.game.cards import cards_text, hand_class
from poker_advisor.game.common_spots import common_spot
from poker_advisor.sources.histories.reader import read_text
from poker_advisor.store.ledger import GRADED, LedgerStore
from tests.sources import summaries
from tests.sources.histories.generated import fill, history, template
from tests.sources.histories.samples import POKERSTARS, SAMPLES, edited

NAMES = ("Hero", "Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def sessions():
    """400 hands in dollars, with a pause after each hundred, and 30 in euros."""
    rng = random.Random(5)
    texts = [fill(template(rng, rng.randint(2, 7))[0], n + 900 * (n // 100), NAMES) for n in range(430)]
    rng.shuffle(dollars := texts[:400])
    return "".join(dollars), "".join(texts[400:]).replace("$", "€").replace("USD", "EUR").replace("Hero", "Moi")


DOLLARS, EUROS = sessions()
RECORDS = sorted(read_text(DOLLARS), key=lambda record: record.time)
HANDS = [from_record(record, "Hero") for record in RECORDS]


def catch_up(library):
    with LedgerStore(hands_path()) as store:
        Upkeep(library, store).catch_up(Job())


@pytest.fixture
def library():
    with open_library(Job()) as library:
        library.store.add(read_text(DOLLARS + EUROS))
        catch_up(library)
        yield library


def rows(process):
    return [json.loads(line) for line in process.stdout.splitlines()]


def test_the_totals_are_those_of_the_hands_and_stats_commands(library, poker_live, tmp_path):
    (tmp_path / "a.txt").write_text(DOLLARS, "utf-8")
    won = sum(Decimal(row["net"]["Hero"]) for row in rows(poker_live("hands", tmp_path, "--json")))
    found = results(library, Filter())
    assert (found.total.hands, Decimal(str(found.total.net)), found.session_count) == (400, won, 4)
    for part in (found.stakes, found.stacks, found.positions, found.cards, [each.total for each in found.sessions]):
        assert sum(Decimal(str(total.net)) for total in part) == won
    winnings, _, showdown, other = (line[-1] for line in found.curve.money)
    assert winnings == found.total.net == pytest.approx(showdown + other) == hand_list(library, Listing()).net
    own = players.own_statistics(library, Filter())
    theirs = players.opponent(library, players.Someone(name="Ann", site="pokerstars", stakes="$0.25/$0.50")).statistics
    for name, ours in (("Hero", own), ("Ann", theirs)):
        (row,) = rows(poker_live("stats", name, "--json", "--stakes", "$0.25/$0.50"))
        assert (ours.hands, round(ours.bb_per_100, 2)) == (row["hands"], row["bb_per_100"])
        assert ours.adjusted_bb_per_100 == pytest.approx(row["adjusted_bb_per_100"], abs=0.006)
        for share in (share for group in ours.groups.values() for share in group):
            assert share.chances == row[f"{share.name}_chances"]
            assert not share.chances or round(100 * (share.times / share.chances), 1) == row[share.name]
    assert results(library, Filter(game="cash-EUR")).total.hands == 30


def test_rake_paid_is_that_of_the_pots_won(library):
    alone = [r for r in RECORDS if [seat for seat, chips in r.tokens[-1].collected if chips] == [r.start.hero]]
    shared = [r for r in RECORDS if dict(r.tokens[-1].collected).get(r.start.hero)]
    assert 0 < sum(r.rake for r in alone) <= 100 * results(library, Filter()).total.rake <= sum(r.rake for r in shared)


def line(hand, street):
    return [each.played.kind for each in hand.decisions if each.spot.street == street]


def seen(hand):
    return hand.decisions[-1].spot.board if hand.decisions and hand.decisions[-1].played.kind == "fold" else hand.board


FILTERS = [
    ({"position": "BB"}, lambda hand: hand.me.position == "BB"),
    ({"cards": "22+, A2s+"}, lambda hand: (name := hand_class(hand.hole))[0] == name[1] or name[::2] == "As"),
    ({"since": "2024-01-02", "until": "2024-01-02"}, lambda hand: hand.time.day == 2),
    ({"table": "2"}, lambda hand: len(hand.players) == 2),
    ({"opponent": "Flo"}, lambda hand: len(hand.players) == 7),
    ({"result": "won"}, lambda hand: hand.result.money > 0),
    ({"reached": "turn"}, lambda hand: len(seen(hand)) > 3),
    ({"flop": "xc"}, lambda hand: line(hand, 1)[:2] == ["check", "call"]),
    ({"board": "a, 7"}, lambda hand: {"A", "7"} <= set(cards_text(hand.board))),
    ({"board": "K♥"}, lambda hand: "Kh" in cards_text(hand.board)),
    ({"texture": "paired"}, lambda hand: len({card >> 2 for card in hand.board[:3]}) in (1, 2)),
    ({"texture": "rainbow"}, lambda hand: len({card & 3 for card in hand.board[:3]}) == 3),
    ({"made": "top pair"}, lambda hand: seen(hand) and made_hand(hand.hole, seen(hand)).label == "top pair"),
    (
        {"spot": "preflop.open", "response": 0},
        lambda hand: any(
            common_spot(each.spot).startswith("preflop.open.") and each.played.kind == "fold" for each in hand.decisions
        ),
    ),
    ({"statistic": "pfr", "taken": True}, lambda hand: "raise" in line(hand, 0)),
]


def test_each_filter_picks_the_hands_that_a_plain_reading_picks(library):
    for choices, test in FILTERS:
        numbers = library.ledger.hands["id"][select(library, Filter(**choices))]
        expected = [hand.hand_id for hand in HANDS if test(hand)]
        assert [library.store.hand(int(number))[1].hand_id for number in numbers] == expected != [], choices


def test_the_list_sorts_by_number_and_an_export_reads_back_as_the_selection(library):
    listing = Listing(min_pot=20, sort="pot")
    pots = sorted((r.total_pot / r.big_blind for r in RECORDS if r.total_pot >= 20 * r.big_blind), reverse=True)
    assert [row.pot_bb for row in hand_list(library, listing).rows] == pytest.approx(pots[:50])
    for form in ("txt", "phhs"):
        assert [each.total_pot / each.big_blind for each in read_text("".join(export(library, listing, form)))] == pots
    assert len("".join(export(library, listing, "csv")).splitlines()) == len(pots) + 1


def test_a_list_of_one_spot_gives_and_sorts_by_the_loss_in_that_spot(library):
    ledger = library.ledger
    turns, before_flop = ledger.turns.copy(), in_spot(ledger.turns, "preflop")
    turns["grade"], turns["loss_bb"] = np.where(before_flop, 2, 4), np.where(before_flop, 0.25, 10)
    ledger.grade(np.array([(hand, True) for hand in range(len(ledger.hands))], GRADED), turns)
    whole, early = (hand_list(library, Listing(sort="loss", spot=spot)).rows for spot in (None, "preflop"))
    assert whole[0].loss_bb > 10 and whole[0].grade is GRADES[4]
    assert {row.grade for row in early} == {GRADES[2]}
    losses = [row.loss_bb for row in early]
    assert losses == sorted(losses, reverse=True) and 0.25 < losses[0] < 2


def test_an_opponent_who_is_not_in_the_chosen_game_is_found_in_theirs(library):
    found = players.opponent(library, players.Someone(name="Moi", site="pokerstars", game="cash-USD"))
    assert (found.statistics.hands, found.moneys) == (0, ["cash-EUR"])


def test_the_pool_and_the_user_are_counted_apart_in_each_spot(library):
    counted = Counter(
        (name == "Hero", ["fold", "call", "raise"].index(each.played.kind))
        for record in RECORDS
        for name in record.names.values()
        for each in from_record(record, name).decisions[:1]
        if each.spot.position == "BTN" and all(move.kind == "fold" for move in each.spot.moves)
    )
    (row,) = (row for row in spots.compare(library, spots.Spots()).rows if row.title == "BTN first in")
    assert (row.own, row.pool) == ([counted[True, n] for n in range(3)], [counted[False, n] for n in range(3)])


def test_the_ledger_follows_a_hand_that_a_fuller_copy_replaces_and_is_the_same_when_reopened(library):
    library.store.add(read_text(edited(POKERSTARS, "Dealt to Hero [Ks Tc]\n", "") + history(2, first=9000)))
    catch_up(library)
    assert results(library, Filter()).total.hands == 402
    library.store.add(read_text(POKERSTARS))
    catch_up(library)
    assert (len(library.ledger.hands), results(library, Filter()).total.hands) == (433, 403)
    with open_library(Job()) as reopened:
        assert reopened.ledger.hands.tobytes() == library.ledger.hands.tobytes()


def test_the_tournaments_add_up_as_the_command_says(poker_live, tmp_path):
    texts = [text for text in vars(summaries).values() if isinstance(text, str) and "\n" in text] + [*SAMPLES.values()]
    for number, text in enumerate([*texts, texts[0].replace("$", "€").replace("USD", "EUR").replace("#", "#9")]):
        (tmp_path / f"{number}.txt").write_text(text, "utf-8")
    poker_live("import", tmp_path)
    expected = rows(poker_live("tournaments", "--by", "currency", "--json"))
    with open_library(Job()) as library:
        catch_up(library)
        for row in expected:
            page = tournament_list(library, TournamentListing(currency=row["currency"] or "none"))
            assert (page.total.tournaments, page.curve[-1][2]) == (row["tournaments"], 100 * Decimal(row["profit"]))
    assert len(expected) > 1


def test_a_share_of_the_pool_is_not_shown_from_a_few_chances(library):
    def pools(game):
        groups = players.own_statistics(library, Filter(game=game)).groups
        return {share.name: share.pool for group in groups.values() for share in group}

    many, few = pools("cash-USD"), pools("cash-EUR")
    assert few["vpip"] and many["fold_to_three_bet"] is not None and few["fold_to_three_bet"] is None
