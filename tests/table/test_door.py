import pytest

from companion.engine import Refused
from companion.table.door import PATIENCE, Door
from tests.support.toy import open_table


@pytest.fixture
def door(toy_table):
    door = Door(toy_table, "Mars42")
    door.has_panel = True
    return door


def test_the_code_and_tokens_outlast_a_restart_and_no_token_is_stored(tmp_path):
    with open_table(tmp_path) as table:
        code = Door(table).code
        token = Door(table).join(f" {code.lower()} ", "Zoë")
    assert not any(token.encode() in it.read_bytes() for it in tmp_path.rglob("*") if it.is_file())
    with open_table(tmp_path) as table:
        door = Door(table)
        assert (door.code, door.phone_with(token).name) == (code, "Zoë")


def test_changing_the_code_keeps_joined_phones(door):
    token = door.join("mars42", "")
    door.change_code("moon")
    assert (door.join("mars42", ""), door.code) == (None, "MOON")
    assert door.phone_with(token)
    with pytest.raises(Refused, match="4 to 32"):
        door.change_code("no")


def test_the_panel_admits_the_one_waiting_phone(door):
    ticket = door.wait(None, "a")["ticket"]
    assert (door.wait(ticket, "a"), door.waiting(), door.admit()) == ({"ticket": ticket}, 1, True)
    assert door.phone_with(door.wait(ticket, "a")["token"])
    assert "token" not in door.wait(ticket, "a")


def test_with_two_phones_waiting_neither_is_let_in(door, toy_table):
    door.wait(None, "a")
    door.wait(None, "b")
    assert (door.admit(), door.phones()) == (False, [])
    assert "More than one" in toy_table.view["notices"][0]["text"]


def test_a_phone_that_stops_asking_stops_waiting(door, toy_table):
    door.wait(None, "a")
    toy_table.monotonic.now += PATIENCE
    assert (door.waiting(), door.admit()) == (0, False)
