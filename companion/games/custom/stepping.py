"""Throwing a roll's steps, each with the dice that the one before passed on."""

from collections import Counter
from functools import reduce

from companion.engine import DiceRequest, Die, Pool, counted, listed
from companion.engine.dice import MAX_DICE
from companion.games.custom import tracks
from companion.games.custom.language.damage import MOST_DICE, Damage
from companion.games.custom.language.definition import RollDef
from companion.games.custom.language.icons import icon_for
from companion.games.custom.language.steps import MOST_ADDED, Step
from companion.games.custom.scope import Scope
from companion.games.custom.state import CustomPlay, about, book, shown


def steps_of(roll: RollDef, scope: Scope) -> tuple[Step, ...]:
    return tuple(
        Step(
            scope.number(it.needs),
            scope.number(it.reroll),
            max(0, min(MOST_ADDED, scope.number(it.six_adds))),
            bool(it.six_skips) and scope.allows(it.six_skips),
            it.saves,
        )
        for it in roll.step
    )


def damage_of(play: CustomPlay, roll: RollDef, scope: Scope) -> Damage | None:
    if not (it := roll.damage):
        return None
    health = max(1, scope.number(it.health))
    lost = play.tracks[book(play).track_named(it.wounded)].value if it.wounded else 0
    dice, halved = max(0, min(MOST_DICE, scope.number(it.dice))), bool(it.halved) and scope.allows(it.halved)
    return Damage(health, scope.number(it.fixed), dice, halved, max(0, min(health - 1, lost)))


def attack(play: CustomPlay, roll: RollDef, dice: int, scope: Scope, seat: str | None) -> int | None:
    """Throws the steps and the damage. Gives the roll's result, or `None` if it had to be left out."""
    if (count := _get_through(play, roll, dice, scope, seat)) is None:
        return None
    wounded = ""
    if damage := damage_of(play, roll, scope):
        if damage.is_thrown and count * damage.dice > MAX_DICE:
            play.say(f"{roll.name} was left out: it needs over {MAX_DICE} dice for damage. Split it in two.")
            return None
        count, lost = divmod(_do_damage(play, roll, damage, count, seat), damage.health)
        wounded = f". A wounded model has {damage.health - lost} of {damage.health} left" if lost else ""
        if roll.damage and roll.damage.wounded:
            track = book(play).track_named(roll.damage.wounded)
            tracks.change(play, track, None, lost - play.tracks[track].value)
    result = scope.with_dice(count).number(roll.result)
    play.head(about(play, seat, f"{roll.name[0].upper()}{roll.name[1:]}: {result}{wounded}"))
    return result


def _do_damage(play: CustomPlay, roll: RollDef, damage: Damage, wounds: int, seat: str | None) -> int:
    """Gives all that the unit has lost. The order counts, as damage doesn't spill over to the next model."""
    amounts = [min(damage.amounts)] * wounds
    if wounds and damage.is_thrown:
        each = f"{damage.dice if damage.dice > 1 else ''}D{3 if damage.halved else 6}"
        each += f"{damage.fixed:+}" if damage.fixed else ""
        text = "They count from left to right, or in the order that you tap them." if wounds > 1 else ""
        dice = _ask(play, roll, wounds * damage.dice, f" for damage, {each} a wound", text, seat)
        faces = (pool := Pool(dice)).faces
        amounts = [damage.of(faces[at : at + damage.dice]) for at in range(0, len(faces), damage.dice)]
        play.state.dice = pool
        play.say(about(play, seat, f"Damage: {listed(map(str, amounts))}"))
    return reduce(damage.after, amounts, damage.lost)


def _get_through(play: CustomPlay, roll: RollDef, dice: int, scope: Scope, seat: str | None) -> int | None:
    """How many get through, or `None` if the roll had to be left out."""
    skipping, so_far = 0, ""
    for written, step in zip(roll.step, steps_of(roll, scope), strict=True):
        if dice > MAX_DICE:
            play.say(
                f"{roll.name} was left out: it needs over {MAX_DICE} dice {written.name}. Split it in two."
            )
            return None
        faces = [1] * dice  # where nothing is thrown, every face does the same
        if dice and step.is_thrown:
            faces = _faces(play, roll, step, dice, f"{step.needs} or more {written.name}", so_far, seat)
        passed = [step.passes_on(face) for face in faces]
        going_on, past = sum(it for it, _ in passed), sum(it for _, it in passed)
        if dice:
            so_far = _outcome(written.name, step, faces, going_on, past)
            play.say(about(play, seat, so_far))
        dice, skipping = going_on + skipping, past
    return dice + skipping


def _faces(
    play: CustomPlay, roll: RollDef, step: Step, count: int, aim: str, so_far: str, seat: str | None
) -> list[int]:
    """As they stand after any re-roll."""
    first = _ask(play, roll, count, f", {aim}", f"{so_far}." if so_far else roll.text, seat)
    dice = tuple(it for it in first if not step.is_rerolled(it.face))
    if missed := Counter(sorted(it.face for it in first if step.is_rerolled(it.face))):
        text = f"They are for the {listed(f'{it}s' for it in missed)}."
        dice += _ask(play, roll, missed.total(), f" again, {aim}", text, seat)
    play.state.dice = Pool(dice)
    return [it.face for it in dice]


def _ask(
    play: CustomPlay, roll: RollDef, count: int, aim: str, text: str, seat: str | None
) -> tuple[Die, ...]:
    request = DiceRequest.of(count)
    title = about(play, seat, f"Throw {request.in_words()}{aim}")
    return play.throw(
        request, title, text=text or None, icon=icon_for(roll, "dice"), seat=shown(play, seat)
    ).dice


def _outcome(name: str, step: Step, faces: list[int], going_on: int, past: int) -> str:
    """As "To hit: 17 of 30 made it. 17 dice go on"."""
    made = (
        f"{sum(it >= step.needs for it in faces)} of {len(faces)} made it" if step.is_thrown else "no throw"
    )
    skipped = f", and {counted(past, 'six skips', 'sixes skip')} a step" if past else ""
    return f"{name[0].upper()}{name[1:]}: {made}. {counted(going_on, 'die goes', 'dice go')} on{skipped}"
