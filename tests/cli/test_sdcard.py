import errno
import os
import re
import shutil
import socket
import tarfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.sdcard import program, writing
from companion.sdcard.note import write_note
from tests.support import pi_card
from tests.support.daemon import start_daemon
from tests.support.pi_card import INSTANCE, USER_DATA, start_once, write_boot_folder


@pytest.fixture
def boot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(writing, "packed_program", lambda: b"the program")
    return write_boot_folder(tmp_path / "bootfs")


def run(boot):
    return CliRunner().invoke(main, ["sdcard", str(boot)], catch_exceptions=False)


def printed(boot):
    return re.search(r"Open (\S+) .*\nJoin code: (\w+)", run(boot).output).groups()


def contents(folder):
    return {it.relative_to(folder).as_posix(): it.is_file() and it.read_bytes() for it in folder.rglob("*")}


def install_as_the_pi_would(boot, note):
    start_once(boot)
    for name in ("first-code.txt", "program.tar.gz"):
        (boot / "table-companion" / name).unlink()
    (boot / "table-companion/log.txt").write_text("DONE\n")
    (boot / "table-companion/address.txt").write_text(note)


def test_it_adds_the_program_and_changes_nothing_of_imagers(boot):
    before, said = contents(boot), run(boot).output
    after = contents(boot)
    assert {name: after[name] for name in before} == before
    assert after["vendor-data"].startswith(b"#cloud-boothook\n#!/bin/sh\n")
    assert after["table-companion/program.tar.gz"] == b"the program"
    assert f"Join code: {after['table-companion/first-code.txt'].decode()}" in said
    assert "Open http://table.local:8080/ " in said
    assert not any(it in said for it in (pi_card.PASSWORD_HASH, pi_card.WIFI_KEY, "cable"))


def test_the_qr_card_holds_the_address_and_the_code(boot):
    address, code = printed(boot)
    page = Path("join-table.local.html").read_text()
    assert f">{address}<" in page and f">{code}<" in page
    squares, x, y = np.full((50, 50), 255, np.uint8), 0, 0
    for move, across, down, length in re.findall(r"([Mm])(-?\d+) (-?[\d.]+)h(\d+)", page.split("stroke=")[1]):
        x, y = (x + int(across), y + float(down)) if move == "m" else (int(across), float(down))
        squares[int(y), x : (x := x + int(length))] = 0
    assert (
        cv2.QRCodeDetector().detectAndDecode(squares.repeat(8, 0).repeat(8, 1))[0] == f"{address}#code={code}"
    )


def test_a_card_with_no_settings_needs_a_cable(boot, tmp_path):
    said = run(write_boot_folder(tmp_path / "plain", {})).output
    assert "http://raspberrypi.local:8080/" in said and "network cable" in said


@pytest.mark.parametrize(
    ("line", "name"),
    [('hostname: "Den-2" # ours', "den-2"), ("fqdn: den.home.arpa", "den"), ("hostname: 42", "42")],
)
def test_the_name_is_the_one_that_cloud_init_will_set(boot, line, name):
    (boot / "user-data").write_text(USER_DATA.replace("hostname: table", line))
    assert printed(boot)[0] == f"http://{name}.local:8080/"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_that_notepad_saved_are_made_readable_to_the_pi(boot, encoding):
    for name in ("user-data", "meta-data", "network-config"):
        (boot / name).write_text(pi_card.CUSTOMISED[name], encoding, newline="\r\n")
    assert printed(boot)[0] == "http://table.local:8080/"
    for name in ("user-data", "meta-data", "network-config"):
        assert (boot / name).read_text("utf-8") == pi_card.CUSTOMISED[name]


def test_a_networks_name_keeps_its_own_spelling(boot):
    settings = pi_card.CUSTOMISED["network-config"].replace("é", "e\u0301").encode()
    (boot / "network-config").write_bytes(b"\xef\xbb\xbf" + settings)
    run(boot)
    assert (boot / "network-config").read_bytes() == settings


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("cmdline.txt", None, "not the boot folder"),
        ("kernel7.img", "", "32-bit"),
        ("user-data", None, "systemd/install"),
        ("firstrun.sh", "", "Imager 2.0"),
        ("vendor-data", "#cloud-config\nntp: {}\n", "of its own"),
        ("user-data", f"{USER_DATA}vendor_data: {{enabled: false}}\n", "remove it"),
        ("user-data", USER_DATA.replace("  passwd", "\tpasswd"), "line 13"),
        ("user-data", USER_DATA.removeprefix("#cloud-config\n"), "first line"),
        ("user-data", USER_DATA.replace("table", "<b>"), "hostname"),
        ("cmdline.txt", "rootwait ds=nocloud;i=other", "instance-id: other"),
    ],
    ids=range(10),
)
def test_a_folder_that_would_not_install_is_refused_untouched(boot, name, text, said):
    (boot / name).unlink() if text is None else (boot / name).write_text(text)
    before, result = contents(boot), run(boot)
    assert (result.exit_code, said in result.output, contents(boot)) == (1, True, before)
    assert pi_card.PASSWORD_HASH not in result.output


def test_a_card_that_imager_ejected_is_explained(boot):
    assert "put it in again" in run(boot / "gone").output


@pytest.mark.parametrize(("fault", "said"), [(errno.ENOSPC, "Delete"), (errno.EROFS, "lock")])
@pytest.mark.parametrize("files_that_fit", [0, 4, 5])
def test_a_full_or_locked_card_is_left_as_it_was(boot, monkeypatch, fault, said, files_that_fit):
    room = iter(range(files_that_fit))

    def fsync(handle):
        if next(room, None) is None:
            raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(os, "fsync", fsync)
    before, result = contents(boot), run(boot)
    assert (result.exit_code, said in result.output, contents(boot)) == (1, True, before)


@pytest.mark.parametrize("renames", range(5))
def test_a_card_pulled_out_partway_installs_nothing_until_the_command_is_run_again(
    boot, monkeypatch, renames
):
    left, replace = iter(range(renames)), Path.replace

    def until_pulled(path, target):
        if next(left, None) is None:
            raise OSError(errno.EIO, "Input/output error")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", until_pulled)
        assert "Put it in again" in run(boot).output
    assert not (boot / "table-companion/program.tar.gz").exists()
    assert printed(boot)[1] == (boot / "table-companion/first-code.txt").read_text().strip()


def test_a_second_run_prints_the_same_code(boot):
    assert printed(boot) == printed(boot)


def test_an_upgrade_prints_what_the_pi_last_noted(boot, tmp_path, monkeypatch):
    run(boot)
    install_as_the_pi_would(boot, "")
    with start_daemon(tmp_path / "data") as daemon:
        daemon.auth.change_code("newer1")
    (tmp_path / "config.toml").write_text("[server]\nport = 81\n")
    monkeypatch.setattr(socket, "gethostname", lambda: "Renamed")
    write_note(tmp_path / "config.toml", tmp_path / "data", boot)
    before = contents(boot)
    assert printed(boot) == ("http://renamed.local:81/", "NEWER1")
    assert contents(boot) == before | {"table-companion/program.tar.gz": b"the program"}


def test_a_note_that_was_cut_short_gives_way_to_a_new_code(boot):
    run(boot)
    install_as_the_pi_would(boot, "http://table.local:8080/#code=ABCD")
    code = printed(boot)[1]
    assert (len(code), (boot / "table-companion/first-code.txt").read_text()) == (6, f"{code}\n")


def test_a_card_that_has_started_before_is_read_again_as_the_same_instance(boot):
    start_once(boot)
    before = contents(boot)
    assert run(boot).exit_code == run(boot).exit_code == 0
    assert (boot / "cmdline.txt").read_bytes() == before["cmdline.txt"].replace(
        f";i={INSTANCE}".encode(), b""
    )
    assert (boot / "meta-data").read_bytes() == before["meta-data"]


def test_a_windows_checkout_is_packed_so_that_a_pi_can_run_it(tmp_path, monkeypatch):
    for name in ("systemd", "docs"):
        shutil.copytree(
            program.CHECKOUT / name, tmp_path / name, ignore=shutil.ignore_patterns("screenshots")
        )
    for name in ("pyproject.toml", "README.md", "systemd/install"):
        (tmp_path / name).unlink(missing_ok=True)
        (tmp_path / name).write_text((program.CHECKOUT / name).read_text("utf-8"), "utf-8", newline="\r\n")
    for name in ("vision/models/net.onnx", "vision/.DS_Store", "vision/__pycache__/a.pyc", "tests/a.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"\0\r\n")
    monkeypatch.setattr(program, "CHECKOUT", tmp_path)
    (tmp_path / "packed").write_bytes(program.packed_program())
    with tarfile.open(tmp_path / "packed") as packed:
        assert packed.getmember("systemd/install").mode == 0o755
        assert b"\r" not in packed.extractfile("systemd/install").read()
        assert packed.extractfile("vision/models/net.onnx").read() == b"\0\r\n"
        assert [it for it in packed.getnames() if it.startswith(("vision", "tests"))] == [
            "vision/models/net.onnx"
        ]


@pytest.mark.parametrize(("part", "choice"), [("display", "sh1106"), ("smart-dice", "bluetooth")])
def test_a_part_is_named_on_the_card(boot, part, choice):
    CliRunner().invoke(main, ["sdcard", str(boot), f"--{part}", choice], catch_exceptions=False)
    assert (boot / f"table-companion/{part}.txt").read_text() == f"{choice}\n"
