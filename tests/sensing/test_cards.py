"""Cards that are shown rather than named. The pictures go straight to the sensing thread."""

import sqlite3
from types import SimpleNamespace

import pytest

from companion.engine import Choice, Choices
from companion.engine.actions import Action
from companion.games import mini_moons
from companion.store import examples
from companion.table.card_moves import card_moves
from tests.support.daemon import Client, start_daemon
from tests.support.good_little_martian import eq, mc
from tests.support.showing import Shower

MARTIAN = "good-little-martian"


@pytest.fixture
def ana(tmp_path):
    with start_daemon(tmp_path / "data") as daemon:
        yield Shower(daemon)


def begin_martian(ana):
    ana.start(MARTIAN, sample_box=True)
    return ana.do("variant", choice=0)


def teach(ana, *cards):
    """In a play of its own, since what the box learns outlasts the play."""
    for card in cards:
        begin_martian(ana)
        ana.lay(card)
        ana.do(
            "move",
            **{
                "from": "mars-deck" if "equipment" in card else "earth-deck",
                "to": "mars-discard" if "equipment" in card else "earth-discard",
                "card": card,
            },
        )
    begin_martian(ana)


def pile(view, name):
    return [card["value"] for it in view["piles"] if it["id"] == name for card in it["cards"]]


def test_the_answer_teaches_the_card_and_then_the_card_is_the_answer(ana):
    assert begin_martian(ana)["takes_card"]
    ana.lay(eq(4))
    assert ana.shown["state"] == "new"
    ana.do("turn_up", choice=eq(4))
    assert (ana.shown["text"], ana.pictured) == ("Learnt the look of Equipment 04.", [eq(4)])

    begin_martian(ana)
    view = ana.lay(eq(4))
    assert (pile(view, "malfunctions"), view["log"][0]["who"], ana.shown["state"]) == (
        [eq(4)],
        "Camera",
        "read",
    )
    assert ana.pictured == [eq(4)]


def test_a_phones_photo_teaches_and_answers(ana):
    begin_martian(ana)
    ana.photograph(eq(2))
    ana.do("turn_up", choice=eq(2))
    begin_martian(ana)
    view = ana.photograph(eq(2))
    assert (pile(view, "malfunctions"), view["log"][0]["who"]) == ([eq(2)], "Ana")


def test_undo_takes_back_the_picture_and_redo_returns_it(ana):
    begin_martian(ana)
    ana.lay(eq(4))
    ana.do("turn_up", choice=eq(5))
    ana.do("undo")
    assert ana.pictured == []
    ana.do("redo")
    assert ana.pictured == [eq(5)]
    ana.do("undo")
    ana.do("turn_up", choice=eq(4))
    assert ana.pictured == [eq(4)]


def test_a_reading_that_is_undone_is_not_made_again(ana):
    teach(ana, eq(4))
    ana.lay(eq(4))
    view = ana.do("undo")
    assert pile(view, "malfunctions") == []
    assert [it["args"] for it in ana.shown["choices"]] == [{"choice": eq(4)}]


def test_a_card_counts_once_though_it_lies_there_or_is_pushed_about(ana):
    teach(ana, eq(1))
    ana.lay(eq(1))
    ana.do("roll", faces=[3])
    step = ana.do("resolve")["step"]
    assert ana.lay(eq(1), lift_first=False)["step"] == step
    assert pile(ana.lay(eq(1)), "repaired") == [eq(1)]


def test_a_card_with_several_uses_offers_each(ana):
    teach(ana, mc(3))
    ana.do("turn_up", choice=eq(1))
    ana.do("roll", faces=[3])
    step = ana.do("resolve")["step"]
    assert ana.lay(mc(3))["step"] == step
    assert [it["action"] for it in ana.shown["choices"]] == ["earth_plays", "take_target", "prepare"]


def test_a_card_that_cannot_be_there_is_said_to_be_so_and_teaches_nothing(ana):
    teach(ana, mc(3))
    ana.lay(mc(3))
    assert "can't take now" in ana.shown["text"]
    ana.do("turn_up", choice=eq(1))
    assert ana.pictured == [mc(3)]


def test_a_card_that_was_left_lying_is_not_taught_by_a_later_answer(ana):
    begin_martian(ana)
    ana.do("turn_up", choice=eq(1))
    ana.lay("a coaster")
    ana.do("roll", faces=[3])
    ana.do("resolve")
    ana.do("end_round")
    ana.do("turn_up", choice=eq(2))
    assert ana.pictured == []


def test_a_card_is_learnt_with_the_lesson_that_describes_it_and_travels_with_it(ana, monkeypatch):
    def reveal(card):
        ana.start("mini-moons")
        ana.do("land", card="left-1")
        return ana.lay(card)

    reveal("a mine")
    ana.do("reveal", choice="mine")
    ana.do("teach", **{"size": 2, "small-moon": 3, "large-moon": 4})
    reveal("a cave")
    ana.do("reveal", choice="cave")
    assert sorted(ana.pictured) == ["mine-1", "reveal/cave"]
    assert "cave" in reveal("a cave")["log"][0]["lines"][0]
    assert reveal("a mine")["takes_dice"] == 2

    box = ana.get("/api/boxes/mini-moons/export").body
    ana.send("DELETE", "/api/boxes/mini-moons/facts/mine-1")
    assert ana.pictured == ["reveal/cave"]
    monkeypatch.setattr(mini_moons.GAME, "card_kinds", ("mine",))
    ana.send("PUT", "/api/boxes/mini-moons/facts/mine-1", {"size": 1, "small-moon": 1, "large-moon": 1})
    assert ana.post("/api/boxes", box).status == 200
    assert sorted(ana.pictured) == ["mine-2", "reveal/cave"]  # the import renumbered it
    reveal("a mine")
    assert ana.shown["text"].startswith("Read Mine of 2")


def test_a_whole_deck_is_taught_card_after_card(ana):
    begin_martian(ana)
    assert ana.post("/api/cards/lesson", {"deck": "mars"}).status == 201
    ana.lay(eq(1))
    ana.post("/api/cards/lesson/skip")
    ana.lay(eq(1))
    assert "known already" in ana.view["devices"]["cards"]["lesson"]["text"]
    view = ana.lay(eq(3))
    assert (view["devices"]["cards"]["lesson"]["left"], pile(view, "malfunctions")) == (9, [])
    ana.send("DELETE", "/api/cards/lesson")
    assert pile(ana.lay(eq(3)), "malfunctions") == [eq(3)]


def test_a_lesson_asks_for_another_picture_of_a_look_alike_and_then_neither_is_taken_for_the_other(ana):
    ana.do("add_deck", name="Events", kind="physical", size=5)
    ana.post("/api/cards/lesson", {"deck": "events", "names": ["Flood", "Feast"]})
    _, asked, told = (ana.lay("flood")["devices"]["cards"]["lesson"] for _ in range(3))
    assert (asked["left"], told["left"]) == (1, 0)
    assert asked["text"].startswith("That looks like Flood") and "show it again" in asked["text"]
    assert told["text"].startswith("Learnt Feast. It still looks like Flood")
    ana.lay("flood")
    assert (ana.shown["state"], len(ana.shown["choices"])) == ("unsure", 2)


@pytest.mark.parametrize("has_players", [False, True])
def test_the_free_table_knows_what_is_seen_and_left_of_a_real_deck(ana, has_players):
    if has_players:
        ana.do("seat_players", players=2)
    assert ana.view["open_table"]
    ana.do("add_deck", name="Events", kind="physical", size=5)
    ana.post("/api/cards/lesson", {"deck": "events", "names": ["Flood", "Feast"]})
    ana.lay("flood")
    ana.lay("feast")
    ana.lay("flood")
    ana.lay("wolf")
    [deck] = ana.shown["decks"]
    ana.do("move", **{"from": deck["source"], "to": deck["target"], "card": "Wolf"})
    [deck] = ana.get("/api/cards").json["decks"]
    assert (sorted(deck["seen"]), deck["left"]) == (["Flood", "Wolf"], ["Feast"])
    ana.lay("flood")
    assert [it["label"] for it in ana.shown["choices"]] == ["Draw another copy"]


def add_events(ana, name="Events"):
    view = ana.do("add_deck", name=name, kind="physical", size=5)
    return view["piles"][-1]["deck"]


def test_a_deck_lesson_and_its_names_outlast_other_players_moves(ana):
    ana.post("/api/cards/lesson", {"deck": add_events(ana), "names": ["Flood", "Feast"]})
    ana.lay("flood")
    ana.do("adjust", track="score", by=1)
    ana.do("add_counter", name="Gold", start=0)
    assert ana.do("undo")["devices"]["cards"]["lesson"]["next"] == "Feast"
    ana.lay("feast")
    assert ana.pictured == ["Feast", "Flood"]


def test_a_renamed_deck_keeps_its_cards_in_this_play_and_the_next(ana):
    ana.post("/api/cards/lesson", {"deck": add_events(ana), "names": ["Flood"]})
    ana.lay("flood")
    ana.do("rename_deck", deck="events", name="Omens")
    ana.do("undo")
    assert pile(ana.lay("flood"), "events.drawn") == ["Flood"]
    ana.do("rename_deck", deck="events", name="Bad omens")
    assert ana.get("/api/cards").json["decks"][0]["pictured"] == 1
    ana.start("free-table")
    deck = add_events(ana, "Bad Omens")
    assert pile(ana.lay("flood"), f"{deck}.drawn") == ["Flood"]


def test_a_picture_stays_with_its_step_when_an_earlier_step_is_undone_alone(ana):
    bo = Client(ana.port).join("Bo")
    add_events(ana)
    bo.do("adjust", track="score", by=1)
    ana.lay("wolf")
    ana.do("move", **{"from": "events.deck", "to": "events.drawn", "card": "Wolf"})
    bo.do("take_back")
    assert (ana.view["tracks"][0]["value"], ana.pictured, ana.shown["state"]) == (0, ["Wolf"], "learnt")
    ana.do("take_back")
    assert (ana.pictured, ana.shown["state"]) == ([], "new")


def test_a_move_and_its_picture_are_stored_together_or_not_at_all(ana, monkeypatch):
    def fail(*_, **__):
        raise sqlite3.OperationalError("disk I/O error")

    step = begin_martian(ana)["step"]
    ana.lay(eq(4))
    with monkeypatch.context() as broken:
        broken.setattr(examples, "insert", fail)
        assert ana.attempt("turn_up", choice=eq(4)).status != 200
    assert (ana.view["step"], ana.pictured, ana.shown["state"]) == (step, [], "new")
    ana.do("turn_up", choice=eq(4))
    assert ana.pictured == [eq(4)]


def test_only_the_choices_that_the_rules_mark_are_cards():
    def moves(**deck):
        field = Choices("choice", "Which?", [Choice("level-3", "Level 3")], **deck)
        view = SimpleNamespace(actions=[Action("go", "Go", [field])], piles=[], decks={}, asking=False)
        return [it.card.name for it in card_moves(view, {"level-3"})]

    assert (moves(), moves(deck="levels")) == ([], ["level-3"])


def test_pictures_are_reviewed_removed_and_brought_back_by_a_backup(ana):
    teach(ana, eq(4))
    backup = ana.get("/api/backup").body
    [picture] = ana.get("/api/cards").json["pictures"]
    path = f"/api/cards/pictures/{picture['id']}"
    assert ana.get(path).body.startswith(b"\xff\xd8")
    assert [ana.send("DELETE", path).status for _ in range(2)] == [200, 404]
    ana.lay(eq(4))
    assert ana.shown["state"] == "new"
    assert ana.post("/api/restore", backup).status == 200
    assert pile(ana.lay(eq(4)), "malfunctions") == [eq(4)]


def test_a_full_box_says_so_and_the_move_stands(ana, monkeypatch):
    monkeypatch.setitem(examples.LIMITS, "card", 0)
    begin_martian(ana)
    ana.lay(eq(4))
    view = ana.do("turn_up", choice=eq(4))
    assert (pile(view, "malfunctions"), ana.pictured, ana.shown) == ([eq(4)], [], None)
    assert "Remove some first" in view["notices"][0]["text"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/api/cards/photo", b"not a picture", 422),
        ("POST", "/api/cards/lesson", {"deck": "none"}, 422),
        ("GET", "/api/cards/shown", None, 404),
        ("GET", "/api/cards?game=none", None, 422),
        ("POST", "/api/tokens/counts", None, 404),
        ("POST", "/api/tray/card", None, 422),
    ],
)
def test_what_cannot_be_done_is_refused(ana, method, path, body, status):
    assert ana.send(method, path, body).status == status
