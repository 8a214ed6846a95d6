"""Dice that fall, bounce and tumble until they lie flat. Lengths are in sides of a die."""

import math
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

import numpy as np

from vision.render.pose import Floats, turn_about
from vision.render.solids import Solid, solid

STEP = 1 / 240
GRAVITY = 260.0  # under half of the real figure, as slow enough to follow by eye
BOUNCE = 0.38
SPIN_EASE = 6.0  # one over a unit cube's moment of inertia
APART = 1.36  # between centres: dice meet as the discs that their corners sweep
LONGEST_S = 6.0
ON_WALL = 0.25  # how far beyond the floor a die may come to rest
HOP = 14.0
ROLLING_DRAG = 0.03  # share of its spin that a die rounder than a cube loses at each step on the felt
CUBE = solid("d6")

Vector = tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Place:
    """A die's centre and rotation."""

    x: float
    y: float
    z: float
    rotation: Floats
    solid: Solid = CUBE

    @property
    def clearance(self) -> float:
        """The gap between its lowest corner and the floor."""
        a, b, c = self.rotation[2].tolist()
        return self.z + float(min(a * x + b * y + c * z for x, y, z in _corners(self.solid)))


@cache
def _corners(body: Solid) -> list[list[float]]:
    return sorted((body.corners / 2).round(9).tolist())


def lying(x: float, y: float, rotation: Floats, body: Solid) -> Place:
    """On the floor."""
    return Place(x, y, round(-Place(x, y, 0, rotation, body).clearance, 9), rotation, body)


@dataclass(eq=False)
class Body:
    """A die in motion. `path` gains a place for each step until the die is at rest."""

    place: Place
    velocity: Vector = (0.0, 0.0, 0.0)
    spin: Vector = (0.0, 0.0, 0.0)
    grip: float = 0.55
    path: list[Place] = field(default_factory=list)

    @property
    def is_resting(self) -> bool:
        return self.velocity == self.spin == (0.0, 0.0, 0.0)


def tumble(bodies: list[Body], floor: tuple[float, float]) -> None:
    """Run until every die rests. `floor` is half the width and height of the room that centres have."""
    for step in range(round(LONGEST_S / STEP)):
        for one, other in combinations(bodies, 2):
            _collide(one, other)
        moving = [body for body in bodies if not body.is_resting]
        if not moving:
            return
        for body in moving:
            body.path += [body.path[-1] if body.path else body.place] * (step - len(body.path))
            _advance(body, floor)
            body.path.append(body.place)
    for body in bodies:
        _lay_flat(body)
        body.path.append(body.place)


def _advance(body: Body, floor: tuple[float, float]) -> None:
    place, (vx, vy, vz) = body.place, body.velocity
    # Walls only turn back a die that is on its way out, so that one can be thrown in over them.
    vx = -0.5 * vx if abs(place.x) > floor[0] and place.x * vx > 0 else vx
    vy = -0.5 * vy if abs(place.y) > floor[1] and place.y * vy > 0 else vy
    body.velocity = vx, vy, vz - GRAVITY * STEP
    up = place.rotation[2].tolist()
    clearance = place.clearance
    if clearance < 0.02:
        _touch_floor(body, up)
    (vx, vy, vz), rate = body.velocity, math.hypot(*body.spin)
    rotation = turn_about(body.spin, rate * STEP) @ place.rotation if rate > 1e-6 else place.rotation
    z = place.z + vz * STEP + max(0.0, -clearance)
    body.place = Place(place.x + vx * STEP, place.y + vy * STEP, z, rotation, place.solid)
    is_slow = clearance < 0.02 and rate < 1.5 and math.hypot(vx, vy) < 0.8
    if is_slow and (place.solid.ups @ up).max() > 0.9995:
        _lay_flat(body)
        _hop_back(body, floor)


def _hop_back(body: Body, floor: tuple[float, float]) -> None:
    """A die that was thrown short, or pushed out by others, would lie partly out of the picture."""
    vx, vy = (
        -math.copysign(HOP, at) if abs(at) > half + ON_WALL else 0.0
        for at, half in zip((body.place.x, body.place.y), floor, strict=True)
    )
    if vx or vy:
        body.velocity = vx, vy, HOP


def _touch_floor(body: Body, up: list[float]) -> None:
    """An impulse at each corner that meets the floor: a bounce, and the friction that makes it roll."""
    (vx, vy, vz), (wx, wy, wz) = body.velocity, body.spin
    low = [
        c
        for c in _corners(body.place.solid)
        if body.place.z + up[0] * c[0] + up[1] * c[1] + up[2] * c[2] < 0.02
    ]
    corners = (np.array(low).reshape(-1, 3) @ body.place.rotation.T).tolist()
    for x, y, z in corners * (2 if len(corners) > 1 else 1):
        sinking = vz + wx * y - wy * x
        if sinking >= 0:
            continue
        push = -sinking * (1 + BOUNCE * (sinking < -6)) / (1 + SPIN_EASE * (x * x + y * y))
        slip_x, slip_y = vx + wy * z - wz * y, vy + wz * x - wx * z
        drag = min(body.grip * push / (math.hypot(slip_x, slip_y) + 1e-9), 0.2)
        fx, fy = -slip_x * drag, -slip_y * drag
        vx, vy, vz = vx + fx, vy + fy, vz + push
        wx += SPIN_EASE * (y * push - z * fy)
        wy += SPIN_EASE * (z * fx - x * push)
        wz += SPIN_EASE * (x * fy - y * fx)
    kept = 1 - ROLLING_DRAG * (len(body.place.solid.facets) > 6)
    body.velocity, body.spin = (vx, vy, vz), (wx * kept, wy * kept, wz * kept)


def _collide(one: Body, other: Body) -> None:
    a, b = one.place, other.place
    distance = math.hypot(b.x - a.x, b.y - a.y)
    apart = APART if a.solid is b.solid is CUBE else 1.15 * APART
    if distance >= apart or abs(a.z - b.z) > 1 or (one.is_resting and other.is_resting):
        return
    nx, ny = (b.x - a.x) / (distance + 1e-9), (b.y - a.y) / (distance + 1e-9)
    closing = (one.velocity[0] - other.velocity[0]) * nx + (one.velocity[1] - other.velocity[1]) * ny
    push = max(0.0, 0.7 * closing, closing / 2 + 10 * (apart - 0.05 - distance))
    for body, way in (one, -push), (other, push):
        vx, vy, vz = body.velocity
        body.velocity = vx + way * nx, vy + way * ny, vz


def _lay_flat(body: Body) -> None:
    place = body.place
    top = place.rotation @ place.solid.ups[place.solid.index_shown(place.rotation)]
    tilt = math.hypot(top[0], top[1])
    level = turn_about((top[1], -top[0], 0), math.asin(min(tilt, 1))) if tilt > 1e-9 else np.eye(3)
    body.place = lying(place.x, place.y, level @ place.rotation, place.solid)
    body.velocity = body.spin = (0.0, 0.0, 0.0)
