"""The Target card's spaces. A space is (right, down) from the centre."""

from functools import cache

from companion.engine import Choice, Facts

Space = tuple[int, int]
CENTRE = (0, 0)
DIRECTIONS = {
    "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0),
    "up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1),
}  # fmt: skip
ARROWS = {name: Choice(name, name.capitalize(), name) for name in DIRECTIONS}


def spaces(facts: Facts) -> tuple[Space, ...]:
    grid = facts.get("target-grid")
    return _spaces(grid["columns"], grid["rows"], grid["shape"]) if grid else (CENTRE,)


@cache
def _spaces(columns: int, rows: int, shape: str) -> tuple[Space, ...]:
    wide, tall = columns // 2, rows // 2
    every = [(x, y) for y in range(-tall, tall + 1) for x in range(-wide, wide + 1)]
    if shape == "diamond":
        return tuple((x, y) for x, y in every if abs(x) + abs(y) <= max(wide, tall))
    return tuple((x, y) for x, y in every if shape == "rectangle" or (abs(x), abs(y)) != (wide, tall))


def beside(space: Space, direction: str) -> Space:
    right, down = DIRECTIONS[direction]
    return space[0] + right, space[1] + down


@cache
def place(space: Space) -> Choice:
    right, down = space
    across = f"{abs(right)} {'right' if right > 0 else 'left'}" if right else ""
    along = f"{abs(down)} {'down' if down > 0 else 'up'}" if down else ""
    return Choice(f"{right},{down}", ", ".join(filter(None, [across, along])) or "the centre")


def space_at(at: str) -> Space:
    right, down = at.split(",")
    return int(right), int(down)
