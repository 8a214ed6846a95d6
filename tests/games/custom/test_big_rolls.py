"""Rolls in steps, battles and cups, with their odds, and the starters that use them."""

from fractions import Fraction

import icepool
import pytest

from companion.engine import Refused
from companion.files.errors import FileError
from companion.games.custom.language.battles import chance_of_winning, losses
from companion.games.custom.language.damage import Damage, ways_to_take
from companion.games.custom.language.steps import Step, ways_through
from companion.shelf import shipped_game
from tests.games.custom.test_starters import begin, hints, standings
from tests.support.game_files import game, start
from tests.support.player import Player

# Osborne, "Markov Chains for the RISK Board Game Revisited" (2003), table 3. A row for each attacker.
PUBLISHED = """
    0.417 0.106 0.027 0.007 0.002 0.000 0.000 0.000 0.000 0.000
    0.754 0.363 0.206 0.091 0.049 0.021 0.011 0.005 0.003 0.001
    0.916 0.656 0.470 0.315 0.206 0.134 0.084 0.054 0.033 0.021
    0.972 0.785 0.642 0.477 0.359 0.253 0.181 0.123 0.086 0.057
    0.990 0.890 0.769 0.638 0.506 0.397 0.297 0.224 0.162 0.118
    0.997 0.934 0.857 0.745 0.638 0.521 0.423 0.329 0.258 0.193
    0.999 0.967 0.910 0.834 0.736 0.640 0.536 0.446 0.357 0.287
    1.000 0.980 0.947 0.888 0.818 0.730 0.643 0.547 0.464 0.380
    1.000 0.990 0.967 0.930 0.873 0.808 0.726 0.646 0.558 0.480
    1.000 0.994 0.981 0.954 0.916 0.861 0.800 0.724 0.650 0.568
"""
FATE = 'die = { name = "Fate", faces = ["Plus", "Plus", "Minus"] }\n'


def attack(**profile):
    return Player(shipped_game("wargame-attack")).do("do:attack", **profile)


def defaults(player):
    return {it["name"]: it["default"] for it in player.actions["do:attack"]["fields"]}


def title(player):
    return player.view["prompt"]["title"]


def table(player):
    sheet = next(it for it in player.view["areas"] if it["kind"] == "sheet")
    return sheet["title"], [[cell["text"] for cell in row] for row in sheet["rows"]]


def test_hits_become_the_wound_roll_and_wounds_the_saves_with_no_tap():
    player = attack(attacks=14, hit=4, wound=3, save=5, damage=2, wounds=3)
    taps = player.taps
    assert title(player) == "Throw 14 dice, 4 or more to hit"
    player.roll(6, 6, 5, 5, 4, 4, 3).roll(4, 4, 4, 5, 6, 1, 2)
    assert title(player) == "Throw 11 dice, 3 or more to wound"
    assert player.view["prompt"]["text"] == "To hit: 11 of 14 made it. 11 dice go on."
    player.roll(*[3] * 7, 2, 2, 1, 1).roll(5, 6, 4, 4, 1, 2, 3)
    assert (player.tracks["casualties"], player.taps) == (2, taps)  # the fifth wound kills nobody
    assert player.lines[0] == "Casualties: 2. A wounded model has 1 of 3 left"


def test_the_form_opens_on_the_last_attack_and_a_wounded_model_can_stay_wounded():
    player = attack(attacks=1, hit=1, wound=2, save=7, wounds=3, damage=2)
    assert "target" not in defaults(Player(player.game))
    assert {"attacks": 1, "save": 7, "damage": 2, "target": "A fresh unit"}.items() <= defaults(
        player.roll(2)
    ).items()
    assert player.do("do:attack").roll(2).tracks["casualties"] == 0
    assert player.do("do:attack", target="The same unit").roll(2).lines[0] == "Casualties: 1"


def test_damage_is_thrown_and_what_a_model_cannot_take_is_lost():
    player = attack(attacks=4, hit=1, save=7, wounds=4, bonus=1, **{"damage-dice": "D3"}).roll(6, 6, 6, 6)
    assert title(player) == "Throw 4 dice for damage, D3+1 a wound"
    assert player.roll(3, 6, 5, 1).lines[0] == "Casualties: 2. A wounded model has 2 of 4 left"
    assert "Damage: 3, 4, 4 and 2" in player.lines
    player.do("do:attack", attacks=2, wounds=9, bonus=0, **{"damage-dice": "Two D6"}).roll(6, 6)
    assert player.roll(4, 5, 1, 2).lines[0] == "Casualties: 1. A wounded model has 6 of 9 left"
    assert player.do("do:attack", wounds=2).roll(6, 6).lines[0] == "Casualties: 2"  # any throw would kill


def test_the_spread_of_thrown_damage_agrees_with_icepool():
    wound = icepool.d6.map(lambda it: icepool.d3 + 1 if it >= 3 else 0)
    expected = icepool.Die([2]).map(lambda lost, by: min(lost + by, lost // 5 * 5 + 5), wound, repeat=6)
    ways = ways_to_take(6, (Step(3),), Damage(5, 1, 1, True, 2))
    assert {it: Fraction(n, ways.total()) for it, n in ways.items()} == {
        it: expected.probability(it) for it in expected
    }
    assert ways_to_take(200, (Step(2),), Damage(40, 0, 2)) is None


def test_dice_are_rerolled_once_and_sixes_do_more():
    sixes = {"special-rules": True, "extra-hits": 1, "sixes-wound": True, "sixes-pierce": True}
    player = attack(
        attacks=4, **{"hits-again": "Reroll ones to hit", "wounds-again": "Reroll failed wounds"}, **sixes
    )
    assert title(player.roll(1, 1, 2, 6)) == "Throw 2 dice again, 3 or more to hit"
    assert title(player.roll(1, 3)) == "Throw 2 dice, 4 or more to wound"  # the 3, and the six's extra hit
    assert title(player.roll(3, 6).roll(2)) == "Throw one die, 4 or more to save"  # the six that hit
    assert player.roll(1).tracks["casualties"] == 2


def test_a_step_that_cannot_fail_or_be_made_is_not_thrown():
    player = attack(attacks=2, hit=1, save=7, **{"special-rules": True, "extra-hits": 2})
    assert title(player) == "Throw 2 dice, 4 or more to wound"
    assert player.roll(4, 1).tracks["casualties"] == 1
    assert not attack(attacks=1).roll(2).view["awaiting_dice"]


def test_the_spread_is_shown_before_the_throw():
    heading, rows = table(attack(attacks=2, hit=4, wound=4, save=7))
    assert heading == "Casualties, before any throw: 0.5 on average"
    assert rows == [["0", "100%", "56.2%"], ["1", "43.8%", "37.5%"], ["2", "6.25%", "6.25%"]]


def test_the_spread_agrees_with_icepool():
    unsaved = icepool.d6.map(lambda face: int(face < 5))
    wound = icepool.d6.reroll([1, 2, 3], depth=1).map(lambda it: 1 if it == 6 else unsaved if it >= 4 else 0)
    hit = icepool.d6.reroll([1], depth=1).map(
        lambda it: unsaved + 2 @ wound if it == 6 else wound if it >= 3 else 0
    )
    ways = ways_through(12, (Step(3, 1, 2, True), Step(4, 6, 0, True), Step(5, saves=True)))
    expected = 12 @ hit
    assert {it: Fraction(n, ways.total()) for it, n in ways.items()} == {
        it: expected.probability(it) for it in expected
    }
    assert ways_through(100, (Step(2, 6, 3), Step(2, 6, 0, True), Step(2, saves=True)))
    assert ways_through(100, (Step(2, 1, 3), *[Step(2, 1)] * 5)) is None


def test_the_chance_of_taking_a_territory_is_as_published():
    for attackers, row in enumerate(PUBLISHED.strip().splitlines(), 1):
        assert [f"{chance_of_winning(attackers, it):.3f}" for it in range(1, 11)] == row.split()
    assert losses(3, 2) == {0: 2890, 1: 2611, 2: 2275}
    assert 0.9 < chance_of_winning(200, 200) < 1


def armies(player):
    return player.tracks["attacker"], player.tracks["defender"]


def side(player, colour, *faces):
    return player.do("roll", faces=list(faces), colours=[colour] * len(faces))


def test_each_side_throws_its_own_dice_and_may_choose_fewer():
    player = Player(shipped_game("risk-battles")).do("do:new-battle", attacking=9, defending=9)
    assert armies(side(side(player, "white", 5, 4), "red", 6, 6, 1)) == (9, 7)
    with pytest.raises(Refused):  # more likely overlooked than left out
        side(player, "red", 6, 6)
    side(player.do("adjust", track="most-red-dice", by=-1), "red", 6, 2)
    with pytest.raises(Refused):  # the attacker's second throw doesn't stand in for the defender's
        side(player, "red", 1, 1)
    assert armies(side(player.do("adjust", track="most-white-dice", by=-1), "white", 6)) == (8, 7)


def test_a_risk_battle_goes_to_the_last_army_with_no_tap():
    player = Player(shipped_game("risk-battles")).do("do:new-battle", attacking=6, defending=3)
    assert hints(player) == ["Chance that 5 beat 3, throwing all their dice to the end: 76.9%"]
    assert armies(player.roll(6, 4, 1, 5, 4)) == (5, 2)
    assert armies(player.roll(2, 2, 1, 5, 4)) == (3, 2)
    player.roll(6, 6, 5, 5)
    assert "The territory is taken. Move in at least 2, and at most 2." in player.lines
    assert not hints(player) and "do:attack" not in player.actions


def test_a_named_face_has_a_row_with_its_odds():
    player = start(
        f'{FATE}tracks = "Luck"\nroll = {{ name = "Omen", dice = "2 Fate", on.minus = "Luck + dice" }}'
    )
    assert table(player)[1][0][:2] == ["Minus", "5 in 9 (56%)"]
    assert player.roll("Minus", "Minus").roll("Plus", "Plus").tracks["luck"] == 2


def test_named_faces_with_values_count_in_sums_and_odds():
    die = FATE.replace('"Minus"]', '"Minus", "Blank"], values = { plus = 1, Minus = -1 }')
    roll = '{ name = "Omen", dice = "2 Fate, 1 d4", on."5+" = "say Good", do = "Luck = 10 * sum + lowest" }'
    player = start(f'{die}tracks = "Luck"\nroll = {roll}')
    good = (2 @ icepool.Die([1, 1, -1, 0]) + icepool.d4 >= 5).probability(True)
    assert table(player)[1][0][1].startswith(f"{good * 64} in 64")
    assert (player.roll("Minus", "Blank", 3).tracks["luck"], player.state.roll_total) == (19, 2)
    assert table(start(f'{die}roll = {{ name = "Omen", dice = "4 Fate" }}'))[0] == "Omen: 1.0 on average"


def test_a_saved_roll_shows_the_chance_of_reaching_each_number():
    player = (
        start("saved_rolls = true")
        .do("save_roll", name="Edge", dice="2d20kh1+3")
        .do("roll_saved", name="Edge")
    )
    assert ["14", "75%", "5.25%"] in table(player)[1]


def hunt(player, *dice):
    """Each die is its colour and its face."""
    kinds, faces = zip(*map(str.split, dice), strict=True)
    return player.do("roll", faces=list(faces), kinds=list(kinds))


def test_the_throw_says_what_was_drawn_and_the_cup_gives_the_chance_of_a_third_shot():
    player = begin("zombie-dice", "Ann", "Bo")
    assert title(player) == "Ann: Throw 3 dice from the cup"
    hunt(player, "Red Shotgun", "Green Shotgun", "Red Feet")
    shots = {"Green": Fraction(1, 6), "Yellow": Fraction(2, 6), "Red": Fraction(3, 6)}
    cup = ["Green"] * 5 + ["Yellow"] * 4 + ["Red"]
    pairs = [(1 - shots[a]) * (1 - shots[b]) for at, a in enumerate(cup) for b in cup[:at]]
    bust = 1 - (1 - shots["Red"]) * sum(pairs) / len(pairs)
    assert f"Chance of busting on the next throw: {float(bust) * 100:.3g}%" in hints(player)
    assert title(player.do("do:hunt-on")) == "Ann: Throw 1 Red die, with 2 from the cup"
    hunt(player.do("cancel"), "Green Brain", "Red Brain", "Yellow Shotgun")  # with no tap
    assert (player.view["turn"], player.tracks["p1.brains"], player.tracks["shots"]) == ("p2", 0, 0)


def test_dice_that_could_not_have_been_drawn_are_refused():
    player = hunt(begin("zombie-dice", "Ann", "Bo"), "Red Brain", "Green Brain", "Red Feet")
    for dice in ["Red Brain"] * 3, ["Green Brain"] * 3:  # too many red, and without the red that is held
        with pytest.raises(Refused):
            hunt(player, *dice)
    with pytest.raises(Refused, match="Say which dice were drawn"):
        player.roll("Brain", "Brain", "Brain")


def feast(player, throws, eat=True):
    for colour in ["Green", "Green", "Red", "Yellow", "Green", "Green"][:throws]:
        hunt(player, *[f"{colour} Brain"] * 3)
    return player.do("do:eat-caught") if eat else player


def test_brains_go_back_into_a_short_cup_and_level_leaders_play_on():
    player = feast(begin("zombie-dice", "Ann", "Bo", "Cy"), 4, eat=False)
    assert "Put the Brain dice back in the cup first." in hints(player)
    feast(feast(feast(player, 1), 1), 5)
    assert feast(player, 1).view["turn"] == "p3"
    assert standings(feast(player, 2)) == [("Cy", 21, 1), ("Ann", 18, 2), ("Bo", 3, 3)]


def test_an_ask_that_hangs_on_nothing_and_a_value_for_no_face_are_named():
    with pytest.raises(FileError, match="only_if names an earlier"):
        game('action = { name = "Buy", ask = { name = "Price", only_if = "Dear" } }')
    with pytest.raises(FileError, match="no face 'Pluss'"):
        game(FATE.replace("] }", "], values.Pluss = 1 }"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('dice = "2 Fate", on.Minsu = "say Oh"', "No die of this roll shows 'Minsu'"),
        ("cup.Fat = 3", "Fate"),
        ("dice = 4, cup.Fate = 3", "no more than the cup holds"),
        ('cup.Fate = 3, again = "Feet"', "No die in the cup shows 'Feet'"),
        ('again = "Plus"', "for dice from a cup"),
        ('dice = "2d8", step = { name = "to hit", needs = 4 }', "six-sided"),
        ('step = { name = "to hit", needs = "Skill" }', "no track or deck 'Skill'"),
        ('result = "2 * dice"', "roll.step"),
        ("armies = 3", "two sums"),
        ("dice = 2, apart = true", "two colours"),
        ('damage.health = "2"', "roll.step"),
        ('step = { name = "to hit", needs = 4 }, damage = { health = 2, wounded = "Hurt" }', "Hurt"),
    ],
)
def test_mistakes_are_named(keys, words):
    with pytest.raises(FileError, match=words):
        game(f'{FATE}roll = {{ name = "Omen", {keys} }}')


def doubles(player):
    return [name[-2:] for name in player.actions if name.startswith("do:double")]


def match(length):
    return Player(shipped_game("backgammon")).do("seat_players", name_1="Ann", name_2="Bo", length=length)


def test_the_cube_changes_hands_and_rests_for_the_crawford_game():
    player = match(7)
    assert (doubles(player), player.view["prompt"]["text"]) == (["p1", "p2"], "Game 1 of a match to 7.")
    assert doubles(player.do("do:double-to-2-stake:p1", answer="Taken")) == ["p2"]
    player.do("do:double-to-2-stake:p2", answer="Dropped").do("go_on")
    assert (player.tracks["p2.score"], player.tracks["stake"], doubles(player)) == (2, 1, ["p1", "p2"])
    player.do("do:double-to-2-stake:p2", answer="Taken").do("do:win-the-game:p1", how="Backgammon")
    assert (player.tracks["p1.score"], doubles(player.do("go_on"))) == (6, [])
    assert doubles(player.do("do:win-the-game:p2", how="Gammon").do("go_on")) == ["p1", "p2"]
    player.do("do:double-to-2-stake:p2", answer="Taken").do("do:win-the-game:p2", how="Single game")
    assert (player.tracks["p2.score"], title(player.do("go_on"))) == (6, "Game on")  # only one such game
    assert standings(player.do("do:win-the-game:p2", how="Single game")) == [("Bo", 7, 1), ("Ann", 6, 2)]


def test_a_game_is_claimed_once():
    player = match(7).do("do:win-the-game:p1", how="Gammon")
    assert not [it for it in player.actions if it.startswith("do:")]


def test_a_score_kept_by_hand_follows_the_crawford_rule():
    def after(player, seat, *steps):
        for by in steps:
            player.do("adjust", track=f"{seat}.score", by=by)
        return title(player.do("go_on"))

    player = match(3)
    assert after(player, "p1", 1, 1) == "Crawford game"
    assert after(player, "p2", 1, -1) == "Crawford game"  # a slip that was put right
    assert after(player, "p2", 1) == after(player, "p2", 1) == "Game on"
    assert title(match(1)) == "Crawford game"
