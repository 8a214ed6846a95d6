"""A fight: one list of everyone in turn order, with damage, healing and conditions."""

from collections.abc import Iterator

from companion.engine import Choice, Choices, Number, Offer, Text, listed, offer, yes_no
from companion.engine.screen import Condition, Fight, Fighter
from companion.engine.state import MASTER
from companion.games.custom import conditions, order, party, rounds, units
from companion.games.custom.language.fights import fight_rules
from companion.games.custom.state import CustomPlay, book, everyone, passed_over, player, step

_AS = Choices("use", "As", [Choice("damage", "Damage"), Choice("healing", "Healing")], "damage")


def offers(play: CustomPlay) -> Iterator[Offer]:
    """Those that may interrupt a question."""
    state, file, players = play.state, book(play).file.fight, everyone(play)
    if not file or state.status == "setup":
        return
    who, total = units.several(players[0]), _last_amount(play)
    amount = Number("amount", "How much", 1, party.MOST, total if 0 < total <= party.MOST else None)
    fields = who, amount, _AS, yes_no("halved", "Halved", False)
    yield offer(hit, "Damage or heal", *fields, rare=True, quiet=True, by_hand=True, absolute=True)
    yield from units.offers(play, file.unit)
    name, lasts = Text("name", "Condition", limit=24), Number("rounds", "Rounds", 0, 100, 0)
    yield offer(add_condition, "Add a condition", who, name, lasts, rare=True, quiet=True, absolute=True)
    if held := [Choice(f"{it}.{name}", name) for it, own in state.conditions.items() for name in own]:
        yield offer(end_condition, "End", Choices("condition", "Condition", held), rare=True, quiet=True)
    if rounds.stage(play)[1] and players[1:]:
        mover = Choices("who", "Who", [Choice(it, player(play, it)) for it in players])
        yield offer(
            move_in_order, "Move", mover, Number("place", "To", 1, len(players)), rare=True, quiet=True
        )


def picture(play: CustomPlay) -> Fight | None:
    state, file = play.state, book(play).file.fight
    if not file or state.status == "setup":
        return None
    rules = fight_rules(book(play))
    fighters = [
        Fighter(
            who,
            [Condition(name, it.rounds) for name, it in state.conditions.get(who, {}).items()],
            party.rolls_of(play, who),
            who in state.unit_of and state.unit_of[who].hidden,
        )
        for who in (_turns(play) if state.turn else everyone(play))
    ]
    return Fight(fighters, rules.health, rules.full, rules.order, list(file.conditions))


def next_up(play: CustomPlay) -> str:
    """The name of whoever has the next turn, in this round or the next."""
    turns, now = _turns(play), rounds.stage(play)[1] or ""
    after = turns.index(now) + 1
    return player(
        play, next((it for it in turns[after:] + turns[:after] if it not in passed_over(play)), now)
    )


@step
def hit(play: CustomPlay, who: str, amount: int, use: str, halved: bool) -> None:
    """All hear the amount as it was dealt. What it came to would give a hidden figure away."""
    rules, targets = fight_rules(book(play)), units.picked(who, everyone(play))
    amount //= 2 if halved else 1
    what = f"took {amount} damage" if use == "damage" else f"got {amount} healing"
    if targets[1:]:
        play.say(f"{listed(player(play, it) for it in targets)} {what}")
    for target in targets:
        health = play.tracks[key := f"{target}.{rules.health}"]
        room = play.tracks[f"{target}.{rules.full}"].value - health.value if rules.full else amount
        play.state.move_track(key, -amount if use == "damage" else max(0, min(amount, room)))
        line = f"{player(play, target) or 'You'} {what}"
        if health.secret:
            play.say_secret(f"{line}, now {health.value}", line, MASTER.id)
        else:
            play.say(f"{line}, now {health.value}")


@step
def add_condition(play: CustomPlay, who: str, name: str, rounds: int) -> None:
    conditions.put_on(play, units.picked(who, everyone(play)), name, rounds)


@step
def end_condition(play: CustomPlay, condition: str) -> None:
    conditions.take_off(play, *condition.split(".", 1))


@step
def move_in_order(play: CustomPlay, who: str, place: int) -> None:
    """They take the figure of the one whose place it was, so that the next round keeps the order."""
    turns, track = _turns(play), fight_rules(book(play)).order
    if track:
        play.tracks[f"{who}.{track}"].value = play.tracks[f"{turns[place - 1]}.{track}"].value
    others = [it for it in turns if it != who]
    play.state.order = turns
    _put_in_order(play, [*others[: place - 1], who, *others[place - 1 :]], who)
    play.state.lineup = list(play.state.order)
    play.head(
        f"{player(play, who)} goes {f'after {player(play, others[place - 2])}' if place > 1 else 'first'}"
    )


def adjusted(play: CustomPlay, key: str) -> None:
    """After a track has been moved by hand."""
    rules, who = fight_rules(book(play)), key.partition(".")[0]
    if key == f"{who}.{rules.full}":
        health = play.tracks[f"{who}.{rules.health}"]
        health.add(min(0, play.tracks[key].value - health.value))
    elif key == f"{who}.{rules.order}":
        _sort(play, who)


def follow(play: CustomPlay) -> None:
    """After every step: full health rises with health, and the order is as its track says."""
    rules = fight_rules(book(play))
    for who in everyone(play) if rules.full else ():
        full = play.tracks[f"{who}.{rules.full}"]
        full.add(max(0, play.tracks[f"{who}.{rules.health}"].value - full.value))
    if not play.state.moving_on:
        _sort(play, None)


def _last_amount(play: CustomPlay) -> int:
    """What the last roll came to, unless it was for the order or a check."""
    return 0 if play.state.roll_for in fight_rules(book(play)).checks else play.state.roll_total or 0


def _turns(play: CustomPlay) -> list[str]:
    return play.state.order or order.lineup(play)


def _sort(play: CustomPlay, moved: str | None) -> None:
    if (track := fight_rules(book(play)).order) and rounds.stage(play)[1]:
        _put_in_order(
            play, sorted(order.lineup(play), key=lambda it: -play.tracks[f"{it}.{track}"].value), moved
        )


def _put_in_order(play: CustomPlay, turns: list[str], moved: str | None) -> None:
    """The turn stays with its player, unless they were moved to go later, as when they wait."""
    state, now = play.state, rounds.stage(play)
    following = next(it for it in rounds.stages(play)[state.stage :] if it[1] != now[1])
    waits = moved and moved == now[1] and turns.index(moved) > _turns(play).index(moved)
    state.order = turns
    if moved and waits and not (state.todo or state.agenda):
        conditions.put_off_the_turn(play, moved)
        rounds.skip_to(play, following)
        rounds.resume(play)
    else:
        rounds.stand_at(play, now)
