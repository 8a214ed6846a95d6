"""`companion sdcard`."""

from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

import click

from companion.cli.common import plain_errors
from companion.machine.address import invitation
from companion.sdcard.boot_folder import BootFolder
from companion.sdcard.note import Joining, read_note
from companion.sdcard.qr_card import qr_card
from companion.sdcard.writing import LOG, prepare_card
from hardware.settings import DisplayKind


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--display", type=click.Choice(get_args(DisplayKind)), help="The panel's display, if it has one."
)
@click.option(
    "--smart-dice", type=click.Choice(["none", "bluetooth"]), help="Whether it listens for Pixels dice."
)
def sdcard(folder: Path, display: str | None, smart_dice: str | None) -> None:
    """Make a Raspberry Pi's card install or upgrade itself.

    FOLDER is the drive named bootfs, on a card to which Raspberry Pi Imager has written Raspberry Pi OS Lite
    (64-bit). Imager's settings and a table's plays are kept.
    """
    with plain_errors(OSError):
        boot = BootFolder(folder)
        joining = prepare_card(boot, display, smart_dice)
        advice = _advice(boot)
    click.echo(invitation(*joining), color=True)
    click.echo(_save_qr_card(joining))
    click.echo(f"\nThe card is ready. Eject it, put it in the Pi, and switch on.\n{advice}")
    click.echo(f"If it doesn't come up, put the card back in here and read {folder / LOG}.")


def _advice(boot: BootFolder) -> str:
    if read_note(boot.path):
        return (
            "The Pi upgrades itself from the internet, and keeps its plays. Until then the old version runs."
        )
    lines = ["The Pi installs the table from the internet. Allow it half an hour, and then open the address."]
    if boot.has_started:
        lines.append("If the Pi's name or port was changed after Imager, change it in the address too.")
    if not boot.has_wifi:
        lines.append("Imager set no Wi-Fi on this card, so plug in a network cable.")
    return "\n".join(lines)


def _save_qr_card(joining: Joining) -> str:
    page = Path(f"join-{urlsplit(joining.address).hostname}.html").absolute()
    try:
        page.write_text(qr_card(joining), encoding="utf-8")
    except OSError as error:
        return f"No QR card could be saved as {page} ({error.strerror}): run this from another folder."
    return f"A QR card to print is in {page}"
