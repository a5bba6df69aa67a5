"""Train the networks that read a whole table on drawn pictures alone, and write them where the package loads them.

pip install torch onnx
python -m tools.tables.train finder lettering roles
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from poker_advisor.vision import finder
from poker_advisor.vision.patches import plain_input
from poker_advisor.vision.table.crops import ALPHABET
from poker_advisor.vision.table.roles import HOLDS_CARDS, Role
from tools.cards.training import Recipe, head, layer, start, train
from tools.tables.examples import finder_examples, lettering_examples, role_examples

_SCENES = 2600


class _Finder(nn.Module):
    """A fine path sees strokes, and a coarse one enough around them to tell a card's rank from a letter."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 4, 2), layer(16, 24, 3, 2))
        wide = [layer(24, 32, 3, 2), layer(32, 32), layer(32, 32, padding=2, dilation=2), layer(32, 32)]
        self.coarse = nn.Sequential(*wide, layer(32, 24, 1, padding=0), nn.Upsample(scale_factor=2))
        self.last = nn.Sequential(layer(24, 24), nn.Conv2d(24, finder.PLANES, 1))
        nn.init.constant_(self.last[1].bias[: finder.RISE], -4)  # Most cells lie on nothing.

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        return self.last(fine + self.coarse(fine))


def _finder_loss(output: Tensor, maps: Tensor) -> Tensor:
    kinds, places = slice(0, finder.RISE), slice(finder.RISE, None)
    rare = torch.tensor([2.0, 5.0, 5.0])[:, None, None]  # A missed thing is lost; a false one is looked at again.
    found = functional.binary_cross_entropy_with_logits(output[:, kinds], maps[:, kinds], pos_weight=rare)
    inside = maps[:, kinds].amax(dim=1, keepdim=True)
    off = functional.smooth_l1_loss(output[:, places], maps[:, places], reduction="none", beta=0.1)
    return 20 * found + (off * inside * torch.tensor([1.0, 3.0])[:, None, None]).sum() / (inside.sum() + 1)


def _lettering_network() -> nn.Module:
    """For each fourth column of a strip, the odds of each sign."""
    along = [layer(48, 96, (5, 3), padding=(0, 1)), layer(96, 96, (1, 3), padding=(0, 1))]
    along += [layer(96, 96, (1, 3), padding=(0, 2), dilation=2)]
    return nn.Sequential(
        layer(3, 24, 4, 2), layer(24, 48, 3, 2), layer(48, 48), *along, nn.Conv2d(96, len(ALPHABET) + 1, 1)
    )


def _lettering_loss(output: Tensor, signs: Tensor) -> Tensor:
    chances = output[:, :, 0].permute(2, 0, 1).log_softmax(2)
    steps = torch.full((len(signs),), len(chances))
    return functional.ctc_loss(chances, signs.long(), steps, (signs > 0).sum(1), zero_infinity=True)


def _role_network() -> nn.Module:
    layers = [layer(6, 16, 4, 2), layer(16, 32, 3, 2), layer(32, 32), layer(32, 48, 3, 2), layer(48, 48)]
    return nn.Sequential(*layers, layer(48, 48, 3, 2), *head(48 * 4 * 4, 96, HOLDS_CARDS + 1))


def _role_loss(output: Tensor, labels: Tensor) -> Tensor:
    role = functional.cross_entropy(output[:, :HOLDS_CARDS], labels[:, 0].long(), label_smoothing=0.01)
    holds = functional.binary_cross_entropy_with_logits(output[:, HOLDS_CARDS], labels[:, 1], reduction="none")
    return role + 3 * (holds * (labels[:, 0] == Role.STACK)).mean()


def _recoloured(inputs: Tensor) -> Tensor:
    gain = torch.empty(len(inputs), 1, 1, 1).uniform_(0.7, 1.1)
    if torch.rand(1) < 0.6:
        colours = inputs[:, torch.randperm(3)]
        paler = colours.lerp(colours.mean(1, keepdim=True), torch.rand(len(inputs), 1, 1, 1) ** 3)
        inputs[:, :3] = (paler + 2) * gain - 2
    return inputs


def _mirrored(inputs: Tensor) -> Tensor:
    half = len(inputs) // 2
    inputs[:half] = inputs[:half].flip(3)
    inputs[:half, 4] *= -1  # The plane that says how far right a pixel lies.
    return _recoloured(inputs.roll(torch.randint(-1, 2, (2,)).tolist(), (2, 3)))


JOBS = {
    "finder": (Recipe("finder", _Finder, _finder_loss, 4, 8, plain_input, _recoloured, (2, 3)), finder_examples),
    "lettering": (
        Recipe("lettering", _lettering_network, _lettering_loss, 7, 16, plain_input, _recoloured, (3,)),
        lettering_examples,
    ),
    "roles": (Recipe("roles", _role_network, _role_loss, 8, 64, plain_input, _mirrored), role_examples),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("networks", nargs="+", choices=JOBS)
    options = start(parser)
    jobs, first = [JOBS[name] for name in options.networks], options.seed * 10**6
    drawn = [[examples(first + scene) for _, examples in jobs] for scene in range(options.scenes or _SCENES)]
    for (recipe, _), examples in zip(jobs, zip(*drawn, strict=True), strict=True):
        train(recipe, *map(np.concatenate, zip(*examples, strict=True)), options)


if __name__ == "__main__":
    main()
