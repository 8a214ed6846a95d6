"""Aimless presses, in games of every shape."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from companion.engine import Refused
from companion.panel.controls import Controls
from companion.panel.display.drawing import draw
from companion.panel.display.pages import controls_page
from companion.panel.menu import display_options
from companion.table.inputs import PANEL
from companion.table.viewers import Viewer, view_for
from tests.support.game_files import VARIED_GAMES

MALFORMED = ("is missing", "is not a choice", "is not asked", "must be", "must list", "fault of its own")


@pytest.mark.parametrize("game", VARIED_GAMES)
def test_every_page_can_be_drawn_and_every_move_is_well_formed(table, game):
    table, chance, made = table.table, Random(game), 0
    table.start(game, sample_box=bool(table.games.game(game).sample_box))
    controls = Controls(view_for(Viewer(), table.view), partial(display_options, lambda: ()))
    for beat in range(80):
        assert draw(controls_page(controls, []), beat).getbbox()
        move = None
        with suppress(Refused):
            move = controls.press(chance.choice(["ok"] * 5 + ["plus", "plus", "minus", "track", "undo"]))
        if move and not move.action.startswith("panel:"):
            refusal = table.act(replace(move, who=PANEL)).exception()
            assert not any(it in str(refusal) for it in MALFORMED), (move, refusal)
            made += refusal is None
            controls.see(view_for(Viewer(), table.view))
    assert made
