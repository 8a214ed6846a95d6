"""The moves that a game offers."""

from typing import TypedDict, Unpack

from msgspec import Struct

from companion.engine.dice import DiceRequest
from companion.engine.fields import Args, Field, When
from companion.engine.steps import Step, step_name


class Caution(Struct, frozen=True):
    """A warning for a form with the values in `when`, and Yes in just `ticked` of the fields `among`."""

    text: str
    when: When
    among: list[str]
    ticked: int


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
    quiet: bool = False  # rare, and not even under More: the game's own picture has a way to take it
    warning: str | None = None  # shown, and confirmed, before the action is sent
    ends: bool = False  # gives up, or ends the play early
    throw: int = 0  # throwing this many dice takes the action too
    holds_dice: bool = False  # a roll is coming, so dice thrown before this is done are kept for it
    signal: str | None = None  # a sensor that takes the action too: "bump"
    dice: DiceRequest | None = None  # in place of `throw`, for dice other than plain d6
    secret: bool = False  # only the phone at `seat` is offered it
    owner_only: bool = False  # in a play with secrets, no other phone takes it while one is at `seat`
    by_hand: bool = False  # it puts the table right, as the general moves do, so it is open after the end too
    absolute: bool = False  # it means the same whatever others have done meanwhile, so it is never stale
    own: bool = False  # on the phone at `seat` it is the big button, whichever action is primary
    if_untouched: str | None = None  # a warning, given only if the form is sent just as it opened
    cautions: list[Caution] = []
    just_taken: bool = False  # set by the table: it is anyone's, with no fields, and the last step took it

    @property
    def wanted(self) -> DiceRequest | None:
        return self.dice or (DiceRequest.of(self.throw) if self.throw else None)


class ActionOptions(TypedDict, total=False):
    """The optional fields of an `Action`, as keywords of `offer`."""

    note: str | None
    icon: str | None
    seat: str | None
    primary: bool
    folded: bool
    rare: bool
    quiet: bool
    warning: str | None
    ends: bool
    throw: int
    holds_dice: bool
    signal: str | None
    dice: DiceRequest | None
    secret: bool
    owner_only: bool
    by_hand: bool
    absolute: bool
    own: bool
    if_untouched: str | None
    cautions: list[Caution]


class Offer(Struct, frozen=True):
    action: Action
    step: str
    given: Args


def offer(
    step: Step,
    label: str,
    *fields: Field,
    name: str | None = None,
    given: Args | None = None,
    **options: Unpack[ActionOptions],
) -> Offer:
    """Offer `step` as an action. It is called with the fields' values and `given`.

    An action is named after its step. To offer one step twice, give each its own `name`.
    """
    if dice := options.get("dice"):
        options.update({"throw": dice.count, "dice": None if dice.is_plain else dice})
    action = Action(name or step_name(step), label, list(fields), **options)
    return Offer(action, step_name(step), given or {})
