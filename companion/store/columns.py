"""JSON columns, kept as text so that SQLite's own JSON functions and shell can read them."""

from typing import Any

import msgspec


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(text: str | None) -> Any:
    return None if text is None else msgspec.json.decode(text)
