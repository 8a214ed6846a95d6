"""Things on a table that are not dice, many of them chosen for looking like dice."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render.die import draw_dice
from vision.render.looks import Colour, Look, any_colour, hsv, random_emblem, random_light, random_look
from vision.render.pose import Floats, Pose, showing
from vision.render.tables import grille, noise, random_table, to_image

_SIGNS = list("ABCDEFGHKMOPQRSTWabdegopq0123456789:.%&@")


def _ink(rng: Generator) -> Colour:
    grey = rng.uniform(0, 50) if rng.random() < 0.5 else rng.uniform(200, 255)
    return (grey, grey, grey) if rng.random() < 0.55 else any_colour(rng)


def _disc(canvas: Image, at: Floats, radius: float, colour: Colour, thickness: int = -1) -> None:
    cv2.circle(canvas, (int(at[0] * 8), int(at[1] * 8)), int(radius * 8), colour, thickness, cv2.LINE_AA, 3)


def _heading(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def _lay(rng: Generator, canvas: Image, sprite: Image, mask: Image, at: Floats, width: float) -> None:
    """Put a flat thing on the table at any angle, often with a thin shadow."""
    middle = np.array(mask.shape[::-1]) / 2
    placing = cv2.getRotationMatrix2D(tuple(middle), rng.uniform(0, 360), width / mask.shape[1])
    placing[:, 2] += at - middle
    size = canvas.shape[1], canvas.shape[0]
    if rng.random() < 0.6:
        shifted = placing + np.c_[np.zeros((2, 2)), rng.normal(0, 1 + width / 25, 2)]
        shadow = cv2.blur(cv2.warpAffine(mask, shifted, size), (5, 5))
        cv2.copyTo(
            cv2.convertScaleAbs(canvas, alpha=rng.uniform(0.5, 0.9)), (shadow > 127).view(np.uint8), canvas
        )
    share = cv2.warpAffine(mask, placing, size).astype(np.float32) / 255
    placed = cv2.warpAffine(sprite, placing, size, borderMode=cv2.BORDER_REPLICATE)
    canvas[:] = cv2.blendLinear(placed, canvas, share, 1 - share)


def _write(rng: Generator, canvas: Image, colour: Colour, height: int) -> None:
    font, weight = int(rng.integers(8)), int(rng.integers(1, 2 + height // 9))
    for baseline in range(height + 2, len(canvas), height + 4):
        words = "".join(rng.choice(_SIGNS, rng.integers(2, 14)))
        cv2.putText(canvas, words, (int(rng.integers(12)), baseline), font, height / 24, colour, weight, 16)


def _coin(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A coin, button, washer or poker chip."""
    metal = hsv(rng.uniform(0.05, 0.15), rng.uniform(0, 0.6), rng.uniform(0.4, 0.95))
    colour = np.array(metal if rng.random() < 0.6 else any_colour(rng))
    sprite = to_image(
        colour * (1 + noise(rng, (64, 64), rng.uniform(3, 25))[..., None] * rng.uniform(0, 0.2))
    )
    mask, middle = np.zeros((64, 64), np.uint8), np.array([32.0, 32.0])
    _disc(mask, middle, 30, (255, 255, 255))
    if rng.random() < 0.5:
        _write(rng, sprite[12:54, 14:52], tuple(colour * rng.uniform(0.4, 1.4)), int(rng.integers(8, 30)))
    for _ in range(rng.integers(3)):
        _disc(
            sprite,
            middle,
            rng.uniform(16, 29),
            tuple(colour * rng.uniform(0.4, 1.4)),
            int(rng.integers(1, 4)),
        )
    _lay(rng, canvas, sprite, mask, at, size * rng.uniform(0.9, 2))


def _stones(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """Shiny counters, alone or packed on a grid."""
    step, colours = _heading(rng) * size * rng.uniform(0.25, 1.1), [_ink(rng), _ink(rng)]
    radius, glint = float(np.linalg.norm(step)) * rng.uniform(0.35, 0.5), _heading(rng) * rng.uniform(0, 0.5)
    if rng.random() < 0.4:
        for along in step, step[::-1] * (-1, 1):
            ends = [at + along[::-1] * (-n, n) + np.outer((-4, 4), along) for n in range(-4, 5)]
            cv2.polylines(canvas, list(np.array(ends, np.int32)), False, (40, 50, 60), 1, cv2.LINE_AA)
    for column, row in [(0, 0), *rng.integers(-3, 4, (rng.choice([0, 4, 20, 60]), 2))]:
        centre, colour = at + step * column + step[::-1] * (-row, row), np.array(colours[rng.integers(2)])
        _disc(canvas, centre - glint * radius * 0.4, radius, (40, 45, 50))
        for share, lift in (1, 0), (0.6, 12), (0.3, 35), (0.12, 110):
            _disc(canvas, centre + glint * radius * (1 - share), radius * share, tuple(colour * 0.9 + lift))


def _suit(sprite: Image, x: int, y: int, kind: int, colour: Colour) -> None:
    """A diamond, heart, spade or club."""
    flip = -1 if kind == 1 else 1
    diamond = [(0, -10), (7, 0), (0, 10), (-7, 0)]
    body = [diamond, [(0, -9), (7, 2), (-7, 2)], [(0, -9), (7, 2), (-7, 2)], [(0, 0), (3, 10), (-3, 10)]][
        kind
    ]
    cv2.fillPoly(sprite, [(np.array(body) * (1, flip) + (x, y)).astype(np.int32)], colour, cv2.LINE_AA)
    for dx, dy in [[], [(-4, 4), (4, 4)], [(-4, 4), (4, 4), (0, 7)], [(-5, 2), (5, 2), (0, -5)]][kind]:
        cv2.circle(sprite, (x + dx, y + dy * flip), 4, colour, -1, cv2.LINE_AA)


def _card(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    sprite, mask = np.full((126, 90, 3), rng.uniform(205, 255, 3), np.uint8), np.zeros((126, 90), np.uint8)
    mask[2:-2, 2:-2] = 255
    kind = int(rng.integers(4))
    colour = (50, 30, 210) if kind < 2 else (25, 25, 25)
    rows = [[], [26, 100], [26, 63, 100], [24, 50, 76, 102]][rng.integers(4)]
    middle = [[], [63], [44, 82], [26, 63, 100], [26, 100]][rng.integers(5)]
    for x, y in [(x, y) for x in (28, 62) for y in rows] + [(45, y) for y in middle]:
        _suit(sprite, x, y, kind, colour)
    for _ in range(2):
        cv2.putText(sprite, str(rng.integers(2, 10)), (4, 19), 0, 0.5, colour, 2, cv2.LINE_AA)
        sprite = sprite[::-1, ::-1].copy()
    _lay(rng, canvas, sprite, mask, at, size * rng.uniform(0.9, 3))


def _label(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A printed square or tile, or bare lettering."""
    height = 64 if rng.random() < 0.6 else int(rng.integers(30, 100))
    sprite, mask = np.full((height, 64, 3), _ink(rng), np.uint8), np.zeros((height, 64), np.uint8)
    kind = rng.random()
    if kind < 0.4:
        _write(rng, mask, (255, 255, 255), int(rng.integers(8, 28)))
        size *= 2
    else:
        mask[1:-1, 1:-1] = 255
        if kind < 0.75:
            _write(rng, sprite, _ink(rng), int(rng.integers(6, 20)))
        elif kind < 0.9:
            sprite = random_table(rng, (64, height))
    _lay(rng, canvas, sprite, mask, at, size * rng.uniform(0.8, 2))


def _keys(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A keyboard's keys, or lettered tiles in rows."""
    cap, legend, width = _ink(rng), _ink(rng), int(rng.integers(32, 48))
    sprite = np.full((96, width * 3, 3), np.multiply(cap, 0.6) + rng.uniform(0, 90), np.uint8)
    for left, top in np.mgrid[0 : width * 3 : width, 0:96:32].reshape(2, -1).T.tolist():
        cv2.rectangle(sprite, (left + 3, top + 3), (left + width - 3, top + 29), cap, -1)
        word = "".join(rng.choice(_SIGNS, rng.choice([1, 1, 4])))
        cv2.putText(sprite, word, (left + 8, top + 20), 0, 0.42 if len(word) == 1 else 0.25, legend, 1, 16)
    _lay(rng, canvas, sprite, np.full(sprite.shape[:2], 255, np.uint8), at, size * 3.5)


def _badge(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A printed logo, bare or on a disc."""
    emblem = cv2.copyMakeBorder(random_emblem(rng), 8, 8, 8, 8, cv2.BORDER_CONSTANT)
    sprite, mask = np.full((64, 64, 3), _ink(rng), np.uint8), np.asarray(emblem, np.uint8).copy()
    if rng.random() < 0.6:
        sprite[emblem > 127] = _ink(rng)
        _disc(mask, np.array([32.0, 32.0]), 30, (255, 255, 255))
    _lay(rng, canvas, sprite, mask, at, size * rng.uniform(1, 1.6))


def _cube(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A plain marker cube, as board games have by the dozen."""
    look = random_look(rng)
    blank = Look(look.body, look.body, look.rounding / 2, 1.74, pip_depth=0, gloss=look.gloss / 2)
    lean = rng.normal(0, 0.25), rng.normal(0, 0.25)
    pose = Pose(at[0], at[1], min(size, 60) * rng.uniform(0.6, 1), showing(1, rng.uniform(0, 6)), lean=lean)
    draw_dice(canvas, [(blank, pose)], random_light(rng))


def _spots(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """Bare dots: screws, knots, holes and drops."""
    colour, radius = _ink(rng), size * rng.uniform(0.07, 0.3)
    _disc(canvas, at, radius, colour)
    for _ in range(rng.choice([0, 0, 1, 3, 6])):
        _disc(canvas, at + rng.normal(0, size * 0.7, 2), radius * rng.uniform(0.6, 1.1), colour)


def _cable(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A pen or a cable with its plug."""
    along, colour, width = _heading(rng) * size, np.array(_ink(rng)), size * rng.uniform(0.08, 0.6)
    steps = np.linspace(-rng.uniform(0, 4), rng.uniform(1, 4), 12)[:, None]
    line = at + steps * along + steps**2 * along[::-1] * (-1, 1) * rng.choice([0, rng.normal(0, 0.2)])
    for share, lift in (1, 0), (0.3, rng.uniform(0, 70)):
        cv2.polylines(
            canvas, [line.astype(np.int32)], False, tuple(colour + lift), int(width * share) + 1, 16
        )
    if rng.random() < 0.4:
        plug = np.array([at - along * 0.3, at + along * 0.3], np.int32)
        cv2.polylines(canvas, [plug], False, tuple(colour), int(size * 0.7), cv2.LINE_AA)


def draw_cup(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """A cup or bowl from above."""
    colour = np.array(_ink(rng))
    for radius in np.sort(rng.uniform(0.75, 2, rng.integers(2, 10)))[::-1]:
        _disc(canvas, at + rng.normal(0, 1, 2), radius * size, tuple(colour * rng.uniform(0.4, 1.3)))
    if rng.random() < 0.4:  # a patterned floor
        floor = np.zeros(canvas.shape[:2], np.uint8)
        _disc(floor, at, size * rng.uniform(0.8, 1.6), (255, 255, 255))
        cv2.copyTo(grille(rng, (canvas.shape[1], canvas.shape[0])), floor, canvas)


_THINGS: list[Callable[[Generator, Image, Floats, float], None]] = [
    *(_coin, _stones, _card, _label, _label, _keys, _badge, _cube, _spots, _cable, draw_cup)
]


def draw_thing(rng: Generator, canvas: Image, at: Floats, size: float) -> None:
    """Draw one thing that is no die, about as big as a die of `size` or bigger."""
    _THINGS[rng.integers(len(_THINGS))](rng, canvas, at, size)


def draw_fingers(rng: Generator, canvas: Image, tip: Floats, size: float, count: int) -> Image:
    """Draw fingers side by side, the first ending at `tip`. Returns the mask of what they cover."""
    skin = np.array(hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95)))
    along, mask = _heading(rng) * size, np.zeros(canvas.shape[:2], np.uint8)
    for finger in range(count):
        end = tip + (along[::-1] * (-1, 1) + along * rng.uniform(-0.2, 0.5)) * finger
        line = [np.array([end, end + along * 5], np.int32)]
        cv2.polylines(mask, line, False, (255,), int(size) + 1)
        for share, light in (1, 0.7), (0.88, 0.82), (0.7, 0.92), (0.45, 1):
            cv2.polylines(canvas, line, False, tuple(skin * light), int(size * share) + 1, cv2.LINE_AA)
        if rng.random() < 0.5:
            _disc(canvas, end, size * 0.28, tuple(skin + 25))
    return mask


def draw_walls(rng: Generator, canvas: Image) -> None:
    """A tray's wall or corner, or the table's edge."""
    size, along = (canvas.shape[1], canvas.shape[0]), _heading(rng)
    if rng.random() < 0.5:
        along = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)][rng.integers(4)]) + rng.normal(0, 0.03, 2)
    wall, corner = random_table(rng, size), rng.uniform(0, size)
    across, thickness = along[::-1] * (-1, 1), int(rng.integers(6, 70))
    for direction in [along, across][: rng.integers(1, 3)]:
        for offset in 0, thickness * 0.7:
            start, mask = corner - (along + across) * offset, np.zeros(canvas.shape[:2], np.uint8)
            cv2.polylines(
                mask, [np.array([start, start + direction * 500], np.int32)], False, (1,), thickness
            )
            cv2.copyTo(cv2.convertScaleAbs(wall, alpha=rng.uniform(0.5, 1.2)), mask, canvas)


def draw_lint(rng: Generator, canvas: Image, count: int) -> None:
    colour = _ink(rng)
    for start in rng.uniform(0, (canvas.shape[1], canvas.shape[0]), (count, 2)):
        thread = start + np.cumsum(rng.normal(0, rng.choice([0.4, 0.4, 3]), (3, 2)), axis=0)
        cv2.polylines(canvas, [thread.astype(np.int32)], False, colour, 1, cv2.LINE_AA)
