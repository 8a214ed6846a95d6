"""A deck for each player, cards that come and go, and cards that reshuffle."""

import pytest

from companion.engine import moves
from companion.files.errors import FileError
from tests.games.custom.test_starters import begin
from tests.support.game_files import game, start

MARKET = """
    tracks = { name = "Left", each_player = true }
    deck = { name = "Kit", each_player = true, keep = true, cards = ["Axe", { name = "Gem", copies = 0 }] }
    [[action]]
    name = "Buy"
    do = ["add Gem to Kit", "Left = Kit", "draw 2 Kit"]
"""


def cards(player, pile):
    return player.state.piles[pile].cards


def draw_until(player, card):
    while card not in cards(player, "modifiers.discard.p1"):
        player.do("do:draw:p1")
    return player


def test_a_deck_is_reshuffled_at_the_end_of_a_round_that_showed_its_marked_card():
    player = begin("modifier-deck", "Ann", "Bo")
    while cards(player, "modifiers.deck.p2")[-1] in ("Double", "Miss"):
        player.do("do:draw:p2").do("go_on")
    draw_until(player.do("do:draw:p2"), "Miss")
    assert player.piles["modifiers.deck.p1"] < 20
    player.do("go_on")
    assert [player.piles[it] for it in ("modifiers.deck.p1", "modifiers.deck.p2", "monsters.deck")] == [
        20,
        19,
        20,
    ]


def test_the_cards_before_the_last_are_shown_too():
    player = begin("modifier-deck", "Ann", "Bo").do("do:draw:p1").do("do:draw:p1")
    [shown] = (it for it in player.view["areas"] if it["title"].startswith("Ann: Modifiers"))
    assert shown["marks"][-1]["text"] == f"Before it: {cards(player, 'modifiers.discard.p1')[0]}"


def test_a_rolling_card_is_shown_with_the_card_that_it_drew():
    player = begin("modifier-deck", "Ann", "Bo")
    draw_until(player.do("do:change-a-deck", owner="p1", change="Put in", card="Rolling +2"), "Rolling +2")
    last = cards(player, "modifiers.discard.p1")[-1]
    assert f"Rolling +2, then {last}" in [it.get("face") for it in player.view["areas"]]


def test_cards_are_put_in_and_taken_out_and_a_bless_is_drawn_once():
    player = begin("modifier-deck", "Ann", "Bo")
    for change, card in (("Put in", "Bless"), ("Put in", "+3"), ("Take out", "-2"), ("Take out", "-2")):
        player.do("do:change-a-deck", owner="p1", change=change, card=card)
    assert player.lines[-1] == "Ann: Modifiers has no -2"
    assert (player.piles["modifiers.deck.p1"], player.piles["modifiers.deck.p2"]) == (21, 20)
    left = cards(draw_until(draw_until(player, "Bless"), "Miss").do("go_on"), "modifiers.deck.p1")
    assert (len(left), "+3" in left, "-2" in left, "Bless" in left) == (20, True, False, False)


def again(player):
    player._keep(moves.begin(player.game, {}, 2, player.state))
    return player


def test_play_again_keeps_each_players_perks_but_no_bless():
    player = begin("modifier-deck", "Ann", "Bo", "Cy")
    for change, card in (("Put in", "Bless"), ("Put in", "+3"), ("Take out", "-1"), ("Take out", "-1")):
        player.do("do:change-a-deck", owner="p2", change=change, card=card)
    again(again(player.do("do:draw:p2").do("remove_player", seat="p1")))
    assert "Bo: Modifiers still has 2 fewer of -1 and 1 more of +3" in player.lines
    deck = cards(player, "modifiers.deck.p1")
    assert (len(deck), deck.count("-1"), deck.count("+3"), player.piles["modifiers.deck.p2"]) == (
        19,
        3,
        1,
        20,
    )


def test_what_set_up_adds_to_a_lasting_deck_is_not_added_twice():
    text = """setup = "add Axe to Kit"
        deck = { name = "Kit", lasts = true, cards = "Axe" }
        action = { name = "Buy", do = "add Axe to Kit" }"""
    assert again(start(text).do("do:buy")).piles["kit.deck"] == 3


def test_a_card_that_was_added_can_be_held_and_played_to_its_owners_discards():
    player = start(MARKET, "Ann", "Bo").do("do:buy:p2").do("play:kit:p2", card="Gem")
    assert (player.tracks["p2.left"], cards(player, "kit.discard.p2"), cards(player, "kit.deck.p1")) == (
        2,
        ["Gem"],
        ["Axe"],
    )


def test_a_deck_comes_and_goes_with_its_player():
    player = begin("modifier-deck", "Ann", "Bo").do("do:draw:p1").do("add_player", name="Cy")
    player.do("remove_player", seat="p2")
    decks = {pile: count for pile, count in player.piles.items() if pile.startswith("modifiers.deck")}
    assert decks == {"modifiers.deck.p1": 19, "modifiers.deck.p3": 20}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('deck = { name = "Kit", size = 5, each_player = true }', "the companion deals"),
        ('deck = { name = "Kit", cards = { name = "Axe", reshuffles = true } }', "no rounds"),
        ('setup = "add Gem to Kit"\ndeck = { name = "Kit", cards = "Axe" }', "a card that the deck lists"),
        ('setup = "add Axe to Kit"\ndeck = { name = "Kit", cards = "Axe", digital = false }', "digital deck"),
    ],
)
def test_mistakes_are_named(text, words):
    with pytest.raises(FileError, match=words):
        game(text)
