"""The options of a panel with a display: every move that needs no typing, and starting a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.engine.actions import Action
from companion.panel import dice_options
from companion.panel.options import Option, is_tucked_away, openings, options
from companion.services.game_library import GameSummary
from companion.table.view import View

# These are no moves of a play, so the panel carries them out itself.
START, RESUME, INVITE = "panel:start", "panel:resume", "panel:invite"
Games = Callable[[], Sequence[GameSummary]]


def is_untouched(view: View) -> bool:
    """The table is as it came."""
    return view.open_table and view.step == 0 and not view.last_roll and not view.log[0].who


def display_options(games: Games, view: View) -> list[Option]:
    menu = Option("Menu", "menu", is_extra=True, opens=partial(_menu, games, view))
    if roll := view.waiting_roll:
        return dice_options.about_waiting_roll(view, roll)
    if view.result:
        return [_again(view), _choosing(games, view), menu]
    if is_untouched(view):
        return [replace(_choosing(games, view), is_default=True), menu]
    tucked = [it for it in view.actions if is_tucked_away(it) and not _belongs_in_menu(view, it)]
    extras = [replace(it, is_extra=True) for action in tucked for it in openings(view, action)]
    moves, lent = _with_dice(view, options(view)), dice_options.lending(view)
    usual = [*moves, *lent] if moves else _first_is_default(lent)
    return [*usual, *extras, replace(menu, is_default=not usual)]


def _with_dice(view: View, moves: list[Option]) -> list[Option]:
    """Where nothing reads what is thrown and kept, the throw comes first when it is what's next."""
    keeps = dice_options.keeping(view)
    if keeps and view.keeps is None:
        keeps = [Option("Keep dice", "keep_dice", opens=partial(_first_is_default, keeps))]
    if not (view.wanted and _enters_dice(view)):
        return [*moves, *keeps]
    throws = dice_options.throwing(view)
    if view.awaiting_dice or (view.pool and view.pool.kept) or not any(it.is_default for it in moves):
        return _first_is_default([*throws, *moves, *keeps])
    return [*moves, *keeps, *throws]


def _enters_dice(view: View) -> bool:
    """Nothing reads the dice, or the players have not let it read the last."""
    camera = view.devices.camera
    is_read = (camera and camera.state in ("starting", "ok")) or _has_smart_dice(view)
    return not is_read or (view.last_roll is not None and view.last_roll.source in ("typed", "digital"))


def _has_smart_dice(view: View) -> bool:
    """Of every kind that the game wants."""
    radio = view.devices.smart_dice
    paired = {it.kind for it in radio.dice} if radio and radio.state == "ok" else set()
    return view.wanted is not None and all(it.name in paired for it in view.wanted.kinds)


def _belongs_in_menu(view: View, action: Action) -> bool:
    return action.ends or action.by_hand or view.open_table


def _menu(games: Games, view: View) -> list[Option]:
    found = [Option("Join with a phone", INVITE), _choosing(games, view)]
    if view.redo:
        found.append(Option("Redo", "redo", note=view.redo))
    if (roll := view.last_roll) and roll.dice and roll.fate != "undone":
        found.append(dice_options.correcting(view, roll))
    found += dice_options.throwing(view)
    for action in view.actions:
        if is_tucked_away(action) and (view.result or _belongs_in_menu(view, action)):
            warning = action.warning or ("This ends the play." if action.ends else None)
            found += [replace(it, warning=warning) for it in openings(view, action)]
    return _first_is_default(found)


def _again(view: View) -> Option:
    """The warning keeps one OK too many from sweeping the result away."""
    args = {"game": view.game, "sample_box": view.sample_box, "again": view.play}
    return Option("Play again", START, args, f"Start another play of {view.name}?", is_default=True)


def _choosing(games: Games, view: View) -> Option:
    return Option("Choose a game", START, is_extra=not view.result, opens=partial(_shelf, games, view))


def _shelf(games: Games, view: View) -> list[Option]:
    """Those played lately come first."""
    is_begun = view.status == "playing" and view.step > 0
    warning = f"This puts {view.name} away. It can be resumed." if is_begun else None
    shelf = sorted(games(), key=lambda game: 0 if game.id == view.game and not view.step else -game.last_play)
    return _first_is_default([_starting(game, view, warning) for game in shelf])


def _starting(game: GameSummary, view: View, warning: str | None) -> Option:
    start = Option(game.name, START, {"game": game.id}, warning)
    ways = [replace(start, label="Start a new play")]
    if game.unfinished not in (0, view.play):
        ways.append(Option("Resume the last play", RESUME, {"play": game.unfinished}))
    if game.sample_box and not game.taught:
        ways.append(Option("Try the sample box", START, {"game": game.id, "sample_box": True}, warning))
    return replace(start, opens=partial(_first_is_default, ways)) if ways[1:] else start


def _first_is_default(found: list[Option]) -> list[Option]:
    return [replace(it, is_default=at == 0) for at, it in enumerate(found)]
