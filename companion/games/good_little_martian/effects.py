"""What a card's Use action, Prepare action or Repair function does, in the words that its lesson offers."""

from collections.abc import Callable

from companion.engine import Choice, Choices, Fact, Field, Number
from companion.games.good_little_martian import decks, grid, repair, resources, targeting, thrust
from companion.games.good_little_martian.cards import NAMES, OWNERS
from companion.games.good_little_martian.lessons import DIE_EFFECTS, EFFECTS, MOST
from companion.games.good_little_martian.state import (
    EARTH,
    FACES,
    MARS,
    RESOURCES,
    Amounts,
    Mission,
    counted,
)

DIE_FACES = [Choice(face, str(face), f"die-{face}") for face in FACES]
_LABELS = {it.value: it.label for it in DIE_EFFECTS + EFFECTS}
_ON_THE_DIE = {it.value for it in DIE_EFFECTS}


def cost(fact: Fact) -> Amounts:
    if fact["effect"] == "told":
        return {kind: -fact[kind] for kind in RESOURCES if fact[kind] < 0}
    return {fact["costs"]: fact["cost"]} if "cost" in fact else {}


def needs_the_die(fact: Fact) -> bool:
    return fact["effect"] in _ON_THE_DIE


def summary(fact: Fact) -> str:
    words = {
        "resources": f"Gives {resources.describe(resources.amounts(fact))}",
        "draw": f"Draws {counted(fact.get('count', 1), 'card')}",
        "move-ship": f"Moves the ship {fact.get('count', 1)}",
        "other": fact.get("reminder") or "Played by hand",
    }.get(fact["effect"], _LABELS[fact["effect"]])
    return f"{words}, for {resources.describe(cost(fact))}" if cost(fact) else words


def ask_result(play: Mission, card: str) -> Fact:
    """For a card left untaught: a fact that serves this once."""
    fields: list[Field] = [
        Number(kind, kind.title(), -min(MOST, play.tracks[kind].value), MOST, 0, kind) for kind in RESOURCES
    ]
    if OWNERS[card] == EARTH:
        fields.append(Number("thrust", "Kept for Thrust", 0, MOST, 0, "thrust"))
    if play.state.reacting:
        fields.append(Choices("die", "The die now shows", DIE_FACES, play.state.die))
    title, text = f"What did {NAMES[card]} change?", "Do anything else that it says by hand."
    return play.ask("tell_result", title, *fields, text=text, seat=OWNERS[card]) | {"effect": "told"}


def perform(play: Mission, card: str, fact: Fact) -> None:
    if needs_the_die(fact) and not play.state.reacting:
        play.say("The die is already resolved, so nothing happens")
    else:
        _EFFECTS[fact["effect"]](play, card, fact)


def set_die(play: Mission, face: int) -> None:
    play.say(f"The die {'stays on' if face == play.state.die else 'is now'} {face}")
    play.state.die = face


def _told(play: Mission, card: str, fact: Fact) -> None:
    resources.gain(play, {kind: fact[kind] for kind in RESOURCES if fact[kind] > 0})
    thrust.keep(play, fact.get("thrust", 0))
    if "die" in fact:
        set_die(play, fact["die"])


def _resources(play: Mission, card: str, fact: Fact) -> None:
    if OWNERS[card] == MARS:
        resources.gain(play, resources.amounts(fact))
    elif some := resources.amounts(fact):
        play.then(thrust.share_out, some=some)


def _draw(play: Mission, card: str, fact: Fact) -> None:
    for seat in (MARS, EARTH):
        if fact["who"] in (seat, "both"):
            decks.draw(play, seat, fact["count"])


def _move_target(play: Mission, card: str, fact: Fact) -> None:
    play.say(f"The target moves {targeting.steer(play, targeting.open_ways(play))}")


def _centre_target(play: Mission, card: str, fact: Fact) -> None:
    targeting.put(play, grid.CENTRE)
    play.say("The target goes back to the centre")


def _on_a_malfunction(play: Mission, card: str, fact: Fact) -> None:
    verb = fact["effect"].removesuffix("-malfunction")
    line = [Choice(it, NAMES[it]) for it in play.piles["malfunctions"].known if it not in play.state.ignored]
    if not line:
        play.say(f"There is no malfunction to {verb}")
        return
    which = play.choose("which", f"{verb.title()} which malfunction?", line, icon="malfunction", seat=MARS)
    if verb == "repair":
        repair.mend(play, which)
    elif verb == "discard":
        play.move("malfunctions", "mars-discard", which)
    else:
        play.state.ignored.append(which)
    play.say(f"{NAMES[which]} is {verb.removesuffix('e')}ed")


def _other(play: Mission, card: str, fact: Fact) -> None:
    chore = f"Do by hand what {NAMES[card]} says" + (f": {fact['reminder']}" if fact.get("reminder") else "")
    play.say(chore)
    play.state.chores.append(chore)


def _re_roll(play: Mission, card: str, fact: Fact) -> None:
    set_die(play, *play.roll(1, "Throw the die again", text=f"{NAMES[card]} re-rolls it.", icon="re-roll"))


def _change_die(play: Mission, card: str, fact: Fact) -> None:
    die = play.state.die or 1
    allowed = {"nudge-die": (die - 1, die + 1), "flip-die": (7 - die,), "set-die": FACES}[fact["effect"]]
    faces = [face for face in DIE_FACES if face.value in allowed]
    set_die(play, play.choose("new_face", f"Change the {die} to what?", faces, seat=OWNERS[card]))


def _ignore(play: Mission, card: str, fact: Fact) -> None:
    play.state.ignored.append(fact["effect"].removeprefix("ignore-"))
    play.say(f"{NAMES[card]} {_LABELS[fact['effect']].lower()}")


_EFFECTS: dict[str, Callable[[Mission, str, Fact], None]] = {
    "told": _told,
    "resources": _resources,
    "draw": _draw,
    "move-target": _move_target,
    "centre-target": _centre_target,
    "move-ship": lambda play, card, fact: thrust.fly(play, fact["count"]),
    "other": _other,
    "re-roll": _re_roll,
    **dict.fromkeys(("repair", "discard-malfunction", "ignore-malfunction"), _on_a_malfunction),
    **dict.fromkeys(("nudge-die", "flip-die", "set-die"), _change_die),
    **dict.fromkeys(("ignore-roll", "ignore-storms", "ignore-drift"), _ignore),
}
