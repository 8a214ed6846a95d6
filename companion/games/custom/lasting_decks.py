"""The cards that were added to a deck or removed from it for good, which Play again brings along."""

from collections import Counter

from companion.engine import listed
from companion.games.custom.language.definition import MAX_CARDS
from companion.games.custom.state import CustomPlay, CustomState, about, book, player

_SHARED = "*"  # stands for the owner of a deck that has none


def note(play: CustomPlay, deck: str, seat: str | None, card: str, by: int) -> None:
    """What set-up does, it will do again in the next play."""
    it = book(play).decks[deck]
    if it.lasts and play.state.status != "setup" and not book(play).face(deck, card).once:
        owner = seat if it.each_player and seat else _SHARED
        changes = play.state.deck_changes.setdefault(owner, {}).setdefault(deck, {})
        changes[card] = changes.get(card, 0) + by


def carry_over(play: CustomPlay, last: CustomState) -> None:
    """By name, as seats' ids don't outlast a play. Those of a player who sits this one out are kept too."""
    names = {it.id: it.label.casefold() for it in (*last.seats, *last.left)} | {_SHARED: _SHARED}
    now = {names.get(owner, ""): changes for owner, changes in last.deck_changes.items()}
    play.state.earlier_changes = last.earlier_changes | now


def cards_of(play: CustomPlay, deck: str, seat: str | None) -> list[str]:
    """The cards that a deck is laid out with. Those that the file no longer lists are passed over."""
    rules, state = book(play), play.state
    earlier = state.earlier_changes.get(player(play, seat).casefold() if seat else _SHARED, {}).get(deck, {})
    changes = {it: earlier[it] for it in rules.card_names(deck) if earlier.get(it)}
    if not (changes and rules.decks[deck].lasts):
        return rules.printed[deck]
    state.deck_changes.setdefault(seat or _SHARED, {})[deck] = changes
    said = (f"{abs(by)} {'more' if by > 0 else 'fewer'} of {card}" for card, by in changes.items())
    play.say(about(play, seat, f"{rules.decks[deck].name} still has {listed(said)}"))
    cards = Counter(rules.printed[deck])
    cards.update(changes)
    return list(cards.elements())[:MAX_CARDS]
