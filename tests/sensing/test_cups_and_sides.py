"""Dice that are drawn from a cup, and dice that each side throws, in front of the simulated camera."""

from dataclasses import replace

import pytest

from tests.sensing.test_tray import eventually
from tests.support.daemon import Client, start_daemon
from vision.simulation import box, tray

FACES = {"Brain": 1, "Feet": 2, "Shotgun": 3}  # three of the made-up die's symbols stand in for them


@pytest.fixture
def daemon(tmp_path, monkeypatch):
    def in_colour(kind, plain):
        return replace(box.look_of(kind, plain), body=plain.body, pips=plain.pips)

    monkeypatch.setattr(tray, "look_of", in_colour)
    with start_daemon(tmp_path / "data", camera="simulated") as started:
        phone = Client(started.port).join()
        eventually(lambda: phone.view["devices"].get("camera", {}).get("state") == "ok")
        yield started


def throw(daemon, phone, faces, colours, kind="d6", **more):
    before = (phone.view["last_roll"] or {}).get("id")
    daemon.tray.simulator.tray.throw(len(faces), faces, kinds=[kind] * len(faces), colours=colours, **more)
    eventually(lambda: (phone.view["last_roll"] or {}).get("id") != before)
    return phone.view["last_roll"]


def teach(daemon, phone, colour, symbol, face):
    """A lone die of an unknown kind is sometimes not found, and is then thrown again."""
    simulated = daemon.tray.simulator.tray
    simulated.throw(1, [face], kinds=[box.SYMBOL_DIE], colours=[colour.lower()])
    eventually(lambda: not simulated.is_busy)
    return phone.post("/api/tray/dice/camera", {"kind": colour, "symbol": symbol}).status == 201


def tracks(phone):
    return {it["id"]: it["value"] for it in phone.view["tracks"]}


def test_taught_dice_from_the_cup_are_told_apart_by_colour(daemon):
    phone = Client(daemon.port).join("Ann")
    for colour in "Green", "Yellow", "Red":
        for symbol, face in FACES.items():
            assert any(teach(daemon, phone, colour, symbol, face) for _ in range(3))
    phone.start("zombie-dice")
    phone.do("seat_players", name_1="Ann", name_2="Bo")
    for dice in ("Green Brain", "Red Feet", "Yellow Shotgun"), ("Green Brain", "Green Shotgun", "Red Brain"):
        colours, symbols = zip(*map(str.split, dice), strict=True)
        roll = throw(
            daemon, phone, [FACES[it] for it in symbols], [it.lower() for it in colours], box.SYMBOL_DIE
        )
        assert sorted(f"{it['kind']} {it['symbol']}" for it in roll["dice"]) == list(dice)
    assert (tracks(phone)["caught"], tracks(phone)["shots"]) == (3, 2)
    assert "In the cup: 3 Green, 3 Yellow and 2 Red" in [it["text"] for it in phone.view["hints"]]


def test_the_defender_throws_beside_the_attackers_dice(daemon):
    phone = Client(daemon.port).join("Ann")
    phone.start("risk-battles")
    phone.do("do:new-battle", attacking=6, defending=4)
    assert throw(daemon, phone, [6, 3, 1], ["red"] * 3)["fate"] == "taken"
    assert throw(daemon, phone, [5, 3], ["white"] * 2, leave=3)["fate"] == "taken"
    assert (tracks(phone)["attacker"], tracks(phone)["defender"]) == (5, 3)


def test_roll_for_me_draws_what_the_cup_holds(daemon):
    phone = Client(daemon.port).join("Ann")
    phone.start("zombie-dice")
    phone.do("seat_players", name_1="Ann", name_2="Bo")
    rolls = [phone.do("roll_for_me")["last_roll"] for _ in range(15)]
    assert {it["fate"] for it in rolls} == {"taken"}
    assert {die["kind"] for it in rolls for die in it["dice"]} == {"Green", "Yellow", "Red"}
