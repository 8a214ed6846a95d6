"""Reads dice in pictures. The names in `__all__` are public; every module under this package is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.photos import Photo, PhotoError, load_photo
    from vision.reader import DiceReader
    from vision.reading import Die, Reading, TraySetup

__all__ = ["DiceReader", "Die", "Photo", "PhotoError", "Reading", "TraySetup", "load_photo"]

# Loaded on use, so that importing one light module doesn't bring in OpenCV and Pillow.
_HOMES = {
    "DiceReader": "reader",
    "Die": "reading",
    "Photo": "photos",
    "PhotoError": "photos",
    "Reading": "reading",
    "TraySetup": "reading",
    "load_photo": "photos",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
