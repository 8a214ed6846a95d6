"""From camera frames to rolls: each throw once, when its dice are at rest."""

from vision.rolls.detector import RollDetector
from vision.rolls.roll import Roll, TrayState

__all__ = ["Roll", "RollDetector", "TrayState"]
