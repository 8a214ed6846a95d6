"""A machine that starts from a card, as seen from outside: its power, its cable, its card and SSH."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import pi_card
from tests.virtual_machine.machine import sh, until

CHECKOUT = Path(__file__).parents[2]
PATIENCE = 1800  # seconds, since the processor may be emulated
# One line is added each time that cloud-init runs Imager's settings.
COUNT_SET_UPS = '  - [ sh, -c, "echo once >>/boot/firmware/set-ups.txt; sync" ]\n'


class CardMachine:
    def __init__(self, folder, port):
        """Writes the card as Imager would. `port` and the next, on loopback, lead to the table and to SSH."""
        self.folder, self.port, self.boot = folder, port, folder / "bootfs"
        self._fat, self._qemu, self._log_before = folder / "boot.img", None, ""
        self.run("rm -rf bootfs key key.pub known_hosts && ssh-keygen -q -t ed25519 -N '' -f key")
        self.run("cp --sparse=always new.img system.img")
        user_data = pi_card.USER_DATA.replace("ssh-ed25519 KEY", self.run("cat key.pub")) + COUNT_SET_UPS
        settings = {"user-data": user_data, "network-config": pi_card.WIRED}
        pi_card.write_boot_folder(self.boot, pi_card.CUSTOMISED | settings)

    def run(self, command, check=True):
        return sh(f"cd '{self.folder}' && {command}", check)

    def prepare(self):
        """Runs the command, and returns the address and the join code that it printed."""
        said = self.run(f"PYTHONPATH='{CHECKOUT}' '{sys.executable}' -m companion sdcard bootfs")
        return re.search(r"Open (\S+) .*\nJoin code: (\w+)", said).groups()

    @contextmanager
    def switched_on(self, has_cable=True):
        """Always ends with a power cut. The card's FAT partition is then copied back to `boot`."""
        command_line = re.search(r"ds=\S+", (self.boot / "cmdline.txt").read_text())[0]
        pi_card.start_once(self.boot)
        self.run("rm -f boot.img && mkfs.vfat -F 32 -n BOOTFS -C boot.img 524288")
        self.run("mcopy -s -i boot.img bootfs/* ::")
        self._log_before = self.read("table-companion/log.txt")
        self._qemu = subprocess.Popen(
            self._arguments(command_line), cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        try:
            self.set_cable(has_cable)
            self._tell_qemu("cont")
            yield
        finally:
            self._qemu.kill()
            self._qemu.wait()
            print(self.log())
            shutil.rmtree(self.boot)
            self.run("fsck.vfat -a boot.img; mkdir bootfs && mcopy -s -i boot.img '::*' bootfs")

    def set_cable(self, is_in):
        self._tell_qemu(f"set_link cable {'on' if is_in else 'off'}")

    def read(self, name):
        return self.run(f"mtype -i boot.img ::{name} 2>/dev/null", check=False)

    def log(self):
        """Since it was last switched on."""
        return self.read("table-companion/log.txt").removeprefix(self._log_before)

    def wait_for_log(self, words, unless="It is tried again"):
        deadline, failures = time.monotonic() + PATIENCE, self.log().count(unless)
        while words not in (log := self.log()):
            assert log.count(unless) == failures, f"it failed before saying {words!r}"
            assert time.monotonic() < deadline and self._qemu.poll() is None, f"it never said {words!r}"
            time.sleep(0.5)

    def ssh(self, command):
        """As Imager's user. It is refused if the machine's own keys have changed."""
        options = (
            "-F none -o BatchMode=yes -o UserKnownHostsFile=known_hosts -o StrictHostKeyChecking=accept-new"
        )
        login = f"ssh -q -i key {options} -o ConnectTimeout=20 -p {self.port + 1} ann@127.0.0.1"
        until("SSH", lambda: self.run(f"{login} echo up", check=False) == "up", PATIENCE)
        return self.run(f"{login} '{command}'")

    def _tell_qemu(self, command):
        self._qemu.stdin.write(f"{command}\n".encode())
        self._qemu.stdin.flush()

    def _arguments(self, from_card):
        forwards = f"hostfwd=tcp:127.0.0.1:{self.port}-:8080,hostfwd=tcp:127.0.0.1:{self.port + 1}-:22"
        kernel = "root=/dev/vda console=ttyS0 quiet fsck.repair=yes net.ifnames=0"
        kernel += " no_timer_check mitigations=off systemd.ssh_auto=no"
        return [
            *("qemu-system-x86_64", "-nodefaults", "-accel", "tcg", "-cpu", "Nehalem", "-m", "512M"),
            *("-S", "-display", "none", "-monitor", "stdio", "-serial", "file:console.log", "-no-reboot"),
            *("-rtc", "base=2020-01-01"),  # a Pi has no clock of its own
            *("-netdev", f"user,id=cable,restrict=on,{forwards}"),
            *("-device", "virtio-net-pci,netdev=cable,romfile="),
            *("-kernel", "root/vmlinuz", "-initrd", "root/initrd.img", "-append", f"{kernel} {from_card}"),
            *("-drive", "file=system.img,format=raw,if=virtio,cache=unsafe"),
            *("-drive", "file=boot.img,format=raw,if=virtio,cache=unsafe"),
        ]
