from itertools import combinations, count

import numpy as np
import pytest

from vision.render.looks import Look
from vision.simulation import SimulatedTray
from vision.simulation.acts import ActBuilder, face_of
from vision.simulation.box import THROWN_FACES

FLOOR = (6.0, 3.5)


@pytest.mark.parametrize("seed", range(6))
def test_dice_tumble_and_end_flat_apart_and_in_the_tray(seed):
    faces = {Look(): face for face in [1, 2, 3, 4, 5, 6, 6, 1][: seed + 3]}
    act = ActBuilder(np.random.default_rng(seed), FLOOR).throw({}, [], faces, in_view=False, spin=False)
    places = act.dice_at(act.length + 1)
    assert {look: face_of(place) for look, place in places.items()} == faces
    assert all(np.abs(place.rotation[2]).max() == pytest.approx(1) for place in places.values())
    assert all(abs(it.x) < FLOOR[0] + 0.3 and abs(it.y) < FLOOR[1] + 0.3 for it in places.values())
    assert min(np.hypot(a.x - b.x, a.y - b.y) for a, b in combinations(places.values(), 2)) > 1.2
    assert max(len({face_of(place) for place in path if place}) for path in act.paths.values()) > 2


@pytest.mark.parametrize("seed", [3, 7, 13])
def test_no_die_of_a_big_handful_stops_outside_the_tray(seed):
    faces = {Look(): 1 for _ in range(12)}
    act = ActBuilder(np.random.default_rng(seed), (6.18, 3.33)).throw({}, [], faces, False, False)
    assert all(abs(it.x) < 6.5 and abs(it.y) < 3.6 for it in act.dice_at(act.length + 1).values())


def test_a_seed_gives_the_same_film_and_a_still_tray_is_one_picture():
    def film(seed):
        tray = SimulatedTray(seed, size=(160, 100))
        faces = tray.throw(2)
        frames = [tray.frame_at(n / 10) for n in range(30)]
        assert tray.faces == faces
        assert frames[-1] is frames[-2]
        return np.array(frames)

    assert np.array_equal(film(1), film(1))
    assert not np.array_equal(film(1), film(2))


def test_a_stalled_camera_does_not_skip_the_throw():
    tray = SimulatedTray(1, size=(160, 100))
    tray.throw(1)
    frames = [tray.frame_at(n * 60.0) for n in range(20)]
    assert len({frame.tobytes() for frame in frames}) > 4


@pytest.mark.parametrize(("number", "faces"), [(0, None), (13, None), (2, [1]), (1, [7]), (1, [])])
def test_an_impossible_throw_is_refused(number, faces):
    with pytest.raises(ValueError, match="from 1 to"):
        SimulatedTray(size=(160, 100)).throw(number, faces)


def played(tray):
    frames = count()
    while tray.is_busy:
        tray.frame_at(next(frames) / 10)
    return tray.faces


def test_every_kind_lands_on_the_face_asked_for():
    tray, faces = SimulatedTray(3, size=(160, 100)), [own[-1] for own in THROWN_FACES.values()]
    tray.throw(len(faces), faces, kinds=list(THROWN_FACES))
    assert played(tray) == faces


def test_kept_dice_stay_while_the_others_are_thrown_again():
    tray = SimulatedTray(3, size=(160, 100))
    tray.throw(4, [5, 2, 5, 5])
    tray.throw(2, [1, 3], keep=[("d6", 5), ("d6", 5)])
    assert sorted(played(tray)) == [1, 3, 5, 5]
