"""Makes a key and its certificate: `python -P signing.py NOW NAME...` prints them.

It runs as a process of its own, because the library would take 10 MB of the daemon's memory for good.
"""

import ipaddress
import re
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_DAY = 24 * 3600
_LIFE = 820 * _DAY  # Apple's devices refuse more than 825 days: https://support.apple.com/103769
_BACKDATED = 2 * _DAY  # for a phone whose clock is behind ours


def sign(now: int, names: Iterable[str]) -> bytes:
    """In PEM, under a line that gives the dates, since Python's `ssl` can't read them from a file."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    starts, ends = now - _BACKDATED, now - _BACKDATED + _LIFE
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())  # Firefox refuses one that it has seen on another
        .not_valid_before(datetime.fromtimestamp(starts, UTC))
        .not_valid_after(datetime.fromtimestamp(ends, UTC))
        .add_extension(x509.SubjectAlternativeName(_alternative_names(names)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # No authority, so that a phone which is made to trust it trusts no other site on its word.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return b"Valid from %d to %d\n" % (starts, ends) + private + certificate.public_bytes(pem)


def _alternative_names(names: Iterable[str]) -> Iterator[x509.GeneralName]:
    """Leaves out a name that a certificate can't hold."""
    for name in dict.fromkeys(it.lower() for it in names):
        try:
            yield x509.IPAddress(ipaddress.ip_address(name.strip("[]")))
        except ValueError:
            if re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", name):
                yield x509.DNSName(name)


if __name__ == "__main__":
    sys.stdout.buffer.write(sign(int(sys.argv[1]), sys.argv[2:]))
