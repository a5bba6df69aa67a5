"""Which opponent model is in use, and training and comparing models on the stored hands."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from poker_advisor.app.folders import data_folder
from poker_advisor.app.hands import open_hands, sites_of
from poker_advisor.app.jobs import Job
from poker_advisor.atomic import write_atomically
from poker_advisor.game.errors import SpotError
from poker_advisor.game.hand import Hand
from poker_advisor.game.positions import Position, parse_position
from poker_advisor.game.spot import Spot
from poker_advisor.opponents.lines import Line, lines_of
from poker_advisor.opponents.model_file import ModelError, default_model, model_bytes, read_model
from poker_advisor.opponents.network import Model
from poker_advisor.opponents.profile import Profile, stranger
from poker_advisor.opponents.scoring import Predictor, Score, adapting, as_strangers, frequency_table, score
from poker_advisor.opponents.scout import SEED_HANDS, Scout
from poker_advisor.opponents.training import refit

FILE_NAME = "opponents.npz"


FEWEST_HANDS, MOST_HANDS = 100, 100_000


_LEFT_OUT_SHARE = 0.2


def current_model(warn: Callable[[str], None]) -> Model:
    """The model that the user trained, or else the shipped one."""
    if (path := data_folder() / FILE_NAME).exists():
        try:
            return read_model(path)
        except (ModelError, OSError) as error:
            warn(f"{error}. Using the shipped model: run 'poker-live model train' again, or delete the file.")
    return default_model()


def train_model(
    database: Path, hands: int, job: Job, *, out: Path | None = None, seed: int = 0
) -> tuple[dict[str, Score], Path | None]:
    """The scores, and the file written. Without `out`, a model that beats the shipped one is put to use."""
    if out and (out.suffix != ".npz" or not out.parent.is_dir()):
        raise ModelError(f"cannot write {out}: give a name that ends in .npz, in a folder that exists")
    taught, left_out = _split(_stored_lines(database, hands, job))
    model = refit(default_model(), taught, np.random.default_rng(seed), job.stage("Training"))
    rivals = {"frequency table": frequency_table(taught), "shipped": as_strangers(default_model())}
    scores = _scores(rivals | {"trained": as_strangers(model)}, left_out, job)
    better = scores["trained"].sized_log_loss < scores["shipped"].sized_log_loss
    if path := out or (data_folder() / FILE_NAME if better else None):
        write_atomically(path, model_bytes(model))
    return scores, path


def compare_models(own: Model, files: Sequence[Path], database: Path, hands: int, job: Job) -> dict[str, Score]:
    """Each model with and without adapting, on the players that training leaves out."""
    models = {"shipped": default_model()} | ({} if own is default_model() else {"yours": own})
    models |= {str(path): read_model(path) for path in files}
    taught, left_out = _split(_stored_lines(database, hands, job))
    predictors = {"frequency table": frequency_table(taught)}
    for name, model in models.items():
        predictors |= {name: as_strangers(model), f"{name}, adapting": adapting(model)}
    return _scores(predictors, left_out, job)


def stored_profile(model: Model, database: Path, name: str) -> Profile:
    """On the site where the name has played most."""
    with open_hands(database) as store:
        site = sites_of(store, name)[0].site
        counts = store.hud(site, [name])[name]  # Of every format, as the hands are.
        latest = list(store.records(player=name, site=site, newest_first=True, limit=SEED_HANDS))
    hands = ((replace(record.start, hero=None), *record.tokens[1:]) for record in reversed(latest))
    return Scout(model).seed(name, counts, hands)  # With no hero, it adapts to the histories' owner too.


class Opponents:
    """The other players of typed spots: those who are named, and else strangers by the model in use."""

    def __init__(self, named: Sequence[str], database: Path, warn: Callable[[str], None]) -> None:
        """Each of `named` is like `BTN=Villain7`."""
        model, pairs = current_model(warn), [text.partition("=")[::2] for text in named]
        for text, (position, name) in zip(named, pairs, strict=True):
            if not (position.strip() and name):
                raise SpotError(f"name a player by seat, as in BTN=Villain7, not {text[:60]!r}")
        self._stranger = stranger(model)
        self._named = [(position.strip(), stored_profile(model, database, name.strip())) for position, name in pairs]

    def seated(self, spot: Spot) -> dict[int, Profile]:
        """By seat number."""
        known: dict[Position, Profile] = {}
        for text, profile in self._named:
            if (position := parse_position(text, len(spot.players))) in (spot.position, *known):
                raise SpotError(f"{position} is " + ("named twice" if position in known else "your own seat"))
            known[position] = profile
        return {player.seat: known.get(player.position, self._stranger) for player in spot.players}


def _stored_lines(database: Path, hands: int, job: Job) -> list[Line]:
    """The opponents' lines in the latest hands, oldest first."""
    lines: list[Line] = []
    with open_hands(database) as store:
        advance = job.stage("Reading", min(hands, len(store)))
        if len(store) < FEWEST_HANDS:
            raise ModelError(f"a model needs {FEWEST_HANDS} hands or more, and {database} holds {len(store)}")
        for done, record in enumerate(store.records(newest_first=True, limit=hands)):
            where = f"{record.site} {record.hand_id}" if record.start.anonymous else record.site  # Each is a stranger.
            lines += (line._replace(name=f"{where} {line.name}") for line in lines_of(Hand.replay(record.tokens)))
            advance(done)
    return lines[::-1]


def _split(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines to learn from and those to test on. A name decides its side, which holds as the database grows."""
    lots = {name: zlib.crc32(name.encode(errors="replace")) / 2**32 for name in {line.name for line in lines}}
    ranked = sorted(lots, key=lots.__getitem__)
    if len(ranked) < 2:
        raise ModelError("these hands have fewer than two opponents, so none can be left out to test on")
    left_out = {ranked[0], *(name for name in ranked[:-1] if lots[name] < _LEFT_OUT_SHARE)}
    return [line for line in lines if line.name not in left_out], [line for line in lines if line.name in left_out]


def _scores(predictors: dict[str, Predictor], lines: list[Line], job: Job) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    advance = job.stage("Testing", len(predictors))
    for name, predictor in predictors.items():
        scores[name] = score(predictor, lines)
        advance(len(scores))
    return scores
