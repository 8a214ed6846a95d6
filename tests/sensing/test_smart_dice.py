"""Emulated smart dice at a real table, on a clock that the test moves."""

from contextlib import closing

import pytest

from companion.engine import Die
from companion.sensing.smart_dice.lights import BLINKS, extreme
from companion.sensing.smart_dice.requests import ThrowRequest
from companion.sensing.smart_dice.source import SmartDice
from companion.shelf import Shelf
from companion.store.store import Store
from companion.table.inputs import Move, Throw
from companion.table.table import Table
from companion.table.view import TrayDevice
from hardware.settings import SmartDiceSettings
from tests.support.daemon import Client, start_daemon

SIXES = ["Amber", "Birch", "Coral", "Dune", "Ember", "Fern"]


class Scene:
    def __init__(self, folder, connections):
        self.now, self.connections = 100.0, connections
        self.store = Store(folder)
        self.table = Table(
            self.store, Shelf(self.store.folder.games), "free-table", monotonic=lambda: self.now
        )
        self.switch_on()

    def switch_on(self):
        settings = SmartDiceSettings(source="simulated", connections=self.connections)
        self.source = SmartDice(self.table, self.store, settings, 1)
        self.radio = self.source.simulator.radio
        self.dice = {it.name: it for it in self.radio.dice.values()}
        self.wait(0.2)

    def close(self):
        for part in (self.source, self.table, self.store):
            part.close()

    @property
    def view(self):
        self.table.answers(30)
        return self.table.view

    @property
    def roll(self):
        roll = self.view.last_roll
        return roll and (sorted(roll.faces), roll.fate)

    @property
    def rolls(self):
        return [sorted(it.faces) for it in reversed(self.view.rolls)]

    def shown(self, name):
        return next(it for it in self.view.devices.smart_dice.dice if it.name == name)

    def do(self, action, **args):
        return self.table.act(Move(action, args, "Ann")).result()

    def start(self, game, *names):
        self.table.start(game)
        form = next(it for it in self.view.actions if it.primary)
        self.do(form.name, players=len(names), **{f"name_{at}": it for at, it in enumerate(names, 1)})
        while self.view.asking and not self.view.wanted:
            self.do(self.view.actions[0].name)
        self.wait(0.1)

    def ask_for(self, dice):
        self.do("save_roll", dice=dice)
        self.do("roll_saved", name=dice)
        self.wait(0.1)

    def give(self, owner, *names):
        for name in names:
            self.source.pair(self.dice[name].identity.id, owner)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.source.step()
            self.table.answers(30)
            self.now += 0.1

    def move(self, motion, *names, **faces):
        for name, face in (dict.fromkeys(names) | faces).items():
            self.source.worker.run(lambda: self.radio.move(self.dice[name], motion, face))  # noqa: B023

    def land(self, **faces):
        self.move("rolling", *faces)
        self.wait(0.3)
        self.move("rolled", **faces)

    def throw(self, **faces):
        self.land(**faces)
        self.wait(0.7)

    def tray(self, state):
        self.table.views.show_device(TrayDevice(state, False))

    def camera(self, *dice, ago=0.0, reason=None):
        dice = [it if isinstance(it, Die) else Die(it) for it in dice]
        self.tray("read")
        return self.source.report(Throw(dice, "camera", not reason, reason, None, self.now - ago))


@pytest.fixture
def scene(tmp_path):
    with closing(Scene(tmp_path, 20)) as scene:
        yield scene


@pytest.fixture
def crowded(tmp_path):
    """Comet alone is connected."""
    with closing(Scene(tmp_path, 1)) as scene:
        yield scene


def test_dice_are_one_roll_once_the_last_has_stopped(scene):
    scene.move("rolling", "Birch")
    scene.throw(Amber=3)
    scene.wait(1)
    assert scene.roll is None
    scene.move("rolled", Birch=5)
    scene.wait(0.6)
    assert (scene.rolls, scene.view.last_roll.source) == ([[3, 5]], "bluetooth")


def test_a_die_that_is_knocked_on_counts_once_and_so_does_a_doubled_message(scene):
    scene.land(Amber=3, Birch=1)
    scene.land(Amber=6)
    scene.move("rolled", Amber=6)
    scene.wait(1)
    scene.move("rolled", Amber=6)
    scene.wait(1)
    assert scene.rolls == [[1, 6]]


@pytest.mark.parametrize(("tens", "units", "total"), [(70, 3, 73), (0, 10, 100), (0, 1, 1)])
def test_percentiles(scene, tens, units, total):
    scene.throw(Tens=tens, Units=units)
    assert scene.view.last_roll.total == total


@pytest.mark.parametrize(
    "motions",
    [
        ["handled", "resting"],
        ["handled", "rolled"],
        ["handled", "crooked"],
        ["rolling", "handled", "resting"],
    ],
)
def test_a_die_that_is_picked_up_or_turned_is_no_roll(scene, motions):
    for motion in motions:
        scene.move(motion, Amber=4)
        scene.wait(0.3)
    assert scene.camera(4, reason="Was that a throw?").result(5) is None
    scene.wait(7)
    assert scene.roll is None and not scene.view.notices


def test_a_crooked_die_is_asked_about_and_may_be_thrown_again_alone(scene):
    scene.ask_for("2d6")
    scene.move("rolling", "Birch")
    scene.land(Amber=3)
    scene.move("crooked", Birch=2)
    scene.wait(1)
    assert scene.roll == ([2, 3], "unsure") and "Birch landed crooked" in scene.view.waiting_roll.reason
    scene.throw(Birch=6)
    assert (scene.roll, scene.view.unused_rolls) == (([3, 6], "taken"), [])


@pytest.mark.parametrize(
    ("dice", "throws", "roll"),
    [
        ("3d6", [{"Amber": 1}, {"Birch": 2}, {"Coral": 3}], ([1, 2, 3], "taken")),
        ("2d20", [{"Comet": 4}, {"Comet": 18}], ([4, 18], "taken")),
        ("2d6", [{"Amber": 1}, {"Birch": 5, "Coral": 6}], ([5, 6], "taken")),
        ("3d6", [{"Amber": 1}, {"Amber": 5, "Birch": 6}], ([5, 6], "unsure")),
        ("3d6", [{"Amber": 1}, {"Amber": 2}], ([2], "unsure")),
        ("2d6", [{"Comet": 4}, {"Amber": 2}], ([2], "unsure")),
    ],
)
def test_a_roll_that_was_short_is_completed_by_the_dice_that_it_lacks(scene, dice, throws, roll):
    scene.ask_for(dice)
    for faces in throws:
        scene.throw(**faces)
        scene.wait(3)
    assert scene.roll == roll


def test_one_d20_thrown_twice_is_two_and_a_d20_is_no_d6(scene):
    scene.ask_for("2d20")
    scene.throw(Comet=4)
    scene.wait(1)
    scene.throw(Comet=18)
    assert scene.roll == ([4, 18], "taken")
    scene.ask_for("1d6")
    scene.throw(Comet=5)
    assert scene.roll == ([5], "unsure") and scene.view.awaiting_dice == 1
    scene.throw(Amber=2)
    assert scene.roll == ([2], "taken")


@pytest.mark.parametrize("own", [[], ["Amber"], SIXES])
def test_dice_that_are_not_thrown_again_are_kept_even_after_an_undo(scene, own):
    scene.start("five-dice", "Ann", "Bob")
    scene.give("Ann", *own)
    scene.throw(Amber=6, Birch=6, Coral=1, Dune=2, Ember=3)
    scene.move("handled", Amber=2)
    scene.move("resting", Amber=2)  # set aside, and turned over on the way
    scene.throw(Coral=6, Dune=4, Ember=4)
    assert sorted(scene.view.pool.faces) == [4, 4, 6, 6, 6]
    scene.do("undo")
    scene.wait(1)
    assert sorted(scene.view.pool.faces) == [1, 2, 3, 6, 6]
    scene.throw(Coral=5, Dune=5, Ember=1)
    scene.throw(Ember=5)
    assert sorted(scene.view.pool.faces) == [5, 5, 5, 6, 6]


def test_the_simulator_throws_what_the_game_wants(crowded):
    crowded.start("farkle", "Ann", "Bob")
    crowded.source.throw(ThrowRequest(faces=[1, 5, 2, 3, 3, 4]))
    crowded.wait(2)
    crowded.do("keep_dice", dice=[crowded.view.pool.faces.index(1)])
    crowded.source.throw(ThrowRequest(faces=[5, 2, 2, 4, 6]))
    crowded.wait(2)
    assert crowded.roll == ([2, 2, 4, 5, 6], "taken") and 1 in crowded.view.pool.faces


def test_two_players_who_throw_at_once_make_a_roll_each(scene):
    scene.give("Ann", "Comet")
    scene.give("Bob", "Nova")
    scene.throw(Comet=4, Nova=18)
    with scene.store.reading() as db:
        rolls = db.rolls.newest(scene.view.play, 5)
    assert {it.player: it.faces for it in rolls} == {"Ann": [4], "Bob": [18]}


def test_another_players_die_is_only_shown_unless_it_was_lent(scene):
    scene.start("five-dice", "Ann", "Bob", "Cy")
    scene.give("Cy", *SIXES)
    scene.throw(Amber=6, Birch=6, Coral=1, Dune=2, Ember=3)
    roll = scene.view.last_roll
    assert (roll.fate, roll.player) == ("shown", "Cy") and "Ann's throw and these are Cy's" in roll.reason
    assert scene.do("correct_roll", roll=roll.id, faces=roll.faces).last_roll.fate == "taken"


def test_toying_with_a_die_disturbs_no_roll_that_waits(scene):
    scene.start("five-dice", "Ann", "Bob")
    scene.give("Bob", "Fern")
    scene.camera(1, 2, 3, 4, 5, reason="Glare.").result(5)
    scene.wait(2)
    scene.throw(Fern=2)
    assert (scene.view.waiting_roll.reason, scene.roll) == ("Glare.", ([2], "shown"))


def test_the_next_player_may_throw_before_the_last_has_banked(scene):
    scene.start("farkle", "Ann", "Bob")
    scene.give("Bob", *SIXES)
    scene.do("roll", faces=[1, 1, 1, 2, 3, 4])
    scene.wait(0.1)
    scene.throw(**dict(zip(SIXES, [5, 5, 5, 2, 3, 4], strict=True)))
    assert scene.view.pool.faces.count(1) == 3
    view = scene.do(next(it.name for it in scene.view.actions if it.label.startswith("Bank")))
    assert scene.do("use_roll", roll=view.waiting_roll.id).last_roll.player == "Bob"


def test_everyone_throws_for_initiative_at_once(scene):
    scene.start("role-playing", "Ann", "Bob", "Cy")
    scene.give("Ann", "Comet")
    scene.give("Cy", "Nova")
    scene.source.search(True)
    scene.throw(Stray=1)
    scene.give("Bob", "Stray")
    scene.do(next(it.name for it in scene.view.actions if it.label == "Roll for initiative"))
    scene.wait(0.1)
    scene.throw(Nova=18, Comet=4, Stray=11)
    for _ in range(2):
        view = scene.do("use_roll", roll=scene.view.waiting_roll.id)
    assert [it.value for it in view.tracks if it.name == "Initiative"] == [4, 11, 18]


def test_a_throw_in_turn_replaces_one_that_was_ahead_of_it(scene):
    scene.start("farkle", "Ann", "Bob")
    scene.give("Bob", *SIXES)
    scene.do("roll", faces=[1, 1, 1, 2, 3, 4])
    scene.wait(0.1)
    scene.throw(**dict.fromkeys(SIXES, 2))
    assert scene.do(next(it.name for it in scene.view.actions if it.label.startswith("Bank"))).waiting_roll
    scene.wait(0.1)
    scene.throw(**dict.fromkeys(SIXES, 5))
    assert (scene.roll, scene.view.open_rolls) == (([5] * 6, "taken"), 0)


def test_a_die_follows_its_owner_from_play_to_play_and_is_anyones_without_them(scene):
    scene.give("bob", *SIXES)
    for names, player in [(["Bob", "Ann"], "Bob"), (["Cy", "Ann"], "Cy")]:
        scene.start("five-dice", *names)
        scene.throw(Amber=6, Birch=6, Coral=1, Dune=2, Ember=3)
        assert (scene.view.last_roll.fate, scene.view.last_roll.player) == ("taken", player)


@pytest.mark.parametrize("delay", [None, 0.1, 2.0], ids=["camera first", "together", "camera slow"])
@pytest.mark.parametrize(
    ("dice", "seen", "roll"),
    [
        ("1d6", [4], ([4], "taken")),
        ("1d6", [2], ([4], "taken")),
        ("3d6", [1, 4, 4], ([1, 4, 4], "taken")),
        ("2d6", [1, Die(2, doubt="Glare.")], ([1, 4], "taken")),
        ("2d6", [Die(1, confidence=0.99), Die(2, confidence=0.9)], ([1, 4], "unsure")),
        ("2d6", [4, Die(1, doubt="Glare.")], ([1, 4], "unsure")),
        ("2d6", [1], ([1, 4], "unsure")),
    ],
)
def test_a_die_that_the_camera_also_sees_counts_once(scene, delay, dice, seen, roll):
    scene.ask_for(dice)
    scene.tray("moving")
    scene.move("rolling", "Amber")
    scene.wait(0.5)
    reason = next((it.doubt for it in seen if isinstance(it, Die) and it.doubt), None)
    if delay:
        scene.move("rolled", Amber=4)
        scene.wait(delay)
    outcome = scene.camera(*seen, ago=delay or 0, reason=reason)
    if not delay:
        scene.wait(0.3)
        scene.move("rolled", Amber=4)
    scene.wait(4)
    outcome.result(5)
    assert (scene.roll, len(scene.rolls)) == (roll, 1)


def test_a_camera_that_is_later_still_completes_the_roll_that_was_short(scene):
    scene.ask_for("2d6")
    scene.land(Amber=4)
    scene.wait(4)
    assert scene.roll == ([4], "unsure")
    scene.camera(4, 1, ago=4)
    scene.wait(0.2)
    assert (scene.roll, scene.rolls) == (([1, 4], "taken"), [[1, 4]])


def test_the_radio_may_be_wholly_late_and_the_camera_works_alone(scene):
    scene.camera(4).result(5)
    scene.wait(0.3)
    scene.throw(Amber=4)
    scene.wait(3)
    scene.camera(4).result(5)
    assert scene.rolls == [[4], [4]] and scene.view.last_roll.source == "camera"


def test_ordinary_dice_in_the_tray_dont_join_a_die_thrown_out_of_turn(scene):
    scene.start("five-dice", "Ann", "Bob")
    scene.give("Bob", "Comet")
    scene.land(Comet=12)
    scene.camera(1, 2, 3, 4, 5)
    scene.wait(1)
    assert (scene.rolls, scene.roll[1]) == ([[12], [1, 2, 3, 4, 5]], "taken")


def test_dice_beyond_the_connections_count_through_their_adverts(crowded):
    assert (crowded.shown("Comet").link, crowded.shown("Amber").link) == ("connected", "listening")
    for _ in range(2):
        crowded.throw(Comet=11, Amber=3)
        crowded.wait(3)
    assert crowded.rolls == [[3, 11], [3, 11]]
    crowded.move("rolled", Amber=5)  # the adverts of its rolling were missed
    crowded.wait(1)
    assert crowded.roll == ([5], "unsure")


def test_a_sleeping_die_gives_up_its_connection_and_brings_back_no_old_roll(crowded):
    crowded.throw(Comet=11)
    crowded.radio.take_away(crowded.dice["Comet"])
    crowded.wait(1)
    assert (crowded.shown("Comet").link, crowded.shown("Amber").link) == ("away", "connected")
    crowded.move("rolled", Comet=2)
    crowded.radio.away.clear()
    crowded.wait(2)
    crowded.throw(Comet=7)
    assert crowded.rolls == [[11], [7]]


@pytest.mark.parametrize(("gone", "faces"), [(1, [3, 5]), (8, [3])])
def test_a_die_that_drops_out_in_mid_roll_is_asked_about(scene, gone, faces):
    scene.move("rolling", "Birch")
    scene.land(Amber=3)
    scene.radio.take_away(scene.dice["Birch"])
    scene.move("rolled", Birch=5)
    scene.wait(gone)
    scene.radio.away.clear()
    scene.wait(3)
    assert (scene.rolls, scene.shown("Birch").link) == ([faces], "connected")
    assert "Birch" in scene.view.waiting_roll.reason


def test_only_a_paired_die_counts_and_pairings_last(scene):
    stray = scene.dice["Stray"]
    scene.throw(Stray=7)
    assert not scene.view.devices.smart_dice.found
    scene.source.search(True)
    scene.throw(Stray=8)
    assert [it.name for it in scene.view.devices.smart_dice.found] == ["Stray"]
    assert (stray.blinks, scene.roll) == ([BLINKS["picked"]], None)
    scene.give("Bob", "Stray")
    scene.source.forget(scene.dice["Comet"].identity.id)
    scene.source.close()
    scene.switch_on()
    scene.throw(Stray=9, Comet=1)
    assert (scene.rolls, scene.view.last_roll.player) == ([[9]], "Bob")


def test_a_die_borrows_a_connection_to_blink(crowded):
    crowded.source.blink(crowded.dice["Kite"].identity.id)
    crowded.wait(0.5)
    assert crowded.dice["Kite"].blinks == [BLINKS["picked"]] and len(crowded.radio.connected) == 1


def test_dice_light_up_when_wanted_and_at_their_best_and_worst(scene):
    scene.ask_for("1d20")
    scene.wait(5)
    for face in (20, 11, 1):
        scene.throw(Comet=face)
    assert scene.dice["Comet"].blinks == [BLINKS["wanted"], BLINKS["best"], BLINKS["worst"]]
    assert not scene.dice["Amber"].blinks
    assert extreme([Die(0, kind="d100"), Die(10, kind="d10")]) == "best"
    assert extreme([Die(6), Die(1)]) is None


def test_a_players_die_stays_dark_on_a_monsters_turn(scene):
    scene.start("role-playing", "Ann", "Bob")
    scene.give("Ann", "Comet")
    scene.do("add_units", name="Goblin", **{"hit-points": 7, "initiative-bonus": 30})
    scene.do("go_on")
    scene.wait(1)
    for face in (2, 3):
        scene.do("roll", faces=[face], kinds=["d20"])
    for die in scene.dice.values():
        die.blinks.clear()
    scene.wait(3)
    assert (scene.view.turn, scene.dice["Comet"].blinks) == ("u1", [])
    assert scene.dice["Nova"].blinks == [BLINKS["wanted"]]


def test_a_low_battery_is_told_once(crowded):
    crowded.dice["Amber"].battery = 9
    crowded.wait(2)
    assert crowded.shown("Amber").battery == 9 and "Amber" in crowded.view.notices[0].text
    crowded.table.clear_notice(crowded.view.notices[0].id)
    crowded.wait(2)
    assert not crowded.view.notices


def test_through_the_api_with_a_backup_and_bad_requests(tmp_path):
    with start_daemon(tmp_path, smart_dice="simulated") as daemon:
        phone = Client(daemon.port).join("Ann")
        die = f"/api/smart-dice/dice/{phone.view['devices']['smart_dice']['dice'][0]['id']}"
        assert phone.send("PUT", die, {"owner": "Ann"}).status == 200
        backup = phone.get("/api/backup").body
        assert [phone.send("DELETE", die).status for _ in range(2)] == [200, 404]
        assert phone.post("/api/restore", backup).status == 200
        for bad in (
            {"faces": [7]},
            {"count": 7},
            {"dice": ["x"]},
            {"kinds": ["d7"]},
            {"count": 2, "faces": [1]},
        ):
            assert phone.post("/api/smart-dice/throw", bad).status == 422
        with phone.listen() as views:
            assert phone.post("/api/smart-dice/throw", {"kinds": ["d20"], "faces": [17]}).status == 202
            roll = views.until(lambda it: it["last_roll"])["last_roll"]
        assert (roll["faces"], roll["source"], roll["player"]) == ([17], "bluetooth", "Ann")
