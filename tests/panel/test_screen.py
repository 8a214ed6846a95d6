"""What the display shows, and when."""

import io
import subprocess
import sys
import threading

import pytest
from PIL import Image

from companion.engine import Die
from companion.machine.hotspot import Hotspot, running_hotspot
from companion.panel.display import text
from companion.panel.display.dice import Roll, draw_roll
from companion.panel.display.pages import CodePage, PlayPage
from companion.table.inputs import Move
from companion.table.smart_dice_view import SmartDiceDevice
from companion.table.view import CameraDevice
from hardware.display import Brightness
from tests.support.daemon import Client, start_daemon
from tests.support.display import ADDRESS, CODE, scan


def do(table, action, **args):
    return table.act(Move(action, args)).result()


def score(table):
    return table.view["tracks"][0]["value"]


@pytest.mark.parametrize("kind", ["ssd1306", "sh1106"])
def test_the_invitation_is_scanned_from_the_glass(fit_display, kind):
    bench = fit_display(kind=kind)
    assert scan(bench.picture) == [f"{ADDRESS}#code={CODE}"]
    assert bench.page.lines == ("Scan, or open", "192.168.1.23", ":8080", "Code MARS42")


@pytest.mark.parametrize(
    "host", ["255.255.255.255", "[2001:db8:85a3:1234:5678:8a2e:3701:7334]", ("a" * 63 + ".") * 3 + "b" * 61]
)
def test_the_longest_address_and_code_are_scanned_too(fit_display, host):
    address, code = f"http://{host}:65535/", "W3" * 16
    [read] = scan(fit_display(address=lambda: address, join_code=lambda: code).picture)
    assert (read.lower().startswith(address), read[len(address) :]) == (True, f"#code={code}")


@pytest.mark.parametrize(
    ("note", "content"),
    [
        ("Table Companion\nabcdefgh2345\n", "WIFI:T:WPA;S:Table Companion;P:abcdefgh2345;;"),
        (f"{'N' * 32}\n{'p' * 60};:\\\n", f"WIFI:T:WPA;S:{'N' * 32};P:{'p' * 60}\\;\\:\\\\;;"),
    ],
)
def test_on_the_hotspot_its_code_comes_first(fit_display, tmp_path, monkeypatch, note, content):
    monkeypatch.setenv("COMPANION_HOTSPOT", str(tmp_path / "note"))
    assert running_hotspot() is None
    (tmp_path / "note").write_text(note)
    bench = fit_display()
    assert scan(bench.picture) == [content]
    bench.skip(13)
    assert scan(bench.picture) == [f"{ADDRESS}#code={CODE}"]
    bench.tap("minus")
    bench.skip(25)
    assert scan(bench.picture) == [content]


def test_the_codes_go_once_the_table_is_in_use_and_come_back_only_when_asked(table, fit_display):
    phones = []
    bench = fit_display(has_phones=lambda: bool(phones), hotspot=lambda: Hotspot("Pi", "password"))
    phones.append("Ann")
    assert isinstance(bench.page, PlayPage)
    table.start("farkle")
    phones.clear()
    assert isinstance(bench.page, PlayPage)
    bench.skip(3600)
    bench.tap("ok")
    assert isinstance(bench.page, PlayPage)
    bench.choose("Menu", "Join with a phone")
    assert isinstance(bench.page, CodePage)
    bench.skip(121)
    assert isinstance(bench.page, PlayPage)


def test_the_press_that_leaves_the_invitation_makes_no_move(table, fit_display):
    do(table, "adjust", track="score", by=1)
    bench = fit_display()
    bench.tap("undo")
    assert (score(table), bench.page.tracks, bench.page.selected) == (1, (("Score", 1),), 0)


def test_it_dims_and_blanks_and_the_waking_press_does_nothing_else(table, fit_display):
    bench = fit_display(has_phones=lambda: True)
    bus = bench.display.emulated_bus
    bench.skip(121)
    assert (bool(bench.picture.getbbox()), bus.contrast) == (True, Brightness.DIM)
    bench.tap("plus")
    assert (bool(bench.picture.getbbox()), bus.contrast, score(table)) == (True, Brightness.FULL, 1)
    bench.skip(601)
    assert (bench.picture.getbbox(), bus.is_on) == (None, False)
    bench.press("plus", seconds=1.2)
    assert (bool(bench.picture.getbbox()), score(table)) == (True, 1)
    bench.skip(601)
    bench.throw(4)
    assert (bool(bench.picture.getbbox()), bench.page.roll.dice) == (True, (Die(4),))


def test_an_unplugged_display_is_reported_and_the_buttons_go_on_without_it(table, fit_display):
    bench = fit_display()
    before = bench.picture
    bench.display.emulated_bus.unplug()
    assert bench.picture.getbbox() is None
    bench.tap("plus")
    panel = table.view["devices"]["panel"]
    assert (score(table), "four wires" in panel["faults"][0], panel["choices"]) == (1, True, 0)
    bench.display.emulated_bus.plug_in()
    assert bench.picture.getbbox() and bench.picture != before
    assert table.view["devices"]["panel"]["faults"] == []


def test_faults_and_refusals_are_shown(table, fit_display):
    bench = fit_display(has_phones=lambda: True)
    table.views.show_device(CameraDevice("unplugged", "The camera is unplugged."))
    assert (bench.page.has_fault, bench.page.details[0]) == (True, "The camera is unplugged.")
    table.views.show_device(SmartDiceDevice("failed", "Bluetooth is blocked.", False, False, [], []))
    assert bench.page.details[1] == "Bluetooth is blocked."
    bench.tap("undo")
    assert "nothing to undo" in bench.page.text.lower()


SECRETS = """
name = "Secrets"
players = "2"
track = {name = "Gold", each_player = true, start = GOLD, secret = true}
phase = {name = "Turn", each_player = true}
deck = {name = "D", keep = true, secret = true, cards = ["CARD 1", "CARD 2", "CARD 3"]}
setup = "draw D"
actions = [{name = "Earn", do = "Gold + 1"}]
"""


def test_secret_tracks_and_hands_change_no_pixel_of_any_option(table, fit_display):
    seen = []
    for gold, card in (("7", "Amber"), ("31", "Basalt")):
        rules = SECRETS.replace("GOLD", gold).replace("CARD", card)
        table.start(table.table.games.add(rules.encode(), "secrets.toml", "").id)
        do(table, "seat_players")
        bench, pictures = fit_display(has_phones=lambda: True), []
        bench.choose("Earn")
        assert (table.table.view.tracks[0].value, card in str(table.table.view.piles)) == (
            int(gold) + 1,
            True,
        )
        for button in ("track", "track", "plus", "plus", "plus", "minus", "minus", "ok", "plus", "plus"):
            bench.tap(button)
            pictures.append((bench.page, bench.picture.tobytes()))
        seen.append(pictures)
    assert seen[0] == seen[1] and len({it for _, it in seen[0]}) > 3


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoe\u0308 Łukasz Nguyễn", "Zoë Łukasz Nguyễn"),
        ("Дмитрий Ωμέγα たなか 김민수", "Дмитрий Ωμέγα たなか 김민수"),
        ("张伟", "ZhangWei"),
        ("Ann🎲", "Ann"),
        ("🎲", ":game_die:"),
    ],
)
def test_names_keep_their_letters_or_are_spelt_out(name, shown):
    assert text.legible(name) == shown


def test_long_words_are_wrapped_whole_and_shortened_to_fit():
    words = "Which Equipment fails? " + "W" * 60
    lines = text.wrapped(words, 64)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
    assert max(map(text.width, [*lines, text.shortened(words, 64)])) <= 64


@pytest.mark.parametrize("count", [2, 7, 20])
def test_every_die_of_a_large_roll_is_drawn(count):
    rolls = [tuple(Die(2 if n == at else 1) for n in range(count)) for at in range(count + 1)]
    assert len({draw_roll(Roll(it, total=70), 128).tobytes() for it in rolls}) == count + 1


def test_the_route_gives_the_pixels_and_a_stuck_bus_delays_no_move(tmp_path):
    with start_daemon(tmp_path, pins="mock", display="sh1106") as daemon:
        display, is_stuck, goes_on = daemon.panel.screen.display, threading.Event(), threading.Event()
        phone, viewer = Client(daemon.port).join(), Client(daemon.port, daemon.auth.add_viewer("")[1])
        path = "/api/panel/display.png"
        assert (Client(daemon.port).get(path).status, viewer.get(path).status) == (401, 403)
        assert any(goes_on.wait(0.02) or display.picture.getbbox() for _ in range(1500))
        display.emulated_bus.write_i2c_block_data = lambda *_: (is_stuck.set(), goes_on.wait(60))
        assert is_stuck.wait(30)
        with phone.listen() as stream:
            phone.post("/api/panel", {"button": "plus"})
            stream.until(lambda view: view["tracks"][0]["value"] == 1)
        served = Image.open(io.BytesIO(phone.get(path).body))
        assert (served.size, served.convert("1").tobytes()) == ((128, 64), display.picture.tobytes())
        goes_on.set()


def test_a_panel_with_no_display_loads_none_of_it():
    code = "import sys, companion.daemon, companion.panel; print({'luma', 'anyascii'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
