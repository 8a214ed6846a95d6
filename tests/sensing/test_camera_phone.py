"""A phone as the camera, through the routes."""

import io
import time
import zipfile

import cv2
import numpy as np
import pytest

from companion.sensing.tray import bumps
from hardware.cameras import choose
from tests.support.daemon import Client, start_daemon
from vision.rolls.aim import Aim
from vision.simulation import SimulatedTray

MAGENTA = (255, 0, 255)
FRAMES = "/api/tray/frames"


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def table(shift=0):
    """A tray on a patterned cloth."""
    cloth = cv2.resize(np.random.default_rng(1).integers(40, 200, (24, 40, 3), np.uint8), (700, 400))
    cloth[80:320, 120:520] = 70
    return cloth[:, shift : shift + 640]


@pytest.fixture
def daemon(tmp_path):
    with start_daemon(tmp_path, camera="phone") as started:
        yield started


@pytest.fixture
def ana(daemon):
    return Client(daemon.port).join("Ana")


def until(phone, wanted, sending=None):
    deadline = time.monotonic() + 30
    while not wanted(view := phone.view):
        assert time.monotonic() < deadline, (view["devices"], view["notices"])
        if sending:
            assert phone.post(FRAMES, sending).status == 200
        time.sleep(0.05)
    return view


def camera_says(words):
    return lambda view: words in str(view["devices"]["camera"])


def notices(view):
    return [it["text"] for it in view["notices"]]


def throw(phone, faces, alter=lambda picture: picture):
    """As a script does it: bare JPEGs, in real time."""
    tray = SimulatedTray(1, (512, 320))
    film = [tray.frame_at(0)] * 6
    tray.throw(len(faces), faces)
    film += [tray.frame_at(number / 15) for number in range(1, 35)]
    pictures = [jpeg(alter(picture)) for picture in film]
    for picture in pictures:
        assert phone.post(FRAMES, picture).status == 200
        time.sleep(1 / 15)
    return until(phone, lambda view: view["last_roll"], pictures[-1])["last_roll"]


def test_a_script_posts_bare_jpegs_and_only_the_marked_tray_is_kept(daemon, ana):
    def among_secrets(picture):
        return cv2.copyMakeBorder(picture, 0, 0, 128, 0, cv2.BORDER_CONSTANT, value=MAGENTA)

    def shows_secrets(data):
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        return np.mean(np.abs(picture - np.array(MAGENTA)).max(axis=2) < 40) > 0.01

    ana.send("PUT", "/api/tray/setup/area", {"area": [0.2, 0, 0.8, 1]})
    daemon.table.views.watch(lambda _: setattr(daemon.tray.camera.detector, "expected", 2))
    roll = throw(ana, [2, 3, 5], among_secrets)  # too many, so its whole picture is kept
    assert (sorted(roll["faces"]), roll["source"], roll["sure"]) == ([2, 3, 5], "camera", False)
    assert shows_secrets(ana.get("/api/tray/live").body)
    assert not shows_secrets(ana.get(f"/api/pictures/{roll['picture']}").body)
    until(ana, lambda _: ana.get("/api/tray/readings").json["count"])
    kept = zipfile.ZipFile(io.BytesIO(ana.get("/api/tray/readings.zip").body))
    assert [shows_secrets(kept.read(it)) for it in kept.namelist() if it.endswith(".jpg")] == [False]


def test_the_empty_tray_is_kept_without_what_lies_round_it(daemon, ana):
    until(ana, camera_says("'ok'"), jpeg(table()))
    assert ana.post("/api/tray/setup/empty").status == 200
    assert ana.send("PUT", "/api/tray/setup/area", {"area": [0.2, 0.2, 0.6, 0.6]}).json["marks"] is not None
    assert cv2.imread(str(daemon.store.folder.tray / "empty.jpg"))[:60].std() < 2
    assert ana.send("PUT", "/api/tray/setup/area", {"area": [0, 0, 1, 1]}).json["marks"] is None


def test_one_phone_is_the_camera_and_another_must_take_over(daemon, ana):
    bo, picture = Client(daemon.port).join("Bo"), jpeg(table())
    until(ana, camera_says("No phone is watching"))
    view = until(ana, camera_says("'ok'"), picture)
    assert (view["devices"]["camera"]["phone"], notices(view)) == (
        "Ana's phone",
        ["Ana's phone is now the tray's camera."],
    )
    for refused in bo.post(FRAMES, picture), bo.send("PUT", "/api/tray/phone"):
        assert (refused.status, "Ana's phone is watching" in refused.json["error"]) == (409, True)
    bo.send("DELETE", "/api/tray/phone")
    assert ana.post(FRAMES, picture).status == 200
    assert bo.send("PUT", "/api/tray/phone", {"take_over": True}).status == 200
    assert (ana.post(FRAMES, picture).status, bo.post(FRAMES, picture).status) == (409, 200)
    assert notices(ana.view) == ["Bo's phone is now the tray's camera."]

    bo.send("DELETE", "/api/tray/phone", {"hidden": True})
    assert notices(until(ana, camera_says("The camera page on Bo's phone is hidden"))) == []
    assert notices(until(bo, camera_says("'ok'"), picture)) == []
    ana.send("DELETE", f"/api/phones/{bo.get('/api/phone').json['id']}")
    assert bo.post(FRAMES, picture).status == 401
    until(ana, camera_says("Bo's phone has stopped watching"))
    until(ana, camera_says("'ok'"), picture)
    assert notices(until(ana, camera_says("No pictures come from Ana's phone"))) == []


def test_with_no_camera_found_a_phone_becomes_it_and_stays_it_after_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(choose, "usb_webcams", lambda root: [])
    with start_daemon(tmp_path, camera="auto") as daemon:
        ana = Client(daemon.port).join("Ana")
        until(ana, camera_says("No camera was found"))
        until(ana, camera_says("'ok'"), jpeg(table()))
    with start_daemon(tmp_path, camera="auto") as daemon:
        ana.port = daemon.port
        until(ana, camera_says("'ok'"), jpeg(table()))
        ana.send("PUT", "/api/tray/camera", {"source": ""})
        until(ana, camera_says("No camera was found"))
        assert (ana.post(FRAMES, jpeg(table())).status, "phone" in ana.view["devices"]["camera"]) == (
            409,
            False,
        )


def test_bad_pictures_are_refused_and_make_no_one_the_camera(ana):
    whole = jpeg(table())
    for body, query, status, words in [
        (b"", "", 422, "not a whole JPEG"),
        (whole[: len(whole) // 2], "", 422, "not a whole JPEG"),
        (cv2.imencode(".png", table())[1].tobytes(), "", 422, "not a whole JPEG"),
        (jpeg(table()[:8, :8]), "", 422, "too small"),
        (jpeg(np.zeros((4000, 4000), np.uint8)), "", 422, "too large"),
        (whole + bytes(2_000_000), "", 413, "2 MB"),
        (whole, "?part=half", 400, "part"),
        (whole, "?taken=soon", 400, "taken"),
    ]:
        answer = ana.post(FRAMES + query, body)
        assert (answer.status, words in answer.json["error"]) == (status, True), answer.body
    assert "phone" not in ana.view["devices"]["camera"]


def test_frames_have_limits_of_rate(daemon):
    now, phone = [0.0], daemon.tray.phone
    phone._clock = lambda: now[0]
    assert sum(phone.has_room_for(1, 5000) for _ in range(200)) == pytest.approx(60, abs=1)
    now[0] = 10
    assert sum(phone.has_room_for(1, 2_000_000) for _ in range(200)) == pytest.approx(6, abs=1)


def test_a_set_up_is_not_used_while_the_phone_stands_elsewhere(daemon, ana):
    ana.send("PUT", "/api/tray/setup/area", {"area": [0.2, 0.2, 0.6, 0.6]})
    source = daemon.tray.camera
    until(ana, lambda _: source._bumps._aim, jpeg(table()))
    until(ana, lambda view: bumps.OFF in notices(view) and not source.detector.setup.area, jpeg(table(40)))
    until(ana, lambda view: bumps.OFF not in notices(view) and source.detector.setup.area, jpeg(table()))


def test_only_a_camera_that_moves_or_turns_has_lost_its_aim():
    def aim(picture):
        return Aim(cv2.cvtColor(cv2.resize(picture, None, fx=0.5, fy=0.5), cv2.COLOR_BGR2GRAY))

    with_arm = cv2.rectangle(table().copy(), (0, 140), (400, 260), (110, 145, 200), -1)
    turned = cv2.rotate(table(), cv2.ROTATE_90_CLOCKWISE)
    others = with_arm, table() // 2, table(2), table(30), turned
    assert [aim(table()).is_same(aim(it)) for it in others] == [True, True, True, False, False]
