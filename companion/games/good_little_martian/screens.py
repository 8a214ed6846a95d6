"""What the phone shows in each phase, most useful first."""

from companion.engine import Area, Hint, Prompt, Screen
from companion.games.good_little_martian import advice, table
from companion.games.good_little_martian.state import MARS, Mission


def draw(play: Mission) -> Screen:
    state = play.state
    if not state.round:
        return Screen(Prompt("Set up", icon=MARS))
    areas = _table(play)
    if state.is_over:
        return Screen(Prompt("The mission is over"), areas)
    hints = [advice.race(play), *(advice.reshuffles(play) if state.phase == "Action" else ())]
    if state.question and state.question.dice:
        return Screen(
            Prompt("Throw the die"), [advice.odds(play), *areas], [advice.chance_of_losing(play), *hints]
        )
    if not state.question:
        hints[:0] = [Hint(f"{chore}.", "active", "hand") for chore in state.chores]
    if state.reacting and state.die:
        prompt = Prompt(f"A {state.die}. Any reactions?", advice.preview(play, state.die), f"die-{state.die}")
        return Screen(prompt, [advice.odds(play), *areas], hints)
    return Screen(Prompt("Take any actions", icon="hand"), areas, hints)


def _table(play: Mission) -> list[Area]:
    open_now = table.open_to_taps(play)
    cards: list[Area] = [
        table.malfunctions(play, open_now),
        table.repaired(play, open_now),
        table.earth(play, open_now),
        table.trajectory(play),
    ]
    steering = play.state.question and play.state.question.name == "steer"
    return [table.target(play), *cards] if steering else [*cards, table.target(play)]
