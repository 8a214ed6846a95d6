"""The tray through the daemon's own API."""

import io
import json
import time
import zipfile

import cv2
import numpy as np
import pytest

from tests.support.daemon import Client, start_daemon
from tests.support.dice_pictures import picture, throw


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def decoded(answer):
    return cv2.imdecode(np.frombuffer(answer.body, np.uint8), cv2.IMREAD_COLOR)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def phone(tmp_path):
    """At a table with no camera."""
    with start_daemon(tmp_path) as daemon:
        yield Client(daemon.port).join("Ana")


@pytest.fixture
def watched(tmp_path):
    with start_daemon(tmp_path, camera="simulated") as daemon:
        yield Client(daemon.port).join("Ana")


def test_a_simulated_throw_moves_the_game_and_reaches_the_phones(watched):
    watched.start("good-little-martian", sample_box=True)
    watched.do("variant", choice=0)
    assert watched.do("turn_up", choice="equipment-01")["awaiting_dice"] == 1
    with watched.listen() as stream:
        assert watched.post("/api/tray/throw", {"faces": [3]}).status == 202
        roll = stream.until(lambda view: view["last_roll"])["last_roll"]
    assert (roll["faces"], roll["source"], roll["fate"]) == ([3], "simulated", "taken")
    assert decoded(watched.get(f"/api/pictures/{roll['picture']}")).shape[1] <= 640
    eventually(lambda: watched.view["devices"]["tray"] == {"state": "read", "simulated": True})
    assert decoded(watched.get("/api/tray/live")).shape == (400, 640, 3)
    assert watched.post("/api/tray/setup/dice").json["die_size"] == pytest.approx(0.066, rel=0.15)
    assert [it["good"] for it in watched.get("/api/tray/advice").json["advice"]] == [True] * 4


def test_bad_requests_are_explained(watched):
    for method, path, body, status, words in [
        ("POST", "throw", {"count": 13}, 422, "1 to 12 dice"),
        ("POST", "throw", {"count": 2, "faces": [1]}, 422, "one face"),
        ("POST", "throw", {"faces": [0]}, 422, "one face"),
        ("POST", "throw", {"count": "two"}, 400, "count"),
        ("POST", "disturb", {"how": "cat"}, 400, "how"),
        ("PUT", "setup/area", {"area": [0.5, 0.5, 0.8, 0.2]}, 422, "within the picture"),
        ("PUT", "setup/area", {"area": [0, 0, 0, 0]}, 422, "a tenth"),
        ("POST", "setup/dice", None, 422, "No dice can be seen"),
    ]:
        answer = watched.send(method, f"/api/tray/{path}", body)
        assert (answer.status, words in answer.json["error"]) == (status, True), answer.body
    statuses = [watched.post("/api/tray/disturb", {"how": "hand"}).status for _ in range(12)]
    assert (statuses[0], statuses[-1]) == (202, 422)


def test_the_set_up_outlasts_a_restart_and_travels_in_a_backup(tmp_path):
    learnt = {"area": [0.1, 0.1, 0.8, 0.7], "marks": 0, "die_size": None}
    with start_daemon(tmp_path, camera="simulated") as daemon:
        phone = Client(daemon.port).join()
        phone.send("PUT", "/api/tray/setup/area", {"area": learnt["area"]})
        assert phone.post("/api/tray/setup/empty").json == learnt
        backup = phone.get("/api/backup").body
    with start_daemon(tmp_path, camera="simulated") as daemon:
        phone.port = daemon.port
        assert phone.get("/api/tray/setup").json == learnt
        assert phone.send("DELETE", "/api/tray/setup").json == dict.fromkeys(learnt)
        assert phone.post("/api/restore", backup).status == 200
        assert phone.get("/api/tray/setup").json == learnt


@pytest.mark.parametrize("text", ['{"format": 2, "area": [0, 0, 1, 1]}', "{", '{"area": [0.9, 0, 0.9, 1]}'])
def test_a_newer_or_damaged_set_up_is_left_alone(tmp_path, text):
    (tmp_path / "tray").mkdir()
    (stored := tmp_path / "tray/setup.json").write_text(text)
    with start_daemon(tmp_path, camera="simulated") as daemon:
        assert Client(daemon.port).join().get("/api/tray/setup").json["area"] is None
    assert stored.read_text() == text


def test_a_missing_camera_is_named_and_play_goes_on(tmp_path):
    with start_daemon(tmp_path, camera=str(tmp_path / "gone.mp4")) as daemon:
        phone = Client(daemon.port).join()
        eventually(lambda: phone.view["devices"]["camera"]["state"] == "missing")
        assert "gone.mp4" in phone.get("/api/tray/live").json["error"]
        assert phone.do("roll", faces=[4])["last_roll"]["faces"] == [4]


def test_without_a_camera_only_photos_work(phone):
    assert phone.view["devices"] == {}
    assert [phone.get(f"/api/tray/{path}").status for path in ("live", "setup", "advice")] == [404] * 3
    assert phone.post("/api/tray/throw").status == 422


def test_a_photo_is_a_roll_with_boxes_in_its_own_pixels(phone):
    image, poses = throw([3, 6])
    reading = phone.post("/api/photo", jpeg(cv2.resize(image, None, fx=5, fy=5))).json
    assert (reading["faces"], reading["sure"]) == ([3, 6], True)
    x, y, width, height = reading["dice"][0]["box"]
    assert (x + width / 2, y + height / 2) == pytest.approx((5 * poses[0].x, 5 * poses[0].y), abs=60)
    roll = phone.view["last_roll"]
    assert (roll["id"], roll["faces"], roll["source"], roll["who"]) == (
        reading["roll"],
        [3, 6],
        "photo",
        "Ana",
    )


def test_a_photo_of_nothing_is_no_roll(phone):
    assert phone.post("/api/photo", jpeg(picture([]))).json["dice"] == []
    assert phone.post("/api/photo", b"no picture").status == 422
    assert phone.view["last_roll"] is None


def test_a_corrected_photo_is_kept_clean_and_exported_with_its_label(phone):
    image = throw([3, 6])[0]
    phone.post("/api/photo", jpeg(throw([1])[0]))  # right and sure, so not kept
    roll = phone.post("/api/photo", jpeg(image)).json["roll"]
    phone.do("correct_roll", roll=roll, faces=[3, 4])
    eventually(lambda: phone.get("/api/tray/readings").json == {"count": 1, "labelled": 1, "most": 200})
    with zipfile.ZipFile(io.BytesIO(phone.get("/api/tray/readings.zip").body)) as packed:
        label = json.loads(packed.read("labels.jsonl"))
        kept = cv2.imdecode(np.frombuffer(packed.read(label["file"]), np.uint8), cv2.IMREAD_COLOR)
    assert (label["faces"], label["read"], label["tags"]) == ([3, 4], [3, 6], ["photo", "corrected"])
    assert cv2.absdiff(kept, image).max() < 80
    assert phone.send("DELETE", "/api/tray/readings").json["count"] == 0


def test_a_simulated_throw_has_the_colours_that_the_game_asks_for(watched):
    view = watched.start("dice-battle")
    while not view["awaiting_dice"]:
        view = watched.do(view["actions"][0]["name"])
    with watched.listen() as stream:
        watched.post("/api/tray/throw", {})
        roll = stream.until(lambda view: view["last_roll"])["last_roll"]
    assert sorted(die["colour"] for die in roll["dice"]) == ["red"] * 3 + ["white"] * 2
    assert roll["fate"] == "taken" or not roll["sure"]


def test_a_simulated_throw_is_a_handful_when_more_dice_are_wanted_than_fit(watched):
    watched.start("free-table")
    watched.do("save_roll", name="Volley", dice="30d6>=4")
    watched.do("roll_saved", name="Volley")
    with watched.listen() as stream:
        assert watched.post("/api/tray/throw", {}).status == 202
        roll = stream.until(lambda view: view["last_roll"])["last_roll"]
    assert len(roll["faces"]) == 12
    assert watched.view["awaiting_dice"] == (18 if roll["sure"] else 30)


def test_the_detector_knows_how_many_dice_of_a_big_roll_are_still_wanted(tmp_path):
    with start_daemon(tmp_path, camera="simulated") as daemon:
        phone, detector = Client(daemon.port).join(), daemon.tray.camera.detector
        phone.do("save_roll", name="Volley", dice="30d6>=4")
        phone.do("roll_saved", name="Volley")
        phone.do("roll", faces=[4] * 25)
        assert (detector.expected, detector.most) == (0, 5)
