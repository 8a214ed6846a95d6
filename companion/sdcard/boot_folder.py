"""The boot folder of a card that Raspberry Pi Imager has written, and what its files will make of the Pi."""

import re
from pathlib import Path
from typing import Any

import yaml

from companion.engine import CompanionError
from companion.files.text import MAX_BYTES, read_bytes, to_text

_CLOUD_INIT = ("user-data", "meta-data", "network-config")
_OUR_MARK = "# Table Companion's"
_WRITE_IT = "write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager"


class CardError(CompanionError):
    pass


class BootFolder:
    """Only reads. Raises CardError for a folder from which no Pi could install the program."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._must_be_a_current_system()
        self._user, self._meta, self._network = (self._settings(name) for name in _CLOUD_INIT)
        self._must_take_vendor_data()

    @property
    def has_started(self) -> bool:
        """A Pi takes the word `resize` out of its kernel's command line at its first start."""
        return "resize" not in self._text("cmdline.txt").split()

    @property
    def has_wifi(self) -> bool:
        network = self._network.get("network", self._network)
        return isinstance(network, dict) and bool(network.get("wifis"))

    @property
    def host_name(self) -> str:
        """As cloud-init chooses it."""
        given = self._user.get("hostname") or self._user.get("fqdn") or self._meta.get("local-hostname")
        if not given or self._user.get("preserve_hostname"):
            return "raspberrypi"
        name = str(given).partition(".")[0].lower()
        if not re.fullmatch("[a-z0-9][a-z0-9-]{0,62}", name):
            raise CardError("The hostname in the card's user-data may have only letters, digits and hyphens.")
        return name

    def in_plain_utf8(self) -> dict[str, bytes]:
        """Those of its files that cloud-init would ignore, for a BOM or another encoding, made readable."""
        mended = {}
        for name in filter(self._has, _CLOUD_INIT):
            saved = (self.path / name).read_bytes()
            try:
                # Not through to_text, which could respell a network's name.
                plain = saved.decode("utf-8-sig").encode()
            except UnicodeDecodeError:
                plain = self._text(name).encode()
            if plain != saved:
                mended[name] = plain
        return mended

    def without_pinned_instance(self) -> dict[str, bytes]:
        """cmdline.txt, changed so that cloud-init reads the card again but repeats none of its set-up.

        While the command line names the instance, cloud-init uses the copy of the card's files that it took
        at the first start. Without the name there, it reads them afresh, and finds the same one in meta-data.
        """
        line = self._text("cmdline.txt")
        if not (pinned := re.search(r"(?<!\S)ds=nocloud(;i=([^\s;]+))", line)):
            return {}
        if pinned[2] != str(self._meta.get("instance-id")):
            raise CardError(
                "cmdline.txt and meta-data name different instances, so the Pi would set itself up again: "
                f"put `instance-id: {pinned[2]}` in meta-data."
            )
        return {"cmdline.txt": (line[: pinned.start(1)] + line[pinned.end(1) :]).encode()}

    def _must_be_a_current_system(self) -> None:
        if not self.path.is_dir():
            raise CardError(
                f"There is no folder {self.path}. Imager ejects the card, so take it out and put it in again."
            )
        if not self._has("config.txt", "cmdline.txt") or not any(self.path.glob("kernel*.img")):
            raise CardError(
                f"{self.path} is not the boot folder of a Raspberry Pi OS card: {_WRITE_IT}, "
                "and give the drive that is named bootfs."
            )
        # The 32-bit system has kernel8.img too, for the newer boards.
        if any(self._has(name) for name in ("kernel.img", "kernel7.img", "kernel7l.img")):
            raise CardError(
                f"OpenCV and ONNX Runtime have no build for this card's 32-bit system: {_WRITE_IT}."
            )
        if not self._has("user-data", "meta-data") or self._has("firstrun.sh"):
            raise CardError(
                f"This card isn't set up by cloud-init, as the current system is: {_WRITE_IT} 2.0 or later. "
                "That erases the card, so to keep a table's plays, run systemd/install on its Pi instead."
            )

    def _must_take_vendor_data(self) -> None:
        if (present := self._text("vendor-data")).strip() and _OUR_MARK not in present:
            raise CardError(
                "The card has a vendor-data file of its own, and the first-boot step goes there: "
                "move what it holds into user-data, and delete it."
            )
        if "vendor_data" in self._user:
            raise CardError("vendor_data in the card's user-data could stop the first-boot step: remove it.")

    def _has(self, *names: str) -> bool:
        return all((self.path / name).is_file() for name in names)

    def _text(self, name: str) -> str:
        saved = read_bytes(self.path / name) if self._has(name) else b""
        if len(saved) > MAX_BYTES:
            raise CardError(f"The card's {name} is too large to be its settings: {_WRITE_IT}.")
        return to_text(saved, name).text

    def _settings(self, name: str) -> dict[str, Any]:
        text = self._text(name)
        try:
            settings = yaml.safe_load(text) or {}
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            # The library's message quotes the line, which may hold a password.
            mark = getattr(error, "problem_mark", None)
            where = f" at line {mark.line + 1}" if mark else ""
            raise CardError(f"The card's {name} isn't valid YAML{where}: mend it, or {_WRITE_IT}.") from None
        if not isinstance(settings, dict):
            raise CardError(f"The card's {name} doesn't hold settings: mend it, or {_WRITE_IT}.")
        if name == "user-data" and settings and not text.lstrip().lower().startswith("#cloud-config"):
            raise CardError("The Pi would ignore the card's user-data: make #cloud-config its first line.")
        return settings
