"""The config file."""

import logging
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from platformdirs import user_config_path

from companion.engine.errors import quote, suggest
from companion.files.document import Document
from companion.files.schema import parse
from companion.files.text import read_bytes
from companion.listeners.settings import MAX_WEBHOOKS, MqttSettings, WebhookSettings
from hardware.settings import (
    CameraSettings,
    DisplaySettings,
    PanelSettings,
    SmartDiceSettings,
    without_secrets,
)

HIDDEN = "[hidden]"
_CAMERAS = ("auto", "none", "pi", "simulated")
_TO_SECURE_PORT = 363  # from 8080 to 8443, and from 80 to 443
JoinCode = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{4,32}\Z", description="4 to 32 letters and digits")]
Host = Annotated[
    str, Meta(pattern=r"^[\w.:%\[\]-]{1,253}\Z", description="a host name or an address, with no http://")
]
Port = Annotated[int, Meta(ge=0, le=65535)]
Folder = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,1000}\Z", description="a folder's path")]


class ServerSettings(Struct, frozen=True, kw_only=True):
    host: Host = "0.0.0.0"
    port: Port = 8080
    secure_port: Literal["auto", "none"] | Port = "auto"
    join_code: JoinCode | None = None
    names: tuple[Host, ...] = ()
    """Host names that phones may use, besides addresses and those that only a home network can give."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def https_port(self) -> int | None:
        """By default it follows `port`, so that two daemons on one machine don't ask for the same."""
        if self.secure_port == "auto":
            return self.port + _TO_SECURE_PORT if 0 < self.port <= 65535 - _TO_SECURE_PORT else 0
        return None if self.secure_port == "none" else self.secure_port


class StorageSettings(Struct, frozen=True, kw_only=True):
    data: Folder | None = None
    pictures_mb: Annotated[int, Meta(ge=0, le=1_000_000)] = 200
    backups: Annotated[int, Meta(ge=1, le=100)] = 5


class Config(Struct, frozen=True, kw_only=True):
    server: ServerSettings = field(default_factory=ServerSettings)
    storage: StorageSettings = field(default_factory=StorageSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    panel: PanelSettings = field(default_factory=PanelSettings)
    display: DisplaySettings = field(default_factory=DisplaySettings)
    smart_dice: SmartDiceSettings = field(default_factory=SmartDiceSettings)
    webhook: Annotated[tuple[WebhookSettings, ...], Meta(max_length=MAX_WEBHOOKS)] = ()
    mqtt: MqttSettings = field(default_factory=MqttSettings)


def fit_to_show(config: Config) -> Config:
    """Without the password that a camera's address may hold, or any receiver's address and login."""
    source = config.camera.source
    shown = without_secrets(source) if isinstance(source, str) else source
    broker = {key: HIDDEN for key in ("host", "username", "password") if getattr(config.mqtt, key)}
    return replace(
        config,
        camera=replace(config.camera, source=shown),
        webhook=tuple(replace(it, url=HIDDEN) for it in config.webhook),
        mqtt=replace(config.mqtt, **broker),
    )


def usual_path() -> Path:
    return user_config_path("table-companion") / "config.toml"


def load_config(path: Path | None) -> Config:
    """With no path, the user's own config file if there is one. Raises `FileError`."""
    if path is None and not usual_path().exists():
        return Config()
    path = path or usual_path()
    document = Document(read_bytes(path), str(path))
    if document.warning:
        logging.getLogger(__name__).warning("%s", document.warning)
    return understand_config(document)


def understand_config(document: Document) -> Config:
    config = parse(document, Config)
    source = str(config.camera.source)
    # Any other word would be taken for a video file, and the camera reported as missing.
    if not (source.lower() in _CAMERAS or source.isdecimal() or "/" in source or Path(source).suffix[1:]):
        cause = f"Must be a camera, a webcam's number or a video file, not {quote(source)}."
        raise document.error(("camera", "source"), f"{cause} {suggest(source, _CAMERAS)}")
    for part, pin in config.panel.wiring().items():
        if pin in config.display.wiring().values():
            raise document.error(
                ("display",), f"It needs GPIO {pin}, which {part} has. Give {part} another pin."
            )
    for at, webhook in enumerate(config.webhook):
        if webhook.address is None:
            raise document.error(
                ("webhook", at, "url"), "Must be a whole address, from https:// or http:// on."
            )
    if config.mqtt != MqttSettings() and not config.mqtt.host:
        raise document.error(
            ("mqtt",), 'The broker is missing. Add a line such as host = "homeassistant.local".'
        )
    if config.mqtt.password and not config.mqtt.username:
        raise document.error(
            ("mqtt", "password"), 'It needs its user. Add a line such as username = "table".'
        )
    return config
