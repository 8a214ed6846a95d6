"""Runs one of the shipped networks through ONNX Runtime."""

import os
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

# Its official builds report to Microsoft unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

MODELS = Path(__file__).parent / "models"
Array = NDArray[np.float32]
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Network:
    """Threads may share one. It uses as many cores as OpenCV is set to."""

    def __init__(self, path: Path, outputs: tuple[str, ...]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cv2.getNumThreads()
        # By default idle threads spin, and the memory of the largest run is kept for good.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._outputs = list(outputs)

    def run(self, pictures: Array) -> list[Array]:
        """`pictures` is count x height x width x 3."""
        planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
        return list(self._session.run(self._outputs, {"pictures": planes}))


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))), np.float32)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def peaks(heat: Array, floor: float) -> list[tuple[int, int]]:
    """The row and column of each local maximum above `floor`, highest first."""
    rows, columns = ((heat > floor) & (heat >= cv2.dilate(heat, _NEIGHBOURS))).nonzero()
    return sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda at: -heat[at])
