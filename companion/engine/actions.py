"""The moves that a game offers, and the steps of the rules behind them."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from companion.engine.fields import Args, Field

Step = Callable[..., None]
_StepT = TypeVar("_StepT", bound=Step)


class Steps:
    """A game's steps, by name. States store these names, so renaming a step needs an upgrade."""

    def __init__(self) -> None:
        self._by_name: dict[str, Step] = {}

    def __call__(self, step: _StepT) -> _StepT:
        if self._by_name.setdefault(step.__name__, step) is not step:
            raise ValueError(f"Two steps are named {step.__name__}.")
        return step

    def __getitem__(self, name: str) -> Step:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name


class Action(Struct, frozen=True, omit_defaults=True):
    """A button on the phone.

    With no fields it is one tap. A lone `Choices` field is a row of buttons, one tap in all. Other
    fields are a form with a tap to send it. `folded` adds a tap that opens the row or form, and `rare`
    another, under More.
    """

    name: str
    label: str
    fields: list[Field]
    note: str | None = None
    icon: str | None = None
    seat: str | None = None
    primary: bool = False  # the big button, which the panel's OK also takes
    folded: bool = False
    rare: bool = False
    warning: str | None = None  # shown, and confirmed, before the action is sent
    ends: bool = False  # gives up, or ends the play early
    throw: int = 0  # throwing this many dice takes the action too
    holds_dice: bool = False  # a roll is coming, so dice thrown before this is done are kept for it
    signal: str | None = None  # a sensor that takes the action too: "bump"


class Offer(Struct, frozen=True):
    action: Action
    step: str
    given: Args


def offer(
    step: Step, label: str, *fields: Field, name: str | None = None, given: Args | None = None, **looks: Any
) -> Offer:
    """Offer `step` as an action. It is called with the fields' values and `given`; `looks` go to `Action`.

    An action is named after its step. To offer one step twice, give each its own `name`.
    """
    return Offer(Action(name or step.__name__, label, list(fields), **looks), step.__name__, given or {})
