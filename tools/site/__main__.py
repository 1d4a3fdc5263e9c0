"""Build the site: ``python -m tools.site``, which is what ``make site`` runs."""

import argparse
import sys
from pathlib import Path

from pokersol_widget import PokerSolitaireError

from .build import build
from .folders import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description="Build the static site.")
    parser.add_argument("--out", type=Path, default=ROOT / "site", help="default: site")
    parser.add_argument("--lessons", type=Path, help="a folder of your own lessons (.md files) to add")
    parser.add_argument("--topics", type=Path, help="a Python file of your own practice topics to add")
    parser.add_argument("--no-notebooks", action="store_true", help="leave out JupyterLite")
    options = parser.parse_args()
    print("Building the site. The first time, this takes a minute or two.", flush=True)
    try:
        build(
            options.out,
            own_lessons=options.lessons,
            topics=options.topics,
            notebooks=not options.no_notebooks,
        )
    except PokerSolitaireError as error:
        sys.exit(f"The site was not built. {error}")
    print(f"The site is in {options.out}. To see it: make serve")


if __name__ == "__main__":
    main()
