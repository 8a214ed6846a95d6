"""Who stands where in the order of turns, and the roll that decides it in a fight."""

from collections.abc import Iterable

from companion.games.custom.language.fights import fight_rules
from companion.games.custom.state import CustomPlay, Todo, book, player, seats, still_in, track_id


def lineup(play: CustomPlay) -> list[str]:
    """The order where nothing else decides."""
    state = play.state
    usual = [*(state.turn_order or seats(play)), *(it.id for it in state.seatless)]
    places = {it: at for at, it in enumerate(state.lineup)}
    return sorted(usual, key=lambda it: places.get(it, len(places)))


def shares_a_throw(play: CustomPlay, roll: str, who: str | None) -> bool:
    """Units that were added together make one throw for the order. Gives a later one the first's place."""
    units = play.state.unit_of
    if who not in units or roll != (rules := fight_rules(book(play))).roll or not rules.order:
        return False
    first = next(iter(_group(play, who)), who)
    own, leaders = (play.tracks[track_id(play, rules.order, it)] for it in (who, first))
    own.value = leaders.value
    return first != who


def group_name(play: CustomPlay, unit: str) -> str:
    """For the throw that they share: their kind, and how many they are."""
    size = len(_group(play, unit))
    return f"{play.state.unit_of[unit].kind} ×{size}" if size > 1 else player(play, unit)


def is_rolled_for(play: CustomPlay, roll: str, who: str | None) -> bool:
    """Whether this is a unit's roll for the order, and the game master has left it to the companion."""
    unit = play.state.unit_of.get(who or "")
    return bool(unit and unit.rolled_for and roll == fight_rules(book(play)).roll)


def roll_to_join(play: CustomPlay, joiners: Iterable[str], *, in_a_turn: bool) -> None:
    """Once the others have made the roll, or are making it."""
    rules = book(play)
    if roll := rules.file.fight and fight_rules(rules).roll:
        due = (rules.effect(it.words) for it in play.state.todo)
        if in_a_turn or any((it.verb, it.id) == ("roll", roll) for it in due):
            play.state.todo[:0] = reversed([Todo(f"roll {rules.rolls[roll].name}", it) for it in joiners])


def _group(play: CustomPlay, unit: str) -> list[str]:
    """Those still in, of the units that were added with this one."""
    units = play.state.unit_of
    return [it for it in still_in(play) if it in units and units[it].group == units[unit].group]
