"""Tells the dice just thrown from those that were lying there, or were only pushed about."""

import math
from dataclasses import dataclass, field

from vision.reading import Doubt
from vision.rolls.frames import MotionFrame, Spot
from vision.rolls.history import PAUSE_S, Flight, FrameHistory, Slide
from vision.rolls.memory import KnownDie
from vision.rolls.votes import SAME_PLACE, PlacedDie

SLIDE_S = 0.55  # nobody picks a die up, throws it and has it at rest again in less
SLIDE_REACH = 4.0  # die lengths
TIP_REACH = 1.6  # a die that a knock tips over ends up about a length away
NUDGE_REACH = 1.5  # a die that appears further away from under a hand may have been dropped there
AT_ONCE_S = 0.15
BOUNCE_S = 0.45  # dice that a knock has moved are at rest sooner
TOGETHER_S = 0.5  # a die that a hand left this long before the others flew was not thrown with them


@dataclass(frozen=True, eq=False)
class Newcomer:
    """A die that is not where any die was, and how it got there."""

    placed: PlacedDie
    arrival: float
    flight: Flight
    slide: Slide
    handled: bool
    seen_moving: bool
    in_place: bool  # much the same shape lay here before, as when the camera finds its focus

    @property
    def flew(self) -> bool:
        return self.flight.frames >= 3 and self.flight.reach >= 1.5

    @property
    def rolled(self) -> bool:
        return self.flew or (self.seen_moving and not self.handled and not self.in_place)


@dataclass
class Sorting:
    thrown: list[Newcomer] = field(default_factory=list)
    lying: list[PlacedDie] = field(default_factory=list)
    doubt: Doubt | None = None


def trace(
    history: FrameHistory,
    background: MotionFrame,
    moved: list[PlacedDie],
    arrivals: list[float],
    dice: list[Spot],
) -> list[Newcomer]:
    return [
        Newcomer(
            placed,
            arrival,
            history.flight(placed.spot, arrival),
            history.slide(placed.spot, arrival),
            history.was_left_by_hand(placed.spot, arrival, dice, max(arrivals)),
            history.moving_frames(placed.spot, arrival) >= 2,
            background.likeness(history.now.patch(placed.spot), placed.spot) >= 0.6,
        )
        for placed, arrival in zip(moved, arrivals, strict=True)
    ]


def sort_dice(
    history: FrameHistory, newcomers: list[Newcomer], missing: list[KnownDie], certain: bool
) -> Sorting:
    """Which newcomers were thrown. `certain` says that a sensor saw dice fall."""
    left_at = {die: history.last_seen(die.look, die.spot) for die in missing}
    is_jolt = _left_together(history, newcomers, left_at)
    if is_jolt and _tumbled(history, newcomers):
        return Sorting(newcomers)
    pairs = _pair(newcomers, missing)
    slid = [new for new, old in pairs.items() if _slid(history, new, old, left_at[old])]
    rest = [new for new in newcomers if new not in slid]
    gone = [old for old in missing if old not in (pairs[new] for new in slid)]
    if certain or any(new.rolled or _ran_out(history, new, left_at) for new in rest):
        sorting = _sort_throw(history, rest, pairs, {old: left_at[old] for old in gone})
    elif all(new.in_place or _was_nudged(history, new, pairs.get(new), left_at) for new in rest):
        sorting = Sorting(lying=[new.placed for new in rest])
    else:
        sorting = Sorting(rest, doubt=Doubt.NOT_SEEN_ROLLING)
    if is_jolt and slid and sorting.thrown:  # one jolt throws all of the dice or none
        return Sorting(newcomers, doubt=Doubt.KNOCKED)
    sorting.lying += [new.placed for new in slid]
    return sorting


def _left_together(history: FrameHistory, dice: list[Newcomer], left_at: dict[KnownDie, float]) -> bool:
    """Whether the dice that lay in the tray all set off at once, with no hand on them."""
    if len(dice) != len(left_at):
        return False
    times = [*left_at.values(), *(new.flight.since for new in dice)]
    first, last = min(times), max(times)
    return (
        last - first < AT_ONCE_S
        and not any(new.handled for new in dice)
        and not any(history.was_reached_for(old.spot, first, last) for old in left_at)
    )


def _tumbled(history: FrameHistory, dice: list[Newcomer]) -> bool:
    """Whether they moved further and for longer than after a knock, as in a popper or a shaken tray.

    Then one that lands near its place on the same face counts too.
    """
    began = min(new.flight.since for new in dice)
    ended = max(history.last_stirred(new.placed.spot, new.arrival) for new in dice)
    return ended - began > BOUNCE_S and any(new.flew for new in dice)


def _sort_throw(
    history: FrameHistory,
    dice: list[Newcomer],
    pairs: dict[Newcomer, KnownDie],
    left_at: dict[KnownDie, float],
) -> Sorting:
    """Something did roll: set aside what the throwing hand nudged, or what a knock tipped over."""
    sorting = Sorting()
    began = min((new.flight.since for new in dice if new.rolled), default=-math.inf)
    for new in dice:
        if new in pairs and not new.rolled and new.arrival < began - TOGETHER_S:
            sorting.doubt = Doubt.NUDGED
            sorting.lying.append(new.placed)
        else:
            sorting.thrown.append(new)
    tipped = {
        new
        for new in sorting.thrown
        for old, left in left_at.items()
        if _left_just_now(history, new, old, left) and new.placed.spot.distance(old.spot) < TIP_REACH
    }
    if tipped and len(tipped) == len(sorting.thrown) <= len(left_at):
        if not any(new.flight.reach > SLIDE_REACH for new in tipped):
            return Sorting(lying=[new.placed for new in dice])
    elif tipped:
        sorting.doubt = Doubt.KNOCKED
    return sorting


def _ran_out(history: FrameHistory, new: Newcomer, left_at: dict[KnownDie, float]) -> bool:
    """It stopped beside a hand, but in plain view, and no die lay near enough to be pushed there."""
    spot = new.placed.spot
    near = [old for old in left_at if new.slide.start.distance(old.spot) < 1 or _is_near(new, old)]
    was_pushed = any(not history.was_taken_away(old.spot, left_at[old], new.slide.since) for old in near)
    return (
        (new.slide.turned or spot.distance(new.slide.start) >= 0.15) and not new.in_place and not was_pushed
    )


def _was_nudged(
    history: FrameHistory, new: Newcomer, old: KnownDie | None, left_at: dict[KnownDie, float]
) -> bool:
    """The same face lay close by, and the tray was never seen without it."""
    if old is None or not _is_near(new, old):
        return False
    return not history.was_taken_away(old.spot, left_at[old], new.arrival - 2 * PAUSE_S)


def _is_near(new: Newcomer, old: KnownDie) -> bool:
    return new.placed.spot.distance(old.spot) < NUDGE_REACH


def _pair(newcomers: list[Newcomer], missing: list[KnownDie]) -> dict[Newcomer, KnownDie]:
    """Each newcomer with a missing die of the same face, the nearest first."""
    options = [(new, old) for new in newcomers for old in missing if new.placed.shows == old.placed.shows]
    pairs: dict[Newcomer, KnownDie] = {}
    for new, old in sorted(options, key=lambda pair: pair[0].placed.spot.distance(pair[1].spot)):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def _slid(history: FrameHistory, new: Newcomer, old: KnownDie, left: float) -> bool:
    spot = new.placed.spot
    distance = spot.distance(old.spot)
    if distance < SLIDE_REACH and _left_just_now(history, new, old, left):
        return True
    # Between its old place and the start of the slide, only a hand can have kept it out of sight.
    is_unbroken = new.handled or new.slide.since - left < 0.2
    came_from_afar = new.flight.reach > distance + 1
    return is_unbroken and not came_from_afar and new.slide.start.distance(old.spot) < SAME_PLACE


def _left_just_now(history: FrameHistory, new: Newcomer, old: KnownDie, left: float) -> bool:
    is_quick = 0 <= new.arrival - left < SLIDE_S and not history.last_pause(left, new.arrival)
    return is_quick and history.moved_off(old.spot, left, new.arrival)
