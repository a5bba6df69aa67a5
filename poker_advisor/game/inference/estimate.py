"""The spot that a log with gaps most likely describes, with bounds on its pot."""

from collections import defaultdict
from collections.abc import Sequence

from poker_advisor.game.amount import Amount, Chips
from poker_advisor.game.cards import Cards, Hole
from poker_advisor.game.figures import USUAL_STACK_BB
from poker_advisor.game.inference.evidence import Evidence
from poker_advisor.game.inference.priors import all_in_chance
from poker_advisor.game.inference.reconcile import reconciled
from poker_advisor.game.inference.search import may_be_capped, tell_stories
from poker_advisor.game.inference.seating import Seating
from poker_advisor.game.inference.story import Story
from poker_advisor.game.positions import positions
from poker_advisor.game.spot import Doubt, Player, Spot
from poker_advisor.game.tokens import ActionRequested, Kind

_PLAUSIBLE = 0.002  # A story with this share of the weight widens the pot's bounds.
_SURE = 0.9
_MAY_BE_SHORT = 0.05  # From this chance on, the bounds allow for a call that was all in for less.


def estimate_spot(
    evidence: Evidence, seating: Seating, prompt: ActionRequested | None, hole: Hole | None, board: Cards
) -> Spot:
    stories = tell_stories(evidence, seating)
    story, pot = _likeliest(stories)
    players = _players(story, evidence, prompt)
    me = players[seating.hero]
    least, most = _raise_limits(story, me, prompt)
    doubts = {
        Doubt.POT: not pot.is_exact,
        Doubt.STACK: any(story.stacks[index] is None and not player.folded for index, player in enumerate(players)),
        Doubt.CARDS: evidence.start.joined and not board,  # The flop may have come before the log began.
        Doubt.HISTORY: story.gap or story.weight < _SURE * sum(other.weight for other in stories),
    }
    spot = Spot(
        hand_id=evidence.start.hand_id,
        players=players,
        hero=seating.hero,
        hole=hole,
        board=board,
        small_blind=seating.small_blind,
        big_blind=seating.big_blind,
        moves=story.moves,
        pot=pot,
        to_call=prompt.to_call if prompt else min(story.owed(seating.hero), me.stack),
        min_raise_to=least,
        max_raise_to=most,
        ante=round((sum(seating.antes) + seating.dead) / len(players)),
        format=evidence.start.format,
        doubts=(*seating.doubts, *(doubt for doubt, holds in doubts.items() if holds)),
    )
    return reconciled(spot)


def _likeliest(stories: Sequence[Story]) -> tuple[Story, Amount]:
    """The best story of the likeliest pot."""
    weights: dict[Chips, float] = defaultdict(float)
    for story in stories:
        weights[story.chips] += story.weight
    chips = max(weights, key=weights.__getitem__)
    best = next(story for story in stories if story.chips == chips)
    floor = _PLAUSIBLE * sum(weights.values())
    bounds = [_bounds(story) for story in stories if story is best or story.weight >= floor]
    return best, Amount(min(low for low, _ in bounds), chips, max(high for _, high in bounds))


def _bounds(story: Story) -> tuple[Chips, Chips]:
    low, high = story.pot.low, story.pot.high
    for player, stack in enumerate(story.stacks):
        move = story.last_move(player)
        if stack is None and move and move.kind is Kind.CALL and all_in_chance(story, move) >= _MAY_BE_SHORT:
            low -= move.added
    if story.gap:
        live = len(story.bets) - len(story.folded)
        high += live * USUAL_STACK_BB * story.seating.big_blind // 4
    return max(low, sum(story.seating.blinds)), high


def _players(story: Story, evidence: Evidence, prompt: ActionRequested | None) -> tuple[Player, ...]:
    seating = story.seating
    told = {seat.number: seat for seat in (*evidence.hints.seats, *evidence.start.seats)}
    players = []
    for index, (number, position) in enumerate(zip(seating.order, positions(len(seating.order)), strict=True)):
        seat = told.get(number)
        stack = _stack(story, index, seat.stack if seat else None, prompt)
        folded = index in story.folded or index in story.leaving
        name = seat.name if seat else None
        players.append(Player(number, position, stack, story.bets[index], story.invested[index], folded, name))
    return tuple(players)


def _stack(story: Story, player: int, hinted: Chips | None, prompt: ActionRequested | None) -> Chips:
    """The chips behind: known, else hinted, else a usual stack that covers the bet."""
    if (behind := story.behind(player)) is not None:
        return behind
    hero, invested, owed = story.seating.hero, story.invested[player], story.owed(player)
    if prompt and prompt.to_call and prompt.max_raise_to is None and player != hero and not owed:
        others_wait = bool(story.waiting - {hero})
        if not may_be_capped(story, prompt) and not others_wait:
            return 0  # The hero has chips and may not raise, as nobody could answer.
    needed = invested + owed
    starts = (hinted or 0, USUAL_STACK_BB * story.seating.big_blind, story.stacks[hero] or 0, 2 * needed)
    return next(start for start in starts if start > needed) - invested


def _raise_limits(story: Story, me: Player, prompt: ActionRequested | None) -> tuple[Chips | None, Chips | None]:
    if prompt:
        return prompt.min_raise_to, prompt.max_raise_to
    most = me.bet + me.stack
    return (min(story.level + story.step, most), most) if most > story.level else (None, None)
