"""What was understood from a file, in words. Two spellings of one file give the same lines."""

from collections.abc import Iterator, Sequence

import msgspec

from companion.engine import counted
from companion.engine.fields import describe_args
from companion.files.boxes import Box
from companion.games.custom.game import CustomGame
from companion.games.custom.language.definition import (
    ActionDef,
    AskDef,
    CardDef,
    DeckDef,
    LossDef,
    PhaseDef,
    RowDef,
    StripDef,
    TrackDef,
    WinDef,
)
from companion.games.custom.language.odds import row_odds
from companion.games.custom.language.rulebook import Rulebook


def of_settings(config: msgspec.Struct) -> Iterator[str]:
    """Every setting, whether given or left at its default."""
    for name, value in msgspec.to_builtins(config).items():
        if isinstance(value, dict):
            yield from _table(f"[{name}]", value)
        else:
            yield from (line for table in value for line in _table(f"[[{name}]]", table))


def _table(heading: str, settings: dict[str, object]) -> Iterator[str]:
    yield heading
    for key, value in settings.items():
        shown = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
        yield f"  {key} is not set" if value is None else f"  {key} = {shown}"


def of_box(box: Box) -> Iterator[str]:
    made_up = " It is a made-up sample, which can't be imported." if box.sample else ""
    yield f"A box of {box.game.name}, with {counted(len(box.facts), 'fact')}.{made_up}"
    for key, fact in sorted(box.facts.items()):
        if lesson := box.game.lesson(key, box.facts):
            yield f"  {lesson.title} [{key}]: {describe_args(lesson.fields, fact)}"


def of_game(game: CustomGame) -> Iterator[str]:
    book, file = game.book, game.book.file
    fewest = f"{book.players[0]} to " if len(book.players) > 1 else ""
    yield f"The game {game.name} ({game.id}), for {fewest}{counted(book.players[-1], 'player')}."
    yield from _section("Set-up", [*map(_ask, file.ask), *file.setup])
    yield from _section("Tracks", [_track(it) for it in file.track])
    if fight := file.fight:
        yield from _section(
            "Fight", [f"Each {fight.unit} is a player with no seat. Damage comes off {fight.health}"]
        )
    yield from _section("Decks", [line for it in file.deck for line in _deck(book, it)])
    yield from _section("Dice", [_line(it.name, ", ".join(it.faces)) for it in file.die])
    yield from _section("Sheet", [_row(it) for it in file.row])
    yield from _section("Strips", [_strip(it) for it in file.strip])
    yield from _section("Rolls", [line for roll, _ in book.rolls for line in _roll(book, roll)])
    yield from _section("Each round", [_phase(book, it) for it in file.phase])
    yield from _section("Actions", [_action(book, it) for _, it in book.actions])
    yield from _section(
        "The end",
        [
            *(_ending(it, "Out") for it in file.out),
            *(_ending(it, "Lost") for it in file.lose),
            *(_ending(it, "Won") for it in file.win),
        ],
    )
    yield from _section("Score", [file.score] if file.score else [])


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *(f"  {line}" for line in lines)] if lines else []


def _track(it: TrackDef) -> str:
    top = "up" if it.max is None else f"to {it.max}"
    low = it.warn_at is not None and f"low at {it.warn_at}"
    owner = "one for each player" if it.each_player else "shared"
    kinds = {
        "counter": f"from {it.min} {top}",
        "mark": "on or off",
        "marker": "one player holds it at a time",
    }
    return _line(
        it.name,
        "one against each opponent" if it.against else owner,
        f"starts at {it.start}",
        kinds[it.kind],
        low,
        it.step > 1 and f"in steps of {it.step}",
        it.income and f"its income is {it.income}",
        it.most and f"its most is {it.most}",
        it.takes and f"takes {it.takes}",
        it.main and "the main one",
        it.when and f"shown when {it.when}",
        it.hidden and "hidden",
        it.secret and "secret",
    )


def _strip(it: StripDef) -> str:
    return _line(
        it.name,
        f"boxes {', '.join(it.boxes)}",
        it.in_order and "in order",
        it.when and f"when {it.when}",
        it.last_when and f"the last when {it.last_when}",
        it.locks and "locks",
        it.anyone_ticks and f"anyone ticks {' or '.join(it.anyone_ticks)}",
        it.thrower_ticks and f"the thrower ticks {' or '.join(it.thrower_ticks)}",
        it.scores and f"scores {it.scores}",
    )


def _deck(book: Rulebook, it: DeckDef) -> Iterator[str]:
    cards = counted(len(it.printed) or it.size or 0, "digital card" if it.is_digital else "real card")
    yield _line(
        it.name,
        cards,
        it.keep and "kept in hand",
        it.secret and "secret",
        not it.reshuffle and "never reshuffled",
    )
    for card in it.card:
        yield "  " + _line(f"{card.copies} × {card.name}", *_does(book, card))


def _roll(book: Rulebook, roll: str) -> Iterator[str]:
    it, throw = book.rolls[roll], book.fixed_throw(roll)
    dice = "one die" if it.dice == 1 else f"{it.dice}{' dice' * isinstance(it.dice, int)}, {it.read}"
    scores = (f"{faces} scores {points}" for faces, points in it.scores.items())
    yield _line(it.name, dice, it.throws > 1 and f"up to {it.throws} throws", *scores, *it.do)
    for row, do in book.table(roll):
        odds = throw and row_odds(row, throw, it.read)
        ways = throw.ways if throw else 0
        yield "  " + _line(row.label, odds and f"{odds * ways} in {ways} ({float(odds):.0%})", *do)
    if it.bust:
        yield "  " + _line("Bust", *it.bust)


def _row(it: RowDef) -> str:
    kinds = {f"equals {it.equals}": it.equals, "a tick-box": it.tick, f"scores {it.scores}": it.scores}
    kind = [words for words, given in (kinds | {f"adds {it.adds}": it.adds}).items() if given] or ["typed"]
    conditions = it.when and f"when {it.when}", it.forced and f"forced when {it.forced}"
    keys = {"from": it.min, "up to": it.max, "worth": it.worth, "only if": it.only_if, "checked by": it.check}
    flags = {"each round": it.each_round, "hidden": it.hidden, "secret": it.secret, "on a tie": it.on_tie}
    more = [f"{words} {given}" for words, given in keys.items() if given]
    return _line(it.name, *kind, *conditions, *more, *(words for words, given in flags.items() if given))


def _ask(it: AskDef) -> str:
    among = (
        f" from {', '.join(it.among)}" if it.among else f" from {it.min} to {it.max}" * (it.kind == "number")
    )
    return f"asks for the {it.kind} {it.name}{among}{f', where {it.when}' * bool(it.when)}"


def _phase(book: Rulebook, it: PhaseDef) -> str:
    owner = "each player in turn" if it.each_player else "once"
    waits = "waits for the players" if book.waits(it) else "goes on by itself"
    limit = it.limit and f"up to {counted(it.limit, 'action')}"
    return _line(
        it.name,
        owner,
        it.when and f"when {it.when}",
        *it.do,
        it.throw and f"opens with a throw of {it.throw}",
        waits,
        limit,
        it.until and f"until {it.until}",
        it.order and f"in order of {it.order}",
    )


def _action(book: Rulebook, it: ActionDef) -> str:
    phases = it.phase and f"in {' or '.join(it.phase)}"
    limit = it.limit and f"up to {counted(it.limit, 'time')}"
    return _line(
        it.name,
        phases,
        it.when and f"when {it.when}",
        limit,
        it.any_turn and "on any turn",
        *map(_ask, it.ask),
        *_does(book, it),
    )


def _does(book: Rulebook, it: ActionDef | CardDef) -> list[str]:
    cost = ", ".join(f"{count} {book.tracks[track].name}" for track, count in book.cost(it.cost).items())
    return [cost and f"costs {cost}", *it.do]


def _ending(it: LossDef, kind: str) -> str:
    most = isinstance(it, WinDef) and it.most and f"the most {it.most} wins"
    fewest = isinstance(it, WinDef) and it.fewest and f"the fewest {it.fewest} wins"
    moment = "at the end of a round" if it.at_round_end else it.at_turn_end and "at the end of a turn"
    return _line(kind, f"when {it.when}", moment, most, fewest)


def _line(name: str, *parts: object) -> str:
    said = "; ".join(str(part) for part in parts if part)
    return f"{name}: {said}" if said else name
