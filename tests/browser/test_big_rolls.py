"""The starters for big rolls, cups, changing decks and match play, each played through on a phone."""

from tests.support.game_files import sit_down

DEVICES = {"camera": "simulated"}


def tap_dice(phone, *dice):
    """Each is the row's colour and a face."""
    for row, face in map(str.split, dice):
        phone.top.get_by_role("group", name=f"Faces: {row}").locator(f'[data-face="{face}"]').tap()
    return phone.settle()


def test_risk_battles_with_each_sides_dice_from_its_own_phone(new_phone):
    ann, bob = new_phone().join("Ann"), new_phone().join("Bob")
    ann.start("risk-battles").do("do:new-battle", attacking=4, defending=2)
    ann.sees("Chance that 3 beat 2, throwing all their dice to the end: 65.6%").do("do:attack").check_access()
    tap_dice(bob.settle(), "white 5")
    tap_dice(ann, "red 6", "red 2", "red 1")
    tap_dice(bob.settle(), "white 4")
    version = ann.view["version"]  # the next two are sent at once
    for phone, faces, colour in ((bob, [4], "white"), (ann, [5, 1], "red")):
        dice = {"faces": faces, "colours": [colour] * len(faces)}
        assert phone.api.attempt("roll", dice, version=version).status == 200
    ann.sees("The territory is taken")
    assert (ann.tracks["attacker"], ann.tracks["defender"]) == (3, 0)


def test_zombie_dice(new_phone):
    ann, bob = sit_down(new_phone, "zombie-dice")
    ann.sees("Shotgun").check_access()
    for colour in "Green", "Red", "Green", "Yellow":
        tap_dice(ann, *[f"{colour} Brain"] * 3).sees("Chance of busting").do("do:hunt-on")
    tap_dice(ann, "Red Brain", "Green Feet", "Red Shotgun").check_access().do("do:eat-caught")
    tap_dice(bob.settle(), *["Red Shotgun"] * 3).sees("Ann wins")
    assert ann.tracks["p1.brains"] == 13


def test_modifier_deck(new_phone):
    ann, bob = sit_down(new_phone, "modifier-deck")
    ann.do("do:change-a-deck", owner="p2", change="Put in", card="Bless")
    bob.sees("Shuffled Bless into Modifiers").do("do:draw:p2").sees("Bob drew ")
    assert bob.page.locator(".card-face").inner_text() in bob.view["log"][0]["lines"][-1]
    bob.do("do:draw-for-a-monster").check_access()
    piles = {it["id"]: it["count"] for it in bob.view["piles"]}
    assert [piles[it] for it in ("modifiers.deck.p1", "modifiers.deck.p2", "monsters.deck")] == [20, 20, 19]
    assert bob.do("go_on").view["round"] == 2


def test_backgammon(new_phone):
    ann, bob = sit_down(new_phone, "backgammon", length=3)
    ann.do("do:double-to-2-stake:p1", answer="Taken").do("do:win-the-game:p1", how="Single game")
    bob.do("go_on").sees("Crawford game").sees("a match to 3").check_access().do(
        "do:win-the-game:p2", how="Backgammon"
    )
    ann.sees("Bob wins")
    assert (ann.tracks["p1.score"], ann.tracks["p2.score"]) == (2, 3)


def test_thirty_dice_are_read_in_handfuls_and_give_the_right_casualties(new_phone):
    ann = new_phone().join("Ann").start("wargame-attack").do("do:attack", attacks=30, wounds=2)
    ann.sees("Throw 30 dice, 3 or more to hit").sees("2.3 on average").check_access().taps = 0
    ann.throw(1, 2, 3, 4, 5, 6, 1, 2, 3, 4).throw(5, 6, 1, 2, 3, 4, 5, 6, 1, 2).throw(
        1, 1, 2, 2, 3, 3, 4, 4, 5, 6
    )
    ann.sees("Throw 18 dice, 4 or more to wound").throw(1, 2, 3, 4, 5, 6, 4, 5, 6).throw(
        1, 2, 3, 3, 4, 4, 5, 6, 6
    )
    ann.sees("Throw 11 dice, 4 or more to save").throw(1, 1, 2, 2, 3, 3, 3, 4, 5, 6, 6)
    assert (ann.tracks["casualties"], ann.taps) == (3, 0)
