"""The starter games, played as a host would."""

import pytest

from companion.engine import Refused, moves
from companion.shelf import shipped_game
from tests.support.player import Player


def begin(game, *names, **settings):
    seats = {f"name_{n}": name for n, name in enumerate(names, 1)}
    return Player(shipped_game(game)).do("seat_players", players=len(names), **seats, **settings)


def standings(player):
    return [(it["name"], it["score"], it["rank"]) for it in player.view["result"]["players"]]


def hints(player):
    return [it["text"] for it in player.view["hints"]]


@pytest.mark.parametrize("game", ["five-dice", "farkle"])
def test_the_dice_games_fit_in_eighty_lines(game):
    assert len(shipped_game(game).source.splitlines()) <= 80


def test_five_dice_offers_every_open_row_with_what_it_would_score():
    player = begin("five-dice", "Ann", "Bo").roll(3, 3, 3, 5, 1).do("keep_dice", dice=[0, 1, 2]).roll(5, 5)
    offered = [it["label"] for it in player.actions["take_row"]["fields"][0]["choices"]]
    assert [it for it in offered if not it.endswith(" 0")] == [
        "Threes 9", "Fives 10", "Three alike 19", "Full house 25", "Chance 19",
    ]  # fmt: skip
    player.do("take_row", row="full-house")
    assert (player.view["turn"], player.view["awaiting_dice"], player.state.pool) == ("p2", 5, None)
    assert player.view["cancel"] is None  # Bo's Cancel would take back Ann's row


def test_five_dice_takes_one_tap_a_turn_and_pays_the_bonus():
    best = {
        row: [face] * 5 for face, row in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
    }
    best |= dict.fromkeys(("three-alike", "four-alike", "five-alike", "chance"), [6] * 5)
    best |= {"full-house": [2, 2, 3, 3, 3], "run-of-four": [1, 3, 4, 5, 6], "run-of-five": [2, 3, 4, 5, 6]}
    player = begin("five-dice", "Ann", "Bo")
    player.taps = 0
    for row, faces in best.items():
        player.roll(*faces).do("take_row", row=row).roll(1, 1, 2, 2, 4).do("take_row", row=row)
    assert (standings(player), player.taps) == ([("Ann", 105 + 35 + 90 + 145 + 100, 1), ("Bo", 20, 2)], 26)


TOP, LOWER = ("ones", "twos", "threes", "fours", "fives", "sixes"), (
    "three-alike", "four-alike", "full-house", "run-of-four", "run-of-five", "chance",
)  # fmt: skip


def five_fours(**boxes):
    player = begin("five-dice", "Ann", "Bo")
    for row, value in boxes.items():
        player.do("write_cell", player="p1", row=row, value=value)
    return player.roll(4, 4, 4, 4, 4)


def on_offer(player):
    return [it["label"] for it in player.actions["take_row"]["fields"][0]["choices"]]


def total(player):
    return standings(player.do("end"))[0][1]


def test_a_first_five_alike_is_no_joker():
    player = five_fours(fours=12)
    assert {"Full house 0", "Run of five 0", "Five alike 50", "Ones 0"} <= set(on_offer(player))
    assert total(player.do("take_row", row="five-alike")) == 62


@pytest.mark.parametrize(("first", "bonus"), [(50, 100), (0, 0)])
def test_a_further_five_alike_must_go_in_its_numbers_row_and_earns_100_after_a_50(first, bonus):
    player = five_fours(**{"five-alike": first})
    assert (on_offer(player), hints(player)) == (["Fours 20"], ["This throw can go only in Fours"])
    assert total(player.do("take_row", row="fours")) == first + 20 + bonus


@pytest.mark.parametrize("first", [50, 0])
def test_with_that_row_full_it_is_a_joker_for_the_lower_rows(first):
    assert on_offer(five_fours(**{"five-alike": first, "fours": 0})) == [
        "Three alike 20", "Four alike 20", "Full house 25", "Run of four 30", "Run of five 40", "Chance 20",
    ]  # fmt: skip


def test_with_those_full_too_it_is_a_zero_at_the_top_and_each_still_earns_100():
    player = five_fours(**dict.fromkeys([*LOWER, *TOP[2:]], 0), **{"five-alike": 50})
    assert on_offer(player) == ["Ones 0", "Twos 0"]
    assert player.do("take_row", row="ones").lines == ["Ann: Ones 0", "Ann: More five alike +100"]
    player.do("go_on").roll(6, 6, 6, 6, 6).do("take_row", row="twos")
    assert total(player) == 250


@pytest.mark.parametrize("faces", [(2, 2, 2, 2, 3, 3), (1, 1, 1, 1, 5, 5), (1, 1, 6, 6, 6, 6)])
def test_farkle_gives_1500_for_four_alike_with_a_pair(faces):
    assert begin("farkle", "Ann", "Bo").roll(*faces).actions["do:bank-points"]["label"] == "Bank 1500"


@pytest.mark.parametrize("game", ["farkle", "five-dice"])
def test_a_player_who_is_away_is_skipped_without_a_throw(game):
    player = begin(game, "Ann", "Bo")
    assert player.do("go_on").lines == ["Ann: Skip the turn"]
    assert (player.view["turn"], player.view["round"]) == ("p2", 1)
    player.do("go_on")
    assert (player.view["turn"], player.view["round"], player.view["awaiting_dice"] > 0) == ("p1", 2, True)


def test_farkle_sets_aside_shows_the_risk_and_banks():
    player = begin("farkle", "Ann", "Bo").roll(1, 5, 2, 3, 3, 6)
    assert (player.actions["do:bank-points"]["label"], "throw_again" in player.actions) == ("Bank 150", False)
    assert hints(player.do("keep_dice", dice=[0])) == ["Chance of busting with 5 dice: 7.72%"]
    player.roll(4, 4, 4, 2, 6).do("do:bank-points")
    assert (player.tracks["p1.score"], player.view["turn"]) == (500, "p2")


def test_farkle_refuses_dice_that_dont_score_and_a_bust_loses_the_turn():
    player = begin("farkle", "Ann", "Bo").roll(1, 5, 2, 3, 3, 6).do("keep_dice", dice=[0, 2])
    assert ("Not every one of 1 and 2 scores" in player.view["prompt"]["text"], hints(player)) == (True, [])
    with pytest.raises(Refused, match="Set aside only dice that score"):
        player.roll(1, 1, 1, 1)
    player.do("keep_dice", dice=[0, 1]).roll(2, 3, 4, 6)
    assert (player.lines[0], player.lines[-1]) == ("Bust", "Ann lost the 150 set aside")
    assert (player.tracks["p1.score"], player.view["turn"]) == (0, "p2")


def test_farkle_throws_all_six_again_once_all_have_scored_and_finishes_the_round():
    player = begin("farkle", "Ann", "Bo").roll(1, 1, 1, 2, 3, 4).do("keep_dice", dice=[0, 1, 2]).roll(5, 5, 1)
    assert hints(player) == ["Chance of busting with 6 dice: 2.31%"]
    for _ in range(3):
        player.roll(6, 6, 6, 6, 6, 6)
    player.do("do:bank-points").roll(2, 2, 3, 3, 4, 6)
    assert standings(player) == [("Ann", 10_200, 1), ("Bo", 0, 2)]


@pytest.mark.parametrize(("winner", "first"), [("Highest total", "Ann"), ("Lowest total", "Bo")])
@pytest.mark.parametrize("ending", [{"limit": 100}, {"last-round": 2}, {}])
def test_the_score_pad_ranks_either_way_however_it_ends(winner, first, ending):
    player = begin("score-pad", "Ann", "Bo", winner=winner, **ending)
    player.do("score_round", **{"p1.points": 60, "p2.points": -5})
    player.do("write_cell", player="p2", row="points", value=7).do("score_round", **{"p1.points": 40})
    result = (player if ending else player.do("stop")).view["result"]
    assert {it["name"]: it["score"] for it in result["players"]} == {"Ann": 100, "Bo": 2}
    assert result["players"][0]["name"] == first


def test_life_totals_plays_on_until_one_of_eight_is_left():
    player = begin("life-totals", *"ABCDEFGH", **{"starting-life": 40})
    for seat in range(8, 2, -1):
        assert not player.do("adjust", track=f"p{seat}.life", by=-40).state.is_over
    player.do("adjust", track="p1.life", by=-17).do("do:hit-everyone", damage=25)
    assert standings(player)[:3] == [("B", 15, 1), ("A", -2, 2), ("C", 0, 3)]


def test_play_again_keeps_the_players_and_the_set_up():
    player = begin("life-totals", "Ann", "Bo", **{"starting-life": 40}).do("stop")
    again = moves.begin(player.game, {}, 2, player.state).state
    assert (again.seats, again.tracks["p2.life"].value) == (player.state.seats, 40)


def test_a_dice_battle_is_one_throw_with_no_tap_and_the_defender_wins_ties():
    player = begin("dice-battle", "Ann", "Bo", **{"starting-armies": 3})
    player.taps = 0
    player.do("roll", faces=[6, 4, 4, 6, 1], colours=["white", "red", "red", "red", "white"])
    assert player.lines[0] == "Ann rolled red 4, 4, 6 and white 6, 1 for the battle"
    assert (player.tracks, player.view["takes_dice"]) == ({"p1.armies": 2, "p2.armies": 2}, 4)
    assert (standings(player.roll(1, 2, 2, 2)), player.taps) == ([("Ann", 2, 1), ("Bo", 0, 2)], 0)


def test_role_playing_fights_in_initiative_order():
    player = begin("role-playing", "Ann", "Bo", "Ogre").do("adjust", track="p2.initiative-bonus", by=5)
    player.do("go_on").roll(3).roll(12).roll(15)
    order = [it["id"] for it in player.view["fight"]["fighters"]]
    assert (player.view["turn"], order) == ("p2", ["p2", "p3", "p1"])
    assert player.do("do:advantage").roll(4, 17).lines == ["Bo rolled 4, 17 for a check with advantage: 17"]
    assert [player.do("go_on").view["turn"] for _ in range(3)] == ["p3", "p1", "p2"]
    assert player.do("do:end-the-fight").view["phase"] == "Explore"


def test_harbour_light_has_a_trade_and_a_steal():
    player = begin("harbour-light", "Ann", "Bo").roll(5, 6)
    player.do("do:trade", mine="silver", given=2, theirs="fish", got=1).do("do:send-the-gulls")
    assert [player.tracks[it] for it in ("p1.silver", "p2.silver", "p1.fish", "p2.fish")] == [2, 3, 2, 1]
    assert hints(player)[-1] == "Favours in hand: Ann 2, Bo 0"
    before = player.tracks
    assert player.do("do:trade", mine="fish", theirs="timber", got=5).tracks == before
