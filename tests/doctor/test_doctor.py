import re
import shutil
import socket
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.config import ServerSettings
from companion.doctor import machine, parts, report, speed
from companion.doctor.panel_test import PanelTest
from hardware.panel import open_pins
from hardware.settings import PanelSettings
from tests.support.daemon import CODE, Client, start_daemon
from vision.simulation import SimulatedTray


@pytest.fixture(scope="module")
def tray():
    tray = SimulatedTray(1)
    tray.frame_at(0)
    tray.throw(3)
    tray.frame_at(0.1)
    return tray.frame_at(10)


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*flags, camera="none", more=""):
        server = f'[server]\nhost = "127.0.0.1"\nport = 0\njoin_code = "{CODE}"\n'
        (tmp_path / "config.toml").write_text(
            f'{server}[camera]\nsource = "{camera}"\n[panel]\npins = "mock"\n{more}'
        )
        return CliRunner().invoke(
            main, ["doctor", "--config", "config.toml", "--data", "data", *flags], catch_exceptions=False
        )

    return run


def verdicts(result):
    return {line.split()[1]: line.split()[0] for line in result.stdout.splitlines()}


def test_it_checks_everything_and_changes_nothing(doctor, tray, tmp_path):
    film = cv2.VideoWriter("tray.avi", cv2.VideoWriter.fourcc(*"MJPG"), 10, tray.shape[1::-1])
    film.write(tray)
    film.release()
    result = doctor(camera="tray.avi")
    found = verdicts(result)
    assert list(found) == [
        "board",
        "power",
        "pins",
        "camera",
        "light",
        "focus",
        "reader",
        "bluetooth",
        "storage",
        "network",
    ]
    assert [found[it] for it in ("pins", "camera", "light", "focus", "reader")] == ["ok"] * 5
    assert (result.exit_code, (tmp_path / "data").exists()) == (0, False)


@pytest.mark.parametrize(
    ("build", "why"),
    [("raise ImportError('wrong ELF class')", "wrong ELF class"), ("import os; os._exit(132)", "132")],
)
def test_an_onnx_runtime_that_does_not_load_fails(tmp_path, monkeypatch, build, why):
    (tmp_path / "onnxruntime.py").write_text(build)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    finding = parts.check_reader()
    assert (finding.verdict, why in finding.text, "64-bit" in finding.text) == ("fail", True, True)


def test_a_missing_camera_fails(doctor):
    result = doctor(camera="gone.mp4")
    assert (result.exit_code, verdicts(result)["camera"], verdicts(result)["focus"]) == (1, "fail", "skip")


@pytest.mark.parametrize(
    ("spoil", "light", "focus"),
    [
        (lambda grey: grey // 6, "too dark", "put a die"),
        (lambda grey: cv2.multiply(grey, 5), "Glare", None),
        (lambda grey: cv2.GaussianBlur(grey, (0, 0), 3), "Bright enough", "blurred"),
        (lambda grey: np.full_like(grey, 90), "Bright enough", "put a die"),
    ],
)
def test_light_and_focus(tray, spoil, light, focus):
    grey = spoil(cv2.cvtColor(tray, cv2.COLOR_BGR2GRAY))
    assert light in parts.check_light(grey).text
    assert focus is None or focus in parts.check_focus(grey).text


def pi(root, model="Raspberry Pi Zero 2 W Rev 1.0"):
    (root / "proc/device-tree").mkdir(parents=True)
    (root / "proc/device-tree/model").write_text(model + "\0")
    return root


@pytest.mark.parametrize(("model", "verdict"), [("Zero 2 W", "ok"), ("5 Model B", "ok"), ("Zero W", "warn")])
def test_board(tmp_path, model, verdict):
    assert machine.check_board(pi(tmp_path, f"Raspberry Pi {model}")).verdict == verdict


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [("0x0", "ok"), ("0x50005", "fail"), ("0x50000", "warn"), ("0x8", "warn"), ("", "skip")],
)
def test_power(tmp_path, monkeypatch, flags, verdict):
    monkeypatch.setattr(machine, "output_of", lambda *command: f"throttled={flags}")
    assert machine.check_power(pi(tmp_path)).verdict == verdict


def test_storage(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2e8))
    assert "Only 200 MB" in machine.check_storage(tmp_path).text
    (tmp_path / "table.db").write_text("not a database" * 99)
    assert "damaged" in machine.check_storage(tmp_path).text
    assert "Can't write" in machine.check_storage(tmp_path / "table.db/data").text


def test_network(monkeypatch):
    monkeypatch.setattr(machine, "web_answers", lambda host, port, secure: False)
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = ServerSettings(host="127.0.0.1", port=other.getsockname()[1])
        assert "Another program has port" in machine.check_network(taken, "").text
    assert "--hotspot" in machine.check_network(ServerSettings(port=0), "http://127.0.0.1:0/").text


def test_a_secure_port_that_another_program_has_is_a_warning(tmp_path):
    def check(port):
        return machine.check_network(ServerSettings(port=0, secure_port=port), "http://192.168.1.9:0/")

    with start_daemon(tmp_path) as daemon:
        assert "HTTPS" not in check(daemon.secure_port).text
        taken = check(daemon.port)  # by something that doesn't speak HTTPS
    assert (taken.verdict, "change secure_port" in taken.text) == ("warn", True)


@pytest.mark.parametrize(
    ("radio", "hotspot", "host", "is_named"),
    [
        ("disabled", "", "127.0.0.1", True),
        ("disabled", "connection.id:table-companion-hotspot", "192.168.1.9", True),
        ("disabled", "", "192.168.1.9", False),
        ("enabled", "connection.id:table-companion-hotspot", "192.168.1.9", False),
    ],
)
def test_a_radio_that_is_off_is_named_where_it_is_needed(monkeypatch, radio, hotspot, host, is_named):
    monkeypatch.setattr(machine, "output_of", lambda *command: radio if "radio" in command else hotspot)
    found = machine.check_network(ServerSettings(port=0), f"http://{host}:0/")
    assert ("nmcli radio wifi on" in found.text) == is_named


def test_the_report_holds_no_secrets_and_join_shows_the_code(doctor, tmp_path, monkeypatch):
    with start_daemon(tmp_path / "data") as daemon:
        phone = Client(daemon.port).join()
        phone.post("/api/invitation", {"code": "NEWER7"})
        assert "Join code: NEWER7" in doctor("--join").stdout
    log = f"Join code: OLD123\n█▀▄\nAuthorization: Bearer {phone.token}\n"
    log += "saw newer7 from 192.168.1.23\nexited, code=killed"
    monkeypatch.setattr(report, "output_of", lambda *command: log)
    doctor("--report")
    text = (tmp_path / "table-companion-report.txt").read_text("utf-8")
    assert [it for it in (CODE, "OLD123", "newer7", "█", phone.token, "192.168") if it in text] == []
    assert all(it in text for it in ("gpiozero 2", "panel.ok = 17", "code=killed", "storage"))


def test_a_bad_config_is_a_finding_and_a_report_overwrites_only_a_report(doctor):
    result = doctor("--report", "config.toml", more="okk = 3")
    assert (result.exit_code, verdicts(result)["config"]) == (1, "fail")
    assert "is not a report" in result.stderr


def test_the_walk_finds_a_dead_led_swapped_buttons_and_a_missing_one():
    settings = PanelSettings(track_leds=(), minus="none", bump="none", beam="none")
    wired_as = {"OK": "ok", "Undo": "track", "Track": "undo"}

    def say(line):
        if name := wired_as.get(line.split()[2]):
            walk.panel.press(name)
        else:
            walk.timeout = 0.01

    walk = PanelTest(settings, open_pins("mock"), say, lambda question: "Attention" not in question)
    found = {it.check: it for it in walk.findings()}
    assert {name: it.verdict for name, it in found.items()} == {
        **dict.fromkeys(("ready", "light", "buzzer", "ok"), "ok"),
        **dict.fromkeys(("attention", "undo", "track"), "fail"),
        "plus": "warn",
    }
    assert found["undo"].text == "That came in as the Track button: move its wire to GPIO 27 (header pin 13)."


def test_speed_times_the_reader_and_a_move_and_leaves_the_table_alone(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "READINGS", 1)
    monkeypatch.setattr(speed, "MOVES", 3)
    monkeypatch.setattr(speed, "SLOW_MOVE_MS", 0)
    output = doctor("--speed").output
    assert re.search(r"reader +\d+ ms to read 5 dice", output)
    assert re.search(r"warn +move +\d+ ms .* median of 3.* memory card", output)
    assert list((tmp_path / "data").iterdir()) == []


def test_a_stream_s_password_is_in_no_output(doctor, tmp_path):
    outputs = [doctor("--report", camera="htp://me:s3cret@camera/video").output]
    outputs.append((tmp_path / "table-companion-report.txt").read_text())
    outputs.append(CliRunner().invoke(main, ["check", "config.toml"]).output)
    assert 'source = "htp://camera"' in outputs[-1]
    for mistake in ['"rtsp://me:s3cret@camera', "rtsp://me:s3cret@camera", '["rtsp://me:s3cret@camera"]']:
        (tmp_path / "config.toml").write_text(f"[camera]\nsource = {mistake}\n")
        outputs.append(CliRunner().invoke(main, ["check", "config.toml"]).output)
    assert [text for text in outputs if "s3cret" in text] == []
