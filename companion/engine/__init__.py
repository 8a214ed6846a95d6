"""What a game is made of. Pure: no I/O, no clock, and chance only from the state's seed."""

from companion.engine.actions import Offer, Steps, offer
from companion.engine.box import Fact, Facts, Lesson
from companion.engine.errors import CompanionError, Refused
from companion.engine.fields import Choice, Choices, Field, Number, Text, yes_no
from companion.engine.game import Game
from companion.engine.odds import chance, say_odds
from companion.engine.piles import Pile
from companion.engine.play import Play
from companion.engine.screen import (
    Area,
    Grid,
    Hint,
    Mark,
    Path,
    Piece,
    Prompt,
    Ring,
    Row,
    Screen,
    Sheet,
    Story,
    Tap,
    Tone,
)
from companion.engine.state import Seat, State, Token, Track

__all__ = [
    "Area", "Choice", "Choices", "CompanionError", "Fact", "Facts", "Field", "Game", "Grid", "Hint", "Lesson",
    "Mark", "Number", "Offer", "Path", "Piece", "Pile", "Play", "Prompt", "Refused", "Ring", "Row", "Screen",
    "Seat", "Sheet", "State", "Steps", "Story", "Tap", "Text", "Token", "Tone", "Track", "chance", "offer",
    "say_odds", "yes_no",
]  # fmt: skip
