"""The daemon with real bleak, against an emulated BlueZ on a bus of the test's own."""

import os
import shutil
import time
from contextlib import closing

import pytest

pytest.importorskip("dbus_fast", reason="BlueZ is only on Linux")

from companion.doctor import smart_dice as doctor
from hardware.dice import bluetooth
from hardware.dice.emulated import EmulatedPixel
from hardware.dice.pixels import CHANNELS
from hardware.settings import SmartDiceSettings
from tests.support.bluez import BlueZ, private_bus
from tests.support.daemon import Client, start_daemon

pytestmark = pytest.mark.skipif(
    not (shutil.which("dbus-daemon") or os.getenv("CI")), reason="needs dbus-daemon"
)


@pytest.fixture
def bus(tmp_path_factory, monkeypatch):
    with private_bus(tmp_path_factory.mktemp("bus")) as address:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        monkeypatch.setattr(bluetooth, "ROUND_S", 0.5)
        yield address


@pytest.fixture
def bluez(bus):
    with closing(BlueZ(bus)) as bluez:
        yield bluez


def until(wanted):
    deadline = time.monotonic() + 30
    while not (found := wanted()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def device(daemon):
    return daemon.table.view.devices.smart_dice


def links(daemon):
    return [it.link for it in device(daemon).dice]


def throw(bluez, die, face):
    for motion in ("handled", "rolling"):
        bluez.do(bluez.move, die, motion)
    bluez.do(bluez.move, die, "rolled", face)


def pair(daemon, phone, bluez, die):
    phone.post("/api/smart-dice/search")
    while not device(daemon).found:  # as a player would, if the scan was between two rounds
        until(lambda: bluez.is_scanning)
        throw(bluez, die, 3)
        time.sleep(0.3)
    assert phone.send("PUT", f"/api/smart-dice/dice/{die.identity.id}", {}).status == 200


def rolls(daemon):
    return [it.faces for it in daemon.table.view.rolls]


@pytest.mark.parametrize("channel", CHANNELS, ids=["current", "early"])
def test_a_die_is_paired_rolls_drops_out_and_comes_back(tmp_path, bluez, channel):
    die = EmulatedPixel(1, "d20", "Comet", battery=61)
    bluez.do(bluez.plug_in)
    bluez.do(bluez.bring, die, channel)
    with start_daemon(tmp_path, smart_dice="bluetooth") as daemon:
        pair(daemon, Client(daemon.port).join("Ann"), bluez, die)
        until(lambda: die.blinks and links(daemon) == ["connected"])
        throw(bluez, die, 17)
        assert until(lambda: rolls(daemon)) == [[17]]
        assert (daemon.table.view.last_roll.source, device(daemon).dice[0].battery) == ("bluetooth", 61)

        bluez.do(bluez.take_away, die)
        until(lambda: links(daemon) != ["connected"])
        die.move("rolled", 5)
        bluez.do(bluez.bring, die, channel)
        until(lambda: links(daemon) == ["connected"])
        until(lambda: daemon.smart_dice._receiver.dice[die.identity.id].face == 5)
        throw(bluez, die, 9)
        until(lambda: [9] in rolls(daemon))
        assert rolls(daemon) == [[9], [17]]
    assert not bluez.is_connected(die)

    bluez.do(bluez.leave_connected, die)
    with start_daemon(tmp_path, smart_dice="bluetooth") as daemon:
        until(lambda: links(daemon) == ["connected"])
        assert rolls(daemon) == [[9], [17]]


def test_a_die_that_the_adapter_has_no_room_for_counts_through_its_adverts(tmp_path, bluez, monkeypatch):
    monkeypatch.setattr(bluetooth, "ROUND_S", 60)
    die, bluez.most_connections = EmulatedPixel(1, "d8", "Kite"), 0
    bluez.do(bluez.plug_in)
    bluez.do(bluez.bring, die)
    with start_daemon(tmp_path, smart_dice="bluetooth") as daemon:
        pair(daemon, Client(daemon.port).join("Ann"), bluez, die)
        throw(bluez, die, 7)
        assert (until(lambda: rolls(daemon)), links(daemon)) == ([[7]], ["listening"])


def test_each_fault_is_explained_and_clears_by_itself_while_play_goes_on(tmp_path, bus):
    with start_daemon(tmp_path, smart_dice="bluetooth") as daemon:
        until(lambda: device(daemon).message == bluetooth.NO_SERVICE)
        phone = Client(daemon.port).join("Ann")
        view = phone.do("roll", faces=[4])
        assert view["last_roll"]["faces"] == [4] and bluetooth.NO_SERVICE in view["notices"][0]["text"]
        assert phone.post("/api/smart-dice/search").status == 422
        with closing(BlueZ(bus)) as bluez:
            until(lambda: device(daemon).message == bluetooth.NO_ADAPTER)
            bluez.do(bluez.plug_in, False)
            until(lambda: device(daemon).message == bluetooth.BLOCKED)
            bluez.do(bluez.power, True)
            until(lambda: device(daemon).state == "ok")
            assert not daemon.table.view.notices


def test_doctor_names_the_fault_or_the_dice(bluez, monkeypatch):
    monkeypatch.setattr(doctor, "LISTEN_S", 1)
    settings = SmartDiceSettings(source="bluetooth")
    finding = doctor.check_smart_dice(settings)
    assert (finding.verdict, finding.text) == ("fail", bluetooth.NO_ADAPTER)
    bluez.do(bluez.plug_in)
    bluez.do(bluez.bring, EmulatedPixel(1, "d20", "Comet", battery=61))
    assert doctor.check_smart_dice(settings).text == "The adapter works. It hears Comet (d20, 61%)."
