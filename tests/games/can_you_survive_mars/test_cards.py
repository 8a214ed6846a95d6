"""The four decks, their effects, and the die that can stand in for them."""

import pytest
from msgspec.structs import asdict

from companion.engine import moves
from companion.games.can_you_survive_mars import GAME
from companion.games.can_you_survive_mars.catalogue import KINDS
from companion.games.can_you_survive_mars.decks import CARDS, DECK_OF, DISASTERS, EVENTS, PRINTED, Effects
from tests.games.can_you_survive_mars.mission import ADA, BO, Mission, aboard, outdoors
from tests.support.player import Player

FACES = [face for card in CARDS.values() for face in (card, card.sheltered) if face]
EFFECTS = [face.effects for face in FACES]
EFFECTS += [effects for card in DISASTERS.values() for effects in (card.base, card.outside) if effects]
DRAWS = {"travel": ["walk"], "search": ["rest_pass", "search"], "hold": ["rest_pass", "hold"]}


def draws(mission, card):
    deck = DECK_OF[card]
    mission.stack(deck, card)
    for move in DRAWS[deck]:
        mission.do(move)
    return mission


def test_each_deck_has_at_least_20_cards_and_no_two_are_alike():
    assert {deck: len(cards) >= 20 for deck, cards in PRINTED.items()} == dict.fromkeys(
        [*DRAWS, "disaster"], True
    )
    cards = [*CARDS.values(), *DISASTERS.values()]
    assert len({card.title for card in cards}) == len({card.text for card in cards}) == len(DECK_OF)
    assert len(DECK_OF) == sum(map(len, PRINTED.values()))


def test_search_is_the_only_way_to_material_and_science_cards():
    assert {DECK_OF[key] for key, card in CARDS.items() if card.science} == {"search"}
    found = [card.effects for card in EVENTS["search"].values() if card.effects.material]
    assert found == [effects for effects in EFFECTS if effects.material] != []


def test_every_effect_is_on_some_card_and_names_real_things():
    assert {key for effects in EFFECTS for key, value in asdict(effects).items() if value} == set(
        asdict(Effects())
    )
    assert {it for effects in EFFECTS for it in effects.damage} <= {
        *KINDS,
        "any",
        "power",
        "water",
        "vehicle",
    }
    assert all(2 <= card.hurts_on <= 6 and (card.base or card.outside) for card in DISASTERS.values())


@pytest.mark.parametrize("key", CARDS)
def test_a_card_is_shown_to_read_aloud_and_does_something_if_it_says_so(key):
    # Something for every card to act on: a job, some damage, a torn suit and room in the reserves.
    mission = outdoors("small-module").to_phase("Action").do("construct", kind="bay", site="base")
    mission.do("crush", who=ADA).pass_rounds().damage("Small Module").set(air=3, water=3, electricity=3)
    mission.state.crew[BO].torn = True
    story, card = draws(mission, key).area(CARDS[key].title), CARDS[key]
    assert story["text"] == card.text
    assert (len(story["marks"]) > 1) == (card.science or card.effects != Effects())


@pytest.mark.parametrize("key", DISASTERS)
def test_a_disaster_does_harm_on_its_number_and_none_below(key):
    card = DISASTERS[key]
    mission = outdoors().put(BO, "base").stack("disaster", key)
    draws(mission, "radio-silence")

    def books():
        return mission.tracks, mission.state.crew, mission.state.units

    before = books()
    assert mission.roll(card.hurts_on - 1).area(card.title)["text"] == f"{card.text} {card.miss}"
    assert books() == before
    assert mission.undo().roll(card.hurts_on).area(card.title)["text"] == f"{card.text} {card.hit}"
    assert books() != before


def test_the_comet_is_never_among_the_first_twelve_disasters():
    depths = {
        moves.begin(GAME, {}, seed).state.piles["disaster"].cards[::-1].index("the-comet")
        for seed in range(60)
    }
    assert (min(depths), max(depths)) == (12, 23)


def test_finds_go_to_the_token_bin_the_reserves_and_the_suit():
    assert draws(outdoors(), "old-rover").tracks["material"] == 4
    assert draws(outdoors(), "buried-ice").tracks["water"] == 7
    assert draws(outdoors(), "stray-beacon").tracks["pods"] == 1
    assert draws(outdoors(), "spare-tank").suit(ADA) == (7, 3)
    assert draws(outdoors(air=2), "spare-tank").suit(ADA) == (8, 3)


def test_a_torn_suit_loses_air_twice_as_fast_until_indoors():
    mission = draws(outdoors(air=2), "glass-edge").pass_rounds()
    assert (mission.suit(ADA), mission.suit(BO)) == ((5, 2), (6, 2))
    assert not mission.do("go_in").state.crew[ADA].torn


def test_someone_stuck_misses_one_move():
    mission = draws(outdoors(), "soft-sand").pass_rounds()
    assert (mission.view["prompt"]["title"], "walk_together" in mission.actions) == ("Bo moves", False)
    assert "walk_together" in mission.pass_rounds().actions


def test_dust_stops_solar_panels_but_not_wind():
    mission = draws(outdoors(air=2, water=2), "high-haze")
    assert [mission.pass_rounds().tracks["electricity"] for _ in range(3)] == [4, 3, 3]
    assert draws(outdoors("wind"), "high-haze").pass_rounds().tracks["electricity"] == 5


def test_a_rich_seam_pays_once_at_the_next_successful_drilling():
    mission = draws(outdoors("drill"), "rich-seam").pass_rounds().do("go_in_together").set(material=0)
    assert mission.do("drill").roll(3).do("drill").roll(1).tracks["material"] == 3
    assert mission.do("drill").roll(1).tracks["material"] == 4


def test_a_warning_makes_one_disaster_less_likely_to_hurt():
    mission = draws(outdoors(), "view-from-the-rise").stack("disaster", "tank-seam")
    assert "5 or more" in draws(mission, "radio-silence").view["prompt"]["text"]
    assert (mission.roll(4).tracks["water"], mission.state.forewarned) == (5, False)


@pytest.mark.parametrize(("card", "left"), [("the-manual", 1), ("one-bolt-left", 3)])
def test_a_builders_card_can_speed_or_slow_the_job(card, left):
    mission = Mission().do("build_greenhouse").pass_rounds().stack("hold", card).pass_rounds()
    assert mission.tracks["building-greenhouse"] == left


def test_a_shared_card_hurts_only_one_of_the_party():
    mission = outdoors().stack("search", "wedged-strut").do("rest_pass").do("search_together")
    assert sorted(it.injured for it in mission.state.crew.values()) == [False, True]


def test_a_vehicles_crew_reads_the_other_side_of_the_card():
    mission = aboard("buggy").stack("travel", "glass-edge").do("drive")
    assert mission.area("Volcanic Glass")["text"] == CARDS["glass-edge"].sheltered.text
    assert not mission.state.crew[ADA].torn


def test_cards_lie_face_up_until_the_next_move():
    mission = outdoors().do("walk_together")
    assert [area["kind"] for area in mission.view["areas"]].count("story") == 2
    assert [area["kind"] for area in mission.do("search_together").view["areas"]].count("story") == 1


def test_an_empty_deck_is_reshuffled_and_undo_deals_the_same_card():
    player = Player(GAME).do("land", restless=False).do("go_out")
    while player.piles["search"]:
        player.do("move", **{"from": "search", "to": "search-discards"})
    first = player.do("search").state.drawn[0].card
    assert player.piles["search"] == len(PRINTED["search"]) - 1
    assert player.undo().do("search").state.drawn[0].card == first


def rolls_for(deck, face):
    mission = outdoors().do("set_options", events="die")
    for move in DRAWS[deck]:
        mission.do(move)
    return mission.roll(face)


@pytest.mark.parametrize("deck", DRAWS)
def test_the_stand_in_die_is_good_on_1_bad_on_6_and_otherwise_nothing(deck):
    asked = [rolls_for(deck, face).state.question for face in range(1, 7)]
    titles = [question and question.title for question in asked]
    assert titles == ["Good luck. What happens?", None, None, None, None, "Bad luck. What happens?"]
    assert rolls_for(deck, 1).drawn == (0, 0, 0)


def test_the_table_picks_the_stand_ins_effect():
    assert rolls_for("travel", 1).do("pick_luck", choice="suit-air").suit(ADA) == (7, 3)
    assert rolls_for("travel", 6).do("pick_luck", choice="injury").state.crew[ADA].injured
    assert rolls_for("hold", 6).do("pick_luck", choice="by-hand").reserves == (5, 5, 5)


def test_with_the_stand_in_search_is_still_the_way_to_material_and_science_cards():
    assert not {"material", "science-card"} & set(rolls_for("travel", 1).choices("pick_luck"))
    assert rolls_for("search", 1).do("pick_luck", choice="material").tracks["material"] == 3
    player = Player(GAME).do("land", events="die").do("go_out").do("search").roll(1)
    assert player.do("pick_luck", choice="science-card").piles["science-cards"] == 1


def test_the_stand_in_decides_a_bump_too():
    mission = Mission(events="die").do("bump").do("which_piece", choice="airlock")
    assert (mission.roll(5).damaged, mission.undo().roll(6).damaged) == ([], ["Airlock"])
