"""The table in pictures, for players who can't read yet."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine import Area, Hint, Mark, Path, Piece, Prompt, Row, Screen, Tap
from companion.games.pets_on_mars import box, cargo, ending, missions, pre_flight
from companion.games.pets_on_mars.box import Kind
from companion.games.pets_on_mars.state import PHASES, Mission, Pets

_PROMPTS = {
    "pre-flight": Prompt("Turn a card", pre_flight.RULE, "cards"),
    "loading": Prompt(
        "Load one piece", "From the bottom up, touching another, and under the red tip.", "hold"
    ),
    "packing": Prompt(
        "Fill the rocket", "Turn cards and load the pieces together. Then tell me: does it fit?", "hold"
    ),
    "flight": Prompt("Ready for lift-off", None, "rocket"),
    "end": Prompt("Which missions are done?", "A star means done. Tap a mission to change it.", "mission"),
}
_STEPS = {"pre-flight": "cards", "loading": "hold", "flight": "mars"}


def draw(play: Pets) -> Screen:
    if play.state.status == "setup":
        return Screen(_PROMPTS["packing"])
    return Screen(_prompt(play), list(_areas(play)), list(_hints(play)))


def _prompt(play: Pets) -> Prompt:
    state = play.state
    if number := missions.to_name(play):
        text = (
            "Tap the one that matches." if state.draft is None else "Show me what it needs, just this once."
        )
        return Prompt(f"Turn over mission {number}", text, "mission")
    if state.stage != "end" and (stopped := ending.stopped(play)):
        return Prompt("No more flights", None, stopped.action.icon)
    if state.stage == "flight" and not state.turn_by_turn:
        return Prompt("What is in the rocket?", None, "rocket")
    prompt = _PROMPTS[state.stage]
    for seat in state.seats:
        if seat.id == state.turn:
            return Prompt(f"{seat.label}: {prompt.title.lower()}", prompt.text, f"{seat.id}-player", seat.id)
    return prompt


def _hints(play: Pets) -> Iterator[Hint]:
    if play.state.stage == "end":
        return
    if play.tracks["fuel"].value == 1 and box.GAUGE in play.facts:
        yield Hint("The last drop of fuel! Don't overfill.", "warning", "fuel")
    if play.state.stage == "pre-flight" and not play.piles["cargo-deck"].cards:
        yield Hint("Shuffle the discards into a new stack.", icon="cards")


def _areas(play: Pets) -> Iterator[Area]:
    if missions.to_name(play) and not play.state.is_over:
        yield _naming(play)
    elif play.state.stage == "end":
        yield from _missions(play)
    else:
        yield from _cargo(play)
        yield _gauge(play)
        yield from _missions(play)
    yield Row("On Mars", [_bundle(*it) for it in Counter(cargo.assembled(play)).items()], "Nothing yet")
    yield _rockets(play)
    if play.state.stage != "end":
        yield _phases(play)
        yield _stocks(play)


def _piece(kind: Kind, count: int = 1, tap: Tap | None = None) -> Piece:
    return Piece(kind.label, kind.icon, kind.picture, marks=[Mark(text=f"×{count}")] * (count > 1), tap=tap)


def _pieces(kinds: list[Kind], action: str | None = None) -> list[Piece]:
    """One picture for each piece, since a child counts pictures sooner than reads a number."""
    return [_piece(it, tap=Tap(action, {"piece": it.key}) if action else None) for it in kinds]


def _bundle(bundle: cargo.Bundle, count: int) -> Piece:
    first, *others = bundle
    piece = _piece(first, count)
    joined = [Mark(it.icon, label=it.label) for it in others]
    return replace(piece, marks=joined + piece.marks, tone="good" if others else "plain")


def _cargo(play: Pets) -> Iterator[Area]:
    state, idle = play.state, play.state.question or play.state.is_over or ending.stopped(play)
    if state.stage == "pre-flight" or (state.stage != "loading" and play.piles["row"].cards):
        yield Row("The row", _pieces(cargo.pieces_in(play, "row")), "Empty")
    if state.stage in ("loading", "flight") or play.piles["hold"].cards:
        mending = state.stage == "flight" and not (state.turn_by_turn or idle)
        aboard = _pieces(cargo.pieces_in(play, "hold"), "unpack" if mending else None)
        yield Row("In the rocket" + " (tap to take out)" * bool(mending and aboard), aboard, "Empty")
    if state.stage == "loading":
        yield Row("Still in the row", _pieces(cargo.pieces_in(play, "row"), None if idle else "load"))


def _gauge(play: Pets) -> Path:
    fuel = play.tracks["fuel"]
    full, spent = Piece("Fuel", "fuel"), Piece("Fuel used up", "no-fuel", tone="faded")
    title = f"Fuel: {fuel.value}" if box.GAUGE in play.facts else "Fuel"
    return Path(title, [full if slot < fuel.value else spent for slot in range(fuel.max or 1)])


def _rockets(play: Pets) -> Path:
    looks = {
        "flown": Piece("Flown to Mars", "mars", tone="good"),
        "launch-pad": Piece("On the launch pad", "rocket", tone="active"),
        "rockets": Piece("Waiting", "rocket", tone="faded"),
    }
    return Path("Rockets", [piece for pile, piece in looks.items() for _ in play.piles[pile].cards])


def _phases(play: Pets) -> Path:
    now = ("pre-flight", "loading") if play.state.stage == "packing" else (play.state.stage,)
    pieces = [Piece(PHASES[it], icon, tone="active" if it in now else "faded") for it, icon in _STEPS.items()]
    return Path("Cards, load, fly", pieces)


def _stocks(play: Pets) -> Row:
    cards = f"{'At most ' * play.state.cards_uncounted}{play.piles['cargo-deck'].count}"
    supply = f"{'At most ' * play.state.cargo_untold}{play.piles['supply'].count}"
    return Row(
        "Left on the table",
        [Piece("Cargo cards", "cards", text=cards), Piece("Supply", "piece", text=supply)],
    )


def _missions(play: Pets) -> Iterator[Area]:
    opened = list(enumerate(play.state.missions, 1))
    last = len(opened) + play.piles["missions-hidden"].count
    hidden = [_hidden(play, number) for number in range(len(opened) + 1, last + 1)]
    yield Row("Missions", [_mission(play, *it) for it in opened] + hidden)
    for number, mission in opened:
        if not missions.is_complete(play, mission) and (short := missions.missing(play, mission)):
            verb = "is missing" if play.state.stage == "end" else "still needs"
            yield Row(f"Mission {number} {verb}", _pieces(short))


def _mission(play: Pets, number: int, mission: Mission) -> Piece:
    done, idle = missions.is_complete(play, mission), play.state.question or play.state.is_over
    return Piece(
        f"Mission {number}",
        "star" if done else "mission",
        None if done else play.facts.get(mission.fact or "", {}).get("photo") or None,
        "Done!" if done else None if mission.fact or idle else "Tap when done",
        [Mark(it.icon, label=it.label) for it in missions.needs(play, mission.fact)],
        tone="good" if done else "plain",
        tap=None if idle else Tap("tick", {"mission": number}),
    )


def _hidden(play: Pets, number: int) -> Piece:
    if number >= missions.IN_PLAY:
        return Piece("Surprise", "surprise", face_down=True)
    if not play.state.expert:
        return Piece(f"After flight {number}", "surprise", face_down=True)
    wanted = "1 animal with a suitcase" if number == 1 else "3 animals with suitcases"
    return Piece(wanted, "suitcase", face_down=True)


def _naming(play: Pets) -> Row:
    if play.state.draft is not None:
        drafted = _pieces(
            missions.as_needs(play, play.state.draft), None if play.state.question else "drop_need"
        )
        return Row("The mission needs" + " (tap to take off)" * bool(drafted), drafted, "Nothing yet")
    return Row("Which one is it?", [_candidate(play, key) for key in missions.candidates(play)])


def _candidate(play: Pets, key: str) -> Piece:
    needs = missions.needs(play, key)
    return Piece(
        missions.in_words(needs),
        needs[0].icon,
        play.facts[key]["photo"] or needs[0].picture,
        marks=[Mark(it.icon, label=it.label) for it in needs[1:]],
        tap=None if play.state.question else Tap("name_mission", {"mission": key}),
    )
