"""An open data folder."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store import database, schema
from companion.store.errors import disk_faults
from companion.store.folder import DataFolder
from companion.store.ledger import Ledger
from companion.store.pictures import Pictures
from companion.store.snapshots import Snapshots

log = logging.getLogger(__name__)
# How far a lost database's version had risen is unknown, so a restored one leaps past any likely figure.
_LEAP = 1_000_000
_ROOM_TO_OPEN = 1_000_000  # bytes; even reading the database makes files beside it


class Store:
    """`ledger` belongs to the one writer. Any thread may use `reading`."""

    ledger: Ledger

    def __init__(self, path: Path, *, pictures_mb: int = 200, backups: int = 5) -> None:
        self.folder = DataFolder(path)
        self.pictures = Pictures(self.folder.pictures, pictures_mb * 1_000_000)
        self.snapshots = Snapshots(self.folder, backups)
        self.folder.claim()
        try:
            with disk_faults():
                while shutil.disk_usage(path).free < _ROOM_TO_OPEN and self.pictures.make_room():
                    log.warning("The disk is full, so the oldest pictures of rolls were deleted.")
                self._open(recover=self._needs_recovery())
                shutil.rmtree(self.folder.scratch, ignore_errors=True)
                self.folder.scratch.mkdir(exist_ok=True)
        except BaseException:
            self.folder.release()
            raise

    @contextmanager
    def reading(self) -> Iterator[Ledger]:
        """One moment's state of the database, which holds up no move."""
        with disk_faults(), closing(database.open_to_read(self.folder.database)) as db:
            db.execute("BEGIN")
            yield Ledger(db)

    def recover(self) -> None:
        """For damage that comes to light while running. A database that proves sound is kept."""
        damaged = not database.is_sound(self.folder.database, thorough=True)
        self.ledger.db.close()
        with disk_faults():
            self._open(recover=damaged)

    def close(self) -> None:
        self.ledger.db.close()
        self.folder.release()

    def _needs_recovery(self) -> bool:
        if self.folder.database.exists():
            return not database.is_sound(self.folder.database)
        return bool(self.snapshots.newest_first())

    def _open(self, *, recover: bool) -> None:
        notice = self.snapshots.recover() if recover else None
        if not self.folder.database.exists():
            self._create()
        self.ledger = Ledger(database.open_to_write(self.folder.database))
        if (found := schema.version_of(self.ledger.db)) < len(schema.MIGRATIONS):
            self.snapshots.copy_to(self.folder.backups / f"before-upgrade-from-format-{found}.db")
            schema.migrate(self.ledger.db)
        if notice:
            log.error(notice)
            losses = len(list(self.folder.set_aside.glob("damaged-*")))
            with self.ledger.transaction():
                self.ledger.raise_version(self.ledger.version + _LEAP * losses)
                self.ledger.set("notice", notice)

    def _create(self) -> None:
        """Whole or not at all, so that a first start cut short isn't later taken for damage."""
        with closing(database.open_to_write(None)) as fresh:
            schema.migrate(fresh)
            database.copy(fresh, self.folder.database)
