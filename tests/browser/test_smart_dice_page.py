from playwright.sync_api import expect

DEVICES = {"smart_dice": "simulated"}


def test_a_die_is_paired_given_away_thrown_and_forgotten(phone):
    page = phone.open("smart-dice").page

    def tap(*names):
        for name in names:
            phone.top.get_by_role("button", name=name).last.tap()

    tap("Pair dice", "Roll a new die", "Pair Stray", "Done", "Stray")
    phone.top.get_by_role("radio", name="Ana").tap()
    phone.sees("d20 · Ana").check_access()
    tap("Throw")
    roll = phone.until(lambda view: view["last_roll"]).view["last_roll"]
    assert (roll["source"], roll["player"]) == ("bluetooth", "Ana")
    tap("Stray", "Forget")
    expect(page.get_by_text("Stray")).to_have_count(0)
