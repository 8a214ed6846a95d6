"""Pictures of a made-up symbol die, thrown again and again at one table."""

import numpy as np

from vision.render import glyphs
from vision.render.designs import with_symbols
from vision.render.die import draw_dice
from vision.render.lens import photograph
from vision.render.looks import Look, random_light, random_look
from vision.render.pose import Pose
from vision.render.tables import random_table

SIZE = (256, 192)


class SymbolDie:
    """The seed chooses the symbols, the shape, the plastic and the table. Two in five ring every symbol."""

    def __init__(self, seed):
        self._rng = rng = np.random.default_rng([27, seed])
        shape = str(rng.choice(["d6", "d8", "d12"], p=[0.7, 0.15, 0.15]))
        symbols = rng.choice(np.arange(1, glyphs.SYMBOLS), int(shape[1:]), replace=False)
        symbols[0] *= rng.random() > 0.3  # a blank face
        frame = int(rng.choice([0, -1, 8, 12], p=[0.6, 0.1, 0.15, 0.15]))
        self._design = with_symbols(shape, symbols.tolist(), rng.uniform(0.7, 0.95), frame=frame)
        plastic = random_look(rng)
        self._look = Look(plastic.body, plastic.pips, 0.12, 1.74, gloss=plastic.gloss, design=self._design)
        self.faces = range(1, 7)
        self.move()

    def move(self):
        """To another table, with another lamp and camera."""
        rng = self._rng
        self._table, self._light, self._side = random_table(rng, SIZE), random_light(rng), rng.uniform(42, 80)
        self._camera = rng.integers(2**32)

    def showing(self, face):
        rng, canvas = self._rng, self._table.copy()
        x, y = np.divide(SIZE, 2) + rng.uniform(-30, 30, 2)
        self.at = x / SIZE[0], y / SIZE[1]  # where it last lay
        rotation, lean = self._design.showing(face, rng.uniform(0, 6.3)), tuple(rng.normal(0, 0.13, 2))
        draw_dice(canvas, [(self._look, Pose(x, y, self._side, rotation, lean=lean))], self._light)
        return photograph(np.random.default_rng(self._camera), canvas, 0.7 * self._side)
