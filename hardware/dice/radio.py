"""What a radio gives and takes: bytes, by address. It knows no make of die."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol


class Channel(NamedTuple):
    """The UUIDs through which a die is spoken to."""

    service: str
    notify: str
    write: str


class Advert(NamedTuple):
    address: str
    name: str
    maker_data: Mapping[int, bytes]  # by company number
    service_data: Mapping[str, bytes]  # by UUID


class Link(NamedTuple):
    """A connection has been made, or has ended or failed."""

    address: str
    is_up: bool


class Message(NamedTuple):
    address: str
    data: bytes


class Health(NamedTuple):
    fault: str  # with its remedy; empty while the radio works


Signal = Advert | Link | Message | Health


class Radio(Protocol):
    """No method waits for the air."""

    def open(self, hear: Callable[[Signal], None]) -> None:
        """`hear` may be called on any thread."""

    def tick(self) -> bool:
        """Called often. True asks for the next call to come soon."""

    def scan(self, is_wanted: bool) -> None: ...

    def connect(self, address: str) -> None:
        """A `Link` answers it, and another follows when a connection ends."""

    def disconnect(self, address: str) -> None: ...

    def send(self, address: str, data: bytes) -> None: ...

    def close(self) -> None: ...
