import pytest

from companion.engine import Refused
from tests.support.player import Player
from tests.support.toy import Toy


def move(player, source, target, card=None, **more):
    return player.do("move", **{"from": source, "to": target, "card": card}, **more)


def cards(player, pile):
    return player.state.piles[pile].cards


def test_the_same_draw_after_an_undo_gives_the_same_card():
    dealt = set()
    for seed in range(8):
        player = Player(Toy(), seed=seed)
        first = player.do("deal").lines
        assert player.undo().do("deal").lines == first
        dealt.add(first[0])
    assert len(dealt) > 1


def test_the_view_hides_a_digital_deck_s_order():
    one, other = (Player(Toy(), seed=seed).do("shuffle", pile="deck") for seed in (1, 2))
    assert cards(one, "deck") != cards(other, "deck")
    assert one.view == other.view


def test_peeking_and_reordering_are_logged():
    player = Player(Toy())
    assert player.do("peek", pile="deck", count=2).lines == ["Looked at the top of Deck: Fox, Eel"]
    assert move(player, "deck", "deck", bottom=True).lines == ["Moved a card from Deck to the bottom of Deck"]
    assert cards(player, "deck")[0] == "fox"


def test_an_unseen_draw_forgets_which_cards_were_in_the_pile():
    player = move(move(Player(Toy()), "stack", "line", "ant"), "line", "stack")
    assert "ant" in cards(player, "stack")
    move(player, "stack", "held")
    assert cards(player, "stack") + cards(player, "held") == [None] * 6


def test_a_card_turning_up_elsewhere_corrects_what_was_known():
    player = move(move(Player(Toy()), "stack", "held", "ant"), "stack", "line", "ant")
    assert (cards(player, "held"), cards(player, "line"), player.piles["stack"]) == ([None], ["ant"], 4)


@pytest.mark.parametrize(
    ("source", "target", "card", "why"),
    [
        ("held", "stack", None, "Held is empty"),
        ("stack", "hand", None, "don't belong in Hand"),
        ("stack", "line", None, "Say which card"),
        ("stack", "held", "yak", "not in Stack"),
        ("stack", "held", "ant", "That card is in Line"),
        ("stak", "held", None, "Did you mean 'stack'"),
    ],
)
def test_a_move_that_would_lose_count_is_refused(source, target, card, why):
    player = move(Player(Toy()), "stack", "line", "ant")
    with pytest.raises(Refused, match=why):
        move(player, source, target, card)
