"""What the phones show."""

from collections.abc import Iterator

from companion.engine import Area, Mark, Piece, Prompt, Row, Screen, Sheet, Story, Tap, counted
from companion.games.can_you_survive_mars import (
    base,
    crew,
    disasters,
    driving,
    forecast,
    jobs,
    players,
    rounds,
)
from companion.games.can_you_survive_mars.base import name, place
from companion.games.can_you_survive_mars.catalogue import KINDS, LEAKY, RESERVES
from companion.games.can_you_survive_mars.decks import CARDS, DECK_OF, DECKS, DISASTERS, SCIENCE_CARDS
from companion.games.can_you_survive_mars.forecast import Outlook
from companion.games.can_you_survive_mars.hints import SOON, Outlooks, hints, urgency
from companion.games.can_you_survive_mars.state import BASE, OUTSIDE, Drawn, Mars, MarsState, Phase

_NO_WATER = "There is no Water for a suit, so stay in."
_EMPTY = Mark(text="Stays at 0", tone="warning")


def draw(play: Mars) -> Screen:
    state = play.state
    if state.status == "setup" or not state.round:
        return Screen(Prompt("Plan your landing", icon="pod", id="set-up"))
    # A Disaster comes first, to be in sight while it is rolled for.
    drawn = sorted(
        state.drawn, key=lambda it: (it.card not in DISASTERS, it.card in DISASTERS and bool(it.outcome))
    )
    stories: list[Area] = [_story(it, state.moves - it.move) for it in drawn]
    if state.is_over:
        return Screen(Prompt("Game over"), [*stories, *_sites(state)])
    outlooks = {site: forecast.reserves(state, site) for site in base.sites(state)}
    areas = [
        *stories,
        _crew(state),
        *_under_way(state),
        _forecast(state, outlooks),
        *_sites(state),
        *_kit(state),
    ]
    return Screen(_prompt(state), areas, hints(state, outlooks))


def _prompt(state: MarsState) -> Prompt:
    if not (waiting := rounds.waiting(state)):
        return _nobody_free(state)
    who = waiting[0]
    label, seat = name(state, who), state.crew[who].seat if len(state.seats) > 1 else None
    if rounds.is_quiet(state):
        return Prompt("Go out, or stay in?", _outing_advice(state, label), "airlock", seat, "quiet")
    if state.phase == Phase.SEARCH:
        text = "Those within one stick may share a card."
        if crew.vehicle_of(state, who):
            return Prompt(
                f"{label} holds", "There is no searching from a buggy.", "hold", seat, f"hold-{who}"
            )
        return Prompt(f"{label}: Search or Hold?", text, "search", seat, f"search-{who}")
    if state.phase == Phase.ACTION:
        resting = state.crew[who].injured and crew.is_indoors(state, who)
        text = "Passing heals the injury." if resting else "Construct, Science, Repair or Use."
        return Prompt(f"{label}: one action", text, "construct", seat, f"act-{who}")
    text = "Any room, or out." if crew.is_indoors(state, who) else "Measure the move, then say where it ends."
    return Prompt(f"{label} moves", text, "travel", seat, f"move-{who}")


def _outing_advice(state: MarsState, label: str) -> str:
    if forecast.reserves(state, BASE)["water"].change <= 0:
        water = state.tracks["water"].value
        if water < base.CAP:
            return f"Water isn't refilling: each suit takes 1 of the last {water}." if water else _NO_WATER
    if state.tracks["material"].value:
        return f"An action for {label} keeps everyone in."
    return "Material is found outside, on ground that nobody has searched."


def _nobody_free(state: MarsState) -> Prompt:
    if all(astronaut.job for astronaut in state.crew.values()):
        return Prompt(
            "Everyone is building", "Builders stay put, and draw a Hold card.", "construct", id="building"
        )
    return Prompt(
        "Nobody is left to move" if state.phase == Phase.MOVEMENT else "Everyone is done", icon="pass"
    )


def _story(drawn: Drawn, age: int) -> Story:
    deck = DECK_OF[drawn.card]
    if disaster := DISASTERS.get(drawn.card):
        title, text = disaster.title, f"{disaster.text} {drawn.ending}".strip()
    else:
        card = CARDS[drawn.card]
        title, text = card.title, (card.sheltered if drawn.sheltered and card.sheltered else card).text
    marks = [Mark(text=f"{DECKS[deck]}: {drawn.who}" if drawn.who else DECKS[deck])]
    marks += [Mark(text=line, tone=drawn.tone) for line in drawn.outcome]
    return Story(title, text, deck, marks, drawn.tone, age=age)


def _crew(state: MarsState) -> Row:
    waiting = [] if state.question else rounds.waiting(state)
    return Row("Crew", [_astronaut(state, who, waiting) for who in state.crew])


def _astronaut(state: MarsState, who: str, waiting: list[str]) -> Piece:
    it, marks = state.crew[who], []
    for supply in () if crew.is_indoors(state, who) else crew.SUPPLIES:
        turns = crew.suit(state, who, supply).value
        tone = urgency(turns // crew.drain(state, who, supply), 1)
        marks.append(Mark(supply, str(turns), f"{counted(turns, 'turn')} of {RESERVES[supply]}", tone))
    marks += [Mark("injury", "Injured", tone="danger")] if it.injured else []
    marks += [Mark("tear", "Air ×2", "Loses Air twice as fast", "danger")] if it.torn else []
    marks += [Mark("stuck", "Stuck", tone="warning")] if it.stuck >= state.round else []
    marks += [Mark("construct", "Building")] if it.job else []
    seat = players.seat_of(state, it.seat)
    return Piece(
        name(state, who),
        "astronaut",
        text=_whereabouts(state, who) + (f" · {seat.label}" if len(state.seats) > 1 else ""),
        marks=marks,
        tone="active" if who in waiting[:1] else "plain",
        colour=seat.colour,
        tap=Tap("pick", {"who": who}) if who in waiting[1:] else None,
    )


def _whereabouts(state: MarsState, piece: str) -> str:
    where = place(state, piece)
    if where == OUTSIDE:
        return "Outside"
    return f"In {base.site_name(where)}" if base.is_site(where) else f"In the {name(state, where)}"


def _under_way(state: MarsState) -> Iterator[Row]:
    pieces = [_job(state, key) for key in state.jobs]
    pieces += [Piece("Landed pod", "pod", text="Opens next round") for _ in state.landed]
    if orbiting := state.tracks["pods"].value:
        pieces.append(Piece(counted(orbiting, "pod"), "pod", text="In orbit"))
    if pieces:
        yield Row("On the way", pieces)


def _job(state: MarsState, key: str) -> Piece:
    job, due = state.jobs[key], jobs.due(state, key)
    builders = jobs.builders(state, key)
    by = "Printing" if job.printed else crew.names(state, builders) if builders else "Stalled"
    ready = Mark("timer", "No builder", tone="warning") if due is None else Mark("timer", f"Round {due}")
    return Piece(KINDS[job.kind].label, job.kind, text=by, marks=[ready])


def _sites(state: MarsState) -> Iterator[Row]:
    for site in base.sites(state):
        pieces = [_unit(state, key) for key in base.buildings(state, site)]
        yield Row(base.site_name(site).capitalize(), pieces, "No buildings")
    if vehicles := [_unit(state, key) for key in base.vehicles(state)]:
        yield Row("Vehicles", vehicles)


def _unit(state: MarsState, key: str) -> Piece:
    unit = state.units[key]
    kind = base.purpose(unit)
    text, marks = KINDS[kind].does, [Mark("damage", "Damaged", tone="danger")] if unit.damaged else []
    if KINDS[kind].seats:
        parked = "Outside" if place(state, key) == OUTSIDE else "In the bay"
        text = driving.why_stalled(state, key) or parked
        marks += [Mark(unit.attachment, KINDS[unit.attachment].label)] if unit.attachment else []
        marks += [Mark("astronaut", name(state, who)) for who in crew.at(state, key)]
    elif unit.damaged:
        text = "Leaks 1 Air a round" if kind in LEAKY else "Not working"
    return Piece(name(state, key), kind, text=text, marks=marks, tone="danger" if unit.damaged else "plain")


def _kit(state: MarsState) -> Iterator[Row]:
    if cards := state.piles[SCIENCE_CARDS].known:
        yield Row("Science cards", [Piece(CARDS[card].title, "science") for card in cards])
    fitted = {unit.attachment for unit in state.units.values()}
    if plans := [it for it in state.unlocked if it not in fitted]:
        yield Row("Unlocked, not yet built", [Piece(KINDS[k].label, k, text=KINDS[k].does) for k in plans])


def _forecast(state: MarsState, outlooks: Outlooks) -> Sheet:
    rows = []
    for site, outlook in outlooks.items():
        for key, it in outlook.items():
            track = base.reserve(state, site, key)
            rows.append(_row(state, Mark(key, track.label), track.value, it))
    for who in state.crew:
        for supply in () if crew.is_indoors(state, who) else crew.SUPPLIES:
            turns, drain = crew.suit(state, who, supply).value, crew.drain(state, who, supply)
            what = Mark(supply, f"{name(state, who)}'s {RESERVES[supply]}")
            rows.append(_row(state, what, turns, Outlook(-drain, state.round + turns // drain)))
    if risk := disasters.risk(state, state.round + 1):
        sure, percent = divmod(risk, 100)
        odds = f"{sure}, +1 at {percent}%" if sure else f"{percent}%"
        rows.append([Mark("disaster", "Disaster next round"), Mark(), Mark(), Mark(text=odds)])
    return Sheet("Forecast", ["", "Now", "This round", "Runs out"], rows)


def _row(state: MarsState, what: Mark, now: int, it: Outlook) -> list[Mark]:
    if it.runs_out is None:
        when = Mark(text="Steady", tone="good") if now or it.change else _EMPTY
    else:
        when = Mark(text=f"Round {it.runs_out}", tone=urgency(it.runs_out - state.round, SOON))
    return [what, Mark(text=str(now)), Mark(text=f"{it.change:+}" if it.change else "0"), when]
