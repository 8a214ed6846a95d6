"""A phone as the camera: Chromium, with real videos as its camera, over HTTPS. Run it on a quiet machine.

python -m tests.benchmarks.phone_camera FOLDER [local fast slow]

FOLDER is as for `tests.benchmarks.videos`. `local` plays each video as the table's own camera, at 15 frames a
second. `slow` is 2 Mbit/s with 100 ms of delay each way. A roll is timed from the taking of the first frame
that shows its dice at rest until it is in a second phone's stream.
"""

import json
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path
from queue import Queue
from unittest.mock import patch

import cv2

from companion.sensing.tray.reporter import RollReporter
from hardware.cameras.shots import Timeline
from hardware.cameras.video import video_frames
from tests.benchmarks.daemon import forward, spread
from tests.support.browser import open_browser
from tests.support.camera_phone import FPS, camera_flags, go_on, save_film, scan_camera_code
from tests.support.daemon import Client, start_daemon
from tests.support.phone import Phone
from tests.support.slow_line import SlowLine

LEAD_S, TAIL_S, STILL_S = 4, 2, 10  # for which the first and the last frame are held
LINES = {"fast": {}, "slow": {"bits_a_second": 2e6, "delay": 0.1}}


def held(video, tail):
    for frame in video_frames(video):
        yield from [frame.full()] * (LEAD_S * FPS if frame.first else 1)
    yield from [frame.full()] * (tail * FPS)


@contextmanager
def second_phone(daemon):
    """Gives a list, which at the end has each roll's faces, whether it was sure, and how long it took."""
    landings, events, rolls, ahead = [], Queue(), [], [0.0]
    announce, our_time = RollReporter.announce, Timeline.our_time

    def announcing(reporter, roll, source):
        landings.append(roll.landed - ahead[0])
        announce(reporter, roll, source)

    def timing(timeline, taken):  # the table's time for a frame leaves out its journey, which counts here
        ahead[0] = our_time(timeline, taken) - (taken - time.time() + time.monotonic())
        return our_time(timeline, taken)

    with (
        patch.object(RollReporter, "announce", announcing),
        patch.object(Timeline, "our_time", timing),
        Client(daemon.port).join().listen() as stream,
    ):
        threading.Thread(target=forward, args=(stream, events), daemon=True).start()
        yield rolls
        for at, event in list(events.queue):
            roll = json.loads(event)["last_roll"]
            if roll and roll["id"] > len(rolls):
                rolls.append((sorted(roll["faces"]), roll["sure"], at - landings[len(rolls)]))


def local(video, folder):
    pictures = held(video, 2 * TAIL_S)
    size, count = next(pictures).shape[1::-1], 0
    film = cv2.VideoWriter(str(folder / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), FPS / 2, size)
    for count, picture in enumerate(pictures):
        if count % 2:
            film.write(picture)
    film.release()
    with (
        start_daemon(folder / "data", camera=str(folder / "film.avi")) as daemon,
        second_phone(daemon) as rolls,
    ):
        time.sleep(count / FPS - TAIL_S)
    return rolls, ""


def through_a_phone(video, folder, line):
    seconds = LEAD_S + sum(1 for _ in video_frames(video)) / FPS + TAIL_S
    film = save_film(held(video, 2 * TAIL_S + STILL_S), folder / "film.mjpeg")
    with (
        start_daemon(folder / "data", camera="phone") as daemon,
        closing(SlowLine(daemon.secure_port, **line)) as network,
        open_browser(*camera_flags(film)) as browser,
        closing(Phone(browser, daemon, secure=True)) as phone,
        second_phone(daemon) as rolls,
    ):
        scanned = time.monotonic()
        go_on(scan_camera_code(phone, Client(daemon.port).join(), network.port))
        phone.until(lambda view: view["devices"]["camera"]["state"] == "ok")
        ready = time.monotonic() - scanned
        phone.page.wait_for_timeout(1000 * seconds)
        sent = network.sent
        phone.page.wait_for_timeout(1000 * STILL_S)
        still = (network.sent - sent) / STILL_S / 1000
    return rolls, f"watching {ready:.1f} s and {phone.taps} tap after the scan; {still:.1f} kB/s while still"


def main(folder, ways):
    labels = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    videos = [label for label in labels if label["kind"] == "video"]
    for way in ways or ("local", *LINES):
        times, right = [], 0
        for video in videos:
            with tempfile.TemporaryDirectory() as scratch:
                paths = folder / video["file"], Path(scratch)
                rolls, more = local(*paths) if way == "local" else through_a_phone(*paths, LINES[way])
            thrown = [sorted(it["faces"]) for it in video["rolls"]]
            right += sum([faces, True] in [list(it[:2]) for it in rolls] for faces in thrown)
            times += [seconds for _, is_sure, seconds in rolls if is_sure]
            heard = [f"{faces}{'' if is_sure else '?'} {1000 * s:.0f} ms" for faces, is_sure, s in rolls]
            print(f"  {video['file']}: {thrown} came as {', '.join(heard)}; {more}", flush=True)
        total = sum(len(video["rolls"]) for video in videos)
        print(f"{way}: {right} of {total} throws right and sure; rest to phone {spread(times)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
