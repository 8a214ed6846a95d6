"""How well cards are named and tokens counted, and how quickly.

    python -m tests.benchmarks.showing [FOLDER...]          print the figures
    python -m tests.benchmarks.showing --speed              time and memory
    python -m tests.benchmarks.showing --check [FOLDER...]  fail if a fixed sample scores under its floors

A FOLDER holds cards/ or tokens/, each with real photos and a labels.jsonl. Every line has "file", "source"
and "role". Cards are `teach`, `ask` or `stranger`, with "card". Tokens are `empty`, `teach` with "kind" and
"at", or `ask` with "counts". Without one, only rendered pictures are scored. Shares are means by source.

In the figures, each source of cards is judged by the limit of risk that the other sources give. --check uses
the limit that the reader ships with.
"""

import argparse
import json
import math
import tracemalloc
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import cv2
import numpy as np

from tests.benchmarks.reader_speed import milliseconds
from tests.support import card_pictures as cards
from tests.support import token_pictures as tokens
from vision import CardReader, TokenCounter, load_photo
from vision.cards.verdict import MAX_RISK
from vision.render.cards import card_face

# For the sample that --check reads: the least shares right, and right and sure. None may be sure but wrong.
FLOORS = {
    "rendered cards": (1.0, 0.8),
    "rendered tokens": (1.0, 0.8),
    "cards": (0.97, 0.9),
    "tokens, fixed camera": (1.0, 0.9),
    "tokens, moving camera": (0.45, 0.1),
}
SAMPLE = 5  # --check reads one photo in so many
MARGIN = 0.25  # between the limit of risk and the least risky mistake
MOVING = {"chips"}  # it has an empty picture, but its camera moved
LOOK_ALIKES = ("38", "56", "68", "09", "17", "89", "35", "08", "23", "69")
COLOURS = ("red", "blue", "yellow", "white", "black")


class Mark(NamedTuple):
    group: str
    source: str
    right: bool
    sure: bool
    risk: float | None = None  # only cards have one


def mark_card(group, source, reading, name):
    return Mark(group, source, reading.name == name, reading.sure, reading.risk)


def mark_count(group, source, reading, counts):
    return Mark(group, source, +Counter(reading.counts) == +Counter(counts), reading.sure)


def rendered_cards(count):
    """One card in four is left untaught."""
    pairs = {f"{d}-{n}": card_face(d, n, 0.04) for d, pair in enumerate(LOOK_ALIKES * 2, 100) for n in pair}
    decks = {
        "varied, tray": (cards.varied_deck(count, 200), cards.in_tray, cards.in_tray),
        "varied, tray then phone": (cards.varied_deck(count, 300), cards.in_tray, cards.by_phone),
        "varied, other table and light": (cards.varied_deck(count, 600), cards.by_phone, cards.far_from_home),
        "numbers 5% tall, phone": (cards.numbered_deck(count, 0.05, 6), cards.by_phone, cards.by_phone),
        "numbers 3% tall, tray": (cards.numbered_deck(count, 0.03, 7), cards.in_tray, cards.in_tray),
        "twins by a 4% digit, tray": (dict(list(pairs.items())[:count]), cards.in_tray, cards.in_tray),
    }
    for source, (deck, teaching, asking) in decks.items():
        rng, reader = np.random.default_rng(11), CardReader()
        strangers = list(deck)[3::4]
        for name in (name for name in deck if name not in strangers):
            reader.teach(teaching(rng, deck[name]), name)
        for name, face in deck.items():
            group = "rendered cards, untaught" if name in strangers else "rendered cards"
            yield mark_card(group, source, reader.read(asking(rng, face)), name)


def rendered_tokens(count):
    """Handfuls of up to 25; then some with a stack, and some with an untaught piece."""
    for shape, felt in ("cube", tokens.GREEN), ("meeple", (110, 115, 120)), ("disc", (60, 50, 120)):
        rng, kinds = np.random.default_rng(12), [(shape, colour) for colour in COLOURS]
        counter = tokens.counter_for(rng, kinds, felt)
        for turn in range(count):
            pieces = tokens.handful(rng, kinds, int(rng.integers(1, 26)))
            first, *rest = pieces
            cases = {"rendered tokens": pieces}
            if turn % 2:
                cases["rendered tokens, untaught"] = [replace(first, colour="orange"), *rest]
            else:
                on_top = replace(first, x=first.x + 0.4 * first.size, degrees=first.degrees + 30, level=1)
                cases["rendered tokens, stacked"] = [*pieces, on_top]
            for group, shown in cases.items():
                reading = counter.read(tokens.with_pieces(rng, shown, felt))
                yield mark_count(group, f"{shape}s", reading, Counter(map(tokens.name_of, shown)))


def sources(folder):
    """Each source's rows by role."""
    found = defaultdict(lambda: defaultdict(list))
    for line in (folder / "labels.jsonl").read_text().splitlines():
        row = json.loads(line)
        found[row["source"]][row["role"]].append(row | {"file": folder / row["file"]})
    return found.items()


def image_of(row):
    return load_photo(row["file"]).image


def real_cards(folder, every):
    """Every third photo is also read as if it had been taken in other light."""
    for source, rows in sources(folder):
        rng, reader = np.random.default_rng(14), CardReader()
        for row in rows["teach"]:
            reader.teach(image_of(row), row["card"])
        for role, group in ("ask", "cards"), ("stranger", "cards, untaught"):
            for number, row in enumerate(rows[role][::every]):
                yield mark_card(group, source, reader.read(image := image_of(row)), row["card"])
                if number % 3 == 2:
                    relit = cards.in_other_light(rng, image)
                    yield mark_card(f"{group}, relit", source, reader.read(relit), row["card"])


def limit_from(marks):
    """The most risk that could be taken with none of these sure but wrong, less a margin."""
    return min((it.risk for it in marks if it.risk is not None and not it.right), default=math.inf) - MARGIN


def left_out(marks):
    """The same marks, each card's sure or not by a limit that its own source had no part in."""
    real = [it for it in marks if not it.group.startswith("rendered")] or marks
    limits = {name: limit_from(it for it in real if it.source != name) for name in grouped(marks, "source")}
    return [it if it.risk is None else it._replace(sure=it.risk < limits[it.source]) for it in marks]


def real_tokens(folder, every):
    for source, rows in sources(folder):
        is_fixed = rows["empty"] and source not in MOVING
        cases = {f"tokens, {'fixed' if is_fixed else 'moving'} camera": rows["teach"]}
        for group, taught in (cases | {"tokens, one kind untaught": rows["teach"][1:]}).items():
            counter = TokenCounter()
            for row in rows["empty"]:
                counter.learn_empty(image_of(row))
            for row in taught:
                counter.teach(image_of(row), row["kind"], tuple(row["at"]))
            for row in rows["ask"][::every]:
                yield mark_count(group, source, counter.read(image_of(row)), row["counts"])


def grouped(marks, key):
    groups = defaultdict(list)
    for mark in marks:
        groups[getattr(mark, key)].append(mark)
    return groups


def figures(marks):
    """The shares right, and right and sure; and how many were sure but wrong."""
    by_source = grouped(marks, "source").values()
    right = mean(mean(it.right for it in group) for group in by_source)
    sure = mean(mean(it.right and it.sure for it in group) for group in by_source)
    return right, sure, sum(it.sure and not it.right for it in marks)


def shortfalls(marks, expected):
    """Every way in which these marks fail the gate. `expected` names the groups that must be there."""
    groups = grouped(marks, "group")
    found = [f"{name}: nothing was measured" for name in expected if name not in groups]
    for name, group in groups.items():
        right, sure, wrong = figures(group)
        found += [f"{name}: {wrong} sure but wrong"] if wrong else []
        for what, share, floor in zip(
            ("right", "sure"), (right, sure), FLOORS.get(name, (0, 0)), strict=True
        ):
            found += [f"{name}: {share:.1%} {what}, under the floor of {floor:.1%}"] if share < floor else []
    return found


def print_figures(marks):
    print(f"{'':32}pictures   right    sure  sure but wrong")
    for name, group in grouped(marks, "group").items():
        for label, some in [(name, group), *((f"  {k}", it) for k, it in grouped(group, "source").items())]:
            right, sure, wrong = figures(some)
            print(f"{label:32}{len(some):8}{right:8.1%}{sure:8.1%}{wrong:6}")


def print_speed():
    """Processor time for a 1280 x 720 frame, on one thread."""
    blobs = cv2.SimpleBlobDetector_create()
    for title, deck in (
        ("varied", cards.varied_deck(500)),
        ("differing by a number", cards.numbered_deck(500, 0.05)),
    ):
        rng, reader, faces = np.random.default_rng(13), CardReader(), list(deck.items())
        taught = []
        for first, count in (0, 50), (50, 500):
            taught += [(reader.teach(face, name), name) for name, face in faces[first:count]]
            frames = [cards.in_tray(rng, face) for _, face in faces[: count : count // 5]]
            stock, ours = (
                mean(milliseconds(f, it, runs=3) for it in frames) for f in (blobs.detect, reader.read)
            )
            print(f"{count} cards, {title}: {ours:.0f} ms; blobs {stock:.0f} ms; {ours / stock:.1f}x")
        tracemalloc.start()
        again = CardReader()
        for picture, name in taught:
            again.add(picture, name)
        held = tracemalloc.get_traced_memory()[0] + sum(len(picture.jpeg) for picture, _ in taught)
        tracemalloc.stop()
        print(f"500 cards, {title}: {held / 1e6:.0f} MB held")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--check", action="store_true", help="only the accuracy gate")
    parser.add_argument("--speed", action="store_true", help="only time and memory")
    options = parser.parse_args()
    parts = [it.parent for folder in options.folders for it in sorted(folder.glob("*/labels.jsonl"))]
    if options.folders and not {"cards", "tokens"} <= {part.name for part in parts}:
        parser.error("give FOLDERs that hold cards/labels.jsonl and tokens/labels.jsonl")
    cv2.setNumThreads(1)
    if options.speed:
        return print_speed()
    every = SAMPLE if options.check else 1
    marks = [*rendered_cards(4 if options.check else 32), *rendered_tokens(2 if options.check else 24)]
    for part in parts:
        if score := {"cards": real_cards, "tokens": real_tokens}.get(part.name):
            marks += score(part, every)
    print_figures(marks if options.check else left_out(marks))
    print(f"All these cards give a limit of risk of {limit_from(marks):.2f}. The reader's is {MAX_RISK}.")
    expected = [name for name in FLOORS if parts or name.startswith("rendered")]
    raise SystemExit((options.check and "\n".join(shortfalls(marks, expected))) or 0)


if __name__ == "__main__":
    main()
