"""Finds a game file's mistakes when it is read, so that none turns up in the middle of a play."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.dice import KINDS
from companion.engine.errors import quote, suggest
from companion.games.custom.language import workload
from companion.games.custom.language.combinations import MAX_SET_ASIDE
from companion.games.custom.language.definition import (
    MAX_CARDS,
    AskDef,
    DeckDef,
    LossDef,
    Mistake,
    Place,
    RollDef,
    WinDef,
)
from companion.games.custom.language.dice import Throw
from companion.games.custom.language.fights import fight_rules
from companion.games.custom.language.icons import ICONS, icon_named
from companion.games.custom.language.odds import odds_of_each
from companion.games.custom.language.proofread_boards import check_strip, check_track
from companion.games.custom.language.proofread_rolls import check_roll
from companion.games.custom.language.proofread_sheets import check_row
from companion.games.custom.language.rulebook import Rulebook
from companion.games.custom.language.usage import NO_ROUNDS, check_usage, usages
from companion.games.custom.language.vocabulary import all_asks, deciding_ask
from companion.games.custom.language.words import Names, key, slug

MAX_RESULTS = 60
_PLAIN_ASKS = ("number", "option", "yes or no")


def proofread(book: Rulebook) -> None:
    """Raises `Mistake`."""
    file = book.file
    if not slug(file.name):
        raise Mistake("A game's name needs a letter or a digit.", ("name",))
    for at, track in enumerate(file.track):
        with _at("track", at):
            check_track(book, track)
    for at, (strip, it) in enumerate(book.strips):
        with _at("strip", at):
            check_strip(book, it, book.printed_strips[strip].boxes)
    for at, deck in enumerate(file.deck):
        with _at("deck", at):
            _deck(book, deck)
    for at, row in enumerate(file.row):
        with _at("row", at):
            if row.each_round and not book.phases:
                raise Mistake(NO_ROUNDS, ("each_round",))
            check_row(book, row)
    for place, ask in all_asks(file):
        with _at(*place):
            _ask(book, ask, at_set_up=place[0] == "ask")
    _symbol_dice(book)
    _rolls(book)
    for usage in usages(book):
        with _at(*usage.place, quoting=usage.text):
            check_usage(book, usage)
    _actions(book)
    _endings(book)
    _icons(book)
    if file.fight:
        fight_rules(book)
    workload.check(book)


@contextmanager
def _at(*place: str | int, quoting: str = "") -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        cause = f"In {quote(quoting)}: {mistake}" if quoting else str(mistake)
        raise Mistake(cause, (*place, *mistake.place)) from None


def _deck(book: Rulebook, deck: DeckDef) -> None:
    listed = sum(card.copies for card in deck.card) + 52 * deck.standard
    if not listed and not deck.size:
        raise Mistake("A deck needs cards. Give its size = 52, or list them under [[deck.card]].")
    if listed > MAX_CARDS:
        raise Mistake(f"It has {listed} cards. The most is {MAX_CARDS}.")
    if listed and deck.size not in (None, listed):
        raise Mistake(f"size is {deck.size}, but {listed} cards are listed. Leave size out.", ("size",))
    if deck.secret and not deck.keep:
        raise Mistake("Only cards in a hand can be secret. Add keep = true.", ("secret",))
    changes = deck.lasts or any(card.once or not card.copies for card in deck.card)
    if (deck.each_player or changes) and not deck.is_digital:
        raise Mistake("each_player, lasts, once and copies = 0 are for a deck that the companion deals.")
    if deck.each_player and len(deck.printed) * book.players[-1] > MAX_CARDS:
        raise Mistake(f"The players' decks come to more than {MAX_CARDS} cards. Use fewer.")
    if any(card.reshuffles for card in deck.card) and not book.phases:
        raise Mistake(NO_ROUNDS)
    Names("card", deck.card)
    for at, card in enumerate(deck.card):
        with _at("card", at, "cost"):
            if book.cost(card.cost) and not deck.keep:
                raise Mistake("Only a card that is played from a hand has a cost. Give the deck keep = true.")


def _ask(book: Rulebook, ask: AskDef, *, at_set_up: bool) -> None:
    if at_set_up and ask.kind not in _PLAIN_ASKS:
        raise Mistake(
            "Set-up can ask for a number, an option, or yes or no. Ask the rest in an action.", ("for",)
        )
    wanted = {"card": (1, "one deck"), "option": (2, "two options or more")}
    least, what = wanted.get(ask.kind, (0, ""))
    if len(ask.among) < least or (ask.kind == "card" and ask.among[1:]):
        raise Mistake(f"Name {what} with from = …", ("from",))
    for name in ask.among if ask.kind in ("card", "track") else ():
        names = book.decks if ask.kind == "card" else book.tracks
        if key(name) not in names.ids:
            raise Mistake(str(names.unknown(name)), ("from",))
    if ask.kind == "track" and any(book.tracks[it].against for it in book.tracks_of(ask)):
        raise Mistake("A track that is kept against each opponent can't be asked for.", ("from",))
    if ask.kind == "card" and not book.printed[book.deck_of(ask)]:
        raise Mistake("A card is chosen by its name. List the deck's cards.")
    plain = all(re.fullmatch("-?[0-9]{1,9}", it) for it in (ask.min, ask.max))
    if at_set_up and (ask.when or not plain or int(ask.min) > int(ask.max)):
        raise Mistake("At set-up, min and max are plain numbers, in that order, and there is no 'when'.")
    if ask.kind == "card" and book.asks[book.ask_id(ask)].among[:1] != ask.among:
        raise Mistake(f"Elsewhere {quote(ask.name)} is a card of another deck. Rename one.", ("name",))


def _form(asks: tuple[AskDef, ...]) -> None:
    for at, ask in enumerate(asks):
        if ask.only_if and (ask.kind not in _PLAIN_ASKS or not deciding_ask(asks, ask)):
            cause = "only_if names an earlier yes or no, or options of one earlier ask."
            raise Mistake(f"{cause} It is for a number, an option, or yes or no.", ("ask", at, "only_if"))


def _symbol_dice(book: Rulebook) -> None:
    for at, die in enumerate(book.file.die):
        if len(die.faces) < 2 or die.name.casefold() in KINDS:
            raise Mistake("A die needs two faces or more, and a name other than d4 to d100.", ("die", at))
        if die.icons and len(die.icons) != len(die.faces):
            raise Mistake('Give an icon for each face, with "" for none.', ("die", at, "icons"))
        for face in die.values:
            if face.casefold() not in map(str.casefold, die.faces):
                cause = f"This die has no face {quote(face)}. {suggest(face, die.faces)}"
                raise Mistake(cause, ("die", at, "values"))


def _rolls(book: Rulebook) -> None:
    for at, phase in enumerate(book.file.phase):
        if phase.throw and not book.opening_roll(phase):
            raise Mistake(str(book.rolls.unknown(phase.throw)), ("phase", at, "throw"))
    for at, (roll, it) in enumerate(book.rolls):
        with _at("roll", at):
            with _at("dice", quoting=str(it.dice)):
                book.dice_of(roll)
            if len(it.on) > MAX_RESULTS:
                raise Mistake(f"It has {len(it.on)} rows. The most is {MAX_RESULTS}.", ("on",))
            if (throw := book.fixed_throw(roll)) and not throw.request.count:
                raise Mistake("A roll needs a die or more.", ("dice",))
            if it.throws > 1 and throw and throw.notation and not throw.notation.is_one_throw:
                raise Mistake(
                    "Dice that explode or re-roll can't be kept as well. Leave out throws.", ("dice",)
                )
            check_roll(book, roll, it)
            book.table(roll)
            _tally(it, throw)
            if it.bust and not (it.scores or it.busts_at):
                raise Mistake("A throw busts when none of its dice scores. Add scores.1 = 100.", ("bust",))
            if it.scores:
                if not (throw and throw.request.is_plain and throw.request.count <= MAX_SET_ASIDE):
                    raise Mistake(f"A roll with scores takes 1 to {MAX_SET_ASIDE} ordinary dice.", ("dice",))
                book.combinations(roll)


def _tally(roll: RollDef, throw: Throw | None) -> None:
    if roll.tally and not (throw and 0 < len(odds_of_each(throw, roll.read)) <= MAX_RESULTS):
        cause = f"A tally takes fixed, numbered dice that come to one of up to {MAX_RESULTS} numbers."
        raise Mistake(cause, ("tally",))


def _actions(book: Rulebook) -> None:
    Names("action", book.file.action)
    for at, action in enumerate(book.file.action):
        with _at("action", at, "cost"):
            book.cost(action.cost)
        with _at("action", at):
            Names("ask", action.ask)
            _form(action.ask)
            if action.remembers and book.touches_a_secret(book.actions.ids[key(action.name)]):
                raise Mistake("Its answers may be secret, so they can't be remembered.", ("remembers",))
        for name in action.phase:
            if key(name) not in book.phases.ids:
                raise Mistake(str(book.phases.unknown(name)), ("action", at, "phase"))
    Names("ask", book.file.ask)
    _form(book.file.ask)
    for at, action in enumerate(book.file.action):
        if not (action.phase or action.any_turn or not book.phases or any(map(book.waits, book.file.phase))):
            raise Mistake('No phase stops for it. Say which should, with phase = "…".', ("action", at))


def _endings(book: Rulebook) -> None:
    file = book.file
    kinds: dict[str, tuple[LossDef, ...]] = {"win": file.win, "lose": file.lose, "out": file.out}
    for kind, endings in kinds.items():
        for at, ending in enumerate(endings):
            if ending.at_round_end and not book.phases:
                raise Mistake(NO_ROUNDS, (kind, at, "at_round_end"))
            if ending.at_turn_end and not any(it.each_player for it in file.phase):
                cause = "The game has no turns. Add a [[phase]] with each_player = true."
                raise Mistake(cause, (kind, at, "at_turn_end"))
            if isinstance(ending, WinDef) and ending.most and ending.fewest:
                raise Mistake("A win goes to the most or to the fewest. Keep one.", (kind, at, "fewest"))


def _icons(book: Rulebook) -> None:
    file = book.file
    icons: dict[Place, str | None] = {(): file.icon}
    for kind in ("track", "deck", "roll", "phase", "action"):
        icons |= {(kind, at): it.icon for at, it in enumerate(getattr(file, kind))}
    for at, deck in enumerate(file.deck):
        icons |= {("deck", at, "card", n): card.icon for n, card in enumerate(deck.card)}
    icons = {(*place, "icon"): icon for place, icon in icons.items()}
    for at, die in enumerate(file.die):
        icons |= {("die", at, "icons", n): icon for n, icon in enumerate(die.icons)}
    for place, icon in icons.items():
        if icon and not icon_named(icon):
            raise Mistake(f"There is no icon {quote(icon)}. {suggest(icon, ICONS)}", place)
