"""What has been taught, as the routes list it."""

import math

from msgspec import Struct

from companion.engine.dice import KINDS
from companion.store.database import Database
from companion.store.examples import Example, Subject, box_of
from companion.table.card_moves import open_decks, real_decks
from companion.table.view import View


class TaughtShot(Struct, frozen=True):
    id: str
    learnt: bool  # from a roll that was corrected or confirmed


class TaughtFace(Struct, frozen=True):
    symbol: str
    pictures: list[TaughtShot]


class TaughtDie(Struct, frozen=True):
    name: str
    numbered: bool  # a built-in kind, whose faces are named by their numbers
    faces: list[TaughtFace]


class Lookalike(Struct, frozen=True):
    kind: str
    symbol: str


class TaughtList(Struct, frozen=True, omit_defaults=True):
    dice: list[TaughtDie]
    lookalike: Lookalike | None = None  # what the face that was just taught could be taken for


class CardPictureView(Struct, frozen=True):
    id: int
    card: str
    label: str


class DeckView(Struct, frozen=True):
    """A real deck of the play on the table."""

    id: str
    label: str
    printed: int  # how many different cards the game lists; 0 if the players name them
    pictured: int
    seen: list[str]  # this and `left` are only for cards that the players name
    left: list[str]


class CardBox(Struct, frozen=True):
    game: str
    name: str
    sample: bool
    limit: int
    pictures: list[CardPictureView]
    decks: list[DeckView]


class TokenKindView(Struct, frozen=True):
    id: int
    track: str  # its counter
    colour: str
    pictured: bool  # 0.2.0 kept no picture of a token


class TokenSetup(Struct, frozen=True):
    knows_empty: bool
    kinds: list[TokenKindView]


def dice(examples: list[Example]) -> TaughtList:
    found: dict[str, dict[str, list[TaughtShot]]] = {}
    for it in examples:
        found.setdefault(it.subject.family, {}).setdefault(it.subject.name, []).append(
            TaughtShot(str(it.id), it.learnt)
        )
    return TaughtList(
        [
            TaughtDie(name, name in KINDS, [TaughtFace(*face) for face in own.items()])
            for name, own in found.items()
        ]
    )


def cards(db: Database, game: str, sample: bool) -> list[CardPictureView]:
    """Card 2 comes before Card 10."""
    found = (
        CardPictureView(it.id, it.subject.name, it.subject.label)
        for it in db.examples.of("card", box_of(game, sample))
    )
    return sorted(found, key=lambda it: (it.label.rstrip("0123456789"), len(it.label), it.label))


def decks(view: View, cards: list[Subject]) -> list[DeckView]:
    found, is_open = [], {it.id for it in open_decks(view)}
    for deck, (first, *rest) in real_decks(view).items():
        if printed := {it.value for it in view.decks.get(deck, ())}:
            found.append(
                DeckView(deck, first.label, len(printed), len(printed & {it.name for it in cards}), [], [])
            )
        elif deck in is_open or (not view.secrets and any(it.family == deck for it in cards)):
            pictured = list(dict.fromkeys(it.name for it in cards if it.family == deck))
            seen = [str(card.value) for pile in rest for card in pile.cards]
            found.append(
                DeckView(deck, first.label, 0, len(pictured), seen, [it for it in pictured if it not in seen])
            )
    return found


def tokens(db: Database, game: str) -> list[TokenKindView]:
    looks = ((it, db.examples.cutout("token", it.id).look) for it in db.examples.of("token", game))
    return [
        TokenKindView(it.id, it.subject.name, _swatch(look.colour), it.size > 0) for it, look in looks if look
    ]


def _swatch(logarithms: tuple[float, float, float]) -> str:
    from vision.tokens.ground import BLACK

    return "#" + bytes(min(255, max(0, int(math.exp(it) - BLACK))) for it in reversed(logarithms)).hex()
