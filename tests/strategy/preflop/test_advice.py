import re
from dataclasses import replace

import numpy as np
import pytest

from poker_advisor.equity.ranges import Range
from poker_advisor.game.betting import rounds
from poker_advisor.game.cards import cards_text, parse_hole
from poker_advisor.game.errors import SpotError
from poker_advisor.game.format import Format, Rake
from poker_advisor.game.hand import Hand
from poker_advisor.game.notation import read_spot
from poker_advisor.game.spot import CALL, Doubt
from poker_advisor.game.tokens import Acted, HandStarted, Kind, Post, Posted, Seat
from poker_advisor.search.context import Context
from poker_advisor.search.line import history_of
from poker_advisor.strategy.best import BestStrategy
from poker_advisor.strategy.grid import preflop_grid, preflop_ranges
from tests.strategy.preflop.spots import hand, spot

BEST = BestStrategy(effort=0)
preflop_advice = BEST.advise
RAKE = {"rate": 0.05, "cap_bb": 3}


def odd_table(rng):
    count, blind = int(rng.integers(2, 11)), int(rng.choice([2, 10, 100]))
    stacks = 1 + blind * np.exp(rng.uniform(-1.5, 6, count))
    seats = tuple(Seat(number, int(stack), None) for number, stack in enumerate(stacks))
    table = Hand(HandStarted("1", seats, max(0, count - 3), blind // 2, blind))
    posts = [(number, Post.ANTE, blind // 8) for number in range(count)] * (rng.random() < 0.3)
    posts += [(count - 2, Post.SMALL_BLIND, blind // 2), (count - 1, Post.BIG_BLIND, blind)]
    posts += [(0, Post.STRADDLE, 2 * blind)] * (count > 3 and rng.random() < 0.2)
    for number, post, chips in posts:
        if paid := min(chips, table.seats[number].stack):
            table.apply(Posted("1", number, post, paid))
    return table


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_every_spot_of_wild_hands_gets_legal_advice_and_ranges(seed):
    rng = np.random.default_rng(seed)
    for number in range(8):
        table = odd_table(rng)
        context = Context(exploit=bool(number % 3))
        while (seat := table.to_act) is not None:
            now = table.spot(seat)
            asked = replace(
                now,
                hole=(51, 50) if number % 4 == 0 else tuple(rng.choice(52, 2, replace=False).tolist()),
                format=Format(
                    payouts=(50, 30, 20) if number % 4 == 1 else (),
                    rake=Rake(0.05, 3 * now.big_blind) if number % 4 == 2 else None,
                ),
                moves=now.moves[2:] if number % 5 == 0 else now.moves,
            )
            advice = preflop_advice(asked, context)
            assert all(now.allows(choice.action) and np.isfinite(choice.ev_bb) for choice in advice.mix)
            assert sum(choice.p for choice in advice.mix) == pytest.approx(1)
            assert number % 4 or advice.share(Kind.FOLD) < 0.01
            raised = now.raise_to(now.level * np.exp(rng.exponential()))
            move = (now.give_up, now.passive, raised)[rng.choice(3, p=[0.5, 0.3, 0.2])]
            table.apply(Acted("1", seat, move.kind, move.to))
        if table.needs_board:
            assert all(held.weights.min() > 0 for held in BEST.ranges(table.spot(table.live[0]), context).values())


def test_reasons_give_the_range_and_the_price():
    advice = preflop_advice(spot("BB", "BTN all-in", stack=10, hole="AhJd"), Context())
    assert advice.action.kind is Kind.CALL
    assert advice.reasons[0] == f"You have {advice.equity:.0%} against BTN's range, and the call needs 44%."
    assert advice.reasons[1].startswith("BB calls ")


def test_a_fold_with_more_equity_than_the_price_says_what_the_hand_is_worth_and_why():
    facing = spot("HJ", "UTG raise 2.5", hole="Ah9d")
    advice = preflop_advice(facing, Context())
    assert advice.action.kind is Kind.FOLD and advice.equity > facing.price
    worth, needs = map(int, re.findall(r"(\d+)%", advice.reasons[0])[:2])
    assert worth < needs and "4 more players" in advice.reasons[0] and "dominated" in advice.reasons[0]


def test_an_open_limp_is_priced_but_not_advised():
    fold, limp, raised = BestStrategy(1).weigh(spot("CO", hole="AhQh"), Context(exploit=False), CALL).mix
    assert (fold.ev_bb, raised.action.to) == (0, 2500) and raised.p > 0.9
    assert 0 < limp.ev_bb < raised.ev_bb


def test_a_doubt_is_passed_on_only_where_it_could_change_the_action():
    for cards, doubts in ("AhAd", ()), ("Ah4d", (Doubt.POSITION,)):
        assert preflop_advice(replace(spot("BTN", hole=cards), doubts=(Doubt.POSITION,)), Context()).doubts == doubts


def test_advice_needs_cards_and_no_board():
    with pytest.raises(SpotError, match="cards"):
        preflop_advice(spot("BTN"), Context())
    with pytest.raises(SpotError, match="before the flop"):
        preflop_grid(spot("BB", "BTN call, BB check /", 2, board="2c3c4c"))


def test_ranges_on_the_flop_follow_the_preflop_moves():
    flop = spot("BB", "UTG raise 2.5, BB call /", board="3h7c2d")
    opener, caller = (preflop_ranges(flop)[player].class_weights() for player in (0, 5))
    assert opener[hand("AA")] > 0.99
    assert opener[hand("72o")] < 0.02 < opener[hand("J6s")] < opener[hand("J8s")]  # Blurred by what each would lose.
    assert caller[hand("AA")] < 0.1 < 0.5 < caller[hand("44")]
    own = preflop_ranges(spot("UTG", "UTG raise 2.5, BB call / BB check", board="3h7c2d"))[0].class_weights()
    assert own[hand("J6s")] < 0.05


def test_a_player_who_limps_and_reraises_is_not_expected_to_fold_like_any_reraiser():
    trapped = spot("CO", "UTG call, CO raise 5, UTG raise 20", hole="8s8h", players=9)
    assert BEST.advise(trapped, Context()).share(Kind.RAISE) < 0.05


def test_a_move_that_the_tables_never_make_still_gives_a_players_range():
    limper = preflop_ranges(spot("BB", "HJ call"))[1]
    assert 0.1 < limper.combos / 1326 < 0.7
    assert limper.class_weights()[hand("K9o")] > 3 * limper.class_weights()[hand("72o")]


@pytest.mark.filterwarnings("error")
def test_a_newcomer_who_has_posted_checks_a_weak_hand():
    table = Hand(HandStarted("1", tuple(Seat(number, 10_000, None) for number in range(4)), 1, 50, 100))
    for posted in (2, Post.SMALL_BLIND, 50), (3, Post.BIG_BLIND, 100), (0, Post.LIVE, 100):
        table.apply(Posted("1", *posted))
    asked = replace(table.spot(0), hole=parse_hole("7h2c"))
    assert [each.advise(asked, Context(exploit=False)).action.kind for each in (BEST, BestStrategy())] == [
        Kind.CHECK
    ] * 2


def test_a_raise_grows_with_a_pot_of_dead_money():
    rich = read_spot({"hero_pos": "UTG", "hole": "AhQh", "ante_bb": 2})
    raised = next(choice.action for choice in BestStrategy(0).advise(rich, Context()).mix if choice.action.to)
    assert rich.bb(raised.to) > 10


def test_a_fold_behind_a_limper_counts_the_big_blind_among_those_to_act():
    advice = preflop_advice(spot("BTN", "UTG call", hole="Kh4d"), Context())
    assert advice.action.kind is Kind.FOLD and "2 more players" in advice.reasons[0]


def test_an_all_in_is_explained_by_its_equity_and_counted_apart_from_smaller_raises():
    facing = spot("SB", "BTN raise 2", stack=24, hole="5h5d", ante_bb=0.125, stacks_bb={"BB": 9})
    advice, result = BEST.weigh_with_solve(facing, Context(exploit=False), None)
    assert advice.action.to == facing.max_raise_to
    assert re.search(r"55 has [34]\d% when called", advice.reasons[0])
    held = result.ranges[facing.hero]
    assert f"SB shoves {result.mix[-1] @ held / held.sum():.0%} of hands here." in advice.reasons


def test_a_limp_over_a_short_big_blind_still_has_to_be_called():
    short = spot("SB", "CO call, BTN fold", players=4, stack=13, stacks_bb={"BB": 0.4}, hole="7h2d")
    advice = preflop_advice(short, Context())
    assert [choice.action.kind for choice in advice.mix][:3] == [Kind.FOLD, Kind.CALL, Kind.RAISE]
    assert advice.action.kind is Kind.FOLD


def test_the_first_in_pays_a_whole_blind_though_the_big_blind_is_short():
    short = spot("BTN", "CO fold", players=4, stack=13, stacks_bb={"BB": 0.2}, hole="3h2d")
    state = history_of(short, rounds(short)[0]).states[-1]
    assert state.to_call == short.bb(short.to_call) == 1
    limped = state.after(*state.passive_branches()[-1])
    assert (limped.raises, limped.to_call) == (0, 0.5)


def test_a_three_bet_grows_with_the_blinds_that_a_large_open_stands_for():
    usual, doubled = (spot("BB", f"BTN raise {3 * scale}", stack=100 * scale) for scale in (1, 2))
    sizes = [preflop_grid(each, effort=0).actions[2].to for each in (usual, doubled)]
    assert sizes[1] == pytest.approx(2 * sizes[0], rel=0.03)


def test_large_antes_make_the_small_blind_complete_with_anything():
    assert preflop_advice(spot("SB", ante_bb=0.33, hole="7h2d"), Context()).action.kind is not Kind.FOLD


@pytest.mark.parametrize("hole", ["ThTd", "QhQd"])
def test_a_shove_that_only_some_blended_tables_have_is_not_worth_more_than_the_advice(hole):
    mix = preflop_advice(spot("UTG", stack=37, ante_bb=0.1, hole=hole), Context()).mix
    assert max(choice.ev_bb for choice in mix) < max(mix, key=lambda choice: choice.p).ev_bb + 0.03


@pytest.mark.parametrize("size", [12, 20])
def test_a_player_who_opens_to_a_huge_size_is_not_expected_to_fold_like_any_opener(size):
    assert preflop_advice(spot("BB", f"BTN raise {size}", hole="Kh9d"), Context()).action.kind is Kind.FOLD


@pytest.mark.parametrize(
    ("position", "story", "stack"),
    [("BB", "BTN raise 3.5", 100), ("BB", "SB raise 4", 100), ("SB", "", 28)],
)
def test_just_beyond_the_tables_a_stranger_is_raised_about_as_often_as_in_the_equilibrium(position, story, stack):
    raked = spot(position, story, stack=stack, rake=RAKE)
    raked = replace(raked, format=replace(raked.format, stakes=5.0))  # No soft game.
    leaning, balanced = (BEST.solve(raked, Context(exploit=exploit)) for exploit in (True, False))
    assert leaning.source == "preflop solver"
    assert leaning.mix[2:].sum(axis=0).mean() == pytest.approx(balanced.mix[2:].sum(axis=0).mean(), abs=0.04)


@pytest.mark.parametrize(
    ("position", "near"),
    [("BB", [("BTN raise 3", 100), ("BTN raise 3.2", 100)]), ("SB", [("", 31), ("", 29)])],
)
def test_in_a_soft_game_advice_does_not_jump_where_the_tables_end(position, near):
    spots = (spot(position, story, stack=stack, rake=RAKE) for story, stack in near)
    first, second = (BEST.solve(each, Context()).mix.mean(axis=1) for each in spots)
    assert (first[0], first[2:].sum()) == pytest.approx((second[0], second[2:].sum()), abs=0.06)


def test_in_a_soft_game_the_button_steals_more_but_trash_is_folded_under_the_gun():
    def opens(position, **options):
        return 1 - BEST.solve(spot(position, rake=RAKE), Context(**options)).mix[0]

    assert opens("BTN", exploit=False).mean() + 0.15 < opens("BTN").mean() < 0.8
    assert opens("UTG")[Range.parse("K8o-K2o,Q8o-Q2o,J8o-J2o,72o,72s,J2s").weights > 0].max() < 0.02


def test_in_a_soft_game_a_call_counts_half_of_what_the_solves_of_its_flops_gain():
    story, middling = "CO raise 2.5, BTN raise 8", Range.parse("88-55,ATs-A6s,KTs,QTs+,JTs,AJo,KQo").weights > 0
    flops = (cards_text(np.random.default_rng(seed).permutation(52)[:3].tolist()) for seed in range(30))
    solved = [BEST.solve(spot("CO", f"{story}, CO call /", board=flop, rake=RAKE), Context()) for flop in flops]
    won = np.concatenate([each.evs_bb.max(axis=0)[middling & (each.ranges[2] > 0)] for each in solved])
    called, balanced = (
        BEST.solve(spot("CO", story, rake=RAKE), Context(exploit=exploit)).evs_bb[1, middling].mean()
        for exploit in (True, False)
    )
    assert (called - balanced) / (won.mean() - 5.5 - balanced) == pytest.approx(0.5, abs=0.25)


@pytest.mark.parametrize(
    ("position", "story", "hole", "kind"), [("BB", "BTN raise 2.5", "Qh7d", Kind.CALL), ("BTN", "", "Kh4d", Kind.RAISE)]
)
def test_a_hand_that_only_a_soft_game_pays_for_says_so(position, story, hole, kind):
    raked = spot(position, story, hole=hole, rake=RAKE)
    advice = BestStrategy(effort=2).advise(raked, Context(compare=True))
    assert (advice.action.kind, advice.equilibrium.kind) == (kind, Kind.FOLD)
    assert any("give up too many pots" in reason for reason in advice.reasons)
