from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.benchmarks import showing
from tests.support.card_pictures import shot
from tests.support.token_pictures import GREEN, SIZE, counter_for, handful, name_of, with_pieces
from vision import TokenCounter
from vision.render.pieces import DrawnPiece, draw_pieces
from vision.tokens import survey
from vision.tokens.counter import MOVED
from vision.tokens.kinds import TokenError

KINDS = [("cube", "red"), ("meeple", "yellow"), ("disc", "black")]
RED = DrawnPiece("cube", "red", 400, 250, SIZE)


@pytest.fixture(scope="module")
def counter():
    return counter_for(np.random.default_rng(1), KINDS)


def pictured(*pieces):
    return with_pieces(np.random.default_rng(2), list(pieces))


def test_a_handful_is_counted_and_each_piece_marked(counter):
    pieces = handful(np.random.default_rng(3), KINDS, 15)
    reading = counter.read(pictured(*pieces))
    assert (reading.counts, reading.sure) == (Counter(map(name_of, pieces)), True)
    for drawn in pieces:
        [found] = [
            it
            for it in reading.pieces
            if np.hypot(it.box[0] + it.box[2] / 2 - drawn.x, it.box[1] + it.box[3] / 2 - drawn.y) < 10
        ]
        assert found.kind == name_of(drawn)


def test_an_empty_tray_is_surely_none_of_each(counter):
    reading = counter.read(pictured())
    assert (reading.counts, reading.sure) == ({"red cube": 0, "yellow meeple": 0, "black disc": 0}, True)


def test_cubes_that_touch_are_counted_apart(counter):
    reading = counter.read(pictured(*(replace(RED, x=400 + SIZE * n) for n in range(3))))
    assert reading.counts["red cube"] == 3


@pytest.mark.parametrize(
    ("others", "doubts"),
    [
        ([replace(RED, x=600, colour="white")], {survey.UNTAUGHT}),
        ([replace(RED, x=415, degrees=30, level=1)], {survey.STACKED, survey.MISSHAPEN}),
        (
            [replace(RED, x=400 + SIZE * (n % 3), y=250 + SIZE * (n // 3)) for n in range(1, 9)],
            {survey.CLUMPED},
        ),
    ],
)
def test_untaught_things_stacks_and_clumps_are_said_to_be_so(counter, others, doubts):
    reading = counter.read(pictured(RED, *others))
    assert not reading.sure
    assert reading.doubt in doubts


def test_a_piece_lying_well_over_another_is_never_surely_one():
    marks = [it for it in showing.rendered_tokens(2) if it.group == "rendered tokens, stacked"]
    assert [it.sure for it in marks] == [False] * 3


def test_pieces_outside_the_marked_tray_are_left_out(counter):
    reading = counter.read(pictured(RED, replace(RED, x=800)), area=(0.1, 0.1, 0.5, 0.8))
    assert (reading.counts["red cube"], reading.sure) == (1, True)


def test_a_moved_camera_is_never_sure(counter):
    assert counter.read(np.roll(pictured(RED), (90, 150), (0, 1))).doubt == MOVED


@pytest.mark.parametrize("at", [(700, 300), (-1, 5), (400, 9999)])
def test_a_tap_on_no_piece_teaches_nothing(at):
    counter = TokenCounter()
    counter.learn_empty(pictured())
    with pytest.raises(TokenError, match="Tap the middle"):
        counter.teach(pictured(RED), "ore", at)
    assert counter.read(pictured(RED)).counts == {}


def on_a_plain_table(pieces, zoom=1.0):
    canvas = np.full((540, 960, 3), GREEN, np.uint8)
    draw_pieces(canvas, [replace(it, size=it.size * zoom) for it in pieces])
    return shot(np.random.default_rng(3), canvas)


@pytest.mark.parametrize("zoom", [0.75, 1.3])
def test_a_photo_from_another_height_is_sure_only_if_several_kinds_agree_on_it(zoom):
    counter, row = (
        TokenCounter(),
        [DrawnPiece(*KINDS[n % 3], 200 + 90 * n, 250, SIZE, 20 * n) for n in range(6)],
    )
    for piece in row[:3]:
        counter.teach(on_a_plain_table(row), name_of(piece), (piece.x, piece.y))
    mixed, alike = (counter.read(on_a_plain_table(pieces, zoom)) for pieces in (row, row[::3]))
    assert (list(mixed.counts.values()), mixed.sure) == ([2, 2, 2], True)
    assert (alike.counts["red cube"], alike.sure) == (2, False)


def test_smaller_pieces_under_the_same_camera_are_counted_but_doubted(counter):
    reading = counter.read(pictured(*(replace(RED, x=300 + 60 * n, size=0.75 * SIZE) for n in range(5))))
    assert (reading.counts["red cube"], reading.doubt) == (5, survey.MISSHAPEN)


def test_the_tray_is_counted_at_a_lower_resolution_than_it_was_taught_at(counter):
    reading = counter.read(cv2.resize(pictured(RED), (480, 270), interpolation=cv2.INTER_AREA))
    assert (reading.counts["red cube"], reading.sure) == (1, True)
