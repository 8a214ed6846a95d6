"""Numerals and symbols as masks, drawn with OpenCV's stroke fonts or with any font files given."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from vision.reading import Image

TILE, HEIGHT = 96, 40  # a mask's side, and the height of a numeral in the middle of it
SYMBOLS = 2400  # how many made-up symbols there are. The first is a blank face
_PLAIN_FROM = 1500  # these are such as could pass for pips or numerals
_DENSE_FROM = 2000  # and these for a small dark die
_STROKE_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
_PICTOGRAMS = (*range(0x2600, 0x27BF), *range(0x1F300, 0x1F53D), *range(0x1F680, 0x1F6C5))


class Fonts(NamedTuple):
    numerals: Sequence[Path] = ()
    pictograms: Path | None = None


class Lettering(NamedTuple):
    """How one die's numerals are written."""

    font: Path | int = cv2.FONT_HERSHEY_DUPLEX
    weight: int = 1  # pixels added to each stroke's width
    underlined: bool = True  # 6 and 9 have a line, or else a dot
    gap: int = 4  # between digits, and before the line or dot
    plain_one: bool = False  # a 1 is a bare stroke
    hollow: float = 0.0  # how much paint is missing from the floor of a stroke's groove


def random_lettering(rng: Generator, fonts: Fonts) -> Lettering:
    files = fonts.numerals if rng.random() < 0.94 else ()
    font = files[int(rng.integers(len(files)))] if files else int(rng.choice(_STROKE_FONTS))
    weight, gap = int(rng.choice([0, 0, 1, 2, 3])), int(rng.integers(2, 7))
    hollow = rng.uniform(0.3, 0.9) if rng.random() < 0.2 else 0
    return Lettering(font, weight, bool(rng.random() < 0.5), gap, bool(rng.random() < 0.12), hollow)


def _fitted(mask: Image, height: int, max_width: int) -> Image:
    x, y, across, down = cv2.boundingRect(mask)
    if not across:
        return np.zeros((height, 1), np.uint8)
    scale = min(height / down, max_width / across)
    size = max(1, round(across * scale)), max(1, round(down * scale))
    return np.asarray(
        cv2.resize(mask[y : y + down, x : x + across], size, interpolation=cv2.INTER_AREA), np.uint8
    )


@lru_cache(maxsize=4096)
def _character(font: Path | int, character: str) -> Image:
    if isinstance(font, int):
        mask = np.zeros((130, 130), np.uint8)
        cv2.putText(mask, character, (20, 100), font, 3, (255,), 7, cv2.LINE_AA)
    else:
        picture = Picture.new("L", (160, 160))
        ImageDraw.Draw(picture).text((80, 80), character, 255, ImageFont.truetype(font, 80), anchor="mm")
        mask = np.array(picture)
    return _fitted(mask, HEIGHT, HEIGHT)


def _paste(tile: Image, mask: Image, x: float, y: float) -> None:
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    window = tile[top : top + mask.shape[0], left : left + mask.shape[1]]
    np.maximum(window, mask, out=window)


@lru_cache(maxsize=512)
def numeral(text: str, style: Lettering) -> Image:
    """`text` is one or two digits, with a full stop after a 6 or 9 that is marked."""
    stroke = np.full((HEIGHT, 6), 255, np.uint8)
    digits = [stroke if style.plain_one and d == "1" else _character(style.font, d) for d in text.rstrip(".")]
    tile, middle = np.zeros((TILE, TILE), np.uint8), TILE // 2
    left = middle - (sum(digit.shape[1] for digit in digits) + style.gap * (len(digits) - 1)) / 2
    for digit in digits:
        _paste(tile, digit, left + digit.shape[1] / 2, middle)
        left += digit.shape[1] + style.gap
    foot, half = middle + HEIGHT // 2, digits[0].shape[1] // 2 - style.gap // 2
    if text.endswith(".") and style.underlined:
        tile[foot + style.gap + 1 : foot + style.gap + 5, middle - half : middle + half] = 255
    elif text.endswith("."):
        cv2.circle(tile, (round(left) + 3, foot - 3), 3 + style.gap % 2, (255,), -1, cv2.LINE_AA)
    strokes = cv2.dilate(tile, np.ones((style.weight + 1,) * 2, np.uint8))
    floor = cv2.erode(strokes, np.ones((4, 4), np.uint8))
    return np.asarray(cv2.addWeighted(strokes, 1, floor, -style.hollow, 0), np.uint8)


def _scribble(rng: Generator) -> Image:
    """A star, a cluster of spots, a dense little picture or a ring of strokes."""
    mask, kind = np.zeros((TILE, TILE), np.uint8), rng.random()
    if kind < 0.3:
        points = 2 * int(rng.integers(3, 9))
        turn, reach = np.arange(points) * 2 * np.pi / points, np.resize([44, rng.uniform(8, 32)], points)
        cv2.fillPoly(mask, [(48 + reach * [np.cos(turn), np.sin(turn)]).T.astype(np.int32)], (255,))
        cv2.circle(mask, (48, 48), int(rng.choice([0, 8, 14])), (0,), -1)
    elif kind < 0.45:
        for row, column in np.argwhere(rng.random((4, 3)) < 0.75).tolist():
            cv2.circle(mask, (20 + 28 * column, 12 + 24 * row), 8, (255,), -1)
    elif kind < 0.62:
        for x, y, radius in rng.integers((22, 18, 8), (74, 78, 19), (14, 3)).tolist():
            cv2.circle(mask, (x, y), radius, (255,), -1)
        for start in rng.integers(15, 81, (rng.integers(6, 22), 2)):
            line = (start + rng.integers(-9, 10, (3, 2))).astype(np.int32)
            cv2.polylines(mask, [line], False, (0,), int(rng.integers(1, 4)))
    else:
        if rng.random() < 0.5:
            cv2.circle(mask, (48, 48), int(rng.integers(22, 40)), (255,), int(rng.choice([-1, 5, 8])))
        for stroke in range(rng.integers(2, 7)):
            line = rng.integers(10, 86, (3, 2)).astype(np.int32)
            cv2.polylines(mask, [line], False, (0 if stroke % 3 == 1 else 255,), int(rng.integers(5, 11)))
        if rng.random() < 0.6:
            mask[:, 48:] = mask[:, 47::-1]
    return mask


def _plain_sign(rng: Generator) -> Image:
    """A minus, a plus, an arrow, a letter, or more spots than a pipped die has, as on poker dice."""
    mask, kind = np.zeros((TILE, TILE), np.uint8), rng.random()
    half, thick = int(rng.integers(20, 34)), int(rng.integers(3, 8))
    if kind < 0.35:
        mask[48 - thick : 48 + thick, 48 - half : 48 + half] = 255
        return np.maximum(mask, mask.T) if rng.random() < 0.5 else mask
    if kind < 0.45:
        cv2.arrowedLine(mask, (48 - half, 48), (48 + half, 48), (255,), 2 * thick, tipLength=0.4)
    elif kind < 0.65:
        letter = _character(int(rng.choice(_STROKE_FONTS)), str(rng.choice(list("ACDEFHKMNPRUVWXY?!#"))))
        _paste(mask, _fitted(letter, 2 * half, 2 * half), 48, 48)
    else:
        rows = int(rng.integers(3, 5))
        spots = [(x, y) for x in (-22, 22) for y in np.linspace(-30, 30, rows)]
        spots += [(0, y) for y in ((0,), (-20, 20), (-15,))[rng.integers(3)]]
        corners = int(rng.choice([3, 4, 12]))
        turns = np.arange(corners) * 2 * np.pi / corners
        outline = np.c_[np.sin(turns), np.cos(turns)] * rng.uniform(6, 10)
        cv2.fillPoly(mask, [(outline + spot + 48).astype(np.int32) for spot in spots], (255,), cv2.LINE_AA)
    return mask


def _dense_drawing(rng: Generator) -> Image:
    """A line drawing that fills the face, such as a court card's."""
    mask = np.zeros((TILE, TILE), np.uint8)
    turns = np.sort(rng.uniform(0, 2 * np.pi, rng.integers(7, 16)))
    outline = np.c_[np.sin(turns), np.cos(turns)] * rng.uniform(28, 44, (len(turns), 1)) + 48
    cv2.fillPoly(mask, [outline.astype(np.int32)], (255,), cv2.LINE_AA)
    for start in rng.integers(18, 78, (rng.integers(10, 45), 2)):
        line = (start + rng.integers(-13, 14, (rng.integers(2, 4), 2))).astype(np.int32)
        cv2.polylines(mask, [line], False, (255 * (rng.random() < 0.3),), int(rng.integers(1, 5)))
    return mask


def framed(mask: Image, frame: int) -> Image:
    """A symbol in a ring `frame` pixels thick. If that is negative, it is cut out of a disc instead."""
    inner = np.zeros_like(mask)
    _paste(inner, np.asarray(cv2.resize(mask, None, fx=0.7, fy=0.7), np.uint8), TILE / 2, TILE / 2)
    ring = cv2.circle(np.zeros_like(mask), (48, 48), 40, (255,), max(frame, -1), cv2.LINE_AA)
    return np.asarray(cv2.absdiff(ring, inner), np.uint8)


@lru_cache(maxsize=SYMBOLS)
def symbol(number: int, pictograms: Path | None = None) -> Image:
    """A made-up symbol, or a pair of them, within a circle of about `HEIGHT` in radius."""
    rng, tile = np.random.default_rng(number), np.zeros((TILE, TILE), np.uint8)
    if number == 0:
        return tile
    if number >= _PLAIN_FROM:
        return _dense_drawing(rng) if number >= _DENSE_FROM else _plain_sign(rng)
    is_pair = rng.random() < 0.2
    for offset in (-19, 19) if is_pair else (0,):
        if not offset > 0 or rng.random() < 0.6:
            drawn = _scribble(rng)
            if pictograms and rng.random() < 0.65:
                drawn = _character(pictograms, chr(rng.choice(_PICTOGRAMS)))
        side = 36 if is_pair else 68
        _paste(tile, _fitted(drawn, side, side), TILE / 2 + offset, TILE / 2)
    turning = cv2.getRotationMatrix2D((TILE / 2, TILE / 2), rng.uniform(0, 360), 1)
    return np.asarray(cv2.warpAffine(tile, turning, (TILE, TILE)), np.uint8)
