DEVICES = {"pins": "mock", "display": "ssd1306"}

PIXELS = """() => {
  const pen = new OffscreenCanvas(128, 64).getContext("2d");
  pen.drawImage(document.querySelector(".oled"), 0, 0);
  return [...pen.getImageData(0, 0, 128, 64).data.filter((_, at) => at % 4 === 0)];
}"""


def test_the_panel_page_follows_the_display_s_pixels(phone):
    page, screen = phone.open("panel").page, phone.daemon.panel.screen
    page.locator("[data-press=ok]").tap()
    for _ in range(150):
        page.wait_for_timeout(100)
        is_same = bytes(page.evaluate(PIXELS)) == screen.display.picture.convert("L").tobytes()
        if is_same and screen.display.picture.getpixel((127, 10)):  # the rule under a list's title
            break
    assert (is_same, screen.page.title) == (True, "Choose a game")
