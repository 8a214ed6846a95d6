"""Monsters, the order, damage, conditions and the party, in the Role-playing starter."""

import pytest

from companion.engine import CompanionError, Refused, moves
from companion.files.games import read_game
from companion.shelf import shipped_game
from tests.support.player import Player, play_at_random

GAME = shipped_game("role-playing")


def party():
    return Player(GAME).do("seat_players", players=2, name_1="Ann", name_2="Bo")


def add(player, name, count=1, health=7, rolled_for=False, **more):
    return player.do(
        "add_units", name=name, count=count, rolled_for=rolled_for, **{"hit-points": health}, **more
    )


@pytest.fixture
def fight():
    """Ann 19, Goblin 1 and Goblin 2 15, Bo 12."""
    return add(party(), "Goblin", 2).do("go_on").roll(19).roll(12).roll(15)


def order(player):
    return [it["id"] for it in player.view["fight"]["fighters"]]


def turns(player, count):
    return [player.do("go_on").view["turn"] for _ in range(count)]


def conditions(player, who):
    return next(it for it in player.view["fight"]["fighters"] if it["id"] == who).get("conditions", [])


def test_monsters_added_together_share_a_throw_and_take_turns(fight):
    assert [it["label"] for it in fight.view["units"]] == ["Goblin 1", "Goblin 2"]
    assert (order(fight), fight.actions["go_on"]["label"]) == (["p1", "u1", "u2", "p2"], "Next: Goblin 1")
    assert turns(fight, 4) == ["u1", "u2", "p2", "p1"]


@pytest.mark.parametrize("name", ["Goblin ×2", "Goblin x2", "Goblin×2", "2x Goblin", "2 × Goblin"])
def test_a_name_may_hold_the_number(name):
    player = add(party(), name)
    assert [it["label"] for it in player.view["units"]] == ["Goblin 1", "Goblin 2"]
    assert [it.name for it in player.state.kinds] == ["Goblin"]


@pytest.mark.parametrize("name", ["Lynx 2", "Droid X2", "×2", "2 Headed Ogre"])
def test_other_numbers_are_part_of_a_name(name):
    assert [it["label"] for it in add(party(), name).view["units"]] == [name]


@pytest.mark.parametrize(("name", "count", "why"), [("Rat x41", 1, "room for 40"), ("Rat x2", 3, "once")])
def test_a_number_in_a_name_must_fit(name, count, why):
    with pytest.raises(Refused, match=why):
        add(party(), name, count)


def test_monsters_have_no_rank_and_do_not_keep_a_fallen_party_going(fight):
    result = fight.do("hit", who="p1 p2", amount=10).view["result"]
    assert (result["status"], [it["name"] for it in result["players"]]) == ("lost", ["Ann", "Bo"])
    assert fight.do("hit", who="p2", amount=3, use="healing").view["status"] == "playing"


def test_a_character_who_is_down_has_turns_and_a_monster_has_none(fight):
    fight.do("hit", who="u1 u2 p2", amount=10)
    assert (fight.actions["go_on"]["label"], turns(fight, 1)) == ("Next: Bo", ["p2"])
    assert fight.do("do:check").roll(12).lines == ["Bo rolled 12 for a check"]
    assert (turns(fight, 2), fight.view["out"]) == (["p1", "p2"], ["p2", "u1", "u2"])


def test_a_second_fight_starts_at_round_1_with_initiative_for_those_who_are_down(fight):
    fight.do("hit", who="u1 u2 p2", amount=10)
    turns(fight, 4)
    assert fight.view["round"] == 3
    view = fight.do("do:end-the-fight").do("go_on").roll(5).roll(18).view
    assert (view["round"], view["turn"]) == (1, "p2")


@pytest.mark.parametrize("phase", ["Ambush", "Fight"])
def test_a_fight_begins_at_a_phase_that_is_everyones(phase):
    with pytest.raises(CompanionError, match="must be a phase"):
        read_game(GAME.source.replace('begins = "Initiative"', f'begins = "{phase}"').encode(), "mine.toml")


def test_the_last_roll_is_damage_or_healing_whole_or_halved(fight):
    fight.do("save_own_roll", who="p1", name="Axe", dice="1d8+3").do("roll_own:1").roll(4)
    assert fight.do("hit", who="u1").lines == ["Goblin 1 took 7 damage, now 0", "Goblin 1 is out"]
    fight.do("hit", who="u2, p2", halved=True)
    assert (fight.tracks["u2.hit-points"], fight.tracks["p2.hit-points"]) == (4, 7)
    assert fight.do("hit", who="p2", use="healing").tracks["p2.hit-points"] == 10
    assert turns(fight, 1) == ["u2"] and "roll_own:1" not in fight.actions
    with pytest.raises(Refused, match="nobody"):
        fight.do("hit", who="u9")


def test_initiative_and_checks_are_no_damage(fight):
    def amount():
        return fight.actions["hit"]["fields"][1].get("default")

    assert amount() is None
    fight.do("save_own_roll", who="p1", dice="1d8+3").do("roll_own:1").roll(4)
    assert amount() == 7
    fight.do("do:advantage").roll(4, 17)
    assert (amount(), [it["face"] for it in fight.view["dropped_dice"]]) == (None, [4])


def test_the_companion_rolls_for_monsters_and_leaves_the_last_roll_alone():
    player = party().do("add_units", name="Goblin", count=2, **{"hit-points": 7, "initiative-bonus": 20})
    player.do("go_on").roll(19).roll(12)
    assert (order(player), player.state.roll_total) == (["u1", "u2", "p1", "p2"], 12)
    assert player.lines[1].startswith("Goblin ×2 got ")
    assert 20 < player.tracks["u1.initiative"] == player.tracks["u2.initiative"] <= 40
    player.do("add_saved_units", kind="Goblin")
    assert player.tracks["u3.initiative"] > 20 and not player.view["awaiting_dice"]


def test_full_health_follows_what_is_set_by_hand(fight):
    assert fight.do("adjust", track="p1.hit-points", to=31).tracks["p1.most-hit-points"] == 31
    assert fight.do("adjust", track="p1.most-hit-points", to=20).tracks["p1.hit-points"] == 20


def test_joiners_roll_and_take_their_place_without_moving_the_turn(fight):
    turns(fight, 1)
    add(fight, "Ogre", **{"initiative-bonus": -1}).roll(14).do("add_player", name="Cy").roll(20)
    assert (order(fight), fight.view["turn"]) == (["p3", "p1", "u1", "u2", "u3", "p2"], "u1")
    assert turns(fight, 4) == ["u2", "u3", "p2", "p3"]


def test_a_monster_added_while_initiative_is_rolled_rolls_too():
    player = add(party().do("go_on").roll(5), "Rat").roll(9).roll(20)
    assert (order(player), player.view["turn"]) == (["u1", "p2", "p1"], "u1")


def test_a_move_in_the_order_lasts_and_whoever_waits_passes_the_turn(fight):
    fight.do("move_in_order", who="p1", place=2)
    assert (order(fight), fight.view["turn"]) == (["u1", "p1", "u2", "p2"], "u1")
    assert turns(fight, 5) == ["p1", "u2", "p2", "u1", "p1"]
    fight.do("adjust", track="p2.initiative", to=30)
    assert (order(fight), fight.view["turn"]) == (["p2", "u1", "p1", "u2"], "p1")


def test_removing_the_monster_whose_turn_it_is_passes_the_turn(fight):
    turns(fight, 1)
    fight.do("add_condition", who="u1", name="Prone").do("remove_units", who="u1 u2")
    assert (order(fight), fight.view["turn"]) == (["p1", "p2"], "p2")
    assert not [it for it in fight.tracks if it.startswith("u")]
    assert fight.do("add_saved_units", kind="Goblin").roll(1).tracks["u3.hit-points"] == 7


def test_a_condition_runs_out_as_its_bearer_s_turn_ends(fight):
    fight.do("add_condition", who="p1 u1", name="Blessed", rounds=1).do(
        "add_condition", who="p2", name="Prone"
    )
    turns(fight, 1)
    assert conditions(fight, "u1") == conditions(fight, "p1") == [{"name": "Blessed", "rounds": 1}]
    assert "Goblin 1: no longer Blessed" in fight.do("go_on").lines
    turns(fight, 2)
    assert conditions(fight, "p1") and not conditions(fight.do("go_on"), "p1")
    assert conditions(fight, "p2") and not conditions(fight.do("end_condition", condition="p2.Prone"), "p2")


def test_forty_fit_and_no_more():
    player = add(add(party(), "Rat", 39), "Rat").do("go_on").roll(1).roll(2).roll(3).roll(4)
    assert (player.view["units"][-1]["label"], player.view["turn"], len(order(player))) == (
        "Rat 40",
        "u40",
        42,
    )
    with pytest.raises(Refused, match="room for 40"):
        add(player, "Cat")
    assert not any("left out" in it for it in player.do("do:end-the-fight").lines)
    assert player.view["phase"] == "Explore"


def test_someone_alone_can_fight():
    player = add(Player(GAME).do("seat_players", players=1), "Wolf").do("go_on").roll(3).roll(9)
    assert (order(player), turns(player, 2)) == (["u1", "p1"], ["p1", "u1"])


def test_play_again_carries_the_party_and_a_new_play_offers_it(fight):
    fight.do("set_party", **{"p1.hit-points": 31, "p1.initiative-bonus": 2, "p2.hit-points": 18})
    fight.do("save_own_roll", who="p1", dice="1d8+3").do("hit", who="p1 p2", amount=18)
    again = moves.begin(GAME, {}, 2, fight.state).state
    values = [again.tracks[it].value for it in ("p1.hit-points", "p1.most-hit-points", "p2.hit-points")]
    assert (values, again.seatless, again.own_rolls) == ([13, 31, 18], [], {"ann": {"1d8+3": "1d8+3"}})

    fresh = Player(GAME)
    fresh._keep(moves.begin(GAME, {}, 2, None, fight.state))
    fresh.do("seat_players", name_1="Cy", name_2="Ann").do("set_party").do("add_saved_units", kind="Goblin")
    assert [fresh.tracks[f"{it}.hit-points"] for it in ("p1", "p2", "u1")] == [10, 31, 7]
    assert fresh.view["fight"]["fighters"][1]["rolls"][0]["label"] == "1d8+3"


@pytest.mark.parametrize("seed", range(4))
def test_the_list_and_the_turn_agree_whatever_is_done(seed):
    def check(player):
        if player.view["fight"]:
            assert sorted(order(player)) == (sorted(it.id for it in player.state.everyone) or ["p1"])
            assert player.view["turn"] in (None, *order(player))

    play_at_random(GAME, seed, most_moves=120, by_hand=0.1, check=check)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('health = "Hit points"', 'health = "Hit pints"', "no track"),
        ('health = "Hit points"', 'health = "Fighting"', "each_player"),
        ('roll = "initiative"', 'roll = "speed"', "no roll"),
        ('checks = ["a check"', 'checks = ["a cheque"', "no roll"),
        ('order = "Initiative"', 'order = "Initiative + 1"', "one track"),
        ("d20+{Initiative bonus}", "d20+{Hit points}", "can be hidden"),
        ("saved_rolls = true", "teams = 2", "can't have teams"),
    ],
)
def test_a_mistake_in_a_fight_is_named(old, new, said):
    with pytest.raises(CompanionError, match=said):
        read_game(GAME.source.replace(old, new).encode(), "fight.toml")
