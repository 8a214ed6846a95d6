"""What the display says. It is given only the public view, so no secret can reach it."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from companion.engine.view import TrackView
from companion.machine.address import joining_url
from companion.machine.hotspot import Hotspot
from companion.panel.controls import Controls, panel_tracks
from companion.panel.dice_options import does_not_fit, just_shown, unmarked_keeping
from companion.panel.display.dice import Roll
from companion.panel.menu import is_untouched
from companion.panel.options import Option
from companion.table.view import RollView, View


@dataclass(frozen=True)
class PlayPage:
    turn: str
    tracks: tuple[tuple[str, int], ...]
    selected: int | None
    roll: Roll | None
    title: str
    details: tuple[str, ...]
    choice: str
    place: str  # of the choice among the others
    keys: str
    has_fault: bool = False


@dataclass(frozen=True)
class ListPage:
    title: str
    labels: tuple[str, ...]
    cursor: int
    keys: str


@dataclass(frozen=True)
class MessagePage:
    text: str
    keys: str = ""


@dataclass(frozen=True)
class CodePage:
    """A QR code, beside the same in words."""

    content: str
    lines: tuple[str, ...]
    keys: tuple[str, ...]


Page = PlayPage | ListPage | MessagePage | CodePage


def invitation_pages(address: str, code: str, hotspot: Hotspot | None) -> list[Page]:
    leave = "OK: play"
    host, _, port = urlsplit(address).netloc.rpartition(":")
    if host == "127.0.0.1":
        return [
            MessagePage(f"There is no network for phones yet. Here, open {address} with code {code}.", leave)
        ]
    url, where = joining_url(address, code), (host, f":{port}", f"Code {code}")
    if hotspot is None:
        return [CodePage(url, ("Scan, or open", *where), (leave,))]
    wifi = ("1. Join Wi-Fi", hotspot.name, hotspot.password)
    return [
        CodePage(hotspot.qr_text, wifi, ("+ next step", leave)),
        CodePage(url, ("2. Scan, or open", *where), ("− Wi-Fi", leave)),
    ]


def controls_page(controls: Controls, faults: list[str]) -> Page:
    option = controls.option
    if controls.warning:
        return MessagePage(controls.warning, "OK yes · Undo no")
    if controls.opened and option and not option.dice and not controls.track:
        labels = tuple(map(_label, controls.options))
        return ListPage(controls.opened[-1].label, labels, controls.cursor or 0, _keys(controls))
    view, tracks = controls.view, panel_tracks(controls.view)
    title, *details = _words(view)
    turn = next((it.label for it in (*view.seats, *view.units) if it.id == view.turn and not view.result), "")
    count = len(controls.options)
    return PlayPage(
        turn=turn or ("" if tracks else view.name),
        tracks=tuple((_before_number(_track_name(view, it)), it.value) for it in tracks),
        selected=tracks.index(controls.track) if controls.track else None,
        roll=_roll(view, option),
        title=title.removeprefix(f"{turn}: "),
        details=tuple(dict.fromkeys(filter(None, [option.note if option else None, *faults, *details]))),
        choice=_label(option) if option else "",
        place=f"{(controls.cursor or 0) + 1}/{count}" if count > 1 and not controls.track else "",
        keys=_keys(controls),
        has_fault=bool(faults),
    )


def _label(option: Option) -> str:
    return option.label + "…" * (option.opens is not None and not option.args)


def _keys(controls: Controls) -> str:
    if controls.track_skips:
        return "−+ · Track skips · Undo back"
    if controls.track:
        return "−+ count · Track next · Undo"
    if controls.opened:
        return "−+ choose · OK · Undo back"
    if controls.view.waiting_roll:
        return "−+ choose · Undo drops it"
    return "−+ choose · Track · Undo" if panel_tracks(controls.view) else "−+ choose · Undo"


def _track_name(view: View, track: TrackView) -> str:
    """Whose turn it is stands beside it. If each player has one track, the player's name is enough."""
    if track.seat is None or (track.seat == view.turn and not view.result):
        return track.name
    owner = next((it.label for it in (*view.seats, *view.units) if it.id == track.seat), None)
    is_only = sum(it.seat == track.seat for it in panel_tracks(view)) == 1
    return owner if owner and is_only else track.label


def _before_number(name: str) -> str:
    """Or "Player 1" with 50 points would read as "Player 150"."""
    return name + ":" * name[-1:].isdigit()


def _words(view: View) -> list[str]:
    """The title, and then what matters most first."""
    if roll := view.waiting_roll:
        if unmarked_keeping(view, roll):
            return ["Which dice did you keep?", f"You then threw {' '.join(it.shows for it in roll.dice)}."]
        return [roll.reason or ""] if does_not_fit(roll) else ["Is this right?", roll.reason or ""]
    if is_untouched(view):
        return ["Table Companion", "Throw your dice, or choose a game."]
    if result := view.result:
        ranks = [
            f"{it.rank}. {it.name if it.score is None else f'{_before_number(it.name)} {it.score}'}"
            for it in result.players
        ]
        return [view.prompt.title, *ranks, result.reason]
    urgent = [it.text for it in view.hints if it.tone in ("warning", "danger")]
    unused = [it.reason or "" for it in (just_shown(view), *view.unused_rolls) if it]
    news = [view.reversal.text] if view.reversal else _news(view)
    hints = [it.text for it in view.hints]
    advice = "" if view.open_table and not view.asking else view.prompt.text or ""  # that is for phones
    return [view.prompt.title, *unused, *news, *urgent, advice, *hints]


def _news(view: View) -> list[str]:
    """What the last move did, but for the line that only repeats the dice."""
    entry, roll = view.log[0], view.last_roll
    faces = ", ".join(it.shows for it in roll.dice) if roll and roll.id == entry.roll else None
    return [it for it in entry.lines if view.step and not it.lower().endswith(f"rolled {faces}".lower())]


def _roll(view: View, option: Option | None) -> Roll | None:
    if option and option.dice:
        return Roll(option.dice, option.marked)
    if roll := view.waiting_roll:
        return (
            Roll(tuple(roll.dice), [at for at, it in enumerate(roll.dice) if it.doubt]) if roll.dice else None
        )
    if view.result:
        return None
    if (pool := view.pool) and pool.dice:
        return Roll(pool.dice, pool.kept + pool.locked)
    roll = view.last_roll
    if not (roll and roll.dice) or roll.fate in ("undone", "dropped"):
        return None
    return Roll(tuple(roll.dice), total=roll.total if _total_matters(view, roll) else None)


def _total_matters(view: View, roll: RollView) -> bool:
    """A game that throws a handful seldom adds it up."""
    if any(it.symbol for it in roll.dice):
        return False
    count = len(roll.dice)
    return (view.open_table or max(count, view.takes_dice) <= 3) and (
        count > 1 or roll.total != roll.faces[0]
    )
