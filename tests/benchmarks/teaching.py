"""Taught symbol dice on rendered tables: how often they are read, and how much the players' answers help.

    python -m tests.benchmarks.teaching

The matcher's limits were set on the dice with seeds under 24. These figures are from other seeds.
"""

from collections import Counter, defaultdict

import cv2
import numpy as np

from tests.support.symbol_dice import SymbolDie
from vision import DiceReader
from vision.crops import crop_at
from vision.reading import Doubt

SEEDS = range(100, 116)
AFTER = (0, 10, 30)  # throws
KIND = "symbols"


def teach(reader, die, faces):
    """A die that isn't found is tapped."""
    reader.forget()
    for face in faces:
        picture = die.showing(face)
        try:
            crop = reader.crop(picture)
        except ValueError:
            crop = reader.crop(picture, die.at)
        reader.teach_crop(crop, KIND, str(face))


def tally(reader, die, faces):
    found = Counter()
    for face in faces:
        reading = reader.read(die.showing(face), kinds=[KIND])
        right = [it.symbol for it in reading.dice] == [str(face)]
        found.update(throws=1, right=right, asked=not reading.sure, wrong=reading.sure and not right)
    return found


def throw_and_answer(reader, die, face):
    """As at a table, where a doubted face that a player answers for is taught as tentative."""
    picture = die.showing(face)
    dice = reader.read(picture, kinds=[KIND]).dice
    if len(dice) == 1 and dice[0].doubt in (Doubt.UNCLEAR, Doubt.UNTAUGHT, Doubt.SYMBOL):
        x, y, width, height = dice[0].box
        crop = crop_at(picture, x + width / 2, y + height / 2, dice[0].size)
        reader.teach_crop(crop, KIND, str(face), tentative=True)


def measure(reader, seed, figures):
    die, rng = SymbolDie(seed), np.random.default_rng(seed)
    teach(reader, die, die.faces[:-1])
    figures["a face that wasn't taught"] += tally(reader, die, [die.faces[-1]] * 3)
    teach(reader, die, die.faces)
    figures["at the table where it was taught"] += tally(reader, die, die.faces)
    die.move()
    for throws in range(max(AFTER) + 1):
        if throws in AFTER:
            figures[f"at another table, after {throws} throws"] += tally(reader, die, die.faces)
        throw_and_answer(reader, die, int(rng.choice(die.faces)))


def main():
    cv2.setNumThreads(1)
    reader, figures = DiceReader(), defaultdict(Counter)
    for seed in SEEDS:
        measure(reader, seed, figures)
    print(f"{'':36}throws   right   asked  sure but wrong")
    for name, it in figures.items():
        shares = "".join(f"{it[key] / it['throws']:8.1%}" for key in ("right", "asked"))
        print(f"{name:36}{it['throws']:6}{shares}{it['wrong']:6}")


if __name__ == "__main__":
    main()
