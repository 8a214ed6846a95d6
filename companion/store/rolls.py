"""Every roll, whether or not a game took it."""

import sqlite3
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.engine.dice import Die
from companion.engine.pool import Pool
from companion.store.columns import dump, insert, load, select
from companion.store.errors import Missing
from companion.store.plays import Moment

FaceNumber = Annotated[int, Meta(ge=0, le=100)]
Total = Annotated[int, Meta(ge=-(2**53), le=2**53)]
StepNumber = Annotated[int, Meta(ge=0, le=2**53)]
Source = Literal["camera", "photo", "simulated", "typed", "digital", "bluetooth"]
Fate = Literal["taken", "shown", "unsure", "held", "offered", "dropped"]
_UNTAKEN = "play = ? AND step = ? AND fate != 'taken'"


class Answer(Struct, frozen=True):
    """A player's correction of one die."""

    die: int  # its position in the roll
    who: str
    was: Die


class RollRecord(Struct):
    id: int
    play: int
    step: StepNumber  # the step that it came after; a roll that was taken is the next step
    source: Source
    read: list[FaceNumber]  # as first read, before any correction
    sure: bool  # as the reader said; a correction leaves it alone
    dice: list[Die]
    confirmed: bool = False  # by a player
    fate: Fate = "shown"
    reason: str | None = None
    picture: str | None = None
    who: str = ""
    at: Moment = 0
    lying: list[Die] = []  # in the tray from before, while the game had a pool
    player: str = ""  # whose throw it is
    counted: Total | None = None  # what the game made of it, if it said
    answers: list[Answer] = []  # the latest for each die

    @property
    def total(self) -> int:
        return Pool(tuple(self.dice)).total if self.counted is None else self.counted

    @property
    def is_open(self) -> bool:
        return self.fate in ("unsure", "held", "offered")

    @property
    def is_trusted(self) -> bool:
        return self.sure or self.confirmed

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def is_corrected(self) -> bool:
        recast = any(
            (it.was.kind, it.was.colour) != (die.kind, die.colour)
            for it in self.answers
            for die in self.dice[it.die : it.die + 1]
        )
        return recast or sorted(self.faces) != sorted(self.read)


class Rolls:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def save(self, roll: RollRecord) -> None:
        """A roll with id 0 is new, and is given its id."""
        roll.id = insert(
            self._connection,
            "rolls",
            verb="REPLACE",
            id=roll.id or None,
            play=roll.play,
            step=roll.step,
            source=roll.source,
            read=dump(roll.read),
            sure=roll.sure,
            dice=dump(roll.dice),
            confirmed=roll.confirmed,
            fate=roll.fate,
            reason=roll.reason,
            picture=roll.picture,
            who=roll.who,
            at=roll.at,
            lying=dump(roll.lying),
            player=roll.player,
            counted=roll.counted,
            answers=dump(roll.answers),
        )

    def get(self, roll: int) -> RollRecord:
        if found := list(self._select("id = ?", roll)):
            return found[0]
        raise Missing(f"There is no roll {roll}. Choose one from the log.")

    def newest(self, play: int, limit: int) -> list[RollRecord]:
        return list(self._select("play = ? ORDER BY id DESC LIMIT ?", play, limit))

    def still_open(self, play: int) -> list[RollRecord]:
        """Oldest first. The condition is that of the index `open_rolls`."""
        return list(self._select("play = ? AND fate IN ('unsure', 'held', 'offered') ORDER BY id", play))

    def untaken(self, play: int, step: int, limit: int, before: int = 2**62) -> list[RollRecord]:
        """Those thrown after `step` that the game didn't take, newest first."""
        return list(
            self._select(f"{_UNTAKEN} AND id < ? ORDER BY id DESC LIMIT ?", play, step, before, limit)
        )

    def count_untaken(self, play: int, step: int) -> int:
        sql = f"SELECT count(*) FROM rolls WHERE {_UNTAKEN}"
        return int(self._connection.execute(sql, (play, step)).fetchone()[0])

    def count_digital(self, play: int, step: int) -> int:
        """Those that count at `step`."""
        sql = """SELECT count(*) FROM rolls WHERE play = ?1 AND source = 'digital' AND iif(fate = 'taken',
                     EXISTS (SELECT 1 FROM steps WHERE play = ?1 AND step = rolls.step + 1 AND step <= ?2
                                                   AND roll = rolls.id),
                     fate != 'dropped' AND step <= ?2)"""
        return int(self._connection.execute(sql, (play, step)).fetchone()[0])

    def last_untaken(self, play: int, step: int) -> RollRecord | None:
        """Unless it has been dropped."""
        found = list(self._select(f"{_UNTAKEN} AND fate != 'dropped' ORDER BY id DESC LIMIT 1", play, step))
        return found[0] if found else None

    def retake(self, play: int, first: int, last: int) -> None:
        """These steps are being redone, so their rolls count again even if they were dropped meanwhile."""
        sql = """UPDATE rolls SET fate = 'taken', reason = NULL
                 WHERE id IN (SELECT roll FROM steps WHERE play = ? AND step BETWEEN ? AND ?)"""
        self._connection.execute(sql, (play, first, last))

    def of_play(self, play: int) -> Iterator[RollRecord]:
        return self._select("play = ? ORDER BY id", play)

    def every(self) -> Iterator[RollRecord]:
        return self._select("1 ORDER BY id")

    def of_real_dice(self) -> Iterator[RollRecord]:
        """Rolls that this table's reader saw."""
        return self._select(
            "source IN ('camera', 'photo') AND play IN (SELECT id FROM plays WHERE NOT imported)"
        )

    def reattach(self, play: int, step: int) -> None:
        """The steps after `step` are being replaced, so their rolls now follow it."""
        self._connection.execute("UPDATE rolls SET step = ? WHERE play = ? AND step > ?", (step, play, step))

    def follow_reordering(self, play: int, moved: int, to: int) -> None:
        """Step `moved` has become step `to`, and those between have each moved up one."""
        taken = "SELECT roll FROM steps WHERE play = ? AND step = ? AND roll IS NOT NULL"
        sql = f"""UPDATE rolls SET step = step - 1
                  WHERE play = ? AND step BETWEEN ? AND ? AND id NOT IN ({taken})"""
        self._connection.execute(sql, (play, moved, to, play, to + 1))
        self._connection.execute(f"UPDATE rolls SET step = ? WHERE id IN ({taken})", (to - 1, play, to))

    def _select(self, where: str, *values: int) -> Iterator[RollRecord]:
        return map(_roll, select(self._connection, f"SELECT * FROM rolls WHERE {where}", *values))


def _roll(row: sqlite3.Row) -> RollRecord:
    return RollRecord(
        id=row["id"],
        play=row["play"],
        step=row["step"],
        source=row["source"],
        read=load(row["read"], list[int]),
        sure=bool(row["sure"]),
        dice=load(row["dice"], list[Die]),
        confirmed=bool(row["confirmed"]),
        fate=row["fate"],
        reason=row["reason"],
        picture=row["picture"],
        who=row["who"],
        at=row["at"],
        lying=load(row["lying"], list[Die]),
        player=row["player"],
        counted=row["counted"],
        answers=load(row["answers"], list[Answer]),
    )
