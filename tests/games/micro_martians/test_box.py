"""Teaching, telling and correcting."""

import pytest

from companion.engine import Refused
from companion.engine.fields import read_args
from companion.games.micro_martians import GAME
from tests.support.micro_martians import PLANT, POWER, ROCK, SYMBOLS, WATER, Colony, module


def test_by_default_nothing_is_asked_until_the_score_and_then_only_the_symbols():
    box = {}
    game = Colony(box=box).do("end_turn").do("end_turn")
    assert (game.view["status"], game.view["tracks"], box) == ("playing", [], {})
    game.do("no_move").do("teach", **SYMBOLS).count("purple", WATER).count("gold")
    assert (game.view["status"], list(box)) == ("over", ["symbols"])
    assert list(Colony(box=box).do("no_move").actions) == ["count_purple", "count_gold"]


def test_the_scores_can_just_be_told():
    game = Colony(box={}).do("last_module").do("tell").do("tell_scores", purple=4, gold=6)
    assert (game.result, game.box) == (("over", "Gold wins with 6 points."), {})


def test_declining_to_teach_the_symbols_falls_back_to_keeping_the_turn():
    assert Colony(box={}, keeps="everything").do("tell").actions["end_turn"]["primary"]


def test_tiles_are_learned_as_they_are_taken_or_flipped_and_never_asked_twice():
    box = {}
    game = Colony(box=box, keeps="everything").do("teach", **SYMBOLS)
    game.scavenge("new").do("teach", **{"either": WATER, "or": ROCK}).scavenge(PLANT)
    game.do("repair", module="new").do("teach", **module(ROCK, scores=POWER))
    game.do("flipped", choice="new").do("teach", **module(PLANT, infinity=WATER))
    assert list(box) == ["symbols", "rover-1", "module-1", "module-2", "module-2-resource-side"]
    again = Colony(box=box, keeps="everything").scavenge("rover-1", PLANT).repair(1)
    again.do("flipped", choice="module-2").repair(2).skip_flips()
    assert (again.has("purple-arm"), again.has("infinity"), len(box)) == ([POWER], [WATER], 5)


def test_a_module_that_proves_too_dear_is_remembered_and_the_turn_is_kept():
    game = Colony(box={"symbols": SYMBOLS}, keeps="everything").give("purple", WATER)
    game.do("repair", module="new").do("teach", **module(WATER, ROCK))
    assert game.lines[-1].startswith("Purple can't pay Water + Rock")
    assert (game.view["turn"], game.has("purple-holds"), "module-1" in game.box) == ("purple", [WATER], True)


def test_a_repair_can_just_be_told_and_spends_no_more_than_is_held():
    game = Colony(box={"symbols": SYMBOLS}, keeps="everything").give("purple", WATER, PLANT)
    spent = dict.fromkeys(["spent-1", "spent-2"], f"purple-{WATER}")
    game.do("repair", module="new").do("tell").do("tell_result", scores=ROCK, **spent).skip_flips()
    assert (game.has("purple-holds"), game.has("purple-arm"), list(game.box)) == (
        [PLANT],
        [ROCK],
        ["symbols"],
    )


def test_two_symbols_given_the_same_picture_can_be_told_apart():
    game = Colony(box={}, keeps="everything").do("teach", **{WATER: "star", PLANT: "star"})
    assert game.choices("scavenge", "label") == ["Star", "Star 2", "Rover"]


def test_correcting_the_symbols_in_mid_play_renames_them_and_loses_nothing():
    game = Colony(keeps="everything").scavenge(WATER, ROCK)
    game.box["symbols"] = {WATER: "air", PLANT: "plant", POWER: "none"}
    game.scavenge(PLANT, PLANT).repair(4).skip_flips()
    assert game.state.tracks[f"purple-holds-{WATER}"].label == "Purple holds: Air"
    game.box["symbols"] = SYMBOLS
    assert (game.scavenge(WATER).has("gold-holds"), game.has("purple-arm")) == ([WATER, PLANT, ROCK], [ROCK])


def test_a_correction_cannot_drop_a_symbol_that_a_taught_tile_shows():
    fewer = SYMBOLS | {ROCK: "none"}
    assert read_args(GAME.lesson("symbols", {"symbols": SYMBOLS}).fields, fewer)[ROCK] == "none"
    with pytest.raises(Refused):
        read_args(GAME.lesson("symbols", GAME.sample_box).fields, fewer)


def test_a_cost_corrected_while_paying_leaves_the_player_a_move():
    game = Colony(module(WATER), keeps="everything").give("purple", WATER, arm=[WATER]).repair(1)
    game.box["module-1"] = module(ROCK)
    game.do("attach", choice=WATER)
    assert (game.view["turn"], game.has("purple-holds"), game.view["asking"]) == ("purple", [WATER], False)


def test_the_sample_box_fits_its_lessons():
    box = GAME.sample_box
    assert {key: read_args(GAME.lesson(key, box).fields, it) for key, it in box.items()} == box


@pytest.mark.parametrize("key", ["module-0", "module-x", "rover-1-resource-side", "tile-1", ""])
def test_an_unknown_fact_has_no_lesson(key):
    assert GAME.lesson(key, GAME.sample_box) is None
