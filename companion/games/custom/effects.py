"""Makes sentences happen, one effect at a time."""

from msgspec.structs import replace

from companion.games.custom import cards, order, rolls, ticking, tracks
from companion.games.custom.language import workload
from companion.games.custom.language.formulas import terms_in
from companion.games.custom.language.sentences import DECK_VERBS, MAX_DRAWN, Effect
from companion.games.custom.language.vocabulary import Term
from companion.games.custom.scope import Scope
from companion.games.custom.state import CustomPlay, Todo, about, book, everyone, passed_over, track_id
from companion.games.custom.todo import plan_all


def may_ask(play: CustomPlay) -> bool:
    """Whether the next effect might stop for the players."""
    effect = book(play).effect(play.state.todo[-1].words)
    if effect.verb in ("draw", "discard"):
        deck = book(play).decks[effect.id]
        return bool(book(play).printed[effect.id]) and (
            deck.keep if effect.verb == "discard" else not deck.is_digital
        )
    return effect.verb == "roll"


def do_next(play: CustomPlay) -> None:
    todo = play.state.todo.pop()
    effect, scope = book(play).effect(todo.words), Scope.of(play, todo)
    play.state.effort += workload.EFFECT
    if todo.cards_done + 1 < effect.count:
        play.state.todo.append(replace(todo, begun=True, cards_done=todo.cards_done + 1))
    elif effect.rest:
        several = todo.one_of_several or effect.verb in ("everyone", "others", "as")
        play.state.todo += [
            Todo(effect.rest, seat, todo.dice, True, 0, todo.answers, several)
            for seat in reversed(_governed(play, effect, todo, scope))
        ]
    if effect.verb in (*DECK_VERBS, "discard asked"):
        _with_cards(play, effect, todo)
    else:
        _do(play, effect, todo, scope)


def _governed(play: CustomPlay, effect: Effect, todo: Todo, scope: Scope) -> list[str | None]:
    """Whom the rest of the sentence happens to, starting with the player whose turn it is."""
    if effect.verb == "if":
        return [todo.seat] if scope.holds(effect.condition) else []
    if effect.verb == "as":
        return [asked] if (asked := scope.asked_player(effect.id)) else []
    if effect.verb not in ("everyone", "others"):
        return [todo.seat]
    players = everyone(play)
    first = players.index(todo.seat) if todo.seat else 0
    left_out = [*passed_over(play), todo.seat if effect.verb == "others" else None]
    return [it for it in players[first:] + players[:first] if it not in left_out]


def _do(play: CustomPlay, effect: Effect, todo: Todo, scope: Scope) -> None:
    match effect.verb:
        case "set" if effect.target:
            _set(play, effect.target, scope.total(effect.to), todo, scope)
        case "give" | "take" if effect.target and todo.seat and (other := scope.asked_player(effect.id)):
            giver, taker = (todo.seat, other) if effect.verb == "give" else (other, todo.seat)
            _pass_over(play, effect.target, giver, taker, scope.total(effect.to), todo)
        case "roll" if not order.shares_a_throw(play, effect.id, todo.seat):
            make = rolls.by_chance if order.is_rolled_for(play, effect.id, todo.seat) else rolls.first_throw
            make(play, effect.id, todo)
        case "say":
            _say(play, effect.words, todo, scope)
        case "end phase":
            play.state.moving_on = True
        case "keep the dice":
            play.state.pool = None
        case "pass":
            tracks.pass_marker(play, effect.id)
        case "tick" if todo.seat:
            ticking.tick_next(play, effect.id, todo.seat)


def _set(play: CustomPlay, target: Term, to: int, todo: Todo, scope: Scope) -> None:
    """Of another player's tracks against each opponent, it is the one against this player that changes."""
    found, rival = scope.track_of(target), todo.seat if target.kind == "against" else None
    if found and (track := play.tracks.get(track_id(play, *found, rival))):
        tracks.change(play, *found, to - track.value, rival=rival)


def _with_cards(play: CustomPlay, effect: Effect, todo: Todo) -> None:
    play.state.effort += workload.CARD
    match effect.verb:
        case "draw":
            plan_all(play, cards.draw(play, effect.id, todo.seat), todo.seat, todo.answers)
        case "discard":
            cards.discard(play, effect.id, todo.seat)
        case "shuffle":
            cards.shuffle(play, effect.id, todo.seat)
        case "add" | "remove":
            if card := todo.answers.get(effect.target.id) if effect.target else effect.card:
                (cards.add if effect.verb == "add" else cards.remove)(play, effect.id, todo.seat, str(card))
        case _ if effect.id in todo.answers:
            cards.discard(play, _deck_of(play, effect.id), todo.seat, str(todo.answers[effect.id]))


def _pass_over(play: CustomPlay, thing: Term, giver: str, taker: str, amount: int, todo: Todo) -> None:
    if thing.kind == "hand":
        for _ in range(min(amount, MAX_DRAWN)):
            play.state.effort += workload.CARD
            if not cards.pass_over(play, thing.id, giver, taker):
                break
    elif thing.kind == "asked card":
        if thing.id in todo.answers:
            cards.pass_over(play, _deck_of(play, thing.id), giver, taker, str(todo.answers[thing.id]))
    elif found := Scope.of(play, todo).track_of(thing):
        tracks.pass_over(play, found[0], giver, taker, min(amount, 10**10))


def _deck_of(play: CustomPlay, ask: str) -> str:
    return book(play).deck_of(book(play).asks[ask])


def _say(play: CustomPlay, words: str, todo: Todo, scope: Scope) -> None:
    rules, line = book(play), scope.text(words)
    line = about(play, todo.seat, line) if todo.one_of_several else line
    if play.state.seats and rules.names_a_secret(terms_in(*rules.template(words))):
        play.say_secret(line, about(play, todo.seat, "Was told a secret"), todo.seat)
    else:
        play.say(line)
