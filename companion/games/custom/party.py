"""The characters of a fight: their figures, their own saved rolls, and what the next evening keeps."""

from collections.abc import Iterator, Mapping

from companion.engine import Choice, Choices, Number, Offer, Refused, Text, offer, parse_notation, step_name
from companion.engine.notation import MAX_LENGTH
from companion.engine.state import Task
from companion.games.common import saved_rolls
from companion.games.custom.language.fights import fight_rules
from companion.games.custom.state import (
    CustomPlay,
    CustomState,
    about,
    book,
    everyone,
    player,
    seats,
    shown,
    step,
)

MAX_OWN_ROLLS = 8
MOST = 99_999  # in a form, where the track has no max
_MAX_REMEMBERED = 100  # characters, and owners of rolls
_RESERVED = ("name", "count", "hidden", "rolled_for", "play")  # of the form that adds units, and of its step


def offers(play: CustomPlay) -> Iterator[Offer]:
    state, rules = play.state, fight_rules(book(play))
    fields = [_party_field(play, seat, it) for seat in seats(play) for it in (rules.health, *rules.figures)]
    yield offer(set_party, "Set up the party", *fields, icon="people", folded=True, rare=True)
    who = Choices("who", "Whose", [Choice(it, player(play, it) or "You") for it in everyone(play)])
    dice = Text("dice", "Dice, such as d20+5 or 1d8+3", limit=MAX_LENGTH, example="1d8+3")
    name = Text("name", "Name", "", limit=30)
    yield offer(save_own_roll, "Save a roll", who, name, dice, folded=True, rare=True, quiet=True)
    if every := list({it.value: it for who in everyone(play) for it in rolls_of(play, who)}.values()):
        yield offer(remove_own_roll, "Remove", Choices("roll", "Roll", every), rare=True, quiet=True)
        yield offer(roll_own, "Roll", Choices("roll", "Roll", every), rare=True, quiet=True)
    for at, it in enumerate(rolls_of(play, state.turn) if state.turn else (), 1):
        yield offer(roll_own, it.label, name=f"roll_own:{at}", given={"roll": it.value}, seat=state.turn)


def rolls_of(play: CustomPlay, who: str) -> list[Choice]:
    own = play.state.own_rolls.get(_owner(play, who), {})
    return [Choice(f"{who}.{name}", name, note=None if name == it else it) for name, it in own.items()]


def figure_field(
    play: CustomPlay, track: str, name: str, label: str = "", usual: int | None = None
) -> Number:
    """Health must be given, and must leave them standing."""
    it, is_health = book(play).tracks[track], track == fight_rules(book(play)).health
    top = max(MOST, it.min) if it.max is None else it.max
    low = min(top, it.min + is_health)
    usual = usual if is_health or usual is not None else it.start
    start = None if usual is None else max(low, min(top, usual))
    return Number(f"{name}_" if name in _RESERVED else name, label or it.name, low, top, start)


def track_of_field(name: str) -> str:
    return name.removesuffix("_")


def write(play: CustomPlay, who: str, figures: Mapping[str, int]) -> None:
    """Health given alone is full health. Tracks that the file no longer has are passed over."""
    rules = fight_rules(book(play))
    full = {rules.full: figures[rules.health]} if rules.full and rules.health in figures else {}
    for track, value in {**full, **figures}.items():
        if it := play.tracks.get(f"{who}.{track}"):
            play.state.move_track(f"{who}.{track}", value - it.value)


@step
def set_party(play: CustomPlay, **given: int) -> None:
    """A character whose full health is left as it was keeps their wounds."""
    rules = fight_rules(book(play))
    play.say("Set up the party")
    for seat in seats(play):
        figures = {it: given[f"{seat}.{it}"] for it in (rules.health, *rules.figures)}
        play.say(about(play, seat, ", ".join(f"{book(play).tracks[t].name} {n}" for t, n in figures.items())))
        if figures[rules.health] == play.tracks[f"{seat}.{rules.full or rules.health}"].value:
            del figures[rules.health]
        write(play, seat, figures)
        play.state.party.pop(_owner(play, seat), None)


@step
def save_own_roll(play: CustomPlay, who: str, name: str, dice: str) -> None:
    own, dice = play.state.own_rolls.setdefault(_owner(play, who), {}), parse_notation(dice).text
    own[name or dice] = dice
    if len(own) > MAX_OWN_ROLLS:
        raise Refused(f"Each has up to {MAX_OWN_ROLLS} saved rolls. Remove one first.")
    play.say(about(play, who, f"Saved the roll {saved_rolls.label(name or dice, dice)}"))


@step
def remove_own_roll(play: CustomPlay, roll: str) -> None:
    who, name = roll.split(".", 1)
    del play.state.own_rolls[_owner(play, who)][name]
    play.say(about(play, who, f"Removed the roll {name}"))


@step
def roll_own(play: CustomPlay, roll: str) -> None:
    who, name = roll.split(".", 1)
    if not (dice := play.state.own_rolls.get(_owner(play, who), {}).get(name)):
        play.say(f"The roll {name} is no longer there")
        return
    notation, label = parse_notation(dice), saved_rolls.label(name, dice)
    pool = play.throw_notation(
        notation, lambda it: about(play, who, f"Throw {it} for {label}"), icon="dice", seat=shown(play, who)
    )
    play.say(about(play, who, f"{label}: {notation.working(pool)}"))


def inherit(play: CustomPlay, earlier: CustomState) -> None:
    """The saved kinds and rolls, and each character's figures for the form that sets up the party."""
    state, rules = play.state, fight_rules(book(play))
    kept = [it for it in (rules.health, rules.full, *rules.figures) if it]
    party = dict(earlier.party)
    for seat, name in [(it.id, it.label.casefold()) for it in earlier.seats] or [("p1", "")]:
        if tracks := {it: found.value for it in kept if (found := earlier.tracks.get(f"{seat}.{it}"))}:
            party.setdefault(name, tracks)  # one that is still there was never set up in that play
    state.party = dict(list(party.items())[-_MAX_REMEMBERED:])
    owners = {*state.party, *(it.name.casefold() for it in earlier.kinds)}
    state.own_rolls = {name: dict(it) for name, it in earlier.own_rolls.items() if name in owners}
    state.kinds = list(earlier.kinds)
    state.master_has_secrets = any(it.hidden for it in state.kinds)


def carry_over(play: CustomPlay, last: CustomState) -> None:
    """For Play again: the characters as that play left them."""
    last = last.copy()
    for name in [it.label.casefold() for it in last.seats] or [""]:
        last.party.pop(name, None)
    inherit(play, last)
    play.state.agenda.append(Task(step_name(bring_the_party)))  # after set-up


@step
def bring_the_party(play: CustomPlay) -> None:
    """Those who were down get up at full health, or a party that fell would lose again at once."""
    rules = fight_rules(book(play))
    for seat in seats(play):
        figures = play.state.party.pop(_owner(play, seat), {})
        if figures.get(rules.health, 0) <= book(play).tracks[rules.health].min:
            figures.pop(rules.health, None)
            figures |= {rules.health: figures[rules.full]} if rules.full and rules.full in figures else {}
        write(play, seat, figures)
    play.say("The party carries on from the last play")


def _owner(play: CustomPlay, who: str) -> str:
    """Units of one kind share their rolls."""
    unit = play.state.unit_of.get(who)
    return (unit.kind if unit else player(play, who)).casefold()


def _party_field(play: CustomPlay, seat: str, track: str) -> Number:
    rules = fight_rules(book(play))
    source = rules.full or track if track == rules.health else track
    usual = play.state.party.get(_owner(play, seat), {}).get(source, play.tracks[f"{seat}.{source}"].value)
    return figure_field(
        play, track, f"{seat}.{track}", about(play, seat, book(play).tracks[track].name), usual
    )
