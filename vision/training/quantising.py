"""Turns an exported network's arithmetic into 8-bit integers, which run faster and take less memory."""

from collections.abc import Iterable
from pathlib import Path

from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from vision.network import Array


class _Samples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Array]) -> None:
        self._batches = ({"pictures": batch.transpose(0, 3, 1, 2).copy()} for batch in batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._batches, None)


def quantise(exact: Path, path: Path, batches: Iterable[Array]) -> None:
    """`batches` are pictures such as the network is given, which show the range of each layer's values."""
    quantize_static(
        exact,
        path,
        _Samples(batches),
        activation_type=QuantType.QUInt8,
        per_channel=True,
        # With weights of 8 bits, sums overflow on x86 processors without VNNI, and differ from Arm's.
        reduce_range=True,
    )
