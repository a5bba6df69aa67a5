from dataclasses import replace

import numpy as np
import pytest

from poker_advisor.equity.ranges import Range
from poker_advisor.equity.versus import combo_equities
from poker_advisor.game.cards import COMBOS, combo_index, parse_board, parse_hole
from poker_advisor.game.format import Format, GameType
from poker_advisor.game.hand import Hand
from poker_advisor.game.tokens import Acted, Shown
from poker_advisor.opponents.adaptation import Belief, evidence
from poker_advisor.opponents.features import holdings
from poker_advisor.opponents.lines import Line, lines_of
from poker_advisor.opponents.model_file import default_model
from poker_advisor.opponents.network import STYLES
from poker_advisor.opponents.nodes import (
    ALL_IN,
    CALLS,
    FIRST_SIZE,
    FOLDS,
    SITUATIONS,
    Lead,
    Node,
    Observation,
    next_node,
)
from poker_advisor.opponents.profile import Profile
from poker_advisor.opponents.scoring import adapting, as_strangers, predictions, score
from poker_advisor.opponents.scout import Scout
from poker_advisor.opponents.stats import Counts
from poker_advisor.practice.bots import STYLES as BOTS
from poker_advisor.search.context import Context
from tests.opponents.tables import mixed_lines, mixed_table, told, usual_lines

FLOP = parse_board("Kd8c3h")
FACING_A_BET = Node(FLOP, 9, 3.5, 97, raises=1, acted=True, bettor_seat=2, lead=Lead.BETTOR)
CHECKED_TO = Node(FLOP, 5.5, 0, 97, behind=0, led=True, seat=2, lead=Lead.OWN)
FIRST_IN = Node((), 1.5, 1, 100, opponents=3, behind=3, preflop_raises=0, players=5, seat=3)


@pytest.fixture(scope="module")
def scout():
    scout = Scout()
    for dealer in mixed_table():
        scout.watch(dealer.tokens)
    return scout


def test_a_policy_is_a_distribution_over_what_is_legal():
    policy = Profile().policy(CHECKED_TO)
    assert policy.shape == (8, 1326)
    assert policy.sum(axis=0) == pytest.approx(1, abs=1e-5)
    assert not policy[FOLDS].any()


def test_a_stranger_folds_air_and_keeps_a_set():
    folds = Profile().policy(FACING_A_BET)[FOLDS]
    assert folds[combo_index(parse_hole("8d8s"))] < 0.03
    assert folds[combo_index(parse_hole("7s2d"))] > 0.6


def test_a_range_follows_the_players_own_moves():
    spot = told("UTG", "UTG raise 2.5, BTN raise 8, SB fold, BB fold")
    raiser, reraiser = (Profile().range_of(spot, player) for player in (0, 3))
    assert reraiser.combos < raiser.combos < 500
    assert reraiser.weight(parse_hole("AsAh")) > 20 * reraiser.weight(parse_hole("7s2h"))


def share_of(profile, spot, outcome):
    return profile.frequencies(next_node(spot, spot.hero), profile.range_of(spot, spot.hero))[outcome]


def test_a_stranger_seldom_calls_a_deep_shove_and_often_a_short_one():
    assert share_of(Profile(), told("BB", "BTN raise 100"), CALLS) < 0.12
    assert share_of(Profile(), told("BB", "BTN raise 6", players=2, stack_bb=6), CALLS) > 0.3


def test_a_stranger_is_leant_on_only_where_real_hands_support_it():
    def weight(*story, **more):
        spot = told(*story, **more)
        return Profile().weight(next_node(spot, spot.hero))

    c_bet = "BB", "BTN raise 2.5, BB call / BB check, BTN bet 3", "Kd8c3h"
    assert weight("BB", "BTN raise 2.5") > 0.9
    assert weight(*c_bet) > 0.9
    assert weight("BB", "BTN raise 100") < weight("BB", "BTN raise 2.5") - 0.1
    assert weight("BB", "BTN raise 2", players=2, stack_bb=12) > 0.8
    assert weight(*c_bet, players=2) == weight("BB", "BTN raise 2.5", players=2, stack_bb=50) == 0
    assert weight(*c_bet, payouts=[50, 30, 20]) == 0
    by_stack = [weight("BB", "BTN raise 2", players=2, stack_bb=10 * 1.03**step) for step in range(60)]
    assert np.abs(np.diff(by_stack)).max() < 0.05


def test_a_rare_move_is_trusted_less_than_its_decision():
    by_chance = [Profile().weight(FACING_A_BET, chance) for chance in (0.9, 0.5, 0.05, 0.005, 1e-6)]
    assert by_chance[0] == by_chance[1] > by_chance[2] > by_chance[3] > by_chance[4] == 0


def test_the_model_knows_the_game():
    spot = told("HJ", "")
    games = Format(GameType.TOURNAMENT), Format(GameType.CASH, stakes=0.25)
    in_a_tournament, for_cash = (share_of(Profile(), replace(spot, format=game), CALLS) for game in games)
    assert in_a_tournament > for_cash + 0.02  # Limping.


@pytest.mark.parametrize("folds", [20, 35, 70])
def test_a_player_is_modelled_as_their_hud_shows_them(folds):
    profile = Scout().seed("a", Counts(hands=9000, fold_to_cbet=3 * folds, raise_cbet=30, fold_to_cbet_chances=300))
    found = [
        chances[FOLDS]
        for line in usual_lines()
        if len(line.decisions) > 1
        for decision, chances in zip(line.decisions, predictions(profile, line), strict=True)
        if SITUATIONS[decision.node.situation] == "flop, facing a c-bet"
    ]
    assert profile.is_known
    assert np.mean(found) == pytest.approx(folds / 100, abs=0.04)


def test_no_action_empties_a_range():
    held = Range.parse("72o")
    for _ in range(200):
        held = Profile().narrowed(held, CHECKED_TO, FOLDS)  # Which the model thinks impossible.
    assert (Profile().narrowed(held, FACING_A_BET, ALL_IN).weights > 0).sum() == 12
    assert not Profile().narrowed(Range.parse("KdKh"), FACING_A_BET, CALLS).is_empty


@pytest.mark.parametrize("name", ["station", "maniac", "nit"])
def test_a_profile_comes_close_to_the_bots_true_policy(scout, name):
    spots = (
        told("CO", "", players=5),
        told("BB", "BTN raise 2.7", players=5),
        told("BTN", "BTN raise 2.7, BB call / BB check", "Kd8c3h", players=5),
        told("BB", "BTN raise 2.7, BB call / BB check, BTN bet 3.5", "Kd8c3h", players=5),
    )
    adapted, stranger = (
        np.mean([misplaced(p, name, spot) for spot in spots]) for p in (scout.profile(name), Profile())
    )
    assert adapted < 0.3
    assert adapted < 0.75 * stranger


def misplaced(profile, name, spot):
    """The chance that the profile gives to the wrong one of fold, call and raise, averaged over single hands."""
    node = next_node(spot, spot.hero)
    errors = np.add.reduceat(profile.policy(node), (FOLDS, CALLS, FIRST_SIZE))
    tried = np.flatnonzero(holdings(spot.board).possible)[::7]
    for combo in tried:
        for choice in BOTS[name].advise(replace(spot, hole=COMBOS[combo]), Context()).mix:
            errors[node.outcome(choice.action.kind), combo] -= choice.p
    return np.abs(errors[:, tried]).sum(axis=0).mean() / 2


def test_a_nits_river_bet_is_stronger_than_a_maniacs(scout):
    story = "BTN raise 3, BB call / BB check, BTN bet 4, BB call / BB check, BTN check / BB check, BTN bet 11"
    spot = told("BB", story, "Kd8c3h2s9d", players=5)
    second_pair = combo_index(parse_hole("Ts9s"))
    equity = {
        name: combo_equities(spot.board, scout.profile(name).range_of(spot, 2))[second_pair]
        for name in ("nit", "maniac")
    }
    usual = combo_equities(spot.board, Profile().range_of(spot, 2))[second_pair]
    assert equity["nit"] < 0.4 < 0.6 < equity["maniac"]
    assert equity["nit"] + 0.15 < usual < equity["maniac"] - 0.15


@pytest.mark.parametrize("name", ["tag", "lag", "station", "maniac", "nit"])
def test_adapting_beats_not_adapting_within_200_hands(name):
    lines = [line for line in mixed_lines() if line.name == name]
    adapted, fixed = (score(predictor(default_model()), lines) for predictor in (adapting, as_strangers))
    assert adapted.sized_log_loss < fixed.sized_log_loss
    assert adapted.log_loss < fixed.log_loss + 0.005 * (name == "tag")  # Sizes apart, it plays much as people do.


def test_a_habit_that_no_bot_has_is_learned_by_degrees():
    shove, belief, shares = Line("odd", (Observation(0, FIRST_IN, ALL_IN),), ()), Belief(), []
    for _ in range(60):
        belief = belief.after(default_model(), shove)
        shares.append(Profile(belief=belief).frequencies(FIRST_IN, Range.full())[ALL_IN])
    assert shares[0] < 0.25
    assert shares[-1] > 0.7


def test_the_step_follows_the_likelihood_of_the_whole_line():
    line = next(line for line in mixed_lines() if len(line.decisions) > 3 and line.hole is None)

    def log_likelihood(style):
        model = replace(default_model(), habits=default_model().habits_for(style))
        profile, weights = Profile(model), line.possible_holes().astype(float)
        for _, node, outcome in line.decisions:
            weights *= profile.policy(node)[outcome]
        return np.log(weights.sum())

    slopes = [(log_likelihood(step) - log_likelihood(-step)) / 0.02 for step in 0.01 * np.eye(STYLES)]
    assert evidence(default_model(), np.zeros(STYLES), line)[0] == pytest.approx(slopes, abs=0.01)


def test_a_mucked_hand_is_known_to_be_no_better_than_the_winner():
    dealer = next(d for d in mixed_table() if len(d.shown) == 2 and len(d.hand.end.collected) == 1)
    (loser,) = dealer.shown - {dealer.hand.end.collected[0][0]}
    tokens = [token for token in dealer.tokens if not (isinstance(token, Shown) and token.seat == loser)]
    (line,) = (line for line in lines_of(Hand.replay(tokens)) if line.name == dealer.hand.seats[loser].name)
    assert line.hole is None
    assert line.possible_holes()[combo_index(dealer.holes[loser])]
    assert line.possible_holes().sum() < holdings(line.board).possible.sum()


def test_trust_grows_with_what_was_seen(scout):
    nit, station = scout.profile("nit"), scout.profile("station")
    assert Profile().trust == 0
    assert 0.6 < nit.trust < station.trust < 1
    assert nit.trust_at(FACING_A_BET) < nit.trust_at(FIRST_IN)


def test_only_a_rate_beyond_chance_is_quoted():
    many = Profile(counts=Counts(fold_to_cbet=61, raise_cbet=8, fold_to_cbet_chances=85))
    few = Profile(counts=Counts(fold_to_cbet=3, fold_to_cbet_chances=3))
    assert [str(fact) for fact in many.facts()] == ["folds to 72% of c-bets in 85 chances"]
    assert many.facts(["vpip"]) == few.facts() == []
    assert 0.45 < few.tendencies["fold_to_cbet"].share < 0.6 < many.tendencies["fold_to_cbet"].share < 61 / 85


def test_seeding_gives_the_profile_that_watching_does(scout):
    seeded = Scout().seed("nit", scout.profile("nit").counts, [dealer.tokens for dealer in mixed_table()])
    assert seeded.counts.hands == 200
    assert seeded.belief.style == pytest.approx(scout.profile("nit").belief.style)


def test_hands_with_gaps_are_ignored():
    scout, tokens = Scout(), mixed_table()[0].tokens
    unsized = [replace(token, kind=None) if isinstance(token, Acted) else token for token in tokens]
    unpaid = [*tokens[:-1], replace(tokens[-1], collected=None)]
    for broken in ([], tokens[1:], tokens[:-1], unsized, unpaid, [replace(tokens[0], button=None), *tokens[1:]]):
        scout.watch(broken)
    assert scout.profile("nit") is None
    assert scout.profile("nit") is None


def test_the_players_met_longest_ago_are_forgotten(monkeypatch):
    monkeypatch.setattr("poker_advisor.opponents.scout.MOST_PLAYERS", 2)
    scout = Scout()
    for name in "abac":
        scout.seed(name, Counts(hands=1))
    assert [name for name in "abc" if scout.profile(name)] == ["a", "c"]


def test_profiles_are_by_seat_and_a_stranger_gets_the_populations(scout):
    start = mixed_table()[0].tokens[0]
    seats = (*start.seats[:4], replace(start.seats[4], name="newcomer"))
    profiles = scout.profiles(Hand(replace(start, seats=seats)).spot(0))
    assert sorted(profiles) == [1, 2, 3, 4]
    assert profiles[2] is scout.profile("station")
    assert profiles[4].trust == 0


@pytest.mark.parametrize("cards", ["Kd8c3h2h", "Kd8c3h2hAh"])
def test_many_decisions_at_once_are_predicted_as_each_alone(cards):
    board, profile, combos = parse_board(cards), Profile(), np.arange(0, 1326, 7)
    nodes = [Node(board, 9, 0, 50), Node(board, 30, 10, 12, raises=1), Node(board, 40, 20, 20, raises=2)]
    together = profile.model.chances_by_board(nodes, profile.habits)(board, combos)
    assert together == pytest.approx(np.array([profile.policy(node)[:, combos] for node in nodes]), abs=1e-5)
