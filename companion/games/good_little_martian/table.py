"""The table, drawn: malfunctions, repaired cards, Earth's cards, the grid and the trajectory."""

from companion.engine import Choices, Grid, Mark, Path, Piece, Row, Tap, Tone
from companion.games.good_little_martian import (
    action,
    effects,
    grid,
    powers,
    reactions,
    repair,
    strips,
    targeting,
    thrust,
)
from companion.games.good_little_martian.cards import BIGGER_HAND, NAMES, NO_FUNCTION
from companion.games.good_little_martian.state import EARTH, FACES, MARS, Mission, counted

# The listed actions that tapping a card would take: by action, the cards that it accepts.
Open = dict[str, list[str]]


def open_to_taps(play: Mission) -> Open:
    if play.state.question or play.state.is_over:
        return {}
    if play.state.reacting:
        cards = list(reactions.possible(play))
        return {"mars_reacts": cards, "earth_reacts": cards}
    return {
        "repair": [str(choice.value) for choice in repair.repairable(play)],
        "use_function": action.usable(play, MARS, "function"),
        "use_prepared": action.usable(play, EARTH, "prepare"),
    }


def malfunctions(play: Mission, open_now: Open) -> Row:
    pieces = [_malfunction(play, card, open_now) for card in play.piles["malfunctions"].known]
    return Row("Malfunctions", pieces, "None")


def _malfunction(play: Mission, card: str, open_now: Open) -> Piece:
    cost = repair.known_cost(play, card)
    marks = [Mark(kind, str(count), f"{count} {kind.title()}") for kind, count in (cost or {}).items()]
    tap = _tap(open_now, "repair", card)
    return Piece(
        NAMES[card],
        text="Tap to repair" if tap else None,
        marks=[Mark("repair", label="Repair cost"), *marks] if marks else [],
        strip=[_strip_line(play, card, face) for face in FACES],
        tone="faded" if card in play.state.ignored else "plain",
        tap=tap,
    )


def _strip_line(play: Mission, card: str, face: int) -> list[Mark]:
    tone: Tone = "active" if play.state.phase == "Peril" and face == play.state.die else "plain"
    die = Mark(f"die-{face}", label=f"On a {face}", tone=tone)
    if (icons := strips.icons(play, card, face)) is None:
        return [die, Mark(text="?", label="unknown", tone="faded")]
    return [die, *(_icon(icon, tone) for icon in icons)]


def _icon(icon: strips.Icon, tone: Tone) -> Mark:
    if icon.kind == strips.DUST:
        return Mark(icon.kind, label="dust cloud", tone="faded" if tone == "plain" else tone)
    if icon.kind in (strips.STORM, strips.MALFUNCTION):
        return Mark(icon.kind, label=icon.kind.replace("-", " "), tone=tone)
    return Mark(icon.kind, f"−{icon.amount}", f"lose {icon.amount} {icon.kind.title()}", tone)


def repaired(play: Mission, open_now: Open) -> Row:
    pieces = [_repaired(play, card, open_now) for card in play.piles["repaired"].known]
    return Row("Repaired, oldest first", pieces, "Nothing yet", MARS)


def _repaired(play: Mission, card: str, open_now: Open) -> Piece:
    if card in (BIGGER_HAND, *NO_FUNCTION):
        return Piece(NAMES[card], "repair", text="A hand of 4" if card == BIGGER_HAND else "No function")
    fact, spent = powers.known(play, card, "function"), powers.is_spent(play, card)
    tap = _tap(open_now, "use_function", card) or _tap(open_now, "mars_reacts", card)
    marks = [Mark(text="Tap to use", tone="good")] if tap else [Mark(text="Used")] if spent else []
    text = effects.summary(fact) if fact else None
    return Piece(NAMES[card], "function", text=text, marks=marks, tone="faded" if spent else "plain", tap=tap)


def earth(play: Mission, open_now: Open) -> Row:
    count, kept = play.piles["thrust"].count, play.tracks[thrust.POOL].value
    marks = [Mark("wild", f"{kept} of {thrust.price(play)} kept", tone="active")] if kept else []
    text = f"Next: {counted(thrust.price(play), 'resource')} and a card"
    stack = Piece(f"Thrust {count}", "thrust", text=text, marks=marks, tone="plain" if count else "danger")
    prepared = [_prepared(play, card, open_now) for card in play.piles["prepared"].known]
    return Row("Thrust and the prepared card", [stack, *prepared], seat=EARTH)


def _prepared(play: Mission, card: str, open_now: Open) -> Piece:
    tap = _tap(open_now, "use_prepared", card) or _tap(open_now, "earth_reacts", card)
    waiting = card == play.state.just_prepared
    mark = (
        Mark(text="From next round") if waiting else Mark(text="Tap to use" if tap else "Ready", tone="good")
    )
    return Piece(NAMES[card], "prepare", text=action.prepare_choice(play, card).note, marks=[mark], tap=tap)


def _tap(open_now: Open, name: str, card: str) -> Tap | None:
    return Tap(name, {"card": card}) if card in open_now.get(name, ()) else None


def trajectory(play: Mission) -> Path:
    ship, reach = play.tracks["ship"], play.piles["thrust"].count
    last = ship.max or 0
    ends = {0: EARTH, last: MARS}
    pieces = [
        Piece(
            ends[at].title() if at in ends else f"Space {at}",
            ends.get(at),
            tokens=[Mark("ship", label="The ship")] if at == ship.value else [],
            tone="active"
            if ship.value < at <= ship.value + reach
            else "faded"
            if at < ship.value
            else "plain",
        )
        for at in range(last + 1)
    ]
    return Path(f"Trajectory: {counted(thrust.spaces_to_go(play), 'space')} to Mars", pieces)


def target(play: Mission) -> Grid:
    spaces, here = set(grid.spaces(play.facts)), targeting.token(play)
    wide, tall = max(x for x, _ in spaces), max(y for _, y in spaces)
    ways = {grid.beside(here, way): way for way in _steering(play)}
    every = [(x, y) for y in range(-tall, tall + 1) for x in range(-wide, wide + 1)]
    pieces = [_space(it, here, ways.get(it)) if it in spaces else None for it in every]
    drifts = {face: targeting.known_drift(play, face) for face in targeting.DRIFTING_FACES}
    legend = [
        Mark(f"die-{face}", way, tone="warning" if targeting.leaves_grid(play, way) else "plain")
        for face, way in drifts.items()
        if way
    ]
    return Grid("Target", 2 * wide + 1, pieces, legend)


def _space(space: grid.Space, here: grid.Space, way: str | None) -> Piece:
    label = grid.place(space).label.capitalize()
    if way:
        return Piece(label, way, tone="active", tap=Tap("steer", {"choice": way}))
    tokens = [Mark("target", label="The target token")] if space == here else []
    return Piece(label, "centre" if space == grid.CENTRE and not tokens else None, tokens=tokens)


def _steering(play: Mission) -> list[str]:
    question = play.state.question
    if question and question.name == "steer" and isinstance(ways := question.fields[0], Choices):
        return [str(way.value) for way in ways.choices]
    return []
