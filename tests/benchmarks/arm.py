"""Reads the same rendered dice here and on a Pi's processors under qemu, with Bookworm's Python and numpy.

python -m tests.benchmarks.arm FOLDER

It needs root, debootstrap, qemu-user-static and the network. FOLDER keeps the downloads for the next run.
"""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import cv2

from tests.support.dice_pictures import mixed_throw
from vision.simulation.box import SYMBOL_DIE, SYMBOLS

ROOT = Path(__file__).resolve().parents[2]
PROCESSORS = {"cortex-a53": "0xd03", "cortex-a72": "0xd08"}  # of a Zero 2 W or Pi 3, and of a Pi 4
CORE = """processor\t: {number}
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: {part}
CPU revision\t: 3

"""
TAUGHT = ("moon", "star")
THROWS = [
    [("d6", 2), ("d6", 5), ("d6", 6)],
    [("d8", 7), ("d20", 17), ("d12", 11)],
    [(SYMBOL_DIE, SYMBOLS.index("star") + 1), ("d6", 3), (SYMBOL_DIE, SYMBOLS.index("moon") + 1)],
]
READER = """
import json, sys
from pathlib import Path
import cv2, numpy
from vision import DiceReader
from vision.features import Features
from vision.network import onnxruntime

pictures, reader = Path(sys.argv[1]), DiceReader()
for face in sorted(pictures.glob("face-*.png")):
    reader.teach(cv2.imread(str(face)), "sky", face.stem.removeprefix("face-"))
throws = [cv2.imread(str(it)) for it in sorted(pictures.glob("throw-*.png"))]
readings = [reader.read(it) for it in throws]
features = Features().maps([throws[-1][56:184, 64:192]]).coarse
print(json.dumps({
    "versions": ", ".join(f"{it.__name__} {it.__version__}" for it in (numpy, onnxruntime)),
    "readings": [[it.sure, *(f"{die.kind} {die.symbol or die.face}" for die in it.dice)] for it in readings],
    "confidences": [die.confidence for it in readings for die in it.dice],
    "features": features.ravel().tolist(),
}))
"""


def fetch_arm_system(root):
    """Unpacked and never configured, which is enough for Python."""
    fetch = ["debootstrap", "--arch=arm64", "--variant=minbase", "--include=python3-numpy", "--download-only"]
    subprocess.run([*fetch, "bookworm", root], check=True, stdout=subprocess.DEVNULL)
    for package in (root / "var/cache/apt/archives").glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)


def fetch_wheels(target):
    """Every dependency must have an arm64 wheel. numpy's is deleted, since a Pi uses apt's."""
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    platforms = [f"--platform=manylinux{it}_aarch64" for it in ("_2_34", "_2_28", "2014")]
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--upgrade",
        "--no-warn-conflicts",
        "--only-binary=:all:",
    ]
    subprocess.run(
        [*pip, "--python-version=3.11", *platforms, "-t", target, *needs, "numpy==1.24.2"], check=True
    )
    subprocess.run(["rm", "-r", *target.glob("numpy*")], check=True)


def draw(pictures):
    pictures.mkdir(parents=True, exist_ok=True)
    for symbol in TAUGHT:
        face = mixed_throw([(SYMBOL_DIE, SYMBOLS.index(symbol) + 1)], size=(280, 240))
        cv2.imwrite(str(pictures / f"face-{symbol}.png"), face)
    for number, dice in enumerate(THROWS):
        cv2.imwrite(
            str(pictures / f"throw-{number}.png"), mixed_throw(dice, size=(520, 240), seed=number + 1)
        )


def read(pictures, *python):
    return json.loads(subprocess.check_output([*python, "-c", READER, pictures], cwd=ROOT))


def emulated(folder, processor):
    libraries = ":".join(f"{folder}/root/usr/lib/aarch64-linux-gnu/{it}" for it in ("blas", "lapack"))
    settings = ["-E", f"LD_LIBRARY_PATH={libraries}", "-E", f"PYTHONPATH={folder}/wheels"]
    root = folder / "root"
    # ONNX Runtime chooses its instructions by this file, and qemu would show it the host's.
    cores = (CORE.format(number=it, part=PROCESSORS[processor]) for it in range(os.cpu_count()))
    (root / "proc/cpuinfo").write_text("".join(cores))
    return ["qemu-aarch64-static", "-cpu", processor, "-L", root, *settings, root / "usr/bin/python3"]


def largest_gap(here, there, key):
    return max(abs(a - b) for a, b in zip(here[key], there[key], strict=True))


def main(folder):
    if not (folder / "root/usr/bin/python3").exists():
        fetch_arm_system(folder / "root")
    fetch_wheels(folder / "wheels")
    draw(pictures := folder / "pictures")
    here = read(pictures, sys.executable)
    print(f"Here, with {here['versions']}: {here['readings']}")
    for processor in PROCESSORS:
        there = read(pictures, *emulated(folder, processor))
        assert there["readings"] == here["readings"], f"{processor} read {there['readings']}"
        confidence, feature = (largest_gap(here, there, key) for key in ("confidences", "features"))
        print(f"On {processor}, with {there['versions']}: the same readings.")
        print(f"  Confidences differ by up to {confidence:.4f}.")
        print(f"  The int8 network's features differ by up to {feature:.3f} of {max(here['features']):.1f}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
