"""Turns an exported network's arithmetic into 8-bit integers, which run faster and take less memory."""

from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from vision.network import Array


class _Samples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Array]) -> None:
        self._batches = ({"pictures": batch.transpose(0, 3, 1, 2).copy()} for batch in batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._batches, None)


def quantise(path: Path, batches: Iterable[Array]) -> None:
    """In place. `batches` are pictures such as the network is given, which show each layer's range."""
    model = onnx.load(path)
    # Quantising reorders the layers, and `resume` needs them in the order in which they run.
    for place, node in enumerate(model.graph.node):
        node.doc_string = f"{place:03}"
    quantize_static(
        model,
        path,
        _Samples(batches),
        activation_type=QuantType.QUInt8,
        per_channel=True,
        # With weights of 8 bits, sums overflow on x86 processors without VNNI, and differ from Arm's.
        reduce_range=True,
        nodes_to_exclude=[it.name for it in model.graph.node if _stays_exact(it, model.graph)],
    )


def _stays_exact(node: onnx.NodeProto, graph: onnx.GraphProto) -> bool:
    """A last layer gives both large odds and small offsets, which one 8-bit scale would blur."""
    is_last = node.output[0] in {output.name for output in graph.output}
    return bool(node.op_type == "Gemm" or (node.op_type == "Conv" and is_last))
