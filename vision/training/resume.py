"""Goes on training from an exported network, such as a shipped one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

# A normalised layer learns at a pace set by its weights' size. This is their size late in training.
_SETTLED = 0.08


def load_exported(network: nn.Module, path: Path, run_a_batch: Callable[[], object]) -> None:
    """Export folds each normalisation into its convolution. One batch shows how to part them again."""
    # They come in the order in which they run, which is the order in which the hooks are called.
    layers = iter(_weights_and_biases(onnx.load(path).graph))
    folded: list[Tensor] = []

    def load_layer(layer: nn.Conv2d | nn.Linear, _: object) -> None:
        weight, bias = next(layers)
        if layer.bias is None:
            scale = weight.square().mean((1, 2, 3)).sqrt() / _SETTLED + 1e-8
            folded[:] = scale, bias
            layer.weight.data.copy_(weight / scale.view(-1, 1, 1, 1))
        else:
            layer.weight.data.copy_(weight)
            layer.bias.data.copy_(bias)

    hooks = [
        module.register_forward_pre_hook(
            partial(_unfold, folded) if isinstance(module, nn.BatchNorm2d) else load_layer
        )
        for module in network.modules()
        if isinstance(module, nn.Conv2d | nn.Linear | nn.BatchNorm2d)
    ]
    with torch.no_grad():
        run_a_batch()
    for hook in hooks:
        hook.remove()


def _weights_and_biases(graph: onnx.GraphProto) -> list[list[Tensor]]:
    stored = {array.name: torch.tensor(numpy_helper.to_array(array)) for array in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            whole, scale = stored[node.input[0]], stored[node.input[1]]
            stored[node.output[0]] = whole * scale.view(-1, *[1] * (whole.ndim - 1))
    layers = sorted((it for it in graph.node if it.op_type in ("Conv", "Gemm")), key=lambda it: it.doc_string)
    return [[stored[name] for name in layer.input[1:]] for layer in layers]


def _unfold(folded: list[Tensor], norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    scale, bias = folded
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.weight.data.copy_((variance + norm.eps).sqrt() * scale)
    norm.bias.data.copy_(mean * scale + bias)
