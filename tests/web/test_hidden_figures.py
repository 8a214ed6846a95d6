"""Two tables that differ only in a hidden monster's figures look the same to all but the game master."""

import re

import pytest

from companion.listeners.feed import Feed
from tests.support.daemon import start_daemon
from tests.support.group import Group

ROUTES = ("/api/play", "/api/plays/{}", "/api/plays/{}/chart", "/api/plays/{}/export")
TIMES = re.compile(rb'("(?:at|started_at|played_at)":)\d+')


def sit(phone, seat):
    return phone.post("/api/phone", {"seats": {"role-playing": seat}})


def meet_an_ogre(group, health):
    play = group.start("role-playing", "Ann", "Bo")
    sit(group.cy, "gm")
    group.cy.do("add_units", name="Ogre", hidden=True, **{"hit-points": health})
    group.cy.do("adjust", track="u1.hit-points", to=health // 2)
    group.bo.do("hit", who="u1", amount=9)
    group.bo.do("hit", who="u1", amount=40, use="healing")
    group.bo.do("add_saved_units", kind="Ogre")
    return play


@pytest.fixture
def group(tmp_path):
    with start_daemon(tmp_path) as daemon:
        yield Group(daemon)


def test_no_other_phone_and_no_feed_is_told(tmp_path):
    seen = []
    for health in (60, 700):
        with start_daemon(tmp_path / str(health)) as daemon:
            group, events = Group(daemon), []
            Feed(daemon.table).subscribe(events.append)
            play = meet_an_ogre(group, health)
            answers = [group.bo.get(it.format(play)) for it in ROUTES]
            assert {it.status for it in answers} == {200}
            seen.append([events, *(TIMES.sub(rb"\1", it.body) for it in answers)])
            assert {it["id"]: it["value"] for it in group.cy.view["tracks"]}["u2.hit-points"] == health
    assert seen[0] == seen[1]


def test_players_keep_their_seats_and_cannot_sit_at_a_monster_or_show_it(group):
    meet_an_ogre(group, 60)
    assert (group.bo.view["seat"], group.bo.view["secrets"]) == ("p2", False)
    assert sit(group.bo, "u1").status == 422
    assert group.bo.attempt("hide_units", {"who": "u1", "hidden": False}).status == 422
    assert group.bo.attempt("adjust", {"track": "u1.hit-points", "by": -1}).status == 422
    assert "Ogre" not in group.bo.get("/api/roster").json["names"]
    group.cy.do("hide_units", who="u1", hidden=False)
    assert group.values()["Ogre: Hit points"] == 60


def test_a_new_game_master_is_announced_and_replaces_the_last(group):
    meet_an_ogre(group, 60)
    sit(group.bo, "gm")
    assert "Bo is now the game master" in group.ann.view["notices"][-1]["text"]
    assert group.cy.view["seat"] is None


def test_the_next_play_has_the_saved_monsters_still_hidden(group):
    meet_an_ogre(group, 60)
    group.start("role-playing", "Ann", "Bo")
    assert group.ann.do("add_saved_units", kind="Ogre")["log"][0]["lines"] == ["Ogre joined"]


def test_a_monster_that_is_hidden_later_has_left_no_figure_in_the_log(group):
    group.start("role-playing", "Ann", "Bo")
    assert group.cy.do("add_units", name="Ogre", **{"hit-points": 59})["log"][0]["lines"] == ["Ogre joined"]


def test_the_game_master_stays_for_play_again(group):
    play = meet_an_ogre(group, 60)
    group.cy.do("end")
    group.ann.post("/api/plays", {"game": "role-playing", "again": play})
    assert (group.cy.view["seat"], group.bo.view["seat"]) == ("gm", "p2")


def test_correcting_a_roll_does_not_leave_its_damage_standing(group):
    group.start("role-playing", "Ann", "Bo")
    group.ann.do("save_own_roll", who="p1", name="Axe", dice="1d8")
    group.ann.do("roll_own", roll="p1.Axe")
    roll = group.ann.do("roll", faces=[7])["last_roll"]["id"]
    group.ann.do("hit", who="p2")
    group.ann.do("correct_roll", roll=roll, faces=[1], undo_later=True)
    assert group.values()["Bo: Hit points"] == 10
