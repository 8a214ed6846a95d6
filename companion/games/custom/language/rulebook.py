"""A game file's parts by id, with its sentences parsed once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import groupby, takewhile

from companion.engine import Choice, DieKind, Refused
from companion.games.common.seating import MAX_PLAYERS
from companion.games.common.strips import Strip, read_boxes
from companion.games.custom.language.combinations import Combinations
from companion.games.custom.language.definition import (
    ActionDef,
    AskDef,
    CardDef,
    DeckDef,
    Definition,
    Mistake,
    PhaseDef,
    Place,
    RowDef,
    StripDef,
)
from companion.games.custom.language.dice import OPEN_END, TableRow, Throw, parse_throw, table_row
from companion.games.custom.language.formulas import (
    Formulas,
    Template,
    names_a_player,
    reads_other_players,
    sides,
    terms_in,
)
from companion.games.custom.language.icons import face_icons
from companion.games.custom.language.sentences import DECK_VERBS, Effect, Grammar
from companion.games.custom.language.vocabulary import EVERYONE, Term, Vocabulary
from companion.games.custom.language.words import Names, key

_SOME = 6  # stands for a sum when a roll's dice are checked before there is a play


class Rulebook(Vocabulary):
    def __init__(self, file: Definition) -> None:
        super().__init__(file)
        self.file = file
        self.players = _players("-".join(file.players))
        self.die_kinds = {
            key(it.name): DieKind(it.name, it.faces, face_icons(it), it.face_values) for it in file.die
        }
        self.printed_strips = {strip: _strip(it, at) for at, (strip, it) in enumerate(self.strips)}
        self._formulas = Formulas(self)
        self._grammar = Grammar(self, self._formulas)
        self._effects: dict[str, Effect] = {}
        self.summaries: dict[tuple[str, ...], str] = {}  # effects in words, kept by prose.py
        self.card_choices: dict[str, dict[str, Choice]] = {}  # these two by deck and card, kept by hands.py
        self.card_costs: dict[str, dict[str, dict[str, int]]] = {}
        self._faces = {deck: {card.name: card for card in it.card} for deck, it in self.decks}
        self.printed = {deck: it.printed for deck, it in self.decks}
        self.boxes = [(row, it) for row, it in self.rows if not (it.equals or it.tick or it.adds)]
        # Each of these is worked out once, most of them as the file is proofread.
        self.condition = cache(self._formulas.condition)
        self.sum = cache(self._formulas.sum)
        self.template = cache(self._template)
        self.cost = cache(self._cost)
        self.dice_of = cache(self._dice_of)
        self.table = cache(self._table)
        self.combinations = cache(lambda roll: Combinations(self.rolls[roll].scores))
        self.is_personal = cache(self._is_personal)
        self.is_about_a_player = cache(self._is_about_a_player)
        self.touches_a_secret = cache(self._touches_a_secret)
        self.condition_names_a_player = cache(lambda when: names_a_player(self.condition_terms(when)))
        self._brought_on = cache(self._sentences_of)

    @cached_property
    def actions(self) -> Names[ActionDef]:
        """The file's own, and then a button for each roll or deck that nothing in the file uses."""
        used = {(it.verb, it.id) for _, sentence in self.sentences() for it in self.effects(sentence)}
        used |= {("roll", self.opening_roll(it) or "") for it in self.file.phase}
        spare = [
            ActionDef(name=f"Roll {it.name}", do=(f"roll {it.name}",), icon=it.icon or "dice")
            for roll, it in self.rolls
            if ("roll", roll) not in used
        ]
        spare += [it for deck, made in self.decks if ("draw", deck) not in used for it in _deck_buttons(made)]
        taken = {key(action.name) for action in self.file.action}
        return Names("action", [*self.file.action, *(it for it in spare if key(it.name) not in taken)])

    @cached_property
    def spare_actions(self) -> set[str]:
        return set(list(self.actions.by_id)[len(self.file.action) :])

    @cached_property
    def secret_actions(self) -> set[str]:
        """Those that would give a secret away by being offered."""
        return {action for action, it in self.actions if self.names_a_secret(self._needs(it))}

    @cached_property
    def phases_of(self) -> dict[str, set[str]]:
        """The names of the phases that each action names."""
        named = {key(it.name): it.name for it in self.file.phase}
        return {action: {named[key(name)] for name in it.phase} for action, it in self.actions}

    @cached_property
    def phase_groups(self) -> list[tuple[bool, list[PhaseDef]]]:
        """Neighbouring phases, and whether they make up a player's turn."""
        return [(each, list(group)) for each, group in groupby(self.file.phase, lambda it: it.each_player)]

    @cached_property
    def phases_that_roll(self) -> set[str]:
        effects = ((it.name, effect) for it in self.file.phase for do in it.do for effect in self.effects(do))
        return {name for name, effect in effects if effect.verb == "roll"}

    @cached_property
    def decks_paid_in_secret(self) -> set[str]:
        costs = ((deck, self.cost(card.cost)) for deck, it in self.decks for card in it.card)
        return {deck for deck, cost in costs if self.names_a_secret(map(self.track, cost))}

    @cached_property
    def rounds_wait_for_all(self) -> bool:
        """Whether a player's points for a round hang on the others' boxes."""
        rows = [it for _, it in self.rows if it.each_round]
        sums = (self.sum(text) for it in rows for text in (it.equals, it.worth) if text)
        terms = [
            *terms_in(*sums),
            *(term for it in rows if it.equals for term in self.condition_terms(it.when)),
        ]
        return any(map(reads_other_players, terms))

    @cached_property
    def summed_rows(self) -> dict[str, list[str]]:
        """By row, those that `rows above` adds up: not hidden ones, tie-breaks or other such totals."""
        found, above = {}, list[str]()
        for row, it in self.rows:
            found[row] = list(above)
            above += [] if it.hidden or it.on_tie or self.is_total(it) else [row]
        return found

    @cached_property
    def score_row(self) -> str | None:
        """The worked-out row that is the score, if one is."""
        rows = (row for row, it in self.rows if it.equals and key(it.name) == key(self.file.score))
        return next(rows, None)

    @cached_property
    def can_come_back(self) -> bool:
        """Whether going out hangs on nothing but a player's own tracks and rows."""
        terms = (term for it in self.file.out for term in self.condition_terms(it.when))
        own = ("own", "against", "row", "strip", "number", "asked number", "option")
        return all(it.kind in own and it.owner != EVERYONE for it in terms)

    @cached_property
    def _phases_with_actions(self) -> set[str]:
        return {name for names in self.phases_of.values() for name in names}

    def sentences(self) -> Iterator[tuple[Place, str]]:
        """Every sentence of effects, and where it stands."""
        return (((*place, n), it) for place, do in self.sentence_lists() for n, it in enumerate(do))

    def sentence_lists(self) -> Iterator[tuple[Place, tuple[str, ...]]]:
        yield ("setup",), self.file.setup
        for at, deck in enumerate(self.file.deck):
            yield from ((("deck", at, "card", n, "do"), card.do) for n, card in enumerate(deck.card))
        for at, roll in enumerate(self.file.roll):
            yield from ((("roll", at, "on", row), do) for row, do in roll.on.items())
            yield from ((("roll", at, "do"), roll.do), (("roll", at, "bust"), roll.bust))
        yield from ((("phase", at, "do"), it.do) for at, it in enumerate(self.file.phase))
        yield from ((("action", at, "do"), it.do) for at, it in enumerate(self.file.action))

    def effect(self, sentence: str) -> Effect:
        """The first effect of a sentence, or of what is left of one."""
        if sentence not in self._effects:
            effects = list(self._grammar.effects(sentence))
            self._effects.update(zip([sentence, *(it.rest for it in effects)], effects, strict=False))
        return self._effects[sentence]

    def effects(self, sentence: str) -> Iterator[Effect]:
        while sentence:
            yield (effect := self.effect(sentence))
            sentence = effect.rest

    def is_total(self, row: RowDef) -> bool:
        return bool(row.equals) and any(it.kind == "rows above" for it in terms_in(self.sum(row.equals)))

    def face(self, deck: str, card: str) -> CardDef:
        return self._faces[deck].get(card) or CardDef(name=card)

    def deck_of(self, ask: AskDef) -> str:
        return self.decks.ids[key(ask.among[0])]

    def is_from_a_hand(self, ask: AskDef) -> bool:
        return ask.kind == "card" and self.decks[self.deck_of(ask)].keep

    def card_names(self, deck: str) -> list[str]:
        """Each once, with those that only an effect brings in."""
        return list(dict.fromkeys([*self._faces[deck], *self.printed[deck]]))

    def tracks_of(self, ask: AskDef) -> list[str]:
        """By default, every player's own counter that isn't hidden."""
        own = ((track, it) for track, it in self.tracks if it.each_player and it.kind == "counter")
        usual = [track for track, it in own if not (it.hidden or it.against)]
        return [self.tracks.ids[key(name)] for name in ask.among] or usual

    def waits(self, phase: PhaseDef) -> bool:
        """A phase with only effects goes by without a tap."""
        stops = phase.text or phase.button or phase.limit or phase.until or phase.must_act or phase.throw
        return bool(stops or phase.name in self._phases_with_actions or not phase.do)

    def opening_roll(self, phase: PhaseDef) -> str | None:
        return self.rolls.ids.get(key(phase.throw or ""))

    def first_roll(self, action: ActionDef) -> str | None:
        first = next((it for sentence in action.do for it in self.effects(sentence)), None)
        return first.id if first and first.verb == "roll" else None

    def fixed_throw(self, roll: str) -> Throw | None:
        """A roll's dice, unless they depend on a sum. Raises `Mistake` if they make no sense either way."""
        throw = self.some_throw(roll)
        return throw if len(self.dice_of(roll)) == 1 else None

    def some_throw(self, roll: str) -> Throw:
        written = "".join(it if isinstance(it, str) else str(_SOME) for it in self.dice_of(roll))
        try:
            return parse_throw(written, self.die_kinds)
        except Refused as refusal:
            raise Mistake(str(refusal), ("dice",)) from None

    def condition_terms(self, when: str) -> list[Term]:
        return list(terms_in(*sides(self.condition(when)))) if when else []

    def names_a_secret(self, terms: Iterable[Term]) -> bool:
        return any(
            self.tracks[it.id].secret
            if it.kind == "own"
            else it.kind == "asked card" and self.decks[it.id].secret
            for it in terms
        )

    def _needs(self, action: ActionDef) -> Iterator[Term]:
        """What decides whether an action is offered, and what its button and form show."""
        yield from map(self.track, self.cost(action.cost))
        yield from self.condition_terms(action.when)
        yield from terms_in(*self.template(action.name), *self.template(action.text))
        for ask in action.ask:
            yield from (it for it in self.condition_terms(ask.when) if it.kind != "asked track")
            yield from terms_in(self.sum(ask.min), self.sum(ask.max))
            if self.is_from_a_hand(ask):
                yield Term("asked card", self.deck_of(ask))
            elif ask.kind == "track":
                yield from map(self.track, self.tracks_of(ask))

    def _template(self, text: str) -> Template:
        """Braces were plain text in the first format."""
        return self._formulas.template(text) if self.file.format > 1 else (text,)

    def _cost(self, parts: tuple[str, ...]) -> dict[str, int]:
        return dict(sum((Counter(self._grammar.cost(part)) for part in parts if part), Counter[str]()))

    def _dice_of(self, roll: str) -> Template:
        """A sum alone is that many d6."""
        written = str(self.rolls[roll].dice)
        try:
            terms = self.sum(written)
        except Mistake:
            if not re.search(r"[\d{%]", written):
                raise
            return self._formulas.template(written)
        return (written,) if written.isdecimal() else ("", terms)

    def _table(self, roll: str) -> list[tuple[TableRow, tuple[str, ...]]]:
        it = self.rolls[roll]
        throw = None if it.step or it.cup else self.fixed_throw(roll)
        possible = throw.span(it.read) if throw else (-OPEN_END, OPEN_END)
        several, rows = not throw or throw.request.count > 1, []
        cup = [self.die_kinds[key(name)] for name in it.cup]
        symbols = [
            face
            for kind in dict.fromkeys(cup or self.some_throw(roll).request.kinds)
            for face in kind.symbols
        ]
        for written, do in it.on.items():
            try:
                rows.append((table_row(written, possible, several_dice=several, symbols=symbols), do))
            except Mistake as mistake:
                raise Mistake(str(mistake), ("on", written)) from None
        return rows

    def _is_about_a_player(self, action: str) -> bool:
        """Whether an action, or the rolls and cards that it brings on, need to know who takes it."""
        it = self.actions[action]
        if names_a_player(self._needs(it)) or any(
            self.is_from_a_hand(ask) or (ask.kind == "player" and not ask.anyone) for ask in it.ask
        ):
            return True
        waiting, seen = list(it.do), set[tuple[str, str]]()
        while waiting:
            if self.is_personal(sentence := waiting.pop()):
                return True
            for effect in takewhile(lambda it: it.verb not in ("everyone", "as"), self.effects(sentence)):
                if effect.verb == "others":
                    return True
                if effect.verb in ("roll", "draw") and (source := (effect.verb, effect.id)) not in seen:
                    seen.add(source)
                    waiting += self._brought_on(*source)
        return False

    def _touches_a_secret(self, action: str) -> bool:
        """Whether an action's answers could reach a secret track, even by way of a roll or a card."""
        waiting, seen = list(self.actions[action].do), set[tuple[str, str]]()
        while waiting:
            for effect in self.effects(waiting.pop()):
                terms = (*effect.terms, *terms_in(*self.template(effect.words)))
                if self.names_a_secret(it for it in terms if it.kind == "own"):
                    return True
                if effect.verb in ("roll", "draw") and (source := (effect.verb, effect.id)) not in seen:
                    seen.add(source)
                    waiting += self._brought_on(*source)
        return action in self.secret_actions

    def _sentences_of(self, verb: str, source: str) -> set[str]:
        if verb == "draw":
            return {sentence for card in self.decks[source].card for sentence in card.do}
        roll = self.rolls[source]
        return {sentence for do in (*roll.on.values(), roll.do, roll.bust) for sentence in do}

    def _is_personal(self, sentence: str) -> bool:
        """Whether a sentence needs to know which player it is about."""
        for effect in self.effects(sentence):
            if effect.verb in ("everyone", "others", "as"):
                return False
            if effect.verb in ("give", "take", "discard asked", "tick"):
                return True
            if effect.verb in DECK_VERBS and self.decks[effect.id].each_player:
                return True
            if effect.verb in ("draw", "discard") and self.decks[effect.id].keep:
                return True
            shown = self.dice_of(effect.id) if effect.verb == "roll" else self.template(effect.words)
            if names_a_player([*effect.terms, *terms_in(*shown)]):
                return True
        return False


def _players(written: str) -> range:
    span = re.fullmatch(r"([0-9])(?:\s*(?:[-–]|to)\s*([0-9]))?", written.casefold())
    if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MAX_PLAYERS:
        raise Mistake(f'Must be a number from 1 to {MAX_PLAYERS}, or a range such as "2-4".', ("players",))
    return range(int(span[1]), int(span[2] or span[1]) + 1)


def _strip(it: StripDef, at: int) -> Strip:
    try:
        return Strip(it.name, read_boxes(", ".join(it.boxes)), it.colour, it.in_order, it.locks)
    except Refused as refusal:
        raise Mistake(str(refusal), ("strip", at, "boxes")) from None


def _deck_buttons(deck: DeckDef) -> Iterator[ActionDef]:
    yield ActionDef(name=f"Draw from {deck.name}", do=(f"draw {deck.name}",), icon=deck.icon or "deck")
    yield ActionDef(name=f"Reshuffle {deck.name}", do=(f"shuffle {deck.name}",), icon="shuffle")
