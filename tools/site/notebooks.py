from pathlib import Path


def build_notebooks(out: Path) -> None: ...
