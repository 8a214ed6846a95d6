"""Dice as a player or a script types them: `faces`, with optional `kinds` and `colours` beside them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.engine.dice import KINDS, MAX_DICE, DiceRequest, Die, DieKind
from companion.engine.errors import Refused, quote, suggest
from companion.engine.fields import Args, Text
from companion.engine.words import listed

_COLOUR = Text("colours", "A colour", "", limit=20)


def read_dice(
    given: Mapping[str, object],
    awaited: Sequence[DiceRequest] = (),
    known: Sequence[DieKind] = (),
    before: Sequence[Die] = (),
) -> list[Die]:
    """What isn't said of a die is as it was `before` a correction, or else as awaited, or else a d6."""
    faces = given.get("faces")
    if not isinstance(faces, list | tuple) or not 1 <= len(faces) <= MAX_DICE:
        raise Refused(f"A roll is a list of 1 to {MAX_DICE} faces, such as [3, 5].")
    fitting = (
        it for it in awaited if it.count == len(faces) or (it.may_come_in_parts and it.count > len(faces))
    )
    usual = next(fitting, DiceRequest.of(len(faces)))
    named = {kind.name: kind for kind in (*KINDS.values(), *known, *(k for it in awaited for k in it.kinds))}
    kinds, colours = _beside(given, "kinds", len(faces)), _beside(given, "colours", len(faces))
    if usual.drawn and not (kinds or before):
        names = listed(dict.fromkeys(it.name for it in usual.possible_kinds), "or")
        raise Refused(f"Say which dice were drawn. Give 'kinds' beside 'faces', each {names}.")
    dice = []
    for at, (face, old) in enumerate(zip(faces, _originals(faces, before), strict=True)):
        kind = kinds[at] if kinds else old.kind if old else usual.kinds[at].name
        colour = old.colour if old else usual.colours[at] if usual.colours else None
        colour = (_COLOUR.read(colours[at] or "") or None) if colours else colour
        new = old if old and kind == old.kind and _shows(old, face) else _kind(kind, named).showing(face)
        read = old or new
        dice.append(replace(new, colour=colour, confidence=read.confidence, box=read.box, doubt=None))
    return dice


def roll_args(dice: Sequence[Die]) -> Args:
    """What `read_dice` reads as these dice."""
    return {
        "faces": [die.symbol or die.face for die in dice],
        "kinds": [die.kind for die in dice],
        "colours": [die.colour for die in dice],
    }


def _originals(faces: Sequence[object], before: Sequence[Die]) -> list[Die | None]:
    """The die that each face corrects: the one in its place, or if dice came or went, one that shows it."""
    if len(faces) == len(before):
        return list(before)
    left = list(before)
    found: list[Die | None] = []
    for face in faces:
        at = next((at for at, die in enumerate(left) if _shows(die, face)), None)
        found.append(None if at is None else left.pop(at))
    return found


def _shows(die: Die, face: object) -> bool:
    return face == die.symbol if isinstance(face, str) else type(face) is int and face == die.face


def _beside(given: Mapping[str, object], name: str, count: int) -> Sequence[object]:
    values = given.get(name)
    if values is not None and not (isinstance(values, list | tuple) and len(values) == count):
        raise Refused(f"{name!r} must be a list as long as 'faces'. Give one for each die, or leave it out.")
    return values or ()


def _kind(name: object, named: Mapping[str, DieKind]) -> DieKind:
    for kind in reversed(list(named.values())):  # the game's own idea of a die comes first
        if isinstance(name, str) and kind.name.casefold() == name.strip().casefold():
            return kind
    raise Refused(f"{quote(name)} is not a kind of die. {suggest(name, named)}")
