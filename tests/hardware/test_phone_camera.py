import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError
from hardware.cameras.phone import PhoneCamera
from hardware.cameras.shots import Stamp
from tests.support.sensor import Clock

EPOCH = 1_700_000_000  # the phone's clock has nothing to do with ours


def scene(die_at, size=(320, 180)):
    picture = np.full((720, 1280, 3), 80, np.uint8)
    cv2.rectangle(picture, (die_at, 300), (die_at + 80, 380), (240, 240, 240), -1)
    return cv2.imencode(".jpg", cv2.resize(picture, size, interpolation=cv2.INTER_AREA))[1].tobytes()


class Sender:
    def __init__(self):
        self.clock = Clock()
        self.camera, self.start = PhoneCamera(self.clock), self.clock()

    def send(self, arrives, taken, after=None, *, die_at=100, part="small", still=None):
        """The frames that a consumer who keeps up gets of it."""
        self.clock.sleep(self.start + arrives - self.clock())
        times = (None if it is None else EPOCH + it for it in (taken, after, still))
        data = scene(die_at, (320, 180) if part == "small" else (1280, 720))
        self.camera.receive(self.camera.shot_of(data, Stamp(part, *times)))
        return list(iter(lambda: self.camera._backlog.take(0), None))

    def times(self, *args, **options):
        return pytest.approx([it.time - self.start for it in self.send(*args, **options)], abs=0.02)


@pytest.fixture
def phone():
    return Sender()


def test_frames_keep_the_order_and_the_spacing_of_their_taking(phone):
    assert phone.times(0.05, 0.0) == [0.05]
    assert phone.times(0.40, 0.2, 0.1) == []
    assert phone.times(0.60, 0.1, 0.0) == [0.15, 0.25]


def test_a_lost_frame_is_waited_for_only_briefly_and_is_dropped_if_it_comes_after_all(phone):
    phone.send(0.0, 0.0)
    assert phone.times(0.2, 0.2, 0.1) == []
    assert phone.times(1.8, 1.0, 0.2) == [0.2, 1.0]
    assert phone.times(1.9, 0.1, 0.0) == []


@pytest.mark.parametrize("jump", [-3600, 3600])
def test_a_clock_that_jumps_starts_the_watch_afresh(phone, jump):
    phone.send(0, 0)
    frames = [it for second in range(1, 6) for it in phone.send(second, second + jump, second - 1 + jump)]
    assert (frames[0].first, frames[-1].first) == (True, False)
    assert frames[-1].time - phone.start == pytest.approx(5, abs=0.02)


def test_the_moment_before_a_movement_is_filled_in(phone):
    [before] = phone.send(0, 0)
    still, moved = phone.send(1, 1, 0, die_at=600, still=0.93)
    assert (still.small is before.small, round(moved.time - still.time, 2)) == (True, 0.07)


def test_a_detailed_picture_stands_for_the_tray_until_a_die_moves(phone):
    [rough] = phone.send(0, 0)
    assert (rough.sharp(), phone.camera.wants_detail, rough.full().shape) == (None, True, (360, 640, 3))
    phone.send(0.1, 0.099, 0, part="detail")
    [first], [later] = phone.send(0.1, 0.1, 0.099), phone.send(1, 1, 0.1)
    assert (first.sharp().shape, phone.camera.wants_detail) == ((720, 1280, 3), False)
    assert later.sharp() is first.sharp()
    phone.send(1.1, 1.099, 1, part="detail")
    phone.send(1.1, 1.1, 1.099)
    assert phone.send(1.2, 1.2, 1.1, die_at=130)[0].sharp() is None


def test_a_bare_picture_is_whole_and_is_timed_by_its_arrival(phone):
    [frame] = phone.send(2, None, part="whole")
    assert (frame.time - phone.start, frame.sharp().shape) == (pytest.approx(2), (720, 1280, 3))


def test_a_stalled_network_is_never_taken_for_dice_at_rest(phone):
    [sent] = phone.send(0, 0)
    frames = phone.camera.frames()
    phone.clock.sleep(1)
    assert next(frames).time == sent.time
    phone.clock.sleep(3)
    with pytest.raises(CameraError, match="No pictures come from a phone"):
        next(frames)
