"""Whole plays with five buttons and the display, on emulated pins."""

from random import Random

import pytest

from companion.engine import Die
from companion.games.good_little_martian import GAME
from companion.table.inputs import Throw
from companion.table.smart_dice_view import SmartDiceDevice, SmartDieView
from companion.table.view import CameraDevice
from tests.support.good_little_martian import fact


@pytest.fixture
def bench(table, fit_display):
    table.views.show_device(CameraDevice("ok", ""))
    return fit_display()


def scores(bench):
    return [it.value for it in bench.table.view.tracks]


def start_farkle(bench, players=2):
    bench.tap("ok")
    bench.choose("Farkle", f"Players: {players}", "Play to: 10000")


def test_farkle_from_the_invitation_to_playing_again(bench):
    start_farkle(bench, players=3)
    assert (bench.presses, bench.page.turn, bench.page.title) == (8, "Player 1", "Throw 6 dice")
    chance, turns, before = Random(4), 0, bench.presses
    while not bench.table.view.result:
        turns += 1
        bench.throw(*(chance.randint(1, 6) for _ in range(6)))
        view = bench.table.view
        if view.pool and view.keeps and len(view.keeps[0]) < 3:
            kept = view.pool.only(view.keeps[0]).faces
            bench.throw(*(chance.randint(1, 6) for _ in range(6 - len(kept))), lying=kept)
        if bench.table.view.pool and not bench.table.view.result:
            bench.choose("Bank")
    assert bench.presses - before <= turns
    winner, play = bench.table.view.result.players[0], bench.table.view.play
    assert winner.score >= 10000
    assert bench.page.details[0] == f"1. {winner.name}: {winner.score}"
    bench.tap("ok")
    assert bench.table.view.play == play
    bench.tap("ok")
    assert (scores(bench), bench.page.title) == ([0, 0, 0], "Throw 6 dice")


def test_dice_taken_out_of_the_tray_are_named_afterwards_and_only_scoring_ones_are_offered(bench):
    start_farkle(bench)
    bench.throw(2, 5, 3, 1, 3, 6)
    bench.throw(1, 2, 3, 4, 4)
    assert (bench.page.title, bench.choice, bench.page.roll.marked) == (
        "Which dice did you keep?",
        "Kept 1",
        (3,),
    )
    bench.choose("Kept 5", "Bank 150")
    assert scores(bench) == [150, 0]
    bench.tap("undo")
    assert (scores(bench), bench.choice) == ([0, 0], "Bank 150")


def test_a_doubtful_die_is_marked_and_corrected(bench):
    start_farkle(bench)
    bench.throw(2, 3, Die(6, doubt="It is cocked."), 4, 4, 2, sure=False, reason="One die is cocked.")
    assert (bench.page.roll.marked, bench.page.details) == ([2], ("One die is cocked.",))
    bench.tap("plus", "ok")
    assert (bench.table.view.pool.faces, bench.choice) == ([2, 3, 1, 4, 4, 2], "Bank 100")


def test_a_bust_is_said(bench):
    start_farkle(bench)
    bench.throw(2, 3, 6, 4, 4, 2)
    assert (bench.page.turn, bench.page.details[0], len(bench.page.roll.dice)) == ("Player 2", "Bust", 6)


def test_a_die_that_was_missed_is_added_and_a_misread_one_changed_later(bench):
    start_farkle(bench)
    bench.throw(2, 3, 1, 4, 4)
    bench.choose("Correct the roll", "Add a die", "It is 5", "Bank 150")
    bench.choose("Menu", "Correct the roll", "Change the 2", "It is 4")
    assert bench.table.view.last_roll.faces == [4, 3, 1, 4, 4, 5]


def test_with_no_camera_dice_are_entered_or_rolled_by_the_table(fit_display):
    bench = fit_display()
    start_farkle(bench)
    bench.choose("Enter the roll", *(f"Die {n} of 6: {face}" for n, face in enumerate((1, 2, 2, 3, 4, 6), 1)))
    bench.choose("Keep 1", "Roll for me")
    roll = bench.table.view.last_roll
    assert (roll.source, roll.fate, len(roll.faces)) == ("digital", "taken", 5)


def test_any_dice_may_be_kept_where_the_game_allows_it(bench):
    bench.tap("ok")
    bench.choose("Five Dice", "Players: 2")
    bench.throw(3, 5, 3, 1, 3)
    bench.throw(2, 6)
    assert bench.choice == "Kept 3 3 3"
    bench.tap("ok")
    assert bench.table.view.pool.faces == [3, 2, 3, 6, 3]


def test_a_play_that_was_put_away_can_be_resumed(bench):
    start_farkle(bench)
    play = bench.table.view.play
    bench.choose("Menu", "Choose a game", "Five Dice")
    bench.choose("Menu", "Choose a game", "Farkle", "Resume")
    assert bench.table.view.play == play


def teach_the_box(table):
    table.table.write(
        lambda db: db.boxes.teach_game(GAME.id, {key: fact(key, it) for key, it in GAME.sample_box.items()})
    )


def test_good_little_martian_with_a_taught_box_is_played_to_the_end(table, bench):
    teach_the_box(table)
    bench.tap("ok")
    bench.choose("Good Little Martian", "Quick play")
    assert (bench.presses, bench.table.view.sample_box) == (5, False)
    chance, made = Random(1), set()
    while not (view := bench.table.view).result:
        if view.awaiting_dice:
            bench.throw(chance.randint(1, 6))
        elif view.asking:
            bench.choose(chance.choice([it.label for it in view.actions[0].fields[0].choices]))
        else:
            bench.choose("Repair", "Equipment")
            bench.tap("track", "plus")  # a card gives Food
            bench.choose("A card moves the ship", "3")
            if not bench.table.view.result:
                bench.choose("End the round")
        made.add(bench.table.view.log[0].who)
    assert (view.status, made) == ("won", {"Panel", ""})
    bench.choose("Play again")
    assert (bench.table.view.round, bench.page.title) == (1, "Which Equipment fails?")


def test_the_long_way_of_good_little_martian_ends_too(table, bench):
    teach_the_box(table)
    bench.tap("ok")
    bench.choose("Good Little Martian", "Log every card", "Dust Cloud 1")
    chance = Random(2)
    for _ in range(200):
        if (view := bench.table.view).result:
            break
        bench.throw(chance.randint(1, 6)) if view.awaiting_dice else bench.tap("ok")
    assert view.status == "lost"


@pytest.mark.parametrize(("kind", "choice"), [("d6", "Menu…"), ("d20", "Enter the roll…")])
def test_with_no_camera_rolls_are_entered_unless_the_right_smart_dice_are_paired(
    table, fit_display, kind, choice
):
    die = SmartDieView("a", "Amber", kind, "", "connected", 90, False, None)
    table.views.show_device(SmartDiceDevice("ok", "", False, False, [die], []))
    start_farkle(bench := fit_display())
    assert bench.choice == choice


def test_another_players_smart_dice_are_explained_and_can_be_lent(bench):
    start_farkle(bench)
    dice = [Die(it) for it in (1, 1, 1, 2, 3, 4)]
    bench.table.report(Throw(dice, "bluetooth", who="Player 2")).result()
    assert "these are Player 2's dice" in bench.page.details[0]
    bench.choose("Use the lent dice", "Bank 1000")
    assert scores(bench) == [1000, 0]


def test_a_roll_that_is_short_is_not_offered_for_use(bench):
    start_farkle(bench)
    bench.throw(1, 1, 2, 3, 4)
    assert (bench.page.title, bench.choice) == (
        "The game needs 6 dice, and this roll has 5.",
        "Correct the roll…",
    )
    bench.choose("Correct the roll", "Add a die", "It is 1", "Bank 1000")


def test_the_last_dice_of_a_turn_are_not_given_the_total_of_all_six(bench):
    start_farkle(bench)
    bench.throw(1, 1, 1, 2, 3, 4)
    bench.throw(5, 2, 6, lying=[1, 1, 1])
    bench.choose("Bank 1050")
    assert (len(bench.page.roll.dice), bench.page.roll.total) == (3, None)
