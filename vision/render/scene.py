"""A random labelled scene: some dice on some table, seen by some camera."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render import clutter
from vision.render.designs import Design
from vision.render.die import draw_dice, draw_shadow
from vision.render.lens import photograph
from vision.render.looks import Look, random_light, random_look
from vision.render.pose import FACES, NORMALS, Floats, Pose, showing, turn_about
from vision.render.surface import pip_points
from vision.render.tables import cut_from, plain_like, random_table

SIDE = 256
_Footprint = tuple[tuple[float, float], tuple[float, float], float]  # OpenCV's rotated rectangle


@dataclass
class DrawnDie:
    look: Look
    pose: Pose
    stacked: bool = False
    covered: float = 0.0  # share of the top face that is hidden or out of the picture

    @property
    def has_emblem(self) -> bool:
        return self.look.emblem is not None and self.pose.face == self.look.emblem_face

    @property
    def face(self) -> int:
        design = self.look.design
        return design.faces[design.solid.index_shown(self.pose.rotation)] if design else self.pose.face

    @property
    def kind(self) -> str:
        return self.look.design.kind if self.look.design else "d6"

    @property
    def top(self) -> Floats:
        """The centre of the top face, in pixels."""
        if self.look.design:
            return np.asarray(self.pose.project(np.array([[0.0, 0.0, 1.0]]))[0])
        normal = self.pose.rotation @ NORMALS[FACES.index(self.pose.face)]
        return np.asarray(self.pose.project(normal[None])[0])

    @property
    def pips(self) -> Floats:
        return self.pose.project(pip_points(self.look, self.pose.face) @ self.pose.rotation.T)


@dataclass
class RenderedScene:
    picture: Image
    dice: list[DrawnDie]
    decoys: list[tuple[float, float, float]]  # x, y and size of things that are not dice
    upright: bool  # taken at such a slant that only "up the picture" tells the top face from a side


@dataclass(frozen=True, eq=False)
class _Camera:
    lean: Floats
    squash: Floats
    upright: bool

    def pose(self, rng: Generator, footprint: _Footprint) -> Pose:
        at, (size, _), degrees = footprint
        lean = self.lean + np.divide(at, SIDE * 6) + rng.normal(0, 0.015, 2)
        x, y = self.squash @ (at + lean * size / 2) + SIDE / 2
        rotation = showing(int(rng.integers(1, 7)), np.radians(degrees))
        return Pose(x, y, size, rotation, lean=(lean[0], lean[1]), squash=self.squash)


def _random_camera(rng: Generator, only_cubes: bool) -> _Camera:
    upright = rng.random() < (0.27 if only_cubes else 0.36)
    if only_cubes:
        slant = rng.uniform(0.45, 1.02) if upright else rng.uniform(0, 0.68)
    else:  # a d20 seen from more than 21 degrees to one side looks like another face seen from above
        slant = rng.triangular(0.1, 0.45, 1.05) if upright else abs(rng.normal(0, 0.15))
    turn = rng.normal(-np.pi / 2, 0.28) if upright else rng.uniform(0, 2 * np.pi)
    away = np.array([np.cos(turn), np.sin(turn)])
    # Off the lens's axis a die shows its sides without its top being foreshortened.
    foreshortening = 1 - np.cos(slant * (rng.uniform(0.8, 1.05) if upright else rng.uniform(0, 1.1)))
    squash = np.eye(2) - np.outer(away, away) * foreshortening
    if (
        rng.random() < 0.25
    ):  # the picture was resized to another shape, or taken at a slant through a wide lens
        stretch = np.exp(rng.uniform(-0.22, 0.22))
        squash = np.diag([stretch, 1 / stretch]) @ squash
    return _Camera(away * np.tan(slant), squash, upright)


def _overlaps(footprint: _Footprint, others: list[_Footprint]) -> bool:
    return any(cv2.rotatedRectangleIntersection(footprint, other)[0] for other in others)


def _beside(rng: Generator, others: list[_Footprint], size: float, tidy: bool) -> _Footprint:
    """A place touching one of the others: squarely if `tidy`, as when dice are pushed together."""
    (x, y), (their_size, _), degrees = others[rng.integers(len(others))]
    heading = np.radians(degrees + 90 * rng.integers(4) + rng.normal(0, 4 if tidy else 40))
    spin = degrees + rng.normal(0, 2) if tidy else rng.uniform(0, 90)
    for reach in np.linspace(0.98, 1.4, 11) * (size + their_size) / 2:
        at = x + reach * np.cos(heading), y + reach * np.sin(heading)
        if not _overlaps((at, (size * 0.93, size * 0.93), spin), others):
            break
    return at, (size, size), spin


def _scatter(rng: Generator, camera: _Camera, size: float, crowd: int) -> list[Pose]:
    placed: list[_Footprint] = []
    huddle, tidy, mixed = rng.choice([0, 0.4, 0.9]), rng.random() < 0.4, rng.choice([0.02, 0.02, 0.2])
    margin = size * (-0.2 if rng.random() < 0.25 else 0.55)
    poses = []
    for _ in range(crowd + rng.integers(1, int(np.clip((SIDE / size) ** 2 / 2, 3, 18)))):
        side = max(size * float(np.exp(rng.normal(0, mixed))), 13)
        if placed and rng.random() < huddle:
            footprint = _beside(rng, placed, side, tidy)
        else:
            x, y = np.linalg.solve(camera.squash, rng.uniform(-1, 1, 2) * (SIDE / 2 - margin))
            footprint = (x, y), (side, side), rng.uniform(0, 90)
        pose = camera.pose(rng, footprint)
        inside = margin <= min(pose.x, pose.y) and max(pose.x, pose.y) <= SIDE - margin
        if inside and not _overlaps((footprint[0], (side * 0.92, side * 0.92), footprint[2]), placed):
            placed.append(footprint)
            poses.append(_cocked(rng, pose) if rng.random() < 0.13 and not camera.upright else pose)
    return poses


def _cocked(rng: Generator, pose: Pose) -> Pose:
    tilt = turn_about((rng.normal(), rng.normal(), 0), rng.uniform(0.25, 0.76))
    cocked = replace(pose, rotation=tilt @ pose.rotation)
    # Keep it only while its top is still the face that the camera sees best.
    seen = NORMALS @ cocked.rotation.T @ (-pose.lean[0], -pose.lean[1], 1)
    return cocked if FACES[int(seen.argmax())] == cocked.face else pose


def _stack_on(rng: Generator, lower: DrawnDie) -> DrawnDie:
    pose = lower.pose
    x, y = pose.project(np.array([[*rng.uniform(-0.9, 0.9, 2), 2]]))[0]
    rotation = showing(int(rng.integers(1, 7)), rng.uniform(0, 6))
    upper = replace(pose, x=x, y=y, size=pose.size * rng.uniform(1, 1.15), rotation=rotation, height=0.1)
    lower.stacked, lower.covered = True, 0.5 if np.hypot(x - pose.x, y - pose.y) > pose.size * 0.6 else 1
    return DrawnDie(lower.look, upper, stacked=True)


def _hidden_share(die: DrawnDie, mask: Image) -> float:
    """How much of the part of the top face that holds pips is under `mask` or off the picture."""
    grid = np.mgrid[-2:3, -2:3].reshape(2, -1).T * 0.15 * die.pose.size
    points = np.rint(die.top + grid @ die.pose.squash.T).astype(int)
    inside = points[((points >= 0) & (points < SIDE)).all(axis=1)]
    return 1 - float((mask[inside[:, 1], inside[:, 0]] == 0).sum()) / len(points)


def _bare_table(rng: Generator, look: Look, backdrops: Sequence[Image]) -> Image:
    if rng.random() < 0.18:
        blue, green, red = (look.body + rng.normal(0, rng.choice([0, 14]), 3)).clip(0, 255).tolist()
        return plain_like(rng, (SIDE, SIDE), (blue, green, red))
    if backdrops and rng.random() < 0.33:
        return cut_from(rng, backdrops[int(rng.integers(len(backdrops)))], (SIDE, SIDE))
    return random_table(rng, (SIDE, SIDE))


def _clutter(rng: Generator, canvas: Image, size: float) -> list[tuple[float, float, float]]:
    decoys = []
    if rng.random() < 0.35:
        clutter.draw_walls(rng, canvas)
    for x, y in rng.uniform(0, SIDE, (rng.choice([0, 1, 1, 2, 3, 5]), 2)):
        decoys.append((x, y, min(size, 70) * rng.uniform(0.7, 1.4)))
        clutter.draw_thing(rng, canvas, np.array([x, y]), decoys[-1][2])
    if rng.random() < 0.08:
        clutter.draw_fingers(rng, canvas, rng.uniform(0, SIDE, 2), size * 1.1, 4)
    if rng.random() < 0.3:
        clutter.draw_lint(rng, canvas, int(rng.integers(5, 90)))
    return decoys


def _without_pips(rng: Generator, die: DrawnDie, design: Design) -> DrawnDie:
    """A die of that design in this one's place."""
    is_cube = design.solid.shape == "d6"
    look = replace(
        die.look,
        design=design,
        emblem=None,
        rounding=die.look.rounding * (1 if is_cube else rng.choice([0.5, 0.7, 1.1])),
        corner_cut=rng.uniform(1.4, 1.9) if is_cube else 1.74,
        ripples=die.look.ripples * 0.6,
        flecks=rng.uniform(0.15, 0.6) if rng.random() < 0.18 else 0,
        streaks=rng.uniform(0.15, 0.85) if rng.random() < 0.35 else 0,
    )
    rotation = design.showing(int(rng.choice(design.faces)), rng.uniform(0, 2 * np.pi))
    return DrawnDie(
        look, replace(die.pose, rotation=rotation, size=die.pose.size * (0.93 if is_cube else 0.82))
    )


def random_scene(
    rng: Generator, backdrops: Sequence[Image] = (), designs: Sequence[Design] = ()
) -> RenderedScene:
    """`backdrops` are photos with no dice in them, which now and then serve as the table.

    With `designs`, most dice are of those. Without, all have pips.
    """
    size = float(np.exp(rng.uniform(np.log(16), np.log(64)))) if rng.random() < 0.95 else rng.uniform(64, 150)
    if designs and rng.random() < 0.8:  # numerals need more pixels than pips
        size = rng.uniform(38, 74)
    cubes = [design for design in designs if design.solid.shape == "d6"]
    # Only a cube's top can be told from its sides when it is seen from well to one side.
    only_cubes = not designs or (bool(cubes) and rng.random() < 0.16)
    designs = cubes if only_cubes else designs
    camera, light = _random_camera(rng, only_cubes), random_light(rng)
    looks = [random_look(rng) for _ in range(rng.choice([1, 2, 4, 8]))]
    canvas = _bare_table(rng, looks[0], backdrops)
    decoys = _clutter(rng, canvas, size)
    poses = _scatter(rng, camera, size, crowd=6 if designs else 0) if rng.random() < 0.95 else []
    dice = [
        DrawnDie(replace(looks[rng.integers(len(looks))], seed=int(rng.integers(1 << 30))), p) for p in poses
    ]
    if designs:
        dice = [
            _without_pips(rng, die, designs[int(rng.integers(len(designs)))]) if rng.random() < 0.92 else die
            for die in dice
        ]
    if dice and rng.random() < 0.15:
        clutter.draw_cup(rng, canvas, dice[0].top + rng.normal(0, size * 0.15, 2), size)
    for lamp in [random_light(rng) for _ in range(rng.choice([0, 0, 0, 1, 2]))]:
        for die in dice:
            draw_shadow(canvas, die.look, die.pose, replace(lamp, shadow=lamp.shadow / 2))
    draw_dice(canvas, [(die.look, die.pose) for die in dice], light)
    if dice and not designs and rng.random() < 0.32:
        dice.append(_stack_on(rng, dice[rng.integers(len(dice))]))
        draw_dice(canvas, [(dice[-1].look, dice[-1].pose)], light)
    fingers = np.zeros((SIDE, SIDE), np.uint8)
    if dice and rng.random() < 0.08:
        tip = dice[0].top + rng.normal(0, size * 0.5, 2)
        fingers = clutter.draw_fingers(
            rng, canvas, tip, size * rng.uniform(0.7, 1.2), int(rng.integers(1, 3))
        )
    if rng.random() < 0.1:
        clutter.draw_lint(rng, canvas, int(rng.integers(3, 25)))
    for die in dice:
        die.covered = max(die.covered, _hidden_share(die, fingers))
    return RenderedScene(
        photograph(rng, canvas, size * (0.45 if designs else 1)), dice, decoys, camera.upright
    )
