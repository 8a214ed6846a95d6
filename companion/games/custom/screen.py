"""What the phones show: what to do now, the odds, the cards, the sheet and the rules."""

from collections.abc import Iterator

from companion.engine import Area, Hint, Mark, Piece, Prompt, Row, Screen, Story, counted, listed
from companion.games.custom import (
    actions,
    cards,
    fight,
    hands,
    odds_screen,
    rolls,
    rounds,
    sheet,
    sheet_screen,
    teams,
    ticking,
)
from companion.games.custom.language.icons import icon_for
from companion.games.custom.language.prose import summary
from companion.games.custom.scope import Scope, pool_roll
from companion.games.custom.state import CustomPlay, about, book, pile_id, player, shown
from companion.games.custom.tracks import cost_marks

_CARDS_RECALLED = 12


def screen(play: CustomPlay) -> Screen:
    file, state = book(play).file, play.state
    rules = [Story("How to play", file.rules, "book", reference=bool(state.players))] if file.rules else []
    if not state.players:
        return Screen(Prompt(file.name, id="set-up"), [*rules])
    odds: list[Area] = [] if state.is_over else [*odds_screen.tables(play)]
    table: list[Area] = [
        *_turned_up(play),
        *ticking.areas(play),
        *hands.areas(play),
        *sheet_screen.score_sheet(play),
        *odds_screen.tallies(play),
    ]
    areas = [*odds, *table] if state.question and state.question.dice else [*table, *odds]
    hints = [] if state.is_over else [*_hints(play), *hands.hints(play), *teams.hints(play)]
    areas += [*_out_of_reach(play), *rules]
    return Screen(_prompt(play), areas, hints, fight=fight.picture(play), keeps=rolls.ways_to_keep(play))


def _prompt(play: CustomPlay) -> Prompt:
    rules, (phase, seat), pool = book(play), rounds.stage(play), play.state.pool
    advice = _pool_advice(play)
    if phase is None:
        return Prompt(rules.file.name, advice or None, play.game.icon, id="open")
    text = f"{Scope(play, seat).text(phase.text)} {advice}".strip() or None
    title, icon = about(play, seat, phase.name), icon_for(phase, play.game.icon)
    if phase.name.casefold() in ("turn", "fight") and (name := player(play, seat)):
        title = f"{name}'s turn"
    return Prompt(title, text, icon, shown(play, seat), f"{phase.name}/{pool.throws}" if pool else "")


def _pool_advice(play: CustomPlay) -> str:
    roll, pool = pool_roll(play), play.state.pool
    if not (roll and pool):
        return ""
    if not pool.is_open:
        return "That was the last throw."
    if not book(play).rolls[roll].scores:
        return f"Keep the dice that you want: {counted((pool.limit or 0) - pool.throws, 'throw')} left."
    if pool.loose and (error := rolls.kept_in_error(play, roll, pool)):
        return error
    if rolls.all_score(play, roll, pool):
        return "Every die scores, so you may throw them all again."
    if pool.kept and pool.loose:
        return "Throw the rest, or stop here."
    return "To throw again, set aside only dice that score."


def _hints(play: CustomPlay) -> Iterator[Hint]:
    state, (phase, seat) = play.state, rounds.stage(play)
    if phase and phase.limit and not (state.question or (phase.must_act and phase.limit == 1)):
        yield Hint(f"{counted(phase.limit - rounds.actions_taken(play), 'action')} left in this phase")
    if seat and (forced := sheet.forced_rows(play, seat)):
        yield Hint(f"This throw can go only in {listed(forced, 'or')}", icon="book")
    is_listed = book(play).file.fight  # its list shows both
    if state.out and not is_listed:
        yield Hint(f"Out: {listed(player(play, it) for it in state.out)}", icon="skull")
    if state.order and seat and not is_listed:
        names = (player(play, it) for it in state.order if it not in state.out)
        yield Hint(f"Order: {', '.join(names)}", icon="people")
    yield from odds_screen.hints(play)


def _out_of_reach(play: CustomPlay) -> Iterator[Row]:
    """Actions that aren't buttons yet, so that players know what to save for."""
    groups: dict[tuple[str | None, bool], list[Piece]] = {}
    for it in actions.open_actions(play) if not play.state.todo else ():
        if not it.affordable:
            name, marks = Scope(play, it.seat).text(it.action.name), cost_marks(play, it.cost, it.seat)
            piece = Piece(name, icon_for(it.action), text=actions.what_it_does(play, it), marks=marks)
            groups.setdefault((it.seat, it.secret), []).append(piece)
    for (seat, secret), pieces in groups.items():
        title = about(play, seat, f"Can't pay for these yet{', in secret' * secret}")
        yield Row(title, pieces, seat=shown(play, seat), secret=secret)


def _draws(play: CustomPlay, deck: str, discards: list[str]) -> list[str]:
    """Oldest first. A card that draws another from its deck makes one draw with it."""
    rules, draws, goes_on = book(play), list[str](), False
    for card in discards:
        draws.append(f"{draws.pop()}, then {card}" if goes_on else card)
        effects = (it for sentence in rules.face(deck, card).do for it in rules.effects(sentence))
        goes_on = rules.decks[deck].each_player and any((it.verb, it.id) == ("draw", deck) for it in effects)
    return draws


def _turned_up(play: CustomPlay) -> Iterator[Story]:
    """Where players have decks of their own, a card is read at a glance, so its name is drawn large."""
    rules = book(play)
    is_large = any(it.each_player for _, it in rules.decks)
    for deck, seat in cards.all_decks(play):
        it, discards = rules.decks[deck], play.piles[pile_id(play, deck, "discard", seat)].cards
        if it.keep or not (discards and (card := discards[-1])):
            continue
        face = rules.face(deck, card)
        effects, icon = summary(rules, face.do), icon_for(face, icon_for(it, "deck"))
        marks = [Mark(text=effects)] if effects and face.text else []
        *earlier, latest = _draws(play, deck, [str(each) for each in discards[-_CARDS_RECALLED:]])
        if is_large and earlier:  # some games draw twice and take the better
            marks.append(Mark(text=f"Before it: {earlier[-1]}"))
        title = about(play, seat, it.name if is_large else f"{it.name}: {latest}")
        large = latest if is_large else None
        yield Story(title, face.text or effects, icon, marks, seat=shown(play, seat), face=large)
