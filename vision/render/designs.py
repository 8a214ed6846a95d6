"""What is printed where on a die with numerals or symbols."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.kinds import FACES, KINDS, SYMBOL, shape_of
from vision.reading import Image
from vision.render import glyphs
from vision.render.glyphs import Fonts, Lettering
from vision.render.pose import Floats, cross
from vision.render.solids import Facet, Solid, solid

# A numeral's usual height, over the radius of its facet.
_HEIGHTS = {"d4": 1.15, "d6": 1.08, "d8": 1.42, "d10": 1.3, "d100": 1.0, "d12": 1.12, "d20": 1.26}


class PrintedMark(NamedTuple):
    """One numeral or symbol. `across` and `down` span `glyphs.HEIGHT` pixels of its mask."""

    text: str  # one of `kinds.MARKS`
    symbol: int  # its number, or -1 for a numeral
    mask: Image
    facet: Facet
    centre: Floats
    across: Floats
    down: Floats
    face_index: int  # in `Solid.ups`, of the face that it announces


@dataclass(frozen=True, eq=False)
class Design:
    kind: str
    solid: Solid
    faces: tuple[int, ...]  # in the order of `solid.ups`
    marks: tuple[PrintedMark, ...]
    border: float = 0.0  # above 0, each facet has a printed frame this share of the way to its edge
    filigree: float = 0.0  # how much ornament lies round the marks
    engraving: float = 0.3

    def showing(self, face: int, spin: float = 0.0) -> Floats:
        return self.solid.resting(self.faces.index(face), spin)


class Layout(NamedTuple):
    """The choices that one maker's numerals differ in."""

    lettering: Lettering = Lettering()
    scale: float = 1.0
    width: float = 1.0
    turn: float = 0.0  # radians from pointing at the facet's furthest corner
    rise: float = 0.0  # towards that corner, over the facet's radius
    marks_six: bool = False  # even on a die that has no 9
    writes_ten: bool = False  # a d10 shows 10, not 0
    read_at_base: bool = False  # a d4's result is along its bottom edges, not at its tip
    variant: int = 0


def _text(kind: str, face: int, layout: Layout) -> str:
    if kind == "d100":
        return f"{face:02}"
    if kind == "d10" and face == 10 and not layout.writes_ten:
        return "0"
    return f"{face}." if face in (6, 9) and (layout.marks_six or 9 in FACES[kind]) else str(face)


def _towards(facet: Facet, point: Floats, turn: float = 0.0) -> Floats:
    heading = (point - facet.centre) / np.linalg.norm(point - facet.centre)
    return np.asarray(heading * np.cos(turn) + cross(facet.normal, heading) * np.sin(turn))


def _numeral(text: str, layout: Layout, facet: Facet, at: Floats, up: Floats, index: int) -> PrintedMark:
    """`up` is as long as the numeral is high."""
    mask = glyphs.numeral(text, layout.lettering)
    width = np.ptp(np.flatnonzero(mask.any(axis=0))) / glyphs.HEIGHT
    squeeze = min(layout.width, 1.75 * facet.radius / (width * float(np.linalg.norm(up))))
    # The picture's y runs down, which makes the die's axes left-handed.
    return PrintedMark(text, -1, mask, facet, at, cross(facet.normal, up) * squeeze, -up, index)


def _tetrahedron_marks(body: Solid, layout: Layout) -> list[PrintedMark]:
    marks = []
    for facet in body.facets:
        for corner in facet.corners:
            index, up = int(np.argmax(body.ups @ corner)), _towards(facet, corner) * facet.radius
            at = facet.centre + up * (-0.58 if layout.read_at_base else 0.76 + layout.rise)
            height = layout.scale * (0.6 if layout.read_at_base else 0.78)
            marks.append(_numeral(str(index + 1), layout, facet, at, up * height, index))
    return marks


def numbered(kind: str, layout: Layout | None = None, faces: Sequence[int] = ()) -> Design:
    """A die of a built-in kind. `faces` says which facet has which, if not in order."""
    layout, faces = layout or Layout(), tuple(faces or FACES[kind])
    body = solid(shape_of(kind), layout.variant)
    if len(body.facets) == 4:
        return Design(kind, body, FACES[kind], tuple(_tetrahedron_marks(body, layout)))
    marks, is_oblong = [], kind in ("d4", "d6")
    for index, (face, facet) in enumerate(zip(faces, body.facets, strict=False)):
        tip = facet.corners[:2].mean(axis=0) if is_oblong and len(facet.corners) == 4 else facet.corners[0]
        at = facet.centre + _towards(facet, tip) * facet.radius * layout.rise
        height = _HEIGHTS[kind] * layout.scale * (0.92 if face > 9 and kind in ("d12", "d20") else 1)
        up = _towards(facet, tip, layout.turn) * facet.radius * height
        marks.append(_numeral(_text(kind, face, layout), layout, facet, at, up, index))
    return Design(kind, body, faces, tuple(marks))


def _symbol(number: int, facet: Facet, index: int, scale: float, fonts: Fonts, frame: int) -> PrintedMark:
    up = _towards(facet, facet.corners[:2].mean(axis=0)) * facet.radius * scale
    mask = glyphs.symbol(number, fonts.pictograms)
    mask = glyphs.framed(mask, frame) if frame else mask
    return PrintedMark(SYMBOL, number, mask, facet, facet.centre, cross(facet.normal, up), -up, index)


def with_symbols(
    shape: str, symbols: Sequence[int], scale: float = 0.85, fonts: Fonts | None = None, frame: int = 0
) -> Design:
    """A die with one of `glyphs.symbol` on each face, `glyphs.framed` if need be. Its faces count from 1."""
    body = solid(shape)
    sides = enumerate(zip(symbols, body.facets, strict=True))
    marks = tuple(
        _symbol(number, facet, index, scale, fonts or Fonts(), frame) for index, (number, facet) in sides
    )
    return Design(shape, body, tuple(range(1, len(marks) + 1)), marks)


def _random_layout(rng: Generator, kind: str, fonts: Fonts) -> Layout:
    turns = {"d6": (np.pi / 4, 0.06), "d10": (np.pi, 0.15), "d100": (np.pi / 2, 0.55), "d12": (np.pi, 0.25)}
    turn, how_often = turns.get(kind, (np.pi, 0.03))
    variants = {"d4": (0, 0, 0, 0, 0, 0, 0, 0, 1, 2), "d10": (0, 0, 1, 2), "d100": (0, 0, 1, 2)}
    return Layout(
        lettering=glyphs.random_lettering(rng, fonts),
        scale=rng.uniform(0.7, 1.14),
        width=rng.uniform(0.8, 1.15),
        turn=turn * rng.choice([-1, 1]) * (rng.random() < how_often),
        rise=rng.normal(0.02, 0.05),
        marks_six=rng.random() < 0.5,
        writes_ten=rng.random() < 0.2,
        read_at_base=rng.random() < 0.35,
        variant=int(rng.choice(variants.get(kind, (0,)))),
    )


def random_design(rng: Generator, fonts: Fonts) -> Design:
    """Any die without pips that someone might own."""
    if rng.random() < 0.25:
        shape = str(rng.choice(["d6", "d8", "d10", "d12", "d20"], p=[0.64, 0.14, 0.04, 0.14, 0.04]))
        numbers = rng.integers(glyphs.SYMBOLS, size=len(FACES[shape])) * (
            rng.random(len(FACES[shape])) > 0.12
        )
        frame = int(rng.choice([0, -1, 4, 8, 12], p=[0.7, 0.12, 0.06, 0.06, 0.06]))
        design = with_symbols(
            shape, numbers.tolist(), rng.uniform(0.5, 1.0 if shape == "d6" else 1.1), fonts, frame
        )
    else:
        kind = str(rng.choice(KINDS, p=[0.11, 0.11, 0.13, 0.14, 0.12, 0.31, 0.08]))
        design = numbered(kind, _random_layout(rng, kind, fonts), rng.permutation(FACES[kind]).tolist())
    is_ornate = rng.random() < 0.13
    return replace(
        design,
        border=rng.uniform(0.78, 1) if rng.random() < (0.7 if is_ornate else 0.04) else 0,
        filigree=rng.uniform(0.3, 1) if is_ornate else 0,
        engraving=rng.uniform(0, 1) ** 2,
    )
