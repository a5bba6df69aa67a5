import random
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from poker_advisor.game.cards import parse_cards
from poker_advisor.game.hand import Hand
from poker_advisor.opponents.counting import count_hand
from poker_advisor.opponents.hud import style
from poker_advisor.opponents.stats import Counts
from tests.sources.histories.generated import fill, template
from tests.sources.histories.samples import POKERSTARS, one_hand, stars

BLINDS = "B: posts small blind 5; C: posts big blind 10"
FLOP = "*** FLOP *** [2c 7d 9h]"
REST = "*** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3d]"


def counted(text):
    hand = one_hand(text)
    return {play.name: play.counts for play in count_hand(Hand.replay(hand.tokens), hand.net)}


def chances(counts):
    """Of the statistics that every hand gives, `saw_flop` is left out."""
    return {name: tuple(rate) for name, rate in counts.rates.items() if rate.chances and name != "saw_flop"}


def taken_and_passed(counts):
    rates = {name: rate for name, rate in chances(counts).items() if name not in ("vpip", "pfr", "aggression")}
    return tuple(" ".join(sorted(name for name in rates if rates[name][0] == times)) for times in (1, 0))


def test_a_hand_counted_by_eye():
    counts = counted(POKERSTARS)
    assert (
        chances(counts["Ann"]).items()
        >= {
            "vpip": (1, 1),
            "pfr": (1, 1),
            "steal": (1, 1),
            "aggression": (1, 2),
            "wtsd": (0, 1),
        }.items()
    )
    assert (
        chances(counts["Hero"]).items()
        >= {
            "vpip": (1, 1),
            "pfr": (0, 1),
            "three_bet": (0, 1),
            "aggression": (2, 3),
            "wtsd": (0, 1),
        }.items()
    )
    assert (counts["Hero"].bb_per_100, counts["Hero"].aggression_factor) == (pytest.approx(1910), 2)


@pytest.mark.parametrize(
    ("play", "pot", "expected"),
    [
        (
            "D: calls 10; A: raises 30 to 40; B: calls 35; C: raises 110 to 150; D: folds; A: raises 250 to 400;"
            " B: folds; C: folds; A collected 350 from pot",
            350,
            {
                "D": ("limp limp_fold", "rfi steal"),
                "A": ("four_bet isolate", "call_three_bet fold_to_three_bet"),
                "B": ("cold_call", "three_bet"),
                "C": ("fold_to_four_bet squeeze three_bet", ""),
            },
        ),
        (
            f"D: folds; A: raises 20 to 30; B: folds; C: calls 20; {FLOP}; C: checks; A: checks;"
            " *** TURN *** [2c 7d 9h] [Js]; C: bets 40; A: folds; C collected 65 from pot",
            65,
            {
                "A": ("fold_to_turn_bet rfi steal", "cbet limp wtsd wwsf"),
                "B": ("sb_fold_to_steal", "cold_call resteal three_bet"),
                "C": ("turn_probe wwsf", "bb_fold_to_steal donk resteal three_bet wtsd"),
            },
        ),
        (
            f"D: folds; A: raises 20 to 30; B: folds; C: raises 60 to 90; A: calls 60; {FLOP}; C: bets 50;"
            " A: calls 50; *** TURN *** [2c 7d 9h] [Js]; C: checks; A: bets 100; C: raises 200 to 300; A: folds;"
            " C collected 485 from pot",
            485,
            {
                "A": (
                    "call_three_bet rfi steal",
                    "fold_to_cbet fold_to_flop_bet fold_to_three_bet four_bet limp raise_cbet wtsd wwsf",
                ),
                "C": (
                    "cbet resteal three_bet three_bet_cbet turn_check_raise wwsf",
                    "bb_fold_to_steal fold_to_turn_bet turn_cbet wtsd",
                ),
            },
        ),
    ],
)
def test_each_turn_is_a_chance_for_just_its_own_statistics(play, pot, expected):
    counts = counted(stars(f"{BLINDS}; {play}", str(pot), [1000] * 4))
    assert {name: taken_and_passed(counts[name]) for name in expected} == expected


def test_a_walk_gives_the_big_blind_no_chance():
    counts = counted(stars(f"{BLINDS}; A: folds; B: folds; C collected 15 from pot", "10"))
    assert (counts["C"].hands, chances(counts["C"]), chances(counts["B"])["steal"]) == (1, {}, (0, 1))


def test_three_bets_and_continuation_bets():
    play = f"{BLINDS}; D: raises 20 to 30; A: raises 60 to 90; B: folds; C: calls 80; D: folds; {FLOP}"
    counts = counted(stars(f"{play}; C: checks; A: bets 99; C: folds; A collected 314 from pot", "215", [1000] * 4))
    assert (counts["A"].rates["three_bet"], counts["A"].rates["cbet"], counts["A"].steal_chances) == ((1, 1), (1, 1), 0)
    assert (counts["D"].rates["fold_to_three_bet"], counts["D"].flops) == ((1, 1), 0)
    assert (counts["C"].three_bet_chances, counts["C"].fold_to_three_bet_chances) == (0, 0)
    assert counts["C"].rates["fold_to_cbet"] == (1, 1)


def test_a_limper_spoils_a_steal_and_an_all_in_leaves_no_three_bet():
    play = f"{BLINDS}; A: calls 10; B: raises 990 to 1000 and is all-in; C: folds; A: folds; B collected 1020 from pot"
    counts = counted(stars(play, "30"))
    assert (counts["B"].steal_chances, counts["C"].three_bet_chances, counts["A"].three_bet_chances) == (0, 0, 0)


def test_an_all_in_counts_at_its_equity_in_each_pot():
    holes = {"A": "Ah Ad", "B": "Th 8h", "C": "9c 9d"}
    play = f"{BLINDS}; A: calls 10; B: calls 5; C: checks; {FLOP}; B: bets 490; C: calls 90; A: calls 490; {REST}"
    shown = "; ".join(f"{name}: shows [{cards}]" for name, cards in holes.items())
    counts = counted(stars(f"{play}; {shown}; B collected 1045 from pot", "1100 | Rake 55", (800, 500, 100)))
    cards, board = {name: parse_cards(text) for name, text in holes.items()}, parse_cards("2c7d9h")
    runouts = list(combinations(set(range(52)).difference(board, *cards.values()), 2))
    expected = {"A": -500.0, "B": -500.0, "C": -100.0}
    for runout in runouts:
        for pot, names in ((300, "ABC"), (800, "AB")):
            ranks = {name: evaluate_cards(*cards[name], *board, *runout) for name in names}
            winners = [name for name in names if ranks[name] == min(ranks.values())]
            for name in winners:
                expected[name] += 0.95 * pot / len(winners) / len(runouts)
    assert {name: 10 * counts[name].adjusted_bb for name in holes} == pytest.approx(expected)
    assert [counts[name].rates["wsd"] for name in holes] == [(0, 1), (1, 1), (0, 1)]


def test_aces_against_kings_before_the_flop_expect_82_percent():
    play = f"{BLINDS}; A: folds; B: raises 990 to 1000; C: calls 990; {FLOP}; {REST}; B: shows [Ah As]"
    counts = counted(stars(f"{play}; C: shows [Kd Kc]; B collected 2000 from pot", "2000"))
    assert (counts["B"].net_bb, counts["B"].adjusted_bb) == (100, pytest.approx(200 * 0.8126 - 100, abs=3))
    assert counted(stars(f"{play}; B collected 2000 from pot", "2000"))["B"].adjusted_bb == 100  # Cards unknown.


def test_counts_add_up_and_luck_only_moves_money_between_players():
    rng, total = random.Random(8), Counts()
    for number in range(800):
        hand = one_hand(fill(template(rng, rng.randint(2, 9), 0.1)[0], number, "ABCDEFGHI"))
        table = sum((play.counts for play in count_hand(Hand.replay(hand.tokens))), Counts())
        assert table.adjusted_bb == pytest.approx(table.net_bb) == pytest.approx(-hand.rake / 50)
        total += table
    assert all(0 < rate.times < rate.chances for rate in total.rates.values() if rate.chances > 50)
    assert all(rate.chances for rate in total.rates.values())
    assert total.rates["fold_to_cbet"].share == pytest.approx(
        0.22, abs=0.08
    )  # As often as these players fold to any bet.


@pytest.mark.parametrize(
    ("vpip", "pfr", "calls", "players", "words"),
    [
        (10, 8, 0, 6, "very tight"),
        (23, 19, 0, 6, "tight-aggressive"),
        (23, 5, 0, 6, "tight-passive"),
        (38, 30, 0, 6, "loose-aggressive"),
        (45, 5, 0, 6, "loose-passive"),
        (45, 5, 40, 6, "calling station"),
        (70, 55, 0, 6, "maniac"),
        (70, 55, 0, 2, "tight-aggressive"),
    ],
)
def test_styles(vpip, pfr, calls, players, words):
    assert style(Counts(hands=100, preflop_chances=100, vpip=vpip, pfr=pfr, postflop_calls=calls), players) == words
