import json
import random

import pytest
from click.testing import CliRunner

from poker_advisor.app.models import FILE_NAME, current_model
from poker_advisor.cli import advise
from poker_advisor.cli.model import command
from poker_advisor.game.errors import AdvisorError
from poker_advisor.opponents.model_file import default_model
from poker_advisor.practice.bots import STYLES
from poker_advisor.sources.histories.builder import record_of_tokens
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.store.hands import HandStore
from tests.sources.histories.generated import history
from tests.sources.histories.samples import one_hand, stars
from tests.store.test_corrections import WALK
from tools.opponents.tables import play

SPOT = "--pos", "BB", "--board", "Kd8c3h", "--actions", "BTN raise 2.5, BB call / BB check, BTN bet 4"


def store_hands(path, count):
    bots = dict.fromkeys(("[red]Ann", "Bob", "Cy"), STYLES["station"])
    with HandStore(path) as store:
        store.add(record_of_tokens("practice", dealer.tokens) for dealer in play(bots, count, random.Random(2)))
    return path


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return store_hands(tmp_path_factory.mktemp("stations") / "hands.sqlite", 100)


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


def rows(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").splitlines()]


def test_a_trained_model_is_put_to_use_and_compared(database, home):
    assert current_model(print) is default_model()
    _, shipped, trained = rows("train", "--db", database)
    assert trained["log_loss"] < shipped["log_loss"]
    assert trained["file"] == str(home / FILE_NAME)
    compared = {row["model"]: row for row in rows("compare", "--db", database)}
    assert list(compared) == ["frequency table", "shipped", "shipped, adapting", "yours", "yours, adapting"]
    assert compared["yours"]["log_loss"] == pytest.approx(trained["log_loss"])
    assert sum(map(sum, compared["yours"]["confusion"])) == compared["yours"]["decisions"]


def test_a_model_written_elsewhere_is_tried_but_not_put_to_use(database, tmp_path):
    assert "Calibration error" in run("train", "--db", database, "--out", tmp_path / "loose.npz")
    assert current_model(print) is default_model()
    (loose,), (shipped,) = rows("try", *SPOT, "--model", tmp_path / "loose.npz"), rows("try", *SPOT)
    assert loose["chances"]["fold"] < shipped["chances"]["fold"] - 0.1


def test_trying_a_known_player_adapts_to_them(database):
    queen_high = "try", *SPOT, "--hole", "QsJh"  # Which a station calls with.
    (known,), (stranger,) = rows(*queen_high, "--player", "[red]Ann", "--db", database), rows(*queen_high)
    assert sum(known["chances"].values()) == pytest.approx(1, abs=1e-4)
    assert known["chances"]["fold"] < stranger["chances"]["fold"] - 0.15
    assert (known["hands"], stranger["hands"]) == (100, 0)
    assert "of hands in" in run("try", *SPOT, "--player", "[red]Ann", "--db", database)


def test_the_owner_of_the_histories_can_be_tried_too(tmp_path):
    (tmp_path / "own.txt").write_text(history(5), "utf-8")
    with HandStore(tmp_path / "own.sqlite") as store:
        store.add(read_histories([tmp_path / "own.txt"]))
    (row,) = rows("try", "--player", "Hero", "--db", tmp_path / "own.sqlite")
    assert row["trust"] > 0


def test_a_player_is_known_by_their_hands_of_every_format(tmp_path):
    headers = {"#1": "($5/$10)", "#2": "Tournament #9 (5/10)"}
    texts = [stars(WALK, "10 | Rake 0", header=header).replace("#7", number) for number, header in headers.items()]
    with HandStore(tmp_path / "both.sqlite") as store:
        store.add(map(one_hand, texts))
    (row,) = rows("try", "--player", "C", "--db", tmp_path / "both.sqlite")
    assert row["hands"] == 2


def test_a_size_is_also_given_in_big_blinds():
    assert "raise to ~2.2 bb (1/2 pot)" in run("try", "--pos", "BTN")


def test_given_cards_replace_the_range():
    (row,) = rows("try", *SPOT, "--hole", "8d8s")
    assert row["chances"]["fold"] < 0.03
    assert row["typical_hands"]["check or call"] == ["88"]


def test_a_damaged_model_falls_back_with_a_warning(home, capsys):
    (home / FILE_NAME).write_bytes(b"junk")
    assert current_model(print) is default_model()
    assert "damaged" in capsys.readouterr().out


def test_what_is_missing_is_named(database, tmp_path):
    with pytest.raises(AdvisorError, match="poker-live import"):
        run("train")
    with pytest.raises(AdvisorError, match="holds 3"):
        run("compare", "--db", store_hands(tmp_path / "few.sqlite", 3))
    with pytest.raises(AdvisorError, match="similar names: Bob"):
        run("try", "--player", "bo", "--db", database)
    with pytest.raises(AdvisorError, match=r"ends in \.npz"):
        run("train", "--db", database, "--out", database)


def advised(*arguments):
    story = "BTN raise 2.5, BB call / BB check, BTN check / BB check, BTN check / BB check"
    spot = "6h5h", "--players", 3, "--board", "KsTd8c2d2h", "--actions", story, "--effort", 0, "--json"
    return CliRunner().invoke(advise.command, list(map(str, (*spot, *arguments))), catch_exceptions=False).stdout


def test_advice_leans_on_a_player_who_is_seated_by_name(database):
    stranger, station = json.loads(advised()), json.loads(advised("--player", "bb=Bob", "--db", database))
    assert any("BB, who" in reason for reason in station["reasons"])
    assert station["mix"][1]["ev_bb"] < stranger["mix"][1]["ev_bb"]  # A small bluff.


@pytest.mark.parametrize(
    ("named", "message"),
    [(["Bob"], "BTN=Villain7"), (["BB=Bab"], "no player"), (["BTN=Bob"], "own seat"), (["BB=Bob", "BB=Cy"], "twice")],
)
def test_a_player_who_cannot_be_seated_is_refused(database, named, message):
    with pytest.raises(AdvisorError, match=message):
        advised("--db", database, *(f"--player={text}" for text in named))
