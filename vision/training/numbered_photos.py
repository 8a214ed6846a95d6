"""Turns real photos of one numbered die into scenes.

A label gives the die's kind, face and box. The networks so far find which mark shows that face, and which
way up it is, even where they would have read another.
"""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import msgspec
import numpy as np
from numpy.random import Generator

from vision.crops import shrink
from vision.detector import Detection
from vision.faces import EMBLEM
from vision.kinds import MARKS, NUMERALS, SHAPES, shape_of
from vision.marks import MarkReader, foreshortening
from vision.network import Array
from vision.outputs import NUMBERED
from vision.photos import load_photo
from vision.reading import Image
from vision.render.scene import SIDE
from vision.shapes import MarkPlace, ShapedCandidate, ShapeReader
from vision.training import shards

_TILE = SIDE // 2  # four photos make a scene
_COPIES = 6  # of each photo, at different scales
_BOX = 1.4  # a die's box, in its sides
_TURNS = 24
_FOUND, _PLAIN = 0.08, 0.95  # chances from which the labelled numeral, and any other, is believed


class _DieLabel(msgspec.Struct):
    sides: int
    face: int
    box: tuple[float, float, float, float]
    logo: bool = False


class _Label(msgspec.Struct):
    """A line of labels.jsonl."""

    file: str
    kind: str
    dice: tuple[_DieLabel]


class _Mark(NamedTuple):
    place: MarkPlace
    text: str
    turn: float
    chance: float
    announces: bool = False


class _Placed(NamedTuple):
    image: Image
    label: _Label
    die: ShapedCandidate
    marks: list[_Mark]


def _likeliest(place: MarkPlace, chances: Array, texts: list[str]) -> _Mark:
    """`chances` has a row for each turn."""
    text = max(texts, key=lambda text: chances[:, MARKS.index(text)].max())
    own = chances[:, MARKS.index(text)]
    near = own.argmax() + np.arange(-2, 3)
    turn = np.average(near, weights=own[near % _TURNS]) * 2 * math.pi / _TURNS
    return _Mark(place, text, turn, float(own.max()))


def _read_marks(reader: MarkReader, image: Image, die: ShapedCandidate, label: _DieLabel) -> list[_Mark]:
    """Empty if no mark can be the labelled one."""
    numerals = {text: face for text, face in NUMERALS[f"d{label.sides}"].items() if text in MARKS}
    shown = [text for text, face in numerals.items() if face == label.face]
    tops = [top for top in die.tops if top.weight > 0.02]
    places = tops + [it for it in die.marks if not any(top.is_near(it) for top in tops)]
    chances = [reader.chances(image, place, _TURNS) for place in places]
    as_shown = [_likeliest(place, own, shown) for place, own in zip(places, chances, strict=True)]
    top = max(as_shown, key=lambda mark: mark.chance * (mark.place.weight + 0.1))
    if top.chance < _FOUND:
        return []
    return [
        # A d4 shows its result on every side.
        mark._replace(announces=True)
        if mark is top or (label.sides == 4 and mark.chance > 0.5)
        else _likeliest(mark.place, own, list(numerals))
        for mark, own in zip(as_shown, chances, strict=True)
    ]


def _place(shapes: ShapeReader, marks: MarkReader, image: Image, label: _Label) -> _Placed:
    x, y, width, height = label.dice[0].box
    guess = Detection(x + width / 2, y + height / 2, (width + height) / 2 / _BOX, 1)
    die = shapes.examine(image, shapes.glance(image, guess))
    return _Placed(image, label, die, _read_marks(marks, image, die, label.dice[0]))


def _mark_row(scene: int, mark: _Mark, scale: float, shift: Array, has_top: bool) -> tuple[object, ...]:
    place, cos, sin = mark.place, math.cos(mark.turn), math.sin(mark.turn)
    axes = foreshortening(place) @ [[cos, -sin], [sin, cos]] * place.height * scale
    facing = float(np.exp(-2 * np.hypot(*place.stretch[0])))
    legibility = mark.announces or mark.chance > _PLAIN
    radius, text = place.radius / place.height, MARKS.index(mark.text)
    return (
        scene,
        place.at * scale + shift,
        axes,
        radius,
        text,
        -1,
        mark.announces and has_top,
        facing,
        legibility,
    )


def _tile(rng: Generator, photo: _Placed) -> tuple[Image, float, Array]:
    """The die at some scale and place, with that scale and the shift after it."""
    (height, width), die = photo.image.shape[:2], photo.die
    scale = rng.uniform(36, 62) / die.size
    resized = shrink(photo.image, (round(width * scale), round(height * scale)))
    shift = np.rint(_TILE / 2 + rng.uniform(-10, 10, 2) - np.multiply((die.x, die.y), scale))
    tile = cv2.warpAffine(resized, np.c_[np.eye(2), shift], (_TILE, _TILE), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(tile, np.uint8), scale, np.asarray(shift + (scale - 1) / 2, np.float32)


def place_all(folder: Path, models: Path) -> list[_Placed]:
    shapes, marks = ShapeReader(models), MarkReader(models)
    labels = msgspec.json.Decoder(_Label).decode_lines((folder / "labels.jsonl").read_bytes())
    numbered = (label for label in labels if not label.dice[0].logo)
    placed = (_place(shapes, marks, load_photo(folder / label.file).image, label) for label in numbered)
    return [photo for photo in placed if photo.marks]


def write_scenes(rng: Generator, photos: list[_Placed], path: Path) -> None:
    order = rng.permutation(len(photos) * _COPIES) % len(photos)
    pictures = np.zeros((math.ceil(len(order) / 4), SIDE, SIDE, 3), np.uint8)
    spots: list[tuple[object, ...]] = []
    marks: list[tuple[object, ...]] = []
    for n, photo in enumerate(photos[index] for index in order):
        (tile, scale, shift), die = _tile(rng, photo), photo.die
        scene, left, top = n // 4, n % 2 * _TILE, n // 2 % 2 * _TILE
        pictures[scene, top : top + _TILE, left : left + _TILE] = tile
        shift += (left, top)
        at, upright = np.multiply((die.x, die.y), scale) + shift, photo.label.kind != "overhead"
        shape, own = (
            1 + SHAPES.index(shape_of(f"d{photo.label.dice[0].sides}")),
            (len(marks), len(photo.marks)),
        )
        spots.append((scene, at, die.size * scale, EMBLEM, 0, 0, 0, upright, np.nan, shape, NUMBERED, own))
        # In a slanted photo of a d20, the label is often the facet that faces the camera, and not the top.
        has_top = not upright or photo.label.dice[0].sides != 20
        marks += [_mark_row(scene, mark, scale, shift, has_top) for mark in photo.marks]
    shards.write(path, list(pictures), spots, marks)
