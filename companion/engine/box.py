"""Boxes: what a game has been taught about its printed components."""

from collections.abc import Mapping

from msgspec import Struct

from companion.engine.fields import Args, Field

# A fact is the filled-in form of its lesson, so one form teaches, corrects and checks an import.
Fact = Args
Facts = Mapping[str, Fact]


class Lesson(Struct, frozen=True, omit_defaults=True):
    """The form that teaches one fact. The rules must cope with any values that its fields allow."""

    title: str
    fields: list[Field]
    text: str | None = None
    icon: str | None = None
    seat: str | None = None
