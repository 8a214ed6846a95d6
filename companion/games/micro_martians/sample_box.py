"""A made-up box for tests and the demo. None of these symbols or tiles is from the published game."""

from companion.engine import Fact
from companion.games.micro_martians.tiles import NONE

WATER, PLANT, POWER, ROCK = (f"symbol-{n}" for n in range(1, 5))

# Resource side, cost, scoring symbol, ∞.
_TILES = [
    (WATER, [PLANT], POWER, NONE),
    (WATER, [POWER, ROCK], PLANT, NONE),
    (WATER, [ROCK, ROCK], NONE, POWER),
    (PLANT, [WATER], ROCK, NONE),
    (PLANT, [WATER, POWER], WATER, NONE),
    (PLANT, [WATER, POWER, ROCK], POWER, NONE),
    (POWER, [ROCK], WATER, NONE),
    (POWER, [WATER, WATER], PLANT, NONE),
    (POWER, [PLANT, PLANT], NONE, WATER),
    (ROCK, [POWER], PLANT, NONE),
    (ROCK, [WATER, PLANT], POWER, NONE),
    (ROCK, [PLANT, POWER, POWER], ROCK, NONE),
    ("rover-1", [PLANT, ROCK], ROCK, NONE),
    ("rover-2", [WATER, WATER, ROCK], WATER, NONE),
]


def _box() -> dict[str, Fact]:
    box: dict[str, Fact] = {
        "symbols": {WATER: "water", PLANT: "plant", POWER: "power", ROCK: "rock", "symbol-5": NONE},
        "rover-1": {"either": WATER, "or": POWER},
        "rover-2": {"either": PLANT, "or": ROCK},
    }
    for number, (resource, cost, scores, infinity) in enumerate(_TILES, 1):
        costs = {f"cost-{n}": symbol for n, symbol in enumerate([*cost, NONE][:3], 1)}
        box[f"module-{number}"] = costs | {"scores": scores, "infinity": infinity}
        box[f"module-{number}-resource-side"] = {"resource": resource}
    return box


SAMPLE_BOX = _box()
