"""Checks of the panel's display."""

from collections.abc import Callable, Iterator
from contextlib import closing

from companion.doctor.finding import Finding
from hardware.settings import DisplaySettings

_GARBLED = (
    'If it shows noise or is cut off at one side, try the other kind: most 1.3-inch displays are "sh1106", '
    'and most smaller ones "ssd1306". If it is upside down, set rotate = 180 under [display].'
)


def check_display(
    settings: DisplaySettings, *, emulated: bool, confirm: Callable[[str], bool] | None = None
) -> Iterator[Finding]:
    """With `confirm`, someone is there to look at it."""
    if settings.kind == "none":
        if confirm:
            yield Finding(
                "display", "skip", "None is set. If one is fitted, run the installer with --display."
            )
        return
    from companion.panel.display.drawing import draw_test_card  # so that luma is loaded only if it is used
    from hardware.display import Display

    with closing(Display(settings, emulated=emulated)) as display:
        display.show(draw_test_card)
        display.step()
        if display.fault:
            yield Finding("display", "fail", display.fault)
        elif confirm is None:
            where = "is emulated" if emulated else f"answers at 0x{settings.address:02X}"
            yield Finding("display", "ok", f"The {settings.kind} {where}. See its picture with --panel.")
        elif confirm("Does the display say Table Companion, the right way up, inside a whole frame?"):
            yield Finding("display", "ok", "It works.")
        else:
            yield Finding("display", "fail", _GARBLED)
