"""`companion serve` and `companion demo`."""

import re
import signal
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace
from platformdirs import user_data_path

from companion.cli.common import config_option, data_folder, data_option, plain_errors
from companion.cli.logs import is_journal, start_logging
from companion.config import Config, load_config
from companion.daemon import Daemon
from companion.machine.address import invitation
from companion.machine.allocator import return_freed_memory
from companion.machine.systemd import PROBE_TIMEOUT, Watchdog, web_answers
from hardware.settings import DiceSource, PinChoice
from web.errors import CannotListen


def _check_code(context: click.Context, option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not re.fullmatch("[A-Za-z0-9]{4,32}", code):
        raise click.BadParameter("a join code is 4 to 32 letters and digits.")
    return code


def _daemon_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--join-code", metavar="CODE", callback=_check_code, help="4 to 32 letters and digits."),
        config_option,
        data_option,
        click.option("--secure-port", type=click.IntRange(0, 65535), help="For HTTPS; 8443 beside 8080."),
        click.option("--port", type=click.IntRange(0, 65535), help="8080 unless set; 0 takes any free one."),
        click.option("--host", help="The address to listen on; all of them unless set."),
    ):
        command = option(command)
    return command


@click.command()
@_daemon_options
@click.option(
    "--camera", metavar="auto|none|phone|pi|simulated|INDEX|DEVICE|URL|VIDEO", help="Where the dice are seen."
)
@click.option("--pins", type=click.Choice(get_args(PinChoice)), help="How the panel's pins are driven.")
@click.option("--smart-dice", type=click.Choice(get_args(DiceSource)), help="Dice that report themselves.")
def serve(
    data: Path | None,
    config_file: Path | None,
    camera: str | None,
    pins: str | None,
    smart_dice: str | None,
    **server: object,
) -> None:
    """Run the daemon."""
    with plain_errors(CannotListen):
        config = _overridden(load_config(config_file), server, camera, pins, smart_dice)
        if camera not in (None, "auto", "none", "simulated"):
            _must_find_camera(config)
        if pins in ("lgpio", "rpigpio"):
            _must_find_pins(config)
        _run(config, data_folder(data, config))


@click.command()
@_daemon_options
def demo(data: Path | None, config_file: Path | None, **server: object) -> None:
    """Try it with a simulated tray, panel and smart dice."""
    with plain_errors(CannotListen):
        config = _overridden(load_config(config_file), server, "simulated", "mock", "simulated")
        if config.display.kind == "none":
            config = replace(config, display=replace(config.display, kind="ssd1306"))
        _run(config, data_folder(data or user_data_path("table-companion-demo"), config))


def _overridden(
    config: Config, server: dict[str, object], camera: str | None, pins: str | None, smart_dice: str | None
) -> Config:
    return replace(
        config,
        server=replace(config.server, **{key: value for key, value in server.items() if value is not None}),
        camera=replace(config.camera, source=camera or config.camera.source),
        panel=replace(config.panel, pins=pins or config.panel.pins),
        smart_dice=replace(config.smart_dice, source=smart_dice or config.smart_dice.source),
    )


def _must_find_camera(config: Config) -> None:
    """Only for a camera named on the command line: the appliance must serve without its own."""
    from hardware.cameras import choose_camera

    if camera := choose_camera(config.camera):
        camera.check()


def _must_find_pins(config: Config) -> None:
    from hardware.panel import open_pins

    open_pins(config.panel.pins).close()


def _run(config: Config, data: Path) -> None:
    start_logging(config.server.log_level)
    return_freed_memory()
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    with Daemon(config, data) as daemon:
        tempfile.tempdir = str(daemon.store.folder.scratch)  # where the server puts large uploads
        _greet(daemon)
        watchdog = Watchdog(
            {
                "the table": lambda: daemon.table.answers(PROBE_TIMEOUT),
                "the web server": lambda: web_answers(config.server.host, daemon.port),
            }
        )
        watchdog.start()
        while not stopping.wait(1):  # an endless wait can't be interrupted on Windows
            pass
        watchdog.stop()


def _greet(daemon: Daemon) -> None:
    if is_journal():  # a journal is kept, and pasted into bug reports
        click.echo(f"Serving at {daemon.address()}; `companion doctor --join` shows the join code.")
    else:
        click.echo(invitation(daemon.address(), daemon.auth.code), color=True)
        if secure_address := daemon.secure_address():
            click.echo(f"Secure address: {secure_address}")
        click.echo(f"Data folder: {daemon.store.folder.path}\nCtrl+C stops it.")
