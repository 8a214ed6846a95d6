"""Steps of the installer, with the system's tools replaced. tests/installer/run tries all of it for real."""

import configparser
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

INSTALLER = Path(__file__).parents[2] / "systemd/install"
TOOLS = """
is_booted() { true; }
has_hotspot() { false; }
has() { declare -F "$1" >/dev/null; }
sync() { true; }
dpkg() { echo "dpkg $*"; }
nmcli() { echo "nmcli $*"; }
raspi-config() { echo "raspi-config $*"; }
systemctl() { echo "systemctl $*"; }
journalctl() { echo "journalctl $*"; }
"""
pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="The installer is for Debian.")


@pytest.fixture
def run(tmp_path):
    def ran(steps):
        paths = f"HERE='{INSTALLER.parent}' PROFILES=profiles JOURNAL_CONFIG=journal.conf"
        script = f"source '{INSTALLER}'\n{TOOLS}\n{paths}\n{steps}"
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)

    return ran


def test_a_country_is_set_without_a_hotspot(run):
    done = run("read_options --country gb; set_country; check_wifi; switch_radio_on")
    assert done.stdout.splitlines() == ["raspi-config nonint do_wifi_country GB", "nmcli radio wifi on"]


def test_a_country_that_is_refused_stops_the_installer(run):
    done = run("raspi-config() { false; }; read_options --country UK; set_country")
    assert (done.returncode, "the UK's is GB" in done.stderr) == (1, True)


def test_a_hotspot_needs_a_country(run):
    assert "--country GB" in run("read_options --hotspot; set_country; check_wifi").stderr
    assert run("raspi-config() { echo GB; }; read_options --hotspot; check_wifi").returncode == 0


@pytest.mark.parametrize(("has_hotspot", "said"), [("true", "nmcli radio wifi on\n"), ("false", "")])
def test_the_radio_is_switched_on_only_for_a_hotspot(run, has_hotspot, said):
    done = run(f"has_hotspot() {{ {has_hotspot}; }}; read_options; switch_radio_on")
    assert (done.returncode, done.stdout) == (0, said)


def test_git_is_installed_for_the_next_upgrade(run):
    done = run('apt-get() { echo "$*"; }; apt-cache() { false; }; install_packages')
    assert "git" in done.stdout.split()


def test_the_journal_outlasts_a_restart(run, tmp_path):
    assert "journalctl --flush" in run("keep_journal").stdout
    assert "\nStorage=persistent\n" in (tmp_path / "journal.conf").read_text()


@pytest.mark.parametrize("own_uuid", ["", "uuid=abc\n"])
def test_a_profile_from_netplan_gets_a_private_spare(run, tmp_path, own_uuid):
    made = tmp_path / "run/NetworkManager/system-connections/netplan-wlan0-Our home.nmconnection"
    made.parent.mkdir(parents=True)
    made.write_text(f"[connection]\nid=home\n{own_uuid}\n[wifi-security]\npsk=secret\n")
    listed = f"echo 'abc:{made}'; echo def:/etc/NetworkManager/system-connections/own.nmconnection"
    assert run(f"nmcli() {{ {listed}; }}; keep_netplan_profiles; keep_netplan_profiles").returncode == 0
    [spare] = (tmp_path / "profiles").iterdir()
    (profile := configparser.ConfigParser()).read(spare)
    assert (profile["connection"]["uuid"], profile["wifi-security"]["psk"]) == ("abc", "secret")
    assert spare.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "settings",
    ["", "[server]\nport = 81\n", '\ufeff[server]\r\njoin_code = "OLD1"\r\nport = 81\r\n', "# [server]\n"],
)
def test_a_join_code_is_set_beside_the_other_settings(run, tmp_path, settings):
    (tmp_path / "config.toml").write_bytes(settings.encode())
    (tmp_path / "new/bin").mkdir(parents=True)
    (tmp_path / "new/bin/companion").symlink_to(shutil.which("true"))
    assert run("CONFIG=. venv=new; read_options --join-code 2E4567; draft_settings").returncode == 0
    server = tomllib.loads((tmp_path / "new/config.toml").read_text("utf-8-sig"))["server"]
    assert server == {"join_code": "2E4567"} | ({"port": 81} if "port" in settings else {})


@pytest.mark.parametrize("settings", ["", '[display]\nkind = "ssd1306"\n'])
def test_a_display_is_set_and_i2c_switched_on(run, tmp_path, settings):
    (tmp_path / "config.toml").write_text(f'{settings}[[webhook]]\nkind = "discord"\n')
    (tmp_path / "new/bin").mkdir(parents=True)
    (tmp_path / "new/bin/companion").symlink_to(shutil.which("true"))
    done = run(
        'raspi-config() { echo "raspi-config $*"; }; sync() { :; }; CONFIG=. venv=new\n'
        "read_options --display SH1106 --join-code 2E4567; draft_settings; switch_i2c_on"
    )
    assert "raspi-config nonint do_i2c 0\n" in done.stdout
    assert tomllib.loads((tmp_path / "new/config.toml").read_text()) == {
        "display": {"kind": "sh1106"},
        "server": {"join_code": "2E4567"},
        "webhook": [{"kind": "discord"}],
    }


@pytest.mark.parametrize(("starts", "status"), [("true", 0), ("false", 1)])
def test_a_new_version_is_tried_on_a_copy_and_the_old_one_plays_on_if_it_fails(run, tmp_path, starts, status):
    for folder in ("program/current", "data"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "data/table.db").write_text("plays")
    trial = f"cat trial.service data-trial/table.db; echo newer >data-trial/table.db; {starts}"
    done = run(
        f'systemctl() {{ echo "systemctl $*"; [[ $* != *"start trial"* ]] || {{ {trial}; }}; }}\n'
        "PROGRAM=program DATA=data TRIAL_UNIT=trial.service venv=new; try_new_version"
    )
    assert (
        "--data /var/lib/table-companion-trial --host 127.0.0.1\n" in done.stdout and "plays" in done.stdout
    )
    assert (done.returncode, done.stdout.endswith("start companion.service\n")) == (status, bool(status))
    assert sorted(it.name for it in tmp_path.iterdir()) == ["data", "program"]
    assert (tmp_path / "data/table.db").read_text() == "plays"
