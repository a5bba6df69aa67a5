"""What is particular to the smaller sites and the converters. `test_layouts.py` has their ordinary hands."""

import csv
import io
import json
from decimal import Decimal

import pytest

from poker_advisor.coach.review.hands import from_record
from poker_advisor.game.cards import cards_text
from poker_advisor.game.format import GameType, RakeSource
from poker_advisor.game.tokens import Post, Posted, Shown
from poker_advisor.opponents.scout import Scout
from poker_advisor.sources.histories.phh_writer import write_phh
from poker_advisor.sources.histories.rake import RakeModel
from poker_advisor.sources.histories.reader import read_histories, read_text
from poker_advisor.sources.histories.record import HandRecord
from tests.sources.histories import samples
from tests.sources.histories.samples import IGNITION, NETS, edited, nets, one_hand, reason, stars
from tests.sources.histories.test_layouts import deals

COINPOKER = edited(
    samples.POKERSTARS,
    samples.POKERSTARS.partition("\n")[0],
    "CoinPoker Hand #1001: NLH ($0.05/$0.10) 2025/03/04 19:02:11 CET",
    "$",
    "₮",
)
BLINDS = "B: posts small blind 5; C: posts big blind 10"
ALL_IN = f"{BLINDS}; A: raises 990 to 1000; B: folds; C: calls 990; *** FIRST FLOP *** [2c 7d 9h]"
FIRST_RUN = "*** FIRST TURN *** [2c 7d 9h] [Js]; *** FIRST RIVER *** [2c 7d 9h Js] [3d]"
SECOND_RUN = "*** SECOND TURN *** [2c 7d 9h] [Ks]; *** SECOND RIVER *** [2c 7d 9h Ks] [4d]"
SPLIT = "A: shows [Ah Ad]; C: shows [Kh Kd]; A collected 1003 from pot; C collected 1002 from pot"
TWICE = stars(f"{ALL_IN}; {FIRST_RUN}; {SECOND_RUN}; {SPLIT}", "2005 | Rake 0")


def first_text(site):
    return next(deals(site, 2))[1]


def test_a_hand_run_twice_has_both_boards_also_through_phh():
    for hand in (one_hand(TWICE), one_hand(write_phh(one_hand(TWICE)))):
        assert list(map(cards_text, (hand.board, *hand.other_boards))) == ["2c7d9hJs3d", "2c7d9hKs4d"]
        assert (nets(hand), hand.start.double_board) == ({"A": "3", "B": "-5", "C": "2"}, False)


@pytest.mark.parametrize("card", ["Js", "Ah", "2c"])
def test_a_second_board_takes_no_card_twice(card):
    assert "dealt before" in reason(TWICE.replace("[4d]", f"[{card}]"))


def test_betting_on_two_boards_is_marked():
    antes = "; ".join(f"{name}: posts the ante 30" for name in "ABC")
    flops = "*** FIRST FLOP *** [2c 7d 9h]; *** SECOND FLOP *** [Ks Kd 4h]"
    play = f"{antes}; {flops}; B: bets 10; C: folds; A: folds; Uncalled bet (10) returned to B; B collected 90 from pot"
    assert one_hand(stars(play, "90 | Rake 0")).start.double_board


def test_a_flop_may_be_repeated_in_another_order():
    hand = one_hand(edited(samples.GGPOKER, "[Kd 8s 4h] [2d]", "[4h Kd 8s] [2d]", "[Kd 8s 4h 2d]", "[8s 4h Kd 2d]"))
    assert cards_text(hand.board) == "Kd8s4h2d"


def test_a_second_doubled_big_blind_is_a_straddle():
    play = (
        f"{BLINDS}; A: posts big blind 20; B: folds; C: folds; Uncalled bet (10) returned to A; A collected 25 from pot"
    )
    hand = one_hand(stars(play, "25 | Rake 0", site="PokerMaster"))
    assert (hand.site, hand.tokens[3]) == ("pokermaster", Posted("7", 1, Post.STRADDLE, 20))


def test_a_room_whose_name_ends_in_poker_is_not_ggpoker():
    assert one_hand(edited(samples.POKERSTARS, "PokerStars", "RowanPoker")).site == "rowanpoker"


def test_weplays_winnings_are_before_the_rake():
    assert nets(one_hand(edited(samples.POKERSTARS, "PokerStars", "Weplay", "$3.71", "$3.90"))) == NETS


@pytest.mark.parametrize(
    "changes",
    [
        ("Hold'em No Limit", "No Limit Texas Hold'em", "in chips", "in Chips"),
        ("PokerStars Hand #1001", "Poker Hand #ring_1001", "Hold'em No Limit", "NLH No Limit"),
        ("PokerStars Hand #1001:", "Main PokerStars n°1001001 :", "Ann: ", "Ann : ", "Hero: ", "Hero : "),
    ],
)
def test_variations_of_pokerstars_layout(changes):
    assert nets(one_hand(edited(samples.POKERSTARS, *changes))) == NETS


def test_a_splash_goes_to_the_winner_on_top_of_what_is_collected():
    hand = one_hand(edited(COINPOKER, "*** HOLE", "SPLASH dropped ₮1\n*** HOLE", "pot ₮3.90", "pot ₮4.90"))
    assert (nets(hand), hand.total_pot, hand.currency) == (NETS | {"Hero": "2.91"}, 490, "USDT")
    assert one_hand(write_phh(hand)).stakes == "₮0.05/₮0.10"


def test_ignitions_hidden_cards_are_kept_but_never_shown_or_graded():
    hand = one_hand(IGNITION)
    other = one_hand(edited(IGNITION, "[Ah Ad]", "[7h 2c]", "[5c 5d]", "[Qc Qd]"))
    assert (nets(hand)["Hero"], cards_text(hand.hero_cards), hand.rake) == ("1.91", "KsTc", 19)
    assert hand.tokens != other.tokens
    assert not any(isinstance(token, Shown) for token in hand.tokens)
    played, same = from_record(hand, "Hero"), from_record(other, "Hero")
    assert (played.decisions, played.steps) == (same.decisions, same.steps)


@pytest.mark.parametrize("line", ["Dealer : Folds\n", "Small Blind : Small Blind $0.05\n"])
def test_a_line_that_ignition_writes_twice_counts_once(line):
    assert one_hand(edited(IGNITION, line, line * 2)).net == one_hand(IGNITION).net


def test_ignition_returns_the_whole_uncalled_bet_unless_it_was_an_ante():
    assert "not the one that went uncalled" in reason(edited(IGNITION, "of bet $2", "of bet $1.95"))
    lines = [
        "Bovada Hand #1: HOLDEM Tournament #9 TBL#3, No Limit- Level 9 (50/100) - 2025-03-04 19:02:11",
        "Seat 1: Big Blind [ME] (15 in chips); Seat 5: Dealer (900 in chips)",
        "Big Blind [ME] : All-in 15; Dealer : Ante chip 20; Dealer : Return uncalled portion of bet 5",
        "*** HOLE CARDS ***; Dealer : Hand result 30; *** SUMMARY ***; Total Pot(30); Board [2c 7d 9h Js 3d]",
    ]
    hand = one_hand("\n".join(lines).replace("; ", "\n"))
    assert (hand.total_pot, nets(hand), hand.start.seats[1].stack) == (30, {"Hero": "-15", "Dealer": "15"}, 900)


def test_open_hand_history_may_have_floats_for_whole_numbers_and_an_offset():
    plain = first_text("ohh")
    floats = json.loads(plain, parse_int=float)
    floats["ohh"]["start_date_utc"] = "2025-03-05T00:32:11+05:30"
    hand = one_hand(json.dumps(floats))
    assert (hand.tokens, str(hand.time)) == (one_hand(plain).tokens, "2025-03-04 19:02:11")


def test_a_lost_blind_or_splash_shows_in_the_stated_pot():
    folds = edited(IGNITION, "Small Blind : Calls $0.25", "Small Blind : Folds", "Small Blind : Checks\n", "")
    folds = edited(folds, "$1.50\nSmall Blind : Folds", "$1.50", "$3.71", "$3.47", "$3.90", "$3.65")
    assert nets(one_hand(folds))["Small Blind"] == "-0.05"
    assert "pot of 3.6, but the summary has 3.65" in reason(edited(folds, "Small Blind : Small Blind $0.05\n", ""))
    assert "that blind is missing" in reason(edited(IGNITION, "Big Blind  [ME] : Big blind $0.10\n", ""))
    assert "pot of 3.9, but the summary has 4.9" in reason(edited(COINPOKER, "pot ₮3.90", "pot ₮4.90"))


@pytest.mark.parametrize("site", ["ignition", "unibet", "pokernow", "portuguese", "coinpoker"])
@pytest.mark.parametrize("signs", [(" ", "\xa0"), ("Hold'", "Hold’"), ("ã", "a\u0303")])
def test_a_hand_that_went_through_another_program_reads_the_same(site, signs):
    text = first_text(site)
    assert one_hand(text.replace(*signs)).tokens == one_hand(text).tokens


def test_anonymous_seats_build_no_profile():
    hashed = edited(COINPOKER, "Ann", "1edff203", "Bob", "fc176ac3", "Idle", "105f8439")
    scout = Scout()
    for text in (IGNITION, hashed, COINPOKER):
        scout.watch(one_hand(write_phh(one_hand(text))).tokens)
    profiles = map(scout.profile, ("Hero", "Dealer", "1edff203", "Ann"))
    assert [profile and profile.counts.hands for profile in profiles] == [3, None, None, 1]


@pytest.mark.parametrize("site", ["ignition", "coinpoker", "betclic", "unibet", "vbet", "swc", "ipoker text", "ohh"])
def test_every_cash_game_has_a_usual_rake(site):
    game = RakeModel().format(one_hand(first_text(site)))
    assert (game.type, game.rake.source, 0.02 < game.rake.rate < 0.06) == (GameType.CASH, RakeSource.USUAL, True)


@pytest.mark.parametrize(
    ("site", "old", "new", "why"),
    [
        ("ignition", "HOLDEM No Limit", "OMAHA Pot Limit", "not No-Limit Hold'em: OMAHA Pot Limit"),
        ("ignition", "No Limit", "Limit", "not No-Limit Hold'em"),
        ("coinpoker", "NLH", "PLO 4", "not No-Limit Hold'em: PLO 4"),
        ("betclic", "NL Texas Hold'em", "PL Omaha", "not No-Limit Hold'em: PL Omaha"),
        ("unibet", "No Limit Hold'Em", "Pot Limit Omaha", "not No-Limit Hold'em: Pot Limit Omaha"),
        ("vbet", "NL Hold'em", "FL Hold'em", "not No-Limit Hold'em: FL Hold'em"),
        ("swc", "NL Hold'em", "Limit Hold'em", "not No-Limit Hold'em: Limit Hold'em"),
        ("ipoker text", "Texas Hold'em NL", "Omaha PL", "not No-Limit Hold'em: Omaha PL"),
        ("pokernow", "No Limit Texas Hold'em", "Pot Limit Omaha Hi", "not No-Limit Hold'em: Pot Limit Omaha Hi"),
        ("pokernow", "-- ending hand #7 --", "", "cut off"),
        ("ohh", '"NL"', '"PL"', "not No-Limit Hold'em: PL Holdem"),
        ("ohh", '"players"', '"people"', "missing required field `players`"),
        ("ohh", "}]}}", "", "cut off"),
        ("portuguese", "Mão", "Hånd", "this language of PokerStars is not read"),
    ],
)
def test_a_refusal_gives_the_true_reason(site, old, new, why):
    assert why in reason(edited(first_text(site), old, new))


def pokernow_rows():
    """Two hands, newest first. The owner shows their cards only in the second."""
    _, second = next(deals("pokernow", 1, seed=5))
    hero = one_hand(second).hero
    rows = list(csv.reader(io.StringIO(second.replace("#7", "#8").replace("id: 1", "id: 2"))))
    older = [row for row in list(csv.reader(io.StringIO(second)))[1:] if not row[0].startswith(f'"{hero}" shows')]
    return hero, rows + older


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("oldest_first", [False, True])
def test_a_pokernow_log_has_one_owner_however_a_spreadsheet_saved_it(delimiter, oldest_first):
    hero, (header, *rows) = pokernow_rows()
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([header, *rows[:: -1 if oldest_first else 1]])
    assert [(hand.hand_id, hand.hero) for hand in read_text(text.getvalue())] == [("1", hero), ("2", hero)]


def test_a_pokernow_log_may_have_its_columns_moved_and_its_times_in_another_zone():
    csv.writer(text := io.StringIO()).writerows(row[::-1] for row in pokernow_rows()[1])
    hands = read_text(text.getvalue().replace("19:02:11.000Z", "21:02:11+02:00"))
    assert [str(hand.time) for hand in hands] == ["2025-03-04 19:02:11"] * 2


def test_open_hand_history_may_be_a_list():
    hands = [json.loads(text) for _, text in deals("ohh", 3)]
    assert [type(hand) for hand in read_text(json.dumps(hands, indent=1))] == [HandRecord] * 3


def test_the_shared_hands_of_further_sites(shared_data):
    folder = shared_data / "more_sites"
    found = {(hand.file, hand.hand_id): hand for hand in read_histories([folder / "corpus"])}
    for row in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        expected = row["net"] if isinstance(row["net"], list) else row["net"].values()
        hand = found[str(folder / row["file"]), row["hand_id"]]
        assert sorted(map(Decimal, nets(hand).values())) == sorted(map(Decimal, expected))
    real = [isinstance(hand, HandRecord) for hand in read_histories([folder / "real"])]
    assert sum(real) > 0.99 * len(real) > 1800
