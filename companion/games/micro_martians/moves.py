"""The moves on offer during play."""

from collections.abc import Iterator

from companion.engine import Choices, Offer, offer
from companion.games.micro_martians import repairs, scoring, turns
from companion.games.micro_martians.paying import Purse
from companion.games.micro_martians.state import Colony, on_turn
from companion.games.micro_martians.tiles import Tiles

# Only the players can see the end. Long after a real game would be over, it becomes the obvious move.
OVERDUE_TURNS = 100


def actions(play: Colony) -> Iterator[Offer]:
    if play.state.uncounted:
        yield from scoring.counting(play)
    elif play.state.round * len(play.state.seats) > OVERDUE_TURNS:
        yield from _endings(play, overdue=True)
        yield from _turn(play, primary=False)
    else:
        yield from _turn(play, primary=True)
        yield from _endings(play, overdue=False)


def _turn(play: Colony, *, primary: bool) -> Iterator[Offer]:
    seat, tiles = on_turn(play), Tiles(play.facts)
    if not play.state.logging:
        yield offer(turns.end_turn, "Next turn", icon="next", primary=primary)
        return
    resources = Choices("resource", "Scavenge", turns.scavenge_choices(tiles))
    yield offer(turns.scavenge, "Scavenge", resources, icon="scavenge", seat=seat, primary=primary)
    if not (purse := Purse(play, tiles)).is_empty:
        known = [tiles.module_choice(*it) for it in repairs.affordable(play, tiles, purse).items()]
        modules = Choices("module", "Repair which module?", [*known, repairs.ANOTHER])
        yield offer(repairs.repair, "Repair a module", modules, icon="module", seat=seat, folded=True)
    yield offer(turns.end_turn, "Pass the turn on", icon="next", rare=True)  # after a move put in by hand


def _endings(play: Colony, *, overdue: bool) -> Iterator[Offer]:
    seat, flipped = on_turn(play).title(), play.state.flipped
    can_repair = left_over = None
    if flipped:
        tiles = Tiles(play.facts)
        left_over = "A flipped module still seems to lie in the landscape."
        if set(flipped) & set(repairs.affordable(play, tiles, Purse(play, tiles))):
            can_repair = f"{seat} can afford a module in the landscape, if a hatch fits."
    yield offer(scoring.no_move, "No move left", icon="stop", primary=overdue, warning=can_repair)
    yield offer(scoring.last_module, "Last module built", icon="hab", warning=left_over)
