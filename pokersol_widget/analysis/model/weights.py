"""The forecast model's weights file: plain arrays in a NumPy archive, with no pickle."""

from __future__ import annotations

import json
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from ...files import write_atomically
from .features import Array

SHIPPED = Path(__file__).with_name("weights.npz")
#: Raised whenever the features or the layers change their meaning.
VERSION = 1


def save_weights(path: Path, weights: Mapping[str, Array], settings: Mapping[str, object]) -> None:
    """Write the weights beside the settings that made them, replacing the file atomically."""
    arrays: dict[str, Any] = {name: value.astype(np.float32) for name, value in weights.items()}
    archive = BytesIO()
    np.savez_compressed(archive, version=VERSION, settings=json.dumps(settings), **arrays)
    write_atomically(path, archive.getvalue())


def load_weights(path: Path = SHIPPED) -> dict[str, Array]:
    with np.load(path, allow_pickle=False) as file:
        if file["version"] != VERSION:
            raise RuntimeError(
                f"{path} has weights of version {file['version']}, not {VERSION}: retrain them."
            )
        return {name: file[name] for name in file.files if name not in ("version", "settings")}
