"""The address at which phones reach the table, and the invitation printed on a terminal."""

import io
import socket
import struct
import sys

import segno

from web.api.joining import joining_url

_SIOCGIFADDR = 0x8915


def table_address(host: str, port: int) -> str:
    host = host.strip("[]")
    if host in ("0.0.0.0", "::"):
        host = _own_address()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def invitation(address: str, code: str) -> str:
    qr_code = io.StringIO()
    # Blocks are half the height, but not every terminal's encoding has them.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(joining_url(address, code)).terminal(qr_code, border=2, compact=compact)
    return f"{qr_code.getvalue()}\nOpen {address} on a phone, or scan the QR code.\nJoin code: {code}"


def _own_address() -> str:
    """Asks the interfaces rather than the route to the internet, which a hotspot hasn't got."""
    if sys.platform == "linux":
        names = [
            name for _, name in socket.if_nameindex() if not name.startswith(("lo", "docker", "veth", "br-"))
        ]
        found = (
            _address_of(name) for name in sorted(names, key=lambda name: not name.startswith(("wl", "e")))
        )
        return next(filter(None, found), "127.0.0.1")
    try:
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        addresses = []
    return next((it for it in addresses if not it.startswith("127.")), "127.0.0.1")


def _address_of(interface: str) -> str | None:
    import fcntl  # not on Windows

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        try:
            return socket.inet_ntoa(
                fcntl.ioctl(asker, _SIOCGIFADDR, struct.pack("256s", interface.encode()))[20:24]
            )
        except OSError:
            return None
