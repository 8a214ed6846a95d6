"""The mistakes that a roll in steps, a battle and a cup can have."""

from companion.engine.errors import quote, suggest
from companion.games.custom.language.definition import Mistake, RollDef
from companion.games.custom.language.rulebook import Rulebook
from companion.games.custom.language.words import key

_MAX_KINDS = 4
_MAX_DRAWN = 5


def check_roll(book: Rulebook, roll: str, it: RollDef) -> None:
    if len(it.armies) not in (0, 2):
        raise Mistake('Give two sums, the attacker\'s first: ["Attackers", "Defenders"].', ("armies",))
    if it.result != "dice" and not it.step:
        raise Mistake("A result is what a roll's steps come to. Add a [[roll.step]].", ("result",))
    _damage(book, it)
    _apart(book, roll, it)
    if (it.again or it.returns or it.busts_at) and not it.cup:
        raise Mistake("again, returns and busts_at are for dice from a cup. Add cup.Green = 6.")
    if not (it.step or it.cup):
        return
    if (it.step and it.cup) or it.throws > 1 or it.scores or it.tally or it.read != "sum":
        raise Mistake("Steps and a cup go with neither each other nor throws, scores, tally or read.")
    if roll in map(book.opening_roll, book.file.phase):
        raise Mistake(f"It can't be a phase's throw. Give the phase do = \"roll {it.name}\".")
    if it.cup:
        _cup(book, it)
    elif not all(part.isdecimal() for part in book.dice_of(roll) if isinstance(part, str) and part):
        raise Mistake("Steps take six-sided dice. Give only their number, or a sum.", ("dice",))


def _apart(book: Rulebook, roll: str, it: RollDef) -> None:
    if it.apart and (it.throws > 1 or len(set(book.some_throw(roll).request.colours)) < 2):
        cause = 'Dice that are thrown apart have one throw, and two colours or more: "3 red, 2 white".'
        raise Mistake(cause, ("apart",))


def _damage(book: Rulebook, it: RollDef) -> None:
    if not (damage := it.damage):
        return
    if not it.step:
        raise Mistake(
            "Damage is done by the dice that get through a roll's steps. Add a [[roll.step]].", ("damage",)
        )
    if damage.wounded:
        if key(damage.wounded) not in book.tracks.ids:
            raise Mistake(str(book.tracks.unknown(damage.wounded)), ("damage", "wounded"))
        track = book.tracks[book.track_named(damage.wounded)]
        if track.each_player or track.kind != "counter":
            raise Mistake("Name a counter that the players share.", ("damage", "wounded"))


def _cup(book: Rulebook, it: RollDef) -> None:
    for name in it.cup:
        if key(name) not in book.die_kinds:
            raise Mistake(str(book.dice.unknown(name)), ("cup", name))
    if len(it.cup) > _MAX_KINDS:
        raise Mistake(f"A cup holds up to {_MAX_KINDS} kinds of dice.", ("cup",))
    if not (str(it.dice).isdecimal() and int(it.dice) <= min(_MAX_DRAWN, sum(it.cup.values()))):
        raise Mistake(
            f"Say how many to throw: up to {_MAX_DRAWN}, and no more than the cup holds.", ("dice",)
        )
    if len(it.busts_at) > 1:
        raise Mistake("Name one face that busts.", ("busts_at",))
    faces = [face for name in it.cup for face in book.die_kinds[key(name)].symbols]
    for place, named in (("again", it.again), ("returns", it.returns), ("busts_at", tuple(it.busts_at))):
        for face in named:
            if face.casefold() not in map(str.casefold, faces):
                raise Mistake(f"No die in the cup shows {quote(face)}. {suggest(face, faces)}", (place,))
