"""`python -m vision.training`: render scenes, train the networks, and write them for the reader."""

from importlib.util import find_spec
from pathlib import Path

import click


@click.command()
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--seed", default=1, show_default=True, type=click.IntRange(0), help="Fixes every random choice."
)
@click.option("--scenes", default=40_000, show_default=True, type=click.IntRange(20), help="200 KB each.")
@click.option("--steps", default=30_000, show_default=True, type=click.IntRange(4), help="For each network.")
@click.option(
    "--photos",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also learn from the real photos in this folder, which has a labels.jsonl.",
)
@click.option(
    "--source", "sources", multiple=True, help="A source in --photos whose licence allows training."
)
@click.option(
    "--numbered",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also learn from this folder's real photos of one numbered die each, which have a labels.jsonl.",
)
@click.option(
    "--resnet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="ResNet-18's model.safetensors, to make features.onnx from.",
)
@click.option(
    "--backdrops",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of JPEG and PNG photos with no dice in them, to draw some of the dice on.",
)
@click.option(
    "--fonts",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of TrueType and OpenType fonts to write numerals in.",
)
@click.option(
    "--pictograms",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font of pictograms, such as Symbola, to draw symbol dice with.",
)
def main(
    work: Path,
    seed: int,
    scenes: int,
    steps: int,
    photos: Path | None,
    sources: tuple[str, ...],
    numbered: Path | None,
    resnet: Path | None,
    backdrops: Path | None,
    fonts: Path | None,
    pictograms: Path | None,
) -> None:
    """Train the dice reader in the folder WORK, and write its five .onnx files there.

    Run again on the same folder, it reuses the scenes and goes on from the weights that it finds.
    To go on from the shipped networks, copy them into WORK first.
    """
    if not (find_spec("torch") and find_spec("onnx")):
        raise click.ClickException(
            'Training needs PyTorch and ONNX. Install them with: pip install ".[train]"'
        )
    if bool(photos) != bool(sources) or (photos and not (photos / "labels.jsonl").is_file()):
        raise click.UsageError(
            "Give --photos, a folder with a labels.jsonl, and at least one --source together."
        )
    if numbered and not (numbered / "labels.jsonl").is_file():
        raise click.UsageError("Give --numbered a folder with a labels.jsonl.")
    from vision.render.glyphs import Fonts
    from vision.training.pipeline import Pipeline

    pipeline = Pipeline(work, seed)
    lettering = Fonts(sorted(fonts.glob("*.[ot]tf")) if fonts else (), pictograms)
    pipeline.render(scenes, backdrops.glob("*.[jp][pn]g") if backdrops else (), lettering)
    if resnet:
        pipeline.export_features(resnet)
    for share, rate in (0.25, 4e-3), (0.75, 3e-3):
        # Only networks that have had some training can place the real dice.
        if photos and (work / "marks.onnx").exists():
            pipeline.add_photos(photos, sources)
        if numbered and (work / "marks.onnx").exists():
            pipeline.add_numbered_photos(numbered)
        for train in (
            pipeline.train_detector,
            pipeline.train_faces,
            pipeline.train_any_detector,
            pipeline.train_shapes,
            pipeline.train_marks,
        ):
            train(round(steps * share), rate)
    click.echo(f"Copy the .onnx files from {work} into vision/models to use them.")


if __name__ == "__main__":
    main()
