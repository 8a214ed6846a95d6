"""What the phones are shown of the smart dice."""

from typing import Literal

from msgspec import Struct


class SmartDieView(Struct, frozen=True):
    id: str
    name: str
    kind: str
    owner: str  # empty if it is anyone's
    link: Literal["connected", "listening", "away"]
    battery: int | None  # percent, as last heard
    charging: bool
    glow: Literal["picked", "wanted", "best", "worst"] | None


class SmartDiceDevice(Struct, frozen=True):
    state: Literal["starting", "ok", "failed"]
    message: str
    simulated: bool
    searching: bool
    dice: list[SmartDieView]  # paired
    found: list[SmartDieView]  # rolled during the search, the latest first
