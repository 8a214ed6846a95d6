import pytest
import smbus2
from click.testing import CliRunner

from companion.cli import main
from companion.doctor.display import check_display
from companion.doctor.panel_test import PanelTest
from hardware.display.emulated import EmulatedBus
from hardware.settings import DisplaySettings


@pytest.mark.parametrize(("fitted", "verdict"), [("sh1106", "ok"), ("ssd1306", "fail")])
def test_the_frame_is_whole_only_with_the_right_kind(monkeypatch, fitted, verdict):
    bus = EmulatedBus(DisplaySettings(kind=fitted))
    monkeypatch.setattr(smbus2, "SMBus", lambda number: bus)

    def sees_a_frame(question):
        return all(bus.glass().getpixel((x, y)) for x in (0, 127) for y in range(64))

    [found] = check_display(DisplaySettings(kind="sh1106"), emulated=False, confirm=sees_a_frame)
    assert (found.verdict, bus.is_on) == (verdict, False)


def test_a_display_at_the_other_address_fails_with_the_remedy(monkeypatch):
    monkeypatch.setattr(smbus2, "SMBus", lambda number: EmulatedBus(DisplaySettings(address=0x3D)))
    [found] = check_display(DisplaySettings(kind="ssd1306"), emulated=False)
    assert (found.verdict, "address = 0x3D" in found.text) == ("fail", True)


@pytest.mark.parametrize(("more", "said"), [("", "It works."), ("ok = 2", "GPIO 2, which ok has")])
def test_the_panel_s_walk_includes_it(tmp_path, monkeypatch, more, said):
    monkeypatch.setattr(PanelTest, "findings", lambda self: self.panel.close() or [])
    (config := tmp_path / "config.toml").write_text(
        f'[display]\nkind = "ssd1306"\n[panel]\npins = "mock"\n{more}'
    )
    command = ["doctor", "--panel", "--config", str(config), "--data", str(tmp_path)]
    assert said in CliRunner().invoke(main, command, input="y\n", catch_exceptions=False).output
