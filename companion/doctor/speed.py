"""`companion doctor --speed`: how long this machine takes to read dice and to make a move."""

import itertools
import json
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import TYPE_CHECKING

from companion.config import Config, ServerSettings
from companion.doctor.finding import Finding
from hardware.settings import CameraSettings, PanelSettings

if TYPE_CHECKING:
    from vision.reading import Image

READINGS, MOVES = 10, 50
SLOW_READING_MS, SLOW_MOVE_MS = 1500, 300  # beyond these, players notice the wait
_FACES = [1, 2, 4, 5, 6]
_SIZE = (2304, 1296)  # a Camera Module 3's picture


def check_reader_speed() -> Iterator[Finding]:
    from vision.reader import DiceReader

    picture = _drawn_throw()
    start = time.perf_counter()
    reader = DiceReader()
    found = len(reader.read(picture).dice)
    yield Finding("loading", "ok", f"{time.perf_counter() - start:.1f} s to load the reader and read once.")
    height, width = picture.shape[:2]
    times = _timed(lambda: reader.read(picture), READINGS)
    what = f"to read {found} dice in a drawn picture of {width}×{height}"
    yield _finding("reader", times, what, SLOW_READING_MS, "check the power supply and the cooling")


def _drawn_throw() -> "Image":
    import cv2
    import numpy as np

    from vision.simulation import SimulatedTray

    tray = SimulatedTray(seed=1, size=(_SIZE[0] // 3, _SIZE[1] // 3))
    tray.throw(len(_FACES), _FACES)
    for moment in itertools.count(step=0.5):
        picture = tray.frame_at(moment)
        if not tray.is_busy:
            break
    return np.asarray(cv2.resize(picture, _SIZE), np.uint8)


def check_move_speed(data: Path) -> Finding:
    """Through a second daemon with a scratch table, kept on the same disk as the real one."""
    from companion.daemon import Daemon

    config = Config(
        server=ServerSettings(host="127.0.0.1", port=0, secure_port="none"),
        camera=CameraSettings(source="none"),
        panel=PanelSettings(pins="none"),
    )
    try:
        data.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(prefix="speed-", dir=data) as scratch,
            Daemon(config, Path(scratch)) as daemon,
            closing(HTTPConnection("127.0.0.1", daemon.port, timeout=60)) as connection,
        ):
            token = daemon.auth.join(daemon.auth.code, "doctor")
            times = _timed(lambda: _add_a_point(connection, f"Bearer {token}"), MOVES)
    except OSError as error:
        return Finding("move", "fail", f"No move could be made in {data} ({error}): run `companion doctor`.")
    return _finding(
        "move", times, "from a tap to its answer, saved", SLOW_MOVE_MS, "try a faster memory card"
    )


def _add_a_point(connection: HTTPConnection, authorization: str) -> None:
    move = {"id": secrets.token_hex(8), "version": 0, "action": "adjust", "args": {"track": "score", "by": 1}}
    connection.request("POST", "/api/actions", json.dumps(move), {"Authorization": authorization})
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        raise OSError(json.loads(answer)["error"])


def _timed(work: Callable[[], object], count: int) -> list[float]:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return times


def _finding(check: str, times: list[float], what: str, slow_ms: int, remedy: str) -> Finding:
    usual = statistics.median(times)
    text = f"{usual:.0f} ms {what} (the median of {len(times)}; the slowest took {max(times):.0f} ms)."
    if usual > slow_ms:
        return Finding(check, "warn", f"{text} That is slow: {remedy}.")
    return Finding(check, "ok", text)
