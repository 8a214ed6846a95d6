"""The reader's accuracy on numbered dice and on taught symbol dice.

    python -m tests.benchmarks.kinds [FOLDER...]        print the figures
    python -m tests.benchmarks.kinds --check FOLDER...  fail if any is under its floor

A FOLDER holds numbered/ and symbols/, each with real photos and a labels.jsonl, a line each:
{"file", "source", "kind", "dice": [{"sides", "face"}]}, or
{"file", "source", "role", "dice": [{"die", "symbol"}]} where the role is teach or ask.
Shares are means by source, with the sources of under ten photos as one.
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
from tests.support.dice_pictures import mixed_throw
from vision import DiceReader, TraySetup, load_photo
from vision.kinds import FACES, KINDS
from vision.render.looks import random_light, random_look
from vision.render.tables import random_table
from vision.rolls import RollDetector

# A photo or two under the measured figures, because processors round differently.
FLOORS = {
    "overhead": {"dice": 0.96},
    "overhead, kinds told": {"dice": 0.97, "sure": 0.84},
    "oblique": {"dice": 0.93},
    "ornate, kinds told": {"dice": 0.76},
    "symbols": {"dice": 0.94, "sure": 0.77},
}
MAX_SURE_BUT_WRONG = 1
TRAINED_ON = {"lurig", "imac_faces", "imac_tray"}  # other photos of the same dice were
FIXED_CAMERAS = {"dicecam", "realdice"}  # each throws one d20
POOLED_UNDER = 10


@dataclass(frozen=True)
class Score:
    """One photo, read once. `truth` and `read` count each kind and face."""

    file: str
    source: str
    group: str
    truth: Counter
    read: Counter
    sure: bool
    confidence: float

    @property
    def is_right(self):
        return self.read == self.truth

    @property
    def sure_but_wrong(self):
        return self.sure and not self.is_right


def labels(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]


def told_and_not(reader, image, file, source, group, dice, wanted=None):
    for name, kinds in (group, None), (f"{group}, kinds told", sorted({kind for kind, _ in dice})):
        if wanted and name not in wanted:
            continue
        reading = reader.read(image, kinds=kinds)
        read = Counter((die.kind, die.face) for die in reading.dice)
        yield Score(file, source, name, Counter(dice), read, reading.sure, confidence_of(reading))


def numbered(folder, wanted=None):
    reader = DiceReader()
    for label in labels(folder):
        image, dice = (
            load_photo(folder / label["file"]).image,
            [(f"d{d['sides']}", d["face"]) for d in label["dice"]],
        )
        yield from told_and_not(reader, image, label["file"], label["source"], label["kind"], dice, wanted)


def with_camera_learnt(folder):
    """One camera's photos in turn, as at a table whose players answer when they are asked."""
    reader, detectors = DiceReader(), defaultdict(lambda: RollDetector(reader))
    for label in (label for label in labels(folder) if label["source"] in FIXED_CAMERAS):
        (die,), detector = label["dice"], detectors[label["source"]]
        truth, setup = (f"d{die['sides']}", die["face"]), TraySetup(tops=detector.tops)
        reading = reader.read(load_photo(folder / label["file"]).image, setup, [truth[0]])
        for seen in reading.dice:
            detector.learn_top(seen, seen.face if reading.sure else die["face"])
        read, group = Counter((it.kind, it.face) for it in reading.dice), "fixed camera, learning its tilt"
        yield Score(
            label["file"],
            label["source"],
            group,
            Counter([truth]),
            read,
            reading.sure,
            confidence_of(reading),
        )


def symbols(folder):
    """Each source's dice are taught to a new reader, from one photo a face."""
    readers, taught = defaultdict(DiceReader), set()
    for label in sorted(labels(folder), key=lambda label: label["role"] == "ask"):
        image, reader = load_photo(folder / label["file"]).image, readers[label["source"]]
        truth = Counter((die.get("die"), die["symbol"]) for die in label["dice"])
        if label["role"] == "teach":
            reader.teach(image, *next(iter(truth)))
            taught |= set(truth)
            continue
        reading = reader.read(image, kinds=reader.taught_kinds)
        read = Counter((die.kind, die.symbol) for die in reading.dice)
        group = "symbols" if set(truth) <= taught else "symbols, some untaught"
        yield Score(label["file"], label["source"], group, truth, read, reading.sure, confidence_of(reading))


def rendered(count=100):
    """One to four dice of any kinds on any surface, in a font and from seeds that training hardly uses."""
    reader = DiceReader()
    for seed in range(count):
        rng = np.random.default_rng([8, seed])
        dice = [
            (kind, int(rng.choice(FACES[kind]))) for kind in rng.choice(KINDS, rng.integers(1, 5)).tolist()
        ]
        look, table = replace(random_look(rng), emblem=None), random_table(rng, (640, 480))
        image = mixed_throw(
            dice, rng.uniform(45, 80), look=look, table=table, light=random_light(rng), seed=seed
        )
        yield from told_and_not(reader, image, f"seed {seed}", "rendered", "rendered", dice)


def shares(scores):
    sizes, sources = Counter(score.source for score in scores), defaultdict(list)
    for score in scores:
        sources[score.source if sizes[score.source] >= POOLED_UNDER else ""].append(score)

    def dice_right(group):
        return sum((s.read & s.truth).total() for s in group) / sum(
            max(s.read.total(), s.truth.total()) for s in group
        )

    return {
        "exact": mean(mean(s.read == s.truth for s in group) for group in sources.values()),
        "dice": mean(dice_right(group) for group in sources.values()),
        "sure": mean(mean(s.sure and s.read == s.truth for s in group) for group in sources.values()),
    }


def print_accuracy(scores):
    print(f"{'':34}photos   exact    dice    sure  sure but wrong")
    # A wrong numeral and a wrong symbol are told by different limits.
    parts = ([s for s in scores if s.group.startswith("symbols") == taught] for taught in (False, True))
    judged = [score for part in parts for score in left_out(part)]
    for name in sorted({score.group for score in scores}):
        group = [score for score in scores if score.group == name]
        for label, part in (
            (name, group),
            ("  sources not trained on", [s for s in group if s.source not in TRAINED_ON]),
            ("  those, each left out", [s for s in judged if s.group == name and s.source not in TRAINED_ON]),
        ):
            if part:
                figures = "".join(f"{share:8.1%}" for share in shares(part).values())
                print(f"{label:34}{len(part):6}{figures}{sum(s.sure_but_wrong for s in part):6}")


def shortfalls(scores):
    """Every way in which these scores fail the gate."""
    wrong = sorted({score.file for score in scores if score.sure_but_wrong})
    found = [f"sure but wrong: {', '.join(wrong)}"] * (len(wrong) > MAX_SURE_BUT_WRONG)
    for name, floors in FLOORS.items():
        group = [score for score in scores if score.group == name]
        measured = shares(group) if group else dict.fromkeys(floors, 0)
        found += [
            f"{name}: {figure} is {measured[figure]:.1%}, under the floor of {floor:.1%}"
            for figure, floor in floors.items()
            if measured[figure] < floor
        ]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--check", action="store_true", help="only the accuracy gate")
    options = parser.parse_args()
    if options.check and not options.folders:
        parser.error("give a FOLDER that holds numbered/ and symbols/")
    cv2.setNumThreads(1)
    scores = []
    for folder in options.folders:
        scores += numbered(folder / "numbered", FLOORS if options.check else None)
        scores += [*with_camera_learnt(folder / "numbered"), *symbols(folder / "symbols")]
    print_accuracy(scores if options.check else [*scores, *rendered()])
    raise SystemExit(("\n".join(shortfalls(scores)) if options.check else "") or 0)


if __name__ == "__main__":
    main()
