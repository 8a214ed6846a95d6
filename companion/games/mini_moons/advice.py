"""What to do now, the odds, and the way back to the ship."""

from collections.abc import Iterator

from companion.engine import Hint, Prompt
from companion.games.mini_moons import cats, mining, moons, spaceship, trackers, walking
from companion.games.mini_moons.state import Moons, system

_CARD_MAY_HELP = Prompt("A card may still help", "If none does, you are lost in space.", "technology")
_PROMPTS = {
    "reveal_here": Prompt("Reveal the card under you", None, "exploration"),
    "rescue": Prompt("A cat is in this cave", "Your Cat Treat will lure it out.", "cat"),
    "use_technology": _CARD_MAY_HELP,
    "discard_technology": _CARD_MAY_HELP,
    "use_cat": Prompt("A cat may still help", "If none does, you are lost in space.", "cat"),
    "lost": Prompt("No way on is left", "Unless a card can still help, you are lost in space.", "lost"),
}


def prompt(play: Moons, likeliest: str) -> Prompt:
    if likeliest == "land":
        return Prompt(f"Land in System {system(play)}", f"{_layout(play)} Tap any card.", "ship")
    if likeliest == "mine":
        title = "Throw two dice to mine" if play.state.throw_to_mine else "Mine, or move on"
        return Prompt(title, mining.odds_in_words(play), "mine")
    if likeliest in _PROMPTS:
        return _PROMPTS[likeliest]
    if spaceship.is_here(play):
        return Prompt("At the ship", "Tap a card next to you to walk, or a further one to fly.", "ship")
    return Prompt("On foot", "Tap a card next to you to walk there.", "meeple")


def _layout(play: Moons) -> str:
    left, right = (moons.size(play, moon) for moon in play.state.moons)
    if left == right:
        start = "Draw one Technology. " if play.state.status == "setup" else ""
        return f"{start}Lay out two {left} moons: {moons.RING[left]} cards round {moons.CORE[left]}."
    cards = {size: f"{size} moon, {moons.RING[size]} cards round {moons.CORE[size]}" for size in moons.RING}
    return f"Lay out a {cards[left]}, and a {cards[right]}."


def hints(play: Moons) -> Iterator[Hint]:
    if play.state.is_over or not moons.has_landed(play):
        return
    yield from _way_back(play)
    if mining.on_active_mine(play):
        yield _mining(play)
    if cats.is_waiting_here(play) and not trackers.held(play, "treat"):
        yield Hint("This cat wants a Cat Treat: convert Minerals at the ship.", icon="treat")
    fuel, short = spaceship.fuel_to_leave(play), trackers.held(play, "fuel")
    if spaceship.is_here(play) and fuel is not None and fuel > short:
        yield Hint(
            f"The flight {spaceship.destination(play)} takes {fuel} Fuel: {fuel - short} more.", icon="fuel"
        )


def _way_back(play: Moons) -> Iterator[Hint]:
    back = moons.walk(play, moons.here(play), moons.ship(play))
    if back is None:
        yield Hint("The ship is on the other moon.", "danger", "ship")
    elif walking.is_stranded(play):
        yield Hint(f"Stranded: the walk back to the ship takes {back.oxygen} Oxygen.", "danger", "ship")
    elif back.steps:
        spare = trackers.held(play, "oxygen") - back.oxygen
        text = f"Back to the ship: {back.oxygen} Oxygen, with {spare} to spare."
        yield Hint(
            text, "warning" if back.oxygen and spare < moons.EXPLORE + moons.RETRACE else "plain", "ship"
        )


def _mining(play: Moons) -> Hint:
    if not trackers.held(play, "energy"):
        return Hint("Mining takes 1 Energy, and you have none.", "warning", "energy")
    each = float(1 / mining.odds(mining.toughness(play, moons.here(play))))
    left = mining.left_in(play, moons.here(play))
    rest = f", {each * left:.1f} for all {left}" if left > 1 else ""
    return Hint(f"Expect to spend {each:.1f} Energy a hit{rest}.", icon="energy")
