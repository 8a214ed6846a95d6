"""Voting, counting and waiting, with a reader that is made to falter."""

from dataclasses import replace
from itertools import chain, repeat

import cv2
import pytest

from tests.support.filming import heard
from vision.reading import Doubt, Reading


class Faltering:
    """The real reader, with each reading that has dice passed through the next of `faults`."""

    def __init__(self, reader, faults):
        self._reader, self._faults = reader, chain(faults, repeat(lambda dice: dice))

    def read(self, image, setup=None):
        dice = self._reader.read(image, setup).dice
        dice = tuple(next(self._faults)(dice)) if dice else ()
        return Reading(dice, sure=not any(die.doubt for die in dice))


def unclear(dice):
    return [replace(die, doubt=Doubt.UNCLEAR) for die in dice]


def misread(dice):
    return [replace(die, face=4) for die in dice]


def test_one_unclear_frame_is_outvoted(new_film, reader):
    film = new_film(reader=Faltering(reader, [unclear]))
    film.tray.throw(1, [6])
    assert heard(film.run()) == [[6]]


def test_a_lasting_doubt_is_announced_once_with_its_reason(new_film, reader):
    film = new_film(reader=Faltering(reader, repeat(unclear)))
    film.tray.throw(1, [6])
    assert heard(film.run() + film.run(2)) == [([6], Doubt.UNCLEAR)]
    assert film.delays[0] < 0.6


def test_readings_that_disagree_are_never_sure(new_film, reader):
    film = new_film(reader=Faltering(reader, [misread]), fps=30)
    film.tray.throw(1, [6])
    (roll,) = film.run()
    assert (roll.faces, roll.sure) == ([6], False)


def test_a_die_that_the_reader_overlooks_is_still_noticed(new_film, reader):
    film = new_film(seed=4, reader=Faltering(reader, repeat(lambda dice: dice[:1])))
    film.tray.throw(2, [3, 3])
    assert heard(film.run()) == [([3], "Something landed that couldn't be read as a die.")]


def test_dice_thrown_one_after_the_other_are_the_one_roll_awaited(film):
    film.detector.expected = 2
    film.tray.throw(1, [6])
    film.tray.throw(1, [1], leave=1)
    assert heard(film.run()) == [[1, 6]]


def test_too_many_dice_are_asked_about(film):
    film.detector.expected = 1
    film.tray.throw(2, [2, 5])
    assert heard(film.run()) == [([2, 5], "The game is waiting for 1 die, and 2 were thrown.")]


def test_a_forgotten_die_is_offered_together_with_the_first(film):
    film.detector.expected = 2
    film.tray.throw(1, [6])
    assert heard(film.run() + film.run(2.5)) == [([6], "The game is waiting for 2 dice, and 1 was thrown.")]
    film.tray.throw(1, [1], leave=1)
    assert heard(film.run()) == [([1, 6], "Not all of these dice were thrown just now.")]


def test_a_counter_die_is_no_part_of_the_roll(film):
    film.detector.expected, film.detector.counters = 1, ("red",)
    film.tray.throw(2, [2, 5])  # a white die and a red one
    assert heard(film.run()) == [[2]]


def test_dice_snatched_up_before_the_verdict_are_still_reported(film):
    film.detector.expected = 3
    film.tray.throw(2, [2, 5])
    film.tray.pick_up()
    assert [(sorted(roll.faces), roll.sure) for roll in film.run()] == [([2, 5], False)]


def test_a_film_that_ends_on_a_doubt_gives_it_up(film):
    film.detector.expected = 2
    film.tray.throw(1, [6])
    assert film.run() == []
    assert film.detector.finish().faces == [6]
    assert film.detector.finish() is None


def test_a_throw_counts_though_its_dice_are_gone_by_the_next_frame(film):
    empty = film.tray.frame_at(film.time)
    film.tray.throw(1, [2])
    while not film.detector.has_throw:
        assert film.frame() is None
    film.time += 0.7  # as while a slow machine reads
    film.alter = lambda picture, time: empty
    assert heard(film.run(2)) == [[2]]


def test_reading_waits_for_a_frame_that_has_its_detail(film):
    feed, film.detector.feed = film.detector.feed, lambda time, small, _: feed(time, small, lambda: None)
    film.tray.throw(2, [3, 4])
    assert film.run() == []
    film.detector.feed = feed
    assert heard(film.run(0.2)) == [[3, 4]]


@pytest.mark.parametrize(("most", "heard_as"), [(2, [3, 4]), (3, ([3, 4], Doubt.HAND_HIDES))])
def test_a_hand_can_hide_no_die_once_the_last_handful_is_complete(film, most, heard_as):
    def with_arm(picture, time):
        return cv2.rectangle(picture.copy(), (0, 70), (150, 170), (110, 145, 200), -1)

    film.detector.most, film.alter = most, with_arm
    film.tray.throw(2, [3, 4])
    assert heard(film.run() + film.run(3)) == [heard_as]
