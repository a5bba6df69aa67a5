from poker_advisor.app.review import open_reviews
from poker_advisor.app.training import open_trainer, stored_progress
from poker_advisor.coach.drills.question import Deck
from poker_advisor.coach.drills.trainer import DrillTable
from poker_advisor.game.spot import FOLD
from tests.mistakes import called_with_air, folded_the_nuts


def test_the_stored_progress_is_that_of_a_trainer_with_every_mistake():
    with open_reviews() as reviews:
        reviews.add([folded_the_nuts(), called_with_air()], "engine", 1)
        with open_trainer(DrillTable(), None, 1, print) as trainer:
            trainer.answer(trainer.ask(Deck.MISTAKES), FOLD)
            assert (progress := stored_progress(reviews, None)) == trainer.progress()
        assert (progress.backlog.new, progress.backlog.later) == (1, 1)
        assert stored_progress(reviews, "Nobody").backlog.new == 0
