import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.dice_pictures import lying, picture, throw
from vision import DiceReader, Reading, TraySetup
from vision.annotate import annotate
from vision.network import MODELS
from vision.reading import Doubt
from vision.render.die import draw_dice
from vision.render.looks import Look, random_emblem
from vision.render.pose import turn_about
from vision.render.scene import DrawnDie
from vision.search import search

WHITE, BLACK = (240, 240, 240), (25, 25, 25)


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def test_reads_every_face_from_left_to_right(reader):
    reading = reader.read(throw([4, 1, 6, 2, 5, 3])[0])
    assert (reading.faces, reading.sure, reading.doubt) == ([4, 1, 6, 2, 5, 3], True, None)


def test_finds_each_pip_and_boxes_the_die(reader):
    image, (pose,) = throw([5], side=80)
    (die,) = reader.read(image).dice
    drawn = DrawnDie(Look(), pose).pips
    assert len(die.pips) == 5
    assert np.linalg.norm(drawn[:, None] - die.pips, axis=2).min(axis=1).max() < 4
    x, y, width, height = die.box
    assert (x + width / 2, y + height / 2, die.size) == pytest.approx((pose.x, pose.y, 80), abs=8)
    assert die.chances[4] == die.confidence > 0.95


@pytest.mark.parametrize(
    ("side", "size"), [(24, (1280, 720)), (150, (1280, 720)), (400, (900, 900)), (60, (110, 110))]
)
def test_reads_dice_of_any_size(reader, side, size):
    reading = reader.read(picture([lying(3, size[0] / 2, size[1] / 2, side, size=size)], size))
    assert (reading.faces, reading.sure) == ([3], True)


def test_tells_apart_dice_that_touch(reader):
    poses = [lying(face, 270 + 51 * n, 240, spin=0) for n, face in enumerate([6, 6, 4])]
    assert reader.read(picture(poses)).faces == [6, 6, 4]


@pytest.mark.parametrize(
    ("name", "body", "pips"),
    [
        ("white", WHITE, BLACK),
        ("black", BLACK, WHITE),
        ("red", (35, 30, 200), WHITE),
        ("blue", (190, 80, 20), WHITE),
        ("green", (60, 170, 30), WHITE),
        ("yellow", (30, 215, 240), BLACK),
        ("orange", (20, 130, 245), BLACK),
        ("purple", (150, 40, 110), WHITE),
        ("purple", (95, 30, 120), WHITE),
        ("purple", (200, 140, 180), WHITE),
        ("pink", (160, 70, 245), WHITE),
    ],
)
def test_names_the_colour(reader, name, body, pips):
    reading = reader.read(throw([1, 6], look=Look(body, pips))[0])
    assert [(die.face, die.colour) for die in reading.dice] == [(1, name), (6, name)]


def test_a_white_die_is_white_under_a_dim_warm_lamp(reader):
    image = (throw([3])[0] * (0.27, 0.35, 0.42)).astype(np.uint8)
    assert [(die.face, die.colour) for die in reader.read(image).dice] == [(3, "white")]


def test_an_empty_tray_is_no_roll(reader):
    assert reader.read(picture([])) == Reading((), sure=False, doubt=Doubt.NO_DICE)


def test_a_die_cut_off_by_the_edge_is_doubted_and_the_others_are_not(reader):
    reading = reader.read(picture([lying(5, 4, 240), lying(2, 320, 240)]))
    assert [die.doubt for die in reading.dice] == [Doubt.CUT_OFF, None]
    assert (reading.sure, reading.doubt) == (False, Doubt.CUT_OFF)


def test_a_cocked_die_is_doubted(reader):
    cocked = lying(4, 320, 240)
    cocked = replace(cocked, rotation=turn_about((0, 1, 0), 0.55) @ cocked.rotation)
    reading = reader.read(picture([lying(2, 200, 200), cocked, lying(3, 430, 300), lying(6, 500, 150)]))
    assert [die.doubt for die in reading.dice] == [None, Doubt.COCKED, None, None]


def test_a_lone_die_on_its_edge_is_doubted(reader):
    flat = lying(4, 320, 240, spin=0)
    reading = reader.read(picture([replace(flat, rotation=turn_about((0, 1, 0), 0.7) @ flat.rotation)]))
    assert (reading.sure, reading.doubt) == (False, Doubt.SLANTED)


def test_stacked_dice_are_doubted(reader):
    image = picture([lying(3, 320, 240)])
    draw_dice(image, [(Look(), replace(lying(5, 338, 228, side=54, spin=1), height=0.1))])
    reading = reader.read(image)
    assert (reading.sure, reading.doubt) == (False, Doubt.STACKED)


def test_an_emblem_is_doubted(reader):
    look = Look(emblem=random_emblem(np.random.default_rng(8)), emblem_face=6)
    reading = reader.read(throw([6, 2], look=look)[0])
    assert [die.doubt for die in reading.dice] == [Doubt.SYMBOL, None]


def test_pips_that_make_no_face_are_doubted(reader):
    image = picture([lying(4, 320, 240, side=80, spin=0)])
    cv2.circle(image, (340, 260), 10, image[240, 320].tolist(), -1)
    reading = reader.read(image)
    assert (len(reading.dice), reading.sure) == (1, False)


@pytest.mark.parametrize("face", [3, 5])
def test_a_face_whose_centre_pip_has_worn_pale_is_never_surely_the_one_below(reader, face):
    worn, blank = (picture([lying(it, 320, 240, side=60)]) for it in (face, face - 1))
    for paint in 0.2, 0.3, 0.5:
        reading = reader.read(cv2.addWeighted(worn, paint, blank, 1 - paint, 0))
        assert reading.faces == [face] or not reading.sure


@pytest.mark.parametrize("slip", [{"score": 0.15}, {"score": 0.4, "size": 18}], ids=["faint", "only its pip"])
def test_a_die_that_the_detector_half_finds_is_read_at_the_size_of_the_others(reader, monkeypatch, slip):
    def half_finding(*arguments):
        return [find._replace(**slip) if find.x > 320 else find for find in search(*arguments)]

    monkeypatch.setattr("vision.candidates.search", half_finding)
    assert reader.read(picture([lying(5, 200, 240), lying(1, 440, 240)])).faces == [5, 1]


def test_a_set_up_leaves_out_dice_beside_the_tray(reader):
    image = picture([lying(2, 90, 240), lying(6, 400, 240)])
    reading = reader.read(image, TraySetup(area=(0.4, 0.1, 0.5, 0.8), die_size=50 / 640))
    assert (reading.faces, reading.sure) == ([6], True)
    assert reading.dice[0].box[0] == pytest.approx(400 - 33, abs=6)


@pytest.mark.parametrize("side", [20, 150])
def test_a_set_up_for_other_dice_still_reads_these(reader, side):
    assert reader.read(throw([2, 5], side)[0], TraySetup(die_size=55 / 640)).faces == [2, 5]


def test_a_mark_on_the_tray_is_ignored_but_not_a_die_that_lands_on_it(reader):
    setup = TraySetup(marks=((0.5, 0.5),))
    assert reader.read(picture([lying(1, 320, 240)]), setup).faces == []
    assert reader.read(picture([lying(4, 332, 246)]), setup).faces == [4]


@pytest.mark.parametrize("conversion", [cv2.COLOR_BGR2GRAY, cv2.COLOR_BGR2BGRA])
def test_reads_grey_and_transparent_pictures(reader, conversion):
    assert reader.read(cv2.cvtColor(throw([2, 6])[0], conversion)).faces == [2, 6]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (3000, 1), (17, 9, 1)])
def test_pictures_of_odd_shapes_hold_no_dice(reader, shape):
    assert reader.read(np.full(shape, 90, np.uint8)).dice == ()


@pytest.mark.parametrize(
    "image", [np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8), np.zeros(9, np.uint8), None]
)
def test_what_is_no_picture_is_refused(reader, image):
    with pytest.raises(ValueError, match="8-bit grey, BGR or BGRA"):
        reader.read(image)


def test_threads_can_share_a_reader(reader):
    images = [throw([face], size=(320 + 40 * face, 240))[0] for face in range(1, 7)]
    with ThreadPoolExecutor(3) as pool:
        assert [reading.faces for reading in pool.map(reader.read, images)] == [[1], [2], [3], [4], [5], [6]]


def test_annotating_marks_a_copy_round_the_die_only(reader):
    image = picture([lying(3, 320, 240)])
    rows, columns = np.nonzero((annotate(image, reader.read(image)) != image).any(axis=2))
    assert (columns.min(), columns.max(), rows.max()) == pytest.approx((287, 353, 273), abs=8)


def test_the_models_are_under_eight_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.glob("*.onnx")) < 8_000_000


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, vision; print(sorted({'cv2', 'PIL', 'torch'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_runtime_is_told_to_report_nothing_before_it_loads():
    unset = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    code = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, given: event == 'import' and given[0] == 'onnxruntime'"
        " and print(os.environ.get('ORT_DISABLE_TELEMETRY')))\n"
        "import vision.reader"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=unset).stdout
        == "1\n"
    )
