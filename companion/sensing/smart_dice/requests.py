"""What a phone may ask of the simulated dice. Apart, so that the routes load nothing else of smart dice."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.engine.dice import MAX_DICE

_FEW = Meta(max_length=MAX_DICE)


class ThrowRequest(Struct, frozen=True):
    dice: Annotated[list[str], _FEW] | None = None  # by id
    count: Annotated[int, Meta(ge=1, le=MAX_DICE)] | None = None
    faces: Annotated[list[int], _FEW] | None = None
    kinds: Annotated[list[str], _FEW] | None = None
    how: Literal["throw", "crooked", "turn"] = "throw"
    unpaired: bool = False
