import pytest

from companion.engine import Refused
from companion.games.free_table import GAME
from tests.support.player import Player, play_at_random


def test_it_starts_with_a_score():
    (score,) = Player(GAME).view["tracks"]
    assert [score[key] for key in ("id", "value", "min", "max")] == ["score", 0, -9999, 9999]


def test_counters_are_added_named_and_removed():
    player = Player(GAME).do("add_counter", name="Gold coins", start=3).do("add_counter", name="gold coins")
    player.do("rename_counter", track="gold-coins", name="Or").do("remove_counter", track="score")
    assert [(it["label"], it["value"]) for it in player.view["tracks"]] == [("Or", 3), ("gold coins 2", 0)]


def test_a_real_deck_is_counted():
    player = Player(GAME).do("add_deck", name="Events", size=3)
    player.do("draw", deck="events").do("draw", deck="events").do("discard", deck="events")
    assert player.piles == {"events.deck": 1, "events.drawn": 1, "events.discard": 1}
    assert player.do("reshuffle", deck="events").piles == {
        "events.deck": 2,
        "events.drawn": 1,
        "events.discard": 0,
    }


def test_a_digital_deck_deals_every_card_once():
    player = Player(GAME).do("add_deck", name="Farm", kind="digital", cards="Sheep x2, Wolf; Hay/straw")
    for _ in range(4):
        player.do("draw", deck="farm")
    assert "draw" not in player.actions
    assert sorted(it["label"] for it in player.view["areas"][0]["pieces"]) == [
        "Hay/straw",
        "Sheep",
        "Sheep",
        "Wolf",
    ]
    player.do("discard_card", card="farm/Hay/straw").do("discard", deck="farm").do(
        "which_card", choice="Wolf"
    )
    assert player.state.piles["farm.discard"].cards == ["Hay/straw", "Wolf"]


def test_a_deck_is_renamed_and_removed_with_all_its_piles():
    player = Player(GAME).do("add_deck", name="A").do("rename_deck", deck="a", name="B {0}")
    assert [it["label"] for it in player.view["piles"]] == ["B {0}", "B {0} in play", "B {0} discards"]
    assert player.do("remove_deck", deck="a").piles == {}


def test_decks_and_counters_have_limits():
    player = Player(GAME)
    with pytest.raises(Refused, match="500 cards"):
        player.do("add_deck", name="Big", kind="digital", cards="Sheep x501")
    for number in range(99):
        player.do("add_counter", name=f"c{number}")
    with pytest.raises(Refused, match="100 counters"):
        player.do("add_counter", name="One more")


@pytest.mark.parametrize("seed", range(10))
def test_random_play_always_has_a_move(seed):
    assert play_at_random(GAME, seed, most_moves=30, by_hand=0.2).view["actions"]
