"""Draws the view of a play: the game's own part, with the log and the rolls added."""

from typing import Any

from msgspec.structs import asdict, replace

from companion.engine import Game
from companion.engine.actions import Action
from companion.engine.view import describe
from companion.store.plays import LogEntry
from companion.table import clocks, fates, latest, redoing, reversals
from companion.table.bg_stats import bg_stats_link
from companion.table.card_moves import is_open_table, takes_card
from companion.table.old_results import up_to_date
from companion.table.open_play import OpenPlay
from companion.table.roll_view import describe_roll
from companion.table.view import Achievement, Devices, LogEntryView, RecentRoll, View

_LOG_LENGTH = 5
_RECENT_ROLLS = 6


def describe_play(play: OpenPlay) -> View:
    """The full view, with no notices or devices."""
    before = play.state_at(play.step - 1) if play.step else None
    log = list(play.db.plays.entries(play.id, play.step - _LOG_LENGTH + 1, play.step))
    undone = play.db.plays.entry(play.id, play.step + 1)
    after = play.state_at(undone.step) if undone and play.state.question else None
    drawn = describe(play.game, play.state, play.facts, before, after)
    drawn = replace(drawn, result=drawn.result and up_to_date(drawn.result, play))
    if before and before.phase == play.state.phase:  # in another phase, the same name is another move
        drawn = replace(drawn, actions=[_marked(it, log[-1]) for it in drawn.actions])
    rolls = play.db.rolls.newest(play.id, _RECENT_ROLLS)
    queue = [describe_roll(play, roll) for roll in play.open_rolls()]
    earned = drawn.result.achievements if drawn.result else ()
    done = latest.things(play)
    return View(
        **asdict(replace(drawn, die_kinds=play.die_kinds)),
        play=play.id,
        version=play.db.version,
        sample_box=play.record.sample_box,
        has_box=bool(play.game.sample_box),
        title=play.record.title,
        icons=icons_address(play.game),
        open_table=is_open_table(drawn),
        takes_card=takes_card(drawn, play.facts),
        achievements=[Achievement(it, play.game.achievements.get(it, it)) for it in earned],
        step=play.step,
        log=[describe_entry(entry) for entry in reversed(log)],
        undo=log[-1].lines[0] if play.step else None,
        redo=redoing.label(play),
        take_back=done[0].take_back if done else None,
        reversal=reversals.recall(play),
        last_roll=describe_roll(play, rolls[0]) if rolls else None,
        waiting_roll=next((it for it in queue[:1] if it.waiting), None),
        open_rolls=len(queue),
        bg_stats=bg_stats_link(play.record, drawn.result, play.db.roster.names()) if drawn.result else None,
        unused_rolls=[describe_roll(play, roll) for roll in fates.just_set_aside(play)],
        expected_dice=fates.expected_dice(play),
        rolls=[RecentRoll(it.id, it.faces, it.dice) for it in rolls if it.fate != "dropped"],
        clock=clocks.read(play.db, play.id),
        notices=[],
        devices=Devices(),
        sitters=play.sitters,
        done=done,
    )


def _marked(action: Action, last: LogEntry) -> Action:
    is_a_repeat = action.name == last.action and not (action.seat or action.fields)
    return replace(action, just_taken=True) if is_a_repeat else action


def icons_address(game: Game[Any]) -> str:
    """Games from files all use one sprite, so they share an address and a phone fetches it once."""
    return f"/static/games/{'custom' if game.source else game.id}/icons.svg"


def describe_entry(entry: LogEntry) -> LogEntryView:
    return LogEntryView(entry.step, entry.lines, entry.who, entry.at, entry.roll, entry.secrets)
