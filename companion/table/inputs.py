"""What joins the table's queue, from a phone, a button, a sensor or the camera."""

from typing import Any, Literal, Protocol

from msgspec import Struct

from companion.engine import CompanionError, Die, Game, Refused
from companion.engine.fields import Args
from companion.store.examples import Cutout
from companion.store.rolls import Source

PANEL, SENSOR, CAMERA = "Panel", "Table", "Camera"  # the names under which their moves are logged


class Stale(CompanionError):
    """A move made on a screen that was no longer current."""


class NeedsConfirming(Refused):
    """The move would undo others, which its text names. It goes ahead with `undo_later`."""

    confirm = True


class Move(Struct, frozen=True):
    """Without `id` a move can't be resent; without `version` it is never stale."""

    action: str
    args: Args = {}
    who: str = ""
    id: str | None = None
    version: int | None = None
    play: int | None = None
    phone: int | None = None


class Throw(Struct, frozen=True):
    """Dice as the camera, a photo or a player gave them."""

    dice: list[Die]
    source: Source
    sure: bool = True
    reason: str | None = None  # why it is unsure
    picture: bytes | None = None  # a JPEG
    landed_at: float | None = None  # on the table's monotonic clock; `None` is now
    who: str = ""
    lying: list[Die] = []  # in the tray from before


class CardSeen(Struct, frozen=True):
    """A card as the tray's camera or a phone's showed it."""

    face: Cutout
    name: str | None  # which of the box's cards it surely is
    guesses: tuple[str, ...] = ()  # the likeliest first
    doubt: str | None = None
    who: str = CAMERA
    is_last_again: bool = False  # it looks like the one before, and the tray wasn't seen empty between
    looks_like: str | None = None  # the card that it would be hard to tell from, even if `name` is None


class TokenMark(Struct, frozen=True):
    kind: str | None  # None for a thing that wasn't counted
    box: list[float]  # x, y, width and height, in shares of the picture
    doubt: str | None


class TokensCounted(Struct, frozen=True):
    """It moves no track by itself, since only a player knows whether the pieces are held, gained or paid."""

    counts: dict[str, int]  # by counter
    sure: bool
    doubt: str | None
    marks: list[TokenMark]
    picture: bytes  # a JPEG


class TeachDeck(Struct, frozen=True):
    """`names` are for a deck whose cards the game doesn't list. Without them, its cards are numbered."""

    deck: str
    names: list[str] = []


CardNews = Literal["out of sight", "back in sight", "ignored", "skipped", "lesson over"]
Seen = CardSeen | TokensCounted | TeachDeck | CardNews


class Games(Protocol):
    def game(self, game_id: str, /) -> Game[Any]: ...

    def embedded(self, source: str, /) -> Game[Any]: ...
