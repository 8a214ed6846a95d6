"""A roll's dice as a file writes them, and which rows of its table a throw hits."""

import operator
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from math import prod

from msgspec import Struct

from companion.engine import DiceRequest, DieKind, Notation, Pool, Refused, parse_notation
from companion.engine.dice import D6, KINDS, MAX_DICE
from companion.engine.errors import quote, suggest
from companion.engine.notation.terms import bounds
from companion.games.custom.language.definition import Mistake, Reading
from companion.games.custom.language.formulas import COLOURS
from companion.games.custom.language.words import Key, key

OPEN_END = 999_999_999
Span = tuple[int, int]
_GROUP = re.compile(rf"(-?\d+)(?: ({'|'.join(COLOURS)})\b)?(?: ?(?:dice|die)| (.+))?", re.IGNORECASE)


class Throw(Struct, frozen=True):
    """The dice of a roll, and the notation that values them, if it has one."""

    request: DiceRequest
    notation: Notation | None = None

    def readings(self, read: Reading, pool: Pool) -> list[int]:
        if read == "sum":
            return [self.notation.value(pool) if self.notation else pool.total]
        values = sorted(pool.values)
        return {"highest": values[-1:], "lowest": values[:1], "each": values}[read] or [0]

    def span(self, read: Reading) -> Span:
        """The lowest and the highest reading."""
        lowest, highest = [min(it) for it in self.values], [max(it) for it in self.values]
        if read != "sum":
            return min(lowest, default=1), max(highest, default=1)
        if not self.notation:
            return sum(lowest), sum(highest)
        return bounds(self.notation.root) or (-OPEN_END, OPEN_END)

    @property
    def ways(self) -> int:
        """In which the dice can fall."""
        return prod(map(len, self.values if self.notation else (it.faces for it in self.request.kinds)))

    @property
    def values(self) -> list[Sequence[int]]:
        """What each die's faces are worth, if anything. A percentile pair is one die."""
        if self.notation:
            return [range(1, len(it.values) + 1) for it in self.notation.terms for _ in range(it.count)]
        return [it.values or it.faces for it in self.request.kinds if it.values or not it.symbols]


def parse_throw(text: str, symbol_dice: Mapping[Key, DieKind]) -> Throw:
    """From "5", "3 red, 2 white", "2 Fate, 1 d8" or the usual notation. Raises `Refused`."""
    groups = [_GROUP.fullmatch(it.strip()) for it in re.split(",| and ", text)]
    if not all(groups) or (len(groups) == 1 and re.match(r"\d+ ?[dw](\d|%|f\b)", text, re.IGNORECASE)):
        notation = parse_notation(text)
        return Throw(notation.request, notation)
    parts = [(max(0, int(it[1])), it[2], it[3]) for it in groups if it]
    if sum(count for count, *_ in parts) > MAX_DICE:
        raise Refused(f"{quote(text)} is more than {MAX_DICE} dice. Split it into two rolls.")
    if len({colour is None for _, colour, _ in parts}) > 1:
        raise Refused("Give every group of dice a colour, or none of them.")
    requests = (DiceRequest.of(n, _kind(name, symbol_dice), it and it.casefold()) for n, it, name in parts)
    return Throw(reduce(operator.add, requests))


def _kind(name: str | None, symbol_dice: Mapping[Key, DieKind]) -> DieKind:
    if name is None:
        return D6
    words = key(name)
    numbered = None if words == ("d100",) else KINDS.get(name.casefold())  # d% is a pair, so needs notation
    kind = symbol_dice.get(words) or symbol_dice.get(words[:-1] if words[-1] in ("die", "dice") else ())
    if found := kind or numbered:
        return found
    raise Refused(f"There is no die or colour {quote(name)}. Add a [[die]], or use: {', '.join(COLOURS)}.")


class TableRow(Struct, frozen=True):
    label: str
    spans: tuple[Span, ...] = ()  # in order, and apart
    doubles: bool = False  # every die shows the same
    symbol: str = ""  # a named face, of which `dice` is the count

    def hits(self, readings: list[int], pool: Pool) -> list[int]:
        """The value of `dice` for each time that a throw sets off this row."""
        if self.symbol:
            return [count] if (count := pool.tally[self.symbol]) else []
        if self.doubles:
            return readings[:1] if len(pool.tally) == 1 else []
        return [value for value in readings if self.covers(value)]

    def covers(self, value: int) -> bool:
        return any(first <= value <= last for first, last in self.spans)


def table_row(written: str, possible: Span, *, several_dice: bool, symbols: Sequence[str] = ()) -> TableRow:
    """The row for a key such as 7, 2-5, "6, 8", "10+", any, doubles or a named face."""
    said, (lowest, highest) = written.strip().casefold(), possible
    if symbol := next((it for it in symbols if it.casefold() == said), None):
        return TableRow(symbol, symbol=symbol)
    if said == "any":
        return TableRow("Any", (possible,))
    if said in ("double", "doubles") and several_dice:
        return TableRow("Doubles", doubles=True)
    spans = [it for part in re.split(",| or ", said) if (it := _span(part, highest) or (1, 0))]
    if not all(lowest <= first <= last <= highest for first, last in spans):
        if symbols and not said[:1].isdigit():
            raise Mistake(f"No die of this roll shows {quote(written)}. {suggest(written, symbols)}")
        if highest == OPEN_END:
            raise Mistake(f'{quote(written)} is no row. Write it like 7, 2-5, "6, 8", "10+" or any.')
        cause = f"This roll gives {lowest} to {highest}, never {quote(written)}."
        forms = f'{lowest}, {lowest}-{highest - 1}, "{lowest}, {highest}", any'
        raise Mistake(f"{cause} Write it like {forms}{' or doubles' * several_dice}.")
    return TableRow(", ".join(_span_label(*it) for it in dict.fromkeys(spans)), _merged(spans))


def _span(part: str, highest: int) -> Span | None:
    span = re.fullmatch(r"\s*(-?[0-9]{1,4})\s*(?:(\+)|(?:[-–_]|to)\s*(-?[0-9]{1,4}))?\s*", part)
    return (int(span[1]), highest if span[2] else int(span[3] or span[1])) if span else None


def _span_label(first: int, last: int) -> str:
    return f"{first}+" if last == OPEN_END else f"{first}–{last}" if last > first else str(first)


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            first, last = merged[-1][0], max(last, merged.pop()[1])
        merged.append((first, last))
    return tuple(merged)
