"""Buttons to moves. Pure: it is shown views and told of presses, and answers with moves."""

from collections.abc import Callable

from companion.engine.errors import Refused
from companion.engine.view import TrackView
from companion.panel.options import Option, options
from companion.table.inputs import Move
from companion.table.view import View

LONG_LIST, SKIP = 10, 5  # in an opened list of more options than this, Track skips so many


def panel_tracks(view: View) -> list[TrackView]:
    """The tracks in the order of their LEDs: shared ones and those of whoever's turn it is come first."""
    tracks = [track for track in view.tracks if not track.quiet]
    return sorted(tracks, key=lambda track: bool(view.turn) and track.seat not in (None, view.turn))


class Controls:
    """Plus and Minus move the selected track or, when none is, step through what OK could do.

    A new question takes them for its choices. Track goes through the tracks, then back to the choices.
    """

    def __init__(self, view: View, lister: Callable[[View], list[Option]] = options) -> None:
        self.view = view
        self._lister = lister
        self._outermost = lister(view)
        self.options: list[Option] = []
        self.warning: str | None = None
        """The last press brought up this warning, and OK confirms it."""
        self._doubted: Move | None = None  # the step of a track that the warning is about
        self.is_chosen = False
        """Someone at the panel is stepping through the options, so the phones should show where."""
        self.cursor: int | None = None
        self.opened: list[Option] = []
        """The options that led to the present ones, outermost first."""
        self._track_id: str | None = None
        self._prefers_track = self._wants_choices = False
        self._list_options()

    @property
    def option(self) -> Option | None:
        """What OK would do."""
        return None if self.cursor is None else self.options[self.cursor]

    @property
    def track(self) -> TrackView | None:
        """What Plus and Minus would move, or None if they would step through the options."""
        tracks = panel_tracks(self.view)
        if not tracks or ((self._has_choices or self._wants_choices) and not self._prefers_track):
            return None
        return next((track for track in tracks if track.id == self._track_id), tracks[0])

    @property
    def track_skips(self) -> bool:
        return bool(self.opened) and len(self.options) > LONG_LIST

    @property
    def _has_choices(self) -> bool:
        usual = [it for it in self.options if not it.is_extra]
        return bool(self.opened) or len(usual) > 1 or (bool(usual) and not usual[0].is_default)

    def see(self, view: View) -> None:
        before, self.view = self.view, view
        if view.play != before.play:
            self._track_id, self._prefers_track = None, False
        if self._doubted and view.tracks != before.tracks:
            self._doubted = self.warning = None
        is_new_question = _question(view) != _question(before)
        if is_new_question and _question(view):
            self._prefers_track = False
        listed, self._outermost = self._outermost, self._lister(view)
        is_outdated = self._outermost != listed or (self.opened and _basis(view) != _basis(before))
        if is_new_question or view.play != before.play or is_outdated:
            self.opened = []
            self._list_options()
        elif not self.opened:
            self.options = self._outermost  # the same, but what they open is up to date

    def press(self, button: str) -> Move | None:
        """Raises Refused if the button has nothing to act on."""
        doubted, was_warned = self._doubted, self.warning is not None
        self._doubted = self.warning = None
        if button == "ok":
            return doubted or self._ok(was_warned)
        if button == "undo":
            return None if was_warned else self._undo()
        if button == "track":
            self._next_track()
            return None
        return self._step(1 if button == "plus" else -1)

    def _ok(self, was_warned: bool) -> Move | None:
        if (option := self.option) is None:
            if self.view.awaiting_dice:
                raise Refused("The game is waiting for dice. Throw them, or type the roll on a phone.")
            remedy = "Choose with Track, Plus and Minus first." if self.options else "Use a phone for this."
            raise Refused(f"OK has nothing to do now. {remedy}")
        if option.opens:
            self.opened.append(option)
            self._prefers_track = False
        elif option.warning and not was_warned:
            self.warning = option.warning
            return None
        else:
            self.opened = []
        self._list_options()
        return None if option.opens else Move(option.action, option.args)

    def _undo(self) -> Move | None:
        if not self.opened:
            return Move("take_back", {})
        left = self.opened.pop()
        self._list_options()
        if self.opened and left in self.options:
            self.cursor = self.options.index(left)
        return None

    def _next_track(self) -> None:
        if self.track_skips:
            self._choose(SKIP)
            return
        ids = [track.id for track in panel_tracks(self.view)]
        if not ids:
            raise Refused("There is no counter to select yet.")
        following = ids.index(self.track.id) + 1 if self.track else 0
        self._prefers_track = following < len(ids) or not (self._has_choices or self.options[1:])
        self._wants_choices = not self._prefers_track
        self._track_id = ids[following % len(ids)]

    def _step(self, by: int) -> Move | None:
        if track := self.track:
            self._track_id, self._prefers_track = track.id, True  # even if this move opens up choices
            move = Move("adjust", {"track": track.id, "by": by})
            if track.brink and track.value + by == track.brink.at:
                self._doubted, self.warning = move, track.brink.warning
                return None
            return move
        if not self.options:
            raise Refused("There is no counter to move, and nothing to choose.")
        self._choose(by)
        return None

    def _choose(self, by: int) -> None:
        """Choices go round, and numbers stop at their ends."""
        self.is_chosen = True
        if self.cursor is None:
            self.cursor = 0 if by > 0 else len(self.options) - 1
        elif not self.options[self.cursor].is_number or 0 <= self.cursor + by < len(self.options):
            self.cursor = (self.cursor + by) % len(self.options)

    def _list_options(self) -> None:
        opens = self.opened[-1].opens if self.opened else None
        self.options = opens() if opens else self._outermost
        self._wants_choices = False
        self.cursor = next((n for n, option in enumerate(self.options) if option.is_default), None)
        self._doubted = self.warning = None
        self.is_chosen = bool(self.opened)


def _question(view: View) -> int | str | None:
    """Tells one question with choices from the next. None when there is none."""
    if roll := view.waiting_roll:
        return roll.id
    return view.prompt.id if view.asking and not view.awaiting_dice else None


def _basis(view: View) -> object:
    """What an opened form or menu was drawn from."""
    return view.actions, view.wanted, view.pool, view.last_roll, view.redo
