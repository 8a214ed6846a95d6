"""The config file's tables for the hardware. Cheap to import: no OpenCV, gpiozero or luma."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Gpio = Annotated[int, Meta(ge=0, le=27)]
# TOML has no null, so a part that the default wiring has is left out with "none".
Pin = Gpio | Literal["none"]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Sound = Literal["roll", "unsure", "refused", "danger", "win", "loss"]
DiceSource = Literal["none", "bluetooth", "simulated"]
PinChoice = Literal["auto", "none", "mock", "lgpio", "rpigpio"]
Rotation = Literal[0, 90, 180, 270]
DisplayKind = Literal["none", "ssd1306", "ssd1309", "ssd1315", "sh1106"]
I2C_PINS = {"sda": 2, "scl": 3}  # of bus 1, the one on the header


def is_address(source: str) -> bool:
    return "://" in source


def without_secrets(source: str) -> str:
    """A camera's source as it may be shown or logged.

    An address is cut down to its host and port, since cameras also take passwords in the path or the query.
    """
    if not is_address(source):
        return source
    scheme, _, rest = source.strip().partition("://")
    host = re.split(r"[/?#]", rest.rpartition("@")[2])[0]
    # With an @ after a slash, there is no telling the host from the end of a password.
    is_clear = not re.search(r"[/?#].*@", rest) and re.fullmatch(r"(\[.*\]|[^:]*)(:\d+)?", host)
    return f"{scheme}://{host if is_clear else '…'}"


class CameraSettings(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Which camera watches the tray, and how."""

    source: str | Annotated[int, Meta(ge=0)] = "auto"
    """auto, none, phone, pi, simulated, a webcam's number or /dev path, a stream's address, or a video."""
    rotate: Rotation = 0
    """Degrees to turn the picture clockwise."""
    fps: Annotated[int, Meta(ge=5, le=30)] = 15
    flicker: Literal["auto", "off", 50, 60] = "auto"
    """The mains frequency in hertz, at twice which lamps flicker. auto goes by the time zone."""
    focus_cm: Literal["auto"] | Annotated[float, Meta(ge=5, le=500)] = "auto"
    """The distance from lens to dice, for a Pi camera whose focus has a motor."""
    webcam_size: tuple[Annotated[int, Meta(ge=160)], Annotated[int, Meta(ge=120)]] = (1920, 1080)


class ExtraButton(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A button bound to one move, such as `action = "adjust"` with `args = {track = "score", by = 5}`."""

    pin: Gpio
    action: str
    args: dict[str, Any] = field(default_factory=dict)
    label: str = ""


class PanelSettings(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What is wired where, by GPIO (BCM) number. A part that is named but not fitted does no harm."""

    pins: PinChoice = "auto"

    ok: Pin = 17
    undo: Pin = 27
    track: Pin = 22
    plus: Pin = 23
    minus: Pin = 24
    encoder: tuple[Gpio, Gpio] | Literal["none"] = "none"
    extra: tuple[ExtraButton, ...] = ()
    buttons_active: Literal["low", "high"] = "low"
    """low: a press joins the pin to ground. high: to 3.3 V."""

    ready: Pin = 5
    attention: Pin = 6
    track_leds: tuple[Gpio, ...] = (13, 19, 26, 16, 20, 21)
    leds_active: Literal["low", "high"] = "high"

    buzzer: Pin = 12
    buzzer_type: Literal["passive", "active"] = "passive"
    """A passive buzzer plays notes. An active one has one pitch, and plays their rhythm."""
    buzzer_active: Literal["low", "high"] = "high"
    mute: bool | tuple[Sound, ...] = False
    """true for silence, or the sounds to leave out."""

    light: Pin = 18
    light_active: Literal["low", "high"] = "high"
    brightness: Fraction = 1.0

    beam: Pin = 25
    beam_active: Literal["low", "high"] = "low"
    """The level while a die blocks the beam."""
    bump: Pin = 4
    bump_active: Literal["low", "high"] = "low"

    def __post_init__(self) -> None:
        taken: dict[int, str] = {}
        for part, pin in self.wiring().items():
            if pin in taken:
                raise ValueError(
                    f'GPIO {pin} is given to both {taken[pin]} and {part}: move one, or set it to "none"'
                )
            taken[pin] = part

    def wiring(self) -> dict[str, int]:
        """The GPIO number of every fitted part, by the part's name."""
        singles = ("ok", "undo", "track", "plus", "minus", "ready", "attention", "buzzer", "light")
        parts = {name: getattr(self, name) for name in (*singles, "beam", "bump")}
        parts |= {f"track{n}": pin for n, pin in enumerate(self.track_leds, 1)}
        parts |= {f"extra{n}": button.pin for n, button in enumerate(self.extra, 1)}
        if self.encoder != "none":
            parts["encoder_a"], parts["encoder_b"] = self.encoder
        return {name: pin for name, pin in parts.items() if pin != "none"}


class DisplaySettings(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """An OLED of 128 by 64 pixels, on I²C."""

    kind: DisplayKind = "none"
    bus: Annotated[int, Meta(ge=0, le=99)] = 1
    address: Annotated[int, Meta(ge=0x3C, le=0x3D, description="0x3C or 0x3D")] = 0x3C
    rotate: Literal[0, 180] = 0
    dim_minutes: Annotated[float, Meta(gt=0, le=1440)] = 2
    blank_minutes: Annotated[float, Meta(gt=0, le=1440)] = 10

    def wiring(self) -> dict[str, int]:
        """The GPIO numbers that it takes, as far as they are known."""
        return I2C_PINS if self.kind != "none" and self.bus == 1 else {}


class SmartDiceSettings(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Dice that report themselves."""

    source: DiceSource = "none"
    connections: Annotated[int, Meta(ge=1, le=20)] = 5
    """How many dice are connected at once. The rest are heard through their advertisements."""
