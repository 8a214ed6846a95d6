"""The join code and the removed phones, kept outside the database so that no backup brings back old ones."""

import logging
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.store import db_files
from companion.store.database import Database

log = logging.getLogger(__name__)
_MAX_REMOVED = 5000


class _Stored(Struct):
    join_code: str = ""
    configured_code: str = ""
    removed: list[str] = []  # hashes of tokens


class Revocations:
    def __init__(self, path: Path) -> None:
        self._path = path

    def note(self, db: Database, removed: str | None = None) -> None:
        """Call it after a commit that changed the join code or removed a phone."""
        before = self._read()
        hashes = [*before.removed, *filter(None, [removed])][-_MAX_REMOVED:]
        if (now := _Stored(db.get("join_code", ""), db.get("configured_code", ""), hashes)) != before:
            try:
                db_files.write_whole(self._path, msgspec.json.encode(now))
            except OSError as error:
                log.warning("Can't write %s: %s.", self._path, error.strerror)

    @property
    def join_code(self) -> str:
        return self._read().join_code

    def has_removed_any(self) -> bool:
        return bool(self._read().removed)

    def apply(self, db: Database) -> None:
        stored = self._read()
        if stored.join_code:
            db.set("join_code", stored.join_code)
            db.set("configured_code", stored.configured_code)
        db.phones.remove_by_hash(stored.removed)

    def _read(self) -> _Stored:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_Stored)
        except (OSError, ValueError, msgspec.DecodeError):
            return _Stored()
