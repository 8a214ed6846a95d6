"""Seating the players, and laying out their tracks and decks."""

from companion.games.common import seating
from companion.games.custom import asks, board, cards, rounds, teams
from companion.games.custom.state import CustomPlay, book, step
from companion.games.custom.todo import plan_all


@step
def seat_players(play: CustomPlay) -> None:
    names = _ask(play)
    play.state.players = len(names)
    for name in names if len(names) > 1 else ():
        seating.join(play.state, name)
    play.say(f"Set up for {', '.join(names) or 'one'}")
    board.lay_out(play)
    cards.lay_out(play)
    teams.assign(play)
    plan_all(play, book(play).file.setup, None)
    play.state.moving_on = True
    play.then(rounds.carry_on)


def _ask(play: CustomPlay) -> list[str]:
    """One form has the players' names and the file's own asks. Gives the names."""
    counts = book(play).players
    settings, play.state.settings = asks.form(play, book(play).file.ask, None) or ([], {})
    fields = [*(seating.name_fields(counts) if counts[-1] > 1 else []), *settings]
    title = "Who is playing?" if counts[-1] > 1 else "Set up the game"
    given = (
        play.ask("seat_players", title, *fields, label="Start", icon="people", remember=True)
        if fields
        else {}
    )
    play.state.settings |= {it.name: given[it.name] for it in settings if it.name in given}
    return seating.read_names(given, given.get("players", counts[0]))
