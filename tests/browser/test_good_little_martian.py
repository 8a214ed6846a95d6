"""Good Little Martian on a phone. The values taught here are made up."""

from tests.support.good_little_martian import STORM, eq, mc, strip

DEVICES = {"camera": "simulated"}
GAME = "good-little-martian"
RESOURCES = {
    f"{kind}-{end}": n for kind in ("food", "energy", "shelter") for end, n in (("start", 4), ("top", 6))
}


def taps(phone, moves):
    phone.taps = 0
    moves(phone)
    return phone.taps


def test_a_first_play_teaches_an_empty_box_and_a_second_asks_nothing_again(phone):
    phone.start(GAME).do("variant", choice=0)
    phone.do("teach", **RESOURCES).do("teach", length=2).do("teach", columns=3, rows=3)
    phone.do("turn_up", choice=eq(4))
    assert taps(phone, lambda it: it.do("teach", **strip(f2=STORM, f3="energy", f6=("wild", 2)))) <= 12
    phone.sees("Chance of losing on this roll: 0 in 6").throw(3).do("resolve")
    phone.do("teach", **{"face-2": "up", "face-3": "left", "face-4": "right", "face-5": "down"})
    phone.sees("3: Equipment 04 costs 1 Energy; target drifts left")
    phone.do("earth_plays", card=mc(3)).do("teach", effect="resources", food=2).do("send", choice="thrust")
    phone.do("add_thrust").do("end_round").sees("The Martian is rescued")

    phone.start(GAME).do("variant", choice=0)
    assert taps(phone, lambda it: it.do("turn_up", choice=eq(4)).throw(2).do("resolve")) == 2
    assert taps(phone, lambda it: it.do("storm", choice="mars")) == 1
    assert taps(phone, lambda it: it.do("earth_plays", card=mc(3)).do("send", choice="mars")) == 2 + 1
    phone.check_access()
    assert taps(phone, lambda it: it.do("end_round")) == 1
    assert (phone.view["round"], phone.tracks["food"], phone.tracks["ship"]) == (2, 5, 1)


def test_earth_and_mars_each_play_from_their_own_phone(phone, new_phone):
    mars = phone.start(GAME, sample_box=True).tap("Mars").do("variant", choice=0)
    earth = new_phone(theme="light").join("Ben").tap("Earth")
    mars.do("turn_up", choice=eq(1)).roll(3)
    earth.sees("If it stands: no harm; target drifts left.").do("resolve")
    earth.do("take_target", card=mc(3)).do("steer", choice="right")
    mars.sees("the target moves right").do("repair", card=eq(1))
    earth.sees("Mars repairs Equipment 01 for 2 Energy")
