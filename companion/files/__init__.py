"""Game, box and config files: one tolerant reader, and errors that say where and what."""

from companion.files.errors import FileError

__all__ = ["FileError"]
