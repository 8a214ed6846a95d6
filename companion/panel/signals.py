"""The view as light and sound. LEDs follow the present view alone, so undo and restart leave them right."""

from companion.panel.controls import Controls, panel_tracks
from companion.table.card_view import CardsDevice
from companion.table.view import View
from hardware.panel import Glow
from hardware.settings import Sound

# "missing" is left out: a table that never had a camera needs no attention.
CAMERA_FAULTS = ("busy", "stalled", "unplugged")
ENDINGS: dict[str, Sound] = {"won": "win", "lost": "loss"}


def glows(controls: Controls, phone_waits: bool, has_faults: bool) -> dict[str, Glow]:
    view, selected = controls.view, controls.track
    leds = {"ready": Glow.ON if _is_ready(view) else Glow.OFF}
    leds["attention"] = Glow.DOUBLE if phone_waits else _attention(controls, has_faults)
    for n, track in enumerate(panel_tracks(view), 1):
        if selected and track.id == selected.id:
            leds[f"track{n}"] = Glow.WINK if track.low else Glow.ON
        else:
            leds[f"track{n}"] = Glow.BLINK if track.low else Glow.OFF
    return leds


def _is_ready(view: View) -> bool:
    return bool(view.takes_dice or view.open_table) and not view.waiting_roll


def _attention(controls: Controls, has_faults: bool) -> Glow:
    view = controls.view
    if view.waiting_roll or controls.warning:
        return Glow.BLINK
    is_asking = view.asking and not view.awaiting_dice
    return Glow.ON if is_asking or has_faults or troubles(view) else Glow.OFF


def troubles(view: View) -> list[str]:
    """What the phones warn of, apart from the panel's own faults."""
    camera, radio = view.devices.camera, view.devices.smart_dice
    faults = [camera.message or "The camera has a fault."] if camera and camera.state in CAMERA_FAULTS else []
    faults += [radio.message] if radio and radio.state == "failed" else []
    return faults + [it.text for it in view.notices]


def sounds(before: View, view: View) -> list[Sound]:
    """What to play for one change of the view. Putting another play on the table is silent."""
    if view.play != before.play:
        return []
    heard: list[Sound] = []
    roll = view.last_roll
    if roll and roll.id != (before.last_roll and before.last_roll.id):
        if roll.waiting:
            heard.append("unsure")
        elif roll.source not in ("typed", "digital"):
            heard.append("roll")
    if _cards_read(view) - _cards_read(before):
        heard.append("roll")
    if view.status != before.status and view.status in ENDINGS:
        heard.append(ENDINGS[view.status])
    elif view.step > before.step and _dangers(view) - _dangers(before):
        heard.append("danger")
    return heard


def _cards_read(view: View) -> set[tuple[str, int]]:
    cards = view.devices.cards or CardsDevice()
    read = {("shown", cards.shown.number)} if cards.shown and cards.shown.state == "read" else set()
    return read | ({("lesson", cards.lesson.taught)} if cards.lesson and cards.lesson.taught else set())


def _dangers(view: View) -> set[tuple[str, str]]:
    dangers = {("track", track.id) for track in view.tracks if track.low}
    # Not by their text, which may hold odds that change with every move.
    return dangers | {("hint", "") for hint in view.hints if hint.tone == "danger"}
