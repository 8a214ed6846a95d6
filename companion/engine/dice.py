"""Dice: a kind, one die as it lies, and the dice that a game asks for."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.engine.errors import Refused
from companion.engine.fields import Number
from companion.engine.words import counted, listed

MAX_DICE = 200
HANDFUL = 6  # dice; a roll of more may come in several throws
_NUMBERED = {f"d{sides}": tuple(range(1, sides + 1)) for sides in (4, 6, 8, 10, 12, 20)}
_NUMBERED["d100"] = tuple(range(0, 100, 10))  # the tens die


class Die(Struct, frozen=True, omit_defaults=True):
    """One die as it lies. The same shape runs from the camera or the keypad to the rules and the store."""

    face: Annotated[int, Meta(ge=0, le=100)]
    colour: str | None = None
    confidence: float | None = None  # the reader's, like the next two
    box: tuple[int, int, int, int] | None = None
    doubt: str | None = None
    kind: str = "d6"
    symbol: str | None = None
    value: int | None = None  # what the symbol is worth, in a game that says

    def __post_init__(self) -> None:
        if self.kind in _NUMBERED and self.face not in _NUMBERED[self.kind]:
            raise ValueError(f"A {self.kind} has no face {self.face}")

    @property
    def shows(self) -> str:
        return self.symbol or (f"{self.face:02}" if self.kind == "d100" else str(self.face))


class DieKind(Struct, frozen=True, omit_defaults=True):
    """`d4` to `d100`, or a die with `symbols`, whose faces count from 1. A symbol may repeat."""

    name: str
    symbols: tuple[str, ...] = ()
    icons: tuple[str | None, ...] = ()  # beside `symbols`, if the game draws any of them
    values: tuple[int, ...] = ()  # beside `symbols`, if they count in sums

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.symbols) + 1)) if self.symbols else _NUMBERED[self.name]

    def showing(self, given: object, colour: str | None = None) -> Die:
        """A die of this kind, from a typed number or symbol."""
        if self.symbols:
            face = self.face_of(given) or Number("faces", "Face", 1, len(self.symbols)).read(given)
            value = self.values[face - 1] if self.values else None
            return Die(face, colour, kind=self.name, symbol=self.symbols[face - 1], value=value)
        if self.name == "d10" and given in (0, "0") and given is not False:
            given = 10  # as it is printed
        face = Number("faces", "Face", self.faces[0], self.faces[-1]).read(given)
        if face not in self.faces:
            raise Refused(f"A d100 shows the tens, from 0 to 90, not {face}. Give the units as a d10.")
        return Die(face, colour, kind=self.name)

    def face_of(self, symbol: object) -> int | None:
        names = [name.casefold() for name in self.symbols]
        wanted = symbol.strip().casefold() if isinstance(symbol, str) else None
        return names.index(wanted) + 1 if wanted is not None and wanted in names else None


KINDS = {name: DieKind(name) for name in _NUMBERED}
D6 = KINDS["d6"]


class InCup(Struct, frozen=True):
    kind: DieKind
    count: int


class DiceRequest(Struct, frozen=True, omit_defaults=True):
    """The dice that a game wants thrown. `colours` runs beside `kinds` when colour tells the dice apart."""

    kinds: tuple[DieKind, ...]
    colours: tuple[str, ...] = ()
    handfuls: bool = False  # a throw of only some of them is taken, and the rest are asked for
    apart: tuple[str, ...] = ()  # the roll's colours, if the dice of each may come in a throw of their own
    drawn: int = 0  # the last so many of `kinds` only hold places, for dice that are drawn blind from `cup`
    cup: tuple[InCup, ...] = ()

    @classmethod
    def of(cls, count: int, kind: DieKind = D6, colour: str | None = None) -> Self:
        return cls((kind,) * count, (colour,) * count if colour else ())

    def __add__(self, other: "DiceRequest") -> "DiceRequest":
        return DiceRequest(self.kinds + other.kinds, self.colours + other.colours)

    @property
    def count(self) -> int:
        return len(self.kinds)

    @property
    def is_plain(self) -> bool:
        return self == DiceRequest.of(self.count)

    @property
    def in_handfuls(self) -> "DiceRequest":
        """In a small roll, a die too few is more likely to have been overlooked."""
        return replace(self, handfuls=self.count > HANDFUL and not self.apart)

    @property
    def may_come_in_parts(self) -> bool:
        return self.handfuls or len(set(self.colours) & set(self.apart)) > 1

    @property
    def known(self) -> tuple[DieKind, ...]:
        """The kinds of the dice that aren't drawn blind."""
        return self.kinds[: self.count - self.drawn]

    @property
    def in_cup(self) -> list[DieKind]:
        """One for each die."""
        return [it.kind for it in self.cup for _ in range(it.count)]

    @property
    def possible_kinds(self) -> tuple[DieKind, ...]:
        return (*self.known, *(it.kind for it in self.cup))

    def only(self, positions: Sequence[int]) -> "DiceRequest":
        colours = tuple(self.colours[at] for at in positions) if self.colours else ()
        return replace(self, kinds=tuple(self.kinds[at] for at in positions), colours=colours)

    def describe(self) -> str:
        """As "2 dice", "3 red dice and 2 white dice" or "1 d20 and 2 d6"."""
        known = list(zip((kind.name for kind in self.known), self._colours(), strict=False))
        if not self.drawn:
            return describe_dice(known)
        if not known:
            return f"{counted(self.drawn, 'die', 'dice')} from the cup"
        return f"{describe_dice(known)}, with {self.drawn} from the cup"

    def in_words(self) -> str:
        return "one die" if self.describe() == "1 die" else self.describe()

    def arrange(self, dice: Sequence[Die]) -> list[Die] | None:
        """The dice in the order asked for, or `None` if they aren't these dice."""
        placed = self.place(dice)
        return list(placed.values()) if len(placed) == len(dice) and self._is_enough(placed) else None

    def place(self, dice: Sequence[Die]) -> dict[int, Die]:
        """Those of the dice that fit, by their positions in the request."""
        left, placed = self._recoloured(dice), {}
        for at, (kind, colour) in enumerate(zip(self.known, self._colours(), strict=False)):
            fitting = (die for die in left if _is_kind(die, kind) and colour in (None, die.colour))
            if (die := next(fitting, None)) is not None:
                left.remove(die)
                placed[at] = kind.showing(die.symbol or die.face, die.colour)
        drawn = (
            it.kind.showing(die.symbol or die.face, die.colour)
            for it in self.cup
            for die in [die for die in left if _is_kind(die, it.kind)][: it.count]
        )
        return placed | dict(zip(range(len(self.known), self.count), drawn, strict=False))

    def _is_enough(self, placed: dict[int, Die]) -> bool:
        if len(placed) == self.count or (self.handfuls and placed):
            return True
        missing = {colour for at, colour in enumerate(self.colours) if at not in placed}
        return bool(self.apart and placed) and missing.isdisjoint(die.colour for die in placed.values())

    def _colours(self) -> Sequence[str | None]:
        return self.colours or (None,) * self.count

    def _recoloured(self, dice: Sequence[Die]) -> list[Die]:
        """People use the dice that they own: three blue ones stand for three red, if nothing else could."""
        wanted, seen = Counter(self.colours), Counter(die.colour for die in dice)
        missing = {colour: count for colour, count in wanted.items() if colour not in seen}
        spare = {count: colour for colour, count in seen.items() if colour not in (*wanted, *self.apart)}
        if len(set(missing.values())) < len(missing):
            return list(dice)
        stand_ins = {spare[count]: colour for colour, count in missing.items() if count in spare}
        return [replace(die, colour=stand_ins.get(die.colour, die.colour)) for die in dice]


def describe_dice(dice: Sequence[tuple[str, str | None]]) -> str:
    """Each die is its kind and its colour, if that matters."""
    only_d6 = all(kind == "d6" for kind, _ in dice)
    parts = []
    for (kind, colour), count in Counter(dice).items():
        lead = f"{colour} " if colour else ""
        noun = "" if only_d6 else f"{kind} "
        is_number = not only_d6 and kind in KINDS
        parts.append(
            f"{count} {lead}{kind}" if is_number else counted(count, f"{lead}{noun}die", f"{lead}{noun}dice")
        )
    return listed(parts, none="no dice")


def _is_kind(die: Die, kind: DieKind) -> bool:
    """A taught die is known by its name and its symbols, in whatever order its faces were taught."""
    if die.kind.casefold() != kind.name.casefold():
        return False
    return bool(kind.face_of(die.symbol)) if die.symbol else die.face in kind.faces
