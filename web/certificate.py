"""The certificate of the secure address, which the table signs itself.

A browser warns of it once, and again whenever it changes. So it is kept for as long as it is in date, even
if the table's address changes: the one warning covers a name that doesn't match, too.
"""

import ipaddress
import logging
import os
import re
import socket
import ssl
from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Protocol

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from web.errors import CannotListen
from web.guard import is_address

log = logging.getLogger(__name__)

# Apple's devices refuse more than 825 days: https://support.apple.com/103769
LIFE = timedelta(days=820)
_BACKDATED = timedelta(days=2)  # for a phone whose clock is behind ours
_RETRY_S = 3600


class Clock(Protocol):
    def now(self) -> float: ...
    def may_be_behind(self) -> bool: ...


class Certificate:
    def __init__(self, path: Path, names: Callable[[], Collection[str]], clock: Clock) -> None:
        """`path` holds the key too, so that a power cut can't leave half of a new pair."""
        self._path, self._names, self._clock = path, names, clock
        self._retry_at = 0.0
        try:
            self._load()
        except (OSError, ValueError, x509.InvalidVersion):
            if path.exists():
                log.warning("%s can't be read, so phones will warn of a new certificate.", path.name)
            self._renew()

    def context(self) -> ssl.SSLContext:
        """Asked at each handshake, because a Pi learns the date only after it has started."""
        now = self._clock.now()
        is_early = now < self._starts and not self._clock.may_be_behind()
        if (is_early or now > self._ends) and now >= self._retry_at:
            log.info("The certificate is out of date, so phones will warn of a new one.")
            try:
                self._renew()
            except CannotListen as error:
                log.warning("%s The old one stays in use.", error)
                self._retry_at = now + _RETRY_S
        return self._context

    def _load(self) -> None:
        made = x509.load_pem_x509_certificate(self._path.read_bytes())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._path, password="")  # or it might ask for one on the terminal
        self._context = context
        self._starts, self._ends = made.not_valid_before_utc.timestamp(), made.not_valid_after_utc.timestamp()

    def _renew(self) -> None:
        try:
            _write_privately(self._path, _make(self._names(), datetime.fromtimestamp(self._clock.now(), UTC)))
            self._load()
        except OSError as error:
            raise CannotListen(
                f"Can't write a certificate to {self._path} ({error.strerror}); make room, or delete that."
            ) from error


def _make(names: Collection[str], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    starts = now - _BACKDATED
    made = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(starts)
        .not_valid_after(starts + LIFE)
        .add_extension(x509.SubjectAlternativeName(_alternative_names(names)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # No authority, so that a phone which is made to trust it trusts no other site on its word.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + made.public_bytes(pem)


def _alternative_names(names: Collection[str]) -> list[x509.GeneralName]:
    own = socket.gethostname().partition(".")[0]
    return [
        x509.IPAddress(ipaddress.ip_address(name)) if is_address(name) else x509.DNSName(name)
        for name in dict.fromkeys(it.lower() for it in [f"{own}.local", "localhost", *names])
        if is_address(name) or re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", name)
    ]


def _write_privately(path: Path, content: bytes) -> None:
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
