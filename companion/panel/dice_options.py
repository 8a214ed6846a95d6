"""Entering, keeping and correcting dice with the buttons. These need a display to show which die is meant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from companion.engine import DiceRequest, Die, DieKind, Pool, counted
from companion.engine.dice import D6, KINDS
from companion.engine.typed_dice import roll_args
from companion.panel.options import Option, use_or_drop
from companion.table.fates import NOT_THEIRS
from companion.table.view import RollView, View

MAX_TO_KEEP_FROM = 8  # dice; more have too many ways to step through


def about_waiting_roll(view: View, roll: RollView) -> list[Option]:
    use, drop = use_or_drop(roll)
    doubted = [at for at, die in enumerate(roll.dice) if die.doubt or len(roll.dice) == 1]
    if kept := unmarked_keeping(view, roll):
        answers = [replace(kept[0], is_default=True), *kept[1:]]
    elif roll.dice and does_not_fit(roll):
        return [replace(correcting(view, roll), is_default=True), drop]
    elif roll.dice:
        others = [it for at in doubted[:1] for it in _faces(view, roll, at) if not it.is_default]
        answers = [replace(use, label="Use the roll"), *others]
    else:
        return [replace(drop, is_default=True), *throwing(view)]
    return [*answers, correcting(view, roll), drop]


def does_not_fit(roll: RollView) -> bool:
    """Its faces aren't in doubt, so it waits because the game can't use it as it is."""
    return roll.sure and roll.fate == "unsure"


def just_shown(view: View) -> RollView | None:
    """The throw that the game has left aside while it wants another, until the next move."""
    roll = view.last_roll
    return roll if roll and roll.fate == "shown" and view.wanted and roll.at >= view.log[0].at else None


def lending(view: View) -> list[Option]:
    roll = just_shown(view)
    if not (roll and (roll.reason or "").startswith(NOT_THEIRS)):
        return []
    args = {"roll": roll.id, **roll_args(roll.dice)}
    return [Option("Use the lent dice", "correct_roll", args, dice=tuple(roll.dice))]


def unmarked_keeping(view: View, roll: RollView) -> list[Option]:
    """The dice that may have been kept, when the rest were thrown and nobody said which."""
    pool = view.pool
    if not (pool and does_not_fit(roll)):
        return []
    count = len(pool.unlocked) - len(roll.dice)
    return [it for it in keeping(view, "Kept") if len(it.marked) == count > 0]


def keeping(view: View, verb: str = "Keep") -> list[Option]:
    pool = view.pool
    if not pool or not pool.is_open or view.result or (view.asking and not view.awaiting_dice):
        return []
    ways = _every_way_to_keep(pool) if view.keeps is None else view.keeps
    return [
        Option(f"{verb} {_shown(pool, way)}", "keep_dice", {"dice": list(way)}, dice=pool.dice, marked=way)
        for way in ways
        if _shown(pool, way) != _shown(pool, pool.kept)
    ]


def throwing(view: View) -> list[Option]:
    """For a table with no camera, or no dice. The way that the last roll came is first."""
    if view.result or not (view.wanted or view.open_table):
        return []
    ways = [Option("Roll for me", "roll_for_me")]
    if view.wanted:
        entering = Option("Enter the roll", "roll", opens=partial(_next_die, view.wanted, ()))
        ways.insert(bool(view.last_roll and view.last_roll.source == "digital"), entering)
    return ways


def correcting(view: View, roll: RollView) -> Option:
    return Option("Correct the roll", "correct_roll", opens=partial(_which_die, view, roll))


def _every_way_to_keep(pool: Pool) -> list[tuple[int, ...]]:
    """One for each set of faces. Matching dice come first, as the likeliest to be kept."""
    free = pool.unlocked if len(pool.unlocked) <= MAX_TO_KEEP_FROM else []
    ways = {_shown(pool, way): way for count in range(len(free)) for way in combinations(free, count)}
    return sorted(
        ways.values(), key=lambda way: (-pool.only(way).most_alike, len(way), -pool.only(way).total)
    )


def _shown(pool: Pool, positions: Sequence[int]) -> str:
    return " ".join(sorted((pool.dice[at].shows for at in positions), key=lambda it: (len(it), it))) or "none"


def _next_die(wanted: DiceRequest, entered: tuple[Die, ...]) -> list[Option]:
    at = len(entered)
    kinds = dict.fromkeys(wanted.in_cup) if at >= wanted.count - wanted.drawn else [wanted.kinds[at]]
    colour = wanted.colours[at] if wanted.colours else None
    sides = [die for kind in kinds for die in _sides(kind, colour)]
    start = entered[-1] if entered and entered[-1] in sides else sides[0]
    found = []
    for die in sides:
        dice = (*entered, die)
        face = " ".join(filter(None, [colour, die.kind if die.kind != "d6" else "", die.shows]))
        option = Option(
            f"Die {at + 1} of {wanted.count}: {face}" if wanted.count > 1 else f"It is {face}",
            "roll",
            roll_args(dice),
            is_default=die == start,
            opens=partial(_next_die, wanted, dice) if len(dice) < wanted.count else None,
            dice=dice,
            marked=(at,),
        )
        found.append(option)
    return found


def _which_die(view: View, roll: RollView) -> list[Option]:
    dice = tuple(roll.dice)
    first = next((at for at, die in enumerate(dice) if die.doubt), 0)
    labels = [*(f"Change the {die.shows}" for die in dice), "Add a die"]
    return [
        Option(
            label,
            "correct_roll",
            is_default=at == first,
            opens=partial(_faces_or_none, view, roll, at),
            dice=dice,
            marked=(at,),
        )
        for at, label in enumerate(labels)
    ]


def _faces_or_none(view: View, roll: RollView, at: int) -> list[Option]:
    removal = replace(_correction(roll, at, None, "It is no die"), dice=tuple(roll.dice))
    return [*_faces(view, roll, at), *[removal] * (at < len(roll.dice) and len(roll.dice) > 1)]


def _faces(view: View, roll: RollView, at: int) -> Iterator[Option]:
    """From the face that was read, upwards and round."""
    read = roll.dice[min(at, len(roll.dice) - 1)] if roll.dice else Die(1)
    kinds = KINDS | {it.name: it for it in view.die_kinds}
    sides = _sides(kinds.get(read.kind, D6), read.colour)
    start = next((n for n, die in enumerate(sides) if die.shows == read.shows), 0)
    for die in sides[start:] + sides[:start]:
        option = _correction(roll, at, die, f"It is {die.shows}")
        dice = (*roll.dice[:at], die, *roll.dice[at + 1 :])
        yield replace(option, is_default=die is sides[start], dice=dice)


def _correction(roll: RollView, at: int, die: Die | None, label: str) -> Option:
    args = {"roll": roll.id, "die": at, "face": (die.symbol or die.face) if die else None}
    args |= {"kind": die.kind} if die else {}
    if not (later := roll.undoes.count):
        return Option(label, "correct_roll", args, marked=(at,))
    warning = f"This may undo {counted(later, 'later move')}."
    return Option(label, "correct_roll", args | {"undo_later": True}, warning, marked=(at,))


def _sides(kind: DieKind, colour: str | None) -> list[Die]:
    return [kind.showing(face, colour) for face in dict.fromkeys(kind.symbols) or kind.faces]
