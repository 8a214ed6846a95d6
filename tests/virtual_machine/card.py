"""The life of a card that installs itself. run-card builds the machine and runs this."""

import io
import sys
import tarfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.support import pi_card
from tests.virtual_machine.card_machine import PATIENCE, CardMachine
from tests.virtual_machine.machine import Table, until

NEW_CODE = "CHANGED7"


def join(pi, address, code):
    def joined():
        try:
            return Table(code, pi.port, urlsplit(address).netloc)
        except (ConnectionError, TimeoutError):
            return None

    table = until("the table", joined, PATIENCE)
    avahi = "org.freedesktop.Avahi / org.freedesktop.Avahi.Server GetHostNameFqdn"
    assert pi.ssh(f"busctl call {avahi}") == f's "{urlsplit(address).hostname}"'
    return table


def first_install(pi):
    """With no network, then a wrong clock, then a power cut in apt and another in pip."""
    printed = pi.prepare()
    with pi.switched_on(has_cable=False):
        pi.wait_for_log("It is tried again in a minute")
        assert "there is no network" in pi.log()
        pi.set_cable(True)
        pi.wait_for_log("Unpacking python3-numpy ")
        assert "the clock is set to when the card was written" in pi.log()
    assert "== Installing the program" not in pi.log()
    assert pi.prepare() == printed
    with pi.switched_on():
        pi.wait_for_log("== Installing the program")
        pi.ssh("until ls -d /opt/table-companion/venv.*/lib/*/site-packages/onnxruntime; do sleep 0.1; done")
    assert "== Setting up the service" not in pi.log()
    with pi.switched_on():
        pi.wait_for_log("DONE")
        table = join(pi, *printed)
        assert table.add_a_point() == 1
        until("the note", lambda: printed[1] in pi.read("table-companion/address.txt"))
        table.ask("invitation", {"code": NEW_CODE})
        until("the new code's note", lambda: NEW_CODE in pi.read("table-companion/address.txt"))
        time.sleep(2)
    return printed


def failed_upgrade(pi):
    """To a version that changes the database's format, and then can't start."""
    printed = pi.prepare()
    program = pi.boot / "table-companion/program.tar.gz"
    faults = {
        "companion/store/schema.py": b"\nMIGRATIONS.append('CREATE TABLE newer (a)')\n",
        "companion/cli/serve.py": b"\ndef _greet(daemon):\n    raise RuntimeError('a made-up fault')\n",
    }
    with tarfile.open(fileobj=io.BytesIO(program.read_bytes())) as good, tarfile.open(program, "w:gz") as bad:
        for entry in good:
            data = good.extractfile(entry).read() + faults.get(entry.name, b"")
            entry.size = len(data)
            bad.addfile(entry, io.BytesIO(data))
    with pi.switched_on():
        pi.wait_for_log("It is tried again the next time that the Pi starts")
        assert "a made-up fault" in pi.log() and "The table is running, with all its plays" in pi.log()
        assert join(pi, *printed).add_a_point() == 2


def upgrade(pi):
    printed = pi.prepare()
    assert printed[1] == NEW_CODE
    with pi.switched_on():
        before = pi.ssh("readlink /opt/table-companion/current")
        pi.wait_for_log("DONE")
        assert join(pi, *printed).add_a_point() == 3
        assert pi.ssh("cd /opt/table-companion && echo venv.*") not in (before, "venv.*")
        assert pi.ssh("systemctl --failed --no-legend | grep companion; ls -d /var/lib/table-companion*") == (
            "/var/lib/table-companion"
        )


def new_card(folder, port):
    pi = CardMachine(folder, port)
    _, first_code = first_install(pi)
    failed_upgrade(pi)
    upgrade(pi)
    assert pi.read("set-ups.txt") == "once"
    log = pi.read("table-companion/log.txt")
    assert "The installer stopped" not in log
    assert not any(secret in log for secret in (first_code, NEW_CODE, pi_card.PASSWORD_HASH))


def card_that_has_started_before(folder, port):
    pi = CardMachine(folder, port)
    with pi.switched_on():
        pi.ssh("cloud-init status --wait; sync")
    pi.prepare()
    with pi.switched_on():
        pi.wait_for_log("== Installing system packages")
        assert pi.ssh("cloud-init status --wait >/dev/null; hostname") == "table"
    assert pi.read("set-ups.txt") == "once"


if __name__ == "__main__":
    for check in (new_card, card_that_has_started_before):
        check(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 18080)
        print(f"Passed: {check.__name__}")
