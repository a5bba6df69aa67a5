"""The Trainer page's questions: the decks, and drills of one of the user's leaks."""

import threading
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import lru_cache
from random import Random
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta, structs

from poker_advisor.app import drill_text
from poker_advisor.app.browser.application import Application, Sitting
from poker_advisor.app.browser.filters import ResponseNumber, Scope, Text, in_spot, known, within
from poker_advisor.app.browser.leaks import Focus, focus
from poker_advisor.app.browser.library import Library
from poker_advisor.app.browser.study import spot_choices, stored_decisions, strategy_at
from poker_advisor.app.training import open_trainer, stored_progress
from poker_advisor.coach.drills.own_spots import mistake_again, with_other_cards
from poker_advisor.coach.drills.question import DEALT_DECKS, Deck, Mark, Question, Verdict
from poker_advisor.coach.drills.trainer import DrillTable, Trainer
from poker_advisor.coach.leaks import WRONG
from poker_advisor.coach.review.hands import ReplayStep, shown_hand
from poker_advisor.coach.review.replay import replay, turn
from poker_advisor.game.action_text import action_label
from poker_advisor.game.common_spots import TITLES
from poker_advisor.game.errors import AdvisorError, SpotError
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, parse_position
from poker_advisor.game.spot import Action
from poker_advisor.store.drills import Tally
from poker_advisor.strategy.grid import GRID_EFFORT

_MOST_SITTINGS = 50
_LATEST_TURNS = 500
_MISTAKE_EVERY = 3  # Of a leak's questions, for as long as its real mistakes last.

_taking_turns = threading.Lock()
_open = ExitStack()  # In the engine's process.


class Drill(Scope, kw_only=True):
    """A deck, or else a common spot of the hands in the scope. With a `response` that is a leak."""

    deck: Deck = Deck.MIX
    pos: Text | None = None
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS, description="2 to 10")] = 6
    stack: Annotated[int, Meta(ge=40, le=200, description="40 to 200")] = 100
    seed: int | None = None
    spot: Text | None = None
    response: ResponseNumber | None = None


class Reply(Drill, kw_only=True):
    """To the question with this number. Without a `choice` it asks for the next."""

    number: int
    choice: Annotated[int, Meta(ge=0, description="the number of an answer")] | None = None


class Setting(NamedTuple):
    """What the engine's process opens a trainer with."""

    table: DrillTable
    hero: str | None
    seed: int | None
    revision: int  # So that it reads the mistakes again when there are new ones.


def question(application: Application, drill: Drill) -> dict[str, Any]:
    """The one that is open, with its verdict if it has one."""
    with _taking_turns:
        sitting = _sitting(application, drill)
        if sitting.question is None:
            _ask(application, drill, sitting)
        return _shown(application, drill, sitting)


def reply(application: Application, given: Reply) -> None:
    """A reply that comes twice, or from a page that is behind, counts for nothing."""
    with _taking_turns:
        sitting = _sitting(application, given)
        if given.number != sitting.number or (asked := sitting.question) is None:
            return
        if given.choice is None:
            sitting.question = None
        elif sitting.verdict is None and given.choice < len(asked.choices):
            action = asked.choices[given.choice].action
            sitting.verdict = verdict = application.engine.run(_answer, setting_of(application, given), asked, action)
            sitting.score += Tally(1, int(verdict.mark is not Mark.WRONG), verdict.answer.loss_bb or 0.0)
            if given.spot and given.response is not None:
                with application.library.lock:
                    focus(application.library, Focus(game=given.game, spot=given.spot, response=given.response))


def drill_progress(library: Library, drill: Drill) -> dict[str, Any]:
    progress = stored_progress(library.reviews, drill.hero)
    names = drill_text.DECK_NAMES
    return {
        "decks": [asdict(tally) | {"deck": deck, "name": names[deck]} for deck, tally in progress.decks.items()],
        "weakest": [asdict(tally) | {"name": names[deck], "topic": topic} for deck, topic, tally in progress.weakest],
        "backlog": progress.backlog,
    }


def setting_of(application: Application, drill: Drill) -> Setting:
    """Reading the mistakes takes a while, so it is not done again and again while they are being found."""
    table = DrillTable(drill.players, parse_position(drill.pos, drill.players) if drill.pos else None, drill.stack)
    revision = -1 if application.grading.activity.stage else application.library.revision
    return Setting(table, drill.hero, drill.seed, revision)


@lru_cache(maxsize=1)
def trainer_for(setting: Setting) -> Trainer:
    _open.close()
    return _open.enter_context(open_trainer(*setting[:3], lambda warning: None))


def _sitting(application: Application, drill: Drill) -> Sitting:
    sittings, key = application.sittings, structs.astuple(drill)[: len(Drill.__struct_fields__)]
    sittings[key] = sittings.pop(key, Sitting())
    if len(sittings) > _MOST_SITTINGS:
        del sittings[next(iter(sittings))]
    return sittings[key]


def _ask(application: Application, drill: Drill, sitting: Sitting) -> None:
    if drill.spot:
        topic, own = known(TITLES, drill.spot, "spot"), _own_turn(application, drill, sitting)
        asked: Question | None = application.engine.run(_ask_own, topic, *own)
    elif drill.deck in DEALT_DECKS:
        asked = application.engine.run(_ask_deck, setting_of(application, drill), drill.deck)
    else:
        raise AdvisorError("this drill begins from one of your leaks or spots")
    sitting.question, sitting.verdict, sitting.number = asked, None, sitting.number + 1


def _own_turn(application: Application, drill: Drill, sitting: Sitting) -> tuple[int, int, bool]:
    """The id of a hand, the move in it, and whether to ask it with the cards that were held."""
    with application.library.lock:
        ledger = application.library.ledger
        turns = ledger.turns[within(ledger, drill)[ledger.turns["hand"]] & in_spot(ledger.turns, drill.spot or "")]
        ids = ledger.hands["id"]
    if not len(turns):
        raise SpotError("none of your hands in these games has this spot")
    if sitting.number % _MISTAKE_EVERY == 0:
        wrong = turns[(turns["grade"] >= WRONG) & ((turns["response"] == drill.response) | (drill.response is None))]
        for each in wrong[np.argsort(-wrong["loss_bb"])]:
            if (found := (int(ids[each["hand"]]), int(each["move"]))) not in sitting.asked:
                sitting.asked.add(found)
                return *found, True
    each = turns[-1 - Random().randrange(min(len(turns), _LATEST_TURNS))]
    return int(ids[each["hand"]]), int(each["move"]), False


def _shown(application: Application, drill: Drill, sitting: Sitting) -> dict[str, Any]:
    row: dict[str, Any] = {"number": sitting.number, "score": sitting.score}
    if (asked := sitting.question) is None:
        with application.library.lock:
            backlog = stored_progress(application.library.reviews, drill.hero).backlog
        return row | {"nothing": drill_text.nothing_due(backlog, datetime.now(UTC))}
    spot, hand = asked.spot, shown_hand(asked.spot)
    if asked.shown:
        hand = replace(hand, steps=(*hand.steps, ReplayStep("show", spot.opponents[0], cards=asked.shown)))
    row |= {
        "title": drill_text.title(asked),
        "setting": drill_text.setting(asked),
        "hand": replay(hand),
        "choices": [action_label(spot, choice.action) for choice in asked.choices],
    }
    return row | {"verdict": sitting.verdict and _verdict(asked, sitting.verdict)}


def _verdict(asked: Question, verdict: Verdict) -> dict[str, Any]:
    mistake = asked.mistake
    study: dict[str, object] | None = None
    if mistake:
        study = {"mistake": mistake.id}
    elif asked.deck not in (Deck.PUSH_FOLD, Deck.POT_ODDS):  # Those games are not the one that Study solves.
        with suppress(AdvisorError):
            study = spot_choices(asked.spot)
    return {
        "mark": verdict.mark,
        "headline": drill_text.headline(asked, verdict),
        "hindsight": drill_text.hindsight(asked, verdict),
        "turn": turn(replace(verdict.answer, grid=mistake.grid if mistake else asked.ranges)),
        "plays": asked.grid,
        "study": study,
    }


def _ask_deck(setting: Setting, deck: Deck) -> Question | None:
    return trainer_for(setting).ask(deck)


def _ask_own(topic: str, number: int, move: int, as_held: bool) -> Question:
    decision = next((each for each in stored_decisions(number, None) if len(each.spot.moves) == move), None)
    if decision is None:
        raise SpotError("the stored hands have changed meanwhile: ask again")
    if as_held and decision.advice:
        return mistake_again(decision, topic, Random())
    return with_other_cards(decision, topic, strategy_at(GRID_EFFORT), Random())


def _answer(setting: Setting, asked: Question, action: Action) -> Verdict:
    return trainer_for(setting).answer(asked, action)
