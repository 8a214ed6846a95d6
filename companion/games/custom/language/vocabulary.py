"""The names that a game file gives, and the value that each stands for in a sum."""

from collections.abc import Iterator

from msgspec import Struct

from companion.engine.errors import quote
from companion.games.custom.language.definition import AskDef, Definition, Mistake, Place
from companion.games.custom.language.words import Key, Names, Scanner, key

OF_STRIPS = ("ticked", "locked", "strip points")
BUILT_IN = ("round", "players", "dice", "standing", "blanks", "filled", "points", "rows above", *OF_STRIPS)
EVERYONE = "*"  # as a term's owner: the total over the players who are still in
DICE_FUNCTIONS = ("sum", "thrown", "alike", "run", "highest", "lowest", "count", "at least")
_FORM_KEYS = ("play", "action", "seat", "thrown", "players")  # sent beside the answers to asks


class Term(Struct, frozen=True):
    """One value of a sum, with the sign that joins it on.

    `kind` is number, brackets, power, a function, track (shared), own (a player's track), against (one
    kept against each opponent), deck, "own deck", hand, row, strip, option, "asked number",
    "asked track", or one of `BUILT_IN` or `DICE_FUNCTIONS`.
    """

    kind: str
    id: str = ""
    sign: str = "+"
    number: int = 0
    args: "tuple[Sum, ...]" = ()
    owner: str = ""  # the ask whose player it belongs to
    word: str = ""  # an option's name, or the symbol that is counted
    colour: str = ""


Sum = tuple[Term, ...]


class Vocabulary:
    """A game's own names win over the built-in words, so no name is forbidden."""

    def __init__(self, file: Definition) -> None:
        self.tracks = Names("track", file.track)
        self.decks = Names("deck", file.deck)
        self.rolls = Names("roll", file.roll)
        self.rows = Names("row", file.row)
        self.strips = Names("strip", file.strip)
        self.phases = Names("phase", file.phase)
        self.dice = Names("die", file.die)
        self.asks = Names("ask", _distinct_asks(file), _FORM_KEYS)
        self.symbols = {key(face): face for die in file.die for face in die.faces}
        self.cards = {key(card.name): key(card.name) for deck in file.deck for card in deck.card}
        self.asked_players, self.asked_cards = self._asked("player"), self._asked("card")
        decks = self.decks.ids.items()
        own = {name: Term("own deck" if self.decks[it].each_player else "deck", it) for name, it in decks}
        own |= {name: self.track(it) for name, it in self.tracks.ids.items()}
        for place, name, term in self._newer_values(file):
            if own.setdefault(key(name), term) != term:
                raise Mistake(f"{quote(name)} names two things. Rename one.", place)
        self.values = {key(word): Term(word) for word in (*BUILT_IN, *DICE_FUNCTIONS)} | own
        self._longest = max(
            map(len, [*self.values, *self.rolls.ids, *self.asks.ids, *self.symbols, *self.cards])
        )

    def scan(self, text: str) -> Scanner:
        return Scanner(text, self._longest)

    def track(self, track: str) -> Term:
        it = self.tracks[track]
        return Term("against" if it.against else "own" if it.each_player else "track", track)

    def track_named(self, name: str) -> str:
        if key(name) not in self.tracks.ids:
            raise self.tracks.unknown(name)
        return self.tracks.ids[key(name)]

    def is_on_or_off(self, term: Term) -> bool:
        """Whether it is a condition by itself."""
        if term.kind in ("track", "own"):
            return self.tracks[term.id].kind != "counter"
        if term.kind == "asked number":
            return self.asks[term.id].kind == "yes or no"
        return term.kind == "option" or (term.kind == "row" and self.rows[term.id].tick)

    def ask_id(self, ask: AskDef) -> str:
        return self.asks.ids[key(ask.name)]

    def _asked(self, kind: str) -> dict[Key, str]:
        return {name: it for name, it in self.asks.ids.items() if self.asks[it].kind == kind}

    def _newer_values(self, file: Definition) -> Iterator[tuple[Place, str, Term]]:
        for at, (row, it) in enumerate(self.rows):
            yield ("row", at, "name"), it.name, Term("row", row)
        for at, (strip, made) in enumerate(self.strips):
            yield ("strip", at, "name"), made.name, Term("strip", strip)
        for place, ask in all_asks(file):
            if ask.kind in ("number", "yes or no", "track"):
                kind = "asked track" if ask.kind == "track" else "asked number"
                yield (*place, "name"), ask.name, Term(kind, self.ask_id(ask))
            for option in ask.among if ask.kind == "option" else ():
                yield (*place, "from"), option, Term("option", self.ask_id(ask), word=option)


def all_asks(file: Definition) -> Iterator[tuple[Place, AskDef]]:
    yield from ((("ask", n), ask) for n, ask in enumerate(file.ask))
    for at, action in enumerate(file.action):
        yield from ((("action", at, "ask", n), ask) for n, ask in enumerate(action.ask))


def deciding_ask(asks: tuple[AskDef, ...], ask: AskDef) -> tuple[AskDef, list[str | int | bool]] | None:
    """The earlier ask that an `only_if` is about, and the answers to it that bring this one on."""
    named = set(map(key, ask.only_if))
    for it in asks[: asks.index(ask)] if named else ():
        if it.kind == "yes or no" and named == {key(it.name)}:
            return it, [True]
        if it.kind == "option" and named <= set(map(key, it.among)):
            return it, [option for option in it.among if key(option) in named]
    return None


def _distinct_asks(file: Definition) -> list[AskDef]:
    """Several actions may ask for a "Victim", so long as each means the same kind of thing by it."""
    first: dict[Key, AskDef] = {}
    for place, ask in all_asks(file):
        if (earlier := first.setdefault(key(ask.name), ask)).kind != ask.kind:
            raise Mistake(f"Elsewhere {quote(ask.name)} is asked for as a {earlier.kind}. Rename one.", place)
    return list(first.values())
