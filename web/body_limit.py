"""Stores a request's body as it arrives, and refuses one that is too large.

Otherwise anyone on the Wi-Fi could fill the disk with something as large as the largest backup that a joined
phone may restore.
"""

import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress

from web.errors import ApiError

# A sender that is cut off sees a reset, not our answer, so this much of a refused body is read and dropped.
_MAX_DROPPED = 80_000_000
_RESERVE = 2_000_000  # bytes left free, or a move made meanwhile would delete pictures for room
_IN_MEMORY = 524_288


class Body:
    def __init__(self, headers: Mapping[str, str], limit: int, too_large: ApiError) -> None:
        length = re.match("[0-9]{1,20}", headers.get("Content-Length", ""))
        self._size, self._received = int(length[0]) if length else 0, 0
        self._limit, self._too_large, self._asks_first = limit, too_large, "Expect" in headers
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self.refusal: ApiError | None = None

    @property
    def is_cut_off(self) -> bool:
        return bool(self.refusal) and (self._size > _MAX_DROPPED or self._asks_first)

    def add(self, piece: bytes) -> None:
        self._received += len(piece)
        self._size = max(self._size, self._received)
        if not self.refusal:
            self.refusal = self._too_large if self._size > self._limit else self._store(piece)
        if self.refusal:
            self.close()

    def for_wsgi(self) -> dict[str, object]:
        self._file.seek(0)
        return {"wsgi.input": self._file, "CONTENT_LENGTH": str(self._received)}

    def close(self) -> None:
        with suppress(OSError):  # closing tries again to write what didn't fit
            self._file.close()

    def _store(self, piece: bytes) -> ApiError | None:
        """The disk is asked about as each piece arrives, since other uploads may be taking the room too."""
        needed = self._size - self._received + len(piece) + _RESERVE
        with suppress(OSError):
            if self._size <= _IN_MEMORY or needed <= shutil.disk_usage(tempfile.gettempdir()).free:
                self._file.write(piece)
                self._file.flush()
                return None
        return ApiError(507, "The companion's disk has no room for that. Free some and try again.")
