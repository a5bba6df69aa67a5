import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
from phevaluator import evaluate_cards

from poker_advisor.app.drill_text import headline
from poker_advisor.coach.drills.mistakes import with_other_suits
from poker_advisor.coach.drills.pot_odds import TOPICS, pot_odds_question
from poker_advisor.coach.drills.preflop import Topic, preflop_question, topics
from poker_advisor.coach.drills.question import Deck, Mark, Question, judge
from poker_advisor.coach.drills.trainer import DrillTable, Trainer
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.cards import DECK, card_text, hand_class, rank_of, suit_of
from poker_advisor.game.errors import IllegalAction
from poker_advisor.game.positions import Position, positions
from poker_advisor.game.situations import Situation
from poker_advisor.game.spot import CALL, CHECK, FOLD
from poker_advisor.game.tokens import Kind
from poker_advisor.store.database import DatabaseError
from poker_advisor.store.drills import FILE_NAME, DrillStore, Tally
from tests.mistakes import NOON, called_with_air, folded_the_nuts


class Sittings:
    """Each `begin` is a new run of the program on the same file."""

    def __init__(self, path):
        self.path, self.now, self.store = path, NOON, None

    def begin(self, mistakes=(), table=None):
        if self.store:
            self.store.close()
        self.store = DrillStore(self.path)
        return Trainer(self.store, mistakes, table or DrillTable(), Random(1), lambda: self.now)


@pytest.fixture
def sittings(home):
    sittings = Sittings(home / FILE_NAME)
    yield sittings
    sittings.store.close()


def test_a_mistake_comes_back_ever_later_while_it_is_answered_right_and_soon_after_a_lapse(sittings):
    waits = []
    for _ in range(5):
        trainer = sittings.begin([folded_the_nuts()])
        question = trainer.ask(Deck.MISTAKES)
        waits.append(trainer.answer(question, question.advice.action).again_in)
        sittings.now += waits[-1] - timedelta(seconds=1)
        assert sittings.begin([folded_the_nuts()]).ask(Deck.MISTAKES) is None
        sittings.now += timedelta(seconds=1)
    assert waits == sorted(set(waits)) and waits[0] <= timedelta(minutes=10) and waits[-1] > timedelta(days=30)
    trainer = sittings.begin([folded_the_nuts()])
    verdict = trainer.answer(trainer.ask(Deck.MISTAKES), CALL)
    assert (verdict.mark, verdict.answer.loss_bb) == (Mark.WRONG, 4.5)
    assert verdict.again_in <= timedelta(minutes=10)


def test_a_due_mistake_comes_before_a_new_one_and_the_mix_takes_turns(sittings):
    trainer = sittings.begin([called_with_air()])
    trainer.answer(trainer.ask(Deck.MISTAKES), CALL)
    sittings.now += timedelta(hours=1)
    trainer, asked = sittings.begin([folded_the_nuts(), called_with_air()]), []
    for _ in range(5):
        question = trainer.ask(Deck.MIX)
        trainer.answer(question, question.advice.action)
        asked.append(question.mistake and question.mistake.id[0])
    assert asked == ["b", None, "a", None, None]


def test_two_mistakes_of_one_hand_are_kept_apart(sittings):
    trainer, asked = sittings.begin([folded_the_nuts(), replace(folded_the_nuts(), id="c"), called_with_air()]), ""
    while question := trainer.ask(Deck.MISTAKES):
        trainer.answer(question, FOLD)
        asked += question.mistake.id[0]
    assert asked == "abc"


def test_every_suit_changes_but_what_is_suited_stays_so():
    spot = folded_the_nuts().spot
    before = (*spot.hole, *spot.board)
    for seed in range(20):
        other = with_other_suits(spot, Random(seed))
        pairs = list(zip(before, (*other.hole, *other.board), strict=True))
        assert all(rank_of(old) == rank_of(new) and suit_of(old) != suit_of(new) for old, new in pairs)
        renaming = {(suit_of(old), suit_of(new)) for old, new in pairs}
        assert len(renaming) == len(dict(renaming)) == len({new for _, new in renaming})


def test_progress_is_kept_and_an_answer_that_is_not_on_offer_changes_nothing(sittings):
    trainer = sittings.begin([folded_the_nuts()])
    question = trainer.ask(Deck.MISTAKES)
    with pytest.raises(IllegalAction):
        trainer.answer(question, CHECK)
    for action in (FOLD, CALL, question.advice.action):
        trainer.answer(question, action)
    progress = sittings.begin([folded_the_nuts(), called_with_air()]).progress()
    assert progress.decks[Deck.MISTAKES] == Tally(3, 1, 18.5)
    assert progress.weakest == [(Deck.MISTAKES, "river", Tally(3, 1, 18.5))]
    assert (progress.backlog.new, progress.backlog.due, progress.backlog.later) == (1, 0, 1)


def test_a_topic_that_is_answered_wrongly_comes_up_more(sittings):
    sittings.begin()
    for _ in range(20):
        sittings.store.record(NOON, Deck.PREFLOP, "BTN first in", False, 1)
        sittings.store.record(NOON, Deck.PREFLOP, "BTN facing an open", True, 0)
    trainer = sittings.begin(table=DrillTable(position=Position.BTN))
    topics = Counter(trainer.ask(Deck.PREFLOP).topic for _ in range(40))
    assert all(topic.startswith("BTN") for topic in topics)
    assert topics["BTN first in"] > 3 * topics["BTN facing an open"]


@pytest.mark.parametrize(
    ("statement", "cause"), [("PRAGMA user_version = 2", "newer version"), ("UPDATE cards SET due = 'x'", "damaged")]
)
def test_progress_that_cannot_be_read_is_refused_by_name(sittings, statement, cause):
    trainer = sittings.begin([called_with_air()])
    trainer.answer(trainer.ask(Deck.MISTAKES), CALL)
    with closing(sqlite3.connect(sittings.path)) as connection, connection:
        connection.execute(statement)
    with pytest.raises(DatabaseError, match=cause):
        sittings.begin()


@pytest.mark.parametrize(("deck", "players"), [(Deck.PREFLOP, 2), (Deck.PREFLOP, 9), (Deck.PUSH_FOLD, 3)])
def test_every_situation_gives_a_legal_question_with_evs_and_reasons(deck, players):
    rng, every = Random(players), topics(deck, players)
    assert {situation.position for situation in every} == set(positions(players))
    for situation in every:
        question = preflop_question(situation, rng)
        spot = question.spot
        assert spot.position is situation.position and question.advice.reasons
        assert len(question.choices) >= 2 and hand_class(spot.hole) in question.grid
        assert all(spot.allows(choice.action) and choice.ev_bb is not None for choice in question.choices)
        assert judge(question, question.advice.action).mark is Mark.RIGHT


def test_first_to_act_is_asked_about_the_edge_of_the_range_and_not_about_trash():
    rng, first = Random(0), Topic(Deck.PREFLOP, 6, Position.UTG, Situation.UNOPENED)
    questions = [preflop_question(first, rng) for _ in range(100)]
    hands = Counter(hand_class(question.spot.hole) for question in questions)
    assert 35 <= sum(question.advice.action.kind is Kind.FOLD for question in questions) <= 65  # Dealt fairly: 80.
    assert len(hands) >= 30
    assert (
        sum(hand[2:] == "o" and hand[1] in "2345" and hand[0] != "A" for hand in hands.elements()) <= 5
    )  # Fairly: 34.
    assert sum(judge(q, q.choices[0].action).mark != judge(q, q.choices[-1].action).mark for q in questions) >= 85


@pytest.mark.parametrize("topic", TOPICS)
def test_pot_odds_are_exact_close_and_as_often_a_call_as_a_fold(topic):
    rng, calls = Random(2), 0
    for _ in range(16):
        question = pot_odds_question(topic, rng)
        spot, shares = question.spot, []
        unseen = set(DECK) - {*spot.hole, *question.shown, *spot.board}
        for rest in combinations(unseen, 5 - len(spot.board)):
            mine, theirs = (
                evaluate_cards(*map(card_text, (*hole, *spot.board, *rest))) for hole in (spot.hole, question.shown)
            )
            shares.append(1 if mine < theirs else 0.5 if mine == theirs else 0)
        equity, price = sum(shares) / len(shares), spot.to_call / (spot.pot.likely + spot.to_call)
        worth = (equity * spot.pot.likely - (1 - equity) * spot.to_call) / spot.big_blind
        assert spot.min_raise_to is None and 0.02 < abs(equity - price) < 0.11
        assert judge(question, CALL).answer.loss_bb == pytest.approx(max(0, -worth))
        assert judge(question, FOLD).mark is (Mark.WRONG if worth > 0 else Mark.RIGHT)
        calls += worth > 0
    assert 4 <= calls <= 12


def test_cards_that_only_tie_are_named_beside_the_outs():
    questions = (pot_odds_question("draws on the turn", Random(seed)) for seed in range(400))
    advice = next(each.advice for each in questions if " to tie" in each.advice.reasons[1])
    outs, ties = map(int, re.search(r"(\d+) outs?\b.* and (\d+) cards? to tie", advice.reasons[1]).groups())
    assert advice.equity == pytest.approx((outs + ties / 2) / 44)


def test_an_answer_that_the_solution_never_gives_is_not_called_part_of_its_mix():
    advice = Advice((Choice(FOLD, 1.0, 0.0), Choice(CALL, 0.0, 0.01)), "solver")
    question = Question(Deck.PREFLOP, "a topic", called_with_air().spot, advice)
    mark, sentence = headline(question, judge(question, CALL))
    assert mark == "Right" and sentence.endswith("is as good as the solution's fold.")
