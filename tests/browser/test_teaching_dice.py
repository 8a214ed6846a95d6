from playwright.sync_api import expect

from tests.sensing.test_tray import jpeg
from tests.support.dice_pictures import picture

DEVICES = {"camera": "simulated"}


def test_a_d20_and_a_taught_symbol_die_are_thrown_in_the_demo(phone, daemon):
    page = phone.open("tray").page
    phone.api.post("/api/tray/throw", {"kinds": ["d20"], "faces": [17]})
    expect(page.locator('.tray-state .die[data-kind="d20"]')).to_have_attribute("aria-label", "17")

    phone.open("teach").check_access().tap("Teach the demo's sky die")
    for symbol in "sun", "moon":
        phone.tap(f"Lay it down showing {symbol}")
        expect(page.get_by_label("This face's name")).to_have_value(symbol)
        while daemon.tray.simulator.tray.is_busy:
            page.wait_for_timeout(100)
        phone.tap("Use the tray's camera").sees(f"Learnt {symbol}")
    expect(page.locator(".examples img")).to_have_count(2)
    phone.check_access().tap("Done").sees("Add a face")

    phone.open("tray").api.post("/api/tray/throw", {"kinds": ["sky"], "faces": [2]})
    expect(page.locator('.tray-state .die[data-kind="sky"]')).to_have_attribute("aria-label", "moon")
    assert phone.view["last_roll"]["sure"]
    expect(phone.open("play").page.locator(".roll .die img")).to_be_visible()


def test_a_photo_in_which_no_die_is_found_is_kept_for_a_tap(new_phone, tmp_path):
    (photo := tmp_path / "bare.jpg").write_bytes(jpeg(picture([])))
    phone = new_phone().join("Ana").open("teach").tap("d6")
    phone.page.get_by_label("The number that this face counts as").fill("6")
    phone.page.locator("input[type=file]").set_input_files(photo)
    phone.sees("No die can be seen").sees("tap the die in the photo")
    phone.tap("Teach the die in the middle of the picture").sees("Learnt 6")
    expect(phone.page.locator(".examples img")).to_have_count(1)
    expect(phone.page.get_by_alt_text("Your photo")).to_have_count(0)
