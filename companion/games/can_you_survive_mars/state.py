"""What the game keeps besides its tracks, piles and tokens.

Tracks hold the reserves, tokens, suits and building timers. Every astronaut, building and vehicle is a
token, whose place is a site (the base or an outpost), `OUTSIDE`, or for an astronaut a vehicle.
"""

from enum import StrEnum

from msgspec import Struct

from companion.engine import Play, State, Steps, Tone

step = Steps()

BASE, OUTSIDE = "base", "outside"


class Phase(StrEnum):
    MOVEMENT = "Movement"
    SEARCH = "Search/Hold"
    ACTION = "Action"


class Astronaut(Struct, omit_defaults=True):
    seat: str
    injured: bool = False
    torn: bool = False  # the suit loses Air twice as fast
    stuck: int = 0  # the round in which they can't move
    worked: int = 0  # the last round in which they took an action
    job: str | None = None
    searched: bool = False  # the ground that they stand on has been searched


class Unit(Struct, omit_defaults=True):
    """A building or a vehicle."""

    kind: str
    attachment: str | None = None
    damaged: bool = False
    boarded: int = 0  # the last round in which someone got in
    driven: int = 0  # the last round in which it drew a Travel card


class Job(Struct, omit_defaults=True):
    """Something being built or printed. The track of the same id holds the turns left."""

    kind: str
    site: str
    started: int
    module: str | None = None  # where an attachment goes
    printed: bool = False


class Drawn(Struct, omit_defaults=True):
    """A card that lies face up until the next move."""

    card: str
    who: str
    sheltered: bool = False
    ending: str = ""  # of a Disaster, once it is rolled for
    outcome: list[str] = []
    tone: Tone = "plain"
    move: int = 0  # the one that drew it


class MarsState(State, kw_only=True):
    crew: dict[str, Astronaut] = {}
    units: dict[str, Unit] = {}
    jobs: dict[str, Job] = {}
    landed: list[str] = []  # the site of each pod that must open next round
    unlocked: list[str] = []
    done: list[str] = []  # who has finished this phase
    picked: str | None = None  # who goes next, out of order
    drawn: list[Drawn] = []
    arrivals: int = 0  # astronauts so far, for naming the next
    fate: str = ""  # what became of the last one to go
    seams: int = 0
    forewarned: bool = False
    decks: bool = True  # or else the die stands in for them
    restless: bool = True  # Disasters come to the base unasked
    doorstep_searched: bool = False
    quick: bool = False  # forced passes make themselves, and one tap can plan a round
    exploring: list[str] = []  # who will Search this round without being asked


Mars = Play[MarsState]
