"""Game files: reading one, and writing one from a free table."""

from typing import Any

from companion.engine import Game, State
from companion.files.errors import FileError


def read_game(data: bytes, name: str) -> Game[Any]:
    raise FileError(name, "Game files can't be read yet.")


def save_free_table(state: State, name: str) -> str:
    raise FileError(name, "Game files can't be written yet.")
