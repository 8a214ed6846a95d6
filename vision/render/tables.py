"""What dice land on: trays, wood, cloth, paper and worse."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render.looks import Colour, any_colour, hsv
from vision.render.pose import Floats

Size = tuple[int, int]  # width, height


def to_image(values: Floats) -> Image:
    return values.clip(0, 255).astype(np.uint8)


def noise(rng: Generator, size: Size, grain: float, stretch: float = 1.0) -> Floats:
    """Smooth noise of about unit strength whose features are `grain` pixels across."""
    cells = int(size[1] / grain) + 2, int(size[0] / grain / stretch) + 2
    return np.asarray(cv2.resize(rng.standard_normal(cells, np.float32), size, interpolation=cv2.INTER_CUBIC))


def _tinted(colour: Colour, shade: Floats) -> Image:
    return np.asarray(cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour]), np.uint8)


def _mixed(first: Colour, second: Colour, share: Floats) -> Image:
    share = share.clip(0, 1)
    return np.asarray(cv2.add(_tinted(first, 1 - share), _tinted(second, share)), np.uint8)


def _ramp(size: Size, angle: float) -> Floats:
    """Distance in pixels along a direction."""
    xs, ys = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    return xs * float(np.cos(angle)) + ys * float(np.sin(angle))


def _table_colour(rng: Generator) -> Colour:
    if rng.random() < 0.3:
        return hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.6, 1))
    return any_colour(rng)


def _plain(rng: Generator, size: Size) -> Image:
    return _tinted(_table_colour(rng), 1 + noise(rng, size, rng.uniform(20, 120)) * rng.uniform(0, 0.06))


def plain_like(rng: Generator, size: Size, colour: Colour) -> Image:
    """A surface that a die of `colour` barely stands out from."""
    return _tinted(colour, rng.uniform(0.7, 1.05) + noise(rng, size, rng.uniform(20, 120)) * 0.03)


def _cloth(rng: Generator, size: Size) -> Image:
    shade = 1 + noise(rng, size, rng.uniform(1.2, 5)) * rng.uniform(0.02, 0.25)
    shade += noise(rng, size, rng.uniform(6, 50), rng.uniform(1, 4)) * rng.uniform(0, 0.15)
    return _tinted(_table_colour(rng), shade)


def _dusty(rng: Generator, size: Size) -> Image:
    """Felt, foam or stone, flecked with dust and glints."""
    dark = hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.05, 0.45))
    base, fleck = (dark, (235, 235, 235)) if rng.random() < 0.7 else (_table_colour(rng), dark)
    flecks = noise(rng, size, rng.uniform(1.5, 7), rng.uniform(1, 1.6)) + noise(rng, size, 40) * 0.35
    share = (flecks - rng.uniform(1.7, 2.9)).clip(0, 1) * rng.uniform(0.4, 1.6)
    return _mixed(
        base, fleck, share + np.abs(noise(rng, size, 2) + noise(rng, size, 25)) * rng.uniform(0, 0.06)
    )


def _wood(rng: Generator, size: Size) -> Image:
    rings = _ramp(size, rng.uniform(0, np.pi)) + noise(rng, size, 70) * rng.uniform(1, 14)
    profile = noise(rng, (1024, 1), rng.uniform(1.5, 9))[0]
    shade = 1 + profile[rings.astype(int) % 1024] * rng.uniform(0.02, 0.16) + noise(rng, size, 2, 6) * 0.03
    return _tinted(hsv(rng.uniform(0.04, 0.12), rng.uniform(0.1, 0.8), rng.uniform(0.25, 0.95)), shade)


def _weave(rng: Generator, size: Size) -> Image:
    """Squared paper, gingham, stripes, grilles and polka dots."""
    angle, pitch, bend = (
        rng.uniform(0, np.pi),
        rng.uniform(0.08, 0.9),
        noise(rng, size, 90) * rng.uniform(0, 3),
    )
    a, b = (np.sin((_ramp(size, turn) + bend) * pitch) for turn in (angle, angle + np.pi / 2))
    pattern = [np.maximum(a, b) - rng.uniform(0.5, 0.95), a * b, a, a + b - rng.uniform(0.6, 1.6)]
    share = (pattern[rng.integers(4)] * 2 / pitch + 0.5).clip(0, 1) * rng.uniform(0.2, 1)
    return _mixed(_table_colour(rng), any_colour(rng), share)


def grille(rng: Generator, size: Size) -> Image:
    """Bars, mesh or rings, in the hard contrast of a dice tower's floor or a basket."""
    pitch, angle, (x, y) = rng.uniform(0.2, 0.9), rng.uniform(0, np.pi), rng.uniform(0, size)
    rings = np.hypot(_ramp(size, 0) - x, _ramp(size, np.pi / 2) - y) + noise(rng, size, 40) * rng.uniform(
        0, 3
    )
    mesh = np.maximum(*(np.sin(_ramp(size, turn) * pitch) for turn in (angle, angle + np.pi / 2)))
    pattern = np.where(
        rings < rng.uniform(0, 200), mesh - 0.5, noise(rng, (1024, 1), 6)[0][rings.astype(int) % 1024]
    )
    dark = hsv(rng.random(), rng.random(), rng.uniform(0, 0.6))
    return _mixed(dark, hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.6, 1)), pattern * 1.5 + 0.5)


def _carpet(rng: Generator, size: Size) -> Image:
    """Blotches of a few colours: rugs, granite, maps."""
    canvas, grain = _cloth(rng, size), rng.uniform(4, 30)
    for _ in range(rng.integers(1, 4)):
        blotch = noise(rng, size, grain) + noise(rng, size, grain / 3) * 0.4 > rng.uniform(0.2, 1.2)
        cv2.copyTo(_tinted(any_colour(rng), 1 + noise(rng, size, 3) * 0.1), blotch.view(np.uint8), canvas)
    return canvas


def _jumble(rng: Generator, size: Size) -> Image:
    """Overlapping shapes of every size, which have the statistics of a cluttered room."""
    canvas, palette = _plain(rng, size), [any_colour(rng) for _ in range(rng.integers(3, 9))]
    for reach in np.sort(3 / rng.uniform(0.03, 0.7, rng.integers(20, 160)))[::-1]:
        centre, colour = rng.uniform(0, size), palette[rng.integers(len(palette))]
        shape = (tuple(centre), tuple(reach * rng.uniform(0.4, 2, 2)), rng.uniform(0, 180))
        if rng.random() < 0.5:
            cv2.ellipse(canvas, shape, colour, int(rng.choice([-1, -1, 2])), cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(canvas, cv2.boxPoints(shape).astype(np.int32), colour, cv2.LINE_AA)
    return canvas


_TABLES: dict[Callable[[Generator, Size], Image], float] = {
    _plain: 0.17,
    _dusty: 0.17,
    _cloth: 0.16,
    _wood: 0.13,
    _weave: 0.1,
    grille: 0.07,
    _carpet: 0.11,
    _jumble: 0.09,
}


def random_table(rng: Generator, size: Size) -> Image:
    """Any surface, `size` being its width and height."""
    return list(_TABLES)[rng.choice(len(_TABLES), p=list(_TABLES.values()))](rng, size)


def cut_from(rng: Generator, photo: Image, size: Size) -> Image:
    """Any part of a photo, at any angle: real clutter has shapes that nothing drawn here has."""
    height, width = photo.shape[:2]
    zoom = np.exp(rng.uniform(np.log(min(1, 0.9 * max(size) / min(height, width))), np.log(1.5)))
    scaled = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    centre = rng.uniform(0.15, 0.85, 2) * scaled.shape[1::-1]
    placing = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), 1)
    placing[:, 2] += np.divide(size, 2) - centre
    return np.asarray(cv2.warpAffine(scaled, placing, size, borderMode=cv2.BORDER_REFLECT), np.uint8)


def tray(rng: Generator, size: Size, felt: Colour = (70, 105, 35), wall: float = 0.06) -> Image:
    """A wooden tray lined with felt, from above. `wall` is its rim's share of the picture's height."""
    width, height = size
    rim = round(wall * height)
    canvas = _tinted((80, 125, 170), 1 + noise(rng, size, 3, 25) * 0.07)
    floor = np.zeros((height, width), np.float32)
    floor[rim : height - rim, rim : width - rim] = 1
    shade = 0.45 + 0.55 * cv2.blur(floor, (rim + 1, rim + 1)) + noise(rng, size, 1.5) * 0.035
    cv2.copyTo(_tinted(felt, shade + noise(rng, size, 60) * 0.025), floor.astype(np.uint8), canvas)
    return canvas
