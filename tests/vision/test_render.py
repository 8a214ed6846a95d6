import cv2
import numpy as np
import pytest

from vision.render.die import draw_dice
from vision.render.looks import Look
from vision.render.pose import Pose, showing, turn_about
from vision.render.scene import DrawnDie, random_scene


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_its_face_with_pips_where_the_label_says(face):
    canvas = np.full((160, 160, 3), 255, np.uint8)
    die = DrawnDie(Look(gloss=0), Pose(80, 80, 90, showing(face, 0.4)))
    draw_dice(canvas, [(die.look, die.pose)])
    centres = cv2.connectedComponentsWithStats((canvas[..., 0] < 45).astype(np.uint8))[3][1:]
    assert die.pose.face == len(centres) == len(die.pips) == face
    assert np.linalg.norm(centres[:, None] - die.pips, axis=2).min(axis=1).max() < 1


def test_opposite_faces_add_up_to_seven():
    turned_over = [Pose(0, 0, 1, turn_about((1, 0, 0), np.pi) @ showing(face)).face for face in range(1, 7)]
    assert turned_over == [6, 5, 4, 3, 2, 1]


def test_a_die_beyond_the_edge_draws_nothing():
    canvas = np.full((40, 40, 3), 99, np.uint8)
    draw_dice(canvas, [(Look(), Pose(x, 20, 30, showing(1))) for x in (-200, 300)])
    assert (canvas == 99).all()


def test_a_seed_fixes_a_scene():
    first, again, other = (random_scene(np.random.default_rng(seed)).picture for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
