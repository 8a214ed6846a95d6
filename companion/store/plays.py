"""Plays and their steps. Each step holds the state after it, so nothing is ever replayed."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct

from companion.engine.fields import Args
from companion.engine.state import State
from companion.store.columns import dump, load
from companion.store.errors import Missing

Moment = Annotated[int, Meta(ge=0, le=10**11)]  # Unix seconds: shown, but never used for order


class PlayRecord(Struct):
    id: int
    game: str
    name: str
    sample_box: bool
    imported: bool
    step: int  # where the play stands; later steps have been undone
    status: str
    result: dict[str, Any] | None
    started_at: int
    played_at: int


class Step(Struct):
    step: int
    action: str
    args: Args
    lines: Annotated[list[str], Meta(min_length=1)]  # the first is the headline
    who: str
    at: Moment
    roll: int | None = None


class Plays:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, game: str, name: str, source: str | None, at: int, *, sample: bool, imported: bool) -> int:
        sql = "INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, 0, 'setup', NULL, ?, ?)"
        play = self._db.execute(sql, (game, name, sample, imported, at, at)).lastrowid
        if source is not None:
            self._db.execute("INSERT INTO game_files VALUES (?, ?)", (play, source))
        return int(play or 0)

    def get(self, play: int) -> PlayRecord:
        if row := self._db.execute("SELECT * FROM plays WHERE id = ?", (play,)).fetchone():
            return _play(row)
        raise Missing(f"There is no play {play}. Choose one from the history.")

    def newest(self, before: int, most: int) -> list[PlayRecord]:
        sql = "SELECT * FROM plays WHERE id < ? ORDER BY id DESC LIMIT ?"
        return [_play(row) for row in self._db.execute(sql, (before, most))]

    def source(self, play: int) -> str | None:
        row = self._db.execute("SELECT source FROM game_files WHERE play = ?", (play,)).fetchone()
        return row[0] if row else None

    def stand_at(self, play: int, step: int, state: State, at: int) -> None:
        result = dump(state.result) if state.result else None
        sql = "UPDATE plays SET step = ?, status = ?, result = ?, played_at = ? WHERE id = ?"
        self._db.execute(sql, (step, state.status, result, at, play))

    def add_step(self, play: int, step: Step, state: bytes) -> None:
        """The new step takes the place of any that were undone."""
        self._db.execute("DELETE FROM steps WHERE play = ? AND step >= ?", (play, step.step))
        row = (step.step, step.action, dump(step.args), dump(step.lines), step.who, step.at, step.roll)
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (play, *row, zlib.compress(state))
        )

    def state(self, play: int, step: int) -> bytes:
        sql = "SELECT state FROM steps WHERE play = ? AND step = ?"
        if row := self._db.execute(sql, (play, step)).fetchone():
            return zlib.decompress(row[0])
        raise Missing(f"This play has no step {step}. Choose one from its log.")

    def last_step(self, play: int) -> int:
        return int(self._db.execute("SELECT max(step) FROM steps WHERE play = ?", (play,)).fetchone()[0])

    def steps(self, play: int, first: int, last: int) -> Iterator[Step]:
        sql = """SELECT step, action, args, lines, who, at, roll FROM steps
                 WHERE play = ? AND step BETWEEN ? AND ? ORDER BY step"""
        for step, action, args, lines, who, at, roll in self._db.execute(sql, (play, first, last)):
            yield Step(step, action, load(args), load(lines), who, at, roll)

    def step(self, play: int, step: int) -> Step | None:
        return next(iter(list(self.steps(play, step, step))), None)


def _play(row: tuple[Any, ...]) -> PlayRecord:
    play, game, name, sample, imported, step, status, result, started, played = row
    return PlayRecord(
        play, game, name, bool(sample), bool(imported), step, status, load(result), started, played
    )
