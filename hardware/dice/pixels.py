"""Pixels dice, by Systemic Games. docs/smart-dice.md names the sources of these facts."""

import struct

from hardware.dice.make import Blink, Identity, Motion, Status
from hardware.dice.radio import Advert, Channel

_NOW, _OLD = "a6b9000{}-7a5a-43f2-a962-350c8edc9b5b", "6e40000{}-b5a3-f393-e0a9-e50e24dcca9e"
CHANNELS = (
    Channel(_NOW.format(1), _NOW.format(2), _NOW.format(3)),
    Channel(_OLD.format(1), _OLD.format(1), _OLD.format(2)),
)
INFORMATION = "0000180a-0000-1000-8000-00805f9b34fb"  # its data is the die's id and its firmware's date
COMPANIES = (0x0D39, 0xFFFF)  # the second was used before the maker had a number

WHO_ARE_YOU, I_AM_A_DIE, ROLL_STATE, BLINK, BATTERY_LEVEL = 1, 2, 3, 29, 34
GREETING = bytes([WHO_ARE_YOU])
BLINK_LAYOUT = struct.Struct("<BBHIIBB")  # message, count, milliseconds, colour, faces, fade, loop
MOTIONS: dict[int, Motion] = {1: "rolled", 2: "handled", 3: "rolling", 4: "crooked", 5: "resting"}
KINDS = {1: "d4", 2: "d6", 3: "d8", 4: "d10", 5: "d100", 6: "d12", 7: "d20", 8: "d6"}
_PIPPED = 8

_FACES: dict[str, tuple[int | None, ...]] = {
    **{f"d{sides}": tuple(range(1, sides + 1)) for sides in (4, 6, 8, 12, 20)},
    "d10": (10, *range(1, 10)),
    "d100": tuple(range(0, 100, 10)),
}
# Firmware up to this date numbers these two kinds in another order. Its d4 has two ends that are no face.
_REORDERED_UNTIL = 1_704_150_000
_EARLY_FACES: dict[str, tuple[int | None, ...]] = {"d4": (1, None, 3, 2, None, 4), "d6": (1, 5, 4, 3, 2, 6)}
_FLAT_IDENTITY = 22  # bytes; later firmware sends chunks, each led by its own length
_STATUS_CHUNK = 5
_CHARGING = (2, 3)  # on the charger, and full on it
_EVERY_FACE, _SOFT_FADE = 0xFFFFFFFF, 128


def read_advert(advert: Advert) -> tuple[Identity, Status] | None:
    state = next((advert.maker_data[it] for it in COMPANIES if it in advert.maker_data), b"")
    about = advert.service_data.get(INFORMATION, b"")
    if len(state) != 5 or len(about) < 8 or (shape := state[1] >> 4) not in KINDS:
        return None
    number, built = struct.unpack_from("<II", about)
    kind, is_early = KINDS[shape], built <= _REORDERED_UNTIL and shape != _PIPPED
    faces = _EARLY_FACES.get(kind, _FACES[kind]) if is_early else _FACES[kind]
    die = Identity(f"pixels-{number:08x}", advert.name or "Pixel", kind, faces)
    return die, _roll(die, state[2], state[3])._replace(
        battery=min(state[4] & 0x7F, 100), charging=state[4] > 0x7F
    )


def read_message(die: Identity, data: bytes) -> Status:
    message = data[0] if data else None
    if message == ROLL_STATE and len(data) >= 3:
        return _roll(die, data[1], data[2])
    if message == BATTERY_LEVEL and len(data) >= 3:
        return _with_battery(Status(), data[1], data[2])
    if message == I_AM_A_DIE and len(data) == _FLAT_IDENTITY:
        return _with_battery(_roll(die, data[18], data[19]), data[20], data[21])
    if message == I_AM_A_DIE and len(status := _chunk(data[1:], _STATUS_CHUNK)) >= 4:
        return _with_battery(_roll(die, status[2], status[3]), status[0], status[1])
    return Status()


def blink(blink: Blink) -> bytes:
    return BLINK_LAYOUT.pack(
        BLINK, blink.times, round(blink.seconds * 1000), blink.rgb, _EVERY_FACE, _SOFT_FADE, 0
    )


def _roll(die: Identity, state: int, index: int) -> Status:
    return Status(MOTIONS.get(state), die.faces[index] if index < len(die.faces) else None)


def _with_battery(status: Status, percent: int, state: int) -> Status:
    return status._replace(battery=min(percent, 100), charging=state in _CHARGING)


def _chunk(data: bytes, number: int) -> bytes:
    for _ in range(number):
        data = data[data[0] :] if data and data[0] else b""
    return data[1 : data[0]] if data else b""
