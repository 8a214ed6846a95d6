"""The Pi's own Wi-Fi. Only root can ask NetworkManager for its password, so `hotspot-note` writes it down."""

import os
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    @property
    def qr_text(self) -> str:
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", it) for it in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:S:{name};;"


def running_hotspot() -> Hotspot | None:
    try:
        name, password = Path(os.environ["COMPANION_HOTSPOT"]).read_text("utf-8").splitlines()
    except (KeyError, OSError, ValueError):
        return None
    return Hotspot(name, password)
