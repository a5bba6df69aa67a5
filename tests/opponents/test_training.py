import math
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from poker_advisor.game.cards import parse_board
from poker_advisor.opponents.examples import examples
from poker_advisor.opponents.lines import Line, lines_of
from poker_advisor.opponents.model_file import ModelError, default_model, model_bytes, read_model
from poker_advisor.opponents.network import SHAPES
from poker_advisor.opponents.nodes import CALLS, FOLDS, Node, Observation
from poker_advisor.opponents.profile import Profile
from poker_advisor.opponents.scoring import as_strangers, frequency_table, score
from poker_advisor.opponents.training import FITTED, Batches, Course, fit, gradients, refit, untrained
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.sources.histories.record import HandRecord
from tests.opponents.tables import mixed_lines, mixed_table
from tools.opponents.population import population_of

OPEN = Node((), 1.5, 1, 100)


def ignore(done):
    assert 0 < done <= 1


def open_lines(dealers):
    return [line for dealer in dealers for line in lines_of(dealer.hand)]


def one_batch(lines, model):
    rows = examples(lines, model, np.random.default_rng(0), ignore)
    return Batches(rows).of(np.arange(len(lines)), np.ones(len(lines)), np.ones(len(lines)))


def test_gradients_match_finite_differences():
    rng, batch = np.random.default_rng(0), one_batch(mixed_lines()[:60], default_model())
    weights = {name: getattr(untrained(rng), name).astype(float) for name in FITTED}
    for name, slope in gradients(weights, batch)[1].items():
        nudge = 1e-7 * rng.normal(size=slope.shape)
        up, down = (gradients(weights | {name: weights[name] + step}, batch)[0] for step in (nudge, -nudge))
        assert (up - down) / 2 == pytest.approx((slope * nudge).sum(), rel=1e-3), name


def test_a_few_guesses_give_the_likelihood_of_all_the_hands_that_a_player_may_hold():
    lines, model = mixed_lines()[:300], default_model()

    def exact(line):
        chances = [Profile().policy(node)[outcome].astype(float) for _, node, outcome in line.decisions]
        return -np.log(np.prod(chances, axis=0) @ line.possible_holes())

    loss = gradients({name: getattr(model, name) for name in FITTED}, one_batch(lines, model))[0]
    assert loss == pytest.approx(np.mean([exact(line) for line in lines]), abs=0.02)


def test_a_network_fitted_from_nothing_beats_the_frequency_table_on_later_hands():
    rng, taught, later = np.random.default_rng(0), open_lines(mixed_table()[:150]), open_lines(mixed_table()[150:])
    start = untrained(rng)
    model = fit(start, examples(taught, start, rng, ignore), Course(60, 5e-3, 0.05), rng, ignore)
    assert score(as_strangers(model), later).log_loss < score(frequency_table(taught), later).log_loss


def test_a_network_learns_the_mean_of_its_teachers_and_not_what_happened():
    rng, model = np.random.default_rng(0), default_model()
    folds = model.habits + 3 * (np.arange(model.habits.shape[1]) == FOLDS).astype(np.float32)
    teachers = model, replace(model, habits=folds)
    rows = examples(open_lines(mixed_table()[:40]), model, rng, ignore)
    student = fit(model, rows, Course(150, 5e-3, 0, teachers=teachers), rng, ignore)
    facing_a_bet = Node(parse_board("Kd8c3h"), 9, 3.5, 97, raises=1, acted=True)
    low, high, learnt = (Profile(each).policy(facing_a_bet)[FOLDS].mean().item() for each in (*teachers, student))
    assert learnt == pytest.approx((low + high) / 2, abs=(high - low) / 4)


def test_refitting_learns_a_pool_from_public_actions_alone():
    lines = [line._replace(hole=None) for line in mixed_lines() if line.name == "station"]
    model = refit(default_model(), lines[:140], np.random.default_rng(0), ignore)
    before, after = (score(as_strangers(each), lines[140:]).log_loss for each in (default_model(), model))
    assert after < before - 0.1
    assert model.support.sum() == default_model().support.sum() + sum(len(line.decisions) for line in lines[:140])


def test_scores_agree_with_a_count_by_hand():
    lines = [Line("a", (Observation(0, OPEN, outcome),), ()) for outcome in (FOLDS, FOLDS, CALLS, 3)]
    result = score(lambda line: [np.array([0.5, 0.25, 0, 0.125, 0.125, 0, 0, 0])], lines)
    assert result.log_loss == pytest.approx(1.5 * math.log(2))
    assert result.sized_log_loss == pytest.approx(1.75 * math.log(2))
    assert (result.accuracy, result.confusion) == (0.5, [[2, 0, 0], [1, 0, 0], [1, 0, 0]])
    assert result.calibration == [(0.25, 0.25, 8), (0.5, 0.5, 4)]
    assert result.calibration_error == 0


def test_the_shipped_model_beats_the_frequency_table_on_hands_that_it_has_not_seen(shared_data):
    files = sorted((shared_data / "histories" / "corpus").glob("*/fpdb-*"))
    taught, left_out = population_of(each for each in read_histories(files) if isinstance(each, HandRecord))
    table = score(frequency_table(taught), left_out)
    assert table.decisions > 1000
    assert score(as_strangers(default_model()), left_out).log_loss < table.log_loss - 0.03


def test_a_model_of_format_1_predicts_as_it_did(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "release" / "0.1.0" / "home.zip") as home:
        profile = Profile(read_model(Path(home.extract("opponents.npz", tmp_path))))
    nodes = OPEN._replace(raises=2), Node(parse_board("Kd8c3h"), 9, 3, 97), Node(parse_board("Kd8c3h2s9d"), 9, 0, 97)
    found = [profile.policy(node)[CALLS].mean() for node in nodes]
    assert found == pytest.approx([0.509896, 0.782552, 0.915224], abs=1e-5)  # By release 0.1.0.
    assert not any(map(profile.weight, nodes))


def test_a_model_survives_its_file(tmp_path):
    model = untrained(np.random.default_rng(0))
    (tmp_path / "m.npz").write_bytes(model_bytes(model))
    assert all(np.array_equal(getattr(read_model(tmp_path / "m.npz"), name), getattr(model, name)) for name in SHAPES)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "format 3"),
        ({"version": "one"}, "not an opponent model"),
        ({"output": np.zeros(3)}, "'output'"),
        ({"first_bias": np.full(96, np.nan)}, "'first_bias'"),
        ({"second": np.array([print])}, "not an opponent model"),
        ({"second": np.zeros(5_000_000)}, "not an opponent model"),
    ],
)
def test_a_foreign_or_newer_file_is_refused(tmp_path, change, message):
    arrays = {name: getattr(default_model(), name) for name in SHAPES}
    np.savez_compressed(tmp_path / "m.npz", **({"version": 2} | arrays | change))
    with pytest.raises(ModelError, match=message):
        read_model(tmp_path / "m.npz")


def test_a_damaged_file_is_refused_or_reads_the_same(tmp_path):
    whole, rng, path = model_bytes(default_model()), np.random.default_rng(0), tmp_path / "m.npz"
    places = [*rng.integers(0, 300, 100), *rng.integers(len(whole) - 500, len(whole), 200)]  # Where the headers are.
    flipped = [whole[:at] + bytes([whole[at] ^ rng.integers(1, 256)]) + whole[at + 1 :] for at in places]
    for content in (b"", b"text", whole[:5000], *flipped):
        path.write_bytes(content)
        try:
            model = read_model(path)
        except ModelError:
            continue
        assert all(np.array_equal(getattr(model, name), getattr(default_model(), name)) for name in SHAPES)


def test_a_zip_of_something_else_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "m.npz", "w") as archive:
        archive.writestr("version", "1")
    with pytest.raises(ModelError, match="not an opponent model"):
        read_model(tmp_path / "m.npz")
