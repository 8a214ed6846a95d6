"""Drawing Travel, Search and Hold cards."""

from companion.games.can_you_survive_mars import base, crew, decks, effects, stand_in
from companion.games.can_you_survive_mars.decks import CARDS, DECKS, SCIENCE_CARDS
from companion.games.can_you_survive_mars.disasters import disaster
from companion.games.can_you_survive_mars.effects import Scene
from companion.games.can_you_survive_mars.state import OUTSIDE, Drawn, Mars, MarsState, step


def search(play: Mars, party: list[str]) -> None:
    """Ground can be searched only once, so it pays to walk. On searched ground, a Search is a Hold."""
    state = play.state
    fresh = is_fresh(state, party)
    if not fresh:
        play.say(f"This ground has been searched, so a Hold for {crew.names(state, party)}")
    for who in party:
        state.crew[who].searched = True
    state.doorstep_searched = True  # the way to anywhere else leads over it
    play.then(draw, deck="search" if fresh else "hold", party=party)


def is_fresh(state: MarsState, party: list[str]) -> bool:
    return not all(state.crew[who].searched for who in party)


@step
def draw(play: Mars, deck: str, party: list[str]) -> None:
    """One card for the whole party."""
    state = play.state
    if not (party := crew.living(state, party)):
        return
    if not state.decks:
        play.then(stand_in.roll_instead, deck=deck, party=party)
    elif key := decks.turn_over(play, deck):
        _read_out(play, deck, key, party)
    else:
        play.say(f"The {DECKS[deck]} deck has no cards left")


def _read_out(play: Mars, deck: str, key: str, party: list[str]) -> None:
    state, card = play.state, CARDS[key]
    where, who = base.place(state, party[0]), crew.names(state, party)
    sheltered = where != OUTSIDE if deck == "travel" else base.is_site(where)
    face = card.sheltered if sheltered and card.sheltered else card
    outcome = effects.apply(play, face.effects, Scene(party, base.supplier(where)))
    if card.science:
        play.move(f"{deck}-discards", SCIENCE_CARDS, key)
        outcome.append("Kept as a Science card")
    if face.effects.disaster:
        outcome.append("Draw a Disaster")
        play.then(disaster)
    tone = "good" if card.science else effects.tone(face.effects)
    state.drawn.append(Drawn(key, who, face is not card, outcome=outcome, tone=tone, move=state.moves))
    play.say(f"{DECKS[deck]} card for {who}: {card.title}")
    for line in outcome:
        play.say(line)
