"""Every story that fits a log which shows who acted, but not how.

The hero's prompts give the level and, through the least raise, the level before it. Each unknown action branches
into a call or a raise to one of those levels, and later events strike out the stories that they contradict.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from poker_advisor.game.amount import Chips
from poker_advisor.game.figures import USUAL_STACK_BB
from poker_advisor.game.inference.evidence import Event, Evidence
from poker_advisor.game.inference.priors import all_in_chance, rates, size_chance, usual_size
from poker_advisor.game.inference.seating import Seating
from poker_advisor.game.inference.story import EXACT, Slack, Story
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Acted, ActionRequested, BoardDealt, Kind, PriceShown

Price = ActionRequested | PriceShown

_MOST_STORIES = 120
_MOST_AFTER_PROMPT = 16
_EARLY_FOLD = 1e-4
_UNSEEN_HERO = 1e-6
_UNSEEN_RAISE = 0.01
_NEGLIGIBLE = 1e-9  # Beside the best story's weight of 1.
_WRONG_PRICE = 1e-4
_SHORT_RIVAL = 3e-4  # A client may lower the least raise to what the opponent has left.
_DEEPEST_STACK_BB = 3 * USUAL_STACK_BB


def tell_stories(evidence: Evidence, seating: Seating) -> list[Story]:
    """At least one story, the likeliest first."""
    narrator = _Narrator(evidence, seating)
    gone = frozenset(seating.order.index(seat) for seat in evidence.gone)
    stories = [Story.begin(seating, gone, gap=evidence.start.joined)]
    for place, event in enumerate(evidence.events):
        ahead = narrator.prices_ahead(evidence.events[place + 1 :])
        told = [after for story in stories for after in narrator.follow(story, event, ahead)]
        told = told or [narrator.force(stories[0], event)]
        most = _MOST_AFTER_PROMPT if isinstance(event, ActionRequested) else _MOST_STORIES
        stories = nlargest(most, told, key=lambda story: story.weight)
        best = stories[0].weight
        stories = [story for story in stories if story.weight >= _NEGLIGIBLE * best]
        for story in stories:
            story.weight /= best
    return stories


def may_be_capped(story: Story, price: Price) -> bool:
    """Whether the price may be the hero's whole stack, which hides the size of the bet."""
    behind = story.behind(story.seating.hero)
    if isinstance(price, PriceShown):
        return behind is not None and price.to_call >= behind
    return price.max_raise_to is None and price.to_call > 0 and (behind is None or price.to_call >= behind)


class _Narrator:
    def __init__(self, evidence: Evidence, seating: Seating) -> None:
        self._hero = seating.hero
        self._player = {seat: player for player, seat in enumerate(seating.order)}
        self._unseen = 0.3 if evidence.quiet or evidence.start.joined else 0.02
        self._deepest = _DEEPEST_STACK_BB * seating.big_blind

    def prices_ahead(self, events: Sequence[Event]) -> list[Price]:
        """The prices that the hero sees before acting again."""
        prices: list[Price] = []
        for event in events:
            if isinstance(event, (ActionRequested, PriceShown)):
                prices.append(event)
            elif isinstance(event, BoardDealt) or self._player[event.seat] == self._hero:
                break
        return prices

    def follow(self, story: Story, event: Event, ahead: Sequence[Price]) -> Iterator[Story]:
        if isinstance(event, PriceShown):
            story.weight *= 1.0 if self._priced(story, event) else _WRONG_PRICE
            yield story
        elif isinstance(event, BoardDealt):
            for closed in self._reach(story, None):
                closed.deal()
                yield from self._deal_rest(closed, Street.of(event.board))
        elif isinstance(event, ActionRequested):
            for reached in self._reach(story, self._hero, [event]):
                if self._priced(reached, event):
                    yield self._ask(reached, event)
        else:
            player = self._player[event.seat]
            if event.kind is Kind.FOLD and story.to_act != player:
                early = story.branch(_EARLY_FOLD)
                early.leaving |= {player}
                yield early
            for reached in self._reach(story, player, ahead):
                yield from self._act(reached, player, event, ahead)

    def force(self, story: Story, event: Event) -> Story:
        """Accept an event that no story explains."""
        story = story.branch(1.0)
        story.gap = True
        if isinstance(event, ActionRequested):
            self._force_level(story, story.bets[self._hero] + event.to_call)
            return self._ask(story, event)
        if isinstance(event, Acted) and event.kind is Kind.FOLD:
            story.fold(self._player[event.seat])
        elif isinstance(event, Acted) and event.kind is not None:
            story.raise_to(self._player[event.seat], event.to or 0)
        return story

    def _force_level(self, story: Story, level: Chips) -> None:
        players, out = len(story.bets), story.folded | story.leaving
        rivals = [player for n in range(1, players) if (player := (self._hero - n) % players) not in out]
        if level > story.level and rivals:
            story.stacks[rivals[0]] = None
            story.all_in -= {rivals[0]}
            story.raise_to(rivals[0], level)
        story.level, story.last = level, self._hero - 1
        story.all_in -= {self._hero}
        story.stacks[self._hero] = None
        story.waiting.add(self._hero)

    def _deal_rest(self, story: Story, street: Street) -> Iterator[Story]:
        """Pass over streets of which the log shows nothing."""
        if story.street >= street:
            yield story
            return
        for closed in self._reach(story, None):
            closed.deal()
            yield from self._deal_rest(closed, street)

    def _reach(self, story: Story, target: int | None, ahead: Sequence[Price] = ()) -> Iterator[Story]:
        """The ways to get to a player's turn, or to the street's end, past players of whom the log shows nothing."""
        player = story.to_act
        if player == target:
            yield story.branch(1.0)
        elif player is not None:
            for passed in self._pass(story, player, ahead):
                if passed.weight > _NEGLIGIBLE or not passed.moves[-1].kind.aggressive:
                    yield from self._reach(passed, target, ahead if player != self._hero else ())

    def _pass(self, story: Story, player: int, ahead: Sequence[Price]) -> Iterator[Story]:
        """Why a turn left no line: the player was gone or all in, acted in advance, or the line was lost."""
        if player in story.leaving:
            gone = story.branch(1.0)
            gone.fold(player)
            yield gone
            return
        chances, is_hero = rates(story, player), player == self._hero
        unseen = story.branch(_UNSEEN_HERO if is_hero else self._unseen * chances.passive)
        unseen.gap |= is_hero and story.owed(player) > 0
        unseen.call(player)
        yield unseen
        if is_hero:
            return
        for to, slack in self._sizes(story, ahead).items():
            raised = story.branch(self._unseen * _UNSEEN_RAISE * chances.aggressive * size_chance(story, to))
            raised.raise_to(player, to, slack)
            yield raised
        if not story.gap and story.stacks[player] is None and (move := story.last_move(player)) and move.added:
            all_in = story.branch(all_in_chance(story, move))
            all_in.was_all_in(move)
            yield all_in

    def _act(self, story: Story, player: int, event: Acted, ahead: Sequence[Price]) -> Iterator[Story]:
        chances = rates(story, player)
        if event.kind is None or (event.kind.aggressive and event.to is None):
            sizes = self._sizes(story, ahead) or ({usual_size(story): EXACT} if event.kind else {})
            for to, slack in sizes.items():
                raised = story.branch(chances.aggressive * size_chance(story, to))
                raised.raise_to(player, to, slack)
                yield raised
            if event.kind is not None:
                return
        if event.kind is Kind.FOLD:
            story.weight *= chances.fold
            story.fold(player)
        elif event.kind is not None and event.kind.aggressive and event.to is not None:
            story.raise_to(player, event.to)
        else:
            story.weight *= chances.passive
            story.call(player)
        yield story

    def _sizes(self, story: Story, ahead: Sequence[Price]) -> dict[Chips, Slack]:
        """The totals that an unknown raise may have had."""
        sizes: dict[Chips, Slack] = {}
        least = story.level + story.step
        for price in ahead:
            level = story.bets[self._hero] + price.to_call
            if level <= story.level:
                continue
            if may_be_capped(story, price):
                sizes[level] = sizes[max(level, least)] = (0, max(self._deepest, 2 * level))
            else:
                sizes[level] = EXACT
            if isinstance(price, ActionRequested) and price.min_raise_to and price.min_raise_to != price.max_raise_to:
                sizes[2 * level - price.min_raise_to] = EXACT
        sizes = {to: slack for to, slack in sizes.items() if to > story.level}
        if sizes and story.level_slack == EXACT:
            most = (min(sizes) + story.level) // 2  # A raise that the log hides must leave room for the next.
            if most >= least:
                guess = min(usual_size(story), most)
                sizes[guess] = (guess - least, most - guess)
        return sizes

    def _priced(self, story: Story, price: Price) -> bool:
        owed = story.level - story.bets[self._hero]
        return owed == price.to_call or (owed > price.to_call and may_be_capped(story, price))

    def _ask(self, story: Story, prompt: ActionRequested) -> Story:
        hero, least = self._hero, story.level + story.step
        if prompt.min_raise_to and prompt.max_raise_to:
            if prompt.min_raise_to != min(least, prompt.max_raise_to):
                story.weight *= _SHORT_RIVAL if prompt.min_raise_to < least else _WRONG_PRICE
            story.stacks[hero] = story.invested[hero] - story.bets[hero] + prompt.max_raise_to
        elif may_be_capped(story, prompt):
            story.stacks[hero] = story.invested[hero] + prompt.to_call
        return story
