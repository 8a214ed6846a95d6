import re
from pathlib import Path

import msgspec
from gpiozero.pins.mock import MockFactory

from hardware import wiring
from hardware.settings import PanelSettings

PAGE = Path(__file__).parents[2] / "docs/wiring.md"
STALE = "run: python -m hardware.wiring docs"


def test_the_docs_show_the_default_wiring():
    page = PAGE.read_text("utf-8")
    assert page == wiring.with_table(page, PanelSettings()), STALE
    assert page != wiring.with_table(page, PanelSettings(ok=9))
    assert PAGE.with_suffix(".svg").read_text("utf-8") == wiring.diagram(PanelSettings()), STALE


def test_the_header_is_as_gpiozero_knows_it():
    supplies = {"3.3 V": "3V3", "5 V": "5V", "ground": "GND"}
    pins = MockFactory("c03114").board_info.headers["J8"].pins
    assert [supplies.get(use, f"GPIO{use}") for use in wiring.HEADER] == [pins[n].name for n in range(1, 41)]


def test_the_example_in_the_docs_is_a_valid_config():
    (example,) = re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert msgspec.toml.decode(example, type=dict[str, PanelSettings])["panel"].wiring()["extra1"] == 26
