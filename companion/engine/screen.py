"""The vocabulary in which a game describes its screen.

An icon is the id of a symbol in the game's own `icons.svg`, or `die-1` to `die-6`. An area that is
`secret` goes only to the phone at its `seat`.
"""

from typing import Literal

from msgspec import Struct

from companion.engine.fields import Args, Choice
from companion.engine.results import Points

Tone = Literal["plain", "good", "warning", "danger", "active", "faded"]


class Mark(Struct, frozen=True, omit_defaults=True):
    """An icon, a few words, or both. `label` is what a screen reader says in their place."""

    icon: str | None = None
    text: str | None = None
    label: str | None = None
    tone: Tone = "plain"
    picture: str | None = None


class Tap(Struct, frozen=True):
    """Makes a piece a button for one of the listed actions."""

    action: str
    args: Args = {}


class Piece(Struct, frozen=True, omit_defaults=True):
    """A card, a tile or a space."""

    label: str
    icon: str | None = None
    picture: str | None = None
    text: str | None = None
    marks: list[Mark] = []  # badges: a cost, a count, damage
    strip: list[list[Mark]] = []  # short lines of marks, as down a card's edge
    tokens: list[Mark] = []  # what stands on it
    tone: Tone = "plain"
    colour: str | None = None
    face_down: bool = False
    tap: Tap | None = None
    hint: str | None = None  # "Tap to discard", shown only where it can be tapped


class _Area(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    title: str


class Row(_Area, frozen=True):
    """Cards side by side."""

    pieces: list[Piece]
    empty: str | None = None  # said when there are none
    seat: str | None = None
    secret: bool = False


class Path(_Area, frozen=True):
    """Small spaces in a line, showing icon and tokens; their labels are for screen readers."""

    pieces: list[Piece]
    seat: str | None = None
    secret: bool = False


class Grid(_Area, frozen=True):
    """Small spaces row by row, drawn as on a path. `None` is a gap."""

    columns: int
    pieces: list[Piece | None]
    legend: list[Mark] = []
    seat: str | None = None
    secret: bool = False


class Ring(_Area, frozen=True):
    """Spaces clockwise from the top, round a centre."""

    pieces: list[Piece]
    centre: Piece | None = None
    seat: str | None = None
    secret: bool = False


class Sheet(_Area, frozen=True):
    """A small table: odds, a forecast, a score's working."""

    columns: list[str]
    rows: list[list[Mark]]
    seat: str | None = None
    secret: bool = False


class Story(_Area, frozen=True):
    """A card to read aloud."""

    text: str
    icon: str | None = None
    marks: list[Mark] = []
    tone: Tone = "plain"
    seat: str | None = None
    secret: bool = False
    reference: bool = False  # to look up, such as the rules, so it is folded away under the table
    age: int | None = None  # of a card that shows its own outcome: the moves made since it was drawn
    face: str | None = None  # a card's name, to draw large


class Cell(Struct, frozen=True, omit_defaults=True):
    """A box on a score sheet. If `tap` leaves some of its action's fields open, the phone asks for them."""

    value: Points | None = None  # nothing while the box is empty
    offer: Points | None = None  # what a tap would write in it
    ticked: bool | None = None  # in a tick-box
    tap: Tap | None = None
    clear: Tap | None = None
    points: Points | None = None  # what it scores, if that isn't its value
    due: bool = False  # it is empty, and the game is waiting for it
    covered: bool = False  # it is filled in, but nobody may see it yet
    min: int | None = None  # with either bound, it takes whole numbers only
    max: int | None = None


class ScoreRow(Struct, frozen=True, omit_defaults=True):
    label: str
    cells: list[Cell]  # one for each column
    note: str | None = None
    computed: bool = False
    warning: str | None = None  # its boxes don't add up as they should
    one_player: bool = False  # a number in one of its boxes puts 0 in the others


class ScoreSheet(_Area, frozen=True):
    """Rows by players, with boxes to tap. A column is a seat's id, or `None` for someone playing alone."""

    columns: list[str | None]
    rows: list[ScoreRow]
    seat: str | None = None
    secret: bool = False
    by_player: bool = False  # it is filled in a column at a time, and not a row at a time
    leaders: list[str] = []  # seats


# "open" may be ticked, and so may "thrown", which the last throw allows. "passed" never can be again.
BoxState = Literal["empty", "open", "thrown", "ticked", "passed"]


class StripRow(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    boxes: list[str]  # what is printed in each
    states: list[BoxState]  # beside `boxes`
    colour: str | None = None
    locks: bool = False  # a lock follows the last box, and goes as that does
    points: int | None = None


class Strips(_Area, frozen=True):
    """One player's strips of boxes, for the actions `tick_box` and `correct_box`."""

    player: str
    strips: list[StripRow]
    points: int | None = None
    seat: str | None = None
    secret: bool = False


Area = Row | Path | Grid | Ring | Sheet | ScoreSheet | Story | Strips


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    rounds: int = 0  # how many are left; 0 lasts until it is taken off


class Fighter(Struct, frozen=True, omit_defaults=True):
    id: str  # of a seat or a unit
    conditions: list[Condition] = []
    rolls: list[Choice] = []  # their saved rolls, as choices of the action `roll_own`
    hidden: bool = False


class Fight(Struct, frozen=True):
    """Everyone in one list, in turn order. Their figures are tracks, such as "u1." followed by `health`."""

    fighters: list[Fighter]
    health: str
    full: str | None
    order: str | None
    conditions: list[str]  # those that the game suggests


class Hint(Struct, frozen=True, omit_defaults=True):
    text: str
    tone: Tone = "plain"
    icon: str | None = None


class Brink(Struct, frozen=True):
    """A value at which a track ends the play. A move by hand that reaches it is confirmed first."""

    at: int
    warning: str


class Prompt(Struct, frozen=True, omit_defaults=True):
    """What to do now."""

    title: str
    text: str | None = None
    icon: str | None = None
    seat: str | None = None
    id: str = ""  # tells one prompt from another, whatever their words; by default the phase
    secret: bool = False  # only the phone at `seat` gets its text


class Screen(Struct, frozen=True):
    """An open question or the result takes the prompt's place."""

    prompt: Prompt
    areas: list[Area] = []
    hints: list[Hint] = []
    changed_dice: tuple[int, ...] = ()  # what the last roll counts as, while a rule has changed its faces
    fight: Fight | None = None
    keeps: list[tuple[int, ...]] | None = None  # the ways to keep dice of the pool, if not all are allowed
