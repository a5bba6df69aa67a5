"""Questions before the flop, about hands near the line between one action and another."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from poker_advisor.coach.drills.dealing import SELDOM, telling_hand
from poker_advisor.coach.drills.question import Deck, Question
from poker_advisor.coach.drills.tables import PLAYERS, table_for
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.notation import read_spot, read_story
from poker_advisor.game.positions import Position, positions
from poker_advisor.game.situations import Situation
from poker_advisor.game.spot import Spot
from poker_advisor.search.context import Context
from poker_advisor.strategy.advice import bare_advice, explained
from poker_advisor.strategy.grid import preflop_grid, push_fold_grid

_SHORT_TITLES = {Situation.UNOPENED: "first in", Situation.SHOVE: "facing a shove"}
# How often each is asked. The rare ones at the table are rare here too.
_DEEP = {
    Situation.UNOPENED: 4.0,
    Situation.OPEN: 4.0,
    Situation.THREE_BET: 2.0,
    Situation.OPEN_AND_CALL: 1.0,
    Situation.FOUR_BET: 0.7,
}
_SHORT = {Situation.UNOPENED: 3.0, Situation.SHOVE: 2.0}
_FOR_PRIZES = {Situation.UNOPENED: 3.0, Situation.OPEN: 2.0, Situation.SHOVE: 3.0}
SITUATIONS = {
    Deck.PREFLOP: _DEEP,
    Deck.RAKED: _DEEP,
    Deck.SHORT_STACKS: {Situation.UNOPENED: 3.0, Situation.OPEN: 4.0, Situation.THREE_BET: 2.0},
    Deck.BUBBLES: _FOR_PRIZES,
    Deck.FINAL_TABLES: _FOR_PRIZES,
    Deck.PUSH_FOLD: _SHORT,
}


@dataclass(frozen=True, slots=True)
class Topic:
    deck: Deck
    players: int
    position: Position
    facing: Situation

    @property
    def name(self) -> str:
        """Progress is stored under it."""
        return f"{self.position} {_SHORT_TITLES.get(self.facing, self.facing.value.lower())}"


def topics(deck: Deck, players: int, position: Position | None = None) -> dict[Topic, float]:
    """Those that can happen, each with how often to ask it."""
    found = {}
    sizes = [size for size in PLAYERS.get(deck, ()) if position in (None, *positions(size))] or [players]
    for size, (before, seat) in ((each, place) for each in sizes for place in enumerate(positions(each))):
        last = before == size - 1
        impossible = {Situation.UNOPENED: last, Situation.THREE_BET: last, Situation.OPEN_AND_CALL: before < 2}
        for facing, weight in SITUATIONS[deck].items():
            if position in (None, seat) and not impossible.get(facing, not before):
                found[Topic(deck, size, seat, facing)] = weight / size
    return found


def preflop_question(topic: Topic, rng: Random, stack_bb: float = 100) -> Question:
    """The decks for tournaments pick their own stacks, antes and prizes."""
    script = _script(topic, rng)
    table = table_for(topic.deck, topic.players, script, rng, stack_bb)
    story: list[str] = []
    for seat, verb in script:
        story.append(f"{seat} {_usual_raise(_spot(table, story, seat)) if verb == 'raise' else verb}")
    spot = _spot(table, story, topic.position)
    grid = push_fold_grid(spot) if topic.deck is Deck.PUSH_FOLD else preflop_grid(spot)
    spot = replace(spot, hole=telling_hand(spot, grid.result, rng))
    advice = explained(spot, bare_advice(spot, grid.result), grid.result, Context(exploit=False))
    plays = grid.by_kind()
    held = {name: plays[name] for name, reach in zip(HAND_CLASSES, grid.reach, strict=True) if reach >= SELDOM}
    return Question(topic.deck, topic.name, spot, advice, grid=held)


def _script(topic: Topic, rng: Random) -> list[tuple[Position, str]]:
    """Who comes in before the question, and how. Everyone else folds."""
    seats, hero = positions(topic.players), topic.position
    before, after = seats[: seats.index(hero)], seats[seats.index(hero) + 1 :]
    match topic.facing:
        case Situation.UNOPENED:
            return []
        case Situation.OPEN:
            return [(rng.choice(before), "raise")]
        case Situation.OPEN_AND_CALL:
            opener, caller = sorted(rng.sample(before, 2), key=seats.index)
            return [(opener, "raise"), (caller, "call")]
        case Situation.THREE_BET:
            return [(hero, "raise"), (rng.choice(after), "raise")]
        case Situation.FOUR_BET:
            opener = rng.choice(before)
            return [(opener, "raise"), (hero, "raise"), (opener, "raise")]
        case _:
            return [(rng.choice(before), "all-in")]


def _spot(table: dict[str, Any], story: list[str], seat: Position) -> Spot:
    return read_spot(table | {"hero_pos": seat, "actions": read_story(", ".join(story), seat, table["players"])})


def _usual_raise(spot: Spot) -> str:
    return f"raise {spot.bb(min(action.to for action in preflop_grid(spot).actions if action.to))}"
