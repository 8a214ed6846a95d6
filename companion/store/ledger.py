"""All of the database, as seen through one connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from companion.store.boxes import Boxes
from companion.store.errors import disk_faults
from companion.store.phones import Phones
from companion.store.plays import Plays
from companion.store.rolls import Rolls


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.plays = Plays(db)
        self.rolls = Rolls(db)
        self.boxes = Boxes(db)
        self.phones = Phones(db)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. When the block ends, its writes have been synced to the disk."""
        with disk_faults():
            self.db.execute("BEGIN")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                self.db.rollback()

    @property
    def version(self) -> int:
        return int(self.get("version", 0))

    @property
    def barrier(self) -> int:
        """The version of the last step that wasn't an `adjust`. A move from before it is stale."""
        return int(self.get("barrier", 0))

    def raise_version(self, to: int | None = None, *, barrier: bool = True) -> None:
        self.set("version", self.version + 1 if to is None else to)
        if barrier:
            self.set("barrier", self.version)

    def has_seen(self, move: str) -> bool:
        return self.db.execute("SELECT 1 FROM moves WHERE id = ?", (move,)).fetchone() is not None

    def mark_seen(self, move: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO moves VALUES (?)", (move,))

    def get(self, key: str, default: Any = None) -> Any:
        row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return row[0] if row else default

    def set(self, key: str, value: str | int) -> None:
        self.db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
