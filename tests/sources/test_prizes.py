"""Which prizes a tournament's hand was played for."""

import pytest

from poker_advisor.game.format import Bounties, Field, PrizeHint, PrizeSource
from poker_advisor.session.games import game_of
from poker_advisor.sources.histories.reader import read_histories, read_text
from poker_advisor.sources.tournaments.prizes import PrizeBook
from poker_advisor.sources.tournaments.summaries import read_summary


def hand_text(stacks, *, number=1, table=1, size=9, buy_in="$10+$1 USD", head="", after="", hole="Ah Jd", calls=False):
    """The small blind moves in, and the hero in the big blind answers. A call loses."""
    seats = [f"P{seat}" for seat in range(1, len(stacks))] + ["Hero"]
    shover, most = seats[-2], min(stacks[-2:])
    lines = [
        f"PokerStars Hand #{number}: Tournament #77, {buy_in} Hold'em No Limit - Level VI (100/200)"
        f" - 2024/03/01 20:{number:02}:00 ET",
        f"Table '77 {table}' {size}-max Seat #{len(stacks) - 2} is the button",
        *(
            f"Seat {n}: {name} ({stack} in chips{head})"
            for n, (name, stack) in enumerate(zip(seats, stacks, strict=True), 1)
        ),
        f"{shover}: posts small blind 100",
        "Hero: posts big blind 200",
        "*** HOLE CARDS ***",
        f"Dealt to Hero [{hole}]",
        *(f"{name}: folds" for name in seats[:-2]),
        f"{shover}: raises {stacks[-2] - 200} to {stacks[-2]} and is all-in",
    ]
    pot = 2 * most if calls else 400
    if calls:
        lines += [f"Hero: calls {most - 200}", "*** FLOP *** [Ks Kc 2s]", "*** TURN *** [Ks Kc 2s] [5c]"]
        lines += ["*** RIVER *** [Ks Kc 2s 5c] [8s]", "*** SHOW DOWN ***", f"{shover}: shows [Kh Kd]"]
    else:
        lines += ["Hero: folds"]
    lines += [f"{shover} collected {pot} from pot", after, "*** SUMMARY ***", f"Total pot {pot} | Rake 0"]
    return "\n".join(filter(None, lines)) + "\n\n\n"


def hand(stacks, **how):
    (record,) = read_text(hand_text(stacks, **how))
    return record


def summary_text(entrants, prizes):
    places = [f"  {place}: Q{place} (Peru), ${prize:.2f} (10%)" for place, prize in enumerate(prizes, 1)]
    return "\n".join(
        [
            "PokerStars Tournament #77, No Limit Hold'em",
            "Buy-In: $10.00/$1.00 USD",
            f"{entrants} players",
            f"Total Prize Pool: ${sum(prizes):.2f} USD",
            "Tournament started 2024/03/01 20:00:00 ET",
            "",
            *places,
            f"  {entrants}: Hero (Peru), ",
            "",
            f"You finished in {entrants}th place.",
            "",
        ]
    )


def book(*items):
    known = PrizeBook()
    for item in items:
        known.add(item)
    return known


BUBBLE = [200, 4300, 6000, 3000]


@pytest.mark.parametrize(
    ("stacks", "size", "payouts"), [(BUBBLE, 9, (45, 27, 18)), ([2000, 4000, 3000], 6, (39, 21)), ([500] * 3, 3, (30,))]
)
def test_a_sit_and_gos_header_implies_the_standard_prizes_in_money(stacks, size, payouts):
    record = hand(stacks, size=size)
    for game in book().format(record), game_of(record).prizes:
        assert game.payouts == pytest.approx(payouts)
        assert (game.currency, game.left, game.prize_source) == ("USD", None, PrizeSource.STANDARD)


@pytest.mark.parametrize("how", [{"table": 12}, {"size": 8}, {"size": 10}])
def test_a_table_that_may_be_one_of_many_has_no_prizes(how):
    assert not book().format(hand(BUBBLE, **how)).payouts


def test_a_prize_that_the_standard_would_not_pay_rules_it_out():
    paid = hand(BUBBLE, number=2, calls=True, after="Hero finished the tournament in 4th place and received $9.00.")
    assert not book(first := hand(BUBBLE), paid).format(first).payouts


def test_a_summary_beats_the_standard():
    game = book(read_summary(summary_text(9, [54, 36]))).format(hand(BUBBLE))
    assert (game.payouts, game.prize_source) == ((54, 36), PrizeSource.SUMMARY)


def test_the_players_left_come_from_the_chips_and_are_held_between_the_finishes():
    def out(number, place):
        after = f"Hero finished the tournament in {place}th place"
        return hand([3000] * 5, number=number, table=3, calls=True, after=after)

    start = hand([1500] * 9, table=3)
    known = book(read_summary(summary_text(45, [200, 150, 100])), start, out(10, 20), out(20, 16))
    middle = [hand([stack] * 6, number=15, table=3) for stack in (3750, 9000)]
    assert known.format(out(20, 16)).left == Field(16, 67_500 / 16)
    assert [known.format(each).left for each in middle] == [Field(18, 3750, True), Field(16, 67_500 / 16, True)]
    assert known.format(hand([22_500] * 3, number=40, table=3)).left is None
    assert known.format(start).payouts == (200, 150, 100)


def test_prizes_without_the_players_left_are_not_used():
    assert not book(read_summary(summary_text(45, [200, 150, 100]))).format(hand(BUBBLE, table=3)).payouts


def test_a_bounty_comes_from_the_buy_in_and_is_no_part_of_the_prizes():
    game = book().format(hand(BUBBLE, buy_in="$10+$5+$1 USD"))
    assert (game.payouts, game.bounties) == (pytest.approx((45, 27, 18)), Bounties(5))
    unknown = book().format(hand(BUBBLE, table=4, head=", $2.50 bounty"))
    assert (unknown.payouts, unknown.bounties, unknown.hint) == ((), Bounties(2.5), PrizeHint.BOUNTIES)


def bust(number, stacks, after, **how):
    return hand(stacks, number=number, calls=True, after=after, **how)


def test_equal_prizes_for_those_who_all_finish_first_make_a_double_or_nothing():
    winners = "\n".join(f"P{seat} finished the tournament in 1st place and received $20.00." for seat in range(1, 6))
    start = hand([1500] * 10, size=10)
    last = bust(9, [2500] * 6, f"Hero finished the tournament in 6th place\n{winners}", size=10)
    assert book(start).format(start).hint is PrizeHint.SEATS
    assert book(start, last).format(start).payouts == (20,) * 5


def test_the_top_prizes_are_filled_in_from_the_pool_and_those_that_were_paid():
    start = hand([1500] * 9, table=3)
    out = "Hero finished the tournament in {}th place".format
    bubble = bust(5, [7500] * 5, out(8), table=3)
    seventh = bust(6, [7500] * 4, f"{out(7)} and received $15.75.", table=3)
    fifth = bust(7, [13_500] * 5, f"{out(5)} and received $40.50.", table=3)
    game = book(start, bubble, seventh, fifth).format(bubble)
    assert (sum(game.payouts), game.payouts[4:], game.left.players) == (pytest.approx(450), (40.5, 15.75, 15.75), 8)
    assert list(game.payouts) == sorted(game.payouts, reverse=True) and game.prize_source is PrizeSource.STANDARD
    assert not book(start, seventh, fifth).format(seventh).payouts  # How many are paid does not show.


@pytest.mark.parametrize(
    ("file", "payouts"),
    [
        ("ipoker/fpdb-nlhe-3max-usd-sng-1.00.twister.xml", (100,)),
        ("partypoker/hhp-tourney.stt.usd.2016.txt", (100,)),
        ("wpn/fpdb-nlhe-9max-usd-5.00-t5731520-201608.regular.txt", (50, 30, 20)),
    ],
)
def test_a_sites_name_for_a_spin_or_a_sit_and_go_gives_the_prizes_from_the_first_hand(shared_data, file, payouts):
    first = next(iter(read_histories([shared_data / "histories" / "corpus" / file])))
    assert book(first).format(first).payouts == payouts
