import json
import os

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.dice_pictures import lying, picture, throw


def save(path, image, kind=".jpg"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(kind, image)[1].tobytes())
    return str(path)


def run(*arguments):
    return CliRunner().invoke(main, ["read", *map(str, arguments)], catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def three_five():
    return throw([3, 5])[0]


def test_says_what_it_read(tmp_path, three_five):
    files = save(tmp_path / "a.jpg", three_five), save(tmp_path / "b.jpg", picture([]))
    result = run(*files)
    assert (result.exit_code, result.stdout) == (0, f"{files[0]}: white 3, white 5\n{files[1]}: no dice\n")


def test_says_why_it_is_unsure(tmp_path):
    result = run(save(tmp_path / "a.jpg", picture([lying(5, 4, 240)])))
    assert result.stdout.endswith("? (unsure) A die is partly out of the picture.\n")


def test_json_gives_boxes_in_the_pixels_of_a_large_original(tmp_path):
    image = cv2.resize(picture([lying(4, 400, 200)]), None, fx=5, fy=5)
    (result,) = objects(run("--json", save(tmp_path / "big.jpg", image)))
    (die,) = result["dice"]
    x, y, width, height = die["box"]
    assert (die["face"], die["colour"], len(die["pips"]), result["sure"]) == (4, "white", 4, True)
    assert (x + width / 2, y + height / 2) == pytest.approx((2000, 1000), abs=25)
    assert result["ms"] > 0


def test_a_bad_file_is_reported_and_the_rest_are_read(tmp_path, three_five):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "bare").mkdir()
    files = [tmp_path / "empty.jpg", tmp_path / "gone.jpg", tmp_path / "bare", tmp_path / ("long" * 99)]
    result = run("--json", *files, save(tmp_path / "good.jpg", three_five))
    assert result.exit_code == 1
    assert [set(line) for line in objects(result)[:4]] == [{"file", "error"}] * 4
    assert [die["face"] for die in objects(result)[4]["dice"]] == [3, 5]


@pytest.mark.parametrize(
    "name", ["kości 🎲.png", "no extension", "a%d[1].txt", os.fsdecode(b"caf\xe9.jpg")], ids=ascii
)
def test_any_name_will_do_and_is_given_back_as_typed(tmp_path, three_five, name):
    save(tmp_path / name, three_five)
    given = f"{tmp_path}/./{name}"
    (result,) = objects(run("--json", "--annotate", tmp_path / "marked", given))
    assert (result["file"], len(result["dice"])) == (given, 2)
    assert "white 3, white 5" in run(given).stdout


def test_a_folder_is_read_in_order_without_its_other_files(tmp_path, three_five):
    photos = [save(tmp_path / name, three_five) for name in ("a.JPG", "b.png", "more/c.webp")]
    (tmp_path / "notes.txt").touch()
    (tmp_path / "._a.JPG").touch()
    assert [line["file"] for line in objects(run("--json", tmp_path))] == photos


def test_marked_copies_replace_nothing(tmp_path, three_five):
    photo = tmp_path / "a.jpg"
    save(photo, three_five)
    before = photo.read_bytes()
    run("--annotate", tmp_path, photo, save(tmp_path / "more/a.png", three_five, ".png"))
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == ["a-2.jpg", "a-3.jpg", "a.jpg"]
    assert photo.read_bytes() == before != (tmp_path / "a-2.jpg").read_bytes()


def test_a_folder_that_cannot_be_made_is_named(tmp_path, three_five):
    photo = save(tmp_path / "a.jpg", three_five)
    result = run("--annotate", f"{photo}/marked", photo)
    assert (result.exit_code, "can't be made" in result.stderr) == (2, True)
