"""The reader's accuracy on pipped dice, beside OpenCV's stock blob detector.

    python -m tests.benchmarks.reader [FOLDER]       print the figures
    python -m tests.benchmarks.reader --check FOLDER fail if accuracy is under the floor

FOLDER holds real photos and a labels.jsonl, a line each: {"file", "source", "kind", "faces"}. The kinds are
overhead, oblique, empty, invalid (a cocked, stacked or cut-off die) and symbols. Shares are means by source.
Each overhead photo is also read spoilt in one of three ways.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import cv2
import numpy as np

from tests.benchmarks.left_out import confidence_of, left_out
from tests.support.dice_pictures import throw
from vision.photos import load_photo
from vision.reader import DiceReader
from vision.render.looks import random_light, random_look
from vision.render.tables import random_table
from vision.training.photos import chosen_labels

# A photo or two under the measured figures, because processors round differently.
FLOORS = {
    "overhead": {"exact": 0.962, "dice": 0.985, "sure": 0.865},
    "oblique": {"exact": 0.98},
}
TRAINED_ON = {"byler", "penlington", "skovy", "tomitomi"}  # two photos in three of each
HELD_OUT = {"jimthompson", "wachuuu", "xandermj"}  # never looked at while tuning
FRAME = (1280, 720)
SPOILT = {
    "pink cast": lambda image: cv2.transform(
        image, np.array([[0.8, 0, 0.1, 25], [0, 0.65, 0.1, 10], [0, 0, 1, 45]])
    ),
    "stretched": lambda image: cv2.resize(image, None, fx=1, fy=0.75, interpolation=cv2.INTER_AREA),
    "over-exposed": lambda image: cv2.convertScaleAbs(image, alpha=1.6),
}


@dataclass(frozen=True)
class Mark:
    """One photo, marked."""

    file: str
    source: str
    kind: str
    faces: list
    read: list = ()
    sure: bool = False
    trained_on: bool = False
    confidence: float = 0

    @property
    def exact(self):
        return sorted(self.read) == sorted(self.faces)

    @property
    def right(self):
        return (Counter(self.read) & Counter(self.faces)).total()

    @property
    def is_right(self):
        return self.exact and self.kind != "invalid"

    @property
    def sure_but_wrong(self):
        return self.sure and not self.is_right


def blob_reader():
    """The usual recipe: dark blobs are pips, and pips near each other are one die. It is always sure."""
    detector = cv2.SimpleBlobDetector_create()

    def read(image):
        scale = min(1, FRAME[0] / max(image.shape))
        dice = []
        for pip in detector.detect(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)):
            near = [die for die in dice if any(cv2.norm(pip.pt, p.pt) < 3.6 * pip.size for p in die)]
            dice = [die for die in dice if die not in near] + [[pip, *(p for die in near for p in die)]]
        return [len(die) for die in dice if len(die) <= 6], True, 1

    return read


def our_reader():
    reader = DiceReader()

    def read(image):
        reading = reader.read(image)
        # A pipped die that is read as another kind is wrong, whatever its number.
        return (
            [die.face if die.kind == "d6" else 0 for die in reading.dice],
            reading.sure,
            confidence_of(reading),
        )

    return read


def real_photos(folder):
    trained_on = {label.file for label in chosen_labels(folder, TRAINED_ON)}
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        if label["kind"] != "video":
            mark = Mark(label["file"], label["source"], label["kind"], label["faces"])
            yield replace(mark, trained_on=mark.file in trained_on), load_photo(folder / label["file"]).image


def with_spoilt(photos):
    """Each photo, and a copy of each overhead one as a badly set camera would give it."""
    for n, (mark, image) in enumerate(photos):
        yield mark, image
        for turn, (how, spoil) in enumerate(SPOILT.items()):
            if mark.kind == "overhead" and (n + turn) % len(SPOILT) == 0:
                yield replace(mark, kind=how), spoil(image)


def rendered_photos(count=200):
    """Any dice on any surface, from seeds that training doesn't use."""
    for seed in range(count):
        rng = np.random.default_rng([7, seed])
        faces = rng.integers(1, 7, rng.integers(1, 7)).tolist()
        look, table = replace(random_look(rng), emblem=None), random_table(rng, (640, 480))
        image, _ = throw(
            faces, rng.uniform(24, 70), look=look, table=table, light=random_light(rng), seed=seed
        )
        yield Mark(f"seed {seed}", "rendered", "overhead", faces), image


def mark_all(photos, readers):
    marks = {name: [] for name in readers}
    for mark, image in photos:
        for name, read in readers.items():
            faces, sure, confidence = read(image)
            marks[name].append(replace(mark, read=faces, sure=sure, confidence=confidence))
    return marks


def shares(marks):
    sources = defaultdict(list)
    for mark in marks:
        sources[mark.source].append(mark)

    def dice_right(group):
        dice = sum(max(len(m.read), len(m.faces)) for m in group)
        return sum(m.right for m in group) / dice if dice else 1

    return {
        "exact": mean(mean(m.exact for m in group) for group in sources.values()),
        "dice": mean(dice_right(group) for group in sources.values()),
        "sure": mean(mean(m.sure for m in group) for group in sources.values()),
    }


def groups(marks):
    for kind in "overhead", "oblique", *SPOILT, "symbols", "invalid", "empty":
        of_kind = [m for m in marks if m.kind == kind]
        yield kind, of_kind
        if kind in FLOORS and any(m.source in TRAINED_ON | HELD_OUT for m in of_kind):
            yield "  trained on", [m for m in of_kind if m.trained_on]
            yield (
                "  those sources' other photos",
                [m for m in of_kind if m.source in TRAINED_ON and not m.trained_on],
            )
            yield "  other sources", [m for m in of_kind if m.source not in TRAINED_ON]
            yield "    and held out of tuning", [m for m in of_kind if m.source in HELD_OUT]


def print_accuracy(title, marks_by_reader):
    for name, marks in marks_by_reader.items():
        print(f"\n{title + ', ' + name:34}photos   exact    dice    sure  sure but wrong")
        for label, group in groups(marks):
            if group:
                figures = "".join(f"{share:8.1%}" for share in shares(group).values())
                print(f"{label:34}{len(group):6}{figures}{sum(m.sure_but_wrong for m in group):6}")


def shortfalls(marks):
    """Every way in which these marks fail the gate."""
    wrong = [m for m in marks if m.sure_but_wrong]
    found = [f"{m.file} is {m.faces} ({m.kind}) but was surely read as {m.read}" for m in wrong]
    for kind, floors in FLOORS.items():
        of_kind = [m for m in marks if m.kind == kind]
        if not of_kind:
            found.append(f"there are no {kind} photos to measure")
            continue
        measured = shares(of_kind)
        found += [
            f"{kind} {name} is {measured[name]:.1%}, under the floor of {floor:.1%}"
            for name, floor in floors.items()
            if measured[name] < floor
        ]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--check", action="store_true", help="only the accuracy gate")
    options = parser.parse_args()
    if (options.check or options.folder) and not (
        options.folder and (options.folder / "labels.jsonl").exists()
    ):
        parser.error("give a FOLDER that holds a labels.jsonl")
    cv2.setNumThreads(1)
    if options.check:
        marks = mark_all(with_spoilt(real_photos(options.folder)), {"reader": our_reader()})
        print_accuracy("real", marks)
        raise SystemExit("\n".join(shortfalls(marks["reader"])) or 0)
    readers = {"reader": our_reader(), "stock blobs": blob_reader()}
    if options.folder:
        marks = mark_all(with_spoilt(real_photos(options.folder)), readers)
        print_accuracy("real", {**marks, "each source left out": left_out(marks["reader"])})
    print_accuracy("rendered", mark_all(rendered_photos(), readers))


if __name__ == "__main__":
    main()
