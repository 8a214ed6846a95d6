"""The training loop."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import trange

from vision.training.optimiser import Optimiser

Losses = Callable[[Generator, nn.Module], dict[str, Tensor]]
_REPORT_EVERY = 500


def train(rng: Generator, network: nn.Module, losses: Losses, steps: int, rate: float, saved: Path) -> None:
    """Train in place, saving to `saved` as it goes. The rate rises, holds, then falls to nothing."""
    network.to(memory_format=torch.channels_last).train()
    # bfloat16 doubles the speed where the processor has it, and is far slower where it hasn't.
    halved = torch.cpu._is_avx512_bf16_supported()
    optimiser = Optimiser(network, torch.bfloat16 if halved else torch.float32)
    recent: Counter[str] = Counter()
    for step in (progress := trange(1, steps + 1, desc=saved.stem, mininterval=20)):
        with torch.autocast("cpu", enabled=halved):
            parts = losses(rng, network)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        optimiser.step(rate * min(step / 50, 1, 1.5 * (1 - step / steps)))
        recent.update({name: part.item() / _REPORT_EVERY for name, part in parts.items()})
        if step % _REPORT_EVERY == 0 or step == steps:
            progress.set_postfix(recent)
            recent.clear()
            torch.save(network.state_dict(), saved)
