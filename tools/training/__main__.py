"""The training command."""

from __future__ import annotations

import argparse
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from pokersol_widget.analysis.model.forecast import SHIPPED, save_weights

from .settings import Settings
from .tables import AMERICAN, ENGLISH


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the package's own weights file")
    parser.add_argument("--test-games", type=int, default=5000, help="games to measure each table on")
    for name, default in asdict(Settings()).items():
        option = "--" + name.replace("_", "-")
        if isinstance(default, bool):
            parser.add_argument(option, action=argparse.BooleanOptionalAction, default=default)
        else:
            parser.add_argument(option, type=type(default), default=default, help=f"default: {default}")
    options = vars(parser.parse_args())
    out, test_games = options.pop("out"), options.pop("test_games")

    if not out.parent.is_dir():
        parser.error(f"There is no folder {out.parent} to write the weights in.")
    try:
        settings = Settings(**options)
    except ValueError as error:
        parser.error(str(error))
    if find_spec("torch") is None:
        parser.error('Training needs PyTorch. In the checkout, run: pip install ".[train]"')
    from .train import Trainer

    trainer = Trainer(settings)
    trainer.run()
    shipped = {name: value.numpy() for name, value in trainer.average.items()}
    save_weights(out, shipped, options)
    for name, table in (("American", AMERICAN), ("English", ENGLISH)):
        print(f"{name}: {trainer.measure(trainer.average, table, test_games).text(2)}", flush=True)


if __name__ == "__main__":
    main()
