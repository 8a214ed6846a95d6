"""What machine this is."""

from pathlib import Path


def pi_model(root: Path = Path("/")) -> str | None:
    """The board's name, such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None
