"""The 40-pin header, and the pin table and diagram drawn from a panel's settings.

`python -m hardware.wiring docs` writes them for the default wiring.
"""

import re
import sys
from pathlib import Path

from hardware.panel.parts import describe, is_button, is_led
from hardware.settings import I2C_PINS, PanelSettings

# By physical pin, from 1: a GPIO number or a supply.
HEADER: tuple[int | str, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "ground", 4, 14, "ground", 15),
    *(17, 18, 27, "ground", 22, 23, "3.3 V", 24, 10, "ground"),
    *(9, 25, 11, 8, "ground", 7, 0, 1, 5, "ground"),
    *(6, 12, 13, "ground", 19, 16, 26, 20, "ground", 21),
)
_COLOURS = {"3.3 V": "#e08a1e", "5 V": "#d0342c", "ground": "#222"}
_INPUT, _OUTPUT, _UNUSED = "#1f6fc5", "#1d8a4a", "#b8bec6"
_ROW, _TOP, _MIDDLE = 30, 70, 430
_PARTS = ("button", "LED", "piezo", "switch", "lamp", "receiver")
_SUPPLIED = {1: "vcc", 9: "gnd"}  # the display's, by header pin
_DISPLAY = (*I2C_PINS, *_SUPPLIED.values())
_CIRCUITS = {
    "buzzer": "pin → 330 Ω → piezo → ground",
    "light": "pin → MOSFET module → lamp",
    "beam": "pin → receiver",
    "bump": "pin → switch → ground",
    "encoder_a": "pin → A (CLK); common → ground",
    "encoder_b": "pin → B (DT)",
    **{name: f"pin → the display's {name.upper()}" for name in _DISPLAY},
}


def header_pin(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def locate(gpio: int) -> str:
    return f"GPIO {gpio} (header pin {header_pin(gpio)})"


def with_table(page: str, settings: PanelSettings) -> str:
    """The page, with its table of pins brought up to date."""
    rows = ["| Part | Setting | GPIO | Header pin | Circuit |\n|---|---|---|---|---|\n"]
    rows += [
        f"| {_title(name)} | `{_setting(name)}` | {gpio} | {header_pin(gpio)} | {_circuit(name)} |\n"
        for name, gpio in (settings.wiring() | I2C_PINS).items()
    ]
    return re.sub(r"(?m)(^\|.*\n)+", "".join(rows), page, count=1)


def diagram(settings: PanelSettings) -> str:
    parts = {gpio: name for name, gpio in (I2C_PINS | settings.wiring()).items()}
    height = _TOP + 20 * _ROW + 10
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * _MIDDLE} {height}" '
        'font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{_MIDDLE}" y="28" text-anchor="middle">Seen from above. '
        "Pin 1 is at the memory card's end, and the even pins run along the board's edge.</text>",
        f'<rect x="{_MIDDLE - 34}" y="{_TOP - 20}" width="68" height="{20 * _ROW + 10}" fill="#e8ebef"/>',
    ]
    shapes += [
        _draw_pin(pin, use, parts.get(use) if isinstance(use, int) else _SUPPLIED.get(pin))
        for pin, use in enumerate(HEADER, 1)
    ]
    return "\n".join([*shapes, "</svg>\n"])


def _draw_pin(pin: int, use: int | str, part: str | None) -> str:
    side, y = (-1 if pin % 2 else 1), _TOP + (pin - 1) // 2 * _ROW
    colour = _COLOURS.get(str(use), _UNUSED)
    if part and isinstance(use, int):
        colour = _OUTPUT if is_led(part) or part in ("buzzer", "light", *I2C_PINS) else _INPUT

    def text(offset: int, words: str, extra: str = "") -> str:
        anchor = "end" if side < 0 else "start"
        return f'<text x="{_MIDDLE + side * offset}" y="{y + 5}" text-anchor="{anchor}"{extra}>{words}</text>'

    x = _MIDDLE + side * 16
    drawn = f'<circle cx="{x}" cy="{y}" r="12" fill="{colour}"/>'
    drawn += f'<text x="{x}" y="{y + 4}" text-anchor="middle" font-size="11" fill="#fff">{pin}</text>'
    drawn += text(42, f"GPIO {use}" if isinstance(use, int) else use, f' fill="{colour}"')
    if part:
        drawn += f'<path d="M{_MIDDLE + side * 108} {y}h{side * 22}" stroke="{colour}" stroke-width="3"/>'
        steps = _circuit(part).replace("pin → ", "").split(" → ")
        steps = [_title(part) if it in _PARTS else it for it in steps]
        drawn += text(136, " — ".join(steps[::side]))
    return drawn


def _title(name: str) -> str:
    if name in I2C_PINS:
        return "Display"
    words = describe(name).removeprefix("the ")
    return words[0].upper() + words[1:]


def _setting(name: str) -> str:
    if name in I2C_PINS:
        return "[display]"
    if name[-1].isdigit():
        return "extra" if is_button(name) else "track_leds"
    return name.partition("_")[0]


def _circuit(name: str) -> str:
    if is_led(name):
        return "pin → 330 Ω → LED → ground"
    return "pin → button → ground" if is_button(name) else _CIRCUITS[name]


if __name__ == "__main__":
    page = Path(sys.argv[1], "wiring.md")
    page.write_text(with_table(page.read_text("utf-8"), PanelSettings()), "utf-8")
    page.with_suffix(".svg").write_text(diagram(PanelSettings()), "utf-8")
