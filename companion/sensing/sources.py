"""Builds the sources that work from pictures, and gives each the one method of the table that it needs."""

import math
from typing import TYPE_CHECKING

from companion.sensing.cards import CardSource
from companion.sensing.photos import PhotoDecoder
from companion.sensing.readers import SharedReader
from companion.sensing.teaching import Teaching
from companion.sensing.tray.camera_choice import PHONE, CameraChooser, chosen_settings
from companion.sensing.tray.corrections import CorrectionLearner
from companion.sensing.tray.photo_source import PhotoSource
from companion.sensing.tray.reporter import Report, RollReporter
from companion.sensing.tray.simulator import TraySimulator
from companion.sensing.tray.training_samples import TrainingSamples
from companion.sensing.worker import Worker
from companion.store.folder import DataFolder
from companion.store.store import Store
from companion.table.events import Restored, RollAnswered
from companion.table.table import Table
from hardware.settings import CameraSettings

if TYPE_CHECKING:
    from companion.sensing.tray.calibration import TrayCalibrator
    from companion.sensing.tray.camera_phone import CameraPhone
    from companion.sensing.tray.camera_source import CameraSource
    from companion.sensing.tray.prop_simulator import PropSimulator
    from hardware.cameras import Camera
    from hardware.cameras.phone import PhoneCamera
    from hardware.cameras.simulated import Clock


class PictureSources:
    def __init__(
        self, table: Table, store: Store, settings: CameraSettings, clock: "Clock", seed: int, report: Report
    ) -> None:
        """`clock` and `seed` are for the simulated tray."""
        self._clock, self._seed = clock, seed
        self.worker = Worker("sensing")
        self.decoder = PhotoDecoder(self.worker)
        self._reader = SharedReader(store)
        self.teaching = Teaching(table, store, self._reader, self.decoder)
        self.cards = CardSource(table.see, table.views, store, self.decoder)
        self.samples = TrainingSamples(store.folder.tray / "readings", store.folder.scratch, self.worker)
        self._learner = CorrectionLearner(self.teaching.learn_face)
        self._reporter = RollReporter(report, table.views, self.samples, self._learner)
        self.photos = PhotoSource(self.decoder, self._reader, self._reporter)
        self.camera: CameraSource | None = None
        self.calibrator: TrayCalibrator | None = None
        self.chooser: CameraChooser | None = None
        self.phone: CameraPhone | None = None
        self.simulator: TraySimulator | None = None
        self.props: PropSimulator | None = None
        table.events.subscribe(RollAnswered, self._reporter.label)
        table.events.subscribe(Restored, lambda _: self.worker.later(self._start_afresh))
        if str(settings.source).lower() != "none":
            self._start_camera(table, store.folder, settings)

    def close(self) -> None:
        if self.camera:
            self.camera.stop()
        self._reporter.close()
        self.worker.close()

    def on_beam(self, time: float) -> None:
        if self.camera:
            self.camera.on_beam(time)

    def on_phone_removed(self, phone: int) -> None:
        if self.phone:
            self.phone.stop(phone, is_hidden=False)

    def last_motion(self) -> float:
        """When something last moved in the picture, on the monotonic clock."""
        return self.camera.detector.last_motion if self.camera else -math.inf

    def _start_afresh(self) -> None:
        """After a restore, the same numbers mean other rolls. The readers catch up by themselves."""
        self._learner.forget_rolls()
        self.samples.forget_rolls()
        if self.calibrator:
            self.calibrator.load()

    def _start_camera(self, table: Table, folder: DataFolder, settings: CameraSettings) -> None:
        from companion.sensing.tray.calibration import TrayCalibrator
        from companion.sensing.tray.camera_phone import CameraPhone
        from companion.sensing.tray.camera_source import CameraSource
        from companion.sensing.tray.card_camera import CardCamera
        from companion.sensing.tray.prop_simulator import PropSimulator
        from hardware.cameras.phone import PhoneCamera
        from vision.simulation import SimulatedTray

        if str(settings.source).lower() == "simulated":
            self.simulator = TraySimulator(table.views, SimulatedTray(self._seed))
            self.props = PropSimulator(self.simulator.tray, table.views)
        phone = PhoneCamera(self._clock.monotonic)
        camera = self._camera_for(chosen_settings(folder.path, settings), phone)
        source = CameraSource(
            table.views,
            table.games,
            camera,
            self._reader,
            self._reporter,
            CardCamera(self.cards),
            simulated=bool(self.simulator),
        )
        calibrator = TrayCalibrator(
            folder.tray / "setup.json", self._reader, source.live.picture, source.set_up, self.worker
        )

        def switch(chosen: CameraSettings) -> None:
            source.switch(self._camera_for(chosen, phone), is_same_phone=str(chosen.source).lower() == PHONE)
            calibrator.forget()

        self.camera, self.calibrator = source, calibrator
        self.chooser = CameraChooser(folder.path, settings, switch, self.worker)
        self.phone = CameraPhone(phone, source, self.chooser, self._clock.monotonic)
        self.teaching.camera, self.teaching.calibrator = source, calibrator
        self._learner.learn_top = source.detector.learn_top
        source.start()

    def _camera_for(self, settings: CameraSettings, phone: "PhoneCamera") -> "Camera":
        from hardware.cameras import choose_camera

        camera = choose_camera(
            settings, self.simulator.tray.frame_at if self.simulator else None, self._clock, phone
        )
        assert camera is not None
        return camera
