import cv2
import pytest

from tests.support.dice_pictures import picture, throw
from vision.reading import TraySetup
from vision.rolls.advice import advise

GOOD = throw([2, 5], side=56)[0]


@pytest.mark.parametrize(
    ("image", "topic", "words"),
    [
        (cv2.convertScaleAbs(GOOD, alpha=0.22), "light", "too dark"),
        (cv2.convertScaleAbs(GOOD, beta=230), "light", "too bright"),
        (cv2.GaussianBlur(GOOD, (0, 0), 2.5), "focus", "blurred"),
        (throw([2, 5], side=20)[0], "distance", "Lower the camera"),
        (throw([5], side=150)[0], "distance", "Raise it"),
        (picture([]), "dice", "No dice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_fault_gets_its_remedy(reader, image, topic, words):
    (advice,) = (it for it in advise(image, reader.read(image), TraySetup()) if it.topic == topic)
    assert not advice.good
    assert words in advice.text


def test_a_good_picture_is_called_good(reader):
    found = advise(GOOD, reader.read(GOOD), TraySetup())
    assert {it.topic: it.good for it in found} == dict.fromkeys(["light", "focus", "distance", "dice"], True)
