import logging
import os
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.daemon import Client, start_daemon
from tests.support.process import COMPANION, DaemonProcess


def run(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Runs `serve` where it is bound to fail, and returns what it said."""
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    def serve(*args):
        usual = [
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--camera",
            "none",
            "--pins",
            "none",
            "--data",
            tmp_path,
        ]
        result = run("serve", *usual, *args)
        assert (result.exit_code, len(result.output.splitlines())) == (1, 1), result.output
        return result.output

    return serve


def test_a_port_in_use(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use; stop the program" in serve("--port", taken.getsockname()[1])


def test_a_second_daemon_on_one_folder(serve, tmp_path):
    with start_daemon(tmp_path):
        assert "Another companion is already using" in serve()


def test_an_unwritable_data_folder(serve, tmp_path):
    (tmp_path / "file").touch()
    assert "choose another with --data" in serve("--data", tmp_path / "file" / "data")


def test_a_missing_camera(serve, tmp_path):
    assert "gone.mp4" in serve("--camera", tmp_path / "gone.mp4")


def test_a_misspelt_config_key(serve, tmp_path):
    (tmp_path / "config.toml").write_text("[server]\nprot = 1")
    assert "'port'" in serve("--config", tmp_path / "config.toml")


def test_the_demo_invites_stops_cleanly_and_comes_back_as_it_was(tmp_path):
    demo = [*COMPANION, "demo"]
    with DaemonProcess(tmp_path, command=demo, stderr=subprocess.STDOUT) as daemon:
        assert "Join code: MARS42" in daemon.greeting
        assert daemon.greeting.count("\n") > 15  # the QR code
        phone = daemon.client()
        before = phone.do("add_counter", name="Gold")
        with phone.listen():
            assert daemon.stop() == 0
    with DaemonProcess(tmp_path, command=demo) as daemon:
        assert daemon.client(phone.token).view | {"devices": 0} == before | {"devices": 0}


def test_under_journald_each_line_has_its_priority(tmp_path):
    script = "from companion.cli.logs import *; start_logging('info'); logging.warning('one\\ntwo')"
    with (tmp_path / "journal").open("w") as journal:
        stream = os.fstat(journal.fileno())
        named = os.environ | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        subprocess.run([sys.executable, "-c", script], stderr=journal, env=named, check=True)
    assert (tmp_path / "journal").read_text() == "<4>one\n<4>two\n"


def test_backup_beside_a_running_daemon_and_restore_elsewhere(tmp_path):
    file = tmp_path / "all.zip"
    with start_daemon(tmp_path / "old") as daemon:
        phone = Client(daemon.port).join()
        phone.do("adjust", track="score", by=7)
        assert run("backup", file, "--data", tmp_path / "old").exit_code == 0
        assert "stop that one first" in run("restore", file, "--data", tmp_path / "old").output
    assert run("restore", file, "--data", tmp_path / "new").exit_code == 0
    with start_daemon(tmp_path / "new") as daemon:
        assert Client(daemon.port, phone.token).view["tracks"][0]["value"] == 7


def test_backup_overwrites_no_other_file_and_explains_a_wrong_path(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not a backup" in run("backup", tmp_path / "notes.txt", "--data", tmp_path).output
    assert "holds no table" in run("backup", tmp_path / "new.zip", "--data", tmp_path).output
    assert "Can't read" in run("restore", tmp_path / "gone.zip", "--data", tmp_path).output
    assert [it.name for it in tmp_path.iterdir()] == ["notes.txt"]
