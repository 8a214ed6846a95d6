"""Chromium with a film as its camera, on a phone that scans the Dice tray page's code."""

from urllib.parse import urlsplit

import cv2

from tests.support.browser import HOST

FPS = 30  # at which Chromium plays a file of JPEGs, over and over


def save_film(pictures, path):
    """A picture that is repeated is encoded once."""
    last = data = None
    with path.open("wb") as file:
        for picture in pictures:
            if picture is not last:
                last, data = picture, cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
            file.write(data.tobytes())
    return path


def camera_flags(film):
    """The browser then says yes when a page asks for the camera."""
    fakes = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    return *fakes, f"--use-file-for-fake-video-capture={film}"


def scan_camera_code(phone, client, secure_port=None):
    """Opens the code's address under a name that isn't localhost."""
    url = client.get("/api/tray/invitation").json["url"]
    url = url.replace(urlsplit(url).hostname, HOST)
    phone.page.goto(
        url.replace(f"port={phone.daemon.secure_port}", f"port={secure_port}") if secure_port else url
    )
    return phone


def go_on(phone):
    """The one tap that is ours. The context stands for the taps at the browser's warning."""
    phone.page.get_by_role("link", name="Continue").tap()
    phone.taps += 1
    return phone
