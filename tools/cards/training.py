"""The training loop and the layers that all of the scanner's networks share."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import onnx
import torch
from torch import Tensor, nn

from poker_advisor.vision.patches import Floats, Pixels, network_input

_SHIPPED = Path(__file__).resolve().parents[2] / "poker_advisor" / "vision" / "data"


@dataclass(frozen=True)
class Recipe:
    name: str
    network: Callable[[], nn.Module]
    loss: Callable[[Tensor, Tensor], Tensor]
    epochs: int
    batch: int = 96
    prepare: Callable[[Pixels], Floats] = network_input
    vary: Callable[[Tensor], Tensor] = lambda inputs: inputs
    free_axes: tuple[int, ...] = (0,)  # Of the input: those that may have any length.


def layer(inputs: int, outputs: int, size=3, stride=1, padding=1, dilation=1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def head(inputs: int, hidden: int, outputs: int) -> list[nn.Module]:
    return [nn.Flatten(), nn.Linear(inputs, hidden), nn.BatchNorm1d(hidden), nn.ReLU(), nn.Linear(hidden, outputs)]


def start(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Read the options, and keep to one thread."""
    parser.add_argument("--scenes", type=int)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--resume", action="store_true", help="go on from the shipped network, at a lower rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=_SHIPPED, help="folder for NETWORK.onnx")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    return options


def train(recipe: Recipe, patches: Pixels, labels: Floats, options: argparse.Namespace) -> None:
    print(f"{recipe.name}: drew {len(patches):,} patches", file=sys.stderr)
    network, file = recipe.network().to(memory_format=torch.channels_last), f"{recipe.name}.onnx"
    if options.resume:
        _resume(network, _SHIPPED / file, torch.from_numpy(recipe.prepare(patches[: 5 * recipe.batch])))
    _fit(network, recipe, patches, labels, options.epochs or recipe.epochs, 1.5e-3 if options.resume else 4e-3)
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.from_numpy(recipe.prepare(patches[:1])),),
        options.out / file,
        input_names=["patches"],
        dynamic_axes={"patches": {axis: f"axis{axis}" for axis in recipe.free_axes}},
        opset_version=13,
        dynamo=False,
    )


def _resume(network: nn.Module, path: Path, sample: Tensor) -> None:
    """Take a saved network's weights. Its normalisation is folded into them, so a sample is used to part the two."""
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    network.load_state_dict({name: values[name] for name in network.state_dict() if name in values}, strict=False)
    convolutions = (node.input[1:] for node in graph.node if node.op_type == "Conv")
    folded = ([values[name] for name in names] for names in convolutions if "onnx::Conv" in names[0])

    def unfold(block: nn.Sequential, inputs: tuple[Tensor]) -> None:
        (convolution, norm, _), (weight, bias) = block, next(folded)
        convolution.weight.copy_(weight)
        norm.running_var, norm.running_mean = torch.var_mean(convolution(*inputs), dim=(0, 2, 3))
        norm.weight.copy_((norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(norm.running_mean + bias)

    blocks = [each for each in network.modules() if any(isinstance(p, nn.BatchNorm2d) for p in each.children())]
    hooks = [block.register_forward_pre_hook(unfold) for block in blocks]
    with torch.no_grad():
        network.eval()(sample)
    for hook in hooks:
        hook.remove()
    network.train()


def _fit(network: nn.Module, recipe: Recipe, patches: Pixels, labels: Floats, epochs: int, rate: float) -> None:
    batches, halved = len(patches) // recipe.batch, torch.cpu.get_capabilities().get("avx512_bf16", False)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=batches * epochs, pct_start=0.12)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(patches)).numpy()[: batches * recipe.batch].reshape(batches, recipe.batch):
            inputs = recipe.vary(torch.from_numpy(recipe.prepare(patches[batch])))
            with torch.autocast("cpu", enabled=halved):
                output = network(inputs.contiguous(memory_format=torch.channels_last))
            loss = recipe.loss(output.float(), torch.from_numpy(labels[batch]).float())
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total / batches:.4f}", file=sys.stderr)
