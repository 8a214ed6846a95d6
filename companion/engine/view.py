"""The game's part of the view: all that a phone, the panel or a program needs."""

import zlib
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.engine.actions import Action
from companion.engine.box import Facts
from companion.engine.dice import DiceRequest, Die, DieKind
from companion.engine.fields import Choice, filled_in
from companion.engine.game import Game, S
from companion.engine.moves import answers, offers, wanted_dice
from companion.engine.piles import Pile
from companion.engine.play import Play
from companion.engine.pool import Pool
from companion.engine.results import Result
from companion.engine.screen import Area, Brink, Fight, Hint, Prompt, Screen
from companion.engine.secrecy import may_see
from companion.engine.state import MASTER, Partnership, Seat, State, Status, Track, TrackKind

_ENDINGS = {"won": "You won", "lost": "You lost", "over": "Game over"}


class TrackView(Struct, frozen=True):
    id: str
    label: str
    value: int
    min: int | None
    max: int | None
    warn_at: int | None
    icon: str | None
    colour: str | None
    seat: str | None
    quiet: bool
    secret: bool
    name: str
    step: int
    kind: TrackKind
    partner: str | None
    partner_is: Partnership | None
    against: str | None
    takes: str | None
    main: bool
    keeper: str | None
    low: bool
    change: int  # what the last step did
    brink: Brink | None


class PileView(Struct, frozen=True):
    id: str
    label: str
    deck: str
    cards: list[Choice]  # those known, in order only if the pile is face up
    digital: bool
    face_up: bool
    named: bool
    icon: str | None
    seat: str | None
    quiet: bool
    secret: bool
    count: int


class TokenView(Struct, frozen=True):
    id: str
    label: str
    at: str
    icon: str | None
    places: list[Choice]


class GameView(Struct, frozen=True, kw_only=True):
    """docs/api.md describes each key."""

    game: str
    name: str
    accent: str
    icon: str | None
    big: bool
    uses_dice: bool
    status: Status
    result: Result | None
    sealed_for: list[str] | None  # while the scores are kept back, the seats that may send `show_scores`
    score_label: str
    round: int
    phase: str
    turn: str | None
    dealer: str | None
    seats: list[Seat]
    units: list[Seat]
    master: Seat | None
    fight: Fight | None
    named_seats: bool
    prompt: Prompt
    asking: bool
    cancel: str | None  # the action that the move `cancel` would take back
    actions: list[Action]
    awaiting_dice: int
    takes_dice: int
    wanted: DiceRequest | None
    die_kinds: list[DieKind]
    pool: Pool | None
    keeps: list[tuple[int, ...]] | None
    out: list[str]
    secrets: bool  # some seat has things that only its phone gets
    tracks: list[TrackView]
    piles: list[PileView]
    decks: dict[str, list[Choice]]
    tokens: list[TokenView]
    areas: list[Area]
    hints: list[Hint]
    changed_dice: tuple[int, ...]
    dropped_dice: list[Die]


V = TypeVar("V", bound=GameView)


def describe(
    game: Game[S], state: S, facts: Facts, before: State | None = None, undone: State | None = None
) -> GameView:
    """`before` is the state one step earlier, against which the tracks' changes are measured.

    `undone` is the state one step later, if Undo has just come back from there.
    """
    state = state.copy()  # so that drawing can't change the play
    play = Play(game, state, facts)
    game.follow_box(play)
    screen, wanted = game.screen(play), wanted_dice(play)
    return GameView(
        game=game.id,
        name=game.name,
        accent=game.accent,
        icon=game.icon,
        big=game.big,
        uses_dice=game.uses_dice,
        status=state.status,
        result=state.result,
        sealed_for=_may_show_scores(state),
        score_label=game.score_label,
        round=state.round,
        phase=game.phase_label(play),
        turn=state.turn,
        dealer=state.dealer,
        seats=state.seats,
        units=state.seatless,
        master=MASTER if state.has_master else None,
        fight=screen.fight,
        named_seats=game.named_seats,
        prompt=_prompt(play, screen),
        asking=state.question is not None,
        cancel=state.cancellable.label if state.cancellable else None,
        actions=_actions(play, undone),
        awaiting_dice=state.question.dice if state.question else 0,
        takes_dice=wanted[0].count if wanted else 0,
        wanted=wanted[0] if wanted else None,
        die_kinds=list(game.die_kinds(play)),
        pool=state.pool,
        keeps=screen.keeps,
        out=state.out,
        secrets=state.has_secrets,
        tracks=_tracks(play, before),
        piles=[_pile(play, key, pile) for key, pile in state.piles.items()],
        decks={it.deck: list(dict.fromkeys(game.cards(play, it.deck))) for it in state.piles.values()},
        tokens=[
            TokenView(k, **asdict(it), places=list(game.places(play, k))) for k, it in state.tokens.items()
        ],
        areas=screen.areas,
        hints=screen.hints,
        changed_dice=screen.changed_dice,
        dropped_dice=state.roll_dropped,
    )


def without_secrets(view: V, seat: str | None) -> V:
    """The view for the phone at `seat`."""
    return replace(
        view,
        prompt=view.prompt if may_see(seat, view.prompt) else replace(view.prompt, text=None),
        actions=[it for it in view.actions if may_see(seat, it)],
        tracks=[it for it in view.tracks if may_see(seat, it)],
        piles=[it if may_see(seat, it) else replace(it, cards=[]) for it in view.piles],
        areas=[it for it in view.areas if may_see(seat, it)],
    )


def _may_show_scores(state: State) -> list[str] | None:
    return [it.id for it in state.seats if it.id not in (state.vouching or ())] if state.sealed else None


def _actions(play: Play[Any], undone: State | None) -> list[Action]:
    offered = [it.action for it in offers(play)]
    if (question := play.state.question) is None:
        return offered
    actions = answers(question)
    if question.lesson:
        actions[0] = _lesson_form(play, question.key, actions[0], undone)
    return actions + [replace(action, primary=False) for action in offered]


def _lesson_form(play: Play[Any], key: str, form: Action, undone: State | None) -> Action:
    """Undo comes back to the form as it was filled in, so that a slip is quick to mend."""
    taken_back = {it.key: it.fact for it in undone.taught[len(play.state.taught) :]} if undone else {}
    if fact := play.facts.get(key) or taken_back.get(key):
        return replace(form, fields=filled_in(form.fields, fact))
    lesson = play.game.lesson(key, play.facts)
    return replace(
        form, if_untouched=lesson.if_untouched if lesson and lesson.fields == form.fields else None
    )


def _prompt(play: Play[Any], screen: Screen) -> Prompt:
    state: State = play.state
    if result := state.result:
        return Prompt(result.title or _ENDINGS[result.status], result.reason, play.game.icon, id="result")
    if question := state.question:
        task = state.agenda[0]
        # The arguments tell apart two questions of one step, but they could name a secret card.
        about = 0 if state.has_secrets else zlib.crc32(msgspec.json.encode(task.args))
        identity = f"{task.step}/{question.key}/{about:x}"
        return Prompt(question.title, question.text, question.icon, question.seat, identity, question.secret)
    seat = screen.prompt.seat or state.turn or ""
    return replace(screen.prompt, id=f"{screen.prompt.id or state.phase}/{seat}")


def _tracks(play: Play[Any], before: State | None) -> list[TrackView]:
    was = before.tracks if before and before.status != "setup" else {}  # laying out the tracks is no gain
    players, chief = {it.id: it.label for it in play.state.everyone}, _chief_counters(play.tracks)
    return [
        TrackView(
            key,
            **asdict(replace(track, name=_name(track, players), main=key in chief)),
            low=track.is_low,
            change=track.value - was.get(key, track).value,
            brink=None if play.state.is_over else play.game.brink(play, key),
        )
        for key, track in play.tracks.items()
    ]


def _name(track: Track, players: dict[str, str]) -> str:
    owner = players.get(track.seat or "")
    return track.name or (track.label.removeprefix(f"{owner}: ") if owner else track.label)


def _chief_counters(tracks: dict[str, Track]) -> set[str]:
    """For each player, the counter that the game made `main`, or else the first that is shown."""
    shown = [(key, it) for key, it in tracks.items() if it.kind == "counter" and not (it.quiet or it.against)]
    first = {it.seat: key for key, it in reversed(shown) if it.seat}
    return set((first | {it.seat: key for key, it in shown if it.main}).values())


def _pile(play: Play[Any], key: str, pile: Pile) -> PileView:
    # Sorting a face-down pile keeps its order secret.
    known = pile.known if pile.face_up else sorted(set(pile.known))
    known = [] if play.state.is_concealed(pile) else known
    labels = {choice.value: choice.label for choice in play.game.cards(play, pile.deck)}
    cards = [Choice(card, labels.get(card, card)) for card in known]
    rest = {name: value for name, value in asdict(pile).items() if name not in ("cards", "in_no_order")}
    return PileView(key, cards=cards, count=pile.count, **rest)
