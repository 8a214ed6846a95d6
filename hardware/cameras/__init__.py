"""Cameras, and the thread that keeps one running. Every camera is an endless stream of lazy frames."""

from hardware.cameras.choose import choose_camera
from hardware.cameras.frame import Camera, Frame
from hardware.cameras.simulated import SimulatedCamera
from hardware.cameras.thread import CameraStatus, CameraThread
from hardware.cameras.video import VideoCamera, video_frames
from hardware.errors import CameraError

__all__ = [
    "Camera",
    "CameraError",
    "CameraStatus",
    "CameraThread",
    "Frame",
    "SimulatedCamera",
    "VideoCamera",
    "choose_camera",
    "video_frames",
]
