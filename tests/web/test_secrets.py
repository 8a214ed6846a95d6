"""Two tables that differ only in Ann's secrets must look the same to everyone but Ann, on every route."""

import json
import re
from contextlib import ExitStack
from random import Random

import pytest

from companion import shelf
from tests.support import pool_game
from tests.support.daemon import Client, start_daemon

# These hold a table's own ports, so each table's are compared with its own from before there were secrets.
INVITATIONS = ("/api/invitation", "/api/invitation.svg", "/api/tray/invitation", "/api/tray/invitation.svg")
# The others never end, or are told to everyone instead.
NOT_COMPARED = (*INVITATIONS, "/api/backup", "/api/events", "/api/feed")
TIMES = re.compile(rb'("(?:at|started_at|played_at|joined_at)":)\d+|\d{4}-\d\d-\d\dT[\d:+]+')


@pytest.fixture
def tables(tmp_path, monkeypatch):
    monkeypatch.setitem(shelf.shipped(), "pool-game", pool_game.GAME)
    with ExitStack() as stack:
        yield lambda name: Phones(stack.enter_context(start_daemon(tmp_path / name)))


class Phones:
    def __init__(self, daemon):
        self.daemon = daemon
        self.ann, self.bob, self.nobody = (Client(daemon.port).join(it) for it in ("Ann", "Bob", "Guest"))
        self.play = self.ann.start("pool-game")["play"]
        self.ann.do("seat")
        sit(self.ann, "ann")
        sit(self.bob, "bob")

    def everything_seen_by(self, phone):
        """Every GET route that takes no argument but a play."""
        rules = [it.rule for it in self.daemon.site.app.url_map.iter_rules() if "GET" in it.methods]
        paths = [rule.replace("<id:play>", str(self.play)) for rule in rules if rule not in NOT_COMPARED]
        paths = [path for path in paths if path.startswith("/api/") and "<" not in path]
        paths += [f"/api/plays/{self.play}?step={step}" for step in range(phone.view["step"])]
        seen = {path: phone.get(path).body for path in paths}
        with phone.listen() as stream:
            seen["stream"] = next(stream.events())
        return {path: TIMES.sub(rb"\1", body) for path, body in seen.items()}


def sit(phone, seat):
    return phone.post("/api/phone", {"seats": {"pool-game": seat}}).json


def hand(phone, seat):
    return [card["value"] for pile in phone.view["piles"] if pile["id"] == seat for card in pile["cards"]]


def notices(phone):
    return [it["text"] for it in phone.view["notices"]]


def play_secretly(phones, moves, secrets):
    """`moves` picks what everyone sees Ann do, and `secrets` what only she knows of it."""
    ann = phones.ann
    for _ in range(12):
        held = hand(ann, "ann")
        move = moves.choice(["draw", "draw", "gold", "peek", "undo"] + ["put_back", "by_hand"] * bool(held))
        if move == "gold":
            ann.do("adjust", track="ann.gold", by=secrets.randint(1, 999))
        elif move == "put_back":
            ann.do("put_back", card=secrets.choice(held))
        elif move == "by_hand":
            ann.do("move", **{"from": "ann", "to": "deck", "card": secrets.choice(held)})
        elif move == "peek":
            ann.attempt("peek", {"pile": "deck"})
        elif move == "draw" or ann.view["step"] > 1:
            ann.attempt(move)


@pytest.mark.parametrize("seed", range(3))
def test_no_route_tells_another_phone_anything_of_a_secret(tables, seed):
    one, other = tables("one"), tables("other")  # each shuffles by a seed of its own
    for phones, secrets in ((one, 1), (other, 2)):
        invitations = [phones.bob.get(path).body for path in INVITATIONS]
        phones.ann.do("adjust", track="ann.gold", by=secrets)
        phones.ann.do("draw")
        play_secretly(phones, Random(seed), Random(secrets))
        assert [phones.bob.get(path).body for path in INVITATIONS] == invitations
    for who in ("bob", "nobody"):
        seen, seen_too = (it.everything_seen_by(getattr(it, who)) for it in (one, other))
        assert len(seen) > 15
        assert seen == seen_too
    assert one.everything_seen_by(one.ann) != other.everything_seen_by(other.ann)


def test_only_the_owner_sees_or_plays_a_hand(tables):
    at = tables("one")
    at.bob.do("draw")  # for Ann, whose turn it is
    [card] = hand(at.ann, "ann")
    assert (at.ann.view["log"][0]["lines"], at.bob.view["log"][0]["lines"]) == (
        [f"Drew {card}"],
        ["Drew a card"],
    )
    for phone in (at.bob, at.nobody):
        assert "ann.gold" not in [track["id"] for track in phone.view["tracks"]]
        for guess in [*pool_game.CARDS[:2], card]:
            tries = [("put_back", {"card": guess}), ("move", {"from": "ann", "to": "shown", "card": guess})]
            assert all("secret" in phone.attempt(*it).json["error"] for it in tries)
        assert phone.attempt("peek", {"pile": "ann"}).status == 422
        assert phone.attempt("adjust", {"track": "ann.gold", "by": 1}).status == 422


def test_taking_a_seat_over_is_told_to_everyone_and_unseats_its_phone(tables):
    at = tables("one")
    at.ann.do("draw")
    sit(at.bob, "ann")
    assert "Bob took the seat of Ann, and now sees its secrets." in notices(at.nobody)
    assert (hand(at.ann, "ann"), len(hand(at.bob, "ann"))) == ([], 1)
    assert at.ann.get("/api/phone").json["seats"] == {"pool-game": ""}


def test_a_backup_and_an_export_are_told_to_everyone_and_the_export_imports(tables):
    at = tables("one")
    at.ann.do("draw")
    at.bob.get("/api/backup")
    exported = at.ann.get(f"/api/plays/{at.play}/export").body
    assert [text.split(",")[0].split(".")[0] for text in notices(at.nobody)[-2:]] == [
        "Bob took a backup",
        "Ann exported a play",
    ]
    assert json.loads(exported)["steps"][-1]["state"]["piles"]["ann"]["cards"] == hand(at.ann, "ann")
    assert at.bob.post("/api/plays/import", exported).status == 201


def test_play_again_keeps_the_players_who_are_then_on_the_roster(tables):
    phone = tables("one").nobody
    last = phone.start("pool-game")["play"]
    phone.do("seat", ann="Żaneta", bob="guest")
    view = phone.post("/api/plays", {"game": "pool-game", "again": last}).json
    assert [seat["label"] for seat in view["seats"]] == ["Żaneta", "guest", "Cat"]
    assert phone.get("/api/roster").json["names"] == ["Żaneta", "guest", "Bob", "Ann"]
    assert phone.send("DELETE", "/api/roster?name=bob").json["names"] == ["Żaneta", "guest", "Ann"]
    assert phone.post("/api/plays", {"game": "free-table", "again": last}).status == 422


def test_a_phone_left_in_last_play_s_seat_does_not_get_its_new_player_s_hand(tables):
    at = tables("one")
    assert notices(at.nobody) == []
    at.ann.start("pool-game")
    at.ann.do("seat", ann="Bob", bob="Ann")
    assert [phone.view["seat"] for phone in (at.ann, at.bob)] == [None, None]
