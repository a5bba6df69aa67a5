"""A spot's solution for the player to act, as one JSON object."""

from dataclasses import replace
from typing import Any

import numpy as np

from poker_advisor.app.solving import solve_cache
from poker_advisor.coach.study.advisor_view import EQUILIBRIUM, decision_view
from poker_advisor.coach.study.node_view import NodeView, RangeSummary
from poker_advisor.coach.study.setup import setup_of
from poker_advisor.coach.study.solves import Solves
from poker_advisor.coach.study.street import Means
from poker_advisor.equity.ranges import COMBO_CLASS
from poker_advisor.game.cards import HAND_CLASSES, cards_text, combo_index
from poker_advisor.game.figures import rounded
from poker_advisor.game.notation import read_spot
from poker_advisor.game.rake import write_rake
from poker_advisor.game.spot import Action, Spot
from poker_advisor.strategy.best import BestStrategy
from poker_advisor.strategy.grid import GRID_EFFORT


def study_row(spot: Spot | None, played: Action | None, memory_mb: float | None) -> dict[str, Any]:
    """With no spot, the first decision of six players with 100 big blinds."""
    strategy = BestStrategy(GRID_EFFORT)
    if spot is None or not spot.board:
        asked = spot or read_spot({"hero_pos": "UTG"})
        view, accuracy, note = decision_view(asked, strategy.solve(asked, EQUILIBRIUM)), None, ""
    else:
        setup = setup_of(spot, played, strategy)
        means = Means(cache=solve_cache())
        solved = Solves().follow(setup, setup.tree_line, replace(means, memory_mb=memory_mb or means.memory_mb))
        accuracy = {"exploitability_pct": solved.exploitability_pct, "sampled": solved.sampled}
        view, note = solved.view, setup.note
    side, steps = (view.choices.side, view.choices.steps) if view.choices else (0, ())
    hole = spot.hole if spot else None
    return {
        "board": cards_text(view.board),
        "pot_bb": view.pot_bb,
        "rake": spot and write_rake(spot),
        "player": view.sides[side].name,
        "actions": [{"action": step.kind, "to_bb": step.to_bb} for step in steps],
        "range": _figures(view.summary(side)),
        "hole": _figures(view.summary(side, np.array([combo_index(hole)]))) if hole else None,
        "hands": _hands(view, side),
        "accuracy": accuracy,
        "note": f"{note} {view.remark}".strip() or None,
    }


def _hands(view: NodeView, side: int) -> dict[str, Any]:
    summaries = (view.summary(side, np.flatnonzero(number == COMBO_CLASS)) for number in range(len(HAND_CLASSES)))
    return {name: _figures(summary) for name, summary in zip(HAND_CLASSES, summaries, strict=True) if summary}


def _figures(summary: RangeSummary | None) -> dict[str, Any] | None:
    if summary is None:
        return None
    return {
        "combos": rounded(summary.combos, 4),
        "equity": rounded(summary.equity, 4),
        "ev_bb": rounded(summary.ev_bb, 4),
        "p": [rounded(each, 4) for each in summary.mix],
        "action_ev_bb": [rounded(each, 4) for each in summary.step_evs],
    }
