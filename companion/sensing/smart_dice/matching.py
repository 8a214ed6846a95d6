"""One throw, as the dice told it and as the camera saw it. A die's own word outranks the camera's."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine import Die
from companion.table.inputs import Throw

MAY_BE_SMART = "A smart die landed at the same time. Check that the camera hasn't counted it here."


def match(told: Sequence[Die], seen: Sequence[Die]) -> tuple[list[Die], list[Die], list[Die]]:
    """The told dice that the camera agrees with, those that it doesn't, and the rest of the camera's."""
    agreed, unseen, others = [], [], sorted(seen, key=lambda it: not it.doubt)
    for die in told:
        if twin := next((it for it in others if (it.kind, it.face) == (die.kind, die.face)), None):
            others.remove(twin)
            agreed.append(replace(die, colour=twin.colour, box=twin.box))
        else:
            unseen.append(die)
    return agreed, unseen, others


def without(seen: Throw, told: Sequence[Die]) -> Throw:
    """The camera's throw, less smart dice that are a roll of their own."""
    _, unseen, others = match(told, seen.dice)
    if {it.kind for it in unseen} & {it.kind for it in others}:
        return replace(seen, dice=others, sure=False, reason=seen.reason or MAY_BE_SMART)
    return replace(seen, dice=others)


def join(told: Throw, seen: Throw, wanted: int) -> Throw:
    """`wanted` is how many dice the game would take, or 0."""
    agreed, unseen, others = match(told.dice, seen.dice)
    misread = _likeliest_misread(unseen, others)
    if misread and len(told.dice) + len(others) == wanted:
        doubt, misread = MAY_BE_SMART, []  # the count says that they fell outside the tray
    else:
        is_settled = len(misread) == len(others) and len(told.dice) == wanted
        doubt = "" if is_settled else next((_disagreement(it) for it in misread if not it.doubt), "")
    ordinary = [it for it in others if not any(it is wrong for wrong in misread)]
    reason = told.reason or doubt or _cameras_doubt(seen, ordinary)
    return replace(
        told,
        dice=[*agreed, *unseen, *ordinary],
        sure=not reason,
        reason=reason,
        picture=seen.picture,
        lying=max(told.lying, seen.lying, key=len),
    )


def _likeliest_misread(unseen: list[Die], others: list[Die]) -> list[Die]:
    left, found = sorted(others, key=lambda it: (not it.doubt, it.confidence or 0)), []
    for die in unseen:
        if like := next((it for it in left if it.kind == die.kind or it.doubt), None):
            left.remove(like)
            found.append(like)
    return found


def _disagreement(die: Die) -> str:
    return f"The camera also read {die.shows}, which was taken for a smart die. Add it if it was another die."


def _cameras_doubt(seen: Throw, ordinary: list[Die]) -> str | None:
    """Its doubts about smart dice no longer matter."""
    if seen.sure or not ordinary:
        return None
    if any(it.doubt for it in seen.dice):
        return next((it.doubt for it in ordinary if it.doubt), None)
    return seen.reason or "Check these against the dice."
