"""Fits the realisation network, with PyTorch, to what hands won beyond their equity in solved pots of two."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from poker_advisor.equity.evaluator import combo_strengths
from poker_advisor.equity.preflop import count_deals
from poker_advisor.equity.ranges import CLASS_SIZES
from poker_advisor.solver.preflop.hands import DEALT, HANDS, TRAITS, against
from poker_advisor.solver.preflop.realisation import HAND_TERMS, Network, depths, hand_terms
from tools.preflop.flops import FAINT, Solved

_RANGE, _FIRST, _SECOND, _SHAPES = 32, 96, 64, 32
_PASSES, _BATCH, _RATE, _DECAY, _DROPPED = 45, 128, 4e-3, 0.05, 0.1
_OUT_OF_RANGE = 0.25  # The weight of a hand that the player does not hold here. It still has to be priced.
_STEADY = 0.3  # The noise grows with the stack, about as this plus a term of the depth.
_STRETCH = 6.0  # Brings a range's shares to about the size of their roots.


class Examples(NamedTuple):
    """All but the first are [pot, player, hand], or [pot, player, term, hand]."""

    depths: Tensor
    shares: Tensor
    terms: Tensor
    luck: Tensor
    targets: Tensor
    weights: Tensor


class Module(nn.Module):
    """The `Network`, and a part that explains the luck of the cards."""

    def __init__(self, examples: Examples) -> None:
        super().__init__()
        self.by_range = nn.Linear(2 * HANDS, _RANGE, bias=False)
        self.first, self.second = nn.Linear(2 * _RANGE + examples.depths.shape[1], _FIRST), nn.Linear(_FIRST, _SECOND)
        self.by_position = nn.Linear(_SECOND, 2 * (_SHAPES + HAND_TERMS), bias=False)
        # Shapes and readings of a range begin as blends of traits, and only the data may make them rough.
        self.traits = torch.tensor(TRAITS).float()
        self.smooth_shapes = nn.Linear(len(TRAITS), _SHAPES, bias=False)
        self.smooth_range = nn.Linear(len(TRAITS), _RANGE, bias=False)
        self.rough_shapes = nn.Parameter(torch.zeros(_SHAPES, HANDS))
        self.luck = nn.Linear(_SECOND, 3 * examples.luck.shape[2])

    def forward(self, pots: Examples) -> tuple[Tensor, Tensor]:
        """What the later streets add, as the kernel works it out, and the luck."""
        read, scale = torch.cat([pots.shares, pots.shares.sqrt()], -1) @ self._by_range(), pots.depths[:, None, :1]
        seen = torch.cat([read, read.flip(1), _STRETCH * (pots.depths[:, None].expand(-1, 2, -1) - 0.5)], -1)
        hidden = self.second(nn.functional.dropout(self.first(seen).relu(), _DROPPED, self.training)).relu()
        plain, moved = self.by_position(hidden).chunk(2, -1)
        weights = scale * (plain + torch.tensor([[-1], [1]]) * moved) / _STRETCH
        bonuses = weights[..., :_SHAPES] @ self._shapes() + (weights[..., _SHAPES:, None] * pots.terms).sum(2)
        own, by_edge, theirs = (scale * self.luck(hidden))[..., None].chunk(3, 2)
        luck = (own * pots.luck).sum(2) + (by_edge * pots.luck).sum(2) * pots.terms[:, :, 0] * _STRETCH
        luck += (theirs * (pots.shares[:, :, None] * pots.luck).sum(-1, keepdim=True).flip(1)).sum(2)
        return bonuses - (bonuses * pots.shares).sum(-1, keepdim=True).flip(1), luck

    def network(self) -> Network:
        first, by_depth = self.first.weight.T.split(2 * _RANGE)
        parts = {
            "by_range": self._by_range(),
            "first": torch.cat([first, _STRETCH * by_depth]),
            "first_bias": self.first.bias - _STRETCH * by_depth.sum(0) / 2,
            "second": self.second.weight.T,
            "second_bias": self.second.bias,
            "by_position": self.by_position.weight.T / _STRETCH,
            "shapes": self._shapes(),
        }
        return Network(**{name: part.detach().contiguous().numpy() for name, part in parts.items()})

    def _by_range(self) -> Tensor:
        shares, roots = self.by_range.weight.T.chunk(2)
        return torch.cat([shares + _STRETCH * self.smooth_range(self.traits.T), roots])

    def _shapes(self) -> Tensor:
        return self.smooth_shapes(self.traits.T).T + self.rough_shapes / _STRETCH


def examples_of(flops: Sequence[Solved]) -> Examples:
    """A flop counts for a hand as often as it comes beside that hand and the other's range."""
    _, spr, held, beyond, equity, fortunes = map(np.array, zip(*flops, strict=True))
    theirs, met = held[:, ::-1] + FAINT, np.zeros_like(held)
    deals, usual = np.zeros((HANDS, HANDS)), np.zeros((fortunes.shape[1], HANDS, HANDS))
    for number, flop in enumerate(flops):
        dealt = count_deals(combo_strengths(flop.flop) > 0) / len(flops)
        met[number], deals, usual = theirs[number] @ dealt, deals + dealt, usual + flop.fortunes[:, None] * dealt
    usually = theirs @ deals
    luck = fortunes[:, None] - np.tensordot(theirs, usual, (2, 1)) / usually[:, :, None]
    luck = np.concatenate([luck, (equity - against(theirs)[1])[:, :, None]], axis=2)
    shares, depth = held * DEALT / (held @ DEALT)[..., None], depths(spr)
    wanted = CLASS_SIZES**0.5 * (_OUT_OF_RANGE + held)
    weights = met / usually * wanted / wanted.sum(-1, keepdims=True) / (_STEADY + depth[:, None, 2:3])
    terms = np.stack(hand_terms(shares, shares[:, ::-1]), axis=2)
    return Examples(*(torch.tensor(part).float() for part in (depth, shares, terms, luck, beyond, weights)))


def trained(examples: Examples) -> Module:
    torch.manual_seed(1)
    module, steps = Module(examples), _PASSES * len(examples.depths) // _BATCH
    optimiser = torch.optim.AdamW(module.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=steps, pct_start=0.1)
    for drawn in torch.randint(len(examples.depths), (steps, _BATCH)):
        batch = Examples(*(part[drawn] for part in examples))
        added, luck = module(batch)
        optimiser.zero_grad()
        (batch.weights * (added + luck - batch.targets) ** 2).sum().backward()
        optimiser.step()
        schedule.step()
    return module.eval()


def error(misses: Tensor, examples: Examples) -> float:
    return float(((examples.weights * misses**2).sum() / examples.weights.sum()).sqrt())
