import os
import time

import pytest

from poker_advisor.game.errors import AdvisorError
from poker_advisor.workers import cores, worker_pool


def mark_then_wait(path, seconds):
    path.write_text("begun", encoding="utf-8")
    time.sleep(seconds)
    path.write_text("done", encoding="utf-8")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs a system that can pin a process")
def test_only_the_cores_that_the_process_may_use_are_counted():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_worker_that_dies_gives_one_plain_error():
    with pytest.raises(AdvisorError, match="a worker was stopped; try again"), worker_pool(1, "try again") as pool:
        pool.submit(os._exit, 1).result()


@pytest.mark.parametrize(("finish_tasks", "seconds", "left"), [(False, 60, "begun"), (True, 0.3, "done")])
def test_an_error_ends_the_workers_in_mid_task_unless_told_to_finish(tmp_path, finish_tasks, seconds, left):
    mark = tmp_path / "mark"
    with pytest.raises(KeyError), worker_pool(1, "", finish_tasks=finish_tasks) as pool:
        task = pool.submit(mark_then_wait, mark, seconds)
        while not task.done() and not (mark.exists() and mark.stat().st_size):
            time.sleep(0.01)
        raise KeyError
    assert mark.read_text(encoding="utf-8") == left
