"""Teaching dice through the daemon's own API."""

from urllib.parse import urlencode

import pytest

from tests.sensing.test_tray import decoded, eventually, jpeg
from tests.support.daemon import Client, start_daemon
from tests.support.dice_pictures import mixed_throw, picture
from vision.simulation.box import SYMBOL_DIE, SYMBOLS

DICE = "/api/tray/dice"


@pytest.fixture
def phone(tmp_path):
    with start_daemon(tmp_path / "data") as daemon:
        yield Client(daemon.port).join("Ana")


def sky(symbol, seed=0):
    return jpeg(mixed_throw([(SYMBOL_DIE, SYMBOLS.index(symbol) + 1)], size=(280, 240), seed=seed))


def teach(phone, symbol, kind="Sky", photo=None):
    return phone.post(f"{DICE}/photo?{urlencode({'kind': kind, 'symbol': symbol})}", photo or sky(symbol))


def read(phone, photo):
    reading = phone.post("/api/photo", photo).json
    return [(die["kind"], die["symbol"] or die["face"]) for die in reading["dice"]], reading["sure"]


def pictures(phone):
    dice = phone.get(DICE).json["dice"]
    return [(face["symbol"], shot) for die in dice for face in die["faces"] for shot in face["pictures"]]


def test_a_numbered_die_reaches_the_table_with_its_kind(phone):
    assert read(phone, jpeg(mixed_throw([("d20", 17), ("d6", 2)], 70))) == ([("d20", 17), ("d6", 2)], True)
    assert [die.get("kind") for die in phone.get("/api/play").json["last_roll"]["dice"]] == ["d20", None]


def test_a_die_is_taught_reviewed_and_removed(phone):
    assert teach(phone, "moon").status == teach(phone, "star", kind=" sky ").status == 201
    assert read(phone, sky("star", seed=2)) == ([("Sky", "star")], True)
    assert phone.get("/api/play").json["die_kinds"] == [{"name": "Sky", "symbols": ["moon", "star"]}]
    _, (_, star) = pictures(phone)
    assert decoded(phone.get(f"{DICE}/pictures/{star['id']}")).shape == (160, 160, 3)
    phone.send("DELETE", f"{DICE}/pictures/{star['id']}")
    assert (read(phone, sky("star", seed=2))[1], read(phone, sky("moon", seed=2))[1]) == (False, True)
    assert phone.send("DELETE", f"{DICE}?kind=sky").json == {"dice": []}
    assert phone.get("/api/play").json["die_kinds"] == []
    assert (
        phone.get(f"{DICE}/pictures/{star['id']}").status
        == phone.send("DELETE", f"{DICE}?kind=sky").status
        == 404
    )


def test_taught_dice_are_in_a_backup(phone, tmp_path):
    teach(phone, "moon")
    backup = phone.get("/api/backup").body
    with start_daemon(tmp_path / "other") as daemon:
        assert Client(daemon.port).join("Ben").post("/api/restore", backup).status == 200
    with start_daemon(tmp_path / "other") as daemon:
        assert read(Client(daemon.port).join("Ben"), sky("moon", seed=2)) == ([("Sky", "moon")], True)


def test_a_restore_takes_away_the_whole_of_a_die_that_was_taught_later(phone):
    backup = phone.get("/api/backup").body
    teach(phone, "moon")
    assert read(phone, sky("moon", seed=2))[1]
    assert phone.post("/api/restore", backup).status == 200
    assert (pictures(phone), phone.view["die_kinds"]) == ([], [])
    teach(phone, "star")  # it gets the id that the moon had
    assert (read(phone, sky("moon", seed=2))[1], read(phone, sky("star", seed=2))[1]) == (False, True)


def test_corrections_teach_a_logo(phone):
    for seed in 1, 2:
        assert read(phone, sky("sun", seed))[1] is False
        roll = phone.get("/api/play").json["last_roll"]["id"]
        phone.do("correct_roll", roll=roll, faces=[6], kinds=["d6"])
        eventually(lambda seed=seed: len(pictures(phone)) == seed)
    assert [(symbol, shot["learnt"]) for symbol, shot in pictures(phone)] == [("6", True)] * 2
    assert read(phone, sky("sun", seed=3)) == ([("d6", 6)], True)


def test_what_cannot_be_taught_is_refused_with_the_reason(phone):
    refusals = {
        "No die can be seen": teach(phone, "moon", photo=jpeg(picture([]))),
        "The die's name": teach(phone, "moon", kind=" "),
        "The face's name": teach(phone, "", photo=sky("moon")),
        "20": teach(phone, "21", kind="d20", photo=sky("moon")),
        "without a camera": phone.post(f"{DICE}/camera", {"kind": "sky", "symbol": "moon"}),
    }
    for reason, answer in refusals.items():
        assert answer.status in (404, 422)
        assert reason in answer.json["error"]
    assert pictures(phone) == []


def test_a_game_file_names_a_taught_die_and_its_faces(phone):
    for symbol in "moon", "star", "rain":
        teach(phone, symbol)
    game = """name = "Night"
        track = "Stars"
        die = {name = "sky", faces = ["Star", "Star", "Moon"]}
        roll = {name = "Gaze", dice = "1 sky", do = "Stars + count(star)"}"""
    phone.start(phone.post("/api/games", game.encode()).json["id"])
    for symbol, stars in ("star", 1), ("moon", 1), ("rain", 1), ("star", 2):
        assert read(phone, sky(symbol, seed=2)) == ([("Sky", symbol)], True)
        assert phone.view["tracks"][0]["value"] == stars


def test_correcting_one_doubted_die_teaches_no_other(phone):
    _, sure = read(phone, jpeg(mixed_throw([(SYMBOL_DIE, face) for face in (1, 2, 3, 4)], 70)))
    roll = phone.view["last_roll"]
    assert not sure and all(die["doubt"] for die in roll["dice"])
    assert phone.do("correct_roll", roll=roll["id"], die=1, face=6, kind="d6")["waiting_roll"]
    phone.do("correct_roll", roll=roll["id"], die=3, face=5, kind="d6")
    eventually(lambda: len(pictures(phone)) >= 2)
    assert [symbol for symbol, _ in pictures(phone)] == ["6", "5"]
    assert phone.get("/api/tray/readings").json["labelled"] == 0


def test_a_face_that_looks_like_another_is_kept_and_pointed_out(phone):
    assert "lookalike" not in teach(phone, "moon").json
    answer = teach(phone, "sun", photo=sky("moon", seed=3)).json
    assert (answer["lookalike"], len(pictures(phone))) == ({"kind": "Sky", "symbol": "moon"}, 2)


def test_a_die_that_is_not_found_is_taught_where_it_is_tapped(phone):
    refused = teach(phone, "blank", photo=jpeg(picture([])))
    assert (refused.status, "Tap it" in refused.json["error"]) == (422, True)
    assert phone.post(f"{DICE}/photo?kind=Sky&symbol=blank&x=0.3&y=0.6", jpeg(picture([]))).status == 201
    assert phone.post(f"{DICE}/photo?kind=Sky&symbol=blank&x=3", jpeg(picture([]))).status == 400
