from tests.support.browser import secure_address

# Headless Chromium has no screen to keep on, and refuses every lock.
LOCKS = """window.locks = [];
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => { lock.released = true; } };
  return locks.push(lock) && lock;
};"""


def test_a_phone_moves_there_with_its_seat_and_table_view_stays_awake(new_phone, daemon):
    phone = new_phone(ignore_https_errors=True)
    page = phone.page
    page.add_init_script(LOCKS)
    page.goto(f"{phone.address}/#code={daemon.auth.code}")
    page.get_by_label("Your name").fill("Ana")
    page.keyboard.press("Enter")
    phone.sees("What are you playing?").start("good-little-martian").tap("Earth")
    before = phone.api.get("/api/phone").json

    phone.open("settings").tap("Large").check_access()
    page.get_by_role("link", name="Use the secure address").click()
    page.wait_for_url(f"{secure_address(daemon)}/#/play")
    phone.sees("Good Little Martian").settle()
    assert page.evaluate("[isSecureContext, document.documentElement.dataset.text]") == [True, "large"]
    assert phone.api.get("/api/phone").json == before
    assert len(phone.api.get("/api/phones").json["phones"]) == 1

    def locks():
        return page.evaluate("locks.map((it) => !it.released)")

    phone.open("table")
    assert locks() == [True]
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert locks() == [False, True]
    phone.open("play")
    assert locks() == [False, False]
