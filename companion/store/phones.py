"""The phones that have joined. Only a hash of each token is kept."""

import sqlite3

from msgspec import Struct

from companion.store.columns import dump, load


class PhoneRecord(Struct, frozen=True):
    id: int
    token_hash: str
    name: str
    seats: dict[str, str]  # game: seat
    joined_at: int


class Phones:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def every(self) -> list[PhoneRecord]:
        rows = self._db.execute("SELECT * FROM phones ORDER BY id")
        return [PhoneRecord(phone, hashed, name, load(seats), at) for phone, hashed, name, seats, at in rows]

    def update(self, phone: PhoneRecord) -> None:
        sql = "UPDATE phones SET name = ?, seats = ? WHERE id = ?"
        self._db.execute(sql, (phone.name, dump(phone.seats), phone.id))

    def add(self, phone: PhoneRecord) -> None:
        """A phone with id 0 is given the next one."""
        row = (phone.id or None, phone.token_hash, phone.name, dump(phone.seats), phone.joined_at)
        self._db.execute("INSERT INTO phones VALUES (?, ?, ?, ?, ?)", row)

    def remove(self, phone: int) -> bool:
        return bool(self._db.execute("DELETE FROM phones WHERE id = ?", (phone,)).rowcount)
