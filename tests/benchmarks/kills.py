"""Kills the daemon at random instants while phones tap, and checks that no confirmed move is lost or doubled.

python -m tests.benchmarks.kills [KILLS]
"""

import itertools
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from random import Random

from tests.support.process import DaemonProcess

PHONES = 3


def kill_repeatedly(data, kills, seed=1):
    """Returns how many moves were confirmed."""
    rng, ids = Random(seed), itertools.count()
    token, confirmed, unanswered = None, [], []
    for left in range(kills, -1, -1):
        with DaemonProcess(data) as daemon:
            phone = daemon.client(token)
            token = phone.token
            assert len(confirmed) <= phone.view["step"] <= len(confirmed) + len(unanswered)
            for move in unanswered + confirmed[-5:]:
                assert tap(phone, move).status == 200
            confirmed += unanswered
            view = phone.view
            assert (view["step"], view["notices"]) == (len(confirmed), [])
            assert view["tracks"][0]["value"] == sum(map(worth, confirmed))
            if left:
                unanswered = tap_until_killed(daemon, phone, ids, confirmed, rng.uniform(0, 0.25))
    return len(confirmed)


def tap_until_killed(daemon, phone, ids, confirmed, seconds):
    def keep_tapping(_):
        for move in ids:
            try:
                assert tap(phone, move).status == 200
            except (OSError, HTTPException):
                return move
            confirmed.append(move)
        return None

    threading.Timer(seconds, daemon.process.kill).start()
    with ThreadPoolExecutor(PHONES) as phones:
        return list(phones.map(keep_tapping, range(PHONES)))


def worth(move):
    return (1, 2, -3)[move % 3]  # so that the score stays within its bounds


def tap(phone, move):
    return phone.attempt("adjust", {"track": "score", "by": worth(move)}, id=f"tap-{move}", version=0)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory() as folder:
        print(f"{count} kills, {kill_repeatedly(Path(folder), count)} moves: none lost, none doubled")
