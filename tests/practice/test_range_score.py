from itertools import combinations

import numpy as np
import pytest
from phevaluator.evaluator import evaluate_cards

from poker_advisor.equity.boards import completed
from poker_advisor.game.cards import COMBOS, DECK, combo_index, parse_cards
from poker_advisor.game.rake import cash_game
from poker_advisor.game.spot import CALL, FOLD
from poker_advisor.game.tokens import HandStarted, Seat
from poker_advisor.practice.dealer import Dealer
from poker_advisor.practice.match import Match, play_deals
from poker_advisor.practice.range_score import RangeScore

ALWAYS = np.ones(len(COMBOS))
DECK_TOP = parse_cards("Kh9h2c7s3d" + "AhQh" + "KsJd")  # The board, the button's cards and the big blind's.


def holds(rank):
    return np.array([any(card // 4 == "23456789TJQKA".index(rank) for card in combo) for combo in COMBOS], float)


def score_of_a_turn_shove(answer, seed):
    """The big blind checks any hand to the turn, and calls there with a king or an ace."""
    start = HandStarted("1", (Seat(0, 1000), Seat(1, 1000)), 0, 50, 100, format=cash_game((5, 3), 100))
    dealer, calls = Dealer(start, DECK_TOP), np.maximum(holds("K"), holds("A"))
    score = RangeScore(dealer, 0, [1], [seed])
    while not dealer.over:
        if dealer.hand.to_act is None:
            dealer.advance()
            continue
        spot = dealer.spot()
        action = spot.pot_sized(100) if len(spot.board) == 4 and spot.me.seat == 0 else spot.passive
        if spot.board and spot.to_call:
            before = score.chips
            score.count({FOLD: 1 - calls, CALL: calls}, answer)
            return score.chips - before
        score.count({action: ALWAYS}, action)
        dealer.act(action)
    return None


def test_an_answer_counts_at_its_mean_over_the_hands_and_rivers_whichever_it_was():
    turn, hole, gains = DECK_TOP[:4], DECK_TOP[5:7], []
    unseen = set(DECK) - {*turn, *hole}
    for other in combinations(unseen, 2):
        rivers = unseen - set(other)
        share = (
            1 + np.mean([np.sign(evaluate_cards(*other, *turn, r) - evaluate_cards(*hole, *turn, r)) for r in rivers])
        ) / 2
        gains.append((1900 * share - 1000 if max(other) >= 44 else 90) - (190 * share - 100))
    assert score_of_a_turn_shove(FOLD, 0) == score_of_a_turn_shove(CALL, 0)
    assert np.mean([score_of_a_turn_shove(CALL, seed) for seed in range(40)]) == pytest.approx(np.mean(gains), abs=6)


def test_hands_are_valued_each_on_its_own_board():
    deals = np.random.default_rng(0).permuted(np.tile(DECK, (3000, 1)), axis=1)[:, :7]
    combos = np.array([combo_index(tuple(deal[:2].tolist())) for deal in deals])
    values = completed((), deals[:, 2:].T).values_in_turn(combos)
    ranks = -np.array([evaluate_cards(*deal.tolist()) for deal in deals])
    assert np.array_equal(*(np.unique(each, return_inverse=True)[1] for each in (values, ranks)))


@pytest.mark.parametrize("player", ["maniac", "population"])
def test_the_score_is_the_mean_of_the_real_results_with_less_noise(player):
    hands = play_deals(Match(player, "population", seats=3, stack_bb=15, rake=(5, 3)), range(200))
    won, scored = np.array([(hand.won_bb, hand.scored_bb) for hand in hands]).T
    assert abs((won - scored).mean()) < 2.5 * (won - scored).std() / len(won) ** 0.5
    assert scored.std() < 0.7 * won.std()
