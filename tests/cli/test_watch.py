import json

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import main
from vision.simulation import SimulatedTray


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("watch") / "two throws.avi"
    tray = SimulatedTray(1, size=(512, 320))
    tray.throw(2, [2, 5])
    tray.throw(1, [6])
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (512, 320))
    frame = 0
    while tray.is_busy:
        writer.write(tray.frame_at((frame := frame + 1) / 15))
    writer.release()
    return str(path)


def watch(*args):
    return CliRunner().invoke(main, ["watch", *args])


def test_each_throw_is_a_line_of_json_on_the_videos_own_clock(video):
    rolls = [json.loads(line) for line in watch("--json", video).output.splitlines()]
    assert [(sorted(roll["faces"]), roll["sure"]) for roll in rolls] == [([2, 5], True), ([6], True)]
    assert 1 < rolls[0]["t"] < rolls[1]["t"] - 1 < 4


def test_a_doubt_is_printed_with_its_reason(video):
    first, last = watch("--dice", "2", video).output.splitlines()
    assert "unsure" not in first
    assert last.endswith("s  6  unsure: The game is waiting for 2 dice, and 1 was thrown.")


def test_what_is_no_video_gets_one_sentence(tmp_path):
    (text := tmp_path / "notes.mp4").write_text("no film")
    for source, words in (text, "not a video"), (tmp_path / "gone.mp4", "no video file"):
        result = watch(str(source))
        assert (result.exit_code, result.output.count("\n")) == (1, 1)
        assert words in result.output
