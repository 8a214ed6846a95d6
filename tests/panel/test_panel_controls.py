"""What the five buttons make of each shape of action."""

from random import Random

import pytest
from msgspec.structs import asdict, replace

from companion.engine import Brink, Choice, Choices, Number, Prompt, Refused, Text, Track, moves
from companion.engine.actions import Action
from companion.engine.view import TrackView, describe
from companion.panel.controls import Controls
from companion.shelf import shipped
from companion.table.inputs import Move
from companion.table.view import View
from tests.support.game_files import VARIED_GAMES

BLANK = View(**dict.fromkeys(View.__struct_fields__))


def track(name, brink=None, **more):
    return TrackView(name, **asdict(Track(name.title(), 0, **more)), low=False, change=0, brink=brink)


def view(*actions, asking=False, **more):
    usual = {"play": 1, "tracks": [track("food")], "awaiting_dice": 0, "prompt": Prompt("Well?", id="first")}
    return replace(BLANK, **usual | more, actions=list(actions), asking=asking)


def view_of(game, outcome):
    return replace(BLANK, **asdict(describe(game, outcome.state, outcome.facts)))


def action(name, *fields, **looks):
    return Action(name, name.title(), list(fields), **looks)


def choices(name, *values):
    return Choices(name, name, [Choice(it, it) for it in values])


def press(controls, buttons):
    return [move for button in buttons.split() if (move := controls.press(button))]


def test_ok_takes_the_primary_action_and_plus_the_others():
    controls = Controls(view(action("mine"), action("go", primary=True), action("give_up", ends=True)))
    assert [move.action for move in press(controls, "ok plus ok plus plus ok")] == ["go", "mine", "go"]


def test_with_no_primary_action_ok_waits_for_a_choice():
    controls = Controls(view(action("mine")))
    with pytest.raises(Refused, match="Choose with"):
        controls.press("ok")
    assert press(controls, "plus ok") == [Move("mine", {})]


def test_a_form_is_filled_field_by_field_and_undo_goes_back_one():
    count = Number("count", "Count", 0, 2, default=1, when={"kind": ["b"]})
    note = Text("note", "Note", "")
    controls = Controls(
        view(action("teach", choices("kind", "a", "b"), note, count, primary=True), asking=True)
    )
    assert press(controls, "plus ok plus plus plus ok") == [Move("teach", {"kind": "b", "count": 2})]
    assert press(controls, "plus ok undo ok") == [Move("teach", {"kind": "a"})]


def test_a_warning_takes_a_second_press():
    controls = Controls(view(action("starve", primary=True, warning="You will lose.")))
    assert press(controls, "ok track ok") == []
    assert press(controls, "ok") == [Move("starve", {})]


def test_a_new_question_takes_plus_from_the_track_but_an_adjustment_does_not():
    question = view(action("pick", choices("choice", "a", "b"), primary=True), asking=True)
    controls = Controls(view(action("go", primary=True), action("mine")))
    adjust = [Move("adjust", {"track": "food", "by": 1})]
    assert press(controls, "track plus") == adjust
    controls.see(view(action("go", primary=True), action("mine"), action("eat")))
    assert press(controls, "plus") == adjust
    controls.see(question)
    assert press(controls, "plus ok") == [Move("pick", {"choice": "b"})]


@pytest.mark.parametrize(
    ("prompt", "move"), [(Prompt("Well?", id="second"), "pick"), (Prompt("Now?", id="first"), "adjust")]
)
def test_a_question_is_new_by_its_id_and_not_by_its_words(prompt, move):
    pick = action("pick", choices("choice", "a", "b"), primary=True)
    controls = Controls(view(pick, asking=True))
    press(controls, "track")
    controls.see(view(pick, asking=True, prompt=prompt))
    assert press(controls, "plus ok")[0].action == move


def test_the_tracks_of_whoever_is_playing_come_first():
    tracks = [track("ann", seat="a"), track("hidden", quiet=True), track("bob", seat="b")]
    controls = Controls(view(tracks=tracks, turn="b"))
    assert [move.args["track"] for move in press(controls, "plus track plus track plus")] == [
        "bob",
        "ann",
        "bob",
    ]


@pytest.mark.parametrize("game_id", VARIED_GAMES)
def test_every_move_from_the_panel_is_well_formed_in_every_game(game_id):
    game, random = shipped()[game_id], Random(game_id)
    outcome = moves.begin(game, game.sample_box, 1)
    controls, made = Controls(view_of(game, outcome)), 0
    for _ in range(120):
        dice = controls.view.awaiting_dice
        try:
            roll = Move("roll", {"faces": [random.randint(1, 6) for _ in range(dice)]})
            move = roll if dice else controls.press(random.choice(["ok", "ok", "plus", "minus"]))
            if move:
                outcome = moves.apply(game, outcome.state, outcome.facts, move.action, move.args)
                controls.see(view_of(game, outcome))
                made += 1
        except Refused as refusal:
            assert not any(it in str(refusal) for it in ("is missing", "is not a choice", "is not asked"))
    assert made


def test_a_step_that_would_end_the_play_waits_for_ok():
    controls = Controls(
        view(action("go", primary=True), tracks=[track("food", Brink(-1, "You would lose."))])
    )
    assert (press(controls, "minus minus"), controls.warning) == ([], "You would lose.")
    assert press(controls, "ok") == [Move("adjust", {"track": "food", "by": -1})]
    assert [move.action for move in press(controls, "minus undo ok")] == ["go"]


def test_a_number_with_no_default_starts_at_nought():
    controls = Controls(view(action("write", Number("value", "Value", -999, 999), primary=True)))
    assert press(controls, "plus ok") == [Move("write", {"value": 1})]


def test_undo_answers_no_to_a_warning_and_undoes_nothing():
    controls = Controls(view(action("starve", primary=True, warning="You will lose.")))
    assert (press(controls, "ok undo"), controls.warning) == ([], None)
