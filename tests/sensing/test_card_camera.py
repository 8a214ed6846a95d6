from unittest.mock import Mock

import numpy as np

from companion.sensing.tray.card_camera import CardCamera
from hardware.cameras import Frame
from vision.reading import Die, Reading
from vision.render.cards import card_corners, card_face, lay_card
from vision.render.tables import tray
from vision.rolls import Roll


def test_a_die_that_fills_what_looks_like_a_card_is_not_taken_for_print():
    empty = tray(np.random.default_rng(0), (800, 500))
    lay_card(laid := empty.copy(), card_face(1, ""), card_corners((400, 250), 330, 0))
    camera, frame = CardCamera(Mock()), Frame(1, lambda: laid)
    camera.look_ahead(Frame(0, lambda: empty), None)

    def roll_of_a_die(side):
        die = Die(4, 1, "white", (400 - side // 2, 250 - side // 2, side, side), size=side)
        return camera.without_print(Roll(1, 1, Reading((die,), True), laid), frame, None)

    assert (roll_of_a_die(50), roll_of_a_die(220).faces) == (None, [4])
