"""The data folder's layout, and the lock that keeps a second daemon out of it."""

import math
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from companion.store.errors import DiskFull, Unusable, disk_faults

RESERVE = 2_000_000  # bytes that large writes leave free, so that moves can still be saved


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "table.db"
        self.games = path / "games"
        self.pictures = path / "pictures"
        self.tray = path / "tray"
        self.revocations = path / "access.json"
        self.certificate = path / "https.pem"  # with its key
        self.backups = path / "backups"
        self.set_aside = path / "set-aside"
        self.scratch = path / "scratch"  # on the same disk, because /tmp may be a Pi's memory
        self._lock: ReadWriteLock | None = None

    def claim(self) -> None:
        """Create the folder and lock it, until `release` or the end of the process, however it ends."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError as error:
            cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
            raise Unusable(
                f"Can't write to the data folder {self.path} ({cause}); "
                "make it writable, or choose another with --data."
            ) from error
        self._lock = _lock(self.path)

    def release(self) -> None:
        if self._lock:
            self._lock.close()

    def new_set_aside(self, why: str) -> Path:
        """A new folder for files that are being replaced. Nothing ever deletes these."""
        number = 1
        while (folder := self.set_aside / f"{why}-{number}").exists():
            number += 1
        folder.mkdir(parents=True)
        return folder

    def describe(self, path: Path) -> str:
        return f"{path.relative_to(self.path).as_posix()} in the data folder"

    @contextmanager
    def work_folder(self) -> Iterator[Path]:
        with disk_faults():
            self.scratch.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.scratch) as work:
                yield Path(work)


def require_room(folder: Path, size: int, what: str) -> None:
    """Call it before a large write, or the disk would fill and moves would delete pictures for room."""
    if (short := size + RESERVE - shutil.disk_usage(folder).free) > 0:
        more = f"{math.ceil(short / 1e6)} MB more than the companion's disk has free"
        raise DiskFull(f"{what} needs {more}, so nothing was changed. Free some space and try again.")


def _lock(folder: Path) -> ReadWriteLock:
    # Not `FileLock`: this one locks through SQLite, as version 0.1.0 does, so that each notices the other.
    try:
        lock = ReadWriteLock(folder / "lock", blocking=False, is_singleton=False)
        lock.acquire_write(blocking=False)
    except Timeout as error:
        remedy = "stop that one first, or choose another folder with --data"
        raise Unusable(f"Another companion is already using {folder}; {remedy}.") from error
    except (sqlite3.Error, OSError, ValueError) as error:
        raise Unusable(f"Can't lock {folder} ({error}); delete the file named lock in it.") from error
    return lock
