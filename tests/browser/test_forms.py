"""Every shape of action, in a game made for the purpose."""

import pytest
from playwright.sync_api import expect

from companion.engine import (
    Choice,
    Choices,
    Game,
    Number,
    Piece,
    Prompt,
    Row,
    Screen,
    Seat,
    State,
    Steps,
    Tap,
    Text,
    offer,
)
from tests.support.player import count_taps

step = Steps()
CARDS = Choices(
    "card", "Card", [Choice("a", "Ace"), Choice("k", "King", warning="It costs."), Choice(3, "Three")]
)
FORM = (
    Choices("kind", "Kind", [Choice(False, "Plain"), Choice(True, "Fancy")], False),
    Number("frills", "Frills", 0, 5, 1, when={"kind": [True]}),
    Number("price", "Price", -500, 500),
    Text("motto", "Motto", ""),
)


@step
def tell_of(play, **args):
    play.say(repr(args))


class Shapes(Game):
    id, name, state_type, steps, uses_dice = "shapes", "Shapes", State, step, False

    def set_up(self, play):
        play.state.status = "playing"
        play.state.seats = [Seat("north", "North"), Seat("south", "South")]

    def actions(self, play):
        yield offer(tell_of, "Plain", name="plain", primary=True)
        yield offer(tell_of, "Risky", name="risky", warning="Sure?", seat="north")
        yield offer(tell_of, "Only", Choices("card", "Card", [Choice("a", "Ace")]), name="only", seat="south")
        yield offer(tell_of, "Row", CARDS, name="row")
        yield offer(tell_of, "Folded row", CARDS, name="folded_row", folded=True)
        yield offer(tell_of, "Form", *FORM, name="form")
        yield offer(tell_of, "Rare form", *FORM, name="rare_form", folded=True, rare=True)

    def screen(self, play):
        return Screen(Prompt("Choose"), [Row("Hand", [Piece("Three", tap=Tap("folded_row", {"card": 3}))])])


@pytest.fixture
def shapes(phone, daemon, monkeypatch):
    game, usual = Shapes(), daemon.shelf.game
    monkeypatch.setattr(daemon.shelf, "game", lambda name: game if name == game.id else usual(name))
    phone.api.start(game.id)
    return phone.settle()


def test_each_shape_of_action_costs_the_taps_that_the_engine_promises(shapes):
    usual = {"kind": False, "price": 0, "motto": ""}
    fancy = {"kind": True, "frills": 4, "price": -120, "motto": "<i>Onward</i>"}
    for name, args, taps in [
        ("plain", {}, 1),
        ("risky", {}, 2),
        ("only", {"card": "a"}, 1),
        ("row", {"card": 3}, 1),
        ("row", {"card": "k"}, 2),
        ("folded_row", {"card": "a"}, 2),
        ("folded_row", {"card": 3}, 1),
        ("form", fancy, 5),
        ("form", usual, 2),
        ("rare_form", usual, 4),
    ]:
        shapes.taps, promised = 0, count_taps(shapes.view, shapes.actions[name], args)
        shapes.do(name, **args)
        assert (shapes.taps, promised, shapes.view["undo"]) == (taps, taps, repr(args)), name


def test_a_form_says_what_it_lacks_and_sends_nothing(shapes):
    version = shapes.view["version"]
    shapes.page.get_by_role("textbox", name="Price").fill("501")
    shapes.tap("Form").sees("Give a whole number from −500 to 500.").check_access()
    expect(shapes.page.get_by_role("textbox", name="Price")).to_be_focused()
    assert shapes.view["version"] == version


def test_a_seated_phone_has_its_own_moves_first_and_can_make_the_others(shapes):
    seated = shapes.page.locator('[data-action="risky"], [data-action="only"]')
    expect(seated).to_have_text(["Risky", "Only: Ace"])
    shapes.tap("South")
    expect(seated).to_have_text(["Only: Ace", "Risky"])
    shapes.do("risky")


def test_the_keyboard_alone_makes_a_move_and_keeps_its_place(shapes):
    keyboard, opener = shapes.page.keyboard, shapes.page.get_by_role("button", name="Folded row")
    opener.focus()
    for key in "Enter", "Escape", "Enter", "Tab", "Tab", "Enter":
        keyboard.press(key)
        shapes.settle()
    assert shapes.view["undo"] == repr({"card": "a"})
    expect(opener).to_be_focused()
