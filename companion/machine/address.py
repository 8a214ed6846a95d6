"""The address at which phones reach the table, and the invitation printed on a terminal."""

import io
import sys

import ifaddr
import segno

_VIRTUAL = ("lo", "docker", "veth", "br-")
_PREFERRED = ("wl", "e")  # Wi-Fi and Ethernet


def table_host(host: str) -> str:
    """Where phones find a server that listens at `host`."""
    host = host.strip("[]")
    return _own_address() if host in ("0.0.0.0", "::") else host


def table_address(host: str, port: int, scheme: str = "http") -> str:
    host = table_host(host)
    return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"


def joining_url(address: str, code: str) -> str:
    # After the #, so that the code is in no request line and so in no log.
    return f"{address}#code={code}"


def invitation(address: str, code: str) -> str:
    qr_code = io.StringIO()
    # Blocks are half the height, but not every terminal's encoding has them.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(joining_url(address, code)).terminal(qr_code, border=2, compact=compact)
    return f"{qr_code.getvalue()}\nOpen {address} on a phone, or scan the QR code.\nJoin code: {code}"


def _own_address() -> str:
    """Asks the interfaces rather than the route to the internet, which a hotspot hasn't got."""
    adapters = [it for it in ifaddr.get_adapters() if not it.nice_name.startswith(_VIRTUAL)]
    adapters.sort(key=lambda it: not it.nice_name.startswith(_PREFERRED))
    addresses = (str(it.ip) for adapter in adapters for it in adapter.ips if it.is_IPv4)
    return next((it for it in addresses if not it.startswith("127.")), "127.0.0.1")
