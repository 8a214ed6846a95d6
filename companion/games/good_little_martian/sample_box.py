"""A made-up box for tests and the demo. None of these values is from the published cards."""

from companion.engine import Fact
from companion.games.good_little_martian.cards import equipment, mission_control
from companion.games.good_little_martian.state import RESOURCES, WILD

_WORDS = {"-": "dust-cloud", "storm": "solar-storm", "new": "malfunction"}


def _strip(faces: str) -> Fact:
    fact: Fact = {}
    for face, word in enumerate(faces.split(), 1):
        kind, _, amount = word.partition(":")
        fact[f"face-{face}"] = _WORDS.get(kind, kind)
        if kind not in _WORDS:
            fact[f"face-{face}-amount"] = int(amount or 1)
    return fact | {"doubles": False}


def _amounts(**some: int) -> Fact:
    return dict.fromkeys((*RESOURCES, WILD), 0) | some


def _does(effect: str, **details: int | str) -> Fact:
    return {"effect": effect, "costs": "nothing"} | details


def _gives(**some: int) -> Fact:
    return _does("resources") | _amounts(**some)


def _arrows(*ways: str) -> Fact:
    return {f"arrow-{n}": way for n, way in enumerate([*ways, "none"], 1)}


# Strip, repair cost, Use action, Repair function.
_EQUIPMENT = [
    ("food - - storm - energy", _amounts(energy=2), _gives(food=2), _gives(food=1)),
    ("- energy - - storm shelter", _amounts(shelter=2), _gives(energy=2), _gives(energy=1)),
    ("shelter - storm - - food", _amounts(food=1, energy=1), _gives(shelter=2), _gives(shelter=1)),
    ("- storm energy - - new", _amounts(energy=1, shelter=1), _gives(food=1, energy=1), _gives(wild=1)),
    ("wild - - shelter - storm", _amounts(wild=2), _gives(wild=2), _does("draw", count=1, who="mars")),
    ("new - food - energy:2 -", _amounts(shelter=3), _gives(food=3), _does("move-target")),
    ("- shelter:2 - - food -", _amounts(energy=2), _gives(energy=1, shelter=1), _does("nudge-die")),
    ("storm - - wild:2 - -", _amounts(food=1, shelter=1), _does("re-roll"), _gives(food=1)),
    ("- - shelter energy - storm", _amounts(energy=1, wild=1), _gives(energy=3), None),
    ("energy - - - new -", _amounts(food=1), _gives(shelter=3), None),
    ("- food - storm - -", _amounts(energy=1), _does("flip-die"), None),
    ("- - wild - shelter -", _amounts(shelter=1), _does("ignore-malfunction"), None),
]
# Use action, Target arrows, Prepare action.
_MISSION_CONTROL = [
    (_gives(wild=1), _arrows("up", "left"), None),
    (_gives(food=2), _arrows("down", "right"), _does("re-roll")),
    (_gives(energy=2), _arrows("left", "right"), _does("set-die")),
    (_gives(shelter=2), _arrows("up", "down"), _gives(shelter=3)),
    (_gives(food=1, energy=1), _arrows("up", "right"), _gives(wild=3)),
    (_gives(wild=2), _arrows("down", "left"), _does("centre-target")),
    (_gives(food=2), _arrows("up"), _gives(food=3)),
    (_gives(energy=1, shelter=1), _arrows("down"), _does("move-ship", count=2)),
    (_does("ignore-storms"), _arrows("left"), _gives(energy=3)),
    (_gives(food=1, shelter=1), _arrows("right"), _does("discard-malfunction")),
    (_gives(wild=1), _arrows("up-left", "down-right"), _does("repair")),
    (_gives(wild=2), _arrows("up-right", "down-left"), _does("draw", count=2, who="earth")),
]


def _box() -> dict[str, Fact]:
    box: dict[str, Fact] = {
        "resources": {f"{kind}-{end}": at for kind in RESOURCES for end, at in (("start", 5), ("top", 8))},
        "trajectory": {"length": 15},
        "target-grid": {"columns": 5, "rows": 5, "shape": "diamond"},
        "target-drift": {"face-2": "up", "face-3": "left", "face-4": "right", "face-5": "down"},
    }
    for number, (strip, cost, use, function) in enumerate(_EQUIPMENT, 1):
        card = equipment(number)
        box |= {f"{card}-strip": _strip(strip), f"{card}-repair-cost": cost, f"{card}-use": use}
        if function:
            box[f"{card}-function"] = function | {"how-often": "once-a-round"}
    for number, (use, arrows, prepared) in enumerate(_MISSION_CONTROL, 1):
        card = mission_control(number)
        box |= {f"{card}-use": use, f"{card}-target": arrows}
        if prepared:
            box[f"{card}-prepare"] = prepared
    return box


SAMPLE_BOX = _box()
