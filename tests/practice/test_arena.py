import random
import statistics
from dataclasses import replace

import numpy as np
import pytest
from phevaluator.evaluator import evaluate_cards

from poker_advisor.equity.made_hands import read_board
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.cards import COMBOS, DECK, parse_cards, parse_hole
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.pots import Pot
from poker_advisor.game.spot import CHECK
from poker_advisor.game.tokens import HandEnded, HoleDealt, Kind
from poker_advisor.opponents.counting import count_hand
from poker_advisor.opponents.scout import Scout
from poker_advisor.opponents.stats import STATISTICS, Counts
from poker_advisor.practice import bots
from poker_advisor.practice.arena import run_match
from poker_advisor.practice.lbr import LocalBestResponse
from poker_advisor.practice.luck import Luck
from poker_advisor.practice.match import HERO_NAME, Match, play_deals
from poker_advisor.search.context import Context
from tests.spots import CHECKED_TO_RIVER, told
from tools.opponents.tables import play


class Plays:
    def __init__(self, choose):
        self.choose, self.profiles = choose, []

    def advise(self, spot, context):
        self.profiles.append(context.profiles)
        return Advice((Choice(self.choose(spot), 1.0),), "test")


@pytest.fixture
def seat(monkeypatch, request):
    def add(name, choose):
        monkeypatch.setitem(bots.STYLES, name := f"{request.node.name} {name}", Plays(choose))
        return name

    return add


@pytest.mark.parametrize(("name", "seats"), [("ehs", 2), ("lag", 6), ("maniac", 9), ("population", 4)])
def test_a_strategy_against_itself_comes_out_at_zero(name, seats):
    result = run_match(Match(name, name, seats), 100)
    assert (result.rate, result.ci95) == pytest.approx((0, 0), abs=1e-9)


def test_always_folding_loses_exactly_the_blinds(seat):
    folder, raiser = seat("folds", lambda spot: spot.give_up), seat("raises", lambda spot: spot.pot_sized(1))
    result = run_match(Match(folder, raiser, seats=6), 20)
    assert (result.rate, result.ci95, result.played) == (-25, 0, 24)


def test_swapping_the_players_heads_up_negates_the_result():
    first, second = (run_match(Match(*names, seed=5), 100).rate for names in (("tag", "lag"), ("lag", "tag")))
    assert first == pytest.approx(-second)
    assert first != 0


def test_sound_play_beats_a_calling_station():
    result = run_match(Match("rules", "station"), 500)
    assert result.rate > result.ci95


def test_an_all_in_on_the_turn_is_settled_at_its_equity(seat):
    shover = seat("shoves", lambda spot: spot.pot_sized(100) if len(spot.board) == 4 else spot.passive)
    for played in play_deals(Match(shover, shover), range(5)):
        dealer = played.dealer
        holes, board = [dealer.holes[played.seat], dealer.holes[1 - played.seat]], dealer.board[:4]
        rivers = set(DECK) - {*board, *holes[0], *holes[1]}
        edge = np.mean(
            [np.sign(evaluate_cards(*holes[1], *board, r) - evaluate_cards(*holes[0], *board, r)) for r in rivers]
        )
        assert played.won_bb == pytest.approx(100 * edge, abs=2)  # The luck of the first 2 bb is taken out too.


def test_luck_is_zero_on_average_with_side_pots_and_dead_cards():
    holes, turn = [parse_hole(text) for text in ("AhQh", "KsKd", "JcTc", "3h4h")], parse_cards("Kh9h2cQs")
    pots = [Pot(300, (0, 1, 2)), Pot(500, (0, 2))]
    rivers = set(DECK).difference(turn, *holes)
    lucks = [Luck(holes, (*turn, river), np.random.default_rng(0)).of_next_cards(0, pots, 4) for river in rivers]
    assert statistics.fmean(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) - min(lucks) == pytest.approx(800)


def test_aces_all_in_before_the_flop_get_their_equity_against_kings():
    luck = Luck([parse_hole("AhAs"), parse_hole("KdKc")], parse_cards("Kh9h2cQs3d"), np.random.default_rng(0))
    assert -sum(luck.of_next_cards(0, [Pot(100, (0, 1))], dealt) for dealt in (0, 3, 4)) == pytest.approx(81.3, abs=2.5)


def test_the_scout_sees_whole_public_hands_and_its_profiles_reach_the_player(seat, monkeypatch):
    watched, watch = [], Scout.watch
    monkeypatch.setattr(Scout, "watch", lambda scout, tokens: (watched.append((scout, tokens)), watch(scout, tokens)))
    name = seat("folds", lambda spot: spot.give_up)
    run_match(Match(name, "station", seats=3, exploit=True), 12)
    assert [type(tokens[-1]) for _, tokens in watched] == [HandEnded] * 12
    assert not any(isinstance(token, HoleDealt) for _, tokens in watched for token in tokens)
    assert {each.counts.hands for profiles in bots.STYLES[name].profiles for each in profiles.values()} == {0, 3, 6, 9}
    assert watched[0][0].profile(HERO_NAME) is None
    watched.clear()
    run_match(Match("tag", "station", exploit=True), 60)
    assert watched[0][0].profile("B1").counts.hands == 60 and watched[0][0].profile("B1").trust > 0.5


@pytest.mark.parametrize(
    "options", [{"seats": 10}, {"opponent": "lbr"}, {"player": "lbr", "seats": 3}, {"player": "gto"}, {"stack_bb": 0}]
)
def test_an_impossible_match_is_refused(options):
    with pytest.raises(AdvisorError):
        Match(**{"player": "tag", "opponent": "nit"} | options)


def honest(spot):
    """Bets and calls on the river only with the best fifth of hands."""
    if len(spot.board) < 5:
        return spot.pot_sized(0.75) if not spot.moves else spot.passive
    strong = read_board(spot.board).strength[COMBOS.index(tuple(sorted(spot.hole, reverse=True)))] > 0.8
    return (spot.passive if spot.to_call else spot.pot_sized(0.5)) if strong else spot.give_up


def probe(hole, river):
    spot = told(hole, "BTN", f"{CHECKED_TO_RIVER} {river}", "Ks9d7h3c2s", players=2)
    return LocalBestResponse(Plays(honest), Context).advise(spot, Context()).action


def test_the_probe_reads_an_honest_players_range():
    assert probe("9h8h", "BB bet 2.5").kind is Kind.FOLD
    assert probe("5h4h", "BB check").kind is Kind.BET


def test_the_probe_does_not_bluff_a_player_who_never_folds():
    spot = told("5h4h", "BTN", f"{CHECKED_TO_RIVER} BB check", "Ks9d7h3c2s", players=2)
    responder = LocalBestResponse(Plays(lambda spot: spot.passive), Context)
    assert responder.advise(spot, Context()).action == CHECK
    assert responder.advise(replace(spot, hole=parse_hole("KhKd")), Context()).action.to == spot.max_raise_to


class PlaysEveryHandAlike(Plays):
    def range_policy(self, spot, context):
        return {self.choose(spot): np.ones(len(COMBOS))}


def test_the_probes_score_is_the_mean_of_its_real_results_with_less_noise(monkeypatch):
    def barrels(spot):
        return spot.pot_sized(0.5) if spot.board and not spot.to_call else spot.passive

    monkeypatch.setitem(bots.STYLES, "shows", PlaysEveryHandAlike(barrels))
    expected, real = np.array(
        [(each.scored_bb, each.won_bb) for each in play_deals(Match("lbr", "shows"), range(100))]
    ).T
    assert abs((real - expected).mean()) < 2 * (real - expected).std() / len(real) ** 0.5 < expected.mean() / 2
    assert expected.std() < 0.7 * real.std()


def test_the_probe_wins_from_a_leaky_strategy():
    result = run_match(Match("lbr", "station"), 160)
    assert result.rate > result.ci95


def test_the_rake_is_taken_up_to_its_cap_from_pots_that_see_a_flop(seat):
    caller, shover = seat("calls", lambda spot: spot.passive), seat("shoves", lambda spot: spot.pot_sized(100))
    folder = seat("folds", lambda spot: spot.give_up)
    rates = [run_match(Match(name, name, rake=(5, 3)), 20).rate for name in (caller, shover, folder)]
    assert rates == pytest.approx([-5, -150, 0], abs=1e-6)


def test_the_population_bot_plays_about_as_many_hands_as_real_players():
    totals = Counts()
    for dealer in play(dict.fromkeys("abcdef", bots.get_bot("population")), 300, random.Random(0), (60, 200)):
        totals = sum((each.counts for each in count_hand(dealer.hand)), totals)
    for name in "vpip", "pfr", "three_bet":
        assert totals.rates[name].share == pytest.approx(STATISTICS[name].usual, abs=0.04)
