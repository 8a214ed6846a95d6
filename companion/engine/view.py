"""The game's part of the view: all that a phone, the panel or a program needs, as plain data."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from companion.engine.actions import Action
from companion.engine.box import Fact, Facts
from companion.engine.fields import Choices, Field
from companion.engine.game import Game, S
from companion.engine.moves import answers, offers, takes_dice
from companion.engine.piles import Pile
from companion.engine.play import Play
from companion.engine.screen import Prompt, Screen

View = dict[str, Any]
_ENDINGS = {"won": "You won", "lost": "You lost", "over": "Game over"}


def describe(game: Game[S], state: S, facts: Facts) -> View:
    state = state.copy()  # so that drawing can't change the play
    play = Play(game, state, facts)
    game.follow_box(play)
    screen = game.screen(play)
    actions = _actions(play)
    view = {
        "game": game.id,
        "name": game.name,
        "accent": game.accent,
        "icon": game.icon,
        "big": game.big,
        "uses_dice": game.uses_dice,
        "status": state.status,
        "result": state.result,
        "score_label": game.score_label,
        "round": state.round,
        "phase": state.phase,
        "turn": state.turn,
        "seats": state.seats,
        "prompt": _prompt(play, screen),
        "asking": state.question is not None,
        "actions": actions,
        "awaiting_dice": state.question.dice if state.question else 0,
        "takes_dice": takes_dice(play),
        "tracks": [{"id": key, **asdict(track), "low": track.is_low} for key, track in state.tracks.items()],
        "piles": [_pile(play, key, pile) for key, pile in state.piles.items()],
        "decks": {
            pile.deck: list(dict.fromkeys(game.cards(play, pile.deck))) for pile in state.piles.values()
        },
        "tokens": [{"id": k, **asdict(it), "places": game.places(play, k)} for k, it in state.tokens.items()],
        "areas": screen.areas,
        "hints": screen.hints,
    }
    plain: View = msgspec.json.decode(msgspec.json.encode(view))
    return plain


def filled_in(fields: list[Field], fact: Fact) -> list[Field]:
    """A lesson's form, starting from what is known."""
    return [replace(it, default=fact[it.name]) if _fits(it, fact) else it for it in fields]


def _fits(field: Field, fact: Fact) -> bool:
    if isinstance(field, Choices):
        return any(choice.value == fact.get(field.name) for choice in field.choices)
    return field.name in fact


def _actions(play: Play[Any]) -> list[Action]:
    offered = [it.action for it in offers(play)]
    if (question := play.state.question) is None:
        return offered
    if question.lesson and question.key in play.facts:
        # Undo doesn't un-teach: it comes back to the form as it was filled in, to mend a slip.
        question = replace(question, fields=filled_in(question.fields, play.facts[question.key]))
    return answers(question) + [replace(action, primary=False) for action in offered]


def _prompt(play: Play[Any], screen: Screen) -> Prompt:
    if result := play.state.result:
        return Prompt(result.title or _ENDINGS[result.status], result.reason, play.game.icon)
    if question := play.state.question:
        return Prompt(question.title, question.text, question.icon, question.seat)
    return screen.prompt


def _pile(play: Play[Any], key: str, pile: Pile) -> View:
    # Sorting a face-down pile keeps its order secret.
    known = pile.known if pile.face_up else sorted(set(pile.known))
    labels = {choice.value: choice.label for choice in play.game.cards(play, pile.deck)}
    cards = [{"value": card, "label": labels.get(card, card)} for card in known]
    return {"id": key, **asdict(pile), "count": pile.count, "cards": cards}
