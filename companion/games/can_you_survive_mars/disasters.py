"""Disasters: the card says what is coming, and a die says whether it hurts."""

from companion.engine import chance, say_odds
from companion.games.can_you_survive_mars import base, crew, decks, effects, stand_in
from companion.games.can_you_survive_mars.catalogue import KINDS
from companion.games.can_you_survive_mars.decks import DISASTERS, Disaster, Effects
from companion.games.can_you_survive_mars.effects import Scene
from companion.games.can_you_survive_mars.state import BASE, Drawn, Mars, MarsState, step

# The risk grows by this much a round, and by more for each player: more hands find more Material.
PERCENT_A_ROUND, PERCENT_A_PLAYER = 2, 1
PROTECTION = {"radiation": "shield", "cold": "drill"}


def risk(state: MarsState, round_: int) -> int:
    """The chance, in percent, that a round begins with a Disaster. Each full 100 is a certain one."""
    growth = PERCENT_A_ROUND + PERCENT_A_PLAYER * len(state.seats)
    return growth * (round_ - 1) if state.restless else 0


def brewing(play: Mars) -> int:
    """How many Disasters this round begins with."""
    sure, percent = divmod(risk(play.state, play.state.round), 100)
    return sure + (play.chance().randrange(100) < percent)


@step
def disaster(play: Mars, piece: str | None = None) -> None:
    """Against one bumped `piece`, or else against whatever the card names."""
    state = play.state
    if not state.decks:
        play.then(stand_in.roll_instead, deck="disaster", party=[], piece=piece)
    elif key := decks.turn_over(play, "disaster"):
        homes = [base.place(state, it) for it in base.buildings(state)]
        site = play.chance().choice(homes) if len(set(homes)) > 1 else BASE
        threatened = base.name(state, piece) if piece else "" if site == BASE else base.site_name(site)
        state.drawn.append(Drawn(key, threatened, tone="danger", move=state.moves))
        play.say(f"Disaster{threatened and f' for {threatened}'}: {DISASTERS[key].title}")
        play.then(brace, card=key, site=site, piece=piece)


@step
def brace(play: Mars, card: str, site: str, piece: str | None) -> None:
    state, it = play.state, DISASTERS[card]
    site = site if site in base.sites(state) else BASE
    if safe := _why_safe(state, it, site, piece):
        _conclude(play, card, "", [safe], hurt=False)
        return
    hurts_on = it.hurts_on + state.forewarned
    if hurts_on > 6:
        hurt, verdict = False, "Forewarned, you are ready for it"
    else:
        (face,) = play.roll(1, f"Roll for {it.title}", text=_odds(hurts_on), icon="disaster")
        hurt = face >= hurts_on
        verdict = f"Rolled {face}: {'it hurts' if hurt else 'no harm done'}"
    state.forewarned = False
    harm = [] if not hurt else [effects.harm(play, piece)] if piece else _strike(play, it, site)
    ending = "" if piece else it.hit if hurt else it.miss
    _conclude(play, card, ending, [verdict, *harm], hurt=hurt)


def _odds(hurts_on: int) -> str:
    faces = "a 6" if hurts_on == 6 else f"{hurts_on} or more"
    return f"It hurts on {faces}: {say_odds(chance(1, lambda dice: dice[0] >= hurts_on), 1)}."


def _guard(state: MarsState, it: Disaster, site: str) -> str | None:
    """Says how the site is protected from this hazard, if it is."""
    if it.hazard and (kind := PROTECTION[it.hazard]) in base.working(state, site):
        return f"{KINDS[kind].label} keeps the {it.hazard} out"
    return None


def _why_safe(state: MarsState, it: Disaster, site: str, piece: str | None) -> str | None:
    if piece and piece not in state.tokens:
        return "The piece is no longer in play"
    if piece:
        return _guard(state, it, base.place(state, piece)) if piece in state.crew else None
    if it.outside and any(crew.is_exposed(state, who) for who in state.crew):
        return None
    return _guard(state, it, site) if it.base else "Nobody is out in it"


def _strike(play: Mars, it: Disaster, site: str) -> list[str]:
    state = play.state
    exposed = [who for who in state.crew if crew.is_exposed(state, who)]
    lines = effects.apply(play, it.outside, Scene(exposed, site)) if it.outside and exposed else []
    if guard := _guard(state, it, site):
        return [*lines, guard]
    lines += effects.apply(play, it.base or Effects(), Scene(crew.at(state, site), site))
    return lines or ["It finds nothing to harm"]


def _conclude(play: Mars, card: str, ending: str, outcome: list[str], *, hurt: bool) -> None:
    for drawn in play.state.drawn:
        if drawn.card == card and not drawn.outcome:
            drawn.ending, drawn.outcome, drawn.tone = ending, outcome, "danger" if hurt else "good"
            break
    for line in outcome:
        play.say(line)
