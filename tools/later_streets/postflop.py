"""Fits a street's network, with PyTorch, to what hands win beyond their equity and to what leaning adds to that."""

from typing import NamedTuple

import click
import numpy as np
import torch
from torch import Tensor, nn

from poker_advisor.equity.made_hands import read_board, standings
from poker_advisor.equity.ranges import pooled
from poker_advisor.game.cards import DECK
from poker_advisor.game.spot import Street
from poker_advisor.opponents.profile import stranger
from poker_advisor.solver.multiway.later_streets import Network, network_file, setting, traits
from poker_advisor.solver.multiway.solver import Weights
from tools.later_streets.rounds import Next, Table, samples

_WIDTH, _STEPS, _BATCH, _RATE, _DECAY = 32, 25_000, 10, 6e-3, 0.03
_STEADY = 0.05  # A target's variance grows about as the hand's equity plus this, and it is weighted by the inverse.
# What one player gains the others must lose, or a solve steers to the endings that pay more than the pot. This is the
# weight of a pot's sum; one player's hands together have about 5.
_ZERO_SUM = 10.0
_STRETCH = 3.5  # Brings the spread of the ranges' mean traits to that of the other inputs.
_POWERS = (2, 4, 8, 24)  # Of a hand's standing.


class Ending(NamedTuple):
    """The end of one round. Each array is [player, bucket, term], or has length 1 where a term does not vary."""

    setting: Weights
    ranges: Weights  # The mean traits of the player's own range, and then of the others'.
    traits: Weights
    by_world: Weights  # What `Game.by_world` weighs.
    luck: Weights  # How far the card that was dealt moved the hand's standing. Its mean is 0.
    held: Weights
    targets: Weights  # What the hand wins beyond its equity, and what leaning adds.
    known: Weights  # 1 for a target that was solved.


class Module(nn.Module):
    """The `Network`, and a part that explains the luck of the card. That takes most of the noise out of the targets."""

    def __init__(self, ends: Ending) -> None:
        super().__init__()
        settings, own, terms = (each.shape[-1] for each in (ends.setting, ends.traits, ends.by_world))
        self.by_setting, self.by_trait = nn.Linear(settings, _WIDTH, bias=False), nn.Linear(own, _WIDTH)
        self.by_ranges, self.second = nn.Linear(2 * own, _WIDTH, bias=False), nn.Linear(_WIDTH, _WIDTH)
        self.balanced, self.leaning = nn.Linear(_WIDTH, 1 + terms, bias=False), nn.Linear(_WIDTH, terms, bias=False)
        self.luck = nn.Sequential(nn.Linear(settings + 2 * own, 16), nn.ReLU(), nn.Linear(16, 2 * len(_POWERS)))
        self.usual = ends.ranges.sum((0, 1, 2)) / ends.held.sum()

    def forward(self, ends: Ending) -> tuple[Tensor, Tensor]:
        """What the later streets add, as the kernel works it out, and the luck. Both are shaped like the targets."""
        scale, players = ends.setting[..., :1], ends.held.sum((1, 2), keepdim=True)
        ranges = _STRETCH * (ends.ranges - self.usual)
        first = self.by_setting(ends.setting) + self.by_ranges(ranges) + self.by_trait(ends.traits)
        hidden = scale * self.second(first.relu()).relu()
        weights = torch.cat([self.balanced(hidden), self.leaning(hidden)], -1)
        curve, by_world = weights[..., :1], weights[..., 1:].unflatten(-1, (2, -1))
        means = (curve * ends.held).sum(2, keepdim=True)
        curve = curve - (means.sum(1, keepdim=True) - means) / (players - 1)
        added = (by_world * ends.by_world[..., None, :]).sum(-1) + nn.functional.pad(curve, (0, 1))
        by_power = self.luck(torch.cat([ends.setting, ranges], -1)).unflatten(-1, (2, -1))
        luck = (by_power * ends.luck[..., None, :]).sum(-1)
        return added * 2 / players, luck * scale

    def network(self) -> Network:
        by_ranges = _STRETCH * self.by_ranges.weight
        parts = {
            "by_setting": self.by_setting.weight,
            "by_ranges": by_ranges,
            "by_trait": self.by_trait.weight,
            "first_bias": self.by_trait.bias - by_ranges @ self.usual,
            "second": self.second.weight,
            "second_bias": self.second.bias,
            "balanced": self.balanced.weight,
            "leaning": self.leaning.weight,
        }
        return Network(**{name: part.detach().numpy() for name, part in parts.items()})


def examples(street: Street, count: int, seed: list[int]) -> list[Ending]:
    return [_ending(table, solved, number) for number, (table, solved) in enumerate(samples(street, count, seed))]


def fit(street: Street, endings: list[Ending]) -> None:
    """The last fifth is first left out, to say how much the network explains."""
    torch.set_num_threads(1)
    cut = len(endings) * 4 // 5
    unseen = _stacked(endings[cut:])
    added, luck = _trained(_stacked(endings[:cut]))(unseen)
    weights, targets = _weights(unseen).flatten(0, 2), (unseen.targets - luck).flatten(0, 2)
    errors = [((weights * miss**2).sum(0) / weights.sum(0)).sqrt() for miss in (targets, targets - added.flatten(0, 2))]
    for name, before, after in zip(("balanced", "leaning"), *errors, strict=True):
        click.echo(f"{street.label}, {name}: on unseen hands, the error falls from {before:.4f} to {after:.4f} pots")
    np.savez(network_file(street), **_trained(_stacked(endings)).network()._asdict())


def _ending(table: Table, solved: Next, number: int) -> Ending:
    """Only the ranges of people serve for leaning, with each seat as the hero in turn."""
    assert table.round
    buckets, showdowns, order = table.round.buckets, table.round.showdowns, table.order
    board = table.street.board
    possible, players = read_board(board).values > 0, []
    own = traits(board, buckets, table.round.field, showdowns.worlds).T
    ranges = {player: pooled(buckets, (own + 1e-5) * possible) for player, own in table.ranges.items()}
    beats = {player: showdowns.beats @ own / np.maximum(showdowns.meets @ own, 1e-30) for player, own in ranges.items()}
    means = {player: held @ own / held.sum() for player, held in ranges.items()}
    for player in order:
        leans = table.by_people and player == order[number % len(order)]
        beyond, held = solved.by_bucket(player, buckets, solved.beyond_equity(player))
        gain = solved.by_bucket(player, buckets, solved.gain_by_leaning(player, stranger()))[0] if leans else beyond
        wins = showdowns.worlds * np.prod([beats[other] for other in order if other != player], axis=0)
        ending = setting(table.state, player, order, table.behind / table.state.pot)
        by_world = np.column_stack([wins.T, wins.sum(axis=0) ** 2])
        both = np.append(means[player], np.mean([means[other] for other in order if other != player], axis=0))
        players.append(([ending], [both], by_world, held[:, None], np.column_stack([beyond, gain]), [(1, leans)]))
    settings, mean_traits, by_world, *rest = map(np.array, zip(*players, strict=True))
    return Ending(settings, mean_traits, own[None], by_world, _luck(table.round, solved)[None], *rest)


def _luck(ended: Next, solved: Next) -> Weights:
    """[bucket, power]"""
    cards, field = [card for card in DECK if card not in ended.board], ended.field
    readings = [read_board((*ended.board, card)) for card in cards]
    possible = np.array([each.values > 0 for each in readings])
    places = possible * [standings(each.strength, field * (each.values > 0)) for each in readings]
    dealt, moved = cards.index(solved.board[-1]), []
    held = field * possible[dealt]
    for power in _POWERS:
        usual = (places**power).sum(axis=0) / np.maximum(possible.sum(axis=0), 1)
        moved.append(pooled(ended.buckets, held * (places[dealt] ** power - usual)))
    return (moved / np.maximum(pooled(ended.buckets, held), 1e-30)).T


def _stacked(endings: list[Ending]) -> Ending:
    """With zeros for the players and buckets that an ending lacks."""
    stacked = []
    for part in zip(*endings, strict=True):
        stacked.append(torch.zeros(len(part), *np.max([each.shape for each in part], axis=0)))
        for row, each in zip(stacked[-1], part, strict=True):
            row[tuple(map(slice, each.shape))] = torch.from_numpy(each)
    return Ending(*stacked)


def _weights(ends: Ending) -> Tensor:
    return ends.known * ends.held / (_STEADY + ends.by_world[..., :-1].sum(-1, keepdim=True))


def _trained(ends: Ending) -> Module:
    torch.manual_seed(1)
    module = Module(ends)
    optimiser = torch.optim.AdamW(module.parameters(), weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_STEPS)
    for drawn in torch.randint(len(ends.held), (_STEPS, _BATCH)):
        batch = Ending(*(part[drawn] for part in ends))
        added, luck = module(batch)
        sums = (added[..., :1] * batch.held).sum((1, 2))
        optimiser.zero_grad()
        ((_weights(batch) * (added + luck - batch.targets) ** 2).sum() + _ZERO_SUM * (sums**2).sum()).backward()
        optimiser.step()
        schedule.step()
    return module
