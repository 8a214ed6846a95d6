"""The daemon's speed and memory, measured from outside it. Linux only; run it on a quiet machine.

python -m tests.benchmarks.daemon [tap roll start steps still memory cards growth]
"""

import io
import json
import os
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from queue import Queue
from unittest.mock import patch

import numpy as np
import pillow_heif
from PIL import Image

from companion.store.examples import Cutout, Subject
from tests.benchmarks.filling import fill_store
from tests.benchmarks.replay import ReplayCamera
from tests.support.card_pictures import varied_deck
from tests.support.daemon import Client, start_daemon
from tests.support.dice_pictures import throw
from tests.support.process import COMPANION, DaemonProcess
from tests.support.receivers import WebReceiver, dead_port
from vision import CardReader
from vision.rolls.throw import SURE_S
from vision.simulation import SimulatedTray

PHONES = 12
DEMO = [*COMPANION, "demo"]


@contextmanager
def crowded_demo(data, *options):
    """The demo with its camera running, and for each phone a queue of (arrival, event)."""
    with DaemonProcess(data, *options, command=DEMO) as daemon, ExitStack() as streams:
        queues = [Queue() for _ in range(PHONES)]
        for queue in queues:
            stream = streams.enter_context(daemon.client().listen())
            threading.Thread(target=forward, args=(stream, queue), daemon=True).start()
        arrival(queues[0], lambda view: view["devices"].get("camera", {}).get("state") == "ok")
        yield daemon, queues
        daemon.stop()


def forward(stream, queue):
    with suppress(OSError, ValueError, AttributeError):  # closed under it
        for event in stream.events():
            queue.put((time.monotonic(), event))


def arrival(queue, wanted):
    while True:
        at, event = queue.get(timeout=30)
        if wanted(json.loads(event)):
            return at


def usage(daemon=None):
    proc = Path(f"/proc/{daemon.process.pid if daemon else 'self'}")
    status = dict(line.split(":", 1) for line in (proc / "status").read_text().splitlines())
    ticks = sum(map(int, (proc / "stat").read_text().rpartition(")")[2].split()[11:13]))
    written = int((proc / "io").read_text().split("\nwrite_bytes:")[1].split()[0])
    memory = {
        name: int(status[key].split()[0]) * 1024 / 1e6 for name, key in (("mb", "VmRSS"), ("peak", "VmHWM"))
    }
    counts = {
        "threads": int(status["Threads"]),
        "files": len(list((proc / "fd").iterdir())),
        "written": written,
    }
    return memory | counts | {"cpu": ticks / os.sysconf("SC_CLK_TCK")}


def spread(seconds):
    ms = sorted(1000 * it for it in seconds)
    return f"median {statistics.median(ms):.0f} ms, 95th percentile {ms[int(len(ms) * 0.95)]:.0f} ms"


def photo_of_dice(size=None):
    picture = Image.fromarray(np.ascontiguousarray(throw([3, 5])[0][:, :, ::-1]))
    (picture.resize(size) if size else picture).save(jpeg := io.BytesIO(), "JPEG", quality=92)
    return jpeg.getvalue()


def largest_photos():
    """Of each kind, the most that docs/promises.md allows. The HEIC is tiled, as an iPhone's is."""
    dice = Image.open(io.BytesIO(photo_of_dice()))
    pillow_heif.register_heif_opener()
    for size, kind, options in (
        ((8160, 6144), "JPEG", {}),
        ((5712, 4284), "HEIF", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
        ((6000, 4000), "PNG", {"compress_level": 1}),
        ((6400, 4800), "JPEG", {"progressive": True}),
        ((4470, 3350), "TIFF", {"compression": "tiff_lzw"}),
        ((2970, 2230), "WEBP", {"method": 0}),
    ):
        dice.resize(size).save(file := io.BytesIO(), kind, **options)
        yield file.getvalue()


def tap(data, *options):
    """A tap to the last of 12 phones, in Good Little Martian, with dice being thrown"""
    with crowded_demo(data, *options) as (daemon, queues):
        phone, times = daemon.client(), []
        phone.start("good-little-martian", sample_box=True)
        version = phone.do("variant", choice=0)["version"]
        for number in range(400):
            if number % 40 == 0:
                phone.post("/api/tray/throw", {"count": 1})
            start = time.monotonic()
            phone.attempt("adjust", {"track": "food", "by": 1 if number % 2 else -1}, version=0)
            version += 1
            times.append(
                max(arrival(it, lambda view, v=version: view["version"] >= v) for it in queues) - start
            )
            time.sleep(0.06)
    return spread(times)


def receivers(data):
    """The same tap, and the peak memory, with a hung webhook, a refusing one and a dead broker"""
    with closing(WebReceiver()) as hung, dead_port() as port:
        hung.released.clear()
        config = data / "receivers.toml"
        hooks = f'[[webhook]]\nurl = "{hung.url}"\nformat = "discord"\n[[webhook]]\nurl = "http://127.0.0.1:{port}/"\n'
        config.write_text(f'{hooks}[mqtt]\nhost = "127.0.0.1"\nport = {port}\n')
        options = "--config", str(config)
        return f"{tap(data / 'tap', *options)}; {memory(data / 'memory', *options)}"


class TimedTray(SimulatedTray):
    stopped_at = None

    def frame_at(self, time):
        picture = super().frame_at(time).copy()  # as from a camera, or it wouldn't be read a second time
        self.stopped_at = None if self.seconds_at_rest < 0 else self.stopped_at or time - self.seconds_at_rest
        return picture


def roll(data):
    """Dice at rest to the roll on a phone"""
    with (
        patch("vision.simulation.SimulatedTray", TimedTray),
        start_daemon(data, camera="simulated", real_time=True) as daemon,
    ):
        phone, tray, times = Client(daemon.port).join(), daemon.tray.simulator.tray, []
        with phone.listen() as stream:
            stream.until(lambda view: view["devices"].get("camera", {}).get("state") == "ok")
            for number in range(1, 61):
                tray.throw(1 + number % 5)
                stream.until(lambda view, n=number: (view["last_roll"] or {}).get("id") == n)
                times.append(time.monotonic() - tray.stopped_at)
    beyond = spread([it - SURE_S for it in times])
    return f"{spread(times)}; beyond the {1000 * SURE_S:.0f} ms that tell rest from motion, {beyond}"


def start(data):
    """Start to serving, with 100,000 rolls and 1,000 plays stored"""
    fill_store(data, plays=1000, steps=100, rolls=100)
    times = []
    for _ in range(5):
        began = time.monotonic()
        with DaemonProcess(data, command=DEMO) as daemon:
            assert Client(daemon.port).get("/api/health").status == 200
            times.append(time.monotonic() - began)
    megabytes = (data / "table.db").stat().st_size / 1e6
    return f"median {statistics.median(times):.2f} s, on a {megabytes:.0f} MB database"


def steps(data):
    """A move at step 10,000 of a play, against step 10"""
    with DaemonProcess(data) as daemon:
        phone = daemon.client()

        def move_at(step):
            while (at := phone.view["step"]) < step:
                for number in range(at, step):
                    phone.attempt("adjust", {"track": "score", "by": 1 if number % 2 else -1}, version=0)
            times = []
            for _ in range(200):
                phone.do("go_to", step=step)
                began = time.monotonic()
                phone.attempt("adjust", {"track": "score", "by": 1}, version=0)
                times.append(time.monotonic() - began)
            return statistics.median(times)

        early, late = move_at(10), move_at(10_000)
    return f"{late / early:.2f} times ({late * 1000:.1f} ms against {early * 1000:.1f} ms)"


def still(data):
    """CPU while watching a still tray, with 12 phones"""
    with crowded_demo(data) as (daemon, queues):
        daemon.client().post("/api/tray/throw", {"count": 2})
        arrival(queues[0], lambda view: view["last_roll"])
        return idling(daemon)


def idling(daemon):
    time.sleep(5)
    before = usage(daemon)
    time.sleep(30)
    after = usage(daemon)
    spent = {key: after[key] - before[key] for key in before}
    return f"{spent['cpu'] / 30:.1%} of a core; {spent['written']} bytes written"


def memory(data, *options):
    """Peak memory, camera running and 12 phones"""
    with crowded_demo(data, *options) as (daemon, queues):
        phone = daemon.client()
        for number in range(1, 11):
            phone.post("/api/tray/throw", {"count": 5})
            arrival(queues[0], lambda view, n=number: (view["last_roll"] or {}).get("id") == n)
        playing = usage(daemon)["peak"]
        return f"{playing:.0f} MB; {peak_with_photos(daemon):.0f} MB with the largest photos sent at once"


def peak_with_photos(daemon):
    photos = list(largest_photos())
    with ThreadPoolExecutor(len(photos)) as senders:
        answers = list(senders.map(lambda photo: daemon.client().post("/api/photo", photo), photos))
    assert [sorted(it.json["faces"]) for it in answers] == [[3, 5]] * len(photos)
    return usage(daemon)["peak"]


def cards(data):
    """With 500 cards taught, five read and one left lying: a still tray's CPU, and the peak memory"""
    with start_daemon(data) as daemon:
        for name, face in varied_deck(500).items():
            stored = Cutout(CardReader().cut_out(face).jpeg)
            card = "card", "free-table", Subject(name, name, "events"), stored
            daemon.table.write(lambda db, card=card: db.examples.add(*card))
    with crowded_demo(data) as (daemon, queues):
        phone = daemon.client()
        phone.do("add_deck", name="Events", kind="physical", size=500)
        assert len(phone.get("/api/cards").json["pictures"]) == 500
        for number in range(1, 6):
            phone.post("/api/tray/card", {"card": f"stranger {number}"})
            arrival(queues[0], lambda view, n=number: shown_card(view).get("number") == n)
        playing = f"{idling(daemon)}; {usage(daemon)['peak']:.0f} MB"
        return f"{playing}; {peak_with_photos(daemon):.0f} MB with the largest photos sent at once"


def shown_card(view):
    return view["devices"].get("cards", {}).get("shown") or {}


def growth(data):
    """Growth over 5,000 throws and 2,000 reconnects, after 500 and 200 to warm up"""
    camera = ReplayCamera()
    replaying = patch("hardware.cameras.choose_camera", return_value=camera)
    with replaying, start_daemon(data, camera="auto", pins="mock") as daemon:
        phone = Client(daemon.port).join()

        def play(throws):
            for number in range(throws):
                camera.throw()
                if number % 5 < 2:
                    with phone.listen() as stream:
                        next(iter(stream))
            time.sleep(5)  # for the last streams to notice
            return usage()

        before, after = play(500), play(5000)
        rolls = phone.view["last_roll"]["id"]
    changes = ", ".join(f"{key} {before[key]:.0f} to {after[key]:.0f}" for key in ("mb", "threads", "files"))
    return f"{changes} ({rolls} rolls)"


def main(names):
    benchmarks = {
        it.__name__: it for it in (tap, receivers, roll, start, steps, still, memory, cards, growth)
    }
    for name in names or benchmarks:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{benchmarks[name].__doc__}: {benchmarks[name](Path(folder))}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
