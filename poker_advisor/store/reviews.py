"""The grades of reviewed decisions, kept so that a review resumes and the mistakes can be drilled."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from poker_advisor.game.decision import Decision
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.prizes import same_prizes
from poker_advisor.game.rake import same_rake
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.store.database import Database, DatabaseError, Schema
from poker_advisor.store.spot_rows import pack_advice, pack_spot, unpack_advice, unpack_spot

FILE_NAME = "reviews.sqlite3"

_SCHEMA = Schema(
    "reviews",
    [
        [
            """CREATE TABLE grades (
                id TEXT NOT NULL, effort INTEGER NOT NULL, engine TEXT NOT NULL, mistake INTEGER NOT NULL,
                hero TEXT NOT NULL, time TEXT, hand_id TEXT NOT NULL, spot TEXT NOT NULL, played TEXT NOT NULL,
                played_to INTEGER, advice TEXT NOT NULL, loss_bb REAL, why_not TEXT, grid TEXT,
                UNIQUE (id, effort))""",
            "CREATE INDEX mistakes ON grades (loss_bb) WHERE mistake",
        ]
    ],
)
_DECISION = "id, hero, time, hand_id, spot, played, played_to, advice, loss_bb, why_not, grid"
_DEEPEST = "NOT EXISTS (SELECT 1 FROM grades AS deeper WHERE deeper.id = grades.id AND deeper.effort > grades.effort)"
_MISTAKE = f"mistake AND hero = coalesce(?, hero) AND {_DEEPEST}"


def _same_game(graded: Spot, spot: Spot) -> bool:
    return same_rake(graded, spot) and same_prizes(graded.format, spot.format)


class UnknownDecision(AdvisorError, LookupError):
    """An id that no review has given out."""


class ReviewStore(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _SCHEMA)

    def add(self, decisions: Iterable[Decision], engine: str, effort: int) -> None:
        """What was said of these decisions by another engine, or under another rake or other prizes, is dropped."""
        with self.transaction() as connection:
            for decision in decisions:
                spot, played, time = decision.spot, decision.played, decision.time and decision.time.isoformat()
                assert played and decision.advice
                row = (
                    *(decision.id, effort, engine, decision.wrong, decision.hero, time, spot.hand_id),
                    *(json.dumps(pack_spot(spot)), str(played.kind), played.to),
                    *(json.dumps(pack_advice(decision.advice)), decision.loss_bb, decision.why_not, decision.grid),
                )
                connection.execute("DELETE FROM grades WHERE id = ? AND engine != ?", (decision.id, engine))
                query = "SELECT effort, spot FROM grades WHERE id = ?"
                for other, packed in connection.execute(query, (decision.id,)).fetchall():
                    if not _same_game(unpack_spot(spot.hand_id, json.loads(packed)), spot):
                        connection.execute("DELETE FROM grades WHERE id = ? AND effort = ?", (decision.id, other))
                connection.execute(f"INSERT OR REPLACE INTO grades VALUES (?{', ?' * (len(row) - 1)})", row)

    def graded(self, decisions: Sequence[Decision], engine: str, effort: int) -> dict[str, Decision]:
        """Those of these decisions that this engine has graded at this effort and much the same rake, by id."""
        query = f"""SELECT {_DECISION} FROM grades
            WHERE id IN (SELECT value FROM json_each(?)) AND effort = ? AND engine = ?"""
        spots = {each.id: each.spot for each in decisions}
        stored = self._decisions(query, (json.dumps(list(spots)), effort, engine))
        return {
            each.id: replace(each, spot=spot) if each.spot.format.rake == spot.format.rake else each
            for each in stored
            if _same_game(each.spot, spot := spots[each.id])
        }

    def deepest(self, decisions: Sequence[Decision], engine: str) -> tuple[Decision, ...]:
        """Each as this engine has graded it, at whatever effort and rake, or else as it is."""
        query = f"""SELECT {_DECISION} FROM grades
            WHERE id IN (SELECT value FROM json_each(?)) AND engine = ? AND {_DEEPEST}"""
        graded = {each.id: each for each in self._decisions(query, (json.dumps([it.id for it in decisions]), engine))}
        return tuple(graded.get(each.id, each) for each in decisions)

    def mistakes(self, *, hero: str | None = None, min_loss_bb: float = 0, limit: int | None = None) -> list[Decision]:
        """The costliest first, each as its deepest review saw it."""
        query = f"SELECT {_DECISION} FROM grades WHERE {_MISTAKE} AND loss_bb >= ? ORDER BY loss_bb DESC, id LIMIT ?"
        return list(self._decisions(query, (hero, min_loss_bb, -1 if limit is None else limit)))

    def count_mistakes(self, hero: str | None) -> int:
        return self.number(f"SELECT count(*) FROM grades WHERE {_MISTAKE}", (hero,))

    def mistakes_among(self, ids: Iterable[str], hero: str | None) -> list[Decision]:
        query = f"SELECT {_DECISION} FROM grades WHERE {_MISTAKE} AND id IN (SELECT value FROM json_each(?))"
        return list(self._decisions(query, (hero, json.dumps(list(ids)))))

    def decision(self, decision_id: str) -> Decision:
        """Any reviewed decision, mistake or not."""
        query = f"SELECT {_DECISION} FROM grades WHERE id = ? AND {_DEEPEST}"
        for decision in self._decisions(query, (decision_id.strip().lower(),)):
            return decision
        raise UnknownDecision(f"no reviewed decision has the id {decision_id[:40]!r}: copy one from a review's report")

    def effort(self, decision_id: str) -> int | None:
        """That of the decision's deepest review."""
        ((effort,),) = self.rows("SELECT max(effort) FROM grades WHERE id = ?", (decision_id,))
        return None if effort is None else int(effort)

    def _decisions(self, query: str, parameters: Sequence[Any]) -> Iterator[Decision]:
        for key, hero, time, hand_id, spot, kind, to, advice, loss, why_not, grid in self.rows(query, parameters):
            try:
                when, seen = time and datetime.fromisoformat(time), unpack_spot(hand_id, json.loads(spot))
                played, advised = Action(Kind(kind), to), unpack_advice(json.loads(advice))
            except (ValueError, TypeError, KeyError) as error:
                remedy = "move it away, and the next review grades the hands again"
                raise DatabaseError(f"{self.path} is damaged: {remedy}") from error
            yield Decision(seen, played, advised, loss, why_not, when, id=key, hero=hero, grid=grid)
