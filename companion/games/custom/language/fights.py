"""A file's [fight] table, checked and with its names looked up."""

from functools import lru_cache

from msgspec import Struct

from companion.engine.errors import quote
from companion.games.custom.language.definition import FightDef, Mistake
from companion.games.custom.language.rulebook import Rulebook
from companion.games.custom.language.usage import terms_of, usages
from companion.games.custom.language.words import key

_MAX_TRACKS = 12  # for each player; 48 players' worth are stored at every step and sent to every phone


class FightRules(Struct, frozen=True):
    """The tracks and the roll are ids."""

    health: str
    full: str | None
    order: str | None
    roll: str | None
    figures: list[str]  # asked for beside health
    hideable: list[str]
    checks: list[str]  # the rolls that are never damage or healing
    begins: str | None  # a phase's name


@lru_cache(maxsize=8)
def fight_rules(book: Rulebook) -> FightRules:
    """For a file with a [fight]. Raises `Mistake` if it can't be played."""
    it = book.file.fight
    assert it
    _check_the_rest(book)
    health, full = _counter(book, it.health, "health"), it.full and _counter(book, it.full, "full")
    figures = [_counter(book, name, "figures") for name in it.figures]
    if len({health, full, *figures}) < 2 + len(figures):
        raise Mistake("Name each track once in health, full and figures.", ("fight",))
    if book.tracks[health].most:
        raise Mistake(
            "In a fight, name the most with full, and take most off the track.", ("fight", "health")
        )
    shown = {term.id for usage in usages(book) if usage.public for term in terms_of(book, usage)}
    if shown & {health, full}:
        cause = "It can be hidden, so it can't be named in a roll's dice, an order or a text that all see."
        raise Mistake(cause, ("fight", "health"))
    own = [track for track, made in book.tracks if made.each_player and made.kind == "counter"]
    order = _order(book)
    roll = _roll(book, it, order)
    checks = [*(_roll_named(book, name, "checks") for name in it.checks), *filter(None, [roll])]
    hideable = [track for track in own if track not in shown]
    return FightRules(
        health, full, order, roll, figures, hideable, checks, it.begins and _shared_phase(book, it.begins)
    )


def _check_the_rest(book: Rulebook) -> None:
    file = book.file
    for_seats = {
        "a score sheet": file.row,
        "strips": file.strip,
        "teams": file.teams,
        "cards that are kept": any(it.keep for it in file.deck),
        "a deck for each player": any(it.each_player for it in file.deck),
        "secret tracks": any(it.secret for it in file.track),
        "tracks against each opponent": any(it.against for it in file.track),
    }
    if found := next((what for what, has in for_seats.items() if has), None):
        raise Mistake(f"A game with a fight can't have {found}. Leave one of them out.", ("fight",))
    if sum(each for each, _ in book.phase_groups) > 1:
        raise Mistake(
            "In a fight each has one turn a round. Put the each_player phases together.", ("fight",)
        )
    if sum(it.each_player for it in file.track) > _MAX_TRACKS:
        raise Mistake(f"A game with a fight has up to {_MAX_TRACKS} tracks for each player.", ("fight",))


def _counter(book: Rulebook, name: str, place: str) -> str:
    try:
        track = book.track_named(name)
    except Mistake as mistake:
        raise Mistake(str(mistake), ("fight", place)) from None
    if not book.tracks[track].each_player or book.tracks[track].kind != "counter":
        raise Mistake(f"{quote(name)} must be a counter with each_player = true.", ("fight", place))
    return track


def _shared_phase(book: Rulebook, name: str) -> str:
    for phase in book.file.phase:
        if key(phase.name) == key(name) and not phase.each_player:
            return phase.name
    raise Mistake(f"{quote(name)} must be a phase, without each_player.", ("fight", "begins"))


def _order(book: Rulebook) -> str | None:
    for at, phase in enumerate(book.file.phase):
        if phase.order:
            terms = book.sum(phase.order)
            if len(terms) > 1 or (terms[0].kind, terms[0].sign, terms[0].owner) != ("own", "+", ""):
                cause = "In a fight the order is one track of each player's, so that anyone can be moved."
                raise Mistake(cause, ("phase", at, "order"))
            return terms[0].id
    return None


def _roll(book: Rulebook, it: FightDef, order: str | None) -> str | None:
    roll = it.roll and _roll_named(book, it.roll, "roll")
    if roll and not order:
        raise Mistake("This is the roll that decides the order. Give a phase an order.", ("fight", "roll"))
    return roll


def _roll_named(book: Rulebook, name: str, place: str) -> str:
    if key(name) not in book.rolls.ids:
        raise Mistake(str(book.rolls.unknown(name)), ("fight", place))
    return book.rolls.ids[key(name)]
