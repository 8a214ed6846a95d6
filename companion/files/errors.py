"""The one error that reading a file can raise."""

from companion.engine import CompanionError
from companion.engine.fields import tidy


class FileError(CompanionError, ValueError):
    """Reads as one line: the file, the place, the cause and the remedy."""

    def __init__(self, name: str, cause: str, *, line: int | None = None, place: str = "") -> None:
        where = [tidy(name)[-200:], f"line {line}" if line else "", place]
        super().__init__(tidy(f"{', '.join(filter(None, where))}: {cause}"))
        self.line = line
