import random

import pytest

from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.prizes import Structure
from poker_advisor.game.tokens import HandEnded, HandStarted
from poker_advisor.practice.bots import get_bot, sample
from poker_advisor.practice.match import Match
from poker_advisor.practice.sit_and_go import SitAndGo
from poker_advisor.practice.sit_and_go_match import run_sit_and_gos
from poker_advisor.practice.table import HERO, PracticeTable
from poker_advisor.search.context import Context


def test_those_who_bust_together_are_placed_by_their_stacks_and_ties_share():
    game, before = SitAndGo.of(9), {0: 900, 1: 300, 2: 300, 3: 500}
    after = {0: 2000, 1: 0, 2: 0, 3: 0}
    assert [game.finish(seat, before, after) for seat in before] == [(1, 50), (3, 10), (3, 10), (2, 30)]
    assert game.finish(0, before, before) is None


@pytest.mark.parametrize("seed", range(4))
def test_a_practice_game_raises_the_blinds_loses_its_players_and_ends_with_the_heros_place(seed):
    table, tokens = PracticeTable(5, seed, bots=["maniac", "tag"], sit_and_go=SitAndGo.of(5, level_hands=2)), []
    while not (now := table.snapshot()).finished:
        if now.spot:
            assert now.spot.format.payouts == (65, 35)
            table.act(sample(get_bot("nit").advise(now.spot, Context()), random.Random(seed)))
        table.step()
        tokens += table.read()
    starts = [token for token in tokens if isinstance(token, HandStarted)]
    assert len(starts) == sum(isinstance(token, HandEnded) for token in tokens)
    assert [start.big_blind for start in starts[:5]] == [50, 50, 76, 76, 100]
    assert all(sum(seat.stack for seat in start.seats) == 7500 for start in starts)
    assert all(start.button in {seat.number for seat in start.seats} for start in starts)
    left = [seat.number for seat in now.seats if seat.stack]
    assert left == [HERO] or HERO not in left
    assert int(now.standing[0]) in ([1] if left == [HERO] else range(len(left) + 1, len(starts[-1].seats) + 1))


def test_a_player_who_plays_as_the_others_do_breaks_even_exactly():
    result = run_sit_and_gos(Match("tag", "tag", seats=4), SitAndGo.of(4, stack_bb=10, level_hands=3), 12)
    assert (result.rate, result.ci95, result.played) == pytest.approx((0, 0, 12), abs=1e-6)


def test_sitting_tight_wins_a_satellite_against_maniacs():
    game = SitAndGo.of(4, Structure("3 seats").format(), 15)
    result = run_sit_and_gos(Match("nit", "maniac", seats=4), game, 80)
    assert 0 < result.rate - result.ci95 < 100 / 3


def test_more_prizes_than_players_are_refused():
    with pytest.raises(AdvisorError, match="3 prizes are more than the 2 players"):
        SitAndGo.of(2, Structure("50,30,20").format())
