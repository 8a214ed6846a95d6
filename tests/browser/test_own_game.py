"""A game file goes from a phone to the shelf, and is played."""

from tests.support.game_files import NIGHT_WATCH


def upload(phone, text):
    file = {"name": "night-watch.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    phone.page.locator("main input[type=file]").set_input_files(file)


def test_the_tutorials_game_is_mended_uploaded_and_won(phone):
    upload(phone.open("shelf"), NIGHT_WATCH.replace("1 Wood", "1 Wod"))
    phone.sees("There is no track 'Wod'. Did you mean 'Wood'?").page.keyboard.press("Escape")
    upload(phone, NIGHT_WATCH)
    phone.sees("Night Watch is on the shelf").start("night-watch").do("seat_players", players=1)
    phone.sees("11 in 36 (31%)").check_access()
    for _ in range(5):
        phone.roll(6, 2).do("do:feed-the-fire").do("do:feed-the-fire").do("go_on")
    phone.sees("The sun comes up.")
    assert (phone.view["status"], phone.taps) == ("won", 2 + 5 * 3)


def test_a_free_table_is_saved_and_started_again(phone):
    phone.api.do("add_counter", name="<b>Gold</b>", start=4)
    phone.api.do("add_deck", name="Farm", kind="digital", cards="Sheep x2")
    assert phone.api.post("/api/play/save-as-game", {"name": "Ферма"}).status == 201
    phone.start("ферма").sees("<b>Gold</b>").do("do:draw-from-farm").do("play:farm:p1", card="Sheep")
    assert (phone.tracks, phone.taps) == ({"score": 0, "b-gold-b": 4}, 2)
    phone.sees("Discarded Sheep")
