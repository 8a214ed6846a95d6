"""A phone as the camera, from its code to a roll on another phone."""

from contextlib import closing

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import launch
from tests.support.camera_phone import FPS, camera_flags, go_on, save_film, scan_camera_code
from tests.support.phone import Phone
from vision.simulation import SimulatedTray

DEVICES = {"camera": "phone"}
_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_NOTE_FORMS = """new MutationObserver(() => { window.sawForm ||= Boolean(document.querySelector("form")); })
  .observe(document, { childList: true, subtree: true })"""
_PACED = """async ([changes, delay]) => {
  const pacing = new (await import("/static/js/camera/pacing.js")).Pacing();
  const [sent, due] = [[], []];
  changes.forEach((change, frame) => {
    const time = 1e6 + 66 * frame;
    while (due[0]?.taken + delay <= time) pacing.done(due.shift(), 6000, false);
    const stamps = pacing.next(time, change);
    due.push(...stamps);
    sent.push(...stamps.map(({ part, still }) => [frame, part, still ? (still - 1e6) / 66 : null]));
  });
  return sent;
}"""


@pytest.fixture
def filming(browser, tmp_path):
    """A browser whose camera shows a 2 and a 6 being thrown, again and again."""
    tray = SimulatedTray(1, (640, 400))
    film = [tray.frame_at(0)] * FPS
    tray.throw(2, [2, 6])
    film += [tray.frame_at(number / FPS) for number in range(1, 4 * FPS)]
    with closing(
        launch(browser.browser_type, *camera_flags(save_film(film, tmp_path / "film.mjpeg")))
    ) as opened:
        yield opened


def says(words):
    return lambda view: words in str(view["devices"]["camera"])


def test_a_scanned_phone_watches_the_tray_pauses_and_gives_way(filming, daemon, phone):
    phone.open("start").tap("Use a phone as the dice camera")
    expect(phone.page.get_by_alt_text("The QR code that makes a phone the camera")).to_be_visible()
    expect(phone.page.get_by_role("button", name="Mark")).to_have_count(0)
    phone.check_access()
    with (
        closing(Phone(filming, daemon, secure=True)) as spare,
        closing(Phone(filming, daemon, secure=True)) as other,
    ):
        scan_camera_code(spare, phone.api).check_access()
        expect(spare.page.get_by_role("img", name="Tap “Advanced”")).to_be_visible()
        spare.context.add_init_script(_NOTE_FORMS)
        go_on(spare).sees("The table knows this camera as Phone 2")
        assert not spare.page.evaluate("window.sawForm")
        assert (spare.taps, spare.page.url.startswith("https://companion.local")) == (1, True)
        phone.sees("Phone 2 is the camera").until(lambda view: view["last_roll"])
        assert sorted(phone.view["last_roll"]["faces"]) == [2, 6]
        for screen in phone, spare:
            expect(screen.page.locator(".tray-state .die")).to_have_count(2)
        assert phone.api.get("/api/roster").json["names"] == ["Ana"]

        spare.page.evaluate(_HIDE, True)
        phone.sees("The camera page on Phone 2 is hidden")
        spare.page.evaluate(_HIDE, False)
        phone.until(says("'ok'"))
        phone.api.send("PUT", "/api/tray/setup/area", {"area": [0.1, 0.1, 0.8, 0.8]})
        spare.page.locator("video").tap()
        expect(spare.page.locator(".outline")).to_be_visible()
        spare.check_access().tap("Dim now").sees("Tap to brighten")

        go_on(scan_camera_code(other, phone.api)).sees("Phone 2 is watching the tray")
        other.tap("Use this phone instead")
        spare.sees("Phone 3 is watching the tray")
        other.tap("Stop")
        phone.sees("Phone 3 has stopped watching")
        spare.sees("Nothing is watching the tray now")


def test_a_still_tray_costs_little_and_a_slow_network_drops_frames(phone):
    hour = ["moving"] + ["none"] * 54_000
    sent = phone.page.evaluate(_PACED, [[*hour, "moving"], 20])
    assert [frame for frame, part, _ in sent if part == "detail"] == [1, 2]
    assert (6000 * len(sent) / 3600 < 10_000, sent[-1]) == (True, [54_001, "small", 54_000])

    slow = phone.page.evaluate(_PACED, [["moving"] * 20, 1000])
    assert [frame for frame, _, _ in slow] == [0, 1, 2, 3, 16, 17, 18, 19]


def test_the_marked_tray_is_turned_back_to_the_phone_s_own_picture(phone):
    turn = """async ([area, degrees]) =>
      (await import("/static/js/camera/marked-tray.js")).turnedBack(area, degrees)"""
    picture = np.zeros((8, 8))
    picture[1:3, 2:7] = 1
    for degrees in 0, 90, 180, 270:
        area = [it / 8 for it in cv2.boundingRect(np.rot90(picture, -degrees // 90).astype(np.uint8))]
        assert phone.page.evaluate(turn, [area, degrees]) == [2 / 8, 1 / 8, 5 / 8, 2 / 8]
