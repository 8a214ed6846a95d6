"""How the log says that a track has moved."""

import re
from collections.abc import Sequence

from companion.engine.state import State, Track

_NEW_VALUE = re.compile(r", now −?\d+")


def moved_line(state: State, track: Track, by: int, *, paid: bool = False) -> str:
    """As "Di paid 14 Money, now 8" or, for a track that is nobody's, "Air went down 1, now 3"."""
    owner = state.name_of(track.seat)
    name = track.name or track.label.removeprefix(f"{owner}: ")
    whose, now = f"{owner}'s " if owner and owner not in name else "", str(track.value).replace("-", "−")
    if track.kind == "marker" and whose:
        return f"{name} goes to {owner}" if by > 0 else f"{owner} gives up {name}"
    if track.kind != "counter":
        return f"{name} is {'on' if by > 0 else 'off'}{f' for {owner}' if whose else ''}"
    if whose and by > 0 and "damage" in name.casefold():
        return f"{owner} took {by} {name}, now {now}"
    if whose and by > 0 and name.casefold() in ("score", "points"):
        return f"{owner} scored {by}, now {now}"
    if paid and not whose:
        return f"Paid {abs(by)} {name}, now {now}"
    if whose and not (abs(by) == 1 and name.endswith("s")):  # nobody loses "1 Armies"
        return f"{owner} {'gained' if by > 0 else 'paid' if paid else 'lost'} {abs(by)} {name}, now {now}"
    return f"{whose}{name} went {'up' if by > 0 else 'down'} {abs(by)}, now {now}"


def without_new_values(line: str) -> str:
    return _NEW_VALUE.sub("", line)


def with_new_values(lines: Sequence[str]) -> list[int]:
    """The positions of the lines that say where a counter now stands."""
    return [at for at, line in enumerate(lines) if _NEW_VALUE.search(line)]
