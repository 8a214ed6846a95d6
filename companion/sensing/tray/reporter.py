"""Hands readings to the table with their pictures, and keeps those that the reader could learn from."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from companion.engine import Die
from companion.sensing.tray.corrections import CorrectionLearner
from companion.sensing.tray.training_samples import TrainingSamples
from companion.sensing.worker import Worker
from companion.store.rolls import RollRecord, Source
from companion.table.events import RollAnswered
from companion.table.inputs import Throw
from companion.table.publisher import ViewPublisher

if TYPE_CHECKING:
    import vision
    from vision.reading import Image, Reading
    from vision.rolls import Roll

# It comes to `None` if the dice had reported themselves already.
Report = Callable[[Throw], Future[RollRecord] | Future[RollRecord | None]]


class RollReporter:
    """The camera's rolls are drawn and handed in on a thread of their own, so that no photo holds one up."""

    def __init__(
        self,
        report: Report,
        views: ViewPublisher,
        samples: TrainingSamples,
        learner: CorrectionLearner,
    ) -> None:
        self._report, self._views, self._samples, self._learner = report, views, samples, learner
        self._rolls, self._later = Worker("rolls"), samples.worker.later

    @property
    def awaited_kinds(self) -> tuple[str, ...]:
        """A hint for the reader, if the game waits for one throw and would take no other."""
        view = self._views.current
        is_certain = view.awaiting_dice or (view.pool and view.pool.is_open)
        return tuple({kind.name for kind in view.wanted.possible_kinds}) if view.wanted and is_certain else ()

    def announce(self, roll: "Roll", source: Source) -> None:
        self._rolls.later(lambda: self.report(roll.picture, roll.reading, source, roll.lying, roll.landed))

    def report(
        self,
        image: "Image",
        reading: "Reading",
        source: Source,
        lying: Sequence["vision.Die"] = (),
        landed: float | None = None,
        who: str = "",
    ) -> RollRecord | None:
        """Returns once the roll is committed."""
        from companion.sensing.tray import pictures

        jpeg, shown = pictures.annotated(image, reading)
        dice = [
            Die(d.face, d.colour, round(d.confidence, 3), d.box, d.doubt, d.kind, d.symbol)
            for d in shown.dice
        ]
        stayed = [Die(die.face, die.colour, kind=die.kind, symbol=die.symbol) for die in lying]
        roll = self._report(
            Throw(dice, source, reading.sure, reading.doubt, jpeg, landed, who, stayed)
        ).result()
        if roll is None:
            return None
        seen = {drawn.box: die for drawn, die in zip(shown.dice, reading.dice, strict=True)}
        self._later(lambda: self._learner.remember(roll, image, seen))
        if source != "simulated":
            in_picture = [die.face for die in (*reading.dice, *lying)]
            self._later(lambda: self._samples.remember(roll, pictures.clean(image), in_picture))
        return roll

    def close(self) -> None:
        self._rolls.close()

    def label(self, event: RollAnswered) -> None:
        self._later(lambda: self._learner.learn(event.roll.id, event.answered))
        is_settled = event.roll.sure and not any(die.doubt for die in event.roll.dice)
        if is_settled and event.roll.source in ("camera", "photo"):
            self._later(lambda: self._samples.label(event.roll.id, event.roll.faces))
