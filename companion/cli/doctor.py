"""`companion doctor`."""

import logging
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from companion.cli.common import config_option, data_folder, data_option, plain_errors
from companion.config import Config, load_config
from companion.doctor import machine, parts
from companion.doctor.display import check_display
from companion.doctor.finding import Finding
from companion.doctor.panel_test import PanelTest
from companion.doctor.receivers import check_receivers
from companion.doctor.report import write_report
from companion.doctor.smart_dice import check_smart_dice
from companion.doctor.speed import check_move_speed, check_reader_speed
from companion.files import FileError
from companion.machine.address import invitation, table_address
from companion.sensing.tray.camera_choice import chosen_settings
from companion.store import db_files
from companion.store.database import Database
from companion.store.folder import DataFolder
from hardware.panel import open_pins
from hardware.panel.pins import is_emulated
from web.local_name import local_name

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red", "skip": None}


@click.command()
@click.option("--panel", is_flag=True, help="Walk through every LED, button and sensor, and the display.")
@click.option("--speed", is_flag=True, help="Time the dice reader and a move on this machine.")
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    is_flag=False,
    flag_value=".",
    metavar="[FILE]",
    help="Also write one file for a bug report, with no secrets.",
)
@click.option("--join", is_flag=True, help="Only show the address, the join code and its QR code.")
@data_option
@config_option
def doctor(
    panel: bool, speed: bool, report: Path | None, join: bool, data: Path | None, config_file: Path | None
) -> None:
    """Check the board, pins, camera, light, focus, dice reader, storage, power and network.

    Exits with 1 if any check fails.
    """
    logging.getLogger("hardware").addHandler(logging.NullHandler())  # each fault is shown once, as a finding
    with plain_errors():
        try:
            config, opening = load_config(config_file), []
        except FileError as error:
            if join or panel:
                raise
            config, opening = Config(), [Finding("config", "fail", str(error))]
        folder = data_folder(data, config)
        if join:
            _invite(config, folder)
            return
        checks = _speed(folder) if speed else _checks(config, folder)
        findings = _show(opening) + _show(_walk(config) if panel else checks)
    if report:
        secrets = (config.server.join_code, _stored_code(folder))
        _save(report, write_report(findings, None if opening else config, secrets))
    sys.exit(int(any(finding.verdict == "fail" for finding in findings)))


def _speed(folder: Path) -> Iterator[Finding]:
    yield machine.check_board()
    yield from check_reader_speed()
    yield check_move_speed(folder)
    yield machine.check_power()  # last, since a weak supply or a hot chip shows under load


def _checks(config: Config, folder: Path) -> Iterator[Finding]:
    yield machine.check_board()
    yield machine.check_power()
    finding, panel = parts.check_pins(config.panel)
    try:
        yield finding
        if panel:
            yield from check_display(config.display, emulated=panel.is_emulated)
        yield from parts.check_camera(chosen_settings(folder, config.camera))
    finally:
        if panel:
            panel.close()
    yield parts.check_reader()
    yield check_smart_dice(config.smart_dice)
    yield machine.check_storage(folder)
    yield machine.check_network(config.server, table_address(config.server.host, config.server.port))
    yield from check_receivers(config, folder)


def _walk(config: Config) -> Iterator[Finding]:
    if (factory := open_pins(config.panel.pins)) is None:
        raise click.ClickException("There is no panel to try: run this on the Pi, with pins not set to none.")
    confirm = partial(click.confirm, default=True)
    yield from check_display(config.display, emulated=is_emulated(factory), confirm=confirm)
    yield from PanelTest(config.panel, factory, click.echo, confirm).findings()


def _show(findings: Iterable[Finding]) -> list[Finding]:
    shown = []
    for finding in findings:
        verdict = click.style(f"{finding.verdict:6}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}{finding.check:10}{finding.text}")
        shown.append(finding)
    return shown


def _invite(config: Config, folder: Path) -> None:
    if not (code := _stored_code(folder)):
        raise click.ClickException(f"No table has run in {folder}: start it, or name its folder with --data.")
    click.echo(invitation(table_address(config.server.host, config.server.port), code), color=True)
    if name := local_name():
        click.echo(f"On most phones http://{name}:{config.server.port}/ works too, on any network.")


def _stored_code(folder: Path) -> str | None:
    try:
        with closing(db_files.open_to_read(DataFolder(folder).database)) as db:
            return Database(db).get("join_code", "") or None
    except sqlite3.Error:
        return None


def _save(path: Path, text: str) -> None:
    path = path / "table-companion-report.txt" if path.is_dir() else path
    try:
        if path.is_file() and path.stat().st_size and not path.read_bytes().startswith(text[:20].encode()):
            raise click.ClickException(f"{path} exists and is not a report: choose another name.")
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise click.ClickException(f"Can't write {path} ({error.strerror}): name another file.") from None
    click.echo(f"Wrote {path}. It holds no join code, token, address or picture.")
