"""The games that can be started, and adding or removing a player's own."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Game, Refused, Text
from companion.files.games import read_game, save_free_table
from companion.files.plain_sheets import plain_sheet
from companion.files.text import to_text
from companion.games.free_table.state import FreeState
from companion.shelf import Shelf
from companion.store.errors import Missing
from companion.store.store import Store
from companion.table.describe import icons_address
from companion.table.open_play import OpenPlay


class GameSummary(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    other_names: tuple[str, ...]
    blurb: str
    accent: str
    icon: str | None
    icons: str
    own: bool
    has_file: bool
    sample_box: bool
    taught: int  # facts in its box
    last_play: int = 0  # the id of its newest play, to put recent games first
    unfinished: int = 0  # the same, if that play has not ended
    warning: str | None = None  # about a file that has just been added


class GameList(Struct, frozen=True):
    games: list[GameSummary]
    problems: list[str]


class GameLibrary:
    def __init__(self, shelf: Shelf, store: Store) -> None:
        self._shelf = shelf
        self._store = store

    def games(self) -> GameList:
        with self._store.reading() as db:
            taught, last = db.boxes.sizes(), db.plays.last_of_each_game()
            unfinished = {game: it for game, it in last.items() if db.plays.get(it).result is None}
        own = self._shelf.own()
        games = [
            _describe(game, taught.get(game.id, 0), last.get(game.id, 0), own=game.id in own)
            for game in self._shelf.games()
        ]
        games = [replace(it, unfinished=unfinished.get(it.id, 0)) for it in games]
        return GameList(games, self._shelf.problems())

    def add(self, data: bytes, name: str, was: str = "") -> GameSummary:
        added = _describe(
            self._shelf.add(data, name, was), taught=0, last_play=0, own=True
        )  # a game file has no box
        return replace(added, warning=to_text(data, name).warning)

    def remove(self, game: str) -> None:
        self._shelf.remove(game)

    def file(self, game: str) -> str:
        rules = self._shelf.game(game)
        if rules.source is None:
            raise Missing(f"{rules.name} is built in and has no file. Download one of the examples instead.")
        return rules.source

    def save_free_table(self, name: str) -> GameSummary:
        name = Text("name", "The game's name").read(name)
        with self._store.reading() as db:
            state = OpenPlay(db, self._shelf, db.play_on_table).state
        if not isinstance(state, FreeState):
            raise Refused("Only a free table can be saved as a game. Start or resume one first.")
        return self._add_new(save_free_table(state, name), name)

    def add_sheet(self, name: str, categories: str, *, low_wins: bool) -> GameSummary:
        name = Text("name", "The game's name").read(name)
        return self._add_new(plain_sheet(name, categories, low_wins=low_wins), name)

    def _add_new(self, source: str, name: str) -> GameSummary:
        if taken := self._shelf.replaced_by(read_game(source.encode(), name), name):
            raise Refused(f"You have a game called {taken} already. Choose another name, or play that one.")
        return self.add(source.encode(), name)


def _describe(game: Game[Any], taught: int, last_play: int, *, own: bool) -> GameSummary:
    return GameSummary(
        id=game.id,
        name=game.name,
        other_names=game.other_names,
        blurb=game.blurb,
        accent=game.accent,
        icon=game.icon,
        icons=icons_address(game),
        own=own,
        has_file=bool(game.source),
        sample_box=bool(game.sample_box),
        taught=taught,
        last_play=last_play,
    )
