"""Numbered dice, and dice that are taught."""

import shutil

import cv2
import numpy as np
import pytest

from tests.support.dice_pictures import lying, mixed_throw, picture
from vision import DiceReader
from vision.kinds import FACES, KINDS
from vision.network import MODELS
from vision.numerals import read_numerals
from vision.reading import Doubt
from vision.render.designs import Layout, numbered, with_symbols
from vision.render.die import draw_dice
from vision.render.glyphs import Lettering
from vision.render.looks import Look
from vision.render.pose import Pose
from vision.search import search
from vision.shapes import MarkPlace, ShapedCandidate
from vision.simulation.box import SYMBOL_DIE, SYMBOLS


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def shown(reading):
    return [(die.kind, die.symbol or die.face) for die in reading.dice]


def alone(design, face, side=90):
    canvas = picture([], (320, 240))
    look = Look(design=design, rounding=0.1, gloss=0.1)
    draw_dice(canvas, [(look, Pose(160, 120, side, design.showing(face, 1.0)))])
    return canvas


def sky(*symbols, seed=0):
    dice = [(SYMBOL_DIE, SYMBOLS.index(symbol) + 1) for symbol in symbols]
    return mixed_throw(dice, size=(160 + 120 * len(dice), 240), seed=seed)


def taught(*symbols):
    reader = DiceReader()
    for symbol in symbols:
        reader.teach(sky(symbol), SYMBOL_DIE, symbol)
    return reader


def test_every_kind_is_read_in_one_picture_beside_pips(reader):
    dice = [("d4", 3), ("d6", 5), ("d8", 7), ("d20", 17), ("d10", 10), ("d12", 11), ("d100", 40)]
    reading = reader.read(mixed_throw(dice, 80, (1280, 400)))
    assert (shown(reading), reading.doubt) == (dice, None)
    assert {die.colour for die in reading.dice} == {"white"}


def test_every_face_of_a_d20_is_read(reader):
    dice = [("d20", face) for face in FACES["d20"]]
    rows = [mixed_throw(dice[row::4], 70, (800, 200), seed=row) for row in range(4)]
    assert sorted(shown(reader.read(np.vstack(rows), kinds=["d20"]))) == dice


@pytest.mark.parametrize("underlined", [True, False])
@pytest.mark.parametrize("face", [6, 9])
def test_6_and_9_are_told_apart_by_their_mark(reader, face, underlined):
    design = numbered("d12", Layout(Lettering(underlined=underlined)))
    reading = reader.read(alone(design, face))
    assert (shown(reading), reading.sure) == ([("d12", face)], True)


def test_a_bare_6_is_sure_only_on_a_die_that_has_no_9(reader):
    d8, d12 = numbered("d8"), numbered("d12")
    bare = tuple(mark._replace(mask=d8.marks[5].mask) for mark in d12.marks)
    assert reader.read(alone(d8, 6)).sure
    assert reader.read(alone(type(d12)("d12", d12.solid, d12.faces, bare), 6)).doubt is Doubt.UNCLEAR


@pytest.mark.parametrize("read_at_base", [True, False])
def test_a_d4_is_read_at_its_tip_or_its_base(reader, read_at_base):
    design = numbered("d4", Layout(read_at_base=read_at_base))
    assert [shown(reader.read(alone(design, face))) for face in (2, 4)] == [[("d4", 2)], [("d4", 4)]]


def test_a_10_is_a_d10s_or_a_d100s_by_its_neighbours(reader):
    designs = numbered("d10", Layout(writes_ten=True)), numbered("d100")
    assert [shown(reader.read(alone(it, 10))) for it in designs] == [[("d10", 10)], [("d100", 10)]]


@pytest.mark.parametrize("die", [("d12", 12), ("d6", 4), ("d8", 4)])
def test_a_die_of_another_kind_than_those_awaited_is_never_sure(reader, die):
    assert not reader.read(mixed_throw([die], 80), kinds=["d20"]).sure


def test_an_unknown_kind_is_refused_with_those_known(reader):
    with pytest.raises(ValueError, match=f"'d7'.*{', '.join(KINDS)}"):
        reader.read(picture([]), kinds=["d7"])


def test_a_die_that_the_detectors_overlook_is_suspected_or_read(reader, monkeypatch):
    monkeypatch.setattr(
        "vision.candidates.search", lambda *given: [it for it in search(*given) if it.x < 320]
    )
    reading = reader.read(mixed_throw([("d6", 2), ("d6", 6)]))
    assert (reading.faces, reading.doubt, len(reading.suspects)) == ([2], Doubt.MAYBE_A_DIE, 1)
    assert shown(reader.read(mixed_throw([("d6", 2), ("d20", 8)]))) == [("d6", 2), ("d20", 8)]


def test_a_counter_beside_the_dice_raises_no_doubt(reader):
    image = picture([lying(5, 200, 240)])
    cv2.circle(image, (420, 240), 26, (40, 40, 200), -1, cv2.LINE_AA)
    assert reader.read(image).sure


def test_a_symbol_die_is_read_from_one_picture_a_face():
    reading = taught(*SYMBOLS).read(sky(*reversed(SYMBOLS), seed=5))
    assert (shown(reading), reading.doubt) == ([(SYMBOL_DIE, it) for it in reversed(SYMBOLS)], None)
    assert reading.faces == [6, 5, 4, 3, 2, 1]


def test_an_untaught_face_is_asked_about(reader):
    assert reader.read(sky("sun")).doubt is Doubt.SYMBOL
    assert taught("moon", "cloud").read(sky("sun", seed=2), kinds=[SYMBOL_DIE]).doubt is Doubt.UNTAUGHT


def test_taught_dice_leave_the_others_as_they_were():
    dice = [("d6", 1), ("d20", 20), (SYMBOL_DIE, 3)]
    reading = taught("moon", "star").read(mixed_throw(dice, 70))
    assert (shown(reading), reading.sure) == ([*dice[:2], (SYMBOL_DIE, "star")], True)


def test_a_logo_is_taught_as_the_number_that_it_stands_for():
    reader = DiceReader()
    reader.teach(sky("star"), "d6", "6")
    reading = reader.read(sky("star", seed=3))
    assert (shown(reading), reading.sure) == ([("d6", 6)], True)
    with pytest.raises(ValueError, match="A d6 has no face '7'"):
        reader.teach(sky("star"), "d6", "7")


def test_a_stored_crop_teaches_another_reader_until_it_is_forgotten():
    crop = cv2.imdecode(cv2.imencode(".jpg", DiceReader().teach(sky("moon"), "night", "moon"))[1], 1)
    reader = DiceReader()
    reader.teach_crop(crop, "night", "moon")
    assert shown(reader.read(sky("moon", seed=4))) == [("night", "moon")]
    reader.forget("night")
    assert (reader.taught_kinds, reader.read(sky("moon", seed=4)).doubt) == ([], Doubt.SYMBOL)


def test_one_wrong_correction_changes_nothing_and_two_right_ones_teach():
    reader = taught("moon", "star")
    reader.teach_crop(reader.crop(sky("moon", seed=1)), SYMBOL_DIE, "star", tentative=True)
    reading = reader.read(sky("moon", seed=1))
    assert (shown(reading), reading.sure) == ([(SYMBOL_DIE, "moon")], True)
    for seed in 1, 2:
        assert not reader.read(sky("rain", seed=3)).sure
        reader.teach_crop(reader.crop(sky("rain", seed=seed)), SYMBOL_DIE, "rain", tentative=True)
    assert shown(reader.read(sky("rain", seed=3))) == [(SYMBOL_DIE, "rain")]


def test_a_picture_of_no_die_teaches_nothing(reader):
    with pytest.raises(ValueError, match="No die can be seen"):
        reader.teach(picture([]), "night", "moon")


def lone(design, face, seed, body=(232, 236, 238)):
    rng, canvas = np.random.default_rng(seed), picture([], (320, 240))
    pose = Pose(*rng.uniform(100, 150, 2), 60, design.showing(face, rng.uniform(0, 6)))
    draw_dice(canvas, [(Look(body, design=design, rounding=0.1, gloss=0.1), pose)])
    return canvas


def taught_design(design):
    reader = DiceReader()
    for face in design.faces:
        reader.teach(lone(design, face, face), "own", str(face))
    return reader


RINGED = with_symbols("d6", [3, 5, 8, 13, 21, 34], 0.95, frame=12)
DENSE = with_symbols("d6", range(2000, 2006), 0.95)
WITH_A_BLANK = with_symbols("d6", [0, 5, 8, 13, 21, 34])


@pytest.mark.parametrize("design", [RINGED, DENSE, WITH_A_BLANK], ids=["ringed", "dense", "blank"])
def test_faces_that_a_ring_a_dense_drawing_or_no_print_makes_hard_are_read(design):
    reader = taught_design(design)
    read = [shown(reader.read(lone(design, face, 10 + face))) for face in design.faces]
    assert read == [[("own", str(face))] for face in design.faces]


def test_a_blank_face_beside_symbols_is_asked_about(reader):
    reading = reader.read(np.hstack([lone(WITH_A_BLANK, 2, 1), lone(WITH_A_BLANK, 1, 2, (30, 130, 250))]))
    assert [bool(die.doubt) for die in reading.dice] == [True, True]


def test_a_bar_beside_an_untaught_symbol_is_no_sure_1(reader):
    one = lone(numbered("d6"), 1, 3)
    assert (shown(reader.read(one)), reader.read(one).sure) == ([("d6", 1)], True)
    assert reader.read(np.hstack([one, lone(DENSE, 1, 1)])).dice[0].doubt is Doubt.SYMBOL


def test_a_taught_face_that_passes_for_pips_is_never_surely_those():
    reader, pips = DiceReader(), picture([lying(6, 320, 240, 60)])
    reader.teach(pips, "poker", "9")
    assert reader.read(picture([lying(6, 300, 200, 60, spin=1.1)])).doubt is Doubt.UNCLEAR
    assert reader.read(picture([lying(3, 300, 200, 60)])).sure


def test_a_face_that_looks_like_another_is_pointed_out():
    reader = taught("moon", "star")
    again = reader.crop(sky("moon", seed=7))
    assert reader.lookalike(again, SYMBOL_DIE, "sun") == (SYMBOL_DIE, "moon")
    assert reader.lookalike(again, SYMBOL_DIE, "moon") is None
    assert reader.lookalike(reader.crop(sky("sun")), SYMBOL_DIE, "sun") is None


def test_a_tap_chooses_the_die_and_never_fails():
    reader = DiceReader()
    both = np.hstack([lone(DENSE, 1, 1), lone(DENSE, 2, 1)])
    x, y = np.random.default_rng(1).uniform(100, 150, 2)
    reader.teach_crop(reader.crop(both, (x / 640, y / 240)), "own", "left")
    assert [shown(reader.read(lone(DENSE, 1, 5))), reader.read(lone(DENSE, 2, 5)).sure] == [
        [("own", "left")],
        False,
    ]
    assert reader.crop(picture([]), (0.0, 1.0)).shape == (160, 160, 3)


@pytest.mark.parametrize("kind", ["d6", "d20"])
def test_a_die_that_fills_the_picture_is_read(reader, kind):
    design, canvas = numbered(kind), picture([], (400, 400))
    draw_dice(canvas, [(Look(design=design), Pose(200, 200, 290, design.showing(5, 0.1)))])
    assert shown(reader.read(canvas)) == [(kind, 5)]


def test_a_square_tray_is_not_taken_for_a_die_that_hides_those_in_it(reader):
    image, dice = picture([], (900, 900)), [("d6", 3), ("d20", 17), ("d6", 5)]
    image[:] = 200
    image[150:750, 150:750] = mixed_throw(dice, 60, (600, 600), table=np.full((600, 600, 3), 25, np.uint8))
    assert shown(reader.read(image)) == dice


def test_plain_pipped_dice_cost_no_look_at_numerals(reader, monkeypatch):
    monkeypatch.setattr("vision.shapes.ShapeReader.examine", pytest.fail)
    monkeypatch.setattr("vision.marks.MarkReader.read", pytest.fail)
    assert reader.read(mixed_throw([("d6", face) for face in range(1, 7)], size=(1280, 720))).sure


def test_a_folder_with_only_the_networks_for_pips_still_serves(tmp_path):
    for name in "detector.onnx", "faces.onnx":
        shutil.copy(MODELS / name, tmp_path)
    dice = [("d6", 3), ("d8", 7)]
    assert shown(DiceReader(tmp_path).read(mixed_throw(dice, 70))) == dice


@pytest.mark.parametrize(("rival", "doubt"), [(0.005, None), (0.04, Doubt.UNCLEAR)])
def test_a_numeral_that_may_be_another_is_doubted(rival, doubt):
    top = MarkPlace(1.0, np.array([50, 50]), 15, 20, np.zeros((2, 2)))
    d20, styles = np.eye(7)[6], np.eye(3)[1]
    texts = {"3": 1 - rival, "13": rival, "symbol": 0}
    die = ShapedCandidate(50, 50, 70, 0.9, d20, styles, 0, (top,), (top,), texts)
    face = read_numerals(None, None, die, ["d20"])
    assert (face.kind, face.face, face.doubt) == ("d20", 3, doubt)
