"""The view: all that a phone, the panel or a program is shown of the table. docs/api.md has each key."""

from typing import Literal, Self

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from companion.engine import Die, Tone
from companion.engine.fields import Args
from companion.engine.secrecy import SecretLine, lines_for
from companion.engine.track_lines import with_new_values
from companion.engine.view import GameView
from companion.store.rolls import Fate, Source
from companion.table.card_view import CardsDevice
from companion.table.inputs import PANEL, SENSOR
from companion.table.smart_dice_view import SmartDiceDevice

ClockKind = Literal["turn", "chess"]


class LogEntryView(Struct, frozen=True, omit_defaults=True):
    step: int
    lines: list[str]  # the first is the headline
    who: str
    at: int
    roll: int | None
    secrets: list[SecretLine] = []  # only in the full view
    aloud: list[str] | None = None  # the lines as everyone may hear them, if this phone reads secret ones
    counter_lines: list[int] = []  # the positions of those that say where a counter now stands

    def seen_from(self, seat: str | None) -> Self:
        lines = lines_for(seat, self.lines, self.secrets)
        aloud = None if lines == self.lines else self.lines
        return replace(self, lines=lines, secrets=[], aloud=aloud, counter_lines=with_new_values(lines))


class LaterSteps(Struct, frozen=True):
    """What correcting a roll would undo: how many steps, and the headlines of the first few."""

    count: int
    lines: list[str]


class RollView(Struct, frozen=True, kw_only=True):
    id: int
    faces: list[int]
    total: int
    sure: bool
    source: Source
    dice: list[Die]
    picture: str | None
    fate: Fate | Literal["undone"]
    waiting: bool
    reason: str | None
    corrected: bool
    who: str
    player: str  # whose throw it is; empty if nobody knows
    at: int
    lines: list[str]
    undoes: LaterSteps


class RecentRoll(Struct, frozen=True):
    id: int
    faces: list[int]
    dice: list[Die]


class TakeBack(Struct, frozen=True):
    """What a phone's Undo button would take back: this `roll`, or else the step made by this `move`."""

    label: str
    roll: int | None
    move: int


class Done(Struct, frozen=True):
    """A step, or a roll that came after it and that the game didn't take."""

    label: str
    step: int
    roll: int | None
    move: int
    phone: int | None
    who: str

    @property
    def take_back(self) -> TakeBack:
        return TakeBack(self.label, self.roll, self.move)

    def is_by(self, phone: int | None, who: str) -> bool:
        return self.phone == phone if self.phone else self.who == who

    def may_be_undone_by(self, phone: int | None, who: str) -> bool:
        """With no question asked. The camera, the sensors and the panel act for the whole table."""
        either = (self.phone, self.who), (phone, who)
        return self.is_by(phone, who) or any(not it and name in ("", PANEL, SENSOR) for it, name in either)


class Reversal(Struct, frozen=True):
    """An undo or a redo that nothing has followed yet."""

    id: int
    text: str
    backwards: bool  # the play now stands at an older step


class Clock(Struct, frozen=True):
    kind: ClockKind
    seconds: int  # for each turn, or for each player's whole play
    seat: str  # whose time runs
    used: dict[str, float]  # seconds by seat, up to `since`
    since: float | None  # on the table's monotonic clock; `None` while it is stopped


class Achievement(Struct, frozen=True):
    id: str
    label: str


class Notice(Struct, frozen=True):
    id: str
    text: str
    tone: Tone


class CameraDevice(Struct, frozen=True, omit_defaults=True):
    state: str  # starting, ok, or a fault: missing, busy, stalled, unplugged
    message: str
    phone: str = ""  # such as "Ana's phone", if a phone is the camera


class TrayDevice(Struct, frozen=True):
    state: Literal["empty", "moving", "hand", "read", "unsure"]
    simulated: bool


class PanelLed(Struct, frozen=True):
    name: str
    label: str
    glow: str


class PanelButton(Struct, frozen=True):
    name: str
    label: str


class PanelTrack(Struct, frozen=True):
    id: str
    label: str


class PanelChoice(Struct, frozen=True):
    label: str
    action: str
    args: Args


class PanelSound(Struct, frozen=True):
    name: str
    count: int  # rises with each sound, so that a phone plays each once
    notes: tuple[tuple[int, float], ...]  # hertz and seconds


class PanelDevice(Struct, frozen=True, kw_only=True):
    """The panel may have no display, so the phones show what its buttons would do."""

    state: Literal["ok", "emulated", "failed"]
    faults: list[str]
    leds: list[PanelLed] = []
    buttons: list[PanelButton] = []
    track: PanelTrack | None = None
    choice: PanelChoice | None = None
    choices: int = 0
    chosen: bool = False
    warning: str | None = None
    message: str = ""
    sound: PanelSound | None = None
    muted: bool | None = None  # None with no buzzer
    light: int | None = None  # None with no tray light
    display: bool = False


class Devices(Struct, frozen=True, omit_defaults=True):
    camera: CameraDevice | None = None
    tray: TrayDevice | None = None
    panel: PanelDevice | None = None
    cards: CardsDevice | None = None
    smart_dice: SmartDiceDevice | None = None


class View(GameView, frozen=True, kw_only=True):
    play: int
    version: int
    title: str  # the players' own name for the play, if any
    sample_box: bool
    has_box: bool
    icons: str
    open_table: bool  # it has no phases, so it takes any throw and just shows it
    takes_card: bool  # showing a real card could make a move now
    achievements: list[Achievement]
    step: int
    log: list[LogEntryView]
    undo: str | None
    redo: str | None
    take_back: TakeBack | None
    reversal: Reversal | None
    last_roll: RollView | None
    waiting_roll: RollView | None  # the oldest open roll, if it needs a player's word
    open_rolls: int
    unused_rolls: list[RollView]  # those that the last move or roll set aside, each with its reason
    expected_dice: int  # how many dice a throw must have, or 0 if it may have any number
    bg_stats: str | None  # once the play has ended, the link that logs it in that app
    rolls: list[RecentRoll]
    clock: Clock | None
    notices: list[Notice]
    devices: Devices
    seat: str | None = None  # the phone's, whose secrets this view holds
    seat_chosen: bool = False  # the phone has a seat, or is everyone's
    held: list[str] = []  # the seats that phones hold
    # Only in the full view, for drawing each phone's.
    sitters: dict[int, str] | UnsetType = UNSET
    done: list[Done] | UnsetType = UNSET
