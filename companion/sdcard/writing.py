"""Adds the program and the first-boot step to a card. systemd/card holds what the Pi does with them."""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path

from companion.config import ServerSettings
from companion.sdcard.boot_folder import BootFolder, CardError
from companion.sdcard.note import Joining, local_address, read_note
from companion.sdcard.program import packed_program, read_for_pi
from companion.services.phone_auth import new_code
from companion.store import db_files

LOG = "table-companion/log.txt"
_FIRST_CODE = "table-companion/first-code.txt"
_ROOM_FOR_LOGS = 1_000_000
_REMEDIES = {
    errno.ENOSPC: "Delete any files of your own from it",
    errno.EROFS: "Slide the lock on its adapter away from Lock, and put it in again",
    errno.EACCES: "Check the lock on its adapter, and that you may write to it",
}


def prepare_card(boot: BootFolder, display: str | None = None, smart_dice: str | None = None) -> Joining:
    """Returns how phones will join once the Pi is up. It keeps its setting of a part not given."""
    program, noted = packed_program(), read_note(boot.path)
    promised = _promised_code(boot.path)
    joining = Joining(
        noted.address if noted else local_address(boot.host_name, ServerSettings().port),
        promised or (noted.code if noted else new_code()),
    )
    # In this order, a card that is pulled out partway never holds a program without all that it needs.
    files = boot.in_plain_utf8()
    if not noted:
        files[_FIRST_CODE] = f"{joining.code}\n".encode()
    for part, choice in (("display", display), ("smart-dice", smart_dice)):
        if choice:
            files[f"table-companion/{part}.txt"] = f"{choice}\n".encode()
    for name in ("companion-card.service", "install.sh"):
        files[f"table-companion/{name}"] = read_for_pi(f"systemd/card/{name}")
    files["vendor-data"] = read_for_pi("systemd/card/vendor-data")
    if boot.has_started and not (boot.path / LOG).exists():  # so it started without the first-boot step
        files |= boot.without_pinned_instance()
    files["table-companion/program.tar.gz"] = program
    _write_all(boot.path, files)
    return joining


def _promised_code(boot: Path) -> str | None:
    """The code of an earlier run, until the Pi has taken it. Its QR card may be printed already."""
    if not (boot / _FIRST_CODE).is_file():
        return None
    code = (boot / _FIRST_CODE).read_text(encoding="utf-8-sig", errors="replace").strip().upper()
    return code if re.fullmatch("[A-Z0-9]{4,32}", code) else None


def _write_all(boot: Path, files: dict[str, bytes]) -> None:
    """Every file is written under another name first, so a card that is too full is left as it was."""
    folder = boot / "table-companion"
    drafts = {folder / f"{Path(name).name}.partial": name for name in files}
    try:
        folder.mkdir(exist_ok=True)
        for draft, name in drafts.items():
            _write(draft, files[name])
        _write(folder / "room.partial", bytes(_ROOM_FOR_LOGS))
        for draft, name in drafts.items():
            db_files.put_in_place(draft, boot / name)
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Put it in again")
        raise CardError(
            f"Can't write to the card ({error.strerror}). {remedy}, then run this again."
        ) from None
    finally:
        with suppress(OSError):
            for draft in folder.glob("*.partial"):
                draft.unlink()
            folder.rmdir()  # only if nothing reached it


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
