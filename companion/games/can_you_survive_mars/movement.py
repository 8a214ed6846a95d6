"""The Movement phase on foot. The table measures the distances; indoors, every room is one move away."""

from collections.abc import Iterator

from companion.engine import Choice, Choices, Field, Offer, offer
from companion.games.can_you_survive_mars import base, crew, forecast, rounds
from companion.games.can_you_survive_mars.catalogue import RESERVES
from companion.games.can_you_survive_mars.events import draw
from companion.games.can_you_survive_mars.rounds import turn
from companion.games.can_you_survive_mars.state import OUTSIDE, Mars, MarsState, step


def offers(play: Mars, who: str) -> Iterator[Offer]:
    state = play.state
    where = base.place(state, who)
    if where == OUTSIDE:
        yield from _on_foot(state, who)
    elif base.is_site(where) and base.has(state, where, "airlock"):
        fields = [*supplies(state, where), *rounds.company(state, rounds.beside(state, who))]
        label = f"Send {base.name(state, who)} outside"
        yield offer(go_out, label, *fields, given={"who": who}, icon="airlock", folded=True)


def _on_foot(state: MarsState, who: str) -> Iterator[Offer]:
    doors = [site for site in base.sites(state) if base.has(state, site, "airlock")]
    left = min(crew.rounds_left(state, it)[0] for it in (who, *rounds.beside(state, who)))
    must_return = bool(doors) and left == 0
    limping = [it for it in (who, *rounds.beside(state, who)) if state.crew[it].injured]
    note = f"One stick; half for {crew.names(state, limping)}" if limping else "One stick"
    warning = "A suit runs out at the end of this round." if must_return else None
    yield from rounds.alone_or_together(
        state, walk, "Walk", who, icon="travel", note=note, primary=not must_return, warning=warning
    )
    if doors:
        fields, looks = destination(state, doors)
        note = "If the airlock is within this move"
        yield from rounds.alone_or_together(
            state, go_in, "Go in", who, *fields, icon="airlock", note=note, primary=must_return, **looks
        )


def destination(state: MarsState, sites: list[str]) -> tuple[list[Field], dict[str, object]]:
    """The field that asks which site, or with only one the `given` that names it."""
    choices = [
        Choice(site, base.site_name(site).capitalize(), warning=_unsafe(state, site)) for site in sites
    ]
    if len(sites) > 1:
        return [Choices("site", "Where?", choices, sites[0])], {}
    return [], {"given": {"site": sites[0]}}


def _unsafe(state: MarsState, site: str) -> str | None:
    return "It can't keep anyone alive this round." if forecast.is_fatal(state, site) else None


def supplies(state: MarsState, site: str) -> list[Field]:
    return [_supply(it, base.reserve(state, site, it).value) for it in crew.SUPPLIES]


def _supply(supply: str, stored: int) -> Choices:
    label = RESERVES[supply]
    choices = [Choice(0, "None", warning=f"Without {label} they die at the end of this round.")]
    for amount in range(1, min(stored, crew.MOST_SUPPLIES) + 1):
        choices.append(Choice(amount, str(amount), supply, f"{amount * crew.TURNS_A_SUPPLY} turns"))
    return Choices(supply, f"{label} for each", choices, min(1, stored))


def kit_out(play: Mars, party: list[str], site: str, air: int, water: int) -> list[str]:
    """Share out the supplies evenly, and return who got enough to go."""
    asked = {"air": air, "water": water}
    stored = {it: base.reserve(play.state, site, it).value for it in asked}
    going = party[: min([len(party), *(stored[it] for it in asked if asked[it])])]
    for who in going:
        crew.suit_up(play, who, site, *(min(asked[it], stored[it] // len(going)) for it in asked))
    if left := party[len(going) :]:
        play.say(f"Not enough to go round, so no suit for {crew.names(play.state, left)}")
    return going


@turn
def go_out(play: Mars, who: str, air: int, water: int, **company: bool) -> None:
    state = play.state
    party = kit_out(play, rounds.party_of(who, company), base.place(state, who), air, water)
    for it in party:
        state.tokens[it].at = OUTSIDE
    state.done += party
    play.lines.insert(0, f"Out through the airlock: {crew.names(state, party)}")


@turn
def walk(play: Mars, who: str, **company: bool) -> None:
    party = rounds.party_of(who, company)
    play.say(f"On foot: {crew.names(play.state, party)}")
    set_off(play, party)


@turn
def go_in(play: Mars, who: str, site: str, **company: bool) -> None:
    party = rounds.party_of(who, company)
    play.say(f"Back to the airlock: {crew.names(play.state, party)}")
    set_off(play, party)
    play.then(step_inside, party=party, site=site)


def set_off(play: Mars, party: list[str]) -> None:
    """Everyone who moves outside draws a Travel card of their own."""
    play.state.done += party
    for who in party:
        play.then(draw, deck="travel", party=[who])


@step
def step_inside(play: Mars, party: list[str], site: str) -> None:
    state = play.state
    for who in crew.living(state, party):
        if site in base.sites(state) and crew.is_suited(state, who):
            play.say(f"{base.name(state, who)} is inside {base.site_name(site)}")
            crew.come_in(play, who, site)
