"""What a Pi does with a prepared card, with its tools replaced. run-card tries it for real."""

import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "systemd/card/install.sh"
TOOLS = """
CARD=card UNPACKED=unpacked INSTALLED=installed
for tool in sync timeout sleep systemctl set_clock; do eval "$tool() { true; }"; done
clear_up_after_power_cut() { true; }
hostname() { echo 10.0.0.2; }
"""
pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="The script is for Debian.")


@pytest.fixture
def card(tmp_path):
    (tmp_path / "source/systemd").mkdir(parents=True)
    (installer := tmp_path / "source/systemd/install").write_text(
        '#!/bin/sh\necho "$*" >options; [ ! -e faulty ]\n'
    )
    installer.chmod(0o755)
    shutil.make_archive(tmp_path / "card/program", "gztar", tmp_path / "source")
    (tmp_path / "card/first-code.txt").write_bytes(b"\xef\xbb\xbfACD347\r\n")
    return tmp_path / "card"


def start(card, changes=""):
    script = f"source '{SCRIPT}'\n{TOOLS}\n{changes}\ninstall_from_card 2>&1 | keep_log"
    return subprocess.run(["bash", "-c", script], cwd=card.parent, capture_output=True).returncode


def test_the_program_is_installed_once_with_the_printed_code(card):
    assert start(card) == 0
    assert (card.parent / "options").read_text() == "--quiet --join-code ACD347\n"
    assert [it.name for it in card.iterdir()] == ["log.txt"]
    assert "DONE" in (log := (card / "log.txt").read_text()) and "ACD347" not in log


@pytest.mark.parametrize(
    ("changes", "status", "said"),
    [
        ("hostname() { echo; }", 1, "no network"),
        ("touch faulty", 1, "in a minute"),
        ("touch faulty installed", 3, "next time that the Pi starts"),
        ("truncate -s -9 card/program.tar.gz", 3, "run the sdcard command again"),
    ],
)
def test_a_failure_is_explained_and_left_to_be_tried_again(card, changes, status, said):
    assert (start(card, changes), said in (card / "log.txt").read_text()) == (status, True)
    assert (card / "program.tar.gz").exists() and (card / "first-code.txt").exists()


def test_a_log_that_cannot_be_written_does_not_stop_it(card):
    (card / "log.txt").mkdir()
    assert (start(card), (card / "program.tar.gz").exists()) == (0, False)


def test_a_display_is_passed_to_the_installer_once(card):
    (card / "display.txt").write_bytes(b"sh1106\r\n")
    assert (start(card), (card / "display.txt").exists()) == (0, False)
    assert "--display sh1106" in (card.parent / "options").read_text()
