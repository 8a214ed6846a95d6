"""Buttons to moves and the view to LEDs and sounds: a real table, on emulated pins."""

from contextlib import ExitStack

import pytest

from companion.engine import Die
from companion.panel import PanelHooks, PanelLink, link, open_panel
from companion.services.phone_auth import PhoneAuth
from companion.table.inputs import Move, Throw
from companion.table.view import CameraDevice
from hardware.panel import Glow, open_pins
from hardware.settings import ExtraButton, PanelSettings
from tests.support.bench import TableBench
from tests.support.daemon import Client, start_daemon


@pytest.fixture
def wire(table):
    with ExitStack() as stack:

        def wire(hooks=None, **settings):
            bench = TableBench(table.table, PanelSettings(**settings), hooks or PanelHooks())
            stack.callback(bench.link.close)
            return bench

        yield wire


def do(table, action, **args):
    return table.act(Move(action, args)).result()


def values(table):
    return [track["value"] for track in table.view["tracks"]]


def shown(table):
    return table.view["devices"]["panel"]


def martian(table):
    """Good Little Martian, waiting for its die."""
    table.start("good-little-martian", sample_box=True)
    do(table, "variant", choice=0)
    do(table, "turn_up", choice="equipment-01")


def test_track_selects_plus_and_minus_count_and_undo_undoes(table, wire):
    do(table, "add_counter", name="Gold", start=10)
    bench = wire()
    assert bench.leds() == {"ready": Glow.ON, "track1": Glow.ON}
    bench.tap("plus", "plus", "track", "minus")
    assert (values(table), bench.leds()) == ([2, 9], {"ready": Glow.ON, "track2": Glow.ON})
    bench.tap("undo", "undo", "track", "minus")
    assert (values(table), bench.sounds(), table.view["log"][0]["who"]) == ([0, 10], [], "Panel")


def test_a_refusal_sounds_and_is_explained(table, wire):
    bench = wire()
    for button, why in [("undo", "undo"), ("ok", "OK has nothing to do")]:
        bench.tap(button)
        assert (bench.sounds(), why in shown(table)["message"]) == (["refused"], True)
    bench.wait(7)
    assert shown(table)["message"] == ""


def test_plus_steps_through_choices_and_track_goes_round_to_them(table, wire):
    for name in ("Red", "Blue"):
        do(table, "add_deck", name=name)
    bench = wire()
    bench.tap("plus")
    assert (shown(table)["choice"]["label"], shown(table)["chosen"]) == ("Draw: Blue", True)
    bench.tap("track", "plus", "track", "ok")
    counts = {pile["label"]: pile["count"] for pile in table.view["piles"]}
    assert (values(table), counts["Red"], counts["Blue"]) == ([1], 52, 51)


def test_low_tracks_blink_and_undo_and_restart_leave_the_leds_right(table, wire):
    martian(table)
    bench = wire()
    before = bench.leds()
    do(table, "adjust", track="food", by=-3)
    do(table, "adjust", track="shelter", by=-3)
    low = {"ready": Glow.ON, "track1": Glow.WINK, "track3": Glow.BLINK}
    assert (bench.sounds(), bench.leds()) == (["danger"], low)
    restarted = wire()
    assert (restarted.sounds(), restarted.leds()) == ([], low)
    bench.tap("undo", "undo")
    assert (bench.sounds(), bench.leds()) == ([], before)


@pytest.mark.parametrize(("button", "fate"), [("ok", "taken"), ("undo", "dropped")])
def test_an_unsure_roll_waits_for_a_button(table, wire, button, fate):
    martian(table)
    bench, step = wire(), table.view["step"]
    table.report(Throw([Die(3)], "camera", sure=False, reason="Cocked."))
    assert (bench.sounds(), bench.leds()) == (["unsure"], {"attention": Glow.BLINK})
    bench.tap(button)
    assert (table.view["last_roll"]["fate"], table.view["step"] - step) == (fate, int(fate == "taken"))


@pytest.mark.parametrize(("status", "sound"), [("won", "win"), ("lost", "loss")])
def test_an_ending_sounds_once(table, wire, status, sound):
    bench = wire()
    do(table, "end", status=status)
    assert bench.sounds() == [sound]
    play = table.view["play"]
    table.start("free-table")
    table.resume(play)
    assert bench.sounds() == []


def test_sounds_are_muted_one_by_one_or_all_and_that_is_kept(table, wire):
    bench = wire(mute=("roll",))
    table.report(Throw([Die(3)], "camera"))
    bench.tap("undo", "undo")  # the first takes back the roll
    assert bench.sounds() == ["refused"]
    bench.link.adjust(muted=True, light=40)
    bench = wire()
    bench.tap("undo")
    assert (bench.sounds(), bench.pin("light").state) == ([], 0.4)


def test_an_extra_button_makes_its_move(table, wire):
    wire(extra=(ExtraButton(pin=9, action="adjust", args={"track": "score", "by": 5}),)).tap("extra1")
    assert values(table) == [5]


def test_a_long_ok_lets_in_the_waiting_phone_and_makes_no_move(table, wire):
    do(table, "add_deck", name="Red")
    auth, version = PhoneAuth(table.table, table.store), table.view["version"]
    auth.has_panel = True
    bench = wire(PanelHooks(lambda: auth.waiting() > 0, auth.admit))
    ticket = auth.wait(None, "phone")["ticket"]
    assert bench.leds()["attention"] == Glow.DOUBLE
    bench.press("ok", seconds=2)
    assert auth.phone_with(auth.wait(ticket, "phone")["token"])
    assert ("attention" in bench.leds(), table.view["version"]) == (False, version)


@pytest.mark.parametrize(("is_emulated", "asked"), [(True, 0), (False, 1)])
def test_the_chord_switches_off_only_a_real_pi(table, wire, is_emulated, asked):
    do(table, "add_deck", name="Red")
    requests, version = [], table.view["version"]
    bench = wire(PanelHooks(power_off=lambda: requests.append(1) or True))
    bench.panel.is_emulated = is_emulated
    bench.press("ok", "undo", seconds=3.5)
    assert (len(requests), len(table.view["notices"]), table.view["version"]) == (asked, asked, version)


def test_the_beam_reaches_the_tray_and_a_bump_asks_which_piece(table, wire):
    table.start("can-you-survive-mars", sample_box=True)
    do(table, "land")
    marks, step = [], table.view["step"]
    bench = wire(PanelHooks(on_beam=marks.append))
    thrown = bench.now
    bench.tap("beam", "bump")
    bench.wait(4)
    assert (marks, table.view["step"]) == ([thrown], step)
    bench.tap("bump")
    bench.wait(2)
    assert (table.view["actions"][0]["name"], bench.leds()["attention"]) == ("which_piece", Glow.ON)


def test_with_no_camera_a_shake_while_dice_are_awaited_is_those_dice(table, wire, monkeypatch):
    martian(table)
    signals = []
    monkeypatch.setattr(table.table, "signal", signals.append)
    bench = wire()
    bench.tap("bump")
    bench.wait(2)
    assert signals == []


def test_faults_light_the_attention_led_and_reach_the_phones(table, wire):
    bench = wire()
    table.views.show_device(CameraDevice("unplugged", ""))
    assert bench.leds()["attention"] == Glow.ON
    table.views.show_device(CameraDevice("missing", ""))
    assert "attention" not in bench.leds()
    bench.down("track")
    bench.wait(9)
    assert (bench.leds()["attention"], "Track button" in shown(table)["faults"][0]) == (Glow.ON, True)


def test_pins_that_fail_are_reported_and_play_goes_on(table, monkeypatch, tmp_path):
    monkeypatch.setattr(link, "open_pins", lambda choice: open_pins(choice, tmp_path))
    assert open_panel(table, PanelSettings(pins="lgpio"), PanelHooks()) is None
    assert (shown(table)["state"], len(shown(table)["faults"])) == ("failed", 1)


def test_an_idle_panel_publishes_nothing(table, wire):
    bench, views = wire(), []
    table.views.watch(views.append)
    bench.wait(3)
    assert len(views) == 1


def test_a_phone_presses_the_emulated_pins(tmp_path):
    with start_daemon(tmp_path, pins="mock") as daemon:
        assert isinstance(daemon.panel, PanelLink)
        assert Client(daemon.port).post("/api/panel", {"button": "plus"}).status == 401
        phone = Client(daemon.port).join()
        with phone.listen() as stream:
            assert phone.post("/api/panel", {"button": "plus"}).status == 200
            stream.until(lambda view: view["tracks"][0]["value"] == 1)
            assert phone.post("/api/panel/settings", {"light": 30}).status == 200
            stream.until(lambda view: view["devices"]["panel"]["light"] == 30)
        assert [it.state for it in daemon.panel.panel.factory.pin(23).states][-2:] == [0, 1]
        assert "Did you mean 'plus'" in phone.post("/api/panel", {"button": "pluss"}).json["error"]
        assert phone.post("/api/panel/settings", {"light": 300}).status == 400
