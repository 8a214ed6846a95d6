"""The camera and its turn, as chosen on the tray page."""

import ipaddress
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Refused
from companion.sensing.worker import Worker, on_worker
from companion.store.db_files import put_in_place
from companion.store.errors import disk_faults
from hardware.settings import CameraSettings, Rotation, is_address, without_secrets

log = logging.getLogger(__name__)

# In the data folder, and not in backups: it suits only this machine, and may hold a password.
FILE = "camera.json"
CONFIGURED = ""  # the source that stands for the config's own
PHONE = "phone"
_HOME_NETWORKS = [ipaddress.ip_network(it) for it in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]


class CameraOption(Struct, frozen=True):
    source: str
    name: str


class CameraChoiceView(Struct, frozen=True):
    source: str
    rotate: int
    cameras: list[CameraOption]
    takes_stream: bool


class _Choice(Struct, frozen=True):
    source: str
    rotate: Rotation
    configured: tuple[str, int]
    """What the config said at the time. Changing that afterwards is the newer wish, and wins."""


def chosen_settings(data: Path, configured: CameraSettings) -> CameraSettings:
    return _applied(_load(data / FILE, configured), configured)


class CameraChooser:
    """`on_change` gets the settings of each new choice."""

    def __init__(
        self,
        data: Path,
        configured: CameraSettings,
        on_change: Callable[[CameraSettings], None],
        worker: Worker,
    ) -> None:
        self._path, self._configured, self._on_change = data / FILE, configured, on_change
        self._is_simulated = str(configured.source).lower() == "simulated"
        self._choice = _load(self._path, configured)
        self.worker = worker

    @property
    def is_phone(self) -> bool:
        return self._source == PHONE

    @property
    def is_automatic(self) -> bool:
        return self._source == "auto"

    @property
    def _source(self) -> str:
        return (self._choice.source or str(self._configured.source)).lower()

    def describe(self) -> CameraChoiceView:
        options = [CameraOption(without_secrets(source), name) for source, name in self._sources().items()]
        choice = self._choice
        return CameraChoiceView(
            without_secrets(choice.source), choice.rotate, options, not self._is_simulated
        )

    @on_worker
    def choose(self, source: str | None, rotate: Rotation | None) -> CameraChoiceView:
        with disk_faults():
            old = self._choice
            new = replace(old, source=self._checked(source), rotate=old.rotate if rotate is None else rotate)
            if new != old:
                partial = self._path.with_suffix(".partial")
                partial.touch(0o600)
                partial.write_bytes(msgspec.json.encode(new))
                put_in_place(partial, self._path)
                self._choice = new
                self._on_change(_applied(new, self._configured))
        return self.describe()

    def _sources(self) -> dict[str, str]:
        from hardware.cameras.choose import attached_cameras  # OpenCV is slow to import

        if self._is_simulated:
            return {CONFIGURED: "Simulated tray"}
        configured, chosen = str(self._configured.source), self._choice.source
        names = {"auto": "Automatic", PHONE: "A phone"}
        sources = {CONFIGURED: names.get(configured.lower(), "As in the config")} | attached_cameras()
        if chosen == PHONE:
            sources[PHONE] = names[PHONE]
        sources.setdefault(chosen, without_secrets(chosen) if is_address(chosen) else "Unplugged camera")
        return sources

    def _checked(self, source: str | None) -> str:
        """A phone may not point the daemon at its files, or at addresses that only the daemon can reach."""
        if source is None or source == without_secrets(self._choice.source):
            return self._choice.source
        if source == PHONE and self._is_simulated:
            raise Refused("The demo has only its simulated tray. Run `companion serve` for real dice.")
        if source == PHONE:
            return CONFIGURED if str(self._configured.source).lower() == PHONE else PHONE
        if source in self._sources() or (not self._is_simulated and _is_home_stream(source.strip())):
            return source.strip()
        raise Refused(
            "Choose a camera from the list, or type a stream's address on this network as its app shows it, "
            "such as http://192.168.1.20:8080/video. Any other source goes in the config file."
        )


def _is_home_stream(address: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(address)
        host = ipaddress.ip_address(parts.hostname or "")
        # FFmpeg splits an address by its own rules, which agree with Python's only for plain ones.
        is_plain = address.isprintable() and address.count("@") <= 1 and "\\" not in address
        is_stream = is_plain and parts.scheme in ("http", "rtsp") and parts.port != 0
        return is_stream and any(host in network for network in _HOME_NETWORKS)
    return False


def _load(path: Path, configured: CameraSettings) -> _Choice:
    unchosen = _Choice(
        CONFIGURED, configured.rotate, (without_secrets(str(configured.source)), configured.rotate)
    )
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Choice)
    except FileNotFoundError:
        return unchosen
    except (OSError, ValueError, msgspec.DecodeError):
        log.warning("Ignoring %s, which can't be read; choose the camera again from a phone.", path)
        return unchosen
    return stored if stored.configured == unchosen.configured else unchosen


def _applied(choice: _Choice, configured: CameraSettings) -> CameraSettings:
    return replace(configured, source=choice.source or configured.source, rotate=choice.rotate)
