import cv2
import numpy as np
import pytest

from tests.benchmarks.showing import Mark, left_out, shortfalls
from tests.support.card_pictures import by_phone, in_other_light, in_tray, numbered_deck, shot
from vision import CardReader
from vision.cards.outlines import Outline, find_outlines
from vision.cards.taught import CardPicture
from vision.render.cards import card_corners, card_face, lay_card
from vision.render.tables import tray

SMALL = (800, 500)
FACES = {"rover": card_face(1), "three": card_face(2, "3"), "eight": card_face(2, "8")}


def laid(face, seed=1):
    return in_tray(np.random.default_rng(seed), face, SMALL)


@pytest.fixture(scope="module")
def taught():
    reader = CardReader()
    return reader, {
        name: reader.teach(laid(face, seed), name) for seed, (name, face) in enumerate(FACES.items(), 5)
    }


@pytest.mark.parametrize("name", FACES)
def test_a_card_is_named_even_if_another_differs_by_one_digit(taught, name):
    reading = taught[0].read(laid(FACES[name]))
    assert (reading.name, reading.sure, reading.guesses[0]) == (name, True, name)


def test_a_phones_photo_is_read_with_what_the_tray_taught(taught):
    reading = taught[0].read(by_phone(np.random.default_rng(2), FACES["rover"]))
    assert (reading.name, reading.sure) == ("rover", True)


def test_an_untaught_look_alike_is_only_guessed_at(taught):
    reading = taught[0].read(laid(card_face(2, "5")))
    assert (reading.sure, set(reading.guesses[:2])) == (False, {"three", "eight"})


def test_among_many_look_alikes_more_are_compared_until_one_matches():
    deck, rng, reader = numbered_deck(32, 0.03, 7), np.random.default_rng(11), CardReader()
    for name in (name for number, name in enumerate(deck) if number % 4 != 3):
        reader.teach(in_tray(rng, deck[name]), name)
    shown = [in_tray(rng, face) for face in list(deck.values())[:27]]
    assert reader.read(shown[26]).name == "card 26"
    assert (eighteen := reader.read(shown[18])).name == "card 18" or not eighteen.sure  # 16 is very like it


def plain_card(ink, number="7"):
    """A white border, one colour, and a white band that cuts through it."""
    face = np.full((560, 400, 3), 240, np.uint8)
    face[24:-24, 24:-24] = ink
    cv2.circle(face, (200, 280), 185, (240, 240, 240), -1, cv2.LINE_AA)
    return cv2.putText(face, number, (110, 370), cv2.FONT_HERSHEY_DUPLEX, 8, ink, 24, cv2.LINE_AA)


BLUE, GREEN = (200, 100, 10), (60, 150, 20)


def test_a_card_taught_in_dim_light_is_sure_in_any_other_and_its_twin_of_another_colour_is_not():
    rng, reader = np.random.default_rng(4), CardReader()
    reader.teach(laid(plain_card(BLUE)) // 3, "blue")
    for ink, is_sure in [(BLUE, True), (GREEN, False)] * 3:
        assert reader.read(in_other_light(rng, laid(plain_card(ink), 2))).sure == is_sure


@pytest.mark.parametrize("checks", [0, 70])
def test_a_pale_card_is_cut_out_whole_on_a_pale_or_checked_cloth(checks):
    down, across = np.mgrid[:640, :640] // 45 % 2
    cloth = cv2.merge([(228 - checks * (down + across)).astype(np.uint8)] * 3)
    lay_card(cloth, plain_card(BLUE, "0"), corners := card_corners((320, 330), 420, 8))
    assert find_outlines(shot(np.random.default_rng(5), cloth))[0].is_near(Outline(corners), 0.1)


def test_an_answer_makes_the_next_reading_sure():
    reader, marked = CardReader(), cv2.circle(FACES["rover"].copy(), (90, 490), 22, (30, 30, 160), -1)
    reader.teach(laid(FACES["rover"]), "rover")
    assert not reader.read(laid(marked, 2)).sure
    reader.teach(laid(marked, 2), "rover")
    assert [reader.read(laid(face, 3)).sure for face in (marked, FACES["rover"])] == [True, True]


def test_an_unrelated_card_has_no_name(taught):
    assert taught[0].read(laid(card_face(9))).name is None


def test_only_the_cards_that_could_be_there_are_named(taught):
    reading = taught[0].read(laid(FACES["eight"]), among=["three", "rover"])
    assert (reading.name, reading.sure) == ("three", False)
    assert taught[0].read(laid(FACES["eight"]), among=[]).name is None


def test_two_names_for_one_picture_are_told_apart_only_by_which_could_be_there(taught):
    reader = CardReader()
    for name in "mine", "yours":
        reader.add(taught[1]["rover"], name)
    assert not reader.read(laid(FACES["rover"])).sure
    assert reader.read(laid(FACES["rover"]), among=["yours"]).sure


def test_a_forgotten_picture_names_nothing(taught):
    reader = CardReader()
    reader.add(taught[1]["rover"], "rover")
    reader.forget(taught[1]["rover"])
    assert reader.read(laid(FACES["rover"])).name is None


def test_a_card_with_no_outline_to_see_is_found_by_its_print(taught):
    canvas = tray(np.random.default_rng(0), SMALL)
    for design, x in (20, 300), (21, 480):
        lay_card(canvas, card_face(design), card_corners((x, 250), 330, x))
    lay_card(canvas, FACES["rover"], card_corners((400, 250), 330, 10))
    cv2.line(canvas, (100, 60), (330, 120), (110, 145, 200), 50)
    assert taught[0].read(shot(np.random.default_rng(3), canvas)).name == "rover"


@pytest.mark.parametrize("shape", [(40, 40), (300, 200, 4), (33, 1900, 3), (200, 300, 1)])
def test_a_blank_picture_of_any_shape_is_no_card(taught, shape):
    assert not taught[0].read(np.full(shape, 128, np.uint8)).sure


@pytest.mark.parametrize(
    "image", [None, np.zeros((0, 0, 3), np.uint8), np.zeros((5, 5, 3), np.uint8), np.zeros((99, 99))]
)
def test_what_is_no_picture_is_refused(image):
    with pytest.raises(ValueError, match="picture"):
        CardReader().teach(image, "x")


def test_a_damaged_stored_picture_is_refused():
    with pytest.raises(ValueError, match="Teach the card again"):
        CardReader().add(CardPicture(b"not a JPEG"), "x")


def test_the_gate_fails_on_a_sure_mistake_a_low_share_or_a_missing_group():
    good = [Mark("cards", "a", True, True)] * 50
    assert shortfalls(good, ["cards"]) == []
    assert shortfalls([*good, Mark("cards, untaught", "a", False, True)], []) == [
        "cards, untaught: 1 sure but wrong"
    ]
    assert "50.0% sure" in shortfalls([*good, Mark("cards", "b", True, False)], [])[0]
    assert shortfalls([], ["cards"]) == ["cards: nothing was measured"]


def test_a_source_is_judged_by_the_limit_that_the_others_give():
    marks = [
        Mark("cards", "a", False, False, -3),
        Mark("cards", "b", False, False, 1),
        Mark("cards", "b", True, True, -2),
    ]
    assert [it.sure for it in left_out(marks)] == [True, False, False]


def test_a_deck_whose_cards_were_cut_out_with_and_without_their_border_is_read():
    deck, reader = numbered_deck(16, 0.05, 6), CardReader()
    for number, (name, face) in enumerate(deck.items()):
        rim = round(0.045 * face.shape[1]) * (number % 2)
        reader.add(CardReader().cut_out(face[rim : len(face) - rim, rim : face.shape[1] - rim]), name)
    names = list(deck)[:4]
    assert [reader.read(laid(deck[name])).name for name in names] == names
