"""Every place where a file writes a formula or a sentence, and which values make sense in each."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from companion.engine.errors import quote
from companion.games.custom.language.definition import ActionDef, Definition, Mistake, Place, RollDef
from companion.games.custom.language.formulas import sides, terms_in
from companion.games.custom.language.proofread_sheets import misplaced
from companion.games.custom.language.rulebook import Rulebook
from companion.games.custom.language.vocabulary import DICE_FUNCTIONS, EVERYONE, OF_STRIPS, Term

NO_ROUNDS = "A game without phases has no rounds. Add a [[phase]]."
Form = Literal["sentence", "condition", "sum", "template", "dice"]


class Usage(Struct, frozen=True):
    place: Place
    form: Form
    text: str
    asked: tuple[str, ...] | None = ()  # an action's asks that have an answer here; None for any
    public: bool = False  # every phone shows what comes of it


def usages(book: Rulebook) -> Iterator[Usage]:
    """Those that are left empty are passed over, except an ending's condition."""
    endings = ("win", "lose", "out")
    return (it for it in _all(book) if it.text or (it.place[0] in endings and it.form == "condition"))


def terms_of(book: Rulebook, usage: Usage) -> list[Term]:
    match usage.form:
        case "condition":
            return list(terms_in(*sides(book.condition(usage.text))))
        case "sum":
            return list(terms_in(book.sum(usage.text)))
        case "template":
            return list(terms_in(*book.template(usage.text)))
        case "dice":
            return list(terms_in(*book.dice_of(list(book.rolls.by_id)[int(usage.place[1])])))
    return [
        term for it in book.effects(usage.text) for term in (*it.terms, *terms_in(*book.template(it.words)))
    ]


def check_usage(book: Rulebook, usage: Usage) -> None:
    terms = terms_of(book, usage)
    asks = {it.owner for it in terms} | {it.id for it in terms if it.kind.startswith(("asked", "option"))}
    if usage.form == "sentence":
        asks |= _check_sentence(book, usage.text)
    answered = {*map(book.ask_id, book.file.ask), *(usage.asked or ()), "", EVERYONE}
    if usage.asked is not None and (unasked := sorted(asks - answered)):
        name = quote(book.asks[unasked[0]].name)
        raise Mistake(f"{name} has no answer here. Use it in the 'do' of the action that asks for it.")
    seen_by_others = terms if usage.public else [it for it in terms if it.owner and usage.form != "sentence"]
    if book.names_a_secret(it for it in seen_by_others if it.kind == "own"):
        raise Mistake("This would show a secret track to other players. Leave it out.")
    for term in dict.fromkeys(terms):
        if (
            cause := _missing(book, term, usage)
            or _circular(book, term, usage.place)
            or misplaced(book, term, usage.place)
        ):
            raise Mistake(cause)


def _check_sentence(book: Rulebook, sentence: str) -> set[str]:
    """Gives the asks that its verbs name."""
    effects = list(book.effects(sentence))
    if sum(effect.verb in ("everyone", "others") for effect in effects) > 1:
        raise Mistake("A sentence takes one 'everyone' or 'others'. Make it two sentences.")
    if not book.phases and any(effect.verb == "end phase" for effect in effects):
        raise Mistake("The game has no phase to end. Add a [[phase]].")
    for it in effects:
        gives = it.verb == "give" and it.target and it.target.kind == "asked card"
        ask = it.target.id if gives and it.target else it.id if it.verb == "discard asked" else None
        if ask and not book.is_from_a_hand(book.asks[ask]):
            raise Mistake("Only a card from a hand is given or discarded. Give the deck keep = true.")
    return {it.id for it in effects if it.verb in ("as", "give", "take", "discard asked")}


def _missing(book: Rulebook, term: Term, usage: Usage) -> str | None:
    """What a value needs, that the file hasn't got."""
    place, rolls = usage.place, book.file.roll
    match term.kind:
        case "dice" if place[0] != "roll" or (usage.form != "sentence" and place[-1] != "result"):
            return "'dice' has a value only in the rows of a [[roll]]. Keep it in a track from there."
        case "round" if not book.phases:
            return NO_ROUNDS
        case "hand" if not book.decks[term.id].keep:
            return f"Nobody holds cards of {book.decks[term.id].name}. Give the deck keep = true."
        case "blanks" | "filled" if not book.rows:
            return f"{term.kind!r} counts the boxes of a score sheet. Add a [[row]]."
        case kind if kind in OF_STRIPS and not book.strips:
            return f"{kind!r} is about strips of boxes. Add a [[strip]]."
        case "points" if not any(roll.scores for roll in rolls):
            return "'points' is what dice set aside are worth. Give a [[roll]] its scores, or add a track."
        case kind if kind in DICE_FUNCTIONS and not rolls:
            return f"{kind!r} reads the last throw, and the game has none. Add a [[roll]]."
    return None


def _circular(book: Rulebook, term: Term, place: Place) -> str | None:
    """Why a value can't stand in a strip: it would take itself to work out."""
    if place[0] == "strip" and place[-1] == "scores" and term.kind in ("row", "strip points"):
        return "A strip's score can't use rows or 'strip points', since those may use it."
    return None


def _all(book: Rulebook) -> Iterator[Usage]:
    file = book.file
    for place, sentence in book.sentences():
        own = _asks(book, file.action[int(place[1])]) if place[0] == "action" else ()
        yield Usage(place, "sentence", sentence, None if place[0] in ("roll", "deck") else own)
    for at, roll in enumerate(file.roll):
        yield Usage(("roll", at, "dice"), "dice", str(roll.dice), None, public=True)
        yield from _of_a_roll(("roll", at), roll)
    for at, row in enumerate(file.row):
        yield from _keys(("row", at), row, public=True, scores="sum", adds="sum", equals="sum")
        yield from _keys(("row", at), row, public=True, when="condition", forced="condition")
        yield from _keys(
            ("row", at), row, public=True, worth="sum", min="sum", max="sum", only_if="condition"
        )
        yield from _keys(("row", at), row, public=True, check="condition", warning="template")
        yield Usage(("row", at, "secret"), "condition", row.secret if isinstance(row.secret, str) else "")
    yield from _on_the_boards(book.file)
    for at, phase in enumerate(file.phase):
        yield from _keys(("phase", at), phase, when="condition", until="condition")
        yield from _keys(("phase", at), phase, public=True, order="sum", text="template")
    for at, action in enumerate(file.action):
        yield from _keys(("action", at), action, when="condition", text="template")
        yield from _keys(("action", at), action, public=True, name="template")
        for n, ask in enumerate(action.ask):
            yield from _keys(("action", at, "ask", n), ask, min="sum", max="sum")
            yield Usage(("action", at, "ask", n, "when"), "condition", ask.when, (book.ask_id(ask),))
    for kind in ("win", "lose", "out"):
        for at, ending in enumerate(getattr(file, kind)):
            yield from _keys((kind, at), ending, when="condition", text="template", most="sum", fewest="sum")
    yield Usage(("score",), "sum", file.score)
    yield from (Usage(("tie_break", at), "sum", it) for at, it in enumerate(file.tie_break))
    yield Usage(("teams",), "sum", file.teams)
    yield Usage(("low_wins",), "condition", file.low_wins if isinstance(file.low_wins, str) else "")


def _of_a_roll(place: Place, roll: RollDef) -> Iterator[Usage]:
    yield Usage((*place, "result"), "sum", roll.result if roll.step else "", None, public=True)
    yield from (Usage((*place, "armies", n), "sum", it, None, True) for n, it in enumerate(roll.armies))
    if damage := roll.damage:
        for key in ("health", "fixed", "dice"):
            yield Usage((*place, "damage", key), "sum", getattr(damage, key), None, public=True)
        yield Usage((*place, "damage", "halved"), "condition", damage.halved, None, public=True)
    for n, step in enumerate(roll.step):
        for key in ("needs", "reroll", "six_adds"):
            yield Usage((*place, "step", n, key), "sum", getattr(step, key), None, public=True)
        yield Usage((*place, "step", n, "six_skips"), "condition", step.six_skips, None, public=True)


def _on_the_boards(file: Definition) -> Iterator[Usage]:
    for at, track in enumerate(file.track):
        yield from _keys(("track", at), track, public=True, when="condition")
    for at, strip in enumerate(file.strip):
        yield from _keys(("strip", at), strip, public=True, when="condition", last_when="condition")
        yield from _keys(("strip", at), strip, public=True, scores="sum")
        for key, sums in (("anyone_ticks", strip.anyone_ticks), ("thrower_ticks", strip.thrower_ticks)):
            yield from (Usage(("strip", at, key, n), "sum", it, public=True) for n, it in enumerate(sums))


def _keys(place: Place, table: object, *, public: bool = False, **forms: Form) -> Iterator[Usage]:
    return (Usage((*place, key), form, getattr(table, key, ""), (), public) for key, form in forms.items())


def _asks(book: Rulebook, action: ActionDef) -> tuple[str, ...]:
    return tuple(map(book.ask_id, action.ask))
