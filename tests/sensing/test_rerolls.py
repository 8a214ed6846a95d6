"""Explosions and re-rolls in the simulated tray, with the other dice left lying in it."""

import time

import pytest

from tests.support.daemon import Client, start_daemon


def until(phone, wanted):
    deadline = time.monotonic() + 60
    while not wanted(view := phone.view):
        assert time.monotonic() < deadline, f"still at {view['prompt']}, {view['last_roll']}"
        time.sleep(0.05)
    return view


def throw(daemon, phone, faces, left):
    before = until(phone, lambda it: it["devices"].get("camera", {}).get("state") == "ok")["last_roll"] or {}
    until(phone, lambda _: not daemon.tray.simulator.tray.is_busy)
    assert phone.view["awaiting_dice"] == len(faces)
    daemon.tray.simulator.throw(len(faces), faces, None, left)
    roll = until(phone, lambda it: (it["last_roll"] or {}).get("id") != before.get("id"))["last_roll"]
    assert (sorted(roll["faces"]), roll["fate"]) == (sorted(faces), "taken"), roll["reason"]


@pytest.mark.parametrize(
    ("dice", "throws", "total"),
    [
        ("1d6!", [([6], []), ([6], []), ([2], [])], 14),  # the same die, thrown again
        ("1d6!", [([6], []), ([6], [6]), ([3], [6, 6])], 15),  # another die, beside it
        ("4d6r1", [([1, 3, 1, 5], []), ([1, 3], [3, 5]), ([5], [3, 3, 5])], 16),
        ("2d6ro1", [([1, 4], []), ([1], [4])], 5),
    ],
)
def test_only_the_dice_thrown_again_are_read(tmp_path, dice, throws, total):
    with start_daemon(tmp_path, camera="simulated") as daemon:
        phone = Client(daemon.port).join("Ann")
        phone.start("free-table")
        phone.do("save_roll", dice=dice)
        phone.do("roll_saved", name=dice)
        for faces, left in throws:
            throw(daemon, phone, faces, left)
        assert (phone.view["last_roll"]["total"], phone.view["awaiting_dice"]) == (total, 0)
