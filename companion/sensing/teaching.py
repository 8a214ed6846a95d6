"""Teaching by picture: name a thing, show it to the tray's camera or a phone's, and keep its cutout.

A card takes its name from a move or a deck lesson, so the table keeps that one itself.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from companion.engine import Refused, Text
from companion.engine.dice import KINDS
from companion.engine.errors import quote
from companion.sensing import taught_views
from companion.sensing.photos import PhotoDecoder
from companion.sensing.readers import SharedReader
from companion.sensing.taught_views import CardBox, Lookalike, TaughtList, TokenSetup
from companion.store.database import Database
from companion.store.errors import Missing
from companion.store.examples import EVERY_GAME, LIMITS, Cutout, Example, Sort, Subject, TokenLook
from companion.store.store import Store
from companion.table import taught
from companion.table.card_view import TokenCount
from companion.table.inputs import CardNews, TeachDeck
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.sensing.tray.calibration import TrayCalibrator
    from companion.sensing.tray.camera_source import CameraSource
    from vision.reading import Image

T = TypeVar("T")
MAX_FACES = 20
BY_PHOTO = "photo"  # the family of tokens that a phone photographed
_DIE, _SYMBOL = Text("kind", "The die's name", limit=30), Text("symbol", "The face's name", limit=20)


class Teaching:
    """It keeps no state: the examples are in the store. With no `photo`, a method uses the tray's camera."""

    def __init__(self, table: Table, store: Store, dice: SharedReader, decoder: PhotoDecoder) -> None:
        self._table, self._store, self._dice, self._decoder = table, store, dice, decoder
        self.camera: CameraSource | None = None
        self.calibrator: TrayCalibrator | None = None

    def picture(self, sort: Sort, example: int) -> bytes:
        with self._store.reading() as db:
            return db.examples.cutout(sort, example).jpeg

    def remove(self, sort: Sort, example: int) -> None:
        self._table.write(lambda db: db.examples.remove(sort, example))

    def _look(self, photo: BinaryIO | None, use: Callable[["Image"], T]) -> T:
        try:
            if photo:
                return self._decoder.decode(photo, lambda it: use(it.image))
            if camera := self.camera:
                return self._decoder.worker.run(lambda: use(camera.live.picture()))
        except ValueError as error:  # vision's words for what it couldn't find
            raise Refused(str(error)) from None
        raise Missing("The companion is running without a camera. Take a photo instead.")

    def _examples(self, sort: Sort, box: str = EVERY_GAME) -> list[Example]:
        with self._store.reading() as db:
            return db.examples.of(sort, box)

    # Dice.

    def dice(self) -> TaughtList:
        return taught_views.dice(self._examples("die"))

    def teach_face(
        self, die: str, symbol: str, photo: BinaryIO | None, at: tuple[float, float] | None = None
    ) -> TaughtList:
        """Names stay as they were first spelt. A numbered die's face is named by its number."""
        faces = [it.subject for it in self._examples("die")]
        die = _as_spelt(_DIE.read(die), [*KINDS, *(it.family for it in faces)])
        symbols = [it.name for it in faces if it.family == die]
        symbol = _as_spelt(_SYMBOL.read(KINDS[die].showing(symbol).face if die in KINDS else symbol), symbols)
        if len({*symbols, symbol}) > MAX_FACES:
            raise Refused(f"A die has at most {MAX_FACES} different faces. Teach this one as another die.")
        if self.camera and not photo:
            self.camera.expect_turning()
        crop = self._look(photo, lambda it: self._dice.crop(it, at))
        alike, cutout = self._decoder.worker.run(lambda: self._dice.lookalike(crop, die, symbol)), _crop(crop)
        self._table.write(lambda db: db.examples.add("die", EVERY_GAME, Subject(symbol, symbol, die), cutout))
        return TaughtList(self.dice().dice, alike and Lookalike(*alike))

    def learn_face(self, die: str, symbol: str, crop: "Image") -> None:
        """From a roll that a player has vouched for. A symbol die must have been taught that face."""
        face, faces, cutout = (
            Subject(symbol, symbol, die),
            [it.subject for it in self._examples("die")],
            _crop(crop),
        )
        if (die in KINDS or face in faces) and len(faces) < LIMITS["die"]:
            self._table.write(lambda db: db.examples.add("die", EVERY_GAME, face, cutout, learnt=True))

    def remove_die(self, die: str) -> None:
        def remove(db: Database) -> None:
            own = [
                it for it in db.examples.of("die") if it.subject.family.casefold() == die.strip().casefold()
            ]
            if not own:
                raise Missing("No die of that name has been taught. It may have been removed already.")
            for it in own:
                db.examples.remove("die", it.id)

        self._table.write(remove)

    # Cards.

    def cards(self, game: str | None, sample: bool) -> CardBox:
        """By default, the box of the play on the table."""
        view = self._table.view
        game, sample = (game, sample) if game else (view.game, view.sample_box)
        name = view.name if game == view.game else self._table.games.game(game).name
        with self._store.reading() as db:
            decks = []
            if (game, sample) == (view.game, view.sample_box):
                play = self._table.open_play(db)
                decks = taught_views.decks(view, taught.cards_of(db, play.record, play.state))
            return CardBox(game, name, sample, LIMITS["card"], taught_views.cards(db, game, sample), decks)

    def teach_deck(self, deck: str, names: list[str]) -> None:
        self._table.see(TeachDeck(deck, names)).result()

    def tell(self, news: CardNews) -> None:
        self._table.see(news).result()

    def shown_picture(self) -> bytes:
        if (card := self._table.showing.card) and card.in_sight:
            return card.seen.face.jpeg
        raise Missing("No card is being shown. Lay one in the tray, or photograph it.")

    # Tokens.

    def tokens(self) -> TokenSetup:
        with self._store.reading() as db:
            kinds = taught_views.tokens(db, self._table.view.game)
        return TokenSetup(bool(self.calibrator and self.calibrator.knows_empty), kinds)

    def teach_token(self, track: str, at: tuple[float, float], photo: BinaryIO | None) -> None:
        """`at` is in shares of the picture. The piece then counts for every player's copy of the track."""
        from companion.sensing import tokens

        view = self._table.view
        if (name := next((it.name for it in view.tracks if it.id == track), None)) is None:
            raise Refused(f"This play has no track {quote(track)}. Choose one that is on the screen.")
        name = _as_spelt(name, [it.subject.name for it in self._examples("token", view.game)])
        piece = Subject(name, name, BY_PHOTO if photo else "")
        cutout = self._look(photo, lambda it: tokens.cut_out(it, self._empty(photo), at))
        self._table.write(lambda db: db.examples.add("token", view.game, piece, cutout))

    def count(self, photo: BinaryIO | None) -> TokenCount | None:
        from companion.sensing import tokens

        area = self.calibrator.describe().area if self.calibrator and not photo else None
        counted = self._look(photo, lambda it: tokens.count(it, self._empty(photo), area, self._looks(photo)))
        return self._table.see(counted).result().count

    def counted_picture(self, number: int) -> bytes:
        if (showing := self._table.showing).count and showing.count.number == number:
            return showing.counted_picture
        raise Missing("Only the last count's picture is kept. Count again.")

    def _empty(self, photo: BinaryIO | None) -> "Image | None":
        return self.calibrator.empty_picture() if self.calibrator and not photo else None

    def _looks(self, photo: BinaryIO | None) -> list[tuple[str, TokenLook]]:
        """A piece's size depends on the camera, so each counter prefers what this camera was taught."""
        with self._store.reading() as db:
            kinds = db.examples.of("token", self._table.view.game)
            own = [it for it in kinds if (it.subject.family == BY_PHOTO) == bool(photo)]
            own += [it for it in kinds if it.subject.name not in {it.subject.name for it in own}]
            looks = [
                (it.subject.name, look) for it in own if (look := db.examples.cutout("token", it.id).look)
            ]
        if not looks:
            raise Refused("No kind of piece has been taught for this game. Teach one first.")
        return looks


def _crop(crop: "Image") -> Cutout:
    from companion.sensing.tray import pictures

    return Cutout(pictures.clean(crop))


def _as_spelt(name: str, known: list[str]) -> str:
    return next((it for it in known if it.casefold() == name.casefold()), name)
