"""Turns the pictures of a camera that is mounted sideways or upside down."""

from collections.abc import Generator, Sequence
from contextlib import closing

import cv2
import numpy as np

from hardware.cameras.frame import Box, Camera, Frame, Image

_CLOCKWISE = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class RotatedCamera:
    def __init__(self, camera: Camera, degrees: int) -> None:
        self._camera, self._degrees = camera, degrees

    @property
    def name(self) -> str:
        return self._camera.name

    def check(self) -> None:
        self._camera.check()

    def frames(self) -> Generator[Frame, None, None]:
        with closing(self._camera.frames()) as frames:
            for frame in frames:
                yield self._rotated(frame)

    def _rotated(self, frame: Frame) -> Frame:
        def turn(image: Image) -> Image:
            return np.asarray(cv2.rotate(image, _CLOCKWISE[self._degrees]), np.uint8)

        def meter(picture: Image, boxes: Sequence[Box]) -> None:
            frame.meter_on([self._turned_back(box, picture) for box in boxes])

        turned = Frame(
            frame.time,
            lambda: turn(frame.full()),
            lambda: turn(frame.small),
            first=frame.first,
            meter=meter,
            has_detail=frame.has_detail,
        )
        turned.is_late = frame.is_late
        return turned

    def _turned_back(self, box: Box, picture: Image) -> Box:
        x, y, w, h = box
        height, width = picture.shape[:2]
        for _ in range(self._degrees // 90):
            x, y, w, h, width, height = y, width - x - w, h, w, height, width
        return x, y, w, h
