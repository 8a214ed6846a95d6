"""What OK could do now, read from the view. Plus and Minus step through these."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from companion.engine import Choice, Choices, Die, Number, Text
from companion.engine.actions import Action
from companion.engine.fields import Args
from companion.table.view import RollView, View

NUMBER_REACH = 100  # how many steps from its default a number can be taken
_STRIDES = (1000, 500, 100, 50)


@dataclass(frozen=True)
class Option:
    label: str
    action: str
    args: Args = field(default_factory=dict)
    warning: str | None = None
    note: str | None = None
    is_default: bool = False
    is_number: bool = False
    is_extra: bool = False
    """It is seldom wanted, so it doesn't take Plus and Minus from the tracks."""
    opens: Callable[[], list["Option"]] | None = field(default=None, compare=False)
    """Instead of making a move, it leads to these: a form's next field, or a menu."""
    dice: tuple[Die, ...] = ()
    marked: tuple[int, ...] = ()
    """The display shows `dice` beside the option, and points to those at these positions."""


def options(view: View) -> list[Option]:
    """Those of a panel with no display. It leaves out giving up, and what a phone keeps under More."""
    if roll := view.waiting_roll:
        return use_or_drop(roll)
    actions = sorted(view.actions, key=lambda action: not action.primary)
    return [option for action in actions if not is_tucked_away(action) for option in openings(view, action)]


def use_or_drop(roll: RollView) -> list[Option]:
    faces, args = " ".join(die.shows for die in roll.dice), {"roll": roll.id}
    return [
        Option(f"Use the roll {faces}", "use_roll", args, is_default=True),
        Option("Drop the roll", "dismiss_roll", args),
    ]


def is_tucked_away(action: Action) -> bool:
    return (action.ends or action.rare or action.folded) and not action.primary


def openings(view: View, action: Action) -> list[Option]:
    """None if it needs typing. A row of choices is laid out in place, unless it is tucked away."""
    if any(isinstance(it, Text) and it.default is None and not it.when for it in action.fields):
        return []
    whole = Option(action.label, action.name, {}, action.warning, action.note, action.primary)
    if (asked := _next_field(action, {})) is None:
        return [whole]
    is_row = isinstance(asked, Choices) and len(action.fields) == 1 and not is_tucked_away(action)
    if action.primary or is_row:
        return _values(view, action, whole, action.primary)
    return [replace(whole, opens=partial(_values, view, action, whole))]


def _values(view: View, action: Action, begun: Option, has_default: bool = True) -> list[Option]:
    if (asked := _next_field(action, begun.args)) is None:
        return []
    choices = asked.choices if isinstance(asked, Choices) else _numbers(asked, view.status == "setup")
    usual = asked.default if isinstance(asked, Choices) else _start(asked)
    default = next((it for it in choices if it.value == usual), choices[0] if choices else None)
    is_row = isinstance(asked, Choices) and len(action.fields) == 1
    # The question's title, or the action's that was opened, is on the screen already.
    is_titled = (view.asking and action.primary and len(action.fields) == 1 and len(choices) > 1) or (
        is_row and is_tucked_away(action)
    )
    prefix = "" if is_titled else f"{action.label if is_row else asked.label}: "
    found = []
    for choice in choices:
        option = Option(
            prefix + choice.label,
            action.name,
            begun.args | {asked.name: choice.value},
            choice.warning or begun.warning,
            choice.note,
            is_default=has_default and choice is default,
            is_number=isinstance(asked, Number),
        )
        if _next_field(action, option.args):
            option = replace(option, opens=partial(_values, view, action, option))
        found.append(option)
    return found


def _start(asked: Number) -> int:
    return min(asked.max, max(asked.min, asked.default or 0))


def _numbers(asked: Number, is_setting: bool) -> list[Choice]:
    """A large round setting, such as a target of 10,000, goes in round steps."""
    start = _start(asked)
    stride = next((it for it in _STRIDES if is_setting and start >= 20 * it and start % it == 0), 1)
    reach = (start + steps * stride for steps in range(-NUMBER_REACH, NUMBER_REACH + 1))
    return [Choice(number, str(number)) for number in reach if asked.min <= number <= asked.max]


def _next_field(action: Action, args: Args) -> Choices | Number | None:
    """Text can't be stepped through, so it keeps its default."""
    for asked in action.fields:
        applies = all(args.get(name) in values for name, values in (asked.when or {}).items())
        if applies and asked.name not in args and not isinstance(asked, Text):
            return asked
    return None
