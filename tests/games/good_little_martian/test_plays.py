"""Whole plays: scripted with the sample box, counted in taps, and at random."""

import re
from importlib.resources import files

import pytest

from companion.games.good_little_martian import GAME
from tests.support.good_little_martian import NEW, STORM, Mission, eq, mc, strip
from tests.support.player import Player, play_at_random

ICONS = set(re.findall(r'id="(.+?)"', files(GAME.__module__).joinpath("icons.svg").read_text()))


def sample_mission():
    return Mission(GAME.sample_box)


def test_a_winning_play():
    game = sample_mission()

    game.peril(1, face=3)  # only dust, but the target drifts left
    game.do("repair", card=eq(1)).do("use_function", card=eq(1)).do("mars_plays", card=eq(2))
    game.do("earth_plays", card=mc(3)).do("send", choice="thrust").do("add_thrust").do("prepare", card=mc(5))
    game.do("end_round")
    assert (game.resources, game.tracks["ship"], game.target) == ((5, 5, 5), 2, "-1,0")

    game.turn_up(7).roll(2)  # it would cost 2 Shelter
    game.do("mars_reacts", card=eq(11)).do("resolve")  # turned over to a 5
    game.do("use_function", card=eq(1)).do("use_prepared", card=mc(5)).do("send", choice="thrust")
    game.do("add_thrust").do("end_round")
    assert (game.resources, game.tracks["ship"], game.target) == ((4, 5, 5), 5, "-1,1")

    game.peril(3, face=3).do("storm", choice="mars")  # and off the grid, which costs a Thrust
    assert (game.piles["thrust"], game.target) == (2, "0,0")
    game.do("use_function", card=eq(1)).do("prepare", card=mc(8)).do("end_round")

    game.peril(10, face=4).do("use_prepared", card=mc(8))
    game.do("earth_plays", card=mc(2)).do("send", choice="thrust")
    game.do("earth_plays", card=mc(4)).do("send", choice="thrust").do("add_thrust")
    game.do("use_function", card=eq(1)).do("end_round")
    assert (game.resources, game.tracks["ship"], game.piles["earth-deck"]) == ((4, 5, 5), 12, 0)

    game.peril(12, face=1).do("end_round")
    assert game.view["result"]["reason"] == "The ship reached Mars in round 5. The Martian is rescued."
    assert (game.view["status"], game.resources) == ("won", (3, 4, 4))


def test_a_losing_play():
    game = sample_mission()
    game.peril(2, face=2).do("end_round")  # nobody repairs anything
    game.peril(7, face=2).do("end_round")
    assert (game.resources, game.target) == ((3, 3, 3), "0,-2")
    game.peril(11, face=2).do("end_round")
    assert (game.resources, game.piles["thrust"], game.tracks["ship"]) == ((1, 2, 1), 0, 2)
    game.turn_up(3)
    assert "Chance of losing on this roll: 4 in 6 (67%)." in game.hints
    game.roll(6).do("resolve")
    assert (
        game.view["result"]["reason"]
        == "Food and Shelter ran out on a roll of 6 in round 4. The mission has failed."
    )


def taps(game, moves):
    before = game.taps
    moves(game)
    return game.taps - before


def test_a_quiet_round_takes_3_taps():
    assert taps(sample_mission(), lambda game: game.peril(1, face=3).do("end_round")) == 3


def test_each_storm_wild_unit_and_extra_malfunction_takes_1_tap_more():
    icons = {1: STORM, 2: ("wild", 2), 3: NEW}
    game = Mission({f"{eq(n)}-strip": strip(f1=icon) for n, icon in icons.items()})
    game.move("mars-deck", "malfunctions", eq(1), eq(2))

    def play(game):
        game.peril(3).do("lose", choice="food").do("lose", choice="energy").do("storm", choice="earth")
        game.turn_up(4).do("end_round")

    assert taps(game, play) == 3 + 1 + 2 + 1


@pytest.mark.parametrize(
    ("play", "budget"),
    [
        (lambda game: game.do("mars_plays", card=eq(2)), 2),
        (lambda game: game.do("earth_plays", card=mc(2)).do("send", choice="mars"), 2 + 1),
        (lambda game: game.do("take_target", card=mc(7)), 2),
        (lambda game: game.do("take_target", card=mc(1)).do("steer", choice="up"), 2 + 1),
        (lambda game: game.do("prepare", card=mc(7)), 2),
        (lambda game: game.do("repair", card=eq(1)), 1),
    ],
)
def test_a_card_takes_2_taps_plus_its_choices(play, budget):
    assert taps(Mission().peril(1), play) == budget


def test_a_strip_takes_at_most_12_taps_on_icons_and_one_to_send_it():
    worst = strip(**{f"f{face}": ("wild", 2) for face in range(1, 7)})
    game = Mission({f"{eq(1)}-strip": None}).turn_up(1)
    assert taps(game, lambda game: game.do("teach", **worst)) == 12 + 1


def test_each_action_belongs_to_the_seat_that_takes_it():
    game = Mission().move("mars-deck", "repaired", eq(2)).move("earth-deck", "prepared", mc(4))
    assert game.view["prompt"]["seat"] == "mars"
    game.set(earth_resources=2).peril(1)
    assert {name: action.get("seat") for name, action in game.actions.items()} == {
        "end_round": None,
        **dict.fromkeys(["mars_plays", "repair", "use_function"], "mars"),
        **dict.fromkeys(["add_thrust", "earth_plays", "take_target", "prepare", "use_prepared"], "earth"),
    }


def holds(player):
    for deck in ("mars", "earth"):
        cards = [card for pile in player.state.piles.values() if pile.deck == deck for card in pile.cards]
        named = list(filter(None, cards))
        assert (len(cards), len(named)) == (12, len(set(named)))
    assert not re.search("equipment-|mission-control-", " ".join(player.lines))
    assert player.state.is_over or player.view["actions"] or player.view["awaiting_dice"]


@pytest.mark.parametrize("by_hand", [0, 0.2])
@pytest.mark.parametrize("sample_box", [False, True])
def test_random_plays_keep_every_card_and_always_have_a_move(sample_box, by_hand):
    seeds = range(100 * sample_box + 50 * bool(by_hand), 100 * sample_box + 50 * bool(by_hand) + 50)
    options = {"sample_box": sample_box, "by_hand": by_hand, "most_moves": 60, "check": holds}
    played = [play_at_random(GAME, seed, **options) for seed in seeds]
    assert any(player.state.is_over for player in played)
    for player in played:
        assert set(re.findall(r"'icon': '(?!die-)(.+?)'", repr(player.view))) <= ICONS


@pytest.mark.parametrize(("end", "bound"), [(0, "min"), (-1, "max")])
def test_a_player_who_always_takes_the_same_end_of_every_field_finishes(end, bound):
    def value(field):
        return field["choices"][end]["value"] if "choices" in field else field.get(bound, "x")

    game = Player(GAME)
    for _ in range(400):
        if game.view["awaiting_dice"]:
            game.roll(6)
        elif game.actions:
            action = game.view["actions"][0]
            game.do(action["name"], **{field["name"]: value(field) for field in action["fields"]})
    assert game.state.is_over
