"""Made-up cards as a camera would see them."""

import cv2
import numpy as np

from vision.render.cards import card_corners, card_face, lay_card
from vision.render.tables import noise, random_table, tray

FRAME = (1280, 720)


def shot(rng, picture, blur=(0.5, 1.1), cast=0.04):
    """Uneven light, a colour cast, soft focus, grain and JPEG."""
    size = picture.shape[1], picture.shape[0]
    light = (1 + 0.05 * noise(rng, size, 400)) * rng.uniform(0.75, 1.05)
    gains = np.exp(rng.normal(0, cast, 3))
    lit = cv2.multiply(picture, cv2.merge([light * float(gain) for gain in gains]), dtype=cv2.CV_32F)
    grain = cv2.merge([rng.standard_normal(light.shape, np.float32) * 2.5] * 3)
    soft = cv2.add(cv2.GaussianBlur(lit, (0, 0), rng.uniform(*blur)), grain, dtype=cv2.CV_8U)
    return cv2.imdecode(cv2.imencode(".jpg", soft, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR)


def in_tray(rng, face, size=FRAME):
    """From the fixed camera: anywhere in the tray, any way round."""
    canvas = tray(np.random.default_rng(0), size)
    centre = np.array(size) / 2 + rng.uniform(-1, 1, 2) * (0.2 * size[0], 0.04 * size[1])
    lay_card(canvas, face, card_corners(tuple(centre), 0.6 * size[1], rng.uniform(0, 360)))
    return shot(rng, canvas)


def by_phone(rng, face, size=(720, 960)):
    """On any table, at a slant, from any distance."""
    canvas = random_table(rng, size)
    height = rng.uniform(0.45, 0.65) * size[1]
    corners = card_corners((size[0] / 2, size[1] / 2), height, rng.normal(0, 12))
    lay_card(canvas, face, corners + rng.normal(0, 0.02 * height, (4, 2)).astype(np.float32))
    return shot(rng, canvas, blur=(0.5, 1.6), cast=0.07)


def varied_deck(count, first=0):
    return {f"card {n}": card_face(n, str(n % 10)) for n in range(first, first + count)}


def numbered_deck(count, number_height, design=1):
    """Cards that differ only in one small number."""
    return {f"card {n}": card_face(design, str(n), number_height) for n in range(count)}


def in_other_light(rng, photo):
    """A photo as another lamp and camera would take it: dim or bright, tinted, shaded, shiny and turned."""
    photo = np.ascontiguousarray(np.rot90(photo, rng.integers(4)))
    size = photo.shape[1], photo.shape[0]
    levels = (photo.astype(np.float32) / 255) ** rng.uniform(0.7, 1.4)
    grey = levels.mean(axis=2, keepdims=True)
    levels = grey + (levels - grey) * rng.uniform(0.7, 1.25)
    levels *= rng.uniform(0.4, 1.05) / np.percentile(levels, 97)
    shadow = (noise(rng, size, max(size)) * 5 - 2).clip(0, 1) * rng.uniform(0, 0.4)
    sheen = (noise(rng, size, max(size) / 3) - 0.6).clip(0, 1) * rng.uniform(0, 0.35)
    levels = levels * (1 - shadow[..., None]) + sheen[..., None]
    return shot(rng, (levels * 255).clip(0, 255).astype(np.uint8), blur=(0.3, max(size) / 400), cast=0.1)


def on_another_table(rng, face, size=(960, 720)):
    """Small in the picture, any way round and at a slant, on a surface that may be patterned."""
    canvas, height = random_table(rng, size), rng.uniform(0.4, 0.7) * size[1]
    box = np.divide(size, 2) + rng.uniform(-40, 40, 2), np.multiply(face.shape[1::-1], height / len(face))
    corners = np.roll(cv2.boxPoints((*map(tuple, box), rng.uniform(0, 360))), -1, axis=0)
    lay_card(canvas, face, corners + rng.normal(0, 0.02 * height, (4, 2)).astype(np.float32))
    return shot(rng, canvas, cast=0.07)


def far_from_home(rng, face):
    return in_other_light(rng, on_another_table(rng, face))
