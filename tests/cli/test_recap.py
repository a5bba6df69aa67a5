import queue

import pytest

from poker_advisor.cli.live import Live
from poker_advisor.session.services import Output
from poker_advisor.sources.histories.playback import HistorySource
from tests.review.games import save, told


class Recaps(Output):
    def __init__(self):
        self.finished = queue.SimpleQueue()

    def show(self, view):
        if view.recap and view.recap[-1].advice and view.recap[-1].advice.final:
            self.finished.put(view.recap[-1])


@pytest.mark.parametrize(
    ("story", "board"),
    [("raise 40, fold", ""), ("raise 2.5, call, check, check, check, check, check, bet 35, fold", "KhQd9s8h4d")],
)
def test_a_bluff_far_from_every_usual_size_has_a_cost_in_the_recap(tmp_path, monkeypatch, story, board):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("poker_advisor.cli.live._log_to_file", lambda: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    history = save(tmp_path / "hand.phhs", [told(1, story, "7c2d", board)])
    live, recaps = Live({"budget_seconds": 0.5}), Recaps()
    with live.running([recaps], by_user=False):
        live.add(HistorySource(history, "Hero", pace=0))
        recap = recaps.finished.get(timeout=600)  # The solver may have to be compiled.
    assert recap.played.to / recap.spot.big_blind >= 35
    assert recap.loss_bb is not None
