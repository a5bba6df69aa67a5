"""The library, and the workers that read, grade and solve."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from poker_advisor.app.browser.engine import Engine
from poker_advisor.app.browser.grading import Grading
from poker_advisor.app.browser.intake import Intake
from poker_advisor.app.browser.library import Library, open_library
from poker_advisor.app.browser.memory import share_one_heap
from poker_advisor.app.jobs import Job
from poker_advisor.coach.drills.question import Question, Verdict
from poker_advisor.store.drills import Tally


@dataclass(slots=True)
class Sitting:
    """Where the user stands in a drill. It outlasts a reload, and the engine's process."""

    number: int = 0  # Of the question.
    question: Question | None = None
    verdict: Verdict | None = None
    score: Tally = field(default_factory=Tally)
    asked: set[tuple[int, int]] = field(default_factory=set)  # The user's own mistakes, by hand and move.


@dataclass(frozen=True, slots=True)
class Application:
    library: Library
    intake: Intake
    grading: Grading
    engine: Engine  # For single decisions,
    solver: Engine  # which must not queue behind the user's own trees and reports over many flops.
    sittings: dict[tuple[object, ...], Sitting] = field(default_factory=dict)  # By drill, the latest last.


@contextmanager
def open_application(job: Job) -> Iterator[Application]:
    share_one_heap()
    with open_library(job) as library, ExitStack() as stack:
        application = Application(library, Intake(library), Grading(library), Engine(), Engine())
        for worker in (application.intake, application.grading, application.engine, application.solver):
            stack.callback(worker.stop)
        application.intake.begin()
        yield application
