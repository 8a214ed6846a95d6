"""Monsters and units: players with no seat and no rank, who come and go by the handful."""

import re
from collections.abc import Iterator
from itertools import count, islice

from msgspec.structs import replace

from companion.engine import Choice, Choices, Number, Offer, Refused, Seat, Text, listed, offer, yes_no
from companion.engine.errors import quote, suggest
from companion.engine.state import MASTER, NAME_LIMIT
from companion.games.common import seating
from companion.games.custom import board, order, party, players, rounds
from companion.games.custom.language.definition import MAX_UNITS
from companion.games.custom.language.fights import fight_rules
from companion.games.custom.state import CustomPlay, CustomState, Kind, Unit, book, player, shown, step

MAX_KINDS = 30
_NAME = Text("name", "Name", limit=NAME_LIMIT - 4, example="Goblin")
# As "Goblin x4" or "4x Goblin". A small x must stand apart from the name, since "Lynx 2" is one.
_COUNT = re.compile(r"(?:\s*×\s*|\s+x\s*)(\d+)$|^(\d+)\s*(?:×\s*|x\s+)")


def offers(play: CustomPlay, word: str) -> Iterator[Offer]:
    """`word` is the file's for one of them."""
    state, rules = play.state, fight_rules(book(play))
    kinds = Choices("kind", "Which", [Choice(it.name, it.name) for it in state.kinds])
    if room := MAX_UNITS - len(state.seatless):
        many = Number("count", "How many", 1, room, 1)
        figures = [party.figure_field(play, it, it) for it in (rules.health, *rules.figures)]
        hide = yes_no("hidden", "Only the game master sees its figures", False)
        label = f"Add {'an' if word[0].casefold() in 'aeiou' else 'a'} {word}"
        yield offer(
            add_units,
            label,
            _NAME,
            many,
            *figures,
            hide,
            *_who_rolls(play),
            folded=True,
            rare=True,
            quiet=True,
        )
        if state.kinds:
            yield offer(add_saved_units, "Add a saved one", kinds, many, folded=True, rare=True, quiet=True)
    if state.kinds:
        yield offer(forget_kind, f"Forget a saved {word}", kinds, folded=True, rare=True)
    if state.seatless:
        who = several(state.seatless[0].id)
        yield offer(remove_units, "Remove", who, rare=True, quiet=True)
        hidden = yes_no("hidden", "Hidden")
        yield offer(hide_units, "Hide", who, hidden, rare=True, quiet=True, secret=True, seat=MASTER.id)


def _who_rolls(play: CustomPlay) -> Iterator[Choices]:
    """It opens on the last answer."""
    if roll := fight_rules(book(play)).roll:
        usual = next((it.rolled_for for it in play.state.kinds), True)
        choices = [Choice(True, "The companion"), Choice(False, "I do")]
        yield Choices("rolled_for", f"Who rolls its {book(play).rolls[roll].name}", choices, usual)


def several(example: str) -> Text:
    return Text("who", "Their ids, with spaces between", limit=400, example=example)


def picked(who: str, among: list[str]) -> list[str]:
    ids = list(dict.fromkeys(who.replace(",", " ").split())) or [who]
    for it in ids:
        if it not in among:
            raise Refused(f"{quote(it)} is nobody that this can be done to. {suggest(it, among)}")
    return ids


@step
def add_units(
    play: CustomPlay, name: str, count: int, hidden: bool, rolled_for: bool = False, **figures: int
) -> None:
    state = play.state
    name, count = _split_count(name, count, room=MAX_UNITS - len(state.seatless))
    kind = Kind(name, {party.track_of_field(field): it for field, it in figures.items()}, hidden, rolled_for)
    _bring_in(play, kind, count)
    state.kinds = [kind, *(it for it in state.kinds if it.name.casefold() != name.casefold())]
    if len(state.kinds) > MAX_KINDS:
        play.say(f"{state.kinds.pop().name} is no longer saved, since only the last {MAX_KINDS} are")


@step
def add_saved_units(play: CustomPlay, kind: str, count: int) -> None:
    _bring_in(play, next(it for it in play.state.kinds if it.name == kind), count)


@step
def forget_kind(play: CustomPlay, kind: str) -> None:
    play.state.kinds = [it for it in play.state.kinds if it.name != kind]
    play.say(f"{kind} is no longer saved")


@step
def remove_units(play: CustomPlay, who: str) -> None:
    state = play.state
    gone = picked(who, list(state.unit_of))
    play.say(f"Removed {listed(player(play, it) for it in gone)}")
    with players.leaving(play, gone):
        state.seatless = [it for it in state.seatless if it.id not in gone]
        state.unit_of = {unit: it for unit, it in state.unit_of.items() if unit not in gone}
        state.out = [it for it in state.out if it not in gone]
        board.lay_out(play)


@step
def hide_units(play: CustomPlay, who: str, hidden: bool) -> None:
    """The saved kind is hidden with it, or adding another would give its figures away."""
    state = play.state
    units = picked(who, list(state.unit_of))
    for it in (state.unit_of[unit] for unit in units):
        it.hidden = hidden
        state.kinds = [replace(kind, hidden=hidden) if kind.name == it.kind else kind for kind in state.kinds]
    board.lay_out(play)
    play.say(f"{'Hid' if hidden else 'Showed'} the figures of {listed(player(play, it) for it in units)}")


def forget_hidden(state: CustomState) -> None:
    """In an export, hidden figures become 1, since 0 would knock their units out."""
    state.kinds = [
        replace(it, figures=dict.fromkeys(it.figures, 1)) if it.hidden else it for it in state.kinds
    ]
    for track in state.tracks.values():
        if track.keeper and not track.value and track.seat not in state.out:
            track.add(1)


def _split_count(name: str, many: int, room: int) -> tuple[str, int]:
    """The kind's name and how many there are, where the name as typed may hold the number."""
    found = _COUNT.search(name)
    if not (found and (kind := _COUNT.sub("", name, count=1))):
        return name, many
    written = int(found[1] or found[2])
    if many not in (1, written):
        raise Refused(f"The name says {written}, and How many says {many}. Give the number once.")
    if not 1 <= written <= room:
        raise Refused(f"There is room for {room} more. Give a number from 1 to {room}.")
    return kind, written


def _bring_in(play: CustomPlay, kind: Kind, many: int) -> None:
    state, stage = play.state, rounds.stage(play)
    if not state.seats:
        seating.join(state, seating.stand_in_name(1))
    new = [Seat(f"u{state.last_unit + n}", it) for n, it in enumerate(_names(play, kind.name, many), 1)]
    state.last_unit += many
    state.seatless += new
    state.unit_of |= {it.id: Unit(kind.name, new[0].id, kind.hidden, kind.rolled_for) for it in new}
    state.order += [it.id for it in new] if state.order else []
    board.lay_out(play)
    for it in new:
        party.write(play, it.id, kind.figures)
    # No figures, since the game master may yet hide them.
    play.say(f"{kind.name} ×{many} joined" if many > 1 else f"{new[0].label} joined")
    rounds.stand_at(play, stage)
    state.turn = shown(play, stage[1])
    order.roll_to_join(play, [it.id for it in new], in_a_turn=bool(stage[1]))
    rounds.resume(play)


def _names(play: CustomPlay, name: str, many: int) -> list[str]:
    """One of a kind has no number."""
    state = play.state
    taken = {it.label.casefold() for it in (*state.everyone, *state.left)}
    if many == 1 and not {name.casefold(), *(f"{name.casefold()} {n}" for n in range(MAX_UNITS))} & taken:
        return [name]
    numbered = (f"{name} {n}" for n in count(2 if name.casefold() in taken else 1))
    return list(islice((it for it in numbered if it.casefold() not in taken), many))
