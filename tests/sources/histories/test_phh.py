"""PHH both ways, against pokerkit, which defines the format."""

import random
import re
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from poker_advisor.game.tokens import Acted, Shown
from poker_advisor.sources.histories.phh_writer import write_phh
from poker_advisor.sources.histories.reader import read_histories, read_text
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.store.hand_rows import hand_row
from tests.sources.histories import samples
from tests.sources.histories.generated import fill, template
from tests.sources.histories.samples import NETS, edited, nets, one_hand, reason, stars

HEADS_UP = """variant = 'NT'
antes = [0, 3]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [inf, 50]
actions = ['d dh p1 AhAd', 'd dh p2 KhKd', 'p2 cbr 50', 'p1 cc', 'p1 sm -', 'p2 sm -',
           'd db 2c7d9h', 'd db Js', 'd db Kc']
"""


def random_hands(count):
    rng = random.Random(3)
    return [
        one_hand(fill(template(rng, rng.randint(2, 6), 0.1)[0], n, ['a"b', "c\\", "é", *"DEF"])) for n in range(count)
    ]


def test_a_written_hand_reads_back_the_same():
    hands = random_hands(60)
    text = "".join(f"[{number}]\n{write_phh(hand)}\n" for number, hand in enumerate(hands))
    for hand, back in zip(hands, read_text(text), strict=True):
        assert set(back.tokens[1:-1]) == set(hand.tokens[1:-1])
        assert (nets(back), back.rake, back.time, back.hero) == (nets(hand), hand.rake, hand.time, hand.hero)
        assert (back.site, back.stakes, back.table) == (hand.site, hand.stakes, hand.table)


@pytest.mark.filterwarnings("ignore")
def test_pokerkit_plays_our_files_and_pays_as_we_do():
    for hand in random_hands(40):
        text = write_phh(hand)
        history = HandHistory.loads(text)
        *_, state = history
        bare = "".join(
            line for line in text.splitlines(True) if not line.startswith(("finishing", "winnings", "_rake"))
        )
        ours = nets(one_hand(bare))  # With no result written, the cards decide.
        assert not state.status
        for name, payoff in zip(history.players, state.payoffs, strict=True):
            assert abs(Decimal(ours[name]) - payoff) <= Decimal("0.02")  # It splits the odd cent.


def assert_pokerkit_agrees(hand):
    """It knows no rake, so the winners get that much more. It also splits the odd cent."""
    history = HandHistory.loads(text := write_phh(hand))
    *_, state = history
    ours = nets(hand)
    more = [Decimal(payoff) - Decimal(ours[name]) for name, payoff in zip(history.players, state.payoffs, strict=True)]
    slack = Decimal(2) / hand.scale
    assert not state.status and min(more) >= -slack, text
    assert abs(sum(more) - Decimal(hand.amount(hand.rake))) <= slack, text


def assert_reads_back(hand):
    back = one_hand(write_phh(hand))
    row, row_back = hand_row(hand), hand_row(back)
    assert (row_back.digest, nets(back)) == (row.digest, nets(hand))
    assert [play[:3] for play in row_back.plays] == [play[:3] for play in row.plays]
    assert (back.stakes, back.other_boards, back.hero_cards) == (hand.stakes, hand.other_boards, hand.hero_cards)
    for kind in (Shown, Acted):
        assert [t for t in back.tokens if isinstance(t, kind)] == [t for t in hand.tokens if isinstance(t, kind)]


BLINDS = "B: posts small blind 5; C: posts big blind 10"
BOARD = "*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3d]"
SHOWN = f"{BOARD}; A: shows [Ah Ad]; C: shows [Kh Kd]"
HOUSE_RULES = {
    "a raise that nobody can call": stars(
        f"{BLINDS}; A: raises 490 to 500; B: folds; C: raises 500 to 1000; {SHOWN}; A collected 1005 from pot",
        "1005 | Rake 0",
        (500, 1000, 1000),
    ),
    "a call of a short big blind": stars(
        f"B: posts small blind 5; C: posts big blind 3; A: calls 10; B: folds; {SHOWN}; A collected 13 from pot",
        "13 | Rake 0",
        (1000, 1000, 3),
    ),
    "a fold out of turn": stars(
        f"{BLINDS}; B: folds; A: raises 20 to 30; C: folds; A collected 25 from pot", "25 | Rake 0"
    ),
    "a folded hand that is shown": stars(
        f"{BLINDS}; A: folds; B: folds; A: shows [Ah Ad]; C collected 10 from pot", "10 | Rake 0"
    ),
    "a player between the button and the small blind": stars(
        "C: posts small blind 5; D: posts big blind 10; A: folds; B: folds; C: folds; D collected 10 from pot",
        "10 | Rake 0",
        (1000,) * 4,
    ),
    "a straddle and no small blind": stars(
        "B: posts big blind 10; C: straddle 20; A: folds; B: folds; C collected 20 from pot", "20 | Rake 0"
    ),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("case", HOUSE_RULES)
def test_a_house_rule_is_written_so_that_both_readers_agree(case):
    assert_reads_back(hand := one_hand(HOUSE_RULES[case]))
    assert_pokerkit_agrees(hand)


@pytest.mark.filterwarnings("ignore")
def test_every_shared_hand_reads_back_and_pokerkit_pays_it_alike(shared_data):
    for hand in read_histories([shared_data / "histories" / "corpus"]):
        if isinstance(hand, HandRecord):
            assert_reads_back(hand)
            if not re.search("_cash_outs|_added|_other_boards", write_phh(hand)):
                assert_pokerkit_agrees(hand)


@pytest.mark.parametrize(
    "header", ["[{}] # note", "\t[ {} ]", '["hand #{}"]', "[ 'x]{}' ]#", '[{}]\n_note = """\n[9]\n"""', "[day.{}]"]
)
def test_a_section_may_be_written_in_any_way_that_toml_allows(header):
    text = "".join(f"{header.format(number)}\n{samples.PHH}" for number in range(3))
    assert list(map(nets, read_text(text))) == [NETS] * 3


@pytest.mark.parametrize(
    "changes",
    [
        ("variant", '"variant"'),
        ("'d db 2c7d9h'", "'d db 2c', 'd db 7d9h # two more', '', '# the flop'"),
        ("'d dh p2 KhKd'", "'d dh p2 Kh', 'd dh p2 Kd'"),
        ("cbr 50", "cbr 5e1"),
        ("'d db Kc']", "'d db Kc']\n[_mine]\nnote = 1"),
        ("'d db Kc'", "'d db 3c', 'p1 sm'"),  # The aces are mucked.
    ],
)
def test_other_ways_that_the_specification_allows(changes):
    assert nets(one_hand(edited(HEADS_UP, *changes))) == {"p1": "-53", "p2": "53"}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("trimming", "won"), [("false", "20"), ("true", "8")])
def test_a_short_ante_wins_all_the_antes_unless_they_are_trimmed(trimming, won):
    text = f"""variant = 'NT'
ante_trimming_status = {trimming}
antes = [10, 10, 10]
blinds_or_straddles = [10, 20, 0]
min_bet = 20
starting_stacks = [100, 100, 4]
actions = ['d dh p1 2c7d', 'd dh p2 KhKd', 'd dh p3 AhAd', 'p1 f', 'p2 sm -', 'p3 sm -',
           'd db 3c8d9h', 'd db Js', 'd db 4c']
"""
    *_, state = HandHistory.loads(text)
    assert nets(one_hand(text))["p3"] == won == str(state.payoffs[2])


def test_we_read_pokerkits_files():
    assert nets(one_hand(HandHistory.loads(samples.PHH).dumps())) == NETS


def test_heads_up_lists_begin_with_the_button_and_a_stack_may_be_unknown():
    hand = one_hand(HEADS_UP)
    assert (nets(hand), hand.hero, hand.notes) == ({"p1": "-53", "p2": "53"}, None, ("the stack of p1 is not given",))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("'NT'", "'PO'", "not No-Limit Hold'em"),
        ("[0, 0, 0]", "[0, 0]", "antes must be a list of 3"),
        ("'p3 f'", "'p4 f'", "not an action"),
        ("min_bet = ", "min_bet == ", "not valid TOML"),
        ("13.91", "14.91", "the winners get"),
        ("cbr 0.30", "cbr 0.305", "not a whole number of cents"),
    ],
)
def test_a_wrong_file_names_its_fault(old, new, why):
    assert why in reason(edited(samples.PHH, old, new))
