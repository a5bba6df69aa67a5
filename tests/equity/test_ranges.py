import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker_advisor.equity.ranges import COMBO_CLASS, Range, RangeError
from poker_advisor.game.cards import COMBOS, HAND_CLASSES, hand_class, parse_cards, parse_hole
from poker_advisor.game.errors import AdvisorError


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("TT+", "TT JJ QQ KK AA"),
        ("44-22", "22 33 44"),
        ("22-44", "22 33 44"),
        ("AQs+", "AQs AKs"),
        ("KJ+", "KJs KJo KQs KQo"),
        ("A5s-A3s", "A3s A4s A5s"),
        ("T9s-76s", "T9s 98s 87s 76s"),
        ("KAo", "AKo"),
        ("1%", "AA KK"),
        ("0.5%-1.4%", "KK QQ"),
    ],
)
def test_items_name_whole_classes(text, names):
    assert Range.parse(text).weights.tolist() == [hand_class(hole) in names.split() for hole in COMBOS]


@pytest.mark.parametrize(
    "text",
    [
        "qq+,a5s-a4s:.5,ahth",
        "\ufeffQQ+, A5s – A4s : 50%,\u00a0A♥10♥,\r\n",
        "QQ+ A5s-A4s:0.5 Ah Th",
        "QQ+;A5s-A4s:5e-1;ThAh",
    ],
)
def test_pasted_text_reads_like_clean_text(text):
    assert Range.parse(text) == Range.parse("QQ+,A5s-A4s:0.5,AhTh")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("[25]AA,KK[/25],AKs,[62.5%]88[/62.5%]", "KK+:0.25,AKs,88:0.625"),  # GTO+ and Flopzilla.
        ("[37,5]AA[/37,5]", "AA:0.375"),
        ("100: AA, AKo, 75: AQo-ATo, 55, 50: 44", "AA,AKo,AQo-ATo:0.75,55:0.75,44:0.5"),  # Power-Equilab.
        ("75:0.5,99:1,88", "75s:0.5,75o:0.5,99-88"),
        ("AA, AJs+; Weights: AQs:75%", "AA,AKs,AJs,AQs:0.75"),  # PokerCruncher.
        ("{ KK+, JTs, KdQd }", "KK+,JTs,KdQd"),  # PokerStove.
        ("QQ@40,TT@100,99@5%", "QQ:0.4,TT,99:0.05"),  # ProPokerTools.
        ("AxKx-AxJx,KxQy,AxAy", "AJs+,KQo,AA"),
        ("TT+!AA!JJ,*h*h!**", "TT,QQ,KK"),
        ("*,!72o", "random,72o:0"),
        ("2d2c: 0.5, 2h2c: 1,", "2d2c:0.5,2h2c"),  # GTO Wizard.
        pytest.param("0.5 1" + " 0" * 1324, "2d2c:0.5,2h2c", id="PioSOLVER's engine"),
        ("K?", "K2+,KK,AK"),
        ("Kx,Axs", "K2+,A2s+"),
        ("AhJ", "AhJc,AhJd,AhJh,AhJs"),
        ("AhXh", "Ah2h+"),
        ("AKhh,QQds,AdTd-Ad9d,9c7c+", "AhKh,QdQs,AdTd,Ad9d,9c7c,9c8c"),
        ("AK-JTs,A2-4o,K9s-7s", "AKs,KQs,QJs,JTs,A2o,A3o,A4o,K9s,K8s,K7s"),
        ("44-,K4s-", "44-22,K4s-K2s"),
        ("['AK suited', 'AQ offsuit', 'pocket pairs']", "AKs,AQo,22+"),
        ("Top 15 %", "15%"),
        ("any two cards", "random"),
        ("AA,AKs:0,5,AQs:0,125", "AA,AKs:0.5,AQs:0.125"),
        ("TT:0,99,88:0.5", "99,88:0.5"),
        ("AQ+s and 99 to 88 & KK/AA.", "AQs+,99-88,KK+"),
        ("AA, 5%", "5%"),
    ],
)
def test_other_tools_and_shorthand_read_like_the_plain_form(text, plain):
    assert Range.parse(text) == Range.parse(plain)


def test_the_later_weight_stands():
    hands = Range.parse("random,AKs:0.25,AhKh:0")
    assert [hands.weight(parse_hole(text)) for text in ("7c2d", "AsKs", "AhKh")] == [1, 0.25, 0]


@pytest.mark.parametrize("share", [5, 15, 50, 100])
def test_a_percentage_takes_about_that_share_of_hands(share):
    assert Range.parse(f"{share}%").combos == pytest.approx(13.26 * share, abs=6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "empty"),
        ("AhAh", "Ah is used twice"),
        ("AKx", "not part of a range"),
        ("Ah", "not part of a range"),
        ("AAs", "neither suited"),
        ("AKs-Q9s", "do not match"),
        ("A5s-A2o", "do not match"),
        ("AA-AK", "do not match"),
        ("AK-AA", "do not match"),
        ("AA:2", "not a weight"),
        ("AA:nan", "not a weight"),
        ("AA:-1", "not a weight"),
        ("AA:", "not a weight"),
        ("AA,AKs:0,75", "two ways"),
        ("AA:0,5,KK:0,25", "two ways"),
        ("AA@1,KK@0.5", "two ways"),
        ("50% AA", "two ways"),
        ("33,3%", "two ways"),
        ("AKs 50%", "two ways"),
        ("99:75,AA", "not a weight"),
        ("[50]AA,KK", "never closed"),
        ("[50]AA[/25]", "out of place"),
        ("(AA,KK)@50", "not part of a range"),
        ("AKh", "not part of a range"),
        ("120%", "0% to 100%"),
        pytest.param("AA," * 40_000, "at most", id="too long"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(AdvisorError, match=cause):
        Range.parse(text)


@given(st.text("AKT92+-:,.%so hc10e[]/@!*x", max_size=12))
def test_any_text_is_refused_or_can_be_written_again(text):
    try:
        hands = Range.parse(text)
    except AdvisorError:
        return
    assert Range.parse(str(hands)).weights == pytest.approx(hands.weights, rel=1e-5)


@pytest.mark.parametrize("text", ["TT+,66-44:0.5,AQs+,A5s-A2s,KhQh,AKo:0.25", "random", "random:0.5", "random:0"])
def test_writing_uses_the_short_forms(text):
    assert str(Range.parse(text)) == text


@pytest.mark.parametrize("seed", range(10))
def test_what_is_written_reads_back(seed):
    rng = np.random.default_rng(seed)
    hands = Range(rng.choice([0, 0.125, 1, 1], 169)[COMBO_CLASS]).without(rng.choice(52, seed % 4))
    assert Range.parse(str(hands)) == hands


def test_card_removal_shows_in_combos_and_class_weights():
    hands = Range.parse("AA,AKs:0.5").without(parse_cards("Ah"))
    assert hands.combos == 3 + 1.5
    assert hands.class_weights()[[HAND_CLASSES.index("AA"), HAND_CLASSES.index("AKs")]].tolist() == [0.5, 0.375]


def test_a_range_stays_read_only_in_another_process():
    copy = pickle.loads(pickle.dumps(Range.parse("AKs")))
    assert copy == Range.parse("AKs")
    with pytest.raises(ValueError, match="read-only"):
        copy.weights[0] = 1


@pytest.mark.parametrize("weights", [np.ones(169), -np.ones(1326), np.full(1326, np.nan), np.full(1326, np.inf)])
def test_bad_weights_are_refused(weights):
    with pytest.raises(RangeError):
        Range(weights)
