"""What a game file holds, key by key. Files are kept for ever: add keys with defaults, and change none."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from companion.engine.dice import MAX_DICE
from companion.engine.state import TrackKind
from companion.games.common.playing_cards import STANDARD_DECK
from companion.games.common.strips import MAX_BOXES, MAX_STRIPS

FORMAT = 2
MAX_CARDS = 500
LONGEST_NAME = 80
MAX_UNITS = 40

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Words = Annotated[str, Meta(max_length=300)]
Prose = Annotated[str, Meta(max_length=4000)]
Sentences = Annotated[tuple[Words, ...], Meta(max_length=20)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z", description='a colour such as "#3fa796"')]
Amount = Annotated[int, Meta(ge=-999_999_999, le=999_999_999)]
Count = Annotated[int, Meta(ge=1, le=MAX_CARDS)]
NameList = Annotated[tuple[Name, ...], Meta(max_length=20)]
Reading = Literal["sum", "highest", "lowest", "each"]

Place = tuple[str | int, ...]


class Mistake(ValueError):
    """Something in a game file that can't be played, and the keys that lead to it."""

    def __init__(self, cause: str, place: Place = ()) -> None:
        super().__init__(cause)
        self.place = place


class TrackDef(Struct, frozen=True, kw_only=True):
    name: Name
    start: Amount = 0
    min: Amount = 0
    max: Amount | None = None
    warn_at: Amount | None = None
    each_player: bool = False
    hidden: bool = False
    secret: bool = False
    icon: Name | None = None
    colour: Colour | None = None
    kind: TrackKind = "counter"
    step: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    main: bool = False
    income: Name | None = None
    most: Name | None = None
    against: bool = False
    takes: Name | None = None
    when: Words = ""

    def __post_init__(self) -> None:
        if self.against or self.kind == "marker":
            force_setattr(self, "each_player", True)


class StripDef(Struct, frozen=True, kw_only=True):
    name: Name
    boxes: Annotated[tuple[Words, ...], Meta(max_length=MAX_BOXES)]
    colour: Colour | None = None
    in_order: bool = False
    when: Words = ""
    last_when: Words = ""
    locks: bool = False
    anyone_ticks: Sentences = ()
    thrower_ticks: Sentences = ()
    scores: Words = ""


class CardDef(Struct, frozen=True, kw_only=True):
    name: Name
    copies: Annotated[int, Meta(ge=0, le=MAX_CARDS)] = 1
    once: bool = False
    reshuffles: bool = False
    text: Prose = ""
    cost: Sentences = ()
    do: Sentences = ()
    icon: Name | None = None


class DeckDef(Struct, frozen=True, kw_only=True):
    name: Name
    size: Count | None = None
    card: Annotated[tuple[CardDef, ...], Meta(max_length=MAX_CARDS)] = ()
    digital: bool | None = None
    keep: bool = False
    reshuffle: bool = True
    secret: bool = False
    standard: bool = False
    each_player: bool = False
    lasts: bool = False
    icon: Name | None = None

    @property
    def is_digital(self) -> bool:
        return bool(self.card or self.standard) if self.digital is None else self.digital

    @property
    def printed(self) -> list[str]:
        """Every card's name, copies repeated. A digital deck with only a size is numbered."""
        if self.card or self.standard or not self.is_digital:
            listed = [card.name for card in self.card for _ in range(card.copies)]
            return [*STANDARD_DECK, *listed] if self.standard else listed
        return [str(number + 1) for number in range(self.size or 0)]


class DieDef(Struct, frozen=True, kw_only=True):
    name: Name
    faces: NameList
    icons: Annotated[tuple[Words, ...], Meta(max_length=20)] = ()
    values: dict[str, Annotated[int, Meta(ge=-100, le=100)]] = {}

    @property
    def face_values(self) -> tuple[int, ...]:
        """Beside the faces, or nothing if none has a value."""
        given = {face.casefold(): value for face, value in self.values.items()}
        return tuple(given.get(face.casefold(), 0) for face in self.faces) if given else ()


class StepDef(Struct, frozen=True, kw_only=True):
    name: Name
    needs: Words
    reroll: Words = "0"
    six_adds: Words = "0"
    six_skips: Words = ""
    saves: bool = False


class DamageDef(Struct, frozen=True, kw_only=True):
    health: Words
    fixed: Words = "0"
    dice: Words = "0"
    halved: Words = ""
    wounded: Name | None = None


class RollDef(Struct, frozen=True, kw_only=True):
    name: Name
    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)] | Words = 1
    read: Reading = "sum"
    text: Prose = ""
    on: dict[str, Sentences] = {}
    do: Sentences = ()
    throws: Annotated[int, Meta(ge=1, le=20)] = 1
    scores: dict[str, Amount] = {}
    bust: Sentences = ()
    step: Annotated[tuple[StepDef, ...], Meta(max_length=6)] = ()
    damage: DamageDef | None = None
    result: Words = "dice"
    apart: bool = False
    armies: Annotated[tuple[Words, ...], Meta(max_length=2)] = ()
    cup: dict[str, Annotated[int, Meta(ge=1, le=50)]] = {}
    again: NameList = ()
    returns: NameList = ()
    busts_at: dict[str, Count] = {}
    tally: bool = False
    icon: Name | None = None


class RowDef(Struct, frozen=True, kw_only=True):
    """A row of the score sheet. With none of `scores`, `adds`, `equals` and `tick`, its numbers are typed."""

    name: Name
    text: Words = ""
    scores: Words = ""
    equals: Words = ""
    when: Words = ""
    tick: bool = False
    each_round: bool = False
    hidden: bool = False
    adds: Words = ""
    forced: Words = ""
    worth: Words = ""
    min: Words = ""
    max: Words = ""
    only_if: Words = ""
    on_tie: bool = False
    one_player: bool = False
    secret: bool | Words = False
    check: Words = ""
    warning: Words = ""


class AskDef(Struct, frozen=True, kw_only=True):
    name: Name
    kind: Literal["number", "player", "track", "card", "option", "yes or no"] = field(
        default="number", name="for"
    )
    among: NameList = field(default=(), name="from")
    text: Words = ""
    when: Words = ""
    min: Words = "0"
    max: Words = "1000000"
    start: Amount | None = None
    anyone: bool = False
    only_if: NameList = ()


Asks = Annotated[tuple[AskDef, ...], Meta(max_length=16)]


class PhaseDef(Struct, frozen=True, kw_only=True):
    name: Name
    each_player: bool = False
    when: Words = ""
    do: Sentences = ()
    text: Prose = ""
    limit: Count | None = None
    button: Name | None = None
    must_act: bool = False
    until: Words = ""
    order: Words = ""
    throw: Name | None = None
    icon: Name | None = None


class ActionDef(Struct, frozen=True, kw_only=True):
    name: Name
    phase: NameList = ()
    when: Words = ""
    cost: Sentences = ()
    do: Sentences = ()
    text: Prose = ""
    limit: Count | None = None
    ask: Asks = ()
    remembers: bool = False
    any_turn: bool = False
    main: bool = False
    rare: bool = False
    icon: Name | None = None


class FightDef(Struct, frozen=True, kw_only=True):
    health: Name
    full: Name | None = None
    roll: Name | None = None
    unit: Name = "monster"
    begins: Name | None = None
    down_turns: bool = False
    figures: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    checks: NameList = ()
    conditions: NameList = ()


class LossDef(Struct, frozen=True, kw_only=True):
    when: Words
    at_turn_end: bool = False
    at_round_end: bool = False
    text: Words = ""


class WinDef(LossDef, frozen=True, kw_only=True):
    most: Words = ""
    fewest: Words = ""


class Definition(Struct, frozen=True, kw_only=True):
    format: int = 1
    name: Name
    other_names: NameList = ()
    about: Words = ""
    rules: Prose = ""
    players: tuple[Name, ...] = ("1",)
    icon: Name | None = None
    colour: Colour | None = None
    score: Words = ""
    low_wins: bool | Words = False
    tie_break: Annotated[tuple[Words, ...], Meta(max_length=6)] = ()
    teams: Words = ""
    by_player: bool = False
    saved_rolls: bool = False
    fight: FightDef | None = None
    ask: Asks = ()
    setup: Sentences = ()
    track: Annotated[tuple[TrackDef, ...], Meta(max_length=100)] = ()
    deck: Annotated[tuple[DeckDef, ...], Meta(max_length=20)] = ()
    die: Annotated[tuple[DieDef, ...], Meta(max_length=10)] = ()
    row: Annotated[tuple[RowDef, ...], Meta(max_length=60)] = ()
    strip: Annotated[tuple[StripDef, ...], Meta(max_length=MAX_STRIPS)] = ()
    roll: Annotated[tuple[RollDef, ...], Meta(max_length=20)] = ()
    phase: Annotated[tuple[PhaseDef, ...], Meta(max_length=20)] = ()
    action: Annotated[tuple[ActionDef, ...], Meta(max_length=40)] = ()
    win: Annotated[tuple[WinDef, ...], Meta(max_length=10)] = ()
    lose: Annotated[tuple[LossDef, ...], Meta(max_length=10)] = ()
    out: Annotated[tuple[LossDef, ...], Meta(max_length=10)] = ()
