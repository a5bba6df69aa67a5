import json

import pytest
from click.testing import CliRunner

from poker_advisor import api
from poker_advisor.cli import advise, prizes, solve
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.notation import read_spot, write_spot
from poker_advisor.search.context import Context
from poker_advisor.store.spot_rows import pack_advice, pack_spot, unpack_advice, unpack_spot
from poker_advisor.strategy.best import BestStrategy

SHOVED = "--pos", "BB", "--players", "4", "--stack", "10", "--actions", "SB all-in", "--effort", "0", "--no-exploit"
FIELD = {
    "players": 5,
    "hero_pos": "BB",
    "hole": "Tc8d",
    "stack_bb": 30,
    "stacks_bb": {"SB": 8},
    "bb_ante_bb": 1,
    "actions": "SB all-in",
    "payouts": "$900, $600, 3-5: $300, 6-20: $50",
    "players_left": 22,
    "average_stack_bb": 25,
    "bounty": "progressive 20, SB 60",
}


def run(module, *arguments):
    return CliRunner().invoke(module.command, arguments, catch_exceptions=False).output


def rows(module, *arguments):
    return [json.loads(line) for line in run(module, *arguments, "--json").splitlines()]


def test_a_call_on_a_satellite_bubble_is_priced_and_valued_in_money():
    """Calling wins a whole seat or nothing. Folding leaves 9 chips against 11, 10 and 10."""
    (row,) = rows(advise, "KcKd", *SHOVED, "--payouts", "3 seats of $100")
    folded = rows(prizes, "9", "11", "10", "10", "--payouts", "3 seats of $100")[0]["money"]
    assert row["prizes"]["stack_money"] == pytest.approx(75)
    assert row["prizes"]["call_needs"] == pytest.approx(folded / 100, abs=1e-4)
    assert row["prizes"]["risk_premium"] == pytest.approx(folded / 100 - 0.45, abs=1e-4)
    assert row["mix"][1]["ev_money"] == pytest.approx(100 * row["equity"] - folded, abs=0.05)
    assert row["mix"][1]["ev_pool_pct"] == pytest.approx(row["mix"][1]["ev_money"] / 3, abs=1e-3)


def test_the_text_gives_the_premium_and_money_or_else_shares():
    money, shares = (run(advise, "AcAd", *SHOVED, "--payouts", each) for each in ("$50/$30/$20", "50%,30%,20%"))
    assert "Risk premium of 16 points: all-in against SB you need 61%, not 45%." in money
    assert "bb (+$" in money
    assert "% of the pool)" in shares


def test_only_a_raise_is_explained_by_the_pressure_on_a_covered_stack():
    row = {"players": 4, "hero_pos": "CO", "stack_bb": 50, "stacks_bb": {"SB": 4, "BB": 25}, "payouts": [50, 30, 20]}
    for hole, raises in ("AhKs", True), ("7h2s", False):
        advice = BestStrategy(0).advise(read_spot(row | {"hole": hole}), Context())
        assert advice.action.kind.aggressive == any("must fold more" in each for each in advice.reasons) == raises


def test_a_bounty_turns_a_fold_into_a_call():
    plain, hunted = (BestStrategy(0).advise(read_spot(row), Context()) for row in (FIELD | {"bounty": 0}, FIELD))
    assert (plain.action.kind, hunted.action.kind) == ("fold", "call")
    assert hunted.prizes.risk_premium < 0 < plain.prizes.risk_premium
    assert "You cover SB, and the knockout pays $30." in hunted.reasons


def test_after_the_flop_the_bounty_is_that_of_the_right_player():
    row = FIELD | {"board": "Ks9d4c2h3s", "stacks_bb": {"BTN": 8}, "bounty": "0, BTN 200", "hole": "QcJd"}
    row["actions"] = "BTN raise 2, BB call / BB check, BTN check / BB check, BTN check / BB check, BTN all-in"
    theirs, others = (
        BestStrategy(0).advise(read_spot(row | {"bounty": text}), Context()).prizes.price
        for text in ("0, BTN 200", "0, CO 200")
    )
    assert theirs < others - 0.1


def test_a_spot_with_a_field_bounties_and_a_big_blinds_ante_is_written_and_stored_whole():
    spot = read_spot(FIELD)
    assert (spot.pot.likely, spot.me.stack, spot.to_call) == (10_000, 28_000, 7000)
    assert read_spot(write_spot(spot)) == spot
    stored = unpack_spot("", json.loads(json.dumps(pack_spot(spot))))
    assert (stored, stored.format.currency) == (spot, "USD")
    advice = BestStrategy(0).advise(spot, Context(exploit=False))
    assert unpack_advice(json.loads(json.dumps(pack_advice(advice)))) == advice


def test_a_mystery_bounty_is_the_mean_of_the_envelopes_left():
    assert read_spot(FIELD | {"bounty": "mystery $1,000, $200, 3-10: $50"}).format.bounties.usual == 160


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players_left": 4}, "fewer than the 5 at this table"),
        ({"average_stack_bb": 5}, "fewer chips than this table"),
        ({"players_left": None}, "needs the number of players left"),
        ({"payouts": None}, "give the payouts too"),
        ({"payouts": "50%,30%,20%", "bounty": "$5"}, "prizes in money too"),
        ({"bounty": "€5"}, "one currency"),
        ({"bounty": "big"}, "not a bounty"),
        ({"bounty": "mystery"}, "not a bounty"),
        ({"bounty": "SB 5, SB 6"}, "two bounties"),
    ],
)
def test_prizes_that_cannot_be_are_refused_with_the_cause(change, cause):
    with pytest.raises(AdvisorError, match=cause):
        read_spot(FIELD | change)


def test_a_saved_name_serves_every_command_and_the_api_until_it_is_deleted():
    run(prizes, "--payouts", "$50/$30/$20", "--bounty", "5", "--save", "Friday [game]")
    run(prizes, "--payouts", "70/30", "--save", "other")
    typed = rows(advise, "AcJd", *SHOVED, "--payouts", "$50/$30/$20", "--bounty", "5")
    assert rows(advise, "AcJd", *SHOVED, "--payouts", "friday [GAME]") == typed
    advice = api.advise(FIELD | {"payouts": "Friday [game]", "bounty": None}, BestStrategy(0))
    assert advice.prizes.pool == 100 + 22 * 5
    assert "Friday [game]" in run(prizes)
    assert [row["name"] for row in rows(prizes, "--delete", "friday [game]") if row["saved"]] == ["other"]
    with pytest.raises(AdvisorError, match="nor a name"):
        run(advise, "AcJd", "--payouts", "friday [game]")


@pytest.mark.parametrize("name", ["50,30", "6-max", " "])
def test_a_name_that_could_not_be_found_again_is_refused(name):
    with pytest.raises(AdvisorError, match="name"):
        run(prizes, "--payouts", "70/30", "--save", name)


def test_a_damaged_file_of_structures_is_named_and_left_alone(home):
    (path := home / "prizes.json").write_text(text := '{"structures": {\n"mine": {"payouts": "20,80"}}}')
    with pytest.raises(AdvisorError, match=r"prizes\.json, line 2: mine: the prizes must not rise"):
        run(prizes, "--payouts", "70/30", "--save", "other")
    assert path.read_text() == text
    assert rows(prizes, "1", "1", "--payouts", "70/30")[0]["pool_pct"] == 50


def test_a_solved_river_has_the_covered_player_fold_more_on_a_bubble():
    tree = "--board", "Ks8d3c5h2d", "--oop", "KK,76s", "--ip", "QQ", "--bet", "1", "--at", "bet 100", "--target", "0.05"
    (chips,) = rows(solve, *tree, "--stack", "100")
    (bubble,) = rows(solve, *tree, "--payouts", "3 seats", "--stacks", "900, 100, 20, 500")
    assert chips["frequencies"][1] == pytest.approx(0.5, abs=0.03)
    assert bubble["frequencies"][1] < 0.4
    assert 0 < bubble["oop_ev_money"] < bubble["pool"] == 3
