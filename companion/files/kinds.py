"""Tells game, box and config files apart by their keys, even misspelt ones."""

from companion.engine.errors import nearest
from companion.files.document import Document
from companion.files.errors import FileError
from companion.files.names import fold

_KEYS = {
    "config": ("server", "storage", "camera", "panel", "display", "webhook", "mqtt"),
    "game": ("name", "players", "track", "deck", "row", "roll", "phase", "action", "win", "lose"),
    "box": ("game", "facts", "sample"),
}
_KINDS = {key: kind for kind, keys in _KEYS.items() for key in keys}
_USES = {
    "config": "Give it to `companion serve --config`.",
    "game": "Add it as a game of your own.",
    "box": "Import it into its game's box.",
}


def kind_of(document: Document) -> str | None:
    """ "config", "game" or "box"; `None` if no key is like any of theirs."""
    keys = [fold(key)[:40] for key in list(document.values)[:50]]
    votes = [_KINDS[near] for key in keys if (near := nearest(key, _KINDS, 0.7))]
    return max(_KEYS, key=votes.count) if votes else None


def expect(document: Document, kind: str) -> None:
    found = kind_of(document)
    if found and found != kind and not any(document.get(key) for key in _KEYS[kind]):
        raise FileError(document.name, f"This is a {found} file, not a {kind} file. {_USES[found]}")
