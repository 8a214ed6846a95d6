"""Drawing, discarding, passing and shuffling, for real decks and digital ones."""

from companion.engine import Choice, Choices, Pile
from companion.games.custom import lasting_decks
from companion.games.custom.language.definition import MAX_CARDS
from companion.games.custom.language.icons import icon_for
from companion.games.custom.state import CustomPlay, about, book, did, hand_id, pile_id, player, seats, shown


def all_decks(play: CustomPlay) -> list[tuple[str, str | None]]:
    """Each with its owner, if it has one."""
    return [
        (deck, seat) for deck, it in book(play).decks for seat in (seats(play) if it.each_player else [None])
    ]


def lay_out(play: CustomPlay) -> None:
    for deck, it in book(play).decks:
        if it.each_player:
            lay_out_hands(play, deck)
        else:
            _lay_out_deck(play, deck, None)


def _lay_out_deck(play: CustomPlay, deck: str, seat: str | None) -> None:
    it, printed, source = book(play).decks[deck], book(play).printed[deck], pile_id(play, deck, "deck", seat)
    digital, label, owner = it.is_digital, about(play, seat, it.name), shown(play, seat)
    play.piles[source] = Pile(label, deck, [], digital, icon=icon_for(it, "deck"), seat=owner)
    play.stock(
        source,
        lasting_decks.cards_of(play, deck, seat) if digital else [None] * (len(printed) or it.size or 0),
    )
    if not seat:
        lay_out_hands(play, deck)
    discards = Pile(f"{label} discards", deck, [], digital, bool(printed), icon="discard", seat=owner)
    play.piles[pile_id(play, deck, "discard", seat)] = discards
    play.shuffle(source)


def lay_out_hands(play: CustomPlay, deck: str) -> None:
    """With the players' own decks. Those that are there already keep their cards."""
    for seat in seats(play) if book(play).decks[deck].each_player else ():
        if (source := pile_id(play, deck, "deck", seat)) not in play.piles:
            _lay_out_deck(play, deck, seat)
        label = about(play, seat, book(play).decks[deck].name)
        for pile, name in ((source, label), (pile_id(play, deck, "discard", seat), f"{label} discards")):
            play.piles[pile].label, play.piles[pile].seat = name, shown(play, seat)
    it, named = book(play).decks[deck], bool(book(play).printed[deck])
    for seat in seats(play) if it.keep else ():
        label, owner, icon = about(play, seat, f"{it.name} in hand"), shown(play, seat), icon_for(it, "deck")
        hand = Pile(
            label, deck, [], it.is_digital, named, named, icon, owner, named, it.secret and bool(owner)
        )
        hand.cards = play.piles.get(hand_id(deck, seat), hand).cards
        play.piles[hand_id(deck, seat)] = hand


def give_back_hand(play: CustomPlay, deck: str, seat: str) -> None:
    """Into the deck, where nobody sees a secret hand's cards. A player's own deck leaves with them."""
    if book(play).decks[deck].each_player:
        for pile in (hand_id(deck, seat), *(pile_id(play, deck, it, seat) for it in ("deck", "discard"))):
            play.piles.pop(pile, None)
    if hand_id(deck, seat) not in play.piles:
        return
    if play.piles[hand_id(deck, seat)].cards:
        play.shuffle(f"{deck}.deck", hand_id(deck, seat))
        it = book(play).decks[deck]
        if not it.is_digital:
            play.forget(f"{deck}.deck")
        play.say(f"{'Shuffled' if it.is_digital else 'Shuffle'} {player(play, seat)}'s cards into {it.name}")
    del play.piles[hand_id(deck, seat)]


def draw(play: CustomPlay, deck: str, seat: str | None) -> tuple[str, ...]:
    """Draw one card, and return the effects that it has now."""
    it, source = book(play).decks[deck], pile_id(play, deck, "deck", seat)
    target = hand_id(deck, seat) if it.keep else pile_id(play, deck, "discard", seat)
    refilled = not play.piles[source].cards and it.reshuffle and shuffle(play, deck, seat)
    if not play.piles[source].cards:
        play.say(f"{it.name} has no cards left")
        return ()
    card, secret = None, play.piles[target].secret
    if book(play).printed[deck] and not it.is_digital:
        first = "Shuffle its discards into a new deck first." if refilled else None
        title = about(play, seat, f"Draw from {it.name}. Which card is it?")
        possible, icon = play.could_hold(source), icon_for(it, "deck")
        card = play.choose(
            "name_card",
            title,
            possible,
            deck=deck,
            text=first,
            seat=shown(play, seat),
            icon=icon,
            secret=secret,
        )
    card = play.move(source, target, card)
    if card is None:
        play.say(about(play, seat, f"Draw a card from {it.name}"))
        return ()
    face = book(play).face(deck, card)
    line = did(play, seat, f"drew {card}: {face.text}" if face.text and not it.keep else f"drew {card}")
    if secret:
        play.say_secret(line, did(play, seat, f"drew a card of {it.name}"), seat)
    else:
        play.say(line)
    return () if it.keep else face.do


def discard(play: CustomPlay, deck: str, seat: str | None, card: str | None = None) -> None:
    """One card from the player's hand, or from the top of a deck that nobody holds."""
    it = book(play).decks[deck]
    pile = play.piles[source := hand_id(deck, seat) if it.keep else pile_id(play, deck, "deck", seat)]
    if not pile.cards or (card and card not in pile.cards):
        return
    if not card and it.keep and (held := in_hand(play, deck, seat)):
        title = about(play, seat, "Discard which card?")
        if pile.secret and pile.count > 1:  # not asking would tell everyone that the cards are alike
            card = play.ask("name_card", title, Choices("choice", title, held), seat=seat, secret=True)[
                "choice"
            ]
        else:
            card = play.choose("name_card", title, held, deck=deck, seat=shown(play, seat))
    card = play.move(source, pile_id(play, deck, "discard", seat), card)
    play.say(about(play, seat, f"Discarded {card}" if card else f"Discard a card of {it.name}"))


def pass_over(play: CustomPlay, deck: str, giver: str, taker: str, card: str | None = None) -> bool:
    """Move `card`, or one at random, from hand to hand. False if there is none to move."""
    name, source, target = book(play).decks[deck].name, hand_id(deck, giver), hand_id(deck, taker)
    hand = play.piles[source]
    if not hand.cards or (card and card not in hand.cards):
        play.say(did(play, giver, f"has no {'such ' * bool(card)}card of {name} to give up"))
        return False
    card = play.move_at(
        source, hand.cards.index(card) if card else play.chance().randrange(hand.count), target
    )
    way = f"went from {player(play, giver)} to {player(play, taker)}"
    unnamed = f"A card of {name} {way}"
    if card and hand.secret:
        play.say_secret(f"{card} {way}", unnamed, giver, taker)
    else:
        play.say(f"{card} {way}" if card else unnamed)
    return True


def shuffle(play: CustomPlay, deck: str, seat: str | None) -> bool:
    """Whether there were any discards to put back. Cards that are used once leave the game instead."""
    it, (source, discards) = book(play).decks[deck], _piles(play, deck, seat)
    spent = {card.name for card in it.card if card.once}
    play.piles[discards].cards = [card for card in play.piles[discards].cards if card not in spent]
    had_discards = bool(play.piles[discards].cards)
    play.shuffle(source, discards)
    if play.piles[source].cards:
        verb = "Shuffled" if it.is_digital else "Shuffle"
        play.say(_of_its_owner(play, deck, seat, f"{verb} {it.name}{', discards and all' * had_discards}"))
    return had_discards


def reshuffle_marked(play: CustomPlay) -> None:
    """At a round's end, each deck whose discards hold a card that `reshuffles`."""
    for deck, seat in all_decks(play):
        marked = {card.name for card in book(play).decks[deck].card if card.reshuffles}
        if marked.intersection(play.piles[pile_id(play, deck, "discard", seat)].known):
            shuffle(play, deck, seat)


def add(play: CustomPlay, deck: str, seat: str | None, card: str) -> None:
    """It is shuffled into the cards that are still to be drawn."""
    name, source = book(play).decks[deck].name, pile_id(play, deck, "deck", seat)
    if sum(it.count for it in play.piles.values() if it.deck == deck) >= MAX_CARDS:
        play.say(f"{card} was left out, as {name} already has {MAX_CARDS} cards")
        return
    play.stock(source, [card])
    lasting_decks.note(play, deck, seat, card, 1)
    play.shuffle(source)
    play.say(_of_its_owner(play, deck, seat, f"Shuffled {card} into {name}"))


def remove(play: CustomPlay, deck: str, seat: str | None, card: str) -> None:
    """From the cards still to be drawn, or else from the discards."""
    name = book(play).decks[deck].name
    holder = next((it for it in _piles(play, deck, seat) if card in play.piles[it].cards), None)
    if holder:
        play.piles[holder].cards.remove(card)
        lasting_decks.note(play, deck, seat, card, -1)
        play.shuffle(pile_id(play, deck, "deck", seat))  # or its copies would lie nearer the top
    play.say(
        _of_its_owner(play, deck, seat, f"Took {card} out of {name}" if holder else f"{name} has no {card}")
    )


def _piles(play: CustomPlay, deck: str, seat: str | None) -> tuple[str, str]:
    return pile_id(play, deck, "deck", seat), pile_id(play, deck, "discard", seat)


def _of_its_owner(play: CustomPlay, deck: str, seat: str | None, line: str) -> str:
    return about(play, seat, line) if book(play).decks[deck].each_player else line


def in_hand(play: CustomPlay, deck: str, seat: str | None) -> list[Choice]:
    held = dict.fromkeys(play.piles[hand_id(deck, seat)].known if book(play).printed[deck] else ())
    return [Choice(card, card, icon_for(book(play).face(deck, card))) for card in held]
