"""Each new certificate costs every phone a warning, so one is made only when it must be."""

import io
import ssl
import zipfile
from datetime import timedelta

import pytest
from cryptography import x509

from tests.support.daemon import Client, start_daemon
from tests.support.process import DaemonProcess
from web.certificate import Certificate

DAY = 24 * 3600


class Clock:
    time, is_behind = 1_800_000_000, False

    def now(self):
        return self.time

    def may_be_behind(self):
        return self.is_behind


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "https.pem"


def handshake(path, clock, names=("192.168.1.9",)):
    """The file after a start and one connection."""
    Certificate(path, lambda: names, clock).context()
    return path.read_bytes()


def test_it_is_what_browsers_ask_for(path, clock):
    made = x509.load_pem_x509_certificate(
        handshake(path, clock, ["10.42.0.1", "Table.lan", "tísch", "[::1]"])
    )
    extension = made.extensions.get_extension_for_class
    names = [str(it.value) for it in extension(x509.SubjectAlternativeName).value]
    assert names[-4:] == ["localhost", "10.42.0.1", "table.lan", "::1"]
    assert list(extension(x509.ExtendedKeyUsage).value) == [x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extension(x509.BasicConstraints).value.ca
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=825)
    assert made.not_valid_before_utc.timestamp() < clock.time - DAY


def test_the_real_command_makes_one_and_keeps_its_key_private(tmp_path):
    with DaemonProcess(tmp_path, umask=0) as daemon:
        phone, path = daemon.client(), tmp_path / "https.pem"
        port = int(phone.get("/api/invitation").json["secure_url"].strip("/").rpartition(":")[2])
        connection = Client(port, secure=True).connect()
        connection._context = ssl.create_default_context(cafile=path)  # checks its dates and its name
        connection.request("GET", "/api/health")
        assert connection.getresponse().status == 200
        connection.close()
        backup = zipfile.ZipFile(io.BytesIO(phone.get("/api/backup").body))
    assert path.stat().st_mode & 0o777 == 0o600
    assert not any(b"PRIVATE KEY" in backup.read(name) for name in backup.namelist())


def test_it_outlasts_restarts_and_new_addresses(path, clock):
    first = handshake(path, clock)
    clock.time += 800 * DAY
    assert handshake(path, clock, ["10.42.0.1"]) == first


def test_it_outlasts_a_restore(daemon, phone):
    first = daemon.store.folder.certificate.read_bytes()
    assert phone.post("/api/restore", phone.get("/api/backup").body).status == 200
    assert daemon.store.folder.certificate.read_bytes() == first


def test_a_pi_that_learns_the_date_renews_once_and_not_again_when_it_forgets(path, clock):
    clock.is_behind = True
    certificate = Certificate(path, list, clock)
    first = certificate.context()
    clock.time, clock.is_behind = clock.time + 900 * DAY, False
    assert certificate.context() is certificate.context() is not first
    renewed = path.read_bytes()
    clock.time, clock.is_behind = Clock.time, True
    assert handshake(path, clock) == renewed


def test_one_made_by_a_clock_that_was_ahead_is_renewed(path, clock):
    first = handshake(path, clock)
    clock.time -= 30 * DAY
    assert first != handshake(path, clock) == handshake(path, clock)


@pytest.mark.parametrize("share", [0, 0.02, 0.2, 0.9])
def test_a_damaged_one_is_replaced_and_the_log_holds_none_of_it(path, clock, caplog, share):
    first = handshake(path, clock)
    path.write_bytes(first[: int(len(first) * share)])
    assert first != handshake(path, clock) == handshake(path, clock)
    assert caplog.messages == ["https.pem can't be read, so phones will warn of a new certificate."]


def test_the_old_one_serves_on_if_a_new_one_cannot_be_written(path, clock, caplog):
    certificate = Certificate(path, list, clock)
    first = certificate.context()
    path.with_suffix(".partial").mkdir()
    clock.time += 900 * DAY
    assert certificate.context() is certificate.context() is first
    assert caplog.text.count("The old one stays in use") == 1


def test_play_goes_on_if_there_can_be_none(path):
    path.mkdir()
    with start_daemon(path.parent) as daemon:
        told = Client(daemon.port).join().get("/api/invitation").json
    assert (told["secure_url"], "Can't write" in told["why_not_secure"]) == (None, True)
