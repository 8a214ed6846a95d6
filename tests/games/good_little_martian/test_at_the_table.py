"""Through the real daemon: dice that come at the wrong moment or are misread."""

import pytest

from tests.support.daemon import Client, start_daemon
from tests.support.good_little_martian import eq


@pytest.fixture
def phone(tmp_path):
    with start_daemon(tmp_path) as daemon:
        client = Client(daemon.port).join()
        client.start("good-little-martian", sample_box=True)
        client.do("variant", choice=0)
        yield client


def resources(view):
    return [track["value"] for track in view["tracks"][:3]]


def test_a_misread_die_is_resolved_again_from_the_state_before(phone):
    phone.do("turn_up", choice=eq(1))
    roll = phone.do("roll", faces=[1])["last_roll"]["id"]
    assert resources(phone.do("resolve")) == [4, 5, 5]
    refusal = phone.attempt("correct_roll", {"roll": roll, "faces": [6]})
    assert "Equipment 01 costs 1 Food" in refusal.json["error"]
    phone.do("correct_roll", roll=roll, faces=[6], undo_later=True)
    assert resources(phone.do("resolve")) == [5, 4, 5]


def test_a_die_thrown_before_the_malfunction_is_named_is_kept_for_the_roll(phone):
    roll = phone.do("roll", faces=[6])["last_roll"]["id"]
    assert phone.do("turn_up", choice=eq(1))["awaiting_dice"] == 1
    assert phone.do("use_roll", roll=roll)["prompt"]["title"] == "A 6. Any reactions?"
