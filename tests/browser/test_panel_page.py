from playwright.sync_api import expect

DEVICES = {"pins": "mock"}


def test_the_on_screen_panel_drives_the_pins(phone):
    phone.api.do("add_counter", name="Gold", start=0)
    page = phone.open("panel").page
    expect(page.locator("[data-led=track1]")).to_have_attribute("data-glow", "on")

    page.locator("[data-press=track]").tap()
    expect(page.locator("[data-led=track2]")).to_have_attribute("data-glow", "on")
    page.locator("[data-press=plus]").press("Enter")
    expect(page.locator(".readout")).to_contain_text("Gold: 1")

    page.locator("[data-press=plus]").hover()
    page.mouse.down()
    page.wait_for_function("() => /Gold: ([3-9]|\\d\\d)/.test(document.body.textContent)")  # it repeats
    page.mouse.up()

    page.locator("[data-press=ok]").tap()
    expect(page.get_by_text("OK has nothing to do")).to_be_visible()
    phone.tap("Mute")
    expect(page.get_by_role("button", name="Unmute")).to_be_visible()
    assert [it.state for it in phone.daemon.panel.panel.factory.pin(22).states][-2:] == [0, 1]
