"""What a play of a game file keeps, and how its tracks and piles are named."""

from abc import ABC
from typing import cast

from msgspec import Struct

from companion.engine import Die, Game, Play, Pool, Steps
from companion.engine.results import Points
from companion.games.common import boards
from companion.games.common.strips import BoardState
from companion.games.custom.language.rulebook import Rulebook

step = Steps()
Answers = dict[str, int | str | bool]  # by the ask's id
Cells = dict[str, dict[int, Points]]  # "seat.row": by round, or under 0 in a row that isn't by round
DeckChanges = dict[
    str, dict[str, dict[str, int]]
]  # by owner, deck and card: the copies added, less those removed


class Todo(Struct, frozen=True, omit_defaults=True):
    """A sentence, or what is left of one, that is still to happen."""

    words: str
    seat: str | None = None  # whom it is about
    dice: int = 0
    begun: bool = False  # nobody wins or loses halfway through a sentence
    cards_done: int = 0
    answers: Answers = {}  # to the asks of the action that it comes from
    one_of_several: bool = False  # it happens to other players too, so what it says names this one


class Tick(Struct, frozen=True, omit_defaults=True):
    """A box that was ticked for the last throw, and which of its strip's sums gave its number."""

    seat: str
    strip: str
    box: int
    as_anyone: bool = False
    as_thrower: bool = False


class Kind(Struct, frozen=True, omit_defaults=True):
    """A monster or a unit as it was typed in, to add again."""

    name: str
    figures: dict[str, int]  # by track
    hidden: bool = False
    rolled_for: bool = False  # the companion makes its roll for the order


class Unit(Struct, omit_defaults=True):
    kind: str  # its name without a number
    group: str  # the first of those that were added together
    hidden: bool = False
    rolled_for: bool = False


class Lasting(Struct, omit_defaults=True):
    """A condition."""

    rounds: int = 0  # its bearer's turns that are left; 0 for no end
    counting: bool = False  # the turn under way is one of them


class CustomState(BoardState, kw_only=True):
    players: int = 0
    stage: int = -1  # how far through the round's phases and turns
    order: list[str] = []  # the seats, when a phase has put them in an order of its own
    todo: list[Todo] = []  # the next one last
    moving_on: bool = False  # the phase ends when nothing is left to do
    taken: list[str] = []  # this phase's actions, for their limits
    has_waited: bool = False  # this round has stopped for the players
    effort: int = 0  # this move's work, counted against its budget
    settings: Answers = {}  # the answers to set-up's asks
    last_answers: dict[str, Answers] = {}  # by action and seat, for the actions that remember them
    deck_changes: DeckChanges = {}  # by seat
    earlier_changes: DeckChanges = {}  # those of earlier plays, by casefolded name
    dice: Pool | None = None  # the last throw of this turn
    rolling: Todo | None = None  # the sentence that began the pool
    pool_dice: str = ""  # the pool's dice as the file writes them, with any sums as they stood
    set_aside: int = 0  # the points of the pool's earlier throws
    out_of_cups: dict[str, list[Die]] = {}  # by roll, the dice that this turn has drawn
    scored: list[str] = []  # the seats that have taken a row for the last throw
    just_ticked: list[Tick] = []  # since the last throw, or since the turn began
    dice_entered: bool | None = None  # whether the players entered the last opening throw, or went on without
    cells: Cells = {}
    sitting_out: dict[str, int] = {}  # by seat, the last round that it sat out
    late_starts: dict[str, int] = {}  # by seat, the score that a newcomer was given
    teams: dict[str, int] = {}  # by seat
    totals_hidden: bool = False
    tallies: dict[str, dict[int, int]] = {}  # by roll, how often it has come to each number
    unit_of: dict[str, Unit] = {}  # by the id in `seatless`
    last_unit: int = 0  # the number in the newest one's id
    kinds: list[Kind] = []  # the newest first
    lineup: list[str] = []  # the order in which ties go, once someone has been moved
    conditions: dict[str, dict[str, Lasting]] = {}  # by player and name
    own_rolls: dict[str, dict[str, str]] = {}  # by a character's or a kind's name, casefolded
    party: dict[str, dict[str, int]] = {}  # by name, casefolded: the tracks that earlier plays left


CustomPlay = Play[CustomState]


class BookGame(Game[CustomState], ABC):
    book: Rulebook


def book(play: CustomPlay) -> Rulebook:
    return cast(BookGame, play.game).book


def seats(play: CustomPlay) -> list[str]:
    """Someone playing alone has an id too, though the view lists no seats."""
    return [it.id for it in play.state.seats] or ["p1"] * play.state.players


def standing(play: CustomPlay) -> list[str]:
    """The seats that aren't knocked out."""
    return [seat for seat in seats(play) if seat not in play.state.out]


def everyone(play: CustomPlay) -> list[str]:
    """The seats, and then the units."""
    return [*seats(play), *(it.id for it in play.state.seatless)]


def passed_over(play: CustomPlay) -> list[str]:
    """Those who are knocked out, unless they are players whom a fight still gives turns."""
    fight = book(play).file.fight
    return [it for it in play.state.out if not (fight and fight.down_turns and it in seats(play))]


def still_in(play: CustomPlay) -> list[str]:
    """The seats and the units that aren't passed over."""
    gone = passed_over(play)
    return [it for it in everyone(play) if it not in gone]


def player(play: CustomPlay, seat: str | None) -> str:
    """A player's name. Someone playing alone has none."""
    return play.state.name_of(seat)


def shown(play: CustomPlay, seat: str | None) -> str | None:
    """The seat as the view has it."""
    return seat if play.state.seats else None


def about(play: CustomPlay, seat: str | None, words: str) -> str:
    return f"{name}: {words}" if (name := player(play, seat)) else words


def did(play: CustomPlay, seat: str | None, words: str) -> str:
    """As "Ann drew Gale", or "Drew Gale" for someone playing alone."""
    return f"{name} {words}" if (name := player(play, seat)) else words[0].upper() + words[1:]


def track_id(play: CustomPlay, track: str, seat: str | None, rival: str | None = None) -> str:
    return boards.track_id(track, seat, rival) if book(play).tracks[track].each_player else track


def pile_id(play: CustomPlay, deck: str, pile: str, seat: str | None) -> str:
    """`pile` is deck or discard."""
    return f"{deck}.{pile}.{seat}" if book(play).decks[deck].each_player else f"{deck}.{pile}"


def hand_id(deck: str, seat: str | None) -> str:
    return f"{deck}.{seat}"
