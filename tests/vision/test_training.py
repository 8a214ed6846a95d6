from importlib.util import find_spec

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.dice_pictures import throw
from vision import DiceReader
from vision.network import MODELS, Network, peaks
from vision.training import batches, shards
from vision.training.__main__ import main


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    for number in range(2):
        shards.render(folder / f"shard-{number}", (9, number), 40)
    return shards.Scenes(folder)


def test_the_shipped_face_network_agrees_with_fresh_labels(scenes):
    """Fails if the renderer, the crops or the labels drift away from what the weights learnt."""
    plain = scenes.dice[(scenes.dice["covered"] == 0) & (scenes.dice["kind"] < 7)][:60]
    faces = batches.faces(np.random.default_rng(0), scenes, plain)
    facts, _ = Network(MODELS / "faces.onnx", ("facts", "pips")).run(faces.pictures)
    assert (facts[:, :8].argmax(axis=1) == faces.kind).mean() > 0.85
    assert np.abs(facts[:, 8:13] - faces.geometry).mean() < 0.06
    assert np.mean([len(peaks(pips, 0.5)) for pips in faces.pips] == faces.kind) > 0.9


def test_the_shipped_detector_agrees_with_fresh_labels(scenes):
    tiles = batches.tiles(np.random.default_rng(0), scenes, np.arange(80))
    (cells,) = Network(MODELS / "detector.onnx", ("cells",)).run(tiles.pictures)
    assert (cells[:, 0][tiles.heat == 1] > -1).mean() > 0.85


def test_near_misses_are_not_on_dice(scenes):
    misses = batches.near_misses(np.random.default_rng(0), scenes, 50)
    assert len(misses) > 20
    assert len(batches.away_from_dice(scenes, scenes.dice)) == 0


@pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_seed_fixes_the_models_and_the_reader_loads_them(tmp_path):
    for name in "ab":
        result = CliRunner().invoke(main, [str(tmp_path / name), "--scenes", "40", "--steps", "4"])
        assert result.exit_code == 0, result.output
    assert (tmp_path / "a/faces.onnx").read_bytes() == (tmp_path / "b/faces.onnx").read_bytes()
    assert DiceReader(tmp_path / "a").read(throw([3])[0]).doubt


@pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
def test_training_lowers_the_loss(scenes, tmp_path):
    from vision.training import loop, networks, tasks

    task, network = tasks.DetectorTask(scenes), networks.DetectorNetwork()

    def loss():
        return sum(part.item() for part in task.losses(np.random.default_rng(1), network).values())

    before = loss()
    loop.train(np.random.default_rng(0), network, task.losses, 60, 0.01, tmp_path / "weights.pt")
    assert loss() < 0.7 * before


@pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
@pytest.mark.parametrize(
    ("name", "kind"), [("detector", "Detector"), ("faces", "Face"), ("shapes", "Shape"), ("marks", "Mark")]
)
def test_training_goes_on_from_a_shipped_network(scenes, name, kind):
    import torch

    from vision.training import networks, resume

    network = getattr(networks, f"{kind}Network")()
    crops = batches.faces(np.random.default_rng(0), scenes, scenes.dice[:32]).pictures
    crops, path = crops[:, : network.side, : network.side], MODELS / f"{name}.onnx"
    sample = torch.from_numpy(crops).permute(0, 3, 1, 2)
    resume.load_exported(network, path, lambda: network(sample))
    loaded = network(sample)
    loaded = loaded if isinstance(loaded, tuple) else (loaded,)
    for ours, shipped in zip(loaded, Network(path, network.outputs).run(crops), strict=True):
        assert np.corrcoef(ours.detach().numpy().ravel(), shipped.ravel())[0, 1] > 0.98


@pytest.mark.skipif(bool(find_spec("torch")), reason="the train extra is installed")
def test_training_names_the_extra_that_it_needs(tmp_path):
    result = CliRunner().invoke(main, [str(tmp_path)])
    assert (result.exit_code, ".[train]" in result.output) == (1, True)
