"""A fight in Role-playing, on the game master's phone and a player's."""

import tomllib

from playwright.sync_api import expect

from companion.shelf import shipped_game

PARTY = {"Ann": 31, "Bo": 18, "Cy": 24, "Di": 27}


def row(phone, who):
    return phone.page.locator(f"[data-fighter={who}]")


def press(phone, who, part):
    phone._tap(row(phone, who).locator(part))
    return phone.settle()


def send(phone, label, **values):
    """Fill in the open form. A name is free. Each digit is a tap, and so is a box that lacks the focus."""
    for name, value in values.items():
        box = phone.top.locator(f"[data-field='{name}'] .input")
        if isinstance(value, str):
            box.fill(value)
            continue
        if not box.evaluate("(it) => it === document.activeElement"):
            phone._tap(box)
        for digit in str(value):
            phone.page.keyboard.press(digit)
            phone.taps += 1
    return phone.tap(label)


def set_up(phone):
    phone.open("start").taps = 0
    phone._tap(phone.page.locator("[data-game=role-playing]"))
    phone.until(lambda view: view["game"] == "role-playing")
    phone.do("seat_players", players=4, **{f"name_{n}": name for n, name in enumerate(PARTY, 1)})
    phone.taps -= len(PARTY)
    phone.tap("Set up the party…").check_access()
    send(phone, "Add a monster…", **{f"p{n}.hit-points": it for n, it in enumerate(PARTY.values(), 1)})
    send(phone.tap("4").check_access(), "Add, then another", name="Goblin", **{"hit-points": 7})
    send(phone.tap("2"), "Add", name="Ogre", **{"hit-points": 59})
    phone.do("go_on")
    for face in (19, 12, 4, 10):
        phone.roll(face).taps += 1  # typed, as at a table with no camera
    return phone


def scrolls(phone):
    return phone.settle().page.locator("main").evaluate("(it) => it.scrollHeight - it.clientHeight")


def test_a_fight_is_set_up_in_thirty_taps_and_an_attack_takes_four(new_phone):
    phone = set_up(new_phone(size=(390, 780)).join("Max"))
    assert phone.taps <= 30
    health = [phone.tracks[f"{it}.hit-points"] for it in ("p1", "p2", "p3", "p4", "u4", "u6")]
    assert (health, phone.view["phase"], scrolls(phone)) == ([*PARTY.values(), 7, 59], "Fight", 0)
    press(phone, "u1", ".who")
    expect(phone.page.get_by_role("button", name="Damage")).to_have_count(0)  # it was for initiative
    phone.tap("Pick nobody")
    for unit in range(1, 7):
        phone.api.do("adjust", track=f"u{unit}.initiative", to=15 if unit < 5 else 8)
    while phone.view["turn"] != "p1":
        phone.api.do("go_on")
    names = ["Ann", "Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Bo", "Di", "Ogre 1", "Ogre 2", "Cy"]
    expect(phone.page.locator(".fighter .player-name b")).to_have_text(names)
    for name, dice in ("Sword", "d20+5"), ("Sword damage", "1d8+3"):
        send(press(phone, "p1", ".figures").tap("Save a roll"), "Save", name=name, dice=dice)

    phone.taps = 0
    phone.tap("Sword").roll(16).tap("Sword damage").roll(2)
    press(phone, "u1", ".who").check_access().tap("Damage 5")
    assert (phone.taps, phone.tracks["u1.hit-points"]) == (4, 2)

    press(press(phone, "u1", ".who"), "u5", ".who").tap("Half damage: 2")
    expect(row(phone, "u1")).to_contain_text("Out")
    expect(row(phone, "u5")).to_contain_text("57/59")
    press(phone, "u2", ".who").tap("Condition").tap("2").check_access().tap("Prone")
    expect(row(phone, "u2")).to_contain_text("Prone · 2 rounds")
    assert not scrolls(phone)
    phone.check_access()
    press(phone, "p2", ".figures").check_access().tap("Earlier").tap("Close")
    phone.tap("More").check_access().tap("Clear the fallen").tap("Next: Goblin 2")
    expect(phone.page.locator(".fighter .player-name b").nth(3)).to_have_text("Bo")
    phone.page.set_viewport_size({"width": 320, "height": 640})
    phone.settle().check_access()


def test_only_the_game_master_sees_hidden_figures(new_phone):
    master, ann = new_phone().join("Max"), new_phone().join("Ann")
    master.start("role-playing").do("seat_players", name_1="Ann", name_2="Bo")
    send(master.tap("Add a monster…"), "Add", name="Ogre", **{"hit-points": 59})
    press(master, "u1", ".figures").tap("I am the game master").tap("Hide its figures").tap("Close")
    expect(row(ann, "u1")).to_contain_text("Hidden")
    send(press(ann.settle(), "u1", ".who").tap("Type an amount"), "Apply", amount=9)
    expect(row(master, "u1")).to_contain_text("50/59")
    ann.sees("Ogre took 9 damage").check_access()
    master.open("table")
    expect(row(master, "u1")).to_contain_text("Hidden")


def test_hiding_the_first_monster_makes_a_game_master_and_picks_lapse_at_the_end(new_phone):
    phone = new_phone().join("Max").start("role-playing").do("seat_players", name_1="Ann", name_2="Bo")
    send(phone.tap("Add a monster…").tap("Yes"), "Add", name="Ogre", **{"hit-points": 59})
    expect(row(phone, "u1")).to_contain_text("59/59")
    press(phone, "u1", ".who").api.do("stop")
    phone.sees("Play again")


def test_a_dropped_die_is_dimmed(new_phone):
    phone = new_phone().join().start("free-table")
    phone.api.do("save_roll", dice="4d6k3")
    phone.do("roll_saved").roll(3, 6, 3, 5).check_access()
    expect(phone.page.locator(".roll .dropped .die")).to_have_attribute("aria-label", "3")


def test_the_editor_keeps_a_fight_whole_and_switches_one_on(new_phone):
    phone = new_phone().join().open("editor", "role-playing")
    before = tomllib.loads(shipped_game("role-playing").source)["fight"]
    phone._tap(phone.page.get_by_role("button", name="The fight Hit points"))
    send(phone, "Done", unit="foe").sees("It can be played").tap("Text")
    assert tomllib.loads(phone.page.locator(".game-text").input_value())["fight"] == before | {"unit": "foe"}

    phone.open("shelf").open("editor").tap("Form").tap("Add a fight").check_access().tap("Done")
    phone.sees("It can be played").tap("Put it on the shelf").sees("is on the shelf")
    assert phone.start("my-game").do("seat_players").view["fight"]["health"] == "hit-points"
