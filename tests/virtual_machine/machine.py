"""The pretend Pi and its surroundings, as seen from inside the virtual machine. Standard library only."""

import fcntl
import json
import secrets
import struct
import subprocess
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

CODE = "MARS42"
WEBCAM = "/dev/v4l/by-id/usb-Vivid-video-index0"
DATA = "/var/lib/table-companion"
VIDIOC_S_CTRL = 0xC008561C
PLAIN_GREEN = {0xF0F000: 8, 0xF0F001: 2}  # vivid's controls for its pattern and for the text over it


def sh(command, check=True):
    done = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert not (check and done.returncode), f"{command}\n{done.stdout}"
    return done.stdout.strip()


def until(what, is_so, seconds=180):
    """The times are long because the processor may be emulated."""
    deadline = time.monotonic() + seconds
    while not (found := is_so()):
        assert time.monotonic() < deadline, f"after {seconds} s, still waiting for {what}"
        time.sleep(1)
    return found


class Table:
    """The installed service, through its API on loopback."""

    def __init__(self, code=CODE, port=8080, name="localhost"):
        self.port, self.name, self.token = port, name, ""
        self.token = self.ask("join", {"code": code})["token"]

    def ask(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Host": self.name} | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        with urlopen(
            Request(f"http://127.0.0.1:{self.port}/api/{path}", data, headers), timeout=60
        ) as answer:
            content = answer.read()
            return json.loads(content) if "json" in answer.headers.get_content_type() else content

    def device(self, name):
        return self.ask("play")["devices"][name]

    @property
    def score(self):
        return self.ask("play")["tracks"][0]["value"]

    def do(self, action, version, **args):
        move = {"id": secrets.token_hex(8), "version": version, "action": action, "args": args}
        return self.ask("actions", move)

    def add_a_point(self):
        return self.do("adjust", 0, track="score", by=1)["tracks"][0]["value"]

    def picture(self):
        """The camera's, or None if it has none yet."""
        try:
            return self.ask("tray/live")
        except HTTPError as error:
            assert error.code == 404, error
            return None


def become_a_pi():
    """A device tree, a PWM chip, and a simulated GPIO chip with the label of a Pi 4's."""
    sh("modprobe configfs")
    sh("for module in pretend_pi irq_sim gpio-sim; do insmod /board/$module.ko || exit; done")
    sh("mountpoint /sys/kernel/config || mount -t configfs none /sys/kernel/config")
    bank = Path("/sys/kernel/config/gpio-sim/header/bank")
    bank.mkdir(parents=True)
    (bank / "label").write_text("pinctrl-bcm2711")
    (bank / "num_lines").write_text("58")
    (bank.parent / "live").write_text("1")
    sh("mkdir -p /boot/firmware && echo dtparam=audio=on >/boot/firmware/config.txt")


def pin(number):
    (folder,) = Path("/sys/devices/platform/gpio-sim.0").glob(f"gpiochip*/sim_gpio{number}")
    return folder


def press(number):
    (pin(number) / "pull").write_text("pull-down")
    time.sleep(0.25)
    (pin(number) / "pull").write_text("pull-up")
    time.sleep(1)


def is_high(number):
    return (pin(number) / "value").read_text().strip() == "1"


def plug_in_webcam(number):
    """It shows an empty tray. vivid's running clock would keep the dice reader busy."""
    sh(f"modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0 vid_cap_nr={number}")
    with Path(f"/dev/video{number}").open("rb") as webcam:
        for control in PLAIN_GREEN.items():
            fcntl.ioctl(webcam, VIDIOC_S_CTRL, struct.pack("Ii", *control))


def unplug_webcam():
    sh("echo vivid.0 >/sys/bus/platform/drivers/vivid/unbind")
    until("the service to let go of it", lambda: not sh("modprobe -r vivid", check=False))


def log_writes_to_data():
    """Puts the service's data on a disk whose every write and flush is recorded on the second drive."""
    sh("modprobe -a loop dm-log-writes && truncate -s 128M /data.img")
    disk = sh("losetup --find --show /data.img")
    sh(f"dmsetup create data --table '0 {128 * 2048} log-writes {disk} /dev/vdb'")
    sh("mke2fs -q -t ext4 -b 4096 -E nodiscard /dev/mapper/data")
    sh(f"mkdir -p {DATA} && mount /dev/mapper/data {DATA}")
