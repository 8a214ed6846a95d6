"""What a Technology or a cat does. Both are taught in the same words."""

from companion.engine import Choice, Fact
from companion.games.mini_moons import box, mining, trackers
from companion.games.mini_moons.state import Moons


def in_words(fact: Fact) -> str:
    match fact["effect"]:
        case "trackers":
            return trackers.in_words(trackers.changes_of(fact))
        case "re-roll":
            return "Re-roll both dice" if fact["dice"] == mining.DICE else "Re-roll one die"
        case "success":
            return "Mine with no roll"
        case "lowers":
            return f"{box.LOWERED[fact['lowers']]} −{fact['by']}"
    return "Played by hand"


def as_choice(key: str, fact: Fact, icon: str) -> Choice:
    return (
        Choice(key, fact["name"], icon, in_words(fact)) if fact["name"] else Choice(key, in_words(fact), icon)
    )


def obstacle(play: Moons, fact: Fact) -> str | None:
    """Why the effect can't be used now, if it can't."""
    match fact["effect"]:
        case "trackers" if not trackers.can_pay(play, trackers.changes_of(fact)):
            return "you can't pay for it"
        case "re-roll" if not mining.can_reroll(play):
            return "there is no miss to re-roll"
        case "success" if not mining.on_active_mine(play):
            return "you are not on an active mine"
        case "lowers":
            return "it works by itself"
    return None


def told(play: Moons, icon: str) -> Fact:
    return play.ask("tell_effect", "What did it do?", *box.effect_fields(), icon=icon)


def carry_out(play: Moons, fact: Fact) -> None:
    match fact["effect"]:
        case "trackers":
            trackers.resolve(play, trackers.changes_of(fact))
        case "re-roll":
            play.then(mining.roll_again, dice=fact["dice"])
        case "success" if mining.on_active_mine(play):
            mining.succeed(play)
        case "other":
            play.say("Now set the trackers, cards or pieces by hand, as the card says")
