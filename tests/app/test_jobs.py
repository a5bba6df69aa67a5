from types import SimpleNamespace

import pytest

from poker_advisor.app import jobs
from poker_advisor.app.hands import hands_path, import_hands
from poker_advisor.app.jobs import Background, Cancelled, Job
from poker_advisor.app.review import open_reviews, run_review
from poker_advisor.app.selection import HandSelection
from tests.coach.review.games import save, told
from tests.sources.histories.generated import history


def cancelled_at(share):
    job = Job(lambda stage, done: job.cancel() if done >= share else None)
    return job


def test_an_import_reports_its_progress_and_what_it_skips(tmp_path):
    (path := tmp_path / "hands.txt").write_text(history(20) + history(1)[:300], "utf-8")
    shares, skipped = [], []
    result, stored = import_hands([path], hands_path(), Job(lambda *told: shares.append(told), skipped.append), 1)
    assert (result.imported, stored, len(skipped)) == (20, 20, 1)
    assert (shares[0], shares[-1]) == (("Importing", 0), ("Importing", 1))


def test_a_cancelled_import_is_completed_by_the_next(tmp_path):
    (path := tmp_path / "hands.txt").write_text(history(20), "utf-8")
    with pytest.raises(Cancelled):
        import_hands([path], hands_path(), cancelled_at(0), 1)
    assert import_hands([path], hands_path(), Job(), 1)[1] == 20


def test_a_cancelled_review_keeps_its_grades(tmp_path):
    records = [told(n, f"raise 2.5, call, bet {2 + n / 100}, fold", "AhKh", "Ad7c2s") for n in range(8)]
    selection = HandSelection([save(tmp_path / "hands.phhs", records)], "Hero")
    with pytest.raises(Cancelled):
        run_review(selection, cancelled_at(0.1), effort=0, workers=1)
    with open_reviews() as store:
        assert 0 < len(store.mistakes()) < 8
    assert len(run_review(selection, Job(), effort=0, workers=1).summaries[0].mistakes) == 8


def test_a_background_task_tells_the_time_left_at_its_pace_since_it_resumed(monkeypatch):
    work, seen, clock = Background(), [], iter([0, 5, 15])
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: next(clock)))

    def task(job):
        for share in (0, 0.5, 0.6):
            job.report("Grading", share)
            seen.append(work.activity.seconds_left)

    work.start("Grading", task)
    work._thread.join()
    assert seen == [None, None, pytest.approx(40)]
