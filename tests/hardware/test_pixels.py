"""The bytes of Pixels dice. The literal ones here are written out from the maker's tables."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.dice import KINDS
from hardware.dice import pixels
from hardware.dice.emulated import EmulatedPixel, EmulatedRadio
from hardware.dice.make import Blink, Status
from hardware.dice.radio import Advert, Link, Message
from hardware.dice.receiver import Receiver

LATE, EARLY = 1_735_000_000, 1_700_200_000


def advert(state, built=LATE, company=0x0D39):
    return Advert("A", "Mine", {company: state}, {pixels.INFORMATION: struct.pack("<II", 0xABCD, built)})


def die(shape, built=LATE):
    return pixels.read_advert(advert(bytes([6, shape << 4, 5, 0, 50]), built))[0]


@pytest.mark.parametrize("company", [0x0D39, 0xFFFF])
def test_an_advert(company):
    found, status = pixels.read_advert(advert(bytes.fromhex("14 72 01 13 cb"), company=company))
    assert (found.id, found.name, found.kind) == ("pixels-0000abcd", "Mine", "d20")
    assert status == Status("rolled", 20, 75, charging=True)


@pytest.mark.parametrize(
    ("shape", "built", "faces"),
    [
        (1, LATE, [1, 2, 3, 4, None, None]),
        (1, EARLY, [1, None, 3, 2, None, 4]),
        (2, LATE, [1, 2, 3, 4, 5, 6]),
        (2, EARLY, [1, 5, 4, 3, 2, 6]),
        (8, EARLY, [1, 2, 3, 4, 5, 6]),
        (4, LATE, [10, 1, 2, 3, 4, 5]),
        (5, LATE, [0, 10, 20, 30, 40, 50]),
    ],
)
def test_the_faces_of_each_kind(shape, built, faces):
    assert [pixels.read_message(die(shape, built), bytes([3, 1, at])).face for at in range(6)] == faces


@pytest.mark.parametrize(
    ("data", "status"),
    [
        ("22 2a 02", Status(battery=42, charging=True)),
        ("02 14 01 07 00000000 cdab0000 0010 00000000 01 0b 50 00", Status("rolled", 12, 80)),
        (f"02 0f{'00' * 14} 0a{'00' * 9} 01 03 41 00 0d{'00' * 12} 05 09 01 05 02", Status("resting", 3, 9)),
    ],
)
def test_a_die_tells_its_state(data, status):
    assert pixels.read_message(die(7), bytes.fromhex(data)) == status


def test_a_blink():
    assert pixels.blink(Blink(0x112233, 3, 1.0)) == bytes.fromhex("1d 03 e803 33221100 ffffffff 80 00")


_led_by_a_message = st.builds(
    lambda first, rest: bytes([first]) + rest, st.sampled_from([2, 3, 34]), st.binary()
)
_small = st.lists(st.integers(0, 24), min_size=3, max_size=60).map(bytes)
_rolls = st.builds(lambda *it: bytes([3, *it]), st.integers(0, 6), st.integers(0, 255))
_messages = st.binary() | _led_by_a_message | _small | _rolls
_states = st.binary(max_size=7) | st.builds(
    lambda shape, *it: bytes([6, shape << 4, *it, 50]),
    st.integers(0, 10),
    st.integers(0, 6),
    st.integers(0, 24),
)


@given(st.sampled_from(list(pixels.KINDS)), st.sampled_from([EARLY, LATE]), st.lists(_messages, max_size=20))
def test_no_message_crashes_it_or_makes_a_face_that_the_die_lacks(shape, built, messages):
    for data in messages:
        status = pixels.read_message(die(shape, built), data)
        assert status.face in (None, *KINDS[pixels.KINDS[shape]].faces)
        assert 0 <= (status.battery or 0) <= 100


@given(
    st.lists(
        st.builds(advert, _states, st.integers(0, 2**32 - 1))
        | st.builds(Advert, st.just("A"), st.text(), st.just({0xFFFF: bytes(5)}), st.just({}))
        | st.builds(Message, st.just("A"), _messages)
        | st.builds(Link, st.just("A"), st.booleans()),
        max_size=40,
    )
)
def test_nor_does_any_run_of_adverts_messages_and_drops(signals):
    receiver = Receiver(EmulatedRadio([], lambda: 0), 5)
    for now, signal in enumerate(signals):
        for move in receiver.hear(signal, now):
            assert move.face in (None, *KINDS[move.die.kind].faces)


def test_the_emulated_die_answers_as_a_real_one_is_read():
    emulated = EmulatedPixel(1, "d100", "Tens", battery=33)
    emulated.move("rolled", 70)
    assert pixels.read_message(emulated.identity, emulated.answer(pixels.GREETING)) == Status(
        "rolled", 70, 33
    )
