"""Notation as people type it, rolls of several throws, and their odds."""

from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, d6, d8, d10, d20

from companion.engine import Die, Pool, Refused, parse_notation
from companion.engine.notation.odds import ways_of
from companion.engine.notation.terms import bounds
from companion.games.free_table import GAME
from tests.support.player import Player


def rolling(text):
    return Player(GAME).do("save_roll", name="R", dice=text).do("roll_saved", name="R")


@pytest.mark.parametrize(
    ("text", "throws", "working"),
    [
        ("1d20+-5", [[3]], "3 − 5 = −2"),
        ("3d6*5", [[1, 2, 3]], "(3 + 2 + 1) × 5 = 30"),
        ("(2d6+6)*5", [[1, 2]], "(2 + 1 + 6) × 5 = 45"),
        ("d6/2", [[5]], "5 ÷ 2 = 2"),
        ("4d6d1", [[1, 2, 3, 4]], "4 + 3 + 2 (1 dropped) = 9"),
        ("4d6k3", [[1, 2, 3, 4]], "4 + 3 + 2 (1 dropped) = 9"),
        ("4dF", [[1, 3, 5, 6]], "1 + 1 + 0 − 1 = 1"),
        ("2d3", [[4, 5]], "3 + 2 = 5"),
        ("2d2", [[5, 2]], "2 + 1 = 3"),
        ("2W6 + 1", [[4, 5]], "5 + 4 + 1 = 10"),
        ("1к20+2k6", [[9, 1, 1]], "9 + 1 + 1 = 11"),
        ("２Ｄ６＋１", [[4, 5]], "5 + 4 + 1 = 10"),
        ("/r 1d8[slashing] + 1d4 [fire] + 3 # sword +1", [[4, 2]], "4 + 2 + 3 = 9"),
        ("1d6!", [[6], [6], [2]], "6 + 6 + 2 = 14"),
        ("4d6r1", [[1, 1, 3, 4], [1, 5], [2]], "5 + 4 + 3 + 2 = 14"),
        ("2d6ro<3", [[1, 4], [2]], "4 + 2 = 6"),
        ("4d10>=8f1", [[1, 8, 9, 5]], "successes in 9, 8, 5, 1 = 1"),
        ("2d10>=8!", [[10, 3], [8]], "successes in 10, 8, 3 = 2"),
        ("{d8!,d6!}kh1+1", [[7, 6], [3]], "9 (7 dropped) + 1 = 10"),
        ("min(d20,d4)", [[7, 3]], "3 (7 dropped) = 3"),
        ("14d6>=4", [[6] * 7, [1] * 6, [4]], "successes in 6, 6, 6, 6, 6, 6, 6, 4, 1, 1, 1, 1, 1, 1 = 8"),
        ("200d6", [[2] * 50] * 3 + [[1] * 50], "150 showing 2 and 50 showing 1 = 350"),
    ],
)
def test_a_roll_asks_for_just_the_dice_that_it_needs(text, throws, working):
    player = rolling(text)
    for faces in throws:
        assert player.view["awaiting_dice"] >= len(faces)
        player.roll(*faces)
    assert player.lines[0].endswith(f": {working}")
    assert player.state.roll_total == int(working.split("= ")[-1].replace("−", "-"))


def test_the_phone_says_why_more_dice_are_wanted():
    view = rolling("3d6r1!").roll(1, 6, 6).view
    assert (view["awaiting_dice"], view["prompt"]["text"]) == (3, "Pick up the 1. The 6 explodes (×2).")
    prompt = rolling("14d6").roll(*[3] * 8).view["prompt"]
    assert (prompt["title"], prompt["text"]) == ("Throw 6 dice for R (14d6)", "8 thrown, and 6 dice to go.")


def test_a_small_roll_takes_no_handful_and_a_large_one_no_die_too_many():
    for text, faces in (("3d6", [1, 2]), ("8d6", [1] * 9)):
        with pytest.raises(Refused):
            rolling(text).roll(*faces)


@pytest.mark.parametrize(
    ("text", "pointed"),
    [
        ("2d6+q", "at 'q'"),
        ("(2d6", "stops too soon. Close the bracket"),
        ("d6 2", "at ' 2'"),
        ("d6[fire]2", "at ' 2'"),
        ("3#d20", "at '#d20'"),
        ("d20+[bonus]+1", "bonus"),
        ("d6/0", "at '0'. Divide only"),
        ("d6/d4", "at 'd4'"),
        ("5d10!>=8", "at '>=8'. Tables read that in different ways"),
        ("d6r<7", "for ever"),
        ("d6r<6!", "for ever"),
        ("7k4", "rolling and keeping"),
        ("4d6f1", "say what one is"),
        ("{d8,d6}", "say which count"),
        ("d6*999999*999999", "Keep the total under"),
        ("100d6+101d6", "more than 200"),
    ],
)
def test_a_mistake_is_pointed_at(text, pointed):
    with pytest.raises(Refused, match=pointed):
        parse_notation(text)


WORDS = "d6 2d20 4dF d% 3d3 d2 1 0 17 + - * / ( ) { } , kh1 kl d1 ! r1 ro<3 >=4 f1 max( x k ² ٣"
PIECES = WORDS.split()


@settings(max_examples=1500)
@given(
    st.one_of(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.text(max_size=12)), st.integers()
)
def test_any_text_is_refused_or_rolls_to_a_total_within_its_bounds_and_odds(text, seed):
    try:
        notation = parse_notation(text)
    except Refused:
        return
    chance, dice = Random(seed), []
    while (request := notation.next_request(dice)).count:
        dice += [kind.showing(chance.choice(kind.faces)) for kind in request.kinds]
    value, ways = notation.value(Pool(tuple(dice))), ways_of(notation.root)
    low, high = bounds(notation.root) or (value, value)
    assert low <= value <= high
    assert ways is None or ways[value] > 0
    assert parse_notation(notation.text) == notation


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d6k3", d6.highest(4, 3)),
        ("5d8dh2-1", d8.lowest(5, 3) - 1),
        ("(2d6+6)*5/4", (2 @ d6 + 6) * 5 // 4),
        ("4dF", 4 @ (d(3) - 2)),
        ("3d6r1", 3 @ d6.reroll([1], depth="inf")),
        ("2d20ro<3kh1", d20.reroll([1, 2], depth=1).highest(2)),
        ("6d10>=8f1", 6 @ d10.map(lambda face: (face >= 8) - (face == 1))),
        ("60d6", 60 @ d6),
        ("200d6>=4", 200 @ d6.map(lambda face: int(face >= 4))),
        ("5d6r3", 5 @ d6.reroll([3], depth="inf")),
        ("4d6!", 4 @ d6.explode(depth=15)),
        ("2d6!", 2 @ d6.explode(depth=15)),
        ("{d8!,d6!}kh1", icepool.highest(d8.explode(depth=13), d6.explode(depth=15))),
    ],
)
def test_the_odds_are_those_that_icepool_gives(text, die):
    ways = ways_of(parse_notation(text).root)
    assert {it: Fraction(count, ways.total()) for it, count in ways.items()} == {
        it: Fraction(count, die.denominator()) for it, count in die.items()
    }


def test_odds_that_would_be_slow_are_given_up():
    assert ways_of(parse_notation("100d%").root) is None
    assert ways_of(parse_notation("200d6").root)[1200] == 1
    assert ways_of(parse_notation("200d6").root, 1_000) is None


@pytest.mark.parametrize(
    ("text", "faces", "dropped"),
    [
        ("4d6k3", [3, 6, 3, 5], [3]),
        ("2d6kl1+1d6", [2, 5, 1], [5]),
        ("4d6r1dl1", [1, 4, 5, 6, 2], [2]),
        ("max(2d6,3d6kh1)", [1, 2, 3, 6, 4], [1, 2, 3, 4]),
        ("3d6", [1, 2, 3], []),
    ],
)
def test_the_dropped_dice_are_named(text, faces, dropped):
    assert sorted(it.face for it in parse_notation(text).dropped(Pool(tuple(map(Die, faces))))) == dropped


def test_fudge_dice_keep_their_capital():
    assert parse_notation("4df + 1").text == "4dF+1"
