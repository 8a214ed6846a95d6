"""A frame as a JPEG: of a roll for the phones, of the tray as it is now, or clean for keeping."""

from dataclasses import replace

import cv2
import numpy as np

from vision.annotate import annotate
from vision.reading import Area, Box, Die, Image, Reading
from vision.rolls import Roll

MAX_SIDE = 640  # pixels on the long side
ASPECT = 4 / 3
MARGIN = 1.2  # dice lengths around the dice, so that a player can see whether one was overlooked


def annotated(image: Image, reading: Reading) -> tuple[bytes, Reading]:
    """The picture of a roll, and the reading in that picture's pixels.

    A sure roll is shown close up. An unsure one is shown whole, since the doubt may be about anything.
    """
    x, y, width, height = _around(reading.dice, image) if reading.sure else (0, 0, *image.shape[1::-1])
    small = _reduced(image[y : y + height, x : x + width])
    scale = small.shape[1] / width
    shown = replace(reading, dice=tuple(_moved(die, x, y, scale) for die in reading.dice))
    return _jpeg(annotate(small, shown), 80), shown


def cut_to_tray(roll: Roll, area: Area | None) -> Roll:
    """What lies round a marked tray, such as someone's hand of cards, is never kept. No die is cut off."""
    if area is None:
        return roll
    boxes = np.array(
        [_in_pixels(area, roll.picture), *(die.box for die in (*roll.reading.dice, *roll.lying))]
    )
    left, top = boxes[:, :2].min(axis=0).clip(0).tolist()
    right, bottom = (boxes[:, :2] + boxes[:, 2:]).max(axis=0).tolist()
    return replace(
        roll,
        picture=roll.picture[top:bottom, left:right].copy(),
        reading=replace(roll.reading, dice=tuple(_moved(die, left, top, 1) for die in roll.reading.dice)),
        lying=tuple(_moved(die, left, top, 1) for die in roll.lying),
    )


def only_tray(image: Image, area: Area | None) -> Image:
    """For a picture that must keep its size: all but the tray becomes one colour, the tray's average."""
    if area is None:
        return image
    x, y, width, height = _in_pixels(area, image)
    veiled = np.full_like(image, image[y : y + height : 8, x : x + width : 8].mean(axis=(0, 1)))
    veiled[y : y + height, x : x + width] = image[y : y + height, x : x + width]
    return veiled


def live(image: Image) -> bytes:
    return _jpeg(_reduced(image), 70)


def clean(image: Image) -> bytes:
    return _jpeg(image, 90)


def _in_pixels(area: Area, image: Image) -> Box:
    x, y, width, height = (
        round(share * side) for share, side in zip(area, image.shape[1::-1] * 2, strict=True)
    )
    return x, y, width, height


def _around(dice: tuple[Die, ...], image: Image) -> Box:
    boxes = np.array([die.box for die in dice])
    room = MARGIN * boxes[:, 2:].max()
    low, high = boxes[:, :2].min(axis=0) - room, (boxes[:, :2] + boxes[:, 2:]).max(axis=0) + room
    whole = np.array(image.shape[1::-1])
    across = max((high - low)[0], (high - low)[1] * ASPECT, whole.max() / 3)
    size = np.minimum([across, across / ASPECT], whole).astype(int)
    x, y = np.clip((low + high - size) / 2, 0, whole - size).astype(int).tolist()
    return x, y, int(size[0]), int(size[1])


def _moved(die: Die, left: int, top: int, scale: float) -> Die:
    x, y, width, height = die.box
    box = round((x - left) * scale), round((y - top) * scale), round(width * scale), round(height * scale)
    pips = tuple(((across - left) * scale, (down - top) * scale) for across, down in die.pips)
    return replace(die, box=box, pips=pips, size=die.size * scale)


def _reduced(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = MAX_SIDE / max(height, width)
    if scale >= 1:
        return image
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


def _jpeg(image: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
