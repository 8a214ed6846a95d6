"""Cancel, checks across a lesson's fields, and a result that follows a move by hand."""

import pytest

from companion.engine import Contradiction, Lesson, Number, Refused, Steps, offer
from companion.history.redaction import redact
from tests.support.player import Player
from tests.support.toy import Toy

step = Steps()


@step
def fly(play):
    play.tracks["coins"].add(-play.learn("toll")["coins"])


@step
def gamble(play):
    play.move("deck", "hand")
    play.then(fly)


@step
def duel(play):
    play.roll(1, f"Beat {play.chance().randint(1, 6)}")


@step
def throw_and_fly(play):
    play.roll(1, "How far?")
    play.then(fly)


class Flyer(Toy):
    steps = step

    def actions(self, play):
        return [
            offer(fly, "Fly"),
            offer(gamble, "Gamble"),
            offer(duel, "Duel"),
            offer(throw_and_fly, "Throw"),
        ]

    def anytime(self, play):
        return ()


class Gauged(Flyer):
    def lesson(self, key, facts):
        def check(fact):
            return "It can't start above its top." if fact["coins"] > fact["top"] else None

        fields = [Number("coins", "Start", 0, 9, 0), Number("top", "Top", 0, 9, 0)]
        return Lesson("The toll", fields, check=check, if_untouched="That makes it free.")


def test_cancel_takes_back_the_action_that_opened_a_question():
    player = Player(Toy()).do("travel").do("tell").do("paid", coins=3)
    assert (player.view["cancel"], player.tracks["coins"]) == ("Travel", 2)
    player.do("cancel")
    assert (player.lines, player.tracks["coins"]) == (["Cancelled: Travel."], 5)
    assert (player.view["asking"], player.view["cancel"]) == (False, None)


def test_teaching_a_cost_need_not_spend_it():
    player = Player(Flyer()).do("fly").do("teach", coins=4)
    assert (player.view["cancel"], player.tracks["coins"]) == ("Fly", 1)
    player.do("cancel")
    assert player.lines == ["Cancelled: Fly. What was taught is kept."]
    assert (player.tracks["coins"], player.box) == (5, {"toll": {"coins": 4}})
    assert player.undo().undo().box == {}


@pytest.mark.parametrize(
    "moves",
    [
        lambda it: it,
        lambda it: it.do("gamble"),
        lambda it: it.do("duel"),
        lambda it: it.do("throw_and_fly").roll(3),
        lambda it: it.do("fly").do("adjust", track="miles", by=1),
        lambda it: it.do("fly").do("teach", coins=1).do("fly"),
    ],
    ids=[
        "nothing begun",
        "a card seen",
        "a draw in the question",
        "a die thrown",
        "a move by hand",
        "the next move",
    ],
)
def test_cancel_never_takes_back_chance_or_another_move(moves):
    player = moves(Player(Flyer()))
    assert player.view["cancel"] is None
    with pytest.raises(Refused, match="nothing to cancel"):
        player.do("cancel")


def test_a_games_own_action_may_be_named_cancel():
    class Clashing(Flyer):
        def actions(self, play):
            return [offer(fly, "Cancel the flight", name="cancel")]

    assert Player(Clashing(), sample_box=True).do("cancel").tracks["coins"] == 3


def test_values_that_contradict_each_other_are_not_taught():
    player = Player(Gauged()).do("fly")
    with pytest.raises(Contradiction, match="above its top"):
        player.do("teach", coins=9, top=4)
    assert player.box == {}
    assert player.do("teach", coins=4, top=4).tracks["coins"] == 1


def test_an_untouched_form_is_warned_of_unless_undo_has_filled_it_in():
    player = Player(Gauged()).do("fly")
    assert player.actions["teach"]["if_untouched"] == "That makes it free."
    assert "if_untouched" not in player.do("teach", coins=1, top=4).undo().actions["teach"]


def test_a_fact_left_untaught_is_not_used_even_if_the_box_has_learnt_it_meanwhile():
    player = Player(Toy()).do("travel")
    player.box["toll"] = {"coins": 4}
    assert player.do("tell").do("paid", coins=1).tracks["coins"] == 4


def test_a_play_ended_by_hand_is_scored_again_after_a_move_by_hand():
    class Scored(Toy):
        def score_so_far(self, play):
            return play.tracks["coins"].value

    player = Player(Scored()).do("end", reason="Bedtime").do("adjust", track="coins", by=2)
    assert (player.state.result.score, player.state.result.reason) == (7, "Bedtime")
    player.do("adjust", track="miles", by=1)
    assert player.lines == ["Miles went up 1, now 1", "The result stands. Undo to take the play up again."]


def test_an_export_that_hides_secrets_leaves_out_the_state_that_cancel_would_restore():
    state = Player(Flyer()).do("fly").state
    assert state.encode().count(b"Coins") == 3  # the track, the lesson's field, and the track as it was
    assert redact(Flyer(), state, None).encode().count(b"Coins") == 2
