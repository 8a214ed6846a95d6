"""A play's state: plain data, stored whole after every step."""

from functools import cache
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct, field

from companion.engine.dice import DiceRequest, Die
from companion.engine.fields import Args, Field
from companion.engine.piles import Pile
from companion.engine.pool import Pool
from companion.engine.results import Points, Result

Status = Literal["setup", "playing", "won", "lost", "over"]
# A form, a roll, or the way round a lesson. A bare number in a roll is a d6's face.
Answer = Args | list[int | Die] | Literal["told"]
# A mark is on or off, as 1 or 0. A marker is a mark that one player holds at a time.
TrackKind = Literal["counter", "mark", "marker"]
Partnership = Literal["income", "most"]
TRACK_LIMIT = 999_999_999  # where a track with no bound stops
NAME_LIMIT = 30  # characters in the name of a player or a phone


class Track(Struct, omit_defaults=True):
    """A number with a cube on it. A bound is `None` until it is taught."""

    label: str
    value: int
    min: int | None = 0
    max: int | None = None
    warn_at: int | None = None  # low at this value or below
    icon: str | None = None
    colour: str | None = None  # "#rrggbb"
    seat: str | None = None
    quiet: bool = False  # the game draws it itself, so it is listed only for adjusting by hand
    secret: bool = False  # only the phone at `seat` sees it
    name: str = ""  # the label without the player; the view works out one that is left empty
    step: int = 1  # the amount of one tap
    kind: TrackKind = "counter"
    partner: str | None = None  # the id of the track that is shown with this one
    partner_is: Partnership | None = None  # a "most" is kept as this track's `max`
    against: str | None = None  # the seat of the opponent that it is kept against
    takes: str | None = None  # the id of a track that loses whatever this one gains
    main: bool = False  # the player's chief counter; the view takes their first if none is
    keeper: str | None = None  # the seat that sees this secret, in place of `seat`

    @property
    def is_low(self) -> bool:
        return self.warn_at is not None and self.value <= self.warn_at

    def add(self, by: int) -> int:
        """Move as far as the bounds allow, and return how far that was."""
        lowest = -TRACK_LIMIT if self.min is None else self.min
        highest = TRACK_LIMIT if self.max is None else self.max
        before, self.value = self.value, max(lowest, min(highest, self.value + by))
        return self.value - before


class Token(Struct, omit_defaults=True):
    """A piece that stands on one of the places that the game lists for it."""

    label: str
    at: str
    icon: str | None = None


class Seat(Struct, frozen=True, omit_defaults=True):
    """A player. The id is theirs for the whole play, wherever they sit and whoever else comes or goes."""

    id: str
    label: str
    colour: str | None = None


MASTER = Seat("gm", "Game master")  # a place for a phone, and no player


class Question(Struct, frozen=True, omit_defaults=True):
    """What a step is waiting for: a roll (`dice`), a fact for the box (`lesson`) or a player's answer."""

    key: str
    title: str
    name: str = "choose"
    label: str = "Done"
    fields: list[Field] = []
    text: str | None = None
    icon: str | None = None
    seat: str | None = None
    dice: int = 0
    lesson: bool = False
    tell: str | None = None  # the label of the way round a lesson
    request: DiceRequest | None = None  # which dice, unless they are plain d6
    written: str = ""  # the notation of the roll that this is the first throw of
    secret: bool = False  # only the phone at `seat` gets its fields and text
    if_untouched: str | None = None  # a warning, given only if the form is sent just as it opened

    @property
    def wanted(self) -> DiceRequest | None:
        return self.request or (DiceRequest.of(self.dice) if self.dice else None)


class Task(Struct, omit_defaults=True):
    """A step of the rules that is still to be done, with the answers that it has had so far."""

    step: str
    args: Args = {}
    answers: dict[str, Answer] = {}


class Taught(Struct, frozen=True, omit_defaults=True):
    key: str
    fact: Args
    was: Args | None = None


class Cancellable(Struct, frozen=True):
    """A player's action that Cancel would take back."""

    label: str
    before: str  # the state in which it was begun, as JSON


class State(Struct, kw_only=True):
    """What every game keeps. A game subclasses it, giving each of its own fields a default."""

    state_version: int = 1
    seed: int = 0
    draws: int = 0  # how often chance has been used, so that an undone shuffle repeats
    moves: int = 0  # how many have been made, so that what one move did can be told
    status: Status = "setup"
    result: Result | None = None
    round: int = 0
    phase: str = ""
    turn: str | None = None  # a seat's id
    first: str | None = None  # the one who begins each round, if it isn't the first seat
    dealer: str | None = None  # likewise, once the players use that marker
    seats: list[Seat] = field(default_factory=list)
    seatless: list[Seat] = field(default_factory=list)  # units, such as monsters: players with no rank
    has_master: bool = False  # a phone may sit as `MASTER`
    master_has_secrets: bool = False  # or has had, at any step so far
    tracks: dict[str, Track] = field(default_factory=dict)
    piles: dict[str, Pile] = field(default_factory=dict)
    tokens: dict[str, Token] = field(default_factory=dict)
    agenda: list[Task] = field(default_factory=list)
    question: Question | None = None
    pool: Pool | None = None  # the dice of this turn, where some may be kept
    roll_total: int | None = None  # what the last roll came to, where its rules say more than the dice
    roll_for: str = ""  # the game's name for the last roll, if it has one
    roll_dropped: list[Die] = field(default_factory=list)  # the last roll's dice that didn't count
    out: list[str] = field(default_factory=list)  # the seats knocked out, in order
    out_at: dict[str, int] = field(default_factory=dict)  # by seat, `moves` when it was knocked out
    left: list[Seat] = field(default_factory=list)  # the players who left before the end
    left_scores: dict[str, Points] = field(default_factory=dict)  # by seat, the score that it left with
    left_tracks: dict[str, Track] = field(default_factory=dict)  # theirs, in case they come back
    last_seat: int = 0  # the number in the newest player's id, so that no id is given twice
    remembered: dict[str, Args] = field(default_factory=dict)  # the answers that Play again gives again
    cancellable: Cancellable | None = None
    taught: list[Taught] = field(default_factory=list)  # in order, so that Undo can take lessons back
    used: list[str] = field(default_factory=list)  # the keys of the facts that steps have asked for
    ended_by_hand: Args | None = None  # the arguments of the move `end`
    ended_by_check: bool = False  # by the position, in `Game.check`, and not by a step
    interrupted: list[Task] = field(default_factory=list)  # the agenda that the ending cut short
    # The seats that stand behind an ending now, if a move by hand could have brought it on.
    vouching: list[str] | None = None
    sealed: Result | None = None  # the true result, kept back while it would give secret scores away

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def everyone(self) -> list[Seat]:
        return [*self.seats, *self.seatless]

    @property
    def places_to_sit(self) -> list[Seat]:
        return [*self.seats, MASTER] if self.has_master else self.seats

    def name_of(self, player: str | None) -> str:
        """Empty for nobody, and for someone playing alone."""
        return next((it.label for it in self.everyone if it.id == player), "")

    @property
    def seats_in(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.id not in self.out]

    @property
    def turn_order(self) -> list[str]:
        order = [seat.id for seat in self.seats]
        at = order.index(self.first) if self.first in order else 0
        return order[at:] + order[:at]

    @property
    def has_secrets(self) -> bool:
        """Whether the players have any. The game master's ask nothing of the other phones."""
        own = (it.secret and not it.keeper for it in self.tracks.values())
        return any(own) or any(it.secret for it in self.piles.values())

    def move_track(self, key: str, by: int) -> int:
        """As `Track.add`, and the tracks that are tied to this one follow."""
        track = self.tracks[key]
        moved = track.add(by)
        if track.takes:
            self.tracks[track.takes].add(-moved)
        for other in self.tracks.values():
            if other.partner == key and other.partner_is == "most":
                other.max = track.value
                other.add(0)
            elif moved > 0 and other is not track and other.kind == track.kind == "marker":
                other.value *= other.name != track.name
        return moved

    def is_concealed(self, pile: Pile) -> bool:
        """Whether knowing a face-down pile's cards would give away a secret hand of the same deck."""
        mates = (it for it in self.piles.values() if it.deck == pile.deck)
        return not (pile.face_up or pile.secret) and any(it.secret for it in mates)

    def encode(self) -> bytes:
        return msgspec.json.encode(self)

    def copy(self) -> Self:
        copied: Self = _decoder(type(self)).decode(self.encode())
        return copied


@cache
def _decoder(kind: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind)
