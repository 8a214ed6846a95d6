import numpy as np
import pytest

from vision.layouts import LAYOUTS, is_legal


@pytest.mark.parametrize("face", LAYOUTS)
@pytest.mark.parametrize("foreshortening", [1, 0.6])
def test_every_face_is_legal_from_every_angle(face, foreshortening):
    for turn in np.linspace(0, np.pi, 13):
        view = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) * (1, foreshortening)
        assert is_legal((np.array(LAYOUTS[face]) * 0.25 @ view).tolist())


@pytest.mark.parametrize(
    "cells",
    [
        [],
        [(1, 1)],  # a two with a pip lost
        [(0, 0), (1, 1)],  # a three with a pip lost
        [(-1, -1), (1, -1), (1, 1)],  # a four with a pip lost
        [(-1, -1), (1, -1), (1, 1), (0, 0)],  # a five with a corner lost
        [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, 0)],  # a six with a pip lost
        [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, 0), (0, 0)],  # a five with a speck
        [(-1.5, 0), (-0.5, 0), (0.5, 0), (1.5, 0)],
        [*LAYOUTS[6], (0, 0)],
    ],
)
def test_a_lost_or_extra_pip_is_illegal(cells):
    assert not is_legal([(x / 4, y / 4) for x, y in cells])
