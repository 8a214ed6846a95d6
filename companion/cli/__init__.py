"""The `companion` command."""

from importlib import import_module

import click

# Loaded on use, so that `companion check` doesn't wait for OpenCV.
_COMMANDS = {
    "demo": "serve",
    "serve": "serve",
    "read": "read",
    "watch": "watch",
    "check": "check",
    "doctor": "doctor",
    "backup": "backup",
    "restore": "backup",
    "sdcard": "sdcard",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), cmd_name)
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="table-companion")
def main() -> None:
    """Table Companion reads real dice and keeps a board game's books on every phone."""
